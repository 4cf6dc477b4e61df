package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype/crew"
)

// A batch is the systems between two applications of queued changes.
//
// Its waves hold the same systems, each in the first wave after all the earlier ones that
// it conflicts with. Running them wave by wave therefore gives the result of running them
// in order, and the choice between the two can be left to the clock.
type batch struct {
	systems []*System
	waves   [][]*System
	version int // of the access that waves follows
}

// divide starts a new batch at each system that asks for a flush, or is declared to follow another.
func (g *group) divide() {
	for _, s := range g.systems {
		if len(g.batches) == 0 || s.flush || len(s.follows) > 0 {
			g.batches = append(g.batches, batch{version: -1})
		}
		b := &g.batches[len(g.batches)-1]
		b.systems = append(b.systems, s)
	}
}

func (b *batch) plan() [][]*System {
	version := b.systems[0].stage.AccessVersion()
	if b.version == version {
		return b.waves
	}
	b.waves = nil
	b.version = version
	numbers := make([]int, len(b.systems))
	for i, s := range b.systems {
		for j, earlier := range b.systems[:i] {
			// The presentation stays on the app's goroutine, where SDL and GL must be called.
			if numbers[j] >= numbers[i] && (!s.simulated() || s.stage.Conflicts(earlier.stage)) {
				numbers[i] = numbers[j] + 1
			}
		}
		if numbers[i] == len(b.waves) {
			b.waves = append(b.waves, nil)
		}
		b.waves[numbers[i]] = append(b.waves[numbers[i]], s)
	}
	return b.waves
}

// saving is the most that running systems side by side could save.
func saving(systems []*System) time.Duration {
	var sum, longest time.Duration
	for _, s := range systems {
		sum += s.times.expected
		longest = max(longest, s.times.expected)
	}
	return sum - longest
}

func (b *batch) worthSharing(a *App) bool {
	return a.workers > 1 && !a.checked && len(b.plan()) < len(b.systems) && saving(b.systems) >= a.threshold
}

func (b *batch) runShared(a *App) {
	for _, systems := range b.waves {
		// Hooks and conditions run here, one at a time. All that they could see has been written.
		w := &a.wave
		w.due = w.due[:0]
		for _, s := range systems {
			a.current = s
			if s.due() {
				s.catchUp()
				w.due = append(w.due, s)
			}
		}
		workers := max(1, min(a.workers, len(w.due)))
		if saving(w.due) < a.threshold {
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

// run shares those of systems that are due, and panics if one has crashed.
func (w *wave) run(systems []*System, workers int) {
	defer func() { // a Goexit on a helper makes the job panic too, without the system's name
		for _, s := range systems {
			if s.crash != nil { // the first in order, whichever came first in time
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
