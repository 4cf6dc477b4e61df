package saves

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

// This file handles the requests that a game sends while it runs: to save, load, delete or list saves. Each save is in
// a named slot of the save file. Every request is answered with an event that carries its [Outcome].

// quickSlot is the slot of the quick save and quick load keys, and of any request that names none.
const quickSlot = "quick"

// Events connects the feature to the events of package launcher. A request is the name of a slot.
// Given a world or a system, a Source makes a reader of one type of event, and a Sink makes a function that sends one.
type Events struct {
	Save, Load, Delete core.Source[string]
	List               core.Source[struct{}]

	SendSave, SendLoad     core.Sink[string] // for the quick keys
	Saved, Loaded, Deleted core.Sink[Outcome]
	Listed                 core.Sink[Outcome]
}

// Outcome is how a request ended.
type Outcome struct {
	Slot   string
	Err    error
	Losses []string    // after a load: the saved data that this version of the game cannot load
	Slots  []save.Slot // after a request for the list: the saves in the file
}

// replies send the outcomes to the game. Call them only outside systems.
type replies struct {
	saved, loaded, deleted, listed func(Outcome)
}

// pendingSave is a requested save on its way to the disk.
type pendingSave struct {
	*save.Pending
	slot string
	tick uint64
}

// requestSystem handles a game's requests. It runs last in both of the presentation's phases, Sample (before each tick)
// and Draw, because a request that is sent in the final Draw has no Sample after it. The two systems share these
// readers, so that each request is handled once.
type requestSystem struct {
	*feature
	saves, loads, deletes core.Reader[string]
}

// attach adds the feature's systems to the presentation world, App.View.
func (f *feature) attach(r *core.Run) {
	view := r.App.View()
	f.replies = replies{
		saved:   f.events.Saved(view),
		loaded:  f.events.Loaded(view),
		deleted: f.events.Deleted(view),
		listed:  f.events.Listed(view),
	}
	f.lists = f.events.List(view)
	requests := &requestSystem{
		feature: f,
		saves:   f.events.Save(view),
		loads:   f.events.Load(view),
		deletes: f.events.Delete(view),
	}

	last := engine.Priority(engine.Last)
	if !r.Headless {
		r.App.Add(engine.Sample, f.quickKeys, engine.Named("launcher.quickKeys"), last)
	}
	r.App.Add(engine.Sample, requests.setUp, engine.Named("launcher.saves"), last)
	r.App.Add(engine.Draw, requests.setUp, engine.Named("launcher.lateSaves"), last)
}

// quickKeys is the system that turns the keys for quick saving and loading into requests.
func (f *feature) quickKeys(s *engine.System) func() {
	keys := engine.ReadResource[input.State](s)
	sendSave := f.events.SendSave(s)
	sendLoad := f.events.SendLoad(s)
	pressed := func(bound []input.Key, usual input.Key) bool {
		if bound == nil {
			return keys.Pressed(usual)
		}
		return slices.ContainsFunc(bound, keys.Pressed)
	}
	return func() {
		if pressed(f.run.Setup.QuickSave, input.KeyF3) {
			sendSave("")
		}
		if pressed(f.run.Setup.QuickLoad, input.KeyF4) {
			sendLoad("")
		}
	}
}

// setUp returns the system's body, which passes each request to an obey method, to be carried out after the phase.
func (q *requestSystem) setUp(s *engine.System) func() {
	return func() {
		// Events of different types have no common order. A game that deletes and saves one slot means to replace it,
		// so such deletes go first. Other deletes go after the loads.
		saves := q.saves()
		deletes := q.deletes()
		isSavedToo := func(slot string) bool {
			return slices.ContainsFunc(saves, func(other string) bool { return cmp.Or(other, quickSlot) == cmp.Or(slot, quickSlot) })
		}
		for _, slot := range deletes {
			if isSavedToo(slot) {
				afterPhase(s, q.obeyDelete, slot)
			}
		}
		for _, slot := range saves {
			afterPhase(s, q.obeySave, slot)
		}
		for _, slot := range q.loads() {
			afterPhase(s, q.obeyLoad, slot)
		}
		for _, slot := range deletes {
			if !isSavedToo(slot) {
				afterPhase(s, q.obeyDelete, slot)
			}
		}
		for range q.lists() {
			afterPhase(s, func(string) { q.obeyList() }, "")
		}
		if q.hasFinishedSave() {
			afterPhase(s, func(string) { q.reportFinishedSaves() }, "")
		}
	}
}

// afterPhase calls obey once no system is running, as saving and loading need.
func afterPhase(s *engine.System, obey func(slot string), slot string) {
	s.Afterwards(func(*engine.App) error {
		obey(cmp.Or(slot, quickSlot))
		return nil // a failure is shown and sent to the game, which goes on
	})
}

func (f *feature) obeySave(slot string) {
	pending, err := f.startSave(slot)
	if err != nil {
		f.run.Complain(core.Message{Kind: core.SaveFailed, Slot: slot, Err: err})
		f.replies.saved(Outcome{Slot: slot, Err: err})
		return
	}
	f.writing = append(f.writing, pendingSave{Pending: pending, slot: slot, tick: f.run.App.Ticks()})
}

// hasFinishedSave reports whether a pending save has finished. Saves are written in order, so it checks only the oldest.
func (f *feature) hasFinishedSave() bool { return len(f.writing) > 0 && f.writing[0].Done() }

func (f *feature) reportFinishedSaves() {
	for f.hasFinishedSave() {
		finished := f.writing[0]
		f.writing = f.writing[1:]

		err := finished.Wait()
		if err != nil {
			f.run.Complain(core.Message{Kind: core.SaveFailed, Slot: finished.slot, Err: err})
		} else {
			f.saySaved(finished.tick, finished.slot)
			f.run.Announce(core.Message{Kind: core.Saved, Slot: finished.slot, Text: "Saved"})
		}
		f.replies.saved(Outcome{Slot: finished.slot, Err: err})
	}
}

// slots lists the saves. Listing waits for the saves that are being written, so slots reports those at once, to keep
// the replies in order.
func (f *feature) slots() ([]save.Slot, error) {
	file, err := f.openFile()
	if err != nil {
		return nil, err
	}
	slots, err := file.Slots()
	f.reportFinishedSaves()
	return slots, err
}

// findSlot returns the save of that name. After it succeeds, the file is open.
func (f *feature) findSlot(name string) (save.Slot, error) {
	slots, err := f.slots()
	if err != nil {
		return save.Slot{}, err
	}
	i := slices.IndexFunc(slots, func(slot save.Slot) bool { return slot.Name == name })
	if i < 0 {
		return save.Slot{}, emptySlotError{slot: name, path: f.path}
	}
	return slots[i], nil
}

// emptySlotError says that a slot holds no save. It matches [save.ErrNoSlot], so that a menu can tell it from a real failure.
type emptySlotError struct{ slot, path string }

func (e emptySlotError) Error() string {
	return fmt.Sprintf("nothing has been saved as %q in %s", e.slot, e.path)
}

func (emptySlotError) Is(target error) bool { return target == save.ErrNoSlot }

func (f *feature) obeyLoad(slot string) {
	losses, err := f.load(slot)
	switch {
	case err != nil:
		f.run.Complain(core.Message{Kind: core.LoadFailed, Slot: slot, Err: err})
	case len(losses) > 0:
		f.run.Announce(core.Message{Kind: core.LoadedPartly, Slot: slot, Text: "Loaded, but without what this version of the game lacks"})
	default:
		f.run.Announce(core.Message{Kind: core.Loaded, Slot: slot, Text: "Loaded"})
	}
	f.replies.loaded(Outcome{Slot: slot, Losses: losses, Err: err})
}

func (f *feature) load(name string) (losses []string, err error) {
	r := f.run
	if r.Replaying {
		return nil, errors.New("a save cannot be loaded into a replay")
	}
	if r.Online {
		return nil, errors.New("a save cannot be loaded into a network game")
	}
	slot, err := f.findSlot(name)
	if err != nil {
		return nil, err
	}
	losses, err = f.file.Load(r.App, name)
	if err != nil {
		return nil, err
	}

	f.file.Settings = slot.Settings // later saves are of the loaded game
	r.Say("loaded tick %d from %q in %s", r.App.Ticks(), name, f.path)
	r.WarnOfLosses(losses)
	return losses, nil
}

func (f *feature) obeyDelete(slot string) {
	_, err := f.findSlot(slot)
	if err == nil {
		f.saveTo.Unlock() // the launcher's own lock on the file of -save could block SQLite's
		err = f.file.Delete(slot)
	}
	if err != nil {
		f.run.Complain(core.Message{Kind: core.DeleteFailed, Slot: slot, Err: err})
	} else {
		f.run.Say("deleted %q from %s", slot, f.path)
		f.run.Announce(core.Message{Kind: core.SlotDeleted, Slot: slot, Text: "Deleted"})
	}
	f.replies.deleted(Outcome{Slot: slot, Err: err})
}

func (f *feature) obeyList() {
	if !f.hasFile() {
		f.replies.listed(Outcome{})
		return
	}
	slots, err := f.slots()
	if err != nil {
		f.run.Complain(core.Message{Kind: core.ListFailed, Err: err})
	}
	f.replies.listed(Outcome{Slots: slots, Err: err})
}
