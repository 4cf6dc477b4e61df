package engine

import (
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"runtime/trace"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file runs systems, and turns their panics into errors. A group is the systems of one phase or one change of
// state. It is divided into segments, and the queued structural changes are applied (flushed) after each segment. A
// request is a system's call to turn a switch or to change a state, which takes effect when the group ends.

// run runs one phase, and then the changes of state that it asked for.
func (a *App) run(phase Phase) (err error) {
	g := &a.schedule.phases[phase]
	if len(g.systems) == 0 && len(g.world.states) == 0 {
		return nil
	}
	a.running = true
	a.group = g
	a.current = nil
	defer a.endRun(&err)
	if phase != Startup {
		g.world.changeStates() // the changes that were asked for between phases
	}
	a.runGroup(g)
	g.world.changeStates()
	return nil
}

// runGroup runs the systems of a phase or of a change of state, and then applies their requests.
func (a *App) runGroup(g *group) {
	a.group = g
	a.current = nil     // the system that a panic is blamed on
	a.collecting = true // requests are queued from here on
	for i := range g.segments {
		seg := &g.segments[i]
		// Defer queues the structural changes, and flushes them when the function returns.
		g.world.Defer(func() {
			if seg.worthParallel(a) {
				seg.runParallel(a)
			} else {
				seg.runInOrder(a)
			}
			a.current = nil
			pprof.SetGoroutineLabels(g.labels) // the flush belongs to no system
		})
	}
	for _, s := range g.systems {
		if len(s.requests) > 0 {
			s.requests.apply()
		}
	}
	a.observerRequests.apply() // made by observers that systems of other groups set up
	a.collecting = false
	if a.checked { // see SetChecked
		a.lookForMistakes()
	}
}

// epoch is the origin of the systems' timings. time.Since reads only the monotonic clock, so it is cheaper than time.Now.
var epoch = time.Now()

// runInOrder runs the systems one after another, on the app's goroutine.
func (seg *segment) runInOrder(a *App) {
	now := time.Duration(-1) // negative until the first system is due, which saves reading the clock if none is
	for _, s := range seg.systems {
		a.current = s
		if a.checked {
			s.runChecked()
			continue
		}
		if s.due() { // its switches, states and options let it run now
			s.runPreRunHooks() // updates the caches that it reads
			if now < 0 {
				now = time.Since(epoch)
			}
			now = s.perform(now) // one reading ends a system's time and starts the next's
		}
	}
}

// perform does the system's work, on any goroutine, and returns the time at which the work ended.
// The inspector's flame graph finds systems by this function's name.
func (s *System) perform(start time.Duration) (end time.Duration) {
	s.applyLabels()
	if trace.IsEnabled() {
		defer trace.StartRegion(s.labels, s.name).End()
	}

	// Loops outside the work are not timed, so their rows must not count. The app itself runs an Interpolator's queries.
	s.tally.Rows = 0
	s.tally.Stretches = 0

	s.working = true
	s.runWork()
	s.working = false
	end = time.Since(epoch)
	s.times.add(end - start)
	s.times.rows += s.tally.Rows
	s.times.stretches += s.tally.Stretches
	return end
}

// failure is what System.Fail panics with. It may arrive wrapped, from an observer or a
// parallel loop.
type failure struct {
	error
	system *System
}

// explained is a panic value that already holds the finished error, such as a system's crash on another goroutine.
type explained struct{ error }

// endRun ends a stretch of running systems, and turns a panic into an error. It must be deferred.
func (a *App) endRun(err *error) {
	a.running = false
	pprof.SetGoroutineLabels(a.schedule.labels)
	if value := recover(); value != nil {
		*err = a.explain(a.current, value)
	}
	if a.collecting { // a panic or a Goexit has cut the group short
		for _, s := range a.group.systems {
			s.working = false
			s.crash = nil
			s.requests = s.requests[:0]
		}
		a.collecting = false
		a.observerRequests = a.observerRequests[:0]
	}
}

// explain turns the value of a panic into an error that names the system, or a queued change if s is nil.
// Call it where the panic was recovered, since it reports the stack.
func (a *App) explain(s *System, value any) error {
	if known, ok := value.(explained); ok {
		return known.error
	}
	who := "a queued change"
	when := "in its set-up"
	if s != nil {
		who = s.name
	}
	if a.schedule.prepared {
		when = fmt.Sprintf("in %s of tick %d", a.group.name, a.clock.tick)
	}
	cause, ok := value.(error)
	if !ok {
		cause = fmt.Errorf("%v", value)
	}
	if failed, ok := errors.AsType[failure](cause); ok {
		return fmt.Errorf("engine: %s failed %s: %w", failed.system.name, when, failed.error)
	}
	if violation, ok := errors.AsType[*archetype.Trespass](cause); ok && s != nil {
		return fmt.Errorf("engine: %s failed %s: %w\n\n%s", who, when, s.explainViolation(violation), debug.Stack())
	}
	return fmt.Errorf("engine: %s panicked %s: %w\n\n%s", who, when, cause, debug.Stack())
}
