package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// Run is one app, from its building to its end. Each hook of a [Feature] is given it.
type Run struct {
	*Program
	Context context.Context // cancelled when the program is asked to end
	Log     *HoldWriter     // standard error, which is held while the run ends

	First       bool     // no run came before this one
	LastFailure error    // why the run before this one ended, if it failed
	Settings    Settings // the player's, as they were when the run began

	// What the features tell the core and each other. Each is set by Check or Open, unless it says otherwise.
	NeedsPicture bool // the presentation is drawn even with -headless, and even without a display
	HasOwnEnd    bool // a headless run needs neither -ticks nor the game's Over
	Replaying    bool // the input comes from a replay
	Online       bool // this is a network match
	Disconnected bool // set by Stop: the run's failure is the network's, so the state is sound
	// Playback is set when the app starts, if a replay drives it.
	Playback Playback
	// WantsNext, if set, reports whether another run is to follow one that ends with the given failure, or with nil.
	WantsNext func(failure error) bool

	// What the core fills in as the run goes on.
	Origin       Origin
	Setup        Setup
	App          *engine.App
	LiveSettings Settings        // the presentation's resource, which menus change; nil if nothing is drawn
	Window       platform.Window // nil if nothing is drawn
	Visible      bool            // the window is on a display
	Loop         Loop
	Notice       Notice

	stderr      *interruptibleWriter // behind Log
	accepted    bool                 // the run has passed every check, and reached its loop
	deferred    []func() error
	sendExiting func(struct{})
	summary     []byte // as it will be printed
}

// Playback is a replay's player, as far as other features need it. Positions are in ticks from the replay's start.
type Playback interface {
	Position() int
	Seek(position int) error
}

func (p *Program) newRun(ctx context.Context, settings Settings) *Run {
	stderr := &interruptibleWriter{to: p.Stderr, interrupted: ctx.Done()}
	return &Run{Program: p, Context: ctx, Log: &HoldWriter{To: stderr}, stderr: stderr, Settings: settings}
}

// Interrupted reports whether the program has been asked to end, as by Ctrl-C.
func (r *Run) Interrupted() bool { return r.Context.Err() != nil }

// IsFollowed reports whether another run follows this one, if it ends with the given failure or with nil.
func (r *Run) IsFollowed(failure error) bool {
	return !r.Interrupted() && r.WantsNext != nil && r.WantsNext(failure)
}

// next makes the run that follows this one. It begins with the settings as the menus have left them.
func (r *Run) next(failure error) *Run {
	r.dropUsedFiles()
	settings := r.Settings
	if r.LiveSettings != nil {
		settings = r.LiveSettings
	}
	next := r.newRun(r.Context, shallowCopy(settings))
	next.LastFailure = failure
	return next
}

// Defer has cleanup called when the run ends, even by a panic. As with Go's defer, the
// latest comes first. An error from it fails the run.
//
// What is deferred in Start comes before the systems' exit hooks. What is deferred in Prepare comes after them,
// while the window is still open. What is deferred in Open or Origin comes after the window and the outputs are closed.
func (r *Run) Defer(cleanup func() error) { r.deferred = append(r.deferred, cleanup) }

// withCleanup does work, and then all that has been deferred. Only then does it let held messages through.
func (r *Run) withCleanup(work func() error) (err error) {
	defer r.stderr.wait()
	defer func() { _ = r.Log.Release() }() // there is nowhere left to complain
	defer r.cleanUp(0, &err)
	return work()
}

// cleanUp calls all but the first keep of the deferred functions, the latest first, and adds their errors to *err.
func (r *Run) cleanUp(keep int, err *error) {
	last := len(r.deferred) - 1
	if last < keep {
		return
	}
	cleanup := r.deferred[last]
	r.deferred = r.deferred[:last]

	defer r.cleanUp(keep, err) // so that the rest run even if this one panics
	*err = errors.Join(*err, cleanup())
}

// run opens the files, builds the app, and plays it.
func (r *Run) run() (err error) {
	if err := r.each(func(f Feature) Hook { return f.Open }); err != nil {
		return err
	}
	if err := r.findOrigin(); err != nil {
		return err
	}

	// An output that fails as it is closed often repeats the run's own error, so it does not add to one.
	defer func() { err = cmp.Or(err, r.closeOutputs()) }()
	defer r.cleanUp(len(r.deferred), &err) // what is deferred from here on may still write to the outputs
	if err := r.openOutputs(); err != nil {
		return err
	}

	r.build()
	if r.drawn() {
		if err := r.openWindow(); err != nil {
			return err
		}
	}
	if err := r.each(func(f Feature) Hook { return f.Prepare }); err != nil {
		return err
	}
	if !r.Seed.Given && !r.Origin.adopted {
		r.Say("seed %d", r.Origin.Seed)
	}

	r.Defer(r.closeApp)
	if err := r.start(); err != nil {
		return err
	}

	// A refusal is one line, so the engine's warnings wait until nothing more can be refused.
	r.accepted = true
	r.printWarnings()
	if err := r.play(); err != nil {
		return err
	}
	return r.takeSummary() // before the exit hooks, which must not change it
}

// drawn reports whether the run has a presentation.
func (r *Run) drawn() bool { return !r.Headless || r.NeedsPicture }

func (r *Run) openWindow() error {
	o := platform.WindowOptions{
		Title:     cmp.Or(r.Game.Title, r.Game.Name),
		Width:     r.Setup.Width,
		Height:    r.Setup.Height,
		Offscreen: r.Headless,
	}
	window, err := r.Platform.OpenWindow(r.App, o)
	if errors.Is(err, platform.ErrNoDisplay) {
		// A run that ends by itself and leaves a picture is of use with nobody watching.
		unattended := r.NeedsPicture && (r.Ticks.Given || r.Replaying)
		if !unattended {
			return fmt.Errorf("%w; -headless runs without one", err)
		}
		o.Offscreen = true
		window, err = r.Platform.OpenWindow(r.App, o)
	}
	if err != nil {
		return err
	}

	r.Window = window
	r.Defer(func() error {
		window.Close()
		return nil
	})
	r.Visible = !o.Offscreen
	if r.Visible {
		r.Platform.InstallSound(r.App)
	}
	return nil
}

// start restores a stored state or runs Startup, and makes the loop ready.
func (r *Run) start() error {
	if r.Origin.Restore != nil {
		if err := r.Origin.Restore(); err != nil {
			return err
		}
	}
	if err := r.App.Start(); err != nil {
		return err
	}

	// A state that cannot be hashed is refused now, rather than after the whole run.
	if r.HasSummary() {
		if _, err := r.App.Hash(); err != nil {
			return err
		}
	}

	r.Loop = Loop{app: r.App, limit: r.Ticks, afterStep: r.afterStep}
	r.Loop.Progress = func() { r.Say("tick %d", r.App.Ticks()) }
	if r.Headless && !r.Ticks.Given && !r.Online && !r.Replaying {
		r.Loop.Over = r.Game.Over
	}
	return r.each(func(f Feature) Hook { return f.Start })
}

func (r *Run) afterStep() {
	r.printWarnings()
	for i := range r.Features {
		if stepped := r.Features[i].Stepped; stepped != nil {
			stepped(r)
		}
	}
}

// printWarnings passes on what the engine has pointed out since the last call, with or without -checked.
func (r *Run) printWarnings() {
	for _, warning := range r.App.Warnings() {
		r.Warn("%s", warning)
	}
}

// closeApp runs the systems' exit hooks.
func (r *Run) closeApp() error {
	err := r.App.Close()
	if r.accepted {
		r.printWarnings()
	}
	return err
}
