package asset

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/stamp"
)

// This file reads and decodes an asset's file, at once or in the background, and applies the result to the
// asset's entry, which is the library's record of it. An entry's generation is a counter that cancel raises. A
// background read is dropped if the generation has changed since the read was queued.

// fileVersion identifies the version of a file that was read.
type fileVersion struct {
	stamp stamp.File        // the file's size, modification time and other metadata
	sum   [sha256.Size]byte // the hash of the content; zero if the file could not be read

	// recheck is when to read the file again and compare its content, or zero for never. It is set if the file
	// was so new that a second write could leave its modification time and size unchanged.
	recheck time.Time
}

// readResult is the outcome of reading an asset's file.
type readResult struct {
	source fileVersion
	same   bool // the content is what was read before, so it was not decoded
	value  any
	err    error
}

// read reads and decodes an asset's file. It skips the decoding if the content is the same as before. It may
// run on any goroutine. See pause.go for pause.
func read(f *files, k *kind, n name, before fileVersion, pause func()) (r readResult) {
	defer func() {
		if p := recover(); p != nil {
			r.value = nil
			r.err = fmt.Errorf("it is damaged: reading it panicked: %v", p)
		}
	}()

	now := time.Now()
	var data []byte
	data, r.source.stamp, r.err = f.read(n, k.maxFile, pause)
	if r.err != nil {
		return r
	}
	r.source.recheck = r.source.stamp.Recheck(now)

	r.source.sum = contentSum(data, pause)
	r.same = r.source.sum == before.sum
	if !r.same {
		r.value, r.err = k.decode(data, pause)
	}
	return r
}

// cancel makes the library ignore the results of e's background reads.
func (e *entry) cancel() {
	e.generation.Add(1)
	e.reading = false
	e.pendingStamp = nil // forgets a change to the file that hot reloading has seen but not yet acted on
}

// loadNow reads e's file on this goroutine. It returns the error that should be reported, if any.
func (l *Library) loadNow(e *entry) error {
	e.cancel()
	return l.applyRead(e, read(l.files, e.kind, e.name, e.source, neverPause))
}

// loadLater reads e's file in the background. The result is applied at the start of a later Draw phase.
func (l *Library) loadLater(e *entry) {
	e.cancel()
	e.reading = true
	generation := e.generation.Load()
	f := l.files
	k := e.kind // which stopStreaming may change meanwhile
	before := e.source
	reload := e.state != Loading
	// The outer function runs on a worker. The function that it returns runs later, on the app's goroutine.
	l.workers.add(loadLabels, func() func() {
		if e.generation.Load() != generation {
			return nil
		}
		r := read(f, k, e.name, before, backgroundPause())
		// Drop a reload's result if the file changed while it was being read. The next checks for changed files
		// (see Library.Watch) try again. A first load keeps its result, since nothing would try it again.
		torn := reload && !f.stamp(e.name).Equal(r.source.stamp)

		return func() {
			if e.generation.Load() != generation {
				return
			}
			e.reading = false
			if !torn {
				l.Report(l.applyRead(e, r))
			}
		}
	})
}

// applyRead updates e with the result of a read. It returns the read's error, unless the same file gave the
// same error last time.
func (l *Library) applyRead(e *entry, r readResult) error {
	before := e.source
	oldErr := e.err
	e.source = r.source
	switch {
	case r.same:
		return nil
	case r.err == nil:
		e.err = nil
		l.setState(e, Ready, r.value)
		return nil
	case e.state == Ready:
		e.err = e.wrapError(fmt.Errorf("%w; keeping the last good version", r.err))
	default:
		e.err = e.wrapError(r.err)
		if e.state != Failed {
			l.setState(e, Failed, e.kind.placeholder())
		}
	}
	if oldErr != nil && before.sum == r.source.sum && oldErr.Error() == e.err.Error() {
		return nil
	}
	return e.err
}
