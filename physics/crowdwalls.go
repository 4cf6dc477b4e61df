package physics

import (
	"math"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
	"github.com/colonnade-engine/colonnade/physics/internal/crowd"
)

// crowdWalls shows box2d's colliders and the outlines of tile maps to the crowd solver, as walls in the game's units.
type crowdWalls struct {
	space *space
	maps  []tilemap.Instance
	dt    float64 // the seconds in which the walls have moved; zero in a tick's later passes
}

func (cw *crowdWalls) listMaps(maps tilemap.Maps) {
	cw.maps = cw.maps[:0]
	for in := range maps.All() {
		cw.maps = append(cw.maps, in)
	}
}

// Count implements [crowd.Walls]. It guesses at a map's edges, since counting would trace them all.
func (cw *crowdWalls) Count() int {
	const edgesInARegion = 8
	everywhere := tilemap.Rect{Min: engine.Vec2{X: -math.MaxFloat32, Y: -math.MaxFloat32}, Max: engine.Vec2{X: math.MaxFloat32, Y: math.MaxFloat32}}
	count := float64(cw.space.world.Leaves())
	for _, in := range cw.maps {
		regions := in.Outline().Regions(everywhere)
		count += float64(edgesInARegion * float64(regions.Dx()) * float64(regions.Dy()))
	}
	return int(min(count, 1<<28))
}

// AppendNear implements [crowd.Walls].
func (cw *crowdWalls) AppendNear(leaves []crowd.Leaf, box crowd.Box) []crowd.Leaf {
	u := float64(cw.space.units)
	bounds := box2d.B2AABB{
		LowerBound: box2d.B2Vec2{X: box.Min.X / u, Y: box.Min.Y / u},
		UpperBound: box2d.B2Vec2{X: box.Max.X / u, Y: box.Max.Y / u},
	}
	cw.space.world.Near(bounds, func(leaf *b2.Leaf, lower, upper box2d.B2Vec2) {
		if !isWall(leaf.Fixture) {
			leaves = append(leaves, crowd.Leaf{Bounds: crowd.Box{Min: scaled(lower, u), Max: scaled(upper, u)}, Proxy: leaf})
		}
	})
	for number := range cw.maps {
		leaves = cw.appendEdges(leaves, number, &box)
	}
	return leaves
}

// appendEdges is AppendNear for one map.
func (cw *crowdWalls) appendEdges(leaves []crowd.Leaf, number int, box *crowd.Box) []crowd.Leaf {
	outline := cw.maps[number].Outline()
	origin := widen(cw.maps[number].Origin())
	pad := float64(2 * cw.lineRadius())
	low := box2d.B2Vec2{X: box.Min.X - pad, Y: box.Min.Y - pad}
	high := box2d.B2Vec2{X: box.Max.X + pad, Y: box.Max.Y + pad}
	regions := outline.Regions(tilemap.Rect{Min: narrow(low), Max: narrow(high)})
	first := narrow(box2d.B2Vec2Sub(low, origin))
	last := narrow(box2d.B2Vec2Sub(high, origin))
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		for x := regions.Min.X; x < regions.Max.X; x++ {
			edges := outline.Region(x, y)
			for i := range edges {
				e := &edges[i]
				if outside(e.From, first, last)&outside(e.To, first, last) != 0 {
					continue
				}
				left, right := ordered(e.From.X, e.To.X)
				bottom, top := ordered(e.From.Y, e.To.Y)
				leaves = append(leaves, crowd.Leaf{Edge: e, Map: number, Bounds: crowd.Box{
					Min: crowd.Point{X: origin.X + float64(left) - pad, Y: origin.Y + float64(bottom) - pad},
					Max: crowd.Point{X: origin.X + float64(right) + pad, Y: origin.Y + float64(top) + pad},
				}})
			}
		}
	}
	return leaves
}

// outside returns a bit for each side of a box that p is beyond. It has no branches, because those cannot be predicted.
func outside(p, low, high engine.Vec2) uint8 {
	return bit(p.X < low.X) | bit(p.X > high.X)<<1 | bit(p.Y < low.Y)<<2 | bit(p.Y > high.Y)<<3
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

func ordered(a, b float32) (low, high float32) { return min(a, b), max(a, b) }

// lineRadius is the skin of a line. Without it, two bodies that rest on its two sides would touch.
func (cw *crowdWalls) lineRadius() float64 {
	return float64(box2d.B2_polygonRadius * float64(cw.space.units))
}

// describeEdge is Describe for an edge of a map.
func (cw *crowdWalls) describeEdge(w *crowd.Wall, in *tilemap.Instance, e *tilemap.Edge) {
	origin := widen(in.Origin())
	w.Corners[0] = crowd.Point(box2d.B2Vec2Add(origin, widen(e.From)))
	w.Corners[1] = crowd.Point(box2d.B2Vec2Add(origin, widen(e.To)))
	w.N = 2
	w.Radius = cw.lineRadius()
	w.Owner = in.Entity()
	w.Filter = crowd.NewFilter(e.Category, e.Mask)
	w.Collider = crowd.Collider{Map: w.Owner, Filter: w.Filter}
	w.Up = crowd.Point{}
	if e.OneWay {
		w.Up.Y = 1
	}
	w.Movable = false
}

// Describe implements [crowd.Walls]. A wall is one fixture, one segment of a chain, or one edge of a map.
func (cw *crowdWalls) Describe(w *crowd.Wall, found *crowd.Leaf) {
	leaf := found.Proxy
	if leaf == nil {
		cw.describeEdge(w, &cw.maps[found.Map], found.Edge)
		return
	}
	u := float64(cw.space.units)
	hull := b2.HullOf(leaf.Fixture, leaf.ChildIndex)
	for i, corner := range hull.Points[:hull.N] {
		w.Corners[i] = scaled(corner, u)
	}
	w.N = hull.N
	w.Radius = hull.Radius * u
	if hull.N == 2 {
		w.Radius = cw.lineRadius()
	}
	w.Collider = crowd.Collider{Fixture: leaf.Fixture}
	w.Owner = sideOf(leaf.Fixture).Entity

	collider := colliderOf(leaf.Fixture)
	filter := collider.filter()
	if collider.Sensor {
		filter.MaskBits = 0
	}
	w.Filter = crowd.NewFilter(filter.CategoryBits, filter.MaskBits)
	w.Up = crowd.Point{}
	if collider.OneWay {
		w.Up = crowd.Point(upOf(leaf.Fixture))
	}

	centre, velocity, spin, movable := b2.Motion(leaf.Fixture)
	w.Movable = movable
	w.Pivot = scaled(centre, u)
	w.Shift = scaled(velocity, u*cw.dt)
	w.Turn = spin * cw.dt
}

func scaled(v box2d.B2Vec2, k float64) crowd.Point { return crowd.Point{X: v.X * k, Y: v.Y * k} }
