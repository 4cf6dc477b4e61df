package value

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
)

// This file matches values with the entries of their types' menus. A form is an entry that stands for a family of values,
// such as all circles, and has fields of its own. Its functions are the game's code, and may panic.

// menuOf returns what the game has offered for t, or else the names that t's String method gives.
func menuOf(menus *choice.Menus, t reflect.Type) []choice.Choice {
	if offered := menus.Of(t); offered != nil {
		return offered
	}
	if s := stringerOf(t); s != nil {
		return s.names()
	}
	return nil
}

func isForm(c choice.Choice) bool { return c.Get != nil }

// match returns the first entry that fits v, or an entry without a name. If the menu has forms, fields is the struct to
// show in place of v, which is empty for a single value. Otherwise fields is not valid.
func match(menu []choice.Choice, v reflect.Value) (entry choice.Choice, fields reflect.Value) {
	if len(menu) == 0 {
		return entry, fields
	}
	defer func() { _ = recover() }() // the value is then shown as it is stored
	boxed := v.Interface()
	for _, c := range menu {
		if isForm(c) {
			if got, ok := c.Get(boxed); ok {
				return c, Own(reflect.ValueOf(got))
			}
		} else if reflect.DeepEqual(boxed, c.Value) {
			if slices.ContainsFunc(menu, isForm) {
				fields = Own(reflect.ValueOf(struct{}{}))
			}
			return c, fields
		}
	}
	return entry, fields
}

// withFields returns a copy of v, which has a form, with other fields.
func withFields(form choice.Choice, v, fields reflect.Value) (edited reflect.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game refused it: %v", cause)
		}
	}()
	boxed, err := form.Set(Clone(v, nil).Interface(), fields.Interface())
	return Own(reflect.ValueOf(boxed)), err
}

// named returns a copy of the value that a menu has under a name.
func named(menu []choice.Choice, name string) (reflect.Value, bool) {
	i := slices.IndexFunc(menu, func(c choice.Choice) bool { return c.Name == name })
	if i < 0 {
		return reflect.Value{}, false
	}
	return Clone(Own(reflect.ValueOf(menu[i].Value)), nil), true
}

// New returns the value that the page starts from. It is zero, except for the parts that must have a form.
func New(menus *choice.Menus, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	if menu := menus.Of(t); slices.ContainsFunc(menu, isForm) {
		if entry, _ := match(menu, v); entry.Name == "" {
			v, _ = named(menu, menu[0].Name)
		}
		return v
	}
	for _, f := range fieldsOf(t) {
		if !f.Transient && !opaque(f.Type) && f.Type.Kind() == reflect.Struct {
			field(v, f).Set(New(menus, f.Type))
		}
	}
	return v
}
