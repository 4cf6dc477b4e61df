// Package path finds ways over a [Grid] of costs.
//
// A grid is a rectangle of cells with a place in the world. Each cell shares an edge with four others, and a corner
// with four more. That fits orthogonal and isometric maps, but not the rows of staggered or hexagonal ones.
package path
