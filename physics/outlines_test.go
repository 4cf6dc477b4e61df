package physics

import (
	"iter"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// sameLines checks that two drawings have the same lines, in any order and direction.
func sameLines(t *testing.T, got, want iter.Seq[Line]) {
	t.Helper()
	near := func(a, b engine.Vec2) bool { return a.Sub(b).Len() < 1e-3 }
	left := slices.Collect(got)
	for line := range want {
		i := slices.IndexFunc(left, func(l Line) bool {
			sameEnds := near(l.From, line.From) && near(l.To, line.To) || near(l.From, line.To) && near(l.To, line.From)
			return sameEnds && l.Kind == line.Kind && l.Entity == line.Entity
		})
		if i < 0 {
			t.Fatalf("%+v is missing", line)
		}
		left = slices.Delete(left, i, i+1)
	}
	if len(left) > 0 {
		t.Errorf("%d lines are left over, such as %+v", len(left), left[0])
	}
}

func TestOutlinesAreTheDebugLinesAfterAStep(t *testing.T) {
	r := newRig(t, earth)
	r.fairground(1)
	r.run(20)
	sameLines(t, Outlines(r.app), r.ask().DebugLines())
}

func TestOutlinesFollowEditsBeforeTheNextStep(t *testing.T) {
	r := newRig(t, Settings{})
	crate := r.crate(0, 0)
	doomed := r.crate(5, 0)
	wall := r.spawn(10, 0, Body{Type: Static}, Collider{Shape: Box(1, 4)})
	post := r.post(20, 2)
	bob := r.crate(20, 0)
	r.world.Spawn(DistanceJoint{A: post, B: bob, Length: 2})
	r.run(1)

	set(r, wall, engine.Position{X: 12, Y: 3})
	set(r, wall, engine.Rotation{Angle: 1})
	set(r, bob, engine.Position{X: 22, Y: 2})
	set(r, crate, Collider{Shape: Circle(2), Offset: xy(1, 0)})
	set(r, crate, ExtraColliders{{Shape: Polygon(points(0, 0, 1, 0, 0, 1)...), Angle: 2, Sensor: true}})
	r.spawn(30, 0, Body{Type: Static}, Collider{Shape: Chain(points(0, 0, 1, 0, 1, 1)...)})
	r.world.Despawn(doomed)

	before := r.hash()
	early := slices.Collect(Outlines(r.app))
	if r.hash() != before {
		t.Error("looking changed the hash")
	}
	r.run(1) // nothing moves, since there is no gravity
	sameLines(t, slices.Values(early), r.ask().DebugLines())
}

func TestOutlinesTakeBadCollidersAndDropStaleContacts(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	hasContact := func() bool {
		return slices.ContainsFunc(slices.Collect(Outlines(r.app)), func(l Line) bool { return l.Kind == ContactLine })
	}
	if !hasContact() {
		t.Fatal("the crate does not touch the ground")
	}
	set(r, crate, engine.Position{Y: 9})
	set(r, crate, ExtraColliders{{}, {Shape: Shape{Kind: PolygonShape, Count: -1}}, {Shape: Loop()}, {Shape: Chain()}, {Shape: Shape{Kind: 99}}})
	if hasContact() {
		t.Error("the contact has stayed behind")
	}
}
