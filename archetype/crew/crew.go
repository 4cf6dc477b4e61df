// Package crew is the worker pool under parallel loops and the engine's scheduler; games do not need it. It shares
// numbered pieces of work among long-lived goroutines, the workers.
//
// Like the Go scheduler's threads, the workers belong to the process. They start when first needed, sleep on a
// channel between jobs, and serve every world, so a world has nothing to close. The caller always works too, and
// never waits for a worker that has not joined its job.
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

// WorthSharing is the shortest amount of work that is worth the cost of waking another thread.
const WorthSharing = 60 * time.Microsecond

// Task is work in numbered pieces that may run at the same time.
type Task interface {
	Do(piece int)
}

// The pool.
var (
	jobs     = make(chan *Job, 256) // each entry invites one worker to join a job
	startMu  sync.Mutex             // guards poolSize
	poolSize int                    // how many workers have been started
)

// Job runs tasks, one at a time, without allocating. The zero value is ready.
type Job struct {
	// Labels, if not nil, has the profiler labels for the pool's workers.
	Labels context.Context

	// Uneven makes workers take one piece at a time, in order. It suits pieces whose costs differ widely.
	Uneven bool

	mu         sync.Mutex
	idle       sync.Cond    // signalled when a worker leaves the job
	openPlaces int          // how many more workers may join
	working    atomic.Int32 // how many have joined, and not left yet
	failure    error        // the first panic on one of them

	task    Task
	pieces  int64
	workers int64        // the most goroutines that share the pieces, the caller's included
	next    atomic.Int64 // the first piece that nobody has taken
}

// Run does every piece of task once, on at most the given number of goroutines.
// It returns an estimate of how long one goroutine would have needed, which it scales up from the pieces that the
// caller did. If the caller did none, it returns 0.
func (j *Job) Run(task Task, pieces, workers int) time.Duration {
	j.task = task
	j.pieces = int64(pieces)
	j.workers = int64(workers)
	j.next.Store(0)
	if workers > 1 {
		j.submit(workers - 1)
		defer j.finish()
	}
	start := time.Now()
	done := j.work()
	if done == 0 {
		return 0
	}
	return time.Since(start) * time.Duration(pieces) / time.Duration(done)
}

// submit invites n workers to join the job, and starts more workers if need be.
func (j *Job) submit(n int) {
	j.mu.Lock()
	j.idle.L = &j.mu
	j.openPlaces = n
	j.mu.Unlock()

	// The pool keeps 2n workers, because a piece may run a job of its own, as a scheduled system with a parallel loop does.
	startMu.Lock()
	for ; poolSize < 2*n; poolSize++ {
		go runWorker()
	}
	startMu.Unlock()

	// The Go scheduler keeps the goroutine that was woken last for the caller's own thread, and another thread sleeps
	// before it takes that one. So one more is invited than has a place, and the others start at once.
	for range n + 1 {
		select {
		case jobs <- j:
		default: // the channel is full, so every worker is far behind
		}
	}
}

// runWorker is the loop of one worker. Only [runtime.Goexit] in a piece ends it, and then a new worker takes its
// place.
func runWorker() {
	defer func() { go runWorker() }()
	for job := range jobs {
		job.join()
	}
}

// work takes pieces until none is left, and returns how many it did. Neighbouring
// pieces are neighbours in memory, so it takes long stretches first, and single
// pieces at the end to even out the load.
func (j *Job) work() (done int64) {
	for {
		count := max(1, (j.pieces-j.next.Load())/(2*j.workers)) // half of an equal share of what is left
		if j.Uneven {
			count = 1
		}
		end := j.next.Add(count)
		if end-count >= j.pieces {
			return done
		}
		for piece := end - count; piece < min(end, j.pieces); piece++ {
			j.task.Do(int(piece))
			done++
		}
	}
}

// join makes the calling worker take part in the job's current run, if that has an open place. The invitation may
// be left over from an earlier run.
func (j *Job) join() {
	j.mu.Lock()
	if j.openPlaces == 0 {
		j.mu.Unlock()
		return
	}
	j.openPlaces--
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

// finish waits for the workers that joined. If any of them panicked, it raises the first panic again.
func (j *Job) finish() {
	j.next.Store(j.pieces) // in case the caller's own piece panicked

	// Spin first: a worker is at most one short piece behind, and sleeping costs more than that.
	for spins := 0; j.working.Load() > 0 && spins < 100; spins++ {
		runtime.Gosched()
	}
	j.mu.Lock()
	j.openPlaces = 0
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
