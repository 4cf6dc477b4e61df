package archetype_test

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"unsafe"
	"weak"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestStaleHandleCannotReachTheNewcomer(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	old := w.Spawn(Health{1})
	equal(t, "size of a handle", unsafe.Sizeof(old), 8)
	equal(t, "first Despawn", w.Despawn(old), true)
	newcomer := w.Spawn(Health{2})
	equal(t, "reused index", newcomer.Index(), old.Index())

	for _, e := range []archetype.Entity{old, {}} {
		if w.Alive(e) || health.Has(e) || health.Get(e) != nil || health.Set(e, Health{9}) || health.Remove(e) || w.Despawn(e) {
			t.Fatalf("%v acts as if it were alive", e)
		}
	}
	equal(t, "the newcomer's health", *health.Get(newcomer), Health{2})
}

func TestSetReplacesAPresentComponent(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{3}, Position{X: 1})
	archetype.Of[Health](w).Set(e, Health{5})
	got, _ := archetype.ReadOf[Health](w).Value(e)
	equal(t, "health", got, Health{5})
	equal(t, "rows", archetype.NewQuery2[Health, Position](w).Count(), 1)
}

func TestTagsAloneFillSeveralChunks(t *testing.T) {
	const n = 2*storage.ChunkRows + 7
	w := newWorld(t)
	health := archetype.Of[Health](w)
	frozen := archetype.NewQuery1[Frozen](w)
	for range n {
		w.Spawn(Frozen{})
	}
	for row := range frozen.Rows() {
		health.Set(row.Entity(), Health{1})
	}
	equal(t, "tagged with data", archetype.NewQuery1[Health](w, archetype.With[Frozen]()).Count(), n)
	for row := range frozen.Rows() {
		health.Remove(row.Entity())
	}

	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	other := newWorld(t)
	must(t, snapshot.Restore(other))
	rows := 0
	for chunk := range archetype.NewQuery1[Frozen](other, archetype.Without[Health]()).Chunks() {
		rows += len(chunk.Columns())
	}
	equal(t, "tags after a restore", rows, n)
}

func TestComponentTypesHaveNoCap(t *testing.T) {
	w := newWorld(t)
	old := archetype.NewQuery1[Health](w)
	health := archetype.Of[Health](w)
	spawnHealthy(w, storage.ChunkRows+1)
	equal(t, "matches at first", old.Count(), storage.ChunkRows+1)

	const types = 600
	var all []any
	for i := range types {
		value := reflect.New(reflect.ArrayOf(i+1, reflect.TypeFor[byte]())).Elem()
		value.Index(i).SetUint(uint64(i%255 + 1))
		all = append(all, value.Interface())
		w.Spawn(value.Interface(), Health{})
	}
	everything := w.Spawn(all...)
	health.Set(everything, Health{})
	equal(t, "matches of the old query", old.Count(), storage.ChunkRows+1+types+1)

	checkArray[[17]byte](t, w, everything)
	checkArray[[65]byte](t, w, everything)
	checkArray[[129]byte](t, w, everything)
	checkArray[[257]byte](t, w, everything)
	checkArray[[600]byte](t, w, everything)
}

func checkArray[T any](t *testing.T, w *archetype.World, e archetype.Entity) {
	t.Helper()
	value := reflect.ValueOf(*archetype.Of[T](w).Get(e))
	last := value.Len() - 1
	equal(t, fmt.Sprint("last byte of ", value.Type()), value.Index(last).Uint(), uint64(last%255+1))
	equal(t, fmt.Sprint("entities with ", value.Type()), archetype.NewQuery1[T](w).Count(), 2)
}

func TestAnyTypeCanBeAComponent(t *testing.T) {
	w := newWorld(t)
	archetype.Register[*Position](w, "Target")
	target := &Position{X: 4}
	called := false
	e := w.Spawn(target, "name", 7, []int{1}, func() { called = true }, [1 << 16]byte{9})
	archetype.Of[fmt.Stringer](w).Set(e, e)

	row, ok := archetype.NewQuery7[*Position, string, int, []int, func(), [1 << 16]byte, fmt.Stringer](w).Single()
	equal(t, "found", ok, true)
	pointer, text, number, numbers, fn, large, stringer := row.Get()
	(*fn)()
	if *pointer != target || *text != "name" || *number != 7 || (*numbers)[0] != 1 || !called || large[0] != 9 || (*stringer).String() != "e1v1" {
		t.Fatal("a value changed on its way through the world")
	}
}

func TestPointersSurviveCollection(t *testing.T) {
	var stop atomic.Bool
	done := make(chan struct{})
	go func() {
		for !stop.Load() {
			runtime.GC()
		}
		close(done)
	}()
	defer func() { stop.Store(true); <-done }()

	// Entities are spawned before any generic call, so the first moves use reflection.
	w := newWorld(t)
	frozen := archetype.Of[Frozen](w)
	var entities []archetype.Entity
	for i := range storage.ChunkRows + 50 {
		entities = append(entities, w.Spawn(newBag(i)))
	}
	for _, e := range entities {
		frozen.Set(e, Frozen{})
	}
	bags := archetype.Of[Bag](w)
	query := archetype.NewQuery1[Bag](w)
	for round := range 6 {
		for row := range query.Rows() {
			n := row.Get().number()
			frozen.Remove(row.Entity())
			bags.Set(row.Entity(), newBag(n+1))
		}
		for i, e := range entities {
			frozen.Set(e, Frozen{})
			equal(t, "bag", bags.Get(e).number(), i+round+1)
		}
	}
}

func TestDroppedValuesAreCollected(t *testing.T) {
	type Holder struct{ Large *[64]int }
	w := newWorld(t)
	holders := archetype.Of[Holder](w)
	query := archetype.NewQuery1[Holder](w)
	var watched []weak.Pointer[[64]int]
	hold := func() Holder {
		h := Holder{new([64]int)}
		watched = append(watched, weak.Make(h.Large))
		return h
	}
	a := w.Spawn(hold())
	b := w.Spawn(hold())
	c := w.Spawn(hold())
	holders.Remove(a)
	archetype.Of[Frozen](w).Set(b, Frozen{})
	for range query.All() {
		holders.Set(a, hold())
		w.Despawn(w.Spawn(hold()))
	}
	for _, e := range []archetype.Entity{a, b, c} {
		w.Despawn(e)
	}
	archetype.OnSet(w, func(entity, Holder, Holder) {})
	archetype.NewSpawner1[Holder](w).SpawnMany(storage.ChunkRows, storetest.Each1(func(_ int, e entity, h *Holder) { a, *h = e, hold() }))
	holders.Set(a, hold())
	holders.RemoveAll(query)
	runtime.GC()
	for i, pointer := range watched {
		if pointer.Value() != nil {
			t.Errorf("value %d is still reachable", i)
		}
	}
}

func TestOrderIgnoresHistory(t *testing.T) {
	shapes := [][]any{{Velocity{}}, {}, {Frozen{}, Velocity{}}, {Position{}}, {Frozen{}}}
	order := func(w *archetype.World, query *archetype.Query1[Health], sequence ...int) (points []int32) {
		for _, i := range sequence {
			w.Spawn(append(shapes[i], Health{int32(i)})...)
			query.Count() // so that it meets the tables one by one
		}
		for h := range query.All() {
			points = append(points, h.Points)
		}
		return points
	}
	first := newWorld(t)
	second := newWorld(t)
	query := archetype.NewQuery1[Health](first)
	byName := []int32{4, 2, 1, 3, 0}
	for _, got := range [][]int32{order(first, query, 0, 1, 2, 3, 4), order(second, archetype.NewQuery1[Health](second), 3, 4, 2, 0, 1)} {
		if !slices.Equal(got, byName) {
			t.Errorf("order = %v, want %v", got, byName)
		}
	}
	archetype.Register[Velocity](first, "A")
	if got, want := order(first, query), []int32{2, 0, 4, 1, 3}; !slices.Equal(got, want) {
		t.Errorf("order after Register = %v, want %v", got, want)
	}
}

func TestMisuseExplainsItselfAndChangesNothing(t *testing.T) {
	type outerTwin = Health
	type Health struct{}
	sealed := func(w *archetype.World) *archetype.Stage {
		stage := archetype.NewStage(w, "Move", "Move")
		stage.Seal()
		return stage
	}
	for want, misuse := range map[string]func(w *archetype.World){
		"Spawn *archetype_test.Position: it is a pointer":  func(w *archetype.World) { w.Spawn(Velocity{}, &Position{}) },
		"Spawn archetype_test.Position: an entity has one": func(w *archetype.World) { w.Spawn(Position{}, Position{}) },
		"unknown tag \"lnik\"": func(w *archetype.World) {
			w.Spawn(struct {
				To entity `colonnade:"lnik"`
			}{})
		},
		"the link To has type int": func(w *archetype.World) {
			w.Spawn(struct {
				To int `colonnade:"link"`
			}{})
		},
		"it has two links": func(w *archetype.World) {
			w.Spawn(struct {
				A, B entity `colonnade:"link"`
			}{})
		},
		"use Value and Set":              func(w *archetype.World) { archetype.Of[Parent](w).Get(entity{}) },
		"add archetype.Read for it":      func(w *archetype.World) { archetype.NewQuery1[Parent](w) },
		"it has no link":                 func(w *archetype.World) { archetype.RelationOf[Odd](w) },
		"the function is nil":            func(w *archetype.World) { archetype.OnAdd[Odd](w, nil) },
		"belongs to another world":       func(w *archetype.World) { w.DespawnAll(archetype.NewQuery1[Odd](archetype.NewWorld())) },
		"SpawnMany -1":                   func(w *archetype.World) { archetype.NewSpawner1[Odd](w).SpawnMany(-1, nil) },
		"no term but Without":            func(w *archetype.World) { archetype.NewBundle1[Odd](w, archetype.With[Bag]()) },
		"both set and removed":           func(w *archetype.World) { archetype.NewBundle1[Odd](w, archetype.Without[Odd]()) },
		"Instantiate a prefab":           func(w *archetype.World) { w.Instantiate(nil) },
		"Compact the world":              func(w *archetype.World) { w.Defer(w.Compact) },
		"Spawn nil":                      func(w *archetype.World) { w.Spawn(nil) },
		"another type is named":          func(w *archetype.World) { w.Spawn(outerTwin{}, Health{}) },
		"NewSpawner2 archetype_test.Odd": func(w *archetype.World) { archetype.NewSpawner2[Odd, Odd](w) },
		"names it twice":                 func(w *archetype.World) { archetype.NewQuery2[Odd, Odd](w) },
		"the query's own components":     func(w *archetype.World) { archetype.NewQuery1[Odd](w, archetype.Optional[Bag]()) },
		"both required and excluded":     func(w *archetype.World) { archetype.NewQuery1[Odd](w, archetype.Without[Odd]()) },
		"the term is empty":              func(w *archetype.World) { archetype.NewQuery1[Odd](w, archetype.Term{}) },
		"the name is empty":              func(w *archetype.World) { archetype.Register[Odd](w, "") },
		"Odd is already named":           func(w *archetype.World) { archetype.Register[Odd](w, "A"); archetype.Register[Bag](w, "A") },
		"it is already named":            func(w *archetype.World) { archetype.Register[Odd](w, "A"); archetype.Register[Odd](w, "B") },
		"mover is already running": func(w *archetype.World) {
			stage := archetype.NewStage(w, "mover", "mover")
			stage.Seal()
			archetype.Register[Odd](stage, "A")
		},
		"under a running loop":                      func(w *archetype.World) { w.Defer(func() { archetype.Register[Odd](w, "A") }) },
		"already holds another type":                func(w *archetype.World) { archetype.Variable[int](w, "v"); archetype.Variable[bool](w, "v") },
		"SetWorkers 0":                              func(w *archetype.World) { w.SetWorkers(0) },
		"Move is already running":                   func(w *archetype.World) { archetype.ReadOf[Odd](sealed(w)) },
		"Of archetype_test.Odd: Draw may only read": func(w *archetype.World) { archetype.Of[Odd](archetype.NewReadOnlyStage(w, "Draw")) },
		"Despawn e0: Draw may only read":            func(w *archetype.World) { archetype.NewReadOnlyStage(w, "Draw").Despawn(archetype.Entity{}) },
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t)
			mentions(t, panicOf(func() { misuse(w) }), "archetype: ", want, "; ")
			equal(t, "entities", w.Len(), 0)
		})
	}
}
