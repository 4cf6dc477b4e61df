//go:build !js

package core

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// PresentUnseen builds the presentation of a run that would have none, for a feature that shows the draw list elsewhere. Call it
// from a Prepare hook. No window is opened, and no feature is attached, so requests such as launcher.Save are ignored.
//
// The simulation computes what it would without a presentation, because it gets none of that one's input. PresentUnseen
// reports whether it has called the game's Present.
func (r *Run) PresentUnseen() (built bool) {
	switch {
	case r.drawn():
		return false
	case r.Online: // the match takes the gathered input before it could be dropped
		render.Install(r.App)
		return false
	}

	r.Game.preparePresentation(r.App, r.Settings)
	ui.Of(r.App.View()).Inert = true
	r.Game.present(r.App)
	if !r.Replaying { // a replay replaces the input itself
		r.App.AddDriver(func(_ []engine.Input, step func([]engine.Input) error) error { return step(nil) })
	}
	return true
}
