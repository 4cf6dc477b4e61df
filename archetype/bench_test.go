package archetype_test

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

// These measure the ECS against itself; the bench module compares it with others. Those
// that report a ratio time both sides in alternation, and compare their best rounds.

const million = 1 << 20

var sink float64

// best is the shortest of several timings.
type best time.Duration

func (b *best) time(work func()) {
	start := time.Now()
	work()
	if took := best(time.Since(start)); *b == 0 || took < *b {
		*b = took
	}
}

func (b best) per(n int) float64 { return float64(b) / float64(n) }

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func spawnMovers(w *archetype.World, entities []entity) {
	spawner := archetype.NewSpawner2[Position, Velocity](w)
	for i := range entities {
		entities[i] = spawner.Spawn(Position{1, 1}, Velocity{1, 1})
	}
}

func moveAll(q *archetype.Query2[Position, Velocity]) {
	for p, v := range q.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func sumAll(q *archetype.Query1[Position]) {
	sum := 0.0
	for p := range q.All() {
		sum += p.X
	}
	sink = sum
}

func BenchmarkTenChangedOfAMillion(b *testing.B) {
	w := archetype.NewWorld()
	entities := make([]entity, million)
	spawnMovers(w, entities)
	positions := archetype.Of[Position](w)
	random := rand.New(rand.NewPCG(1, 1))
	all := archetype.NewQuery1[Position](w, archetype.Read[Position]())
	changed := archetype.NewQuery1[Position](w, archetype.Read[Position](), archetype.Changed[Position]())
	sumAll(changed)
	var full, few best
	for b.Loop() {
		for i := range 10 { // in ten different chunks
			positions.Get(entities[i*million/10+random.IntN(million/20)]).X = 1
		}
		few.time(func() { sumAll(changed) })
		if sink != 10 {
			b.Fatalf("%v entities changed", sink)
		}
		full.time(func() { sumAll(all) })
	}
	b.ReportMetric(float64(few), "changed-ns")
	b.ReportMetric(float64(full)/float64(few), "times-faster")
}

func BenchmarkBytesBeyondComponents(b *testing.B) {
	entities := make([]entity, 1_000_000)
	for b.Loop() {
		before := heapBytes()
		w := archetype.NewWorld()
		spawnMovers(w, entities)
		b.ReportMetric((heapBytes()-before)/float64(w.Len())-32, "B/entity")
	}
	runtime.KeepAlive(entities)
}

// distinctValues returns 16-byte values of n different types.
func distinctValues(n int) (values []any) {
	for i := range n {
		t := reflect.StructOf([]reflect.StructField{{Name: "F" + strconv.Itoa(i), Type: reflect.TypeFor[Position]()}})
		values = append(values, reflect.Zero(t).Interface())
	}
	return values
}

// spawnTables makes one-entity tables of four types each, and returns the entities.
func spawnTables(w *archetype.World, values []any, tables int, common ...any) (entities []entity) {
	random := rand.New(rand.NewPCG(1, 1))
	taken := map[[4]int]bool{}
	for len(entities) < tables {
		pick := [4]int(random.Perm(len(values)))
		slices.Sort(pick[:])
		if !taken[pick] {
			taken[pick] = true
			entities = append(entities, w.Spawn(append(common, values[pick[0]], values[pick[1]], values[pick[2]], values[pick[3]])...))
		}
	}
	return entities
}

func BenchmarkTenThousandTables(b *testing.B) {
	values := distinctValues(64)
	for b.Loop() {
		before := heapBytes()
		w := archetype.NewWorld()
		spawnTables(w, values, 10_000)
		b.ReportMetric((heapBytes()-before)/1e6, "MB")
		if tables := w.Stats().Tables; tables != 10_000 {
			b.Fatalf("%d tables", tables)
		}
	}
}

// BenchmarkThousandTypes does the same work in a world of a thousand types and in one of ten.
func BenchmarkThousandTypes(b *testing.B) {
	const n = 1 << 14
	build := func(types, tables int) (work func()) {
		w := archetype.NewWorld()
		entities := make([]entity, n)
		spawnTables(w, distinctValues(types), tables)
		spawnMovers(w, entities)
		movers := archetype.NewQuery2[Position, Velocity](w)
		health := archetype.Of[Health](w)
		if got := w.Stats().Components; got < types {
			b.Fatalf("%d types", got)
		}
		return func() {
			moveAll(movers)
			for _, e := range entities {
				health.Set(e, Health{1})
			}
			for _, e := range entities {
				health.Remove(e)
			}
		}
	}
	few := build(10, 20)
	before := heapBytes()
	many := build(1000, 4000)
	megabytes := (heapBytes() - before) / 1e6
	var withFew, withMany best
	for b.Loop() {
		withFew.time(few)
		withMany.time(many)
	}
	b.ReportMetric(megabytes, "MB")
	b.ReportMetric(float64(withMany)/float64(withFew), "times-ten-types")
}

// BenchmarkTenMillion spawns one at a time into a new world, and then loops.
func BenchmarkTenMillion(b *testing.B) {
	sizes := [2]int{1_000_000, 10_000_000}
	entities := make([]entity, sizes[1])
	var spawning, moving [2]best
	for b.Loop() {
		for i, n := range sizes {
			debug.FreeOSMemory() // so that both sizes pay for fresh pages
			w := archetype.NewWorld()
			spawning[i].time(func() { spawnMovers(w, entities[:n]) })
			movers := archetype.NewQuery2[Position, Velocity](w)
			for range 5 {
				moving[i].time(func() { moveAll(movers) })
			}
		}
	}
	b.ReportMetric(spawning[1].per(sizes[1]), "spawn-ns/entity")
	b.ReportMetric(spawning[1].per(sizes[1])/spawning[0].per(sizes[0]), "spawn-times-a-million")
	b.ReportMetric(moving[1].per(sizes[1]), "loop-ns/entity")
	b.ReportMetric(moving[1].per(sizes[1])/moving[0].per(sizes[0]), "loop-times-a-million")
}

func BenchmarkBatches(b *testing.B) {
	const n = 1 << 14
	w := archetype.NewWorld()
	spawner := archetype.NewSpawner2[Position, Velocity](w)
	health := archetype.Of[Health](w)
	movers := archetype.NewQuery2[Position, Velocity](w)
	var spawn, change, despawn best
	for b.Loop() {
		spawn.time(func() {
			spawner.SpawnMany(n, func(first int, _ []entity, ps []Position, vs []Velocity) {
				for i := range ps {
					ps[i].X, vs[i].X = float64(first+i), 1
				}
			})
		})
		change.time(func() { health.SetAll(movers, Health{1}); health.RemoveAll(movers) })
		despawn.time(func() { w.DespawnAll(movers) })
	}
	b.ReportMetric(spawn.per(n), "spawn-ns/entity")
	b.ReportMetric(change.per(n), "add-remove-ns/entity")
	b.ReportMetric(despawn.per(n), "despawn-ns/entity")
}

// BenchmarkUnusedFeatures compares a plain world with one in which other entities use every
// feature. The loop, the look-up and the moves that it times concern none of those.
func BenchmarkUnusedFeatures(b *testing.B) {
	const n = 1 << 14
	var times [2][3]best
	var work [2][3]func()
	for i := range work {
		w := archetype.NewWorld()
		entities := make([]entity, n)
		if i == 1 {
			e := w.Spawn(Odd{}, Parent{w.Spawn()})
			archetype.Of[Odd](w).Disable(e)
			archetype.OnRemove(w, func(entity, Odd) {})
			archetype.NewRemovals[Odd](w)
			archetype.NewQuery1[Odd](w, archetype.Changed[Odd](), archetype.Added[Odd]())
		}
		spawnMovers(w, entities)
		movers := archetype.NewQuery2[Position, Velocity](w)
		positions := archetype.Of[Position](w)
		health := archetype.Of[Health](w)
		work[i] = [3]func(){
			func() { moveAll(movers) },
			func() {
				for _, e := range entities {
					positions.Get(e).X++
				}
			},
			func() {
				for _, e := range entities {
					health.Set(e, Health{})
					w.Despawn(e)
				}
				spawnMovers(w, entities)
			},
		}
	}
	for b.Loop() {
		for step := range 6 {
			times[step%2][step/2].time(work[step%2][step/2])
		}
	}
	for i, name := range []string{"loop", "get", "churn"} {
		b.ReportMetric(float64(times[1][i])/float64(times[0][i]), name+"-times-plain")
	}
}
