package render

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// shared is the resource through which systems reach the one media, and the simulation.
type shared struct {
	media *media        `colonnade:"transient"`
	sim   *engine.World `colonnade:"transient"` // only to ask whether an entity is enabled, which no scope tells
}

func mediaOf(s *engine.System) *media { return engine.Resource[shared](s).media }

// Install adds the Draw systems to app, its [Screen], and an asset library if it has none.
// Doing so again has no effect.
func Install(app *engine.App) {
	list := engine.Resource[batch.List](app.View())
	if list.Installed {
		return
	}
	list.Installed = true
	DeclareComponents(app)
	engine.Resource[shared](app.View()).media = newMedia(asset.Install(app), list)
	engine.Resource[shared](app.View()).sim = app.Sim()
	screen := engine.Resource[Screen](app.View())
	screen.Size = engine.Vec2{X: batch.DefaultWidth, Y: batch.DefaultHeight}
	screen.Pixels = image.Pt(batch.DefaultWidth, batch.DefaultHeight)
	list.WindowSize = screen.Size

	app.Add(engine.Draw, beginFrame, engine.Priority(engine.First))
	app.Add(engine.Draw, checkAnimated, engine.Priority(engine.First))
	app.Add(engine.Draw, animate, engine.Priority(engine.First))
	app.Add(engine.Draw, followSimulated, engine.Priority(engine.First))
	// After applies the queued changes, so what a Draw system spawns is in this frame.
	app.Add(engine.Draw, followPresented, engine.Priority(engine.Last), engine.After(beginFrame))
	app.Add(engine.Draw, drawScene, engine.Priority(engine.Last))
	app.Add(engine.Draw, announceCameras, engine.Priority(engine.Last))
}

func beginFrame(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	screen := engine.Resource[Screen](s)
	media := mediaOf(s)
	list.Accepting = true // set-up functions run in the order of their systems
	toggles := engine.NewReader[ToggleDebugDraw](s)
	fit := func() {
		if err := screen.fit(list); err != nil {
			s.Fail(err)
		}
	}
	fit()
	return func() {
		list.Reset()
		list.Tick(s.Delta())
		media.catchUp()
		fit()
		for range toggles.All() {
			screen.Debug = !screen.Debug
		}
	}
}

// drawScene runs last, so that what the game does in Draw counts in the same frame.
func drawScene(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	screen := engine.Resource[Screen](s)
	media := mediaOf(s)
	cameras := newCameras(s)
	motion := engine.NewInterpolator(s)
	simulated := newScene(s.Sim(), list, media, motion.Place)
	simulated.motion = &motion
	presented := newScene(s, list, media, engine.TransformsOf(s).Place)
	var sights []sight
	return func() {
		if err := screen.fit(list); err != nil {
			s.Fail(err)
		}
		screen.frame(list)
		all := cameras.inOrder()
		screen.camera = *mainCamera(all)
		sights = sights[:0]
		for i := range all {
			screen.addView(list, &all[i].Camera)
			sights = append(sights, sight{all[i].Center, all[i].reach(screen.Size, edgePoints)})
		}
		simulated.gather(sights)
		presented.gather(sights)
	}
}
