package mapfile

import (
	"slices"
	"strings"
)

// Property is a named value that the level's maker has added.
type Property struct {
	Name  string
	Class string // the name of the value's class or enumeration, if it has one

	// Value is a string, an int64, a float64, a bool, a color.NRGBA, a [File], a [Reference], a [Point], a [List],
	// or the [Properties] that are a class's members. It is nil where the editor allows no value.
	// In a Tiled map, a number that is a member of a class is always a float64.
	Value any
}

// Properties is sorted by name, and has no name twice.
type Properties []Property

// List is a value that holds others, which have no names.
type List []Property

// File is a path from the root of the assets. It is empty if no file was chosen.
type File string

// Reference names an object. It is zero if none was chosen.
type Reference struct {
	ID  int    // the [Object.ID] in this map; 0 if the object is in another level
	UID string // the [Object.UID]
}

// Get returns the value of the property with this name, or nil.
func (p Properties) Get(name string) any {
	i, found := slices.BinarySearchFunc(p, name, func(property Property, name string) int {
		return strings.Compare(property.Name, name)
	})
	if !found {
		return nil
	}
	return p[i].Value
}
