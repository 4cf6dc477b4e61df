package physics

import (
	"cmp"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// Settings is the simulation resource that tunes physics. A change takes effect
// at the next step. The zero Settings is a world without gravity.
type Settings struct {
	// UnitsPerMetre is how many of the game's units of length make a metre, such as 32
	// for a game in pixels whose hero is 56 tall. Zero stands for 1. Every length, speed
	// and force is then in the game's units, Gravity too. Changing it rebuilds every body.
	UnitsPerMetre float32

	Gravity engine.Vec2
	// More iterations make stacks stiffer and steps slower. Zero stands for 8 velocity and 3 position iterations.
	VelocityIterations, PositionIterations int

	// NoContinuous turns off continuous collision. Steps with many impacts are
	// much faster, but fast bodies can pass through walls.
	NoContinuous bool
	// NoSleep keeps simulating bodies that have come to rest.
	NoSleep bool
}

// units returns UnitsPerMetre, with its default filled in, as a converter between the game's units and metres.
func (s *Settings) units() units { return units(cmp.Or(s.UnitsPerMetre, 1)) }

func (s *Settings) check() error {
	err := cmp.Or(
		within("UnitsPerMetre", float32(s.units()), minUnits, maxUnits),
		vectorWithin("Gravity", s.Gravity, s.units().length(maxValue)),
		within("VelocityIterations", float32(s.VelocityIterations), 0, maxIterations),
		within("PositionIterations", float32(s.PositionIterations), 0, maxIterations),
	)
	if err != nil {
		return fmt.Errorf("physics: Settings: %w", err)
	}
	return nil
}

// applySettings copies the settings into box2d's world. The iterations are passed to each step instead.
// It is no method, because a game that names Settings would then compile the generic code of package b2.
func applySettings(s *Settings, w *b2.World) {
	w.SetAllowSleeping(!s.NoSleep)
	w.M_continuousPhysics = !s.NoContinuous
	if gravity := s.units().toBox2D(s.Gravity); gravity != w.M_gravity {
		w.SetGravity(gravity)
		w.WakeAll() // a sleeping body would not notice the new gravity
	}
}
