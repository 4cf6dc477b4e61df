package outline

import "math"

// none stands for no piece.
const none = -1

// piece is a part of one shape's side that is in the open.
type piece struct {
	from, to  Point
	direction Point // of length 1
	surface   Surface
	twoSided  bool

	previous, next int // the pieces that it continues
	sibling        int // another piece with the same start
}

// link joins each piece to the one that goes on from its end.
func (t *Tracer) link() {
	if t.ends == nil {
		t.ends = map[Point]int{}
	}
	clear(t.ends)
	for i := range t.pieces {
		p := &t.pieces[i]
		p.previous = none
		p.sibling = t.startingAt(p.from)
		t.ends[p.from] = i
	}
	for i := range t.pieces {
		p := &t.pieces[i]
		p.next = t.successor(p)
		if p.next != none {
			t.pieces[p.next].previous = i
		}
	}
}

func (t *Tracer) startingAt(p Point) int {
	if i, ok := t.ends[p]; ok {
		return i
	}
	return none
}

// successor picks the piece that turns furthest to the right. So two solids that meet in a corner have no gap between them.
func (t *Tracer) successor(p *piece) int {
	best := none
	bestTurn := math.Inf(1)
	for i := t.startingAt(p.to); i != none; i = t.pieces[i].sibling {
		next := &t.pieces[i]
		alike := next.surface.buries(p.surface) && p.surface.buries(next.surface) && next.twoSided == p.twoSided
		// The turn grows with the angle, from -2 for a half turn to the right to 2 for one to the left.
		turn := math.Copysign(1-p.direction.dot(next.direction), p.direction.cross(next.direction))
		turnsBack := math.Abs(turn) > 2-1e-9
		if alike && !turnsBack && next.previous == none && turn < bestTurn {
			best = i
			bestTurn = turn
		}
	}
	return best
}

// runsOn reports whether two linked pieces can be one edge.
func (t *Tracer) runsOn(first, second int) bool {
	if first == none || second == none {
		return false
	}
	a := &t.pieces[first]
	b := &t.pieces[second]
	return a.surface == b.surface && math.Abs(a.direction.cross(b.direction)) < 1e-9
}

// merge emits an edge for each straight run of pieces, as far as it is in the box.
func (t *Tracer) merge(box Box, emit func(Edge)) {
	for i := range t.pieces {
		first := &t.pieces[i]
		if t.runsOn(first.previous, i) {
			continue
		}
		end := i
		for t.runsOn(end, t.pieces[end].next) {
			end = t.pieces[end].next
		}
		last := &t.pieces[end]
		from, to, ok := box.clip(first.from, last.to)
		if !ok {
			continue
		}
		emit(Edge{
			From:     from,
			To:       to,
			Before:   from.minus(t.onwards(first, from != first.from, first.previous)),
			After:    to.plus(t.onwards(last, to != last.to, last.next)),
			TwoSided: first.twoSided,
			Surface:  first.surface,
		})
	}
}

// onwards returns the outline's direction beyond one end of a piece, or zero if it stops there.
func (t *Tracer) onwards(p *piece, clipped bool, neighbour int) Point {
	switch {
	case clipped:
		return p.direction
	case neighbour != none:
		return t.pieces[neighbour].direction
	}
	return Point{}
}
