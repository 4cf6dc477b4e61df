package physics

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// switcher returns the calls that turn an entity, or one of its components, off and on.
type switcher func(*engine.System) (off, on func(archetype.Entity) bool)

func switchOf[T any](s *engine.System) (off, on func(archetype.Entity) bool) {
	h := archetype.Of[T](s)
	return h.Disable, h.Enable
}

func TestADisabledBodyLeavesAndComesBack(t *testing.T) {
	for name, c := range map[string]struct {
		switcher
		bodies int
	}{
		"entity":   {func(s *engine.System) (off, on func(archetype.Entity) bool) { return s.Disable, s.Enable }, 1},
		"Body":     {switchOf[Body], 1},
		"Collider": {switchOf[Collider], 2},
	} {
		for _, sensor := range []bool{false, true} {
			t.Run(fmt.Sprint(name, "/sensor=", sensor), func(t *testing.T) {
				r := newRigWith(t, engine.Options{SyncTest: true}, Settings{})
				r.ground()
				e := r.spawn(0, 0.49, Body{}, Collider{Shape: Box(1, 1), Sensor: sensor})
				r.app.Add(engine.Update, func(s *engine.System) func() {
					off, on := c.switcher(s)
					return func() {
						switch s.Ticks() {
						case 1:
							off(e)
						case 3:
							on(e)
						}
					}
				})
				r.expect(1, 0)
				first := r.begun[0]
				r.expect(0, 1)
				if n := r.space.world.GetBodyCount(); n != c.bodies {
					t.Errorf("box2d has %d bodies, want %d", n, c.bodies)
				}
				r.expect(0, 0)
				r.expect(1, 0)
				if r.begun[0] != first {
					t.Errorf("it came back as %v, want %v", r.begun[0], first)
				}
				r.expect(0, 0)
			})
		}
	}
}

func TestADisabledEntityWaitsWithItsVelocity(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	crate, ground := r.sleeper()
	flier := r.spawn(0, 50, Body{NoGravity: true}, Collider{Shape: Circle(1)})
	set(r, flier, engine.Velocity{X: 60})
	r.run(1)
	r.world.Disable(flier)
	r.world.Disable(ground)
	r.run(30)
	near(t, "the disabled body's x", get[engine.Position](r, flier).X, 1, 1e-4)
	if y := get[engine.Position](r, crate).Y; y > 0 {
		t.Errorf("what slept on disabled ground is still at %v", y)
	}
	r.world.Enable(flier)
	r.run(1)
	near(t, "its x a tick after enabling", get[engine.Position](r, flier).X, 2, 1e-4)
}

func TestABodyWithAParentIsRefusedUnlessDisabled(t *testing.T) {
	r := newRig(t, earth)
	parent := r.ground()
	e := r.crate(0, 5)
	r.run(1)
	set(r, e, engine.ChildOf{Parent: parent})
	r.refused(t, e.String(), "is a child of "+parent.String(), "remove its engine.ChildOf")
	archetype.Of[engine.ChildOf](r.world).Disable(e) // it is still a child
	r.refused(t, "is a child of")

	archetype.Of[Body](r.world).Disable(e)
	r.run(1)
	remove[engine.ChildOf](r, e)
	archetype.Of[Body](r.world).Enable(e)
	r.run(1)
	if !r.awake(e) {
		t.Error("the dropped body does not move")
	}
}

func TestAChildFollowsABodyInTheSameTick(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	crate := r.crate(0, 5)
	flag := r.world.Spawn(engine.Position{Y: 2}, engine.ChildOf{Parent: crate})
	var seen engine.Transform
	r.app.Add(engine.PreUpdate, func(s *engine.System) func() {
		transforms := engine.TransformsOf(s)
		return func() { seen, _ = transforms.Value(flag) }
	})
	r.run(20)
	near(t, "the child's y", seen.Position.Y, get[engine.Position](r, crate).Y+2, 0)
	near(t, "the fall", get[engine.Position](r, crate).Y, 4.42, 0.01)
}

func changed[T any](r *rig) func() int {
	q := archetype.NewQuery1[T](r.world, archetype.Read[T](), archetype.Changed[T]())
	return func() (n int) {
		for range q.All() {
			n++
		}
		return n
	}
}

func TestSleepersAreNotChanged(t *testing.T) {
	r := newRigWith(t, engine.Options{SyncTest: true}, earth)
	queries := []func() int{
		changed[engine.Position](r), changed[engine.Rotation](r), changed[engine.Velocity](r), changed[engine.Spin](r),
		changed[Body](r), changed[Collider](r),
	}
	counts := func() (all [6]int) {
		for i, count := range queries {
			all[i] = count()
		}
		return all
	}
	r.crate(50, 500)
	r.sleeper()
	counts()
	r.run(5)
	if got, want := counts(), [6]int{1, 0, 1}; got != want {
		t.Errorf("beside one falling body, the changes are %v, want %v", got, want)
	}
}
