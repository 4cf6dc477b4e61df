package physics

import (
	"cmp"
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Forces pushes bodies. Make one with [ForcesOf].
//
// Calls take effect at the next step, in order, so they work on an entity that has only just been spawned. A call
// wakes the body, and does nothing unless the body is dynamic at that step. Points and directions are in the
// world's frame. A NaN or an infinity panics, and so does a call in the body of a parallel loop.
type Forces struct {
	// space is a *space, used only to explain a panic. The interface hides generic code that a game would compile again.
	space interface{ rootCause(err error) error }

	pushes engine.Writer[push]
	names  archetype.ReadHandle[engine.Name] // to name the entity in a panic
}

// ForcesOf returns a Forces for the simulation. Call it once, in a system's set-up, and keep the result.
func ForcesOf(in engine.Scope) Forces {
	return Forces{
		space:  spaceOf(in, "ForcesOf"),
		pushes: engine.NewWriter[push](in),
		names:  archetype.ReadOf[engine.Name](in),
	}
}

// ApplyForce pushes e's centre of mass for one step. Call it in every tick to keep pushing.
func (f Forces) ApplyForce(e archetype.Entity, force engine.Vec2) {
	f.send(push{Entity: e, Linear: force})
}

// ApplyForceAt is [Forces.ApplyForce] at a point, which also turns the body.
func (f Forces) ApplyForceAt(e archetype.Entity, force, point engine.Vec2) {
	f.send(push{Entity: e, Linear: force, Point: point, AtPoint: true})
}

// ApplyTorque turns e anticlockwise for one step.
func (f Forces) ApplyTorque(e archetype.Entity, torque float32) {
	f.send(push{Entity: e, Angular: torque})
}

// ApplyImpulse changes e's velocity by the impulse over its mass.
func (f Forces) ApplyImpulse(e archetype.Entity, impulse engine.Vec2) {
	f.send(push{Entity: e, Linear: impulse, Impulse: true})
}

// ApplyImpulseAt is [Forces.ApplyImpulse] at a point, which also changes the spin.
func (f Forces) ApplyImpulseAt(e archetype.Entity, impulse, point engine.Vec2) {
	f.send(push{Entity: e, Linear: impulse, Point: point, AtPoint: true, Impulse: true})
}

// ApplyAngularImpulse changes e's spin by the impulse over its inertia.
func (f Forces) ApplyAngularImpulse(e archetype.Entity, impulse float32) {
	f.send(push{Entity: e, Angular: impulse, Impulse: true})
}

// send queues a push for the next step. It panics on a NaN or an infinity at once, while the stack still shows the
// caller. The step checks the range, which depends on the units at that time.
func (f Forces) send(p push) {
	if err := p.check(math.MaxFloat32, math.MaxFloat32); err != nil {
		// If the solver has overflowed, it is the likely source of the NaN, and rootCause reports that instead.
		panic(withName(f.space.rootCause(err), f.names).Error())
	}
	f.pushes.Send(p)
}

// push is the event for a force or an impulse that waits for the step. It is stored in save files, so its type and field
// names must not change.
type push struct {
	Entity           archetype.Entity
	Linear, Point    engine.Vec2 // the force or impulse, and where it acts
	Angular          float32     // the torque or angular impulse
	Impulse, AtPoint bool        // it is an impulse, not a force; it acts at Point, not at the centre of mass
}

// check returns an error if the push exceeds the limit for its vectors, or the limit for its torque.
func (p *push) check(linear, angular float32) error {
	if err := cmp.Or(
		vectorWithin("the force or impulse", p.Linear, linear),
		vectorWithin("the point", p.Point, linear),
		within("the torque or angular impulse", p.Angular, -angular, angular),
	); err != nil {
		return &entityError{operation: "push", entity: p.Entity, cause: err}
	}
	return nil
}

// applyTo converts the push from the game's units, u, to metres, and applies it. Each true wakes the body.
func (p *push) applyTo(b *box2d.B2Body, u units) {
	linear := u.toBox2D(p.Linear)
	angular := u.squared().metres(p.Angular) // a torque scales as a length squared
	point := b.M_sweep.C                     // the centre of mass
	if p.AtPoint {
		point = u.toBox2D(p.Point)
	}
	if !p.Impulse {
		b.ApplyForce(linear, point, true)
		b.ApplyTorque(angular, true)
		return
	}
	b.ApplyLinearImpulse(linear, point, true)
	b.ApplyAngularImpulse(angular, true)

	// Cap the speed here. A tiny mass can give a huge speed, and in a pause no step follows to cap it.
	for _, v := range [3]*float64{&b.M_linearVelocity.X, &b.M_linearVelocity.Y, &b.M_angularVelocity} {
		*v = min(max(*v, -maxValue), maxValue)
	}
}
