package tiled

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// readObjects reads an object layer's objects.
func (r *reader) readObjects(layer fields, numbers numbering) []mapfile.Object {
	count := 0
	for range layer.list("objects", "object") {
		count++
	}
	if !r.take(layer, source.Objects, count) {
		return nil
	}
	objects := slices.Grow([]mapfile.Object(nil), count)
	for n := range layer.list("objects", "object") {
		o := r.readObject(layer.at(n), numbers)
		if o.Shape == mapfile.TileShape {
			r.completeTileObject(layer.at(n), &o)
		}
		if o.ID != 0 && r.objectIDs[o.ID] {
			r.faults.Addf(o.Place, "an earlier object has the same ID; cut this one in Tiled, and paste it back")
			o.ID = 0
		}
		r.objectIDs[o.ID] = true
		objects = append(objects, o)
	}
	return objects
}

// readObject reads an object over its template. It leaves out the size and the properties that come from its tile,
// because the instance of a template may show another tile.
func (r *reader) readObject(f fields, numbers numbering) mapfile.Object {
	id := f.id("id")
	f = f.within("object %d", id)
	o := mapfile.Object{Opacity: 1}
	isInstance := f.member("template") != nil
	if isInstance {
		o = r.instantiate(f)
	}
	o.ID = id
	o.Place = f.place
	o.Name = cmp.Or(f.get("name"), o.Name)
	o.Class = cmp.Or(f.class(), o.Class)
	o.Position = f.point("x", "y", 0)
	o.Rotation = f.float("rotation", o.Rotation)
	o.Opacity = f.opacity(o.Opacity)
	o.Hidden = !f.flag("visible", !o.Hidden)
	o.Properties = r.inherit(f, o.Properties, r.properties(f))
	size := f.point("width", "height", 0)
	if !isInstance || size.X > 0 && size.Y > 0 {
		o.Size = size
	}

	r.readShape(f, &o)
	gid := mapfile.Cell(f.integer("gid", 0, math.MaxUint32))
	cell, ok := r.cell(numbers, gid)
	if !ok {
		f.failed(errNoTile(gid))
	}
	if cell != 0 {
		setShape(&o, mapfile.TileShape)
		o.Cell = cell
	}
	if !isInstance {
		o.Class = cmp.Or(o.Class, r.result.Tiles[o.Cell.Tile()].Class)
	}
	r.take(f, source.Values, weighText(o.Name, o.Class))
	return o
}

func setShape(o *mapfile.Object, shape mapfile.Shape) {
	o.Shape = shape
	o.Points = nil
	o.Cell = 0
	o.Text = nil
}

// readShape reads an object's shape, unless it has none of its own.
func (r *reader) readShape(f fields, o *mapfile.Object) {
	marked := func(name string) bool {
		if f.isXML() {
			return f.member(name) != nil
		}
		return f.flag(name, false)
	}
	switch {
	case f.member("text") != nil:
		setShape(o, mapfile.TextShape)
		o.Text = readText(f.child("text"))
	case marked("point"):
		setShape(o, mapfile.PointShape)
	case marked("capsule"):
		setShape(o, mapfile.CapsuleShape)
	case marked("ellipse"):
		setShape(o, mapfile.EllipseShape)
	case f.member("polyline") != nil:
		setShape(o, mapfile.PolylineShape)
		o.Points = r.readPoints(f.child("polyline"))
	case f.member("polygon") != nil:
		setShape(o, mapfile.PolygonShape)
		o.Points = r.readPoints(f.child("polygon"))
	}
}

func (r *reader) readPoints(f fields) []mapfile.Point {
	var points []mapfile.Point
	if !f.isXML() {
		for n := range f.all() {
			points = append(points, f.at(n).point("x", "y", 0))
		}
		return points
	}
	if !r.take(f, source.Values, strings.Count(f.get("points"), ",")) {
		return nil
	}
	for pair := range strings.FieldsSeq(f.get("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, okX := parseCoordinate(first)
		y, okY := parseCoordinate(second)
		if !okX || !okY {
			f.failf("%.40q is not a point, such as 16,-8.5", pair)
			continue
		}
		points = append(points, mapfile.Point{X: x, Y: y})
	}
	return points
}

func readText(f fields) *mapfile.Text {
	return &mapfile.Text{
		Text:      cmp.Or(f.text, f.get("text")),
		Font:      cmp.Or(f.get("fontfamily"), "sans-serif"),
		Size:      cmp.Or(f.length("pixelsize"), 16),
		Color:     f.color("color", color.NRGBA{A: 255}),
		Wrap:      f.flag("wrap", false),
		Bold:      f.flag("bold", false),
		Italic:    f.flag("italic", false),
		Underline: f.flag("underline", false),
		Strikeout: f.flag("strikeout", false),
		Kerning:   f.flag("kerning", true),
		AlignX:    f.choice("halign", "left", "center", "right", "justify"),
		AlignY:    f.choice("valign", "top", "center", "bottom"),
	}
}

// anchors holds the point of a tile object that is at its position, by its tileset's alignment.
var anchors = map[string]mapfile.Point{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

// completeTileObject adds what an object takes from its tile and its tileset.
func (r *reader) completeTileObject(f fields, o *mapfile.Object) {
	index := o.Cell.Tile()
	size := pointOf(r.result.Tiles[index].Region.Size())
	o.Size = mapfile.Point{X: cmp.Or(o.Size.X, size.X), Y: cmp.Or(o.Size.Y, size.Y)}

	set := r.tilesetOf(index)
	o.Properties = r.inherit(f, set.own[index], o.Properties)
	anchor, specified := anchors[set.alignment]
	switch {
	case specified:
		o.Anchor = anchor
	case r.result.Grid.Orientation == mapfile.Isometric:
		o.Anchor = anchors["bottom"]
	default:
		o.Anchor = anchors["bottomleft"]
	}
}

// instantiate returns the object of the template that f names. If that cannot be read, the object shows the placeholder.
func (r *reader) instantiate(f fields) mapfile.Object {
	template := r.template(f)
	if template == nil {
		return mapfile.Object{Shape: mapfile.TileShape, Cell: mapfile.Cell(r.placeholderTile()), Opacity: 1}
	}
	weight := len(template.Points)
	if template.Text != nil {
		weight += weighText(template.Text.Text, template.Text.Font)
	}
	r.take(f, source.Values, weight)
	return *template
}

// template returns the object of the template that an object names, or nil. Each template is read only once.
func (r *reader) template(from fields) *mapfile.Object {
	path, err := source.Resolve(from.place.File, from.get("template"))
	if from.failed(err) {
		return nil
	}
	if start := slices.Index(r.openTemplates, path); start >= 0 {
		from.failf("a cycle of templates: %s uses %s", strings.Join(r.openTemplates[start:], " uses "), path)
		return nil
	}
	template, tried := r.templates[path]
	if tried || from.failed(source.CheckDepth(len(r.openTemplates)+1, "templates")) {
		return template
	}
	r.openTemplates = append(r.openTemplates, path)
	template = r.readTemplate(from, path)
	r.openTemplates = r.openTemplates[:len(r.openTemplates)-1]
	r.templates[path] = template
	return template
}

func (r *reader) readTemplate(from fields, path string) *mapfile.Object {
	f, ok := r.open(from, path, "template")
	if !ok {
		return nil
	}
	if f.member("object") == nil {
		f.failf("the template has no object")
		return nil
	}
	var numbers numbering
	if set := f.member("tileset"); set != nil {
		numbers = r.readTilesets(f, slices.Values([]*node{set}))
	}
	return new(r.readObject(f.child("object"), numbers))
}
