package physics

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

func TestADivergenceWithoutAJointNamesTheBody(t *testing.T) {
	impulse := func(b *box2d.B2Body) *float64 {
		return &b2.Fields(b.M_contactList.Contact).M_manifold.Points[0].NormalImpulse
	}
	speed := func(b *box2d.B2Body) *float64 { return &b.M_linearVelocity.X }
	for _, c := range []struct {
		number  func(*box2d.B2Body) *float64
		value   float64
		symptom string
	}{
		{impulse, 1e70, "grown without bound"},
		{impulse, math.NaN(), "overflowed"},
		{speed, math.Inf(1), "overflowed"},
	} {
		r := newRig(t, earth)
		r.spawn(-3, 0.5, Body{}, Collider{Shape: Box(1, 1)})
		crate := r.spawn(0, 0.5, Body{}, Collider{Shape: Box(1, 1)})
		set(r, crate, engine.Name("crate"))
		r.ground()
		r.spawn(3, 0.5, Body{}, Collider{Shape: Box(1, 1)})
		r.run(5)
		*c.number(r.space.find(crate).body) = c.value

		var snapshot engine.Snapshot
		if err := snapshot.Take(r.app); err != nil {
			t.Fatal(err)
		}
		_, err := snapshot.Encode()
		subject := fmt.Sprintf(`save %v "crate" Body: the simulation has diverged`, crate)
		if text := fmt.Sprint(err); !strings.Contains(text, subject) || !strings.Contains(text, c.symptom) {
			t.Errorf("with a value of %v, the error is %v", c.value, err)
		}
		if d, _ := r.space.world.Divergence(); r.space.ownerOf(d.Body) != crate {
			t.Errorf("with a value of %v, the live world blames %v", c.value, r.space.ownerOf(d.Body))
		}
	}
}
