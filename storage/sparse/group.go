package sparse

import (
	"fmt"
	"slices"
)

// A group owns the sets that are its columns. The entities that pass its filter are
// in the first len rows of each, in the same order.
type group struct {
	filter
	len uint32
}

func newGroup(operation string, w *World, terms []Term, columns ...*set) query {
	q := newQuery(operation, w, terms, columns...)
	if g := columns[0].owner; g != nil && sameSets(g.columns, q.columns) && sameSets(g.with, q.with) && sameSets(g.without, q.without) {
		q.group = g
		return q
	}
	for _, s := range columns {
		if s.owner != nil {
			misuse(operation, s, fmt.Sprintf("the group of %v owns it already", s.owner.columns), "use a query, or name it in a With term")
		}
	}
	if w.loops > 0 {
		misuse(operation, columns, "it would move rows under a running loop", "make groups at start-up")
	}
	q.group = &group{filter: q.filter}
	w.groups = append(w.groups, q.group)
	for _, s := range columns {
		s.owner = q.group
	}
	for _, s := range q.sets() {
		s.groups = append(s.groups, q.group)
	}
	// Joining swaps an entity only with one that has had its turn.
	for _, e := range q.smallest().entities {
		q.group.update(e)
	}
	return q
}

func sameSets(a, b []*set) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(s *set) bool { return !slices.Contains(b, s) })
}

func (g *group) members() []Entity { return g.columns[0].entities[:g.len:g.len] }

// update makes the living entity e join or leave, as its components require.
func (g *group) update(e Entity) {
	if row := rowIn(g.columns[0].pages, e); row < g.len {
		if !g.accepts(e) {
			g.leave(row, nil)
		}
	} else if row != noRow && g.accepts(e) {
		g.join(e)
	}
}

// updateRun is update for each of entities, which must not be part of an owned set.
func (g *group) updateRun(entities []Entity) {
	// If they are next in line in every set, no row need move.
	next := len(g.with) == len(g.columns) && len(g.without) == 0
	for _, s := range g.columns {
		next = next && s.holdsRun(g.len, entities)
	}
	if next {
		g.len += uint32(len(entities))
		return
	}
	for _, e := range entities {
		g.update(e)
	}
}

func (g *group) join(e Entity) {
	for _, s := range g.columns {
		if row := s.entry(e).row; row != g.len {
			s.swap(row, g.len)
		}
	}
	g.len++
}

// leave moves the member in the given row to just past the others, in all sets but one that will erase it.
func (g *group) leave(row uint32, but *set) {
	g.len--
	if row != g.len {
		for _, s := range g.columns {
			if s != but {
				s.swap(row, g.len)
			}
		}
	}
}
