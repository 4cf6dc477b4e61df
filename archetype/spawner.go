package archetype

import (
	"reflect"
	"slices"
)

// A recipe is the components of a spawn, in the order of its arguments. Recipes
// form a tree, so a list of types is checked once, and found again by one
// look-up a type.
type recipe struct {
	components []*component
	table      *table // made when first needed, which is never inside a loop
	next       map[reflect.Type]*recipe
}

func (r *recipe) tableIn(w *World) *table {
	if r.table == nil {
		r.table = w.tableOf(r.components)
	}
	return r.table
}

// then returns r followed by c.
func (r *recipe) then(operation string, c *component) *recipe {
	t := c.Reflect()
	if r.next[t] == nil {
		if slices.Contains(r.components, c) {
			misuse(operation, t, "an entity has one component of each type", "drop one, or declare a second type")
		}
		if r.next == nil {
			r.next = map[reflect.Type]*recipe{}
		}
		r.next[t] = &recipe{components: append(slices.Clip(r.components), c)}
	}
	return r.next[t]
}

func (w *World) recipeFor(values []any) *recipe {
	r := &w.recipes
	for _, value := range values {
		t := reflect.TypeOf(value)
		if next := r.next[t]; next != nil {
			r = next
			continue
		}
		if t == nil {
			misuse("Spawn", "nil", "it has no type", "pass component values")
		}
		if t.Kind() == reflect.Pointer && w.byType[t] == nil {
			misuse("Spawn", t, "it is a pointer to a component", "pass the value, or Register the pointer type if it is meant")
		}
		r = r.then("Spawn", w.component(t))
	}
	return r
}

func (s *scope) spawn(values []any) Entity {
	w := s.world
	if s.parallel {
		refuseParallel(call{operation: opSpawn}) // before recipeFor writes anything
	}
	r := w.recipeFor(values)
	if w.locks > 0 {
		e := s.queueSpawn(r)
		for i, c := range r.components {
			c.Put(s.queue.valuesOf(c).Extend(1), values[i])
		}
		return e
	}
	e, p := w.create(r.tableIn(w))
	for i, c := range r.components {
		c.Put(c.At(p), values[i])
	}
	return e
}

// Spawner spawns entities of any shape. It is how a system gets [World.Spawn].
type Spawner struct{ scope *scope }

// NewSpawner returns a spawner for any components. The typed ones, [NewSpawner1]
// to [NewSpawner8], are faster and never allocate.
func NewSpawner(in Scope) Spawner {
	s := in.scope()
	s.declare("NewSpawner", "for any components", true)
	return Spawner{s}
}

// Spawn makes an entity from component values, one of each type.
func (s Spawner) Spawn(components ...any) Entity { return s.scope.spawn(components) }

// spawner is the core of the typed spawners.
type spawner struct {
	scope  *scope
	world  *World
	recipe *recipe
	columns
	queued [maxArity]*values
}

func newSpawner(operation string, in Scope, types ...typeRef) spawner {
	s := spawner{scope: in.scope(), world: in.scope().world}
	s.recipe = &s.world.recipes
	for i, t := range types {
		s.scope.declare(operation, t.reflect, true)
		c := t.resolve(s.world)
		s.recipe = s.recipe.then(operation, c)
		s.columns[i], s.queued[i] = c.Column, s.scope.queue.valuesOf(c)
	}
	return s
}
