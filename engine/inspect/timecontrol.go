//go:build !js && !noinspector

package inspect

import (
	"errors"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// This file applies the time controls of the inspector's page in the browser: pause, single step, speed and seek. To seek is
// to go to another position, which counts the steps since the rewind history, or the replay, began.

const (
	// The speeds that the page may set, as factors on the game's pace.
	slowest = 0.01
	fastest = 4
	flatOut = -1 // as many ticks as fit in frameBudget

	// frameBudget is how long a frame spends on ticks at the speed flatOut, or on repeating ticks for a seek.
	frameBudget = 15 * time.Millisecond
)

// timeControl is the state of the page's time controls.
type timeControl struct {
	paused bool
	speed  float64
	step   bool // one tick is to be run

	seeking  bool
	target   int // the position that is sought
	furthest int // the furthest position that a replay has reached

	tick       uint64   // the app's tick counter, as the inspector last saw it
	edited     bool     // the page has made an edit, which may be the cause of a failure
	failure    *failure // why the game is paused, for the page to show, or nil
	stepFailed bool     // the latest step was left half done
	ticked     bool     // a step has succeeded in this frame

	// The journal as it was after the latest frame without an error, and after the latest such frame with a tick.
	journalAtFrame, journalAtTick edit.Journal
}

// drive is the inspector's driver, which the app calls to step each tick. It skips the step once the run is over.
func (i *Inspector) drive(inputs []engine.Input, step func([]engine.Input) error) error {
	if i.heldAtEnd() {
		return nil
	}
	return step(inputs)
}

// advance runs one frame at the page's speed. It multiplies the game's own time scale
// for that frame only, so that the page and the game can each set theirs independently.
func (i *Inspector) advance(elapsed time.Duration) error {
	c := &i.timeControl
	gameScale := i.app.TimeScale()
	scale := min(gameScale*c.speed, 100) // 100 is the largest time scale that the app accepts
	switch {
	case c.paused || i.heldAtEnd():
		scale = 0
		if c.step {
			i.app.SingleStep()
		}
	case c.speed == flatOut:
		scale = 0 // the ticks are run here, so the frame below only draws
		for start := time.Now(); gameScale > 0 && time.Since(start) < frameBudget && !i.app.Done() && !i.heldAtEnd(); {
			if err := i.app.Tick(); err != nil {
				return err
			}
		}
		gameScale = i.app.TimeScale()
	}
	c.step = false

	if scale == 0 {
		i.systems.skip(i.app) // keep the time spent in frames without ticks out of the systems' chart
	}
	i.app.SetTimeScale(scale)
	err := i.app.Frame(elapsed)
	if i.app.TimeScale() == scale { // unless the game has set another in this frame
		i.app.SetTimeScale(gameScale)
	}
	return err
}

// positions returns the first and last positions that can be reached, and the present one.
func (i *Inspector) positions() (first, position, last int) {
	if replay := i.options.Replay; replay != nil {
		i.timeControl.furthest = max(i.timeControl.furthest, replay.Position())
		return 0, replay.Position(), i.timeControl.furthest
	}
	return i.history.Range()
}

// continueSeek goes towards the position that the page has asked for, for up to frameBudget.
func (i *Inspector) continueSeek() {
	c := &i.timeControl
	if !c.seeking {
		return
	}
	var err error
	arrived := true
	start := time.Now()
	if replay := i.options.Replay; replay != nil {
		err = replay.Seek(c.target)
	} else {
		arrived, err = i.history.Seek(c.target, func() bool { return time.Since(start) > frameBudget })
	}
	c.seeking = !arrived
	i.acceptState()
	switch {
	case err != nil:
		c.failure = &failure{err: err}
	case c.failure != nil && (c.failure.repeats || c.failure.recurs):
		i.noteChange()
	default:
		c.failure = nil
	}
}

// timeRequest is a use of one time control.
type timeRequest struct {
	Action   string // pause, play, step, back, seek, speed or quit
	Position int
	Speed    float64
}

// control applies a time control, and replies with the status once any step or seek is complete.
func (i *Inspector) control(r timeRequest) work {
	begun := false
	return func(time.Time) (any, error) {
		if !begun {
			if i.timeControl.step || i.timeControl.seeking && r.Action != "seek" { // each counts from where the last has led
				return nil, errUnfinished
			}
			if err := i.applyControl(r); err != nil {
				return nil, err
			}
			begun = true
		}
		if i.timeControl.seeking || i.timeControl.step {
			return nil, errUnfinished
		}
		return i.status(none{})
	}
}

func (i *Inspector) applyControl(r timeRequest) error {
	if i.app.Shared() {
		return errShared
	}
	c := &i.timeControl
	first, position, last := i.positions()
	switch r.Action {
	case "pause":
		c.paused = true
	case "play":
		c.paused = false
	case "step":
		c.paused = true
		// At the end of the history a new tick runs. In the past, the step is a seek.
		c.step = position == last
		c.seeking = position < last
		c.target = position + 1
	case "back":
		c.paused = true
		c.seeking = true
		c.target = max(position-1, first)
	case "seek":
		c.paused = true
		c.seeking = true
		c.target = min(max(r.Position, first), last)
	case "speed":
		if r.Speed != flatOut && (r.Speed < slowest || r.Speed > fastest) {
			return fmt.Errorf("the speed must be from %v to %v, or %v for flat out", slowest, fastest, flatOut)
		}
		c.speed = r.Speed
	case "quit":
		i.app.Quit()
	default:
		return errors.New("there is no such time control")
	}
	return nil
}
