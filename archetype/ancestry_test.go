package archetype_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// deepModel changes a deep hierarchy at random, and checks each Set against a map of parents.
type deepModel struct {
	t        *testing.T
	world    *archetype.World
	random   *rand.Rand
	entities []entity
	parents  map[entity]entity
	handle   archetype.Handle[Parent]
	bundle   *archetype.Bundle1[Parent]
	frozen   *archetype.Query1[Frozen]
	refused  int
}

func newDeepModel(t *testing.T, seed uint64) *deepModel {
	w := newWorld(t)
	m := &deepModel{
		t: t, world: w, random: rand.New(rand.NewPCG(seed, 1)), entities: spawnChain(w, 600), parents: map[entity]entity{},
		handle: archetype.Of[Parent](w), bundle: archetype.NewBundle1[Parent](w), frozen: archetype.NewQuery1[Frozen](w),
	}
	for i, e := range m.entities[1:] {
		m.parents[e] = m.entities[i]
	}
	return m
}

func (m *deepModel) isBelow(e, root entity) bool {
	for !e.IsZero() && e != root {
		e = m.parents[e]
	}
	return e == root
}

func (m *deepModel) set(e, parent entity) {
	cycle := m.isBelow(parent, e)
	equal(m.t, "the Set panics", panicOf(func() { m.handle.Set(e, Parent{parent}) }) != nil, cycle)
	if cycle {
		m.refused++
	} else {
		m.parents[e] = parent
	}
}

func (m *deepModel) pick() entity { return m.entities[m.random.IntN(len(m.entities))] }

// deepest returns an entity at the greatest depth among a few that are not below e, or e itself.
func (m *deepModel) deepest(e entity) entity {
	found := e
	most := 0
	for range 8 {
		other := m.pick()
		depth := 0
		for at := other; !at.IsZero(); at = m.parents[at] {
			depth++
		}
		if depth > most && !m.isBelow(other, e) {
			found = other
			most = depth
		}
	}
	return found
}

// replaceALeaf despawns an entity without children, and spawns another, which reuses its index, somewhere else.
func (m *deepModel) replaceALeaf() {
	hasChildren := map[entity]bool{}
	for _, parent := range m.parents {
		hasChildren[parent] = true
	}
	i := slices.IndexFunc(m.entities, func(e entity) bool { return !hasChildren[e] })
	parent := m.deepest(m.entities[i])
	if parent == m.entities[i] {
		return
	}
	m.world.Despawn(m.entities[i])
	delete(m.parents, m.entities[i])
	m.entities[i] = m.world.Spawn(Parent{parent})
	m.parents[m.entities[i]] = parent
}

func (m *deepModel) step() {
	e := m.pick()
	top := e
	for !m.parents[top].IsZero() {
		top = m.parents[top]
	}
	switch m.random.IntN(12) {
	case 0:
		m.handle.Remove(e)
	case 1:
		m.bundle.Remove(e)
	case 2:
		archetype.Of[Frozen](m.world).Set(e, Frozen{})
		m.handle.RemoveAll(m.frozen)
		archetype.Of[Frozen](m.world).Remove(e)
	case 3:
		m.handle.Set(e, Parent{})
	case 4, 5:
		m.set(e, m.deepest(e))
		return
	default:
		m.set(top, e) // a cycle
		m.set(top, m.deepest(top))
		return
	}

	// e has lost its parent. Its old root can now go below it, which would have closed a cycle before.
	delete(m.parents, e)
	for range 8 {
		if other := m.pick(); m.isBelow(other, e) {
			m.set(top, other)
			return
		}
	}
}

func TestCyclesInDeepHierarchies(t *testing.T) {
	for seed := range uint64(6) {
		m := newDeepModel(t, seed)
		var snapshot archetype.Snapshot
		steps := func() {
			for range 150 {
				m.step()
			}
		}
		for range 3 {
			must(t, snapshot.Take(m.world))
			saved := maps.Clone(m.parents)
			steps()
			must(t, snapshot.Restore(m.world))
			m.parents = saved
			steps()
			m.world.Defer(steps)
			for range 40 {
				m.world.Defer(func() {
					m.step()
					m.step()
				})
				m.step()
				m.replaceALeaf()
			}
			for _, e := range m.entities {
				parent, _ := m.handle.Value(e)
				equal(t, "a parent", parent.Entity, m.parents[e])
			}
		}
		equal(t, "some cycles were refused", m.refused > 0, true)
	}
}

// An index is reused by an entity with another parent, after the dead entity was indexed.
func TestACycleThroughAReusedIndexIsRefused(t *testing.T) {
	w := newWorld(t)
	parents := archetype.Of[Parent](w)
	a := spawnChain(w, 200)
	b := spawnChain(w, 200)
	for i := range 40 {
		parents.Set(b[0], Parent{a[199-i%2]})
	}
	parents.Remove(b[0])
	w.Despawn(a[199])
	reused := w.Spawn(Parent{b[199]})
	equal(t, "the index", reused.Index(), a[199].Index())
	mentions(t, panicOf(func() { parents.Set(b[0], Parent{reused}) }), "cycle")
	equal(t, "a Set that closes no cycle", parents.Set(a[0], Parent{reused}), true)
}

// A system's RemoveAll is predicted to detach an entity, and another system's earlier call prevents that.
func TestALinkThatWasPredictedToGoStillClosesACycle(t *testing.T) {
	w := newWorld(t)
	chain := spawnChain(w, 400)
	earlier := archetype.Of[Frozen](archetype.NewStage(w, "earlier", "earlier"))
	parents := archetype.Of[Parent](w)
	frozen := archetype.NewQuery1[Frozen](w)
	shuffle := func() {
		for i := range 40 {
			parents.Set(chain[300], Parent{chain[298+i%2]})
		}
	}
	earlier.Set(chain[100], Frozen{})
	w.Defer(func() {
		earlier.Remove(chain[100])
		parents.RemoveAll(frozen)
		shuffle()
	})
	w.Defer(func() {
		shuffle()
		mentions(t, panicOf(func() { parents.Set(chain[50], Parent{chain[399]}) }), "cycle")
	})
}

func TestSystemsLookForCyclesAtOnce(t *testing.T) {
	w := newWorld(t)
	chain := spawnChain(w, 500)
	var bundles []*archetype.Bundle1[Parent]
	for _, name := range []string{"a", "b", "c"} {
		bundles = append(bundles, archetype.NewBundle1[Parent](archetype.NewStage(w, name, name)))
	}
	for round := range 10 {
		w.Defer(func() {
			var systems sync.WaitGroup
			for i, bundle := range bundles {
				systems.Go(func() {
					for j := 100 + 100*i; j < 130+100*i; j++ {
						bundle.Set(chain[j], Parent{chain[j-2+round%2]})
					}
				})
			}
			systems.Wait()
		})
	}
}
