package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file moves, fades and despawns fleeting entities. A fade is a look in a table of the presentation's own, and is
// applied as the entity is drawn. So the entity's colours stay the game's to change, and a Shape needs no Material.

// Fleeting is the component of a short-lived entity of the presentation, such as a damage number or a glare. The entity
// drifts, fades out over the last third of its life, and is then despawned. The fade applies to its [Text], [Sprite],
// [Overlays], [Shape] and [Light], and does not change those components.
//
// It follows the frames' time, and stands still while it is disabled. [engine.Restored] ends it at once, as it ends particles.
type Fleeting struct {
	// Seconds is how long the entity lives. Zero means 1.
	Seconds float32
	// Drift is added to the entity's position in each second.
	Drift engine.Vec2
	// Age is the seconds that it has lived. Set it to zero to start the life again.
	Age float32
}

// fadingPart is the fraction of a life, at its end, over which an entity fades.
const fadingPart = 1.0 / 3

func (f *Fleeting) life() float32 { return cmp.Or(f.Seconds, 1) }

// opacity is above 1 until the fade begins.
func (f *Fleeting) opacity() float32 { return (1 - f.Age/f.life()) / fadingPart }

// check returns what is wrong with f. placed says that its entity has a position.
func (f *Fleeting) check(placed bool) error {
	if !placed && f.Drift != (engine.Vec2{}) {
		return errors.New("it has a Drift, but the entity has no engine.Position to move; give it one")
	}
	var c numberCheck
	c.notNegative("Seconds", f.Seconds)
	c.finite("Drift", f.Drift.X, f.Drift.Y)
	c.notNegative("Age", f.Age)
	return c.err
}

// fadesOf returns the fades of the presentation's entities in this frame.
func fadesOf(s *engine.System) *lookTable { return engine.Resource[sharedLooks](s).fades }

// ageFleeting is the system that moves fleeting entities, and despawns those that have ended. It runs before the game's Draw
// systems, so an entity that one of those spawns is drawn at least once, and outlasts a restore in the same frame.
func ageFleeting(s *engine.System) func() {
	all := archetype.NewQuery2[Fleeting, engine.Position](s, archetype.Optional[engine.Position]())
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		restored := wasRestored(restores)
		for row := range all.Rows() {
			fleeting, at := row.Get()
			if err := fleeting.check(at != nil); err != nil {
				s.Fail(fmt.Errorf("render: the Fleeting of %v: %w", row.Entity(), err))
				return
			}
			fleeting.Age = min(fleeting.Age+s.Delta(), fleeting.life())
			if restored || fleeting.Age == fleeting.life() {
				s.Despawn(row.Entity())
			} else if at != nil {
				*at = engine.Position(at.Vec().Add(fleeting.Drift.Mul(s.Delta())))
			}
		}
	}
}

// fadeFleeting is the system that works out this frame's fades, once the game's systems have run.
func fadeFleeting(s *engine.System) func() {
	all := archetype.NewQuery1[Fleeting](s, archetype.Read[Fleeting]())
	misplaced := archetype.NewQuery1[Fleeting](s.Sim(), archetype.Read[Fleeting]())
	fades := fadesOf(s)
	return func() {
		if misplaced.Count() > 0 {
			s.Fail(errors.New("render: an entity of the simulation has a Fleeting, which follows the frames' time and so belongs to the presentation; " +
				"send an event, and spawn the entity in a system of engine.Draw"))
		}
		clear(fades.worn)
		for row := range all.Rows() {
			if opacity := row.Get().opacity(); opacity < 1 {
				fades.wear(row.Entity()).Tint = Hex(0xffffff).Alpha(opacity)
			}
		}
		fades.freeEmptyPages()
	}
}
