package render

import (
	"cmp"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file defines post-processing, and adds it to the draw list.

// Effects is post-processing: steps that change what has been drawn, applied in order.
//
// As a component of a [Camera]'s entity, it changes the camera's area once the camera has drawn. What is drawn on the
// screen from layer 0 up, such as the GUI, comes afterwards and stays as it is. As a resource of the presentation, it
// changes the whole picture, the GUI included.
//
// To change an effect from frame to frame, put a pointer to it in the list, and keep that pointer.
type Effects []Effect

// Effect is a [Bloom], a [Vignette], a [Grade], a [Fade] or a [Shader], or a pointer to one.
type Effect interface {
	// step returns the effect as the draw list holds it, or false if it would change nothing.
	// point is the number of pixels in a screen point.
	step(assets *assetCache, point float32) (batch.Effect, bool)
}

// Bloom is the [Effect] that makes bright things glow.
type Bloom struct {
	// Intensity scales the glow. At 1, all the light above the threshold is spread once more. At 0 there is none.
	Intensity float32
	// Threshold is the brightness, from 0 to 1, that a pixel's brightest channel must pass to glow.
	Threshold float32
	// Radius is about how far the glow reaches, in screen points. Zero means 32.
	Radius float32
}

const defaultBloomRadius = 32

func (b Bloom) step(_ *assetCache, point float32) (batch.Effect, bool) {
	radius := float32(defaultBloomRadius)
	if b.Radius > 0 {
		radius = b.Radius
	}
	effect := batch.Effect{Kind: batch.Bloom, Values: [4]float32{saturate(b.Threshold), limited(b.Intensity), radius * point}}
	return effect, b.Intensity > 0
}

// Vignette is the [Effect] that shades the edges of the picture.
type Vignette struct {
	// Strength is how far the corners move towards Color, from 0 to 1.
	Strength float32
	// Start is where the shade begins, from 0 at the centre to 1 at the corners.
	Start float32
	// Color is black if it is not chosen.
	Color Color
}

func (v Vignette) step(*assetCache, float32) (batch.Effect, bool) {
	effect := batch.Effect{Kind: batch.Vignette, Color: orBlack(v.Color), Values: [4]float32{saturate(v.Strength), saturate(v.Start)}}
	return effect, v.Strength > 0
}

// Grade is the [Effect] that adjusts colours. Its fields act in their order here, and zero values change nothing.
type Grade struct {
	// Exposure doubles each channel at 1, and halves it at −1.
	Exposure float32
	// Tint multiplies the colours. Its alpha scales its effect.
	Tint Color
	// Contrast doubles each channel's distance from middle grey at 1, and leaves only that grey at −1.
	Contrast float32
	// Saturation doubles each colour's distance from its own grey at 1, and leaves only greys at −1.
	Saturation float32
	// Table is a look-up table: a strip of n squares of n × n texels, such as 256 × 16. Within a square, red grows to
	// the right and green downwards. Blue grows from square to square.
	Table asset.Image
}

func (g Grade) step(assets *assetCache, _ float32) (batch.Effect, bool) {
	exposure := float32(math.Exp2(float64(limited(g.Exposure))))
	return batch.Effect{
		Kind:   batch.Grade,
		Color:  batch.RGBA(g.Tint.orWhite()),
		Values: [4]float32{exposure, max(1+limited(g.Contrast), 0), max(1+limited(g.Saturation), 0)},
		Table:  assets.gradeTable(g.Table),
	}, g != Grade{}
}

// gradeTable returns a Grade's table, or nil if there is none to use yet. It reports each version of an image that has
// the wrong shape once.
func (m *assetCache) gradeTable(handle asset.Image) *batch.Image {
	table := m.sampledImage(handle)
	if table.source.State() != asset.Ready {
		return nil
	}
	if table.Target == nil && isTargetImage(handle) { // no camera has drawn it yet
		return nil
	}
	table.Pixels = table.source.Value() // it may have loaded or changed since the frame began
	size := table.Pixels.Rect.Size()
	if size.Y >= 2 && size.X == size.Y*size.Y {
		return &table.Image
	}
	if table.reported != table.source.Version() {
		table.reported = table.source.Version()
		m.report(fmt.Errorf("render: the Grade's Table %q is %d×%d; it must be a row of n squares of n×n texels, such as 256×16", handle, size.X, size.Y))
	}
	return nil
}

// Fade is the [Effect] that covers the picture with a colour.
type Fade struct {
	// Amount runs from 0, which changes nothing, to 1, which leaves only Color.
	Amount float32
	// Color is black if it is not chosen.
	Color Color
}

func (f Fade) step(*assetCache, float32) (batch.Effect, bool) {
	return batch.Effect{Kind: batch.Fade, Color: orBlack(f.Color), Values: [4]float32{saturate(f.Amount)}}, f.Amount > 0
}

func (s Shader) step(assets *assetCache, _ float32) (batch.Effect, bool) {
	number := assets.shader(&s)
	return batch.Effect{Kind: batch.Custom, Shader: number}, number != 0
}

// limited keeps an effect's number small enough for any shader's arithmetic. NaN becomes 0, which changes nothing.
func limited(v float32) float32 {
	const most = 64
	if math.IsNaN(float64(v)) {
		return 0
	}
	return min(max(v, -most), most)
}

func orBlack(c Color) batch.RGBA { return batch.RGBA(cmp.Or(c, Color{A: 255})) }

// appendTo appends the effects that change something.
func (effects Effects) appendTo(steps []batch.Effect, assets *assetCache, surface *batch.Surface) []batch.Effect {
	for _, effect := range effects {
		if effect == nil {
			continue
		}
		if step, changes := effect.step(assets, surface.Screen.Scale); changes {
			steps = append(steps, step)
		}
	}
	return steps
}

// addEffects is the system that gives each view its camera's effects, and the picture its own.
func addEffects(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	assets := assetCacheOf(s)
	ofCamera := archetype.ReadOf[Effects](s)
	ofPicture := engine.ReadResource[Effects](s)
	return func() {
		for i := range list.Views {
			view := &list.Views[i]
			effects, _ := ofCamera.Value(view.Camera)
			view.Effects = effects.appendTo(view.Effects, assets, view.Surface)
		}
		list.Effects = ofPicture.appendTo(list.Effects, assets, &list.Surface)
	}
}
