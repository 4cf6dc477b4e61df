//go:build cgo

package opengl

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// This file uploads a frame's draw list (batch.List) to the textures that the shaders read. Four are buffer
// textures, which serve as plain arrays. The other two hold the glyph atlas and the image atlas, whose pages
// are the layers of an array texture.

// The texture units. Each keeps one texture for the life of the context.
const (
	wordsUnit  = iota // List.Words: the records, each of which describes one quad
	orderUnit         // List.Order: references to the records, from back to front
	imagesUnit        // the image atlas's table of where each image lies
	pointsUnit        // List.Points: the positions of instanced quads
	glyphsUnit        // the glyph atlas
	pagesUnit         // the pages of the image atlas
)

const stripBytes = 1 << 20 // images are premultiplied through a buffer of this size

// textures is the context's copy of all that the shaders read.
type textures struct {
	buffers   [pointsUnit + 1]uint32 // the GL buffers behind the four buffer textures, by unit
	maxTexels int32                  // the driver's limit on the length of a buffer
	hasGlyphs bool                   // the whole glyph atlas has been uploaded
	pages     int                    // how many pages the array texture has room for
	strip     []byte                 // scratch for upload, of stripBytes
}

// create makes the textures, and binds each to its unit.
func (t *textures) create() {
	gl.GetIntegerv(gl.MAX_TEXTURE_BUFFER_SIZE, &t.maxTexels)
	gl.GenBuffers(int32(len(t.buffers)), &t.buffers[0])
	bind := func(unit int, target uint32) {
		var texture uint32
		gl.GenTextures(1, &texture)
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		gl.BindTexture(target, texture)
	}

	for unit, format := range [...]uint32{wordsUnit: gl.RGBA32UI, orderUnit: gl.R32UI, imagesUnit: gl.RGBA32UI, pointsUnit: gl.RG32F} {
		gl.BindBuffer(gl.TEXTURE_BUFFER, t.buffers[unit])
		gl.BufferData(gl.TEXTURE_BUFFER, 16, nil, gl.STREAM_DRAW) // room for one texel, until there is something to upload
		bind(unit, gl.TEXTURE_BUFFER)
		gl.TexBuffer(gl.TEXTURE_BUFFER, format, t.buffers[unit])
	}

	for i, target := range [...]uint32{gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY} {
		bind(glyphsUnit+i, target) // glyphsUnit, and then pagesUnit
		gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	}
	gl.ActiveTexture(gl.TEXTURE0 + glyphsUnit)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, glyph.Side, glyph.Side, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
}

// update sends a finished list's records, and what has changed in its atlases.
func (t *textures) update(list *batch.List) error {
	if most := max(len(list.Words), len(list.Order), len(list.Points)); most > int(t.maxTexels) {
		return fmt.Errorf("opengl: the frame needs a buffer of %d entries, and the driver allows %d; draw less", most, t.maxTexels)
	}
	uploadBuffer(t.buffers[wordsUnit], list.Words)
	uploadBuffer(t.buffers[orderUnit], list.Order)
	uploadBuffer(t.buffers[imagesUnit], list.Images.Table)
	uploadBuffer(t.buffers[pointsUnit], list.Points)
	t.updateGlyphs(&list.Glyphs)
	for i := range list.Runs {
		if list.Runs[i].Kinds&batch.IsSprite != 0 { // a game of shapes needs no page
			t.updatePages(&list.Images)
			break
		}
	}
	return glError("send the frame")
}

// uploadBuffer replaces a buffer's contents. T must hold no pointers. GL copies the values before it returns.
func uploadBuffer[T any](buffer uint32, values []T) {
	if len(values) > 0 {
		gl.BindBuffer(gl.TEXTURE_BUFFER, buffer)
		gl.BufferData(gl.TEXTURE_BUFFER, len(values)*int(unsafe.Sizeof(values[0])), unsafe.Pointer(&values[0]), gl.STREAM_DRAW)
	}
}

// updateGlyphs uploads the changed rows of the glyph atlas. The first time it uploads all rows, since an
// earlier window may have consumed the record of changes.
func (t *textures) updateGlyphs(glyphs *glyph.Atlas) {
	from, until := glyphs.Dirty()
	if !t.hasGlyphs && glyphs.Pix != nil {
		from = 0
		until = glyph.Side
		t.hasGlyphs = true
	}
	if from < until {
		rows := glyphs.Pix[from*glyph.Side : until*glyph.Side] // all that GL reads
		gl.ActiveTexture(gl.TEXTURE0 + glyphsUnit)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(from), glyph.Side, int32(until-from),
			gl.RED, gl.UNSIGNED_BYTE, unsafe.Pointer(&rows[0]))
	}
}

// updatePages uploads the changed images, after resizing the array texture if need be.
func (t *textures) updatePages(images *atlas.Atlas) {
	gl.ActiveTexture(gl.TEXTURE0 + pagesUnit)
	need := images.Pages()
	resize := need > t.pages || need <= t.pages/2
	if resize { // resizing loses the contents, so leave room to grow
		t.pages = min(need+need/4, atlas.MaxPages)
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, atlas.Side, atlas.Side, int32(t.pages), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	images.Flush(resize, t.upload) // calls upload for what has changed, or after a resize for everything
}

// upload sends a tile to the array texture, a strip of rows at a time. A tile is a part of an image, and its
// place on a page. upload premultiplies the alpha, so that the colour of transparent texels never tints an edge.
func (t *textures) upload(tile atlas.Tile) {
	if t.strip == nil {
		t.strip = make([]byte, stripBytes)
	}
	width, height := tile.Part.Dx(), tile.Part.Dy()
	for top := 0; top < height; {
		rows := min(height-top, stripBytes/(4*width))
		for y := range rows {
			from := tile.Image.Pix[tile.Image.PixOffset(tile.Part.Min.X, tile.Part.Min.Y+top+y):]
			premultiply(t.strip[4*width*y:][:4*width], from)
		}
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(tile.At.X), int32(tile.At.Y+top), int32(tile.Page),
			int32(width), int32(rows), 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&t.strip[0]))
		top += rows
	}
}

// premultiply fills to with RGBA pixels from from, with each colour channel multiplied by the pixel's alpha.
func premultiply(to, from []byte) {
	copy(to, from)
	for ; len(to) >= 4; to = to[4:] {
		if alpha := uint32(to[3]); alpha != 255 {
			for i, channel := range to[:3] {
				to[i] = uint8((uint32(channel)*alpha + 127) / 255)
			}
		}
	}
}
