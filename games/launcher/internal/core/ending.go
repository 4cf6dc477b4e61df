package core

import (
	"errors"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file runs a game's loop and then ends the run, by calling the Stop, Save and Finish hooks of each [Feature],
// such as saves or replays.

// errPanicked is the failure that is passed to end when a panic outside any system unwinds the run.
var errPanicked = errors.New("the game panicked")

// play runs the loop, and ends the run however the loop stops.
func (r *Run) play() (err error) {
	failure := errPanicked // unless the loop returns
	defer func() { err = r.end(failure) }()

	if suspender, ok := r.Platform.(platform.Suspender); ok {
		suspender.OnSuspend(r.suspend)
	}
	switch {
	case r.Visible: // the window is on a display
		failure = r.Loop.inRealTime(r.Context, r.Platform.Loop, r.Window)
	case r.Loop.Rate > 0: // no visible window, but a feature needs real time, as network play does
		failure = r.Loop.inRealTime(r.Context, r.Platform.Loop, &noDisplay{loop: &r.Loop})
	default: // as fast as possible; an offscreen window, if there is one, still needs the Draw phase
		failure = r.Loop.flatOut(r.Context, r.Window != nil)
	}
	return failure
}

// suspend is called when the platform stops the loop, and may never go on with it.
func (r *Run) suspend() {
	r.Loop.suspended = true
	for _, f := range r.Features {
		if f.Suspend != nil {
			f.Suspend(r)
		}
	}
}

// end finishes a run whose loop has stopped. failure is the loop's error, or nil. Saving comes before printing and
// drawing, since those can block or fail: standard error may be a full pipe, and the window may be gone.
func (r *Run) end(failure error) error {
	r.Log.Hold() // buffers standard error; withCleanup flushes it once every file is written

	// One feature's error must not keep the next from saving, so every hook is called.
	for _, f := range r.Features {
		if f.Stop != nil {
			failure = errors.Join(failure, f.Stop(r))
		}
	}
	var unwritten error // the errors of the Save and Finish hooks
	for _, f := range r.Features {
		if f.Save != nil {
			unwritten = errors.Join(unwritten, f.Save(r, failure))
		}
	}
	if failure != nil {
		return errors.Join(failure, unwritten)
	}

	if r.Interrupted() {
		r.Say("interrupted at tick %d", r.App.Ticks())
	}
	for _, f := range r.Features {
		if f.Finish != nil {
			unwritten = errors.Join(unwritten, f.Finish(r))
		}
	}
	if unwritten != nil {
		return unwritten
	}
	return r.drawExiting()
}

// drawExiting quits the app. If there is a window, it then sends launcher.Exiting, and runs one last Draw phase in
// which the presentation can read that event.
func (r *Run) drawExiting() error {
	r.App.Quit()
	if r.Window == nil {
		return nil
	}
	r.sendExiting(struct{}{})
	err := r.App.Frame(0)
	r.afterStep()
	return err
}
