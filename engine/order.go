package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// This file sorts the systems of a group, which is one phase or one change of state, by their options After, Before
// and Priority. A constraint refers to the other system by name or by set-up function. That reference is ambiguous if
// it may have been meant for only one of the systems that it matches, such as several closures with the same code.

// order is where a system belongs in its group.
type order struct {
	priority    int
	constraints []constraint
	flush       bool      // it has the option Flush
	follows     []*System // the systems that must run earlier, by its own constraints or by theirs
}

// constraint is an [After] or a [Before].
type constraint struct {
	other  reference
	before bool // the system that has the constraint runs before other
}

// edge says that one system runs before another.
type edge struct {
	earlier, later *System

	// spare marks an edge that may be dropped to break a cycle: it comes from an ambiguous reference, and goes against
	// the order of adding, while another match of that reference keeps that order.
	spare bool
}

// sortSystems puts a group's systems, which are in the order of adding, into the order in which they run.
func (g *group) sortSystems() error {
	edges, err := g.edges()
	if err != nil {
		return err
	}
	sorted, err := g.sortedBy(edges)
	if err != nil {
		// Suppose that several systems share one closure's code, and each is After the previous one. Each reference
		// then matches all the others, which makes a cycle. So try again without the spare edges.
		sorted, err = g.sortedBy(slices.DeleteFunc(edges, func(e edge) bool { return e.spare }))
	}
	if err == nil {
		g.systems = sorted
	}
	return err
}

// edges resolves the constraints of the group's systems.
func (g *group) edges() ([]edge, error) {
	var edges []edge
	for _, s := range g.systems {
		for _, c := range s.constraints {
			others := filter(g.systems, func(other *System) bool { return other != s })
			found, ambiguous := c.other.resolve(others)
			switch {
			case len(found) == 0:
				return nil, fmt.Errorf("engine: %s is ordered against %v, which is not in %v; add it to that phase, or drop the constraint%s",
					s.name, c.other, g.name, c.other.knownNames(others))
			case ambiguous && c.other.byName:
				return nil, fmt.Errorf("engine: the order of %s is ambiguous: %s", s.name, c.other.ambiguity(found))
			case ambiguous:
				s.app.warnOnce("engine: the order of %s is ambiguous: %s", s.name, c.other.ambiguity(found))
			}
			edges = append(edges, g.edgesOf(s, c, found, ambiguous)...)
		}
	}
	return edges, nil
}

// edgesOf returns an edge between s and each of the systems that its constraint refers to.
func (g *group) edgesOf(s *System, c constraint, others []*System, ambiguous bool) (edges []edge) {
	for _, other := range others {
		if c.before {
			edges = append(edges, edge{earlier: s, later: other})
		} else {
			edges = append(edges, edge{earlier: other, later: s})
		}
	}
	keepsOrderOfAdding := func(e edge) bool { return slices.Index(g.systems, e.earlier) < slices.Index(g.systems, e.later) }
	if ambiguous && slices.ContainsFunc(edges, keepsOrderOfAdding) {
		for i, e := range edges {
			edges[i].spare = !keepsOrderOfAdding(e)
		}
	}
	return edges
}

// sortedBy is a depth-first topological sort. Where the edges leave a choice, priority decides, and then the order of adding.
func (g *group) sortedBy(edges []edge) ([]*System, error) {
	for _, s := range g.systems {
		s.follows = nil
	}
	for _, e := range edges {
		e.later.follows = append(e.later.follows, e.earlier)
	}
	byPriority := slices.Clone(g.systems)
	slices.SortStableFunc(byPriority, func(a, b *System) int { return cmp.Compare(b.priority, a.priority) })

	var sorted []*System
	// place puts s after all that it follows. waiting is the chain of systems that are held up by s.
	var place func(s *System, waiting []*System) error
	place = func(s *System, waiting []*System) error {
		if i := slices.Index(waiting, s); i >= 0 {
			return g.cycleError(append(waiting[i:], s))
		}
		if slices.Contains(sorted, s) {
			return nil
		}
		for _, earlier := range byPriority {
			if !slices.Contains(s.follows, earlier) {
				continue
			}
			if err := place(earlier, append(waiting, s)); err != nil {
				return err
			}
		}
		sorted = append(sorted, s)
		return nil
	}
	for _, s := range byPriority {
		if err := place(s, nil); err != nil {
			return nil, err
		}
	}
	return sorted, nil
}

func (g *group) cycleError(cycle []*System) error {
	var names []string
	for _, s := range cycle {
		names = append(names, s.name)
	}
	return fmt.Errorf("engine: %v has a cycle: %s; drop one of these constraints, or make it exact with engine.ByName", g.name, strings.Join(names, " runs after "))
}
