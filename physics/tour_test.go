//go:build !race

// The tours run on one goroutine, so the race detector would only slow them down.

package physics

import (
	"bytes"
	"cmp"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// reload saves and loads an app's whole physics state. The next tick then takes no short cut: it scans every entity, shows
// box2d every body and contact, and writes every result. The next snapshot copies everything.
func reload(app *engine.App, s *state) {
	saver := serializer{space: SpaceOf(app.Sim()).sp}
	saver.save(s)
	saver.load(s)
}

func quickHashes(t *testing.T, app *engine.App) []archetype.Digest {
	t.Helper()
	parts, err := app.QuickHashes()
	if err != nil {
		t.Fatal(err)
	}
	return parts
}

func TestShortCutsChangeNothing(t *testing.T) {
	for seed := range uint64(3) {
		quick := newTour(seed, 130)
		plain := newTour(seed, 130)
		var s state
		for move := 1; move <= 300; move++ {
			reload(plain.apps[0], &s)
			if err := cmp.Or(quick.advance(), plain.advance()); err != nil {
				t.Fatal(err)
			}
			if move%7 == 0 && !slices.Equal(quickHashes(t, quick.apps[0]), quickHashes(t, plain.apps[0])) {
				t.Fatalf("seed %d, move %d: the quick hashes differ", seed, move)
			}
			if move%100 == 0 && !bytes.Equal(encoded(t, quick.apps[0]), encoded(t, plain.apps[0])) {
				t.Fatalf("seed %d, move %d: the files differ", seed, move)
			}
		}
	}
}
