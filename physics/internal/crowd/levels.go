package crowd

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file divides the bodies by size, so that one giant does not make the cells of all the others huge. A class is a
// quarter of an octave of radii. A level is the bodies of some neighbouring classes, with cells of their own.

const (
	classes = 1 << 10 // a positive float32's exponent, and its two highest bits after that

	// A level's radii differ by less than levelRatio, so a cell holds up to seven bodies that do not overlap.
	classesInLevel = 5
	levelRatio     = 2.5
)

func classOf(radius float32) uint32 { return math.Float32bits(radius) >> 21 % classes }

// level is the bodies of about one size. Those of one level lie side by side in the sorted order.
type level struct {
	table  cells.Table
	radius float32 // the largest, which is half of a cell's width
	count  int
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
		l.table = cells.NewTable(2*float64(l.radius), size, buckets)
		buckets += l.table.Size
	}
	return buckets
}

// groupClasses makes levels of the classes that are in use, from the smallest up.
func (s *Solver) groupClasses() {
	var counts [classes]int32
	var largest [classes]float32
	for i := range s.spans {
		members := s.spans[i].Members
		for row := range members {
			radius := members[row].Radius
			class := classOf(radius)
			counts[class]++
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
		s.levelOf[class] = uint8(len(s.levels) - 1)
	}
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
