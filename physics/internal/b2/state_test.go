package b2

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func add(w *World, kind uint8, x, y float64, shapes ...box2d.B2ShapeInterface) *box2d.B2Body {
	def := box2d.MakeB2BodyDef()
	def.Type, def.Position = kind, box2d.MakeB2Vec2(x, y)
	b := w.CreateBody(&def)
	for _, shape := range shapes {
		b.CreateFixtureFromDef(&box2d.B2FixtureDef{Shape: shape, Density: 1, Friction: 0.4, Filter: box2d.MakeB2Filter()})
	}
	return b
}

func box(hx, hy float64) *box2d.B2PolygonShape {
	shape := box2d.NewB2PolygonShape()
	shape.SetAsBox(hx, hy)
	return shape
}

func circle(r, x float64) *box2d.B2CircleShape {
	shape := box2d.NewB2CircleShape()
	shape.M_radius = r
	shape.M_p.X = x
	return shape
}

func pile(n int) *World {
	w := NewWorld()
	w.SetGravity(box2d.MakeB2Vec2(0, -10))
	add(w, 0, 0, -1, box(500, 1))
	for i := range n {
		x, y := float64(i/5)*1.1+float64(i%5)*0.07, 0.6+float64(i%5)*1.1
		switch i % 3 {
		case 0:
			add(w, 2, x, y, circle(0.5, 0))
		case 1:
			add(w, 2, x, y, box(0.5, 0.4))
		default:
			add(w, 2, x, y, box(0.3, 0.3), circle(0.2, 0.3))
		}
	}
	return w
}

// disturb makes the change that belongs to a step, so any copy gets the same.
func disturb(w *World, step int) {
	r := rand.New(rand.NewPCG(1, uint64(step)))
	b := w.M_bodyList
	for range r.IntN(w.M_bodyCount - 1) {
		b = b.M_next
	}
	w.Edit(b)
	switch r.IntN(16) {
	case 0:
		w.DestroyBody(b)
	case 1, 2:
		bullet := add(w, 2, r.Float64()*6, 8, circle(0.2, 0))
		bullet.SetBullet(true)
		bullet.SetLinearVelocity(box2d.MakeB2Vec2(0, -90))
	case 3:
		b.SetTransform(box2d.MakeB2Vec2(r.Float64()*6, 3), r.Float64())
	case 4:
		b.SetActive(!b.IsActive())
	case 5:
		b.M_fixtureList.SetSensor(!b.M_fixtureList.M_isSensor)
	case 6:
		w.SetType(b, uint8(r.IntN(3)))
	case 7:
		b.ApplyForce(box2d.MakeB2Vec2(30, 30), box2d.B2Vec2{}, true)
	}
}

// bits describes a world through its saved state; printing tells -0 from 0.
func bits(w *World) string {
	var s State
	w.Save(&s)
	return fmt.Sprint(s)
}

// motion describes a world without relying on Save.
func motion(w *World) (all []float64) {
	for b := w.M_bodyList; b != nil; b = b.M_next {
		all = append(all, b.M_xf.P.X, b.M_xf.P.Y, b.M_sweep.A, b.M_linearVelocity.X, b.M_angularVelocity, b.M_sleepTime)
	}
	return all
}

func TestLoadedWorldStepsToTheSameBits(t *testing.T) {
	// The original is never loaded; the others are, before every step.
	original := pile(30)
	recycled := pile(50)
	var s State
	for step := range 300 {
		disturb(original, step)
		original.Save(&s)
		fresh := NewWorld()
		fresh.Load(&s)
		recycled.Load(&s)
		check := func(when string) {
			want := motion(original)
			if !slices.Equal(motion(fresh), want) || !slices.Equal(motion(recycled), want) {
				t.Fatalf("step %d: bodies differ %s", step, when)
			}
			if step%25 == 0 && (bits(fresh) != bits(original) || bits(recycled) != bits(original)) {
				t.Fatalf("step %d: saved states differ %s", step, when)
			}
		}
		check("after loading")
		for _, w := range []*World{original, fresh, recycled} {
			w.Step(1.0/60, 8, 3)
		}
		check("after stepping")
	}
}

func TestLoadedWorldSurvivesLaterChanges(t *testing.T) {
	w := pile(30)
	run := func(from, to int) string {
		for step := from; step < to; step++ {
			disturb(w, step)
			w.Step(1.0/60, 8, 3)
		}
		return bits(w)
	}
	run(0, 60)
	var s State
	w.Save(&s)
	want := run(60, 360)
	for range 2 {
		w.Load(&s)
		if run(60, 360) != want {
			t.Fatal("the rerun came out differently")
		}
	}
}

func TestSleepersStayAsleep(t *testing.T) {
	w := pile(0)
	add(w, 2, 0, 0.5, box(0.5, 0.5))
	for range 60 {
		w.Step(1.0/60, 8, 3)
	}
	var s State
	w.Save(&s)
	w.Load(&s)
	w.Step(1.0/60, 8, 3)
	if b := w.M_bodyList; b.IsAwake() || !b.M_contactList.Contact.IsTouching() {
		t.Error("the box should be asleep on the ground")
	}
}

func TestSaveAndLoadDoNotAllocateOnceWarm(t *testing.T) {
	w := pile(30)
	for range 60 {
		w.Step(1.0/60, 8, 3)
	}
	var s State
	if n := allocs.PerRun(10, func() { w.Save(&s); w.Load(&s) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestSaveRefusesWhatItWouldLose(t *testing.T) {
	w := pile(1)
	add(w, 0, 0, 0, box2d.NewB2EdgeShape())
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "B2EdgeShape") {
			t.Errorf("got %q", got)
		}
	}()
	w.Save(new(State))
}

func BenchmarkState(b *testing.B) {
	w := pile(1000)
	for range 60 {
		w.Step(1.0/60, 8, 3)
	}
	var s State
	w.Save(&s)
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			w.Save(&s)
		}
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			w.Load(&s)
		}
	})
}
