package physics

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

const (
	jointRemedy = "put its anchors nearer to its bodies or make those larger, remove its Spring, " +
		"raise Settings.VelocityIterations, or despawn it"
	bodyRemedy = "bring its size, Density, Friction and Restitution nearer to those of what it touches, or despawn it"
)

// blame returns the refusal that names the joint or the body at which the solver has diverged.
func blame(operation string, d b2.Divergence, ownerOf func(place int32) archetype.Entity) *refusal {
	symptom := "have grown without bound"
	if d.Overflowed {
		symptom = "have overflowed"
	}
	if d.Joint != nil {
		cause := fmt.Errorf("the simulation has diverged: the joint's impulses %s; %s", symptom, jointRemedy)
		return &refusal{operation: operation, entity: d.Joint.Owner, component: jointNames[d.Joint.Def.Kind], cause: cause}
	}
	cause := fmt.Errorf("the simulation has diverged: the body's impulses or its motion %s; %s", symptom, bodyRemedy)
	return &refusal{operation: operation, entity: ownerOf(d.Body), component: "Body", cause: cause}
}

// ValidateWrite keeps a diverged state from replacing a sound save. The check is no
// part of Validate, because such a state that is already in a file should open.
func (s *state) ValidateWrite(nameOf func(archetype.Entity) engine.Name) error {
	d, ok := s.World.Divergence()
	if !ok {
		return nil
	}
	r := blame("save", d, s.ownerOf)
	r.name = nameOf(r.entity)
	return r
}

// ownerOf returns the entity of the body at a place in box2d's list.
func (s *state) ownerOf(place int32) archetype.Entity {
	i := slices.IndexFunc(s.Links, func(l savedLink) bool { return l.Place == place })
	return s.Links[i].Values.Entity
}

// ownerOf returns the entity of the body at a place in box2d's list.
func (sp *space) ownerOf(place int32) archetype.Entity {
	b := sp.world.M_bodyList
	for range place {
		b = b.M_next
	}
	return linkOf(b).Entity
}

// rootCause returns the error for a bad value, unless the solver has overflowed. Then the
// value is most likely one of the solver's own NaNs, and the error names their source.
//
// The step that overflows does not itself fail, because a game may despawn the spoilt bodies and go on.
func (sp *space) rootCause(err error) error {
	if d, ok := sp.world.Divergence(); ok && d.Overflowed {
		return blame("step", d, sp.ownerOf)
	}
	return err
}

// catchOverflow turns the panic of an assertion in box2d that a NaN has tripped into an error. It must be deferred.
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
	*err = blame("step", d, sp.ownerOf)
}
