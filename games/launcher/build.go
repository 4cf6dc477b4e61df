package launcher

import (
	"cmp"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// NewApp builds the game's app for a test to step, with its simulation and its presentation, as a run in a
// window would with the default settings. For others, replace Defaults. The app has not started.
//
// It opens no window and no sound card, and watches no files. Nothing obeys [Save], [Keep] and the other requests.
// A TickRate of zero stands for the game's.
func NewApp[S any](game Game[S], o engine.Options) *engine.App {
	game.mustBeWhole("NewApp")
	settings := game.defaults()
	o.TickRate = cmp.Or(o.TickRate, game.setup(settings).TickRate)
	app := engine.New(o)
	game.simulate(app, settings, false)
	game.equip(app, &settings)
	game.present(app)
	return app
}

// build makes the app and adds its systems.
func (s *session[S]) build() {
	s.setup = s.game.setup(s.settings)
	s.app = engine.New(engine.Options{
		Seed: s.origin.seed, Workers: int(s.workers.value), TickRate: cmp.Or(s.origin.tickRate, s.setup.TickRate), SyncTest: s.syncTest,
	})
	s.app.SetChecked(s.checked)
	s.game.simulate(s.app, s.origin.settings, s.origin.headless)
	if !s.drawn() {
		return
	}
	s.keeping.current = s.game.equip(s.app, &s.settings)
	ui.Of(s.app.View()).Inert = s.replay != "" // its menus would take the keys of playback
	library := asset.Install(s.app)
	library.Watch(true)
	library.OnError(s.complain)
	s.exiting = engine.NewWriter[Exiting](s.app.View())
	s.saves.toSave = engine.NewReader[Save](s.app.View())
	s.saves.toLoad = engine.NewReader[Load](s.app.View())
	s.game.present(s.app)
	s.addSystems()
}

// addSystems adds the launcher's own part of the presentation, after the game's.
func (s *session[S]) addSystems() {
	last := engine.Priority(engine.Last)
	if !s.headless {
		s.app.Add(engine.Sample, s.obeyQuickKeys, engine.Named("launcher.quickKeys"), last)
	}
	s.app.Add(engine.Sample, s.obeySaves, engine.Named("launcher.saves"), last)
	s.app.Add(engine.Draw, s.obeySaves, engine.Named("launcher.lateSaves"), last)
	s.app.Add(engine.Draw, s.obeyKeep, engine.Named("launcher.keep"), engine.Notified())
	s.app.Add(engine.Draw, s.obeyNetwork, engine.Named("launcher.network"))
	if !s.headless {
		s.app.Add(engine.Draw, s.drawNotices, engine.Named("launcher.notices"), engine.Allocates())
	}
	if !s.headless && s.replay != "" {
		s.app.Add(engine.Sample, s.controlPlayback, engine.Named("launcher.playback"))
	}
}

func (g *Game[S]) mustBeWhole(operation string) {
	if g.Name == "" || g.Simulate == nil {
		panic("launcher: " + operation + ": the game lacks a Name or a Simulate function; set both")
	}
}

func (g *Game[S]) setup(settings S) Setup {
	if g.Setup == nil {
		return Setup{}
	}
	return g.Setup(settings)
}

func (g *Game[S]) simulate(app *engine.App, settings S, headless bool) {
	g.Simulate(app, settings, headless)
	render.DeclareComponents(app) // a headless run has no render.Install to do this
}

// equip installs what Present may count on. It returns the presentation's copy of the settings,
// which that may change without touching the simulation's.
func (g *Game[S]) equip(app *engine.App, settings *S) *S {
	ui.Install(app)    // with input, render and assets
	audio.Install(app) // so that a presentation is the same with and without a sound card
	if g.Assets != nil {
		asset.Install(app).Mount(g.Assets)
	}
	own := engine.Resource[S](app.View())
	plan, err := deep.For(reflect.TypeFor[S]())
	if err == nil {
		// Both point at an S, which is the plan's type.
		err = new(deep.Copier).Copy(plan, unsafe.Pointer(own), unsafe.Pointer(settings), 1)
	}
	if err != nil {
		panic(fmt.Sprintf("launcher: copy the settings: %v; make them plain data", err))
	}
	return own
}

func (g *Game[S]) present(app *engine.App) {
	if g.Present != nil {
		g.Present(app)
	}
}
