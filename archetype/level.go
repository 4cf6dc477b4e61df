package archetype

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// Level is a template for many entities: all those of a snapshot or a save. Like a [Prefab],
// it belongs to no world and never changes.
type Level struct {
	_      struct{} `colonnade:"shared"`
	prefab Prefab
}

// NewLevel makes a level of a snapshot's entities, with their components and switches.
func NewLevel(s *Snapshot) (*Level, error) {
	f, err := Flatten(s)
	if err != nil {
		return nil, err
	}
	l := &Level{prefab: Prefab{numbers: make(map[Entity]int, len(f.Entities)), whole: true}}
	p := &l.prefab
	for _, e := range spawningOrder(f) {
		if _, listed := p.numbers[e]; !listed {
			p.numbers[e] = len(p.members)
			p.members = append(p.members, member{original: e})
		}
	}
	for _, e := range f.Disabled {
		p.members[p.numbers[e]].off = true
	}

	parts := make([][]part, len(p.members))
	p.strangers = map[Entity]Entity{}
	copier := deep.Copier{Redirect: func(handle unsafe.Pointer) {
		e := *(*Entity)(handle)
		if _, inside := p.numbers[e]; !inside && !e.IsZero() {
			p.strangers[e] = Entity{}
		}
	}}
	for _, c := range f.Components {
		t := c.Values.Type().Elem()
		n := len(c.Entities)
		plan := deep.ForCloning(t)
		own := reflect.MakeSlice(c.Values.Type(), n, n)
		_ = copier.Copy(plan, own.UnsafePointer(), c.Values.UnsafePointer(), n) // cloning cannot fail
		for i, e := range c.Entities {
			parts[p.numbers[e]] = append(parts[p.numbers[e]], part{typ: t, plan: plan, value: own.Index(i).Addr().UnsafePointer()})
		}
		for _, e := range c.Disabled {
			list := parts[p.numbers[e]]
			list[len(list)-1].off = true
		}
	}
	for i := range p.members {
		p.parts = append(p.parts, parts[i]...)
		p.members[i].parts = len(p.parts)
	}
	// They stay distinct, since they may be the keys of a map, and are sorted, since they were met in a map's order.
	for i, e := range slices.SortedFunc(maps.Keys(p.strangers), Entity.Compare) {
		p.strangers[e] = storage.Stranger(i)
	}
	return l, nil
}

// spawningOrder lists every entity at least once. Siblings are linked as they are spawned,
// so they come in their order; where two kinds of link disagree, a hierarchy wins.
func spawningOrder(f *flat.World) []Entity {
	var children, others []Entity
	for _, c := range f.Components {
		if r := relationIn(c.Values.Type().Elem()); r != nil && r.despawns {
			children = append(children, c.Linked...)
		} else {
			others = append(others, c.Linked...)
		}
	}
	return slices.Concat(children, others, f.Entities)
}

// SpawnLevel spawns a deep copy of every entity of a level, and returns the copies. Each [Entity] in them,
// at any depth, that referred to one of the level's refers to its copy; the rest refer to entities that
// are never alive. Extras replace or add components of every copy, such as a tag to despawn them by.
func (w *World) SpawnLevel(l *Level, extras ...any) []Entity { return w.own.spawnLevel(l, extras) }

// SpawnLevel is [World.SpawnLevel] in the spawner's scope.
func (s Spawner) SpawnLevel(l *Level, extras ...any) []Entity { return s.scope.spawnLevel(l, extras) }

func (s *scope) spawnLevel(l *Level, extras []any) []Entity {
	if l == nil || !l.prefab.whole {
		misuse("SpawnLevel", "a level", "it is not set", "make it with NewLevel, or read it from a save")
	}
	copies := slices.Clone(s.queueCopies(&l.prefab, extras))
	s.world.flush()
	return copies
}
