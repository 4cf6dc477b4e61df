package archetype_test

import (
	"flag"
	"fmt"
	"hash"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// The model test says what calls mean, but not in which order rows lie, or what several systems and observers do
// together. Games depend on those too. So this file runs seeded programs of released calls, and digests every result,
// look-up, row order and hash. The digest must be the one that the release gives.

var traceSeeds = flag.Int("trace", 0, "print the digests of this many traces, to compare with those of another commit")

// tracedSystem is one stage's accessors.
type tracedSystem struct {
	*archetype.Stage
	spawner archetype.Spawner
	cloner  archetype.Cloner
	kinds   []tracedKind
	bundle  *archetype.Bundle2[Health, Odd]
	crowds  *archetype.Spawner2[Position, Health]
}

// tracedKind hides a component's type. Its values are made from a number and, for a link, a target.
type tracedKind struct {
	make            func(int, entity) any
	set             func(e entity, n int, target entity) bool
	setAll          func(q archetype.Query, n int, target entity)
	removeAll       func(archetype.Query)
	remove          func(entity) bool
	disable, enable func(entity) bool
	value           func(entity) string
	with, without   archetype.Term
	track, observe  func(*tracer)
}

func traceKind[T any](s *archetype.Stage, value func(int, entity) T, show func(T) any) tracedKind {
	h := archetype.Of[T](s)
	return tracedKind{
		make:      func(n int, target entity) any { return value(n, target) },
		set:       func(e entity, n int, target entity) bool { return h.Set(e, value(n, target)) },
		setAll:    func(q archetype.Query, n int, target entity) { h.SetAll(q, value(n, target)) },
		removeAll: h.RemoveAll,
		remove:    h.Remove,
		disable:   h.Disable,
		enable:    h.Enable,
		value: func(e entity) string {
			v, ok := h.Value(e)
			return fmt.Sprint(show(v), ok)
		},
		with:    archetype.With[T](),
		without: archetype.Without[T](),
		track: func(p *tracer) {
			changed := archetype.NewQuery1[T](p.world, archetype.Read[T](), archetype.Changed[T]())
			added := archetype.NewQuery1[T](p.world, archetype.Read[T](), archetype.Added[T]())
			removals := archetype.NewRemovals[T](p.world)
			p.readers = append(p.readers, func() { p.note(entitiesOf(changed), entitiesOf(added), slices.Collect(removals.All())) })
		},
		observe: func(p *tracer) {
			archetype.OnAdd(p.world, func(e entity, _ T) { p.react("add", e) })
			archetype.OnRemove(p.world, func(e entity, _ T) { p.react("remove", e) })
			archetype.OnDisable(p.world, func(e entity, _ T) { p.react("disable", e) })
		},
	}
}

func itself[T any](value T) any { return value }

func newTracedSystem(w *archetype.World, name string) *tracedSystem {
	s := archetype.NewStage(w, name, name)
	return &tracedSystem{
		Stage:   s,
		spawner: archetype.NewSpawner(s),
		cloner:  archetype.NewCloner(s),
		bundle:  archetype.NewBundle2[Health, Odd](s, archetype.Without[Frozen]()),
		crowds:  archetype.NewSpawner2[Position, Health](s),
		kinds: []tracedKind{
			traceKind(s, func(n int, _ entity) Position { return Position{X: float64(n)} }, itself),
			traceKind(s, func(n int, _ entity) Health { return Health{int32(n)} }, itself),
			traceKind(s, func(int, entity) Frozen { return Frozen{} }, itself),
			traceKind(s, func(n int, _ entity) Odd { return Odd{4: byte(n)} }, itself),
			traceKind(s, func(n int, _ entity) Bag { return Bag{Text: fmt.Sprint(n)} }, func(b Bag) any { return b.Text }),
			traceKind(s, func(n int, target entity) Target { return Target{int32(n), target} }, itself),
			traceKind(s, func(_ int, target entity) Parent { return Parent{target} }, itself),
		},
	}
}

// tracer is one seeded program, and the digest of all that it has seen.
type tracer struct {
	*rand.Rand
	digest    hash.Hash64
	world     *archetype.World
	systems   []*tracedSystem
	queries   []*archetype.Query1[Position]
	readers   []func()
	known     []entity
	kinds     int  // how many of the kinds it uses; the last two are links
	disables  bool // it disables components and entities
	crowd     int  // the most entities in one SpawnMany
	anyCalls  bool // observers make calls of every kind, batches too
	reactions int  // how many more calls observers may make in this tick
}

func (p *tracer) note(values ...any) { _, _ = fmt.Fprintln(p.digest, values...) } // a hash never fails

// attempt notes whether a call panics, as one that closes a cycle of links does.
func (p *tracer) attempt(call func()) { p.note(panicOf(call) != nil) }

func (p *tracer) entity() entity {
	return p.known[len(p.known)-1-p.IntN(min(len(p.known), 4<<p.IntN(10)))]
}

func (p *tracer) query() *archetype.Query1[Position] { return p.queries[p.IntN(len(p.queries))] }

// entities returns one entity, or some of a query's matches, in order or not.
func (p *tracer) entities() []entity {
	if p.IntN(3) > 0 {
		return []entity{p.entity()}
	}
	skipped := p.IntN(4)
	entities := slices.DeleteFunc(entitiesOf(p.query()), func(entity) bool { return p.IntN(4) < skipped })
	switch p.IntN(6) {
	case 0:
		slices.Reverse(entities)
	case 1:
		p.Shuffle(len(entities), func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
	case 2:
		entities = append(entities, entities[:len(entities)/2]...)
	}
	return entities
}

// react is an observer.
func (p *tracer) react(event string, e entity) {
	p.note(event, e)
	if p.reactions == 0 {
		return
	}
	p.reactions--
	if !p.anyCalls {
		p.callOnEach(p.systems[0], []entity{p.entity()})
		return
	}
	for range 3 {
		p.call(p.systems[0])
	}
}

func (p *tracer) callOnEach(s *tracedSystem, entities []entity) {
	k := s.kinds[p.IntN(p.kinds)]
	target := p.entity()
	n := p.IntN(100)
	set := func(e entity) bool { return k.set(e, n+int(e.Index()), target) }
	calls := []func(entity) bool{
		set, set, set, k.remove, k.remove, s.Despawn, s.bundle.Remove,
		func(e entity) bool { return s.bundle.Set(e, Health{int32(e.Index())}, Odd{byte(n)}) },
	}
	if p.disables {
		calls = append(calls, k.disable, k.enable, s.Disable, s.Enable)
	}
	call := calls[p.IntN(len(calls))]
	for _, e := range entities {
		p.attempt(func() { p.note(call(e), k.value(e)) })
	}
}

func (p *tracer) call(s *tracedSystem) {
	k := s.kinds[p.IntN(p.kinds)]
	switch p.IntN(16) {
	case 0, 1, 2:
		var values []any
		for _, i := range p.Perm(p.kinds)[:p.IntN(p.kinds)] {
			values = append(values, s.kinds[i].make(p.IntN(100), p.entity()))
		}
		for range 1 + p.IntN(4) {
			p.known = append(p.known, s.spawner.Spawn(values...))
		}
	case 3:
		s.crowds.SpawnMany(p.IntN(p.crowd), func(_ int, made []entity, _ []Position, _ []Health) { p.known = append(p.known, made...) })
	case 4, 5:
		k.setAll(p.query(), p.IntN(100), p.entity())
	case 6:
		k.removeAll(p.query())
	case 7:
		if p.IntN(2) == 0 {
			s.DespawnAll(p.query())
		}
	case 8:
		p.known = append(p.known, s.cloner.Clone(p.entity()))
	default:
		p.callOnEach(s, p.entities())
	}
}

func (p *tracer) tick(t *testing.T) {
	p.reactions = p.IntN(4)
	p.attempt(func() {
		if p.IntN(6) == 0 {
			p.call(p.systems[0])
			return
		}
		p.world.Defer(func() {
			for _, s := range p.systems[p.IntN(len(p.systems)):] {
				for range p.IntN(4 << p.IntN(4)) {
					p.call(s)
				}
			}
		})
	})
	must(t, p.world.Validate())
	digests, err := archetype.Hashes(p.world)
	must(t, err)
	p.note(digests, entitiesOf(p.query()))
	if len(p.readers) > 0 {
		p.readers[p.IntN(len(p.readers))]()
	}
}

// trace runs one program. With anyCalls it always has observers, and its world stays small.
func trace(t *testing.T, seed int, anyCalls bool) uint64 {
	p := &tracer{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), digest: fnv.New64a(), world: archetype.NewWorld(), known: []entity{{}}}
	p.systems = []*tracedSystem{newTracedSystem(p.world, "first"), newTracedSystem(p.world, "second")}
	p.kinds = []int{3, 5, 6, 7, 7}[p.IntN(5)]
	p.disables = p.IntN(2) == 0
	p.crowd = []int{2, 5, 5, 40, 40, 40, 200, 1500}[p.IntN(8)]
	p.anyCalls = anyCalls
	if anyCalls {
		p.crowd = min(p.crowd, 10)
	}

	kinds := p.systems[0].kinds[:p.kinds]
	for range 6 {
		terms := []archetype.Term{archetype.Read[Position](), archetype.Optional[Position]()}
		for _, i := range p.Perm(p.kinds)[:p.IntN(4)] {
			terms = append(terms, []archetype.Term{kinds[i].with, kinds[i].with, kinds[i].without}[p.IntN(3)])
		}
		if p.IntN(5) == 0 {
			terms = append(terms, archetype.IncludeDisabled())
		}
		p.queries = append(p.queries, archetype.NewQuery1[Position](p.world, terms...))
	}
	observed := p.IntN(3) == 0 || anyCalls
	for _, k := range kinds {
		if p.IntN(4) == 0 {
			k.track(p)
		}
		if observed && p.IntN(3) == 0 {
			k.observe(p)
		}
	}

	for range 12 {
		p.tick(t)
	}
	return p.digest.Sum64()
}

func TestSeededProgramsRunAsReleased(t *testing.T) {
	for seed := range *traceSeeds {
		fmt.Println(seed, trace(t, seed, false), trace(t, seed, true))
	}
	var sum uint64
	for seed := range 60 {
		sum += trace(t, seed, false)
	}
	equal(t, "the sum of the digests", sum, 2601444018102049622)
}

func TestSeededProgramsWithBatchesInObserversRunAsReleased(t *testing.T) {
	var sum uint64
	for seed := range 100 {
		sum += trace(t, seed, true)
	}
	equal(t, "the sum of the digests", sum, 8883252947643225248)
}
