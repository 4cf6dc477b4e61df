package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func BenchmarkWorkload(b *testing.B) {
	const n = defaultEntities
	for _, w := range workloads() {
		for _, impl := range implementations() {
			b.Run(fmt.Sprintf("%s/n=%d/impl=%s", w.name, n, impl.name), func(b *testing.B) {
				t, err := w.checked(impl, n, w.expected(n))
				if err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if t.prepare != nil {
						b.StopTimer()
						t.prepare()
						b.StartTimer()
					}
					t.runSteps()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/n, "ns/entity")
			})
		}
	}
}

func TestChecksumsAgree(t *testing.T) {
	for _, w := range workloads() {
		for _, n := range []int{1, 16, 1023, 1024, 1025, 2500} { // a chunk has 1,024 rows
			want := w.expected(n)
			for _, impl := range implementations() {
				if _, err := w.checked(impl, n, want); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

// Everything else is checked against plain slices, so they are checked by hand.
func TestPlainSlicesDoTheWork(t *testing.T) {
	moved := hashOf(2, 2, 2, 1) + hashOf(3, 3, 2, 2)
	spawned := hashOf(0, 1, 2, 1) + hashOf(1, 1, 2, 2)
	afterEachStep := map[string][]checksum{
		"iterate":        {moved},
		"iterate-chunks": {moved},
		"iterate-wide":   {hashOf(35, 332, 2, 1) + hashOf(42, 333, 2, 2)},
		"integrate":      {hashOf(1, 1+1.0/64, 64, 1) + hashOf(2, 1+2.0/64, 64, 2)},
		"random":         {checksum(3 * math.Float64bits(1))},
		"spawn":          {spawned},
		"despawn":        {0},
		"add-remove":     {spawned, 0},
	}
	for _, w := range workloads() {
		trial := w.start(plainSlices(), 2)
		if trial.prepare != nil {
			trial.prepare()
		}
		var got []checksum
		for _, step := range trial.steps {
			step()
			got = append(got, trial.checksum())
		}
		if want := afterEachStep[w.name]; !slices.Equal(got, want) {
			t.Errorf("%s: checksums %x, want %x", w.name, got, want)
		}
	}
}

func TestSkippedWorkIsRefused(t *testing.T) {
	idle := colonnade() // unlike plain slices, it survives a despawn without a spawn
	idle.name = "idle"
	for _, w := range workloads() {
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
	a, b := handles[int]{[]int{0, 1, 2, 3, 4, 5, 6, 7}}, handles[int]{[]int{0, 1, 2, 3, 4, 5, 6, 7}}
	a.shuffle()
	b.shuffle()
	if slices.IsSorted(a.entities) || !slices.Equal(a.entities, b.entities) {
		t.Errorf("shuffled to %v and %v", a.entities, b.entities)
	}
}

func TestAllocsCountOnlyTheSteps(t *testing.T) {
	kept := make([]*vector, 3)
	allocate := func() {
		for i := range kept {
			kept[i] = new(vector)
		}
	}
	if got := (trial{prepare: allocate, steps: []func(){allocate, allocate}}).allocs(); got != 6 {
		t.Errorf("counted %d allocations, want 6", got)
	}
}

func TestColonnadeDoesNotAllocate(t *testing.T) {
	for _, w := range workloads() {
		trial := w.start(colonnade(), defaultEntities)
		trial.warmUp()
		if got := trial.allocs(); got != 0 {
			t.Errorf("%s: %d allocations in a pass", w.name, got)
		}
	}
}
