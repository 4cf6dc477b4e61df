package archetype_test

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func byPoints(h *Health) float64 { return float64(h.Points) }

func mostPointsFirst(h *Health) float64 { return -float64(h.Points) }

// Note is only ever passed to Spawn, so its values are moved by reflection.
type Note struct{ Text *int }

func TestSortingMovesWholeRows(t *testing.T) {
	const n = 3*storage.ChunkRows + 17
	random := rand.New(rand.NewPCG(1, 2))
	w := newWorld(t)
	health := archetype.Of[Health](w)
	bags := archetype.Of[Bag](w)
	all := archetype.NewQuery1[Health](w, archetype.IncludeDisabled())
	dynamic := archetype.DynamicOf(w)
	var entities []entity
	for i := range n {
		entities = append(entities, w.Spawn(Health{int32(i / 2)}, newBag(i), Odd{4: byte(i)}, Note{&i}))
		if i%7 == 0 {
			bags.Disable(entities[i])
		}
	}
	odds := archetype.ReadOf[Odd](w)
	notes, _ := dynamic.Lookup("github.com/colonnade-engine/colonnade/archetype_test.Note")

	for _, changes := range []int{0, 1, 30, 4 * n} {
		for range changes {
			health.Get(entities[random.IntN(n)]).Points = random.Int32N(n / 2)
		}
		want := entitiesOf(all)
		slices.SortStableFunc(want, func(a, b entity) int { return cmp.Compare(health.Get(a).Points, health.Get(b).Points) })
		all.SortBy(byPoints)
		runtime.GC()

		same(t, "the rows", entitiesOf(all), want...)
		must(t, w.Validate())
		for i, e := range entities {
			odd, _ := odds.Value(e)
			note, _ := dynamic.Value(e, notes.ID)
			equal(t, "the bag", bags.Get(e).number(), i)
			equal(t, "the bag is enabled", bags.Enabled(e), i%7 != 0)
			equal(t, "the odd value", odd, Odd{4: byte(i)})
			equal(t, "the note", *note.(Note).Text, i)
		}
	}
}

func TestSortingIsNoChange(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3*storage.ChunkRows)
	changed := archetype.NewQuery1[Health](w, archetype.Read[Health](), archetype.Changed[Health]())
	added := archetype.NewQuery1[Health](w, archetype.Read[Health](), archetype.Added[Health]())
	archetype.OnAdd(w, func(e entity, _ Health) { t.Errorf("OnAdd heard of %v", e) })
	archetype.OnRemove(w, func(e entity, _ Health) { t.Errorf("OnRemove heard of %v", e) })
	entitiesOf(changed)
	entitiesOf(added)

	archetype.Of[Health](w).Get(entities[5]) // its row will move to another chunk
	archetype.NewQuery1[Health](w).SortBy(mostPointsFirst)
	same(t, "changed", entitiesOf(changed), entities[5])
	same(t, "added", entitiesOf(added))
}

func TestAQueuedSortSeesTheEarlierCallsAndNotTheLater(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 2)
	all := archetype.NewQuery1[Health](w)
	var before, after entity
	w.Defer(func() {
		before = w.Spawn(Health{5})
		all.SortBy(mostPointsFirst)
		after = w.Spawn(Health{9})
		same(t, "the rows before the flush", entitiesOf(all), entities...)
	})
	same(t, "the rows", entitiesOf(all), before, entities[1], entities[0], after)
}

func TestSortingLeavesTablesWithoutAMatchAlone(t *testing.T) {
	w := newWorld(t)
	frozen := archetype.Of[Frozen](w)
	a, b := w.Spawn(Health{1}, Frozen{}), w.Spawn(Health{2}, Frozen{})
	thawed := archetype.NewQuery2[Health, Position](w, archetype.ReadOptional[Position](), archetype.Without[Frozen]())
	sort := func() {
		thawed.SortBy(func(h *Health, p *Position) float64 {
			equal(t, "the absent position", p, nil)
			return mostPointsFirst(h)
		})
	}
	all := archetype.NewQuery1[Health](w)

	frozen.Disable(a)
	frozen.Enable(a) // the query now lists the table, though no row matches
	sort()
	same(t, "the rows", entitiesOf(all), a, b)

	frozen.Disable(a)
	sort()
	same(t, "the rows", entitiesOf(all), b, a)
}

func TestMistakesInSortingAreNamed(t *testing.T) {
	w := newWorld(t)
	entities := spawnHealthy(w, 3)
	all := archetype.NewQuery1[Health](w)
	changed := archetype.NewQuery1[Health](w, archetype.Changed[Health]())
	viewed := archetype.NewQuery1[Health](archetype.NewReadOnlyStage(w, "the view"))
	spawning := func(h *Health) float64 {
		w.Spawn(Frozen{})
		return mostPointsFirst(h)
	}

	mentions(t, panicOf(func() { all.SortBy(nil) }), "SortBy", "nil")
	mentions(t, panicOf(func() { changed.SortBy(byPoints) }), "SortBy", "Changed")
	mentions(t, panicOf(func() { viewed.SortBy(byPoints) }), "SortBy", "the view may only read")
	mentions(t, panicOf(func() { all.SortBy(spawning) }), "a key function cannot change the world's structure")
	mentions(t, panicOf(func() { all.Parallel(func(archetype.Chunk1[Health]) { all.SortBy(byPoints) }) }), "SortBy", "parallel")

	var late entity
	mentions(t, panicOf(func() {
		w.Defer(func() {
			all.SortBy(func(*Health) float64 { panic("no key") })
			late = w.Spawn(Health{})
		})
	}), "no key")
	same(t, "the rows", entitiesOf(all), append(entities, late)...)
}

func TestAKeyFunctionSeesADisabledOptionalAsAbsent(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	var enabled, disabled []entity
	for i, e := range spawnHealthy(w, 2*storage.ChunkRows+5) {
		if i%3 == 0 {
			enabled = append(enabled, e)
		} else {
			health.Disable(e)
			disabled = append(disabled, e)
		}
	}
	all := archetype.NewQuery1[Health](w, archetype.ReadOptional[Health]())
	all.SortBy(func(h *Health) float64 {
		if h == nil {
			return 1
		}
		return 0
	})
	same(t, "the rows", entitiesOf(all), slices.Concat(enabled, disabled)...)
}
