package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Look is how the presentation dresses an entity of the simulation: its shape, sprite, overlays and text. It is no part
// of the simulation, so it is neither hashed, saved nor rolled back. The zero Look changes nothing.
type Look struct {
	// Tint multiplies the entity's colours, and its alpha.
	Tint Color
	// Flash lies over that of the entity's own [Flash] component.
	Flash Flash
	// Offset moves the entity and its children, in units of the world. It does not change their order by [ByY].
	Offset engine.Vec2
	// Scale multiplies the size of the entity and its children, about the entity's position and along its axes.
	// Zero, on either axis, stands for 1.
	Scale engine.Vec2
}

// scale returns Scale with its defaults.
func (l *Look) scale() engine.Vec2 {
	scale := l.Scale
	if scale.X == 0 {
		scale.X = 1
	}
	if scale.Y == 0 {
		scale.Y = 1
	}
	return scale
}

// Looks gives a system of the presentation the [Look] of each simulated entity. All systems share the same looks.
// It must not be used in a parallel loop.
//
// A look lasts until it is cleared, until a frame finds its entity dead, or until [engine.Restored] is sent, as by a load
// or a seek. A rollback keeps the looks of the IDs that are alive after it. In network play, the ID of an entity that was
// spawned in a guessed tick may then name another; docs/looks.md says what to do about that.
type Looks struct{ table *lookTable }

// LooksOf returns the looks, for a system of the presentation to keep. Call it in the system's set-up, in an app that
// has had [Install].
func LooksOf(s *engine.System) *Looks {
	if s.Sim() == engine.Scope(s) {
		panic("render: LooksOf in a system of the simulation: a tick must not depend on the presentation; " +
			"send an event, and dress the entity in a system of engine.Draw")
	}
	if assetCacheOf(s) == nil {
		panic("render: LooksOf: nothing would draw the looks; call render.Install")
	}
	return &Looks{lookTableOf(s)}
}

// Get returns the look of a simulated entity, to read or to change. It is zero at first. The pointer is valid until the
// system returns. If e is dead, as the subject of an event may be, changes have no effect.
func (l *Looks) Get(e archetype.Entity) *Look { return &l.table.wear(e).Look }

// Flash turns a simulated entity to a colour, which then fades evenly over some seconds of real time. It shows in
// full for one frame, however short the time is. Until it has faded, so does any Flash that is set through [Looks.Get].
func (l *Looks) Flash(e archetype.Entity, color Color, seconds float32) {
	look := l.table.wear(e)
	look.Flash = Flash{Color: color, Amount: 1}
	look.fade = math.MaxFloat32
	if seconds > 0 {
		look.fade = min(1/seconds, look.fade)
	}
}

// Clear takes away an entity's look, and ends its fading flash.
func (l *Looks) Clear(e archetype.Entity) {
	if look := l.table.find(e); look != nil {
		*look = wornLook{entity: e}
	}
}

// sharedLooks is the presentation resource that holds the looks.
type sharedLooks struct {
	table *lookTable `colonnade:"transient"`
	fades *lookTable `colonnade:"transient"` // those of the presentation's entities; see fleeting.go
}

func lookTableOf(s *engine.System) *lookTable {
	looks := engine.Resource[sharedLooks](s)
	if looks.table == nil {
		looks.table = &lookTable{world: engine.Resource[shared](s).sim}
	}
	return looks.table
}

// ageLooks returns the work that fades flashes, and forgets the looks that have ended. It runs before the game's Draw
// systems, so that they can dress entities anew after a restore.
func ageLooks(s *engine.System) func() {
	table := lookTableOf(s)
	restores := engine.NewReader[engine.Restored](s)
	workers := archetype.WorkersOf(s)
	agePage := func(i int) { table.agePage(table.used[i], s.Delta()) }
	return func() {
		if wasRestored(restores) {
			clear(table.worn)
		}
		if table.any() {
			workers.Run(len(table.used), table.count(), agePage)
			table.freeEmptyPages()
		}
	}
}
