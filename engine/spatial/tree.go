package spatial

import "math/bits"

// This file is the bounding volume hierarchy behind an [Index]. An item is a copy of one entity's position and size. A
// region is a box grown by a radius, and is the shape of items, of nodes' bounds and of queries.

const (
	maxLeaf = 16 // the most items in a leaf; scan has a bit for each
	minLeaf = 4  // the fewest, unless the root is a leaf
)

// tree is a binary hierarchy of bounds. A node divides its items by their sorted order and never by a grid, so the
// tree's depth and memory are bounded by the number of items, whatever their coordinates. Each item is in one leaf, so
// no result needs to be checked for repeats.
type tree struct {
	items []item // each node's items lie side by side
	boxes []aabb // the box of each item, and then maxLeaf spare ones, so that any leaf can be read as a full one
	nodes []node // each node, then its left subtree, then its right

	scratch []uint64 // two words for each item, for sorting
	top     *treeTop // nil if the tree is always built by one goroutine
}

// node is a range of items, and the region that covers them.
type node struct {
	box        aabb   // around bounds
	begin, end uint32 // its items
	next       uint32 // the index of the first node after its subtree
	bounds     region
}

func (n *node) isLeaf() bool { return n.end-n.begin <= maxLeaf }

func (t *tree) children(i uint32) (left, right uint32) { return i + 1, t.nodes[i+1].next }

// set makes r the region of an item. Returning a region would write a temporary in words and copy it in double words,
// which stalls the processor.
func (r *region) set(it *item) {
	x, y := float64(it.keys[keyX]), float64(it.keys[keyY])
	w := float64(it.keys[keyHalfWidth])
	h := float64(it.keys[keyHalfHeight])
	r.minX = x - w
	r.minY = y - h
	r.maxX = x + w
	r.maxY = y + h
	r.radius = float64(it.keys[keyRadius])
}

// near returns a bit for each item of a leaf's range whose box overlaps the given one.
func (t *tree) near(box aabb, begin, end uint32) uint32 {
	return box.among((*[maxLeaf]aabb)(t.boxes[begin:]), end-begin)
}

// search visits the items beneath a node that touch r. Like the other walks, it
// stops and reports false as soon as visit does.
func (t *tree) search(root uint32, r *region, visit func(*item) bool) bool {
	_, more := t.searchBox(root, r, r.aabb(), visit)
	return more
}

// searchBox is search for a region whose box is known. misses counts the items that passed the test of boxes, and failed
// the exact one.
func (t *tree) searchBox(root uint32, r *region, box aabb, visit func(*item) bool) (misses int, more bool) {
	nodes := t.nodes[:t.nodes[root].next]
	for i := int(root); i < len(nodes); {
		n := &nodes[i]
		// Nodes get the exact test only once boxes have proved misleading, as they do at the corner of a pile of circles.
		if !box.overlaps(n.box) || misses >= maxLeaf && !r.touches(&n.bounds) {
			i = int(n.next)
			continue
		}
		i++
		if !n.isLeaf() {
			continue
		}
		for near := t.near(box, n.begin, n.end); near != 0; near &= near - 1 {
			it := &t.items[int(n.begin)+bits.TrailingZeros32(near)]
			var other region
			other.set(it)
			if !r.touches(&other) {
				misses++
			} else if !visit(it) {
				return misses, false
			}
		}
	}
	return misses, true
}

// pairs visits every two items that touch, at the lowest node that holds both.
func (t *tree) pairs(visit func(a, b *item) bool) {
	for i := range t.nodes {
		n := &t.nodes[i]
		if n.isLeaf() {
			if !t.leafPairs(n, visit) {
				return
			}
			continue
		}
		left, right := t.children(uint32(i))
		if !join(t, left, t, right, visit) {
			return
		}
	}
}

// leafPairs visits every two items of a leaf that touch.
func (t *tree) leafPairs(leaf *node, visit func(a, b *item) bool) bool {
	for i := leaf.begin; i+1 < leaf.end; i++ {
		for near := t.near(t.boxes[i], i+1, leaf.end); near != 0; near &= near - 1 {
			a := &t.items[i]
			b := &t.items[int(i)+1+bits.TrailingZeros32(near)]
			var first, second region
			first.set(a)
			second.set(b)
			if first.touches(&second) && !visit(a, b) {
				return false
			}
		}
	}
	return true
}

// join visits each item beneath node i of s together with each item that it touches beneath node j of t. It
// descends into the larger of the two nodes, whose bounds rule out the least. That choice decides the order of the pairs.
func join(s *tree, i uint32, t *tree, j uint32, visit func(a, b *item) bool) bool {
	m := &s.nodes[i]
	n := &t.nodes[j]
	if !m.box.overlaps(n.box) || !m.bounds.touches(&n.bounds) {
		return true
	}
	firstIsLarger := m.bounds.halfPerimeter() >= n.bounds.halfPerimeter()
	switch {
	case firstIsLarger && m.isLeaf():
		return s.probe(m, t, j, visit)
	case firstIsLarger:
		left, right := s.children(i)
		return join(s, left, t, j, visit) && join(s, right, t, j, visit)
	case n.isLeaf():
		return t.probe(n, s, i, func(b, a *item) bool { return visit(a, b) })
	default:
		left, right := t.children(j)
		return join(s, i, t, left, visit) && join(s, i, t, right, visit)
	}
}

// probe searches beneath a node of another tree for each item of a leaf.
func (t *tree) probe(leaf *node, other *tree, root uint32, visit func(own, found *item) bool) bool {
	for near := t.near(other.nodes[root].box, leaf.begin, leaf.end); near != 0; near &= near - 1 {
		i := int(leaf.begin) + bits.TrailingZeros32(near)
		own := &t.items[i]
		var r region
		r.set(own)
		_, more := other.searchBox(root, &r, t.boxes[i], func(found *item) bool { return visit(own, found) })
		if !more {
			return false
		}
	}
	return true
}
