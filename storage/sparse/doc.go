// Package sparse is an entity component system made of sparse sets. It has the
// core of package archetype's vocabulary, with the opposite costs: adding or
// removing a component touches only that component, and a loop over several must
// match them up. It stands alone: the engine, snapshots and observers do not work with it.
//
// Each component type has one set:
//
//	pages[index]  {generation, row}   sparse, by entity index, in pages made on demand
//	entities[row], values[row]        dense, with no holes: the last row fills each
//
// A query ([NewQuery2]) walks the smallest set that it needs, and looks its
// entities up in the others. A group ([NewGroup2]) owns its sets, and keeps its
// members in the first rows of each, in one order. Its loop is then a loop over
// slices, which is paid for by swapping rows when an entity joins or leaves.
//
// # Changing the world inside a loop
//
// While any loop is running, spawning, despawning, adding and removing are queued.
// They take effect when the outermost loop ends, by break or return too. Each call
// returns the result that it would have if the earlier calls had acted at once, but loops
// and look-ups do not see the queue. The entity from a queued spawn is alive at once.
//
// # Pointers and order
//
// A pointer or slice into a set is valid until the next structural change takes
// effect. The order of a loop is unspecified, but the same calls give the same order.
//
// # Mistakes
//
// Absence returns nil or false. Misuse panics before anything changes. A world is
// for one goroutine at a time, and an entity means nothing to another world.
package sparse

//go:generate go run ./internal/generate
