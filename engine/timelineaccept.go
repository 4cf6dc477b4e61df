package engine

import (
	"cmp"
	"fmt"
)

// This file confirms ticks that were predicted rightly. The work is in showing those ticks to the tick observers, which
// expect the state before a tick, and after their call of step, the state after it. By then the app is further on.
// If an observer reads the state, the timeline therefore goes back for it, and returns to the latest tick afterwards.
// If none does, only the tick counter is turned back.

// acceptance is the tick that [Timeline.Accept] is showing to the tick observers.
type acceptance struct {
	tick      uint64
	withState bool // the app really is at the tick before; otherwise only its tick counter is
	stepped   bool // the innermost observer has called its step
}

// Accept confirms the predicted ticks up to the given one, whose guessed input has turned out right. It keeps what they
// computed, and the app stays at its latest tick. It panics if a tick has not been predicted, or has failed.
//
// Tick observers see each tick as they would in [Timeline.Confirm]. To show them its state, the timeline restores a
// checkpoint, or runs the tick again silently if it has none. [App.AddInputObserver] avoids that cost.
// An observer's error ends the call, and [Timeline.Confirmed] then says how far it got.
func (t *Timeline) Accept(tick uint64) (err error) {
	if err := t.checkUsable(); err != nil {
		return err
	}
	latest := t.app.Ticks()
	switch {
	case tick <= t.confirmed:
		return nil
	case tick > latest:
		misuse("Accept tick", tick, fmt.Sprint("the latest predicted tick is ", latest), "Confirm the later ones")
	case t.failed != 0 && tick >= t.failed:
		misuse("Accept tick", tick, fmt.Sprintf("tick %d failed", t.failed), "rewind that tick, and Confirm it")
	}

	done := t.app.Done()
	defer func() { // also if an observer panics, since the caller may still save the game
		err = cmp.Or(err, t.seek(latest))
		t.history.forgetBefore(t.confirmed)
	}()
	for t.confirmed < tick && err == nil {
		err = t.acceptNext(latest, done)
	}
	return err
}

// acceptNext shows the tick after the confirmed one to the tick observers, and confirms it. latest is the tick to which
// Accept will return. done says that the game has quit by then, which App.Done must not tell the observers early.
func (t *Timeline) acceptNext(latest uint64, done bool) error {
	a := t.app
	if a.tickObservers.outermost == nil {
		t.confirmed++
		return nil
	}

	tick := t.confirmed + 1
	inputs := t.history.inputOf(tick)
	t.accepting = acceptance{tick: tick, withState: done || t.observersReadState(inputs)}
	defer func() {
		if t.accepting.stepped {
			t.confirmed = tick
		}
		t.accepting = acceptance{}
	}()

	if t.accepting.withState {
		if err := t.goBack(latest); err != nil {
			return err
		}
	} else {
		defer t.setTickCounter(a.Ticks())
		t.setTickCounter(t.confirmed)
	}
	err := a.tickObservers.run(inputs) // the innermost observer calls stepAccepted
	if err == nil && !t.accepting.stepped {
		return fmt.Errorf("engine: a tick observer did not call its step in tick %d; only a driver may skip a step", tick)
	}
	return err
}

// setTickCounter changes what App.Ticks reports, and nothing else. The caller must put the true value back.
func (t *Timeline) setTickCounter(tick uint64) { t.app.clock.tick = tick }

// observersReadState asks the tick observers whether they need the state around the tick after the confirmed one.
func (t *Timeline) observersReadState(inputs []Input) bool {
	defer t.setTickCounter(t.app.Ticks())
	t.setTickCounter(t.confirmed)
	return t.app.tickObservers.contains(func(observer *driverNode) bool {
		return observer.readsState == nil || observer.readsState(inputs)
	})
}

// goBack puts the app at the confirmed tick. It first takes a checkpoint of the latest, to return without running a tick.
func (t *Timeline) goBack(latest uint64) error {
	if t.app.Ticks() == latest {
		_ = t.history.take(t.app) // a guessed state that cannot be copied is reached by running its ticks again
	}
	return t.seek(t.confirmed)
}

// stepAccepted is the step that the innermost tick observer is given during Accept.
func (t *Timeline) stepAccepted() error {
	a := t.app
	tick := t.accepting.tick
	if t.accepting.stepped {
		return fmt.Errorf("engine: a tick observer called its step twice in tick %d; only a driver may do that", tick)
	}
	t.accepting.stepped = true

	// A tool can pick out the confirmed events by what its tap hears during its observer's step.
	needsRun := func(observer *driverNode) bool {
		return observer.watchesSystems || observer.readsState == nil && len(a.taps.active) > 0
	}
	switch {
	case !t.accepting.withState:
		t.setTickCounter(tick)
		return nil
	case a.tickObservers.contains(needsRun):
		return t.repeat(stepMode{silent: true, tapped: true})
	}
	return t.seek(tick)
}
