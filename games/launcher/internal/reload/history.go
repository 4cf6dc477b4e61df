//go:build !js

package reload

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/games/internal/devproto"
)

// history is the recent past of a game. Its inputs are never changed, so copies may share them.
type history struct {
	Game     string
	Seed     uint64
	TickRate int

	// Segments follow one another, the oldest first. In the file, the last has no input yet.
	Segments []segment

	// Clip is what the user has last gone back to, until they play on. Of its ticks, the last Remaining are still to be
	// repeated.
	Clip      segment
	Remaining int
}

// segment is a world, and the input of the ticks that followed.
type segment struct {
	World  string   // the name of its file
	Tick   uint64   // of the world
	Inputs [][]byte // for each tick, as App.EncodeInputs gives it
}

func historyPath(folder string) string { return filepath.Join(folder, "history.json") }

func (h *history) latest() *segment { return &h.Segments[len(h.Segments)-1] }

// trim drops the oldest segments, as long as the rest have enough ticks.
func (h *history) trim(enough int) {
	ticks := 0
	for i, s := range slices.Backward(h.Segments) {
		ticks += len(s.Inputs)
		if ticks >= enough {
			h.Segments = slices.Delete(h.Segments, 0, i)
			return
		}
	}
}

// joined returns all the segments as one.
func (h *history) joined() segment {
	whole := segment{World: h.Segments[0].World, Tick: h.Segments[0].Tick}
	for _, s := range h.Segments {
		whole.Inputs = append(whole.Inputs, s.Inputs...)
	}
	return whole
}

// write replaces the history's file, and then removes the worlds that it no longer names.
func (h *history) write(folder string) error {
	if err := devproto.Write(historyPath(folder), h); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		isNamed := name == h.Clip.World || slices.ContainsFunc(h.Segments, func(s segment) bool { return s.World == name })
		if strings.HasPrefix(name, worldPrefix) && !isNamed {
			_ = os.Remove(filepath.Join(folder, name)) // the next write tries again
		}
	}
	return err
}
