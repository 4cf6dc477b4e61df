package launcher

import (
	"time"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/inspector"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/kept"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/mappings"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/network"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/notices"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/profiles"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/replays"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/saves"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/screenshot"
)

// This file lists the features: the optional parts of a run, such as saves and replays, each of which is a set of hooks
// that package core calls. Where a build leaves a feature out, its package gives a stand-in that says so.

// features lists the launcher's features. At each stage of a run, their hooks are called in this order.
func features() []core.Feature {
	return withReloading([]core.Feature{
		kept.New(keepEvents), // keeps settings and scores between runs; first, since the others need the settings
		screenshot.New(),
		mappings.New(),
		profiles.New(),
		saves.New(saveEvents),
		inspector.New(),
		replays.New(), // after saves, so that a blocked recording cannot hold up the save at exit
		network.New(networkEvents),
		notices.New(), // after the others, so that it draws their messages in the same frame
	})
}

// The rest of this file converts this package's events to and from the features' own types, because a feature cannot
// import this package. A [core.Source] reads a game's request, and converts it for the feature. A [core.Sink] converts
// a feature's value, and sends it as an event.

var keepEvents = core.SourceOf(func(Keep) struct{} { return struct{}{} })

var networkEvents = network.Events{
	Host:  core.SourceOf(func(e Host) network.Host { return network.Host(e) }),
	Join:  core.SourceOf(func(e Join) network.Join { return network.Join(e) }),
	Leave: core.SourceOf(func(Leave) struct{} { return struct{}{} }),
}

var saveEvents = saves.Events{
	Save:   core.SourceOf(func(e Save) string { return e.Slot }),
	Load:   core.SourceOf(func(e Load) string { return e.Slot }),
	Delete: core.SourceOf(func(e DeleteSlot) string { return e.Slot }),
	List:   core.SourceOf(func(ListSlots) struct{} { return struct{}{} }),

	SendSave: core.SinkOf(func(slot string) Save { return Save{Slot: slot} }),
	SendLoad: core.SinkOf(func(slot string) Load { return Load{Slot: slot} }),

	Saved:   core.SinkOf(func(o saves.Outcome) Saved { return Saved{Slot: o.Slot, Err: o.Err} }),
	Loaded:  core.SinkOf(func(o saves.Outcome) Loaded { return Loaded{Slot: o.Slot, Losses: o.Losses, Err: o.Err} }),
	Deleted: core.SinkOf(func(o saves.Outcome) SlotDeleted { return SlotDeleted{Slot: o.Slot, Err: o.Err} }),
	Listed:  core.SinkOf(slotsListed),
}

// slotsListed converts the answer to [ListSlots], and turns each save's ticks into time played.
func slotsListed(o saves.Outcome) SlotsListed {
	listed := SlotsListed{Err: o.Err}
	for _, slot := range o.Slots {
		tickRate := max(slot.TickRate, 1) // a damaged file may have none
		played := time.Duration(slot.Ticks) * time.Second / time.Duration(tickRate)
		listed.Slots = append(listed.Slots, Slot{Name: slot.Name, Saved: slot.Saved, Played: played})
	}
	return listed
}
