package spatial

import (
	"math/bits"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file builds a tree. The result is the same, node for node, with any number of workers.

const (
	maxTopDepth = 6                // the most levels that a treeTop splits
	maxSubtrees = 1 << maxTopDepth // the most subtrees beneath them; the top has fewer nodes than this
	minTopSplit = 512              // a range of fewer items is left to one worker
)

// reset empties the tree, and returns n items for the caller to fill in before calling build.
func (t *tree) reset(n int) []item {
	t.items = cells.Resize(t.items, n)
	t.boxes = cells.Resize(t.boxes, n+maxLeaf)
	// Reserve all the room that can be needed, or mere movement could cause an allocation.
	t.nodes = slices.Grow(t.nodes[:0], nodeRoom(uint32(n))+1)
	t.scratch = cells.Resize(t.scratch, 2*n)
	return t.items
}

// nodeRoom returns a bound on the number of nodes, the top's included, that n items can need.
func nodeRoom(n uint32) int { return maxSubtrees + 2*int(n)/minLeaf }

func (t *tree) build() {
	if len(t.items) == 0 {
		return
	}
	t.nodes = t.nodes[:cap(t.nodes)]
	if t.top != nil && t.top.workers.Count(len(t.items)) > 1 {
		t.top.build()
	} else {
		t.add(0, 0, uint32(len(t.items)))
	}
	t.nodes = t.nodes[:t.nodes[0].next]
}

// add writes the subtree of a range of items, with its root at node i, and returns the index that follows it.
func (t *tree) add(i, begin, end uint32) (next uint32) {
	if end-begin <= maxLeaf {
		return t.addLeaf(i, begin, end)
	}
	middle := t.split(begin, end)
	right := t.add(i+1, begin, middle)
	t.add(right, middle, end)
	return t.addParent(i)
}

func (t *tree) addLeaf(i, begin, end uint32) (next uint32) {
	items := t.items[begin:end]
	boxes := t.boxes[begin:end]
	n := &t.nodes[i]
	n.bounds.set(&items[0])
	for j := range items {
		var r region
		r.set(&items[j])
		boxes[j] = r.aabb()
		n.bounds.cover(&r)
	}
	n.box = n.bounds.aabb()
	n.begin = begin
	n.end = end
	n.next = i + 1
	return n.next
}

// addParent writes node i, whose two subtrees are in place.
func (t *tree) addParent(i uint32) (next uint32) {
	left := &t.nodes[i+1]
	right := &t.nodes[left.next]
	n := &t.nodes[i]
	n.begin = left.begin
	n.end = right.end
	n.next = right.next
	n.bounds = left.bounds
	n.bounds.cover(&right.bounds)
	n.box = n.bounds.aabb()
	return n.next
}

// treeTop shares a build among workers. They split the top of the tree a level at a time, and then each builds whole
// subtrees. A subtree's size is not known beforehand, so it is built where it cannot meet another, and moved afterwards.
type treeTop struct {
	tree    *tree
	workers *archetype.Workers

	// The items of the top's nodes. Range 1 is the root's, and range i is split into 2i and 2i+1. A range that is too
	// small to split goes whole to 2i, and leaves 2i+1 empty.
	ranges [2 * maxSubtrees]struct{ begin, end uint32 }
	level  int // the first range of the level in hand, and also that level's length

	// The methods split and addSubtree, bound once so that a build does not allocate.
	splitPiece, subtreePiece func(piece int)
}

// useWorkers makes the tree share large builds among the workers of a scope. The tree must not be copied afterwards.
func (t *tree) useWorkers(in archetype.Scope) {
	t.top = &treeTop{tree: t, workers: archetype.WorkersOf(in)}
	t.top.splitPiece = t.top.split
	t.top.subtreePiece = t.top.addSubtree
}

func (top *treeTop) build() {
	n := len(top.tree.items)
	// Subtrees differ in size, so each worker needs several for the load to even out.
	subtrees := 1 << min(maxTopDepth, bits.Len(uint(8*top.workers.Count(n)-1)))
	top.ranges[1].end = uint32(n)
	for top.level = 1; top.level < subtrees; top.level *= 2 {
		top.workers.Run(top.level, n, top.splitPiece)
	}
	top.workers.Run(subtrees, n, top.subtreePiece)
	top.assemble(0, 1)
}

func (top *treeTop) split(piece int) {
	i := top.level + piece
	whole := top.ranges[i]
	middle := whole.end
	if whole.end-whole.begin >= minTopSplit {
		middle = top.tree.split(whole.begin, whole.end)
	}
	top.ranges[2*i] = whole
	top.ranges[2*i].end = middle
	top.ranges[2*i+1] = whole
	top.ranges[2*i+1].begin = middle
}

// addSubtree builds a subtree after all the nodes that earlier items can need.
func (top *treeTop) addSubtree(piece int) {
	r := top.ranges[top.level+piece]
	if r.begin < r.end {
		top.tree.add(uint32(nodeRoom(r.begin)), r.begin, r.end)
	}
}

// assemble puts the nodes of range r in place, from node i on, and returns the index that follows them.
func (top *treeTop) assemble(i uint32, r int) (next uint32) {
	t := top.tree
	if r >= top.level {
		root := uint32(nodeRoom(top.ranges[r].begin))
		subtree := t.nodes[root:t.nodes[root].next]
		moved := t.nodes[i:][:len(subtree)]
		copy(moved, subtree)
		for j := range moved {
			moved[j].next -= root - i
		}
		return moved[0].next
	}
	if second := top.ranges[2*r+1]; second.begin == second.end {
		return top.assemble(i, 2*r)
	}
	right := top.assemble(i+1, 2*r)
	top.assemble(right, 2*r+1)
	return t.addParent(i)
}
