package archetype_test

import (
	"iter"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// A real world, behind the model's kinds and values.

// Ghost is spawned and despawned by observers, one for each entity that has Odd.
type Ghost struct{ Of entity }

// member has the components of a crowd.
type member struct {
	Bag
	Health
}

type Friends = archetype.Buffer[entity]

// kind hides a component's type.
type kind struct {
	typ        reflect.Type
	make       func(value) any
	read       func(entity) cell
	write      func(entity, value) bool     // through Get
	readMany   func([]entity) map[int]value // through Values, by index
	writeMany  func([]entity, value) []int  // through GetMany
	set        func(entity, value) bool
	setAll     func(archetype.Query, value)
	remove     func(entity) bool
	removeAll  func(archetype.Query)
	turn       func(e entity, off bool) bool
	with       archetype.Term
	without    archetype.Term
	observe    func()
	news       func(added bool) []entity
	visitFirst func(n int) []entity // a writable loop that breaks
}

type subject struct {
	*archetype.World
	kinds    [kinds]kind
	queries  []*archetype.Query1[Position] // for filters
	all      *archetype.Query8[Position, Health, Odd, Bag, Frozen, Friends, Parent, Target]
	byHealth *archetype.Query1[Health]
	crowds   *archetype.Spawner2[Bag, Health]
	members  *archetype.StructSpawner[member]
	thaw     *archetype.Bundle2[Health, Bag]
	adopt    *archetype.Bundle2[Parent, Odd]
	sources  [kinds]func(entity) iter.Seq[entity]
	removals archetype.Removals[Health]
	dynamic  archetype.Dynamic
	heard    map[heard]int
}

func entitiesOf[T any](q *archetype.Query1[T]) (entities []entity) {
	for chunk := range q.Chunks() {
		entities = append(entities, chunk.Entities()...)
	}
	return entities
}

func addKind[T any](s *subject, k int, encode func(value) T, decode func(T) value) {
	h := archetype.Of[T](s)
	hear := func(event string) func(entity, T) {
		return func(e entity, v T) { s.heard[heard{event, e, k, value{}, decode(v)}]++ }
	}
	news := map[bool]*archetype.Query1[T]{} // made when first needed, so tracking starts at any time
	s.kinds[k] = kind{
		typ:       reflect.TypeFor[T](),
		make:      func(v value) any { return encode(v) },
		set:       func(e entity, v value) bool { return h.Set(e, encode(v)) },
		setAll:    func(q archetype.Query, v value) { h.SetAll(q, encode(v)) },
		remove:    h.Remove,
		removeAll: h.RemoveAll,
		with:      archetype.With[T](),
		without:   archetype.Without[T](),
		read: func(e entity) cell {
			if v, ok := h.Value(e); ok && h.Has(e) {
				return cell{value: decode(v), present: true, off: !h.Enabled(e)}
			}
			return cell{}
		},
		write: func(e entity, v value) bool {
			p := h.Get(e)
			if p != nil {
				*p = encode(v)
			}
			return p != nil
		},
		readMany: func(entities []entity) map[int]value {
			found := map[int]value{}
			for i, v := range h.Values(entities) {
				found[i] = decode(v)
			}
			return found
		},
		writeMany: func(entities []entity, v value) (written []int) {
			for i, p := range h.GetMany(entities) {
				*p = encode(v)
				written = append(written, i)
			}
			return written
		},
		turn: func(e entity, off bool) bool { return off && h.Disable(e) || !off && h.Enable(e) },
		observe: func() {
			archetype.OnAdd(s, hear("add"))
			archetype.OnRemove(s, hear("remove"))
			archetype.OnDespawn(s, hear("despawn"))
			archetype.OnEnable(s, hear("enable"))
			archetype.OnDisable(s, hear("disable"))
			archetype.OnSet(s, func(e entity, old, v T) { s.heard[heard{"set", e, k, decode(old), decode(v)}]++ })
		},
		news: func(added bool) []entity {
			if news[added] == nil && added {
				news[added] = archetype.NewQuery1[T](s, archetype.Read[T](), archetype.Added[T](), archetype.IncludeDisabled())
			} else if news[added] == nil {
				news[added] = archetype.NewQuery1[T](s, archetype.Read[T](), archetype.Changed[T]())
			}
			return entitiesOf(news[added])
		},
		visitFirst: func(n int) (visited []entity) {
			for row := range archetype.NewQuery1[T](s).Rows() {
				visited = append(visited, row.Entity())
				if len(visited) == n {
					break
				}
			}
			return visited
		},
	}
}

// newSubject has observers of the given kinds. Those of Odd also change the world.
func newSubject(observed []int) *subject {
	s := &subject{World: archetype.NewWorld(), heard: map[heard]int{}}
	addKind(s, kindPosition, func(v value) Position { return Position{float64(v.n), 1} }, func(p Position) value { return value{n: int(p.X * p.Y)} })
	addKind(s, kindHealth, func(v value) Health { return Health{int32(v.n)} }, func(h Health) value { return value{n: int(h.Points)} })
	addKind(s, kindOdd, func(v value) Odd { return Odd{0: byte(v.n), 4: byte(v.n >> 8)} }, func(o Odd) value { return value{n: int(o[0]) | int(o[4])<<8} })
	addKind(s, kindBag, func(v value) Bag { return newBag(v.n) }, func(b Bag) value { return value{n: b.number()} })
	addKind(s, kindFrozen, func(value) Frozen { return Frozen{} }, func(Frozen) value { return value{} })
	addKind(s, kindFriends,
		func(v value) Friends { return archetype.NewBuffer(slices.Repeat([]entity{v.entity}, v.n)...) },
		func(b Friends) value { return value{b.Len(), b.Items()[b.Len()-1]} })
	addKind(s, kindParent, func(v value) Parent { return Parent{v.entity} }, func(p Parent) value { return value{entity: p.Entity} })
	addKind(s, kindTarget, func(v value) Target { return Target{int32(v.n), v.entity} }, func(t Target) value { return value{int(t.Range), t.Entity} })

	for _, f := range filters {
		terms := []archetype.Term{archetype.ReadOptional[Position](), s.kinds[f.with].with, s.kinds[f.without].without}
		if f.includeDisabled {
			terms = append(terms, archetype.IncludeDisabled())
		}
		s.queries = append(s.queries, archetype.NewQuery1[Position](s, terms...))
	}
	s.all = archetype.NewQuery8[Position, Health, Odd, Bag, Frozen, Friends, Parent, Target](s, slices.Concat(
		seen[Position](), seen[Health](), seen[Odd](), seen[Bag](), seen[Frozen](), seen[Friends](), seen[Parent](), seen[Target](),
		[]archetype.Term{archetype.Without[Ghost]()})...)
	s.byHealth = archetype.NewQuery1[Health](s)
	s.crowds = archetype.NewSpawner2[Bag, Health](s)
	s.members = archetype.NewStructSpawner[member](s)
	s.thaw = archetype.NewBundle2[Health, Bag](s, archetype.Without[Frozen]())
	s.adopt = archetype.NewBundle2[Parent, Odd](s, archetype.Without[Target]())
	s.sources[kindParent], s.sources[kindTarget] = archetype.RelationOf[Parent](s).Sources, archetype.RelationOf[Target](s).Sources
	s.dynamic = archetype.DynamicOf(s)
	s.removals = archetype.NewRemovals[Health](s)

	for _, k := range observed {
		s.kinds[k].observe()
	}
	if slices.Contains(observed, kindOdd) {
		ghosts := archetype.Variable[map[entity]entity](s, "ghosts")
		*ghosts = map[entity]entity{}
		archetype.OnAdd(s, func(e entity, _ Odd) { (*ghosts)[e] = s.Spawn(Ghost{e}) })
		archetype.OnRemove(s, func(e entity, _ Odd) { s.Despawn((*ghosts)[e]); delete(*ghosts, e) })
	}
	return s
}

func seen[T any]() []archetype.Term {
	return []archetype.Term{archetype.Read[T](), archetype.Optional[T]()}
}

func (s *subject) id(k int) archetype.ComponentID {
	info, _ := s.dynamic.Lookup(s.kinds[k].typ.PkgPath() + "." + s.kinds[k].typ.Name())
	return info.ID
}

// values returns the components of a record, for Spawn.
func (s *subject) values(r record) (values []any) {
	for k, c := range r.cells {
		if c.present {
			values = append(values, s.kinds[k].make(c.value))
		}
	}
	return values
}

func (s *subject) read(e entity) (r record) {
	for k := range r.cells {
		r.cells[k] = s.kinds[k].read(e)
	}
	r.off = s.Alive(e) && !s.Enabled(e)
	return r
}

// summary says which components a row shows, and the number in its bag.
func summary(row archetype.Row8[Position, Health, Odd, Bag, Frozen, Friends, Parent, Target]) (shown [kinds]bool, bag int) {
	a, b, c, d, e, f, g, h := row.Get()
	if d != nil {
		bag = *d.Pointer
	}
	return [kinds]bool{a != nil, b != nil, c != nil, d != nil, e != nil, f != nil, g != nil, h != nil}, bag
}
