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

// Level is a template for many entities: all the entities of a snapshot or a save. Like a [Prefab], it belongs to
// no world and never changes.
type Level struct {
	_      struct{} `colonnade:"shared"` // clones of a component that refers to a level share it
	prefab Prefab   // holds the entities; unlike a real prefab, it has no root
}

// NewLevel makes a level of a snapshot's entities, with their components and disabled flags.
func NewLevel(s *Snapshot) (*Level, error) {
	f, err := Flatten(s) // plain lists: for each component, its entities and their values
	if err != nil {
		return nil, err
	}

	l := &Level{prefab: Prefab{indexOf: make(map[Entity]int, len(f.Entities)), isLevel: true}}
	p := &l.prefab
	for _, e := range spawningOrder(f) {
		if _, listed := p.indexOf[e]; !listed {
			p.indexOf[e] = len(p.entities)
			p.entities = append(p.entities, prefabEntity{original: e})
		}
	}
	for _, e := range f.Disabled {
		p.entities[p.indexOf[e]].disabled = true
	}

	// Copy the values, and note each dangling reference: one to an entity that is not in the level.
	// The copier calls Redirect with a pointer to each Entity in a copied value.
	components := make([][]prefabComponent, len(p.entities)) // by index in p.entities
	p.dangling = map[Entity]Entity{}
	copier := deep.Copier{Redirect: func(handle unsafe.Pointer) {
		e := *(*Entity)(handle)
		if _, inside := p.indexOf[e]; !inside && !e.IsZero() {
			p.dangling[e] = Entity{}
		}
	}}
	for _, c := range f.Components {
		t := c.Values.Type().Elem()
		n := len(c.Entities)
		plan := deep.ForCloning(t)
		own := reflect.MakeSlice(c.Values.Type(), n, n)
		_ = copier.Copy(plan, own.UnsafePointer(), c.Values.UnsafePointer(), n) // cloning cannot fail
		for i, e := range c.Entities {
			components[p.indexOf[e]] = append(components[p.indexOf[e]], prefabComponent{typ: t, plan: plan, value: own.Index(i).Addr().UnsafePointer()})
		}
		for _, e := range c.Disabled {
			list := components[p.indexOf[e]]
			list[len(list)-1].disabled = true // c is the component that was appended last
		}
	}
	for i := range p.entities {
		p.components = append(p.components, components[i]...)
		p.entities[i].componentsEnd = len(p.components)
	}

	// Each dangling reference is replaced by a different ID that is never alive, because the references may be the keys
	// of a map. They are sorted first, because the copier may have met them in a map's random order.
	for i, e := range slices.SortedFunc(maps.Keys(p.dangling), Entity.Compare) {
		p.dangling[e] = storage.Stranger(i)
	}
	return l, nil
}

// spawningOrder lists every entity at least once; its first mention counts. A link is a component that refers to
// another entity, its target. The copies that link to one target, such as a parent's children, will be ordered by when
// they are spawned. To give them the order of their originals, linked entities come first, in the order of their links.
// Where two kinds of link disagree on the order, a link whose entity dies with its target takes priority.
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

// SpawnLevel spawns a deep copy of every entity of a level, and returns the copies. In the copies, at any depth,
// each [Entity] that referred to an entity of the level refers to that entity's copy. Any other non-zero Entity refers
// to an entity that is never alive. Extras replace or add components of every copy, such as a tag to despawn them by.
func (w *World) SpawnLevel(l *Level, extras ...any) []Entity {
	return w.rootScope.spawnLevel(l, extras)
}

// SpawnLevel is [World.SpawnLevel] in the spawner's scope.
func (s Spawner) SpawnLevel(l *Level, extras ...any) []Entity { return s.scope.spawnLevel(l, extras) }

func (s *scope) spawnLevel(l *Level, extras []any) []Entity {
	if l == nil || !l.prefab.isLevel {
		misuse("SpawnLevel", "a level", "it is not set", "make it with NewLevel, or read it from a save")
	}
	copies := slices.Clone(s.queueCopies(&l.prefab, extras))
	s.world.flush() // apply the spawns now, unless a loop or a system is running
	return copies
}
