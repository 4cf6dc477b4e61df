package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file takes one run through its stages, from opening files to closing the app. At each stage it calls the hooks
// of the features, which are the launcher's optional parts, such as saves and network play. A program usually has one
// run. It starts another when a menu hosts, joins or leaves a network match.

// Run is one app, from its building to its end. Each hook of a [Feature] is given it.
type Run struct {
	*Program
	Context context.Context // cancelled when the program is asked to end
	Log     *HoldWriter     // standard error; buffered while the run ends, so that it cannot block saving

	First       bool     // no run came before this one
	LastFailure error    // why the run before this one ended, if it failed
	Settings    Settings // the player's, as they were when the run began

	// Features set these fields, for the core and for each other. Unless noted, they do so in their Check or Open hook.
	NeedsPicture bool // the presentation is drawn even with -headless, and even without a display
	HasOwnEnd    bool // a feature will end the run, so -headless needs neither -ticks nor the game's Over
	Replaying    bool // the input comes from a replay
	Scripted     bool // the input comes from a script, which ends the run
	Online       bool // this is a network match
	Disconnected bool // set by Stop: the run failed only by losing its connection, so its state is valid
	// Playback is set when the app starts, if a replay drives it.
	Playback Playback
	// WantsNext, if set, reports whether another run is to follow one that ends with the given failure, or with nil.
	WantsNext func(failure error) bool

	// The core fills in these fields as the run goes on.
	Origin       Origin // the seed, settings and stored state that the simulation is built from
	Setup        Setup  // the game's window size, tick rate and quick save keys
	App          *engine.App
	LiveSettings Settings        // the presentation's resource, which menus change; nil if nothing is drawn
	Window       platform.Window // nil if nothing is drawn
	Visible      bool            // the window is on a display
	Loop         Loop
	Notice       Notice // the message that is shown over the game for a while

	stderr      *interruptibleWriter // the writer that Log wraps
	accepted    bool                 // the run has passed every check, and reached its loop
	failedEarly bool                 // the game's own Startup has failed
	deferred    []func() error       // see Defer
	sendExiting func(struct{})       // sends launcher.Exiting to the presentation; nil if nothing is drawn
	summary     []byte               // as it will be printed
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

// Refused reports whether the launcher has turned the run away before its loop. Ask only while the run ends. Such a run
// must leave old files as they were.
func (r *Run) Refused() bool { return !r.accepted && !r.failedEarly }

// IsFollowed reports whether the program will start another run after this one, as when a menu joins a network match.
// failure is the error with which this run ends, or nil. No run follows once the program is interrupted.
func (r *Run) IsFollowed(failure error) bool {
	return !r.Interrupted() && r.WantsNext != nil && r.WantsNext(failure)
}

// next makes the run that follows this one. It begins with the settings as the menus have left them.
func (r *Run) next(failure error) *Run {
	r.dropUsedFiles() // so that the next run does not read the same inputs, or overwrite a network match's outputs
	settings := r.Settings
	if r.LiveSettings != nil {
		settings = r.LiveSettings
	}
	r.placeNextWindow(settings)
	next := r.newRun(r.Context, shallowCopy(settings))
	next.LastFailure = failure
	return next
}

// Defer registers cleanup to be called when the run ends, even by a panic. As with Go's defer, the latest is called
// first. An error from cleanup fails the run.
//
// When cleanup is called depends on the hook that registered it. From Start, it is called before the systems' exit
// hooks. From Prepare, it is called after them, while the window is still open. From Open or Origin, it is called after
// the window and the output files are closed.
func (r *Run) Defer(cleanup func() error) { r.deferred = append(r.deferred, cleanup) }

// withCleanup calls work, then the functions given to Defer, and only then prints the messages that Log has buffered.
func (r *Run) withCleanup(work func() error) (err error) {
	defer r.stderr.wait()
	defer func() { _ = r.Log.Release() }() // a failure of standard error cannot be reported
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

	// An error from closing an output file often repeats the run's own error, so it is returned only if there is no
	// other.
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
		r.Say("seed %d", r.Origin.Seed) // it was chosen at random, not given by a flag or taken from a file or a host
	}

	r.Defer(r.closeApp)
	if err := r.start(); err != nil {
		return err
	}

	// A run that is rejected before its loop should print only one line, so the engine's warnings are held back until
	// here.
	r.accepted = true
	if r.First && r.Visible && r.Game.AssetFolder != "" {
		r.Say("assets are live, from %s", r.Game.AssetFolder)
	}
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
		// Without a display, draw offscreen instead, but only if the run takes a screenshot and ends by itself.
		unattended := r.NeedsPicture && (r.Ticks.Given || r.Replaying || r.Scripted)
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
		audio.Install(r.App).OnDeviceError(func(err error) { r.Complain(Message{Kind: SoundFailed, Err: err}) })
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
		r.failedEarly = true
		return err
	}

	// The summary that is printed at exit includes a hash of the state. A state that cannot be hashed is refused now,
	// rather than after the whole run.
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

// printWarnings prints the warnings that the engine has collected since the last call, with or without -checked.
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
