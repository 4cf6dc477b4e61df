package b2

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// This file keeps the contacts' entries in line with box2d's list, which holds only the listed contacts; see active.go.
// box2d makes and destroys contacts without notice. It puts a new one at the head of its list, and destroys only listed ones.

// adoptContacts gives entries to the contacts that box2d has made since the last call.
func (w *World) adoptContacts() {
	var oldest box2d.B2ContactInterface
	for next := w.M_contactManager.M_contactList; next != nil; {
		c := Fields(next)
		if w.contactEntries[c] != nil {
			break
		}
		oldest = next
		next = c.M_next
	}
	for next := oldest; next != nil; {
		c := w.contacts.add()
		w.bindContact(c, next)
		c.listed = true
		w.listed = append(w.listed, c)
		next = c.fields.M_prev
	}
}

// bindContact ties an entry to a contact.
func (w *World) bindContact(c *contactEntry, native box2d.B2ContactInterface) {
	c.native = native
	c.fields = Fields(native)
	c.a = entryOf(c.fields.M_fixtureA.M_body)
	c.b = entryOf(c.fields.M_fixtureB.M_body)
	w.contactEntries[c.fields] = c
	w.touch(c.a) // making a contact wakes its bodies, static ones too
	w.touch(c.b)
}

// unbindContact undoes bindContact.
func (w *World) unbindContact(c *contactEntry) {
	delete(w.contactEntries, c.fields)
	c.native = nil
	c.fields = nil
	c.listed = false
}

// reconcileContacts adopts box2d's new contacts, and removes the entries of those that it has destroyed.
func (w *World) reconcileContacts() {
	w.adoptContacts()
	if len(w.listed) == w.M_contactManager.M_contactCount {
		return
	}
	w.listed = slices.DeleteFunc(w.listed, func(c *contactEntry) bool {
		if w.stillListed(c) {
			return false
		}
		w.touch(c.a) // destroying a contact may wake its bodies
		w.touch(c.b)
		w.unbindContact(c)
		w.contacts.remove(c)
		return true
	})
}

// stillListed reports whether box2d has not destroyed a listed contact. A destroyed one keeps its own links, but nothing
// links to it.
func (w *World) stillListed(c *contactEntry) bool {
	next := w.M_contactManager.M_contactList
	if c.fields.M_prev != nil {
		next = Fields(c.fields.M_prev).M_next
	}
	return next == c.native
}

// insertContact puts c on box2d's list, after newer, or at the head if that is nil.
func (w *World) insertContact(c, newer *contactEntry) {
	link := &w.M_contactManager.M_contactList
	c.fields.M_prev = nil
	if newer != nil {
		link = &newer.fields.M_next
		c.fields.M_prev = newer.native
	}
	c.fields.M_next = *link
	if *link != nil {
		Fields(*link).M_prev = c.native
	}
	*link = c.native
	w.M_contactManager.M_contactCount++
}

func (w *World) clearContactList() {
	w.M_contactManager.M_contactList = nil
	w.M_contactManager.M_contactCount = 0
}

// park takes a contact off box2d's list. The caller must take it out of w.listed.
func (w *World) park(c *contactEntry) {
	f := c.fields
	if f.M_prev == nil {
		w.M_contactManager.M_contactList = f.M_next
	} else {
		Fields(f.M_prev).M_next = f.M_next
	}
	if f.M_next != nil {
		Fields(f.M_next).M_prev = f.M_prev
	}
	f.M_prev = nil
	f.M_next = nil
	w.M_contactManager.M_contactCount--

	resetScratch(f)
	c.listed = false
	w.contacts.markDirty(c)
	w.justParked = append(w.justParked, c)
}

// scratchFlags are the flags of a contact that each step clears before it uses them.
var scratchFlags = box2d.B2Contact_Flag.E_islandFlag | box2d.B2Contact_Flag.E_toiFlag

// resetScratch leaves a contact as box2d's walks over its list would, so that it can be listed in the middle of a step.
func resetScratch(c *box2d.B2Contact) {
	c.M_flags &^= scratchFlags
	c.M_toiCount = 0
	c.M_toi = 1
}

// forgetImpacts drops the impulses that NoteImpact recorded in the last step.
func (w *World) forgetImpacts() {
	for _, c := range w.justParked {
		w.contacts.markDirty(c)
	}
	w.justParked = w.justParked[:0]

	// Clearing a map costs as much as the most that it has ever held.
	w.mostImpacts = max(w.mostImpacts, len(w.impacts))
	if w.mostImpacts > 1024+16*len(w.impacts) {
		w.impacts = map[*box2d.B2Contact]float64{}
		w.mostImpacts = 0
	}
	clear(w.impacts)
}
