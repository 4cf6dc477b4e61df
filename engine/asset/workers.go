package asset

import (
	"context"
	"runtime"
	"runtime/pprof"
	"sync"
)

// The labels of background work in profiles. Without them, a worker would keep
// the labels of whichever system happened to start it.
var (
	loadLabels  = pprof.WithLabels(context.Background(), pprof.Labels("task", "asset.load"))
	watchLabels = pprof.WithLabels(context.Background(), pprof.Labels("task", "asset.watch"))
)

// job is work for the background.
type job struct {
	labels context.Context
	run    func() (finish func()) // returns what is left for the app's goroutine to do, or nil
}

// workers runs a [Library]'s background jobs on goroutines that last only as long as there are jobs.
//
// The library's system calls open when it first runs, in the app's first frame, and close when the app closes.
// Jobs that are added before open only wait in the queue. An app that is closed before its first frame calls
// neither, so nothing would stop or wait for a goroutine that had started earlier.
type workers struct {
	mu       sync.Mutex
	queue    []job
	finished []func() // what the completed jobs have returned, for finish to call
	running  int      // how many goroutines there are
	limit    int      // the most goroutines that may run; 0 before open and after close
	exited   sync.WaitGroup
}

// open lets goroutines start.
func (w *workers) open() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.limit = min(max(runtime.GOMAXPROCS(0)-1, 1), 4) // leaves a processor to the frame
	w.startWorkers()
}

// close keeps further jobs from starting, and waits for those that have begun.
func (w *workers) close() {
	w.mu.Lock()
	w.limit = 0
	w.mu.Unlock()
	w.exited.Wait()
}

// add queues a job.
func (w *workers) add(labels context.Context, run func() (finish func())) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue = append(w.queue, job{labels, run})
	w.startWorkers()
}

// startWorkers starts a goroutine for each queued job, up to the limit. The caller holds w.mu.
func (w *workers) startWorkers() {
	for range min(w.limit-w.running, len(w.queue)) {
		w.running++
		w.exited.Go(w.work)
	}
}

// work runs jobs until there are none, or the workers are closed.
func (w *workers) work() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.queue) > 0 && w.limit > 0 {
		j := w.queue[0]
		w.queue[0] = job{}
		w.queue = w.queue[1:]
		w.mu.Unlock()
		pprof.SetGoroutineLabels(j.labels)
		finish := j.run()
		w.mu.Lock()
		if finish != nil {
			w.finished = append(w.finished, finish)
		}
	}
	w.running--
}

// finish calls the functions that completed jobs have returned. It runs on the app's goroutine.
func (w *workers) finish() {
	w.mu.Lock()
	finished := w.finished
	w.finished = nil
	w.mu.Unlock()
	for _, finish := range finished {
		finish()
	}
}
