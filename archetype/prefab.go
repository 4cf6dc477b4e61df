package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Instantiate spawns a copy of a prefab as [World.Clone] would, and returns its root.
func (w *World) Instantiate(p *Prefab, overrides ...any) Entity {
	return w.own.instantiate(p, overrides)
}

// Instantiate is [World.Instantiate] in the spawner's scope.
func (s Spawner) Instantiate(p *Prefab, overrides ...any) Entity {
	return s.scope.instantiate(p, overrides)
}

// Prefab is a template for an entity and its children. It belongs to no world and never
// changes, so it is not simulated state, and any number of worlds can share it.
type Prefab struct {
	_       struct{} `colonnade:"shared"` // by clones of a component that refers to it
	members []member // the root first, and each before its children
	parts   []part
	numbers map[Entity]int // of the members, by the entities that they were made from

	whole     bool              // it is a level: it has no root, and nothing outside it means anything
	strangers map[Entity]Entity // what stands for each entity outside a level
}

type member struct {
	original Entity
	parts    int // the end of its share of the prefab's parts
	off      bool
}

type part struct {
	typ   reflect.Type
	plan  *deep.Plan
	value unsafe.Pointer
	off   bool
}

// NewPrefab makes a prefab of what [World.Clone] would copy. A world made for the
// purpose serves well as the source. A reference to any other entity would mean nothing
// elsewhere, and is an error; supply those as overrides.
func NewPrefab(in Scope, root Entity) (*Prefab, error) {
	s := in.scope()
	s.declare("NewPrefab", root, false)
	if !s.queue().alive(root) {
		return nil, fmt.Errorf("archetype: NewPrefab %v: the entity is dead", root)
	}
	p := new(Prefab)
	s.world.scratch.cloner.capture(p, s.queue(), root)

	var stray Entity
	copier := deep.Copier{Redirect: func(handle unsafe.Pointer) {
		if _, inside := p.numbers[*(*Entity)(handle)]; !inside && stray.IsZero() {
			stray = *(*Entity)(handle)
		}
	}}
	for i := range p.parts {
		part := &p.parts[i]
		own := reflect.New(part.typ).UnsafePointer()
		_ = copier.Copy(part.plan, own, part.value, 1) // cloning cannot fail
		part.value = own
		if !stray.IsZero() {
			return nil, fmt.Errorf("archetype: NewPrefab %v: a %v refers to %v, which is outside the prefab; clear it, and pass it as an override",
				root, part.typ, stray)
		}
	}
	return p, nil
}

func (s *scope) instantiate(p *Prefab, overrides []any) Entity {
	if p == nil || len(p.members) == 0 {
		misuse("Instantiate", "a prefab", "it is empty", "make it with NewPrefab")
	}
	root := s.queueCopies(p, overrides)[0]
	s.world.flush()
	return root
}
