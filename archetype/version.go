package archetype

import "github.com/colonnade-engine/colonnade/storage"

// Version names the content of a chunk that a query has yielded. If two chunks of one query have the same Version, they
// have the same entities, with the same values in all the query's columns. So a system that keeps a copy of something,
// as physics does, can skip a chunk whose Version it has seen. Different Versions say nothing.
//
// A Version does not cover transient fields, or what lies behind a slice, a map, a pointer or an interface. A restore
// can bring an earlier Version back. Versions are not simulated state, and no result may depend on them.
// The zero Version is never a chunk's.
type Version struct {
	newest      uint64 // the highest version of the chunk's blocks; see marks.go
	first, rows uint16 // the part of the chunk that the query has yielded
	hidden      uint8
}

// anyChunk is Chunk1 to Chunk8, which all have the same fields.
type anyChunk interface {
	~struct {
		query *query
		match match
	}
}

// VersionOf returns the Version of a chunk from a query's Chunks, such as a [Chunk2]. Call it inside that loop. A query
// that does not write its columns should have [Read] for them, which saves comparing their values.
func VersionOf[C anyChunk](chunk C) Version {
	c := Chunk1[struct{}](chunk)
	return c.query.version(c.match)
}

// version implements VersionOf. A block that changes gets a higher version than any before it, and a restore rewinds
// all of a chunk's blocks together. So the highest of their versions stands for all.
func (q *query) version(m match) Version {
	if q.scope.parallel {
		misuse("VersionOf", q.components[0].Reflect(), "a parallel loop is running", "call it in a loop over Chunks")
	}
	w := q.world
	first := m.place % storage.ChunkRows
	v := Version{first: uint16(first), rows: uint16(m.len), hidden: m.hidden}
	chunk := w.wholeChunk(m.place - first)
	if chunk.len < minMarkedRows {
		v.newest = lastVersion.Add(1)
		return v
	}

	w.marker.mu.Lock()
	defer w.marker.mu.Unlock()
	rows := w.liveRows(chunk)
	v.newest = rows.version
	for _, c := range q.components {
		if c.Has(chunk.place) {
			v.newest = max(v.newest, w.liveBlock(c.Column, &c.marks, rows).version)
		}
	}
	return v
}

// wholeChunk returns all the rows of a chunk that has some.
func (w *World) wholeChunk(chunk storage.Place) run {
	t := w.chunkTables[chunk.Chunk()]
	last := t.run((t.len - 1) / storage.ChunkRows * storage.ChunkRows)
	if last.place == chunk {
		return last
	}
	return run{chunk, storage.ChunkRows}
}
