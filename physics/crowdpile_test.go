//go:build !race

package physics

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// The race detector would take many seconds over this, and other tests show it the same code.
func TestTenThousandOnOneSpotSpreadOut(t *testing.T) {
	r := plainCrowdRig(t)
	for range 10_000 {
		r.world.Spawn(engine.Position{X: 1000, Y: -1000}, CrowdBody{Radius: 0.5})
	}
	r.Step(180)
	if overlap, shaking := r.packing(); !(overlap < 0.12 && shaking < 0.01) {
		t.Errorf("after three seconds, neighbours overlap by %v and move %v a tick", overlap, shaking)
	}
}
