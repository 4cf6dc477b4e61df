package archetype_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
)

type Owner struct {
	Entity archetype.Entity `colonnade:"link"`
}

func TestOnlyLinksToTheDeadAreCut(t *testing.T) {
	w := newWorld(t)
	owners := archetype.RelationOf[Owner](w)
	targets := archetype.RelationOf[Target](w)
	owner := w.Spawn(Frozen{})
	target := w.Spawn(Health{})
	unit := w.Spawn(Owner{owner}, Target{Entity: target})
	w.Despawn(target)
	_, aims := targets.Target(unit)
	kept, _ := owners.Target(unit)
	if aims || kept != owner {
		t.Fatalf("the unit aims: %v, and is owned by %v", aims, kept)
	}

	archetype.Of[Target](w).Set(unit, Target{Entity: w.Spawn(Frozen{})})
	w.DespawnAll(archetype.NewQuery1[Frozen](w))
	equal(t, "the unit's components", len(archetype.DynamicOf(w).ComponentsOf(unit)), 0)
	equal(t, "the unit is alive", w.Alive(unit), true)
}

func TestReusedTargetsAndTablesLeaveNoStaleIndex(t *testing.T) {
	w := newWorld(t)
	parents := archetype.RelationOf[Parent](w)
	old := archetype.NewQuery1[Parent](w, archetype.Read[Parent]())
	first := w.Spawn()
	w.Spawn(Parent{first})
	equal(t, "matches", old.Count(), 1)
	w.Despawn(first)
	w.Compact() // drops the emptied table

	successor := w.Spawn()
	second := w.Spawn()
	equal(t, "reused index", second.Index(), first.Index())
	child := w.Spawn(Parent{second})
	same(t, "the old query", entitiesOf(old), child)
	same(t, "a new one", entitiesOf(archetype.NewQuery1[Parent](w, archetype.Read[Parent]())), child)
	same(t, "the dead parent's children", slices.Collect(parents.Sources(first)))
	same(t, "the children of the dead child's successor", slices.Collect(parents.Sources(successor)))
	same(t, "the new parent's", slices.Collect(parents.Sources(second)), child)
}

func TestDetachedChildSurvivesItsParent(t *testing.T) {
	w := newWorld(t)
	parent := w.Spawn()
	first := w.Spawn(Parent{parent})
	second := w.Spawn(Parent{parent})
	third := w.Spawn(Parent{parent})
	for child := range archetype.RelationOf[Parent](w).Sources(parent) {
		if child == first {
			w.Despawn(first)
			archetype.Of[Parent](w).Remove(second)
			w.Despawn(parent)
			equal(t, "despawning the third, which the cascade takes", w.Despawn(third), false)
		}
	}
	same(t, "survivors", slices.Collect(archetype.DynamicOf(w).Entities()), second)
}

func TestParentsMakeNoTables(t *testing.T) {
	w := newWorld(t)
	children := archetype.NewSpawner1[Parent](w)
	for _, parent := range spawnHealthy(w, 100_000) {
		children.Spawn(Parent{parent})
	}
	equal(t, "tables", w.Stats().Tables, 2)
}

func TestChainOfAHundredThousand(t *testing.T) {
	const depth = 100_000
	down := make([]int, depth-1)
	for i := range down {
		down[i] = i
	}
	up := slices.Clone(down)
	slices.Reverse(up)
	for _, order := range [][]int{down, up, rand.New(rand.NewPCG(1, 1)).Perm(depth - 1)} {
		w := newWorld(t)
		chain := spawnHealthy(w, depth)
		parents := archetype.Of[Parent](w)
		link := func(order []int) {
			for _, i := range order {
				parents.Set(chain[i+1], Parent{chain[i]})
			}
		}
		link(order[:depth/2])
		w.Defer(func() { link(order[depth/2:]) })
		mentions(t, panicOf(func() { parents.Set(chain[0], Parent{chain[depth-1]}) }), "Set e1v1", "e100000v1", "cycle")
		must(t, w.Validate())

		w.Defer(func() {
			w.Despawn(chain[0])
			equal(t, "despawning the leaf, which the cascade takes", w.Despawn(chain[depth-1]), false)
		})
		equal(t, "survivors", w.Len(), 0)
	}
}

func TestCyclesThatOnlyShowWhenAppliedAreRefusedThen(t *testing.T) {
	w := newWorld(t)
	a, b := w.Spawn(Health{}), w.Spawn(Health{})
	first := archetype.NewStage(w, "first", "first")
	second := archetype.NewStage(w, "second", "second")
	parents := archetype.Of[Parent](w)
	mentions(t, panicOf(func() {
		w.Defer(func() {
			archetype.Of[Parent](first).Set(b, Parent{a})
			archetype.Of[Parent](second).Set(a, Parent{b})
		})
	}), "cycle")
	mentions(t, panicOf(func() {
		w.Defer(func() {
			parents.SetAll(archetype.NewQuery1[Health](w), Parent{b})
			parents.Remove(w.Spawn()) // makes the queue think the batch through
		})
	}), "cycle")
	equal(t, "the root has a parent", parents.Has(a), false)

	var previous entity
	var ring *Parent
	mentions(t, panicOf(func() {
		archetype.NewSpawner1[Parent](w).SpawnMany(3, storetest.Each1(func(i int, e entity, p *Parent) {
			p.Entity, previous = previous, e
			if i == 0 {
				ring = p
			}
			ring.Entity = e
		}))
	}), "cycle")
}

func TestPlainLinksMayFormCycles(t *testing.T) {
	w := newWorld(t)
	a := w.Spawn()
	b := w.Spawn(Target{Entity: a})
	archetype.Of[Target](w).Set(a, Target{Entity: b})
	archetype.Of[Owner](w).Set(a, Owner{a})
	w.Despawn(a)
	equal(t, "the survivor aims", archetype.Of[Target](w).Has(b), false)
}

func TestLinkQueuedToATargetThatAnotherStageKills(t *testing.T) {
	w := newWorld(t)
	killer := archetype.NewStage(w, "killer", "killer")
	linker := archetype.NewStage(w, "linker", "linker")
	target := w.Spawn()
	child := w.Spawn()
	hunter := w.Spawn()
	w.Defer(func() {
		killer.Despawn(target)
		archetype.Of[Parent](linker).Set(child, Parent{target})
		archetype.Of[Target](linker).Set(hunter, Target{Entity: target})
	})
	same(t, "survivors", slices.Collect(archetype.DynamicOf(w).Entities()), hunter)
	equal(t, "the hunter aims", archetype.Of[Target](w).Has(hunter), false)
}

func TestValidateFindsALinkWrittenThroughAPointer(t *testing.T) {
	w := archetype.NewWorld()
	e := w.Spawn(Parent{w.Spawn()})
	for p := range archetype.NewQuery1[Parent](w, archetype.Read[Parent]()).All() {
		p.Entity = e
	}
	mentions(t, w.Validate(), "Parent", "written through a pointer")
}

// Climbing to the root for each of these links would take minutes.
func TestDeepChainOfSubtreesIsLinkedAndRelinkedInALoop(t *testing.T) {
	w := newWorld(t)
	parents := archetype.Of[Parent](w)
	chain := spawnHealthy(w, 100_000)
	for _, e := range chain {
		w.Spawn(Parent{e})
	}
	link := func() {
		for i, e := range chain[1:] {
			parents.Set(e, Parent{chain[i]})
		}
		for _, depth := range []int{1, 16, 17, 18, 19, len(chain) - 1} {
			mentions(t, panicOf(func() { parents.Set(chain[0], Parent{chain[depth]}) }), "cycle")
		}
	}
	w.Defer(link)
	link()
	w.Despawn(chain[0])
	equal(t, "entities", w.Len(), 0)
}

func TestOrderOfSourcesCountsInTheHash(t *testing.T) {
	w := newWorld(t)
	archetype.Register[Parent](w, "Parent")
	parents := archetype.Of[Parent](w)
	parent := w.Spawn()
	first := w.Spawn(Parent{parent})
	w.Spawn(Parent{parent})
	before := hashOf(t, w)
	parents.Set(first, Parent{})
	parents.Set(first, Parent{parent})
	equal(t, "changed parts", slices.Equal(changedParts(before, hashOf(t, w)), []string{"Parent"}), true)
}
