package sparse_test

import (
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/storage/sparse"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// These are for profiling the store alone, and the functions that they time are those
// whose machine code is tested. The comparison with other stores is in bench.

type vec[T any] struct{ X, Y float64 }

type (
	position = vec[[1]int]
	velocity = vec[[2]int]
	v3       = vec[[3]int]
	v4       = vec[[4]int]
	v5       = vec[[5]int]
	v6       = vec[[6]int]
	v7       = vec[[7]int]
	v8       = vec[[8]int]
)

//go:noinline
func hotQueryAll(q *sparse.Query2[position, velocity]) {
	for p, v := range q.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

//go:noinline
func hotGroupAll(g *sparse.Group2[position, velocity]) {
	for p, v := range g.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

//go:noinline
func hotQueryRows(q *sparse.Query3[position, velocity, v3]) {
	for row := range q.Rows() {
		p, v, c := row.Get()
		p.X += v.X + c.X + float64(row.Entity().Index())
	}
}

//go:noinline
func hotGroupRows(g *sparse.Group3[position, velocity, v3]) {
	for row := range g.Rows() {
		p, v, c := row.Get()
		p.X += v.X + c.X + float64(row.Entity().Index())
	}
}

//go:noinline
func hotQueryWide(q *sparse.Query8[position, velocity, v3, v4, v5, v6, v7, v8]) {
	for row := range q.Rows() {
		p, v, c, d, e, f, g, h := row.Get()
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

//go:noinline
func hotGroupWide(q *sparse.Group8[position, velocity, v3, v4, v5, v6, v7, v8]) {
	for row := range q.Rows() {
		p, v, c, d, e, f, g, h := row.Get()
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

//go:noinline
func hotValue(h sparse.Handle[position], entities []sparse.Entity) (sum float64) {
	for _, e := range entities {
		p, _ := h.Value(e)
		sum += p.X
	}
	return sum
}

//go:noinline
func hotGet(h sparse.Handle[position], entities []sparse.Entity) {
	for _, e := range entities {
		if h.Has(e) {
			h.Get(e).X++
		}
	}
}

// A scene is a world of entities with a position and a velocity.
type scene struct {
	*sparse.World
	entities   []sparse.Entity
	positions  sparse.Handle[position]
	velocities sparse.Handle[velocity]
	spawner    *sparse.Spawner2[position, velocity]
	placed     *sparse.Query1[position]
	movers     *sparse.Query2[position, velocity]
}

func newScene(n int) *scene {
	w := sparse.NewWorld()
	s := &scene{
		w, make([]sparse.Entity, n), sparse.Of[position](w), sparse.Of[velocity](w),
		sparse.NewSpawner2[position, velocity](w), sparse.NewQuery1[position](w), sparse.NewQuery2[position, velocity](w),
	}
	s.spawn()
	return s
}

func (s *scene) spawn() {
	for i := range s.entities {
		s.entities[i] = s.spawner.Spawn(position{X: 1}, velocity{Y: 1})
	}
}

// scatter puts the handles, and the velocities' rows, in a random order.
func (s *scene) scatter() {
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(s.entities), func(i, j int) { s.entities[i], s.entities[j] = s.entities[j], s.entities[i] })
	s.removeAndAdd()
}

func (s *scene) removeAndAdd() {
	for _, e := range s.entities {
		s.velocities.Remove(e)
	}
	for _, e := range s.entities {
		s.velocities.Set(e, velocity{Y: 1})
	}
}

func (s *scene) despawnAndSpawn() {
	for _, e := range s.entities {
		s.Despawn(e)
	}
	s.spawn()
}

func (s *scene) widen() {
	for _, e := range s.entities {
		s.Despawn(e)
		s.Spawn(position{1, 1}, velocity{1, 1}, v3{1, 1}, v4{1, 1}, v5{1, 1}, v6{1, 1}, v7{1, 1}, v8{1, 1})
	}
}

// A workload prepares a scene, and returns work that visits each entity and can be repeated.
type workload struct {
	name    string
	prepare func(*scene) func()
}

func grouped(prepare func(*scene) func()) func(*scene) func() {
	return func(s *scene) func() {
		sparse.NewGroup2[position, velocity](s.World)
		return prepare(s)
	}
}

func workloads() []workload {
	all := []workload{
		{"despawn-spawn", func(s *scene) func() { return s.despawnAndSpawn }},
		{"remove-add", func(s *scene) func() { return s.removeAndAdd }},
		{"despawn-spawn-batch", func(s *scene) func() {
			return func() {
				s.DespawnAll(s.movers)
				s.spawner.SpawnMany(len(s.entities), func(_ int, _ []sparse.Entity, ps []position, _ []velocity) {
					for i := range ps {
						ps[i].X = float64(i)
					}
				})
			}
		}},
		{"remove-add-batch", func(s *scene) func() {
			return func() {
				s.velocities.RemoveAll(s.movers)
				s.velocities.SetAll(s.placed, velocity{Y: 1})
			}
		}},
		{"queued", func(s *scene) func() {
			return func() {
				for row := range s.movers.Rows() {
					if e := row.Entity(); e.Index()%2 == 0 {
						s.velocities.Remove(e)
						s.velocities.Set(e, velocity{})
					} else if s.Despawn(e) {
						s.spawner.Spawn(position{}, velocity{})
					}
				}
			}
		}},
	}
	for _, w := range all {
		all = append(all, workload{w.name + "-grouped", grouped(w.prepare)})
	}
	return append(all, []workload{
		{"query", func(s *scene) func() { return func() { hotQueryAll(s.movers) } }},
		{"query-scattered", func(s *scene) func() { s.scatter(); return func() { hotQueryAll(s.movers) } }},
		{"query-excluding", func(s *scene) func() {
			s.scatter()
			for _, e := range s.entities[:len(s.entities)/2] {
				sparse.Of[frozen](s.World).Set(e, frozen{})
			}
			q := sparse.NewQuery2[position, velocity](s.World, sparse.Without[frozen]())
			return func() { hotQueryAll(q) }
		}},
		{"group", func(s *scene) func() {
			g := sparse.NewGroup2[position, velocity](s.World)
			return func() { hotGroupAll(g) }
		}},
		{"query-rows", func(s *scene) func() {
			s.widen()
			q := sparse.NewQuery3[position, velocity, v3](s.World)
			return func() { hotQueryRows(q) }
		}},
		{"group-rows", func(s *scene) func() {
			s.widen()
			g := sparse.NewGroup3[position, velocity, v3](s.World)
			return func() { hotGroupRows(g) }
		}},
		{"query-wide", func(s *scene) func() {
			s.widen()
			q := sparse.NewQuery8[position, velocity, v3, v4, v5, v6, v7, v8](s.World)
			return func() { hotQueryWide(q) }
		}},
		{"group-wide", func(s *scene) func() {
			s.widen()
			g := sparse.NewGroup8[position, velocity, v3, v4, v5, v6, v7, v8](s.World)
			return func() { hotGroupWide(g) }
		}},
		{"value", func(s *scene) func() { s.scatter(); return func() { hotValue(s.positions, s.entities) } }},
		{"get", func(s *scene) func() { s.scatter(); return func() { hotGet(s.positions, s.entities) } }},
	}...)
}

func BenchmarkWorld(b *testing.B) {
	const n = 16384
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			work := w.prepare(newScene(n))
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/n, "ns/entity")
		})
	}
}

func TestNothingAllocatesOnceWarm(t *testing.T) {
	for _, w := range workloads() {
		t.Run(w.name, func(t *testing.T) {
			s := newScene(1500)
			work := w.prepare(s)
			for range 20 { // until the queued spawns have all the slots that they need
				work()
			}
			equal(t, "allocations", allocs.PerRun(1, work), 0)
			must(t, s.Validate())
			equal(t, "Len", s.Len(), 1500)
		})
	}
}
