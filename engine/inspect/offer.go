package inspect

import (
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
)

// This file lets a game give the page a menu for a type. It is in every build, with or without the inspector itself.

// OfferValue adds a named value to the menu that the page shows for every T, such as a constant of an enumeration. It
// replaces an earlier offer of that name and type. An integer type with a String method needs no offers.
//
// A game can call it at any time outside systems, with or without an inspector. T must not be a pointer or an interface.
func OfferValue[T any](app *engine.App, name string, value T) {
	addChoice(app, "OfferValue", reflect.TypeFor[T](), choice.Choice{Name: name, Value: value})
}

// OfferForm is [OfferValue] for a struct whose meaning varies, as a shape's does. Choosing the name gives initial.
//
// get reports whether a value has this form, and returns the fields that the page shows in place of the value's own. set
// stores them after an edit, or returns why it refuses them. A value has the first form that fits it. A T that the page
// makes, as part of a new component, takes the first entry of the menu if the zero T fits none.
func OfferForm[T, Fields any](app *engine.App, name string, initial T, get func(T) (Fields, bool), set func(*T, Fields) error) {
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Struct || reflect.TypeFor[Fields]().Kind() != reflect.Struct || get == nil || set == nil {
		panic(fmt.Sprintf("inspect: OfferForm %q of %v: it lacks a function, or a type is no struct; give get and set, between two structs", name, t))
	}
	addChoice(app, "OfferForm", t, choice.Choice{
		Name:  name,
		Value: initial,
		Get:   func(value any) (any, bool) { return get(value.(T)) },
		Set: func(value, fields any) (any, error) {
			edited := value.(T)
			err := set(&edited, fields.(Fields))
			return edited, err
		},
	})
}

func addChoice(app *engine.App, operation string, t reflect.Type, c choice.Choice) {
	if c.Name == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		panic(fmt.Sprintf("inspect: %s %q of %v: it has no name, or is a pointer or an interface; name a concrete value", operation, c.Name, t))
	}
	menusOf(app).Add(c)
}

func menusOf(app *engine.App) *choice.Menus { return engine.Service[choice.Menus](app.View()) }
