package engine

import (
	"errors"
	"fmt"
)

var (
	errShared         = errors.New("the game is shared over the network, so only input can change it")
	errTimelineClosed = errors.New("engine: the timeline is closed")
	errAccepting      = errors.New("engine: a tick observer is running; move the timeline from outside it")
)

// maxCheckpointAge is how many accepted ticks a rewind may have to repeat, if the timeline's user takes no checkpoints.
const maxCheckpointAge = 64

// Timeline is the engine's half of rollback networking. It runs ticks on guessed input, and takes
// them back. Package netplay is built on it, and a game that uses netplay does not need it.
//
// Each tick may be predicted any number of times, and is then confirmed once, in order. [Timeline.Accept] confirms ticks
// whose guesses were right, and [Timeline.Confirm] runs a tick whose input is known. After a wrong guess,
// [Timeline.RewindTo] takes back the ticks from that one on, unless [Timeline.Amend] can correct the guess. Tick
// observers see only confirmed ticks, so a replay holds no guess.
//
// The timeline takes one snapshot when a prediction follows a Confirm. [Timeline.Checkpoint] adds more, up to 32 in all.
//
// The presentation gets a tick's events when the tick first runs. When ticks are run again, it gets only the events
// that cannot be paired with one of the same type from the ticks that were taken back.
type Timeline struct {
	app     *App
	advance func(gathered []Input) error // see NewTimeline

	confirmed uint64 // the latest tick that cannot be taken back
	furthest  uint64 // the latest tick that has ever run
	failed    uint64 // the first predicted tick that has failed and has not been taken back, or 0
	repeated  int    // see Repeated

	history   tickHistory
	accepting acceptance // zero except while Accept calls the tick observers
	inputs    []Input    // scratch for repeat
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
	if err := t.history.take(a); err != nil {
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

// Repeated returns how many times the timeline has run a tick that it had run before.
func (t *Timeline) Repeated() int { return t.repeated }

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

// Confirm runs the next tick for good. If there are predicted ticks, rewind or accept them first.
func (t *Timeline) Confirm(inputs []Input) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if t.app.Ticks() != t.confirmed {
		misuse("Confirm after tick", t.app.Ticks(), "that tick is only predicted", "Rewind or Accept first")
	}
	t.history.forgetAll()
	t.failed = 0
	defer func() { t.confirmed = t.app.Ticks() }() // also if a tick observer panics, since there is no way back
	return t.step(inputs, t.nextMode())
}

// Predict runs the next tick on guessed input. If the tick fails, [Timeline.Rewind] undoes that too.
func (t *Timeline) Predict(inputs []Input) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	if t.history.empty() || t.history.latestUpTo(t.app.Ticks()).tick+maxCheckpointAge <= t.confirmed {
		if err := t.history.take(t.app); err != nil {
			return err
		}
	}

	tick := t.app.Ticks() + 1
	t.history.setInput(tick, inputs)
	mode := t.nextMode()
	mode.observed = false
	t.app.seats.analogReads.take() // drops the reads of earlier steps, and of the presentation
	err := t.step(inputs, mode)
	*t.history.readsOf(tick) = t.app.seats.analogReads.take()
	if err != nil && t.failed == 0 && t.app.Ticks() == tick {
		t.failed = tick
	}
	return err
}

// Checkpoint takes a snapshot of the latest tick, so that a rewind to that tick need not repeat earlier ones. Call it
// after each prediction, or less often if a snapshot costs more than a tick.
//
// A checkpoint is dropped when it is rewound, or when a later one is confirmed, and its memory is reused. The timeline
// holds at most 32. Beyond that, it drops those that are closest together.
func (t *Timeline) Checkpoint() error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	return t.history.take(t.app)
}

// checkUsable fails if the timeline is closed, or if a system or an accepted tick's observer is running.
func (t *Timeline) checkUsable() error {
	if t.app.timeline != t {
		return errTimelineClosed
	}
	if t.accepting.tick != 0 {
		return errAccepting
	}
	return t.app.prepare() // the app is set up already, so this only fails inside a system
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
	if tick <= t.furthest {
		t.repeated++
	}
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
func (t *Timeline) Rewind() error { return t.RewindTo(t.confirmed) }

// RewindTo is [Timeline.Rewind] for the ticks after the given one. If that tick has no checkpoint, the timeline restores
// the latest before it, and silently runs the ticks in between. It panics unless the tick is the confirmed one or is
// predicted.
func (t *Timeline) RewindTo(tick uint64) error {
	if err := t.checkUsable(); err != nil {
		return err
	}
	latest := t.app.Ticks()
	if tick < t.confirmed || tick > latest {
		misuse("RewindTo tick", tick, "it is out of range", fmt.Sprintf("use %d, the confirmed tick, to %d", t.confirmed, latest))
	}
	if tick == latest {
		return nil
	}

	for _, d := range t.app.sim.dedupers {
		d.revoke(tick)
	}
	if t.failed > tick {
		t.failed = 0
	}
	t.history.forgetAfter(tick)
	return t.seek(tick)
}

// seek puts the app at any tick of the history, and leaves the history and the presentation as they are.
func (t *Timeline) seek(tick uint64) error {
	a := t.app
	nearest := t.history.latestUpTo(tick)
	if a.Ticks() > tick || a.Ticks() < nearest.tick {
		if err := nearest.restore(a); err != nil {
			return err
		}
	}
	for a.Ticks() < tick {
		if err := t.repeat(stepMode{silent: true}); err != nil {
			return err
		}
	}
	return nil
}

// repeat runs the next tick of the history, with the input that it was predicted with.
func (t *Timeline) repeat(mode stepMode) error {
	t.repeated++
	t.inputs = t.history.copyInputs(t.inputs, t.history.inputOf(t.app.Ticks()+1))
	return t.app.step(t.inputs, mode)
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
	t.failed = 0
	t.history.forgetAll()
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
	if t.accepting.tick != 0 {
		return errAccepting
	}
	err := t.Rewind()
	t.publish()
	t.forgetEvents()
	t.history = tickHistory{} // frees the snapshots, since the caller may keep the timeline
	t.app.timeline = nil
	t.app.drift = 0
	return err
}
