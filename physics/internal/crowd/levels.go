package crowd

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file divides the bodies by size, so that one giant does not make the cells of all the others huge. A class is a
// quarter of an octave of radii. A level is the bodies of some neighbouring classes, with cells of their own.

const (
	classes = 1 << 10 // a positive float32's exponent, and its two highest bits after that

	// A level's radii differ by less than levelRatio, so a cell holds up to seven bodies that do not overlap.
	classesInLevel = 5
	levelRatio     = 2.5

	// mostInCell bounds the work in a pile. If a run has more bodies for each of its cells, a body meets only an even
	// sample of them. That is over three times as many as fit in a cell.
	mostInCell = 24
	// Widened cells may hold more bodies in proportion to their area, up to so many times as many.
	mostWidening = 32

	// searchedCells is about the most cells of a level that the larger bodies search, for each body in the crowd.
	searchedCells = 16
)

func classOf(radius float32) uint32 { return math.Float32bits(radius) >> 21 % classes }

// level is the bodies of about one size. Those of one level lie side by side in the sorted order.
type level struct {
	table      cells.Table
	radius     float32 // the largest
	count      int
	filters    Filter // those of all its bodies together; set only if there are several levels
	mostInCell uint64
	low, high  engine.Vec2 // the corners of a box that holds the centre of any smaller body that touches one of its own
}

// chooseLevels sets the levels, and returns how many buckets they have together.
func (s *Solver) chooseLevels(least, most float32) (buckets uint32) {
	s.levels = s.levels[:0]
	if most < levelRatio*least {
		s.levels = append(s.levels, level{radius: most, count: s.count})
	} else {
		s.groupClasses()
	}
	for i := range s.levels {
		l := &s.levels[i]
		// Every other body searches a level of few bodies too. With spare buckets, most of those searches find nothing.
		size := max(l.count+l.count/2, min(64*l.count, s.count/4))
		diameter := 2 * float64(l.radius)
		width := max(diameter, s.leastWidth(s.levels[i+1:]))
		l.table = cells.NewTable(width, size, buckets)
		l.mostInCell = mostInCell * uint64(min(width/diameter*(width/diameter), mostWidening))
		buckets += l.table.Size
	}
	return buckets
}

// leastWidth returns how wide a level's cells must be, so that the bodies of the larger levels do not have too many to search.
func (s *Solver) leastWidth(larger []level) float64 {
	area := 0.0
	for i := range larger {
		diameter := 2 * float64(larger[i].radius)
		area += float64(float64(larger[i].count) * diameter * diameter)
	}
	return math.Sqrt(area / float64(searchedCells*s.count))
}

// groupClasses makes levels of the classes that are in use, from the smallest up.
func (s *Solver) groupClasses() {
	var counts [classes]int32
	var largest [classes]float32
	var filters [classes]Filter
	for i := range s.spans {
		members := s.spans[i].Members
		for row := range members {
			radius := members[row].Radius
			class := classOf(radius)
			counts[class]++
			filters[class] |= members[row].filter()
			if radius > largest[class] {
				largest[class] = radius
			}
		}
	}
	nextLevel := 0 // the first class that the current level cannot take
	for class, count := range counts {
		if count == 0 {
			continue
		}
		if class >= nextLevel {
			s.levels = append(s.levels, level{})
			nextLevel = class + classesInLevel
		}
		l := &s.levels[len(s.levels)-1]
		l.radius = largest[class]
		l.count += int(count)
		l.filters |= filters[class]
		s.levelOf[class] = uint8(len(s.levels) - 1)
	}
}

// boundLevels sets the box of each level, once the bodies are sorted. Only a level of few bodies is worth measuring.
func (s *Solver) boundLevels() {
	const endless = math.MaxFloat32
	for i := range s.levels {
		l := &s.levels[i]
		l.low = engine.Vec2{X: -endless, Y: -endless}
		l.high = engine.Vec2{X: endless, Y: endless}
		if i > 0 && l.count <= pieceLen {
			begin, end := s.bodies(l)
			xs, ys := s.sorted.x[begin:end], s.sorted.y[begin:end]
			reach := float32(2 * l.radius)
			l.low = engine.Vec2{X: slices.Min(xs) - reach, Y: slices.Min(ys) - reach}
			l.high = engine.Vec2{X: slices.Max(xs) + reach, Y: slices.Max(ys) + reach}
		}
	}
}

// commonestRadius returns the radius of the level that has most bodies.
func (s *Solver) commonestRadius() float32 {
	return slices.MaxFunc(s.levels, func(a, b level) int { return a.count - b.count }).radius
}

// bodies returns the range of sorted positions that a level covers.
func (s *Solver) bodies(l *level) (begin, end uint32) {
	return s.sorter.Starts[l.table.First], s.sorter.Starts[l.table.First+l.table.Size]
}

// near returns the cells of a level that may hold a body which touches the one at a sorted position.
func (s *Solver) near(l *level, at uint32) cells.Block {
	x, y := float64(s.sorted.x[at]), float64(s.sorted.y[at])
	reach := float64((float64(s.sorted.radius[at]) + float64(l.radius)) * (1 + 0x1p-20)) // with room for the rounding of float32
	return l.table.Cover(x-reach, y-reach, x+reach, y+reach)
}
