package inspect

import (
	"errors"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

const (
	slowest, fastest = 0.01, 4
	flatOut          = -1 // the speed of as many ticks as fit

	// sprintTime is how long a frame ticks flat out, or repeats the past to reach a position.
	sprintTime = 15 * time.Millisecond
)

// pace is what the page has asked of time.
type pace struct {
	paused bool
	speed  float64
	step   bool // one tick is to be run

	seeking  bool
	target   int
	furthest int // of a replay's positions

	tick       uint64 // as the inspector last saw it
	edited     bool
	failure    error
	stepFailed bool
}

func (i *Inspector) drive(inputs []engine.Input, step func([]engine.Input) error) error {
	if i.over() { // in the middle of a frame
		return nil
	}
	return step(inputs)
}

// advance multiplies the game's own time scale for one frame, so each can be set without regard to the other.
func (i *Inspector) advance(elapsed time.Duration) error {
	p := &i.pace
	own := i.app.TimeScale()
	scale := min(own*p.speed, 100)
	switch {
	case p.paused || i.over():
		scale = 0
		if p.step {
			i.app.SingleStep()
		}
	case p.speed == flatOut:
		scale = 0
		for start := time.Now(); own > 0 && time.Since(start) < sprintTime && !i.app.Done() && !i.over(); {
			if err := i.app.Tick(); err != nil {
				return err
			}
		}
		own = i.app.TimeScale()
	}
	p.step = false
	if scale == 0 {
		i.systems.skip(i.app)
	}
	i.app.SetTimeScale(scale)
	err := i.app.Frame(elapsed)
	if i.app.TimeScale() == scale {
		i.app.SetTimeScale(own)
	}
	return err
}

// hold pauses for a failure that somebody can do something about, and returns any other.
func (i *Inspector) hold(err error) error {
	p := &i.pace
	if err == nil || i.editable() != nil || !p.edited && !i.attended() {
		return err
	}
	if p.stepFailed {
		err = errors.Join(err, i.history.Repair())
		i.settle()
	}
	if p.failure == nil { // a failing presentation fails in every frame
		i.log(fmt.Sprintf("paused at tick %d for the inspector: %v", i.app.Ticks(), err))
		p.failure = err
	}
	p.paused = true
	p.stepFailed = false
	return nil
}

// timeline returns the positions that can be reached, and the present one.
func (i *Inspector) timeline() (first, position, last int) {
	if replay := i.options.Replay; replay != nil {
		i.pace.furthest = max(i.pace.furthest, replay.Position())
		return 0, replay.Position(), i.pace.furthest
	}
	return i.history.Range()
}

// travel goes some of the way to the position that was asked for.
func (i *Inspector) travel() {
	p := &i.pace
	if !p.seeking {
		return
	}
	arrived := true
	start := time.Now()
	if replay := i.options.Replay; replay != nil {
		p.failure = replay.Seek(p.target)
	} else {
		arrived, p.failure = i.history.Seek(p.target, func() bool { return time.Since(start) > sprintTime })
	}
	p.seeking = !arrived
	i.settle()
}

type timeRequest struct {
	Action   string // pause, play, step, seek, speed or quit
	Position int
	Speed    float64
}

// control replies with the status, once the game has got there.
func (i *Inspector) control(r timeRequest) work {
	begun := false
	return func(time.Time) (any, error) {
		if !begun {
			if i.pace.seeking && r.Action != "seek" {
				return nil, errUnfinished
			}
			if err := i.obey(r); err != nil {
				return nil, err
			}
			begun = true
		}
		if i.pace.seeking || i.pace.step {
			return nil, errUnfinished
		}
		return i.status(none{})
	}
}

func (i *Inspector) obey(r timeRequest) error {
	if i.app.Shared() {
		return errShared
	}
	p := &i.pace
	first, position, last := i.timeline()
	switch r.Action {
	case "pause":
		p.paused = true
	case "play":
		p.paused = false
		p.failure = nil
	case "step":
		p.paused = true
		p.failure = nil
		p.step = position == last
		p.seeking = position < last
		p.target = position + 1
	case "seek":
		p.paused = true
		p.seeking = true
		p.target = min(max(r.Position, first), last)
	case "speed":
		if r.Speed != flatOut && (r.Speed < slowest || r.Speed > fastest) {
			return fmt.Errorf("the speed must be from %v to %v, or %v for flat out", slowest, fastest, flatOut)
		}
		p.speed = r.Speed
	case "quit":
		i.app.Quit()
	default:
		return errors.New("there is no such time control")
	}
	return nil
}
