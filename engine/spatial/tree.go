package spatial

import (
	"math/bits"
	"slices"
)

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
	nodes []node // each node, then its left subtree, then its right
}

// node is a range of items, and the region that covers them.
type node struct {
	bounds     region
	begin, end uint32 // its items
	next       uint32 // the index of the first node after its subtree
}

func (n *node) isLeaf() bool { return n.end-n.begin <= maxLeaf }

func (t *tree) children(i uint32) (left, right uint32) { return i + 1, t.nodes[i+1].next }

// reset empties the tree, and returns n items for the caller to fill in before calling build.
func (t *tree) reset(n int) []item {
	t.items = slices.Grow(t.items[:0], n)[:n]
	// Reserve room for the most nodes there can be, or mere movement could cause an allocation.
	t.nodes = slices.Grow(t.nodes[:0], 2*n/minLeaf+1)
	return t.items
}

func (t *tree) build() {
	if len(t.items) > 0 {
		t.add(0, uint32(len(t.items)))
	}
}

// add appends the subtree of a range of items, and returns its root.
func (t *tree) add(begin, end uint32) *node {
	t.nodes = t.nodes[:len(t.nodes)+1]
	n := &t.nodes[len(t.nodes)-1]
	items := t.items[begin:end]
	n.begin = begin
	n.end = end
	if n.isLeaf() {
		bounds := items[0].region()
		for i := 1; i < len(items); i++ {
			r := items[i].region()
			bounds.cover(&r)
		}
		n.bounds = bounds
	} else {
		middle := begin + uint32(split(items))
		n.bounds = t.add(begin, middle).bounds
		n.bounds.cover(&t.add(middle, end).bounds)
	}
	n.next = uint32(len(t.nodes))
	return n
}

// search visits the items beneath a node that touch r. Like the other walks, it
// stops and reports false as soon as visit does.
func (t *tree) search(root uint32, r *region, visit func(*item) bool) bool {
	nodes := t.nodes[:t.nodes[root].next]
	for i := int(root); i < len(nodes); {
		n := &nodes[i]
		// This is !r.touches(&n.bounds), written out because touches is too large to inline.
		if r.apart(&n.bounds) != 0 || !r.withinRadius(&n.bounds) {
			i = int(n.next)
			continue
		}
		if n.isLeaf() && !scan(t.items[n.begin:n.end], r, visit) {
			return false
		}
		i++
	}
	return true
}

// scan is search for the items of one leaf. A first pass, without branches, drops the items that are apart from r along
// an axis. The rest get the exact test, withinRadius.
func scan(items []item, r *region, visit func(*item) bool) bool {
	var near uint32 // a bit for each item that is not apart from r
	for i := range items {
		other := items[i].region()
		near |= (r.apart(&other) ^ 1) << (i & 31) // apart gives 0 or 1; the mask spares a check of the shift count
	}
	for ; near != 0; near &= near - 1 {
		it := &items[bits.TrailingZeros32(near)]
		if other := it.region(); r.withinRadius(&other) && !visit(it) {
			return false
		}
	}
	return true
}

// pairs visits every two items that touch, at the lowest node that holds both.
func (t *tree) pairs(visit func(a, b *item) bool) {
	for i := range t.nodes {
		n := &t.nodes[i]
		if !n.isLeaf() {
			left, right := t.children(uint32(i))
			if !join(t, left, t, right, visit) {
				return
			}
			continue
		}
		for items := t.items[n.begin:n.end]; len(items) > 1; items = items[1:] {
			a := &items[0]
			r := items[0].region()
			if !scan(items[1:], &r, func(b *item) bool { return visit(a, b) }) {
				return
			}
		}
	}
}

// join visits each item beneath node i of s together with each item that it touches beneath node j of t. It
// descends into the larger of the two nodes, whose bounds rule out the least.
func join(s *tree, i uint32, t *tree, j uint32, visit func(a, b *item) bool) bool {
	m := &s.nodes[i]
	n := &t.nodes[j]
	firstIsLarger := m.bounds.halfPerimeter() >= n.bounds.halfPerimeter()
	switch {
	case !m.bounds.touches(&n.bounds):
		return true
	case firstIsLarger && m.isLeaf():
		return probe(s.items[m.begin:m.end], t, j, visit)
	case firstIsLarger:
		left, right := s.children(i)
		return join(s, left, t, j, visit) && join(s, right, t, j, visit)
	case n.isLeaf():
		return probe(t.items[n.begin:n.end], s, i, func(b, a *item) bool { return visit(a, b) })
	default:
		left, right := t.children(j)
		return join(s, i, t, left, visit) && join(s, i, t, right, visit)
	}
}

// probe searches beneath a node for each of the items.
func probe(items []item, t *tree, root uint32, visit func(own, found *item) bool) bool {
	for i := range items {
		own := &items[i]
		r := items[i].region()
		if !t.search(root, &r, func(found *item) bool { return visit(own, found) }) {
			return false
		}
	}
	return true
}
