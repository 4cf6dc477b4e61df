package archetype_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// movedWorld has two tables, whose rows have pointers, change stamps and disabled flags, and some calls to make on them.
type movedWorld struct {
	*archetype.World
	entities []entity
	calls    []func(entity) bool
	changed  *archetype.Query1[Health]
}

func newMovedWorld(t *testing.T, n int) *movedWorld {
	w := &movedWorld{World: newWorld(t)}
	bags := archetype.Of[Bag](w)
	bundle := archetype.NewBundle2[Health, Name](w, archetype.Without[Frozen]())
	w.changed = archetype.NewQuery1[Health](w, archetype.Read[Health](), archetype.Changed[Health]())
	archetype.NewRemovals[Bag](w)
	for i := range n {
		values := []any{Odd{4: byte(i)}, Position{X: float64(i)}, Health{int32(i)}, Frozen{}}
		w.entities = append(w.entities, w.Spawn(values[:2+i/500%2*2]...))
	}
	w.calls = []func(entity) bool{
		func(e entity) bool { return bags.Set(e, Bag{Numbers: []int{int(e.Index())}}) },
		bags.Disable,
		func(e entity) bool { return bundle.Set(e, Health{-int32(e.Index())}, "set") },
		bags.Remove,
		bundle.Remove,
		w.Despawn,
	}
	return w
}

func TestQueuedCallsLeaveTheRowsAsDirectOnesDo(t *testing.T) {
	orders := map[string]func(*rand.Rand, []entity) []entity{
		"all in order": func(_ *rand.Rand, entities []entity) []entity { return entities },
		"the last rows, backwards": func(_ *rand.Rand, entities []entity) []entity {
			slices.Reverse(entities)
			return entities[:len(entities)/3]
		},
		"some in order": func(random *rand.Rand, entities []entity) []entity {
			return slices.DeleteFunc(entities, func(entity) bool { return random.IntN(5) == 0 })
		},
		"at random, some twice": func(random *rand.Rand, entities []entity) (picked []entity) {
			for range entities {
				picked = append(picked, entities[random.IntN(len(entities))])
			}
			return picked
		},
	}
	sizes := []int{9, storage.ChunkRows + 600}
	if !testing.Short() {
		sizes = append(sizes, 45*storage.ChunkRows) // more calls than one series takes
	}
	for name, order := range orders {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for _, n := range sizes {
				direct, queued := newMovedWorld(t, n), newMovedWorld(t, n)
				for i := range direct.calls {
					picked := order(random, slices.Clone(direct.entities))
					var results []bool
					for _, e := range picked {
						results = append(results, direct.calls[i](e))
					}
					queued.Defer(func() {
						for j, e := range picked {
							equal(t, "the result", queued.calls[i](e), results[j])
						}
					})
					runtime.GC()
					must(t, queued.Validate())
					sameHashes(t, queued.World, direct.World)
					same(t, "changed", entitiesOf(queued.changed), entitiesOf(direct.changed)...)
				}
			}
		})
	}
}
