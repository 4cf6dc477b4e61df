package archetype

// This file implements a link-cut forest (Sleator and Tarjan, 1983). It says whether one node is another's ancestor,
// and moves a subtree, each in amortised logarithmic time.
//
// Each tree is split into paths that run from ancestor to descendant. Each path is stored as a splay tree, ordered by
// depth. The root of a splay tree points at the parent of its path's topmost node.

// linkCutForest holds its nodes by number. Node 0 stands for none, and its fields mean nothing.
type linkCutForest []splayNode

type splayNode struct {
	parent int32    // in the forest itself
	up     int32    // its parent in the splay tree or, for the root of one, the parent of the path
	sides  [2]int32 // its children in the splay tree: shallower, and deeper
}

const (
	shallower = 0
	deeper    = 1
)

// link makes child, which must be a root and must not be an ancestor of parent, a child of parent.
func (f linkCutForest) link(child, parent int32) {
	f.expose(child)
	f.expose(parent) // the bound on the cost needs this
	f[child].parent = parent
	f[child].up = parent
}

// cut makes n a root.
func (f linkCutForest) cut(n int32) {
	f.expose(n)
	f[f[n].sides[shallower]].up = 0
	f[n].sides[shallower] = 0
	f[n].parent = 0
}

// isBelow reports whether n is root or one of its descendants.
func (f linkCutForest) isBelow(n, root int32) bool {
	f.expose(n)
	f.splay(root) // this moves n down only if root is on n's path
	return n == root || f[n].up != 0
}

// expose makes one path from the root of n's tree down to n, and makes n the root of that path's splay tree.
func (f linkCutForest) expose(n int32) {
	var below int32
	for at := n; at != 0; at = f[at].up {
		f.splay(at)
		f[at].sides[deeper] = below
		below = at
	}
	f.splay(n)
}

// splay makes n the root of its splay tree.
func (f linkCutForest) splay(n int32) {
	for !f.isSplayRoot(n) {
		up := f[n].up
		switch {
		case f.isSplayRoot(up):
		case f.side(up) == f.side(n):
			f.rotate(up)
		default:
			f.rotate(n)
		}
		f.rotate(n)
	}
}

func (f linkCutForest) isSplayRoot(n int32) bool {
	up := f[n].up
	return up == 0 || f[up].sides[shallower] != n && f[up].sides[deeper] != n
}

// side returns which child of its splay parent n is.
func (f linkCutForest) side(n int32) int {
	if f[f[n].up].sides[deeper] == n {
		return deeper
	}
	return shallower
}

// rotate lifts n above its splay parent, and keeps the order by depth.
func (f linkCutForest) rotate(n int32) {
	up := f[n].up
	side := f.side(n)
	inner := f[n].sides[1-side]
	if !f.isSplayRoot(up) {
		f[f[up].up].sides[f.side(up)] = n
	}
	f[n].up = f[up].up
	f[up].sides[side] = inner
	f[inner].up = up
	f[n].sides[1-side] = up
	f[up].up = n
}
