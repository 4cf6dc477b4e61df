package launcher

import "time"

// This file defines the events with which a game's presentation saves and loads. The game sends a request, and the
// launcher answers with another event. A save file holds several saves, each in a slot that has a name.

// Save asks the launcher to save the game. Send it in the presentation, as the quick save key does. The answer is
// [Saved]. The game is saved even if Save is sent in the frame in which the game quits, or in response to [Exiting].
//
// The save goes to the file of -save, or else to one in the user's configuration folder, which a headless run does not
// use. Here and in the other requests, a Slot of "" means "quick", the slot of the quick save and quick load keys.
type Save struct{ Slot string }

// Saved is sent in the presentation for each [Save], once the game is on the disk or saving has failed.
// That may take some frames. If the run ends first, the save is still written, but no Saved is sent.
type Saved struct {
	Slot string
	Err  error `colonnade:"transient"`
}

// Load asks the launcher to load what [Save] has saved. The answer is [Loaded].
type Load struct{ Slot string }

// Loaded is sent in the presentation for each [Load]. After an error the game is as it was.
// If the slot holds no save, Err matches save.ErrNoSlot.
type Loaded struct {
	Slot   string
	Losses []string // the data in the save that this version of the game could not load
	Err    error    `colonnade:"transient"`
}

// DeleteSlot asks the launcher to remove what [Save] has saved. The answer is [SlotDeleted].
type DeleteSlot struct{ Slot string }

// SlotDeleted is sent in the presentation for each [DeleteSlot]. If the slot held no save, Err matches save.ErrNoSlot.
type SlotDeleted struct {
	Slot string
	Err  error `colonnade:"transient"`
}

// ListSlots asks the launcher which saves there are. The answer is [SlotsListed]. The launcher first handles the saves
// and deletions that were requested in the same phase, and waits for all saves to be written. A request that is
// sent in [Game].Present is answered before the first frame. A run without a save file has no slots, which is no error.
type ListSlots struct{}

// SlotsListed is sent in the presentation for each [ListSlots].
type SlotsListed struct {
	Slots []Slot // the latest first
	Err   error  `colonnade:"transient"`
}

// Slot describes a save.
type Slot struct {
	Name   string
	Saved  time.Time
	Played time.Duration // the game's own time, from its first tick
}
