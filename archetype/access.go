package archetype

import "slices"

// access is what a stage's handles can reach while the world is deferred. Queued
// changes are applied one at a time afterwards, so making them needs no access, but
// for the new handles that spawning takes.
type access struct {
	claims              []claim
	spawns              bool
	readsAll, writesAll bool
}

// claim is on a component or a variable.
type claim struct {
	component *component
	variable  *variable
	write     bool
}

func (a *access) find(c claim) *claim {
	for i, other := range a.claims {
		if other.component == c.component && other.variable == c.variable {
			return &a.claims[i]
		}
	}
	return nil
}

func (s *scope) claim(c claim) {
	if s == &s.world.own {
		return // it is never scheduled, and its queries may be made without end
	}
	if known := s.access.find(c); known != nil {
		known.write = known.write || c.write
	} else {
		s.access.claims = append(s.access.claims, c)
	}
}

// unbounded reports whether anything at all may be written. Set can call an OnSet
// observer at once, and nobody knows what that does.
func (a *access) unbounded() bool {
	return a.writesAll || slices.ContainsFunc(a.claims, func(c claim) bool {
		return c.write && c.component != nil && len(c.component.observers[eventSet]) > 0
	})
}

// allows reports whether a use is declared.
func (a *access) allows(use claim) bool {
	known := a.find(use)
	return known != nil && (known.write || !use.write) || a.readsAll && !use.write && use.component != nil
}

// disturbs reports whether a can change something that other can see.
func (a *access) disturbs(other *access) bool {
	return a.unbounded() || a.spawns && (other.spawns || other.readsAll) ||
		slices.ContainsFunc(a.claims, func(c claim) bool { return c.write && other.allows(claim{c.component, c.variable, false}) })
}

// Conflicts reports whether it can matter which of two stages of a world runs first. If
// not, they may run on two goroutines at once, inside [World.Defer]. The answer holds until
// a handle is made or [Stage.AccessVersion] changes.
func (s *Stage) Conflicts(other *Stage) bool {
	return s.own.access.disturbs(&other.own.access) || other.own.access.disturbs(&s.own.access)
}

// AccessVersion changes when sealed stages of the world may have come into conflict.
func (s *Stage) AccessVersion() int { return s.own.world.accessVersion }

// Access names the components and variables that the stage's handles only read, and those
// that they write. "new entities" stands for spawning, and "everything" for the rest.
func (s *Stage) Access() (reads, writes []string) {
	a := &s.own.access
	for _, c := range a.claims {
		if c.write {
			writes = append(writes, c.name())
		} else {
			reads = append(reads, c.name())
		}
	}
	if a.spawns {
		writes = append(writes, "new entities")
	}
	if a.unbounded() {
		writes = append(writes, "everything")
	} else if a.readsAll {
		reads = append(reads, "everything")
	}
	return reads, writes
}

func (c claim) name() string {
	if c.component != nil {
		return c.component.name
	}
	return c.variable.name
}
