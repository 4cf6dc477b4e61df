package engine

import "errors"

// Seated and Unseated are the commands by which a network game says who plays. Each comes in the input
// of the seat that it concerns, so it is the same on every peer and in a replay. No peer can forge them.
type (
	// Seated says that a person plays the seat from this tick on. It comes in the first tick too.
	Seated struct{}
	// Unseated says that the person has gone. The seat's input is empty until it is taken again.
	Unseated struct{}
)

var errShared = errors.New("the game is shared over the network, so only input can change it")

// Timeline runs ticks on guessed input, and takes them back. Make one with [App.Share].
//
// A tick is confirmed once, and in order. Only then do witnesses see it, so a replay holds no guess.
// The timeline keeps one snapshot, of the latest confirmed tick, and takes it only when a guess follows.
//
// The presentation hears a tick's events when it first runs. When ticks are run again, it hears only those
// that have no counterpart of their type among the ones that were taken back.
type Timeline struct {
	app       *App
	base      Snapshot
	saved     bool // base is of the confirmed tick
	confirmed uint64
	furthest  uint64 // the latest tick that has ever run
	advance   func(gathered []Input) error
}

// Share starts the app if need be, and takes its present state as confirmed. Until [Timeline.Close],
// nothing but the timeline moves the simulation: restores fail, and the time scale stays at 1.
func (a *App) Share() (*Timeline, error) {
	if a.Shared() {
		misuse("Share at tick", a.Ticks(), "the app is shared already", "close its timeline first")
	}
	if err := a.Start(); err != nil {
		return nil, err
	}
	t := &Timeline{app: a, confirmed: a.Ticks(), furthest: a.Ticks()}
	if err := t.save(); err != nil {
		return nil, err
	}
	a.timeline, a.scale, a.steps = t, 1, 0
	return t, nil
}

// Shared reports whether the app has a [Timeline], as in network play. A tool must not edit the simulation then.
func (a *App) Shared() bool { return a.timeline != nil }

// Drive has each of the app's ticks call advance in place of its step, until the timeline is closed. The
// app's own drivers stay around that, so to them a step may be no tick at all, or a rollback and several.
func (t *Timeline) Drive(advance func(gathered []Input) error) { t.advance = advance }

// stepOrAdvance is the step of the innermost driver.
func (a *App) stepOrAdvance(inputs []Input) error {
	if a.Shared() && a.timeline.advance != nil {
		return a.timeline.advance(inputs)
	}
	return a.witnessed(inputs)
}

// Confirmed returns the latest tick that cannot be taken back.
func (t *Timeline) Confirmed() uint64 { return t.confirmed }

// Systems names the simulation's systems in the order in which they run, alike however the program was compiled.
func (t *Timeline) Systems() (names []string) {
	for _, g := range t.app.schedule.groups {
		for _, s := range g.systems {
			if s.simulated() {
				names = append(names, shorten(s.key)+" in "+g.name)
			}
		}
	}
	return names
}

// Confirm runs the next tick for good. If there are predicted ticks, call Rewind first.
func (t *Timeline) Confirm(inputs []Input) error {
	if t.app.Ticks() != t.confirmed {
		misuse("Confirm after tick", t.app.Ticks(), "that tick is only predicted", "Rewind first")
	}
	err := t.run(t.app.witnessed, inputs)
	t.confirmed, t.saved = t.app.Ticks(), false
	return err
}

// Predict runs the next tick on a guess. If the tick fails, Rewind undoes that too.
func (t *Timeline) Predict(inputs []Input) error {
	if !t.saved {
		if err := t.save(); err != nil {
			return err
		}
	}
	return t.run(t.app.perform, inputs)
}

func (t *Timeline) save() error {
	err := t.base.Take(t.app)
	t.saved = err == nil
	return err
}

func (t *Timeline) run(step func([]Input) error, inputs []Input) error {
	a, tick := t.app, t.app.Ticks()+1
	if tick <= t.furthest { // frames do not interpolate from a repeated tick
		defer func(drawn, stepped bool) { a.drawn, a.stepped = drawn, stepped }(a.drawn, a.stepped)
		a.drawn = false
	}
	t.furthest = max(t.furthest, tick)
	for _, e := range a.sim.echoes {
		e.begin()
	}
	err := step(inputs)
	for _, e := range a.sim.echoes {
		e.hold(tick)
	}
	return err
}

// Rewind takes back every predicted tick. Unlike [Snapshot.Restore], it leaves alone the input that is being
// gathered, and sends no [Restored].
func (t *Timeline) Rewind() error {
	if t.app.Ticks() == t.confirmed {
		return nil
	}
	for _, e := range t.app.sim.echoes {
		e.revoke(t.confirmed)
	}
	return t.base.restore(t.app)
}

// Jump restores a snapshot, as [Snapshot.Restore] does, and takes it as confirmed.
func (t *Timeline) Jump(s *Snapshot) error {
	if err := s.jump(t.app); err != nil {
		return err
	}
	t.confirmed, t.furthest, t.saved = t.app.Ticks(), t.app.Ticks(), false
	for _, e := range t.app.sim.echoes {
		e.forget()
	}
	return nil
}

// SetDrift makes frames run ticks faster or slower by a fraction, up to a half, to keep step with another clock.
func (t *Timeline) SetDrift(fraction float64) {
	if !(fraction >= -0.5 && fraction <= 0.5) {
		misuse("SetDrift", fraction, "it is out of range", "use -0.5 to 0.5")
	}
	t.app.drift = fraction
}

// publish gives the presentation its news, once the drivers are done with a tick.
func (t *Timeline) publish() {
	const leeway = 6 // a correction may move an event by a sixth of a second
	for _, e := range t.app.sim.echoes {
		e.publish(t.confirmed, uint64(t.app.rate/leeway))
	}
}

// Close rewinds to the confirmed tick, and gives the app back.
func (t *Timeline) Close() error {
	if t.app.timeline != t {
		return nil
	}
	err := t.Rewind()
	t.publish()
	for _, e := range t.app.sim.echoes {
		e.forget()
	}
	t.app.timeline, t.app.drift = nil, 0
	return err
}
