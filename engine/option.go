package engine

import (
	"fmt"
	"math"
)

// Priorities for add-ons that must come before, or after, a game's own systems.
const (
	First = math.MaxInt32
	Last  = math.MinInt32
)

// A system's turn is when its phase reaches it. A system has a list of on/off switches: first its own, and then one
// for each of its sets.

// Option says where a system goes in its phase, or when it runs. Without any, systems run
// in the order of adding, every time their phase does.
type Option struct {
	apply       func(*System) // called as the system is added; nil for Named
	description string        // says when the system runs, for the printed schedule
	name        string        // set only by Named
}

// Named names a system in messages, in saves and for [ByName], in place of its function's name. Its random numbers
// follow from the name too. Closures and generic functions are otherwise numbered in the order of adding,
// so name those whose state must outlive a change to that order.
func Named(name string) Option { return Option{name: name} }

// After runs a system after another of its phase, which is given by its set-up function or [ByName]. It
// implies [Flush], so the system sees the other's spawns, despawns, adds and removes.
func After(system func(*System) func()) Option {
	return Option{apply: func(s *System) {
		s.constraints = append(s.constraints, constraint{other: referenceTo(system)})
	}}
}

// Before runs a system before another of its phase. It is the same as giving the other system [After].
func Before(system func(*System) func()) Option {
	return Option{apply: func(s *System) {
		s.constraints = append(s.constraints, constraint{other: referenceTo(system), before: true})
	}}
}

// Flush applies the queued spawns, despawns, adds and removes just before a system's turn, whether or not the system
// then runs. That system, and every later one, sees them. Without a flush they wait for the end of the phase.
func Flush() Option { return Option{apply: func(s *System) { s.flush = true }} }

// Priority runs a system before those of lower priority, unless After or Before
// says otherwise. The default is 0.
func Priority(priority int) Option { return Option{apply: func(s *System) { s.priority = priority }} }

// InSet puts a system in a set. It is active only while all its sets are on; see [SwitchOf].
func InSet(set Set) Option {
	return Option{apply: func(s *System) { s.switches = append(s.switches, s.world.switchFor(set)) }, description: "in the set " + string(set)}
}

// Off adds a system switched off. It does not run until it is turned on through [SwitchOf].
func Off() Option {
	return Option{apply: func(s *System) { s.switches[0].turn(false) }, description: "once switched on"}
}

// WhilePaused keeps a system running while the simulation is paused; see [PauseOf].
// The presentation's systems never pause.
func WhilePaused() Option {
	return Option{apply: func(s *System) { s.pausable = false }, description: "while paused too"}
}

// Every runs a system once in the whole number of ticks that is nearest to seconds, or in
// [Draw] once in that much real time. [System.Delta] is then all the time since it last
// ran, less what it spent inactive or paused.
func Every(seconds float32) Option {
	return Option{apply: func(s *System) { s.interval = float64(max(1, s.Timer(seconds).Length)) }, description: fmt.Sprintf("every %v s", seconds)}
}

// When runs a system only if a condition holds at its turn. The condition has a set-up
// function too, whose handles count as the system's own.
func When(condition func(*System) func() bool) Option {
	return Option{apply: func(s *System) {
		s.optionSetUps = append(s.optionSetUps, func() { s.conditions = append(s.conditions, condition(s)) })
	}, description: "on a condition"}
}

// Notified runs a system only if something is waiting for it: an event for one of its
// readers, an entity in its inbox, or one of its commands.
func Notified() Option {
	return Option{apply: func(s *System) { s.notified = true }, description: "when notified"}
}

// Allocates tells checked mode that a system allocates on purpose.
func Allocates() Option { return Option{apply: func(s *System) { s.allocations.accepted = true }} }
