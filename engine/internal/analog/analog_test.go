package analog

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// Peers pack what they have unpacked, so a value that moved in doing so would split a match.
func TestEveryStoredValueIsRefusedOrPacksToItself(t *testing.T) {
	for i := range 1 << 16 {
		data := []byte{byte(i), byte(i >> 8), byte(i), byte(i >> 8)}
		w := codec.Wire{Data: data, Reading: true}
		var p Packed
		p.Code(&w)
		x, y := p.Stick()
		if tooLong := math.Hypot(float64(x), float64(y)) > 1+1e-6; tooLong != (w.End() != nil) {
			t.Fatalf("the stick (%v, %v) gave the error %v", x, y, w.Err)
		}
		if again := Pack(x, y, p.Left(), p.Right()); w.Err == nil && again != p {
			t.Fatalf("%v packs to %v", p, again)
		}
	}
}

func TestAFullLeanKeepsItsDirection(t *testing.T) {
	for step := range 3600 {
		sin, cos := math.Sincos(float64(step) * math.Pi / 1800)
		for _, length := range []float64{1, 5, 1e30} {
			p := Pack(float32(cos*length), float32(sin*length), 0, 0)
			x, y := p.Stick()
			if miss := math.Hypot(float64(x)-cos, float64(y)-sin); p.tooLong() || miss > 1.5/stickSteps {
				t.Fatalf("(%v, %v) times %v became (%v, %v)", cos, sin, length, x, y)
			}
		}
	}
}

func TestValuesOutOfRange(t *testing.T) {
	nan := float32(math.NaN())
	inf := float32(math.Inf(1))
	if got := Pack(nan, -inf, nan, inf); got != (Packed{y: -stickSteps, right: triggerSteps}) {
		t.Errorf("NaN and infinity became %v", got)
	}
	if got := Pack(0, 0, -1, 0); got != (Packed{}) {
		t.Errorf("a negative trigger became %v", got)
	}
}
