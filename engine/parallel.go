package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype/crew"
)

// This file runs systems in parallel. A group is the systems of one phase or one change of state. A flush applies the
// queued spawns, despawns, adds and removes. Two systems conflict if one writes something that the other reads or
// writes; a system's stage records its reads and writes. A wave is a set of systems of which no two conflict.

// A segment is the systems of a group that run between two flushes.
//
// The field systems lists them in schedule order, and the field waves divides the same systems into waves. Each system
// is put in the first wave that comes after every earlier system that it conflicts with. Running wave by wave
// therefore gives the same result as running in order, so the scheduler may choose whichever its timings say is
// quicker.
type segment struct {
	systems []*System
	waves   [][]*System
	version int // the world's AccessVersion when the waves were planned, or -1 before that
}

// divideIntoSegments starts a new segment at each system that asks for a flush, or is declared to follow another.
func (g *group) divideIntoSegments() {
	for _, s := range g.systems {
		if len(g.segments) == 0 || s.flush || len(s.follows) > 0 {
			g.segments = append(g.segments, segment{version: -1})
		}
		seg := &g.segments[len(g.segments)-1]
		seg.systems = append(seg.systems, s)
	}
}

// plan returns the waves. It computes them again if any system's reads or writes have changed, as can happen when an
// observer is added.
func (seg *segment) plan() [][]*System {
	version := seg.systems[0].stage.AccessVersion()
	if seg.version == version {
		return seg.waves
	}
	seg.waves = nil
	seg.version = version
	waveOf := make([]int, len(seg.systems))
	for i, s := range seg.systems {
		for j, earlier := range seg.systems[:i] {
			// Each presentation system gets a wave to itself. A wave of one runs on the app's goroutine, where SDL and
			// OpenGL must be called.
			if waveOf[j] >= waveOf[i] && (!s.simulated() || s.stage.Conflicts(earlier.stage)) {
				waveOf[i] = waveOf[j] + 1
			}
		}
		if waveOf[i] == len(seg.waves) {
			seg.waves = append(seg.waves, nil)
		}
		seg.waves[waveOf[i]] = append(seg.waves[waveOf[i]], s)
	}
	return seg.waves
}

// parallelGain is the most time that running systems side by side could save.
func parallelGain(systems []*System) time.Duration {
	var sum, longest time.Duration
	for _, s := range systems {
		sum += s.times.expected // estimated from the system's latest runs
		longest = max(longest, s.times.expected)
	}
	return sum - longest
}

// worthParallel reports whether the segment may run in parallel, and is expected to save enough time by it.
func (seg *segment) worthParallel(a *App) bool {
	if a.workers == 1 || a.checked { // checked mode verifies one system at a time
		return false
	}
	someShareAWave := len(seg.plan()) < len(seg.systems)
	return someShareAWave && parallelGain(seg.systems) >= a.threshold
}

// runParallel runs the segment wave by wave.
func (seg *segment) runParallel(a *App) {
	for _, systems := range seg.waves {
		// Find the systems that are due to run. That calls their hooks and When conditions, one at a time on this
		// goroutine. These see the same data as they would in schedule order, because any earlier system that writes
		// that data is in an earlier wave.
		w := &a.wave
		w.due = w.due[:0]
		for _, s := range systems {
			a.current = s
			if s.due() {
				s.runPreRunHooks()
				w.due = append(w.due, s)
			}
		}
		workers := max(1, min(a.workers, len(w.due)))
		if parallelGain(w.due) < a.threshold {
			workers = 1
		}
		w.run(systems, workers)
	}
}

// wave runs one wave's systems on the worker pool.
type wave struct {
	job crew.Job
	due []*System // the systems of the wave that are to run this time
}

// run gives the due systems to the workers, longest first. It panics if any of the wave's systems has crashed.
func (w *wave) run(systems []*System, workers int) {
	// Report a crash that Do has recorded. The check is deferred because job.Run itself panics if a system calls
	// runtime.Goexit on a worker. That panic does not name the system, so this one replaces it.
	defer func() {
		for _, s := range systems {
			if s.crash != nil { // report the first in schedule order, so that the error does not depend on timing
				panic(explained{s.crash})
			}
		}
	}()
	slices.SortStableFunc(w.due, func(a, b *System) int { return cmp.Compare(b.times.expected, a.times.expected) })
	w.job.Uneven = true // workers take one system at a time, in this order
	w.job.Run(w, len(w.due), workers)
}

// Do implements [crew.Task]. It runs one due system, and records a panic or a Goexit in the system's crash field.
func (w *wave) Do(i int) {
	s := w.due[i]
	finished := false
	defer func() {
		if !finished {
			s.crash = s.app.explain(s, crew.Cause(recover()))
		}
	}()
	s.perform(time.Since(epoch))
	finished = true
}
