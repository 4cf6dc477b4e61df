package main

import (
	"errors"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file schedules the simulation, and starts, pauses and ends a night. A unit is a pixel, and y is up.

const (
	second     = 60 // ticks
	seats      = 2
	maxEnemies = 200_000 // packed tight, they cover over half of the map
	mapWidth   = 195 * 32
	viewWidth  = 640 // what the players see, which the rules keep the heroes inside and the newcomers outside
	viewHeight = 360
)

// The categories of crowd bodies. A map's walls have the first.
const (
	Walls physics.Category = 1 << iota
	Heroes
	Walkers
	Flyers
)

// Stage is the simulation's state.
type Stage uint8

// The stages.
const (
	Title Stage = iota
	Night
)

// OfNight is on all that a night spawns, so that it goes when the night does.
type OfNight = engine.Scene[Stage]

var ofNight = OfNight{State: Night}

// Party is the resource that says who plays, and against how many. It outlasts a night.
type Party struct {
	Players int
	Enemies int  // how many to keep alive; with 0, the waves grow
	Watch   bool // the computer plays every hero, and plays on after the outcome
	Online  bool
	Seated  [seats]bool // online, the computer plays the empty seats
}

func (p *Party) computerPlays(seat int) bool { return p.Watch || p.Online && !p.Seated[seat] }

// Outcome is how a night has ended.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Won
	Lost
)

// Run is the resource that says how the night stands.
type Run struct {
	Now, Lasted  int32 // the ticks of play, and those until the outcome
	Outcome      Outcome
	Paused       bool
	Middle       engine.Vec2 // between the heroes
	Waves        int         // how many have begun
	WaveAt       int32       // when the latest did
	Kills, Level int
	Gems         float32 // their worth, towards the next level
	HeartAt      int32   // when the last heart was dropped
	Choosing     int32   // the ticks for which the game has waited for a choice of upgrades, or 0
}

// Dawned is the event that the night is won.
type Dawned struct{}

// The menus' commands.
type (
	// Start begins a night.
	Start struct{ Players int }
	// Pause stops or resumes it.
	Pause bool
	// Leave goes back to the title.
	Leave struct{}
)

func simulate(app *engine.App, party Party) {
	sim := app.Sim()
	*engine.Resource[Party](sim) = party
	data.Resource[Tuning](app, "assets/tuning.toml")
	physics.Install(app, physics.Settings{UnitsPerMetre: 16})
	tilemap.Install(app)
	sim.Spawn(engine.Position{X: -mapWidth / 2, Y: mapWidth / 2}, tilemap.Map{File: "assets/churchyard.tmx"})

	first := Title
	if party.Watch || party.Enemies > 0 {
		first = Night
	}
	engine.AddState(sim, first)
	engine.OnEnter(app, Night, beginNight)
	app.Add(engine.Startup, requireTuning)
	app.Add(engine.PreUpdate, obey, engine.WhilePaused())

	// The engine has moved everything and pushed the crowd apart. Only the first two of these visit every enemy in every tick.
	atNight := engine.In(Night)
	app.Add(engine.Update, spatial.BuildGrid[Enemy](16), atNight, engine.Named("buildGrid"))
	app.Add(engine.Update, steerEnemies, atNight)
	app.Add(engine.Update, playComputer, atNight)
	app.Add(engine.Update, moveHeroes, atNight)
	app.Add(engine.Update, fireWeapons, atNight)
	app.Add(engine.Update, spit, atNight, engine.Every(0.2))
	app.Add(engine.Update, flyShots, atNight)
	app.Add(engine.Update, explode, atNight)
	app.Add(engine.Update, burn, atNight, engine.Every(0.5))
	app.Add(engine.Update, woundEnemies, atNight)
	app.Add(engine.Update, woundHeroes, atNight)
	app.Add(engine.Update, collect, atNight)

	app.Add(engine.PostUpdate, spawnEnemies, atNight)
	app.Add(engine.PostUpdate, recallStragglers, atNight, engine.Every(1))
	app.Add(engine.PostUpdate, judge, atNight)
	app.Add(engine.PostUpdate, levelUp, atNight, engine.WhilePaused())
	app.Add(engine.PostUpdate, holdTime, engine.WhilePaused())
}

// ticks converts from seconds.
func ticks(seconds float32) int32 { return int32(seconds * second) }

// requireTuning stops a game whose data file was broken from the start, since the numbers have no defaults.
func requireTuning(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	return func() {
		if len(tuning.Waves) == 0 {
			s.Fail(errors.New("the game needs a good assets/tuning.toml to start"))
		}
	}
}

// obey carries out the menus' commands, and seats the players of a network match.
func obey(s *engine.System) func() {
	party := engine.Resource[Party](s)
	run := engine.Resource[Run](s)
	stage := engine.StateOf[Stage](s)
	starts := engine.CommandsOf[Start](s)
	pauses := engine.CommandsOf[Pause](s)
	leaves := engine.CommandsOf[Leave](s)
	seated := engine.CommandsOf[engine.Seated](s)
	unseated := engine.CommandsOf[engine.Unseated](s)
	return func() {
		for _, start := range starts.All() {
			party.Players = min(max(start.Players, 1), seats)
			stage.Go(Night)
		}
		for _, pause := range pauses.All() {
			run.Paused = bool(pause)
		}
		for range leaves.All() {
			party.Online = false
			stage.Go(Title)
		}
		for seat := range seated.All() {
			if party.Players < seats || stage.Current() == Title {
				party.Players = seats
				stage.Go(Night)
			}
			party.Online = true
			party.Seated[seat%seats] = true
		}
		for seat := range unseated.All() {
			party.Seated[seat%seats] = false
		}
	}
}

func beginNight(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	heroes := archetype.NewSpawner5[Hero, engine.Position, engine.Velocity, physics.CrowdBody, OfNight](s)
	return func() {
		*run = Run{Level: 1}
		for seat := range party.Players {
			hero := Hero{Seat: seat, Health: tuning.Hero.Health}
			hero.Ranks[Crossbow] = 1
			heroes.Spawn(hero, engine.Position{X: float32(24*seat - 12*(party.Players-1))}, engine.Velocity{}, heroBody, ofNight)
		}
	}
}

// judge keeps the clock, and decides the night: it is won at dawn, and lost when no hero stands.
func judge(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	heroes := archetype.NewQuery1[Hero](s, archetype.Read[Hero]())
	dawned := engine.NewWriter[Dawned](s)
	return func() {
		run.Now++
		if run.Outcome != Undecided {
			return
		}
		run.Lasted = run.Now
		run.Outcome = Lost
		for hero := range heroes.All() {
			if hero.stands() {
				run.Outcome = Undecided
			}
		}
		if run.Now >= ticks(tuning.Night) {
			run.Outcome = Won
			dawned.Send(Dawned{})
		}
	}
}

// holdTime pauses the engine while the night waits for a person.
func holdTime(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	run := engine.ReadResource[Run](s)
	stage := engine.StateOf[Stage](s)
	pause := engine.PauseOf(s)
	return func() {
		ended := run.Outcome != Undecided && !party.Watch
		pause.Turn(stage.Current() == Night && (run.Paused || run.Choosing > 0 || ended))
	}
}
