package edit

import (
	"errors"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// Spawn makes entities, and returns them; or only the first, if the rest would die with it. Its inverse is a [Despawn].
type Spawn func(w *archetype.World) []archetype.Entity

func (spawn Spawn) apply(w *world) (Change, error) { return Despawn(spawn(w.World)), nil }

// Despawn ends entities, with all that dies with them.
type Despawn []archetype.Entity

func (d Despawn) apply(w *world) (Change, error) {
	var r revival
	doomed := map[archetype.Entity]bool{}
	condemn := func(e archetype.Entity) {
		if w.Alive(e) && !doomed[e] {
			doomed[e], r.members = true, append(r.members, member{entity: e, off: !w.Enabled(e)})
		}
	}
	for _, e := range d {
		condemn(w.Follow(e))
	}
	if len(r.members) == 0 {
		return nil, errors.New("it is no longer alive")
	}
	sources := w.links()
	children := archetype.RelationOf[engine.ChildOf](w.World)
	for i := 0; i < len(r.members); i++ {
		e := r.members[i].entity
		for child := range children.Sources(e) { // first, so that they come back in their order
			condemn(child)
		}
		for _, link := range sources[e] {
			if link.despawns {
				condemn(link.source)
			}
		}
		for _, c := range w.dynamic.ComponentsOf(e) {
			part, _ := w.capture(e, c)
			r.members[i].parts = append(r.members[i].parts, part)
		}
	}
	for _, m := range r.members {
		for _, link := range sources[m.entity] {
			if !doomed[link.source] {
				cut, _ := w.capture(link.source, link.component)
				r.cut = append(r.cut, cut)
			}
		}
	}
	for _, m := range r.members {
		w.Despawn(m.entity)
	}
	return r, nil
}

type link struct {
	source    archetype.Entity
	component archetype.ComponentInfo
	despawns  bool
}

// links lists every link in the world, by target.
func (w *world) links() map[archetype.Entity][]link {
	sources := map[archetype.Entity][]link{}
	w.each(func(t reflect.Type) bool { return value.LinkField(t) >= 0 }, func(e archetype.Entity, c archetype.ComponentInfo, v reflect.Value) {
		target, despawns := value.Link(v)
		sources[target] = append(sources[target], link{e, c, despawns})
	})
	return sources
}

// each visits the components whose types are wanted. Structural changes wait until the end.
func (w *world) each(wanted func(reflect.Type) bool, visit func(archetype.Entity, archetype.ComponentInfo, reflect.Value)) {
	components := slices.DeleteFunc(w.dynamic.Components(), func(c archetype.ComponentInfo) bool { return !wanted(c.Type) })
	w.Defer(func() {
		for _, table := range w.dynamic.Tables() {
			for _, c := range components {
				for row := 0; table.Has(c.ID) && row < table.Len(); row++ {
					e := table.Entities(row)[0]
					v, _ := Read(w.dynamic, e, c)
					visit(e, c, v)
				}
			}
		}
	})
}

// revival undoes a [Despawn].
type revival struct {
	members []member
	cut     []Add // links from entities that lived on
}

type member struct {
	entity archetype.Entity
	parts  []Add
	off    bool
}

func (r revival) apply(w *world) (Change, error) {
	moved := make(map[archetype.Entity]archetype.Entity, len(r.members))
	inverse := make(Despawn, len(r.members))
	for i, m := range r.members {
		inverse[i] = w.Spawn()
		moved[m.entity] = inverse[i]
	}
	w.moves = append(slices.Clip(w.moves), moved)
	w.redirect(moved)

	// A link is refused if its target has died since. The entity comes back without it.
	for i, m := range r.members {
		for _, part := range m.parts {
			_, _ = part.apply(w)
		}
		if m.off {
			w.Disable(inverse[i])
		}
	}
	for _, link := range r.cut {
		_, _ = link.apply(w)
	}
	return inverse, nil
}

// redirect points the references in components and variables at the entities that have come back.
func (w *world) redirect(moved map[archetype.Entity]archetype.Entity) {
	w.each(value.MayRefer, func(e archetype.Entity, c archetype.ComponentInfo, v reflect.Value) {
		if v, changed := value.Redirected(v, moved); changed {
			_ = w.set(e, c, v) // e is alive, and no link leads to the dead
		}
	})
	for name, v := range w.dynamic.Variables() {
		// Events are history: one that tells of the death must not be heard as the newcomer's.
		if IsState(name) && value.MayRefer(v.Type()) {
			if own, changed := value.Redirected(v, moved); changed {
				v.Set(own)
			}
		}
	}
}
