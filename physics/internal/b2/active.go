package b2

import (
	"cmp"
	"slices"

	"github.com/ByteArena/box2d"
)

// This file hides from box2d's step the bodies and contacts that it would only walk past.
//
// A body that is awake and not static is open. So is every body that touches an open one or is joined to one, unless it is
// static. Those are the bodies that a step can reach. During a step, box2d's list of bodies holds only the active ones:
// those that are open, and those that have just been loaded. Its list of contacts holds only the listed ones, between
// steps too: those with an open body, and those that have just been made or loaded. The other contacts are parked. They
// stay in their bodies' own lists. Both lists keep box2d's order, on which the results depend.
//
// Within a step, box2d wakes a body that is not open in two places: where it makes a contact, and where a contact begins
// to touch. The hooks open the body there. Outside a step, [World.Wake] and [World.Edit] do.
//
// box2d's walks over its lists also reset things. These invariants stand in for them:
//   - A body that is not active has no force and no island flag.
//   - A body whose Sweep.Alpha0 is not zero is active, or in World.advanced.
//   - A parked contact has no island flag, no filter flag and no time of impact.

// Wake wakes a body. Use it in place of box2d's SetAwake.
func (w *World) Wake(b *box2d.B2Body) {
	w.Push(b)
	b.SetAwake(true)
}

// WakeAll wakes every body.
func (w *World) WakeAll() {
	for b := w.M_bodyList; b != nil; b = b.M_next {
		w.Wake(b)
	}
}

// SetAllowSleeping is box2d's method, which wakes every body when sleeping is turned off.
func (w *World) SetAllowSleeping(allow bool) {
	if w.M_allowSleep && !allow {
		w.WakeAll()
	}
	w.M_allowSleep = allow
}

// Push must precede a force or an impulse on b.
func (w *World) Push(b *box2d.B2Body) {
	e := entryOf(b)
	w.touch(e)
	w.open(e)
}

// Edit must precede any other change that is made to b, its fixtures or its contacts by box2d's own calls and fields.
// Such a change may end contacts, and so wake other bodies.
func (w *World) Edit(b *box2d.B2Body) {
	w.Push(b)
	if !isStatic(b) {
		return
	}
	for edge := b.M_contactList; edge != nil; edge = edge.Next {
		w.list(w.contactEntries[Fields(edge.Contact)])
		w.open(entryOf(edge.Other))
	}
	for edge := b.M_jointList; edge != nil; edge = edge.Next {
		w.open(entryOf(edge.Other))
	}
}

// Touch notes that b's owner has changed, so that the next Image and DrainMoved include b.
func (w *World) Touch(b *box2d.B2Body) { w.touch(entryOf(b)) }

// touch notes that a body may have changed.
func (w *World) touch(e *bodyEntry) {
	if !e.dirty {
		w.bodies.markDirty(e)
	}
	if !e.moved {
		e.moved = true
		w.moved = append(w.moved, e)
	}
}

// DrainMoved calls visit for each body that may have changed since the last call, in no particular order. visit may
// change the body's owner.
func (w *World) DrainMoved(visit func(*box2d.B2Body)) {
	for _, e := range w.moved {
		if e.serial != 0 {
			w.touch(e)
			visit(e.body)
		}
		e.moved = false
	}
	w.moved = w.moved[:0]
}

// Active yields some bodies in no particular order, among them all that are awake and not static.
func (w *World) Active(yield func(*box2d.B2Body) bool) {
	for _, e := range w.active {
		if e.serial != 0 && !yield(e.body) {
			return
		}
	}
}

// Contacts yields every contact, parked or not, in box2d's order. It only reads. Call it after Step or Idle.
func (w *World) Contacts(yield func(*box2d.B2Contact) bool) {
	for c := w.contacts.newest; c != nil; c = c.older {
		if !yield(c.fields) {
			return
		}
	}
}

// open opens a body, unless it is static, with all that it touches or is joined to.
func (w *World) open(first *bodyEntry) {
	if first.open || isStatic(first.body) {
		return
	}
	w.adoptContacts()
	activeBefore := len(w.active)
	listedBefore := len(w.listed)

	stack := w.stack[:0]
	reach := func(e *bodyEntry) {
		if !e.open && !isStatic(e.body) {
			e.open = true
			w.activate(e)
			stack = append(stack, e)
		}
	}
	reach(first)
	for len(stack) > 0 {
		b := takeLast(&stack, 1)[0].body
		for edge := b.M_contactList; edge != nil; edge = edge.Next {
			c := Fields(edge.Contact)
			w.list(w.contactEntries[c])
			if c.M_manifold.PointCount > 0 { // it is solid, and touches
				reach(entryOf(edge.Other))
			}
		}
		for edge := b.M_jointList; edge != nil; edge = edge.Next {
			reach(entryOf(edge.Other))
		}
	}
	w.stack = stack

	if w.stepping {
		mergeTail(w.active, activeBefore, &w.bodyScratch, w.linkActive)
		mergeTail(w.listed, listedBefore, &w.contactScratch, w.linkListed)
		w.sizeIslands()
	}
}

// activate adds a body to those that the next step sees.
func (w *World) activate(e *bodyEntry) {
	if !e.active {
		e.active = true
		w.active = append(w.active, e)
	}
}

// list adds a contact to those that the next step sees. A nil c stands for a contact that box2d has just made and listed.
// Within a step, the caller must put the contact on box2d's list. Outside one, the order can wait.
func (w *World) list(c *contactEntry) {
	if c == nil || c.listed {
		return
	}
	if !w.stepping {
		w.adoptContacts() // while the new ones are still at the head
		w.insertContact(c, nil)
		w.shuffled = true
	}
	c.listed = true
	w.listed = append(w.listed, c)
}

// linkActive puts w.active[i] on box2d's list of bodies, which has the newer ones already.
func (w *World) linkActive(i int) {
	link := &w.M_bodyList
	if i+1 < len(w.active) {
		link = &w.active[i+1].body.M_next
	}
	b := w.active[i].body
	b.M_next = *link
	*link = b
}

// linkListed puts w.listed[i] on box2d's list of contacts, which has the newer ones already, unless it has destroyed them.
func (w *World) linkListed(i int) {
	var newer *contactEntry
	if at := slices.IndexFunc(w.listed[i+1:], w.stillListed); at >= 0 {
		newer = w.listed[i+1+at]
	}
	w.insertContact(w.listed[i], newer)
}

// sizeIslands sets box2d's count of bodies, by which a step sizes its arrays, to the most that an island can now have.
// Each static body joins an island through a contact or a joint.
func (w *World) sizeIslands() {
	w.M_bodyCount = min(w.bodyCount, len(w.active)+len(w.listed)+w.M_jointCount)
}

// hideIdle leaves only the active bodies on box2d's list, and puts both lists in order, for a step.
func (w *World) hideIdle() {
	w.reconcileContacts()
	if w.shuffled {
		w.shuffled = false
		slices.SortFunc(w.listed, bySerial)
		w.clearContactList()
		for _, c := range w.listed {
			w.insertContact(c, nil)
		}
	}

	w.active = slices.DeleteFunc(w.active, func(e *bodyEntry) bool {
		e.active = e.serial != 0
		return !e.active
	})
	slices.SortFunc(w.active, func(a, b *bodyEntry) int { return cmp.Compare(a.serial, b.serial) })
	w.M_bodyList = nil
	for _, e := range w.active {
		e.body.M_next = w.M_bodyList
		w.M_bodyList = e.body
	}
	w.bodyCount = w.M_bodyCount
	w.sizeIslands()

	// box2d resets these just before continuous collision, which is the only part of a step that reads them.
	if w.M_continuousPhysics {
		for _, e := range w.advanced {
			e.advanced = false
			if e.serial != 0 {
				e.body.M_sweep.Alpha0 = 0
				w.touch(e)
			}
		}
		w.advanced = w.advanced[:0]
	}
	w.stepping = true
}

// showIdle undoes hideIdle. It notes what the step may have changed, and then closes and parks what has come to rest.
func (w *World) showIdle() {
	w.stepping = false
	w.M_bodyCount = w.bodyCount
	w.M_bodyList = bodyOf(w.bodies.newest)
	for _, e := range w.active {
		e.body.M_next = bodyOf(e.older)
		w.noteStepped(e)
		for edge := e.body.M_jointList; edge != nil; edge = edge.Next {
			w.noteStepped(entryOf(edge.Other))
		}
	}
	w.reconcileContacts()
	w.closeSleepers()
	w.listed = slices.DeleteFunc(w.listed, func(c *contactEntry) bool {
		w.noteStepped(c.a)
		w.noteStepped(c.b)
		if c.a.open || c.b.open {
			return false
		}
		w.park(c)
		return true
	})
}

func bodyOf(e *bodyEntry) *box2d.B2Body {
	if e == nil {
		return nil
	}
	return e.body
}

// noteStepped notes that a step may have changed a body. Even a static one has its flags and its sweep written.
func (w *World) noteStepped(e *bodyEntry) {
	w.touch(e)
	e.body.M_flags &^= box2d.B2Body_Flags.E_islandFlag // an assertion can leave it on a static body too
	if !e.advanced && e.body.M_sweep.Alpha0 != 0 {
		e.advanced = true
		w.advanced = append(w.advanced, e)
	}
}

// closeSleepers closes the active bodies that no awake body reaches any more.
func (w *World) closeSleepers() {
	closed := w.bodyScratch[:0]
	for _, e := range w.active {
		if e.body.M_flags&box2d.B2Body_Flags.E_awakeFlag == 0 || isStatic(e.body) {
			e.open = false
			closed = append(closed, e)
		}
	}
	w.bodyScratch = closed
	if len(closed) == 0 {
		return
	}
	for _, e := range closed {
		if !e.open && !isStatic(e.body) && adjoinsOpen(e.body) {
			w.open(e)
		}
	}
	w.active = slices.DeleteFunc(w.active, func(e *bodyEntry) bool {
		e.active = e.open
		return !e.open
	})
}

// adjoinsOpen reports whether b touches an open body, or is joined to one.
func adjoinsOpen(b *box2d.B2Body) bool {
	for edge := b.M_contactList; edge != nil; edge = edge.Next {
		if entryOf(edge.Other).open && Fields(edge.Contact).M_manifold.PointCount > 0 {
			return true
		}
	}
	for edge := b.M_jointList; edge != nil; edge = edge.Next {
		if entryOf(edge.Other).open {
			return true
		}
	}
	return false
}
