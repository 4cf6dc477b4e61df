package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file adds immediate-mode drawing to the frame's draw list. Each drawing writes a record, which describes
// one quad, and then adds a call, which gives the record its place in the drawing order: by layer, then by band
// (a subdivision of a layer; see batch.Band), then by depth.

// Pen draws on one layer of a [Canvas], in either world or screen coordinates. All the lengths that it is given
// are in those coordinates too. It may be kept from frame to frame.
type Pen struct {
	canvas  *Canvas
	shader  *Shader
	layer   int32      // a Layer, or batch.Overlay for the pen of Canvas.Debug
	band    batch.Band // batch.ScreenCalls for a screen pen; any other means world coordinates
	depth   uint32     // the sort key that ByY sets, and otherwise 0
	clip    Rect
	clipped bool
	style   batch.Style
}

// Active reports whether the pen draws. Only a debug pen can be inactive.
func (p Pen) Active() bool { return p.layer != batch.Overlay || p.canvas.screen.Debug }

// Visible returns a rectangle, in the pen's coordinates, that holds all of its layer that is in sight now. It is the
// screen for a screen pen, and zero for a layer that no camera sees.
// Entities are culled automatically. Use Visible to skip a pen's calls for what is out of sight.
func (p Pen) Visible() Rect {
	if p.band == batch.ScreenCalls {
		return Rect{Max: p.canvas.Size()}
	}
	return p.canvas.cameras.visible(p.canvas.screen, p.layer)
}

// Clipped returns a pen that draws only where p does and inside r, which is in screen
// coordinates for any pen.
func (p Pen) Clipped(r Rect) Pen {
	if p.clipped {
		r = r.Intersect(p.clip)
	}
	p.clip = r
	p.clipped = true
	return p
}

// Shaded returns a pen that draws through a shader. Each call uses the uniforms that the shader has at that
// time.
func (p Pen) Shaded(shader *Shader) Pen {
	p.shader = shader
	return p
}

// ByY returns a world pen whose calls are ordered among the entities that have a [ByY], as
// if they stood at y. A screen pen stays as it is.
func (p Pen) ByY(y float32) Pen {
	if p.band != batch.ScreenCalls {
		p.band = batch.ByY
		p.depth = batch.Depth(y)
	}
	return p
}

// state returns the pen's style, clipping and shader.
func (p *Pen) state() batch.State {
	return batch.State{
		Style:   p.style,
		ClipMin: p.clip.Min,
		ClipMax: p.clip.Max,
		Clipped: p.clipped,
		Shader:  p.canvas.assets.shader(p.shader),
	}
}

// addCall gives a record its place in the drawing order.
func (p *Pen) addCall(ref batch.Ref) { p.canvas.list.Call(batch.Group(p.layer, p.band), p.depth, ref) }

// drawRecord is addCall with the pen's style, clipping and shader applied.
func (p *Pen) drawRecord(record batch.Ref) {
	if p.clipped || p.shader != nil || p.style != (batch.Style{}) {
		record = p.canvas.list.With(record, p.state())
	}
	p.addCall(record)
}

// lengthOrPoints returns length, unless it is zero. Then it returns a default, which is given in screen
// points, converted to the pen's units.
func (p *Pen) lengthOrPoints(length, points float32) float32 {
	switch {
	case length != 0:
		return length
	case p.band == batch.ScreenCalls:
		return points
	default:
		return points / mainCamera(p.canvas.cameras.inOrder()).zoom(p.canvas.screen.Size)
	}
}

// Sprite draws sprite with its anchor at the point at, turned by angle. It is upright in
// the world and on the screen alike.
func (p Pen) Sprite(sprite Sprite, at engine.Vec2, angle float32) {
	if p.Active() {
		p.drawRecord(p.spriteRecord(&sprite, at, angle))
	}
}

func (p *Pen) spriteRecord(sprite *Sprite, at engine.Vec2, angle float32) batch.Ref {
	records, ref := p.canvas.list.Sprites(1)
	out := &records[0]
	out.X = at.X
	out.Y = at.Y
	out.Angle = angle
	sprite.write(out, p.canvas.assets.slot(&sprite.Image))
	return ref
}

// Shape draws shape around the point at, turned by angle.
func (p Pen) Shape(shape Shape, at engine.Vec2, angle float32, material Material) {
	if p.Active() {
		p.drawRecord(p.shapeRecord(&shape, at, angle, &material))
	}
}

func (p *Pen) shapeRecord(shape *Shape, at engine.Vec2, angle float32, material *Material) batch.Ref {
	out, ref := p.canvas.list.Shape()
	out.X = at.X
	out.Y = at.Y
	out.Angle = angle
	shape.write(out, unscaled())
	material.write(out)
	return ref
}

// Rect draws a rectangle whose corners are rounded to radius.
func (p Pen) Rect(r Rect, radius float32, material Material) {
	size := r.Size()
	p.Shape(Box(size.X, size.Y).Rounded(radius), r.Center(), 0, material)
}

// Line draws a line with round ends. A width of zero is one screen point.
func (p Pen) Line(from, to engine.Vec2, width float32, color Color) {
	if !p.Active() {
		return
	}
	width = p.lengthOrPoints(width, 1)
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

	point := p.lengthOrPoints(0, 1) // one screen point, in the pen's units
	width = p.lengthOrPoints(width, 1)
	head := min(3*width+6*point, length)      // the head's length, which grows with the line's width
	shaft := min(length-head+point/2, length) // a little under the head, or a seam would show

	angle := heading(along)
	material := Material{Fill: color}
	p.Shape(Box(shaft, width), from.Lerp(to, shaft/2/length), angle, material)
	// The head's half width is 0.42 of its length, which makes a tip of about 45°.
	headShape := Triangle(engine.Vec2{}, engine.Vec2{X: -head, Y: 0.42 * head}, engine.Vec2{X: -head, Y: -0.42 * head})
	p.Shape(headShape, to, angle, material)
}

// heading returns the angle of v.
func heading(v engine.Vec2) float32 { return float32(math.Atan2(float64(v.Y), float64(v.X))) }

// unscaled returns the scale that changes nothing.
func unscaled() engine.Vec2 { return engine.Vec2{X: 1, Y: 1} }
