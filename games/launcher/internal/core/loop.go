package core

import (
	"context"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file is the main loop, in two forms: inRealTime paces frames by the clock, and flatOut ticks as fast as it can.

const (
	progressInterval = 5 * time.Second
	// minimizedRate is the frames a second while the window is minimised. It is low, but high enough that a frame's
	// ticks stay under the engine's limit for one frame.
	minimizedRate = 30
)

// WatchedRate is the [Loop.Rate] of a run that has no visible window, but that a person follows through a tool. Such a run
// would otherwise go as fast as possible.
const WatchedRate = 60

// Loop advances an app until it quits or should stop. A feature's Start hook may set its fields.
type Loop struct {
	// Over, if set, ends the run when it returns true.
	Over func(*engine.App) bool
	// Rate, if set, makes a run without a visible window keep to real time, at so many frames a second.
	Rate int
	// Progress, if set, is called every few seconds in a run without a visible window.
	Progress func()
	// Controller, if set, runs the frames in place of the app, and its Done replaces the app's Done, Over and -ticks.
	Controller Controller

	app       *engine.App
	limit     cli.Number // the value of -ticks: the tick at which to stop
	afterStep func()     // called after each tick or frame
	suspended bool       // the platform has stopped the loop since the last frame
	reported  time.Time  // when Progress was last due
}

// Controller wraps the app's frames. The inspector, a debugging tool, implements it, in order to pause and rewind.
type Controller interface {
	Frame(elapsed time.Duration) error
	Done() bool
}

// AtLimit reports whether the tick counter has reached -ticks.
func (l *Loop) AtLimit() bool { return l.limit.Given && l.app.Ticks() >= l.limit.Value }

// AtEnd reports whether the run has reached -ticks, or is over.
func (l *Loop) AtEnd() bool { return l.AtLimit() || l.Over != nil && l.Over(l.app) }

func (l *Loop) done(ctx context.Context) bool {
	switch {
	case ctx.Err() != nil:
		return true
	case l.Controller != nil:
		return l.Controller.Done()
	}
	return l.app.Done() || l.AtEnd()
}

func (l *Loop) frame(elapsed time.Duration) error {
	if l.Controller != nil {
		return l.Controller.Frame(elapsed)
	}
	return l.app.Frame(elapsed)
}

// reportProgress calls Progress if it is due.
func (l *Loop) reportProgress() {
	if l.Progress != nil && time.Since(l.reported) >= progressInterval {
		l.reported = time.Now()
		l.Progress()
	}
}

// flatOut ticks without waiting. If draw is set, each tick gets a Draw phase, so
// that effects age as they would in a window; nothing is rasterised.
func (l *Loop) flatOut(ctx context.Context, draw bool) error {
	step := l.app.Tick
	if draw {
		// A frame draws a point between the last two ticks. Starting just short
		// of a whole tick (by 1 ns) makes that point the tick which the frame has run.
		if err := l.app.Frame(l.app.Period() - 1); err != nil {
			return err
		}
		step = func() error { return l.app.Frame(l.app.Period()) }
	}

	l.reported = time.Now()
	for !l.done(ctx) {
		err := step()
		l.afterStep()
		if err != nil {
			return err
		}
		l.reportProgress()
	}
	return nil
}

// display is what the loop needs of a window.
type display interface {
	Poll()
	Present() error
	RefreshRate() int
	Minimized() bool
}

// inRealTime shows frames at the display's rate, and always at least one frame. platformLoop calls its argument once
// for each frame. That function returns how many frames a second it wants, and whether the loop is done.
func (l *Loop) inRealTime(ctx context.Context, platformLoop func(platform.Frame), window display) (err error) {
	// One frame may run several ticks, so the limit is checked before each. A driver wraps every tick, which runs
	// only if the driver calls step.
	l.app.AddDriver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if l.AtLimit() {
			return nil
		}
		return step(inputs)
	})

	last := time.Now()
	l.reported = last
	finished := false
	show := func() {
		if finished { // the run has ended during a drag, and waits for Poll to return
			return
		}
		now := time.Now()
		if l.suspended { // the time in between does not count, or the game would catch up in a burst of ticks
			l.suspended = false
			last = now
		}
		err = l.frame(now.Sub(last))
		last = now
		l.afterStep()
		if err == nil {
			err = window.Present()
		}
		finished = err != nil || l.done(ctx)
	}
	if dragger, ok := window.(platform.Dragger); ok {
		dragger.OnDrag(show)
	}

	platformLoop(func() (rate int, done bool) {
		window.Poll()
		show()
		switch {
		case finished:
			return 0, true
		case window.Minimized():
			return minimizedRate, false
		}
		// Just above the display's rate, so that vsync sets the pace where it works.
		return window.RefreshRate() + 1, false
	})
	return err
}

// noDisplay is the display of a run that keeps to real time, but is not shown.
type noDisplay struct{ loop *Loop }

func (d *noDisplay) Poll()            { d.loop.reportProgress() }
func (d *noDisplay) Present() error   { return nil }
func (d *noDisplay) RefreshRate() int { return d.loop.Rate }
func (d *noDisplay) Minimized() bool  { return false }
