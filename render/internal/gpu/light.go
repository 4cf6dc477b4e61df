package gpu

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file lights a view. One draw call adds the lights that meet no occluder into a light map, and another adds the
// rest. The map has ten bits for a channel, which stand for 0 to 2 (light.glsl), and lacks the ambient light.
//
// A blend cannot multiply by more than 1. So one call darkens the view where the light is under 1, and another adds the
// view to itself where the light is over 1. A single call could do both with half the light, but a device may round
// that to eight bits, and then only every second shade would be left.

var (
	plainLightSource  = source{vertex: "light.glsl light.vert", fragment: "light.glsl light.frag"}
	shadedLightSource = source{vertex: "light.glsl light.vert", fragment: "light.glsl light.frag", defines: "C_SHADOWS"}
	ambientSource     = source{vertex: "area.vert", fragment: "area.frag light.glsl lit.frag"}
	darkenSource      = source{vertex: "area.vert", fragment: "area.frag source.frag light.glsl lit.frag", defines: "C_MAP"}
	brightenSource    = source{vertex: "area.vert", fragment: "area.frag source.frag light.glsl lit.frag", defines: "C_MAP C_EXCESS"}

	addLight = Blend{Source: One, Destination: One, SourceAlpha: One, DestinationAlpha: One}
	darken   = Blend{Source: DestinationColor, Destination: Zero, SourceAlpha: Zero, DestinationAlpha: One}
	brighten = Blend{Source: DestinationColor, Destination: One, SourceAlpha: Zero, DestinationAlpha: One}
)

// lightArrays is the device's copy of one view's batch.Lighting.
type lightArrays struct{ words, order array }

// light multiplies a view's area by its light.
func (p *Painter) light(pass *batch.Pass, into framebuffer) {
	lighting := &pass.View.Lighting
	area := pass.Area
	ambient := [4]float32{lighting.Ambient[0], lighting.Ambient[1], lighting.Ambient[2]}
	dim := lighting.Ambient != [3]float32{1, 1, 1}
	if len(lighting.Order) == 0 {
		if dim {
			p.use(ambientSource).setVector("c_ambient", ambient)
			p.fill(area, darken)
		}
		return
	}

	texel := lighting.Texel
	lightMap := p.borrow(RGB10A2, area.Size().Add(image.Pt(texel-1, texel-1)).Div(texel))
	defer p.giveBack(lightMap)
	p.drawLights(pass.View, area, lightMap)

	// The map's top left corner is the area's. Its other sides may jut out.
	covered := lightMap.part(lightMap.whole())
	covered.size[0] = float32(area.Dx()) / float32(texel*lightMap.size.X)
	covered.size[1] = float32(area.Dy()) / float32(texel*lightMap.size.Y)
	covered.corner[1] = 1 - covered.size[1]
	apply := func(from source, clip image.Rectangle, blend Blend) {
		g := p.use(from)
		g.read(covered)
		g.setVector("c_ambient", ambient)
		p.draw(Call{Count: 3, Viewport: area, Clip: clip, Blend: blend})
	}

	p.drawInto(into)
	if dim {
		apply(darkenSource, area, darken)
	}
	apply(brightenSource, pixelsAround(lighting.Bounds, pass.View).Inset(-texel).Intersect(area), brighten)
}

// drawLights fills the light map of a view's area.
func (p *Painter) drawLights(view *batch.View, area image.Rectangle, lightMap framebuffer) {
	lighting := &view.Lighting
	uploadArray(p, &p.lights.words, RGBA32UI, lighting.Words)
	uploadArray(p, &p.lights.order, R32UI, lighting.Order)
	p.drawInto(lightMap)
	p.clear(batch.RGBA{})

	pixels := lightMap.size.Mul(lighting.Texel)
	toClip := mgl32.Translate2D(-1, 1).
		Mul3(mgl32.Scale2D(2/float32(pixels.X), -2/float32(pixels.Y))).
		Mul3(mgl32.Translate2D(-float32(area.Min.X), -float32(area.Min.Y)))
	draw := func(from source, primitive Primitive, first, count int) {
		if count == 0 {
			return
		}
		g := p.use(from)
		g.setMatrix("c_toClip", toClip.Mul3(view.Matrix))
		g.setFloat("c_feather", lighting.Feather)
		g.bind("c_words", p.lights.words.texture)
		g.bind("c_order", p.lights.order.texture)
		p.draw(Call{Primitive: primitive, First: first, Count: count, Viewport: lightMap.whole(), Clip: lightMap.whole(), Blend: addLight})
	}
	draw(plainLightSource, Quads, 0, lighting.Quads)
	draw(shadedLightSource, Triangles, 3*lighting.Quads, 3*(len(lighting.Order)-lighting.Quads))
}

// pixelsAround returns a rectangle that holds all the pixels in which a view shows some bounds of the world.
func pixelsAround(bounds batch.Bounds, view *batch.View) image.Rectangle {
	var pixels image.Rectangle
	for _, x := range [...]float32{bounds.Min.X, bounds.Max.X} {
		for _, y := range [...]float32{bounds.Min.Y, bounds.Max.Y} {
			p := view.Matrix.Mul3x1(mgl32.Vec3{x, y, 1})
			pixel := image.Pt(int(math.Floor(float64(p.X()))), int(math.Floor(float64(p.Y()))))
			pixels = pixels.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
		}
	}
	return pixels
}
