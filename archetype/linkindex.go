package archetype

import (
	"math"
	"sync"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// pageNodes is the number of nodes in a page of a relation.
const pageNodes = 256

// A relation is the index of the links of one component type. An entity that has the component is a source, and
// the entity that the component names is its target. For each target, the index keeps a doubly linked list of the
// sources.
//
// The index lies outside the tables, so entities with different targets can share a table. It is paged by entity index,
// so it takes memory only near linked entities.
type relation struct {
	offset   uintptr // where the target's Entity field lies in the component, in bytes
	despawns bool    // a source dies with its target, and the links form a tree
	pages    []*[pageNodes]node

	moves      moveLog    // for the ancestries of the relation and of the queues
	ancestry   ancestry   // speeds up closesCycle; its entities come from standIn
	ancestryMu sync.Mutex // guards ancestry and moves.kept; systems on several goroutines may look for cycles
}

// node is one entity's entry in a relation. Its fields are entity indices, and 0 means none.
type node struct {
	target, previous, next uint32 // the entity's target, and its neighbours among that target's sources
	first, last            uint32 // the ends of the list of the entity's own sources
}

// target returns the target's field in a value of the component.
func (r *relation) target(value unsafe.Pointer) *Entity {
	return (*Entity)(unsafe.Add(value, r.offset))
}

// node returns a copy of an entity's node, which is zero if its page does not exist.
func (r *relation) node(index uint32) node {
	if page := int(index / pageNodes); page < len(r.pages) && r.pages[page] != nil {
		return r.pages[page][index%pageNodes]
	}
	return node{}
}

// edit returns an entity's node for writing, and makes its page if need be.
func (r *relation) edit(index uint32) *node {
	page := int(index / pageNodes)
	if page >= len(r.pages) {
		r.pages = append(r.pages, make([]*[pageNodes]node, page+1-len(r.pages))...)
	}
	if r.pages[page] == nil {
		r.pages[page] = new([pageNodes]node)
	}
	return &r.pages[page][index%pageNodes]
}

// link makes source, which has no link, the last of target's sources.
func (r *relation) link(source, target uint32) {
	r.noteMove(source)
	from, to := r.edit(source), r.edit(target)
	from.target = target
	from.previous = to.last
	if to.last == 0 {
		to.first = source
	} else {
		r.edit(to.last).next = source
	}
	to.last = source
}

// unlink takes source out of its target's list, if it has a target.
func (r *relation) unlink(source uint32) {
	r.noteMove(source)
	old := r.node(source)
	if old.target == 0 {
		return
	}
	if old.previous == 0 {
		r.edit(old.target).first = old.next
	} else {
		r.edit(old.previous).next = old.next
	}
	if old.next == 0 {
		r.edit(old.target).last = old.previous
	} else {
		r.edit(old.next).previous = old.previous
	}
	from := r.edit(source)
	from.target = 0
	from.previous = 0
	from.next = 0
}

// noteMove logs that source's target is changing.
func (r *relation) noteMove(source uint32) { r.moves.add(source, len(r.pages)*pageNodes) }

// forgetMoves empties the log, so that every ancestry starts afresh.
func (r *relation) forgetMoves() { r.moves = moveLog{count: r.moves.count + 1} }

// keepMoves makes the relation log its moves from now on, for a queue's ancestry.
func (r *relation) keepMoves() {
	r.ancestryMu.Lock()
	defer r.ancestryMu.Unlock()
	r.moves.kept = true
}

// closesCycle reports whether linking source to target would close a cycle in a hierarchy: whether target is
// source or one of its descendants.
func (r *relation) closesCycle(source, target uint32) bool {
	if !r.despawns || r.node(source).target == target {
		return false
	}
	if below, steps := r.walkAtMost(target, source, shortWalk); steps < shortWalk {
		return below
	}
	r.ancestryMu.Lock()
	defer r.ancestryMu.Unlock()
	r.moves.kept = true
	r.ancestry.follow(&r.moves)
	return r.ancestry.isBelow(r, standIn(target), standIn(source))
}

// standIn returns the Entity that stands for an index in the relation's ancestry. A relation knows no generations, so
// this is always the index's first entity, or the zero Entity for 0.
func standIn(index uint32) Entity {
	return storage.Numbered(int64(index))
}

// parentOf implements hierarchy.
func (r *relation) parentOf(e Entity) Entity { return standIn(r.node(e.Index()).target) }

// isGone implements hierarchy. A stand-in never gives way to another.
func (r *relation) isGone(Entity) bool { return false }

// walk implements hierarchy.
func (r *relation) walk(e, root Entity) (below bool, steps int) {
	return r.walkAtMost(e.Index(), root.Index(), math.MaxInt)
}

// walkAtMost reports whether an entity is root or one of its descendants. The answer holds if steps is below the limit.
//
// It climbs from the entity, and with each step also takes a step through root's subtree. It stops when either
// walk ends, so the cost is the lesser of the entity's depth and the size of the subtree.
func (r *relation) walkAtMost(index, root uint32, limit int) (below bool, steps int) {
	up := index
	down := root
	for ; up != 0 && down != 0 && steps < limit; steps++ {
		if up == root {
			return true, steps
		}
		down = r.nextInSubtree(down, root)
		up = r.node(up).target
	}
	return false, steps
}

// nextInSubtree returns the entity after index in a depth-first walk of root's subtree, or 0 at the end.
func (r *relation) nextInSubtree(index, root uint32) uint32 {
	if first := r.node(index).first; first != 0 {
		return first
	}
	for ; index != root; index = r.node(index).target {
		if next := r.node(index).next; next != 0 {
			return next
		}
	}
	return 0
}
