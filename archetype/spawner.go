package archetype

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file spawns entities. A layout is the list of a spawn's component types, and caches their table. While the world
// is locked by a loop or a system, a spawn only reserves an entity ID and is queued. A table "uses features" if its
// components have extras, such as observers or change tracking, that must be updated for each new row.
// finishRows does that. A run is a stretch of neighbouring rows in one chunk of a table.

// spawn implements the Spawn that takes components of any type.
func (s *scope) spawn(values []any) Entity {
	w := s.world
	q := s.queueFor(opSpawn, Entity{}, nil) // this may panic, so it comes before layoutOf changes anything
	l := w.layoutOf(values)
	if w.locks > 0 {
		for i, c := range l.components {
			c.Put(q.valuesOf(c).Extend(1), values[i])
		}
		return q.spawn(l)
	}

	e, p := w.create(l.tableIn(w))
	storage.PutBoxed(l.columns, p, values)
	if l.table.usesFeatures {
		w.finishSpawn(l.table)
	}
	return e
}

// spawn queues a spawn whose values are the newest in the queue.
func (q *queue) spawn(l *layout) Entity {
	e := q.world.store.Reserve()
	q.push(opSpawn, e, nil, l)
	return e
}

// finishSpawn finishes a single spawn into a table that uses features. The new row is the table's last, and its
// values must be written.
func (w *World) finishSpawn(t *table) {
	w.finishRows(t, t.len-1)
	w.flush()
}

// Spawner spawns entities of any shape. It is how a system gets [World.Spawn].
type Spawner struct{ scope *scope }

// NewSpawner returns a spawner for any components. The typed ones, [NewSpawner1]
// to [NewSpawner8] and [NewStructSpawner], are faster and never allocate.
func NewSpawner(in Scope) Spawner {
	s := in.scope()
	s.declare("NewSpawner", "for any components", true) // panics if the scope is read-only, or its set-up is over
	s.access.spawns = true                              // tells the scheduler that the scope's system makes entities
	return Spawner{s}
}

// Spawn makes an entity from component values, one of each type.
func (s Spawner) Spawn(components ...any) Entity { return s.scope.spawn(components) }

// spawner is the part of the typed spawners that is not generic.
type spawner struct {
	scope      *scope
	world      *World
	layout     *layout
	table      *table                   // the layout's table, or any full table, which makes Spawn call makeRoom
	columns                             // an array: the storage of each component
	components [maxArity]*component     // a copy of layout.components, which saves two pointer dereferences
	starts     [maxArity]unsafe.Pointer // each component's first value in the run that a fill function is given
}

// fullTable is a new spawner's table until its first spawn. It has no capacity, and is never written.
var fullTable table

// makeRoom finds the spawner's table, and makes sure that it has a free row.
func (s *spawner) makeRoom() {
	s.table = s.layout.tableIn(s.world)
	if s.table.len == s.table.capacity {
		s.world.grow(s.table)
	}
}

func newSpawner(operation string, in Scope, types ...typeRef) spawner {
	s := spawner{scope: in.scope(), world: in.scope().world, table: &fullTable}
	s.layout = &s.world.layouts // the empty layout, which each type extends
	for _, t := range types {
		s.scope.declare(operation, t.reflect, true)
		s.layout = s.layout.with(operation, t.resolve(s.scope))
	}
	copy(s.columns[:], s.layout.columns) // a StructSpawner may have more, and uses none of the arrays
	copy(s.components[:], s.layout.components)
	return s
}

// many implements SpawnMany. It spawns n entities with zero values, and calls fill for each run of them that is
// contiguous in memory. The argument first is how many of the n entities came before the run. fill finds the run's
// first value of each component in starts.
func (s *spawner) many(n int, starts []unsafe.Pointer, fill func(first int, entities []Entity)) {
	q := s.scope.queueFor(opSpawnMany, Entity{}, nil)
	if n < 0 {
		misuse("SpawnMany", n, "the count is negative", "pass 0 or more")
	}
	if n == 0 {
		return
	}
	queued := s.world.locks > 0
	s.world.Defer(func() {
		q.refusal = refusalFill // q refuses further calls, which could move the values that fill is writing
		if queued {
			s.queueMany(q, n, starts, fill)
		} else {
			s.createMany(q, n, starts, fill)
		}
	})
}

// queueMany is many for a locked world: fill writes the values in the queue. The call is pushed in a defer, so
// that the entities are complete even if fill panics.
func (s *spawner) queueMany(q *queue, n int, starts []unsafe.Pointer, fill func(int, []Entity)) {
	first := len(q.spawned)
	for range n {
		e := s.world.store.Reserve()
		q.spawned = append(q.spawned, e)
		q.named.add(e) // so that a later call on e knows of this one
	}
	for i, c := range s.layout.components {
		starts[i] = q.valuesOf(c).Extend(n)
		c.Zero(starts[i], n)
	}
	defer func() {
		q.refusal = ""
		clear(starts)
		q.pushBatch(opSpawnMany, nil, s.layout, batchCall{first: first, len: n})
	}()
	fill(0, q.spawned[first:])
}

// createMany is many for an unlocked world: fill writes the rows themselves. The rows are finished in a defer, so
// that the entities are complete even if fill panics.
func (s *spawner) createMany(q *queue, n int, starts []unsafe.Pointer, fill func(int, []Entity)) {
	w := s.world
	t := s.layout.tableIn(w)
	first := w.extend(t, n)
	w.len += n
	for r := range t.runs(first) {
		w.store.TakeRun(r.place, w.entitiesIn(r)) // give the rows new entity IDs
		for _, column := range t.data {
			column.Zero(column.At(r.place), r.len)
		}
	}
	defer func() {
		q.refusal = ""
		clear(starts)
		w.touchRowsFrom(t, first) // fill may have asked for a chunk's version before it wrote the rows
		if t.usesFeatures {
			w.finishRows(t, first)
		}
	}()
	done := 0
	for r := range t.runs(first) {
		for i, c := range s.layout.components {
			starts[i] = c.At(r.place)
		}
		fill(done, w.entitiesIn(r))
		done += r.len
	}
}
