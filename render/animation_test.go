package render

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestFramesChangeOnTheirTicksAtAnyRate(t *testing.T) {
	for _, rate := range []int{25, 50, 60, 144} {
		for mode, frames := range map[Playback][]int{Loop: {5, 6, 7}, PingPong: {5, 6, 7, 6}} {
			a := Animation{First: 5, Frames: 3, FPS: 10, Mode: mode}
			for tick := range 200_000 {
				if got, want := a.Frame(), frames[tick*10/rate%len(frames)]; got != want || a.Done() {
					t.Fatalf("mode %d, tick %d of %d a second: frame %d, want %d", mode, tick, rate, got, want)
				}
				a.advance(1 / float32(rate))
			}
		}
	}
}

func TestOddAnimationsStayOnTheirFrames(t *testing.T) {
	nan := math.NaN()
	inf := math.Inf(1)
	for _, a := range []Animation{
		{}, {Frames: 1, FPS: 9, Mode: PingPong}, {Frames: -3, FPS: 9}, {Frames: 3, FPS: -9}, {Frames: 3, FPS: float32(nan)},
		{Frames: 3, FPS: float32(inf)}, {Frames: 3, Progress: inf}, {Frames: 3, Progress: -4}, {Frames: 3, FPS: 1e30, Mode: 77},
	} {
		for range 3 {
			if got := a.Frame(); got < 0 || got >= max(a.Frames, 1) {
				t.Errorf("%+v shows frame %d", a, got)
			}
			a.advance(0.1)
		}
	}
}

func TestPlayRestartsOnlyAnotherAnimation(t *testing.T) {
	a := Animation{Frames: 4, FPS: 8, Progress: 2}
	a.Play(Animation{Frames: 4, FPS: 16})
	if a.Frame() != 2 || a.FPS != 16 {
		t.Errorf("the same frames, faster: %+v", a)
	}
	a.Play(Animation{First: 4, Frames: 4})
	if a.Frame() != 4 {
		t.Errorf("other frames: %+v", a)
	}
}

func TestSimulatedAnimationsPauseRewindAndNeedNoRenderer(t *testing.T) {
	var hashes []engine.Hash
	for _, drawn := range []bool{false, true} {
		app := engine.New(engine.Options{SyncTest: true})
		app.SetChecked(true)
		Animate(app)
		Animate(app)
		if drawn {
			Install(app)
		}
		blast := Animation{Frames: 10, FPS: 10, Mode: Once}
		e := app.Sim().Spawn(engine.Position{}, Sprite{}, blast, Overlays{3: {Animation: blast}}, Shader{}.With("k", 1))
		run := func(ticks, frame int, done bool) {
			t.Helper()
			for range ticks {
				must(t, app.Frame(app.Period()))
			}
			a := archetype.Of[Animation](app.Sim()).Get(e)
			overlay := archetype.Of[Overlays](app.Sim()).Get(e)[3].Animation
			if a.Frame() != frame || a.Done() != done || overlay != *a {
				t.Errorf("tick %d: %+v and %+v, want frame %d", app.Ticks(), *a, overlay, frame)
			}
		}
		run(30, 5, false)
		var middle engine.Snapshot
		must(t, middle.Take(app))
		run(29, 9, false)
		run(1, 9, true)
		run(9, 9, true)
		must(t, middle.Restore(app))
		run(6, 6, false)
		engine.PauseOf(app.Sim()).Turn(true)
		run(20, 6, false)
		hash, err := app.Hash()
		must(t, err)
		hashes = append(hashes, hash)
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Errorf("drawing changes the hash: %v", hashes)
	}
}

func TestPresentedAnimationsFollowRealTime(t *testing.T) {
	app, _ := newApp()
	e := app.View().Spawn(Animation{Frames: 9, FPS: 240})
	must(t, app.Frame(app.Period()*5/8))
	if got := archetype.Of[Animation](app.View()).Get(e).Frame(); got != 2 {
		t.Errorf("frame %d before the first tick", got)
	}
}

func TestAnimationsThatNothingAdvancesAreExplained(t *testing.T) {
	for _, part := range []any{Animation{Frames: 2}, Overlays{{Animation: Animation{Frames: 2}}}} {
		app, _ := newApp()
		app.Sim().Spawn(Overlays{})
		frame(t, app)
		app.Sim().Spawn(part)
		if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), "call render.Animate") {
			t.Errorf("%T: got %v", part, err)
		}
	}
}

func TestTheFrameThatIsDrawnIsTheAnimationsFrame(t *testing.T) {
	for _, progress := range []float64{-1, 0, 0.5, 0.99995, 2, 2.99995, 3, 3.5, 4, 1e18, math.NaN()} {
		for i := range 3 * 5 {
			a := Animation{First: 7, Frames: i/3 - 1, Mode: Playback(i % 3), Progress: progress}
			var list batch.List
			records, first := list.Sprites(1)
			records[0].Frame = 99
			want := 99
			if a.Frames > 0 {
				want = a.Frame()
			}
			animateSprites(batch.RecordsAt[batch.Sprite](&list, first, len(records), batch.SpriteWords), []int32{0}, []Animation{a})
			if int(records[0].Frame) != want {
				t.Errorf("%+v draws frame %d, want %d", a, records[0].Frame, want)
			}
		}
	}
}

func TestPlayFromStartRepeatsWhatPlayLeavesEnded(t *testing.T) {
	swing := Animation{First: 4, Frames: 3, FPS: 10, Mode: Once}
	a := swing
	a.advance(1)
	a.Play(swing)
	if !a.Done() || a.Frame() != 6 {
		t.Errorf("after Play, the frame is %d and Done is %v", a.Frame(), a.Done())
	}
	for _, next := range []Animation{swing, a} {
		a.advance(1)
		a.PlayFromStart(next)
		if a != swing {
			t.Errorf("after PlayFromStart of %+v, got %+v", next, a)
		}
	}
}
