package core

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// draggedDisplay is dragged for five seconds, in its first Poll.
type draggedDisplay struct {
	fakeDisplay
	onDrag   func()
	polls    int
	failFrom int // the first frame that cannot be presented; none if zero
}

var errPresent = errors.New("cannot present")

func (d *draggedDisplay) OnDrag(frame func()) { d.onDrag = frame }

func (d *draggedDisplay) Poll() {
	d.polls++
	for i := 0; d.polls == 1 && i < 500; i++ {
		time.Sleep(10 * time.Millisecond)
		d.onDrag()
	}
}

func (d *draggedDisplay) Present() error {
	d.frames++
	if d.frames == d.failFrom {
		return errPresent
	}
	return nil
}

func TestTicksGoOnDuringADragAndTheRunMayEndInIt(t *testing.T) {
	for name, c := range map[string]struct {
		failFrom int
		frames   int
		ticks    uint64
		err      error
	}{
		"at its limit": {frames: 400, ticks: 240},
		"by a failure": {failFrom: 100, frames: 100, ticks: 60, err: errPresent},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := &draggedDisplay{fakeDisplay: fakeDisplay{rate: 60}, failFrom: c.failFrom}
			l := newLoop(cli.Number{Given: true, Value: 240})
			err := l.inRealTime(t.Context(), platform.SleepingLoop, d)
			if !errors.Is(err, c.err) || d.polls != 1 || d.frames != c.frames || l.app.Ticks() != c.ticks {
				t.Errorf("%s: %d polls, %d frames and %d ticks, and the error %v", name, d.polls, d.frames, l.app.Ticks(), err)
			}
		})
	}
}
