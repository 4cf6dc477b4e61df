// Package path finds ways over a [Grid] of costs.
//
// A [Finder] gives one body a [Route] to one goal. A [Field] leads any number of bodies to the nearest of several
// goals. [Grid.LineOfSight] says whether one position sees another, and a [Clearance] makes a grid for wide bodies.
// All of them take and give world positions, and measure costs and distances in cells.
//
// A grid is a rectangle of cells with a place in the world. Each cell shares an edge with four others, and a corner
// with four more. That fits orthogonal and isometric maps, but not the rows of staggered or hexagonal ones.
//
// Every result depends only on the arguments and options of the latest call, and is the same on every processor.
// A finder, field or clearance holds nothing but spare memory and a cache, so it belongs in a system's closure, and
// survives rollback there. Once that memory has grown, nothing allocates.
package path
