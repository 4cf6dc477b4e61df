package archetype_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
)

// A storm is random calls from several stages and from observers, which no model predicts.
// The world must stay whole, observers must hear of everything once, and a twin that is
// restored and compacted as it goes must end with the same hash.
type storm struct {
	*archetype.World
	random  *rand.Rand
	scopes  []archetype.Scope
	known   []entity
	bags    map[entity]int // kept by observers
	allowed int            // how many more calls observers may make
}

func newStorm(t *testing.T, seed uint64) *storm {
	s := &storm{World: newWorld(t), random: rand.New(rand.NewPCG(seed, 1)), known: []entity{{}}, bags: map[entity]int{}}
	s.scopes = []archetype.Scope{archetype.NewStage(s.World, "a", "a"), archetype.NewStage(s.World, "b", "b"), s.World}
	archetype.OnAdd(s, func(e entity, b Bag) { s.hear(e, false); s.bags[e] = b.number() })
	archetype.OnSet(s, func(e entity, _, b Bag) { s.hear(e, true); s.bags[e] = b.number() })
	archetype.OnRemove(s, func(e entity, _ Bag) { s.hear(e, true); delete(s.bags, e) })
	stir[Bag](s)
	stir[Parent](s)
	stir[Target](s)
	return s
}

func (s *storm) hear(e entity, want bool) {
	if _, known := s.bags[e]; known != want {
		panic(fmt.Sprint("an observer heard of ", e, " twice, or never"))
	}
}

func stir[T any](s *storm) {
	react := func(e entity, _ T) {
		for ; s.allowed > 0 && s.random.IntN(3) > 0; s.allowed-- {
			s.call([]entity{e, s.pick()}[s.random.IntN(2)])
		}
	}
	archetype.OnAdd(s, react)
	archetype.OnSet(s, func(e entity, _, value T) { react(e, value) })
	archetype.OnRemove(s, react)
	archetype.OnDespawn(s, react)
	archetype.OnDisable(s, react)
}

func (s *storm) pick() entity { return s.known[len(s.known)-1-s.random.IntN(min(len(s.known), 12))] }

func stormOn[T any](s *storm, in archetype.Scope, e entity, value T) {
	h := archetype.Of[T](in)
	some := archetype.NewQuery1[Health](in, archetype.Without[T]())
	switch s.random.IntN(12) {
	case 0:
		h.Remove(e)
	case 1:
		h.Disable(e)
	case 2:
		h.Enable(e)
	case 3:
		h.SetAll(some, value)
	case 4:
		h.RemoveAll(archetype.NewQuery1[Health](in))
	case 5:
		archetype.NewBundle2[T, Odd](in, archetype.Without[Health]()).Set(e, value, Odd{})
	case 6:
		archetype.NewBundle2[T, Odd](in).Remove(e)
	case 7:
		archetype.NewSpawner1[T](in).SpawnMany(2, storetest.Each1(func(_ int, e entity, p *T) { *p, s.known = value, append(s.known, e) }))
	case 8, 9:
		s.known = append(s.known, archetype.NewSpawner(in).Spawn(value, Health{}))
	default:
		h.Set(e, value)
	}
}

func (s *storm) call(e entity) {
	switch in := s.scopes[s.random.IntN(len(s.scopes))]; s.random.IntN(24) {
	case 0, 1:
		in.(interface{ Despawn(entity) bool }).Despawn(e)
	case 2:
		s.DespawnAll(archetype.NewQuery1[Odd](in))
	case 3, 4:
		if s.Len() < 200 {
			s.known = append(s.known, archetype.NewCloner(in).Clone(e))
		}
	case 5:
		s.Disable(e)
	case 6: // features that begin in the middle of a change
		reading := archetype.NewReadOnlyStage(s.World, "reading")
		entitiesOf(archetype.NewQuery1[Bag](reading, archetype.Changed[Bag](), archetype.Added[Odd]()))
	case 7, 8:
		stormOn(s, in, e, Frozen{})
	case 9, 10, 11, 12, 13:
		stormOn(s, in, e, newBag(s.random.IntN(1000)))
	case 14, 15, 16:
		stormOn(s, in, e, Target{Entity: s.pick()})
	default:
		stormOn(s, in, e, Parent{s.pick()})
	}
}

func (s *storm) step(t *testing.T) {
	s.allowed = 30
	failure := panicOf(func() {
		if s.random.IntN(2) == 0 {
			s.call(s.pick())
			return
		}
		s.Defer(func() {
			for range 8 {
				s.call(s.pick())
			}
		})
	})
	if failure != nil && !strings.Contains(fmt.Sprint(failure), "would close a cycle") {
		t.Fatal(failure)
	}
	must(t, s.Validate())
	scan := map[entity]int{}
	for row := range archetype.NewQuery1[Bag](s, archetype.Read[Bag](), archetype.IncludeDisabled()).Rows() {
		scan[row.Entity()] = row.Get().number()
	}
	if !maps.Equal(scan, s.bags) || slices.Contains(slices.Collect(maps.Values(scan)), -1) {
		t.Fatalf("observers know the bags %v, and the world has %v", s.bags, scan)
	}
}

func TestStagesAndObserversKeepTheWorldWhole(t *testing.T) {
	for seed := range uint64(40) {
		s := newStorm(t, seed)
		twin := newStorm(t, seed)
		for step := range 40 {
			s.step(t)
			twin.step(t)
			if step%8 == 0 {
				var snapshot archetype.Snapshot
				must(t, snapshot.Take(s.World))
				must(t, snapshot.Restore(twin.World))
				twin.Compact()
			}
		}
		equal(t, "the twins hash alike", slices.Equal(hashOf(t, s.World), hashOf(t, twin.World)), true)
	}
}
