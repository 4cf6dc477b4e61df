package physics

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// These tests pin behaviour that box2d, used as it comes, gets wrong.

func TestGroupsOverrideMasks(t *testing.T) {
	for _, c := range []struct {
		a, b Collider
		meet int
	}{
		{Collider{Group: -1}, Collider{Group: -1}, 0},
		{Collider{Group: -1}, Collider{Group: -2}, 1},
		{Collider{Group: 1, Mask: 2}, Collider{Group: 1}, 1},
	} {
		r := newRig(t, Settings{})
		c.a.Shape, c.b.Shape = Circle(1), Circle(1)
		r.spawn(0, 0, Body{}, c.a)
		r.spawn(1, 0, Body{}, c.b)
		r.expect(c.meet, 0)
	}
}

func TestRaysHitTheTopAndRightEdgesOfAPolygonThatMoved(t *testing.T) {
	r := newRig(t, Settings{})
	crate := r.crate(0, 0)
	set(r, crate, engine.Velocity{X: 0.18, Y: 0.18}) // creeps up to its bounds in the tree, and past them
	for range 100 {
		r.run(1)
		corner := r.at(crate).Add(xy(0.499, 0.499))
		_, top := r.ask().RayCast(corner.Add(xy(5, 0)), corner, Filter{})
		_, right := r.ask().RayCast(corner.Add(xy(0, 5)), corner, Filter{})
		inside := false
		for range r.ask().Containing(corner, Filter{}) {
			inside = true
		}
		if !top || !right || !inside {
			t.Fatalf("at %v, the top is hit: %v; the right: %v; the corner is inside: %v", r.at(crate), top, right, inside)
		}
	}
}

func TestRayNormalsFaceTheRay(t *testing.T) {
	r := newRig(t, Settings{})
	r.crate(0, 0)
	r.run(1)
	for _, side := range points(1, 0, -1, 0, 0, 1, 0, -1) {
		hit, _ := r.ask().RayCast(side.Mul(3), xy(0, 0), Filter{})
		nearPoint(t, "the normal", hit.Normal, side, 0)
	}
}

func TestDestroyingABodyTwiceIsHarmless(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	body := r.space.find(crate).body
	remove[Body](r, crate)
	r.world.Despawn(crate)
	r.expect(0, 1)
	r.space.world.DestroyBody(body)
	r.crate(0, 0.5)
	r.expect(1, 0)
	if r.space.world.GetBodyCount() != 2 {
		t.Errorf("box2d counts %d bodies", r.space.world.GetBodyCount())
	}
}

func TestAPolygonCannotBeGivenARadiusThatWouldBeLost(t *testing.T) {
	r := newRig(t, earth)
	r.ground()
	r.run(1)
	rounded := Box(1, 1)
	rounded.Radius = 0.3
	r.refused(t, r.spawn(0, 1, Body{}, Collider{Shape: rounded}).String(), "only a circle has a Radius")
}

func TestTheZeroBodyFalls(t *testing.T) {
	r := newRig(t, earth)
	e := r.world.Spawn(engine.Position{}, Body{})
	r.run(60)
	near(t, "the height", r.at(e).Y, -5.08, 0.01)
}

func TestBodiesPointAtTheLiveWorld(t *testing.T) {
	r := newRig(t, earth)
	fresh := newRig(t, earth)
	r.pile(5)
	r.run(5)
	r.checkRewind(fresh, 1)
	for _, sp := range []*space{r.space, fresh.space} {
		for rec := range sp.records.all {
			if rec.body.M_world != &sp.world.B2World {
				t.Fatalf("%v belongs to another world", rec.Entity)
			}
		}
	}
}

func TestATeleportedSleeperWakesAndMeetsAtOnce(t *testing.T) {
	r := newRig(t, earth)
	r.spawn(30, 9, Body{Type: Static}, Collider{Shape: Circle(1), Sensor: true})
	crate, _ := r.sleeper()
	set(r, crate, engine.Position{X: 30, Y: 9})
	r.expect(1, 1)
	if r.at(crate).Y >= 9 {
		t.Error("the crate hangs where it was put")
	}
}

func TestABoxSlidesAlongAChainWithoutCatching(t *testing.T) {
	var floor []engine.Vec2
	for x := range 60 {
		floor = append(floor, xy(float32(x), 0))
	}
	for run := range 20 {
		r := newRig(t, earth)
		speed := 2 + float32(run)/3
		r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Chain(floor...)})
		hero := r.spawn(1.3, 0.5, Body{FixedRotation: true}, Collider{Shape: Box(1, 1)})
		set(r, hero, engine.Velocity{X: speed})
		r.run(240)
		near(t, "the distance", r.at(hero).X, 1.3+4*speed, 0.01)
		if len(r.begun) != 1 || len(r.ended) != 0 {
			t.Errorf("the chain's contact began %d times, and ended %d times", len(r.begun), len(r.ended))
		}
	}
}

func TestShapesPrintReadably(t *testing.T) {
	line := points(0, 0, 1, 0, 0, 2)
	got := fmt.Sprint([]Shape{Circle(1), Box(2, 3), Polygon(line...), Edge(line[0], line[1]), Chain(line...), Loop(line...), {}})
	want := "[circle of radius 1 box 2 by 3 polygon [{0 0} {1 0} {0 2}] edge from {0 0} to {1 0} chain of 3 points loop of 3 points no shape]"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryFieldOfAColliderCountsAsAnEdit(t *testing.T) {
	byField := map[string][]spot{}
	fields := []string(nil)
	before := Collider{Shape: Circle(1)}
	after := before
	spots(reflect.ValueOf(&after).Elem(), "", "", byField, &fields)
	for _, field := range fields {
		after = before
		if strings.HasPrefix(field, ".Shape.") {
			continue
		}
		switch v := byField[field][0].value; {
		case v.CanFloat():
			v.SetFloat(1)
		case v.CanInt():
			v.SetInt(1)
		case v.CanUint():
			v.SetUint(1)
		default:
			v.SetBool(true)
		}
		if after.equal(&before) {
			t.Errorf("an edit of %s goes unnoticed", field)
		}
	}
}

func TestWhatIsDrivenSlowlyDoesNotFallAsleep(t *testing.T) {
	r := newRig(t, Settings{})
	lift := r.spawn(0, 0, Body{Type: Kinematic}, Collider{Shape: Box(1, 1)})
	mill := r.spawn(5, 0, Body{Type: Kinematic}, Collider{Shape: Box(1, 1)})
	set(r, lift, engine.Velocity{Y: 0.005})
	set(r, mill, engine.Spin{Rate: 0.02})
	hinge := r.world.Spawn(RevoluteJoint{A: r.post(10, 0), B: r.crate(10, 0), Motor: Motor{0.02, 99}})
	wheel := r.world.Spawn(WheelJoint{A: r.crate(15, 0), B: r.crate(15, 0), Motor: Motor{0.06, 99}})
	slider := r.world.Spawn(PrismaticJoint{A: r.post(20, 0), B: r.crate(20, 0), Axis: xy(1, 0), Motor: Motor{0.005, 99}})
	r.run(120)
	near(t, "the lift", r.at(lift).Y, 0.01, 1e-4)
	near(t, "the mill", get[engine.Rotation](r, mill).Angle, 0.04, 1e-4)
	near(t, "the hinge", r.joint(hinge).Angle, 0.04, 1e-4)
	near(t, "the wheel", r.joint(wheel).Angle, 0.12, 1e-4)
	near(t, "the slider", r.joint(slider).Distance, 0.01, 1e-4)

	set(r, lift, engine.Velocity{})
	get[RevoluteJoint](r, hinge).Motor.Speed = 0
	r.run(60)
	if r.awake(lift) || r.awake(get[RevoluteJoint](r, hinge).B) {
		t.Error("what has stopped does not sleep")
	}
}
