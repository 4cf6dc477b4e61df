package tiled

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// properties reads the custom properties of a map, a tileset, a tile, a layer or an object.
func (r *reader) properties(owner fields) mapfile.Properties {
	return readProperties(owner.child("properties"), owner.member("propertytypes"), 1)
}

// readProperties reads a list of properties. Before Tiled 1.2, JSON has an object instead, with the types in another.
// It also has an object for the members of a class, with no types at all.
func readProperties(f fields, types *node, depth int) mapfile.Properties {
	if f.node == nil {
		return nil
	}
	typeOf := map[string]string{}
	for entry := range types.all() {
		typeOf[entry.name] = entry.text
	}
	var properties []mapfile.Property
	for entry := range f.all() {
		var p mapfile.Property
		switch {
		case f.kind == jsonObject:
			p.Name = entry.name
			p.Value = readValue(f.at(entry).within("property %.40q", p.Name), typeOf[p.Name], depth)
		case f.kind == jsonArray || entry.name == "property":
			p = readItem(f.at(entry).within("property %.40q", entry.get("name")), depth)
			p.Name = entry.get("name")
		}
		if p.Value != nil {
			properties = append(properties, p)
		}
	}
	return source.Sorted(properties)
}

// readItem reads a property or a list's item, which states its type beside its value.
func readItem(f fields, depth int) mapfile.Property {
	kind := cmp.Or(f.get("type"), "string")
	value := f.member("value")
	switch {
	case f.isXML() && kind == "class":
		value = f.member("properties")
	case f.isXML() && kind == "list":
		value = f.node
	case f.isXML() && f.get("value") == "": // a text of several lines is inside the element
		value = &node{text: f.text, line: f.line, kind: stringValue}
	}
	if value == nil {
		value = &node{line: f.line, kind: stringValue}
	}
	return mapfile.Property{Class: f.get("propertytype"), Value: readValue(f.at(value), kind, depth)}
}

// untyped names the type of a JSON value that has none stated.
var untyped = [...]string{jsonObject: "class", jsonArray: "list", stringValue: "string", numberValue: "float", boolValue: "bool"}

// readValue returns a property's value, or nil after a fault.
func readValue(f fields, kind string, depth int) any {
	if f.failed(source.CheckDepth(depth, "properties")) {
		return nil
	}
	kind = cmp.Or(kind, untyped[f.kind])
	switch {
	case kind == "class" && f.kind != jsonArray && f.text == "":
		return asMembers(readProperties(f, nil, depth+1))
	case kind == "list" && f.kind != jsonObject && (!f.isScalar() || f.text == ""):
		return readList(f, depth+1)
	case !f.isScalar():
		f.failf("a list or a class is not a value of type %.40q", kind)
		return nil
	}
	value, ok := readScalar(f, kind)
	if !ok {
		f.failf("%.40q is not a value of type %.40q", f.text, kind)
		return nil
	}
	return value
}

func readScalar(f fields, kind string) (any, bool) {
	number := cmp.Or(f.text, "0")
	switch kind {
	case "string":
		return f.text, true
	case "int":
		return parseInteger(number)
	case "float":
		return parseFloat(number)
	case "bool":
		return number == "true" || number == "1", slices.Contains([]string{"true", "false", "1", "0"}, number)
	case "color":
		if f.text == "" {
			return color.NRGBA{}, true
		}
		return parseColor(f.text)
	case "file":
		path, err := source.Resolve(f.place.File, f.text)
		f.failed(err)
		return mapfile.File(path), true
	case "object":
		id, ok := parseInteger(number)
		return mapfile.Reference{ID: int(id)}, ok && id >= 0
	}
	return nil, false
}

func readList(f fields, depth int) mapfile.List {
	var list mapfile.List
	for entry := range f.all() {
		var item mapfile.Property
		switch {
		case f.isXML() && entry.name != "item":
		case entry.member("value") != nil && entry.member("type") != nil, entry.isXML():
			item = readItem(f.at(entry), depth)
		default: // the old form of JSON has bare items
			item.Value = readValue(f.at(entry), "", depth)
		}
		if item.Value != nil {
			list = append(list, item)
		}
	}
	return list
}

// asMembers gives the members of a class the same types in both forms. JSON does not say what their types are, so every
// number is a float64, every text of the form #aarrggbb is a colour, and no member names a class of its own.
func asMembers(members mapfile.Properties) mapfile.Properties {
	for i := range members {
		member := &members[i]
		member.Class = ""
		switch value := member.Value.(type) {
		case int64:
			member.Value = float64(value)
		case string:
			c, ok := parseColor(value)
			if ok && len(value) == len("#aarrggbb") && strings.HasPrefix(value, "#") {
				member.Value = c
			}
		}
	}
	return members
}

// inherit returns own, with those of base whose names it lacks.
func (r *reader) inherit(f fields, base, own mapfile.Properties) mapfile.Properties {
	switch {
	case len(base) == 0 || r.faults.OverLimit() || !r.take(f, source.Values, weigh(base)):
		return own
	case len(own) == 0:
		return base
	}
	return source.Sorted(slices.Concat(base, own))
}

// weigh returns how many values a copy of some properties counts as. Copies share memory, but a hash reads each one.
func weigh(properties []mapfile.Property) int {
	weight := len(properties)
	for _, p := range properties {
		weight += weighText(p.Name, p.Class)
		switch value := p.Value.(type) {
		case string:
			weight += weighText(value)
		case mapfile.File:
			weight += weighText(string(value))
		case mapfile.Properties:
			weight += weigh(value)
		case mapfile.List:
			weight += weigh(value)
		}
	}
	return weight
}

// weighText returns how many values a copy of some texts counts as. Short ones are free.
func weighText(texts ...string) int {
	weight := 0
	for _, text := range texts {
		weight += len(text) / 256
	}
	return weight
}
