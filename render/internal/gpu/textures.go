package gpu

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// This file uploads a frame's draw list to the textures that the shaders read.

// arrayWidth is the length of a row in a texture that serves as an array. common.vert has a copy of this number.
const arrayWidth = 2048

// textures is the device's copy of the draw list.
type textures struct {
	words  array // List.Words: the records, each of which describes one quad
	order  array // List.Order: references to the records, from back to front
	images array // the image atlas's table of where each image lies
	points array // List.Points: the positions of instanced quads

	particles particleTextures

	glyphs    Texture // the glyph atlas
	hasGlyphs bool    // all of it has been uploaded

	pages     Texture // the image atlas, whose pages are its layers
	pageCount int     // how many pages that has room for
	strip     []byte  // scratch for uploadTile, of stripBytes
}

// array is a texture that holds a slice, one element to a texel, row after row.
type array struct {
	texture Texture
	rows    int
}

// updateTextures sends a finished list's records, and what has changed in its atlases.
func (p *Painter) updateTextures() {
	t := &p.textures
	list := p.list
	list.Images.SetPageSide(pageSide(p.device))
	features := list.Survey()
	uploadArray(p, &t.words, RGBA32UI, list.Words)
	uploadArray(p, &t.order, R32UI, list.Order)
	uploadArray(p, &t.images, RGBA32UI, list.Images.Table)
	uploadArray(p, &t.points, RG32F, list.Points)
	p.updateParticles()
	p.updateGlyphs(&list.Glyphs)

	if features&batch.HasSprites != 0 || len(list.Targets) > 0 { // a game of shapes needs no page
		p.updatePages(&list.Images)
	}
}

// uploadArray replaces the start of an array by values. A T must have the size of a texel of the format, and hold no
// pointers.
func uploadArray[T any](p *Painter, a *array, format Format, values []T) {
	maxRows := min(p.device.MaxTextureSide(), batch.MaxWords/arrayWidth)
	rows := max((len(values)+arrayWidth-1)/arrayWidth, 1)
	if rows > maxRows {
		p.fail(fmt.Errorf("the frame needs a buffer of %d entries, and the driver allows %d; draw less", len(values), maxRows*arrayWidth))
		return
	}
	if rows > a.rows || a.texture == 0 {
		p.deleteTexture(&a.texture)
		a.rows = min(rows+rows/2, maxRows) // room to grow
		a.texture = p.newTexture(TextureSpec{Format: format, Size: image.Pt(arrayWidth, a.rows)})
	}

	full := len(values) / arrayWidth // rows
	if full > 0 {
		p.writeTexture(a.texture, 0, image.Rect(0, 0, arrayWidth, full), bytesOf(values[:full*arrayWidth]))
	}
	if rest := values[full*arrayWidth:]; len(rest) > 0 {
		p.writeTexture(a.texture, 0, image.Rect(0, full, len(rest), full+1), bytesOf(rest))
	}
}

// bytesOf returns the memory of values, which must not be empty. It is sound because they are only read.
func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// updateGlyphs uploads the changed rows of the glyph atlas. The first time it uploads all rows, since an
// earlier window may have consumed the record of changes.
func (p *Painter) updateGlyphs(glyphs *glyph.Atlas) {
	t := &p.textures
	if t.glyphs == 0 {
		t.glyphs = p.newTexture(TextureSpec{Format: R8, Size: image.Pt(glyph.Side, glyph.Side), Smooth: true})
		t.hasGlyphs = false
	}
	from, until := glyphs.Dirty()
	if !t.hasGlyphs && glyphs.Pix != nil {
		from = 0
		until = glyph.Side
		t.hasGlyphs = true
	}
	if from < until {
		p.writeTexture(t.glyphs, 0, image.Rect(0, from, glyph.Side, until), glyphs.Pix[from*glyph.Side:until*glyph.Side])
	}
}
