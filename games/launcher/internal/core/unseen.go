//go:build !js

package core

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// PresentUnseen builds the presentation of a run that would have none, for a feature that shows the draw list elsewhere. Call it
// from a Prepare hook. It returns nil if the run has a presentation of its own.
//
// No window is opened, and no feature is attached, so requests such as launcher.Save are ignored.
func (r *Run) PresentUnseen() *engine.Viewer {
	if r.drawn() {
		return nil
	}
	return r.App.AddViewer(func() {
		r.Game.preparePresentation(r.App, r.Settings)
		ui.Of(r.App.View()).Inert = true
		r.Game.present(r.App)
	})
}
