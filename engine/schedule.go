package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// schedule holds an app's systems, and knows how far they have been set up.
type schedule struct {
	phases [len(phaseNames)]group
	groups []*group // the phases, and then the groups of OnEnter and OnExit

	frozen   bool  // no more systems can be added
	prepared bool  // their set-up functions have returned
	broken   error // why setting up failed

	startedBefore bool // Startup has run once, whatever a restore has done since

	labels   context.Context // the caller's profiler labels; see SetLabels
	warned   []string        // the warnings that warnOnce has given
	examined census          // counts of what the worlds held when checked mode last looked for mistakes
}

// group is the systems of a phase, or of entering or leaving a state.
type group struct {
	name     string
	phase    Phase
	world    *World
	systems  []*System
	segments []segment       // the same systems, divided wherever queued changes are applied
	labels   context.Context // profiler labels for the work that belongs to no system
}

func (a *App) initSchedule() {
	a.schedule.labels = context.Background()
	for phase := range transition { // transition, the phase of OnEnter and OnExit systems, follows the last public one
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
	added := referenceTo(setup)
	switch {
	case added.function.value == nil: // it is nil, or from ByName
		misuse("Add", added, "there is no set-up function", "pass a func(*engine.System) func()")
	case a.schedule.frozen:
		misuse("Add", added, "the app has started", "add every system first")
	case a.inViewer() && g.world == a.sim:
		return
	}
	s := &System{app: a, world: g.world, group: g, setup: setup, function: added.function}
	s.identify(options)
	s.switches = []switchState{g.world.newSwitch(s.key(key.Switch))} // its own on/off switch; InSet adds more
	s.pausable = g.phase >= PreUpdate && g.phase <= PostUpdate
	for _, o := range options {
		if o.apply != nil {
			o.apply(s)
		}
		if o.description != "" {
			s.runOptions = append(s.runOptions, o.description)
		}
	}
	if a.inViewer() {
		a.viewer.adoptSystem(s)
	}
	g.systems = append(g.systems, s)
	g.world.systems = append(g.world.systems, s)
}

// identify gives a new system its name for messages, and an id that no other in its world has. The id, under which its
// state is saved, is a name and an ordinal among the systems of that name. The symbol is the full name of its set-up
// function, and stays empty for a closure or a [Named] system.
func (s *System) identify(options []Option) {
	s.name = s.function.String()
	storedName := s.function.storedName()
	if !s.function.isClosure() && s.function.name == "" {
		s.symbol = s.function.symbol
	}
	for _, o := range options {
		if o.name != "" {
			s.name = o.name
			storedName = o.name
			s.symbol = ""
		}
	}

	s.id = key.ParseSystem(storedName) // a name such as "door#2" takes that ordinal
	for ordinal := 2; s.world.hasSystem(s.id); ordinal++ {
		s.id = key.System{Name: storedName, Ordinal: ordinal}
	}
}

func (w *World) hasSystem(id key.System) bool {
	return slices.ContainsFunc(w.systems, func(s *System) bool { return s.id == id })
}

// key returns the name under which a piece of the system's state is stored, for the kinds of which a system has only
// one.
func (s *System) key(kind key.Kind) key.Key { return key.Key{Kind: kind, System: s.id} }

// prepare orders the systems and calls their set-up functions, once.
func (a *App) prepare() error {
	if a.running {
		return errRunning
	}
	if !a.schedule.frozen {
		a.schedule.frozen = true
		a.schedule.broken = errors.New("engine: a set-up function did not return") // this stays if one calls runtime.Goexit
		a.schedule.broken = a.setUp()
		a.schedule.prepared = true
	}
	return a.schedule.broken
}

// setUp does the work of prepare.
func (a *App) setUp() (err error) {
	if a.viewer != nil {
		a.viewer.sortSystems()
	}
	for _, g := range a.schedule.groups {
		if err := g.sortSystems(); err != nil {
			return err
		}
	}
	a.running = true
	defer a.endRun(&err)
	for _, g := range a.schedule.groups {
		g.deriveLabels(a.schedule.labels)
		for _, s := range g.systems {
			a.current = s
			if s.belongsToViewer() {
				a.viewer.setUp(s)
			} else {
				a.setUpSystem(s)
			}
		}
	}
	if a.viewer != nil {
		a.viewer.checkSetUp()
	}
	for _, g := range a.schedule.groups {
		g.divideIntoSegments()
	}
	a.warnOfUnmatchedRenames()
	return errors.Join(a.sim.checkOwners(), a.view.checkOwners(), a.checkInboxes())
}

// setUpSystem sets a system up, and then applies the changes that it has queued.
func (a *App) setUpSystem(s *System) { a.sim.Defer(func() { a.view.Defer(s.setUp) }) }

// setUp calls the system's set-up function. It first gives the system a stage in each world, which records the
// accessors that the system takes there. Afterwards it seals the stages, so that the system can take no more.
func (s *System) setUp() {
	other := s.app.sim
	if s.simulated() {
		other = s.app.view
	}
	s.stage = archetype.NewStage(s.world.World, s.id.String(), s.name)
	s.otherWorld = archetype.NewReadOnlyStage(other.World, s.name)
	s.ecsScope = s.stage
	if s.app.tallies {
		s.startTally()
	}
	if !s.simulated() {
		s.stage.Pair(s.otherWorld) // a parallel loop in either world then restricts both stages
	}
	s.deriveLabels()
	s.applyLabels()
	if s.interval > 0 { // it has the option Every
		s.wait = archetype.Variable[wait](s, s.key(key.Wait).String())
	}
	for _, setUpOption := range s.optionSetUps {
		setUpOption()
	}
	clear(s.locals) // restarts the numbering of Locals, so that the system can share one with its When condition
	s.work = s.setup(s)
	switch {
	case s.work == nil:
		s.Fail(errors.New("its set-up function returned no work"))
	case s.notified && len(s.eventReaders)+len(s.commands) == 0:
		s.Fail(errors.New("it is Notified, but has no reader, inbox or commands, so it would never run; take one, or drop the option"))
	}
	s.unconditional = len(s.runOptions) == 0 && s.entered == nil // no option says when it runs, and it has no enter or exit hook
	s.stage.Seal()
	s.otherWorld.Seal()
}
