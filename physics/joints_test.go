package physics

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func (r *rig) joint(e archetype.Entity) JointState {
	r.t.Helper()
	state, ok := r.ask().Joint(e)
	if !ok {
		r.t.Fatalf("the joint %v is not at work", e)
	}
	return state
}

// Each joint holds a crate of 1 kg, which starts 2 m under a post, against gravity.
func TestJointsBearAWeight(t *testing.T) {
	type E = archetype.Entity
	below := xy(0, -2)
	for name, c := range map[string]struct {
		joint func(a, b E) any
		y     float32
	}{
		"revolute":        {func(a, b E) any { return RevoluteJoint{A: a, B: b, AnchorB: xy(0, 2)} }, -2},
		"prismatic limit": {func(a, b E) any { return PrismaticJoint{A: a, B: b, Axis: xy(0, -5), Limit: Limit{1, 3}} }, -3},
		"prismatic brake": {func(a, b E) any { return PrismaticJoint{A: a, B: b, Axis: xy(0, 1), Motor: Motor{0, 11}} }, -2},
		"rod":             {func(a, b E) any { return DistanceJoint{A: a, B: b, Length: 1.5} }, -1.5},
		"spring":          {func(a, b E) any { return DistanceJoint{A: a, B: b, Length: 2, Spring: Spring{1, 1}} }, -2.253},
		"rope":            {func(a, b E) any { return RopeJoint{A: a, B: b, Length: 3} }, -3},
		"weld":            {func(a, b E) any { return WeldJoint{A: a, B: b, AnchorA: below} }, -2},
		"wheel":           {func(a, b E) any { return WheelJoint{A: a, B: b, AnchorA: below, Spring: Spring{1, 1}} }, -2.253},
		"pulley":          {func(a, b E) any { return PulleyJoint{A: a, B: b, PivotA: xy(0, 1), Ratio: 2, Length: 9} }, -4},
		"friction":        {func(a, b E) any { return FrictionJoint{A: a, B: b, AnchorA: below, MaxForce: 11} }, -2},
		"motor":           {func(a, b E) any { return MotorJoint{A: a, B: b, Target: xy(0, -1.9), MaxForce: 99} }, -1.9},
		"mouse":           {func(_, b E) any { return MouseJoint{Body: b, Target: xy(0, -1), MaxForce: 999} }, -1.01},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, earth)
			post := r.post(0, 0)
			crate := r.crate(0, -2)
			joint := r.world.Spawn(c.joint(post, crate))
			r.run(240)
			nearPoint(t, "the crate", r.at(crate), xy(0, c.y), 0.015)
			nearPoint(t, "the reaction", r.joint(joint).Force, xy(0, 10), 0.1)
			if r.awake(crate) {
				t.Error("the crate never sleeps")
			}

			r.world.Despawn(joint)
			r.run(30)
			near(t, "its height once free", r.at(crate).Y, c.y-1.29, 0.03)
		})
	}
}

func TestMotorsAndLimitsChangeLive(t *testing.T) {
	r := newRig(t, earth)
	post := r.post(0, 0)
	arm := r.crate(2, 0)
	e := r.world.Spawn(RevoluteJoint{A: post, B: arm, AnchorB: xy(-2, 0), Motor: Motor{MaxForce: 100}})
	r.run(60)
	near(t, "the braking torque", r.joint(e).Torque, 20, 0.1)
	start := r.joint(e).Angle

	get[RevoluteJoint](r, e).Motor.Speed = 1
	r.run(30)
	near(t, "the angle", r.joint(e).Angle-start, 0.5, 0.02)

	get[RevoluteJoint](r, e).Limit = Limit{-0.3, 0.8}
	r.run(90)
	near(t, "the angle at the upper limit", r.joint(e).Angle, 0.8, 0.04)

	get[RevoluteJoint](r, e).Motor = Motor{}
	r.run(120)
	near(t, "the angle at the lower limit", r.joint(e).Angle, -0.3, 0.04)
}

func TestASliderIsDrivenAndMeasured(t *testing.T) {
	r := newRig(t, earth)
	post := r.post(0, 0)
	lift := r.crate(0, 0)
	e := r.world.Spawn(PrismaticJoint{A: post, B: lift, Axis: xy(0, 1), Motor: Motor{2, 500}})
	r.run(60)
	near(t, "the travel", r.joint(e).Distance, 2, 0.01)
	get[PrismaticJoint](r, e).Motor.Speed = -3
	r.run(60)
	near(t, "the travel back", r.joint(e).Distance, -1, 0.01)
}

func TestACarDrives(t *testing.T) {
	r := newRig(t, earth)
	r.ground()
	car := r.spawn(0, 1, Body{}, Collider{Shape: Box(3, 0.5)})
	for _, x := range []float32{-1, 1} {
		wheel := r.spawn(x, 0.5, Body{}, Collider{Shape: Circle(0.5), Friction: 1})
		r.world.Spawn(WheelJoint{A: car, B: wheel, AnchorA: xy(x, -0.5), Motor: Motor{-6, 5}})
	}
	r.run(120)
	near(t, "the speed", get[engine.Velocity](r, car).X, 3, 0.05)
}

// gearbox returns two wheels on their hinges, the first driven at 2 rad/s, and the gear between them.
func (r *rig) gearbox() (wheels, hinges [2]archetype.Entity, gear archetype.Entity) {
	post := r.post(0, 0)
	for i, motor := range []Motor{{2, 100}, {}} {
		wheels[i] = r.crate(float32(3*i), 0)
		hinges[i] = r.world.Spawn(RevoluteJoint{A: post, B: wheels[i], AnchorA: r.at(wheels[i]), Motor: motor})
	}
	return wheels, hinges, r.world.Spawn(GearJoint{A: hinges[0], B: hinges[1], Ratio: 2})
}

func TestAGearFollowsItsJoints(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	wheels, hinges, gear := r.gearbox()
	check := func(what string, want float32) {
		t.Helper()
		r.run(20)
		near(t, what, get[engine.Spin](r, wheels[1]).Rate, want, 0.01)
	}
	check("the driven spin", -1)
	get[GearJoint](r, gear).Ratio = -4
	check("at a new ratio", 0.5)
	get[RevoluteJoint](r, hinges[1]).AnchorA.X = 4 // rebuilds the hinge under the gear
	get[RevoluteJoint](r, hinges[0]).Motor.Speed = 4
	check("on a moved hinge", 1)

	r.world.Disable(hinges[0])
	set(r, wheels[1], engine.Spin{Rate: 7})
	check("without the other hinge", 7)
	r.world.Enable(hinges[0])
	check("with it again", 1)

	r.world.Despawn(wheels[0])
	r.run(1)
	if r.world.Alive(hinges[0]) || r.world.Alive(gear) || !r.world.Alive(hinges[1]) || r.space.world.GetJointCount() != 1 {
		t.Error("the wheel should take its hinge and the gear with it, and nothing else")
	}
}

func TestAJointWaitsForItsBodiesAndDiesWithThem(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	post := r.post(0, 0)
	crate := r.crate(0, -2)
	rope := r.world.Spawn(RopeJoint{A: post, B: crate, Length: 2})
	spare := r.world.Spawn(WeldJoint{A: post, B: crate})
	r.world.Disable(spare)
	r.app.Add(engine.Update, func(s *engine.System) func() {
		return func() {
			if s.Ticks() == 100 {
				s.Despawn(post)
			}
		}
	})
	r.run(5)
	r.world.Disable(crate)
	r.run(5)
	if _, ok := r.ask().Joint(rope); ok || !r.world.Alive(rope) {
		t.Fatal("the joint should wait")
	}
	r.world.Enable(crate)
	r.run(89)
	near(t, "the rope's length", r.joint(rope).Distance, 2, 0.01)
	r.run(1)
	if r.world.Alive(rope) || r.world.Alive(spare) {
		t.Error("a joint has outlived the tick in which its body died")
	}
	r.run(1)
	if !r.awake(crate) {
		t.Error("the crate hangs in the air")
	}
}

func TestJoinedBodiesMeetOnlyIfAsked(t *testing.T) {
	r := newRig(t, Settings{})
	a, b := r.crate(0, 0), r.crate(1.01, 0)
	r.expect(1, 0)
	e := r.world.Spawn(RopeJoint{A: a, B: b, Length: 5})
	r.expect(0, 1)
	get[RopeJoint](r, e).Collide = true
	r.expect(1, 0)
	get[RopeJoint](r, e).Collide = false
	r.expect(0, 1)
	r.run(60)
	r.world.Despawn(e)
	r.expect(1, 0)
}

func TestMovingAPostWakesWhatHangsFromIt(t *testing.T) {
	r := newRig(t, earth)
	post := r.post(0, 0)
	crate := r.crate(0, -2)
	r.world.Spawn(RopeJoint{A: post, B: crate, Length: 2})
	r.run(60)
	get[engine.Position](r, post).Y = -1
	r.run(60)
	near(t, "the height", r.at(crate).Y, -3, 0.01)
}

func TestAJointReelsInATeleportedBody(t *testing.T) {
	for i := range 2 {
		r := newRig(t, earth)
		crate := r.crate(2, 0)
		r.world.Spawn(jointsBetween(r.post(0, 0), crate, 1)[i])
		r.run(5)
		set(r, crate, engine.Position{X: -60, Y: 40})
		r.run(60)
		nearPoint(t, "the crate", r.at(crate), xy(2, 0), 1.1)
	}
}

func TestAMouseJointWaitsForADynamicBody(t *testing.T) {
	r := newRig(t, Settings{})
	crate := r.crate(0, 0)
	mouse := r.world.Spawn(MouseJoint{Body: crate, Target: xy(1, 0), MaxForce: 999})
	r.run(90)
	get[Body](r, crate).Type, get[MouseJoint](r, mouse).Target = Kinematic, xy(0, 2)
	r.run(30)
	nearPoint(t, "the kinematic crate", r.at(crate), xy(1, 0), 0.01)
	get[Body](r, crate).Type = Dynamic
	r.run(60)
	nearPoint(t, "the dynamic crate", r.at(crate), xy(0, 2), 0.01)
}

// Rotation drops whole turns, so two bodies that turn together can seem a turn apart.
func TestWholeTurnsDoNotWindAJoint(t *testing.T) {
	r := newRig(t, Settings{})
	a, b := r.crate(0, 0), r.crate(0, 0)
	set(r, a, engine.Rotation{Angle: 6.2})
	set(r, b, engine.Rotation{Angle: 6.4 - 2*math.Pi})
	weld := r.world.Spawn(WeldJoint{A: a, B: b, Angle: 0.2})
	r.run(10)
	near(t, "the angle", get[engine.Rotation](r, a).Angle, 6.2, 1e-4)
	near(t, "the joint's angle", r.joint(weld).Angle, 0, 1e-4)
	set(r, a, engine.Rotation{Angle: 1})
	set(r, b, engine.Rotation{Angle: 1.2})
	r.run(10)
	near(t, "the angle after a teleport", get[engine.Rotation](r, a).Angle, 1, 1e-4)
}

func TestBadJointsAreRefused(t *testing.T) {
	type E = archetype.Entity
	hinge := func(r *rig, a, b E) E { return r.world.Spawn(RevoluteJoint{A: a, B: b}) }
	for want, components := range map[string]func(r *rig, a, b E) any{
		"WeldJoint: it lacks an entity":  func(_ *rig, _, b E) any { return WeldJoint{B: b} },
		"to itself":                      func(_ *rig, a, _ E) any { return WeldJoint{A: a, B: a} },
		"an anchor has the value NaN":    func(_ *rig, a, b E) any { return WeldJoint{A: a, B: b, AnchorB: xy(nan, 0)} },
		"Spring.Frequency has the value": func(_ *rig, a, b E) any { return WeldJoint{A: a, B: b, Spring: Spring{-1, 0}} },
		"Length has the value 0":         func(_ *rig, a, b E) any { return RopeJoint{A: a, B: b} },
		"Axis has no direction":          func(_ *rig, a, b E) any { return PrismaticJoint{A: a, B: b} },
		"Lower must not be above Upper":  func(_ *rig, a, b E) any { return RevoluteJoint{A: a, B: b, Limit: Limit{1, 0}} },
		"Motor.Speed has the value +Inf": func(_ *rig, a, b E) any { return WheelJoint{A: a, B: b, Motor: Motor{inf, 1}} },
		"Ratio has the value -1":         func(_ *rig, a, b E) any { return PulleyJoint{A: a, B: b, Ratio: -1} },
		"MaxTorque has the value -1":     func(_ *rig, a, b E) any { return FrictionJoint{A: a, B: b, MaxTorque: -1} },
		"Correction has the value 2":     func(_ *rig, a, b E) any { return MotorJoint{A: a, B: b, Correction: 2} },
		"Target has the value NaN":       func(_ *rig, _, b E) any { return MouseJoint{Body: b, Target: xy(0, nan)} },
		"Spring.Frequency has the value 0": func(_ *rig, _, b E) any {
			return MouseJoint{Body: b, Spring: Spring{Damping: 1}}
		},
		"is not a RevoluteJoint": func(_ *rig, a, b E) any { return GearJoint{A: a, B: b} },
		"a static body as its B": func(r *rig, a, b E) any { return GearJoint{A: hinge(r, a, b), B: hinge(r, b, a)} },
		"needs two bodies":       func(r *rig, a, b E) any { return GearJoint{A: hinge(r, a, b), B: hinge(r, a, b)} },
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, earth)
			post := r.post(0, 0)
			crate := r.crate(0, -2)
			r.run(1)
			r.refused(t, r.world.Spawn(components(r, post, crate)).String(), want)
		})
	}
	r := newRig(t, earth)
	post := r.post(0, 0)
	crate := r.crate(0, -2)
	r.run(1)
	twice := r.world.Spawn(WeldJoint{A: post, B: crate}, RevoluteJoint{A: post, B: crate})
	r.refused(t, twice.String(), "an entity of its own")
	r.world.Despawn(twice)
	set(r, crate, WeldJoint{A: post, B: crate})
	r.refused(t, crate.String(), "an entity of its own")
}

// However ill-matched the bodies, and however far from satisfied the joints.
func TestAcceptedJointsAreSafe(t *testing.T) {
	size := rapid.SampledFrom([]float32{minSize, 1, 1, 100})
	checkProperty(t, func(t *rapid.T) {
		r := newRig(t, earth)
		r.ground()
		var all []archetype.Entity
		for range 3 {
			body := Body{Type: BodyType(rapid.IntRange(0, 2).Draw(t, "type")), FixedRotation: rapid.Bool().Draw(t, "fixed")}
			density := rapid.SampledFrom([]float32{1e-3, 1, 1e4}).Draw(t, "density")
			all = append(all, r.spawn(size.Draw(t, "x"), size.Draw(t, "y"), body, Collider{Shape: Box(size.Draw(t, "w"), 1), Density: density}))
		}
		for i := range 3 {
			joints := jointsBetween(all[i], all[(i+1)%3], rapid.SampledFrom([]float32{0.01, 1, 100}).Draw(t, "scale"))
			r.world.Spawn(joints[rapid.IntRange(0, len(joints)-1).Draw(t, "kind")])
		}
		r.run(40)
	})
}
