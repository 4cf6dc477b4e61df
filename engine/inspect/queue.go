package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

const (
	maxJobs = 64

	// How long a frame goes on starting work: while the game runs, and while it stands still.
	workTime, idleWorkTime = 2 * time.Millisecond, 10 * time.Millisecond
)

var (
	errUnfinished = errors.New("it goes on in the next frame")
	errBusy       = errors.New("too many requests are waiting for the game")
	errClosed     = errors.New("the game has ended")
)

// work runs on the app's goroutine, once a frame for as long as it returns errUnfinished.
// Its reply must share no memory that the game or the inspector will write.
type work func(until time.Time) (reply any, err error)

type job struct {
	work      work
	abandoned <-chan struct{}
	done      chan struct{} // once the rest is set

	reply any
	err   error
	cost  time.Duration
}

// submit waits until the app's goroutine has done the work.
func (i *Inspector) submit(ctx context.Context, w work) (reply any, cost time.Duration, err error) {
	j := &job{work: w, abandoned: ctx.Done(), done: make(chan struct{})}
	select {
	case i.inbox <- j:
	default:
		return nil, 0, errBusy
	}
	select {
	case <-j.done:
		return j.reply, j.cost, j.err
	case <-ctx.Done():
		return nil, 0, ctx.Err()
	case <-i.closed:
		return nil, 0, errClosed
	}
}

// serve gives jobs their turns. One that is unfinished goes to the back, so a long reading holds up no other.
func (i *Inspector) serve() {
	for len(i.inbox) > 0 && len(i.jobs) < maxJobs {
		i.jobs = append(i.jobs, <-i.inbox)
	}
	if len(i.jobs) == 0 {
		return
	}
	now := time.Now()
	until := now.Add(workTime)
	if i.pace.paused {
		until = now.Add(idleWorkTime)
	}
	for turns := len(i.jobs); turns > 0 && now.Before(until); turns-- {
		j := i.jobs[0]
		start := now
		i.jobs = slices.Delete(i.jobs, 0, 1)
		j.take(until)
		now = time.Now()
		j.cost += now.Sub(start)
		if errors.Is(j.err, errUnfinished) {
			i.jobs = append(i.jobs, j)
		} else {
			i.finished = append(i.finished, j)
		}
	}
}

// release hands over replies at the end of the frame, so that encoding and the browser's work do not compete with its ticks.
func (i *Inspector) release() {
	for _, j := range i.finished {
		close(j.done)
	}
	i.finished = slices.Delete(i.finished, 0, len(i.finished))
}

func (j *job) take(until time.Time) {
	defer func() {
		if cause := recover(); cause != nil { // a value that cannot be shown is no reason to end the game
			j.err = fmt.Errorf("the inspector failed: %v", cause)
		}
	}()
	select {
	case <-j.abandoned:
		j.err = context.Canceled
	default:
		j.reply, j.err = j.work(until)
	}
}

// sweep is a walk over tables that can stop, and go on after the game has ticked. It may then miss an
// entity that has moved, or meet it twice, until the page asks again.
type sweep struct {
	tables []archetype.Table
	row    int
}

// run calls visit with the row that is next, until time is up. Visit returns how many rows it has dealt with.
func (s *sweep) run(until time.Time, visit func(t archetype.Table, row int) int) error {
	for first := true; len(s.tables) > 0; {
		if s.row >= s.tables[0].Len() {
			s.tables = s.tables[1:]
			s.row = 0
			continue
		}
		if !first && time.Now().After(until) {
			return errUnfinished
		}
		first = false
		s.row += visit(s.tables[0], s.row)
	}
	return nil
}
