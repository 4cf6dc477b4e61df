package render

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// checkPlacement is the system that fails if a component or a resource is where it could have no effect.
func checkPlacement(s *engine.System) func() {
	checks := []func() error{
		onlyWithCamera[Target](s),
		onlyWithCamera[Effects](s),
		onlyWithCamera[Lighting](s),
		onlyWithCamera[Framing](s),
		onlyWithCamera[PixelSnap](s),
		onlyWithCamera[LayerGap](s),
		orderedGaps(s),
		onlyInEffects[Bloom](s),
		onlyInEffects[Vignette](s),
		onlyInEffects[Grade](s),
		onlyInEffects[Fade](s),
		wholeTexts(s),
		wholeTexts(s.Sim()),
		noSimulatedResource(s, reflect.TypeFor[Effects](), reflect.TypeFor[Mipmaps]()),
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

// onlyInEffects returns a check that no camera has the effect T as a component.
func onlyInEffects[T Effect](s *engine.System) func() error {
	name := reflect.TypeFor[T]().Name()
	bare := archetype.NewQuery1[T](s, archetype.Read[T](), archetype.With[Camera]())
	return func() error {
		if bare.Count() > 0 {
			return fmt.Errorf("render: a camera has the component %s, which acts only in a list; give it render.Effects{render.%[1]s{...}}", name)
		}
		return nil
	}
}

// noSimulatedResource returns a check that the simulation has set no resource of some types. It searches the world's
// variables, because to ask for a resource would make it, and the inspector would then show it.
func noSimulatedResource(s *engine.System, types ...reflect.Type) func() error {
	sim := archetype.DynamicOf(engine.ReadResource[shared](s).sim)
	return func() error {
		for _, value := range sim.Variables() {
			if slices.Contains(types, value.Type()) && !value.IsZero() {
				return fmt.Errorf("render: the simulation has the resource %s, which belongs to the presentation; take it from app.View(), or in a Draw system",
					value.Type().Name())
			}
		}
		return nil
	}
}
