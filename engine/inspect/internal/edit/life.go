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
	r, err := w.save(d)
	for _, m := range r.entities {
		w.Despawn(m.entity)
	}
	return r, err
}

// Clone copies entities, along with those that would die with them. In the copies, a reference to any of the originals
// refers to its copy, so a joint between two of them joins their copies. Its inverse is a [Despawn].
type Clone []archetype.Entity

func (c Clone) apply(w *world) (Change, error) {
	r, err := w.save(c)
	if err != nil {
		return nil, err
	}
	copies, inverse := r.spawnEmpty(w)
	scratch := *w // the originals live on, so the journal must not follow them to their copies
	scratch.replacements = []map[archetype.Entity]archetype.Entity{copies}
	r.fill(&scratch)
	return inverse, nil
}

// save returns the change that would bring some entities back after a despawn. It changes nothing.
func (w *world) save(listed []archetype.Entity) (respawn, error) {
	var r respawn
	dying := map[archetype.Entity]bool{}
	addDying := func(e archetype.Entity) {
		if w.Alive(e) && !dying[e] {
			dying[e] = true
			r.entities = append(r.entities, savedEntity{entity: e, disabled: !w.Enabled(e)})
		}
	}
	for _, e := range listed {
		addDying(w.Follow(e))
	}
	r.listed = len(r.entities)
	if r.listed == 0 {
		return r, errors.New("it is no longer alive")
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
	return r, nil
}

// link is a component of source that refers to another entity, its target.
type link struct {
	source    archetype.Entity
	component archetype.ComponentInfo
	despawns  bool // the source dies with the target
}

// links lists the links in the world, by target. It leaves out ChildOf, of which there may be millions, and which has an
// index of its own.
func (w *world) links() map[archetype.Entity][]link {
	sources := map[archetype.Entity][]link{}
	isLink := func(t reflect.Type) bool { return value.LinkField(t) >= 0 && t != reflect.TypeFor[engine.ChildOf]() }
	w.eachChunk(isLink, func(c archetype.ComponentInfo, entities []archetype.Entity, values reflect.Value) {
		for n, e := range entities {
			target, despawns := value.Link(values.Index(n))
			sources[target] = append(sources[target], link{source: e, component: c, despawns: despawns})
		}
	})
	return sources
}

// eachChunk visits the components whose types are wanted, a block of rows at a time. values is a slice of the world's own
// memory, and must only be read. Structural changes wait until the end.
func (w *world) eachChunk(wanted func(reflect.Type) bool, visit func(c archetype.ComponentInfo, entities []archetype.Entity, values reflect.Value)) {
	components := slices.DeleteFunc(w.dynamic.Components(), func(c archetype.ComponentInfo) bool { return !wanted(c.Type) })
	w.Defer(func() {
		for _, table := range w.dynamic.Tables() {
			for _, c := range components {
				for row := 0; table.Has(c.ID) && row < table.Len(); {
					entities := table.Entities(row)
					visit(c, entities, table.Values(c.ID, row))
					row += len(entities)
				}
			}
		}
	})
}

// respawn undoes a [Despawn].
type respawn struct {
	entities []savedEntity
	listed   int   // how many of them, from the first on, were named in the Despawn; the rest died with those
	cutLinks []Add // links from entities that lived on
}

// savedEntity is a despawned entity, with the changes that would give it its components again.
type savedEntity struct {
	entity     archetype.Entity
	components []Add
	disabled   bool
}

func (r respawn) apply(w *world) (Change, error) {
	moved, inverse := r.spawnEmpty(w)
	w.replacements = append(slices.Clip(w.replacements), moved) // for Follow; clipped, since older journals share the slice
	w.redirect(moved)
	r.fill(w)
	for _, link := range r.cutLinks {
		_, _ = link.apply(w)
	}
	return inverse, nil
}

// spawnEmpty spawns an entity for each saved one. It returns the map from old IDs to new, and the change that undoes it.
func (r respawn) spawnEmpty(w *world) (map[archetype.Entity]archetype.Entity, Despawn) {
	moved := make(map[archetype.Entity]archetype.Entity, len(r.entities))
	inverse := make(Despawn, 0, r.listed)
	for n, m := range r.entities {
		moved[m.entity] = w.Spawn()
		if n < r.listed {
			inverse = append(inverse, moved[m.entity])
		}
	}
	return moved, inverse
}

// fill gives the saved components to the entities that w.Follow leads to. A link is refused if its target has died
// since, and the entity then goes without it.
func (r respawn) fill(w *world) {
	for _, m := range r.entities {
		for _, part := range m.components {
			_, _ = part.apply(w)
		}
		if m.disabled {
			w.Disable(w.Follow(m.entity))
		}
	}
}

// redirect replaces each old ID in moved with its new ID, in all components, resources, states and systems' locals.
func (w *world) redirect(moved map[archetype.Entity]archetype.Entity) {
	// MayRefer reports whether a type can hold an entity's ID.
	w.eachChunk(value.MayRefer, func(c archetype.ComponentInfo, entities []archetype.Entity, values reflect.Value) {
		if _, changed := value.Redirected(value.Own(values), moved); !changed {
			return // one copy of a whole block costs far less than a copy of each row
		}
		for n, e := range entities {
			if v, changed := value.Redirected(values.Index(n), moved); changed {
				_ = w.set(e, c, v) // e is alive, and no link leads to the dead
			}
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
