//go:build !js && !noinspector

package inspector

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/render"
)

// This file offers the inspector the kinds of [render.Occluder]. Drawing fails on a mixture of kinds, or on too few points,
// so the page gets no way to make either.

func offerOccluders(app *engine.App) {
	type shaped struct {
		Shape      render.Shape // the default is the entity's own
		SelfShadow bool
	}
	inspect.OfferForm(app, "shape", render.Occluder{},
		func(o render.Occluder) (shaped, bool) {
			return shaped{o.Shape, o.SelfShadow}, len(o.Points) == 0 && !o.Chain
		},
		func(o *render.Occluder, s shaped) error {
			*o = render.Occluder{Shape: s.Shape, SelfShadow: s.SelfShadow}
			return nil
		})
	offerOutline(app, "polygon", render.Occluder{Points: []engine.Vec2{{X: -1}, {X: 1}, {Y: 1}}})
	offerOutline(app, "chain", render.Occluder{Points: []engine.Vec2{{X: -1}, {X: 1}}, Chain: true})
}

// offerOutline offers an occluder of points, whose initial value has the fewest that are allowed.
func offerOutline(app *engine.App, name string, initial render.Occluder) {
	type outline struct {
		Points     []engine.Vec2
		SelfShadow bool
	}
	fewest := len(initial.Points)
	inspect.OfferForm(app, name, initial,
		func(o render.Occluder) (outline, bool) {
			return outline{o.Points, o.SelfShadow}, o.Chain == initial.Chain && o.Shape == render.Shape{}
		},
		func(o *render.Occluder, l outline) error {
			if len(l.Points) < min(fewest, len(o.Points)) {
				return fmt.Errorf("a %s must have at least %d points", name, fewest)
			}
			o.Points = l.Points
			o.SelfShadow = l.SelfShadow
			return nil
		})
}
