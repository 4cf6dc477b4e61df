package spatial

import (
	"math/bits"
	"slices"
)

const (
	maxLeaf = 16 // scan has a bit for each
	minLeaf = 4  // but for a root that is a leaf
)

// tree is a binary hierarchy of bounds. Nodes divide their items by rank and never
// by a grid, so its depth and its memory depend on the count alone, whatever the
// coordinates. Each item is in one leaf, so no result needs to be checked for repeats.
type tree struct {
	items []item // each node's are neighbours
	nodes []node // each node, then its left subtree, then its right
}

type node struct {
	bounds     region
	begin, end uint32 // its items
	after      uint32 // the first node that is not beneath it
}

func (n *node) leaf() bool { return n.end-n.begin <= maxLeaf }

func (t *tree) children(i uint32) (left, right uint32) { return i + 1, t.nodes[i+1].after }

// reset returns n items to fill before build.
func (t *tree) reset(n int) []item {
	t.items = slices.Grow(t.items[:0], n)[:n]
	// Room for the most nodes there can be, or mere movement could cause an allocation.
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
	if n.leaf() {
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
	n.after = uint32(len(t.nodes))
	return n
}

// search visits the items beneath a node that touch r. Like the other walks, it
// stops and reports false as soon as visit does.
func (t *tree) search(root uint32, r *region, visit func(*item) bool) bool {
	nodes := t.nodes[:t.nodes[root].after]
	for i := int(root); i < len(nodes); {
		n := &nodes[i]
		if r.apart(&n.bounds) != 0 || !r.roundsCorner(&n.bounds) { // touches, which is too large to inline
			i = int(n.after)
			continue
		}
		if n.leaf() && !scan(t.items[n.begin:n.end], r, visit) {
			return false
		}
		i++
	}
	return true
}

// scan is search for the items of one leaf.
func scan(items []item, r *region, visit func(*item) bool) bool {
	var near uint32
	for i := range items {
		other := items[i].region()
		near |= (r.apart(&other) ^ 1) << (i & 31)
	}
	for ; near != 0; near &= near - 1 {
		it := &items[bits.TrailingZeros32(near)]
		if other := it.region(); r.roundsCorner(&other) && !visit(it) {
			return false
		}
	}
	return true
}

// pairs visits every two items that touch, at the lowest node that holds both.
func (t *tree) pairs(visit func(a, b *item) bool) {
	for i := range t.nodes {
		n := &t.nodes[i]
		if !n.leaf() {
			if left, right := t.children(uint32(i)); !join(t, left, t, right, visit) {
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

// join visits each item beneath node i of s with each that it touches beneath node
// j of t. It opens the larger node, whose bounds say the least.
func join(s *tree, i uint32, t *tree, j uint32, visit func(a, b *item) bool) bool {
	m := &s.nodes[i]
	n := &t.nodes[j]
	switch first := m.bounds.girth() >= n.bounds.girth(); {
	case !m.bounds.touches(&n.bounds):
		return true
	case first && m.leaf():
		return probe(s.items[m.begin:m.end], t, j, visit)
	case first:
		left, right := s.children(i)
		return join(s, left, t, j, visit) && join(s, right, t, j, visit)
	case n.leaf():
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
