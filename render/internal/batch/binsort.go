package batch

// This file is the second round of the sort that bins.go begins. It spreads a bin's entries by their ranks over more
// buckets than there are entries, which leaves few out of order, and inserts those. Only items of equal rank are compared
// by their keys.

const (
	bucketsPerEntry = 1 // more would leave fewer entries to insert, and more counts to add up
	movesPerEntry   = 4 // how much insertion is tried, before a bin is left to the radix sort
)

// Second implements [team.Work]. It sorts a bin.
func (s *binSorter) Second(worker, bin int) {
	scratch := &s.scratch[worker]
	sorted := s.sorted[s.starts[bin]:s.starts[bin+1]]
	scratch.sortBin(sorted, s.collect(scratch.entries[:len(sorted)], bin), s.items, s.refs)
}

// collect fills entries with a bin's, from all pieces.
func (s *binSorter) collect(entries []entry, bin int) []entry {
	rest := entries
	for at := bin; len(rest) > 0; at += len(s.starts) {
		rest = rest[copy(rest, s.dealt[s.bounds[at]:s.bounds[at+1]]):]
	}
	return entries
}

// sortBin sets sorted to the Refs of a bin's items, in order. refs has the Ref of each of items.
func (s *binScratch) sortBin(sorted []Ref, entries []entry, items []Item, refs []Ref) {
	if !ascending(entries) {
		entries = s.spreadOut(entries)
		if !insert(entries) { // the ranks are bunched
			s.sortByKeys(sorted, entries, items)
			return
		}
	}

	for done := 0; done < len(entries); {
		done += lookUpRefs(sorted[done:], entries[done:], refs)
		end := done
		for end < len(entries) && entries[end].rank() == entries[done].rank() {
			end++
		}
		s.sortByKeys(sorted[done:end], entries[done:end], items)
		done = end
	}
}

func ascending(entries []entry) bool {
	var last entry
	for _, e := range entries {
		if e < last {
			return false
		}
		last = e
	}
	return true
}

// spreadOut returns the entries of a bin in the order of their buckets.
func (s *binScratch) spreadOut(entries []entry) []entry {
	counts := s.counts[:bucketsPerEntry*len(entries)]
	clear(counts)
	countBuckets(counts, s.places, entries)
	accumulate(counts)
	spread := s.spread[:len(entries)]
	scatter(spread, counts, s.places, entries)
	return spread
}

// bucket returns which of some equal parts of its bin an entry is in.
func (e entry) bucket(buckets int) uint64 {
	return uint64(e.rank()%(1<<binShift)) * uint64(buckets) >> binShift
}

// countBuckets is countBins for buckets.
//
//go:noinline
func countBuckets(counts, places []uint32, entries []entry) {
	places = places[:len(entries)]
	for i, e := range entries {
		count := &counts[e.bucket(len(counts))]
		place := *count
		*count = place + 1
		places[i] = place
	}
}

//go:noinline
func scatter(to []entry, starts, places []uint32, entries []entry) {
	places = places[:len(entries)]
	for i, e := range entries {
		to[starts[e.bucket(len(starts))]+places[i]] = e
	}
}

// insert is an insertion sort. It gives up, and reports false, if the entries are far from being in order.
//
// Most entries that are out of order belong one place back. The loop takes those there without a branch, which the
// processor could not predict.
//
//go:noinline
func insert(entries []entry) bool {
	moves := movesPerEntry * len(entries)
	var second entry       // the two greatest so far
	greatest := entries[0] // not stored until the next has been seen
	for i := 1; i < len(entries); i++ {
		e := entries[i]
		lesser := min(e, greatest)
		greatest = max(e, greatest)
		entries[i-1] = lesser
		if lesser >= second {
			second = lesser
			continue
		}

		place := i - 1
		for ; place > 0 && entries[place-1] > e; place-- {
			entries[place] = entries[place-1]
		}
		entries[place] = e
		moves -= i - place
		if moves < 0 {
			entries[i] = greatest
			return false
		}
	}
	entries[len(entries)-1] = greatest
	return true
}

// lookUpRefs sets sorted for the entries before the first two of equal rank, and returns their number.
//
//go:noinline
func lookUpRefs(sorted []Ref, entries []entry, refs []Ref) int {
	sorted = sorted[:len(entries)]
	last := ^entries[0].rank()
	for i, e := range entries {
		if e.rank() == last {
			return i - 1
		}
		last = e.rank()
		sorted[i] = refs[e.index()]
	}
	return len(entries)
}

// sortByKeys sets sorted to the Refs of some entries' items, in the order of their keys.
func (s *binScratch) sortByKeys(sorted []Ref, entries []entry, items []Item) {
	tied := s.tied[:len(entries)]
	for i, e := range entries {
		tied[i] = items[e.index()]
	}
	s.sortInPlace(tied)
	copyRefs(sorted, tied)
}
