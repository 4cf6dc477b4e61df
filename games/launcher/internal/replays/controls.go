package replays

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

// This file is the user interface of -replay in a window: the keys that pause, step, seek and change the speed, and the
// status bar.

const (
	seekTime     = 5 * time.Second // how far an arrow key seeks
	slowestSpeed = 1.0 / 16
	fastestSpeed = 16

	keyHelp = "[Space] pause   [,] [.] step   [←] [→] seek   [↑] [↓] speed   [Esc] quit"
)

// attachKeys adds the system behind a replay's keys.
func (f *feature) attachKeys(r *core.Run) {
	if r.Headless || f.playback == nil {
		return
	}
	c := &controls{playback: f.playback, speed: 1, stride: int(seekTime / r.App.Period())}
	r.App.Add(engine.Sample, c.system, engine.Named("launcher.playback"))
}

// controls is the state of the system behind a replay's keys.
type controls struct {
	*playback     // gives player, which plays the replay, and last, the furthest position shown, in ticks
	stride    int // the ticks in seekTime
	speed     float64
	paused    bool
}

func (c *controls) system(s *engine.System) func() {
	keys := engine.ReadResource[input.State](s)
	return func() {
		if keys.Pressed(input.KeySpace) {
			c.paused = !c.paused
		}
		if keys.Pressed(input.KeyPeriod) {
			c.paused = true
			s.SingleStep()
		}
		if keys.Pressed(input.KeyComma) {
			c.paused = true
			c.seekBy(s, -1)
		}
		if keys.Pressed(input.KeyArrowUp) {
			c.speed = min(2*c.speed, fastestSpeed)
		}
		if keys.Pressed(input.KeyArrowDown) {
			c.speed = max(c.speed/2, slowestSpeed)
		}
		if keys.Pressed(input.KeyHome) {
			c.seekBy(s, -c.last) // back by the whole length, so to the start
		}
		if keys.Pressed(input.KeyArrowRight) {
			c.seekBy(s, c.stride)
		}
		if keys.Pressed(input.KeyArrowLeft) {
			c.seekBy(s, -c.stride)
		}
		if keys.Pressed(input.KeyEscape) {
			s.Quit()
		}

		s.SetTimeScale(c.speed)
		if c.paused {
			s.SetTimeScale(0)
		}
	}
}

// seekBy moves the playback by a number of ticks, backwards if that is negative. The seek is put off until the phase
// has ended, since no system may run while the app is restored. withoutQuitting stops it short of a tick in
// which the recorded game quits, which would close the window.
func (c *controls) seekBy(s *engine.System, ticks int) {
	s.Afterwards(func(app *engine.App) error {
		position := min(c.player.Position()+ticks, c.last)
		return c.withoutQuitting(app, func() error { return c.player.Seek(position) })
	})
}

// status is the bar that is shown over a replay.
func (f *feature) status(r *core.Run) core.Message {
	p := f.playback
	if p == nil || !r.Visible {
		return core.Message{}
	}
	m := core.Message{
		Kind:     core.ReplayPlaying,
		Position: time.Duration(p.player.Position()) * r.App.Period(),
		Length:   time.Duration(p.replay.Length) * r.App.Period(),
		Speed:    r.App.TimeScale(),
	}

	state := fmt.Sprintf("%g×", m.Speed)
	switch {
	case p.player.Position() >= p.last:
		m.Kind = core.ReplayEnded
		state = "ended"
	case m.Speed == 0:
		m.Kind = core.ReplayPaused
		state = "paused"
	}
	m.Text = fmt.Sprintf("Replay %s / %s, tick %d, %s\n%s", clock(m.Position), clock(m.Length), r.App.Ticks(), state, keyHelp)
	return m
}

// clock writes a time as minutes and seconds.
func clock(d time.Duration) string {
	seconds := int(d.Round(time.Millisecond).Seconds()) // 60 ticks fall just short of a second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
