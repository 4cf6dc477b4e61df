package render

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Install adds the Draw systems to app, and its [Screen]. Doing so again has no effect.
func Install(app *engine.App) {
	list := engine.Resource[batch.List](app.View())
	if list.Installed {
		return
	}
	list.Installed = true
	screen := engine.Resource[Screen](app.View())
	screen.Size = engine.Vec2{X: batch.DefaultWidth, Y: batch.DefaultHeight}
	screen.Pixels = image.Pt(batch.DefaultWidth, batch.DefaultHeight)

	app.Add(engine.Draw, beginFrame, engine.Priority(engine.First))
	// After applies the queued changes, so what a Draw system spawns is in this frame.
	app.Add(engine.Draw, drawEntities, engine.Priority(engine.Last), engine.After(beginFrame))
	app.Add(engine.Draw, announceCameras, engine.Priority(engine.Last))
	app.Add(engine.Draw, aimCamera, engine.Priority(engine.Last))
}

func beginFrame(s *engine.System) func() {
	list, screen := engine.Resource[batch.List](s), engine.Resource[Screen](s)
	list.Accepting = true // set-up functions run in the order of their systems
	toggles := engine.NewReader[ToggleDebugDraw](s)
	return func() {
		list.Reset()
		for range toggles.All() {
			screen.Debug = !screen.Debug
		}
	}
}

// aimCamera runs last, so that a camera moved in Draw counts in the same frame.
func aimCamera(s *engine.System) func() {
	list, screen := engine.Resource[batch.List](s), engine.Resource[Screen](s)
	all := newCameras(s)
	return func() {
		screen.camera = all.active()
		screen.project(list)
	}
}
