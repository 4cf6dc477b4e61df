package b2

import (
	"testing"

	"github.com/ByteArena/box2d"
)

func TestTeleportMatchesTheLibrary(t *testing.T) {
	ours := pile(30)
	theirs := pile(30)
	a, b := ours.M_bodyList, theirs.M_bodyList
	for i := range 30 {
		to := box2d.MakeB2Vec2(float64(i%7), float64(1+i%3))
		ours.Teleport(a, to, float64(i))
		b.SetTransform(to, float64(i))
		if bits(ours) != bits(theirs) {
			t.Fatalf("the worlds differ after teleport %d", i)
		}
		ours.Step(1.0/60, 8, 3)
		theirs.Step(1.0/60, 8, 3)
		a, b = a.M_next, b.M_next
	}
}
