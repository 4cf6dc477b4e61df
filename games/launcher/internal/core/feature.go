package core

// Feature is an optional part of the launcher, such as saving or profiling. It is a set of hooks that are called during
// a [Run], which is the life of one app. Any hook may be nil. They are listed here in the order in which they are
// called. At each point, the hooks of all features are called in the order of [Program.Features].
//
// A hook that opens something passes the closing of it to [Run.Defer].
type Feature struct {
	// Flags declares the feature's flags.
	Flags func(flags *Flags)
	// Check rejects flags that do not go together. It is called only once, with the program's first run.
	Check Hook

	// Open begins a run, before anything is built.
	Open Hook
	// Origin may change [Run.Origin]: the seed, settings and stored state from which the simulation will be built.
	// It is called for -print-config and -print-schedule too, which skip Open.
	Origin Hook
	// Attach adds systems to the presentation, after the game's own. It is skipped if nothing is drawn.
	Attach func(r *Run)
	// Prepare is called when the output files and the window are open, and the app has not started.
	Prepare Hook
	// Start is called when the app has started, just before the loop. It may change [Run.Loop].
	Start Hook

	// Stepped is called after each step of the loop: a tick, or a frame if the run draws or keeps to real time.
	Stepped func(r *Run)
	// Status returns a line to show over the game in this frame, or a message without text.
	Status func(r *Run) Message
	// Suspend is called between frames when the platform stops the loop for a while, as for a hidden tab. The program may
	// then be killed without notice, so it writes what the end of the run would.
	Suspend func(r *Run)

	// Stop brings the simulation to its final state once the loop has ended, for whatever reason.
	// From here on, what the run prints is held back until every file is written.
	Stop Hook
	// Save writes what must not be lost. It is called even if the run has failed; failure is then the error.
	Save func(r *Run, failure error) error
	// Finish is called unless the run has failed, while the last frame can still be seen.
	Finish Hook
	// Summary returns a key and a value to add to the object that -json prints, or an empty key.
	Summary func(r *Run) (key string, value any)

	// Close is called once, after the last run, for what a feature keeps from one run to the next.
	Close func()
}

// Hook is a feature's part in one stage of a run. Its error fails the run.
type Hook func(r *Run) error

// each calls the chosen hook of each feature that has one, and stops at the first error.
func (r *Run) each(choose func(Feature) Hook) error {
	for _, f := range r.Features {
		if hook := choose(f); hook != nil {
			if err := hook(r); err != nil {
				return err
			}
		}
	}
	return nil
}
