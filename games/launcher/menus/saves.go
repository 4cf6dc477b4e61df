package menus

import (
	"cmp"
	"errors"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

// This file has the buttons that save and load, and follows what becomes of each slot of the save file.

// slots is the presentation resource that holds what is known of the slots.
type slots struct{ byName map[string]*slot }

// slot is one place in the save file. The game and the quick save key may write to it too.
type slot struct {
	filled  bool // it holds a save
	writing int  // how many requests to save to it have no answer yet

	button  string // the label of the Save button that was pressed last
	awaited int    // how many answers are to come, up to and including the one for that press
	written bool   // that answer has come in this frame, and was a success
}

// named returns a slot by the name that a request gives it.
func (s *slots) named(name string) *slot {
	name = cmp.Or(name, "quick")
	if s.byName == nil {
		s.byName = map[string]*slot{}
	}
	if s.byName[name] == nil {
		s.byName[name] = &slot{}
	}
	return s.byName[name]
}

// Continue is a button that loads a slot. It is shown only while the slot holds a save, and never in a match.
func (c *Controls) Continue(label, slot string) {
	if !c.match.Online && c.slots.named(slot).filled && c.gui.Button(label) {
		c.loads.Send(launcher.Load{Slot: slot})
	}
}

// Save is a button that saves the game to a slot. It is not shown in a match.
//
// It returns true once, in the frame in which the save is known to be on the disk, which is later than the press. It
// never does so after a failure, which the launcher shows, or if the button is no longer described by then.
func (c *Controls) Save(label, slot string) bool {
	if c.match.Online {
		return false
	}
	s := c.slots.named(slot)
	written := s.written && s.button == label
	if written {
		s.written = false
	}
	if c.gui.Button(label) {
		c.saves.Send(launcher.Save{Slot: slot})
		s.button = label
		s.awaited = s.writing + 1
		s.written = false
	}
	return written
}

// noteAnswer takes in the launcher's answer to the oldest request to save to s.
func (s *slot) noteAnswer(err error) {
	s.writing = max(s.writing-1, 0)
	if err != nil {
		s.awaited = 0 // a refusal can overtake an earlier save, so any failure may be the button's
		return
	}
	s.filled = true
	if s.awaited > 0 {
		s.awaited--
		s.written = s.awaited == 0
	}
}

// trackSlots is the system that reads the launcher's answers, before the game describes its menus.
func trackSlots(s *engine.System) func() {
	all := engine.Resource[slots](s)
	lists := engine.NewWriter[launcher.ListSlots](s)
	listed := engine.NewReader[launcher.SlotsListed](s)
	saves := engine.NewReader[launcher.Save](s)
	saved := engine.NewReader[launcher.Saved](s)
	loaded := engine.NewReader[launcher.Loaded](s)
	deleted := engine.NewReader[launcher.SlotDeleted](s)
	return func() {
		for _, slot := range all.byName {
			slot.written = false
		}
		for answer := range listed.All() {
			if answer.Err == nil {
				all.setFilled(answer.Slots)
			}
		}
		for request := range saves.All() {
			all.named(request.Slot).writing++
		}
		for answer := range saved.All() {
			all.named(answer.Slot).noteAnswer(answer.Err)
		}
		for answer := range loaded.All() {
			if errors.Is(answer.Err, save.ErrNoSlot) { // another program has removed it
				all.named(answer.Slot).filled = false
			}
		}
		for answer := range deleted.All() {
			if answer.Err == nil {
				all.named(answer.Slot).filled = false
			}
			lists.Send(launcher.ListSlots{}) // events of two types have no order, so a save may have followed
		}
	}
}

// setFilled notes that these slots hold a save, and no others.
func (s *slots) setFilled(filled []launcher.Slot) {
	for _, slot := range s.byName {
		slot.filled = false
	}
	for _, slot := range filled {
		s.named(slot.Name).filled = true
	}
}
