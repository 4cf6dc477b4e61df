// Package storage is the raw memory under the ECS; games do not need it, and use package
// archetype. It has the table of entity slots, and a column for each component type.
//
// A chunk is a numbered group of up to 1,024 rows, with one entity to a row. A [Store] hands
// out the numbers. A [Column] holds the values of one type. It has a block (an array of that
// type) for each chunk that it is attached to, and finds the block in its directory, by chunk
// number. A [Place] is a chunk number and a row, so it addresses the same row in every column.
// An entity's slot holds its place. A look-up is therefore three loads: slot, block, value.
//
// The unsafe code here and in package archetype rests on these invariants:
//
//   - Every column's directory has an entry for every chunk number. The entry is
//     nil unless the column is attached, and chunk 0 has no blocks at all.
//   - An Entity's generation is odd, unless it is the zero Entity. So it never matches a
//     free slot, whose place field holds something else. That is why directories need no
//     bounds checks.
//   - A block is allocated as an array of its column's type, so the garbage
//     collector sees its pointers, and it never serves another type.
//   - A caller passes only places whose rows the chunk's blocks have room for.
//   - Values that hold pointers are written only by typed code, or a word at a time with each
//     pointer as a pointer, so that write barriers run. They are zero in unused rows, so that nothing is kept alive.
package storage
