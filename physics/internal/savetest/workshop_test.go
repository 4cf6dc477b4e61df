package savetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// newWorkshop has every joint and shape, in pixels. It is paused from tick 30 to 40, with forces waiting.
func newWorkshop(options engine.Options) *engine.App {
	app := engine.New(options)
	physics.Install(app, physics.Settings{UnitsPerMetre: 30, Gravity: engine.Vec2{Y: -300}})
	app.Add(engine.Startup, equip)
	app.Add(engine.Update, func(s *engine.System) func() {
		pause := engine.PauseOf(s)
		space := physics.SpaceOf(s)
		forces := physics.ForcesOf(s)
		bodies := archetype.NewQuery1[physics.Body](s, archetype.Read[physics.Body]())
		return func() {
			pause.Turn(s.Ticks() >= 30 && s.Ticks() < 40)
			for row := range bodies.Rows() {
				if ground, ok := space.Ground(row.Entity()); ok {
					forces.ApplyImpulseAt(row.Entity(), engine.Vec2{Y: ground.Impulse / 20}, ground.Point)
				}
				forces.ApplyForce(row.Entity(), engine.Vec2{X: 5})
			}
		}
	}, engine.WhilePaused())
	return app
}

func equip(s *engine.System) func() {
	type V = engine.Vec2
	spawner := archetype.NewSpawner(s)
	put := func(x, y float32, kind physics.BodyType, c physics.Collider, more ...physics.Collider) archetype.Entity {
		c.Friction = 0.5
		return spawner.Spawn(engine.Position{X: x, Y: y}, engine.Rotation{}, engine.Spin{Rate: 0.5}, physics.Body{Type: kind}, c, physics.ExtraColliders(more))
	}
	crate := func(x float32) archetype.Entity {
		return put(x, 40, physics.Dynamic, physics.Collider{Shape: physics.Box(30, 30)})
	}
	return func() {
		a := put(0, 0, physics.Static, physics.Collider{Shape: physics.Loop(V{X: -900}, V{X: -200}, V{X: 1500}, V{Y: 900})},
			physics.Collider{Shape: physics.Edge(V{X: -400, Y: 50}, V{X: -300, Y: 50}), OneWay: true})
		put(-350, 80, physics.Dynamic, physics.Collider{Shape: physics.Circle(12)}, physics.Collider{Shape: physics.Box(10, 30), Offset: V{Y: 20}})
		put(-200, 20, physics.Dynamic, physics.Collider{Shape: physics.Polygon(V{X: -20}, V{X: 20}, V{Y: 30})})
		put(-200, 20, physics.Kinematic, physics.Collider{Shape: physics.Chain(V{X: -40}, V{}, V{X: 40, Y: 9}), Sensor: true})

		spring := physics.Spring{Frequency: 2, Damping: 0.2}
		motor := physics.Motor{Speed: 1, MaxForce: 9000}
		spawner.Spawn(physics.GearJoint{
			A:     spawner.Spawn(physics.RevoluteJoint{A: a, B: crate(0), AnchorA: V{Y: 40}, Motor: motor, Limit: physics.Limit{Upper: 0.4}}),
			B:     spawner.Spawn(physics.PrismaticJoint{A: a, B: crate(100), AnchorA: V{X: 100, Y: 40}, Axis: V{Y: 1}}),
			Ratio: 0.1,
		})
		for _, joint := range []any{
			physics.DistanceJoint{A: a, B: crate(200), AnchorA: V{X: 220, Y: 90}, Length: 50, Spring: spring},
			physics.RopeJoint{A: a, B: crate(300), AnchorA: V{X: 320, Y: 90}, Length: 60},
			physics.WeldJoint{A: a, B: crate(400), AnchorA: V{X: 380, Y: 40}, AnchorB: V{X: -20}, Spring: spring},
			physics.WheelJoint{A: a, B: crate(500), AnchorA: V{X: 500, Y: 40}, Motor: motor},
			physics.PulleyJoint{A: crate(600), B: crate(700), PivotA: V{X: 600, Y: 99}, PivotB: V{X: 700, Y: 99}, Ratio: 2},
			physics.FrictionJoint{A: a, B: crate(800), MaxForce: 290, MaxTorque: 50},
			physics.MotorJoint{A: a, B: crate(900), Target: V{X: 950, Y: 99}, Angle: 2, MaxForce: 400, MaxTorque: 900},
			physics.MouseJoint{Body: crate(1100), Anchor: V{X: 9}, Target: V{X: 1100, Y: 99}, MaxForce: 400},
		} {
			spawner.Spawn(joint)
		}
	}
}

func TestEveryFeatureGoesOnInANewProcess(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	const variable = "SAVE_TEST_PATH"
	if path := os.Getenv(variable); path != "" {
		app := newWorkshop(engine.Options{Seed: 99, Workers: 4, SyncTest: true})
		app.SetChecked(true)
		loadFrom(t, path, app)
		fmt.Println("ends at", runTo(t, app, 120))
		return
	}
	want := runTo(t, newWorkshop(engine.Options{Seed: 1, Workers: 1}), 120)
	app := newWorkshop(engine.Options{Seed: 1})
	for _, tick := range []uint64{35, 50} {
		path := filepath.Join(t.TempDir(), "workshop.db")
		runTo(t, app, tick)
		saveTo(t, path, app)
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+path, "GORACE=atexit_sleep_ms=0")
		if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), fmt.Sprintln("ends at", want)) {
			t.Fatalf("from tick %d: want %v; got %v\n%s", tick, want, err, out)
		}
	}
}
