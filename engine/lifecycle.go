package engine

import (
	"errors"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// lifecycle decides whether a system runs at its turn. What it points to is in the system's
// world, so in the simulation it is rewound.
type lifecycle struct {
	switches []flag        // its own, then its sets'
	states   []func() bool // whether each In holds
	pausable bool
	plain    bool // only its own switch and the pause decide

	enter, exit []func()
	entered     *bool // nil without hooks

	interval float64 // in ticks
	wait     *wait   // nil without one

	notified   bool
	mail       []mailbox
	commands   []func() bool // whether this tick has a command of each type
	conditions []func() bool

	limits   []string // the options above, in words
	later    []func() // options' parts of the set-up
	preludes []func() // bring what its handles read up to date, each time before it works
}

// wait is the time since a system last ran.
type wait struct {
	ticks   float64 // 0 once it is due
	seconds float32 // as of its latest turn
}

// OnEnter adds a function to call, at the system's turn, whenever it has become active: at
// the start, on being switched on, and on entering a state that it is [In]. A pause does
// not count. Call OnEnter in the set-up function.
func (s *System) OnEnter(fn func()) { s.enter = append(s.hooked(s.enter), fn) }

// OnExit is the opposite of [System.OnEnter]. [App.Close] calls it too, if the system is active.
func (s *System) OnExit(fn func()) { s.exit = append(s.hooked(s.exit), fn) }

func (s *System) hooked(hooks []func()) []func() {
	s.entered = archetype.Variable[bool](s, s.key(key.Entry).String())
	return hooks
}

// due calls the system's hooks, and reports whether it is to work now.
func (s *System) due() bool {
	if s.plain {
		return s.switches[0].on() && (!s.pausable || !s.world.pause.on())
	}
	active := true
	for _, f := range s.switches {
		active = active && f.on()
	}
	inState := true
	for _, holds := range s.states {
		inState = inState && holds()
	}
	if s.entered != nil && *s.entered != (active && inState) {
		s.cross()
	}
	if !inState {
		for _, m := range s.mail {
			m.discard()
		}
		return false
	}
	if !active || s.pausable && s.world.pause.on() || s.wait != nil && !s.countTurn() || s.notified && !s.hasMail() {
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

// catchUp runs the preludes of a system that is due, on the app's goroutine.
func (s *System) catchUp() {
	for _, prelude := range s.preludes {
		s.applyLabels()
		prelude()
	}
}

func (s *System) cross() {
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

// countTurn adds this turn's time to the wait, and reports whether the interval is over.
func (s *System) countTurn() bool {
	if s.group.phase == Draw {
		s.wait.ticks += float64(s.app.frameDelta) * float64(s.app.rate)
	} else {
		s.wait.ticks++
	}
	s.wait.seconds = float32(s.wait.ticks / float64(s.app.rate))
	const slack = 1e-3 // frames of a whole number of nanoseconds fall just short of ticks
	return s.wait.ticks+slack >= s.interval
}

func (s *System) hasMail() bool {
	for _, m := range s.mail {
		if m.waiting() {
			return true
		}
	}
	for _, present := range s.commands {
		if present() {
			return true
		}
	}
	return false
}

// Close calls the exit hooks of the active systems, last first, and returns their failures.
// It is for any way of ending, a failed tick too. Take hashes and results before it. After
// it the app does not tick.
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
					failures = append(failures, a.leave(s, hook))
				}
			}
		}
	}
	return errors.Join(failures...)
}

func (a *App) leave(s *System, hook func()) (err error) {
	a.running, a.group, a.current, a.collecting = true, s.group, s, true // its requests are never granted
	defer a.finish(&err)
	s.applyLabels()
	a.sim.Defer(func() { a.view.Defer(hook) })
	return nil
}
