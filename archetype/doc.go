// Package archetype is an entity component system that needs nothing else: no engine, no cgo, no third-party
// package.
//
// A [World] holds entities. An entity is a set of components, and a component is a value of any Go type. Entities
// with the same set of types share a table. A table stores each type as a column, in chunks of 1,024 rows. A query
// loops over those columns at the speed of plain slices. A [Handle] reaches one entity's component, and a spawner
// makes entities without allocating.
//
// For the sake of the cache, rows can be sorted ([Query1.SortBy]), and many entities looked up at once
// ([Handle.Values]). On top of that come batches ([Handle.SetAll]), bundles ([NewBundle2]), change tracking ([Changed]),
// disabling ([Handle.Disable]), observers ([OnAdd]), links between entities ([Relation]), [Buffer],
// [Prefab], [Snapshot] and [Dynamic]. Each feature costs nothing until a component uses it.
//
// # Accessors
//
// An accessor is anything that reaches into a world. Each is made once, in a [Scope], and kept. A function whose
// name ends in Of, such as [Of] and [RelationOf], gives access to something that the world has. A function whose
// name begins with New makes something of your own: a query, a spawner, a reader or a prefab. The engine and its
// add-ons name their functions the same way.
//
// # Changing the world inside a loop
//
// Spawning, despawning, adding, removing, linking, enabling and disabling are structural changes. While any loop
// is running, they are queued. The queue is applied in order when the outermost loop ends, also by break or
// return. Each call returns what it would have returned if the earlier calls had been applied, but loops and
// look-ups do not see the queue. The [Entity] from a queued spawn is alive, and can be stored and used in further
// calls at once.
//
// # Pointers
//
// A pointer, slice or chunk from a loop or from [Handle.Get] is valid until the next structural change is applied.
// Inside a loop, that is until the outermost loop ends. To refer to an entity for longer, keep its [Entity].
//
// # Order
//
// Queries visit tables in the order of their components' stable names, and rows in order. No result depends on
// history that a [Snapshot] lacks.
//
// # Mistakes
//
// Absence returns nil or false. Misuse panics before anything changes, with a message that gives the remedy. A
// world is for one goroutine at a time, except inside a query's Parallel.
//
// # For engines
//
// Games need none of the following. A scheduler is built on [Stage], resources on [Variable], and save files on
// [Declared], [Survey], [Flatten], [Outline] and [Assemble].
package archetype

//go:generate go run ./internal/generate
