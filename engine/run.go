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

// run runs one phase, and then the changes of state that it asked for.
func (a *App) run(phase Phase) (err error) {
	g := &a.schedule.phases[phase]
	if len(g.systems) == 0 && len(g.world.states) == 0 {
		return nil
	}
	a.running = true
	a.group = g
	a.current = nil
	defer a.finish(&err)
	if phase != Startup {
		g.world.changeStates() // those asked for from outside
	}
	a.runGroup(g)
	g.world.changeStates()
	return nil
}

func (a *App) runGroup(g *group) {
	a.group = g
	a.current = nil
	a.collecting = true
	for i := range g.batches {
		b := &g.batches[i]
		g.world.Defer(func() {
			if b.worthSharing(a) {
				b.runShared(a)
			} else {
				b.runInOrder(a)
			}
			a.current = nil
			pprof.SetGoroutineLabels(g.labels) // the queued changes come next
		})
	}
	for _, s := range g.systems {
		if len(s.requests) > 0 {
			s.requests.grant()
		}
	}
	a.observed.grant()
	a.collecting = false
	if a.checked {
		a.lookForMistakes()
	}
}

// epoch makes the clock cheap to read: only the monotonic part is needed.
var epoch = time.Now()

func (b *batch) runInOrder(a *App) {
	now := time.Duration(-1)
	for _, s := range b.systems {
		a.current = s
		if a.checked {
			s.runChecked()
			continue
		}
		if s.due() {
			s.catchUp()
			if now < 0 {
				now = time.Since(epoch)
			}
			now = s.perform(now) // one reading ends a system's time and starts the next's
		}
	}
}

// perform does the system's work, on any goroutine, and returns when that ended.
func (s *System) perform(start time.Duration) (end time.Duration) {
	s.applyLabels()
	if trace.IsEnabled() {
		defer trace.StartRegion(s.labels, s.name).End()
	}
	s.working = true
	s.runWork()
	s.working = false
	end = time.Since(epoch)
	s.times.add(end - start)
	return end
}

// failure is what System.Fail panics with. It may arrive wrapped, from an observer or a
// parallel loop.
type failure struct {
	error
	system *System
}

// explained is a panic on another goroutine, already turned into an error.
type explained struct{ error }

// finish ends a stretch of running systems, and turns a panic into an error. It must be deferred.
func (a *App) finish(err *error) {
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
		a.observed = a.observed[:0]
	}
}

// explain must be called where the panic was recovered, for its stack. The system is nil
// while queued changes are applied.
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
	if trespass, ok := errors.AsType[*archetype.Trespass](cause); ok && s != nil {
		return fmt.Errorf("engine: %s failed %s: %w\n\n%s", who, when, s.accuse(trespass), debug.Stack())
	}
	return fmt.Errorf("engine: %s panicked %s: %w\n\n%s", who, when, cause, debug.Stack())
}
