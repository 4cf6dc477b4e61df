// Package crew is the worker pool under parallel loops and the engine's scheduler; games do
// not need it. It shares numbered pieces of work among persistent goroutines.
//
// Like the Go scheduler's threads, the goroutines belong to the process: they
// start when first needed, sleep on a channel between jobs, and serve every
// world, so a world has nothing to close. The caller always works too, and never
// waits for a helper that has not started.
package crew

import (
	"cmp"
	"context"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"time"
)

// WorthSharing is the least work for which waking another thread pays.
const WorthSharing = 60 * time.Microsecond

// Task is work in numbered pieces that may run at the same time.
type Task interface {
	Do(piece int)
}

var (
	offers  = make(chan *Job, 256)
	hiring  sync.Mutex
	helpers int
)

// Job runs tasks, one at a time, without allocating. The zero value is ready.
type Job struct {
	// Labels, if not nil, has the profiler labels for helpers.
	Labels context.Context

	// Uneven makes workers take one piece at a time, in order.
	Uneven bool

	mu      sync.Mutex
	idle    sync.Cond
	places  int // how many more helpers may join
	working atomic.Int32
	failure error

	task    Task
	pieces  int64
	workers int64
	next    atomic.Int64
}

// Run does every piece of task once, on at most the given number of goroutines.
// It returns an estimate of how long one goroutine would have needed.
func (j *Job) Run(task Task, pieces, workers int) time.Duration {
	j.task = task
	j.pieces = int64(pieces)
	j.workers = int64(workers)
	j.next.Store(0)
	if workers > 1 {
		j.offer(workers - 1)
		defer j.finish()
	}
	start := time.Now()
	done := j.work()
	if done == 0 {
		return 0
	}
	return time.Since(start) * time.Duration(pieces) / time.Duration(done)
}

func (j *Job) offer(n int) {
	j.mu.Lock()
	j.idle.L = &j.mu
	j.places = n
	j.mu.Unlock()

	hiring.Lock()
	for ; helpers < 2*n; helpers++ { // a piece may be a system that has a parallel loop of its own
		go serve()
	}
	hiring.Unlock()

	for range n {
		select {
		case offers <- j:
		default: // every helper is far behind
		}
	}
}

// serve is a helper's life. Only [runtime.Goexit] in a piece ends it, and another takes its place.
func serve() {
	defer func() { go serve() }()
	for job := range offers {
		job.help()
	}
}

// work takes pieces until none is left, and returns how many it did. Neighbouring
// pieces are neighbours in memory, so it takes long stretches first, and single
// pieces at the end to even out the load.
func (j *Job) work() (done int64) {
	for {
		stretch := max(1, (j.pieces-j.next.Load())/(2*j.workers))
		if j.Uneven {
			stretch = 1
		}
		end := j.next.Add(stretch)
		if end-stretch >= j.pieces {
			return done
		}
		for piece := end - stretch; piece < min(end, j.pieces); piece++ {
			j.task.Do(int(piece))
			done++
		}
	}
}

// help joins the job's current run, if it has one. The offer may be from an earlier one.
func (j *Job) help() {
	j.mu.Lock()
	if j.places == 0 {
		j.mu.Unlock()
		return
	}
	j.places--
	j.working.Add(1)
	j.mu.Unlock()

	finished := false
	defer func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		if value := recover(); !finished && j.failure == nil {
			j.failure = Caught(Cause(value), "a parallel loop")
		}
		j.working.Add(-1)
		j.idle.Signal()
	}()
	pprof.SetGoroutineLabels(cmp.Or(j.Labels, context.Background()))
	j.work()
	finished = true
}

// finish waits for the helpers that joined, and passes on the first one's panic.
func (j *Job) finish() {
	j.next.Store(j.pieces) // in case the caller's own piece panicked
	// A helper is at most one short piece behind, and sleeping costs more than that.
	for spins := 0; j.working.Load() > 0 && spins < 100; spins++ {
		runtime.Gosched()
	}
	j.mu.Lock()
	j.places = 0
	for j.working.Load() > 0 {
		j.idle.Wait()
	}
	failure := j.failure
	j.failure = nil
	j.mu.Unlock()
	if failure != nil {
		panic(failure)
	}
}
