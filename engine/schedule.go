package engine

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
)

type schedule struct {
	phases [len(phaseNames)]group
	groups []*group // the phases, and then those of states

	frozen   bool // no more systems can be added
	prepared bool // their set-up functions have returned
	broken   error
}

// group is the systems of a phase, or of entering or leaving a state.
type group struct {
	name    string
	phase   Phase
	world   *World
	systems []*System
	batches []batch
	labels  context.Context // for profiles, of the work that belongs to no system
}

func (a *App) initSchedule() {
	for phase := range transition {
		g := &a.schedule.phases[phase]
		g.name = phase.String()
		g.phase = phase
		g.world = a.sim
		if phase >= Sample {
			g.world = a.view
		}
		a.schedule.groups = append(a.schedule.groups, g)
	}
}

// Add puts a system in a phase, before the app starts. Its set-up function is
// called once, by [App.Start], and returns the work to do each time the phase runs.
func (a *App) Add(phase Phase, setup func(*System) func(), options ...Option) {
	if phase >= transition {
		misuse("Add to", phase, "it is no phase", "use one such as engine.Update")
	}
	a.add(&a.schedule.phases[phase], setup, options)
}

func (a *App) add(g *group, setup func(*System) func(), options []Option) {
	name, key := describe(setup)
	switch {
	case setup == nil:
		misuse("Add", name, "there is no set-up function", "pass a func(*engine.System) func()")
	case a.schedule.frozen:
		misuse("Add", name, "the app has started", "add every system first")
	}
	for _, o := range options {
		if o.name != "" {
			name = o.name
			key = o.name
		}
	}
	s := &System{app: a, world: g.world, group: g, name: name, key: g.world.uniqueKey(key), setup: setup}
	s.switches = []flag{g.world.newSwitch(s.key)}
	s.pausable = g.phase >= PreUpdate && g.phase <= PostUpdate
	for _, o := range options {
		if o.apply != nil {
			o.apply(s)
		}
		if o.limit != "" {
			s.limits = append(s.limits, o.limit)
		}
	}
	g.systems = append(g.systems, s)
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
		a.schedule.frozen, a.schedule.broken = true, errors.New("engine: a set-up function did not return")
		a.schedule.broken = a.setUp()
		a.schedule.prepared = true
	}
	return a.schedule.broken
}

func (a *App) setUp() (err error) {
	for _, g := range a.schedule.groups {
		if g.systems, err = sortSystems(g.systems); err != nil {
			return err
		}
	}
	a.running = true
	defer a.finish(&err)
	for _, g := range a.schedule.groups {
		g.labels = pprof.WithLabels(context.Background(), pprof.Labels("phase", g.name))
		for _, s := range g.systems {
			a.current = s
			a.sim.Defer(func() { a.view.Defer(s.setUp) })
		}
		g.divide()
	}
	return errors.Join(a.sim.checkOwners(), a.view.checkOwners(), a.checkInboxes())
}

func (s *System) setUp() {
	other := s.app.sim
	if s.simulated() {
		other = s.app.view
	}
	s.stage = archetype.NewStage(s.world.World, s.key, s.name)
	s.reading = archetype.NewReadOnlyStage(other.World, s.name)
	s.ecsScope = s.stage
	if !s.simulated() {
		s.stage.Pair(s.reading)
	}
	s.labels = pprof.WithLabels(s.group.labels, pprof.Labels("system", s.name))
	s.label()
	s.stage.SetLabels(s.labels)
	s.reading.SetLabels(s.labels)
	if s.interval > 0 {
		s.wait = archetype.Variable[wait](s, "wait of "+s.key)
	}
	for _, step := range s.later {
		step()
	}
	s.work = s.setup(s)
	switch {
	case s.work == nil:
		s.Fail(errors.New("its set-up function returned no work"))
	case s.notified && len(s.mail)+len(s.commands) == 0:
		s.Fail(errors.New("it is Notified, but has no reader, inbox or commands, so it would never run; take one, or drop the option"))
	}
	s.plain = len(s.limits) == 0 && s.entered == nil
	s.stage.Seal()
	s.reading.Seal()
}

// systemsOf returns the systems of w that were added with a set-up function.
func (a *App) systemsOf(w *World, setup func(*System) func()) (found []*System) {
	for _, g := range a.schedule.groups {
		for _, s := range g.systems {
			if s.world == w && codeOf(s.setup) == codeOf(setup) {
				found = append(found, s)
			}
		}
	}
	return found
}
