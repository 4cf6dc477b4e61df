package physics

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// jointsBetween returns a joint of every kind but the gear, for a game with u units to the metre.
func jointsBetween(a, b archetype.Entity, u float32) []any {
	beside := xy(2*u, 0)
	spring := Spring{Frequency: 2, Damping: 0.3}
	return []any{
		RevoluteJoint{A: a, B: b, AnchorA: beside.Mul(0.5), AnchorB: beside.Mul(-0.5), Limit: Limit{-0.5, 0.5}, Motor: Motor{1, 3 * u * u}},
		PrismaticJoint{A: a, B: b, AnchorA: beside, Axis: xy(1, 1), Limit: Limit{-u, u}, Motor: Motor{u, 2 * u}},
		DistanceJoint{A: a, B: b, Length: 2 * u, Spring: spring},
		RopeJoint{A: a, B: b, Length: 2.5 * u, Collide: true},
		WeldJoint{A: a, B: b, AnchorA: beside.Mul(0.5), AnchorB: beside.Mul(-0.5), Spring: spring},
		WheelJoint{A: a, B: b, AnchorA: beside, Motor: Motor{15, 5 * u * u}},
		PulleyJoint{A: a, B: b, PivotA: xy(0, 20*u), PivotB: xy(2*u, 20*u), Ratio: 1.5},
		FrictionJoint{A: a, B: b, MaxForce: 9 * u, MaxTorque: u * u},
		MotorJoint{A: a, B: b, Target: beside, Angle: 1, MaxForce: 50 * u, MaxTorque: 5 * u * u},
		MouseJoint{Body: b, Anchor: xy(0.2*u, 0), Target: xy(0, 12*u), MaxForce: 30 * u},
	}
}

const fairgroundJoints = 13

// fairground builds a scene with every feature, in u units to the metre, and returns its bullet.
func (r *rig) fairground(u float32) archetype.Entity {
	put := func(x, y float32, body Body, c Collider) archetype.Entity {
		c.Friction = 0.5
		return r.spawn(x*u, y*u, body, c)
	}
	floor := points(-30, 9, -30, 0, -12, 0, -11, 0, -9, 0, 90, 0, 90, 9)
	for i := range floor {
		floor[i] = floor[i].Mul(u)
	}
	fixed := Body{Type: Static}
	crate := Collider{Shape: Box(u, u)}
	ball := Collider{Shape: Circle(u / 2)}
	ground := put(0, 0, fixed, Collider{Shape: Chain(floor...)})
	put(-11, 0.6, Body{}, crate)
	put(-11, 1.8, Body{}, ball)
	put(-11, 1, fixed, Collider{Shape: Circle(2 * u), Sensor: true})

	put(-20, 2, fixed, Collider{Shape: Box(6*u, u/2), OneWay: true})
	set(r, put(-20, 0.6, Body{FixedRotation: true}, crate), engine.Velocity{Y: 9 * u})
	put(-18, 4, Body{}, ball)
	set(r, put(-25, 3, Body{Type: Kinematic}, Collider{Shape: Edge(xy(-u, 0), xy(u, 0))}), engine.Spin{Rate: 1})

	for i := range jointsBetween(ground, ground, u) {
		x := float32(i * 6)
		r.world.Spawn(jointsBetween(put(x, 5, fixed, ball), put(x+2, 5, Body{}, crate), u)[i])
	}
	pinion := put(70, 5, Body{}, ball)
	rack := put(73, 5, Body{}, crate)
	r.world.Spawn(GearJoint{
		A:     r.world.Spawn(RevoluteJoint{A: ground, B: pinion, AnchorA: xy(70*u, 5*u)}),
		B:     r.world.Spawn(PrismaticJoint{A: ground, B: rack, AnchorA: xy(73*u, 5*u), Axis: xy(0, 1), Limit: Limit{-3 * u, 0}}),
		Ratio: 4 / u,
	})

	shot := put(-3, 0.8, Body{Bullet: true}, Collider{Shape: Circle(u / 10), Restitution: 0.5})
	set(r, shot, engine.Velocity{X: -60 * u})
	return shot
}

// report returns all that the space says of its bodies and joints.
func (r *rig) report() (all []any) {
	for rec := range r.space.records.all {
		all = append(all, r.touches(rec.Entity), r.ask().OnGround(rec.Entity))
	}
	for j := range r.space.world.Joints {
		state, _ := r.ask().Joint(j.Owner)
		all = append(all, state)
	}
	return append(all, slices.Collect(r.ask().DebugLines()))
}
