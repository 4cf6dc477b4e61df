package disk

import (
	"os"
	"testing"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// sample stands for a game's settings.
type sample struct {
	Name    string
	Players int
	Lives   uint8
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func load(path string, into *sample) (settings.Lines, error) {
	raw, err := Files{}.ReadSettings(path)
	if err != nil {
		return nil, err
	}
	return settings.Decode(path, raw, into)
}

func keptAt(path string) *settings.Kept {
	return &settings.Kept{Files: Files{}, Path: path, Defaults: func() any { return new(sample) }}
}

// openKept begins a run, as far as its kept file goes.
func openKept(t *testing.T, path string) (*settings.Kept, *sample, error) {
	t.Helper()
	k := keptAt(path)
	value, err := k.Read()
	must(t, k.Track(value))
	return k, value.(*sample), err
}
