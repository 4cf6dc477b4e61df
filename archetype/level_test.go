package archetype_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

func levelOf(t *testing.T, w *archetype.World) *archetype.Level {
	t.Helper()
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	level, err := archetype.NewLevel(&snapshot)
	must(t, err)
	must(t, snapshot.Take(archetype.NewWorld())) // the level needs nothing of it
	return level
}

func TestALevelsOutsideReferencesDoNotDependOnAMapsOrder(t *testing.T) {
	type Grudges map[entity]int
	source := newWorld(t)
	grudges := Grudges{}
	for i, e := range spawnHealthy(source, 50) {
		grudges[e] = i
		source.Despawn(e)
	}
	source.Spawn(grudges)

	var want []archetype.Digest
	for i := range 5 {
		w := newWorld(t)
		copies := w.SpawnLevel(levelOf(t, source))
		equal(t, "distinct keys", len(*archetype.Of[Grudges](w).Get(copies[0])), len(grudges))
		if i == 0 {
			want = hashOf(t, w)
		}
		equal(t, "the same hash", slices.Equal(hashOf(t, w), want), true)
	}
}

func TestALevelKeepsSiblingOrderAndSwitches(t *testing.T) {
	source := newWorld(t)
	members := spawnHealthy(source, 4) // the last is the parent
	for _, i := range []int{2, 0, 1} {
		archetype.Of[Parent](source).Set(members[i], Parent{members[3]})
	}
	archetype.Of[Position](source).Set(members[0], Position{})
	archetype.Of[Position](source).Disable(members[0])
	source.Disable(members[1])
	level := levelOf(t, source)

	w := newWorld(t)
	spawnHealthy(w, 3)
	var copies []entity
	w.Defer(func() { copies = w.SpawnLevel(level, Frozen{}) })
	byNumber := make([]entity, len(copies))
	for _, e := range copies {
		byNumber[archetype.Of[Health](w).Get(e).Points] = e
		equal(t, "it has the extra", archetype.Of[Frozen](w).Has(e), true)
	}
	same(t, "the children", slices.Collect(archetype.RelationOf[Parent](w).Sources(byNumber[3])), byNumber[2], byNumber[0], byNumber[1])
	equal(t, "the disabled entity is enabled", w.Enabled(byNumber[1]), false)
	equal(t, "the disabled component is enabled", archetype.Of[Position](w).Enabled(byNumber[0]), false)
}

func TestLevelsOfNothing(t *testing.T) {
	w := newWorld(t)
	equal(t, "copies of an empty world", len(w.SpawnLevel(levelOf(t, w))), 0)
	mentions(t, panicOf(func() { w.SpawnLevel(nil) }), "SpawnLevel", "NewLevel")
	_, err := archetype.NewLevel(new(archetype.Snapshot))
	mentions(t, err, "empty")
}
