package launcher

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	seekTime                   = 5 * time.Second
	slowestSpeed, fastestSpeed = 1.0 / 16, 16
)

// playback is a replay as it is watched.
type playback struct {
	*replay.Player     // nil without -replay
	last           int // the furthest position that is shown
	losses         int // how many have been reported
}

// stayOpen keeps a replay that ends by quitting from closing the window, by stopping a tick short.
func (p *playback) stayOpen(app *engine.App) {
	app.Drive(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if p.Position() >= p.last {
			return nil
		}
		return p.unlessQuitting(app, func() error { return step(inputs) })
	})
}

func (p *playback) unlessQuitting(app *engine.App, advance func() error) error {
	was := app.Done()
	if err := advance(); err != nil || was || !app.Done() {
		return err
	}
	p.last = max(p.Position()-1, 0)
	return p.Seek(p.last)
}

// controlPlayback is the system behind a replay's keys.
func (s *session[S]) controlPlayback(system *engine.System) func() {
	keys := engine.ReadResource[input.State](system)
	speed := 1.0
	paused := false
	seek := func(ticks int) {
		system.Afterwards(func(app *engine.App) error {
			p := &s.playback
			return p.unlessQuitting(app, func() error { return p.Seek(min(p.Position()+ticks, p.last)) })
		})
	}
	stride := int(seekTime / s.app.Period())
	controls := []struct {
		key input.Key
		act func()
	}{
		{input.KeySpace, func() { paused = !paused }},
		{input.KeyPeriod, func() { paused = true; system.SingleStep() }},
		{input.KeyComma, func() { paused = true; seek(-1) }},
		{input.KeyArrowUp, func() { speed = min(2*speed, fastestSpeed) }},
		{input.KeyArrowDown, func() { speed = max(speed/2, slowestSpeed) }},
		{input.KeyHome, func() { seek(-s.playback.last) }},
		{input.KeyArrowRight, func() { seek(stride) }},
		{input.KeyArrowLeft, func() { seek(-stride) }},
		{input.KeyEscape, system.Quit},
	}
	return func() {
		for _, control := range controls {
			if keys.Pressed(control.key) {
				control.act()
			}
		}
		system.SetTimeScale(speed)
		if paused {
			system.SetTimeScale(0)
		}
	}
}

// playbackStatus is the line that is shown over a replay.
func (s *session[S]) playbackStatus() string {
	state := fmt.Sprintf("%g×", s.app.TimeScale())
	switch {
	case s.playback.Position() >= s.playback.last:
		state = "ended"
	case s.app.TimeScale() == 0:
		state = "paused"
	}
	clock := func(ticks int) string {
		seconds := int((time.Duration(ticks) * s.app.Period()).Round(time.Millisecond).Seconds())
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("Replay %s / %s, tick %d, %s\n[Space] pause   [,] [.] step   [←] [→] seek   [↑] [↓] speed   [Esc] quit",
		clock(s.playback.Position()), clock(s.origin.replay.Length), s.app.Ticks(), state)
}
