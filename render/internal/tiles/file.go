package tiles

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file works out what drawing needs to know about one version of a map's file, and reads the properties that
// order its layers among the game's.

// The properties, whose letter case does not count.
const (
	layerProperty  = "layer"      // of a layer: a whole number
	byYProperty    = "byY"        // of a layer: true or false
	offsetProperty = "byYOffset"  // of a layer or a tile: pixels, downwards
	shadowProperty = "selfShadow" // of a map: true or false
)

// file is a map's file, and what has been worked out from it.
type file struct {
	*mapfile.Map
	used        uint64 // the last frame that drew it
	backgrounds []background
	layers      []layer
	palettes    map[mapfile.Grid]*palette
	feet        map[*mapfile.Tile]float32 // the results of footOf
	pictures    map[*mapfile.Tile]picture // those of the tiles that have been shown
	report      func(error)

	selfShadow bool
	stamped    stampedImages
}

// layer is one of a file's layers.
type layer struct {
	*mapfile.Layer
	index int

	number    int32 // its render layer, from that of the map's entity,
	numbered  bool  // if it has the property
	byY       bool
	byYOffset float32
	tint      color.NRGBA // with the opacity
	blend     batch.Blend

	palette *palette        // of a tile layer
	cells   image.Rectangle // holds those that the file or an edit can fill
	objects *objectIndex    // of an object layer
	image   picture         // of an image layer
}

func (d *Drawer) fileOf(m *mapfile.Map) *file {
	f := d.files[m]
	if f == nil {
		f = newFile(m, d.list.Images.Report)
		d.files[m] = f
	}
	f.used = d.frame
	return f
}

func newFile(m *mapfile.Map, report func(error)) *file {
	f := &file{Map: m, backgrounds: backgroundsOf(m), palettes: map[mapfile.Grid]*palette{}, report: report}
	f.feet = map[*mapfile.Tile]float32{}
	f.pictures = map[*mapfile.Tile]picture{}
	f.selfShadow = f.flag(m.Properties, shadowProperty, f.place(""))
	for i := range m.Layers {
		l := layer{Layer: &m.Layers[i], index: i}
		l.tint = faded(l.Tint, l.Opacity)
		l.blend = f.blendOf(l.Layer)
		l.byYOffset = f.byYOffset(l.Properties, l.Place)
		f.readOrder(&l)
		switch l.Kind {
		case mapfile.TileLayer:
			l.palette = f.paletteOf(l.Grid)
			l.cells = l.Cells.Bounds().Union(m.Bounds).Union(cellsAt(l.Grid, areaOf(m)))
		case mapfile.ObjectLayer:
			l.objects = newObjectIndex(f, l.Layer)
		case mapfile.ImageLayer:
			l.image = pictureOf(l.Image)
		case mapfile.IntLayer:
		}
		f.layers = append(f.layers, l)
	}
	return f
}

// place names a part of the map, for an error. Only layers know their file.
func (f *file) place(within string) mapfile.Place {
	place := mapfile.Place{File: "a map", Within: within}
	if len(f.Layers) > 0 {
		place.File = f.Layers[0].Place.File
	}
	return place
}

// footOf returns a tile's byYOffset.
func (f *file) footOf(tile *mapfile.Tile) float32 {
	foot, known := f.feet[tile]
	if !known {
		foot = f.byYOffset(tile.Properties, f.place(fmt.Sprintf("tileset %q, tile %d", tile.Tileset, tile.ID)))
		f.feet[tile] = foot
	}
	return foot
}

func (f *file) blendOf(l *mapfile.Layer) batch.Blend {
	switch l.Blend {
	case "add":
		return batch.Add
	case "multiply":
		return batch.Multiply
	case "screen":
		return batch.Screen
	case "":
	default:
		f.report(fmt.Errorf("render: %v: the blend mode %q is drawn as normal; use add, multiply or screen", l.Place, l.Blend))
	}
	return batch.Alpha
}

// readOrder reads the properties that say where a layer is drawn.
func (f *file) readOrder(l *layer) {
	if value := property(l.Properties, layerProperty); value != nil {
		number, isNumber := numberIn(value)
		if isNumber && number == math.Trunc(number) && number >= math.MinInt16 && number <= math.MaxInt16 {
			l.number = int32(number)
			l.numbered = true
		} else {
			f.refuse(l.Place, layerProperty, value, "an int from -32768 to 32767")
		}
	}
	l.byY = f.flag(l.Properties, byYProperty, l.Place)
}

// flag returns the value of a property that is true or false, or else false.
func (f *file) flag(properties mapfile.Properties, name string, place mapfile.Place) bool {
	value := property(properties, name)
	set, isBool := value.(bool)
	if value != nil && !isBool {
		f.refuse(place, name, value, "a bool")
	}
	return set
}

// byYOffset returns the value of that property, or 0.
func (f *file) byYOffset(properties mapfile.Properties, place mapfile.Place) float32 {
	value := property(properties, offsetProperty)
	number, isNumber := numberIn(value)
	if isNumber && math.Abs(number) <= mapfile.MaxCoordinate {
		return float32(number)
	}
	if value != nil {
		f.refuse(place, offsetProperty, value, "an int or a float, in pixels")
	}
	return 0
}

func (f *file) refuse(place mapfile.Place, name string, value any, want string) {
	f.report(fmt.Errorf("render: %v: the property %q is %#v, and is ignored; make it %s", place, name, value, want))
}

func property(properties mapfile.Properties, name string) any {
	for i := range properties {
		if strings.EqualFold(properties[i].Name, name) {
			return properties[i].Value
		}
	}
	return nil
}

func numberIn(value any) (number float64, isNumber bool) {
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole), true
	}
	number, isNumber = value.(float64)
	return number, isNumber
}

// stack gives a map's layers their places, from back to front. A layer that says nothing lies just over the one before it,
// so the map looks as it does in its editor.
type stack struct {
	base  int32 // the layer of the map's entity
	layer int32
	band  batch.Band
}

func (s *stack) next(l *layer, setting Setting) (int32, batch.Band) {
	number := s.layer
	switch {
	case setting.Layer != 0:
		number = s.base + setting.Layer
	case l.numbered:
		number = s.base + l.number
	}
	number = min(max(number, math.MinInt16), math.MaxInt16)
	if number != s.layer {
		s.layer = number
		s.band = batch.Entities
	}

	if l.byY || setting.ByY {
		s.band = batch.WorldCalls // the band after that of this layer
		return s.layer, batch.ByY
	}
	return s.layer, s.band
}

// regionOf returns a rectangle as a record holds it. One that it cannot hold lies outside any image, and so shows the
// placeholder.
func regionOf(r image.Rectangle) batch.Region {
	if !r.In(image.Rect(0, 0, math.MaxUint16, math.MaxUint16)) {
		return batch.Region{X: math.MaxUint16, W: 1, H: 1}
	}
	return batch.Region{X: uint16(r.Min.X), Y: uint16(r.Min.Y), W: uint16(r.Dx()), H: uint16(r.Dy())}
}
