//go:build !js && !noinspector

package inspect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file passes the browser's requests from the HTTP server's goroutines to the app's goroutine, which works on them for
// a limited time in each frame.

const (
	maxJobs = 64 // the most that wait in the channel i.inbox, and also the most in i.jobs, which take turns

	// A frame starts no more jobs once it has spent this long on them.
	workTime     = 2 * time.Millisecond
	idleWorkTime = 10 * time.Millisecond // while the game is paused
)

var (
	errUnfinished = errors.New("it goes on in the next frame")
	errBusy       = errors.New("too many requests are waiting for the game")
	errClosed     = errors.New("the game has ended")
)

// work runs on the app's goroutine, once a frame for as long as it returns errUnfinished.
// It should return by the time until. Its reply must share no memory that the game or the inspector will write.
type work func(until time.Time) (reply any, err error)

// job is a request's work, on its way to the app's goroutine and back.
type job struct {
	work      work
	abandoned <-chan struct{} // closed if the client has gone
	done      chan struct{}   // closed once the fields below are set

	reply any
	err   error
	cost  time.Duration // time spent on the app's goroutine
}

// submit queues work, and waits until the app's goroutine has done the work.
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

// runJobs gives each job a turn, until the frame's time for work is up.
// An unfinished job goes to the back, so that a long one holds up no other.
func (i *Inspector) runJobs() {
	for len(i.inbox) > 0 && len(i.jobs) < maxJobs {
		i.jobs = append(i.jobs, <-i.inbox)
	}
	if len(i.jobs) == 0 {
		return
	}

	now := time.Now()
	until := now.Add(workTime)
	if i.timeControl.paused {
		until = now.Add(idleWorkTime)
	}
	for turns := len(i.jobs); turns > 0 && now.Before(until); turns-- {
		j := i.jobs[0]
		start := now
		i.jobs = slices.Delete(i.jobs, 0, 1)
		j.run(until)
		now = time.Now()
		j.cost += now.Sub(start)
		if errors.Is(j.err, errUnfinished) {
			i.jobs = append(i.jobs, j)
		} else {
			i.finished = append(i.finished, j)
		}
	}
}

// releaseReplies hands over replies at the end of the frame, so that encoding and the browser's work do not compete with
// the frame's ticks.
func (i *Inspector) releaseReplies() {
	for _, j := range i.finished {
		close(j.done)
	}
	i.finished = slices.Delete(i.finished, 0, len(i.finished))
}

// run gives the job one turn.
func (j *job) run(until time.Time) {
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

// tableWalk is a walk over tables that can stop, and go on after the game has ticked. It may then miss an
// entity that has moved, or meet it twice. The browser's next request corrects that.
type tableWalk struct {
	tables []archetype.Table // still to visit
	row    int               // the next row of tables[0]
}

// run calls visit with the next row, at least once, and then until time is up.
// visit returns how many rows it has dealt with.
func (w *tableWalk) run(until time.Time, visit func(t archetype.Table, row int) int) error {
	for first := true; len(w.tables) > 0; {
		if w.row >= w.tables[0].Len() {
			w.tables = w.tables[1:]
			w.row = 0
			continue
		}
		if !first && time.Now().After(until) {
			return errUnfinished
		}
		first = false
		w.row += visit(w.tables[0], w.row)
	}
	return nil
}
