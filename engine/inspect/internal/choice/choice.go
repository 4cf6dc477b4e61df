// Package choice holds the menus that a game offers for its types. It is apart from package value so that a build
// without the inspector links nothing more than this.
package choice

import (
	"reflect"
	"slices"
)

// Choice is one entry in the menu of a type. It is either a single value, or a form: a family of values, such as all
// circles, which has fields of its own.
type Choice struct {
	Name  string
	Value any // what choosing the entry gives

	// Get returns a struct with a value's fields, and whether the value has this form. It is nil for a single value.
	Get func(value any) (fields any, ok bool)
	// Set returns a value with other fields.
	Set func(value, fields any) (any, error)
}

// Menus holds the choices of each type. A nil *Menus has none.
type Menus struct{ byType map[reflect.Type][]Choice }

// Add appends a choice to the menu of its value's type, or replaces the choice of that name.
func (m *Menus) Add(c Choice) {
	if m.byType == nil {
		m.byType = map[reflect.Type][]Choice{}
	}
	t := reflect.TypeOf(c.Value)
	i := slices.IndexFunc(m.byType[t], func(other Choice) bool { return other.Name == c.Name })
	if i >= 0 {
		m.byType[t][i] = c
	} else {
		m.byType[t] = append(m.byType[t], c)
	}
}

// Of returns the menu of a type.
func (m *Menus) Of(t reflect.Type) []Choice {
	if m == nil {
		return nil
	}
	return m.byType[t]
}
