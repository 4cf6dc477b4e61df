package gpu

import (
	"image"

	"github.com/colonnade-engine/colonnade/render/internal/atlas"
)

// This file keeps the texture of the image atlas up to date. A tile is a part of an image, and its place on a page.

const stripBytes = 1 << 20 // images are premultiplied through a buffer of this size

// AtlasPages returns how many pages the atlas's texture has room for.
func (p *Painter) AtlasPages() int { return p.textures.pageCount }

// pageSide returns the width and height of the atlas's pages on a device. The GLSL has it as C_PAGE.
func pageSide(device Device) int { return min(device.MaxTextureSide(), atlas.Side) }

func (p *Painter) pageSize() image.Point { return image.Pt(pageSide(p.device), pageSide(p.device)) }

// updatePages uploads the changed images, after resizing the array texture if need be.
func (p *Painter) updatePages(images *atlas.Atlas) {
	t := &p.textures
	need := images.Pages()
	resize := need > t.pageCount || need <= t.pageCount/2 || t.pages == 0
	if resize { // resizing loses the contents, so leave room to grow
		p.deleteTexture(&t.pages)
		t.pageCount = min(need+need/4, atlas.MaxPages)
		t.pages = p.newTexture(TextureSpec{Size: p.pageSize(), Layers: t.pageCount, Smooth: true})
	}

	uploaded := false
	images.Flush(resize, func(tile atlas.Tile) { // for what has changed, or after a resize for everything
		p.uploadTile(tile)
		uploaded = true
	})
	if uploaded { // the atlas knows a target only as a blank image, which may have been uploaded over its picture
		for owner := range p.targets {
			p.copyToAtlas(owner)
		}
	}
}

// uploadTile sends a tile to the array texture, a strip of rows at a time. It premultiplies the alpha, so that the
// colour of transparent texels never tints an edge.
func (p *Painter) uploadTile(tile atlas.Tile) {
	t := &p.textures
	if t.strip == nil {
		t.strip = make([]byte, stripBytes)
	}
	width := tile.Part.Dx()
	height := tile.Part.Dy()
	for top := 0; top < height; {
		rows := min(height-top, stripBytes/(4*width))
		for y := range rows {
			from := tile.Image.Pix[tile.Image.PixOffset(tile.Part.Min.X, tile.Part.Min.Y+top+y):]
			to := t.strip[4*width*y:][:4*width]
			if tile.Premultiplied {
				copy(to, from)
			} else {
				atlas.Premultiply(to, from)
			}
		}
		p.writeTexture(t.pages, tile.Page, image.Rect(0, top, width, top+rows).Add(tile.At), t.strip[:4*width*rows])
		top += rows
	}
}
