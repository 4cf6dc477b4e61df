package sparse

import (
	"fmt"
	"slices"
)

// This file implements groups. Each component type is stored in a sparse set, as dense rows. A group is a query that
// reorders the rows of its sets, so that a loop over it needs no look-ups. Its columns are the sets whose values the
// loop gets, and its filter is those sets together with its With and Without terms. In a filter, with lists the
// required sets, columns included, and without the excluded ones. rowIn gives an entity's row in a set, or noRow, which
// is above every real row.

// A group owns the sets that are its columns. Its members are the entities that pass its filter.
// It keeps them in the first len rows of each owned set, in the same order.
type group struct {
	filter
	len uint32
}

// newGroup returns a query that is backed by a group. It reuses an equal group, and panics if another group owns one of
// the columns.
func newGroup(operation string, w *World, terms []Term, columns ...*set) query {
	q := newQuery(operation, w, terms, columns...)
	if g := columns[0].owner; g != nil && g.equals(&q.filter) {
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
	// Joining reorders the set under this loop. That is safe, since it only swaps with a row that has been visited.
	for _, e := range q.smallest().entities {
		q.group.update(e)
	}
	return q
}

// equals reports whether two filters name the same sets in the same roles, in any order.
func (f *filter) equals(other *filter) bool {
	return sameSets(f.columns, other.columns) && sameSets(f.with, other.with) && sameSets(f.without, other.without)
}

func sameSets(a, b []*set) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(s *set) bool { return !slices.Contains(b, s) })
}

func (g *group) members() []Entity { return g.columns[0].entities[:g.len:g.len] }

// update makes the living entity e join or leave, as its components require.
func (g *group) update(e Entity) {
	if row := rowIn(g.columns[0].pages, e); row < g.len { // e is a member
		if !g.accepts(e) {
			g.leave(row, nil)
		}
	} else if row != noRow && g.accepts(e) {
		g.join(e)
	}
}

// updateRun is update for each of entities. The slice must not be part of an owned set, whose rows it moves.
func (g *group) updateRun(entities []Entity) {
	// If the group has no terms, and the entities directly follow its members in every set, no row need move.
	inPlace := len(g.with) == len(g.columns) && len(g.without) == 0
	for _, s := range g.columns {
		inPlace = inPlace && s.holdsRun(g.len, entities)
	}
	if inPlace {
		g.len += uint32(len(entities))
		return
	}
	for _, e := range entities {
		g.update(e)
	}
}

// join makes e the last member, in every owned set.
func (g *group) join(e Entity) {
	for _, s := range g.columns {
		if row := s.entry(e).row; row != g.len {
			s.swap(row, g.len)
		}
	}
	g.len++
}

// leave moves the member in the given row to just past the other members, in every owned set.
// It skips the set except, which may be nil, because the caller is about to erase the entity there.
func (g *group) leave(row uint32, except *set) {
	g.len--
	if row != g.len {
		for _, s := range g.columns {
			if s != except {
				s.swap(row, g.len)
			}
		}
	}
}
