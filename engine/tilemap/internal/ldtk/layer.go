package ldtk

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// maxIntValue is the largest integer that a cell can hold below its flags.
const maxIntValue = int(mapfile.Turn120 - 1)

// layer is a layer of the map while it is being built. Several levels may add to it.
type layer struct {
	mapfile.Layer
	rank       int  // from back to front
	decorative bool // a background or a layer with parallax, whose grid is not the map's

	cells mapfile.CellsBuilder // of an integer grid or a background
	stack stack
}

// layerKey is what two levels' instances of a layer must share to be merged.
type layerKey struct {
	name           string
	kind           mapfile.LayerKind
	side, tileSide int
	offset         mapfile.Point
	hidden         bool
}

// appendTo appends the finished layer, which is several layers if it has stacked tiles.
func (l *layer) appendTo(layers []mapfile.Layer) []mapfile.Layer {
	finished := l.Layer
	if len(l.stack.sheets) == 0 {
		finished.Cells = l.cells.Build()
		return append(layers, finished)
	}
	for i := range l.stack.sheets {
		finished.Cells = l.stack.sheets[i].Build()
		layers = append(layers, finished)
	}
	return layers
}

// instance is one level's share of a layer.
type instance struct {
	json   value
	level  *level
	def    *layerDef
	rank   int
	name   string
	side   int         // of a cell
	cells  image.Point // the numbers of columns and rows
	offset image.Point // from the level's corner
}

func (r *reader) readLayer(l *level, v value, rank int) {
	in := &instance{json: v, level: l, rank: rank, name: v.get("__identifier").text()}
	l.enter(fmt.Sprintf(", layer %q", in.name))
	uid := v.get("layerDefUid")
	in.def = r.layerDefs[uid.uid()]
	if in.def == nil {
		uid.expect("the uid of one of the project's layers")
		in.def = &layerDef{}
	}
	in.side = v.get("__gridSize").length()
	in.cells = image.Pt(v.get("__cWid").integer(0, math.MaxInt32), v.get("__cHei").integer(0, math.MaxInt32))
	in.offset = v.pair("__pxTotalOffsetX", "__pxTotalOffsetY")

	switch kind := v.get("__type"); kind.json.Str {
	case "Entities":
		r.readEntities(in)
	case "Tiles":
		r.readTiles(in, v.get("gridTiles"), in.def.tilePivot)
	case "AutoLayer":
		r.readTiles(in, v.get("autoLayerTiles"), [2]float64{})
	case "IntGrid":
		r.readInts(in)
		tiles := v.get("autoLayerTiles")
		if !v.get("__tilesetDefUid").absent() || tiles.json.Get("0").Exists() {
			r.readTiles(in, tiles, [2]float64{})
		}
	default:
		kind.expect("IntGrid, Entities, Tiles or AutoLayer")
	}
}

// layerFor returns the layer that an instance adds to. The caller has filled in key's kind, sides and offset.
func (r *reader) layerFor(in *instance, key layerKey) *layer {
	key.name = in.name
	key.hidden = !in.json.get("visible").boolOr(true)
	if r.merged[key] == nil {
		l := r.addLayer(in.json, key, in.rank)
		l.Opacity = in.json.get("__opacity").opacity()
		l.Parallax = pointOf(1-in.def.parallax[0], 1-in.def.parallax[1])
		l.decorative = in.def.parallax != [2]float64{}
		r.merged[key] = l
	}
	return r.merged[key]
}

func (r *reader) addLayer(at value, key layerKey, rank int) *layer {
	r.take(at, source.Layers, 1)
	l := &layer{rank: rank, Layer: mapfile.Layer{
		Kind:     key.kind,
		Name:     key.name,
		Grid:     squareGrid(key.side),
		Offset:   key.offset,
		Parallax: mapfile.Point{X: 1, Y: 1},
		Hidden:   key.hidden,
		Opacity:  1,
		Tint:     color.NRGBA{R: 255, G: 255, B: 255, A: 255},
		Place:    at.place(),
	}}
	r.layers = append(r.layers, l)
	return l
}

// align splits the instance's place in the map into whole cells, and the offset that a merged layer needs for the rest.
func (in *instance) align() (cells image.Point, offset mapfile.Point) {
	cells = cellOf(in.level.origin, in.side)
	return cells, pixelsOf(in.level.origin.Sub(cells.Mul(in.side)).Add(in.offset))
}

// readInts reads an integer grid.
func (r *reader) readInts(in *instance) {
	first, offset := in.align()
	if !in.json.check(r.budget.TakeCells(first.X, first.Y, in.cells.X, in.cells.Y)) {
		return
	}
	l := r.layerFor(in, layerKey{kind: mapfile.IntLayer, side: in.side, offset: offset})
	l.Values = in.def.values
	count := in.cells.X * in.cells.Y
	set := func(i, number int) {
		if number != 0 && i < count { // where levels overlap, an empty cell must not erase another level's
			l.cells.Set(first.X+i%in.cells.X, first.Y+i/in.cells.X, mapfile.Cell(number))
		}
	}

	csv := in.json.get("intGridCsv")
	if csv.absent() && !in.json.get("intGrid").absent() { // before 0.8, only the full cells were listed, counting from 0
		for _, cell := range in.json.get("intGrid").elements() {
			set(cell.get("coordId").integer(0, max(count-1, 0)), cell.get("v").integer(-1, maxIntValue-1)+1)
		}
		return
	}
	found := 0
	for i, cell := range csv.elements() {
		set(i, cell.integer(0, maxIntValue))
		found++
	}
	if found != count {
		csv.failf("the layer has %s, but %d × %d needs %d", words.Count(found, "cell", "cells"), in.cells.X, in.cells.Y, count)
	}
}
