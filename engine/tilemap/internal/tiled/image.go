package tiled

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	_ "image/jpeg" // for the size of a picture that its tileset does not state
	_ "image/png"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// readImage reads the picture of a tileset, a tile or an image layer. It has no path if there is none, or after a fault.
func readImage(owner fields) mapfile.Image {
	f := owner
	path, width, height, transparent := "image", "imagewidth", "imageheight", "transparentcolor"
	if owner.isXML() {
		f = owner.child("image")
		path, width, height, transparent = "source", "width", "height", "trans"
	}
	if f.member("data") != nil && f.get(path) == "" {
		f.failf("a picture inside the file is not supported; save it as a file of its own")
	}
	picture := mapfile.Image{Path: f.path(path), Transparent: f.color(transparent, color.NRGBA{})}
	if picture.Transparent != (color.NRGBA{}) {
		picture.Transparent.A = 255
	}
	// Tiled writes a size of -1 for a picture that it could not load.
	size := image.Pt(f.integer(width, -1, mapfile.MaxCoordinate), f.integer(height, -1, mapfile.MaxCoordinate))
	if size.X > 0 && size.Y > 0 {
		picture.Size = size
	}
	return picture
}

// measuredImage is readImage for a picture that is needed, with its size. If the file does not state the size, the
// picture's own header does. Otherwise the picture is not opened, so a headless game can do without it.
func (r *reader) measuredImage(owner fields) mapfile.Image {
	picture := readImage(owner)
	f := owner.child("image")
	if cmp.Or(owner.get("image"), f.get("source")) == "" && f.member("data") == nil {
		f.failf("it has no picture")
	}
	if picture.Path == "" || picture.Size != (image.Point{}) {
		return picture
	}
	content, err := r.budget.ReadFile(r.files, picture.Path)
	var config image.Config
	if err == nil {
		config, _, err = image.DecodeConfig(bytes.NewReader(content))
	}
	switch {
	case err != nil:
		f.failf("the size of %s is not stated, and cannot be read: %w", picture.Path, err)
	case min(config.Width, config.Height) < 1 || max(config.Width, config.Height) > mapfile.MaxCoordinate:
		f.failf("%s is %d × %d pixels, but a side must be from 1 to %d", picture.Path, config.Width, config.Height, mapfile.MaxCoordinate)
	default:
		picture.Size = image.Pt(config.Width, config.Height)
		return picture
	}
	return mapfile.Image{}
}
