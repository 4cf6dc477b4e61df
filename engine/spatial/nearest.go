package spatial

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Neighbor is an entity that [Grid.Nearest] or [Grid.AppendNearest] has found.
type Neighbor struct {
	Entry
	Distance float32 // from the point to the entity's extent; 0 if the point is inside
}

// compareNeighbors puts the nearer first. Ties go to the lower entity, so the cells do not affect the answer.
func compareNeighbors(a, b Neighbor) int {
	if a.Distance != b.Distance {
		return cmp.Compare(a.Distance, b.Distance)
	}
	return a.Entity.Compare(b.Entity)
}

// Nearest returns the entity whose extent is nearest to a point, and at most within from it. within may be infinite.
// The entity except is passed over, so that one of the crowd can look for another; pass the zero Entity for none.
func (g *Grid) Nearest(point engine.Vec2, within float32, except archetype.Entity) (Neighbor, bool) {
	var one [1]Neighbor
	found := g.crowd.nearest("Nearest", one[:], point, within, except)
	return one[0], found == 1
}

// AppendNearest is [Grid.Nearest] for the nearest k. It appends them to list, nearest first, and returns that. There
// are fewer than k if fewer are within reach. It allocates only if list lacks room for k more.
func (g *Grid) AppendNearest(list []Neighbor, k int, point engine.Vec2, within float32, except archetype.Entity) []Neighbor {
	if k < 0 {
		misuse(fmt.Sprint("AppendNearest ", k), "that is no count", "ask for 0 or more")
	}
	k = min(k, len(g.crowd.items))
	list = slices.Grow(list, k)
	found := g.crowd.nearest("AppendNearest", list[len(list):][:k], point, within, except)
	return list[:len(list)+found]
}

// shortlist keeps the nearest of the items that it is offered, in a heap that its caller owns.
type shortlist struct {
	point  region
	except archetype.Entity
	len    int     // how many places of the heap are in use
	limit  float32 // nothing further away can get on the list
}

// nearest fills best with the nearest entities, in order, and counts them.
func (c *sortedCrowd) nearest(operation string, best []Neighbor, point engine.Vec2, within float32, except archetype.Entity) int {
	c.freshness.check(operation)
	list := shortlist{except: except, limit: within}
	list.point.setCircle(operation, point, within)
	if len(best) == 0 {
		return 0
	}
	if c.fitting > 0 {
		c.nearestInCells(&list, best)
	}
	c.misfits.walk(
		func(bounds *region) bool { return float32(distanceTo(bounds, &list.point)) <= list.limit },
		func(items []item) { list.offer(best, items) })
	slices.SortFunc(best[:list.len], compareNeighbors)
	return list.len
}

// nearestInCells searches ever larger circles, until one is sure to hold the answer.
func (c *sortedCrowd) nearestInCells(list *shortlist, best []Neighbor) {
	x, y := list.point.minX, list.point.minY
	gapX := max(0, c.bounds.minX-x, x-c.bounds.maxX)
	gapY := max(0, c.bounds.minY-y, y-c.bounds.maxY)
	gap := math.Sqrt(float64(gapX*gapX) + float64(gapY*gapY))
	for depth := float64(c.spacing * math.Sqrt(float64(len(best)))); ; depth *= 2 {
		radius := min(gap+depth, float64(list.limit))
		// From outside the bounds, the circle cuts only a thin slice out of them. Search the box around that slice.
		// The factor allows for distances being rounded to float32.
		reach := float64(radius*(1+0x1p-20)) + float64(c.bounds.radius*math.Sqrt2) + math.SmallestNonzeroFloat32
		halfWidth := math.Sqrt(max(0, float64(reach*reach)-float64(gapY*gapY)))
		halfHeight := math.Sqrt(max(0, float64(reach*reach)-float64(gapX*gapX)))
		block := c.cover(x-halfWidth, y-halfHeight, x+halfWidth, y+halfHeight)
		seesAll := block.Whole() ||
			x-halfWidth <= c.bounds.minX && x+halfWidth >= c.bounds.maxX && y-halfHeight <= c.bounds.minY && y+halfHeight >= c.bounds.maxY

		// Start again. If an earlier circle filled the list, its limit still holds.
		list.len = 0
		for block.More() {
			list.offer(best, c.run(block.Next()))
		}
		if seesAll || float64(list.limit) <= radius {
			return
		}
	}
}

// distanceTo returns the distance from a point to a region, or 0 inside it.
func distanceTo(r, point *region) float64 {
	dx := gapBetween(r.minX-point.minX, point.minX-r.maxX)
	dy := gapBetween(r.minY-point.minY, point.minY-r.maxY)
	return max(0, math.Sqrt(float64(dx*dx)+float64(dy*dy))-r.radius)
}

// gapBetween returns the larger of two finite gaps, of which at most one is positive, or 0. It is exact, and has no branch.
func gapBetween(before, after float64) float64 {
	return ((before + math.Abs(before)) + (after + math.Abs(after))) / 2
}

// offer adds the items that are nearer than the list's furthest, which is at the top of the heap.
func (l *shortlist) offer(heap []Neighbor, items []item) {
	for i := range items {
		it := &items[i]
		var r region
		r.set(it)
		distance := float32(distanceTo(&r, &l.point))
		if distance > l.limit || it.entity == l.except {
			continue
		}
		found := Neighbor{it.entry(), distance}
		switch {
		case l.len < len(heap):
			l.len++
			siftUp(heap[:l.len], found)
		case compareNeighbors(found, heap[0]) < 0:
			siftDown(heap, found)
		}
		if l.len == len(heap) {
			l.limit = heap[0].Distance
		}
	}
}

// siftUp adds n to a heap whose last place is free. Package container/heap would box each value, which allocates.
func siftUp(heap []Neighbor, n Neighbor) {
	at := len(heap) - 1
	for at > 0 && compareNeighbors(heap[(at-1)/2], n) < 0 {
		heap[at] = heap[(at-1)/2]
		at = (at - 1) / 2
	}
	heap[at] = n
}

// siftDown replaces the top of a heap with n.
func siftDown(heap []Neighbor, n Neighbor) {
	at := 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && compareNeighbors(heap[child], heap[child+1]) < 0 {
			child++
		}
		if compareNeighbors(heap[child], n) < 0 {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	heap[at] = n
}
