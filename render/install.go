package render

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file adds the renderer's systems to the Draw phase. Each frame they rebuild the draw list (batch.List),
// which a backend such as package opengl then draws. They cover both of the app's worlds: the simulation
// (app.Sim) and the presentation (app.View). A view in the draw list is what one camera sees.

// shared is the presentation resource that the renderer's systems have in common.
type shared struct {
	assets *assetCache   `colonnade:"transient"`
	sim    *engine.World `colonnade:"transient"` // only to ask whether an entity is enabled, which a Scope cannot tell
}

func assetCacheOf(s *engine.System) *assetCache { return engine.Resource[shared](s).assets }

// Install adds the Draw systems to app, its [Screen], and an asset library if it has none.
// Doing so again has no effect.
func Install(app *engine.App) {
	list := engine.Resource[batch.List](app.View())
	if list.Installed {
		return
	}

	list.Installed = true
	DeclareComponents(app)
	common := engine.Resource[shared](app.View())
	library := asset.Install(app)
	common.assets = newAssetCache(library, list, engine.Resource[Mipmaps](app.View()), library.Report)
	common.sim = app.Sim()
	installMaps(app)
	engine.Resource[sharedLooks](app.View()).fades = &lookTable{world: app.View()}

	screen := engine.Resource[Screen](app.View())
	screen.Size = engine.Vec2{X: batch.DefaultWidth, Y: batch.DefaultHeight}
	screen.Pixels = image.Pt(batch.DefaultWidth, batch.DefaultHeight)
	list.WindowSize = screen.Size

	app.Add(engine.Draw, beginFrame, engine.Priority(engine.First))
	app.Add(engine.Draw, checkAnimated, engine.Priority(engine.First))
	app.Add(engine.Draw, animate, engine.Priority(engine.First))
	app.Add(engine.Draw, advanceShakes, engine.Priority(engine.First))
	app.Add(engine.Draw, ageFleeting, engine.Priority(engine.First))
	app.Add(engine.Draw, followSimulated, engine.Priority(engine.First))
	// engine.After makes the engine apply the queued changes first, so what a Draw system spawns is drawn in
	// this frame.
	app.Add(engine.Draw, followPresented, engine.Priority(engine.Last), engine.After(beginFrame))
	app.Add(engine.Draw, checkPlacement, engine.Priority(engine.Last))
	app.Add(engine.Draw, fadeFleeting, engine.Priority(engine.Last))
	app.Add(engine.Draw, findCompanions, engine.Priority(engine.Last))
	app.Add(engine.Draw, addViews, engine.Priority(engine.Last))
	app.Add(engine.Draw, addEffects, engine.Priority(engine.Last))
	app.Add(engine.Draw, drawMaps, engine.Priority(engine.Last))
	app.Add(engine.Draw, drawScene, engine.Priority(engine.Last))
	app.Add(engine.Draw, finishMaps, engine.Priority(engine.Last))
	app.Add(engine.Draw, addLights, engine.Priority(engine.Last))
	app.Add(engine.Draw, restoreTargets, engine.Priority(engine.Last))
	app.Add(engine.Draw, emitParticles, engine.Priority(engine.Last))
	app.Add(engine.Draw, drawParticles, engine.Priority(engine.Last))
	app.Add(engine.Draw, announceCameras, engine.Priority(engine.Last))
}

// beginFrame is the system that empties the draw list, and brings the assets, the looks and the Screen up to date.
func beginFrame(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	screen := engine.Resource[Screen](s)
	assets := assetCacheOf(s)
	list.Accepting = true // set-up functions run in their systems' order, so only later systems can make a Canvas
	toggles := engine.NewReader[ToggleDebugDraw](s)
	age := ageLooks(s)
	applyResolution := func() {
		if err := screen.applyResolution(list); err != nil {
			s.Fail(err)
		}
	}
	applyResolution()
	return func() {
		list.Reset()
		list.Tick(s.Delta()) // advances the time that shaders read
		assets.refresh()
		age()
		applyResolution()
		for range toggles.All() {
			screen.Debug = !screen.Debug
		}
	}
}
