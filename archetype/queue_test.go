package archetype_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

func TestChangesInALoopLeaveItsRowsAlone(t *testing.T) {
	w := newWorld(t)
	frozen := archetype.Of[Frozen](w)
	query := archetype.NewQuery1[Health](w)
	for range 2 { // the second time, the destination table exists
		entities := spawnHealthy(w, 5)
		visits := map[archetype.Entity]int{}
		for row := range query.Rows() {
			h := row.Get()
			frozen.Set(row.Entity(), Frozen{})
			w.Despawn(entities[(h.Points+1)%5])
			equal(t, "the pointer's owner", entities[h.Points], row.Entity())
			visits[row.Entity()]++
		}
		for _, e := range entities {
			equal(t, "visits", visits[e], 1)
		}
		equal(t, "survivors", w.Len(), 0)
	}
}

func TestQueuedCallsReturnWhatImmediateOnesWould(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	frozen := archetype.Of[Frozen](w)
	coin := w.Spawn()
	player := w.Spawn(Health{1})
	var spawned archetype.Entity
	w.Defer(func() {
		equal(t, "first Despawn", w.Despawn(coin), true)
		equal(t, "second Despawn", w.Despawn(coin), false)
		equal(t, "Set after Despawn", health.Set(coin, Health{}), false)
		equal(t, "Alive before the queue is applied", w.Alive(coin), true)

		health.Set(player, Health{2})
		equal(t, "a Set that replaces", *health.Get(player), Health{2})
		frozen.Set(player, Frozen{})
		health.Set(player, Health{3})
		equal(t, "a Set behind a queued call", *health.Get(player), Health{2})
		health.Get(player).Points = 4 // the queue comes after writes through pointers

		spawned = w.Spawn(Frozen{})
		equal(t, "a queued spawn is alive", w.Alive(spawned), true)
		equal(t, "its components are visible", frozen.Has(spawned), false)
		equal(t, "first Remove", frozen.Remove(spawned), true)
		equal(t, "second Remove", frozen.Remove(spawned), false)
		health.Set(spawned, Health{7})
	})
	equal(t, "the player's health", *health.Get(player), Health{3})
	equal(t, "the newcomer's health", *health.Get(spawned), Health{7})
	equal(t, "the newcomer is frozen", frozen.Has(spawned), false)
	equal(t, "the coin is alive", w.Alive(coin), false)
}

func TestEveryExitFromALoopAppliesTheQueue(t *testing.T) {
	w := newWorld(t)
	query := archetype.NewQuery1[Health](w)
	for name, loop := range map[string]func(){
		"All": func() {
			for range query.All() {
				w.Spawn()
				return
			}
		},
		"Rows": func() {
			for range query.Rows() {
				w.Spawn()
				break
			}
		},
		"Chunks, from an inner loop": func() {
			for range query.Chunks() {
				for range query.Chunks() {
					w.Spawn()
					return
				}
			}
		},
	} {
		spawnHealthy(w, 2)
		before := w.Len()
		loop()
		equal(t, name+": entities", w.Len(), before+1)
	}
}

func TestRecoverEndsAnUnfinishedLoop(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{})
	panicOf(func() {
		for range archetype.NewQuery1[Health](w).All() {
			w.Despawn(e)
			panic("in the body")
		}
	})
	mentions(t, w.Validate(), "unfinished", "Recover")
	w.Recover()
	equal(t, "alive", w.Alive(e), false)
}

func TestDeferNeedsNoRecover(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{})
	panicOf(func() {
		w.Defer(func() {
			for range archetype.NewQuery1[Health](w).All() {
				w.Despawn(e)
				panic("in the body")
			}
		})
	})
	equal(t, "alive", w.Alive(e), false)
}

func TestLateCallsOnADeadEntityAreDropped(t *testing.T) {
	w := newWorld(t)
	first := archetype.NewStage(w, "first", "first")
	second := archetype.NewStage(w, "second", "second")
	third := archetype.NewStage(w, "third", "third")
	spawner := archetype.NewSpawner1[Health](second)
	bags := archetype.Of[Bag](third)
	victim := w.Spawn(Health{1})
	bystander := w.Spawn()
	var newcomer archetype.Entity
	w.Defer(func() {
		first.Despawn(victim)
		newcomer = spawner.Spawn(Health{2})
		bags.Set(victim, newBag(1))
		bags.Set(bystander, newBag(2)) // must not get the dropped value
		third.Despawn(victim)
	})
	reuser := w.Spawn(Health{3})
	equal(t, "reused index", reuser.Index(), victim.Index())
	w.Defer(func() {
		equal(t, "a late Set", bags.Set(victim, newBag(3)), false)
		equal(t, "a late Despawn", third.Despawn(victim), false)
	})
	equal(t, "entities", w.Len(), 3)
	equal(t, "the bystander's bag", bags.Get(bystander).number(), 2)
	equal(t, "a newcomer has a bag", bags.Has(newcomer) || bags.Has(reuser), false)
}

func TestStagesApplyInTheOrderOfTheirMaking(t *testing.T) {
	w := newWorld(t)
	early := archetype.NewStage(w, "early", "early")
	late := archetype.NewStage(w, "late", "late")
	e := w.Spawn()
	var spawned archetype.Entity
	w.Defer(func() {
		archetype.Of[Health](late).Set(e, Health{2})
		archetype.Of[Health](early).Set(e, Health{1})

		// A call cannot overtake the spawn of its own entity, though.
		spawned = archetype.NewSpawner(late).Spawn(Health{3}, Frozen{})
		archetype.Of[Frozen](early).Remove(spawned)
	})
	equal(t, "health", *archetype.Of[Health](w).Get(e), Health{2})
	equal(t, "the spawned health", *archetype.Of[Health](w).Get(spawned), Health{3})
	equal(t, "frozen", archetype.Of[Frozen](w).Has(spawned), false)
}

// One stage cannot know that an earlier one has saved an entity from its cascade or batch.
func TestCallsReachAnEntityThatAnotherStageSaves(t *testing.T) {
	for _, batch := range []bool{false, true} {
		w := newWorld(t)
		early := archetype.NewStage(w, "early", "early")
		late := archetype.NewStage(w, "late", "late")
		archetype.OnAdd(w, func(entity, Odd) {})
		parent := w.Spawn()
		kept := w.Spawn(Parent{parent}, Health{1}, Frozen{}, Velocity{})
		killed := w.Spawn(Parent{parent})
		w.Defer(func() {
			archetype.Of[Parent](early).Remove(kept)
			archetype.Of[Parent](early).Remove(killed)
			if batch {
				late.DespawnAll(archetype.NewQuery1[Parent](late, archetype.Read[Parent]()))
			} else {
				late.Despawn(parent)
			}
			late.Despawn(killed)
			late.Disable(kept)
			archetype.Of[Health](late).Set(kept, Health{2})
			archetype.Of[Odd](late).Set(kept, Odd{})
			archetype.Of[Frozen](late).Remove(kept)
			archetype.NewBundle1[Position](late).Set(kept, Position{})
			archetype.NewBundle1[Velocity](late).Remove(kept)
		})
		equal(t, "the despawned one is alive", w.Alive(killed), false)
		equal(t, "enabled", w.Enabled(kept), false)
		equal(t, "health", *archetype.Of[Health](w).Get(kept), Health{2})
		equal(t, "added", archetype.Of[Odd](w).Has(kept) && archetype.Of[Position](w).Has(kept), true)
		equal(t, "not removed", archetype.Of[Frozen](w).Has(kept) || archetype.Of[Velocity](w).Has(kept), false)
	}
}
