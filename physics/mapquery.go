package physics

import (
	"math"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file answers a Space's questions for tile maps, from their outlines. Lengths are in the game's units, and products
// are converted before they are added, so that no processor fuses the two.

// sideOfWall describes a map's walls. Those of one category and mask count as one collider.
func sideOfWall(e archetype.Entity, s tilemap.Surface) Side {
	return Side{Entity: e, Category: Category(s.Category), Mask: Category(s.Mask)}
}

func (f *Filter) acceptsWall(s tilemap.Surface) bool {
	return f.Mask == 0 || f.Mask&Category(s.Category) != 0
}

// mapRay is a ray on its way through one map.
type mapRay struct {
	in           tilemap.Instance
	start, along box2d.B2Vec2 // relative to the map's origin
	filter       Filter
	limit        float64 // the fraction of the ray that is still of interest
	shorten      bool    // each hit lowers the limit
}

// castAtMaps is cast for the maps, up to a fraction of the ray.
func (s Space) castAtMaps(from, to engine.Vec2, filter *Filter, shorten bool, limit float64, report func(Hit)) {
	rect := tilemap.Rect{
		Min: engine.Vec2{X: min(from.X, to.X) - 1, Y: min(from.Y, to.Y) - 1},
		Max: engine.Vec2{X: max(from.X, to.X) + 1, Y: max(from.Y, to.Y) + 1},
	}
	for in := range s.allMaps().All() {
		if in.Entity() == filter.Except {
			continue
		}
		ray := mapRay{in: in, filter: *filter, limit: limit, shorten: shorten}
		ray.start = box2d.B2Vec2Sub(widen(from), widen(in.Origin()))
		ray.along = box2d.B2Vec2Sub(widen(to), widen(from))
		ray.walk(rect, report)
		limit = ray.limit
	}
}

// walk visits the regions that the ray passes: a column at a time, and both ways in the ray's direction.
func (r *mapRay) walk(rect tilemap.Rect, report func(Hit)) {
	outline := r.in.Outline()
	regions := outline.Regions(rect)
	size := widen(outline.RegionSize())
	for i := range regions.Dx() {
		x := nth(i, regions.Min.X, regions.Max.X, r.along.X)
		enter, leave := crossing(r.start.X, r.along.X, x, size.X)
		if enter > min(leave, r.limit) {
			continue
		}
		first := r.start.Y + float64(r.along.Y*enter)
		last := r.start.Y + float64(r.along.Y*leave)
		low := int(max(float64(regions.Min.Y), math.Floor((min(first, last)-regionSlack)/size.Y)))
		high := int(min(float64(regions.Max.Y), math.Floor((max(first, last)+regionSlack)/size.Y)+1))
		for j := range high - low {
			y := nth(j, low, high, r.along.Y)
			if enter, _ := crossing(r.start.Y, r.along.Y, y, size.Y); enter <= r.limit {
				r.castAtEdges(outline.Region(x, y), report)
			}
		}
	}
}

// regionSlack widens each region for a ray, since an edge may lie on its border.
const regionSlack = 1.0 / 16

// nth counts through the numbers from low up to high, or down if the direction is negative.
func nth(n, low, high int, direction float64) int {
	if direction < 0 {
		return high - 1 - n
	}
	return low + n
}

// crossing returns the fractions of a ray between which one of its coordinates is in a column or a row of regions.
func crossing(start, along float64, index int, size float64) (enter, leave float64) {
	if along == 0 {
		return 0, 1
	}
	near := (float64(float64(index)*size) - regionSlack - start) / along
	far := (float64(float64(index+1)*size) + regionSlack - start) / along
	return max(0, min(near, far)), min(1, max(near, far))
}

func cross(a, b box2d.B2Vec2) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

func (r *mapRay) castAtEdges(edges []tilemap.Edge, report func(Hit)) {
	for i := range edges {
		e := &edges[i]
		from := box2d.B2Vec2Sub(widen(e.From), r.start)
		to := box2d.B2Vec2Sub(widen(e.To), r.start)
		// Each end is on one side of the ray or the other, alike for both of its edges. So no ray slips through a corner.
		fromIsLeft := cross(r.along, from) > 0
		if fromIsLeft == (cross(r.along, to) > 0) || !r.filter.acceptsWall(e.Surface) {
			continue
		}
		side := box2d.B2Vec2Sub(to, from)
		fraction := cross(from, side) / cross(r.along, side)
		enters := fromIsLeft // the solid is on the edge's left
		if !(0 <= fraction && fraction <= r.limit) || !enters && !e.TwoSided && !e.OneWay {
			continue
		}
		length := math.Sqrt(float64(side.X*side.X) + float64(side.Y*side.Y))
		if !enters {
			length = -length
		}
		point := box2d.B2Vec2{X: r.start.X + float64(r.along.X*fraction), Y: r.start.Y + float64(r.along.Y*fraction)}
		report(Hit{
			Side:     sideOfWall(r.in.Entity(), e.Surface),
			Point:    narrow(box2d.B2Vec2Add(point, widen(r.in.Origin()))),
			Normal:   narrow(box2d.B2Vec2{X: side.Y/length + 0, Y: 0 - side.X/length}),
			Fraction: float32(fraction),
		})
		if r.shorten {
			r.limit = fraction
		}
	}
}

// overlappingMaps is overlapping for the maps. The hull is in metres.
func (s Space) overlappingMaps(hull *b2.Hull, filter *Filter, yield func(Side) bool) {
	u := s.sp.units
	for in := range s.allMaps().All() {
		if in.Entity() == filter.Except {
			continue
		}
		var buffer [16]Side
		found := buffer[:0]
		isNew := func(surface tilemap.Surface) bool {
			return filter.acceptsWall(surface) && !slices.Contains(found, sideOfWall(in.Entity(), surface))
		}
		for surface := range in.Outline().Covering(u.toGame(hull.Points[0])) {
			if isNew(surface) {
				found = append(found, sideOfWall(in.Entity(), surface))
			}
		}
		for e := range in.Outline().Near(u.grownRect(hull.Bounds(), minSize)) {
			if hull.TouchesSegment(u.toBox2D(e.From), u.toBox2D(e.To)) && isNew(e.Surface) {
				found = append(found, sideOfWall(in.Entity(), e.Surface))
			}
		}
		for _, side := range found {
			if !yield(side) {
				return
			}
		}
	}
}
