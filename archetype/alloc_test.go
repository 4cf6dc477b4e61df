package archetype_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestNothingAllocatesOnceWarm(t *testing.T) {
	const n = 5 * storage.ChunkRows
	w := newWorld(t)
	w.SetWorkers(2)
	spawner := archetype.NewSpawner3[Position, Velocity, string](w)
	health := archetype.Of[Health](w)
	pairs := archetype.NewQuery2[Position, Velocity](w)
	wide := archetype.NewQuery4[Position, Velocity, string, Health](w, archetype.Optional[Health]())
	entities := make([]archetype.Entity, n)
	spawn := func() {
		for i := range entities {
			entities[i] = spawner.Spawn(Position{}, Velocity{1, 1}, "name")
		}
	}
	despawn := func() {
		for _, e := range entities {
			w.Despawn(e)
		}
	}
	add := func() {
		for _, e := range entities {
			health.Set(e, Health{1})
		}
	}
	remove := func() {
		for _, e := range entities {
			health.Remove(e)
		}
	}
	move := func(chunk archetype.Chunk2[Position, Velocity]) {
		ps, vs := chunk.Columns()
		for i := range ps {
			ps[i].X += vs[i].X
		}
	}
	type mover struct {
		Position
		Velocity
		Name
	}
	movers := archetype.NewStructSpawner[mover](w)
	named := archetype.NewQuery1[Name](w)
	boxed := []any{Position{}, Name("boxed")}
	spawnOthers := func() {
		movers.Spawn(mover{Name: "one"})
		movers.SpawnMany(n, func(_ int, _ []entity, values []mover) { values[0].Name = "first" })
		w.Spawn(boxed...)
		w.DespawnAll(named)
	}
	positions := archetype.Of[Position](w)
	byX := func(p *Position, _ *Velocity) float64 { return p.X }
	shuffleAndSort := func() {
		for i, p := range positions.GetMany(entities) {
			p.X = float64((int(p.X) + i*i) % n)
		}
		pairs.SortBy(byX)
	}
	spawn()

	for name, work := range map[string]func(){
		"All": func() {
			for p, v := range pairs.All() {
				p.X += v.X
			}
		},
		"Rows": func() {
			for row := range pairs.Rows() {
				p, v := row.Get()
				p.X += v.X
			}
		},
		"wide Rows": func() {
			for row := range wide.Rows() {
				p, v, _, _ := row.Get()
				p.X += v.X
			}
		},
		"Chunks": func() {
			for chunk := range pairs.Chunks() {
				move(chunk)
			}
		},
		"Single": func() {
			pairs.Single()
			if testing.CoverMode() == "" { // counters stop the inlining that this needs
				wide.Single()
			}
		},
		"Parallel":                 func() { pairs.Parallel(move) },
		"other spawns":             spawnOthers,
		"other queued spawns":      func() { w.Defer(spawnOthers) },
		"look up and sort":         shuffleAndSort,
		"despawn and spawn":        func() { despawn(); spawn() },
		"add and remove":           func() { add(); remove() },
		"queued despawn and spawn": func() { w.Defer(despawn); w.Defer(spawn) },
		"queued add and remove":    func() { w.Defer(add); w.Defer(remove) },
	} {
		work()
		if allocations := allocs.PerRun(5, work); allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}

func TestPlainSnapshotsDoNotAllocateOnceWarm(t *testing.T) {
	w := newWorld(t)
	spawnHealthy(w, 3*storage.ChunkRows)
	w.Spawn(Position{}, Frozen{})
	*archetype.Variable[int](w, "score") = 3
	var snapshot archetype.Snapshot
	equal(t, "allocations", allocs.PerRun(5, func() {
		must(t, snapshot.Take(w))
		must(t, snapshot.Restore(w))
	}), 0)
}

func TestFeaturesDoNotAllocateOnceWarm(t *testing.T) {
	const n = 2*storage.ChunkRows + 9
	w := newWorld(t)
	spawner := archetype.NewSpawner2[Position, Velocity](w)
	health := archetype.Of[Health](w)
	parents := archetype.Of[Parent](w)
	movers := archetype.NewQuery2[Position, Velocity](w)
	changed := archetype.NewQuery1[Position](w, archetype.Changed[Position]())
	removals := archetype.NewRemovals[Health](w)
	bundle := archetype.NewBundle2[Odd, Frozen](w)
	buffers := archetype.Of[archetype.Buffer[int]](w)
	archetype.OnAdd(w, func(e entity, _ Health) { w.Disable(e); w.Enable(e) })
	archetype.OnSet(w, func(entity, Health, Health) {})
	var last entity
	var snapshot archetype.Snapshot

	work := func() {
		spawner.SpawnMany(n, func(_ int, made []entity, _ []Position, _ []Velocity) { last = made[len(made)-1] })
		health.SetAll(movers, Health{1})
		health.Set(last, Health{2})
		health.RemoveAll(movers)
		bundle.Set(last, Odd{}, Frozen{})
		parents.Set(spawner.Spawn(Position{}, Velocity{}), Parent{last})
		buffers.Set(last, archetype.NewBuffer(1, 2, 3, 4))
		w.Clone(last)
		for range changed.All() {
			sink++
		}
		for range removals.All() {
			sink++
		}
		w.DespawnAll(movers)
	}
	for name, work := range map[string]func(){
		"at once": work,
		"queued":  func() { w.Defer(work) },
		"rewound": func() {
			w.DespawnAll(movers)
			parents.Set(spawner.Spawn(Position{}, Velocity{}), Parent{spawner.Spawn(Position{}, Velocity{})})
			for range removals.All() {
				sink++
			}
			must(t, snapshot.Take(w))
			must(t, snapshot.Restore(w))
		},
	} {
		work()
		work()
		if allocations := allocs.PerRun(5, work); allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}
