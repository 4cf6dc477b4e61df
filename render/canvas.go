package render

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Canvas lets a system of the Draw phase draw things that last for one frame. The drawing is done with a [Pen],
// which World, Screen and Debug return.
type Canvas struct {
	list    *batch.List // the frame's draw list
	assets  *assetCache
	screen  *Screen
	cameras canvasCameras

	spelling *[]byte // the latest text of Pen.Numbers; behind a pointer, since a Canvas is comparable
}

// canvasCameras is a *cameraQuery. The interface hides its query, which every game that draws would otherwise compile again.
type canvasCameras interface {
	inOrder() []ownedCamera
	toScreen(screen *Screen, p engine.Vec2) engine.Vec2
	visible(screen *Screen, layer int32) Rect
}

// NewCanvas returns a canvas for a Draw system. Call it in the system's set-up.
//
// The system must run after the one that empties the draw list in each frame, which [Install] adds at
// engine.First, the highest priority. Any lower priority will do, including the default. Otherwise NewCanvas panics.
func NewCanvas(s *engine.System) *Canvas {
	list := engine.Resource[batch.List](s)
	if !list.Accepting { // the system that empties the list has not been set up before this one
		panic("render: NewCanvas: nothing that this system drew would be shown; " +
			"call render.Install, and add the system to engine.Draw with a priority below engine.First")
	}
	return &Canvas{list: list, assets: assetCacheOf(s), screen: engine.ReadResource[Screen](s), cameras: newCameraQuery(s), spelling: new([]byte)}
}

// World returns a pen that draws on layer in world coordinates, for every camera that sees the layer. It draws
// over the layer's entities.
func (c *Canvas) World(layer Layer) Pen {
	return Pen{canvas: c, layer: int32(layer), band: batch.WorldCalls}
}

// Screen returns a pen that draws on layer in screen coordinates, over all that the layer has in the world.
func (c *Canvas) Screen(layer Layer) Pen {
	return Pen{canvas: c, layer: int32(layer), band: batch.ScreenCalls}
}

// Debug returns a pen that draws in world coordinates through each camera, above every layer
// and in the order of its calls, and only while [Screen].Debug is set.
func (c *Canvas) Debug() Pen { return Pen{canvas: c, layer: batch.Overlay, band: batch.WorldCalls} }

// Size returns the size of the screen.
func (c *Canvas) Size() engine.Vec2 { return c.screen.Size }

// ToScreen returns where the main camera will show the world point p in the frame being drawn.
// [Camera].Order says which camera is the main one.
func (c *Canvas) ToScreen(p engine.Vec2) engine.Vec2 {
	return c.cameras.toScreen(c.screen, p)
}

// Visible returns a rectangle of the world that holds all that the cameras see now.
// [Pen.Visible] leaves out the cameras that do not see a layer.
func (c *Canvas) Visible() Rect { return c.cameras.visible(c.screen, batch.Overlay) }
