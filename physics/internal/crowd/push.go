package crowd

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file decides which bodies each body is tested against, and leaves the arithmetic to a kernel. A run is a range
// of sorted positions: the bodies of some cells that are side by side. A block is up to eight bodies of a run, which a
// kernel tests at once. A job is one body with three blocks.

// batchLen is how many bodies have their loads summed at a time, and the most jobs that a kernel is given.
const batchLen = 64

// load is the sum of the pushes on one body. One neighbour pushes it along the line between their centres, by its share
// of their overlap. That share is the neighbour's weight over the weight of both. The assembly knows this layout.
type load struct {
	x, y     float32
	pressure float32 // the sum of the pushes' lengths
	count    float32 // how many neighbours push
}

// job is the unit of a kernel's work. The assembly knows this layout.
type job struct {
	body   uint32 // a sorted position
	blocks [3]block
}

// block is the bodies in some of the lanes from a sorted position on.
type block struct {
	first uint32
	lanes uint32 // a bit for each
}

// newBlock returns the block of n bodies, at most a lane's worth, less the one at the position self.
func newBlock(first, n, self uint32) block {
	return block{first, (1<<n - 1) &^ (1 << (self - first))}
}

// batch gathers the jobs of up to batchLen bodies. The assembly knows this layout.
type batch struct {
	first  uint32 // the sorted position of the body of loads[0]
	kernel kernel
	seed   uint32 // for the directions in which bodies on one spot part
	len    int    // how many jobs are waiting
	jobs   [batchLen]job
	loads  [batchLen]load
	stage  stage //nolint:unused // only the assembly uses it
}

// pushOnePiece works out the loads of a piece's bodies.
func (s *Solver) pushOnePiece(piece int) {
	b := batch{seed: s.pass.Seed}
	begin, end := s.piece(piece)
	for b.first = begin; b.first < end; b.first += batchLen {
		last := min(b.first+batchLen, end)
		b.kernel = s.kernel
		s.pushBatch(&b, last)
		if b.kernel == vector && b.hasNaN() { // two bodies are on one spot, which is left to the portable kernel
			b.kernel = portable
			s.pushBatch(&b, last)
		}
	}
}

// pushBatch works out the loads of the bodies from the batch's first up to end.
func (s *Solver) pushBatch(b *batch, end uint32) {
	clear(b.loads[:])
	for i := range s.levels {
		l := &s.levels[i]
		ownBegin, ownEnd := s.bodies(l)
		ownBegin = min(max(ownBegin, b.first), end)
		ownEnd = min(max(ownEnd, b.first), end)
		s.addLargerLevel(b, l, b.first, ownBegin)
		s.addOwnLevel(b, l, ownBegin, ownEnd)
		s.addSmallerLevel(b, l, ownEnd, end)
	}
	s.flush(b)
}

func (b *batch) hasNaN() bool {
	var even, odd float32 // two sums, which the processor can add to side by side
	for i := 0; i < batchLen; i += 2 {
		even += b.loads[i].pressure
		odd += b.loads[i+1].pressure
	}
	return math.IsNaN(float64(even + odd))
}

// addOwnLevel adds the jobs of a range of bodies among their own level, where each meets the 3 by 3 cells around it. Every
// body gets at least one, since its own cell is not empty. So the kernel stores a load for each.
func (s *Solver) addOwnLevel(b *batch, l *level, begin, end uint32) {
	for at := begin; at < end; {
		added := s.addPlain(b, &l.table, at, min(end, at+uint32(batchLen-b.len)))
		at += added
		if added == 0 {
			s.addCells(b, at, l, l.table.Around(s.sorter.Buckets[at]))
			at++
		}
		s.flushIfFull(b)
	}
}

// addPlain is the quick way of addOwnLevel, which gives each body one job. It stops at a body one of whose three runs
// wraps around or is longer than a block, and returns how many bodies it has done. The batch must have room.
func (s *Solver) addPlain(b *batch, table *cells.Table, begin, end uint32) uint32 {
	starts := s.sorter.Starts
	buckets := s.sorter.Buckets[begin:end]
	if len(buckets) == 0 {
		return 0
	}
	jobs := b.jobs[b.len:][:len(buckets)]
	down, up, plainEnd := table.Plain(buckets[0])
	done := len(buckets)
	for i, own := range buckets {
		if own >= plainEnd {
			done = i
			break
		}
		at := begin + uint32(i)
		j := &jobs[i]
		j.body = at
		lower := plainRun(&j.blocks[0], starts, own+down)
		upper := plainRun(&j.blocks[2], starts, own+up)
		first := starts[own-1]
		middle := starts[own+2] - first
		j.blocks[1] = block{first, (1<<(middle%32) - 1) &^ (1 << ((at - first) % 32))} // newBlock, without its checks of the shifts
		if lower > lanes || middle > lanes || upper > lanes {
			done = i
			break
		}
	}
	b.len += done
	return uint32(done)
}

// plainRun sets a block to the bodies of a bucket and the two beside it, and counts them. The block is wrong if they do not fit.
func plainRun(b *block, starts []uint32, bucket uint32) (n uint32) {
	first := starts[bucket-1]
	n = starts[bucket+2] - first
	*b = block{first, 1<<(n%32) - 1}
	return n
}

// addLargerLevel adds the jobs of a range of bodies among a level of larger ones. Each meets the 3 by 3 cells around it there.
func (s *Solver) addLargerLevel(b *batch, l *level, begin, end uint32) {
	c := &s.sorted
	table := &l.table
	starts := s.sorter.Starts
	for at := begin; at < end; at++ {
		x, y := c.x[at], c.y[at]
		if x < l.low.X || x > l.high.X || y < l.low.Y || y > l.high.Y || !c.filter[at].collides(l.filters) {
			continue
		}
		own := table.Bucket(table.Cell(x, y))
		below := table.Below(own)
		above := table.Above(own)
		if table.Inner(below) && table.Inner(own) && table.Inner(above) {
			// Fill in the next job, and keep it only if it has any neighbours. There is room, since a full batch is flushed.
			j := &b.jobs[b.len]
			j.body = at
			lower := plainRun(&j.blocks[0], starts, below)
			middle := plainRun(&j.blocks[1], starts, own)
			upper := plainRun(&j.blocks[2], starts, above)
			if lower <= lanes && middle <= lanes && upper <= lanes {
				b.len += int(min(1, lower|middle|upper))
				s.flushIfFull(b)
				continue
			}
		}
		s.addCells(b, at, l, table.Around(own))
	}
}

// addSmallerLevel adds the jobs of a range of bodies among a level of smaller ones.
func (s *Solver) addSmallerLevel(b *batch, l *level, begin, end uint32) {
	for at := begin; at < end; at++ {
		if s.sorted.filter[at].collides(l.filters) {
			s.addCells(b, at, l, s.near(l, at))
		}
	}
}

// addCells adds the jobs of one body among some cells of a level.
func (s *Solver) addCells(b *batch, at uint32, l *level, area cells.Block) {
	var free []block // the places that are left in this body's latest job
	for area.More() {
		first, last := area.Next()
		begin, end := s.sorter.Starts[first], s.sorter.Starts[last]
		step := uint32(lanes)
		if most := l.mostInCell * uint64(max(3, last-first)); uint64(end-begin) > most {
			every := uint32((uint64(end-begin) + most - 1) / most) // one block in so many is tested
			begin += at % every * lanes                            // neighbours take different samples
			step *= every
		}
		for ; begin < end; begin += step {
			if len(free) == 0 {
				free = s.newJob(b, at).blocks[:]
			}
			free[0] = newBlock(begin, min(lanes, end-begin), at)
			free = free[1:]
		}
	}
	s.flushIfFull(b)
}

// newJob returns a job with empty blocks.
func (s *Solver) newJob(b *batch, at uint32) *job {
	s.flushIfFull(b)
	j := &b.jobs[b.len]
	b.len++
	*j = job{body: at}
	return j
}

func (s *Solver) flushIfFull(b *batch) {
	if b.len == batchLen {
		s.flush(b)
	}
}

// flush does the waiting jobs.
func (s *Solver) flush(b *batch) {
	if b.kernel == vector {
		pushVector(&s.sorted, b, &laneMasks)
	} else {
		pushPortable(&s.sorted, b)
	}
	b.len = 0
}
