//go:build !js

package render

import (
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file adds entities to a page view's draw list. It takes the builder through its steps one chunk at a time, so that it can
// stop when a frame's time is up, and can thin out the rows that are left after culling.

const (
	maxPreviewed = 32768 // the most records of entities in a picture
	slowRows     = 64    // children or texts between checks of the clock; each walks up its ancestors, or is laid out

	presentedKeys = 1 << 31 // the first sort key of the presentation's entities, which is above all of the simulation's
)

// entityWalk is a page view's progress through the rows of both worlds. If the game ticks meanwhile, the walk may miss an entity
// that has moved, or meet it twice. The next picture corrects that.
type entityWalk struct {
	halvings int // the sample has one entity in 1<<halvings
	finished int // how many rows have been dealt with
	items    int // how many they have added
	done     bool

	// These are for one turn, which begins again at the first row.
	until   time.Time
	passed  int
	stopped bool
}

// addEntities goes on with the walk until it is done, or time is up.
func (v *pageView) addEntities(until time.Time) {
	w := &v.walk
	for {
		w.until = until
		w.passed = 0
		w.stopped = false
		v.simulated.looks = engine.ReadResource[sharedLooks](v.app.View()).table
		v.presented.looks = engine.ReadResource[sharedLooks](v.app.View()).fades
		v.walkScene(v.simulated, 1)
		v.walkScene(v.presented, presentedKeys)
		v.builder.dropPieces()
		if !v.overfull() {
			w.done = !w.stopped
			return
		}
		w.halvings++
		v.restart()
		if time.Now().After(until) {
			return
		}
	}
}

func (v *pageView) overfull() bool { return len(v.list.Views[0].Items) > maxPreviewed }

// relax lets the next picture have a larger sample, if there is ample room for that. It must follow a complete walk.
func (v *pageView) relax() {
	for items := v.walk.items; v.walk.halvings > 0 && 2*items < maxPreviewed*3/4; items *= 2 {
		v.walk.halvings--
	}
}

func (v *pageView) walkScene(s *scene, firstKey uint32) {
	b := v.builder
	b.scene = s
	b.firstKey = firstKey
	b.view = &v.list.Views[0]
	s.collect(b) // calls visit
}

// visit takes the place of builder.addChunk.
func (v *pageView) visit(c chunk) {
	w := &v.walk
	row := w.finished - w.passed // the first that an earlier turn has not dealt with
	w.passed += len(c.entities)
	if w.stopped || row >= len(c.entities) {
		return
	}

	_, children := v.builder.scene.parents.Target(c.entities[0])
	for row < len(c.entities) && !w.stopped {
		n := len(c.entities) - row
		if children || c.texts != nil {
			n = min(n, slowRows)
		}
		part := c.part(row, n)
		if c.texts != nil {
			v.addTexts(&part, children)
		} else {
			v.addRecords(&part, children)
		}
		row += n
		w.finished += n
		w.stopped = v.overfull() || time.Now().After(w.until)
	}
	w.items = len(v.builder.view.Items)
}

// leavesOut reports whether e is outside the sample. That depends on a hash of its index, so the same entities are drawn from
// one picture to the next.
func (v *pageView) leavesOut(e archetype.Entity) bool {
	mixed := e.Index() * 0x9e3779b9
	mixed ^= mixed >> 15
	return uint64(mixed*0x85ebca6b)<<v.walk.halvings>>32 != 0 && !v.owners.wantsBox(e)
}

// cull makes a chunk the builder's only piece, and does the first step.
func (v *pageView) cull(c *chunk, children bool) *piece {
	b := v.builder
	b.pieces = append(b.pieces[:0], piece{chunk: *c, children: children})
	b.rowCount = len(c.entities)
	b.growSpace()
	b.own.cull(&b.pieces[0])
	return &b.pieces[0]
}

// addRecords adds a chunk of shapes, sprites or overlays.
func (v *pageView) addRecords(c *chunk, children bool) {
	b := v.builder
	p := v.cull(c, children)
	if v.walk.halvings > 0 {
		rows := b.rows[:copy(b.rows, p.rows)] // p.rows may be allRows
		p.rows = slices.DeleteFunc(rows, func(row int32) bool { return v.leavesOut(p.entities[row]) })
		b.findLooks(p)
	}
	b.giveRoom()
	b.own.write(p)
	b.finishView()
	if b.scene == v.simulated { // the inspector cannot select the presentation's entities
		for i, item := range b.items(p) {
			v.claim(p.entities[p.rows[i]], item.Ref)
		}
	}
}

// addTexts adds a chunk of texts. Each is followed by an invisible box, by which it is picked.
func (v *pageView) addTexts(c *chunk, children bool) {
	b := v.builder
	for row, e := range c.entities {
		if v.leavesOut(e) {
			continue
		}
		before := len(b.view.Items)
		one := c.part(row, 1)
		v.cull(&one, children)
		b.finishView()
		if len(b.view.Items) > before && b.scene == v.simulated {
			box := b.view.Items[before]
			box.Ref = v.list.AddTextBox(box.Ref)
			b.view.Items = append(b.view.Items, box)
			v.owners.add(e, box.Ref, true)
		}
	}
}

// claim notes that an item shows an entity. The zero entity stands for none.
func (v *pageView) claim(e archetype.Entity, item batch.Ref) {
	if !e.IsZero() {
		v.owners.add(e, item, false)
	}
}
