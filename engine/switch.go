package engine

import (
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// switchState points to one switch's value, which is stored in the world so that it is saved and rewound. It stores
// "off", so that a new switch is on.
type switchState struct{ off *bool }

func (s switchState) on() bool { return !*s.off }

func (s switchState) turn(on bool) { *s.off = !on }

// newSwitch makes a switch that is stored under the key k. Each has its own key, so that a save still fits when
// systems are added.
func (w *World) newSwitch(k key.Key) switchState {
	return switchState{archetype.Variable[bool](w, k.String())}
}

// switchFor returns a set's switch, and makes it if need be.
func (w *World) switchFor(set Set) switchState {
	if _, ok := w.sets[set]; !ok {
		w.sets[set] = w.newSwitch(key.Key{Kind: key.SetSwitch, Type: string(set)})
	}
	return w.sets[set]
}

// A request is a system's call to turn a switch or to change a state. Requests are applied in the order of the
// schedule when the phase ends. So systems that make them do not conflict, and can run in parallel.
type request struct {
	switchState switchState
	on          bool
	stateChange interface{ apply() } // if not nil, the request is this and not the switch
}

func (r request) apply() {
	if r.stateChange != nil {
		r.stateChange.apply()
	} else {
		r.switchState.turn(r.on)
	}
}

type requests []request

func (list *requests) apply() {
	for _, r := range *list {
		r.apply()
	}
	*list = (*list)[:0]
}

// controller submits the requests of a [Switch] or a [State], on behalf of the system that made that value.
type controller struct {
	system   *System // nil outside systems
	readOnly bool    // a presentation system holds a switch or a state of the simulation
}

func controllerOf(in Scope) (*World, controller) {
	w, s := in.origin()
	_, readOnly := in.(simReader) // the scope that System.Sim gives a presentation system
	return w, controller{s, readOnly}
}

// submit queues a system's request while a phase is running. Any other request is applied at once.
func (c controller) submit(operation string, r request) {
	c.system.refuseInParallel(operation)
	switch s := c.system; {
	case c.readOnly:
		misuse(operation, "in the presentation", "it may only read the simulation", "send a command")
	case s == nil || !s.app.collecting: // not a system's call, or no phase is running
		r.apply()
	case s.group == s.app.group: // s belongs to the running phase or change of state
		s.requests = append(s.requests, r)
	default: // an observer that a system of another phase set up; observers never run in parallel
		s.app.observerRequests = append(s.app.observerRequests, r)
	}
}

// Set names systems that are switched together; see [InSet]. Each world has its own.
type Set string

// Switch turns a system or a set on and off. A system's call takes effect when its phase
// ends. In the simulation, switches are state like any other.
type Switch struct {
	controller
	states []switchState
}

// SwitchOf returns the switch of a set, of the system that [ByName] names, or of every system that was
// added with a set-up function. They must be in the scope's world.
func SwitchOf[T Set | func(*System) func()](in Scope, target T) Switch {
	w, c := controllerOf(in)
	s := Switch{controller: c}
	switch target := any(target).(type) {
	case Set:
		state, ok := w.sets[target]
		if !ok {
			misuse("SwitchOf the set", strconv.Quote(string(target)), "no such system is in this world", "add it first, or use the other world's scope")
		}
		s.states = append(s.states, state)
	case func(*System) func():
		for _, system := range w.findSystems("SwitchOf", referenceTo(target)) {
			s.states = append(s.states, system.switches[0]) // the system's own switch; the others are its sets'
		}
	}
	return s
}

// Turn switches on or off.
func (s Switch) Turn(on bool) {
	for _, state := range s.states {
		s.submit("Turn", request{switchState: state, on: on})
	}
}

// On reports whether the switch is on.
func (s Switch) On() bool { return s.states[0].on() }

// PauseOf returns the switch that pauses the simulation; it is on while paused. Ticks go
// on, and count, but only the systems added with [WhilePaused] run. Movement and physics stop.
func PauseOf(in Scope) Switch {
	w, c := controllerOf(in)
	if w != w.app.sim {
		misuse("PauseOf", "the presentation", "only the simulation pauses", "pass s.Sim() to read the switch, and send a command to turn it")
	}
	return Switch{c, []switchState{w.pause}}
}
