package archetype

import (
	"reflect"
	"slices"
	"unsafe"
)

// A recipe is the components of a spawn, in the order of its arguments. Recipes
// form a tree, so a list of types is checked once, and found again by one
// look-up a type.
type recipe struct {
	components []*component
	dropped    []*component // by a bundle, whose recipe is outside the tree
	table      *table       // made when first needed, which is never inside a loop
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
	q := s.queueFor(opSpawn, Entity{}, nil) // before recipeFor writes anything
	r := w.recipeFor(values)
	if w.locks > 0 {
		for i, c := range r.components {
			c.Put(q.valuesOf(c).Extend(1), values[i])
		}
		return q.spawn(r)
	}
	e, p := w.create(r.tableIn(w))
	for i, c := range r.components {
		c.Put(c.At(p), values[i])
	}
	if r.table.hooked {
		w.finishSpawn(r.table)
	}
	return e
}

// spawn queues a spawn whose values are the newest in the queue.
func (q *queue) spawn(r *recipe) Entity {
	e := q.world.store.Reserve()
	q.push(opSpawn, e, nil, r)
	return e
}

// finishSpawn follows the writing of a hooked table's last row.
func (w *World) finishSpawn(t *table) {
	w.spawned(t, t.len-1)
	w.flush()
}

// Spawner spawns entities of any shape. It is how a system gets [World.Spawn].
type Spawner struct{ scope *scope }

// NewSpawner returns a spawner for any components. The typed ones, [NewSpawner1]
// to [NewSpawner8], are faster and never allocate.
func NewSpawner(in Scope) Spawner {
	s := in.scope()
	s.declare("NewSpawner", "for any components", true)
	s.access.spawns = true
	return Spawner{s}
}

// Spawn makes an entity from component values, one of each type.
func (s Spawner) Spawn(components ...any) Entity { return s.scope.spawn(components) }

// spawner is the core of the typed spawners.
type spawner struct {
	scope  *scope
	world  *World
	recipe *recipe
	table  *table // the recipe's, unless it is full
	columns
	components [maxArity]*component     // the recipe's, two loads nearer
	starts     [maxArity]unsafe.Pointer // of the run that a fill function is given
}

// noTable is always full, and never written.
var noTable table

// makeRoom finds the table, and gives it a row to spare.
func (s *spawner) makeRoom() {
	s.table = s.recipe.tableIn(s.world)
	if s.table.len == s.table.capacity {
		s.world.grow(s.table)
	}
}

func newSpawner(operation string, in Scope, types ...typeRef) spawner {
	s := spawner{scope: in.scope(), world: in.scope().world, table: &noTable}
	s.recipe = &s.world.recipes
	for i, t := range types {
		s.scope.declare(operation, t.reflect, true)
		c := t.resolve(s.scope)
		s.recipe = s.recipe.then(operation, c)
		s.columns[i], s.components[i] = c.Column, c
	}
	return s
}

// many spawns n entities with zero values, and has fill write them a run at a time.
// It finds the run's values in s.starts.
func (s *spawner) many(n int, fill func(first int, entities []Entity)) {
	q := s.scope.queueFor(opSpawnMany, Entity{}, nil)
	if n < 0 {
		misuse("SpawnMany", n, "the count is negative", "pass 0 or more")
	}
	if n == 0 {
		return
	}
	queued := s.world.locks > 0
	s.world.Defer(func() {
		q.filling = true
		if queued {
			s.queueMany(q, n, fill)
		} else {
			s.createMany(q, n, fill)
		}
	})
}

// Both of these finish in a defer, so that a panic in fill leaves whole entities.

func (s *spawner) queueMany(q *queue, n int, fill func(int, []Entity)) {
	first := len(q.spawned)
	for range n {
		e := s.world.store.Reserve()
		q.spawned = append(q.spawned, e)
		q.named.add(e)
	}
	for i, c := range s.recipe.components {
		s.starts[i] = q.valuesOf(c).Extend(n)
		c.Zero(s.starts[i], n)
	}
	defer func() {
		q.filling = false
		s.starts = [maxArity]unsafe.Pointer{}
		q.pushBatch(opSpawnMany, nil, s.recipe, batch{first: first, len: n})
	}()
	fill(0, q.spawned[first:])
}

func (s *spawner) createMany(q *queue, n int, fill func(int, []Entity)) {
	w := s.world
	t := s.recipe.tableIn(w)
	first := w.extend(t, n)
	w.len += n
	for r := range t.runs(first) {
		w.store.TakeRun(r.place, w.entitiesIn(r))
		for _, column := range t.data {
			column.Zero(column.At(r.place), r.len)
		}
	}
	defer func() {
		q.filling = false
		s.starts = [maxArity]unsafe.Pointer{}
		if t.hooked {
			w.spawned(t, first)
		}
	}()
	done := 0
	for r := range t.runs(first) {
		for i, c := range s.recipe.components {
			s.starts[i] = c.At(r.place)
		}
		fill(done, w.entitiesIn(r))
		done += r.len
	}
}
