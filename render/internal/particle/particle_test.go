package particle

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

func TestDirectionAgreesWithSineAndCosine(t *testing.T) {
	for angle := float32(-13); angle < 13; angle += 0.0013 {
		if got := direction(angle); got.Sub(engine.Direction(angle)).Len() > 3e-6 {
			t.Fatalf("the direction of %v is %v, want %v", angle, got, engine.Direction(angle))
		}
	}
}

func TestTheSeriesAndTheExponentialMeet(t *testing.T) {
	for x := 0.01; x < 0.5; x += 0.01 {
		forces := Forces{Drag: float32(x / 2)}
		got := forces.over(2)
		travel := -math.Expm1(-x) / (x / 2)
		for _, pair := range [][2]float64{
			{float64(got.decay), math.Exp(-x)}, {float64(got.travel), travel}, {float64(got.fall), (2 - travel) / (x / 2)},
		} {
			if math.Abs(pair[0]/pair[1]-1) > 3e-7 {
				t.Errorf("at %v: got %v, want %v", x, pair[0], pair[1])
			}
		}
	}
}

// stream returns a pool that has had births for some frames. each is called after every frame.
func stream(frames, perFrame int, each func(*Pool)) *Pool {
	pool := &Pool{Spares: &Spares{}}
	pool.SetForces(Forces{Gravity: engine.Vec2{X: 5, Y: -40}, Drag: 0.8})
	var random Random
	for frame := range frames {
		pool.Advance(1.0 / 32)
		source := Birth{Position: engine.Direction(float32(frame) / 20).Mul(150)}
		pool.Add(&Births{
			Count: perFrame, First: source, Last: source,
			Life: Range{0, 2}, Speed: Range{0, 90}, Size: Range{1, 2}, Heading: Range{0, 6}, Spin: Range{-1, 1},
			Colors: [2]batch.RGBA{{}, {R: 255}},
		}, &random)
		each(pool)
	}
	return pool
}

// row is one living particle of a draw list.
type row struct {
	position, turn engine.Vec2
	age            float32
	color          batch.RGBA
	size           uint32
}

func drawn(pool *Pool, area batch.Bounds, turning batch.Turning) (rows []row) {
	var out batch.Particles
	pool.Draw(&out, Sight{Area: area, Reach: 0.01}, turning)
	for i, age := range out.Ages {
		if age < 1 {
			rows = append(rows, row{out.Positions[i], out.Turns[i], age, out.Colors[i], out.Sizes[i]})
		}
	}
	return rows
}

func TestCullingKeepsEveryRowThatIsInSightAsItIs(t *testing.T) {
	window := batch.Bounds{Min: engine.Vec2{X: 100, Y: -30}, Max: engine.Vec2{X: 160, Y: 40}}
	var sent, all int
	turning := batch.Spinning
	stream(140, 150, func(pool *Pool) {
		turning = batch.Spinning + batch.AlongVelocity - turning // each in turn
		culled := drawn(pool, window, turning)
		whole := drawn(pool, window.Grown(1e4), turning)
		if len(whole) != pool.Count() {
			t.Fatalf("%d particles are drawn, and %d are alive", len(whole), pool.Count())
		}
		sent += len(culled)
		all += len(whole)
		for _, r := range whole {
			if len(culled) > 0 && culled[0] == r {
				culled = culled[1:]
			} else if window.Including(r.position) == window {
				t.Fatalf("%v is in sight, and was culled", r)
			}
		}
		if len(culled) > 0 {
			t.Fatalf("%v is drawn only when culling", culled[0])
		}
	})
	if sent == 0 || sent > all/4 {
		t.Errorf("%d of %d particles were sent", sent, all)
	}
}

func TestASlowStreamOutOfSightHoldsFewBlocks(t *testing.T) {
	pool := stream(5000, 1, func(*Pool) {})
	if blocks := len(pool.blocks) + len(pool.Spares.blocks); blocks > 3 || pool.Rows() > 130 {
		t.Errorf("%d blocks hold %d rows for %d particles", blocks, pool.Rows(), pool.Count())
	}
}
