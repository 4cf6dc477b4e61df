package physics

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file reports divergence: the solver's impulses or velocities growing without bound, and finally overflowing to
// infinity or NaN. A space is the live box2d world, and a state is its saved form. A place is a body's index in box2d's
// list.

const (
	// jointRemedy and bodyRemedy end the error for a joint, or a body, at which the solver has diverged.
	jointRemedy = "put its anchors nearer to its bodies or make those larger, remove its Spring, " +
		"raise Settings.VelocityIterations, or despawn it"
	bodyRemedy = "bring its size, Density, Friction and Restitution nearer to those of what it touches, or despawn it"
)

// divergenceError returns the error that names the joint or the body at which the solver has diverged. ownerOf
// gives the entity of a body, by its index in box2d's list. d is what the search for a divergence found.
func divergenceError(operation string, d b2.Divergence, ownerOf func(place int32) archetype.Entity) *entityError {
	symptom := "have grown without bound"
	if d.Overflowed {
		symptom = "have overflowed"
	}
	if d.Joint != nil {
		cause := fmt.Errorf("the simulation has diverged: the joint's impulses %s; %s", symptom, jointRemedy)
		return &entityError{operation: operation, entity: d.Joint.Owner, component: jointNames[d.Joint.Def.Kind], cause: cause}
	}
	cause := fmt.Errorf("the simulation has diverged: the body's impulses or its motion %s; %s", symptom, bodyRemedy)
	return &entityError{operation: operation, entity: ownerOf(d.Body), component: "Body", cause: cause}
}

// ValidateWrite is called before a save is written, and keeps a diverged state from replacing a good save. The check is not
// part of Validate, because a diverged state that is already in a file should still open.
func (s *state) ValidateWrite(nameOf func(archetype.Entity) engine.Name) error {
	d, ok := s.World.Divergence()
	if !ok {
		return nil
	}
	e := divergenceError("save", d, s.ownerOf)
	e.name = nameOf(e.entity)
	return e
}

// ownerOf returns the entity of a saved body, by its index in World.Bodies.
func (s *state) ownerOf(place int32) archetype.Entity {
	// Each of Links ties an entity to a saved body.
	i := slices.IndexFunc(s.Links, func(l savedLink) bool { return l.Place == place })
	return s.Links[i].Values.Entity
}

// ownerOf returns the entity of a body, by its index in box2d's list.
func (sp *space) ownerOf(place int32) archetype.Entity {
	b := sp.world.M_bodyList
	for range place {
		b = b.M_next
	}
	return recordOf(b).Entity
}

// rootCause takes the error for a bad value, and returns the error to report. That is err itself, unless the
// solver has overflowed. The bad value is then most likely a NaN from the solver, so the result names the NaN's
// source.
//
// The step that overflows does not itself fail, because a game may despawn the affected bodies and go on.
func (sp *space) rootCause(err error) error {
	if d, ok := sp.world.Divergence(); ok && d.Overflowed {
		return divergenceError("step", d, sp.ownerOf)
	}
	return err
}

// catchOverflow must be deferred around a step. If the solver has diverged and box2d panics on an assertion, it
// sets *err instead. It passes any other panic on.
func (sp *space) catchOverflow(err *error) {
	value := recover()
	if value == nil {
		return
	}
	d, ok := sp.world.Divergence()
	if !ok {
		panic(value)
	}
	d.Overflowed = true
	*err = divergenceError("step", d, sp.ownerOf)
}
