package engine

import (
	"errors"
	"fmt"
	"slices"
)

// A step is the simulated part of a tick: PreUpdate, Update and PostUpdate, run once with one
// input. Every step goes through [App.step], and a stepMode says what happens around it.
// The mode never changes the step's result.
//
//	Caller               observed   recordPoses                  syncTest   silent
//	Tick, Frame          yes        if a frame follows           if asked   no
//	Timeline.Confirm     yes        same, on a tick's first run  if asked   no
//	Timeline.Predict     no         same, on a tick's first run  if asked   no
//	Resimulate           no         no                           no         yes
//	Timeline.repeat      no         no                           no         yes
type stepMode struct {
	observed    bool // the tick observers, such as a replay's recorder, run around the step
	recordPoses bool // the positions and angles before the step are kept, for frames to interpolate from
	syncTest    bool // the step is run twice, and the results are compared
	silent      bool // the step's events reach neither the presentation nor a tap (see App.AddEventTap)
	tapped      bool // the taps get the step's events although it is silent
}

// liveMode is the mode of an ordinary tick's step.
func (a *App) liveMode(frameFollows bool) stepMode {
	return stepMode{observed: true, recordPoses: frameFollows, syncTest: a.syncTest != nil}
}

// step advances the simulation by one tick, with the given input for each seat.
func (a *App) step(inputs []Input, mode stepMode) error {
	outer := a.mode
	a.mode = mode
	defer func() { a.mode = outer }()

	if mode.observed {
		return a.tickObservers.run(inputs) // the innermost observer calls step again, through stepUnobserved
	}

	a.seats.use(inputs) // this is what the systems will read; a seat is a player
	if a.poses != nil && !mode.silent {
		defer a.poses.forgetTeleported()
		if mode.recordPoses {
			a.poses.record(a.clock.tick + 1)
		}
	}
	if mode.syncTest {
		return a.runSyncTest(inputs)
	}
	return a.simulate()
}

// stepOrAdvance is the step function that the innermost [Driver] calls. In network play, it leaves the stepping to the
// [Timeline].
func (a *App) stepOrAdvance(inputs []Input) error {
	if a.Shared() {
		return a.timeline.advance(inputs)
	}
	return a.step(inputs, a.mode)
}

// stepUnobserved is the step that the innermost tick observer is given.
func (a *App) stepUnobserved(inputs []Input) error {
	if a.Shared() && a.timeline.accepting.tick != 0 { // the tick has run already, as a prediction
		return a.timeline.stepAccepted()
	}
	mode := a.mode
	mode.observed = false
	return a.step(inputs, mode)
}

// simulate runs the phases of the step that [App.step] has set up.
func (a *App) simulate() error {
	a.clock.tick++
	tapped := len(a.taps.active) > 0 && (!a.mode.silent || a.mode.tapped)
	if tapped {
		a.taps.begin(a.sim)
	}
	for _, phase := range [...]Phase{PreUpdate, Update, PostUpdate} {
		if err := a.run(phase); err != nil {
			return err
		}
	}
	if tapped {
		a.taps.end()
	}
	a.sim.hierarchy.propagate() // updates the cached world transforms of parents
	a.sim.dropReadEvents()
	return nil
}

// Resimulate runs the next tick silently, with the given input for each seat. [Sample] does not
// run, drivers and tick observers are not called, and the presentation gets none of the tick's
// events. Use it to catch up after a restore without repeating sounds and effects.
//
// It fails while the app has a [Timeline].
func (a *App) Resimulate(inputs []Input) error {
	if a.Shared() {
		return fmt.Errorf("engine: resimulate: %w", errShared)
	}
	if err := a.Start(); err != nil {
		return err
	}
	return a.step(inputs, stepMode{silent: true})
}

var errDryRun = errors.New("engine: a dry run is in progress, and only Resimulate may run ticks in it")

// DryRun calls try, and then puts the simulation back as it was. try may change the simulation, restore snapshots and
// call [App.Resimulate], and none of that sends an event to the presentation. A tool uses DryRun to find out whether a
// change would make the game fail.
//
// An error means that the state could not be copied or put back, or that the app has a [Timeline].
// If try panics, the state is not put back.
func (a *App) DryRun(try func()) error {
	if a.Shared() {
		return fmt.Errorf("engine: dry run: %w", errShared)
	}
	var before Snapshot
	if err := before.Take(a); err != nil {
		return err
	}

	outer := a.mode
	latestInputs := slices.Clone(a.seats.current)
	a.mode = stepMode{silent: true}
	defer func() {
		a.mode = outer
		a.seats.use(latestInputs)
	}()

	try()
	return before.restore(a)
}
