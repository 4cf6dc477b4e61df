package engine

import (
	"errors"
	"fmt"
	"slices"
)

// A Spectator is a presentation that a tool has added to a run which needs none, in order to see what the game would draw.
// The run does not depend on it:
//
//   - Its systems run only while it is watched. At other times its states stay as they are, and it misses all events.
//   - Its calls of Feed, Command, Quit, SetTimeScale, SingleStep, Afterwards and AddDriver do nothing.
//   - Any systems that it adds to the simulation are left out.
//   - A failure or a panic stops it for good, and does not fail the app; see [Spectator.Err].
type Spectator struct {
	app      *App
	building bool
	asleep   bool
	err      error
	readers  []eventReader
}

// spectatorHooks is how an app calls its *Spectator. The interface keeps that code out of programs that add none.
type spectatorHooks interface {
	acting() bool
	adoptSystem(s *System)
	adoptReader(r eventReader)
	sortSystems()
	setUp(s *System)
	checkSetUp()
	endPhase(failure error) error
}

// AddSpectator calls present, and returns a spectator of all that present adds. It is not yet watched. An app can have one, which
// must be added before the app starts.
func (a *App) AddSpectator(present func()) *Spectator {
	if a.schedule.frozen || a.spectator != nil {
		misuse("AddSpectator to", "an app", "it has started, or has a spectator already", "add one, first")
	}
	sp := &Spectator{app: a, asleep: true}
	a.spectator = sp
	ownStates := len(a.view.states)
	sp.build(present)
	for i := ownStates; i < len(a.view.states); i++ {
		a.view.states[i] = spectatorState{a.view.states[i], sp}
	}
	return sp
}

// SetWatched starts or suspends the spectator's systems. Call it outside systems.
func (sp *Spectator) SetWatched(watched bool) { sp.asleep = !watched || sp.err != nil }

// Err returns the failure that has stopped the spectator, or nil.
func (sp *Spectator) Err() error { return sp.err }

func (sp *Spectator) build(present func()) {
	sp.building = true
	defer func() {
		sp.building = false
		if value := recover(); value != nil {
			sp.stop(fmt.Errorf("engine: building the presentation panicked: %v", value))
			sp.removeSystems()
		}
	}()
	present()
}

func (sp *Spectator) stop(err error) {
	sp.asleep = true
	if sp.err == nil {
		sp.err = err
	}
}

// removeSystems takes the spectator's systems out of a schedule that has not been divided into segments.
func (sp *Spectator) removeSystems() {
	for _, g := range sp.app.schedule.groups {
		g.systems = slices.DeleteFunc(g.systems, (*System).spectates)
	}
	sp.app.view.systems = slices.DeleteFunc(sp.app.view.systems, (*System).spectates)
}

func (s *System) spectates() bool { return s.asleep != nil }

// spectating reports whether the code that is running belongs to a spectator.
func (a *App) spectating() bool { return a.spectator != nil && a.spectator.acting() }

func (sp *Spectator) acting() bool {
	a := sp.app
	return sp.building || a.running && a.current != nil && a.current.spectates()
}

func (sp *Spectator) adoptSystem(s *System) {
	s.asleep = &sp.asleep
	s.runOptions = append(s.runOptions, "while watched")
}

func (sp *Spectator) adoptReader(r eventReader) { sp.readers = append(sp.readers, r) }

// sortSystems removes the spectator's systems if the presentation cannot be put in order.
func (sp *Spectator) sortSystems() {
	for _, g := range sp.app.schedule.groups {
		if !slices.ContainsFunc(g.systems, (*System).spectates) {
			continue
		}
		trial := *g // sorting replaces the list of systems
		if err := trial.sortSystems(); err != nil {
			sp.stop(err)
			sp.removeSystems()
		}
	}
}

// setUp calls the set-up function of one of the spectator's systems, unless an earlier one has failed.
func (sp *Spectator) setUp(s *System) {
	if sp.err != nil {
		return
	}
	defer func() {
		if value := recover(); value != nil {
			sp.stop(sp.app.explain(s, value))
		}
	}()
	sp.app.setUpSystem(s)
}

// checkSetUp removes the spectator's systems if setting them up has failed, or has broken the presentation's rules.
func (sp *Spectator) checkSetUp() {
	view := sp.app.view
	if err := errors.Join(view.checkOwners(), sp.app.checkInboxes()); err != nil {
		sp.stop(err)
	}
	if sp.err != nil {
		sp.removeSystems()
		clear(view.owners) // they may be among the removed
	}
}

// endPhase follows each phase of the presentation. It returns the phase's failure, unless that is the spectator's.
func (sp *Spectator) endPhase(failure error) error {
	culprit := sp.app.current // nil for a queued change
	if failure != nil && !sp.asleep && (culprit == nil || culprit.spectates()) {
		sp.stop(failure)
		failure = nil
	}
	if sp.asleep {
		for _, reader := range sp.readers { // or their events would pile up
			reader.discard()
		}
	}
	return failure
}

// spectatorState is a state of the presentation that makes no transition while the systems of OnEnter could not run.
type spectatorState struct {
	machine   interface{ change() bool }
	spectator *Spectator
}

func (s spectatorState) change() bool { return !s.spectator.asleep && s.machine.change() }
