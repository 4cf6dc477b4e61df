package render

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// flames returns the intensities of some lights over ten seconds. They are entities of both worlds that share a place and
// their indices, and the canvas's lights on a grid of tiles.
func flames(t *testing.T, light Light) [][]float32 {
	t.Helper()
	app, list := newApp()
	for range 4 {
		app.Sim().Spawn(engine.Position{}, light)
		app.View().Spawn(engine.Position{}, light)
	}
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			for _, at := range []engine.Vec2{{}, {X: 16}, {X: 32}, {Y: 16}} {
				canvas.Light(light, at, 0)
			}
		}
	})
	series := make([][]float32, 12)
	for range 300 {
		must(t, app.Frame(time.Second/30))
		for i, shown := range list.Lights.All {
			series[i] = append(series[i], shown.Color[0])
		}
	}
	return series
}

func TestFlamesWaverWithinTheirFractionOutOfStepAndRepeatably(t *testing.T) {
	torch := Light{Radius: 10, Intensity: 2, Flicker: 0.25}
	all := flames(t, torch)
	for i, flame := range all {
		if low, high := slices.Min(flame), slices.Max(flame); low < 1.5 || low > 1.6 || high < 2.4 || high > 2.5 {
			t.Errorf("light %d goes from %v to %v", i, low, high)
		}
		for j, other := range all[:i] {
			var apart float32
			for k := range flame {
				apart = max(apart, abs(flame[k]-other[k]))
			}
			if apart < 0.15 {
				t.Errorf("lights %d and %d differ by at most %v", i, j, apart)
			}
		}
	}
	if !reflect.DeepEqual(all, flames(t, torch)) {
		t.Error("a second run differs")
	}
}

func TestAFlickerOutOfRangeIsClamped(t *testing.T) {
	factor := func(flicker float32, seconds float64) float32 {
		light := Light{Flicker: flicker}
		return light.flicker(seconds, vec(3, 4))
	}
	if factor(-1, 1) != 1 || factor(float32(math.NaN()), 1) != 1 || factor(50, 1) != factor(1, 1) {
		t.Errorf("got %v, %v and %v", factor(-1, 1), factor(float32(math.NaN()), 1), factor(50, 1))
	}
	if jump := abs(factor(1, 3600) - factor(1, 0)); jump > 1e-4 {
		t.Errorf("a flame jumps by %v when the time wraps", jump)
	}
}
