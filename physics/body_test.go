package physics

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestBodyOptions(t *testing.T) {
	// One second after starting at (3, 0) m/s and 2 rad/s.
	for name, c := range map[string]struct {
		body            Body
		x, vx, vy, spin float32
	}{
		"zero":           {Body{}, 3, 3, -10, 2},
		"gravity scale":  {Body{GravityScale: -0.5}, 3, 3, 5, 2},
		"no gravity":     {Body{NoGravity: true, GravityScale: 2}, 3, 3, 0, 2},
		"damping":        {Body{NoGravity: true, LinearDamping: 1, AngularDamping: 2}, 1.89, 1.11, 0, 0.28},
		"fixed rotation": {Body{FixedRotation: true}, 3, 3, -10, 2},
		"kinematic":      {Body{Type: Kinematic}, 3, 3, 0, 2},
		"static":         {Body{Type: Static}, 0, 0, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, earth)
			e := r.spawn(0, 0, c.body, Collider{Shape: Circle(1)})
			set(r, e, engine.Velocity{X: 3})
			set(r, e, engine.Spin{Rate: 2})
			r.run(60)
			near(t, "x", get[engine.Position](r, e).X, c.x, 0.01)
			near(t, "x velocity", get[engine.Velocity](r, e).X, c.vx, 0.01)
			near(t, "y velocity", get[engine.Velocity](r, e).Y, c.vy, 0.01)
			near(t, "spin", get[engine.Spin](r, e).Rate, c.spin, 0.01)
			if len(r.teleported) > 0 {
				t.Errorf("ordinary motion was reported as a teleport")
			}
		})
	}
}

func TestUntouchedValuesKeepTheirPrecision(t *testing.T) {
	r := newRig(t, earth)
	e := r.spawn(0.1, 0.7, Body{}, Collider{Shape: Circle(1)})
	set(r, e, engine.Spin{Rate: 0.3})

	bare := box2d.MakeB2World(box2d.B2Vec2{Y: -10})
	def := box2d.MakeB2BodyDef()
	def.Type, def.Position, def.AngularVelocity = Dynamic.native(), widen(engine.Vec2{X: 0.1, Y: 0.7}), float64(float32(0.3))
	want := bare.CreateBody(&def)

	for i := range 100 {
		get[engine.Velocity](r, e).X, want.M_linearVelocity.X = float32(i), float64(i)
		r.run(1)
		bare.Step(float64(float32(1.0/60)), 8, 3)
	}
	if got := r.space.find(e).body; got.M_xf != want.M_xf || got.M_linearVelocity != want.M_linearVelocity {
		t.Errorf("the body is at %v, and in box2d alone at %v", got.M_xf, want.M_xf)
	}
	if got := get[engine.Position](r, e).Vec(); got != narrow(want.M_xf.P) {
		t.Errorf("Position is %v, want %v", got, want.M_xf.P)
	}
}

func TestGameSystemsSeeThisTicksPose(t *testing.T) {
	app := engine.New(engine.Options{})
	var seen float32
	app.Add(engine.PreUpdate, func(s *engine.System) func() {
		bodies := archetype.NewQuery1[engine.Position](s)
		return func() {
			for p := range bodies.All() {
				seen = p.X
			}
		}
	})
	Install(app, Settings{})
	app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 60}, Body{})
	if err := app.Tick(); err != nil {
		t.Fatal(err)
	}
	near(t, "x", seen, 1, 1e-6)
}

func TestOnlyBodiesThatCanTurnTopple(t *testing.T) {
	r := newRig(t, earth)
	r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Box(0.2, 2), Friction: 1})
	r.spawn(10, 0, Body{Type: Static}, Collider{Shape: Box(0.2, 2), Friction: 1})
	plank := Collider{Shape: Box(2, 0.2), Friction: 1}
	fixed := r.spawn(0.8, 1.2, Body{FixedRotation: true}, plank)
	bare := r.world.Spawn(engine.Position{X: 10.8, Y: 1.2}, Body{}, plank)
	r.run(90)
	near(t, "the fixed plank's height", get[engine.Position](r, fixed).Y, 1.1, 0.02)
	near(t, "the bare plank's height", get[engine.Position](r, bare).Y, 1.1, 0.02)

	get[Body](r, fixed).FixedRotation = false
	set(r, bare, engine.Rotation{})
	r.run(40)
	for _, e := range []archetype.Entity{fixed, bare} {
		if angle := get[engine.Rotation](r, e).Angle; angle > -0.5 {
			t.Errorf("%v turned only to %v", e, angle)
		}
	}

	get[Body](r, fixed).FixedRotation = true
	r.run(1)
	near(t, "the spin once fixed", get[engine.Spin](r, fixed).Rate, 0, 0)
}

func TestOnlyBulletsHitThinDynamicBodies(t *testing.T) {
	for _, bullet := range []bool{false, true} {
		r := newRig(t, Settings{})
		r.spawn(5, 0, Body{}, Collider{Shape: Box(0.1, 4), Density: 100})
		set(r, r.spawn(0, 0, Body{Bullet: bullet}, Collider{Shape: Circle(0.1)}), engine.Velocity{X: 115})
		r.run(10)
		if hit := len(r.begun) > 0; hit != bullet {
			t.Errorf("with Bullet %v, hit is %v", bullet, hit)
		}
	}
}

func TestChangesWakeASleeper(t *testing.T) {
	for name, change := range map[string]func(r *rig, crate, ground archetype.Entity){
		"teleport":        func(r *rig, crate, _ archetype.Entity) { get[engine.Position](r, crate).Y = 5 },
		"velocity":        func(r *rig, crate, _ archetype.Entity) { get[engine.Velocity](r, crate).Y = 5 },
		"spin":            func(r *rig, crate, _ archetype.Entity) { get[engine.Spin](r, crate).Rate = 20 },
		"gravity scale":   func(r *rig, crate, _ archetype.Entity) { get[Body](r, crate).GravityScale = -1 },
		"gravity":         func(r *rig, _, _ archetype.Entity) { r.settings().Gravity.Y = 10 },
		"smaller crate":   func(r *rig, crate, _ archetype.Entity) { get[Collider](r, crate).Shape = Box(0.2, 0.2) },
		"ground lowered":  func(r *rig, _, ground archetype.Entity) { get[engine.Position](r, ground).Y = -9 },
		"ground thinner":  func(r *rig, _, ground archetype.Entity) { get[Collider](r, ground).Shape = Box(9, 1) },
		"ground a sensor": func(r *rig, _, ground archetype.Entity) { get[Collider](r, ground).Sensor = true },
		"ground masked":   func(r *rig, _, ground archetype.Entity) { get[Collider](r, ground).Mask = 2 },
		"ground disabled": func(r *rig, _, ground archetype.Entity) { r.world.Disable(ground) },
		"ground gone":     func(r *rig, _, ground archetype.Entity) { r.world.Despawn(ground) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, earth)
			crate, ground := r.sleeper()
			change(r, crate, ground)
			before := *get[engine.Position](r, crate)
			r.run(1)
			if *get[engine.Position](r, crate) == before {
				t.Error("the crate hangs where it was")
			}
		})
	}
}

func TestASleeperIsAtRestAndRewritingItDoesNotWakeIt(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	if v := *get[engine.Velocity](r, crate); v != (engine.Velocity{}) {
		t.Errorf("Velocity is %v", v)
	}
	set(r, crate, *get[engine.Position](r, crate))
	set(r, crate, *get[Collider](r, crate))
	set(r, crate, struct{ Tag int }{})
	r.expect(0, 0)
	if r.awake(crate) {
		t.Error("the crate woke")
	}
}

func TestTeleportIsReportedOnceInItsOwnTick(t *testing.T) {
	r := newRig(t, earth)
	moved := r.crate(0, 0)
	turned := r.crate(5, 0)
	off := r.spawn(10, 0, Body{Type: Static}, Collider{Shape: Circle(1)})
	still := r.crate(15, 0)
	jump := false
	r.app.Add(engine.PostUpdate, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		rotations := archetype.Of[engine.Rotation](s)
		return func() {
			if jump {
				positions.Get(moved).X, positions.Get(off).X, rotations.Get(turned).Angle = -20, -30, 1
			}
		}
	})
	r.run(3)
	jump = true
	r.run(1)
	if want := []archetype.Entity{moved, turned, off}; !slices.Equal(r.teleported, want) {
		t.Errorf("teleported %v, want %v", r.teleported, want)
	}

	jump = false
	get[engine.Position](r, still).X = 40 // between ticks
	r.run(3)
	if want := []archetype.Entity{still}; !slices.Equal(r.teleported, want) {
		t.Errorf("then teleported %v, want %v", r.teleported, want)
	}
	near(t, "x", get[engine.Position](r, moved).X, -20, 0)
	near(t, "angle", get[engine.Rotation](r, turned).Angle, 1, 0)
	near(t, "the falling speed", get[engine.Velocity](r, moved).Y, -70.0/60, 1e-4)
}

func TestRemovingTheBodyHandsMovementBack(t *testing.T) {
	r := newRig(t, Settings{})
	e := r.crate(0, 0)
	set(r, e, engine.Velocity{X: 60})
	r.run(2)
	remove[Body](r, e)
	r.run(2)
	if n := r.space.world.GetBodyCount(); n != 0 {
		t.Errorf("%d bodies are left", n)
	}
	set(r, e, Body{})
	r.run(2)
	near(t, "x", get[engine.Position](r, e).X, 6, 1e-4)
}

func TestBodiesAreCreatedInEntityOrder(t *testing.T) {
	r := newRig(t, Settings{})
	var want []archetype.Entity
	for i := range 6 {
		want = append(want, r.crate(float32(2*i), 0))
	}
	remove[engine.Spin](r, want[0])
	remove[engine.Velocity](r, want[3])
	r.run(1)
	var got []archetype.Entity
	for b := r.space.world.M_bodyList; b != nil; b = b.M_next {
		got = slices.Insert(got, 0, recordOf(b).Entity)
	}
	if !slices.Equal(got, want) {
		t.Errorf("created %v, want %v", got, want)
	}
}

func TestPausedBodiesStayPutButFollowTheirEntities(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	engine.PauseOf(r.world).Turn(true)
	r.world.Despawn(crate)
	e := r.crate(3, 0.4)
	set(r, e, engine.Velocity{X: 6})
	r.expect(0, 1)
	r.run(5)
	if p := *get[engine.Position](r, e); p != (engine.Position{X: 3, Y: 0.4}) || r.space.find(e) == nil {
		t.Errorf("the new body is at %v", p)
	}
	engine.PauseOf(r.world).Turn(false)
	r.expect(1, 0)
	near(t, "x", get[engine.Position](r, e).X, 3.1, 0.01)
}

func TestAPauseChangesNoMotion(t *testing.T) {
	plain := newRig(t, earth)
	paused := newRig(t, earth)
	plain.ground()
	paused.ground()
	a, b := plain.crate(0, 3), paused.crate(0, 3)
	for tick := range 90 {
		engine.PauseOf(paused.world).Turn(true)
		paused.run(2)
		engine.PauseOf(paused.world).Turn(false)
		paused.run(1)
		plain.run(1)
		if got, want := *get[engine.Position](paused, b), *get[engine.Position](plain, a); got != want {
			t.Fatalf("after step %d it is at %v, want %v", tick, got, want)
		}
	}
}

func TestATeleportInAPauseIsReportedOnce(t *testing.T) {
	r := newRig(t, earth)
	crate := r.crate(0, 3)
	r.app.Add(engine.Update, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		return func() {
			if s.Ticks() == 3 {
				positions.Get(crate).X = 9
			}
		}
	}, engine.WhilePaused())
	engine.PauseOf(r.world).Turn(true)
	r.app.SetChecked(true)
	r.run(2)
	for _, want := range []int{1, 0} {
		r.run(1)
		if len(r.teleported) != want {
			t.Errorf("%d teleports in tick %d, want %d", len(r.teleported), r.app.Ticks(), want)
		}
	}
}

func TestSettingsTakeEffect(t *testing.T) {
	t.Run("NoSleep", func(t *testing.T) {
		r := newRig(t, earth)
		crate, _ := r.sleeper()
		r.settings().NoSleep = true
		r.run(60)
		if !r.awake(crate) {
			t.Error("the crate sleeps")
		}
	})
	t.Run("NoContinuous", func(t *testing.T) {
		for _, off := range []bool{false, true} {
			r := newRig(t, Settings{NoContinuous: off})
			r.spawn(5, 0, Body{Type: Static}, Collider{Shape: Box(0.1, 4)})
			e := r.spawn(0, 0, Body{}, Collider{Shape: Circle(0.1)})
			set(r, e, engine.Velocity{X: 115})
			r.run(10)
			if through := get[engine.Position](r, e).X > 5; through != off {
				t.Errorf("with NoContinuous %v, passing through is %v", off, through)
			}
		}
	})
	t.Run("iterations", func(t *testing.T) {
		settle := func(velocity, position int) box2d.B2Transform {
			r := newRig(t, earth)
			r.settings().VelocityIterations, r.settings().PositionIterations = velocity, position
			r.pile(5)
			r.run(40)
			return r.space.world.M_bodyList.M_xf
		}
		if usual := settle(0, 0); usual != settle(8, 3) || usual == settle(1, 3) || usual == settle(8, 1) {
			t.Error("zero should stand for 8 and 3, and both counts should matter")
		}
	})
}

func TestAQueuedTeleportIsNotInterpolated(t *testing.T) {
	type dead struct{}
	r := newRig(t, Settings{})
	kept := r.world.Spawn(engine.Position{}, Body{Type: Static}, dead{})
	bodiless := r.world.Spawn(engine.Position{}, dead{})
	r.app.Add(engine.PostUpdate, func(s *engine.System) func() {
		tags := archetype.Of[dead](s)
		positions := archetype.Of[engine.Position](s)
		bodies := archetype.Of[Body](s)
		return func() {
			for _, e := range []archetype.Entity{kept, bodiless} {
				tags.Remove(e) // queued, and so is what follows
				bodies.Set(e, Body{})
				positions.Set(e, engine.Position{X: 50})
			}
		}
	})
	var drawn []float32
	r.app.Add(engine.Draw, func(s *engine.System) func() {
		between := engine.NewInterpolator(s)
		positions := archetype.NewQuery1[engine.Position](s.Sim())
		return func() {
			for row := range positions.Rows() {
				at := between.Place(row.Entity(), engine.Transform{Position: row.Get().Vec()}).Position
				drawn = append(drawn, at.X)
			}
		}
	})
	if err := r.app.Frame(r.app.Period() * 3 / 2); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(drawn, []float32{50, 50}) {
		t.Errorf("drawn at %v", drawn)
	}
}

func TestWholeTurnsAreDropped(t *testing.T) {
	r := newRig(t, Settings{})
	wheel := r.crate(0, 0)
	post := r.crate(5, 0)
	set(r, wheel, engine.Spin{Rate: 20})
	set(r, post, engine.Rotation{Angle: 10})
	r.run(60)
	near(t, "the wheel's angle", get[engine.Rotation](r, wheel).Angle, 20-6*math.Pi, 1e-4)
	near(t, "the post's angle", get[engine.Rotation](r, post).Angle, 10, 0)
	if len(r.teleported) > 0 {
		t.Errorf("teleported %v", r.teleported)
	}
}

func TestInstallingTwicePanics(t *testing.T) {
	r := newRig(t, earth)
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "already has physics") || *r.settings() != earth {
			t.Errorf("got %q, with settings %v", got, *r.settings())
		}
	}()
	Install(r.app, Settings{})
}
