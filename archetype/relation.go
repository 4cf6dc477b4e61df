package archetype

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file implements links. A link is a component with a tagged Entity field. The entity that has the component is
// the source, and the entity in the field is the target. Each link type has a relation: an index of the sources of each
// target, which linkindex.go implements. A relation has a node for each entity index, which holds the entity's
// target, its first source, and the next source of its own target. These are entity indices too, and 0 means none.

// relationIn returns an empty relation if t has a field that is tagged as a link, and otherwise nil.
func relationIn(t reflect.Type) (r *relation) {
	for _, field := range deep.Classify(t).Fields {
		switch {
		case field.TagError != nil:
			misuse("use", t, field.TagError.Error(), `use "link", "link,despawn", "digest" or "transient", or limits such as "limits=1,100"`)
		case !field.Link:
		case field.Type != reflect.TypeFor[Entity]():
			misuse("use", t, fmt.Sprintf("the link %s has type %v", field.Name, field.Type), "make it an archetype.Entity")
		case r != nil:
			misuse("use", t, "it has two links", "give each its own component")
		default:
			r = &relation{offset: field.Offset, despawns: field.Despawns}
		}
	}
	return r
}

// addRelation makes c a link, with the index r.
func (w *World) addRelation(c *component, r *relation) {
	c.relation = r

	// Handle.Get calls the guard in place of its look-up. A write through its pointer would not reach the index.
	c.Guard(func(e Entity) unsafe.Pointer {
		misuse("Get", fmt.Sprint(e, " ", c.Reflect()), "a link cannot be written through a pointer", "use Value and Set")
		return nil
	})

	w.relationsMu.Lock()
	defer w.relationsMu.Unlock()
	at, _ := slices.BinarySearchFunc(w.relations, c, compareComponents)
	w.relations = slices.Insert(slices.Clone(w.relations), at, c) // a copy, because the old list may be being walked

	w.enableFeatures(c) // take c off the fast paths, which do not update the index
}

func cycleMessage(e Entity, c *component, target Entity) string {
	return fmt.Sprintf("archetype: Set %v %v: the link to %v would close a cycle; remove one of the links between them first", e, c.Reflect(), target)
}

// refusesCycle reports whether giving e a value of c would close a cycle. If so, the world panics once its queues
// are empty. A single Set finds its cycle when it is called, so only batches, spawns and calls from several systems
// are caught here.
func (w *World) refusesCycle(e Entity, c *component, value unsafe.Pointer) bool {
	if c.relation == nil {
		return false
	}
	target := *c.relation.target(value)
	if !w.Alive(target) || !c.relation.closesCycle(e.Index(), target.Index()) {
		return false
	}
	w.fail(cycleMessage(e, c, target))
	return true
}

// updateLink brings the index in line with the value of c that e has just been given. If the target is dead by
// now, it is treated as if it had died just after the link was made: e's despawn, or the link's removal, is queued
// with the observers' calls, which are applied straight after the change in progress.
func (w *World) updateLink(e Entity, c *component) {
	r := c.relation
	value := c.Find(e)
	target := r.target(value)
	alive := w.Alive(*target)
	if alive && r.node(e.Index()).target == target.Index() {
		return // the target is the same, so e keeps its place among the sources
	}
	r.unlink(e.Index())
	switch {
	case target.IsZero():
	case !alive && r.despawns:
		w.observerCalls.push(opDespawn, e, nil, nil)
	case !alive:
		w.observerCalls.push(opCutLink, e, c, nil)
	case w.refusesCycle(e, c, value): // entities of one spawn can link to each other
		*target = Entity{}
	default:
		w.hasLinks = true
		r.link(e.Index(), target.Index())
	}
}

// isLinkTarget reports whether any entity links to e.
func (w *World) isLinkTarget(e Entity) bool {
	return slices.ContainsFunc(w.relations, func(c *component) bool { return c.relation.node(e.Index()).first != 0 })
}

// cutDeadLink removes e's link c if it still leads to a dead entity.
func (w *World) cutDeadLink(e Entity, c *component) {
	if value := c.Find(e); value != nil {
		if target := *c.relation.target(value); !target.IsZero() && !w.Alive(target) {
			w.remove(e, c)
		}
	}
}

// Relation looks links of type T up in both directions. Make one with [RelationOf].
//
// A component is a link if one of its fields is an [Entity] with one of these tags:
//
//	type Follows struct { Leader archetype.Entity `colonnade:"link"` }         // removed when the leader dies
//	type Part    struct { Whole  archetype.Entity `colonnade:"link,despawn"` } // dies with the whole
//
// It is spawned, set, removed, queried and observed like any other, but never written
// through a pointer. Links with the despawn tag form a hierarchy, in which a cycle is refused.
// A link that holds the zero Entity has no target.
type Relation[T any] struct {
	world     *World
	component *component
}

// RelationOf returns the accessor for links of type T.
func RelationOf[T any](in Scope) Relation[T] {
	s := in.scope()
	s.declare("RelationOf", reflect.TypeFor[T](), false) // panics if the scope's set-up is over
	c := s.component(reflect.TypeFor[T]())
	storage.Specialize[T](&c.Type)
	if c.relation == nil {
		misuse("RelationOf", c.Reflect(), "it has no link", "tag an Entity field `colonnade:\"link\"`")
	}
	s.claim(claim{component: c}) // tells the scheduler that the scope's system reads T
	return Relation[T]{s.world, c}
}

// Target returns the entity that e links to, and whether there is one.
func (r Relation[T]) Target(e Entity) (target Entity, ok bool) {
	if value := r.component.Find(e); value != nil {
		target = *r.component.relation.target(value)
	}
	return target, !target.IsZero()
}

// Sources yields the entities that link to target, in the order in which they were
// linked, disabled ones too. It is a loop, so changes inside it are queued.
func (r Relation[T]) Sources(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w := r.world
		links := r.component.relation
		if _, alive := w.store.Find(target); !alive {
			return
		}
		locked := w.lock()
		for source := links.node(target.Index()).first; source != 0 && yield(w.store.At(source)); {
			source = links.node(source).next
		}
		if locked {
			w.unlock()
		}
	}
}
