package batch

import (
	"math"
	"slices"
)

// This file finds what one light can see, and cuts that into wedges: one for each span of its horizon.
//
// Where the horizon jumps from a near edge to a far one, the near end is a silhouette, and a shadow's border runs
// outwards from it. The border's penumbra lies wholly on its lit side. So a soft shadow needs no more geometry than a
// hard one, and can let no light through a wall. A wedge's record names the silhouettes whose penumbras reach into it.

// shadowTracer traces one light at a time, and collects the results.
type shadowTracer struct {
	horizon
	light  *Light
	grid   *occluderGrid
	bounds Bounds   // of the occluders that matter
	visits []uint32 // by occluder of the grid: the serial of the latest light that has met it
	serial uint32

	wedges      []wedge
	silhouettes []offset

	mesh     lightMesh // the wedges of the lights that are shaded
	unshaded []uint32  // the records of the others
}

// The two sides of a wedge, in anticlockwise order.
const (
	opening = 0
	closing = 1
)

// wedge is the triangle between the light and one span.
type wedge struct {
	line        line
	corners     [2]offset    // by side
	silhouettes [2][2]offset // by side, the two that shade it most; zero for none
}

// trace finds a light's horizon among the occluders that touch bounds. It reports whether any of them stops the light.
func (t *shadowTracer) trace(light *Light, grid *occluderGrid, bounds Bounds) bool {
	t.light = light
	t.grid = grid
	t.bounds = bounds
	// Wedges end well beyond what can be seen, but no further. A device loses all precision when it clips vast ones.
	t.reset(float64(min(light.Radius, 8*bounds.Max.Sub(bounds.Min).Len())))
	t.serial++
	if len(t.visits) < len(grid.kept) || t.serial == 0 {
		t.visits, _ = extend(t.visits[:0], len(grid.kept))
		clear(t.visits)
		t.serial = 1
	}

	// Rings of cells are visited from the light outwards, until the light is walled in.
	cells := grid.cellsOf(bounds)
	middle := grid.cellsOf(Bounds{light.At, light.At})
	x := middle.left
	y := middle.bottom
	for ring := range 1 + max(x-cells.left, cells.right-x, y-cells.bottom, cells.top-y) {
		if ring > 1 && t.within(float64(ring-1)*float64(grid.side)) {
			break
		}
		t.visitRing(cellRange{x - ring, y - ring, x + ring, y + ring}, cells)
	}
	return t.blocked
}

// visitRing visits the cells on the border of ring that lie in cells.
func (t *shadowTracer) visitRing(ring, cells cellRange) {
	for y := max(ring.bottom, cells.bottom); y <= min(ring.top, cells.top); y++ {
		if y == ring.bottom || y == ring.top {
			t.visit(t.grid.row(y, max(ring.left, cells.left), min(ring.right, cells.right)))
			continue
		}
		if ring.left >= cells.left {
			t.visit(t.grid.row(y, ring.left, ring.left))
		}
		if ring.right <= cells.right {
			t.visit(t.grid.row(y, ring.right, ring.right))
		}
	}
}

func (t *shadowTracer) visit(entries []int32) {
	for _, index := range entries {
		if t.visits[index] == t.serial {
			continue
		}
		t.visits[index] = t.serial
		if o := &t.grid.kept[index]; o.Overlaps(t.bounds) {
			t.addOccluder(o)
		}
	}
}

func (t *shadowTracer) addOccluder(o *occluder) {
	at := t.light.At
	radius := float64(t.light.Radius)
	gap := offset{gapTo(at.X, o.Min.X, o.Max.X), gapTo(at.Y, o.Min.Y, o.Max.Y)}
	if gap.dot(gap) >= radius*radius {
		return
	}
	edges := t.grid.edges[o.first:o.end]
	twoSided := o.kind == TwoSided
	if o.kind <= DarkSolid && gap == (offset{}) {
		if surrounds(edges, at) {
			return
		}
		twoSided = o.kind == DarkSolid // a light on the outline is past the near side, so the far side must stop it
	}

	for i := range edges {
		a := offsetOf(edges[i].From, at)
		b := offsetOf(edges[i].To, at)
		endOn := 1e-9 * math.Abs(a.dot(b)) // an edge that makes a smaller area with the light hides nothing
		switch area := a.cross(b); {
		case edges[i].shared:
		case area > endOn:
			t.block(a, b, area)
		case area < -endOn && twoSided:
			t.block(b, a, -area)
		}
	}
}

// gapTo returns the distance from v to an interval.
func gapTo(v, low, high float32) float64 {
	switch {
	case v < low:
		return float64(low - v)
	case v > high:
		return float64(v - high)
	default:
		return 0
	}
}

// appendWedges appends the traced light's wedges to the mesh. record is the index of the light's own record.
func (t *shadowTracer) appendWedges(record uint32, feather float32) {
	mesh := &t.mesh
	t.cutWedges()
	width := float64(t.light.Softness + feather)
	t.findSilhouettes(opening, width)
	t.findSilhouettes(closing, width)

	for i := range t.wedges {
		w := &t.wedges[i]
		if !t.light.shinesBetween(w.corners[opening], w.corners[closing]) {
			continue
		}
		// A wedge has a vertex wherever a shorter neighbour has a corner. Otherwise the rasteriser would round their
		// common side in two ways, and leave pixels out or draw them twice.
		inner := [2]offset{
			nearerOf(w.corners[opening], t.beside(i, opening).corners[closing]),
			nearerOf(w.corners[closing], t.beside(i, closing).corners[opening]),
		}
		first := len(mesh.words)
		mesh.words = append(mesh.words,
			LightWord{float32(w.line.x), float32(w.line.y), float32(record)},
			wordOf(inner),
			wordOf(w.corners),
			wordOf(w.silhouettes[opening]),
			wordOf(w.silhouettes[closing]))
		mesh.order = append(mesh.order, triangleRef(first, 0))
		for side := range inner {
			if inner[side] != w.corners[side] {
				mesh.order = append(mesh.order, triangleRef(first, 1+side))
			}
		}
	}
}

// triangleRef names one of the three triangles of the wedge whose record has an index. light.vert lists their corners.
func triangleRef(record, part int) uint32 { return uint32(record<<2 | part) }

func wordOf(p [2]offset) LightWord {
	return LightWord{float32(p[0].x), float32(p[0].y), float32(p[1].x), float32(p[1].y)}
}

func nearerOf(a, b offset) offset {
	if b.dot(b) < a.dot(a) {
		return b
	}
	return a
}

// beside returns the neighbour on one side of a wedge.
func (t *shadowTracer) beside(index, side int) *wedge {
	index += 2*side - 1
	switch index {
	case -1:
		index = len(t.wedges) - 1
	case len(t.wedges):
		index = 0
	}
	return &t.wedges[index]
}

// alike reports whether two vectors differ by no more than the rounding of what a game has placed.
func alike(a, b offset) bool {
	gap := a.sub(b)
	return gap.dot(gap) <= 1e-10*a.dot(a)
}

// cutWedges turns the spans into wedges. Spans of one straight wall become one wedge. Where the horizon does not jump,
// both wedges get the very same corner.
func (t *shadowTracer) cutWedges() {
	wedges := t.wedges[:0]
	for i := range t.spans[1:] {
		s := &t.spans[i]
		from := s.meet(s.line)
		to := t.spans[i+1].meet(s.line)
		if i > 0 {
			last := &wedges[len(wedges)-1]
			if alike(last.line, s.line) {
				last.corners[closing] = to
				continue
			}
			if alike(last.corners[closing], from) {
				from = last.corners[closing]
			}
		}
		wedges = append(wedges, wedge{line: s.line, corners: [2]offset{from, to}})
	}
	if end := &wedges[len(wedges)-1].corners[closing]; alike(*end, wedges[0].corners[opening]) {
		*end = wedges[0].corners[opening]
	}
	t.wedges = wedges
}

// findSilhouettes gives each wedge the silhouettes on one side of it. It walks round the light away from that side,
// and keeps a list of the silhouettes whose penumbras it is in. width is a penumbra's width, as the light sees it at
// the silhouette's own distance.
func (t *shadowTracer) findSilhouettes(side int, width float64) {
	t.silhouettes = t.silhouettes[:0]
	n := len(t.wedges)
	for step := range 2 * n { // penumbras that cross the start are carried into a second lap
		i := step
		if step >= n {
			i -= n
		}
		if side == closing {
			i = n - 1 - i
		}
		w := &t.wedges[i]
		found := t.pass(t.beside(i, side).corners[1-side], w.corners[side], width)
		if step >= n && found == w.silhouettes[side] && len(t.silhouettes) == 0 {
			return
		}
		w.silhouettes[side] = found
	}
}

// pass updates the list of silhouettes for the step from one wedge's corner to the next wedge's. It returns the latest
// of them, and the one among the others whose penumbra is darkest there.
func (t *shadowTracer) pass(left, entered offset, width float64) (found [2]offset) {
	if len(t.silhouettes) > 0 {
		near := nearerOf(left, entered)
		t.silhouettes = slices.DeleteFunc(t.silhouettes, func(s offset) bool {
			aside := s.cross(entered)
			hidden := s.dot(s) > 0.999*near.dot(near)
			return hidden || s.dot(entered) <= 0 || aside*aside >= width*width*entered.dot(entered)
		})
	}
	if left.dot(left) < entered.dot(entered) {
		t.silhouettes = append(t.silhouettes, left)
	}

	last := len(t.silhouettes) - 1
	if last < 0 {
		return found
	}
	found[0] = t.silhouettes[last]
	var least float64
	for i, s := range t.silhouettes[:last] {
		if aside := s.cross(entered); i == 0 || aside*aside < least {
			least = aside * aside
			found[1] = s
		}
	}
	return found
}

// shinesBetween reports whether the light's cone overlaps the wedge between two corners.
func (l *Light) shinesBetween(from, to offset) bool {
	if l.Outer == AllRound {
		return true
	}
	axis := offset{float64(l.Axis.X), float64(l.Axis.Y)}
	outer := float64(l.Outer)
	inside := func(p offset) bool { return axis.dot(p) > outer*math.Sqrt(p.dot(p)) }
	return inside(from) || inside(to) || from.cross(axis) >= 0 && axis.cross(to) >= 0
}
