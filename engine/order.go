package engine

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// order is where a system belongs in its group.
type order struct {
	priority      int
	after, before []func(*System) func()
	follows       []*System // from its own after, and others' before
}

// sortSystems returns the systems of one group in the order in which they run.
func sortSystems(systems []*System) ([]*System, error) {
	systems = slices.Clone(systems)
	slices.SortStableFunc(systems, func(a, b *System) int { return cmp.Compare(b.priority, a.priority) })
	if err := linkSystems(systems); err != nil {
		return nil, err
	}
	var sorted []*System
	var place func(s *System, waiting []*System) error
	place = func(s *System, waiting []*System) error {
		if i := slices.Index(waiting, s); i >= 0 {
			var names []string
			for _, member := range append(waiting[i:], s) {
				names = append(names, member.name)
			}
			return fmt.Errorf("engine: %v has a cycle: %s; drop one of these constraints", s.group.name, strings.Join(names, " runs after "))
		}
		if slices.Contains(sorted, s) {
			return nil
		}
		for _, earlier := range systems {
			if slices.Contains(s.follows, earlier) {
				if err := place(earlier, append(waiting, s)); err != nil {
					return err
				}
			}
		}
		sorted = append(sorted, s)
		return nil
	}
	for _, s := range systems {
		if err := place(s, nil); err != nil {
			return nil, err
		}
	}
	return sorted, nil
}

// linkSystems fills in follows. A function stands for every system that was added with it.
func linkSystems(systems []*System) error {
	for _, s := range systems {
		for i, wanted := range slices.Concat(s.after, s.before) {
			found := false
			for _, other := range systems {
				if other == s || codeOf(other.setup) != codeOf(wanted) {
					continue
				}
				found = true
				if i < len(s.after) {
					s.follows = append(s.follows, other)
				} else {
					other.follows = append(other.follows, s)
				}
			}
			if !found {
				name, _ := describe(wanted)
				return fmt.Errorf("engine: %s is ordered against %s, which is not in %v; add it to that phase, or drop the constraint", s.name, name, s.group.name)
			}
		}
	}
	return nil
}

func codeOf(setup func(*System) func()) uintptr { return reflect.ValueOf(setup).Pointer() }
