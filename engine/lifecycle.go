package engine

import (
	"errors"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// This file decides whether a system runs at its turn, which is when the schedule reaches it. A system is active while
// all its on/off switches are on and the game is in one of the states that it is [In]. An active system is due, and
// runs, unless the pause or one of the options [Every], [Notified] and [When] holds it back.

// lifecycle is the part of a [System] that says when it runs. Its pointers refer to values that are stored in the
// system's world, so in the simulation a restore rewinds them.
type lifecycle struct {
	switches      []switchState // the system's own switch, and then those of its sets
	states        []func() bool // one for each In option: whether the world is in one of its states
	pausable      bool          // the system stops while the simulation is paused
	asleep        *bool         // nil unless the system is a Viewer's; true while that does not run
	unconditional bool          // only the system's own switch and the pause decide, so due can take a short cut

	enter, exit []func() // the hooks of OnEnter and OnExit
	entered     *bool    // whether the system was active at its latest turn; nil without hooks

	interval float64 // the interval of Every, in ticks
	wait     *wait   // nil without Every

	notified     bool          // the system has the option Notified
	eventReaders []eventReader // the system's event readers, including that of its inbox
	commands     []func() bool // one for each type of command that it reads: whether this tick has one
	conditions   []func() bool // one for each When option

	runOptions   []string // the options above, in words, for the printed schedule
	optionSetUps []func() // what the options must do when the system is set up
	preRunHooks  []func() // update the caches that its accessors read, each time before it works
}

// wait is the time since a system last ran.
type wait struct {
	ticks   float64 // reset to 0 when the system runs
	seconds float32 // the wait in seconds at the latest turn, for Delta; it is not reset
}

// OnEnter adds a function to call, at the system's turn, whenever it has become active: at
// the start, on being switched on, and on entering a state that it is [In]. A pause does
// not count. Call OnEnter in the set-up function.
func (s *System) OnEnter(fn func()) {
	s.trackEntry()
	s.enter = append(s.enter, fn)
}

// OnExit adds a function to call, at the system's turn, whenever the system has stopped being active; see
// [System.OnEnter]. [App.Close] calls the function too, if the system is active.
func (s *System) OnExit(fn func()) {
	s.trackEntry()
	s.exit = append(s.exit, fn)
}

// trackEntry makes the variable that records whether the system is active. Only a system with hooks needs one.
func (s *System) trackEntry() { s.entered = archetype.Variable[bool](s, s.key(key.Entry).String()) }

// due reports whether the system is to run now. If the system has become active or inactive, due first calls its enter
// or exit hooks.
func (s *System) due() bool {
	if s.unconditional {
		return s.switches[0].on() && (!s.pausable || !s.world.pause.on())
	}
	if s.belongsToViewer() && *s.asleep {
		return false
	}
	switchedOn := true
	for _, state := range s.switches {
		switchedOn = switchedOn && state.on()
	}
	inState := true
	for _, holds := range s.states {
		inState = inState && holds()
	}
	active := switchedOn && inState
	if s.entered != nil && *s.entered != active {
		s.runTransitionHooks()
	}

	if !inState { // outside its states, a system drops its events; see In
		for _, reader := range s.eventReaders {
			reader.discard()
		}
	}
	paused := s.pausable && s.world.pause.on()
	if !active || paused {
		return false
	}
	if s.wait != nil {
		s.countTurn()
		if !s.intervalIsOver() {
			return false
		}
	}
	if s.notified && !s.hasWaitingInput() {
		return false
	}
	for _, holds := range s.conditions {
		s.applyLabels()
		if !holds() {
			return false
		}
	}
	if s.wait != nil {
		s.wait.ticks = 0
	}
	return true
}

// runPreRunHooks prepares a system that is due. It runs on the app's goroutine, since systems share the caches.
func (s *System) runPreRunHooks() {
	for _, hook := range s.preRunHooks {
		s.applyLabels()
		hook()
	}
}

// runTransitionHooks calls the enter hooks of a system that has become active, or else its exit hooks.
func (s *System) runTransitionHooks() {
	hooks := s.enter
	if *s.entered {
		hooks = s.exit
	}
	*s.entered = !*s.entered // first, so that a hook that panics is not called again
	s.applyLabels()
	for _, hook := range hooks {
		hook()
	}
}

// countTurn adds this turn's time to the wait: one tick, or in Draw the frame's length, converted to ticks.
func (s *System) countTurn() {
	if s.group.phase == Draw {
		s.wait.ticks += float64(s.app.frameDelta) * float64(s.app.rate)
	} else {
		s.wait.ticks++
	}
	s.wait.seconds = float32(s.wait.ticks / float64(s.app.rate))
}

func (s *System) intervalIsOver() bool {
	const slack = 1e-3 // frame lengths are whole nanoseconds, so their sum can fall just short of a tick
	return s.wait.ticks+slack >= s.interval
}

// hasWaitingInput reports whether an event, an entity or a command is waiting for the system.
func (s *System) hasWaitingInput() bool {
	for _, reader := range s.eventReaders {
		if reader.waiting() {
			return true
		}
	}
	for _, arrived := range s.commands {
		if arrived() {
			return true
		}
	}
	return false
}

// Close calls the exit hooks of the active systems, last first, and returns their failures.
// Call it however the game has ended, even after a failed tick. Take hashes and results first,
// since the hooks may change the worlds. A closed app does not tick.
func (a *App) Close() error {
	if a.running {
		return errRunning
	}
	a.closed = true
	var failures []error
	for _, g := range slices.Backward(a.schedule.groups) {
		for _, s := range slices.Backward(g.systems) {
			if s.entered != nil && *s.entered {
				*s.entered = false
				for _, hook := range s.exit {
					err := a.runExitHook(s, hook)
					if !s.belongsToViewer() {
						failures = append(failures, err)
					}
				}
			}
		}
	}
	return errors.Join(failures...)
}

// runExitHook calls one exit hook as if its system were running, and returns a panic as an error.
func (a *App) runExitHook(s *System, hook func()) (err error) {
	a.running = true
	a.group = s.group
	a.current = s
	a.collecting = true // queues the hook's requests to turn switches or change states, which endRun drops
	defer a.endRun(&err)
	s.applyLabels()
	a.sim.Defer(func() { a.view.Defer(hook) })
	return nil
}
