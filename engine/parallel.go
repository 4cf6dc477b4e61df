package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype/crew"
)

// A segment is the systems of a group that run between two flushes.
//
// Its waves hold the same systems. Each system is in the first wave after all the earlier systems that
// it conflicts with. Running wave by wave therefore gives the same result as running in order,
// so the scheduler may take whichever way its timings say is quicker.
type segment struct {
	systems []*System
	waves   [][]*System
	version int // the world's AccessVersion when the waves were planned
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

// plan returns the waves. It works them out again if any system's access has changed, as a new observer can cause.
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
			// The presentation stays on the app's goroutine, where SDL and GL must be called.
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
		sum += s.times.expected
		longest = max(longest, s.times.expected)
	}
	return sum - longest
}

func (seg *segment) worthParallel(a *App) bool {
	if a.workers == 1 || a.checked {
		return false
	}
	someShareAWave := len(seg.plan()) < len(seg.systems)
	return someShareAWave && parallelGain(seg.systems) >= a.threshold
}

// runParallel runs the segment wave by wave.
func (seg *segment) runParallel(a *App) {
	for _, systems := range seg.waves {
		// Hooks and conditions run here, one at a time. The earlier waves have written all that they read.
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

// wave runs systems that do not conflict.
type wave struct {
	job crew.Job
	due []*System
}

// run gives the due systems to the workers, longest first. It panics if any of the wave's systems has crashed.
func (w *wave) run(systems []*System, workers int) {
	defer func() { // a Goexit on a worker makes the job panic too, without the system's name
		for _, s := range systems {
			if s.crash != nil { // the first in the schedule, so that the error does not depend on timing
				panic(explained{s.crash})
			}
		}
	}()
	slices.SortStableFunc(w.due, func(a, b *System) int { return cmp.Compare(b.times.expected, a.times.expected) })
	w.job.Uneven = true
	w.job.Run(w, len(w.due), workers)
}

// Do implements [crew.Task].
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
