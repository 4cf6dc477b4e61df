//go:build !js

package platform

import "image"

// Placement is where a window is. It mirrors opengl.Placement, which describes the fields.
type Placement struct {
	Bounds                           image.Rectangle
	Maximized, Minimized, Fullscreen bool
	Focused                          bool
}

// Placer is a [Platform] that can open a window where an earlier one was.
type Placer interface {
	// Placing returns a platform that opens its windows at a placement.
	Placing(at Placement) Platform
	// PlacementOf returns where one of the platform's windows is.
	PlacementOf(window Window) Placement
}
