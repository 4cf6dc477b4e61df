package crowd

import "github.com/colonnade-engine/colonnade/engine/spatial/cells"

// This file finds the walls near each body. A search of box2d's tree costs far more than a body may, so the movers are sorted
// again, into patches of ground. A group is the movers of one patch, and shares one search.

const (
	patchWidth = 16  // in radii of the commonest bodies
	windowLen  = 128 // a group is picked from at most so many bodies in a row
)

// patches is the second sort. It implements [cells.Items].
type patches struct {
	sorter *cells.Sorter
	table  cells.Table
	width  float64

	listed []mover // each span's own, from the index of its first body on; then all of them, and then in sorted order
	dealt  []mover
}

// sort puts the spans' movers in the order of their patches, and counts them. radius is that of the commonest bodies.
func (p *patches) sort(spans []Span, radius float32) (count int) {
	for i := range spans {
		count += copy(p.listed[count:], spans[i].movers)
	}
	p.width = patchWidth * float64(radius)
	p.table = cells.NewTable(p.width, len(p.listed)/4, 0)
	p.sorter.Sort(count, p.table.Size)
	return count
}

func (p *patches) Locate(first int, buckets []uint32) {
	for i := range buckets {
		from := p.listed[first+i].from
		buckets[i] = p.table.Bucket(p.table.Cell(from.X, from.Y))
	}
}

func (p *patches) Deal(first int, slots []uint32) {
	for i, slot := range slots {
		p.dealt[slot] = p.listed[first+i]
	}
}

func (p *patches) Arrange(first int, slots []uint32) {
	for i, slot := range slots {
		p.listed[first+i] = p.dealt[slot]
	}
}

// slideOnePiece ends the moves of a piece's movers where the walls let them, and lists their contacts with walls.
func (s *Solver) slideOnePiece(piece int) {
	sl := s.scratch.borrow()
	defer s.scratch.giveBack(sl)
	sorter := s.patches.sorter
	begin := uint32(piece * pieceLen)
	end := min(begin+pieceLen, uint32(len(sorter.Order)))
	for begin < end {
		next := min(end, begin+windowLen, sorter.Starts[sorter.Buckets[begin]+1])
		s.slideWindow(sl, piece, s.patches.listed[begin:next])
		begin = next
	}
}

// slideWindow divides some bodies of one bucket into groups, and slides them.
func (s *Solver) slideWindow(sl *slider, piece int, movers []mover) {
	left := sl.waiting[:len(movers)]
	for i := range movers {
		from, to := movers[i].ends()
		sl.reaches[i].set(from, to, margin(from, to, float64(movers[i].radius)))
		left[i] = uint8(i)
	}
	for len(left) > 0 {
		// The group is the bodies around the first that is left. That leaves out the distant patches that share the bucket, and
		// any body whose size or speed would make the search much larger.
		bounds := sl.reaches[left[0]]
		room := Point{2 * s.patches.width, 2 * s.patches.width}
		around := Box{bounds.Min.minus(room), bounds.Max.plus(room)}
		group := sl.members[:0]
		others := left[:0]
		for _, i := range left {
			if around.holds(&sl.reaches[i]) {
				bounds.cover(&sl.reaches[i])
				group = append(group, i)
			} else {
				others = append(others, i)
			}
		}
		left = others

		sl.group.find(s.walls, &bounds)
		if len(sl.group.leaves) == 0 {
			continue
		}
		for _, i := range group {
			var straight Box // all that the body touches if nothing turns it aside
			from, to := movers[i].ends()
			straight.set(from, to, float64(touching*float64(movers[i].radius)))
			if sl.group.touches(&straight) {
				sl.near = sl.group.appendNear(sl.near[:0], s.walls, &sl.reaches[i])
				s.slideBody(sl, piece, &movers[i])
			}
		}
	}
}
