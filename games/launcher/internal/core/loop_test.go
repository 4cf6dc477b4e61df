package core

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// fakeDisplay counts frames, on the fake clock of package synctest.
type fakeDisplay struct {
	rate      int
	minimized bool
	cost      func(frame int) time.Duration // of presenting; may be nil
	frames    int
}

func (d *fakeDisplay) Poll()            {}
func (d *fakeDisplay) RefreshRate() int { return d.rate }
func (d *fakeDisplay) Minimized() bool  { return d.minimized }

func (d *fakeDisplay) Present() error {
	d.frames++
	if d.cost != nil {
		time.Sleep(d.cost(d.frames))
	}
	return nil
}

func newLoop(limit cli.Number) *Loop {
	return &Loop{app: engine.New(engine.Options{Workers: 1}), limit: limit, afterStep: func() {}}
}

// show runs an empty app on d for ten seconds and a last frame or two, or up to a
// limit, and returns its ticks.
func show(t *testing.T, d *fakeDisplay, limit cli.Number) (ticks uint64) {
	synctest.Test(t, func(t *testing.T) {
		// Timers that are due at the same instant fire in either order, so no frame may end on the deadline.
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second+time.Microsecond)
		defer cancel()
		l := newLoop(limit)
		if err := l.inRealTime(ctx, platform.SleepingLoop, d); err != nil {
			t.Fatal(err)
		}
		ticks = l.app.Ticks()
	})
	return ticks
}

func TestFramesAreLimitedAndTicksKeepTime(t *testing.T) {
	for name, c := range map[string]struct {
		display fakeDisplay
		frames  int
	}{
		"no vsync":     {fakeDisplay{rate: 60}, 610},
		"fast display": {fakeDisplay{rate: 144}, 1450},
		"vsync":        {fakeDisplay{rate: 60, cost: func(int) time.Duration { return time.Second / 60 }}, 600},
		"slow drawing": {fakeDisplay{rate: 60, cost: func(int) time.Duration { return time.Second / 25 }}, 250},
		"minimised":    {fakeDisplay{rate: 144, minimized: true}, 300},
	} {
		ticks := show(t, &c.display, cli.Number{})
		if frames := c.display.frames; frames < c.frames || frames > c.frames+2 || ticks < 600 || ticks > 602 {
			t.Errorf("%s: %d frames and %d ticks in ten seconds, want %d and 600", name, frames, ticks, c.frames)
		}
	}
}

func TestNoBurstOfFramesAfterAStall(t *testing.T) {
	d := fakeDisplay{rate: 60, cost: func(frame int) time.Duration {
		if frame == 1 {
			return 9 * time.Second
		}
		return 0
	}}
	show(t, &d, cli.Number{})
	if d.frames > 1+61+2 {
		t.Errorf("%d frames in the one second after a stall", d.frames)
	}
}

func TestSlowFramesDoNotTickPastTheLimit(t *testing.T) {
	for limit := range uint64(20) {
		d := fakeDisplay{rate: 60, cost: func(int) time.Duration { return 59 * time.Millisecond }}
		if ticks := show(t, &d, cli.Number{Value: limit, Given: true}); ticks != limit {
			t.Errorf("stopped at tick %d, want %d", ticks, limit)
		}
	}
}

func TestAHighTimeScaleDoesNotTickPastTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLoop(cli.Number{Value: 21, Given: true})
		l.app.SetTimeScale(16)
		if err := l.inRealTime(t.Context(), platform.SleepingLoop, &fakeDisplay{rate: 60}); err != nil || l.app.Ticks() != 21 {
			t.Errorf("stopped at tick %d, want 21; %v", l.app.Ticks(), err)
		}
	})
}

func TestHeadlessFrameShowsTheTickThatItRan(t *testing.T) {
	l := newLoop(cli.Number{Value: 5, Given: true})
	e := l.app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 60})
	var drawn engine.Vec2
	l.app.Add(engine.Draw, func(s *engine.System) func() {
		positions := archetype.ReadOf[engine.Position](s.Sim())
		motion := engine.NewInterpolator(s)
		return func() {
			p, _ := positions.Value(e)
			drawn = motion.Place(e, engine.Transform{Position: p.Vec()}).Position
		}
	})
	if err := l.flatOut(t.Context(), true); err != nil || drawn.X < 4.999 || drawn.X > 5.001 {
		t.Errorf("after five ticks of one unit, it is drawn at %v; %v", drawn, err)
	}
}

func TestLongHeadlessRunShowsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLoop(cli.Number{Value: 12, Given: true})
		l.Over = func(*engine.App) bool { time.Sleep(time.Second); return false }
		reports := 0
		l.Progress = func() { reports++ }
		if err := l.flatOut(t.Context(), false); err != nil || reports != 2 {
			t.Errorf("%d reports in twelve seconds, and %v; want 2", reports, err)
		}
	})
}
