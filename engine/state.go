package engine

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// A state says which part of the game is running, such as the title screen. A change of state, or transition, is
// requested with [State.Go], and made when the running phase ends.

// maxTransitions bounds the changes of state that follow one phase.
const maxTransitions = 100

// AddState gives a world a state of type S, such as a game's screens, before the app
// starts. The simulation enters the initial one after [Startup], and the presentation
// before its first phase.
func AddState[S comparable](w *World, initial S) {
	if w.app.schedule.frozen || w.app.states[reflect.TypeFor[S]()] != nil {
		misuse("AddState", typeName[S](), "the app has started, or has this state already", "add each state once, first")
	}
	m := &stateMachine[S]{
		world:  w,
		data:   archetype.Variable[stateData[S]](w, keyOf(key.State, reflect.TypeFor[S]()).String()),
		scenes: archetype.NewQuery1[Scene[S]](w, archetype.Read[Scene[S]](), archetype.IncludeDisabled()),
		groups: [2]map[S]*group{{}, {}},
	}
	*m.data = stateData[S]{current: initial, previous: initial, next: initial, pending: true}
	w.app.states[reflect.TypeFor[S]()] = m
	w.states = append(w.states, m)
}

// Scene is the component of an entity that goes with a state. It is despawned when the state
// is left, after the [OnExit] systems. It must be in that state's world.
type Scene[S comparable] struct{ State S }

// In makes a system active only in the given states. In any other state, the system's unread events are dropped
// whenever it would have run. A presentation system may name the simulation's states.
func In[S comparable](states ...S) Option {
	return Option{apply: func(s *System) {
		s.optionSetUps = append(s.optionSetUps, func() {
			data := stateMachineFor[S]("In", s.app, s.world).data
			s.states = append(s.states, func() bool { return data.entered && slices.Contains(states, data.current) })
		})
	}, description: fmt.Sprint("in ", states)}
}

// OnEnter adds a system that runs each time a state is entered, in that state's world.
func OnEnter[S comparable](a *App, state S, setup func(*System) func(), options ...Option) {
	a.add(stateMachineFor[S]("OnEnter", a, nil).group(entering, state), setup, options)
}

// OnExit adds a system that runs each time a state is left, while it is still current.
func OnExit[S comparable](a *App, state S, setup func(*System) func(), options ...Option) {
	a.add(stateMachineFor[S]("OnExit", a, nil).group(leaving, state), setup, options)
}

// State reads and changes a state of type S. Make one with [StateOf].
type State[S comparable] struct {
	controller // queues the request until the phase ends; it has the field system
	request    *stateRequest[S]
}

// stateRequest holds the argument of the latest Go on one State value, until the phase ends.
type stateRequest[S comparable] struct {
	data *stateData[S]
	next S
}

func (r *stateRequest[S]) apply() {
	r.data.next = r.next
	r.data.pending = true
}

// StateOf returns an accessor to keep. The presentation can read the simulation's states.
func StateOf[S comparable](in Scope) State[S] {
	w, c := controllerOf(in)
	m := stateMachineFor[S]("StateOf", w.app, w)
	c.readOnly = c.readOnly || m.world != w
	return State[S]{c, &stateRequest[S]{data: m.data}}
}

// Current returns the state that the world is in.
func (s State[S]) Current() S { return s.request.data.current }

// Previous returns the state before the current one. Until the first change, it returns the initial state.
func (s State[S]) Previous() S { return s.request.data.previous }

// Go leaves the current state and enters another, or the same one anew, when the phase
// ends. Of several calls in a phase, the last system's wins.
//
// Unread events survive the transition, and so do those that observers send as the [Scene] is despawned. To tell them
// from events of the new state, the game can put a counter in them, such as the number of the round.
func (s State[S]) Go(next S) {
	s.system.refuseInParallel("Go")
	s.request.next = next
	s.submit("Go", request{stateChange: s.request})
}

// stateData is the part of a state that is stored in the world, and so is saved. Files use these field names.
type stateData[S comparable] struct {
	current, previous, next S
	entered                 bool // the initial state has been entered
	pending                 bool // a change to next is waiting
}

// The two directions of a change of state.
const (
	entering = iota
	leaving
)

// stateMachine makes the changes of one type of state.
type stateMachine[S comparable] struct {
	world  *World
	data   *stateData[S]
	scenes *archetype.Query1[Scene[S]]
	groups [2]map[S]*group // by entering or leaving
}

// stateMachineFor returns the machine of S. from is the world that will use it, or nil outside systems.
func stateMachineFor[S comparable](operation string, a *App, from *World) *stateMachine[S] {
	m, ok := a.states[reflect.TypeFor[S]()].(*stateMachine[S])
	switch {
	case !ok:
		misuse(operation, typeName[S](), "the app has no such state", "call AddState first")
	case from == a.sim && m.world == a.view:
		misuse(operation, typeName[S](), "the simulation cannot depend on the presentation's state", "add the state to the simulation")
	}
	return m
}

// group returns the systems that run on entering or leaving a state. It makes the group if need be.
func (m *stateMachine[S]) group(direction int, state S) *group {
	if m.groups[direction][state] == nil {
		g := &group{name: fmt.Sprint([...]string{"OnEnter ", "OnExit "}[direction], state), phase: transition, world: m.world}
		m.groups[direction][state] = g
		m.world.app.schedule.groups = append(m.world.app.schedule.groups, g)
	}
	return m.groups[direction][state]
}

// change makes one pending transition, and reports whether there was one.
func (m *stateMachine[S]) change() bool {
	d := m.data
	if !d.pending {
		return false
	}
	next := d.next
	if !d.entered {
		next = d.current // the initial state is entered even if Startup has asked for another
	}
	d.pending = next != d.next // in that case, Startup's request is left for the next call
	if d.entered {
		m.run(leaving)
		for row := range m.scenes.Rows() {
			if row.Get().State == d.current {
				m.world.Despawn(row.Entity())
			}
		}
	}
	d.previous = d.current
	d.current = next
	d.entered = true
	m.run(entering)
	return true
}

func (m *stateMachine[S]) run(direction int) {
	if g := m.groups[direction][m.data.current]; g != nil {
		m.world.app.runGroup(g)
	}
}

// changeStates makes the pending transitions, and any that those cause, until none is left.
func (w *World) changeStates() {
	changed := true
	for round := 0; changed; round++ {
		changed = false
		for _, m := range w.states {
			if m.change() {
				changed = true
				if round == maxTransitions {
					// The tick returns an explained panic's error as it is.
					panic(explained{fmt.Errorf("engine: a state changed %d times after one phase, last in %s of tick %d; break the loop of Go calls",
						round, w.app.group.name, w.app.clock.tick)})
				}
			}
		}
	}
}
