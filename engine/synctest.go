package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
)

// runSyncTest simulates a tick, rolls it back, and simulates it again. It fails if the two runs end in different
// states. The first run is silent: its events do not reach the presentation. See [Options.SyncTest].
func (a *App) runSyncTest(inputs []Input) error {
	if err := a.syncTest.Take(a); err != nil {
		return err
	}
	if err := a.step(inputs, stepMode{silent: true}); err != nil {
		return err
	}
	first, err := a.Hashes()
	if err != nil {
		return err
	}

	if err := a.syncTest.restore(a); err != nil {
		return err
	}
	if err := a.simulate(); err != nil {
		return err
	}
	second, err := a.Hashes()
	if err != nil || slices.Equal(first, second) {
		return err
	}

	return fmt.Errorf("engine: sync test: tick %d came out differently after a rollback, in %s; "+
		"look for state in a closure or a global, and for use of the clock or of a map's order",
		a.clock.tick, strings.Join(archetype.Differences(first, second), ", "))
}
