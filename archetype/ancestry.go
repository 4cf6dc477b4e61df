package archetype

// This file speeds up the search for cycles in deep hierarchies. A plain search walks the hierarchy, which is the
// fastest way while it is shallow. Once long walks have cost more than indexing would, the part of the hierarchy that
// they visit is mirrored in a link-cut forest. The forest only ever rules a cycle out. Whatever it cannot rule out is
// decided by a walk, so no result depends on whether there is a forest.

const (
	// shortWalk is the number of steps up to which a walk is always cheaper than asking a forest.
	shortWalk = 32

	// indexCost is about how many steps of a walk take as long as adding one entity to a forest.
	indexCost = 4
)

// A hierarchy is a set of links as an ancestry sees them.
type hierarchy interface {
	parentOf(e Entity) Entity

	// isGone reports whether e is dead, and has no parent.
	isGone(e Entity) bool

	// walk reports whether e is root or one of its descendants, and how many steps it took to find out.
	walk(e, root Entity) (below bool, steps int)
}

// A moveLog lists the latest entities whose links of one type have changed in the world.
type moveLog struct {
	count   int      // of all moves so far
	sources []uint32 // the entity indices of the latest moves
	kept    bool     // some ancestry has been asked; until then, moves are only counted
}

// add logs a move. After as many moves as the hierarchy has room for entities, the log starts again: new forests then
// cost no more than those moves did.
func (l *moveLog) add(source uint32, room int) {
	l.count++
	if l.kept {
		if len(l.sources) > room {
			l.sources = l.sources[:0]
		}
		l.sources = append(l.sources, source)
	}
}

// An ancestry is a cache that tells whether one entity of a hierarchy is below another. Before asking, its owner
// must report every entity that has got a new parent, by follow or noteMove. A lost parent that goes unreported only
// costs time.
type ancestry struct {
	forest   linkCutForest // empty until walks have earned it; it has all ancestors of each of its entities
	entities []Entity      // the entity of each node
	numbers  []int32       // by entity index: its node, if entities agrees; as in a sparse set, it is never cleared
	moved    []Entity      // the entities whose parents may differ from those in the forest

	followed int // moveLog.count at the last follow

	walked   int // the steps of the walks so far
	measured int // walked, when a depth was last measured
}

func (a *ancestry) indexed() bool { return len(a.forest) > 0 }

// nodeAt returns the node of the entity with the given index, or 0.
func (a *ancestry) nodeAt(index uint32) int32 {
	if int(index) < len(a.numbers) {
		if n := a.numbers[index]; int(n) < len(a.entities) && a.entities[n].Index() == index {
			return n
		}
	}
	return 0
}

// find returns e's node, or 0.
func (a *ancestry) find(e Entity) int32 {
	if n := a.nodeAt(e.Index()); a.entities[n] == e {
		return n
	}
	return 0
}

// reset empties a, and keeps its memory.
func (a *ancestry) reset() {
	a.entities = a.entities[:0]
	a.forest = a.forest[:0]
	a.moved = a.moved[:0]
	a.walked = 0
	a.measured = 0
}

// noteMove records that e's parent may have changed. The forest follows only when it is next asked. If that would cost
// more than a new forest, it is dropped.
func (a *ancestry) noteMove(e Entity) {
	if !a.indexed() || a.find(e) == 0 {
		return
	}
	a.moved = append(a.moved, e)
	if len(a.moved) > len(a.forest) {
		a.reset()
	}
}

// follow notes the moves that have been logged since the last call. It drops the forest if the log has lost some.
func (a *ancestry) follow(log *moveLog) {
	missed := log.count - a.followed
	a.followed = log.count
	if !a.indexed() {
		return
	}
	if missed > len(log.sources) {
		a.reset()
		return
	}
	for _, index := range log.sources[len(log.sources)-missed:] {
		if n := a.nodeAt(index); n != 0 {
			a.noteMove(a.entities[n])
		}
	}
}

// isBelow reports whether e is root or one of its descendants.
func (a *ancestry) isBelow(h hierarchy, e, root Entity) bool {
	if a.indexed() && a.rulesOut(h, e, root) {
		return false
	}
	below, steps := h.walk(e, root)
	if !a.indexed() {
		a.indexIfDue(h, e, steps)
	} else if !below { // the forest has a link that the hierarchy has lost
		a.reset()
	}
	return below
}

// indexIfDue counts a walk from e, and starts the forest if the walks so far have cost as much as indexing e's
// ancestors will. It measures e's depth only when that cost has doubled, so measuring costs less than walking.
func (a *ancestry) indexIfDue(h hierarchy, e Entity, steps int) {
	a.walked += steps
	if a.walked < 2*a.measured {
		return
	}
	a.measured = a.walked
	for range a.walked / indexCost {
		e = h.parentOf(e)
		if e.IsZero() {
			a.forest = append(a.forest, splayNode{}) // node 0
			a.entities = append(a.entities, Entity{})
			return
		}
	}
}

// rulesOut reports whether the forest shows that e is not below root. It drops the forest if the hierarchy has a cycle,
// which the world and the observers' waiting calls can have between them.
func (a *ancestry) rulesOut(h hierarchy, e, root Entity) bool {
	n, ok := a.add(h, e)
	if !ok || !a.followMoves(h) {
		a.reset()
		return false
	}
	top := a.find(root)
	return top == 0 || !a.forest.isBelow(n, top)
}

// followMoves gives the moved entities their present parents, and reports false if that closes a cycle. It cuts all
// the old links first, because an old link and a new one may form a cycle that the hierarchy never had.
func (a *ancestry) followMoves(h hierarchy) bool {
	for _, e := range a.moved {
		if n := a.find(e); n != 0 {
			a.forest.cut(n)
		}
	}
	for _, e := range a.moved {
		n := a.find(e)
		if n == 0 || a.forest[n].parent != 0 { // e is not in the forest, or is listed twice
			continue
		}
		parent, ok := a.add(h, h.parentOf(e))
		if !ok || parent != 0 && a.forest.isBelow(parent, n) {
			return false
		}
		if parent != 0 {
			a.forest.link(n, parent)
		}
	}
	a.moved = a.moved[:0]
	return true
}

// add puts e and its ancestors in the forest, and returns e's node, which is 0 for no entity. It reports false if the
// forest must be reset: the new ancestors form a cycle, two entities in use share an index, as a waiting link's dead
// target can with a live one, or too many nodes have been abandoned.
func (a *ancestry) add(h hierarchy, e Entity) (n int32, ok bool) {
	first := int32(len(a.forest))
	for !e.IsZero() && a.find(e) == 0 {
		// The node of an index's earlier entity is abandoned, and stays in the forest until the next reset.
		if old := a.nodeAt(e.Index()); old != 0 && (!h.isGone(a.entities[old]) || len(a.forest) > 2*len(a.numbers)) {
			return 0, false
		}

		// Each new node is a path of its own, and its parent is the next new node.
		n = int32(len(a.forest))
		a.numbers = append(a.numbers, make([]int32, max(0, int(e.Index())+1-len(a.numbers)))...)
		a.numbers[e.Index()] = n
		a.entities = append(a.entities, e)
		a.forest = append(a.forest, splayNode{parent: n + 1, up: n + 1})
		e = h.parentOf(e)
	}
	known := a.find(e)
	if n == 0 {
		return known, true
	}
	a.forest[n] = splayNode{parent: known, up: known}
	return first, known < first
}
