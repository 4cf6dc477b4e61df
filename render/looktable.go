package render

import (
	"math/bits"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file keeps looks by the indices of their entities, in pages. A look never moves, and a few looks in a large world
// take a few pages. To find that an entity has no look reads one bit.

// pageLooks is the number of looks in a page: one for each bit of a word.
const pageLooks = 64

// wornLook is a look, and whose it is.
type wornLook struct {
	entity archetype.Entity
	Look
	fade float32 // how much of its amount the flash loses in a second
}

type lookPage [pageLooks]wornLook

// lookTable is all the looks. A nil table has none.
type lookTable struct {
	world *engine.World // only to ask whether an entity is alive, which a Scope cannot tell

	worn  []uint64    // by page: a bit for each look that is in use
	pages []*lookPage // nil unless the page is in used
	used  []int       // the numbers of the pages
	spare []*lookPage

	discarded wornLook // stands in for the look of a dead entity
}

// any reports whether there may be a look.
func (t *lookTable) any() bool { return t != nil && len(t.used) > 0 }

func (t *lookTable) count() (n int) {
	for _, page := range t.used {
		n += bits.OnesCount64(t.worn[page])
	}
	return n
}

// find returns e's look, or nil.
func (t *lookTable) find(e archetype.Entity) *wornLook {
	page, place := int(e.Index()/pageLooks), e.Index()%pageLooks
	if page >= len(t.worn) || t.worn[page]>>place&1 == 0 {
		return nil
	}
	if look := &t.pages[page][place]; look.entity == e {
		return look
	}
	return nil
}

// wear returns e's look, and adds a zero one if there is none.
func (t *lookTable) wear(e archetype.Entity) *wornLook {
	if look := t.find(e); look != nil {
		return look
	}
	if !t.world.Alive(e) { // its index may be another's by now
		t.discarded = wornLook{}
		return &t.discarded
	}

	page, place := int(e.Index()/pageLooks), e.Index()%pageLooks
	for len(t.pages) <= page {
		t.pages = append(t.pages, nil)
		t.worn = append(t.worn, 0)
	}
	if t.pages[page] == nil {
		t.pages[page] = t.newPage()
		t.used = append(t.used, page)
	}
	t.worn[page] |= 1 << place
	look := &t.pages[page][place]
	*look = wornLook{entity: e}
	return look
}

// newPage returns a page of stale looks.
func (t *lookTable) newPage() *lookPage {
	last := len(t.spare) - 1
	if last < 0 {
		return new(lookPage)
	}
	page := t.spare[last]
	t.spare = t.spare[:last]
	return page
}

// agePage fades a page's flashes, and drops the looks that change nothing or whose entities are dead. Pages can age at
// the same time.
func (t *lookTable) agePage(page int, seconds float32) {
	looks := t.pages[page]
	worn := t.worn[page]
	for left := worn; left != 0; left &= left - 1 {
		place := bits.TrailingZeros64(left) % pageLooks
		look := &looks[place]
		if look.fade > 0 {
			look.Flash.Amount -= look.fade * seconds
			if !(look.Flash.Amount > 0) {
				look.Flash = Flash{}
				look.fade = 0
			}
		}
		if look.isZero() || !t.world.Alive(look.entity) {
			worn &^= 1 << place
		}
	}
	t.worn[page] = worn
}

// isZero is a comparison with the zero Look, which would take a call.
func (l *Look) isZero() bool {
	return pack(&l.Tint)|pack(&l.Flash.Color) == 0 && l.Flash.Amount == 0 && l.Offset == engine.Vec2{} && l.Scale == engine.Vec2{}
}

// freeEmptyPages keeps the pages that have no look for later use.
func (t *lookTable) freeEmptyPages() {
	kept := t.used[:0]
	for _, page := range t.used {
		if t.worn[page] != 0 {
			kept = append(kept, page)
			continue
		}
		t.spare = append(t.spare, t.pages[page])
		t.pages[page] = nil
	}
	t.used = kept
}
