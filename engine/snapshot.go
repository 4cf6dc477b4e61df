package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// Snapshot is a copy of all that an app simulates. The zero value is empty, and
// taking one again reuses its memory. [archetype.Snapshot] says how values are copied.
type Snapshot struct {
	world       archetype.Snapshot
	attachments []any     // the saved state of each Attach; see storedForm
	held        []Actions // the actions that each seat (player) held in the latest tick
	build       *build    // describes the app that the state is for; nil while the snapshot is empty
}

// Restored is sent in the presentation when the simulation has jumped to another state, by a
// restore, a load, a seek or an edit. Whatever was worked out from earlier events may no longer hold.
type Restored struct{}

// build is what two apps must have in common to exchange snapshots.
type build struct {
	rate           int
	systems        []string // the ids of the simulation's systems
	symbols        string   // the full names of their set-up functions, for a file
	attachments    []string // each one's name and type
	attachmentKeys []string // the attachments' names in a file
}

// Take replaces the snapshot with the app's state, which it does not change.
func (s *Snapshot) Take(a *App) error {
	if err := a.prepare(); err != nil {
		return err
	}
	if err := s.world.Take(a.sim.World); err != nil {
		return err
	}
	if s.build != a.currentBuild() {
		s.build = a.currentBuild()
		s.attachments = make([]any, len(a.attachments))
	}
	s.held = a.seats.appendHeld(s.held[:0])
	for i, attached := range a.attachments {
		s.attachments[i] = attached.save(s.attachments[i])
	}
	return nil
}

// Restore puts the snapshot into the app that it came from, or into any other
// that was built the same way, started or not. Handles and resources keep working.
// The presentation is only sent [Restored]. After an error, nothing has changed.
//
// Input that was given to [App.Feed] is not rewound: each seat keeps its held actions and its waiting commands. Its
// waiting presses and releases are dropped, and those of the next tick are measured from what was held in the
// snapshot's tick. So the same calls of Feed give the same game in any app.
//
// It fails in network play.
func (s *Snapshot) Restore(a *App) error {
	if a.Shared() {
		return fmt.Errorf("engine: restore: %w", errShared)
	}
	return s.restoreAndAnnounce(a)
}

func (s *Snapshot) restoreAndAnnounce(a *App) error {
	if err := s.restore(a); err != nil {
		return err
	}
	a.announceJump(s.held)
	return nil
}

// MarkEdited tells the app that a tool has changed the simulation between ticks, other than by
// input. That counts as a restore of the state as it now is: the presentation is sent [Restored],
// frames do not interpolate across the change, and a replay's recorder writes a keyframe.
//
// It panics in a system, and while the app has a [Timeline].
func (a *App) MarkEdited() {
	switch {
	case a.running:
		misuse("MarkEdited at tick", a.Ticks(), "a system is running", "call it through System.Afterwards")
	case a.Shared():
		misuse("MarkEdited at tick", a.Ticks(), errShared.Error(), "check App.Shared before editing")
	}
	a.announceJump(a.seats.appendHeld(nil))
}

// announceJump is called when the simulation has been changed by something other than a tick. It resets the input,
// sends [Restored], and stops interpolation. held is what each seat held in the new state's tick.
func (a *App) announceJump(held []Actions) {
	if a.mode.silent { // a dry run is in progress, and will undo the change
		return
	}
	a.seats.rewind(held)
	a.restored(Restored{})
	a.forgetPoses()
}

// restore changes only the simulated state. It leaves the input alone, and sends no [Restored].
func (s *Snapshot) restore(a *App) error {
	if err := a.prepare(); err != nil {
		return err
	}
	if s.build == nil {
		return errors.New("engine: restore: the snapshot is empty; Take it first")
	}
	if s.build.rate != a.rate {
		return fmt.Errorf("engine: restore: the snapshot has %s a second, and this app %d; "+
			"build both apps with one rate, or encode it and use Snapshot.DecodeRetimed", words.Count(s.build.rate, "tick", "ticks"), a.rate)
	}
	if err := s.build.matches(a.currentBuild()); err != nil {
		return fmt.Errorf("engine: restore: %w; build both apps the same way", err)
	}
	if err := s.world.Restore(a.sim.World); err != nil {
		return err
	}
	for i, attached := range a.attachments {
		attached.load(s.attachments[i])
	}
	return nil
}

// currentBuild describes the app. Call it only once the app is prepared, after which the build cannot change.
func (a *App) currentBuild() *build {
	if a.build == nil {
		a.build = &build{rate: a.rate, symbols: encodeSymbols(a.sim.systems)}
		for _, s := range a.sim.systems {
			a.build.systems = append(a.build.systems, s.id.String())
		}
		for _, attached := range a.attachments {
			a.build.attachments = append(a.build.attachments, attached.describe())
			a.build.attachmentKeys = append(a.build.attachmentKeys, attached.label())
		}
	}
	return a.build
}

// matches returns nil if b, a snapshot's build, has the app's systems and attachments, and otherwise says what differs.
func (b *build) matches(app *build) error {
	switch {
	case b == app:
	case !slices.Equal(b.systems, app.systems):
		return fmt.Errorf("the snapshot's systems are %q, and this app's %q", b.systems, app.systems)
	case !slices.Equal(b.attachments, app.attachments):
		return fmt.Errorf("the snapshot's attachments are %q, and this app's %q", b.attachments, app.attachments)
	}
	return nil
}
