package path

import (
	"math"
	"slices"
	"unsafe"
)

// A flood gives each cell its level, which is top at a goal, and falls by a cell's cost over a cell's width. Zero
// therefore means "not reached", and clearing memory resets a flood.
//
// Levels follow the rule of the fast marching method: a cell's level comes from its best neighbour in the row and its
// best in the column, as if a straight front had passed through both. So fronts are round, and slopes point any way.
//
// That method visits cells by level. But a round front defeats the branch predictor, and takes over three times as
// long as a breadth-first search. So a flood visits cells in layers, by their cost in four-way steps, as that search
// would. Where this order lets a longer route arrive first, the shorter one finds levels that are too low, and queues
// those cells again. In the end, no cell is more than its own cost below a neighbour.
const (
	unitBits = 10
	unit     = 1 << unitBits // the levels in one cell of open ground
	top      = math.MaxInt32 - 1

	// queued is the sign bit, and is set in the level of a cell that waits for its visit. As a signed number such a
	// level is never the best neighbour, and as an unsigned one it is never too low. So neither use needs a test.
	queued = math.MinInt32
	// wall marks a blocked cell beside a reached one, and is passed over in the same two ways.
	wall = -1
)

// falls holds how far a cell of open ground lies below the higher of two neighbours, for each gap between those two.
var falls = func() (falls [unit + 1]int32) {
	for gap := range falls {
		root := math.Sqrt(float64(2*unit*unit - gap*gap))
		falls[gap] = int32(gap+int(root)+1) / 2
	}
	return falls
}()

// inverses holds 2¹⁶ divided by each cost.
var inverses = func() (inverses [256]uint32) {
	for cost := 1; cost < len(inverses); cost++ {
		inverses[cost] = 1 << 16 / uint32(cost)
	}
	return inverses
}()

// batch is how many cells a flood may visit at once if they are all of one cost, and so need no sorting into layers.
const batch = 512

type flood struct {
	levels []int32 // laid out as a grid's costs are
	queue  []int32
	later  buckets // the queued cells that are dear, and so belong to a later layer than the next
}

// run fills levels, which must be all zero, from the goals down to the lowest level. It returns the number of visits.
func (f *flood) run(g *Grid, goals []int32, lowest int) (visits int) {
	for _, goal := range goals {
		f.levels[goal] = top | queued
	}
	queue := f.queue[:0]
	queue = append(queue, goals...)
	for len(queue) > 0 {
		visitCells, most := visit[mixed], len(queue)
		if g.dear == 0 {
			visitCells, most = visit[uniform], max(most, batch)
		}
		queue = slices.Grow(queue, 4*most)
		head, tail := visitCells(uncheck(queue), len(queue), most, uncheck(f.levels), uncheck(g.costs), g.stride, lowest)
		visits += head
		queue = append(queue[:0], queue[head:tail]...)
		if g.dear > 0 {
			queue = f.later.exchange(queue, g.costs)
		}
	}
	f.queue = queue
	return visits
}

// The types uniform and mixed say whether any cell costs more than Open. Their sizes differ, so Go compiles visit once
// for each, and leaves the costs' arithmetic out of the first.
type (
	uniform [0]byte
	mixed   [1]byte
)

// visit takes at most so many cells from the queue. It sets the level of each, and queues the neighbours whose levels
// that would raise. It returns where the rest of the queue starts and ends.
//
// Its unchecked accesses are sound because the queue holds only open cells, whose neighbours are in the grid or its
// border, because levels is as long as costs, and because the queue has room for four more cells for each visit.
func visit[G uniform | mixed](
	queue unchecked[int32], tail, most int,
	levels unchecked[int32], costs unchecked[Cost], stride, lowest int,
) (int, int) {
	var ground G
	isMixed := len(ground) > 0
	head := 0
	for ; head < tail && head < most; head++ {
		i := int(*queue.at(head))
		level := max(*levels.at(i - 1), *levels.at(i + 1))
		other := max(*levels.at(i - stride), *levels.at(i + stride))
		if level < other {
			level, other = other, level
		}
		gap := uint32(level - other)
		cost := *costs.at(i)
		if isMixed && cost != Open {
			level -= int32(cost) * falls[min(uint64(gap)*uint64(inverses[cost])>>16, unit)]
		} else if gap < unit {
			level -= falls[gap]
		} else {
			level -= unit
		}
		// The level that was offered to the cell still holds if the neighbour that offered it has been queued again.
		level = max(level, *levels.at(i)&^queued)
		if int(level) < lowest {
			*levels.at(i) = 0 // out of range
			continue
		}
		*levels.at(i) = level

		below := level - unit
		offer := func(n int) {
			if uint32(*levels.at(n)) >= uint32(below) {
				return
			}
			offered := below
			if isMixed {
				offered = level - int32(*costs.at(n))*unit
			}
			if *costs.at(n) == Blocked {
				*levels.at(n) = wall
			} else if !isMixed || offered > *levels.at(n) {
				*levels.at(n) = offered | queued
				*queue.at(tail) = int32(n)
				tail++
			}
		}
		offer(i - stride)
		offer(i - 1)
		offer(i + 1)
		offer(i + stride)
	}
	return head, tail
}

// unchecked is a slice without its length, which saves a flood's loop the bounds checks and their registers.
type unchecked[T any] struct{ first *T }

func uncheck[T any](s []T) unchecked[T] { return unchecked[T]{unsafe.SliceData(s)} }

func (u unchecked[T]) at(i int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(u.first), i*int(unsafe.Sizeof(*u.first))))
}
