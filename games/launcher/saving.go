package launcher

import "time"

// Save asks the launcher to save the game. Send it in the presentation, as the quick save key does.
// [Saved] says how it ended. It is obeyed in the frame that quits, and on [Exiting], too.
//
// The file is that of -save, or else one in the user's configuration folder, which a headless run does
// not use. An empty Slot means "quick", the slot of the quick keys.
type Save struct{ Slot string }

// Saved is sent in the presentation for each [Save], once the game is on the disk or saving has failed.
// That may take some frames. If the run ends first, the save is still written, but no system hears of it.
type Saved struct {
	Slot string
	Err  error `colonnade:"transient"`
}

// Load asks the launcher to load what [Save] has saved. [Loaded] says how it ended.
type Load struct{ Slot string }

// Loaded is sent in the presentation for each [Load]. After an error the game is as it was.
// If the slot is empty, Err matches save.ErrNoSlot.
type Loaded struct {
	Slot   string
	Losses []string // what the save holds that this version of the game has no place for
	Err    error    `colonnade:"transient"`
}

// DeleteSlot asks the launcher to remove what [Save] has saved. [SlotDeleted] says how it ended.
type DeleteSlot struct{ Slot string }

// SlotDeleted is sent in the presentation for each [DeleteSlot]. If the slot was empty, Err matches save.ErrNoSlot.
type SlotDeleted struct {
	Slot string
	Err  error `colonnade:"transient"`
}

// ListSlots asks the launcher which saves there are. [SlotsListed] is the answer. It waits for
// saves that are being written, and comes after the saves and deletions of the same phase.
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
