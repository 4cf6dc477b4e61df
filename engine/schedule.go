package engine

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
)

type schedule struct {
	phases [len(phaseNames)][]*System

	frozen   bool // no more systems can be added
	prepared bool // their set-up functions have returned
	broken   error
	phase    Phase
	current  *System // nil while queued changes are applied
}

// Add puts a system in a phase, before the app starts. Its set-up function is
// called once, by [App.Start], and returns the work to do each time the phase runs.
func (a *App) Add(phase Phase, setup func(*System) func(), orders ...Order) {
	name, key := describe(setup)
	switch {
	case setup == nil:
		misuse("Add", name, "there is no set-up function", "pass a func(*engine.System) func()")
	case int(phase) >= len(phaseNames):
		misuse("Add", name, phase.String()+" is no phase", "use one such as engine.Update")
	case a.schedule.frozen:
		misuse("Add", name, "the app has started", "add every system first")
	}
	s := &System{app: a, world: a.view, name: name, phase: phase, setup: setup}
	if phase.simulated() {
		s.world = a.sim
	}
	s.key = s.world.uniqueKey(key)
	for _, o := range orders {
		if o.apply != nil {
			o.apply(&s.order)
		}
	}
	a.schedule.phases[phase] = append(a.schedule.phases[phase], s)
}

// uniqueKey numbers the systems of one world that would share a key.
func (w *World) uniqueKey(key string) string {
	unique := key
	for n := 2; slices.Contains(w.keys, unique); n++ {
		unique = fmt.Sprintf("%s#%d", key, n)
	}
	w.keys = append(w.keys, unique)
	return unique
}

var closureName = regexp.MustCompile(`\.func\d`)

// describe returns a system's name for messages, and the key for its state. The
// key leaves out what depends on the build: the package, which differs in a test
// binary, and a closure's name, which differs wherever its maker is inlined.
func describe(setup func(*System) func()) (name, key string) {
	fn := runtime.FuncForPC(codeOf(setup))
	if fn == nil {
		return "nil", ""
	}
	name = strings.TrimSuffix(path.Base(fn.Name()), "-fm")
	if closureName.MatchString(name) {
		file, line := fn.FileLine(fn.Entry())
		return fmt.Sprintf("the system at %s:%d", path.Base(file), line), "closure"
	}
	_, key, _ = strings.Cut(name, ".")
	return name, key
}

// prepare orders the systems and calls their set-up functions, once.
func (a *App) prepare() error {
	if a.running {
		return errRunning
	}
	if !a.schedule.frozen {
		a.schedule.frozen = true
		a.schedule.broken = a.setUp()
		a.schedule.prepared = true
	}
	return a.schedule.broken
}

func (a *App) setUp() (err error) {
	for phase, systems := range a.schedule.phases {
		if a.schedule.phases[phase], err = sortSystems(systems); err != nil {
			return err
		}
	}
	a.running = true
	defer a.finish(&err)
	for _, s := range slices.Concat(a.schedule.phases[:]...) {
		a.schedule.current = s
		s.stage = archetype.NewStage(s.world.World, s.key, s.name)
		s.reading = archetype.NewReadOnlyStage(a.sim.World, s.name)
		s.ecsScope = s.stage
		a.sim.Defer(func() { a.view.Defer(func() { s.work = s.setup(s) }) })
		if s.work == nil {
			s.Fail(errors.New("its set-up function returned no work"))
		}
		s.stage.Seal()
		s.reading.Seal()
	}
	return nil
}

// run runs one phase. Queued changes are applied at its end, and before each
// system that is declared to follow another.
func (a *App) run(phase Phase) (err error) {
	a.running, a.schedule.phase = true, phase
	defer a.finish(&err)
	for systems := a.schedule.phases[phase]; len(systems) > 0; {
		systems[0].world.Defer(func() {
			for first := true; len(systems) > 0 && (first || len(systems[0].follows) == 0); first = false {
				a.schedule.current, systems = systems[0], systems[1:]
				a.schedule.current.run()
			}
			a.schedule.current = nil
		})
	}
	return nil
}

// failure is what System.Fail panics with. It may arrive wrapped, from an observer or a parallel loop.
type failure struct {
	error
	system *System
}

// finish turns a panic in the current system into an error. It must be deferred.
func (a *App) finish(err *error) {
	a.running = false
	value := recover()
	if value == nil {
		return
	}
	who, when := "a queued change", fmt.Sprintf("in %v of tick %d", a.schedule.phase, a.clock.tick)
	if a.schedule.current != nil {
		who, a.schedule.current.working = a.schedule.current.name, false
	}
	if !a.schedule.prepared {
		when = "in its set-up"
	}
	cause, ok := value.(error)
	if !ok {
		cause = fmt.Errorf("%v", value)
	}
	if failed, ok := errors.AsType[failure](cause); ok {
		*err = fmt.Errorf("engine: %s failed %s: %w", failed.system.name, when, failed.error)
	} else {
		*err = fmt.Errorf("engine: %s panicked %s: %w\n\n%s", who, when, cause, debug.Stack())
	}
}
