package main

import (
	"image"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/games/launcher/menus"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file schedules the presentation, and has its keys and its sounds.

const viewWidth, viewHeight = 640, 360

var (
	pauseKeys = []input.Key{input.KeyEscape, input.KeyP, input.GamepadStart}
	mapKeys   = []input.Key{input.KeyTab, input.KeyM, input.GamepadBack}
)

func xy(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func present(app *engine.App) {
	view := app.View()
	engine.Resource[render.Screen](view).Resolution = image.Pt(viewWidth, viewHeight)
	ui.Of(view).Theme = theme()
	launcher.OnMessage(app, func(m *launcher.Message) { m.Style = lettering(1, m.Style.Align, m.Style.Color) })
	menus.Install(app)
	input.Bind(app, 0, keys(input.KeyW, input.KeyS, input.KeyA, input.KeyD, input.KeySpace))
	input.Bind(app, 1, keys(input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight, input.KeyEnter))

	onHeroes := render.Framing{Tag: render.Tagged[Hero](app), MinZoom: 1, Bounds: render.Rect{}.Grow(mapWidth / 2)}
	view.Spawn(
		render.Camera{Layers: render.LayersUpTo(heroLayer), Background: ink}, onHeroes,
		render.Lighting{Layers: render.LayersUpTo(flyerLayer), Downscale: 2},
		render.Effects{render.Vignette{Strength: 0.5, Start: 0.5, Color: ink}},
	)
	onHeroes.MinZoom = minimapZoom
	onHeroes.MaxZoom = minimapZoom
	view.Spawn(render.Camera{Layers: render.LayersUpTo(dotLayer), Background: ink}, render.LayerGap{From: litterLayer, To: heroLayer}, onHeroes, minimap)

	addSounds(app)
	addEffects(app)
	app.Add(engine.Sample, readDevices)
	app.Add(engine.Draw, bringDawn)
	app.Add(engine.Draw, drawEnemies)
	app.Add(engine.Draw, drawItems)
	app.Add(engine.Draw, drawHeroes)
	app.Add(engine.Draw, drawMinimap, engine.In(Night))
	app.Add(engine.Draw, drawBoard, engine.In(Night))
	app.Add(engine.Draw, showTitle, engine.In(Title))
	app.Add(engine.Draw, showOffers, engine.In(Night))
	app.Add(engine.Draw, showPause, engine.In(Night))
}

// keys returns a seat's map: five keys of the keyboard, and a gamepad's.
func keys(up, down, left, right, dash input.Key) input.Map {
	return input.Map{
		Up: {up, input.GamepadUp}, Down: {down, input.GamepadDown}, Left: {left, input.GamepadLeft}, Right: {right, input.GamepadRight},
		Dash: {dash, input.GamepadA},
	}
}

// readDevices shares out the keys, aims by the mouse, and obeys the keys that are no hero's.
func readDevices(s *engine.System) func() {
	party := engine.ReadResource[Party](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	heroes := archetype.NewQuery2[Hero, engine.Position](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	state := engine.ReadResource[input.State](s)
	screen := engine.ReadResource[render.Screen](s)
	bindings := engine.Resource[input.Bindings](s)
	fullscreen := engine.NewWriter[render.ToggleFullscreen](s)
	return func() {
		bindings.SetPlayers(party.Players)
		if network.Online {
			bindings.SetPlayers(1)
		}
		for hero, at := range heroes.All() {
			if hero.Seat == network.Seat && state.Held(input.MouseLeft) {
				bindings.SetAim(0, screen.ToWorld(state.Pointer()).Sub(at.Vec()))
			}
		}
		if slices.ContainsFunc(pauseKeys, state.Pressed) || screen.Minimized && !run.Paused && !network.Online {
			s.Command(0, Pause(!run.Paused))
		}
		if state.Pressed(input.KeyF1) {
			fullscreen.Send(render.ToggleFullscreen{})
		}
	}
}

func addSounds(app *engine.App) {
	often := []audio.Option{audio.Cooldown(0.08), audio.VaryPitch(0.08)} // a horde makes hundreds of events in a second
	shots := [weaponCount]asset.Sound{sound("bolt"), sound("dash"), sound("blast"), sound("frost"), sound("storm")}
	for _, shot := range shots {
		asset.Install(app).Preload(shot)
	}
	audio.On(app, func(m *audio.Mixer, weapon Fired) { m.Play(shots[weapon], often...) })
	audio.PlayOn[Wounded](app, sound("hit"), often...)
	audio.PlayOn[Killed](app, sound("death"), often...)
	audio.PlayOn[Collected](app, sound("gem"), often...)
	audio.PlayOn[Dashed](app, sound("dash"))
	audio.PlayOn[Bitten](app, sound("hurt"))
	audio.PlayOn[LeveledUp](app, sound("level"))
	audio.PlayOn[Heralded](app, sound("toll"))
	audio.PlayOn[Dawned](app, sound("dawn"))
	audio.Install(app).PlayMusic(sound("music"), audio.Volume(0.6))
}
