package main

import (
	"fmt"
	"io"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file schedules the presentation's systems, and holds those for the camera and the window's title. The others are
// in the view_*.go files.

const (
	// localSeat gets the input of the person at this window. A network game passes it on to that person's own
	// seat.
	localSeat = 0
	// viewMargin is how far the camera sees beyond Rules.Match.Bounds, to show the walls and the players' bases.
	viewMargin = 5.5
)

// The layers, from the bottom up.
const (
	floorLayer render.Layer = iota // the only one that is lit
	markingLayer
	trailLayer
	pieceLayer // the players' vehicles and bases, and the prizes
	effectLayer
	labelLayer
	boardLayer // the clock, the scores and the key help
	menuLayer
)

// present builds the presentation. The cheat that lists the bodies writes to console.
func present(app *engine.App, console io.Writer) {
	engine.Resource[Console](app.View()).Writer = console
	keysOf(app.View()).avoidBrowserKeys()
	input.Bind(app, localSeat, keysOf(app.View()).actions())
	ui.Of(app.View()).Theme = ui.Theme{ // card, steel and the rest are colours, from view_palette.go
		Panel:   shade(card, 0.5),
		Control: card.Lerp(steel, 0.4),
		Text:    white,
		Accent:  gold,
		Shade:   night.Alpha(0.35),
	}

	playing := engine.In(Restarted, Started, Running) // from a new arena, through the countdown, until a pause or the end
	notified := engine.Notified()                     // the system runs only when it has events to read

	// Sample runs before each tick, and gathers its input.
	app.Add(engine.Sample, readPauseKey, playing)
	app.Add(engine.Sample, readPauseMenu, engine.In(Paused))
	app.Add(engine.Sample, readOverMenu, engine.In(Over))
	app.Add(engine.Sample, readWindowKeys)
	app.Add(engine.Sample, sendRequests, notified)
	app.Add(engine.Sample, readCheatKeys)
	app.Add(engine.Sample, dismissAbsent)
	app.Add(engine.Sample, listBodies)

	// Draw runs once a frame. This first group prepares what the later ones draw. A hunter is a player as it is drawn.
	app.Add(engine.Draw, announceQuit, notified)
	app.Add(engine.Draw, replaceCamera, notified)
	app.Add(engine.Draw, layOut, engine.After(replaceCamera))
	app.Add(engine.Draw, markPossessed, notified)
	app.Add(engine.Draw, readHunters)
	app.Add(engine.Draw, startEffects, notified)
	app.Add(engine.Draw, startCaptions, notified)
	app.Add(engine.Draw, paceParticles)
	app.Add(engine.Draw, applyEffectsSetting)
	addParticles(app)

	lit := engine.When(effectsAreOn)
	app.Add(engine.Draw, lightPlayers, lit)
	app.Add(engine.Draw, lightBounties, lit)

	app.Add(engine.Draw, drawFloor)
	app.Add(engine.Draw, drawMarkings)
	app.Add(engine.Draw, drawStashes)
	app.Add(engine.Draw, drawBounties)
	app.Add(engine.Draw, drawCollectors)
	app.Add(engine.Draw, drawGuides)
	app.Add(engine.Draw, drawCaptions)
	app.Add(engine.Draw, drawSensors, playing)

	app.Add(engine.Draw, drawClock)
	app.Add(engine.Draw, drawScores)
	app.Add(engine.Draw, drawHelp)
	app.Add(engine.Draw, drawCountdown, engine.In(Started))
	app.Add(engine.Draw, drawGo, engine.In(Running))
	app.Add(engine.Draw, showPauseMenu, engine.In(Paused))
	app.Add(engine.Draw, showOverMenu, engine.In(Over))
	app.Add(engine.Draw, showSettings)
	app.Add(engine.Draw, showNetwork)
	app.Add(engine.Draw, showTitle)
}

// announceQuit raises GameQuit, whether a menu, the window's close button or Ctrl-C ended the run.
func announceQuit(s *engine.System) func() {
	exits := engine.NewReader[launcher.Exiting](s)
	quit := engine.NewWriter[GameQuit](s)
	return func() {
		for range exits.All() {
			quit.Send(GameQuit{})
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

// replaceCamera spawns a new camera for each match that is started or loaded, and despawns the last one when
// the game quits.
func replaceCamera(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	restarts := engine.NewReader[GameRestarted](s.Sim())
	quits := engine.NewReader[GameQuit](s)
	restores := engine.NewReader[engine.Restored](s) // sent when the simulation jumps, as on a load or a seek
	camera := engine.Local[archetype.Entity](s)
	spawner := archetype.NewSpawner3[render.Camera, render.Lighting, render.Effects](s)
	return func() {
		restarted := drain(restarts)
		restored := drain(restores)
		if restarted || restored {
			side := 2 * (rules.Match.Bounds + viewMargin)
			s.Despawn(*camera)
			*camera = spawner.Spawn(render.Camera{Extent: engine.Vec2{X: side, Y: side}, Background: night}, render.Lighting{}, nil) // see applyEffectsSetting
		}
		for range quits.All() {
			s.Despawn(*camera)
		}
	}
}

// frameCount measures the frame rate by the wall clock, since a slow frame's Delta is capped.
type frameCount struct {
	since        time.Time
	frames, rate int // the frames counted from the time since, and the last full count's frames a second
}

// showTitle keeps the state and the frame rate in the window's title.
func showTitle(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	screen := engine.Resource[render.Screen](s)
	count := engine.Local[frameCount](s)
	count.since = time.Now()
	type status struct {
		state GameState
		rate  int
	}
	// memo formats the title again only when the status changes.
	text := memo(func(now status) string { return fmt.Sprintf("%s - %v - %d fps", title, now.state, now.rate) })
	return func() {
		count.frames++
		if elapsed := time.Since(count.since); elapsed >= time.Second {
			*count = frameCount{since: time.Now(), rate: int(float64(count.frames)/elapsed.Seconds() + 0.5)}
		}
		screen.Title = text(status{state.Current(), count.rate})
	}
}
