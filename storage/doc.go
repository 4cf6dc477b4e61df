// Package storage is the raw memory under the ECS; games do not need it, and use package
// archetype. It has the entity slot table, and typed columns of blocks carved from slabs.
//
// A [Store] hands out chunk numbers. A [Column] holds values of one type, in one
// block for each chunk that it is attached to. A [Place] is a chunk number and a
// row, so it addresses the same row in every column, and an entity's slot holds
// its place. A look-up is therefore three loads: slot, block, value.
//
// The unsafe code here and in package archetype rests on these invariants:
//
//   - Every column's directory has an entry for every chunk number. The entry is
//     nil unless the column is attached, and chunk 0 has no blocks at all.
//   - A handle's generation is odd, or it is the zero Entity. So it never matches a free
//     slot, whose place is no place, and directories need no bounds checks.
//   - A block is allocated as an array of its column's type, so the garbage
//     collector sees its pointers, and it never serves another type.
//   - A place that is passed in lies within the rows that its blocks were given.
//   - Values that hold pointers are written only by typed code, so that write
//     barriers run, and are zero in unused rows, so that nothing is kept alive.
package storage
