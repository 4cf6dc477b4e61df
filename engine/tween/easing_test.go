package tween_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tween"
)

var nan = float32(math.NaN())

// textbook returns an easing as it is usually written, with the functions of package math.
func textbook(name string, x float64) float64 {
	pow, sin, pi := math.Pow, math.Sin, math.Pi
	halves := func(first, second float64) float64 {
		if x < 0.5 {
			return first
		}
		return second
	}
	bounce := func(x float64) float64 {
		switch {
		case x < 1/2.75:
			return 7.5625 * x * x
		case x < 2/2.75:
			return 7.5625*pow(x-1.5/2.75, 2) + 0.75
		case x < 2.5/2.75:
			return 7.5625*pow(x-2.25/2.75, 2) + 0.9375
		}
		return 7.5625*pow(x-2.625/2.75, 2) + 0.984375
	}
	const s, wide = 1.70158, 2.5949095
	wave := sin((20*x - 11.125) * 2 * pi / 4.5)
	return map[string]float64{
		"Linear": x,
		"InQuad": x * x, "OutQuad": x * (2 - x), "InOutQuad": halves(2*x*x, 1-pow(2-2*x, 2)/2),
		"InCubic": pow(x, 3), "OutCubic": 1 - pow(1-x, 3), "InOutCubic": halves(4*pow(x, 3), 1-pow(2-2*x, 3)/2),
		"InQuart": pow(x, 4), "OutQuart": 1 - pow(1-x, 4), "InOutQuart": halves(8*pow(x, 4), 1-pow(2-2*x, 4)/2),
		"InSine": 1 - math.Cos(x*pi/2), "OutSine": sin(x * pi / 2), "InOutSine": (1 - math.Cos(pi*x)) / 2,
		"InExpo": pow(2, 10*x-10), "OutExpo": 1 - pow(2, -10*x), "InOutExpo": halves(pow(2, 20*x-10)/2, 1-pow(2, 10-20*x)/2),
		"InCirc": 1 - math.Sqrt(1-x*x), "OutCirc": math.Sqrt(1 - pow(x-1, 2)),
		"InOutCirc": halves((1-math.Sqrt(1-4*x*x))/2, (1+math.Sqrt(1-pow(2-2*x, 2)))/2),
		"InBack":    (s+1)*pow(x, 3) - s*x*x, "OutBack": 1 + (s+1)*pow(x-1, 3) + s*pow(x-1, 2),
		"InOutBack":    halves(2*x*x*((wide+1)*2*x-wide), pow(2*x-2, 2)*((wide+1)*(2*x-2)+wide)/2+1),
		"InElastic":    -pow(2, 10*x-10) * sin((10*x-10.75)*2*pi/3),
		"OutElastic":   pow(2, -10*x)*sin((10*x-0.75)*2*pi/3) + 1,
		"InOutElastic": halves(-pow(2, 20*x-10)*wave/2, pow(2, 10-20*x)*wave/2+1),
		"InBounce":     1 - bounce(1-x), "OutBounce": bounce(x), "InOutBounce": halves((1-bounce(1-2*x))/2, (1+bounce(2*x-1))/2),
	}[name]
}

func TestEasingsMatchTheirTextbookForms(t *testing.T) {
	for e := range tween.InOutBounce + 1 {
		for i := 1; i < 200; i++ {
			x := float32(i) / 200
			want := textbook(e.String(), float64(x))
			if got := e.At(x); !(math.Abs(float64(got)-want) < 1e-7) {
				t.Fatalf("%v.At(%v) = %v, want %v", e, x, got, want)
			}
		}
		for x, want := range map[float32]float32{-1: 0, 0: 0, nan: 0, 1: 1, 7: 1} {
			equal(t, fmt.Sprintf("%v.At(%v)", e, x), e.At(x), want)
		}
	}
}

func TestEasingsAreWrittenAndReadByName(t *testing.T) {
	for e := range tween.InOutBounce + 1 {
		text, err := json.Marshal(e)
		must(t, err)
		var read tween.Easing
		must(t, json.Unmarshal(text, &read))
		equal(t, string(text), read, e)
	}
	equal(t, "names", fmt.Sprint(tween.InQuad, tween.OutCirc, tween.InOutBack, tween.InOutBounce), "InQuad OutCirc InOutBack InOutBounce")

	var e tween.Easing
	must(t, e.UnmarshalText([]byte("in-out sine")))
	equal(t, "a loosely written name", e, tween.InOutSine)
	err := e.UnmarshalText([]byte("Wobble"))
	if err == nil || !strings.Contains(err.Error(), `"Wobble"`) || !strings.Contains(err.Error(), "Elastic, Bounce") {
		t.Errorf("an unknown name gave %v", err)
	}
	equal(t, "the easing after an error", e, tween.InOutSine)
}

func TestAnUnknownEasingIsRefused(t *testing.T) {
	unknown := tween.InOutBounce + 1
	if _, err := unknown.MarshalText(); err == nil {
		t.Error("it has a name")
	}
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "Easing(28) is not an easing") {
			t.Errorf("At panicked with %q", message)
		}
	}()
	unknown.At(0)
}
