// Package physicsdraw draws what the physics world holds: colliders, joints and contacts.
// It is apart from package render so that drawing does not depend on box2d.
//
//	app.Add(engine.Draw, physicsdraw.Lines)
package physicsdraw

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

// Lines is the Draw system that outlines the colliders, joints and contacts, over everything else, while
// [render.Screen].Debug is set. Bodies are where the latest tick left them, so they run a little ahead of
// their sprites.
func Lines(s *engine.System) func() {
	pen := render.NewCanvas(s).Debug()
	space := physics.SpaceOf(s.Sim()) // the simulation's physics world, for reading
	colors := [...]render.Color{
		physics.StaticLine:    render.Hex(0x40e060),
		physics.KinematicLine: render.Hex(0x5090ff),
		physics.DynamicLine:   render.Hex(0xff80b0),
		physics.AsleepLine:    render.Hex(0x909090),
		physics.SensorLine:    render.Hex(0xffe040),
		physics.OneWayLine:    render.Hex(0xff9830),
		physics.JointLine:     render.Hex(0x40e0e0),
		physics.ContactLine:   render.Hex(0xff3030),
	}
	return func() {
		if !pen.Active() {
			return
		}
		for line := range space.DebugLines() {
			pen.Line(line.From, line.To, 0, colors[line.Kind]) // a width of 0 is one screen point, at any zoom
		}
	}
}
