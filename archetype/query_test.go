package archetype_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestFilters(t *testing.T) {
	w := newWorld(t)
	with := archetype.NewQuery1[Health](w, archetype.With[Frozen]())
	without := archetype.NewQuery1[Health](w, archetype.Without[Frozen](), archetype.Read[Health]())
	optional := archetype.NewQuery2[Health, Position](w, archetype.Optional[Position]())
	w.Spawn(Health{1})
	w.Spawn(Health{2}, Frozen{})
	w.Spawn(Health{4}, Position{X: 4})
	w.Spawn(Position{X: 8}, Frozen{})

	sum := func(q *archetype.Query1[Health]) (points int32) {
		for h := range q.All() {
			points += h.Points
		}
		return points
	}
	equal(t, "With", sum(with), 2)
	equal(t, "Without", sum(without), 5)
	equal(t, "Optional", optional.Count(), 3)
	for row := range optional.Rows() {
		h, p := row.Get()
		equal(t, "has a position", p != nil, h.Points == 4)
	}
}

// The compiler deletes a nil check on the result of pointer arithmetic, so each
// form is tried with its checks inlined into the loop.
func TestAbsentOptionalsAreNilInEveryRow(t *testing.T) {
	w := newWorld(t)
	spawnHealthy(w, 3)
	optional := []archetype.Term{archetype.Optional[Position](), archetype.Optional[Odd](), archetype.Optional[Bag]()}
	nils := 0
	for p := range archetype.NewQuery1[Position](w, optional[0]).All() {
		if p == nil {
			nils++
		}
	}
	for p, o := range archetype.NewQuery2[Position, Odd](w, optional[:2]...).All() {
		if p == nil && o == nil {
			nils++
		}
	}
	for row := range archetype.NewQuery3[Position, Odd, Bag](w, optional...).Rows() {
		if p, o, b := row.Get(); p == nil && o == nil && b == nil {
			nils++
		}
	}
	for row := range archetype.NewQuery4[Position, Health, Odd, Bag](w, optional...).Rows() {
		if p, h, o, b := row.Get(); p == nil && h != nil && o == nil && b == nil {
			nils++
		}
	}
	equal(t, "rows with every optional nil", nils, 4*3)
}

func TestQueryNestsInItself(t *testing.T) {
	w := newWorld(t)
	spawnHealthy(w, 3)
	w.Spawn(Health{3}, Frozen{})
	query := archetype.NewQuery1[Health](w)
	pairs := map[[2]Health]bool{}
	for a := range query.All() {
		w.Spawn(Health{9}, Odd{}) // a new table, which neither loop may see
		for b := range query.All() {
			pairs[[2]Health{*a, *b}] = true
		}
	}
	equal(t, "pairs", len(pairs), 16)
	equal(t, "matches afterwards", query.Count(), 8)
}

func TestSingle(t *testing.T) {
	w := newWorld(t)
	query := archetype.NewQuery2[Health, Position](w, archetype.Optional[Position]())
	found := func() bool { _, ok := query.Single(); return ok }
	equal(t, "with no match", found(), false)
	e := w.Spawn(Health{4})
	row, _ := query.Single()
	if h, p := row.Get(); row.Entity() != e || h.Points != 4 || p != nil {
		t.Fatalf("Single gave %v with %v and %v", row.Entity(), h, p)
	}
	other := w.Spawn(Health{}, Frozen{})
	equal(t, "with matches in two tables", found(), false)
	archetype.Of[Frozen](w).Remove(other)
	equal(t, "with two matches in one table", found(), false)
}

// The wrappers come from one template, so the widest stands for those between.
func TestEightComponents(t *testing.T) {
	const n = storage.ChunkRows + 3
	w := newWorld(t)
	spawner := archetype.NewSpawner8[int8, int16, int32, int64, float32, float64, Odd, Position](w)
	spawn := func(i int) {
		spawner.Spawn(int8(i%100), int16(i), int32(i), int64(i), float32(i), float64(i), Odd{4: 1}, Position{Y: float64(i)})
	}
	for i := range n / 2 {
		spawn(i)
	}
	w.Defer(func() {
		for i := n / 2; i < n; i++ {
			spawn(i)
		}
	})
	query := archetype.NewQuery8[Position, Odd, float64, float32, int64, int32, int16, int8](w)
	i := 0
	for row := range query.Rows() {
		a, b, c, d, e, f, g, h := row.Get()
		got := [...]int{int(row.Entity().Index()) - 1, int(a.Y), i * int(b[4]), int(*c), int(*d), int(*e), int(*f), int(*g), i/100*100 + int(*h)}
		equal(t, "row", got, [...]int{i, i, i, i, i, i, i, i, i})
		i++
	}
	equal(t, "rows", i, n)
	for chunk := range query.Chunks() {
		_, _, _, _, _, _, g, _ := chunk.Columns()
		equal(t, "a chunk's last row", int(g[chunk.Len()-1]), int(chunk.Entities()[chunk.Len()-1].Index())-1)
	}
}

func TestParallelVisitsEveryRowOnce(t *testing.T) {
	const n, rounds = 9*storage.ChunkRows + 5, 20
	for _, workers := range []int{1, 2, 8} {
		w := newWorld(t)
		w.SetWorkers(workers)
		entities := spawnHealthy(w, n)
		w.Spawn(Position{X: 1})
		query := archetype.NewQuery1[Health](w)
		health := archetype.Of[Health](w)
		inner := archetype.NewQuery1[Position](w) // stale when the bodies first meet it
		for range rounds {
			query.Parallel(func(chunk archetype.Chunk1[Health]) {
				for i, e := range chunk.Entities() {
					for p := range inner.All() {
						health.Set(e, Health{chunk.Columns()[i].Points + int32(p.X)})
					}
				}
			})
		}
		for i, e := range entities {
			equal(t, "points", health.Get(e).Points, int32(i+rounds))
		}
	}
}

// meet blocks until two bodies are running at once, and reports whether that happened.
func meet(arrived *atomic.Int32, both chan struct{}) bool {
	if arrived.Add(1) == 2 {
		close(both)
	}
	select {
	case <-both:
		return true
	case <-time.After(time.Minute):
		return false
	}
}

func TestParallelUsesAnotherGoroutineAndPassesOnItsPanic(t *testing.T) {
	w := newWorld(t)
	w.SetWorkers(2)
	spawnHealthy(w, 2*storage.ChunkRows)
	for chunkNumber := range int32(2) { // whichever of the two the helper gets
		var arrived atomic.Int32
		both := make(chan struct{})
		cause := errors.New("the cause")
		got := panicOf(func() {
			archetype.NewQuery1[Health](w).Parallel(func(chunk archetype.Chunk1[Health]) {
				if meet(&arrived, both) && chunk.Columns()[0].Points == chunkNumber*storage.ChunkRows {
					panic(cause)
				}
			})
		})
		if err, _ := got.(error); !errors.Is(err, cause) {
			t.Fatalf("Parallel panicked with %v", got)
		}
	}
}

func TestParallelRefusesStructuralChanges(t *testing.T) {
	w := newWorld(t)
	e := spawnHealthy(w, 3*storage.ChunkRows)[0]
	frozen := archetype.Of[Frozen](w)
	spawner := archetype.NewSpawner1[Odd](w)
	query := archetype.NewQuery1[Health](w)
	for want, change := range map[string]func(){
		"Spawn entities":                    func() { w.Spawn(Bag{}) },
		"Spawn entities:":                   func() { spawner.Spawn(Odd{}) },
		"Despawn e1v1":                      func() { w.Despawn(e) },
		"Set e1v1 archetype_test.Frozen":    func() { frozen.Set(e, Frozen{}) },
		"Remove e1v1 archetype_test.Frozen": func() { frozen.Remove(e) },
		"Of archetype_test.Bag":             func() { archetype.Of[Bag](w) },
	} {
		mentions(t, panicOf(func() { query.Parallel(func(archetype.Chunk1[Health]) { change() }) }), want, "parallel loop")
	}
	equal(t, "entities", w.Len(), 3*storage.ChunkRows)
}

func TestParallelNestsAndServesSeveralWorlds(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		w := newWorld(t)
		w.SetWorkers(3)
		spawnHealthy(w, 4*storage.ChunkRows)
		group.Go(func() {
			var pairs atomic.Int32
			query := archetype.NewQuery1[Health](w)
			query.Parallel(func(archetype.Chunk1[Health]) {
				query.Parallel(func(archetype.Chunk1[Health]) { pairs.Add(1) })
			})
			if pairs.Load() != 16 {
				t.Errorf("%d pairs of chunks, want 16", pairs.Load())
			}
		})
	}
	group.Wait()
}

func TestParallelSetOnAnEntityWithAPendingDespawnReportsFalse(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(Health{})
	health := archetype.Of[Health](w)
	query := archetype.NewQuery1[Health](w)
	w.Defer(func() {
		w.DespawnAll(query)
		query.Parallel(func(archetype.Chunk1[Health]) { equal(t, "Set", health.Set(e, Health{1}), false) })
	})
}

// A loop over a large table runs across chunks whose blocks lie end to end.
func TestALongLoopVisitsEachRowOnce(t *testing.T) {
	const n = 40*storage.ChunkRows + 5
	w := newWorld(t)
	stage := archetype.NewStage(w, "system", "system")
	var tally archetype.Tally
	stage.SetTally(&tally)
	q := archetype.NewQuery4[Health, Frozen, Velocity, Odd](stage, archetype.Optional[Velocity]())
	spawner := archetype.NewSpawner3[Health, Frozen, Odd](w)
	var entities []entity
	for i := range n {
		entities = append(entities, spawner.Spawn(Health{int32(i)}, Frozen{}, Odd{4: byte(i)}))
		w.Spawn(Health{}) // another table grows at the same time
	}

	visit := func(last int, at func(int)) {
		i := 0
		for row := range q.Rows() {
			health, frozen, velocity, odd := row.Get()
			if row.Entity() != entities[i] || int(health.Points) != i || frozen == nil || velocity != nil || odd[4] != byte(i) {
				t.Fatalf("row %d is %v with %v and %v", i, row.Entity(), health, odd)
			}
			at(i)
			if i == last {
				break
			}
			i++
		}
	}
	visit(n, func(int) {})
	equal(t, "the tally", tally, archetype.Tally{Rows: n, Stretches: 41})

	const last = 21*storage.ChunkRows + 3
	tally = archetype.Tally{}
	var changed *archetype.Query1[Odd]
	visit(last, func(i int) {
		if i == last { // tracking begins, and what has changed so far is read, in the middle of the loop
			changed = archetype.NewQuery1[Odd](w, archetype.Read[Odd](), archetype.Changed[Odd]())
			entitiesOf(changed)
		}
	})
	equal(t, "the tally after a break", tally, archetype.Tally{Rows: last + 1, Stretches: 22})
	marked := entitiesOf(changed)
	equal(t, "the last row that was marked", marked[len(marked)-1], entities[last])
}

func TestTrackingMayBeginInALoopOverScatteredRows(t *testing.T) {
	w := newWorld(t)
	for i, e := range spawnHealthy(w, 2*storage.ChunkRows) {
		if i%2 == 1 {
			w.Disable(e)
		}
	}
	var changed *archetype.Query1[Health]
	for health := range archetype.NewQuery1[Health](w).All() {
		if changed == nil {
			changed = archetype.NewQuery1[Health](w, archetype.Read[Health](), archetype.Changed[Health]())
			entitiesOf(changed)
		}
		health.Points++
	}
	equal(t, "the changed rows", changed.Count(), storage.ChunkRows)
}
