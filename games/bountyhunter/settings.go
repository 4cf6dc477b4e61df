package main

import (
	"cmp"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

// This file defines the settings, with their defaults and limits. In the game, each player drives a collector, picks up
// prizes called bounties, carries their value in a pocket, and banks it in a stash. A computer player finds bounties
// with a radar, and other collectors with a sensor called the avoider.

const (
	usualTickRate   = 60 // ticks a second
	maxStepDistance = 2  // how far physics can move a body in a tick
)

// Settings is the settings file. It is also a resource of the presentation, which holds the player's own
// settings: a loaded match may have other Rules.
type Settings struct {
	Rules
	Controls
}

// Rules is the simulation resource that holds every setting that can change a match.
type Rules struct {
	Players  int  `toml:"players" comment:"From 1 to 64"`
	Watch    bool `toml:"watch" comment:"Leave every seat to the computer"`
	Cheats   bool `toml:"cheats" comment:"Allow the cheat keys"`
	TickRate int  `toml:"tick_rate" colonnade:"limits=30,240" comment:"Steps of the simulation in a second"`

	Match     MatchRules     `toml:"match"`
	Collector CollectorRules `toml:"collector"`
	Bounty    BountyRules    `toml:"bounty"`
	Computer  ComputerRules  `toml:"computer"`
	Solver    SolverRules    `toml:"solver"`
}

// MatchRules sets a match's length, goal and size. In smaller Bounds, 64 collectors would start in a heap.
type MatchRules struct {
	Countdown float32 `toml:"countdown" colonnade:"limits=0,60" comment:"Seconds before anything moves"`
	Time      float32 `toml:"time" colonnade:"limits=1,3600" comment:"Seconds of play"`
	Stash     float32 `toml:"stash" colonnade:"limits=1,1e5" comment:"The stash that wins at once"`
	Bounds    float32 `toml:"bounds" colonnade:"limits=50,500" comment:"From the centre of the arena to a stash"`
}

// CollectorRules sets how every collector moves, and what it carries.
type CollectorRules struct {
	Speed    float32 `toml:"speed" comment:"Units a second"`
	TurnRate float32 `toml:"turn_rate" colonnade:"limits=1,1440" comment:"Degrees a second"`
	Pocket   float32 `toml:"pocket" colonnade:"limits=1,1e5" comment:"The most that it carries"`
	Respawn  float32 `toml:"respawn" colonnade:"limits=0,3600" comment:"Seconds out of play after a crash"`
}

// BountyRules sets how many bounties there are, and what they are like. At a larger Scale, a bounty could be picked up
// from on top of a stash, and never be deposited.
type BountyRules struct {
	Count    int     `toml:"count" colonnade:"limits=0,500"`
	Extra    float32 `toml:"extra" colonnade:"limits=0,10" comment:"More bounties for each player beyond the sixteenth"`
	Respawn  float32 `toml:"respawn" colonnade:"limits=0,3600" comment:"Seconds until the next one comes"`
	Lifetime Range   `toml:"lifetime,inline" colonnade:"limits=0.1,3600" comment:"Seconds"`
	Value    Range   `toml:"value,inline" colonnade:"limits=1,1e5"`
	Scale    Range   `toml:"scale,inline" colonnade:"limits=0.25,4" comment:"Sizes of the poorest and the richest"`
}

// ComputerRules sets how the computer plays. The radar is one convex collider, so its angle must stay under 180°.
type ComputerRules struct {
	Strategies       []Strategy `toml:"strategies" comment:"Shuffled and dealt to the seats: none, first, nearest, richest or balanced"`
	RadarAngle       float32    `toml:"radar_angle" colonnade:"limits=30,170" comment:"Degrees"`
	RadarRange       float32    `toml:"radar_range" colonnade:"limits=5,1000"`
	AvoiderLength    float32    `toml:"avoider_length" colonnade:"limits=1,1000"`
	StashThreshold   float32    `toml:"stash_threshold" colonnade:"limits=0,1" comment:"How full a pocket it takes home"`
	DrifterThreshold float32    `toml:"drifter_threshold" colonnade:"limits=0,1" comment:"The same for the strategy none, which finds bounties only by luck"`
	Caution          float32    `toml:"caution" colonnade:"limits=0,1" comment:"The fraction by which a crash lowers the threshold, until a deposit"`
	WanderStay       float32    `toml:"wander_stay" colonnade:"limits=0,1" comment:"The chance of wandering on for another tick without looking"`
	WanderSteering   float32    `toml:"wander_steering" colonnade:"limits=0,1" comment:"Fractions of the turn rate"`
	SeekSteering     float32    `toml:"seek_steering" colonnade:"limits=0,1"`
	AvoidSteering    float32    `toml:"avoid_steering" colonnade:"limits=0,1"`
}

// SolverRules sets how much work physics does in a tick.
type SolverRules struct {
	VelocityIterations int `toml:"velocity_iterations" colonnade:"limits=1,100"`
	PositionIterations int `toml:"position_iterations" colonnade:"limits=1,100"`
}

// Range is the numbers from Min to Max.
type Range struct {
	Min float32 `toml:"min"`
	Max float32 `toml:"max"`
}

// At returns the number at a fraction of the way through the range.
func (r Range) At(fraction float32) float32 { return r.Min + (r.Max-r.Min)*fraction }

func (r Range) String() string { return fmt.Sprintf("%v to %v", r.Min, r.Max) }

// Controls holds the settings that cannot change a match.
type Controls struct {
	Effects    bool       `toml:"effects" comment:"Lights, glow, sparks and shaking"`
	ShowSpawns bool       `toml:"show_spawns" comment:"Mark where collectors and bounties appear"`
	Address    string     `toml:"address" comment:"Where the menu hosts a network game"`
	Window     WindowSize `toml:"window" comment:"The size at which it opens, in points"`
	Keys       Keys       `toml:"keys"`
}

// WindowSize is a width and a height, in points.
type WindowSize struct {
	Width  int `toml:"width" colonnade:"limits=120,8192"`
	Height int `toml:"height" colonnade:"limits=120,8192"`
}

func defaults() Settings {
	return Settings{
		Rules: Rules{
			Players:   8,
			Cheats:    true,
			TickRate:  usualTickRate,
			Match:     MatchRules{Countdown: 3, Time: 90, Stash: 250, Bounds: 75},
			Collector: CollectorRules{Speed: 37.5, TurnRate: 360, Pocket: 100, Respawn: 3},
			Bounty: BountyRules{
				Count:    12,
				Extra:    0.5,
				Respawn:  2,
				Lifetime: Range{Min: 4, Max: 7},
				Value:    Range{Min: 5, Max: 30},
				Scale:    Range{Min: 1, Max: 3},
			},
			Computer: ComputerRules{
				Strategies: []Strategy{Balanced, Nearest, Richest, First, Balanced, Nearest, Richest, None},
				RadarAngle: 120, RadarRange: 25, AvoiderLength: 18.75,
				StashThreshold: 0.8, DrifterThreshold: 0.05, Caution: 0.5,
				WanderStay: 0.5, WanderSteering: 0.5, SeekSteering: 1, AvoidSteering: 1,
			},
			Solver: SolverRules{VelocityIterations: 4, PositionIterations: 3},
		},
		Controls: Controls{
			Effects: true,
			Address: ":7777",
			Window:  WindowSize{Width: designSize + boardWidth, Height: designSize}, // a square arena, and the scoreboard beside it
			Keys:    defaultKeys(),
		},
	}
}

// validate checks what the fields' limits cannot say. The checks take pointers, from which the launcher finds the
// setting's name.
func (s *Settings) validate() error {
	return cmp.Or(
		launcher.InRange(&s.Players, 1, engine.MaxSeats),
		launcher.InRange(&s.Collector.Speed, 1, maxStepDistance*usualTickRate),
		s.Collector.validateSpeed(s.TickRate),
		s.Bounty.Lifetime.validate(),
		s.Bounty.Value.validate(),
		s.Bounty.Scale.validate(),
		notEmpty(&s.Computer.Strategies),
		s.Keys.validate(),
	)
}

// validateSpeed refuses a speed that physics cannot reach at the tick rate.
func (c *CollectorRules) validateSpeed(tickRate int) error {
	if most := maxStepDistance * float32(tickRate); c.Speed > most {
		return launcher.Invalid(&c.Speed, fmt.Sprintf("at most %v while tick_rate is %d", most, tickRate))
	}
	return nil
}

func (r *Range) validate() error {
	if r.Min > r.Max {
		return launcher.Invalid(r, "a range whose min is at most its max")
	}
	return nil
}

func notEmpty[T any](list *[]T) error {
	if len(*list) == 0 {
		return launcher.Invalid(list, "a list of one or more")
	}
	return nil
}
