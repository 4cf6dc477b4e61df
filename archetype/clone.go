package archetype

import (
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Clone spawns a deep copy of e and of all that would die with it, such as its children,
// and returns e's copy; or the zero Entity, if e is dead. Every [Entity] in the copies,
// at any depth, that referred to one of the originals refers to its copy. Overrides
// replace or add components of e's copy.
//
// Switches are copied. Functions, channels and prefabs are shared, and transient fields are zero.
// Inside a loop, it copies e as the queued calls will leave it.
func (w *World) Clone(e Entity, overrides ...any) Entity { return w.own.clone(e, overrides) }

// Cloner is how a system gets [World.Clone], which may read any component.
type Cloner struct{ scope *scope }

// NewCloner returns a cloner to keep.
func NewCloner(in Scope) Cloner {
	in.scope().declare("NewCloner", "for any components", true)
	in.scope().access.spawns, in.scope().access.readsAll = true, true
	return Cloner{in.scope()}
}

// Clone is [World.Clone] in the cloner's scope.
func (c Cloner) Clone(e Entity, overrides ...any) Entity { return c.scope.clone(e, overrides) }

// cloner is a world's scratch space for copying entities.
type cloner struct {
	template Prefab // of a clone; its values are the originals themselves
	facts    []fact
	sources  []Entity

	prefab *Prefab // the one being spawned
	copies []Entity
	copier deep.Copier
}

// capture describes root and its descendants as q will leave them.
func (c *cloner) capture(p *Prefab, q *queue, root Entity) {
	q.foresee()
	if p.numbers == nil {
		p.numbers = map[Entity]int{}
	}
	p.members = append(p.members, member{original: root})
	p.numbers[root] = 0
	for i := 0; i < len(p.members); i++ {
		e := p.members[i].original
		c.facts = q.appendComponents(c.facts[:0], e)
		slices.SortFunc(c.facts, func(a, b fact) int { return compareComponents(a.component, b.component) })
		for _, f := range c.facts {
			t := f.component.Reflect()
			p.parts = append(p.parts, part{t, deep.ForCloning(t), q.value(e, f), f.off})
		}
		p.members[i].parts, p.members[i].off = len(p.parts), q.state(e, q.world.entities).off

		c.sources = c.sources[:0]
		for _, link := range q.world.relations {
			if link.relation.despawns {
				c.sources = q.appendSources(c.sources, e, link)
			}
		}
		for _, child := range c.sources {
			if _, known := p.numbers[child]; !known {
				p.numbers[child] = len(p.members)
				p.members = append(p.members, member{original: child})
			}
		}
	}
}

func (s *scope) clone(e Entity, overrides []any) Entity {
	q := s.queueFor(opSpawn, Entity{}, nil)
	c := &s.world.scratch.cloner
	s.world.recipeFor(overrides)
	if !q.alive(e) {
		return Entity{}
	}
	c.capture(&c.template, q, e)
	root := c.spawn(&c.template, q, overrides)[0]
	clear(c.template.parts)
	clear(c.template.numbers)
	c.template.members = c.template.members[:0]
	c.template.parts = c.template.parts[:0]
	s.world.flush()
	return root
}

// queueCopies returns scratch space, which the next flush may overwrite.
func (s *scope) queueCopies(p *Prefab, overrides []any) []Entity {
	q := s.queueFor(opSpawn, Entity{}, nil)
	s.world.recipeFor(overrides)
	for _, part := range p.parts {
		s.world.component(part.typ) // which may refuse it
	}
	return s.world.scratch.cloner.spawn(p, q, overrides)
}

// spawn queues the copies. All their handles come first, since any may refer to any.
func (c *cloner) spawn(p *Prefab, q *queue, overrides []any) []Entity {
	w := q.world
	c.prefab = p
	c.copies = c.copies[:0]
	for range p.members {
		c.copies = append(c.copies, w.store.Reserve())
	}
	if c.copier.Redirect == nil {
		c.copier.Redirect = c.redirect
	}
	first := 0
	for i, m := range p.members {
		c.spawnMember(q, c.copies[i], p.parts[first:m.parts], overrides)
		if m.off {
			q.push(opDisable, c.copies[i], w.entities, nil)
		}
		first = m.parts
		if !p.whole {
			overrides = nil
		}
	}
	c.prefab = nil
	c.copier.Reset()
	return c.copies
}

func (c *cloner) spawnMember(q *queue, e Entity, parts []part, overrides []any) {
	w := q.world
	r := w.recipeFor(overrides)
	overridden := r.components
	for i, component := range overridden {
		component.Put(q.valuesOf(component).Extend(1), overrides[i])
	}
	for _, part := range parts {
		if component := w.byType[part.typ]; !slices.Contains(overridden, component) {
			r = r.then("Clone", component)
			_ = c.copier.Copy(part.plan, q.valuesOf(component).Extend(1), part.value, 1) // cloning cannot fail
		}
	}
	q.push(opSpawn, e, nil, r)
	for _, part := range parts {
		if part.off {
			q.push(opDisable, e, w.byType[part.typ], nil)
		}
	}
}

func (c *cloner) redirect(handle unsafe.Pointer) {
	e := (*Entity)(handle)
	if number, inside := c.prefab.numbers[*e]; inside {
		*e = c.copies[number]
	} else if c.prefab.whole {
		*e = c.prefab.strangers[*e]
	}
}
