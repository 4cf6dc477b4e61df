package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/disk"
)

// numbered repeats a format that takes one number.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// The decoder would take a minute over each of these files.
func TestAFileOfTooManyKeysIsRefused(t *testing.T) {
	const keys = 100_000
	scores := "[scores]\n" + numbered("%x=1\n", keys-1)
	for name, text := range map[string]string{
		"unknown keys":              numbered("k%x=1\n", keys),
		"unknown tables":            numbered("[k%x]\n", keys),
		"a map":                     scores,
		"a bad value at the end":    scores + "last = [x]",
		"an old code page":          "# Zo\xeb\n" + scores,
		"one line":                  "scores = {" + numbered("%x=1,", keys-1) + "}",
		"tables in a list":          "waves = [" + strings.Repeat("{a=1},", keys-1) + "]",
		"the parts of one long key": "scores" + strings.Repeat(".a", keys-1) + " = 1",
	} {
		_, err := loadText(t, text, new(defaults()))
		if !strings.HasSuffix(fmt.Sprint(err), "game.toml: it has 100000 keys, and a settings file may have at most 10000") {
			t.Errorf("%s: got %.200v", name, err)
		}
	}
}

func TestOnlyAFileThatTheGameWroteMayPassTheLimitOnKeys(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a few seconds")
	}
	var got sample
	_, err := loadText(t, "[scores]\n"+numbered("%x=1\n", structfile.MaxKeys-1), &got)
	if err != nil || len(got.Scores) != structfile.MaxKeys-1 {
		t.Errorf("at the limit: got %d scores, %v", len(got.Scores), err)
	}

	path := filepath.Join(t.TempDir(), "kept.toml")
	scores := "[scores]\n" + numbered("%x=1\n", structfile.MaxKeys)
	must(t, os.WriteFile(path, []byte(scores), 0o600))
	k := Kept{Files: disk.Files{}, Path: path, Defaults: func() any { return new(sample) }}
	if _, err := k.Read(); !strings.Contains(fmt.Sprint(err), "at most 10000") {
		t.Errorf("from elsewhere: got %v", err)
	}
	must(t, os.WriteFile(path, []byte(fmt.Sprintf(formatLine, 1)+scores), 0o600))
	read, err := k.Read()
	got = *read.(*sample)
	if err != nil || len(got.Scores) != structfile.MaxKeys {
		t.Errorf("from the game: got %d scores, %v", len(got.Scores), err)
	}
}

func TestScoresAreKeptUntilTheFileIsFull(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.toml")
	k, want, err := openKept(t, path)
	must(t, err)
	for i := range 500 {
		want.Scores[fmt.Sprint("level ", i)] = i
		want.Waves = append(want.Waves, wave{i})
	}
	must(t, k.Write(want))
	k, got, err := openKept(t, path)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %d scores and %d waves, %v", len(got.Scores), len(got.Waves), err)
	}

	before := textOf(t, path)
	got.Name = strings.Repeat("x", platform.MaxSettingsSize)
	err = k.Write(got)
	if !strings.Contains(fmt.Sprint(err), "at most 1 MiB") || textOf(t, path) != before {
		t.Errorf("got %v, and a file of %d bytes in place of %d", err, len(textOf(t, path)), len(before))
	}
}

func BenchmarkLargeTable(b *testing.B) {
	for _, keys := range []int{1000, structfile.MaxKeys - 1, 10 * structfile.MaxKeys} {
		text := []byte("[scores]\n" + numbered("%x=1\n", keys))
		b.Run(fmt.Sprint(keys), func(b *testing.B) {
			for b.Loop() {
				_, mistake := Decode("", text, new(sample))
				if refused := mistake != nil; refused != (keys > structfile.MaxKeys) {
					b.Fatal(mistake)
				}
			}
		})
	}
}
