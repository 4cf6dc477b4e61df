package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/b2"
	"github.com/colonnade-engine/colonnade/physics/internal/crowd"
)

// crowdWalls shows box2d's colliders to the crowd solver, as walls in the game's units.
type crowdWalls struct {
	space *space
	dt    float64 // the seconds in which the walls have moved; zero in a tick's later passes
}

// Count implements [crowd.Walls].
func (cw *crowdWalls) Count() int { return cw.space.world.Leaves() }

// AppendNear implements [crowd.Walls].
func (cw *crowdWalls) AppendNear(leaves []crowd.Leaf, box crowd.Box) []crowd.Leaf {
	u := float64(cw.space.units)
	bounds := box2d.B2AABB{
		LowerBound: box2d.B2Vec2{X: box.Min.X / u, Y: box.Min.Y / u},
		UpperBound: box2d.B2Vec2{X: box.Max.X / u, Y: box.Max.Y / u},
	}
	cw.space.world.Near(bounds, func(leaf *b2.Leaf, lower, upper box2d.B2Vec2) {
		leaves = append(leaves, crowd.Leaf{Bounds: crowd.Box{Min: scaled(lower, u), Max: scaled(upper, u)}, Proxy: leaf})
	})
	return leaves
}

// Describe implements [crowd.Walls]. A wall is one fixture, or one segment of a chain.
func (cw *crowdWalls) Describe(w *crowd.Wall, found *crowd.Leaf) {
	leaf := found.Proxy
	u := float64(cw.space.units)
	hull := b2.HullOf(leaf.Fixture, leaf.ChildIndex)
	for i, corner := range hull.Points[:hull.N] {
		w.Corners[i] = scaled(corner, u)
	}
	w.N = hull.N
	w.Radius = hull.Radius * u
	if hull.N == 2 { // without a line's skin, two bodies that rest on its two sides would touch
		w.Radius = box2d.B2_polygonRadius * u
	}
	w.Collider = leaf.Fixture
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
