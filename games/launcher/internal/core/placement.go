//go:build !js

package core

import (
	"image"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// placeNextWindow has the window of the next run, which has these settings, open where this run's was.
func (r *Run) placeNextWindow(settings Settings) {
	placer, ok := r.Platform.(platform.Placer)
	if !ok || !r.Visible {
		return
	}
	at := placer.PlacementOf(r.Window)
	at.Fullscreen = false // a game that starts in fullscreen does so by toggling it, in every run

	// A menu may have changed the setting of the window's size.
	setup := r.Game.Setup(settings)
	at.FollowSize(image.Pt(r.Setup.Width, r.Setup.Height), image.Pt(setup.Width, setup.Height))
	r.Platform = placer.Placing(at)
}
