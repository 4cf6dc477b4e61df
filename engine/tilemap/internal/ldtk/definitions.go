package ldtk

import (
	"cmp"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// layerDef is what all levels' instances of a layer share.
type layerDef struct {
	values    []mapfile.IntValue
	parallax  [2]float64 // LDtk's factors: 0 scrolls with the level, and 1 not at all
	scaling   bool       // parallax also scales the layer
	tilePivot [2]float64 // where a tile lies in a cell of another size
}

// entityDef is what all entities of a class share.
type entityDef struct {
	size        mapfile.Point
	pivot       mapfile.Point
	ellipse     bool
	tileMode    string
	tileOpacity float32
}

// readDefinitions reads the project's tilesets, layers and classes of entities.
func (r *reader) readDefinitions(root value) {
	r.defaultGrid = 16
	if grid := root.get("defaultGridSize"); !grid.absent() {
		r.defaultGrid = grid.length()
	}
	defs := root.get("defs")
	r.result.Tiles = make([]mapfile.Tile, 1)
	r.tilesets = readByUID(r, defs.get("tilesets"), r.readTileset)
	r.layerDefs = readByUID(r, defs.get("layers"), r.readLayerDef)
	r.entityDefs = readByUID(r, defs.get("entities"), readEntityDef)
}

// readByUID reads an array of definitions.
func readByUID[T any](r *reader, array value, read func(value) *T) map[int]*T {
	all := map[int]*T{}
	for _, v := range array.elements() {
		if r.take(v, source.Objects, 1) {
			all[v.get("uid").uid()] = read(v)
		}
	}
	return all
}

func (r *reader) readLayerDef(v value) *layerDef {
	def := &layerDef{scaling: v.get("parallaxScaling").boolOr(true)}
	for axis, suffix := range []string{"X", "Y"} {
		def.parallax[axis] = min(max(v.get("parallaxFactor"+suffix).numberOr(0), -1), 1)
		def.tilePivot[axis] = min(max(v.get("tilePivot"+suffix).numberOr(0), 0), 1)
	}

	groups := map[int]string{}
	for _, group := range v.get("intGridValuesGroups").elements() {
		if r.take(group, source.Values, 1) {
			groups[group.get("uid").uid()] = group.get("identifier").text()
		}
	}
	for i, element := range v.get("intGridValues").elements() {
		if !r.take(element, source.Values, 1) {
			break
		}
		number := i + 1 // before 0.8, values were numbered by their order
		if written := element.get("value"); !written.absent() {
			number = written.integer(1, maxIntValue)
		}
		def.values = append(def.values, mapfile.IntValue{
			Value: number,
			Name:  element.get("identifier").text(),
			Group: groups[element.get("groupUid").uid()],
			Color: element.get("color").color(),
		})
	}
	slices.SortStableFunc(def.values, func(a, b mapfile.IntValue) int { return cmp.Compare(a.Value, b.Value) })
	return def
}

func readEntityDef(v value) *entityDef {
	return &entityDef{
		size:        pixelsOf(v.pair("width", "height")),
		pivot:       pointOf(v.get("pivotX").numberOr(0), v.get("pivotY").numberOr(0)),
		ellipse:     v.get("renderMode").text() == "Ellipse",
		tileMode:    v.get("tileRenderMode").text(),
		tileOpacity: v.get("tileOpacity").opacity(),
	}
}
