package main

import (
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
	Enemies int  // how many to keep alive; with 0, the waves come
	Watch   bool // the computer plays every hero, and plays on after the outcome
	Online  bool
	Seated  [seats]bool // online, the computer plays the empty seats
}

// Run is the resource that says how the night stands.
type Run struct {
	Now, Lasted      int32 // the ticks of play, and those until the outcome
	Won, Lost        bool
	Paused, Choosing bool
	Middle           engine.Vec2 // between the heroes
	Kills, Level     int
	Gems             float32 // their worth, towards the next level
	Announced        Wave    // the latest that had a herald
}

// Start is the command that begins a night.
type Start struct{ Players int }

// Pause is the command that stops or resumes it.
type Pause bool

// Leave is the command that goes back to the title.
type Leave struct{}

// Dawned is the event that the night is won.
type Dawned struct{}

func (p *Party) computerPlays(seat int) bool { return p.Watch || p.Online && !p.Seated[seat] }

func (r *Run) decided() bool { return r.Won || r.Lost }

// ticks converts from seconds.
func ticks(seconds float32) int32 { return int32(seconds * second) }

func simulate(app *engine.App, party Party) {
	*engine.Resource[Party](app.Sim()) = party
	data.Resource[Tuning](app, "assets/tuning.toml")
	physics.Install(app, physics.Settings{UnitsPerMetre: 16})
	tilemap.Install(app)
	tilemap.Define(app, "torch", torchlight)
	app.Sim().Spawn(engine.Position{X: -mapWidth / 2, Y: mapWidth / 2}, tilemap.Map{File: "assets/churchyard.tmx"})

	first := Title
	if party.Watch || party.Enemies > 0 {
		first = Night
	}
	engine.AddState(app.Sim(), first)
	engine.OnEnter(app, Night, beginNight)
	app.Add(engine.PreUpdate, obey, engine.WhilePaused())

	// The engine has moved everything and pushed the crowd apart. Only the first two of these visit every enemy in every tick.
	atNight := engine.In(Night)
	app.Add(engine.Update, spatial.BuildGrid[Enemy](16), atNight)
	app.Add(engine.Update, steerEnemies, atNight)
	app.Add(engine.Update, playComputer, atNight, engine.Every(0.1))
	app.Add(engine.Update, moveHeroes, atNight)
	app.Add(engine.Update, fireWeapons, atNight)
	app.Add(engine.Update, flyShots, atNight)
	app.Add(engine.Update, burn, atNight, engine.Every(0.5))
	app.Add(engine.Update, woundEnemies, atNight)
	app.Add(engine.Update, woundHeroes, atNight)
	app.Add(engine.Update, collect, atNight)
	app.Add(engine.PostUpdate, spawnEnemies, atNight)
	app.Add(engine.PostUpdate, judge, atNight)
	app.Add(engine.PostUpdate, levelUp, atNight, engine.WhilePaused())
	app.Add(engine.PostUpdate, holdTime, engine.WhilePaused())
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
			party.Online = true
			party.Seated[seat%seats] = true
			if party.Players < seats || stage.Current() == Title {
				party.Players = seats
				stage.Go(Night)
			}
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
			hero := Hero{Seat: seat, Health: tuning.Hero.Health, Ranks: [upgradeCount]int{Crossbow: 1}}
			body := physics.CrowdBody{Radius: 5, Weight: 4, Category: Heroes, Report: Walkers | Flyers}
			heroes.Spawn(hero, engine.Position{X: float32(24 * seat)}, engine.Velocity{}, body, ofNight)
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
		if run.decided() {
			return
		}
		run.Lasted = run.Now
		run.Lost = true
		for hero := range heroes.All() {
			run.Lost = run.Lost && !hero.stands()
		}
		run.Won = !run.Lost && run.Now >= ticks(tuning.Night)
		if run.Won {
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
		pause.Turn(stage.Current() == Night && (run.Paused || run.Choosing || run.decided() && !party.Watch))
	}
}
