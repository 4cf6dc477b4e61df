package archetype

import (
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file copies entities, for Clone and for spawning prefabs and levels. All three use a Prefab as the template: a
// list of entities with their component values. A level is a template that has no root entity. The copies are always
// made by queuing spawns, which are applied at once unless a loop or a system is running.
//
// A link is a component on one entity, the source, that refers to another. An entity's children, here, are the sources
// of those links to it that despawn their source with it. A layout is a list of component types.

// Clone spawns a deep copy of e and of all that would die with it, such as its children. It returns e's copy, or
// the zero Entity if e is dead. In the copies, at any depth, each [Entity] that referred to one of the originals
// refers to that original's copy. Overrides replace or add components of e's copy.
//
// Disabled entities and components are disabled in the copy too. Functions, channels and prefabs are shared, and fields
// tagged `colonnade:"transient"` are zero. Inside a loop, Clone copies e as the queued calls will leave it.
func (w *World) Clone(e Entity, overrides ...any) Entity { return w.rootScope.clone(e, overrides) }

// Cloner is how a system gets [World.Clone], which may read any component.
type Cloner struct{ scope *scope }

// NewCloner returns a cloner to keep.
func NewCloner(in Scope) Cloner {
	s := in.scope()
	s.declare("NewCloner", "for any components", true)
	s.access.spawns = true
	s.access.readsAll = true
	return Cloner{s}
}

// Clone is [World.Clone] in the cloner's scope.
func (c Cloner) Clone(e Entity, overrides ...any) Entity { return c.scope.clone(e, overrides) }

// cloner is a world's scratch space for copying entities.
type cloner struct {
	template Prefab           // what Clone is copying; its values point at the originals themselves
	states   []componentState // the components of the entity being captured
	sources  []Entity         // that entity's children

	prefab *Prefab  // the template being spawned
	copies []Entity // the copy of each of its entities
	copier deep.Copier
}

// capture fills p with root and its descendants, as q's calls will leave them. It does not copy the values, but
// points at them.
func (c *cloner) capture(p *Prefab, q *queue, root Entity) {
	q.predict() // work out what the queued calls will do, for the look-ups below
	if p.indexOf == nil {
		p.indexOf = map[Entity]int{}
	}
	p.entities = append(p.entities, prefabEntity{original: root})
	p.indexOf[root] = 0
	for i := 0; i < len(p.entities); i++ {
		e := p.entities[i].original
		c.states = q.appendComponents(c.states[:0], e)
		slices.SortFunc(c.states, func(a, b componentState) int { return compareComponents(a.component, b.component) })
		for _, state := range c.states {
			t := state.component.Reflect()
			p.components = append(p.components, prefabComponent{
				typ:      t,
				plan:     deep.ForCloning(t),
				value:    q.predictedValue(e, state),
				disabled: state.disabled,
			})
		}
		p.entities[i].componentsEnd = len(p.components)

		// World.entities is a pseudo-component that stands for the entity as a whole.
		p.entities[i].disabled = q.predictedState(e, q.world.entities).disabled

		// Add e's children, for the loop to reach later.
		c.sources = c.sources[:0]
		for _, link := range q.world.relations {
			if link.relation.despawns {
				c.sources = q.appendSources(c.sources, e, link)
			}
		}
		for _, child := range c.sources {
			if _, known := p.indexOf[child]; !known {
				p.indexOf[child] = len(p.entities)
				p.entities = append(p.entities, prefabEntity{original: child})
			}
		}
	}
}

func (s *scope) clone(e Entity, overrides []any) Entity {
	q := s.queueFor(opSpawn, Entity{}, nil)
	c := &s.world.scratch.cloner
	s.world.layoutOf(overrides) // to panic now, if they are not valid
	if !q.willBeAlive(e) {
		return Entity{}
	}
	c.capture(&c.template, q, e)
	root := c.spawn(&c.template, q, overrides)[0]

	clear(c.template.components)
	clear(c.template.indexOf)
	c.template.entities = c.template.entities[:0]
	c.template.components = c.template.components[:0]
	s.world.flush()
	return root
}

// queueCopies queues the spawns of a copy of p, and returns the new entities. The result is scratch space, which
// the next flush may overwrite.
func (s *scope) queueCopies(p *Prefab, overrides []any) []Entity {
	q := s.queueFor(opSpawn, Entity{}, nil)

	// These panic if a type cannot be a component in this world. That must happen before anything is queued.
	s.world.layoutOf(overrides)
	for _, c := range p.components {
		s.world.component(c.typ)
	}
	return s.world.scratch.cloner.spawn(p, q, overrides)
}

// spawn queues the spawns of a copy of p, and returns the new entities. It reserves all of them first, because any
// may refer to any other.
func (c *cloner) spawn(p *Prefab, q *queue, overrides []any) []Entity {
	w := q.world
	c.prefab = p
	c.copies = c.copies[:0]
	for range p.entities {
		c.copies = append(c.copies, w.store.Reserve())
	}
	if c.copier.Redirect == nil {
		c.copier.Redirect = c.redirect
	}

	first := 0 // p.components lists the components of all the entities, one entity after another
	for i, member := range p.entities {
		c.spawnEntity(q, c.copies[i], p.components[first:member.componentsEnd], overrides)
		if member.disabled {
			q.push(opDisable, c.copies[i], w.entities, nil)
		}
		first = member.componentsEnd
		if !p.isLevel {
			overrides = nil // a prefab's overrides are for its root alone
		}
	}
	c.prefab = nil
	c.copier.Reset()
	return c.copies
}

// spawnEntity queues the spawn of e, with the overrides and with copies of the components that they do not
// replace.
func (c *cloner) spawnEntity(q *queue, e Entity, components []prefabComponent, overrides []any) {
	w := q.world
	l := w.layoutOf(overrides)
	overridden := l.components
	for i, component := range overridden {
		component.Put(q.valuesOf(component).Extend(1), overrides[i])
	}
	for _, saved := range components {
		if component := w.byType[saved.typ]; !slices.Contains(overridden, component) {
			l = l.with("Clone", component)
			_ = c.copier.Copy(saved.plan, q.valuesOf(component).Extend(1), saved.value, 1) // cloning cannot fail
		}
	}
	q.push(opSpawn, e, nil, l)
	for _, saved := range components {
		if saved.disabled {
			q.push(opDisable, e, w.byType[saved.typ], nil)
		}
	}
}

// redirect is called for each Entity in a copied value. It makes a reference to an original refer to that
// original's copy.
func (c *cloner) redirect(handle unsafe.Pointer) {
	e := (*Entity)(handle)
	if number, inside := c.prefab.indexOf[*e]; inside {
		*e = c.copies[number]
	} else if c.prefab.isLevel {
		*e = c.prefab.dangling[*e] // a reference out of the level becomes an ID that is never alive
	}
}
