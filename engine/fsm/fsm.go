// Package fsm provides state machines for game states and for AI.
//
// A machine is split as an ECS splits everything. [State] is plain data, which
// lives in a component or a resource and is rewound with it. [Machine] is only
// code, made once and shared by every entity that behaves that way.
package fsm

import "fmt"

// State says which state one user of a machine is in. The zero value is about to enter the zero S; set Current
// to start elsewhere.
type State[S comparable] struct {
	// Current is the active state, and Previous the one before it.
	Current, Previous S

	// Steps counts the updates that Current has finished since it was entered.
	Steps int32

	entered bool // the first state's Enter has run
}

// Behavior is what one state does, with a context C such as the entity's
// components. Any of the functions may be nil.
type Behavior[S comparable, C any] struct {
	Enter func(C)

	// Update returns the next state, or its own to stay.
	Update func(C) S

	Exit func(C)
}

// Machine gives each state's behaviour. Reaching a state that it lacks panics.
type Machine[S comparable, C any] map[S]Behavior[S, C]

// Step updates the current state, having entered it if this is the first call. If
// the update names another state, Step goes there; that one is updated next time.
func (m Machine[S, C]) Step(state *State[S], context C) {
	m.begin(state, context)
	current := state.Current
	next := current
	if update := m.behavior(current).Update; update != nil {
		next = update(context)
	}
	if next != current {
		m.Go(state, next, context)
	} else {
		state.Steps++
	}
}

// Go leaves the current state and enters another, or the same one anew. It is for
// changes that come from outside the machine, and not for use in its behaviours.
func (m Machine[S, C]) Go(state *State[S], to S, context C) {
	enter := m.behavior(to).Enter
	m.begin(state, context)
	if exit := m.behavior(state.Current).Exit; exit != nil {
		exit(context)
	}
	state.Previous = state.Current
	state.Current = to
	state.Steps = 0
	if enter != nil {
		enter(context)
	}
}

// begin enters the first state, so that every Exit follows its Enter.
func (m Machine[S, C]) begin(state *State[S], context C) {
	if state.entered {
		return
	}
	enter := m.behavior(state.Current).Enter
	state.entered = true
	if enter != nil {
		enter(context)
	}
}

func (m Machine[S, C]) behavior(s S) Behavior[S, C] {
	b, ok := m[s]
	if !ok {
		panic(fmt.Sprintf("fsm: state %v of %T: the machine has no such state; add it, with an empty Behavior if it does nothing", s, s))
	}
	return b
}
