package batch

import (
	"slices"

	"github.com/colonnade-engine/colonnade/render/internal/team"
)

// This file sorts many items on all workers. What it moves is not items but entries, which are half their size. An entry
// has an item's rank, which binplan.go works out from its keys, and its index. The high bits of a rank are its bin.
//
// The first round deals the entries into bins. Each piece of the items is dealt within its own part of a buffer, so no
// worker waits for another's counts. The second round, in binsort.go, collects each bin from all pieces, and sorts it
// while it is in one core's cache. Equal items keep their order, so the result does not depend on the number of workers.

const (
	minBinned   = 4096 // fewer items are sorted sooner without bins
	minPieceLen = 4096
	maxPieces   = 32 // with more, a bin would be collected from too many scraps
)

// entry is an item's rank in the high half, and its index in the low.
type entry uint64

func (e entry) rank() uint32  { return uint32(e >> 32) }
func (e entry) index() uint32 { return uint32(e) }

// binSorter holds the buffers of the sort, which are reused from frame to frame.
type binSorter struct {
	team *team.Team
	plan binPlan

	items    []Item
	refs     []Ref // those of items, packed closer for looking up at random
	sorted   []Ref
	pieceLen int
	dealt    []entry  // each piece's entries, in the order of their bins
	bounds   []uint32 // for each piece: where each bin starts in dealt, and where the last one ends
	starts   []uint32 // the same for sorted

	scratch []binScratch // by worker
}

// binScratch is one worker's space.
type binScratch struct {
	ranks   []uint32 // of a piece's items
	places  []uint32 // for each entry: how many before it are in the same bin, or bucket
	counts  []uint32 // by bucket
	entries []entry  // a bin's, as they were collected
	spread  []entry  // the same, by bucket

	tied []Item // some that have the same rank
	radixSorter
	_ [64]byte // keeps two workers off one cache line
}

// SetTeam lets Finish share the sorting of long lists.
func (l *List) SetTeam(t *team.Team) { l.bins.team = t }

// sort sets sorted to the Refs of items, in the order of their keys. It keeps the order of equals.
func (s *binSorter) sort(sorted []Ref, items []Item) {
	n := len(items)
	s.items = items
	s.sorted = sorted
	s.plan.choose(items)
	s.pieceLen = max(minPieceLen, (n+maxPieces-1)/maxPieces)
	pieces := (n + s.pieceLen - 1) / s.pieceLen
	edges := s.plan.bins + 1
	s.dealt, _ = extend(s.dealt[:0], n)
	s.bounds = grow(s.bounds[:0], maxPieces*(maxBins+1))[:pieces*edges]
	s.starts = grow(s.starts[:0], maxBins+1)[:edges]
	s.refs, _ = extend(s.refs[:0], n)
	s.growScratch(s.pieceLen)
	s.team.Run(s, pieces, n)
}

// Between implements [team.Work]. It works out where each bin starts.
func (s *binSorter) Between() (bins int) {
	clear(s.starts)
	for bounds := range slices.Chunk(s.bounds, len(s.starts)) {
		for bin, bound := range bounds {
			s.starts[bin] += bound - bounds[0]
		}
	}
	largest := uint32(0)
	for bin := range s.plan.bins {
		largest = max(largest, s.starts[bin+1]-s.starts[bin])
	}
	s.growScratch(int(largest))
	return s.plan.bins
}

// growScratch gives every worker room for that many entries. Were each to grow its own, chance would decide in which
// frame that allocates.
func (s *binSorter) growScratch(room int) {
	workers := s.team.Size(len(s.items))
	for len(s.scratch) < workers {
		s.scratch = append(s.scratch, binScratch{})
	}
	for i := range s.scratch[:workers] {
		if len(s.scratch[i].entries) < room {
			s.scratch[i] = newBinScratch(room + room/2) // bins vary from frame to frame
		}
	}
}

func newBinScratch(room int) binScratch {
	return binScratch{
		ranks:       make([]uint32, room),
		places:      make([]uint32, room),
		counts:      make([]uint32, bucketsPerEntry*room),
		entries:     make([]entry, room),
		spread:      make([]entry, room),
		tied:        make([]Item, room),
		radixSorter: radixSorter{spare: make([]Item, room), counts: make([]uint32, 4*room)},
	}
}

// First implements [team.Work]. It deals a piece's entries into bins.
//
// A counting sort usually counts up a bin's next place as it moves each entry. The processor then has to guess whether an
// entry is stored over the next count, and the loop takes four times as long. So the places are noted while counting.
func (s *binSorter) First(worker, piece int) {
	scratch := &s.scratch[worker]
	first := piece * s.pieceLen
	items := s.items[first:min(first+s.pieceLen, len(s.items))]
	ranks := scratch.ranks[:len(items)]
	s.plan.rank(ranks, items)
	copyRefs(s.refs[first:], items)

	edges := len(s.starts)
	var counts [maxBins + 1]uint32
	countBins(&counts, scratch.places, ranks)
	accumulate(counts[:edges])
	// Other cores have read dealt, and to take it back from them is far quicker in one sweep than entry by entry.
	entries := scratch.entries[:len(items)]
	deal(entries, &counts, scratch.places, ranks, uint32(first))
	copy(s.dealt[first:], entries)
	for bin, start := range counts[:edges] {
		s.bounds[piece*edges+bin] = uint32(first) + start
	}
}

// countBins counts the ranks in each bin, and notes each one's place among them. Like the other loops of the sort, it is
// never inlined, so that it has the registers to itself.
//
//go:noinline
func countBins(counts *[maxBins + 1]uint32, places, ranks []uint32) {
	places = places[:len(ranks)]
	for i, rank := range ranks {
		place := counts[rank>>binShift]
		counts[rank>>binShift] = place + 1
		places[i] = place
	}
}

// accumulate turns counts into the places where they start.
//
//go:noinline
func accumulate(counts []uint32) {
	first := uint32(0)
	for ; len(counts) >= 4; counts = counts[4:] {
		a, b, c, d := counts[0], counts[1], counts[2], counts[3]
		counts[0] = first
		counts[1] = first + a
		counts[2] = first + a + b
		counts[3] = first + a + b + c
		first += a + b + c + d
	}
	for i, count := range counts {
		counts[i] = first
		first += count
	}
}

// deal puts an entry for each rank in its place. first is the index of the first one's item.
//
//go:noinline
func deal(to []entry, starts *[maxBins + 1]uint32, places, ranks []uint32, first uint32) {
	places = places[:len(ranks)]
	for i, rank := range ranks {
		to[starts[rank>>binShift]+places[i]] = entry(rank)<<32 | entry(first+uint32(i))
	}
}

// countBelow returns how many of the items that were sorted last are in groups below the given one.
func (s *binSorter) countBelow(group uint32) int {
	bin := int(s.plan.zoneFor(group).first >> binShift)
	n := int(s.starts[bin])
	for at := bin; at < len(s.bounds); at += len(s.starts) {
		for _, e := range s.dealt[s.bounds[at]:s.bounds[at+1]] {
			if s.items[e.index()].Keys[GroupKey] < group {
				n++
			}
		}
	}
	return n
}
