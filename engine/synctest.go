package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
)

// fullHashEvery is how often the sync test reads the whole state. A write to a Read component, or through an outdated
// pointer, can escape both a rollback and a quick hash, and then shows only in such a reading.
const fullHashEvery = 64

// runSyncTest simulates a tick, rolls it back, and simulates it again. It fails if the two runs end in different
// states. The first run is silent: its events do not reach the presentation. See [Options.SyncTest].
func (a *App) runSyncTest(inputs []Input) error {
	hashes := a.QuickHashes
	full := a.clock.tick%fullHashEvery == fullHashEvery/8 // early enough for a short test, and after the start-up
	if full {
		hashes = a.Hashes
	}
	if err := a.syncTest.Take(a); err != nil {
		return err
	}
	if err := a.step(inputs, stepMode{silent: true}); err != nil {
		return err
	}
	first, err := hashes()
	if err != nil {
		return err
	}

	if err := a.syncTest.restore(a); err != nil {
		return err
	}
	if err := a.simulate(); err != nil {
		return err
	}
	second, err := hashes()
	if err != nil {
		return err
	}
	if !slices.Equal(first, second) {
		return fmt.Errorf("engine: sync test: tick %d came out differently after a rollback, in %s; "+
			"look for state in a closure or a global, for use of the clock or of a map's order, and for a write to a Read component",
			a.clock.tick, strings.Join(archetype.Differences(first, second), ", "))
	}

	// An unseen write that gives the same value in both runs shows only against the sums of earlier ticks.
	if full {
		if err := a.sim.Validate(); err != nil {
			return fmt.Errorf("engine: sync test: by tick %d: %w", a.clock.tick, err)
		}
	}
	return nil
}
