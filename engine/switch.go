package engine

import (
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// flag is one switch of a world's state. It is on at first.
type flag struct{ off *bool }

func (f flag) on() bool { return !*f.off }

func (f flag) turn(on bool) { *f.off = !on }

// newSwitch keeps each switch under its own key, so that a save still fits when systems are added.
func (w *World) newSwitch(k key.Key) flag { return flag{archetype.Variable[bool](w, k.String())} }

func (w *World) switchFor(set Set) flag {
	if _, ok := w.sets[set]; !ok {
		w.sets[set] = w.newSwitch(key.Key{Kind: key.SetSwitch, Type: string(set)})
	}
	return w.sets[set]
}

// A request is a system's change to what decides which systems run. Requests are granted in
// schedule order when the phase ends, so they are no part of a system's access.
type request struct {
	flag  flag
	on    bool
	state interface{ grant() } // in place of the flag
}

func (r request) grant() {
	if r.state != nil {
		r.state.grant()
	} else {
		r.flag.turn(r.on)
	}
}

type requests []request

func (list *requests) grant() {
	for _, r := range *list {
		r.grant()
	}
	*list = (*list)[:0]
}

// controller is where a handle on switches or states was made.
type controller struct {
	system   *System // nil outside systems
	readOnly bool
}

func controllerOf(in Scope) (*World, controller) {
	w, s := in.origin()
	_, readOnly := in.(simReader)
	return w, controller{s, readOnly}
}

func (c controller) ask(operation string, r request) {
	c.system.refuseInParallel(operation)
	switch s := c.system; {
	case c.readOnly:
		misuse(operation, "in the presentation", "it may only read the simulation", "send a command")
	case s == nil || !s.app.collecting:
		r.grant()
	case s.group == s.app.group:
		s.requests = append(s.requests, r)
	default: // an observer, so nothing else is running
		s.app.observed = append(s.app.observed, r)
	}
}

// Set names systems that are switched together; see [InSet]. Each world has its own.
type Set string

// Switch turns a system or a set on and off. A system's call takes effect when its phase
// ends. In the simulation, switches are state like any other.
type Switch struct {
	controller
	flags []flag
}

// SwitchOf returns the switch of a set, of the system that [ByName] names, or of every system that was
// added with a set-up function. They must be in the scope's world.
func SwitchOf[T Set | func(*System) func()](in Scope, target T) Switch {
	w, c := controllerOf(in)
	s := Switch{controller: c}
	switch target := any(target).(type) {
	case Set:
		f, ok := w.sets[target]
		if !ok {
			misuse("SwitchOf the set", strconv.Quote(string(target)), "no such system is in this world", "add it first, or use the other world's scope")
		}
		s.flags = append(s.flags, f)
	case func(*System) func():
		for _, system := range w.findSystems("SwitchOf", referenceTo(target)) {
			s.flags = append(s.flags, system.switches[0])
		}
	}
	return s
}

// Turn switches on or off.
func (s Switch) Turn(on bool) {
	for _, f := range s.flags {
		s.ask("Turn", request{flag: f, on: on})
	}
}

// On reports whether the switch is on.
func (s Switch) On() bool { return s.flags[0].on() }

// PauseOf returns the switch that pauses the simulation; it is on while paused. Ticks go
// on, and count, but only the systems added with [WhilePaused] run. Movement and physics stop.
func PauseOf(in Scope) Switch {
	w, c := controllerOf(in)
	if w != w.app.sim {
		misuse("PauseOf", "the presentation", "only the simulation pauses", "pass s.Sim() to read the switch, and send a command to turn it")
	}
	return Switch{c, []flag{w.pause}}
}
