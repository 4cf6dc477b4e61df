package physics

import (
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
)

// On a grid, a shot along a diagonal meets a wall corner to corner.
func TestABoxDoesNotEnterAWallByItsCorner(t *testing.T) {
	rows := []string{"........", "........", "...##...", "...##...", "........", "........"}
	middle := xy(64, -48)
	for _, aim := range []engine.Vec2{xy(1, 1), xy(1, -1), xy(-1, 1), xy(-1, -1)} {
		for _, speed := range []float32{40, 500, 700, 1300} {
			r := newMapRig(t, engine.Options{}, Settings{UnitsPerMetre: 16}, sketch.Map(rows))
			start := middle.Sub(aim.Mul(32))
			e := r.upright(start.X, start.Y, Box(4, 4))
			for range 60 {
				*r.speed(e) = engine.Velocity(aim.Mul(speed))
				r.run(1)
				if off := r.at(e).Vec().Sub(middle); max(math.Abs(float64(off.X)), math.Abs(float64(off.Y))) < 17 {
					t.Fatalf("at %v along %v, the box is in the wall at %v", speed, aim, *r.at(e))
				}
			}
			if gone := r.at(e).Vec().Sub(start).Len(); gone < 35 {
				t.Errorf("at %v along %v, the box is stuck on the corner at %v", speed, aim, *r.at(e))
			}
		}
	}
}

func TestACircleThatStartsOnASeamKeepsItsGround(t *testing.T) {
	for _, floor := range []string{"##", "#f", "#^", "#="} {
		for _, speed := range []float32{120, -480} {
			r := sketched(t, strings.Repeat(".", 32), strings.Repeat(floor, 16))
			e := r.upright(256, -8, Circle(7))
			r.run(20)
			for range 25 {
				r.speed(e).X = speed
				r.run(1)
				if !r.asking.OnGround(e) {
					t.Fatalf("at %v over %s, it has no ground at %v", speed, floor, *r.at(e))
				}
			}
		}
	}
}
