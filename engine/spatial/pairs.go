package spatial

import (
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file lists the touching pairs of a [Grid]. An item's candidates are the later items of its cell, those of the
// next cell in its row, and those of the three cells above. That finds each pair of neighbours once.
//
// Pairs are written to a buffer before any is yielded. So the search has no branch that depends on the positions, and
// workers can search ahead of the loop. A stretch is a range of items whose pairs share a buffer.

const (
	stretchLen = 256            // items
	bufferLen  = 8 * stretchLen // pairs; a stretch with more is searched in several goes
	batchLen   = 256            // the stretches that the workers search at a time
	shortRun   = 8              // the most candidates of one run that are written without a loop
)

// itemPair is two items, by their positions in the sorted order.
type itemPair struct{ a, b uint32 }

// stretch is a search for the pairs of a range of items, which can stop when its buffer is full.
type stretch struct {
	next, end uint32 // the items that are left
	skip      uint32 // how many candidates of the next item have been tested already
	found     int    // how many pairs are in the buffer
	buffer    [bufferLen]itemPair
}

// pairBatch is what a Grid needs to search for pairs on several workers.
type pairBatch struct {
	crowd     *sortedCrowd
	workers   *archetype.Workers
	inUse     atomic.Bool // a loop has the batch; others, nested or parallel, search on their own goroutines
	stretches []stretch
	fill      func(i int)
}

func (b *pairBatch) init(in archetype.Scope, crowd *sortedCrowd) {
	b.crowd = crowd
	b.workers = archetype.WorkersOf(in)
	b.fill = func(i int) { crowd.fill(&b.stretches[i]) }
}

// Pairs yields every two entities that touch, once, in either order. All workers search, while the loop's body runs on
// the caller's goroutine.
func (g *Grid) Pairs() iter.Seq2[Entry, Entry] {
	return func(yield func(a, b Entry) bool) { g.batch.pairs(yield) }
}

func (b *pairBatch) pairs(yield func(a, b Entry) bool) {
	c := b.crowd
	build := c.freshness.check("Pairs")
	var more bool
	if b.workers.Count(c.fitting) > 1 && b.inUse.CompareAndSwap(false, true) {
		defer b.inUse.Store(false)
		more = b.searchInParallel(build, yield)
	} else {
		alone := stretch{end: uint32(c.fitting)}
		more = c.drain(&alone, build, yield)
	}
	if more {
		c.pairsOfMisfits(func(a, b *item) bool {
			return yield(a.entry(), b.entry()) && c.freshness.checkNotRebuilt("Pairs", build)
		})
	}
}

// searchInParallel yields the pairs of the items in cells, and reports false if the loop has ended.
func (b *pairBatch) searchInParallel(build uint64, yield func(a, b Entry) bool) bool {
	c := b.crowd
	for first := 0; first < c.fitting; first += batchLen * stretchLen {
		items := min(c.fitting-first, batchLen*stretchLen)
		b.stretches = cells.Resize(b.stretches, (items+stretchLen-1)/stretchLen)
		for i := range b.stretches {
			s := &b.stretches[i]
			s.next = uint32(first + i*stretchLen)
			s.end = min(s.next+stretchLen, uint32(c.fitting))
			s.skip = 0
		}
		b.workers.Run(len(b.stretches), items, b.fill)
		for i := range b.stretches {
			if !c.drain(&b.stretches[i], build, yield) {
				return false
			}
		}
	}
	return true
}

// drain yields the pairs in a stretch's buffer, and then searches and yields the rest. It reports false if the loop has ended.
func (c *sortedCrowd) drain(s *stretch, build uint64, yield func(a, b Entry) bool) bool {
	items := c.items
	for {
		for _, p := range s.buffer[:s.found] {
			if !yield(items[p.a].entry(), items[p.b].entry()) {
				return false
			}
			if c.freshness.builds != build {
				c.freshness.checkNotRebuilt("Pairs", build)
			}
		}
		if s.next == s.end {
			return true
		}
		c.fill(s)
	}
}

// fill replaces the pairs in a stretch's buffer with the next ones. It stops when the stretch ends, or the buffer is half full.
func (c *sortedCrowd) fill(s *stretch) {
	s.found = 0
	for s.next < s.end && s.found < bufferLen/2 {
		candidates := s.buffer[s.found:]
		n := c.listCandidates(s, candidates)
		s.found += c.keepTouching(candidates[:n])
	}
}

// listCandidates writes the candidates of a stretch's next items to list, until that is nearly full, and counts them.
func (c *sortedCrowd) listCandidates(s *stretch, list []itemPair) (n int) {
	table := &c.table
	starts := c.sorter.Starts
	buckets := c.sorter.Buckets[:s.end]
	i := s.next
	for ; int(i) < len(buckets) && n+2*shortRun <= len(list); i++ {
		bucket := buckets[i]
		above := table.Above(bucket)
		if table.Inner(bucket) && table.Inner(above) {
			beside := starts[bucket+2] - (i + 1)
			firstAbove := starts[above-1]
			overhead := starts[above+2] - firstAbove
			if beside <= shortRun && overhead <= shortRun && s.skip == 0 {
				writeShortRun((*[shortRun]itemPair)(list[n:]), i, i+1)
				n += int(beside)
				writeShortRun((*[shortRun]itemPair)(list[n:]), i, firstAbove)
				n += int(overhead)
				continue
			}
		}
		written, finished := c.listCandidatesOf(i, s.skip, list[n:])
		n += written
		if !finished {
			s.skip += uint32(written)
			break
		}
		s.skip = 0
	}
	s.next = i
	return n
}

// writeShortRun pairs item a with the items from b on. The caller keeps as many as the run has.
func writeShortRun(list *[shortRun]itemPair, a, b uint32) {
	list[0] = itemPair{a, b}
	list[1] = itemPair{a, b + 1}
	list[2] = itemPair{a, b + 2}
	list[3] = itemPair{a, b + 3}
	list[4] = itemPair{a, b + 4}
	list[5] = itemPair{a, b + 5}
	list[6] = itemPair{a, b + 6}
	list[7] = itemPair{a, b + 7}
}

// listCandidatesOf writes the candidates of item a to list, less the first skip of them. It serves for long runs, and
// for those that wrap around the table. It reports whether all had room.
func (c *sortedCrowd) listCandidatesOf(a, skip uint32, list []itemPair) (n int, finished bool) {
	own := c.sorter.Buckets[a]
	above := c.table.Above(own)
	for _, bucket := range [...]uint32{own, c.table.Right(own), c.table.Left(above), above, c.table.Right(above)} {
		begin, end := c.sorter.Starts[bucket], c.sorter.Starts[bucket+1]
		if bucket == own {
			begin = a + 1
		}
		skipped := min(skip, end-begin)
		skip -= skipped
		for b := begin + skipped; b < end; b++ {
			if n == len(list) {
				return n, false
			}
			list[n] = itemPair{a, b}
			n++
		}
	}
	return n, true
}

// keepTouching moves the pairs that touch to the front of the list, and counts them.
func (c *sortedCrowd) keepTouching(list []itemPair) (n int) {
	for first := 0; first < len(list); first += 64 {
		part := list[first:min(first+64, len(list))]
		for set := c.touchingPairs(part); set != 0; set &= set - 1 {
			list[n] = part[bits.TrailingZeros64(set)]
			n++
		}
	}
	return n
}

// touchingPairs returns a bit for each of up to 64 pairs that touch. Gathering bits is quicker than moving each pair at
// once, since a store whose address waits on a test holds up the loads after it.
func (c *sortedCrowd) touchingPairs(list []itemPair) (set uint64) {
	items := c.items
	if !c.hasBoxes {
		for _, p := range slices.Backward(list) {
			a := &items[p.a].keys
			set = 2*set + items[p.b].circleTouches(float64(a[keyX]), float64(a[keyY]), float64(a[keyRadius]))
		}
		return set
	}
	var a, b region
	for _, p := range slices.Backward(list) {
		a.set(&items[p.a])
		b.set(&items[p.b])
		set = 2*set + uint64(a.apart(&b)^1)
	}
	for near := set; near != 0; near &= near - 1 {
		p := list[bits.TrailingZeros64(near)]
		a.set(&items[p.a])
		b.set(&items[p.b])
		if !a.withinRadius(&b) {
			set &^= near & -near
		}
	}
	return set
}

// pairsOfMisfits visits the touching pairs of which one or both are misfits, until visit reports false.
func (c *sortedCrowd) pairsOfMisfits(visit func(a, b *item) bool) {
	var r region
	covered := 0
	for i := range c.misfits.items {
		r.set(&c.misfits.items[i])
		block := c.around(&r)
		covered += block.Cells()
	}

	// Each misfit searches the cells, unless it is quicker for each of the others to search the tree.
	const cellsLikeATreeSearch = 32
	searchers := c.misfits.items
	inTree := covered > cellsLikeATreeSearch*c.fitting
	if inTree {
		searchers = c.items[:c.fitting]
	}
	for i := range searchers {
		own := &searchers[i]
		r.set(own)
		found := func(other *item) bool { return visit(own, other) }
		if inTree && !c.misfits.search(0, &r, found) || !inTree && !c.searchCells(&r, found) {
			return
		}
	}
	c.misfits.pairs(visit)
}
