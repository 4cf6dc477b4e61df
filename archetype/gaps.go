package archetype

import "github.com/colonnade-engine/colonnade/storage"

// gapFiller works out where a table's rows end up when some are removed one after another, each by moving the last row
// into its gap. It only follows row numbers, so a row that would move several times is copied once.
//
// If n rows are removed, only the table's last n rows, its tail, ever move. A tail row is known by its index in the
// tail at the start.
type gapFiller struct {
	// chunkEnds has, by chunk number, the index in the tail of the row after that chunk. It is 0 for a chunk that is
	// outside the tail, which makes the index of each of its rows negative.
	chunkEnds []int32

	places    []storage.Place // where each tail row is now, or 0 once it has been removed
	occupants []int32         // which tail row is now at each index of the tail
	fills     []storage.Transfer
}

// plan returns the transfers that close the gaps in t. The removals list the places that the n removed rows had at the
// start, in the order of their removal. The result is valid until the next call.
func (g *gapFiller) plan(t *table, removals []storage.Transfer, n int) []storage.Transfer {
	g.fills = g.fills[:0]
	kept := t.len - n
	if kept == 0 {
		return nil
	}
	g.start(t, kept)

	last := n
	for _, m := range removals {
		for gap := range storage.Place(m.Len) {
			last--
			g.remove(m.From+gap, last)
		}
	}

	for i, p := range g.places {
		if p != 0 {
			g.fills = append(g.fills, storage.Transfer{From: t.place(kept + i), To: p, Len: 1})
		}
	}
	for r := range t.runs(kept) {
		g.chunkEnds[r.place.Chunk()] = 0
	}
	return g.fills
}

// start sets up the tail of t, which is its rows from kept on.
func (g *gapFiller) start(t *table, kept int) {
	g.places = resized(g.places, t.len-kept)
	g.occupants = resized(g.occupants, t.len-kept)
	first := 0
	for r := range t.runs(kept) {
		if r.place.Chunk() >= len(g.chunkEnds) {
			g.chunkEnds = resized(g.chunkEnds, r.place.Chunk()+1)
		}
		g.chunkEnds[r.place.Chunk()] = int32(first + storage.ChunkRows - int(r.place%storage.ChunkRows))
		for i := range r.len {
			g.places[first+i] = r.place + storage.Place(i)
			g.occupants[first+i] = int32(first + i)
		}
		first += r.len
	}
}

// remove removes the row that was at p at the start, while the table's last row is at the given index of the tail.
func (g *gapFiller) remove(p storage.Place, last int) {
	filler := g.occupants[last]
	if row := g.indexOf(p); row >= 0 {
		p = g.places[row]
		g.places[row] = 0
		if row == filler {
			return
		}
		if gap := g.indexOf(p); gap >= 0 {
			g.occupants[gap] = filler
		}
	}
	g.places[filler] = p
}

// indexOf returns the index in the tail of the place p, which is negative if p is before the tail.
func (g *gapFiller) indexOf(p storage.Place) int32 {
	if p.Chunk() >= len(g.chunkEnds) {
		return -1
	}
	return g.chunkEnds[p.Chunk()] - storage.ChunkRows + int32(p%storage.ChunkRows)
}
