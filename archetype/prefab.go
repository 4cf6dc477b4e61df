package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Instantiate spawns a copy of a prefab as [World.Clone] would, and returns its root.
func (w *World) Instantiate(p *Prefab, overrides ...any) Entity {
	return w.rootScope.instantiate(p, overrides)
}

// Instantiate is [World.Instantiate] in the spawner's scope.
func (s Spawner) Instantiate(p *Prefab, overrides ...any) Entity {
	return s.scope.instantiate(p, overrides)
}

// Prefab is a template for an entity and its children. It belongs to no world and never
// changes, so it is not simulated state, and any number of worlds can share it.
type Prefab struct {
	_          struct{}          `colonnade:"shared"` // clones of a component that refers to a prefab share it
	entities   []prefabEntity    // the root first, and each entity before its children
	components []prefabComponent // those of the first entity, then those of the second, and so on
	indexOf    map[Entity]int    // the index in entities of each original

	// A Level is stored as a Prefab too. It has no root, and it may hold references to entities outside it.
	isLevel  bool
	dangling map[Entity]Entity // for each such reference, a replacement ID that is never alive
}

// prefabEntity is one entity of a prefab.
type prefabEntity struct {
	original      Entity // the entity that it was made from
	componentsEnd int    // where its stretch of Prefab.components ends
	disabled      bool
}

// prefabComponent is one component value of a prefab.
type prefabComponent struct {
	typ      reflect.Type
	plan     *deep.Plan // how to copy a value of typ deeply
	value    unsafe.Pointer
	disabled bool
}

// NewPrefab makes a prefab of root and of the entities that die with it, as [World.Clone] would copy them. The source
// can be a temporary world that is made only for this. A reference to an entity outside the prefab is an error, because
// it would mean nothing in another world. Supply such references as overrides.
func NewPrefab(in Scope, root Entity) (*Prefab, error) {
	s := in.scope()
	s.declare("NewPrefab", root, false) // panics if the scope's set-up is over
	if !s.queue().willBeAlive(root) {   // as the queued changes will leave it
		return nil, fmt.Errorf("archetype: NewPrefab %v: the entity is dead", root)
	}
	p := new(Prefab)
	s.world.scratch.cloner.capture(p, s.queue(), root)

	// The captured values are still the world's own. Copy them, and look for references to the outside. The copier
	// calls Redirect with a pointer to each Entity in a copied value.
	var outside Entity
	copier := deep.Copier{Redirect: func(handle unsafe.Pointer) {
		if _, inside := p.indexOf[*(*Entity)(handle)]; !inside && outside.IsZero() {
			outside = *(*Entity)(handle)
		}
	}}
	for i := range p.components {
		c := &p.components[i]
		own := reflect.New(c.typ).UnsafePointer()
		_ = copier.Copy(c.plan, own, c.value, 1) // cloning cannot fail
		c.value = own
		if !outside.IsZero() {
			return nil, fmt.Errorf("archetype: NewPrefab %v: a component %v refers to %v, which is outside the prefab; clear it, and pass it as an override",
				root, c.typ, outside)
		}
	}
	return p, nil
}

func (s *scope) instantiate(p *Prefab, overrides []any) Entity {
	if p == nil || len(p.entities) == 0 {
		misuse("Instantiate", "a prefab", "it is empty", "make it with NewPrefab")
	}
	root := s.queueCopies(p, overrides)[0]
	s.world.flush() // apply the spawns now, unless a loop or a system is running
	return root
}
