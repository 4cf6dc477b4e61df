package launcher

import (
	"context"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

const (
	progressInterval = 5 * time.Second
	// minimizedRate is slow, but keeps the ticks of one frame under the engine's cap.
	minimizedRate = 30
)

// loop advances an app until it quits or should stop.
type loop struct {
	app   *engine.App
	limit number                 // of the tick counter
	over  func(*engine.App) bool // may be nil
	warn  func(string)           // takes checked mode's warnings
	watch func()                 // is called after each tick or frame; may be nil

	inspector *inspect.Inspector // runs the frames; may be nil
}

// display is what the loop needs of a window.
type display interface {
	Poll()
	Present() error
	RefreshRate() int
	Minimized() bool
}

// stepped passes on the warnings of a tick or a frame, and then its error.
func (l *loop) stepped(err error) error {
	for _, warning := range l.app.Warnings() {
		l.warn(warning)
	}
	if l.watch != nil {
		l.watch()
	}
	return err
}

func (l *loop) atLimit() bool { return l.limit.given && l.app.Ticks() >= l.limit.value }

func (l *loop) ended() bool { return l.atLimit() || l.over != nil && l.over(l.app) }

func (l *loop) finished(ctx context.Context) bool {
	if l.inspector != nil {
		return ctx.Err() != nil || l.inspector.Done()
	}
	return ctx.Err() != nil || l.app.Done() || l.ended()
}

func (l *loop) frame(elapsed time.Duration) error {
	if l.inspector != nil {
		return l.inspector.Frame(elapsed)
	}
	return l.app.Frame(elapsed)
}

// flatOut ticks without waiting. If draw is set, each tick gets a Draw phase, so
// that effects age as they would in a window; nothing is rasterised.
func (l *loop) flatOut(ctx context.Context, draw bool, progress func()) error {
	step := l.app.Tick
	if draw {
		// Frames interpolate from the tick before. From just short of a tick ahead,
		// each shows the tick that it ran.
		if err := l.app.Frame(l.app.Period() - 1); err != nil {
			return err
		}
		step = func() error { return l.app.Frame(l.app.Period()) }
	}
	reported := time.Now()
	for !l.finished(ctx) {
		if err := l.stepped(step()); err != nil {
			return err
		}
		if time.Since(reported) >= progressInterval {
			reported = time.Now()
			progress()
		}
	}
	return nil
}

// inRealTime shows frames at the display's rate, and at least one.
func (l *loop) inRealTime(ctx context.Context, window display) error {
	l.app.Drive(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if l.atLimit() { // in the middle of a frame
			return nil
		}
		return step(inputs)
	})
	last := time.Now()
	due := last
	for {
		window.Poll()
		now := time.Now()
		if err := l.stepped(l.frame(now.Sub(last))); err != nil {
			return err
		}
		last = now
		if err := window.Present(); err != nil || l.finished(ctx) {
			return err
		}

		// Just above the display's rate, so that vsync sets the pace where it works.
		rate := window.RefreshRate() + 1
		if window.Minimized() {
			rate = minimizedRate
		}
		due = due.Add(time.Second / time.Duration(rate))
		if wait := time.Until(due); wait > 0 {
			time.Sleep(wait)
		} else {
			due = time.Now() // a late frame is not made up for with a burst
		}
	}
}
