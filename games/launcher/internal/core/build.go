package core

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file builds a game's app: first the simulation, and then, if anything will be drawn, the presentation. A [Run]
// builds one app to play. [Game.NewApp] builds one for a test.

// NewApp implements launcher.NewApp: it builds the app with the default settings, and without a window or features.
func (g *Game) NewApp(o engine.Options) *engine.App {
	settings := g.Defaults()
	o.TickRate = cmp.Or(o.TickRate, g.Setup(settings).TickRate)
	app := engine.New(o)
	g.simulate(app, settings, false) // not headless
	g.preparePresentation(app, settings)
	g.present(app)
	return app
}

// build makes the run's app, and adds the systems of the game and of the features, which are the launcher's optional
// parts. The simulation is built from r.Origin, whose seed and settings may be those of a save, a replay or a host.
// The presentation is built from r.Settings, which are always the player's own.
func (r *Run) build() {
	r.Setup = r.Game.Setup(r.Settings) // the window's size, the tick rate and the quick save keys
	r.App = engine.New(engine.Options{
		Seed:     r.Origin.Seed,
		Workers:  int(r.workers.Value),
		TickRate: cmp.Or(r.Origin.tickRate, r.Setup.TickRate),
		SyncTest: r.syncTest,
	})
	r.App.SetChecked(r.checked)
	r.watchAssets() // Simulate may read data files
	r.Game.simulate(r.App, r.Origin.Settings, r.Origin.Headless)
	if !r.drawn() {
		return
	}

	r.LiveSettings = r.Game.preparePresentation(r.App, r.Settings)
	ui.Of(r.App.View()).Inert = r.Replaying      // or the game's menus would consume the keys that control the replay
	r.watchAssets()                              // again, since only Present may change these choices
	r.sendExiting = r.Game.Exiting(r.App.View()) // a writer of the event that tells the presentation that the run is ending
	r.Game.present(r.App)

	for _, f := range r.Features {
		if f.Attach != nil {
			f.Attach(r)
		}
	}
}

// watchAssets turns reloading on, and has the errors of files shown to the player.
func (r *Run) watchAssets() {
	library := asset.Of(r.App)
	library.Watch(true)
	library.OnError(func(err error) {
		r.Complain(Message{Kind: AssetFailed, Err: err})
		if r.App.Ticks() == 0 {
			r.earlyErrors = append(r.earlyErrors, err.Error())
		}
	})
}

func (g *Game) simulate(app *engine.App, settings Settings, headless bool) {
	library := asset.Of(app)
	if g.Assets != nil {
		library.Mount(g.Assets)
	}
	mounts := library.Files()
	g.Simulate(app, settings, headless)
	if g.Assets != nil && library.Files() != mounts {
		library.Mount(g.Assets) // again, since it hides what Simulate has mounted
	}
	// Let saves hold render's components. render.Install would do so, but a headless run does not call it.
	render.DeclareComponents(app)
}

func (g *Game) present(app *engine.App) {
	if g.Present != nil {
		g.Present(app)
	}
}

// InstallPresentation installs the packages that every game's presentation may use. A second call does nothing.
func InstallPresentation(app *engine.App) {
	ui.Install(app)    // with input, render and assets
	audio.Install(app) // so that a presentation is the same with and without a sound card
}

// preparePresentation sets up everything that the game's Present function needs. It returns the presentation's settings
// resource, which holds a deep copy of settings, so that a menu can change it without affecting the simulation.
func (g *Game) preparePresentation(app *engine.App, settings Settings) Settings {
	InstallPresentation(app)

	resource := g.Resource(app)
	plan, err := deep.For(reflect.TypeOf(settings).Elem())
	if err == nil {
		// The unsafe copy is sound because both pointers are to the settings type, for which plan was made.
		to := reflect.ValueOf(resource).UnsafePointer()
		from := reflect.ValueOf(settings).UnsafePointer()
		err = new(deep.Copier).Copy(plan, to, from, 1)
	}
	if err != nil {
		panic(fmt.Sprintf("launcher: copy the settings: %v; make them plain data", err))
	}
	return resource
}
