package sparse_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/colonnade-engine/colonnade/storage/sparse"
)

func TestAStaleHandleCannotReachItsSuccessor(t *testing.T) {
	w := newWorld(t)
	h := sparse.Of[health](w)
	old := w.Spawn(health{1})
	w.Despawn(old)
	next := w.Spawn(health{2})
	equal(t, "handles", old.String()+" "+next.String()+" "+sparse.Entity{}.String(), "e1v1 e1v2 e0")
	try := func() {
		equal(t, "reached", w.Alive(old) || h.Has(old) || h.Get(old) != nil || h.Set(old, health{3}) || h.Remove(old) || w.Despawn(old), false)
	}
	try()
	for range sparse.NewQuery1[health](w).All() {
		try()
	}
	equal(t, "the successor", *h.Get(next), health{2})
}

func TestTagsAlone(t *testing.T) {
	const n = 2500
	w := newWorld(t)
	tagged := sparse.NewQuery1[frozen](w)
	h := sparse.Of[health](w)
	sparse.NewSpawner1[frozen](w).SpawnMany(n, nil)
	both := sparse.NewGroup2[frozen, health](w)
	h.SetAll(tagged, health{2})
	sum := 0
	for tag, value := range both.All() {
		equal(t, "the tag is nil", tag == nil, false)
		sum += int(value.Points)
	}
	h.RemoveAll(both)
	equal(t, "counts", [3]int{sum, tagged.Count(), both.Count()}, [3]int{2 * n, n, 0})
}

func TestTypesMadeLateKeepTheirIdentity(t *testing.T) {
	w := newWorld(t)
	h := sparse.Of[health](w)
	q := sparse.NewQuery1[health](w)
	e := w.Spawn(health{7})
	useTypes(w, 287) // the next type has health's bit
	late := sparse.Of[position](w)
	late.Set(e, position{X: 1})
	w.DespawnAll(sparse.NewQuery1[position](w, sparse.Without[health]()))
	equal(t, "values", float64(h.Get(e).Points)+late.Get(e).X, 8)
	w.DespawnAll(q)
	equal(t, "anything is left", late.Has(e) || q.Count() > 0, false)
}

func TestChangesInsideALoopWaitForItsEnd(t *testing.T) {
	w := newWorld(t)
	h := sparse.Of[health](w)
	tags := sparse.Of[frozen](w)
	g := sparse.NewGroup1[health](w, sparse.Without[frozen]())
	var entities, visited []sparse.Entity
	for i := range int32(5) {
		entities = append(entities, w.Spawn(health{i}))
	}
	paid := 0
	for row := range g.Rows() {
		e := row.Entity()
		visited = append(visited, e)
		tags.Set(e, frozen{})
		if w.Despawn(entities[3]) {
			paid++
		}
		child := w.Spawn(health{9})
		equal(t, "the queue shows", tags.Has(e) || !w.Alive(entities[3]) || h.Has(child) || w.Len() != 5, false)
		equal(t, "the child is alive", w.Alive(child), true)
		equal(t, "the row's pointer", row.Get(), h.Get(e))
	}
	equal(t, "each was visited once", slices.Equal(visited, entities), true)
	equal(t, "results", [3]int{paid, w.Len(), g.Count()}, [3]int{1, 9, 5})
}

func TestReplacingInsideALoopActsAtOnceUnlessARemovalIsQueued(t *testing.T) {
	w := newWorld(t)
	h := sparse.Of[health](w)
	e := w.Spawn(health{1})
	for value := range sparse.NewQuery1[health](w).All() {
		h.Set(e, health{2})
		h.Remove(e)
		h.Set(e, health{3})
		equal(t, "inside", *value, health{2})
		value.Points = 4
	}
	equal(t, "afterwards", *h.Get(e), health{3})
}

func TestRecoverEndsTheLoopsThatAPanicLeft(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(health{})
	q := sparse.NewQuery1[health](w)
	mentions(t, panicOf(func() {
		for range q.All() {
			for range q.Rows() {
				w.Despawn(e)
				panic("in the body")
			}
		}
	}), "in the body")
	mentions(t, w.Validate(), "call Recover")
	w.Recover()
	equal(t, "alive", w.Alive(e), false)
}

func TestAGroupCanBeAskedForTwice(t *testing.T) {
	w := newWorld(t)
	first := sparse.NewGroup2[position, health](w, sparse.Without[frozen]())
	second := sparse.NewGroup2[health, position](w, sparse.Without[frozen]())
	w.Spawn(position{X: 1}, health{2})
	ps, _ := first.Columns()
	hs, _ := second.Columns()
	equal(t, "values", ps[0].X+float64(hs[0].Points), 3)
}

func TestEmptyingASetAdmitsThoseThatItKeptOut(t *testing.T) {
	w := newWorld(t)
	g := sparse.NewGroup1[health](w, sparse.Without[frozen]())
	tags := sparse.Of[frozen](w)
	sparse.NewSpawner1[health](w).SpawnMany(3, nil)
	w.Spawn(frozen{})
	tags.SetAll(g, frozen{})
	equal(t, "members while frozen", g.Count(), 0)
	tags.RemoveAll(sparse.NewQuery1[frozen](w))
	equal(t, "members afterwards", g.Count(), 3)
}

func TestMisusePanicsBeforeAnythingChanges(t *testing.T) {
	inFill := func(change func(*sparse.World, sparse.Entity)) func(*sparse.World) {
		return func(w *sparse.World) {
			sparse.NewSpawner1[velocity](w).SpawnMany(1, func(_ int, entities []sparse.Entity, _ []velocity) {
				e := entities[0]
				defer func() { equal(t, "the velocity is there", sparse.Of[velocity](w).Has(e), true) }()
				change(w, e)
			})
		}
	}
	for want, misuse := range map[string]func(*sparse.World){
		"Spawn argument 2: it is nil;":                           func(w *sparse.World) { w.Spawn(health{}, nil) },
		"Spawn *sparse_test.health: a component cannot be a":     func(w *sparse.World) { w.Spawn(&health{}) },
		"Of error: a component cannot be a":                      func(w *sparse.World) { sparse.Of[error](w) },
		"Spawn sparse_test.health: the type is named twice;":     func(w *sparse.World) { w.Spawn(health{}, health{}) },
		"NewSpawner2 sparse_test.health: the type is named":      func(w *sparse.World) { sparse.NewSpawner2[health, health](w) },
		"NewQuery1 sparse_test.health: the type is named twice;": func(w *sparse.World) { sparse.NewQuery1[health](w, sparse.Without[health]()) },
		"NewQuery1 [sparse_test.health]: a term is the zero":     func(w *sparse.World) { sparse.NewQuery1[health](w, sparse.Term{}) },
		"NewGroup2 sparse_test.health: the group of [":           func(w *sparse.World) { sparse.NewGroup2[frozen, health](w) },
		"NewGroup1 sparse_test.health: the group of [":           func(w *sparse.World) { sparse.NewGroup1[health](w, sparse.With[frozen]()) },
		"DespawnAll query: it is nil":                            func(w *sparse.World) { w.DespawnAll(nil) },
		"SetAll query: it is nil, or belongs to another world;": func(w *sparse.World) {
			sparse.Of[health](w).SetAll(sparse.NewQuery1[health](sparse.NewWorld()), health{})
		},
		"SpawnMany -1: the count is negative": func(w *sparse.World) { sparse.NewSpawner1[health](w).SpawnMany(-1, nil) },
		"SpawnMany 2147483647: the count is":  func(w *sparse.World) { sparse.NewSpawner1[health](w).SpawnMany(1<<31-1, nil) },
		"Spawn in SpawnMany: fill may not":    inFill(func(w *sparse.World, _ sparse.Entity) { w.Spawn(health{}) }),
		"Despawn in SpawnMany: fill may not":  inFill(func(w *sparse.World, e sparse.Entity) { w.Despawn(e) }),
		"Set in SpawnMany: fill may not":      inFill(func(w *sparse.World, e sparse.Entity) { sparse.Of[health](w).Set(e, health{}) }),
		"Remove in SpawnMany: fill may not":   inFill(func(w *sparse.World, e sparse.Entity) { sparse.Of[velocity](w).Remove(e) }),
		"NewGroup1 [sparse_test.frozen]: it would move rows": func(w *sparse.World) {
			defer w.Recover()
			for range sparse.NewQuery1[health](w).All() {
				sparse.NewGroup1[frozen](w)
			}
		},
	} {
		w := newWorld(t)
		g := sparse.NewGroup1[health](w)
		w.Spawn(health{})
		mentions(t, panicOf(func() { misuse(w) }), "sparse: "+want)
		equal(t, want+" matches", g.Count(), 1)
		equal(t, want+" other entities", w.Len()-sparse.NewQuery1[velocity](w).Count(), 1)
	}
}

func TestValuesAreKeptWhileHeldAndThenLetGo(t *testing.T) {
	type holder struct{ Pointer *[64]int }
	type world = *sparse.World
	inLoop := func(w world, change func()) {
		for range sparse.NewQuery1[health](w).All() {
			change()
		}
	}
	for name, drop := range map[string]func(world, sparse.Handle[holder], sparse.Entity){
		"Remove":     func(_ world, h sparse.Handle[holder], e sparse.Entity) { h.Remove(e) },
		"Set":        func(_ world, h sparse.Handle[holder], e sparse.Entity) { h.Set(e, holder{}) },
		"Despawn":    func(w world, _ sparse.Handle[holder], e sparse.Entity) { w.Despawn(e) },
		"RemoveAll":  func(w world, h sparse.Handle[holder], _ sparse.Entity) { h.RemoveAll(sparse.NewQuery1[holder](w)) },
		"DespawnAll": func(w world, _ sparse.Handle[holder], _ sparse.Entity) { w.DespawnAll(sparse.NewQuery1[holder](w)) },
		"queued":     func(w world, h sparse.Handle[holder], e sparse.Entity) { inLoop(w, func() { h.Remove(e) }) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			h := sparse.Of[holder](w)
			e := w.Spawn(health{})
			w.Spawn(holder{})
			var watch weak.Pointer[[64]int]
			// The value passes through the queue, a swap, a cursor and an outgrown array.
			inLoop(w, func() {
				h.Set(e, holder{&[64]int{63: 7}})
				runtime.GC()
			})
			sparse.NewGroup2[holder, health](w)
			for value := range sparse.NewQuery1[holder](w, sparse.With[health]()).All() {
				watch = weak.Make(value.Pointer)
			}
			sparse.NewSpawner1[holder](w).SpawnMany(100, nil)
			runtime.GC()
			equal(t, "the value is kept", watch.Value() != nil && h.Get(e).Pointer[63] == 7, true)
			drop(w, h, e)
			runtime.GC()
			equal(t, "the value is let go", watch.Value() == nil, true)
		})
	}
}
