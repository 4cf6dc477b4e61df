package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/disk"
	"github.com/colonnade-engine/colonnade/input"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openKept begins a run, as far as its kept file goes.
func openKept(t *testing.T, path string) (*Kept, *sample, error) {
	t.Helper()
	k := &Kept{Files: disk.Files{}, Path: path, Defaults: func() any { return new(defaults()) }, Validate: func(value any, _ Lines) error {
		s := value.(*sample)
		if s.Players < int(s.Lives) {
			return errors.New("too many lives")
		}
		return nil
	}}
	value, err := k.Read()
	must(t, k.Track(value))
	return k, value.(*sample), err
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func TestEveryKindOfChangeIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "kept.toml")
	k, want, err := openKept(t, path)
	must(t, errors.Join(err, k.Write(want)))
	if _, err := os.Stat(filepath.Dir(path)); err == nil {
		t.Error("a run that changed nothing made a folder")
	}

	want.Name = "Zoë \"Z\""
	want.Speed = 0.7
	want.Cheats = false
	want.Colour[1] = 0.3
	want.Keys.Forward, want.Keys.Pause, want.Scores["level 2"], want.Waves = []input.Key{}, input.GamepadStart, 9, []wave{{5}}
	must(t, k.Write(want))
	k, got, err := openKept(t, path)
	if text := textOf(t, path); err != nil || !reflect.DeepEqual(got, want) || strings.Contains(text, "players") {
		t.Errorf("got %+v, %v from\n%s", got, err, text)
	}

	must(t, k.Write(new(defaults())))
	if text := textOf(t, path); text != fmt.Sprintf(formatLine, format) {
		t.Errorf("back at the defaults, the file holds\n%s", text)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestTwoRunsAtOnceKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.toml")
	first, a, _ := openKept(t, path)
	second, b, _ := openKept(t, path)
	a.Keys.Pause = input.KeyX
	b.Keys.Forward = []input.Key{input.KeyY}
	must(t, errors.Join(first.Write(a), second.Write(b)))
	if _, got, err := openKept(t, path); err != nil || got.Keys.Pause != input.KeyX || got.Keys.Forward[0] != input.KeyY {
		t.Errorf("got %+v, %v", got.Keys, err)
	}
}

func TestAFileThatCannotBeReadWholeIsNeverWritten(t *testing.T) {
	for text, want := range map[string]string{
		"speed = 3\n[keys":                    ":2: not valid TOML",
		"speed = 3\nshields = 2":              `:2: unknown setting "shields"`,
		"speed = 3\nlives = 200":              "too many lives",
		"\x00\x00\x00\x00":                    "not UTF-8",
		"\ufeff# Format 2. \r\nspeed = 3\r\n": "a newer version wrote it in format 2",
	} {
		for _, when := range []string{"before", "during"} {
			path := filepath.Join(t.TempDir(), "kept.toml")
			if when == "before" {
				must(t, os.WriteFile(path, []byte(text), 0o600))
			}
			k, value, err := openKept(t, path)
			if when == "before" && (!strings.Contains(fmt.Sprint(err), want) || !reflect.DeepEqual(*value, defaults())) {
				t.Errorf("%q: read %+v, %v; want the defaults and %q", text, value, err, want)
			}
			must(t, os.WriteFile(path, []byte(text), 0o600))
			value.Name = "Bo"
			if err := k.Write(value); !strings.Contains(fmt.Sprint(err), want) || textOf(t, path) != text {
				t.Errorf("%q, spoilt %s the run: got %v, and the file holds %q", text, when, err, textOf(t, path))
			}

			must(t, errors.Join(os.Remove(path), k.Write(value)))
			if !strings.Contains(textOf(t, path), "Bo") {
				t.Errorf("%q: the change was not kept once the file had gone", text)
			}
		}
	}
}

func TestChangesThatWouldSpoilTheFileAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.toml")
	k, value, _ := openKept(t, path)
	value.Players = 100 // as a flag would
	must(t, k.Track(value))
	value.Lives = 50
	if err := k.Write(value); !strings.Contains(fmt.Sprint(err), "too many lives") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("the file was written")
	}
}

func TestALinkedFileEditedOnWindowsIsKeptUp(t *testing.T) {
	target := filepath.Join(t.TempDir(), "target.toml")
	link := filepath.Join(t.TempDir(), "kept.toml")
	must(t, errors.Join(os.WriteFile(target, []byte("\ufeff[Keys]\r\nPAUSE = 'space'\r\n"), 0o600), os.Symlink(target, link)))
	k, value, err := openKept(t, link)
	value.Lives = 1
	must(t, errors.Join(err, k.Write(value)))
	if _, got, err := openKept(t, target); err != nil || got.Lives != 1 || got.Keys.Pause != input.KeySpace {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRunsThatWriteInTheSameInstantLoseNothing(t *testing.T) {
	const runs = 6
	path := filepath.Join(t.TempDir(), "kept.toml")
	var writers sync.WaitGroup
	start := make(chan struct{})
	for i := range runs {
		k, value, _ := openKept(t, path)
		k.Merge = func(value, stored any) {
			s := value.(*sample)
			s.Players = max(s.Players, stored.(*sample).Players)
		}
		value.Scores[fmt.Sprint("run ", i)], value.Players = 1, 100+i
		writers.Go(func() {
			<-start
			if err := k.Write(value); err != nil {
				t.Error(err)
			}
		})
	}
	close(start)
	writers.Wait()
	if _, got, err := openKept(t, path); err != nil || len(got.Scores) != runs+1 || got.Players != 100+runs-1 {
		t.Errorf("got %v, %d, %v", got.Scores, got.Players, err)
	}
}

func TestAReadOnlyFileIsReadAndNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.toml")
	must(t, os.WriteFile(path, []byte("lives = 1"), 0o400))
	k, value, err := openKept(t, path)
	must(t, err)
	value.Lives++
	if err := k.Write(value); fmt.Sprint(err) != path+" is read-only" || textOf(t, path) != "lives = 1" {
		t.Errorf("got %v, and the file holds %q", err, textOf(t, path))
	}
	must(t, errors.Join(os.Chmod(path, 0o600), k.Write(value)))
	if !strings.Contains(textOf(t, path), "lives = 2") {
		t.Errorf("once it may be written, the file holds %q", textOf(t, path))
	}
}
