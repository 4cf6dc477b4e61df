package engine

import (
	"cmp"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// This file is checked mode, which verifies that each system uses only what it declared. A system declares its access
// by taking accessors (queries, handles, resource pointers) in its set-up function. Its stages record that access:
// s.stage for the system's own world, and s.otherWorld for the app's other world.

// SetChecked turns checked mode on or off, at any time outside systems. In that mode, a system fails if it
// writes what it declared read-only or another system owns, or uses an accessor or a world that it
// did not take in its set-up function. Systems then run one at a time, and each hashes the world
// twice. It changes no result, and costs nothing while it is off.
func (a *App) SetChecked(on bool) { a.checked = on }

// Warnings returns the likely mistakes that the engine has noticed since the last call, each only once.
// [App.Start] finds some, such as an ambiguous reference to a system, and checked mode finds more.
func (a *App) Warnings() (warnings []string) {
	warnings = a.warnings
	a.warnings = nil
	return warnings
}

// runChecked runs the system if it is due, and checks its hooks, conditions and work.
func (s *System) runChecked() {
	due := false
	// s.due calls the system's OnEnter and OnExit hooks and its When conditions, so those need checking too.
	dueRunsGameCode := len(s.enter)+len(s.exit)+len(s.conditions) > 0
	if !dueRunsGameCode {
		due = s.due()
	} else {
		s.check(func() { due = s.due() })
	}
	if !due {
		return
	}
	s.runPreRunHooks() // not checked: these hooks update the engine's own caches, such as the hierarchy's
	s.check(func() {
		before := s.allocations.before()
		s.perform(time.Since(epoch)) // does the system's work, timed from now
		if each, always := s.allocations.after(before); always {
			s.app.warnings = append(s.app.warnings, fmt.Sprintf(
				"engine: %s allocated in each of its last %d runs, %d times on average; keep its buffers and closures from run to run, "+
					"make sure that its set-up function is not returned by an inlined function, or add it with engine.Allocates",
				s.name, allocatingRuns, each))
		}
	})
}

// check calls work, and fails the system if work has used what the system did not declare, in either world. Writes
// through pointers are found by hashing, and BeginCheck's argument says whether to hash undeclared state too. That is
// done only for the simulation: much of the presentation's state is large, and none of it is simulated.
func (s *System) check(work func()) {
	s.stage.BeginCheck(s.simulated())
	s.otherWorld.BeginCheck(!s.simulated())
	finished := false
	defer func() {
		violation, _ := cmp.Or(s.stage.EndCheck(), s.otherWorld.EndCheck()).(*archetype.Trespass) //nolint:errorlint // it is never wrapped
		if violation != nil && finished {
			s.Fail(s.explainViolation(violation))
		}
	}()
	// Only queued changes are checked, and a tick does not otherwise queue changes to the presentation.
	s.app.view.Defer(work)
	s.warnOfClashes() // for example, if this system and an earlier one have both despawned an entity
	finished = true   // work has not panicked; if it has, the deferred function must not replace that panic
}

// explainViolation turns an access violation into an error that says what the system did, and how to correct it.
func (s *System) explainViolation(t *archetype.Trespass) error {
	k := key.Parse(t.Name)
	owner := cmp.Or(s.app.sim.owners[k], s.app.view.owners[k]) // the system that has taken the resource with Own, if any
	name := shorten(t.Name)
	what := "read " + name + " through a handle or a query that it did not take"
	cure := "take its own in the set-up function, from s"
	switch {
	case name == "": // a structural change, which names no component or resource
		what = "changed a world through a scope that is not its own"
		cure = "use s.Despawn, and handles and spawners made from s"
	case !t.Write: // a read, which the message above describes
	case owner != nil:
		what = "wrote " + name + ", which belongs to " + owner.name
		cure = "send that system an event"
	case t.ReadOnly && !s.simulated():
		what = "wrote " + name + ", which it may only read"
		cure = "send the simulation a command, or if it is the presentation's, take it for writing"
	case t.ReadOnly && t.Variable:
		what = "wrote " + name + ", which it declared read-only"
		cure = "take it with Resource or NewWriter"
	case t.ReadOnly:
		what = "wrote " + name + ", which it declared read-only"
		cure = "drop the Read term, or take a handle with Of"
	default:
		what = "wrote " + name + " through a handle or a pointer that it did not take"
	}
	return fmt.Errorf("checked mode: it %s; %s", what, cure)
}
