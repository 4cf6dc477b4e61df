package ldtk

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// The map's tiles start with every tile of every tileset, in the project's order, so their indexes stay the same when a
// level is edited. A cell holds only a tile and its flips. So a tile that is also moved, cropped, scaled or translucent
// becomes a variant: a further tile with the same tileset, ID and properties.

// tileset is an image that is cut into square tiles.
type tileset struct {
	name                   string
	image                  mapfile.Image
	side, spacing, padding int
	columns, count         int
	first                  int // the index of tile 0 in the map's tiles

	builtIn bool  // the image is part of the editor
	problem error // why there is no image; it is a fault only once the tileset is used
	json    value
}

func (r *reader) readTileset(v value) *tileset {
	t := &tileset{name: v.get("identifier").text(), first: len(r.result.Tiles), json: v}
	v.document.within = fmt.Sprintf("tileset %q", t.name)
	defer func() { v.document.within = "" }()

	t.side = v.get("tileGridSize").length()
	t.spacing = max(v.get("spacing").coordinate(), 0)
	t.padding = max(v.get("padding").coordinate(), 0)
	t.image.Size = v.pair("pxWid", "pxHei")
	t.image.Path, t.problem = r.imagePath(v.get("relPath"))
	t.builtIn = !v.get("embedAtlas").absent()
	if t.builtIn {
		t.problem = errors.New("its image is part of LDtk; choose a file instead")
	}

	// LDtk counts a column or a row even if the image ends within it.
	pitch := t.side + t.spacing
	t.columns = max(t.image.Size.X-2*t.padding+pitch-1, 0) / pitch
	rows := max(t.image.Size.Y-2*t.padding+pitch-1, 0) / pitch
	if !r.take(v, source.Tiles, t.columns*rows) {
		return t
	}
	t.count = t.columns * rows
	for id := range t.count {
		region := t.square(id).Intersect(image.Rectangle{Max: t.image.Size})
		r.result.Tiles = append(r.result.Tiles, mapfile.Tile{
			Tileset:     t.name,
			ID:          id,
			Image:       t.image,
			Region:      region,
			Placeholder: t.problem != nil,
			Size:        pixelsOf(region.Size()),
			Offset:      pixelsOf(image.Pt(0, region.Dy()-t.side)), // a tile that is cut short hangs from the top of its cell
			Opacity:     1,
		})
	}
	r.readTileProperties(v, r.result.Tiles[t.first:])
	return t
}

// imagePath returns the path of an image. For one of Aseprite's own files, that is the PNG exported beside it.
func (r *reader) imagePath(v value) (string, error) {
	resolved, err := source.Resolve(r.project, v.text())
	if err != nil {
		return "", err
	}
	if resolved == "" {
		return "", errors.New("it has no image")
	}
	extension := path.Ext(resolved)
	if strings.EqualFold(extension, ".aseprite") || strings.EqualFold(extension, ".ase") {
		return strings.TrimSuffix(resolved, extension) + ".png", nil
	}
	return resolved, nil
}

// square returns a tile's pixels, which may reach beyond the image.
func (t *tileset) square(id int) image.Rectangle {
	corner := image.Pt(id%t.columns, id/t.columns).Mul(t.side + t.spacing).Add(image.Pt(t.padding, t.padding))
	return image.Rect(0, 0, t.side, t.side).Add(corner)
}

// use reports, once, that a tileset which is drawn has no image.
func (r *reader) use(t *tileset) {
	if t.problem != nil {
		place := t.json.place()
		place.Within = fmt.Sprintf("tileset %q", t.name)
		r.faults.Add(place, t.problem)
		t.problem = nil
	}
}

// readTileProperties gives tiles their enum tags and custom data.
func (r *reader) readTileProperties(v value, tiles []mapfile.Tile) {
	add := func(id value, property mapfile.Property) {
		// LDtk keeps the tags of tiles that were lost when the image shrank.
		i := id.integer(0, math.MaxInt32)
		if i < len(tiles) && r.take(id, source.Values, 1) {
			tiles[i].Properties = append(tiles[i].Properties, property)
		}
	}
	for _, tag := range v.get("enumTags").elements() {
		name := tag.get("enumValueId").text()
		for _, id := range tag.get("tileIds").elements() {
			add(id, mapfile.Property{Name: name, Value: true})
		}
	}
	for _, custom := range v.get("customData").elements() {
		add(custom.get("tileId"), mapfile.Property{Name: "data", Value: fieldText(custom.get("data"))})
	}
	for i := range tiles {
		tiles[i].Properties = source.Sorted(tiles[i].Properties)
	}
}

// variant is a way to draw a tile. Its fields are those of [mapfile.Tile].
type variant struct {
	base         int    // the index of the tile that it varies; 0 for a placeholder or a background
	background   string // a background's image
	region       image.Rectangle
	size, offset mapfile.Point
	opacity      float32
	keepSize     bool
}

// tileFor returns the index of the tile that is drawn as v says, and adds it if it is new. It is 0 beyond the limit.
func (r *reader) tileFor(at value, v variant) int {
	base := &r.result.Tiles[v.base]
	if v == (variant{base: v.base, region: base.Region, size: base.Size, offset: base.Offset, opacity: 1}) {
		return v.base
	}
	index, known := r.variants[v]
	if known || !r.take(at, source.Tiles, 1) {
		return index
	}

	tile := *base
	if v.base == 0 {
		tile.Image.Path = v.background
		tile.Placeholder = v.background == ""
	}
	tile.Region = v.region
	tile.Size = v.size
	tile.Offset = v.offset
	tile.Opacity = v.opacity
	tile.KeepSize = v.keepSize
	r.variants[v] = len(r.result.Tiles)
	r.result.Tiles = append(r.result.Tiles, tile)
	return len(r.result.Tiles) - 1
}
