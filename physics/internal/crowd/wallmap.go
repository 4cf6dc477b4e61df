package crowd

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file picks out the movers, which are the bodies that may meet a wall. Most of a crowd is in the open, and a map of the
// cells near walls shows that far more cheaply than a search does. Distant cells share their marks, so the map errs only
// towards more movers.

// bodiesForAWall is how many bodies there must be for each wall, if drawing the map is to pay.
const bodiesForAWall = 4

// wallMap marks the cells that are within reach of a wall.
type wallMap struct {
	table  cells.Table
	marks  []bool
	reach  float32 // a body in an unmarked cell is at least so far from every wall; negative if there is no map
	leaves []Leaf
}

// draw marks the cells, for a crowd of count bodies that mostly have the given radius.
func (m *wallMap) draw(walls Walls, count int, radius float32) {
	m.reach = -1
	if walls.Count()*bodiesForAWall > count {
		return
	}
	reach := 2 * float64(radius)
	m.table = cells.NewTable(reach, 4*count, 0)
	m.marks = cells.Resize(m.marks, int(m.table.Size))
	clear(m.marks)

	everywhere := Box{Point{math.Inf(-1), math.Inf(-1)}, Point{math.Inf(1), math.Inf(1)}}
	m.leaves = walls.AppendNear(m.leaves[:0], everywhere)
	budget := len(m.marks) // past so many marks, the map would be of little use
	for i := range m.leaves {
		b := &m.leaves[i].Bounds
		block := m.table.Cover(b.Min.X-reach, b.Min.Y-reach, b.Max.X+reach, b.Max.Y+reach)
		budget -= block.Cells()
		if budget <= 0 {
			return
		}
		for block.More() {
			for bucket, end := block.Next(); bucket < end; bucket++ {
				m.marks[bucket] = true
			}
		}
	}
	m.reach = float32(reach)
}

// listMovers notes those of a span's bodies that may meet a wall on the way to their present positions.
func (s *Solver) listMovers(number int) {
	span := &s.spans[number]
	m := &s.wallMap
	table := &m.table
	slots := s.slots(span)
	span.movers = s.patches.listed[span.first : span.first : span.first+len(slots)]
	for row, from := range span.starts {
		to := span.Positions[row].Vec()
		radius := span.Members[row].Radius
		// The factor leaves room for rounding, and for touching.
		room := m.reach - float32(1.02*radius)
		short := room > 0 && squared(to.Sub(from.Vec())) < float32(room*room)
		if short && !m.marks[table.Bucket(table.Cell(from.X, from.Y))] {
			continue
		}
		span.movers = append(span.movers, mover{from: from.Vec(), to: to, radius: radius, slot: slots[row], span: uint32(number), row: uint32(row)})
	}
}

// mover is a body that may meet a wall, with its move in this pass.
type mover struct {
	from, to  engine.Vec2
	radius    float32
	slot      uint32
	span, row uint32
}

func (m *mover) ends() (from, to Point) { return pointOf(m.from), pointOf(m.to) }
