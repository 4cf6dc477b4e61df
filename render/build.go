package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/team"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file turns chunks of entities into the draw list, on all workers. For each view (what one camera sees), every
// visible row gets a record, which describes its quad, and an item, which refers to the record and holds the keys that
// sort it into drawing order.
//
// That takes two steps. The first culls each chunk, which tells how much of the list it needs. Room is then given out in
// the order of the chunks, and the second step fills it. So what is drawn does not depend on the workers.

const (
	maxPieces     = 1024 // bounds the builder's memory, in a large world or one whose rows are scattered
	maxCopiedRows = 16   // see addChunk
	maxOverlays   = len(Overlays{})
	maxChunkRows  = storage.ChunkRows
)

// piece is a chunk, and what the steps have found out about it.
type piece struct {
	chunk     // its poses become those at which it is drawn
	start int // the number of rows in the pieces before it

	copied   bool // its columns are in builder.copies
	children bool // its entities have parents
	placed   bool
	standing []engine.Position // the positions that ByY orders by, which no look has moved

	rows     []int32 // the row of each record; a row recurs for each of its overlays
	rowSpace int     // where builder.rows has room for them
	dressed  []int32 // the indices in rows of the entities that have a look
	styled   bool    // each record follows a word for its style

	first     batch.Ref // the first record
	firstItem int

	stalled   bool             // a helper could not finish a step
	ascending bool             // the items are known to be in order
	keyBits   uint32           // the entities' indices, ORed together
	features  batch.Features   // what the records need from a shader
	badBlend  archetype.Entity // one whose Blend is out of range, or zero
}

// stride returns the words from one of the piece's records to the next.
func (p *piece) stride() int {
	words := batch.SpriteWords
	if p.shapes != nil {
		words = batch.ShapeWords
	}
	if p.styled {
		words++
	}
	return words
}

// builder adds scenes to the draw list.
type builder struct {
	list    *batch.List
	assets  *assetCache
	workers *team.Team
	fail    func(error)
	divert  func(chunk) // if set, it takes the chunks in place of addChunk; see preview_walk.go

	scene    *scene
	firstKey uint32 // added to the indices of its entities, to give their sort keys
	keyBits  uint32 // those indices, ORed together

	features batch.Features // those of all the records of this frame

	incoming chunk // for the scene to fill in
	copies   chunk // the columns of the pieces that are copied, end to end
	pieces   []piece
	rowCount int // in all the pieces
	rowLimit int // how many rows may wait
	view     *batch.View

	// Space for the pieces' results, of which each has its own part.
	drawn         poses
	standing      []engine.Position
	rows, dressed []int32

	spelling []byte // the string of the latest Text that has a number or a suffix

	own       *worker   // for the system's goroutine alone
	helpers   []*worker // for the goroutines that share a step, which include that one
	perTask   int       // how many pieces a helper takes at a time
	roomGiven bool      // the helpers have finished the first step
}

// worker is what one goroutine needs to do the steps.
type worker struct {
	*builder
	images imageFinder
	cullBuffers
}

func newBuilder(list *batch.List, assets *assetCache, workers *team.Team, fail func(error)) *builder {
	b := &builder{list: list, assets: assets, workers: workers, fail: fail}
	b.own = &worker{builder: b, images: imageFinder{assets: assets, recent: &assets.recent}}
	return b
}

// addScenes adds the entities of the simulation and the presentation to the list, in that order.
func (b *builder) addScenes(simulated, presented *scene) {
	firstWord := len(b.list.Words)
	b.features = 0
	after := b.addScene(simulated, 1) // the key 0 is that of tile maps, which lie behind a layer's entities
	b.addScene(presented, after)
	b.list.SetSurveyed(firstWord, b.features)
}

// addScene adds to each view the entities that it sees. Their sort keys start at firstKey, and are all less than the result.
func (b *builder) addScene(s *scene, firstKey uint32) (after uint32) {
	b.scene = s
	b.firstKey = firstKey
	b.keyBits = 0
	b.rowLimit = maxPieces * maxChunkRows / 4
	if b.workers.Size(b.rowLimit) == 1 {
		b.rowLimit = maxChunkRows // the second step then finds a chunk still in the cache
	}
	b.dropPieces() // a frame that failed may have left some
	s.collect(b)
	b.flush()
	return firstKey + b.keyBits + 1
}

// addChunk adds a piece for a chunk. Disabled entities can cut a table into thousands of short chunks, each of which would
// cost more to handle than to copy. So short ones that are alike are copied into one piece.
func (b *builder) addChunk(c *chunk) {
	if b.divert != nil {
		b.divert(*c)
		return
	}
	rows := len(c.entities)
	if len(b.pieces) == maxPieces || b.rowCount+rows > b.rowLimit {
		b.flush()
	}
	_, children := b.scene.parents.Target(c.entities[0]) // if one entity of a chunk has a parent, all have
	short := rows <= maxCopiedRows
	if last := len(b.pieces) - 1; short && last >= 0 {
		p := &b.pieces[last]
		if p.copied && p.children == children && len(p.entities)+rows <= maxChunkRows && p.layout() == c.layout() {
			p.join(c, &b.copies)
			b.rowCount += rows
			return
		}
	}

	b.pieces = slices.Grow(b.pieces, 1)[:len(b.pieces)+1] // dropPieces has cleared it
	p := &b.pieces[len(b.pieces)-1]
	p.start = b.rowCount
	p.children = children
	p.copied = short
	b.rowCount += rows
	if short {
		p.join(c, &b.copies)
	} else {
		p.chunk = *c
	}
}

// dropPieces clears the pieces, whose columns would keep a world's old memory from being collected.
func (b *builder) dropPieces() {
	clear(b.pieces)
	b.pieces = b.pieces[:0]
	b.rowCount = 0
	if len(b.copies.entities) > 0 {
		b.copies = b.copies.part(0, 0)
	}
}

// flush adds the waiting pieces to every view.
func (b *builder) flush() {
	if len(b.pieces) == 0 {
		return
	}
	b.growSpace()
	for i := range b.list.Views {
		b.view = &b.list.Views[i]
		if b.workers.Size(b.rowCount) > 1 {
			b.buildShared()
		} else {
			b.buildAlone()
		}
		b.finishView()
	}
	b.dropPieces()
}

// growSpace makes room for the results of the first step.
func (b *builder) growSpace() {
	records := 0
	for i := range b.pieces {
		p := &b.pieces[i]
		p.rowSpace = records
		records += len(p.entities)
		if p.overlays != nil {
			records += (maxOverlays - 1) * len(p.entities)
		}
	}
	b.rows = resized(b.rows, records)
	b.drawn.positions = resized(b.drawn.positions, b.rowCount)
	b.drawn.rotations = resized(b.drawn.rotations, b.rowCount)
	b.drawn.scales = resized(b.drawn.scales, b.rowCount)
	if b.scene.looks.any() {
		b.standing = resized(b.standing, b.rowCount)
		b.dressed = resized(b.dressed, records)
	}
}

// resized returns n stale values, in the memory of s if that has room.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, max(n, 2*cap(s)))
	}
	return s[:n]
}

// buildAlone does both steps on the system's goroutine.
func (b *builder) buildAlone() {
	for i := range b.pieces {
		b.own.cull(&b.pieces[i])
	}
	b.giveRoom()
	for i := range b.pieces {
		b.own.write(&b.pieces[i])
	}
}

// giveRoom adds the records and the items that the culled pieces need.
func (b *builder) giveRoom() {
	records := 0
	words := 0
	for i := range b.pieces {
		p := &b.pieces[i]
		p.firstItem = len(b.view.Items) + records
		p.first = batch.Ref(len(b.list.Words) + words)
		if p.styled {
			p.first++
		}
		records += len(p.rows)
		words += len(p.rows) * p.stride()
	}
	b.list.AddWords(words)
	b.view.Add(records)
}

// items returns a piece's items in the current view.
func (b *builder) items(p *piece) []batch.Item { return b.view.Items[p.firstItem:][:len(p.rows)] }

// write is the second step. It reports false if it needs an image that the worker may not load.
func (w *worker) write(p *piece) bool {
	if len(p.rows) == 0 {
		return true
	}
	if !w.writeRecords(p) {
		return false
	}
	w.writeItems(p)
	w.writeStyles(p)
	return true
}

// finishView does what workers cannot, because it changes what they share.
func (b *builder) finishView() {
	for i := range b.pieces {
		p := &b.pieces[i]
		if p.texts != nil {
			b.addTexts(p)
		}
		if len(p.rows) == 0 {
			continue
		}
		if !p.badBlend.IsZero() {
			b.fail(p.blendError())
		}
		items := b.items(p)
		if p.shaders != nil {
			b.addShaders(p, items)
		}

		b.keyBits |= p.keyBits
		b.features |= p.features
		b.view.Deep = b.view.Deep || p.byY != nil
		if p.ascending { // only the first and the last need checking
			b.view.CheckOrder(items[:1])
			items = items[len(items)-1:]
		}
		b.view.CheckOrder(items)
	}
}

// addShaders makes a piece's items draw through their entities' shaders.
func (b *builder) addShaders(p *piece, items []batch.Item) {
	for i, row := range p.rows {
		state := batch.State{Shader: b.assets.shader(&p.shaders[row])}
		if p.blends != nil && p.blends[row] != BlendAdd { // the record holds the rest of its style already
			state.Blend = batch.Blend(p.blends[row])
		}
		items[i].Ref = b.list.With(items[i].Ref, state)
	}
}
