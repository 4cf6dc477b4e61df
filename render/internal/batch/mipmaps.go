package batch

import (
	"math"

	"github.com/colonnade-engine/colonnade/render/internal/atlas"
)

// This file lets minified sprites use mipmaps. Such a record's Image is replaced by the slot of its frame's chain,
// whose entry in the atlas's table leads back to the image. Nothing else in the record changes.

// useChains redirects the records of a run that are minified, if their images are to have mipmaps.
func (l *List) useChains(run *Run) {
	if run.Kinds&IsSprite == 0 {
		return
	}
	if run.Particles != nil {
		l.listChains(run.Particles, *recordAt[Sprite](l, run.Record))
		return
	}
	for _, ref := range l.refsOf(run) {
		if ref&IsSprite == 0 {
			continue
		}
		sprite := recordAt[Sprite](l, ref)
		if !l.Images.Mipmapped(sprite.Image) {
			continue
		}
		frame, inside := sprite.frameIn(&l.Images.Table[sprite.Image])
		if !inside || !sprite.minified(frame, run.Projection.Scale) {
			continue
		}
		if chain, ok := l.Images.Chain(sprite.Image, frame); ok {
			sprite.Image = chain
		}
	}
}

// listChains adds a word for each frame of a kind of particle, with the slot to draw it from. Only the vertex shader
// knows a particle's frame and size, so every frame gets its chain, minified or not.
func (l *List) listChains(kind *ParticleKind, sprite Sprite) {
	if kind.Chains != 0 || !l.Images.Mipmapped(sprite.Image) {
		return
	}
	kind.Chains = len(l.Words)
	for range max(kind.Frames, 1) {
		slot := sprite.Image
		if frame, inside := sprite.frameIn(&l.Images.Table[slot]); inside {
			if chain, ok := l.Images.Chain(slot, frame); ok {
				slot = chain
			}
		}
		l.Words = append(l.Words, Word{uint32(slot)})
		sprite.Frame++
	}
}

// frameIn finds the sprite's frame as sprite.vert does, and reports whether it lies inside the image.
func (s *Sprite) frameIn(image *atlas.Entry) (atlas.Frame, bool) {
	roomX := int(image.Width) - int(s.Region.X)
	roomY := int(image.Height) - int(s.Region.Y)
	width := int(s.Region.W)
	if width == 0 {
		width = roomX
	}
	height := int(s.Region.H)
	if height == 0 {
		height = roomY
	}
	if min(width, height) <= 0 || width > roomX {
		return atlas.Frame{}, false
	}

	gap := int(s.Gap)
	columns := (roomX + gap) / (width + gap)
	x := int(s.Frame) % columns * (width + gap)
	y := int64(int(s.Frame)/columns) * int64(height+gap)
	frame := atlas.Frame{X: s.Region.X + uint16(x), Y: s.Region.Y + uint16(y), W: uint16(width), H: uint16(height)}
	return frame, y+int64(height) <= int64(roomY)
}

// minified reports whether a frame has more texels than pixels along either side. scale is the pixels to the unit.
func (s *Sprite) minified(frame atlas.Frame, scale float32) bool {
	if s.Size.X == 0 && s.Size.Y == 0 {
		return scale < 1
	}
	shrunk := func(size float32, texels uint16) bool { // a size of zero follows the other side
		return size != 0 && math.Abs(float64(size*scale)) < float64(texels)
	}
	return shrunk(s.Size.X, frame.W) || shrunk(s.Size.Y, frame.H)
}
