package main

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// The palette.
var (
	ink   = render.Hex(0x0b0a1c)
	slate = render.Hex(0x2c3358)
	mist  = render.Hex(0x93a4c8)
	snow  = render.Hex(0xf2f6ff)
	ice   = render.Hex(0x35c8ff)
	gold  = render.Hex(0xffc03d)
	blood = render.Hex(0xff5a5a)
)

// present builds the presentation. The player's vehicle, the balls and the cubes have Sprite components, so the engine
// draws them without a system here.
func present(app *engine.App) {
	view := app.View()
	engine.Resource[render.Screen](view).Resolution = image.Pt(fieldWidth, fieldHeight)
	view.Spawn(render.Camera{Center: middle(), Background: ink})
	ui.Of(view).Theme = menuTheme()
	input.Bind(app, 0, engine.Resource[Settings](view).Keys.actions()) // for seat 0, the only player
	launcher.Remember[Records](app, "scores")                          // keeps the best score from one run to the next

	asset.Install(app).Preload(fireSound, hitSound, explosionSound, landingSound)
	audio.On(app, func(m *audio.Mixer, e Fired) { m.Play(fireSound, pan(e.At)) })
	audio.On(app, func(m *audio.Mixer, e Hit) { m.Play(hitSound, pan(e.At)) })
	audio.On(app, func(m *audio.Mixer, e Exploded) { m.Play(explosionSound, pan(e.At)) })
	audio.On(app, func(m *audio.Mixer, e Landed) { m.Play(landingSound, pan(e.At)) })
	audio.PlayOn[RoundEnded](app, endSound)

	app.Add(engine.Sample, readKeys)

	app.Add(engine.Draw, playMusic)
	app.Add(engine.Draw, trackBest)
	addEffects(app)
	app.Add(engine.Draw, drawScenery)
	app.Add(engine.Draw, drawTitle, engine.In(Title))
	app.Add(engine.Draw, drawBoard, engine.In(Play))
	app.Add(engine.Draw, showMenus)
	app.Add(engine.Draw, showSettings)
}

func middle() engine.Vec2 { return engine.Vec2{X: fieldWidth / 2, Y: fieldHeight / 2} }

// pan places a sound to the left or the right, by its x in the field.
func pan(at engine.Vec2) audio.Option { return audio.Pan(at.X/fieldWidth - 0.5) }

// playMusic applies the settings' volumes, and plays the tune. The tune pauses with the game, except on the
// settings page.
func playMusic(s *engine.System) func() {
	mixer := audio.MixerOf(s)
	volume := &engine.ReadResource[Settings](s).Volume
	pause := engine.PauseOf(s.Sim())
	page := engine.ReadResource[SettingsPage](s)
	return func() {
		mixer.SetVolume(audio.Effects, volume.Effects)
		mixer.SetVolume(audio.Music, volume.Music)
		mixer.PlayMusic(tune)
		mixer.Pause(audio.Music, pause.On() && !page.Open)
	}
}

// Standing is the presentation resource that says whether this round holds the record.
type Standing struct{ NewBest bool }

// trackBest raises the best score as a person earns it. It is no part of the simulation,
// so loading a game never lowers it. When a round ends, it asks the launcher to write the best score to disk.
func trackBest(s *engine.System) func() {
	round := engine.ReadResource[Round](s.Sim())
	pilot := engine.ReadResource[Pilot](s.Sim())
	records := engine.Own[Records](s)
	standing := engine.Own[Standing](s)
	ended := engine.NewReader[RoundEnded](s.Sim())
	keep := engine.NewWriter[launcher.Keep](s)
	return func() {
		if round.Score > records.Best && !pilot.Computer {
			records.Best = round.Score
			standing.NewBest = true
		}
		standing.NewBest = standing.NewBest && round.Score == records.Best
		if drain(ended) {
			keep.Send(launcher.Keep{})
		}
	}
}

// drain reads the waiting events, and reports whether there were any.
func drain[T any](events engine.Reader[T]) (some bool) {
	for range events.All() {
		some = true
	}
	return some
}
