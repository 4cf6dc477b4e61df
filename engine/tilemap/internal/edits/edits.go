// Package edits keeps the edited cells of a layer in a tree that is copied on writing. So a copy of any number of edits
// takes constant time, and two copies are compared in a time that depends on how they differ.
//
// A node has 8 × 8 children, and a leaf 8 × 8 cells. The tree grows taller as cells further from the origin are set.
package edits

import (
	"image"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

const (
	shift  = 3
	side   = 1 << shift
	fanOut = side * side
)

// Tree is a set of cells. The zero Tree is empty. Copy one only with Share.
type Tree struct {
	root   *node
	height int    // how many levels there are above the leaves
	owner  uint64 // the nodes of this owner belong to no other tree; zero if there are none
	count  int
	digest uint64
}

type node struct {
	owner    uint64
	children []*node        // nil in a leaf
	set      uint64         // a bit for each of a leaf's cells that is in the tree
	cells    []mapfile.Cell // a leaf's; zero where the bit is clear
	digest   uint64         // the sum over a leaf's cells
}

// owners numbers the owners in all apps, because a snapshot of one can be restored into another.
var owners atomic.Uint64

// Share returns a copy. It writes to t only if t has been edited since it was last shared.
func (t *Tree) Share() Tree {
	if t.owner != 0 {
		t.owner = 0
	}
	return *t
}

// Len returns the number of cells.
func (t *Tree) Len() int { return t.count }

// Digest depends only on the cells, and is zero if there are none.
func (t *Tree) Digest() uint64 { return t.digest }

// address is a leaf's column and row, folded so that small negative numbers become small positive ones.
type address struct{ x, y uint32 }

func fold(n int) uint32   { return uint32(n<<1) ^ uint32(n>>31) }
func unfold(n uint32) int { return int(n>>1) ^ -int(n&1) }

func addressOf(x, y int) address { return address{fold(x >> shift), fold(y >> shift)} }

// fits reports whether a tree of some height has a place for the leaf.
func (a address) fits(height int) bool { return (a.x|a.y)>>(shift*height) == 0 }

// slot returns which child of a node at some height leads to the leaf.
func (a address) slot(height int) uint32 {
	by := shift * (height - 1)
	return a.y>>by%side*side + a.x>>by%side
}

// child returns the address of a node's child, given that of the node among those of its level.
func (a address) child(slot int) address {
	return address{a.x<<shift + uint32(slot%side), a.y<<shift + uint32(slot/side)}
}

func (a address) cell(index int) (x, y int) {
	return unfold(a.x)<<shift + index%side, unfold(a.y)<<shift + index/side
}

func indexOf(x, y int) int { return y&(side-1)*side + x&(side-1) }

func (t *Tree) leaf(a address) *node {
	if !a.fits(t.height) {
		return nil
	}
	n := t.root
	for height := t.height; height > 0 && n != nil; height-- {
		n = n.children[a.slot(height)]
	}
	return n
}

// At returns a cell, if it is in the tree. Here and below, coordinates must fit in 32 bits.
func (t *Tree) At(x, y int) (mapfile.Cell, bool) {
	if t.count == 0 {
		return 0, false
	}
	return t.leaf(addressOf(x, y)).at(indexOf(x, y))
}

func (n *node) at(index int) (mapfile.Cell, bool) {
	if n == nil {
		return 0, false
	}
	return n.cells[index], n.set>>index&1 != 0
}

// Set adds or replaces a cell.
func (t *Tree) Set(x, y int, cell mapfile.Cell) {
	t.Remove(x, y)
	leaf := t.ownLeaf(addressOf(x, y))
	leaf.cells[indexOf(x, y)] = cell
	leaf.set |= 1 << indexOf(x, y)
	leaf.digest += digestOf(x, y, cell)
	t.digest += digestOf(x, y, cell)
	t.count++
}

// Remove takes a cell out, if it is there.
func (t *Tree) Remove(x, y int) {
	cell, ok := t.At(x, y)
	if !ok {
		return
	}
	leaf := t.ownLeaf(addressOf(x, y))
	leaf.cells[indexOf(x, y)] = 0
	leaf.set &^= 1 << indexOf(x, y)
	leaf.digest -= digestOf(x, y, cell)
	t.digest -= digestOf(x, y, cell)
	t.count--
}

// ownLeaf returns a leaf that may be written. It makes or copies the nodes on the way there.
func (t *Tree) ownLeaf(a address) *node {
	if t.owner == 0 {
		t.owner = owners.Add(1)
	}
	for !a.fits(t.height) {
		t.height++
		below := t.root
		t.root = t.own(nil, t.height)
		t.root.children[0] = below
	}
	t.root = t.own(t.root, t.height)
	n := t.root
	for height := t.height; height > 0; height-- {
		child := &n.children[a.slot(height)]
		*child = t.own(*child, height-1)
		n = *child
	}
	return n
}

func (t *Tree) own(n *node, height int) *node {
	switch {
	case n == nil && height == 0:
		return &node{owner: t.owner, cells: make([]mapfile.Cell, fanOut)}
	case n == nil:
		return &node{owner: t.owner, children: make([]*node, fanOut)}
	case n.owner != t.owner:
		return &node{owner: t.owner, children: slices.Clone(n.children), set: n.set, cells: slices.Clone(n.cells), digest: n.digest}
	}
	return n
}

func digestOf(x, y int, cell mapfile.Cell) uint64 {
	return mix(mix(uint64(uint32(x))<<32|uint64(uint32(y))) + uint64(cell) + 1)
}

func mix(h uint64) uint64 {
	for range 3 {
		h *= 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}

// DigestIn is Digest for the leaves that a rectangle of cells touches.
func (t *Tree) DigestIn(cells image.Rectangle) (sum uint64) {
	if t.count == 0 {
		return 0
	}
	for y := cells.Min.Y &^ (side - 1); y < cells.Max.Y; y += side {
		for x := cells.Min.X &^ (side - 1); x < cells.Max.X; x += side {
			if leaf := t.leaf(addressOf(x, y)); leaf != nil {
				sum += leaf.digest
			}
		}
	}
	return sum
}

// Differences visits each cell in which t differs from another tree, with t's value. The order depends only on the cells.
func (t *Tree) Differences(other *Tree, visit func(x, y int, cell mapfile.Cell)) {
	differences(subtree{t.root, t.height}, subtree{other.root, other.height}, max(t.height, other.height), address{}, visit)
}

// subtree is a node with its height. Seen from a greater height, it has a chain of first children above it.
type subtree struct {
	root   *node
	height int
}

func (s subtree) child(height, slot int) subtree {
	switch {
	case s.root != nil && s.height == height:
		return subtree{s.root.children[slot], height - 1}
	case slot == 0:
		return s
	}
	return subtree{}
}

func differences(a, b subtree, height int, at address, visit func(x, y int, cell mapfile.Cell)) {
	if a.root == b.root && (a.root == nil || a.height == b.height) {
		return
	}
	if height > 0 {
		for slot := range fanOut {
			differences(a.child(height, slot), b.child(height, slot), height-1, at.child(slot), visit)
		}
		return
	}
	for either := a.root.mask() | b.root.mask(); either != 0; either &= either - 1 {
		index := bits.TrailingZeros64(either)
		mine, inMine := a.root.at(index)
		theirs, inTheirs := b.root.at(index)
		if mine != theirs || inMine != inTheirs {
			x, y := at.cell(index)
			visit(x, y, mine)
		}
	}
}

func (n *node) mask() uint64 {
	if n == nil {
		return 0
	}
	return n.set
}
