package b2

import (
	"cmp"
	"slices"

	"github.com/ByteArena/box2d"
)

// This file keeps an entry for each body and each contact, for what box2d has no field for. An entry has a slot, a small
// number that stays the same for its life, under which an Image stores it. Its serial gives its place in box2d's order.

// entry is the part that the entries of bodies and contacts share.
type entry struct {
	serial uint64 // greater for a newer one; zero while the slot is empty
	slot   int32
	vacant bool // the slot is on its list's stack of free slots
	dirty  bool // it may differ from the latest Image
}

func (e *entry) common() *entry { return e }

// bodyEntry is the user data of a body.
type bodyEntry struct {
	entry
	links[bodyEntry]
	body  *box2d.B2Body // a body that a load or a restore removes stays here, to be reused
	owner any

	active   bool // it is in World.active
	open     bool // all its contacts are listed, and whatever it touches or is joined to is open or static
	moved    bool // it is in World.moved
	advanced bool // it is in World.advanced
	reshaped bool // its fixtures may differ from the latest Image
	shifted  bool // its proxies' bounds may differ from the latest Image, even if it is static

	proxies, chains int   // how many its fixtures have, and how many of those fixtures are chains
	unpairedAt      int32 // 1 more than its index in World.unpaired, or 0

	lastEdge *box2d.B2ContactEdge // during a restore, where the last contact was put in the body's list
}

// contactEntry goes with a contact.
type contactEntry struct {
	entry
	links[contactEntry]
	native box2d.B2ContactInterface
	fields *box2d.B2Contact
	a, b   *bodyEntry
	listed bool // it is on box2d's list, and in World.listed
}

// links are an entry's neighbours in the order of serials.
type links[T any] struct{ older, newer *T }

func (l *links[T]) neighbours() *links[T] { return l }

// entryPointer is *bodyEntry or *contactEntry.
type entryPointer[T any] interface {
	*T
	common() *entry
	neighbours() *links[T]
}

// entryList has the entries of one kind, by slot and in the order of their serials. An entry is never freed, and its
// slot is used again.
type entryList[T any, P entryPointer[T]] struct {
	slots  []P
	free   []P // a stack; a restore may have filled some of these slots again
	dirty  []P
	newest P
	serial uint64 // the last one given out
}

// at returns the entry of a slot, and adds slots if there are too few.
func (l *entryList[T, P]) at(slot int) P {
	for len(l.slots) <= slot {
		e := P(new(T))
		e.common().slot = int32(len(l.slots))
		l.slots = append(l.slots, e)
		l.vacate(e)
	}
	return l.slots[slot]
}

// add fills a free slot with the newest entry.
func (l *entryList[T, P]) add() P {
	var e P
	for e == nil || e.common().serial != 0 {
		if len(l.free) == 0 {
			l.at(len(l.slots))
		}
		e = takeLast(&l.free, 1)[0]
		e.common().vacant = false
	}
	l.serial++
	e.common().serial = l.serial
	l.link(e, l.newest)
	l.link(nil, e)
	l.markDirty(e)
	return e
}

// remove empties an entry's slot.
func (l *entryList[T, P]) remove(e P) {
	around := *e.neighbours()
	l.link(around.newer, around.older)
	if around.newer != nil {
		l.markDirty(around.newer) // an Image stores each entry's older neighbour
	}
	l.markDirty(e)
	l.vacate(e)
}

// vacate empties an entry's slot, and leaves its neighbours as they are.
func (l *entryList[T, P]) vacate(e P) {
	c := e.common()
	c.serial = 0
	if !c.vacant {
		c.vacant = true
		l.free = append(l.free, e)
	}
}

// removeAll empties every slot. The next entries fill the slots from the first on.
func (l *entryList[T, P]) removeAll() {
	l.free = l.free[:0]
	for _, e := range slices.Backward(l.slots) {
		l.markDirty(e)
		e.common().vacant = false
		l.vacate(e)
	}
	l.newest = nil
}

// link makes two entries neighbours. Nil stands for an end of the list.
func (l *entryList[T, P]) link(newer, older P) {
	if newer == nil {
		l.newest = older
	} else {
		newer.neighbours().older = older
	}
	if older != nil {
		older.neighbours().newer = newer
	}
}

func (l *entryList[T, P]) markDirty(e P) {
	if c := e.common(); !c.dirty {
		c.dirty = true
		l.dirty = append(l.dirty, e)
	}
}

// noSlot stands for the end of a list.
const noSlot = -1

// slotOf returns an entry's slot, or noSlot for nil.
func slotOf[T any, P entryPointer[T]](e P) int32 {
	if e == nil {
		return noSlot
	}
	return e.common().slot
}

// inSlot is the inverse of slotOf.
func (l *entryList[T, P]) inSlot(slot int32) P {
	if slot == noSlot {
		return nil
	}
	return l.at(int(slot))
}

func bySerial[T any, P entryPointer[T]](a, b P) int {
	return cmp.Compare(a.common().serial, b.common().serial)
}

// mergeTail sorts a list of entries by serial, given that list[:sorted] is in order. It calls placed with the final
// index of each of the other entries, newest first, when all that follow that index are in place. It moves the sorted
// entries in runs, so a few additions to a long list are cheap. scratch is reused from call to call.
func mergeTail[T any, P entryPointer[T]](list []P, sorted int, scratch *[]P, placed func(i int)) {
	*scratch = append((*scratch)[:0], list[sorted:]...)
	added := *scratch
	slices.SortFunc(added, bySerial[T, P])
	for n, e := range slices.Backward(added) {
		at, _ := slices.BinarySearchFunc(list[:sorted], e, bySerial[T, P])
		copy(list[at+n+1:], list[at:sorted])
		list[at+n] = e
		sorted = at
		placed(at + n)
	}
}

func entryOf(b *box2d.B2Body) *bodyEntry { return b.M_userData.(*bodyEntry) }

// Owner returns the user data of a body's definition, or what SetOwner has set since. After a load or a restore it is nil,
// or the owner of a body that is gone.
func Owner(b *box2d.B2Body) any { return entryOf(b).owner }

// SetOwner sets what Owner returns.
func SetOwner(b *box2d.B2Body, owner any) { entryOf(b).owner = owner }

func isStatic(b *box2d.B2Body) bool { return b.M_type == box2d.B2BodyType.B2_staticBody }
