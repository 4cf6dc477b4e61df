package edit

import (
	"errors"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file holds the changes that spawn and despawn entities. Each apply method returns its inverse, for undo. Undoing a
// despawn makes new entities, with new IDs, and redirects all references to them. A link is a component that refers to
// another entity, and may make its owner die with that entity.

// Spawn makes entities, and returns them. The result may omit entities that would be despawned along with a returned one,
// such as its children. Its inverse is a [Despawn].
type Spawn func(w *archetype.World) []archetype.Entity

func (spawn Spawn) apply(w *world) (Change, error) { return Despawn(spawn(w.World)), nil }

// Despawn despawns entities, along with their children and any other entities that are linked to die with them.
type Despawn []archetype.Entity

func (d Despawn) apply(w *world) (Change, error) {
	var r respawn
	dying := map[archetype.Entity]bool{}
	addDying := func(e archetype.Entity) {
		if w.Alive(e) && !dying[e] {
			dying[e] = true
			r.entities = append(r.entities, savedEntity{entity: e, disabled: !w.Enabled(e)})
		}
	}
	for _, e := range d {
		addDying(w.Follow(e))
	}
	if len(r.entities) == 0 {
		return nil, errors.New("it is no longer alive")
	}

	// Find every entity that dies with the listed ones, and save the components. The list grows as it is walked.
	sources := w.links()
	children := archetype.RelationOf[engine.ChildOf](w.World)
	for i := 0; i < len(r.entities); i++ {
		e := r.entities[i].entity
		for child := range children.Sources(e) { // children first, so that an undo keeps their order
			addDying(child)
		}
		for _, link := range sources[e] {
			if link.despawns {
				addDying(link.source)
			}
		}
		for _, c := range w.dynamic.ComponentsOf(e) {
			part, _ := w.capture(e, c)
			r.entities[i].components = append(r.entities[i].components, part)
		}
	}

	// Save the links that the survivors are about to lose.
	for _, m := range r.entities {
		for _, link := range sources[m.entity] {
			if !dying[link.source] {
				cut, _ := w.capture(link.source, link.component)
				r.cutLinks = append(r.cutLinks, cut)
			}
		}
	}

	for _, m := range r.entities {
		w.Despawn(m.entity)
	}
	return r, nil
}

// link is a component of source that refers to another entity, its target.
type link struct {
	source    archetype.Entity
	component archetype.ComponentInfo
	despawns  bool // the source dies with the target
}

// links lists every link in the world, by target.
func (w *world) links() map[archetype.Entity][]link {
	sources := map[archetype.Entity][]link{}
	isLink := func(t reflect.Type) bool { return value.LinkField(t) >= 0 }
	w.eachComponent(isLink, func(e archetype.Entity, c archetype.ComponentInfo, v reflect.Value) {
		target, despawns := value.Link(v)
		sources[target] = append(sources[target], link{source: e, component: c, despawns: despawns})
	})
	return sources
}

// eachComponent visits the components whose types are wanted. Structural changes wait until the end.
func (w *world) eachComponent(wanted func(reflect.Type) bool, visit func(archetype.Entity, archetype.ComponentInfo, reflect.Value)) {
	components := slices.DeleteFunc(w.dynamic.Components(), func(c archetype.ComponentInfo) bool { return !wanted(c.Type) })
	w.Defer(func() {
		for _, table := range w.dynamic.Tables() {
			for _, c := range components {
				for row := 0; table.Has(c.ID) && row < table.Len(); row++ {
					e := table.Entities(row)[0] // Entities returns a run of entities that starts at row
					v, _ := Read(w.dynamic, e, c)
					visit(e, c, v)
				}
			}
		}
	})
}

// respawn undoes a [Despawn].
type respawn struct {
	entities []savedEntity
	cutLinks []Add // links from entities that lived on
}

// savedEntity is a despawned entity, with the changes that would give it its components again.
type savedEntity struct {
	entity     archetype.Entity
	components []Add
	disabled   bool
}

func (r respawn) apply(w *world) (Change, error) {
	moved := make(map[archetype.Entity]archetype.Entity, len(r.entities))
	inverse := make(Despawn, len(r.entities))
	for i, m := range r.entities {
		inverse[i] = w.Spawn()
		moved[m.entity] = inverse[i]
	}
	w.replacements = append(slices.Clip(w.replacements), moved) // for Follow; clipped, since older journals share the slice
	w.redirect(moved)

	// A link is refused if its target has died since. The entity comes back without it.
	for i, m := range r.entities {
		for _, part := range m.components {
			_, _ = part.apply(w)
		}
		if m.disabled {
			w.Disable(inverse[i])
		}
	}
	for _, link := range r.cutLinks {
		_, _ = link.apply(w)
	}
	return inverse, nil
}

// redirect replaces each old ID in moved with its new ID, in all components, resources, states and systems' locals.
func (w *world) redirect(moved map[archetype.Entity]archetype.Entity) {
	// MayRefer reports whether a type can hold an entity's ID.
	w.eachComponent(value.MayRefer, func(e archetype.Entity, c archetype.ComponentInfo, v reflect.Value) {
		if v, changed := value.Redirected(v, moved); changed {
			_ = w.set(e, c, v) // e is alive, and no link leads to the dead
		}
	})
	for name, v := range w.dynamic.Variables() {
		// Events are skipped: an event about the old entity's death must not seem to be about the new entity.
		if IsState(name) && value.MayRefer(v.Type()) {
			if own, changed := value.Redirected(v, moved); changed {
				v.Set(own)
			}
		}
	}
}
