package render

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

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

// blendRemedy ends the message about a Blend that is out of range.
const blendRemedy = "use BlendAlpha, BlendAdd, BlendMultiply or BlendScreen"

// Flash is the component that moves an entity's colours towards one colour, and leaves their alpha as it is.
type Flash struct {
	Color  Color   // white if it is not chosen
	Amount float32 // from 0, which changes nothing, to 1, which leaves a silhouette
}

// rgba returns the flash as a style holds it.
func (f Flash) rgba() (flash batch.RGBA) {
	store(&flash, f.packed())
	return flash
}

// packed is rgba as one number, which is much quicker to handle than four bytes.
func (f *Flash) packed() uint32 {
	color := pack(&f.Color)
	if color == 0 {
		color = packedWhite
	}
	return color&0xffffff | uint32(int32(saturate(f.Amount)*float32(int32(color>>24))+0.5))<<24
}

// Blended returns a pen that draws in a blend mode. It panics if mode is none of the four.
func (p Pen) Blended(mode Blend) Pen {
	if mode > BlendScreen {
		panic(fmt.Sprintf("render: Blended with mode %d: there is no such mode; %s", mode, blendRemedy))
	}
	p.style.Blend = batch.Blend(mode)
	return p
}

// Flashed returns a pen whose colours are moved towards a flash's.
func (p Pen) Flashed(flash Flash) Pen {
	p.style.Flash = flash.rgba()
	return p
}
