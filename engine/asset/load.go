package asset

import (
	"crypto/sha256"
	"fmt"
	"time"
)

// source identifies the version of a file that was read.
type source struct {
	stamp stamp
	sum   [sha256.Size]byte // zero if it could not be read

	// recheck is when to compare the content again, if the file was so new that another
	// write could have left its time and size as they were.
	recheck time.Time
}

// coarsestClock is the step of modification times on FAT.
const coarsestClock = 2 * time.Second

// reading is the outcome of reading an asset's file.
type reading struct {
	source source
	same   bool // the content is what was read before, so it was not decoded
	value  any
	err    error
}

// read may run on any goroutine.
func read(f *files, k *kind, n name, before source) (r reading) {
	defer func() {
		if p := recover(); p != nil {
			r.value, r.err = nil, fmt.Errorf("it is damaged: reading it panicked: %v", p)
		}
	}()
	now := time.Now()
	var data []byte
	if data, r.source.stamp, r.err = f.read(n, k.maxFile); r.err != nil {
		return r
	}
	if modified := r.source.stamp.ModTime(); now.Sub(modified).Abs() < coarsestClock {
		r.source.recheck = modified.Add(coarsestClock)
	}
	r.source.sum = sha256.Sum256(data)
	r.same = r.source.sum == before.sum
	if !r.same {
		r.value, r.err = k.decode(data)
	}
	return r
}

// cancel makes background reads of e come to nothing.
func (e *entry) cancel() {
	e.ticket.Add(1)
	e.busy = false
	e.sighted = nil
}

// loadNow returns the error that should be reported, if any.
func (l *Library) loadNow(e *entry) error {
	e.cancel()
	return l.accept(e, read(l.files, e.kind, e.name, e.source))
}

func (l *Library) loadLater(e *entry) {
	e.cancel()
	e.busy = true
	ticket := e.ticket.Load()
	f := l.files
	before := e.source
	reload := e.state != Loading
	l.workers.add(loadLabels, func() func() {
		if e.ticket.Load() != ticket {
			return nil
		}
		r := read(f, e.kind, e.name, before)
		torn := reload && !f.stamp(e.name).equal(r.source.stamp) // a later poll tries again
		return func() {
			if e.ticket.Load() == ticket {
				e.busy = false
				if !torn {
					l.Report(l.accept(e, r))
				}
			}
		}
	})
}

// accept takes a reading in, and returns its error unless that is old news.
func (l *Library) accept(e *entry, r reading) error {
	before := e.source
	oldErr := e.err
	e.source = r.source
	switch {
	case r.same:
		return nil
	case r.err == nil:
		e.err = nil
		l.change(e, Ready, r.value)
		return nil
	case e.state == Ready:
		e.err = e.explain(fmt.Errorf("%w; keeping the last good version", r.err))
	default:
		e.err = e.explain(r.err)
		if e.state != Failed {
			l.change(e, Failed, e.kind.placeholder())
		}
	}
	if oldErr != nil && before.sum == r.source.sum && oldErr.Error() == e.err.Error() {
		return nil
	}
	return e.err
}
