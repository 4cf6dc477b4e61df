package b2

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file checks the joints of a State, the saved form of a box2d world. A joint's owner is its entity, and its memory is
// what the solver carries between steps. A gear is a joint that couples two other joints, which Geared names by their
// owners. A and B are indexes of bodies; a mouse joint has one body as both. State.Joints is newest first.

// validateJoints checks the joints, oldest first, because a gear must be newer than its joints.
func (s *State) validateJoints() error {
	older := make(map[storage.Entity]*SavedJoint, len(s.Joints))
	for i := len(s.Joints) - 1; i >= 0; i-- {
		j := &s.Joints[i]
		if err := cmp.Or(j.Def.Check(), j.Memory.validate(), j.validateEnds(s.Bodies, older)); err != nil {
			return fmt.Errorf("joint %v: %w", j.Owner, err)
		}
		older[j.Owner] = j
	}
	return nil
}

func (m *JointMemory) validate() error {
	if m.LimitState > box2d.B2LimitState.E_equalLimits {
		return fmt.Errorf("the state of its limit is %d", m.LimitState)
	}
	return cmp.Or(
		checkSigned("its impulse", maxImpulse, m.Impulse.X, m.Impulse.Y, m.Impulse.Z, m.MotorImpulse),
		checkSigned("its reaction", maxImpulse, m.Force.X, m.Force.Y, m.Torque),
		checkSigned("its base", 1e3*maxMeasure, m.Base), // a gear's Base includes its ratio, of up to 1e3
	)
}

// validateEnds checks what a joint connects. older has the older joints, by owner.
func (j *SavedJoint) validateEnds(bodies []Body, older map[storage.Entity]*SavedJoint) error {
	types := &box2d.B2BodyType
	switch {
	case j.Owner.IsZero() || older[j.Owner] != nil:
		return errors.New("its entity is null or repeated")
	case !inRange(bodies, j.A) || !inRange(bodies, j.B) || (j.A == j.B) != (j.Def.Kind == Mouse):
		return fmt.Errorf("it joins bodies %d and %d, of %d", j.A, j.B, len(bodies))
	case j.Def.Kind == Mouse && bodies[j.B].Type != types.B2_dynamicBody:
		return errors.New("it drags a body that is not dynamic")
	case j.Def.Kind != Gear && j.Geared != [2]storage.Entity{}:
		return errors.New("it names joints, and is no gear")
	case j.Def.Kind != Gear:
		return nil
	}
	for i, body := range [2]int32{j.A, j.B} {
		driven := older[j.Geared[i]]
		if driven == nil || !driven.Def.Kind.CanBeGeared() || driven.B != body || bodies[body].Type == types.B2_staticBody {
			return fmt.Errorf("%v is no older revolute or prismatic joint that moves body %d", j.Geared[i], body)
		}
	}
	return nil
}
