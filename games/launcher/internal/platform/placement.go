//go:build !js

package platform

import "image"

// Placement is where a window is. It mirrors opengl.Placement, which describes the fields.
type Placement struct {
	Bounds                           image.Rectangle
	Maximized, Minimized, Fullscreen bool
	Focused                          bool
}

// FollowSize gives the window the size that its game now asks for, if that is not the size that it asked for before.
// Otherwise the window keeps the size that the player has given it.
func (p *Placement) FollowSize(before, now image.Point) {
	if now != before && min(now.X, now.Y) > 0 {
		p.Bounds.Max = p.Bounds.Min.Add(now)
	}
}

// Placer is a [Platform] that can open a window where an earlier one was.
type Placer interface {
	// Placing returns a platform that opens its windows at a placement.
	Placing(at Placement) Platform
	// PlacementOf returns where one of the platform's windows is.
	PlacementOf(window Window) Placement
}
