package crowd

import "github.com/colonnade-engine/colonnade/engine/spatial/cells"

// wallList is the walls in some box. Most are touched by no body, so each is described only when one comes near.
type wallList struct {
	leaves    []Leaf
	walls     []Wall // one for each leaf
	described []bool
}

func (l *wallList) find(walls Walls, box *Box) {
	l.leaves = walls.AppendNear(l.leaves[:0], *box)
	l.walls = cells.Resize(l.walls, len(l.leaves))
	l.described = cells.Resize(l.described, len(l.leaves))
	clear(l.described)
}

// touches reports whether the bounds of any wall touch a box.
func (l *wallList) touches(box *Box) bool {
	for i := range l.leaves {
		if l.leaves[i].Bounds.overlaps(box) {
			return true
		}
	}
	return false
}

// appendNear appends the walls whose bounds touch a box.
func (l *wallList) appendNear(near []*Wall, walls Walls, box *Box) []*Wall {
	for i := range l.leaves {
		leaf := &l.leaves[i]
		if !leaf.Bounds.overlaps(box) {
			continue
		}
		w := &l.walls[i]
		if !l.described[i] {
			l.described[i] = true
			walls.Describe(w, leaf)
			w.bounds = leaf.Bounds
		}
		near = append(near, w)
	}
	return near
}
