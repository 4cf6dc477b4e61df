package tween_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"image/color"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type number = tween.Tween[float32]

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestTimings(t *testing.T) {
	for name, c := range map[string]struct {
		tween number
		want  string // the value after each half second, with a full stop if the tween is done
	}{
		"zero":            {number{}, "0. 0. "},
		"plain":           {number{From: 2, To: 10, Seconds: 2}, "4 6 8 10. 10. "},
		"eased":           {number{To: 16, Seconds: 2, Easing: tween.InQuad}, "1 4 9 16. "},
		"delayed":         {number{To: 8, Seconds: 1, Delay: 1}, "0 0 4 8. "},
		"repeated":        {number{To: 8, Seconds: 1, Delay: 0.5, Repeat: 1}, "0 4 0 4 8. 8. "},
		"there and back":  {number{To: 16, Seconds: 1, Easing: tween.InQuad, PingPong: true, Repeat: 1}, "4 16 4 0 4 16 4 0. 0. "},
		"endless":         {number{To: 8, Seconds: 1, Delay: 0.5, Repeat: tween.Forever, PingPong: true}, "0 4 8 4 0 4 8 4 0 4 "},
		"under one step":  {number{To: 6, Seconds: 0.1875, Repeat: tween.Forever}, "4 2 0 4 "},
		"only a delay":    {number{To: 8, Delay: 1, Repeat: tween.Forever}, "0 8. 8. "},
		"negative times":  {number{To: 8, Seconds: -1, Delay: -1}, "8. "},
		"NaN times":       {number{To: 8, Seconds: nan, Delay: nan}, "8. "},
		"infinitely slow": {number{To: 8, Seconds: float32(math.Inf(1))}, "0 0 "},
	} {
		got := ""
		for len(got) < len(c.want) {
			value := c.tween.Advance(0.5)
			equal(t, name+": Value", c.tween.Value(), value)
			got += fmt.Sprint(value) + map[bool]string{false: " ", true: ". "}[c.tween.Done()]
		}
		equal(t, name, got, c.want)
	}
}

func TestATweenEndsExactlyAndInTheRightTick(t *testing.T) {
	for _, rate := range []float32{24, 30, 50, 60, 120, 144, 1000} {
		for ticks := 1; ticks < 100; ticks++ {
			fade := number{From: 1e9, To: 0.1, Seconds: float32(ticks) / rate, Delay: 7 / rate, Repeat: 2, Easing: tween.OutElastic}
			steps := 0
			for ; !fade.Done(); steps++ {
				fade.Advance(1 / rate)
			}
			equal(t, "ticks", steps, 7+3*ticks)
			equal(t, "the last value", fade.Value(), 0.1)

			ended := fade
			fade.Advance(1)
			equal(t, "a tween that has ended", fade, ended) // or its hash would change for ever
			fade.Reset()
			equal(t, "the first value", fade.Value(), 1e9)
		}
	}
}

func TestAnEndlessTweenDoesNotDrift(t *testing.T) {
	pulse := number{To: 1, Seconds: 0.1, Repeat: tween.Forever, PingPong: true}
	for range 12*10_000 + 6 {
		pulse.Advance(1.0 / 60)
	}
	equal(t, "the value at a turn", pulse.Value(), 1)
}

func TestBadStepsCountAsNoTime(t *testing.T) {
	pulse := number{To: 8, Seconds: 1, Repeat: tween.Forever, Elapsed: 0.5}
	for _, step := range []float32{-1, nan, float32(math.Inf(1))} {
		equal(t, fmt.Sprint("Advance of ", step), pulse.Advance(step), 4)
	}
}

func TestRetargetGoesOnFromThePresentValue(t *testing.T) {
	slide := tween.Tween[engine.Position]{To: engine.Position{X: 8, Y: -4}, Seconds: 1}
	equal(t, "half way", slide.Advance(0.5), engine.Position{X: 4, Y: -2})
	for _, want := range []engine.Position{{X: 2, Y: 4}, {Y: 10}, {Y: 10}} {
		slide.Retarget(engine.Position{Y: 10})
		equal(t, "the position", slide.Advance(0.5), want)
	}
}

func TestLerp(t *testing.T) {
	type metres float32
	equal(t, "a number past its end", tween.Lerp[metres](2, 4, 1.5), 5)
	equal(t, "the widest range", tween.Lerp[float32](-math.MaxFloat32, math.MaxFloat32, 0.5), 0)

	from, to := color.NRGBA{R: 10, G: 200, B: 100, A: 255}, color.NRGBA{R: 250, G: 20, B: 101}
	equal(t, "a colour", tween.Lerp(from, to, 0.5), color.NRGBA{R: 130, G: 110, B: 101, A: 128})
	equal(t, "an overshoot", tween.Lerp(from, to, 1.25), color.NRGBA{R: 255, B: 101})
	equal(t, "a black that has faded", tween.Lerp(color.NRGBA{A: 255}, color.NRGBA{}, 1), color.NRGBA{B: 1})
}

// The digest must be the same on every processor; make test also runs this on arm64. Elapsed is in it because a
// float64 shows a fused multiply-add that rounding to float32 would nearly always hide.
func TestResultsArePinned(t *testing.T) {
	digest := fnv.New64a()
	for e := range tween.InOutBounce + 1 {
		move := tween.Tween[engine.Vec2]{
			From: engine.Vec2{X: -3.3, Y: 1e4}, To: engine.Vec2{X: 7.1, Y: 0.01},
			Seconds: 0.37, Delay: 0.11, Repeat: tween.Forever, PingPong: e%2 == 0, Easing: e,
		}
		fade := tween.Tween[color.NRGBA]{From: color.NRGBA{R: 3, G: 250}, To: color.NRGBA{R: 200, A: 255}, Seconds: 1.3, Repeat: 2, Easing: e}
		for range 600 {
			for _, v := range []any{move.Advance(1.0 / 144), move.Elapsed, fade.Advance(1.0 / 144), fade.Elapsed} {
				must(t, binary.Write(digest, binary.LittleEndian, v))
			}
		}
	}
	equal(t, "the digest", fmt.Sprintf("%016x", digest.Sum64()), "943dae42284cdd12")
}

func TestAdvancingAllocatesNothing(t *testing.T) {
	move := tween.Tween[engine.Vec2]{To: engine.Vec2{X: 1}, Seconds: 0.1, Repeat: tween.Forever, Easing: tween.InOutElastic}
	equal(t, "allocations", allocs.PerRun(100, func() { move.Advance(0.03) }), 0)
}

func BenchmarkAdvance(b *testing.B) {
	for _, e := range []tween.Easing{tween.Linear, tween.OutCubic, tween.InOutElastic} {
		b.Run(e.String(), func(b *testing.B) {
			move := tween.Tween[engine.Vec2]{To: engine.Vec2{X: 1}, Seconds: 1, Repeat: tween.Forever, Easing: e}
			for b.Loop() {
				move.Advance(1.0 / 60)
			}
		})
	}
}
