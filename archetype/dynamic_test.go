package archetype_test

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestDynamicListsReadsAndWrites(t *testing.T) {
	w := newWorld(t)
	archetype.Register[Health](w, "Health")
	archetype.Register[fmt.Stringer](w, "Caption")
	e := w.Spawn(Health{1})
	hidden := w.Spawn()
	w.Disable(hidden)
	d := archetype.DynamicOf(w)
	changed := watch(w)
	same(t, "entities", slices.Collect(d.Entities()), hidden, e)
	caption := d.Components()[0]
	health := d.ComponentsOf(e)[0]
	equal(t, "names", caption.Name+" "+health.Name, "Caption Health")

	value, _ := d.Value(e, health.ID)
	equal[any](t, "value", value, Health{1})
	same(t, "changes after reading", entitiesOf(changed))
	must(t, d.Set(e, health.ID, Health{2}))
	same(t, "changes after writing", entitiesOf(changed), e)

	for _, want := range []any{e, nil} {
		must(t, d.Set(e, caption.ID, want))
		value, ok := d.Value(e, caption.ID)
		equal(t, "an interface component", value == want && ok, true)
	}
	must(t, d.SetEnabled(e, health.ID, false))
	equal(t, "enabled", d.Enabled(e, health.ID), false)
	for each := range d.Entities() {
		_ = d.Remove(each, health.ID) // the hidden one lacks it
		equal(t, "components inside the loop", len(d.ComponentsOf(e)), 2)
	}
	equal(t, "components after it", slices.Equal(d.ComponentsOf(e), []archetype.ComponentInfo{caption}), true)
}

func TestDynamicErrorsNameTheCause(t *testing.T) {
	w := newWorld(t)
	archetype.Register[Parent](w, "Parent")
	e := w.Spawn()
	dead := w.Spawn()
	w.Despawn(dead)
	d := archetype.DynamicOf(w)
	parent, _ := d.Lookup("Parent")
	before := hashOf(t, w)
	for want, err := range map[string]error{
		"Set e1v1: no component has the id 7":                       d.Set(e, 7, Parent{}),
		"Remove e1v1: no component has the id -1":                   d.Remove(e, -1),
		"Set e2v1 Parent: the entity is dead":                       d.Set(dead, parent.ID, Parent{}),
		"Set e1v1 Parent: the value has type archetype_test.Health": d.Set(e, parent.ID, Health{}),
		"the value has type <nil>":                                  d.Set(e, parent.ID, nil),
		"its target e2v1 is dead":                                   d.Set(e, parent.ID, Parent{dead}),
		"would close a cycle":                                       d.Set(e, parent.ID, Parent{e}),
		"Remove e1v1 Parent: the entity lacks it":                   d.Remove(e, parent.ID),
		"SetEnabled e1v1 Parent: the entity lacks it":               d.SetEnabled(e, parent.ID, true),
	} {
		mentions(t, err, want)
	}
	_, named := d.Lookup("Child")
	_, valued := d.Value(e, 7)
	equal(t, "found something, or changed something", named || valued || !slices.Equal(hashOf(t, w), before), false)
}

func TestStatsAndCompact(t *testing.T) {
	const n = 40 * storage.ChunkRows
	w := newWorld(t)
	archetype.NewSpawner2[Position, Frozen](w).SpawnMany(n, nil)
	spawnHealthy(w, 6)
	stats := w.Stats()
	tables := archetype.DynamicOf(w).Tables()
	crowd := tables[0]
	few := tables[1]
	equal(t, "the world", [3]int{stats.Entities, stats.Components, stats.Chunks}, [3]int{n + 6, 3, 41})
	equal(t, "the crowd", [4]int{crowd.Len(), crowd.Capacity(), crowd.Chunks(), crowd.Bytes()}, [4]int{n, n, 40, n * (16 + 8)})
	equal(t, "a table pays for its own components alone", few.Bytes(), 8*(4+8))
	equal(t, "fill", stats.Fill(), float64(n+6)/float64(n+8))

	w.DespawnAll(archetype.NewQuery1[Frozen](w))
	before := hashOf(t, w)
	w.Compact()
	stats = w.Stats()
	equal(t, "tables and chunks", [2]int{stats.Tables, stats.Chunks}, [2]int{1, 1})
	equal(t, "a table that was dropped", [4]int{crowd.Len(), crowd.Capacity(), crowd.Chunks(), crowd.Bytes()}, [4]int{})
	if stats.Bytes > 9*n {
		t.Errorf("%d bytes are left, which is more than %d slots need", stats.Bytes, n)
	}
	equal(t, "the same hash", slices.Equal(hashOf(t, w), before), true)
}

func TestPulledEntitiesMayEndInsideAnotherLoop(t *testing.T) {
	w := newWorld(t)
	spawnHealthy(w, 3)
	next, stop := iter.Pull(archetype.DynamicOf(w).Entities())
	next()
	for row := range archetype.NewQuery1[Health](w).Rows() {
		w.Despawn(row.Entity())
		stop()
		equal(t, "entities during the loop", w.Len(), 3)
	}
	equal(t, "entities", w.Len(), 0)
}
