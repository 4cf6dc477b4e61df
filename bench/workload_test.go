package main

import (
	"math"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"
)

// withBaselines returns every workload, and every baseline.
func withBaselines() []workload {
	all := workloads()
	for _, w := range workloads() {
		if w.baseline != nil {
			all = append(all, *w.baseline)
		}
	}
	return all
}

func TestChecksumsAgree(t *testing.T) {
	for _, w := range withBaselines() {
		sizes := []int{1, 17, 1025} // a chunk has 1,024 rows
		if w.slow {
			sizes = sizes[:2] // a hash reads a megabyte for each entity
		}
		for _, n := range sizes {
			want := w.expected(n)
			for _, impl := range implementations() {
				if !w.runsOn(impl) {
					continue
				}
				if _, err := w.checked(impl, n, want); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

// Timing runs thousands of frames more than the warm-up checks, and reuses their changes.
func TestFramesAgreeAfterTheScriptRepeats(t *testing.T) {
	const n = 41
	after := func(impl implementation) checksum {
		trial := startFrame(impl, n)
		for range len(newScript(n).changes) + 50 {
			trial.runSteps()
		}
		return trial.checksum()
	}
	want := after(plainSlices())
	for _, impl := range implementations() {
		if got := after(impl); got != want {
			t.Errorf("%s: checksum %x, want %x", impl.name, got, want)
		}
	}
}

func TestFramesAffectOnePercent(t *testing.T) {
	const frames = 500
	for _, n := range []int{16, 1024, 16384} {
		s, affected := newScript(n), 0
		for range frames {
			affected += 4 * len(s.nextFrame())
		}
		if want := n * frames / 100; affected != want {
			t.Errorf("%d entities: %d affected in %d frames, want %d", n, affected, frames, want)
		}
	}
}

// entity returns the checksum of one entity, given its position and its later components in order.
func entity(p position, rest ...vector) checksum {
	sum := hashComponent(positionIndex, p, vector(p))
	for i, v := range rest {
		if v != (vector{}) {
			sum += hashComponent(componentIndex(i+1), p, v)
		}
	}
	return sum
}

// Everything else is checked against plain slices, so they are checked against figures.
func TestPlainSlicesDoTheWork(t *testing.T) {
	p0, p1, v0, v1 := position{0, 1}, position{1, 1}, vector{2, 1}, vector{2, 2}
	more := func(i, count int, v vector) []vector {
		rest := []vector{v}
		for c := range count {
			rest = append(rest, vector{float64(i + c + 3), float64(30 + 10*c)})
		}
		return rest
	}
	spawned, bare := entity(p0, v0)+entity(p1, v1), entity(p0)+entity(p1)
	moved := entity(position{2, 2}, v0) + entity(position{3, 3}, v1)
	eight := entity(p0, more(0, 6, v0)...) + entity(p1, more(1, 6, v1)...)
	ten := entity(p0, more(0, 8, v0)...) + entity(p1, more(1, 8, v1)...)
	for name, want := range map[string][]checksum{
		"spawn-eight":        {32 * eight},
		"spawn-boxed":        {32 * eight},
		"spawn-wide":         {32 * ten},
		"spawn-wide-batch":   {32 * ten},
		"add-remove-queued":  {spawned, bare},
		"iterate":            {moved},
		"iterate-chunks":     {moved},
		"iterate-four":       {entity(position{9, 72}, more(0, 2, v0)...) + entity(position{12, 73}, more(1, 2, v1)...)},
		"iterate-wide":       {entity(position{35, 332}, more(0, 6, v0)...) + entity(position{42, 333}, more(1, 6, v1)...)},
		"iterate-fragmented": {entity(position{2, 2}, v0) + entity(position{3, 3}, more(1, 1, v1)...)},
		"integrate":          {hashOf(1, 1+1.0/64, 64, 1) + hashOf(2, 1+2.0/64, 64, 2)},
		"random":             {checksum(3 * math.Float64bits(1))},
		"random-write":       {entity(position{1, 1}, v0) + entity(position{2, 1}, v1)},
		"spawn":              {32 * spawned},
		"spawn-batch":        {32 * spawned},
		"spawn-new":          {spawned},
		"despawn":            {0},
		"despawn-batch":      {0},
		"add-remove":         {spawned, bare},
		"add-remove-batch":   {entity(p0, vector{5, 7}) + entity(p1, vector{5, 7}), bare},
		"add-remove-large": {
			entity(p0, more(0, 10, v0)...) + entity(p1, more(1, 10, v1)...),
			entity(p0, more(0, 10, vector{})...) + entity(p1, more(1, 10, vector{})...),
		},
	} {
		trial := workloadNamed(name).start(plainSlices(), 2)
		if trial.prepare != nil {
			trial.prepare()
		}
		var got []checksum
		for _, step := range trial.steps {
			step()
			got = append(got, trial.checksum())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: checksums %x, want %x", name, got, want)
		}
	}

	w := filled(plainSlices(), plan{n: 3, components: firstTwo | hasThird}, func(i int) componentSet { return []componentSet{firstTwo | hasThird, firstTwo, firstTwo}[i] })
	w.frame([]change{{dies: 1, gains: 2, loses: 0}})
	if hashWorld(w, allComponents) != entity(position{2, 2}, v0)+entity(p1, v1)+entity(position{4, 4}, vector{2, 3}, vector{5, 30}) {
		t.Error("frame: wrong checksum")
	}
}

func TestAStatusMovesItsShareAndEachPassPicksAnother(t *testing.T) {
	const n = 200
	for _, percent := range []int{1, 10, 50} {
		var w *sliceWorld
		trial := status(percent)(capturing(&w), n)
		var last []int
		for range 2 {
			before := slices.Clone(w.positions)
			trial.time(1, 0)
			var moved []int
			for row, p := range w.positions {
				if p == (position{before[row].X + 5, before[row].Y + 7}) {
					moved = append(moved, row)
				}
			}
			if len(moved) != n*percent/100 || slices.Equal(moved, last) {
				t.Errorf("%d%%: moved %v, after %v", percent, moved, last)
			}
			last = moved
		}
	}
}

func TestSortOrdersTheRowsAndKeepsTheirIDs(t *testing.T) {
	var w *sliceWorld
	trial := startSort(capturing(&w), 300)
	trial.prepare()
	if sort.IsSorted((*rowsByKey)(w)) {
		t.Error("no row is out of place")
	}
	trial.runSteps()
	if !sort.IsSorted((*rowsByKey)(w)) {
		t.Error("the rows are not in order")
	}
	for e, row := range w.rows {
		if w.velocities[row] != velocityOf(e) {
			t.Errorf("entity %d has the velocity %v", e, w.velocities[row])
		}
	}
}

func TestASeekerTurnsHalfway(t *testing.T) {
	s := seeker{position: vector{1, 2}, heading: vector{1, 0}}
	s.turnTowards(position{1, 10})
	if s.heading != (vector{0.5, 0.5}) {
		t.Errorf("heading %v", s.heading)
	}
}

// capturing returns plain slices as an implementation that stores the world that it opens in *w.
func capturing(w **sliceWorld) implementation {
	return implementation{open: func(p plan) world {
		*w = openSlices(p).(*sliceWorld)
		return *w
	}}
}

func workloadNamed(name string) workload {
	return workloads()[slices.IndexFunc(workloads(), func(w workload) bool { return w.name == name })]
}

func TestWorldsHaveTheTablesThatTheyClaim(t *testing.T) {
	for name, want := range map[string][2]int{"iterate-fragmented": {32, 0}, "iterate-crowded": {1, 256}} {
		var w *sliceWorld
		workloadNamed(name).start(capturing(&w), 100)
		var got [2]int // those that match, and those that do not
		for _, table := range slices.Compact(slices.Sorted(slices.Values(w.has))) {
			if table.has(velocityIndex) {
				got[0]++
			} else {
				got[1]++
			}
		}
		if got != want {
			t.Errorf("%s: tables %v, want %v", name, got, want)
		}
	}
}

func TestSubstitutesNameWorkloads(t *testing.T) {
	for _, impl := range implementations() {
		for _, name := range impl.substitutes {
			if !slices.ContainsFunc(workloads(), func(w workload) bool { return w.name == name }) {
				t.Errorf("%s: no workload %q", impl.name, name)
			}
		}
	}
}

func TestSkippedWorkIsRefused(t *testing.T) {
	idle := colonnade() // unlike plain slices, it survives a despawn without a spawn
	idle.name = "idle"
	for _, w := range withBaselines() {
		for skipped := range w.start(idle, 1).steps {
			lazy := w
			lazy.start = func(impl implementation, n int) trial {
				trial := w.start(impl, n)
				if impl.name == idle.name {
					trial.steps[skipped] = func() {}
				}
				return trial
			}
			_, err := measure(lazy, []implementation{idle}, 16, time.Nanosecond)
			if err == nil || !strings.Contains(err.Error(), w.name+", 16 entities: idle gives checksum") {
				t.Errorf("%s without step %d: got error %v", w.name, skipped, err)
			}
		}
	}
}

func TestShuffleIsRepeatable(t *testing.T) {
	a, b := entityList[int]{[]int{0, 1, 2, 3, 4, 5, 6, 7}}, entityList[int]{[]int{0, 1, 2, 3, 4, 5, 6, 7}}
	a.shuffle(1)
	b.shuffle(1)
	if slices.IsSorted(a.entities) || !slices.Equal(a.entities, b.entities) {
		t.Errorf("shuffled to %v and %v", a.entities, b.entities)
	}
}

// leastAllocs allows for the runtime's own allocations, which are counted too.
func leastAllocs(t trial) uint64 {
	least := uint64(math.MaxUint64)
	for range 3 {
		_, allocs := t.counted()
		least = min(least, allocs)
	}
	return least
}

func TestAllocsCountOnlyTheStepsOfOneRepeat(t *testing.T) {
	kept := make([]*vector, 3)
	allocate := func() {
		for i := range kept {
			kept[i] = new(vector)
		}
	}
	if got := leastAllocs(trial{prepare: allocate, steps: slices.Repeat([]func(){allocate}, 4), repeats: 2}); got != 6 {
		t.Errorf("counted %d allocations, want 6", got)
	}
}

func TestColonnadeDoesNotAllocateOnceWarm(t *testing.T) {
	for _, w := range withBaselines() {
		if w.allocates {
			continue
		}
		for _, n := range []int{16, 3001} {
			once := w.start(colonnade(), n)
			// Frames differ, so an allocation in only some of them must count too.
			many := trial{steps: []func(){func() { once.time(20, 0) }}, repeats: 1}
			many.runSteps()
			if got := leastAllocs(many); got != 0 {
				t.Errorf("%s, %d entities: %d allocations in 20 passes", w.name, n, got)
			}
		}
	}
}
