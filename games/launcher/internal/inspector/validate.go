//go:build !js && !noinspector

package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
	"github.com/colonnade-engine/colonnade/physics"
)

// validator returns the function with which the inspector checks edited values: by the engine's enumerations, by the rules
// of physics, and by the game's Validate.
func validator(r *core.Run, offered enumerations) func(value any) error {
	hasPhysics := physics.Installed(r.App)
	return func(value any) error {
		if err := offered.check(reflect.ValueOf(value).Elem()); err != nil {
			return err
		}
		if hasPhysics {
			if err := physics.Validate(r.App.Sim(), value); err != nil {
				return err
			}
		}
		return validateSettings(r, reflect.ValueOf(value).Elem())
	}
}

// validateSettings checks a value that the game has copied from its settings into a resource of the simulation. It puts
// the value in its place among the run's settings, and validates those. The value's type must have only one such place.
func validateSettings(r *core.Run, value reflect.Value) error {
	all := reflect.New(reflect.TypeOf(r.Origin.Settings).Elem())
	all.Elem().Set(reflect.ValueOf(r.Origin.Settings).Elem())
	places := placesOf(value.Type(), all.Elem())
	if len(places) != 1 || !isResource(r, value.Type()) {
		return nil
	}
	places[0].Set(value)

	err := r.Game.Validate(all.Interface())
	if invalid, ok := errors.AsType[*core.InvalidError](err); ok {
		return fmt.Errorf("%s %s", cmp.Or(settings.NameOf(all.Interface(), invalid.Setting), "a setting"), invalid.Problem)
	}
	return err
}

// placesOf lists the parts of v that have the type t, where v itself counts as a part.
func placesOf(t reflect.Type, v reflect.Value) (places []reflect.Value) {
	if v.Type() == t && v.CanSet() {
		return []reflect.Value{v}
	}
	if v.Kind() == reflect.Struct {
		for _, field := range v.Fields() {
			places = append(places, placesOf(t, field)...)
		}
	}
	return places
}

// isResource reports whether the simulation has a resource, or another variable, of a struct type. A plain number is
// too common to stand for a setting.
func isResource(r *core.Run, t reflect.Type) bool {
	for _, variable := range archetype.DynamicOf(r.App.Sim()).Variables() {
		if variable.Type() == t {
			return t.Kind() == reflect.Struct
		}
	}
	return false
}
