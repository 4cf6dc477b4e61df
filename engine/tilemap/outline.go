package tilemap

import (
	"image"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/outline"
)

// Surface is what a wall is made of. Its fields mean what they do in a physics.Collider, with the defaults filled in.
type Surface struct {
	Friction, Restitution float32
	Category, Mask        uint16
	OneWay                bool
}

// Edge is a straight part of a map's outline. The solid is on its left, so edges run anticlockwise round it.
// A one-way platform has only the edges of its top.
type Edge struct {
	From, To engine.Vec2
	// Before and After are one unit along the edges that this one continues. Where there is none, they equal From and To.
	Before, After engine.Vec2
	TwoSided      bool // it is part of a line, which has no solid side
	Surface
}

// Outline is the boundary of all that is solid in a map. Physics and lights use it, and a game seldom needs to.
//
// It is cut into a grid of regions, which are traced when they are first asked for, and again after an edit nearby.
// Nothing else allocates.
type Outline struct {
	content *content
	origin  engine.Vec2
}

// Outline returns the map's outline.
func (in Instance) Outline() Outline { return Outline{in.content, in.origin} }

// Near yields the edges of the regions that a rectangle of the world touches, in world coordinates.
func (o Outline) Near(rect Rect) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		regions := o.Regions(rect)
		for y := regions.Min.Y; y < regions.Max.Y; y++ {
			for x := regions.Min.X; x < regions.Max.X; x++ {
				for _, e := range o.Region(x, y) {
					e.From = e.From.Add(o.origin)
					e.To = e.To.Add(o.origin)
					e.Before = e.Before.Add(o.origin)
					e.After = e.After.Add(o.origin)
					if !yield(e) {
						return
					}
				}
			}
		}
	}
}

// Regions returns the regions that a rectangle of the world touches, as far as they may have edges.
func (o Outline) Regions(rect Rect) image.Rectangle {
	if o.content == nil {
		return image.Rectangle{}
	}
	return o.content.regionsIn(outline.Box{Min: o.local(rect.Min), Max: o.local(rect.Max)}).Intersect(o.content.regionBounds)
}

// RegionSize returns the size of a region. Region (0, 0) has its bottom left corner at the map's origin, and y runs up.
func (o Outline) RegionSize() engine.Vec2 {
	if o.content == nil {
		return engine.Vec2{}
	}
	return narrow(o.content.regionSize)
}

// Region returns a region's edges, relative to the map's origin. They never change: an edit makes a new slice.
func (o Outline) Region(x, y int) []Edge {
	c := o.content
	if c == nil || !image.Pt(x, y).In(c.regionBounds) {
		return nil
	}
	slot := c.regions.slot(x, y)
	traced := slot.Load()
	if traced == nil {
		traced = c.trace(slot, x, y)
	}
	return traced.edges
}

// Revision changes whenever an edge may have. It is not simulated state, so only a cache may depend on it.
func (o Outline) Revision() uint64 {
	if o.content == nil {
		return 0
	}
	return o.content.revision
}

// Covering yields the surface of each solid shape that a point of the world is inside.
func (o Outline) Covering(point engine.Vec2) iter.Seq[Surface] {
	return func(yield func(Surface) bool) { o.covering(point, yield) }
}

func (o Outline) covering(point engine.Vec2, yield func(Surface) bool) {
	if o.content == nil {
		return
	}
	p := o.local(point)
	o.content.solids(outline.Around(p).Grown(outline.Margin), func(f figure) bool { return !f.contains(p) || yield(Surface(f.surface)) })
}

func (o Outline) local(p engine.Vec2) outline.Point {
	return outline.Point{X: float64(p.X) - float64(o.origin.X), Y: float64(p.Y) - float64(o.origin.Y)}
}

// scratch is the memory that tracing reuses.
type scratch struct {
	tracer outline.Tracer
	points []outline.Point
	edges  []Edge
}

// noEdges is every region that has been traced, and is empty.
var noEdges = new(regionNode)

func (c *content) trace(slot *atomic.Pointer[regionNode], x, y int) *regionNode {
	c.registry.building.Lock()
	defer c.registry.building.Unlock()
	if traced := slot.Load(); traced != nil { // another reader has just traced it
		return traced
	}

	s := &c.registry.scratch
	corner := func(x, y int) outline.Point {
		return outline.Point{X: float64(float64(x) * c.regionSize.X), Y: float64(float64(y) * c.regionSize.Y)}
	}
	box := outline.Box{Min: corner(x, y), Max: corner(x+1, y+1)}
	reach := box.Grown(outline.Margin)
	c.solids(reach, func(f figure) bool {
		s.points = s.points[:0]
		for i := range f.points {
			s.points = append(s.points, f.point(i))
		}
		if outline.Around(s.points...).Touches(reach) {
			s.tracer.Add(s.points, f.open, f.surface)
		}
		return true
	})
	s.edges = s.edges[:0]
	s.tracer.Trace(box, func(e outline.Edge) {
		edge := Edge{narrow(e.From), narrow(e.To), narrow(e.Before), narrow(e.After), e.TwoSided, Surface(e.Surface)}
		if edge.From != edge.To { // far from the origin, float32 cannot tell a short edge's ends apart
			s.edges = append(s.edges, edge)
		}
	})

	traced := noEdges
	if len(s.edges) > 0 {
		traced = &regionNode{edges: slices.Clone(s.edges)}
	}
	slot.Store(traced)
	return traced
}

// forgetOutline has the regions traced again that depend on what is in a box.
func (c *content) forgetOutline(box outline.Box) {
	c.revision = revisions.Add(1)
	regions := c.regionsIn(box.Grown(outline.Margin)).Intersect(c.regionBounds)
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		for x := regions.Min.X; x < regions.Max.X; x++ {
			c.regions.slot(x, y).Store(nil)
		}
	}
}

// A node of a regionTable has regionSide × regionSide children.
const (
	regionShift = 4
	regionSide  = 1 << regionShift
)

// regionTable is a tree of regions, which takes memory only where it is used. Readers take no lock.
type regionTable struct {
	corner image.Point
	height int
	root   atomic.Pointer[regionNode]
}

// regionNode is a branch of a regionTable or, at height 0, a region.
type regionNode struct {
	children []atomic.Pointer[regionNode]
	edges    []Edge
}

func (t *regionTable) init(bounds image.Rectangle) {
	t.corner = bounds.Min
	for max(bounds.Dx(), bounds.Dy()) > 1<<(regionShift*t.height) {
		t.height++
	}
}

// slot returns the place of a region that is in the table's bounds.
func (t *regionTable) slot(x, y int) *atomic.Pointer[regionNode] {
	x -= t.corner.X
	y -= t.corner.Y
	slot := &t.root
	for by := regionShift * (t.height - 1); by >= 0; by -= regionShift {
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, &regionNode{children: make([]atomic.Pointer[regionNode], regionSide*regionSide)})
		}
		slot = &slot.Load().children[y>>by&(regionSide-1)*regionSide+x>>by&(regionSide-1)]
	}
	return slot
}
