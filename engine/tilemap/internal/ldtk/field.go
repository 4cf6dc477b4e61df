package ldtk

import (
	"image"
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// pointGrid is the grid whose cells a field of the type Point counts.
type pointGrid struct {
	origin image.Point // in the map
	side   int
}

// readFields returns the fields of an entity or a level.
func (r *reader) readFields(owner value, grid pointGrid) mapfile.Properties {
	var properties []mapfile.Property
	for _, field := range owner.get("fieldInstances").elements() {
		if !r.take(field, source.Values, 1) {
			break
		}
		name := field.get("__identifier").text()
		v := field.get("__value")
		v.key = name
		kind, isArray := strings.CutPrefix(field.get("__type").text(), "Array<")
		kind, enum, _ := strings.Cut(strings.TrimSuffix(kind, ">"), ".") // as in LocalEnum.Item
		if !isArray {
			properties = append(properties, mapfile.Property{Name: name, Class: enum, Value: r.readField(v, kind, grid)})
			continue
		}
		list := mapfile.List{}
		for _, element := range v.elements() {
			if r.take(element, source.Values, 1) {
				list = append(list, mapfile.Property{Class: enum, Value: r.readField(element, kind, grid)})
			}
		}
		properties = append(properties, mapfile.Property{Name: name, Class: enum, Value: list})
	}
	return source.Sorted(properties)
}

// readField returns a value for [mapfile.Property].
func (r *reader) readField(v value, kind string, grid pointGrid) any {
	if v.absent() {
		return nil
	}
	switch kind {
	case "Int":
		const exact = 1 << 53 // the editor's numbers are float64s
		return int64(v.integer(-exact, exact))
	case "Float":
		if v.json.Type != gjson.Number || math.IsInf(v.json.Num, 0) {
			v.expect("a number")
			return nil
		}
		return v.json.Num
	case "Bool":
		return v.boolOr(false)
	case "String", "Multilines":
		return fieldText(v)
	case "LocalEnum", "ExternEnum":
		return v.text()
	case "Color":
		return v.color()
	case "FilePath":
		return mapfile.File(r.resolve(v))
	case "Point":
		if !v.json.IsObject() {
			v.expect("a cell")
			return nil
		}
		corner := v.pair("cx", "cy").Mul(grid.side).Add(grid.origin)
		return pointOf(float64(2*corner.X+grid.side)/2, float64(2*corner.Y+grid.side)/2)
	case "EntityRef":
		iid := v.get("entityIid")
		if iid.absent() {
			v.expect("a reference to an entity")
			return nil
		}
		return mapfile.Reference{ID: r.objectIDs[iid.json.Str], UID: iid.text()}
	case "Tile":
		return r.readTileField(v)
	}
	v.failf("the field %q has the unknown type %q", v.key, kind)
	return nil
}

// fieldText returns what the user has typed. LDtk takes a text such as 12f for a float, and writes it as 12.0.
func fieldText(v value) string {
	if v.json.Type == gjson.Number {
		return strings.TrimSuffix(v.json.Raw, ".0") + "f"
	}
	return v.text()
}

// readTileField returns a rectangle of a tileset, as members that have the names of a sprite's fields.
func (r *reader) readTileField(v value) any {
	t, region := r.readRegion(v)
	const members = 6
	if t == nil || !r.take(v, source.Values, members) {
		return nil
	}
	return mapfile.Properties{
		{Name: "Image", Value: mapfile.File(t.image.Path)},
		{Name: "Region", Value: mapfile.Properties{
			{Name: "H", Value: int64(region.Dy())},
			{Name: "W", Value: int64(region.Dx())},
			{Name: "X", Value: int64(region.Min.X)},
			{Name: "Y", Value: int64(region.Min.Y)},
		}},
	}
}
