package engine

import (
	"errors"
	"fmt"
	"slices"
)

// A Viewer is a presentation that a tool has added to a run which needs none, in order to see what the game would draw.
// The run does not depend on it:
//
//   - Its systems run only while it is watched. At other times its states stay as they are, and it misses all events.
//   - Its calls of Feed, Command, Quit, SetTimeScale, SingleStep, Afterwards and AddDriver do nothing.
//   - Any systems that it adds to the simulation are left out.
//   - A failure or a panic stops it for good, and does not fail the app; see [Viewer.Err].
type Viewer struct {
	app      *App
	building bool
	asleep   bool
	err      error
	readers  []eventReader
}

// viewerHooks is how an app calls its *Viewer. The interface keeps that code out of programs that add none.
type viewerHooks interface {
	acting() bool
	adoptSystem(s *System)
	adoptReader(r eventReader)
	sortSystems()
	setUp(s *System)
	checkSetUp()
	endPhase(failure error) error
}

// AddViewer calls present, and returns a viewer of all that present adds. It is not yet watched. An app can have one, which
// must be added before the app starts.
func (a *App) AddViewer(present func()) *Viewer {
	if a.schedule.frozen || a.viewer != nil {
		misuse("AddViewer to", "an app", "it has started, or has a viewer already", "add one, first")
	}
	v := &Viewer{app: a, asleep: true}
	a.viewer = v
	ownStates := len(a.view.states)
	v.build(present)
	for i := ownStates; i < len(a.view.states); i++ {
		a.view.states[i] = viewerState{a.view.states[i], v}
	}
	return v
}

// SetWatched starts or suspends the viewer's systems. Call it outside systems.
func (v *Viewer) SetWatched(watched bool) { v.asleep = !watched || v.err != nil }

// Err returns the failure that has stopped the viewer, or nil.
func (v *Viewer) Err() error { return v.err }

func (v *Viewer) build(present func()) {
	v.building = true
	defer func() {
		v.building = false
		if value := recover(); value != nil {
			v.stop(fmt.Errorf("engine: building the presentation panicked: %v", value))
			v.removeSystems()
		}
	}()
	present()
}

func (v *Viewer) stop(err error) {
	v.asleep = true
	if v.err == nil {
		v.err = err
	}
}

// removeSystems takes the viewer's systems out of a schedule that has not been divided into segments.
func (v *Viewer) removeSystems() {
	for _, g := range v.app.schedule.groups {
		g.systems = slices.DeleteFunc(g.systems, (*System).belongsToViewer)
	}
	v.app.view.systems = slices.DeleteFunc(v.app.view.systems, (*System).belongsToViewer)
}

func (s *System) belongsToViewer() bool { return s.asleep != nil }

// inViewer reports whether the code that is running belongs to a viewer.
func (a *App) inViewer() bool { return a.viewer != nil && a.viewer.acting() }

func (v *Viewer) acting() bool {
	a := v.app
	return v.building || a.running && a.current != nil && a.current.belongsToViewer()
}

func (v *Viewer) adoptSystem(s *System) {
	s.asleep = &v.asleep
	s.runOptions = append(s.runOptions, "while watched")
}

func (v *Viewer) adoptReader(r eventReader) { v.readers = append(v.readers, r) }

// sortSystems removes the viewer's systems if the presentation cannot be put in order.
func (v *Viewer) sortSystems() {
	for _, g := range v.app.schedule.groups {
		if !slices.ContainsFunc(g.systems, (*System).belongsToViewer) {
			continue
		}
		trial := *g // sorting replaces the list of systems
		if err := trial.sortSystems(); err != nil {
			v.stop(err)
			v.removeSystems()
		}
	}
}

// setUp calls the set-up function of one of the viewer's systems, unless an earlier one has failed.
func (v *Viewer) setUp(s *System) {
	if v.err != nil {
		return
	}
	defer func() {
		if value := recover(); value != nil {
			v.stop(v.app.explain(s, value))
		}
	}()
	v.app.setUpSystem(s)
}

// checkSetUp removes the viewer's systems if setting them up has failed, or has broken the presentation's rules.
func (v *Viewer) checkSetUp() {
	view := v.app.view
	if err := errors.Join(view.checkOwners(), v.app.checkInboxes()); err != nil {
		v.stop(err)
	}
	if v.err != nil {
		v.removeSystems()
		clear(view.owners) // they may be among the removed
	}
}

// endPhase follows each phase of the presentation. It returns the phase's failure, unless that is the viewer's.
func (v *Viewer) endPhase(failure error) error {
	culprit := v.app.current // nil for a queued change
	if failure != nil && !v.asleep && (culprit == nil || culprit.belongsToViewer()) {
		v.stop(failure)
		failure = nil
	}
	if v.asleep {
		for _, reader := range v.readers { // or their events would pile up
			reader.discard()
		}
	}
	return failure
}

// viewerState is a state of the presentation that makes no transition while the systems of OnEnter could not run.
type viewerState struct {
	machine interface{ change() bool }
	viewer  *Viewer
}

func (s viewerState) change() bool { return !s.viewer.asleep && s.machine.change() }
