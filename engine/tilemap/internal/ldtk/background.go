package ldtk

import (
	"image"
	"math"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// backgroundLayer is the name of a layer that holds a level's background image. LDtk's identifiers have no spaces.
const backgroundLayer = "Background image"

// readBackground adds a level's background image, if it has one. An image layer can be neither cropped nor scaled, so
// the image becomes a tile, in a layer whose cells have its size.
func (r *reader) readBackground(l *level) {
	file := l.json.get("bgRelPath")
	position := l.json.get("__bgPos")
	if file.absent() || position.absent() { // the editor writes no position for an image that it could not load
		return
	}
	path, err := r.imagePath(file)
	file.check(err)
	var crop [4]float64
	var scale [2]float64
	if !position.get("cropRect").numbers(crop[:]) || !position.get("scale").numbers(scale[:]) {
		return
	}
	corner := image.Pt(int(math.Round(crop[0])), int(math.Round(crop[1])))
	region := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(wholePixels(crop[2]), wholePixels(crop[3])))}

	// The pattern is the cells in which the image is drawn, in pixels from the level's corner.
	first := position.get("topLeftPx").point()
	size := image.Pt(wholePixels(crop[2]*scale[0]), wholePixels(crop[3]*scale[1]))
	visible := image.Rectangle{Max: l.Bounds.Size()}
	cells := image.Pt(1, 1)
	repeats := l.json.get("bgPos").text() == "Repeat"
	if repeats {
		size = region.Size()
		first = first.Mod(image.Rectangle{Min: image.Pt(1, 1).Sub(size), Max: image.Pt(1, 1)})
		cells.X = (visible.Max.X - first.X + size.X - 1) / size.X
		cells.Y = (visible.Max.Y - first.Y + size.Y - 1) / size.Y
	}
	if !position.check(r.budget.TakeCells(0, 0, cells.X, cells.Y)) || !r.take(position, source.Values, cells.X*cells.Y) {
		return
	}

	key := layerKey{name: backgroundLayer, kind: mapfile.TileLayer, offset: pixelsOf(l.origin.Add(first))}
	layer := r.addLayer(file, key, -1)
	layer.Grid.CellSize = size
	layer.decorative = true
	for y := range cells.Y {
		for x := range cells.X {
			look := variant{background: path, region: region, size: pixelsOf(size), opacity: 1}
			if repeats {
				cell := image.Rectangle{Max: size}.Add(first).Add(image.Pt(x*size.X, y*size.Y))
				part := cell.Intersect(visible).Sub(cell.Min)
				look.region = part.Add(region.Min)
				look.size = pixelsOf(part.Size())
				look.offset = pixelsOf(image.Pt(part.Min.X, part.Max.Y-size.Y))
			}
			layer.cells.Set(x, y, mapfile.Cell(r.tileFor(file, look)))
		}
	}
}

// wholePixels rounds a length, and keeps it in range.
func wholePixels(length float64) int {
	return int(min(max(math.Round(length), 1), mapfile.MaxCoordinate))
}
