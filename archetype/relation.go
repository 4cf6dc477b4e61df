package archetype

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

const pageNodes = 256

// A relation indexes the links of one component type. It lies outside the tables, so
// targets make no tables, and is paged, so it takes room only near linked entities.
type relation struct {
	offset   uintptr // of the target in the component
	despawns bool    // an entity dies with its target, and links form a tree
	pages    []*[pageNodes]node
}

// node is an entity's place in a relation, as entity indices; 0 is none.
type node struct {
	target, previous, next uint32 // its link, and its neighbours among the target's sources
	first, last            uint32 // its own sources
}

// relationIn returns the relation that t's tags declare, or nil.
func relationIn(t reflect.Type) (r *relation) {
	for _, field := range deep.Classify(t).Fields {
		switch {
		case field.TagError != nil:
			misuse("use", t, field.TagError.Error(), `use "link", "link,despawn" or "transient"`)
		case !field.Link:
		case field.Type != reflect.TypeFor[Entity]():
			misuse("use", t, fmt.Sprintf("the link %s is a %v", field.Name, field.Type), "make it an archetype.Entity")
		case r != nil:
			misuse("use", t, "it has two links", "give each its own component")
		default:
			r = &relation{offset: field.Offset, despawns: field.Despawns}
		}
	}
	return r
}

func (w *World) addRelation(c *component, r *relation) {
	c.relation = r
	c.Guard(func(e Entity) unsafe.Pointer {
		misuse("Get", fmt.Sprint(e, " ", c.Reflect()), "a link cannot be written through a pointer", "use Value and Set")
		return nil
	})
	w.relating.Lock()
	defer w.relating.Unlock()
	at, _ := slices.BinarySearchFunc(w.relations, c, compareComponents)
	w.relations = slices.Insert(slices.Clone(w.relations), at, c) // an observer may be inside a walk of the old list
	w.hook(c)
}

// target returns the link in one of the component's values.
func (r *relation) target(value unsafe.Pointer) *Entity {
	return (*Entity)(unsafe.Add(value, r.offset))
}

func (r *relation) node(index uint32) node {
	if page := int(index / pageNodes); page < len(r.pages) && r.pages[page] != nil {
		return r.pages[page][index%pageNodes]
	}
	return node{}
}

func (r *relation) edit(index uint32) *node {
	page := int(index / pageNodes)
	if page >= len(r.pages) {
		r.pages = append(r.pages, make([]*[pageNodes]node, page+1-len(r.pages))...)
	}
	if r.pages[page] == nil {
		r.pages[page] = new([pageNodes]node)
	}
	return &r.pages[page][index%pageNodes]
}

// link makes source, which has no link, the last of target's sources.
func (r *relation) link(source, target uint32) {
	from, to := r.edit(source), r.edit(target)
	from.target = target
	from.previous = to.last
	if to.last == 0 {
		to.first = source
	} else {
		r.edit(to.last).next = source
	}
	to.last = source
}

func (r *relation) unlink(source uint32) {
	old := r.node(source)
	if old.target == 0 {
		return
	}
	if old.previous == 0 {
		r.edit(old.target).first = old.next
	} else {
		r.edit(old.previous).next = old.next
	}
	if old.next == 0 {
		r.edit(old.target).last = old.previous
	} else {
		r.edit(old.next).previous = old.previous
	}
	from := r.edit(source)
	from.target = 0
	from.previous = 0
	from.next = 0
}

// closesCycle reports whether target is source or lies below it. It climbs from the
// target no further than it can walk in the source's subtree, so it costs the lesser.
func (r *relation) closesCycle(source, target uint32) bool {
	if !r.despawns || r.node(source).target == target {
		return false
	}
	for up, down := target, source; up != 0 && down != 0; up = r.node(up).target {
		if up == source {
			return true
		}
		down = r.following(down, source)
	}
	return false
}

// following returns the entity after index in a walk of root's subtree, or 0.
func (r *relation) following(index, root uint32) uint32 {
	if first := r.node(index).first; first != 0 {
		return first
	}
	for ; index != root; index = r.node(index).target {
		if next := r.node(index).next; next != 0 {
			return next
		}
	}
	return 0
}

func cycleMessage(e Entity, c *component, target Entity) string {
	return fmt.Sprintf("archetype: Set %v %v: the link to %v would close a cycle; remove one of the links between them first", e, c.Reflect(), target)
}

// refusesCycle reports whether a queued value of c would close a cycle. Only calls from
// several scopes, or batches, get this far with one.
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

// relink brings the index in line with the value that e has been given. A target that
// is dead by now counts as dying just after.
func (w *World) relink(e Entity, c *component) {
	r := c.relation
	value := c.Find(e)
	target := r.target(value)
	alive := w.Alive(*target)
	if alive && r.node(e.Index()).target == target.Index() {
		return // and e keeps its place among the sources
	}
	r.unlink(e.Index())
	switch {
	case target.IsZero():
	case !alive && r.despawns:
		w.reactions.push(opDespawn, e, nil, nil)
	case !alive:
		w.reactions.push(opCut, e, c, nil)
	case w.refusesCycle(e, c, value): // entities of one spawn can link to each other
		*target = Entity{}
	default:
		w.linked = true
		r.link(e.Index(), target.Index())
	}
}

// targeted reports whether any entity links to e.
func (w *World) targeted(e Entity) bool {
	return slices.ContainsFunc(w.relations, func(c *component) bool { return c.relation.node(e.Index()).first != 0 })
}

// cut removes e's link if it still leads to a dead entity.
func (w *World) cut(e Entity, c *component) {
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
// through a pointer. Links that despawn form a hierarchy, in which a cycle is refused.
// The zero Entity is no target.
type Relation[T any] struct {
	world     *World
	component *component
}

// RelationOf returns a handle to the links of type T.
func RelationOf[T any](in Scope) Relation[T] {
	s := in.scope()
	s.declare("RelationOf", reflect.TypeFor[T](), false)
	c := componentOf[T](s)
	if c.relation == nil {
		misuse("RelationOf", c.Reflect(), "it has no link", "tag an Entity field `colonnade:\"link\"`")
	}
	s.claim(claim{component: c})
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
