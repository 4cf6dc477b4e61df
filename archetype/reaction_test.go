package archetype_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
)

// Observers that change the world while it is changing.

func TestObserverLeavesAHalfAppliedQueueAlone(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	bags := archetype.Of[Bag](w)
	archetype.OnAdd(w, func(e entity, h Health) { health.Set(e, Health{h.Points + 1}) })
	a, b := w.Spawn(), w.Spawn()
	w.Defer(func() {
		bags.Set(a, newBag(1))
		w.DespawnAll(archetype.NewQuery1[Frozen](w))
		w.Spawn(Health{})
	})
	var clone entity
	w.Defer(func() {
		bags.Set(b, newBag(2))
		w.Spawn(newBag(3))
		clone = w.Clone(b)
	})
	equal(t, "the clone's bag", bags.Get(clone).number(), 2)
}

func TestObserversQuestionsFollowTheChangeInProgress(t *testing.T) {
	w := newWorld(t)
	bags := archetype.Of[Bag](w)
	frozen := archetype.Of[Frozen](w)
	model := w.Spawn(newBag(1), Position{})
	var clone entity
	archetype.OnAdd(w, func(entity, Frozen) { bags.Disable(model); bags.Disable(model) })
	archetype.OnAdd(w, func(entity, Odd) { clone = w.Clone(model) })
	archetype.OnAdd(w, func(e entity, _ Health) {
		frozen.Set(e, Frozen{})
		bags.Remove(model)
		w.Spawn(Odd{})
	})
	w.Spawn(Health{})
	equal(t, "the clone lacks the bag", w.Alive(clone) && !bags.Has(clone), true)
}

func TestCycleBetweenObserversIsRefusedAndNotFollowed(t *testing.T) {
	w := newWorld(t)
	parents := archetype.Of[Parent](w)
	a := w.Spawn()
	b := w.Spawn()
	other := w.Spawn()
	w.Spawn(Parent{other})
	archetype.OnAdd(w, func(entity, Frozen) { parents.Set(a, Parent{b}); parents.Set(a, Parent{b}) })
	archetype.OnAdd(w, func(entity, Odd) { parents.Set(other, Parent{a}) })
	archetype.OnAdd(w, func(entity, Health) {
		w.Spawn(Frozen{})
		parents.Set(b, Parent{a})
		w.Spawn(Odd{})
	})
	mentions(t, panicOf(func() { w.Spawn(Health{}) }), "cycle")
}

func TestObserverThatDespawnsTheOldParentKeepsItsCallsOnTheChild(t *testing.T) {
	w := newWorld(t)
	frozen := archetype.Of[Frozen](w)
	rider := w.Spawn(Parent{w.Spawn()})
	archetype.OnRemove(w, func(e entity, p Parent) {
		w.Despawn(p.Entity)
		frozen.Set(e, Frozen{})
	})
	archetype.Of[Parent](w).Remove(rider)
	equal(t, "the rider is frozen", frozen.Has(rider), true)
}

func TestObserversSeeEveryLinkOfTheSameChange(t *testing.T) {
	w := newWorld(t)
	parent := w.Spawn()
	children := archetype.RelationOf[Parent](w)
	calls := 0
	archetype.OnAdd(w, func(e entity, _ Health) { // its name comes before Parent's
		equal(t, "it is among the children", slices.Contains(slices.Collect(children.Sources(parent)), e), true)
		calls++
	})
	w.Spawn(Health{}, Parent{parent})
	archetype.NewBundle2[Health, Parent](w).Set(w.Spawn(), Health{}, Parent{parent})
	equal(t, "calls", calls, 2)
}

func TestObserverOfACutLinkCanReadItsTarget(t *testing.T) {
	w := newWorld(t)
	prey := w.Spawn(Health{7})
	w.Spawn(Target{Entity: prey})
	var last Health
	archetype.OnRemove(w, func(_ entity, link Target) { last, _ = archetype.ReadOf[Health](w).Value(link.Entity) })
	w.Despawn(prey)
	equal(t, "the prey's health", last, Health{7})
}

func TestFillInAnObserverRefusesEveryScope(t *testing.T) {
	w := newWorld(t)
	spawner := archetype.NewSpawner1[Health](archetype.NewStage(w, "stage", "stage"))
	archetype.OnAdd(w, func(entity, Frozen) {
		spawner.SpawnMany(1, storetest.Each1(func(int, entity, *Health) { w.Spawn(Health{2}) }))
	})
	mentions(t, panicOf(func() { w.Spawn(Frozen{}) }), "a fill function")
}

func TestObserverMayMakeAStage(t *testing.T) {
	for stages := range 8 { // one of these leaves spare room in the list of scopes
		w := newWorld(t)
		for range stages {
			archetype.NewStage(w, "idle", "idle")
		}
		spawner := archetype.NewSpawner(archetype.NewStage(w, "first", "first"))
		archetype.OnAdd(w, func(entity, Frozen) { archetype.NewStage(w, "late", "late") })
		w.Defer(func() { spawner.Spawn(Frozen{}); w.Spawn() })
		equal(t, "entities", w.Len(), 2)
	}
}

func TestOrderOfObserversFollowsNewNames(t *testing.T) {
	w := newWorld(t)
	var order string
	archetype.OnRemove(w, func(entity, Health) { order += "health " })
	archetype.OnRemove(w, func(entity, Odd) { order += "odd " })
	both := archetype.NewBundle2[Health, Odd](w)
	both.Remove(w.Spawn(Health{}, Odd{}))
	archetype.Register[Odd](w, "A")
	both.Remove(w.Spawn(Health{}, Odd{}))
	equal(t, "order", order, "health odd odd health ")
}

func TestObserverMayStartTrackingInTheMiddleOfAMove(t *testing.T) {
	w := newWorld(t)
	var changed *archetype.Query1[Health]
	archetype.OnRemove(w, func(entity, Odd) { changed = archetype.NewQuery1[Health](w, archetype.Changed[Health]()) })
	e := w.Spawn(Health{}, Odd{})
	archetype.NewBundle1[Odd](w).Remove(e)
	same(t, "the first run", entitiesOf(changed), e)
}
