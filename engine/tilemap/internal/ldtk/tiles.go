package ldtk

import (
	"image"
	"math"

	"github.com/tidwall/gjson"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// placer puts one level's tiles into a layer of the map. Its pixels are the instance's own, before any scaling.
type placer struct {
	reader  *reader
	layer   *layer
	tileset *tileset // nil if it is missing

	side     int             // of the instance's cells
	tileSide int             // of its tiles
	pivot    [2]float64      // where a tile lies in a cell of another size
	visible  image.Rectangle // the editor cuts tiles off at the level's edges
	scale    float64
	first    image.Point // the layer's cell at the instance's corner
}

// readTiles reads an array of tiles, from back to front.
func (r *reader) readTiles(in *instance, tiles value, pivot [2]float64) {
	p := &placer{reader: r, side: in.side, tileSide: in.side, pivot: pivot, scale: 1}
	p.visible = image.Rectangle{Max: in.level.Bounds.Size()}.Sub(in.offset)
	uid := in.json.get("__tilesetDefUid")
	p.tileset = r.tilesets[uid.uid()]
	if p.tileset != nil {
		p.tileSide = p.tileset.side
	}

	key := layerKey{kind: mapfile.TileLayer, side: in.side, tileSide: p.tileSide}
	if in.def.parallax == [2]float64{} {
		p.first, key.offset = in.align()
	} else {
		p.scale, key.offset = in.parallax(r.result.ParallaxOrigin)
		key.side = max(int(float64(in.side)*p.scale), 1)
	}
	p.layer = r.layerFor(in, key)

	for i, tile := range tiles.elements() {
		if i == 0 && p.tileset == nil {
			uid.failf("the layer has tiles, but its tileset is missing")
		}
		p.read(tile)
	}
}

// parallax returns the scale and the offset with which a layer scrolls as in the editor, given the map's ParallaxOrigin.
// The editor moves a layer by its factor times the distance of the camera from a point: the level's corner if the layer
// is scaled, and otherwise the level's middle.
func (in *instance) parallax(origin mapfile.Point) (scale float64, offset mapfile.Point) {
	scale = 1
	size := in.level.Bounds.Size()
	if in.def.scaling {
		scale = max(1-in.def.parallax[0], 0.01)
		size = image.Point{}
	}
	along := func(axis int, origin float32, corner, size, offset int) float64 {
		distance := float64(origin) - float64(2*corner+size)/2
		return float64(corner) + float64(float64(offset)*scale) + float64(distance*in.def.parallax[axis])
	}
	corner := in.level.origin
	return scale, pointOf(along(0, origin.X, corner.X, size.X, in.offset.X), along(1, origin.Y, corner.Y, size.Y, in.offset.Y))
}

// read reads and places one tile.
func (p *placer) read(v value) {
	// Most of a project is tiles, so their members are found in one pass.
	missing := gjson.Result{Index: v.json.Index}
	px, id, flips, alpha := missing, missing, missing, missing
	v.json.ForEach(func(key, member gjson.Result) bool {
		switch key.Str {
		case "px":
			px = member
		case "t":
			id = member
		case "f":
			flips = member
		case "a":
			alpha = member
		}
		return true
	})
	corner := v.part("px", px).point()
	number := v.part("t", id).integer(math.MinInt32, math.MaxInt32)
	bits := v.part("f", flips).integer(0, 3)
	look := variant{opacity: v.part("a", alpha).opacity()}

	whole := image.Rect(0, 0, p.tileSide, p.tileSide)
	look.region = whole
	switch t := p.tileset; {
	case t == nil:
	case number < 0 || number >= t.count:
		p.reader.use(t)
		v.failf("tile %d at pixel %v is not in the tileset %q, which has %d", number, corner, t.name, t.count)
	default:
		p.reader.use(t)
		look.base = t.first + number
		look.region = p.reader.result.Tiles[look.base].Region
		whole = t.square(number)
	}
	p.place(v, corner, whole, look, bits&1 != 0, bits&2 != 0)
}

// place adds the tile whose cell's corner is at a pixel. Its square in the image is whole, of which look.region exists.
func (p *placer) place(at value, corner image.Point, whole image.Rectangle, look variant, flipX, flipY bool) {
	var flags mapfile.Cell
	pivot := p.pivot
	if flipX {
		flags |= mapfile.FlipX
		pivot[0] = 1 - pivot[0]
	}
	if flipY {
		flags |= mapfile.FlipY
		pivot[1] = 1 - pivot[1]
	}
	spare := float64(p.side - p.tileSide)
	drawnAt := corner.Add(image.Pt(int(spare*pivot[0]), int(spare*pivot[1])))

	// Crop the tile, by way of the pixels at which it is drawn.
	drawn := mirror(look.region.Sub(whole.Min), p.tileSide, flipX, flipY).Add(drawnAt).Intersect(p.visible)
	if drawn.Empty() {
		return
	}
	look.region = mirror(drawn.Sub(drawnAt), p.tileSide, flipX, flipY).Add(whole.Min)

	// The tile belongs to the nearest cell in the level.
	inside := cellsOf(p.visible, p.side)
	nearest := cellOf(corner.Add(image.Pt(p.side/2, p.side/2)), p.side)
	nearest.X = min(max(nearest.X, inside.Min.X), inside.Max.X-1)
	nearest.Y = min(max(nearest.Y, inside.Min.Y), inside.Max.Y-1)
	cell := p.scaledCell(nearest)

	// A tile's box stands on the bottom left corner of its cell, and its offset is in its own pixels.
	side := p.layer.Grid.CellSize.X
	look.size = pointOf(float64(drawn.Dx())*p.scale, float64(drawn.Dy())*p.scale)
	look.offset = pointOf(p.distance(cell.X*side, drawn.Min.X), p.distance((cell.Y+1)*side, drawn.Max.Y))
	tile := mapfile.Cell(p.reader.tileFor(at, look)) | flags

	// The stack's squares are whole cells, and as large as a tile, so that a tile touches only a few.
	square := (p.tileSide + p.side - 1) / p.side * p.side
	touched := drawn.Union(image.Rect(0, 0, 1, 1).Add(nearest.Mul(p.side))).Add(p.first.Mul(p.side))
	at.check(p.layer.stack.add(&p.reader.budget, cell.Add(p.first), tile, cellsOf(touched, square)))
}

// scaledCell returns the layer's cell for one of the instance's. The sides of a scaled layer's cells are rounded down to
// whole pixels, so it has more of them, and skips some. No two of the instance's cells get the same one.
func (p *placer) scaledCell(cell image.Point) image.Point {
	ratio := max(float64(p.side)*p.scale/float64(p.layer.Grid.CellSize.X), 1)
	return image.Pt(int(math.Round(float64(cell.X)*ratio)), int(math.Round(float64(cell.Y)*ratio)))
}

// distance returns how far it is from a pixel of the layer to one of the instance, in the instance's pixels. It is
// rounded a little, so that the tiles of a scaled layer share their variants.
func (p *placer) distance(from, to int) float64 {
	const steps = 1024
	return float64(int(math.Round((float64(to)-float64(from)/p.scale)*steps))) / steps
}

// mirror flips a part of a square within that square.
func mirror(part image.Rectangle, side int, flipX, flipY bool) image.Rectangle {
	if flipX {
		part.Min.X, part.Max.X = side-part.Max.X, side-part.Min.X
	}
	if flipY {
		part.Min.Y, part.Max.Y = side-part.Max.Y, side-part.Min.Y
	}
	return part
}
