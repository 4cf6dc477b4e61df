package archetype

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"
)

// This file keeps empty tables out of loops, snapshots and hashes. Those visit only the tables that are awake. A table
// is dormant until its first row, and again once a sweep has found it empty. A dormant table has a capacity of zero, so
// it looks full, and its next row goes through World.grow, which wakes it. Adding and removing rows therefore need no
// test of their own.
//
// Whether an empty table is awake depends on history that a snapshot lacks, so it must never affect a result.
//
// Sweeps are paid for by credit. Each visit to a table earns one unit. Each table that a sweep looks at, or that a
// query must look at because of a sweep, costs sweepPrice units. So sweeping takes a bounded share of the time that
// loops take, even if the same tables empty and refill in every frame.

const (
	sweepPrice = 32

	// masksPerVisit is about how many tables a query can reject by their masks in the time of one visit.
	masksPerVisit = 16

	// fewTables is the length below which a list of tables earns no credit. Such a list is cheaper to visit than to
	// account for.
	fewTables = 16
)

// awakeTables lists the tables that are not dormant. Every table that has rows is among them.
type awakeTables struct {
	woken  []listedTable // the latest to wake, in the order of their waking; only a sweep or relistTables shortens it
	sorted []listedTable // the others, and woken[:merged], in the order of queries
	merged int
	added  []listedTable // scratch space for a merge

	// inexact is set once a table has woken whose mask is not exact. Queries cannot tell that from World.components,
	// because a spawner in another system may be adding to that list.
	inexact bool

	count   int          // how many tables are awake
	sweeps  int          // how many sweeps have made a table dormant
	rewakes int          // how many times a table has woken after a sweep
	credit  atomic.Int64 // systems on several goroutines earn and spend it
	walking sync.RWMutex // held for reading by each loop over occupiedTables
	mu      sync.Mutex   // guards the merges into sorted and World.allSorted, which those systems may all ask for
}

// listedTable is a table with what a query needs to reject it, so that most tables are passed over without a cache miss.
type listedTable struct {
	table *table
	mask  uint64 // see maskOf
}

const maskBits = 64

// maskOf returns a Bloom filter of components. A table can have all of a set only if its mask covers the set's.
func maskOf(components []*component) (mask uint64) {
	for _, c := range components {
		mask |= 1 << (c.id % maskBits)
	}
	return mask
}

// maskIsExact reports whether each bit of the components' mask is the id of one of them.
func maskIsExact(components []*component) bool {
	return !slices.ContainsFunc(components, func(c *component) bool { return c.id >= maskBits })
}

func compareListed(a, b listedTable) int { return compareTables(a.table, b.table) }

// inOrder returns the awake tables in the order of queries. Sorting waits until here, so that waking a table takes
// constant time.
func (a *awakeTables) inOrder() []listedTable {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.merged < len(a.woken) {
		a.added = append(a.added[:0], a.woken[a.merged:]...)
		a.sorted = mergeSorted(a.sorted, a.added, compareListed)
		a.merged = len(a.woken)
	}
	return a.sorted
}

// wake gives a dormant table its capacity back, and shows it to queries.
func (w *World) wake(t *table) {
	if !t.dormant {
		return
	}
	t.dormant = false
	t.capacity = t.dormantCapacity
	t.dormantCapacity = 0
	w.awake.woken = append(w.awake.woken, listedTable{table: t, mask: maskOf(t.components)})
	if !maskIsExact(t.components) {
		w.awake.inexact = true
	}
	if t.capacity > 0 {
		w.awake.rewakes++
	}
	w.awake.count++
	w.epoch++ // make queries look for woken tables
}

// earn adds the credit for n visits. It stops at the price of a sweep, so that systems on several cores seldom write the
// same cache line.
func (a *awakeTables) earn(n int) {
	if n >= fewTables && !a.canAffordSweep() {
		a.credit.Add(int64(n))
	}
}

// charge spends the credit for a query's work after a sweep, in which it has looked at some tables and accepted some of
// those.
func (a *awakeTables) charge(seen, accepted int) {
	if n := seen/masksPerVisit + accepted; n > 0 {
		a.credit.Add(-sweepPrice * int64(n))
	}
}

func (a *awakeTables) canAffordSweep() bool { return a.credit.Load() > sweepPrice*int64(a.count) }

// sweepIfDue sweeps if there is credit for it, and no loop is open. Queries' lists must not change under a loop.
func (w *World) sweepIfDue() {
	if w.locks == 0 && w.awake.canAffordSweep() {
		w.sweep()
	}
}

// sweep makes the empty tables dormant.
func (w *World) sweep() {
	a := &w.awake
	a.credit.Store(0)
	isEmpty := func(listed listedTable) bool { return listed.table.len == 0 }
	if !slices.ContainsFunc(a.sorted, isEmpty) && !slices.ContainsFunc(a.woken[a.merged:], isEmpty) {
		return
	}

	a.woken = slices.Delete(a.woken, 0, a.merged)
	a.merged = 0
	a.woken = withoutEmptyTables(a.woken)
	a.sorted = withoutEmptyTables(a.sorted)
	a.count = len(a.sorted) + len(a.woken)
	a.sweeps++ // a query's next refresh starts its list of tables afresh
	w.epoch++
}

// withoutEmptyTables removes the empty tables from a list, and makes them dormant.
func withoutEmptyTables(list []listedTable) []listedTable {
	kept := list[:0]
	for _, listed := range list {
		t := listed.table
		if t.len > 0 {
			kept = append(kept, listed)
			continue
		}
		t.dormant = true
		t.dormantCapacity = t.capacity
		t.capacity = 0
	}
	return kept
}

// occupiedTables yields the tables that have rows, in the order of queries. No row may be added during the loop.
func (w *World) occupiedTables() iter.Seq[*table] {
	return func(yield func(*table) bool) {
		// Calls of Hashes may overlap, and none may sweep under another.
		if w.awake.walking.TryLock() {
			w.awake.earn(w.awake.count)
			w.sweepIfDue()
			w.awake.walking.Unlock()
		}
		w.awake.walking.RLock()
		defer w.awake.walking.RUnlock()
		for _, listed := range w.awake.inOrder() {
			if listed.table.len > 0 && !yield(listed.table) {
				return
			}
		}
	}
}

// allTables returns every table in the order of queries, dormant ones too.
func (w *World) allTables() []*table {
	w.awake.mu.Lock()
	defer w.awake.mu.Unlock()
	if merged := len(w.allSorted); merged < len(w.tables) {
		w.allSorted = mergeSorted(w.allSorted, slices.Clone(w.tables[merged:]), compareTables)
	}
	return w.allSorted
}

// relistTables makes the sorted lists afresh, after tables have been dropped or their order has changed.
func (w *World) relistTables() {
	a := &w.awake
	a.woken = nil
	a.sorted = nil
	a.added = nil
	a.merged = 0
	for _, t := range w.tables {
		if !t.dormant {
			a.woken = append(a.woken, listedTable{table: t, mask: maskOf(t.components)})
		}
	}
	a.count = len(a.woken)
	w.allSorted = nil
	w.rematch()
}
