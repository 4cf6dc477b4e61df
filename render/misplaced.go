package render

import (
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// checkPlacement is the system that fails if a component is where it could have no effect.
func checkPlacement(s *engine.System) func() {
	checks := []func() error{
		onlyWithCamera[Target](s),
		onlyWithCamera[Effects](s),
		onlyWithCamera[Lighting](s),
		onlyWithCamera[Framing](s),
		onlyWithCamera[PixelSnap](s),
	}
	return func() {
		for _, check := range checks {
			if err := check(); err != nil {
				s.Fail(err)
			}
		}
	}
}

// onlyWithCamera returns a check that every T is in the presentation, on an entity with a Camera.
func onlyWithCamera[T any](s *engine.System) func() error {
	name := reflect.TypeFor[T]().Name()
	simulated := archetype.NewQuery1[T](s.Sim(), archetype.Read[T]())
	alone := archetype.NewQuery1[T](s, archetype.Read[T](), archetype.Without[Camera]())
	cameras := archetype.ReadOf[Camera](s)
	return func() error {
		if simulated.Count() > 0 {
			return fmt.Errorf("render: an entity of the simulation has the component %s, which belongs to a camera; spawn both in the presentation, app.View()", name)
		}
		for row := range alone.Rows() {
			if !cameras.Has(row.Entity()) { // Without also matches a Camera that is only disabled
				return fmt.Errorf("render: an entity has the component %s but no Camera; give both to one entity", name)
			}
		}
		return nil
	}
}
