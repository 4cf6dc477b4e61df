package engine

import "errors"

var (
	errShared         = errors.New("the game is shared over the network, so only input can change it")
	errTimelineClosed = errors.New("engine: the timeline is closed")
)

// Timeline is the engine's half of rollback networking. It runs ticks on guessed input, and takes
// them back. Package netplay is built on it, and a game that uses netplay does not need it.
//
// Each tick may be predicted any number of times, and is then confirmed once, in order. Tick
// observers see only confirmed ticks, so a replay holds no guess. The timeline keeps one snapshot,
// of the latest confirmed tick, and renews it only when a prediction follows.
//
// The presentation gets a tick's events when the tick first runs. When ticks are run again, it gets only the events
// that cannot be paired with one of the same type from the ticks that were taken back.
type Timeline struct {
	app     *App
	advance func(gathered []Input) error // see NewTimeline

	confirmed uint64 // the latest tick that cannot be taken back
	furthest  uint64 // the latest tick that has ever run

	base        Snapshot // what Rewind goes back to
	baseCurrent bool     // base holds the state of the confirmed tick
}

// NewTimeline starts the app if need be, and takes its present state as confirmed.
//
// Until the timeline is closed, each of the app's ticks calls advance in place of its step, and
// advance calls the timeline's methods. The app's drivers stay around advance, so to them a step may
// be no tick at all, or a rollback and several ticks. Nothing else moves the simulation meanwhile:
// restores fail, and the time scale stays at 1.
func NewTimeline(a *App, advance func(gathered []Input) error) (*Timeline, error) {
	switch {
	case advance == nil:
		misuse("NewTimeline with", "nil", "no tick could run", "pass a function that confirms and predicts ticks")
	case a.Shared():
		misuse("NewTimeline at tick", a.Ticks(), "the app is shared already", "close its timeline first")
	}
	if err := a.startLive(); err != nil {
		return nil, err
	}

	t := &Timeline{app: a, advance: advance, confirmed: a.Ticks(), furthest: a.Ticks()}
	if err := t.takeBase(); err != nil {
		return nil, err
	}
	a.timeline = t
	a.scale = 1 // the time scale
	a.steps = 0 // cancels any SingleStep
	return t, nil
}

// Shared reports whether the app has an open [Timeline], as it has in network play.
// A tool must not edit the simulation then.
func (a *App) Shared() bool { return a.timeline != nil }

// Confirmed returns the latest tick that cannot be taken back.
func (t *Timeline) Confirmed() uint64 { return t.confirmed }

// Systems names the simulation's systems in the order in which they run. The names do not
// depend on how the program was compiled, so peers can compare them.
func (t *Timeline) Systems() (names []string) {
	for _, g := range t.app.schedule.groups {
		for _, s := range g.systems {
			if s.simulated() {
				names = append(names, shorten(s.id.String())+" in "+g.name)
			}
		}
	}
	return names
}

// Confirm runs the next tick for good. If there are predicted ticks, call [Timeline.Rewind] first.
func (t *Timeline) Confirm(inputs []Input) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if t.app.Ticks() != t.confirmed {
		misuse("Confirm after tick", t.app.Ticks(), "that tick is only predicted", "Rewind first")
	}
	err := t.step(inputs, t.nextMode())
	t.confirmed = t.app.Ticks()
	t.baseCurrent = false
	return err
}

// Predict runs the next tick on guessed input. If the tick fails, [Timeline.Rewind] undoes that too.
func (t *Timeline) Predict(inputs []Input) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if !t.baseCurrent {
		if err := t.takeBase(); err != nil {
			return err
		}
	}
	mode := t.nextMode()
	mode.observed = false
	return t.step(inputs, mode)
}

// checkUsable fails if the timeline is closed, or if a system is running.
func (t *Timeline) checkUsable() error {
	if t.app.timeline != t {
		return errTimelineClosed
	}
	return t.app.prepare() // the app is set up already, so this only fails inside a system
}

func (t *Timeline) takeBase() error {
	err := t.base.Take(t.app)
	t.baseCurrent = err == nil
	return err
}

// nextMode returns the mode for the next step. It is that of an ordinary tick, except that a repeated tick records no
// poses for frames to interpolate from.
func (t *Timeline) nextMode() stepMode {
	firstRun := t.app.Ticks() >= t.furthest
	return t.app.liveMode(firstRun && t.app.mode.recordPoses)
}

// step runs the next tick. The dedupers, one for each type of event that the presentation reads, hold the tick's
// events back until publish, which drops the repeats.
func (t *Timeline) step(inputs []Input, mode stepMode) error {
	a := t.app
	tick := a.Ticks() + 1
	t.furthest = max(t.furthest, tick)

	for _, d := range a.sim.dedupers {
		d.begin()
	}
	err := a.step(inputs, mode)
	for _, d := range a.sim.dedupers {
		d.hold(tick)
	}
	return err
}

// Rewind takes back every predicted tick. Unlike [Snapshot.Restore], it leaves alone
// the input that is being gathered, and sends no [Restored].
func (t *Timeline) Rewind() error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if t.app.Ticks() == t.confirmed {
		return nil
	}
	for _, d := range t.app.sim.dedupers {
		d.revoke(t.confirmed)
	}
	return t.base.restore(t.app)
}

// Restore is [Snapshot.Restore] for the timeline's app, as when a peer joins late.
// The snapshot's tick becomes the confirmed one.
func (t *Timeline) Restore(s *Snapshot) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if err := s.restoreAndAnnounce(t.app); err != nil {
		return err
	}
	t.confirmed = t.app.Ticks()
	t.furthest = t.app.Ticks()
	t.baseCurrent = false
	t.forgetEvents()
	return nil
}

// SetDrift makes frames run ticks faster or slower by a fraction, from -0.5 to 0.5,
// to keep step with another peer's clock.
func (t *Timeline) SetDrift(fraction float64) {
	if !(fraction >= -0.5 && fraction <= 0.5) {
		misuse("SetDrift", fraction, "it is out of range", "use -0.5 to 0.5")
	}
	if t.app.timeline != t {
		misuse("SetDrift", fraction, "the timeline is closed", "use App.SetTimeScale")
	}
	t.app.drift = fraction
}

// publish gives the presentation the events that are new to it, once the drivers are done with a tick.
func (t *Timeline) publish() {
	leeway := uint64(t.app.rate / 6) // in ticks; a rollback may move an event by a sixth of a second, and it is still a repeat
	for _, d := range t.app.sim.dedupers {
		d.publish(t.confirmed, leeway)
	}
}

func (t *Timeline) forgetEvents() {
	for _, d := range t.app.sim.dedupers {
		d.reset()
	}
}

// Close rewinds to the confirmed tick, and lets the app run its own ticks again. A second call does nothing.
func (t *Timeline) Close() error {
	if t.app.timeline != t {
		return nil
	}
	if t.app.running {
		return errRunning
	}
	err := t.Rewind()
	t.publish()
	t.forgetEvents()
	t.app.timeline = nil
	t.app.drift = 0
	return err
}
