// Package spatial finds entities by where they are: those in a box or a circle, the pairs that overlap, the nearest, and
// the first along a ray.
//
// An entity takes part if it has an [engine.Position] and an [Extent]. A system makes a [Grid] in its set-up, rebuilds
// it each time it runs, and then queries it; or several systems share one, through [BuildGrid] and [GridOf]. An [Index]
// is used in the same way, and suits entities of very different sizes. What this comment says of an index holds for a grid too.
// Touching always counts as overlapping. Positions are in the world, a child's too,
// as [engine.Transforms] gives them. Disabled entities are left out.
//
// Every rebuild starts from nothing, and rebuilding a million entities takes longer than a tick.
//
// # Derived state
//
// An index is a copy of positions and extents, made from nothing by every
// [Index.Rebuild]. It is no part of a snapshot or a hash. Its answers and their
// order follow from the world's state at that moment alone, so they repeat after
// a restore and with any number of workers.
//
// An answer from an older copy would depend on history. A query therefore panics if the world has been
// restored since the last Rebuild, or if the index is a system's and was rebuilt in another tick.
//
// # Loops
//
// A query writes nothing, so loops over an index can be nested, and can run in the body of a parallel loop.
// Rebuild needs the index to itself. The loops read only the copy: their bodies may change the world, and an
// entity that has moved or died since the Rebuild is still found where it was.
package spatial
