package b2

import "github.com/ByteArena/box2d"

// leastInertia is the inertia of the smallest allowed box, for each kilogram of its mass.
const leastInertia = box2d.B2_linearSlop * box2d.B2_linearSlop / 6

// DeferInertia stops box2d from working out a body's inertia after each change
// to its type and its fixtures, by marking the body as unable to rotate. That avoids an assertion in box2d, which
// [ResetMass] recovers from. ResetMass must follow those changes.
func DeferInertia(b *box2d.B2Body) { b.M_flags |= box2d.B2Body_Flags.E_fixedRotationFlag }

// ResetMass works out a body's mass and inertia from its fixtures. It may change the velocity.
func ResetMass(b *box2d.B2Body, fixedRotation bool) {
	if fixedRotation {
		b.M_flags |= box2d.B2Body_Flags.E_fixedRotationFlag
		b.ResetMassData()
		return
	}
	defer func() {
		// box2d asserts that the inertia is above zero. With tiny fixtures that are far from the body's origin,
		// rounding can make it zero. In that case, work out only the mass, and use the least inertia.
		if recover() != nil {
			ResetMass(b, true)
			b.M_flags &^= box2d.B2Body_Flags.E_fixedRotationFlag
			b.M_I = b.M_mass * leastInertia
			b.M_invI = 1 / b.M_I
		}
	}()
	b.M_flags &^= box2d.B2Body_Flags.E_fixedRotationFlag
	b.ResetMassData()
}
