package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Canvas lets a Draw system draw things that last for one frame.
type Canvas struct {
	list    *batch.List
	screen  *Screen
	cameras cameras
}

// NewCanvas returns a canvas for a Draw system. Call it in the system's set-up.
func NewCanvas(s *engine.System) *Canvas {
	list := engine.Resource[batch.List](s)
	if !list.Accepting {
		panic("render: NewCanvas: nothing that this system drew would be shown; " +
			"call render.Install, and add the system to engine.Draw with a priority below engine.First")
	}
	return &Canvas{list: list, screen: engine.ReadResource[Screen](s), cameras: newCameras(s)}
}

// World returns a pen that draws on layer in world coordinates.
func (c *Canvas) World(layer Layer) Pen { return c.pen(int32(layer), batch.World) }

// Screen returns a pen that draws on layer in screen coordinates.
func (c *Canvas) Screen(layer Layer) Pen { return c.pen(int32(layer), batch.Screen) }

// Debug returns a pen that draws above every layer in world coordinates, and
// only while [Screen].Debug is set.
func (c *Canvas) Debug() Pen {
	p := c.pen(batch.Overlay, batch.World)
	p.debug = true
	return p
}

func (c *Canvas) pen(layer int32, space batch.Space) Pen {
	return Pen{canvas: c, key: batch.NewKey(layer, space, batch.Canvas), space: space}
}

// Size returns the size of the screen in points.
func (c *Canvas) Size() engine.Vec2 { return c.screen.Size }

// ToScreen returns where the world point p will be in the frame being drawn.
func (c *Canvas) ToScreen(p engine.Vec2) engine.Vec2 {
	camera := c.cameras.active()
	return camera.toScreen(c.screen.Size, p)
}

// Pen draws on one layer of a [Canvas], in one system of coordinates, in which
// all its lengths are given too. It may be kept from frame to frame.
type Pen struct {
	canvas *Canvas
	key    batch.Key
	space  batch.Space
	debug  bool
}

// Active reports whether the pen draws, which only a debug pen may not.
func (p Pen) Active() bool { return !p.debug || p.canvas.screen.Debug }

func (p Pen) nextKey() batch.Key { return p.key + batch.Key(p.canvas.list.Len()) }

// orPoints returns length, or if that is zero the given screen points in the pen's units.
func (p Pen) orPoints(length, points float32) float32 {
	switch {
	case length != 0:
		return length
	case p.space == batch.Screen:
		return points
	default:
		camera := p.canvas.cameras.active()
		return points / camera.zoom(p.canvas.screen.Size)
	}
}

// Shape draws shape around the point at, turned by angle.
func (p Pen) Shape(shape Shape, at engine.Vec2, angle float32, material Material) {
	if !p.Active() {
		return
	}
	in := p.canvas.list.Add(p.nextKey())
	in.X, in.Y, in.Angle = at.X, at.Y, angle
	shape.write(in, engine.Vec2{X: 1, Y: 1})
	material.write(in)
}

// Line draws a line with round ends. A width of zero is one screen point.
func (p Pen) Line(from, to engine.Vec2, width float32, color Color) {
	if !p.Active() {
		return
	}
	width = p.orPoints(width, 1)
	along := to.Sub(from)
	p.Shape(Box(along.Len()+width, width).Rounded(width/2), from.Lerp(to, 0.5), heading(along), Material{Fill: color})
}

// Arrow draws a line whose head has its tip at to. A width of zero is one screen point.
func (p Pen) Arrow(from, to engine.Vec2, width float32, color Color) {
	along := to.Sub(from)
	length := along.Len()
	if !p.Active() || length == 0 {
		return
	}
	point := p.orPoints(0, 1)
	width = p.orPoints(width, 1)
	head := min(3*width+6*point, length)
	shaft := min(length-head+point/2, length) // a little under the head, or a seam would show
	angle, material := heading(along), Material{Fill: color}
	p.Shape(Box(shaft, width), from.Lerp(to, shaft/2/length), angle, material)
	p.Shape(Triangle(engine.Vec2{}, engine.Vec2{X: -head, Y: 0.42 * head}, engine.Vec2{X: -head, Y: -0.42 * head}), to, angle, material)
}

func heading(v engine.Vec2) float32 { return float32(math.Atan2(float64(v.Y), float64(v.X))) }
