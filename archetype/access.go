package archetype

import "slices"

// This file records what each stage reads and writes, so that a scheduler can tell which systems may run at the same
// time. A stage is one system's view of a world. Its accessors are the handles, queries and spawners that were made in
// it. A variable is a named value that belongs to no entity, such as a resource.

// access is what a stage's accessors can read and write while its system runs. Queueing a change needs no access,
// because queued changes are applied afterwards, one at a time. Spawning is the exception: it reserves a new Entity
// from the world at once.
type access struct {
	claims              []claim
	spawns              bool
	readsAll, writesAll bool // access to every component: a Dynamic sets both, and a Cloner only readsAll
}

// A claim is the right to read or to write one component or one variable. Exactly one of its two pointers is set.
type claim struct {
	component *component
	variable  *variable
	write     bool
}

func (c claim) asRead() claim { return claim{component: c.component, variable: c.variable} }
func (c claim) asWrite() claim {
	return claim{component: c.component, variable: c.variable, write: true}
}

// find returns the stage's claim on the same component or variable as c, or nil.
func (a *access) find(c claim) *claim {
	for i, other := range a.claims {
		if other.component == c.component && other.variable == c.variable {
			return &a.claims[i]
		}
	}
	return nil
}

// claim records that one of s's accessors can read or write a component or a variable. A scope is the inside of a
// Stage, or the world's own counterpart of one.
func (s *scope) claim(c claim) {
	if s == &s.world.rootScope {
		return // the world's scope is never scheduled, and may make any number of queries
	}
	if known := s.access.find(c); known != nil {
		known.write = known.write || c.write
	} else {
		s.access.claims = append(s.access.claims, c)
	}
}

// writesAnything reports whether there is no limit to what the stage may write. There is also no limit if it writes a
// component with an OnSet observer: Set may call the observer at once, and the observer may do anything.
func (a *access) writesAnything() bool {
	return a.writesAll || slices.ContainsFunc(a.claims, func(c claim) bool {
		return c.write && c.component != nil && len(c.component.observers[eventSet]) > 0
	})
}

// allows reports whether the stage has declared the given read or write.
func (a *access) allows(use claim) bool {
	if known := a.find(use); known != nil && (known.write || !use.write) {
		return true
	}
	return a.readsAll && !use.write && use.component != nil
}

// canAffect reports whether a can change something that other can see.
func (a *access) canAffect(other *access) bool {
	if a.writesAnything() || a.spawns && (other.spawns || other.readsAll) {
		return true
	}
	return slices.ContainsFunc(a.claims, func(c claim) bool { return c.write && other.allows(c.asRead()) })
}

// Conflicts reports whether it can matter which of two stages of a world runs first. If
// not, they may run on two goroutines at once, inside [World.Defer]. The answer holds until
// an accessor is made or [Stage.AccessVersion] changes.
func (s *Stage) Conflicts(other *Stage) bool {
	return s.inner.access.canAffect(&other.inner.access) || other.inner.access.canAffect(&s.inner.access)
}

// AccessVersion changes when stages of the world may have come into conflict without making new accessors. That happens
// when a component gets an OnSet observer, because the stages that write the component may then write anything. For
// simplicity, the version changes whenever any observer is added or dropped.
func (s *Stage) AccessVersion() int { return s.inner.world.accessVersion }

// Access names the components and variables that the stage's accessors only read, and those
// that they write. "new entities" stands for spawning, and "everything" for the rest.
func (s *Stage) Access() (reads, writes []string) {
	a := &s.inner.access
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
	if a.writesAnything() {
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
