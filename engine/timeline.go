package engine

import (
	"errors"

	"github.com/colonnade-engine/colonnade/engine/internal/hook/door"
)

var errShared = errors.New("the game is shared over the network, so only input can change it")

// timeline implements [door.Timeline], which documents it.
type timeline struct {
	app       *App
	base      Snapshot
	saved     bool // base is of the confirmed tick
	confirmed uint64
	furthest  uint64 // the latest tick that has ever run
	advance   func(gathered []Input) error
}

func (a hooks) Share() (door.Timeline[Input, Snapshot], error) {
	if a.shared() {
		misuse("Share at tick", a.Ticks(), "the app is shared already", "close its timeline first")
	}
	if err := a.Start(); err != nil {
		return nil, err
	}
	t := &timeline{app: a.App, confirmed: a.Ticks(), furthest: a.Ticks()}
	if err := t.save(); err != nil {
		return nil, err
	}
	a.timeline = t
	a.scale = 1
	a.steps = 0
	return t, nil
}

func (a *App) shared() bool { return a.timeline != nil }

func (t *timeline) Drive(advance func(gathered []Input) error) { t.advance = advance }

// stepOrAdvance is the step of the innermost driver.
func (a *App) stepOrAdvance(inputs []Input) error {
	if a.shared() && a.timeline.advance != nil {
		return a.timeline.advance(inputs)
	}
	return a.witnessed(inputs)
}

func (t *timeline) Confirmed() uint64 { return t.confirmed }

func (t *timeline) Systems() (names []string) {
	for _, g := range t.app.schedule.groups {
		for _, s := range g.systems {
			if s.simulated() {
				names = append(names, shorten(s.key)+" in "+g.name)
			}
		}
	}
	return names
}

func (t *timeline) Confirm(inputs []Input) error {
	if t.app.Ticks() != t.confirmed {
		misuse("Confirm after tick", t.app.Ticks(), "that tick is only predicted", "Rewind first")
	}
	err := t.run(t.app.witnessed, inputs)
	t.confirmed = t.app.Ticks()
	t.saved = false
	return err
}

func (t *timeline) Predict(inputs []Input) error {
	if !t.saved {
		if err := t.save(); err != nil {
			return err
		}
	}
	return t.run(t.app.perform, inputs)
}

func (t *timeline) save() error {
	err := t.base.Take(t.app)
	t.saved = err == nil
	return err
}

func (t *timeline) run(step func([]Input) error, inputs []Input) error {
	a := t.app
	tick := t.app.Ticks() + 1
	if tick <= t.furthest { // frames do not interpolate from a repeated tick
		defer func(drawn, stepped bool) {
			a.drawn = drawn
			a.stepped = stepped
		}(a.drawn, a.stepped)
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

func (t *timeline) Rewind() error {
	if t.app.Ticks() == t.confirmed {
		return nil
	}
	for _, e := range t.app.sim.echoes {
		e.revoke(t.confirmed)
	}
	return t.base.restore(t.app)
}

func (t *timeline) Jump(s *Snapshot) error {
	if err := s.jump(t.app); err != nil {
		return err
	}
	t.confirmed, t.furthest, t.saved = t.app.Ticks(), t.app.Ticks(), false
	for _, e := range t.app.sim.echoes {
		e.forget()
	}
	return nil
}

func (t *timeline) SetDrift(fraction float64) {
	if !(fraction >= -0.5 && fraction <= 0.5) {
		misuse("SetDrift", fraction, "it is out of range", "use -0.5 to 0.5")
	}
	t.app.drift = fraction
}

// publish gives the presentation its news, once the drivers are done with a tick.
func (t *timeline) publish() {
	const leeway = 6 // a correction may move an event by a sixth of a second
	for _, e := range t.app.sim.echoes {
		e.publish(t.confirmed, uint64(t.app.rate/leeway))
	}
}

func (t *timeline) Close() error {
	if t.app.timeline != t {
		return nil
	}
	err := t.Rewind()
	t.publish()
	for _, e := range t.app.sim.echoes {
		e.forget()
	}
	t.app.timeline = nil
	t.app.drift = 0
	return err
}
