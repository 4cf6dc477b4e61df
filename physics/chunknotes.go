package physics

import "github.com/colonnade-engine/colonnade/archetype"

// This file lets a pass over the bodies' components skip the chunks in which nothing has happened. Such a pass compares
// each entity with its record, so it can skip a chunk if neither side has changed since they last agreed. The chunk's
// Version covers the components. Each record points to the note on its chunk, and voids that note when it changes.

// chunkNote is what a pass has found in one chunk.
type chunkNote struct {
	version archetype.Version
	agreed  bool   // every entity agreed with its record, and none of those records has changed since
	pass    uint64 // the last pass that met the chunk

	// Only the scanner fills these.
	entities []archetype.Entity
	deepRows []int32 // the rows with a Path or ExtraColliders, whose contents the Version does not cover
}

// void makes the next pass look at the chunk. The note may be nil.
func (n *chunkNote) void() {
	if n != nil {
		n.agreed = false
	}
}

// chunkNotes has the notes of one system's passes.
type chunkNotes struct {
	pass    uint64 // counts the passes, and so is the number of the latest
	current []*chunkNote
	last    []*chunkNote // of the pass before
	spare   []*chunkNote
}

// begin starts a pass.
func (c *chunkNotes) begin() {
	for note := range c.outdated {
		note.void()
		c.spare = append(c.spare, note)
	}
	c.last, c.current = c.current, c.last[:0]
	c.pass++
}

// keep reports whether the pass can skip a chunk, given the note that one of the chunk's records points to.
func (c *chunkNotes) keep(note *chunkNote, version archetype.Version) bool {
	if note == nil || !note.agreed || note.version != version || note.pass != c.pass-1 {
		return false
	}
	note.pass = c.pass
	c.current = append(c.current, note)
	return true
}

// add returns an empty note for a chunk that the pass looks at. The caller must void it if there is a difference.
func (c *chunkNotes) add(version archetype.Version) *chunkNote {
	var note *chunkNote
	if last := len(c.spare) - 1; last >= 0 {
		note = c.spare[last]
		c.spare = c.spare[:last]
	} else {
		note = new(chunkNote)
	}
	*note = chunkNote{version: version, agreed: true, pass: c.pass, entities: note.entities[:0], deepRows: note.deepRows[:0]}
	c.current = append(c.current, note)
	return note
}

// outdated yields the notes of the pass before that the latest one has not kept.
func (c *chunkNotes) outdated(yield func(*chunkNote) bool) {
	for _, note := range c.last {
		if note.pass != c.pass && !yield(note) {
			return
		}
	}
}
