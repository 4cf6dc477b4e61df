package main

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file schedules the presentation, and has its keys and its sounds.

// seatKeys are the keys of two players at one screen. A player who is alone at one has both sets.
var seatKeys = [seats]input.Map{
	{Up: {input.KeyW}, Down: {input.KeyS}, Left: {input.KeyA}, Right: {input.KeyD}, Dash: {input.KeySpace}},
	{
		Up: {input.KeyArrowUp}, Down: {input.KeyArrowDown}, Left: {input.KeyArrowLeft}, Right: {input.KeyArrowRight},
		Dash: {input.KeyEnter, input.KeyRightShift},
	},
}

var (
	gamepadKeys = input.Map{
		Up: {input.GamepadUp}, Down: {input.GamepadDown}, Left: {input.GamepadLeft}, Right: {input.GamepadRight},
		Dash: {input.GamepadA, input.GamepadRightShoulder},
	}
	pauseKeys = []input.Key{input.KeyEscape, input.KeyP, input.GamepadStart}
	mapKeys   = []input.Key{input.KeyTab, input.KeyM, input.GamepadBack}
)

func present(app *engine.App) {
	view := app.View()
	engine.Resource[render.Screen](view).Resolution = image.Pt(viewWidth, viewHeight)
	(*engine.Resource[render.MapLayers](view))["Props"] = render.MapLayer{Layer: walkerLayer, ByY: true}
	ui.Of(view).Theme = theme()
	launcher.OnMessage(app, func(m *launcher.Message) {
		m.Style.Font = font
		m.Style.Size = 10
	})
	view.Spawn(
		render.Camera{Layers: render.LayersUpTo(numberLayer), Background: ink},
		render.Framing{Tag: render.Tagged[Hero](app), MinZoom: 1, Bounds: render.RectAt(-mapWidth/2, -mapWidth/2, mapWidth, mapWidth)},
		render.Lighting{Layers: render.LayersUpTo(flyerLayer), Downscale: 2},
		render.Effects{render.Vignette{Strength: 0.5, Start: 0.5, Color: ink}},
	)
	// PixelSnap spares the engine a search of the whole horde, in each frame, for entities that move along with these cameras.
	for _, minimap := range []render.Camera{
		{Order: 1, Zoom: minimapZoom, Layers: render.Layers(groundLayer, groundLayer), Background: ink},
		{Order: 2, Zoom: minimapZoom, Layers: render.Layers(dotLayer, dotLayer), Background: ink.Alpha(0.45)},
	} {
		view.Spawn(Minimap{}, minimap, render.PixelSnap{})
	}
	addSounds(app)
	addEffects(app)

	atNight := engine.In(Night)
	app.Add(engine.Sample, bindSeats)
	app.Add(engine.Sample, aimWithMouse)
	app.Add(engine.Sample, readKeys)
	app.Add(engine.Draw, playMusic)
	app.Add(engine.Draw, lightNight)
	app.Add(engine.Draw, drawEnemies)
	app.Add(engine.Draw, drawItems)
	app.Add(engine.Draw, drawHeroes)
	app.Add(engine.Draw, drawMinimap)
	app.Add(engine.Draw, drawBoard, atNight)
	app.Add(engine.Draw, drawTitle, engine.In(Title))
	app.Add(engine.Draw, showOffers, atNight)
	app.Add(engine.Draw, trackSave)
	app.Add(engine.Draw, showMenus)
}

func xy(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func joined(maps ...input.Map) input.Map {
	all := input.Map{}
	for _, m := range maps {
		for action, keys := range m {
			all[action] = append(all[action], keys...)
		}
	}
	return all
}

// bindSeats shares out the keys and the gamepads whenever the number of players at this screen changes.
func bindSeats(s *engine.System) func() {
	party := engine.ReadResource[Party](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	bindings := engine.Resource[input.Bindings](s)
	bound := 0
	return func() {
		players := party.Players
		if network.Online {
			players = 1
		}
		if players == bound {
			return
		}
		bound = players
		bindings.Assign(0, players-1) // a lone gamepad goes to the player without the mouse
		bindings.Assign(1, 0)
		bindings.Bind(0, joined(gamepadKeys, seatKeys[0], seatKeys[1]))
		bindings.Bind(1, nil)
		for seat := range seats * (players - 1) {
			bindings.Bind(seat, joined(gamepadKeys, seatKeys[seat]))
		}
	}
}

// aimWithMouse makes the pointer a rounded direction from the hero, and zero unless its button is held. Online, each
// change of the pointer costs a rollback.
func aimWithMouse(s *engine.System) func() {
	const step = math.Pi / 64
	network := engine.ReadResource[netplay.Status](s)
	state := engine.ReadResource[input.State](s)
	screen := engine.ReadResource[render.Screen](s)
	heroes := newHeroQuery(s.Sim())
	var aim engine.Vec2
	engine.Resource[input.Bindings](s).BindPointer(0, func(engine.Vec2) engine.Vec2 { return aim })
	return func() {
		aim = engine.Vec2{}
		for hero, at := range heroes.All() {
			if hero.Seat == network.Seat && state.Held(input.MouseLeft) {
				angle := screen.ToWorld(state.Pointer()).Sub(at.Vec()).Angle()
				aim = engine.Direction(step * float32(math.Round(float64(angle/step))))
			}
		}
	}
}

// readKeys obeys the keys that are no hero's, and pauses a local game when its window is minimised.
func readKeys(s *engine.System) func() {
	state := engine.ReadResource[input.State](s)
	screen := engine.ReadResource[render.Screen](s)
	network := engine.ReadResource[netplay.Status](s)
	run := engine.ReadResource[Run](s.Sim())
	page := engine.Resource[Page](s)
	fullscreen := engine.NewWriter[render.ToggleFullscreen](s)
	return func() {
		if slices.ContainsFunc(pauseKeys, state.Pressed) || screen.Minimized && !run.Paused && !network.Online {
			s.Command(0, Pause(!run.Paused))
		}
		page.WholeMap = slices.ContainsFunc(mapKeys, state.Held)
		if state.Pressed(input.KeyF1) {
			fullscreen.Send(render.ToggleFullscreen{})
		}
	}
}

func addSounds(app *engine.App) {
	// cue returns a function that plays a sound, though not twice within some ticks: a horde makes hundreds of events in a second.
	cue := func(name string, gap uint64) func(*audio.Mixer) {
		effect := sound(name)
		asset.Install(app).Preload(effect)
		var last uint64
		return func(m *audio.Mixer) {
			if app.Ticks()-last >= gap {
				last = app.Ticks()
				m.Play(effect, audio.Pitch(0.92+0.16*rand.Float32()))
			}
		}
	}
	hit := cue("hit", 5)
	death := cue("death", 6)
	blast := cue("blast", 8)
	gem := cue("gem", 4)
	weapons := map[Fired]func(*audio.Mixer){Fired(Crossbow): cue("bolt", 4), Fired(Frost): cue("frost", 8), Fired(Storm): cue("storm", 8)}
	audio.On(app, func(m *audio.Mixer, e Fired) {
		if play, ok := weapons[e]; ok {
			play(m)
		}
	})
	audio.On(app, func(m *audio.Mixer, e Wounded) {
		if e.Died {
			death(m)
		} else {
			hit(m)
		}
	})
	audio.On(app, func(m *audio.Mixer, e Blast) {
		if e.Element != Ice {
			blast(m)
		}
	})
	audio.On(app, func(m *audio.Mixer, _ Collected) { gem(m) })
	audio.PlayOn[Dashed](app, sound("dash"))
	audio.PlayOn[Harmed](app, sound("hurt"))
	audio.PlayOn[LeveledUp](app, sound("level"))
	audio.PlayOn[WaveBegan](app, sound("toll"))
	audio.PlayOn[Dawned](app, sound("dawn"))
}

func playMusic(s *engine.System) func() {
	mixer := audio.MixerOf(s)
	settings := engine.ReadResource[Settings](s)
	music := sound("music")
	return func() {
		mixer.SetVolume(audio.Effects, settings.Effects)
		mixer.SetVolume(audio.Music, settings.Music)
		mixer.PlayMusic(music)
	}
}
