package engine

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
)

// An accessor is anything through which a system reaches a world, such as a query or an event reader. A scope is what
// an accessor is made from. A system takes its accessors in its set-up function, which returns the work to run each
// time.

// ecsScope lets a struct be a scope of package archetype without exporting a field.
type ecsScope = archetype.Scope

// System is one system's view of the app, and the scope of its accessors. In
// [Sample] and [Draw] its world is the presentation, and otherwise the simulation.
type System struct {
	ecsScope
	stage      *archetype.Stage // the system's access to its own world, and its queue of changes
	otherWorld *archetype.Stage // read-only; only a presentation system can take accessors there
	app        *App
	world      *World
	group      *group // the systems of its phase or change of state

	identity           // the id under which its state is saved
	name      string   // for messages
	function  function // identifies the set-up function
	setup     func(*System) func()
	work      func() // what setup returned
	order            // its place in the group
	lifecycle        // when it runs; it has the field wait, which is nil without Every

	readerCount int            // how many event readers have been taken so far, for numbering their keys
	locals      map[string]int // how many Locals of each type have been taken
	hasInbox    bool           // the system has called Inbox
	addressed   bool           // someone has called SendTo for it
	random      *rand.Rand     // nil until Rand is called

	working     bool            // its work is running
	requests    requests        // its calls to turn switches or change states, which wait for the end of the phase
	crash       error           // its panic on a worker, for the app's goroutine to report
	labels      context.Context // for profiles
	times       times           // how long its runs have taken
	tally       archetype.Tally // its latest loops, and all its queued changes; zero unless App.MeasureLoops was called
	allocations allocations     // its heap allocations, which checked mode counts

	allowsClashes bool // see AllowClashes
}

func (s *System) simulated() bool { return s.world == s.app.sim }

// origin implements [Scope].
func (s *System) origin() (*World, *System) { return s.world, s }

// refuseInParallel panics inside a parallel loop, whose bodies would race to do the operation. s may be nil.
func (s *System) refuseInParallel(operation string) {
	if s != nil && s.stage.InParallel() {
		panic(parallelMisuse(operation))
	}
}

// parallelMisuse is what refuseInParallel panics with: the name of the operation. The message is
// built only when it is read, which keeps refuseInParallel small enough to inline.
type parallelMisuse string

func (r parallelMisuse) Error() string {
	return "engine: " + string(r) + " in a parallel loop: its bodies run in no fixed order; " +
		"do that before or after the loop, and pass values through a component"
}

// simReader is the scope through which the presentation reads the simulation.
type simReader struct {
	ecsScope
	world *World
	owner *System
}

func (r simReader) origin() (*World, *System) { return r.world, nil }

// ownerOf returns the system that a scope belongs to, in either world, or nil.
func ownerOf(in Scope) *System {
	if reader, ok := in.(simReader); ok {
		return reader.owner
	}
	_, s := in.origin()
	return s
}

// Sim returns the scope for accessors on the simulation. A presentation system can
// take only reading ones there, and must not write through its queries.
func (s *System) Sim() Scope {
	if s.simulated() {
		return s
	}
	return simReader{s.otherWorld, s.app.sim, s}
}

// Delta returns the length of a tick in seconds, or in [Draw] that of the frame. With
// [Every], it is the time since the system last ran. In those two cases the value varies,
// so Delta panics in the set-up function.
func (s *System) Delta() float32 {
	switch {
	case s.wait == nil && s.group.phase != Draw:
		return 1 / float32(s.app.rate)
	case s.work == nil:
		panic("engine: Delta in a set-up function: in Draw, and with Every, it varies from run to run; call it in the work")
	case s.wait != nil:
		return s.wait.seconds
	default:
		return s.app.frameDelta
	}
}

// Ticks returns the number of the running tick, or outside one that of the latest.
func (s *System) Ticks() uint64 { return s.app.clock.tick }

// Timer returns a timer of the whole number of ticks that is nearest to seconds.
func (s *System) Timer(seconds float32) Timer {
	ticks := math.Round(float64(seconds) * float64(s.app.rate))
	if !(ticks >= 0 && ticks <= math.MaxInt32) {
		misuse("Timer of", seconds, "it is negative, too long or not a number", "use 0 to 2,147,483,647 ticks")
	}
	return Timer{Length: int32(ticks)}
}

// Alive reports whether e is alive in the system's world.
func (s *System) Alive(e archetype.Entity) bool { return s.world.Alive(e) }

// Despawn queues the despawning of e. It reports false if e is dead, or if this system
// has already despawned it.
func (s *System) Despawn(e archetype.Entity) bool { return s.stage.Despawn(e) }

// DespawnAll queues the despawning of every entity that matches q.
func (s *System) DespawnAll(q archetype.Query) { s.stage.DespawnAll(q) }

// Disable queues the hiding of e from queries, and reports whether e is alive. Its
// body, if it has one, leaves the physics world at the next step.
func (s *System) Disable(e archetype.Entity) bool { return s.stage.Disable(e) }

// Enable undoes Disable.
func (s *System) Enable(e archetype.Entity) bool { return s.stage.Enable(e) }

// Enabled reports whether e is alive and not disabled.
func (s *System) Enabled(e archetype.Entity) bool { return s.world.Enabled(e) }

// Quit asks whoever runs the app to stop after this tick or frame.
func (s *System) Quit() {
	if s.simulated() {
		// The simulation quits by turning off the switch alive, which is simulated state, so a rollback undoes that.
		controller{system: s}.submit("Quit", request{switchState: s.app.alive})
	} else {
		s.app.Quit()
	}
}

// Fail ends the tick or frame with an error that names the system. It does not return.
func (s *System) Fail(err error) { panic(failure{err, s}) }
