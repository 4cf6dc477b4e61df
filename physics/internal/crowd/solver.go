// Package crowd works out how overlapping circles push each other, which of them touch, and how they slide along
// walls. It works on columns, and leaves queries and events to package physics.
//
// A body has three numbers, as in package cells: its index among all the spans' rows, its slot, and its sorted position.
//
// Each body sums the pushes that it gets, from positions that no one is changing. So bodies can be taken in any order
// and on any worker, and the result is the same. Every product is wrapped in a conversion, which forbids a fused
// multiply-add, so it is also the same on every processor.
package crowd

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// pieceLen is how many bodies, in sorted order, a worker takes at a time.
const pieceLen = 1024

// Filter has a body's categories in its low half, and those that it collides with in its high half.
type Filter uint32

// NewFilter packs a filter.
func NewFilter(category, mask uint16) Filter { return Filter(category) | Filter(mask)<<16 }

// Category returns the categories that the body is in.
func (f Filter) Category() uint16 { return uint16(f) }

// Mask returns the categories that the body collides with.
func (f Filter) Mask() uint16 { return uint16(f >> 16) }

// collides reports whether each one's mask shares a bit with the other's category.
func (f Filter) collides(other Filter) bool {
	return f.Category()&other.Mask() != 0 && f.Mask()&other.Category() != 0
}

// Pass is the settings of one call of [Solver.Push].
type Pass struct {
	Limits       Limits
	Seconds      float32 // for how long the velocities have just moved the bodies
	Seed         uint32  // differs from pass to pass
	FindContacts bool
}

// Solver is scratch space. Nothing in it carries over from one pass to the next.
type Solver struct {
	workers *archetype.Workers
	walls   Walls
	kernel  kernel

	spans    []Span
	count    int // of bodies
	pass     Pass
	hasWalls bool

	starts  []engine.Position // by index; it backs the spans' starts, where those are not their positions
	sorter  *cells.Sorter
	dealt   []body // by slot, as is the next
	loads   []load
	sorted  columns
	levels  []level
	levelOf [classes]uint8 // for each class of radius; valid if there are several levels

	census   census
	wallMap  wallMap
	patches  patches
	scratch  scratchPool
	contacts [][]Contact // for each piece

	// Methods that are bound once, for the workers. The first three take a span, and the others a piece.
	measure, countHeads, move        func(int)
	pushPiece, listPiece, slidePiece func(int)
}

// NewSolver returns a solver to keep.
func NewSolver(workers *archetype.Workers, walls Walls) *Solver {
	s := &Solver{workers: workers, walls: walls, kernel: bestKernel()}
	s.sorter = cells.NewSorter(s, workers)
	s.patches.sorter = cells.NewSorter(&s.patches, workers)
	s.measure = s.measureSpan
	s.countHeads = s.countSpan
	s.move = s.moveSpan
	s.pushPiece = s.pushOnePiece
	s.listPiece = s.listOnePiece
	s.slidePiece = s.slideOnePiece
	return s
}

// Push moves the bodies apart once, and out of the walls. If a body has a value outside the limits, Push changes
// nothing and reports false.
func (s *Solver) Push(pass Pass) bool {
	s.pass = pass
	s.hasWalls = s.walls.Count() > 0
	s.makeRoom()
	s.eachSpan(s.measure)
	all := noBodies
	for i := range s.spans {
		all.add(&s.spans[i].extremes)
	}
	if !all.within(&pass.Limits) {
		return false
	}

	s.sorter.Sort(s.count, s.chooseLevels(all.radii()))
	if pass.FindContacts && all.reported != 0 {
		s.findContacts()
	}
	s.boundLevels()
	s.sorted.slot = s.sorter.Order
	s.sorted.loads = s.loads
	s.eachPiece(s.pushPiece)
	if !s.hasWalls {
		s.eachSpan(s.move)
		return true
	}

	radius := s.commonestRadius()
	s.wallMap.draw(s.walls, s.count, radius)
	s.eachSpan(s.move)
	movers := s.patches.sort(s.spans, radius)
	const slideCost = 16 // a slide takes as long as pushing so many bodies
	s.workers.Run((movers+pieceLen-1)/pieceLen, slideCost*movers, s.slidePiece)
	return true
}

func (s *Solver) makeRoom() {
	n := s.count
	s.starts = cells.Resize(s.starts, n)
	s.dealt = cells.Resize(s.dealt, n)
	s.loads = cells.Resize(s.loads, n)
	if s.hasWalls {
		s.patches.listed = cells.Resize(s.patches.listed, n)
		s.patches.dealt = cells.Resize(s.patches.dealt, n)
	}
	s.sorted.x = cells.Resize(s.sorted.x, n+lanes)
	s.sorted.y = cells.Resize(s.sorted.y, n+lanes)
	s.sorted.radius = cells.Resize(s.sorted.radius, n+lanes)
	s.sorted.weight = cells.Resize(s.sorted.weight, n+lanes)
	s.sorted.filter = cells.Resize(s.sorted.filter, n+lanes)
	s.contacts = cells.Resize(s.contacts, s.pieces())
	for i := range s.contacts {
		s.contacts[i] = s.contacts[i][:0]
	}
}

func (s *Solver) pieces() int { return (s.count + pieceLen - 1) / pieceLen }

// piece returns the range of sorted positions that a piece covers.
func (s *Solver) piece(piece int) (begin, end uint32) {
	return uint32(piece * pieceLen), uint32(min((piece+1)*pieceLen, s.count))
}

// eachPiece and eachSpan call do for every one, on all workers.
func (s *Solver) eachPiece(do func(piece int)) { s.workers.Run(s.pieces(), s.count, do) }
func (s *Solver) eachSpan(do func(span int))   { s.workers.Run(len(s.spans), s.count, do) }
