package render

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// Blend is the component that says how an entity's colours combine with what is already drawn. In every mode, alpha
// scales the effect.
type Blend uint8

// The blend modes.
const (
	BlendAlpha    = Blend(batch.Alpha)    // covers what is there; the default
	BlendAdd      = Blend(batch.Add)      // adds to it, as sparks and fire do
	BlendMultiply = Blend(batch.Multiply) // multiplies it, and so can only darken, as shadows and stains do
	BlendScreen   = Blend(batch.Screen)   // lightens it, ever less as it nears white
)

// Flash is the component that moves an entity's colours towards one colour, and leaves its outline as it is.
type Flash struct {
	Color  Color   // white if it is not chosen
	Amount float32 // from 0, which changes nothing, to 1, which leaves a silhouette
}

// rgba returns the flash as a style holds it.
func (f Flash) rgba() batch.RGBA {
	color := f.Color.orWhite()
	color.A = channel(saturate(f.Amount) * float32(color.A) / 255)
	return batch.RGBA(color)
}

// Blended returns a pen that draws in a blend mode.
func (p Pen) Blended(mode Blend) Pen {
	p.style.Blend = batch.Blend(mode)
	return p
}

// Flashed returns a pen whose colours are moved towards a flash's.
func (p Pen) Flashed(flash Flash) Pen {
	p.style.Flash = flash.rgba()
	return p
}
