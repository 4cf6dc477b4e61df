package main

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/render"
)

// This file gathers what the drawing systems need to know about each player, once a frame. A player drives a collector,
// carries the value of its prizes in a pocket, and scores by taking that home to a stash.

// Hunters is the presentation resource that describes each seat in this frame.
type Hunters struct{ Seats []Hunter }

// Hunter is a seat as it is drawn.
type Hunter struct {
	Player     // its Seat, and its counts of pickups and deaths
	Controller // its Human is the seat of the person who drives it, or nobody for the computer
	Name       string
	Color      render.Color

	Home          engine.Vec2 // where its stash is
	At            engine.Vec2 // where the collector is drawn, between its last two ticks
	Angle         float32
	Life          Respawn // whether it is alive, and when it returns
	Pocket, Stash float32 // the value that it carries, and its score
	Possessed     bool    // a cheat took it over, and it has done nothing since
	viewer        int     // the seat of the person at this window
}

// Local reports whether the person at this window drives the collector.
func (h *Hunter) Local() bool { return h.Human == h.viewer && h.Human != nobody }

// Local returns the seat that the person at this window drives, or nil.
func (h *Hunters) Local() *Hunter {
	for i := range h.Seats {
		if h.Seats[i].Local() {
			return &h.Seats[i]
		}
	}
	return nil
}

// prominence returns the strength of a player's trail and lights. That of the person at this window is the
// greatest, and the others' is less in a crowd.
func (h *Hunters) prominence(of *Hunter) float32 {
	switch {
	case of.Local():
		return 1
	case len(h.Seats) > crowdedPlayers:
		return 0.35
	default:
		return 0.75
	}
}

// readHunters fills in Hunters from the simulation, so that the many systems which draw need no queries of
// their own.
func readHunters(s *engine.System) func() {
	hunters := engine.Own[Hunters](s)
	marked := engine.ReadResource[possessedSeats](s)
	motion := engine.NewInterpolator(s)
	collectors := archetype.NewQuery7[Player, Controller, Home, Pocket, Respawn, engine.Position, engine.Rotation](s.Sim())
	stashes := newStashes(s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	return func() {
		n := collectors.Count()
		hunters.Seats = slices.Grow(hunters.Seats[:0], n)[:n]
		for row := range collectors.Rows() {
			player, controller, home, pocket, life, position, rotation := row.Get()
			h := &hunters.Seats[player.Seat]
			h.Player = *player
			h.Controller = *controller
			h.Home = home.At
			h.Pocket = pocket.Amount
			h.Life = *life
			drawn := motion.Place(row.Entity(), engine.Transform{Position: position.Vec(), Angle: rotation.Angle})
			h.At = drawn.Position
			h.Angle = drawn.Angle

			h.Name = seatNames[h.Seat]
			h.Color = seatColor(h.Seat)
			h.Possessed = marked[h.Seat]
			h.viewer = network.Seat
			if h.Local() {
				h.Name = "You"
			}
		}
		for stash := range stashes.All() {
			hunters.Seats[stash.Owner].Stash = stash.Amount
		}
	}
}

// possessedSeats is the presentation resource that says which collectors a cheat has just taken over.
type possessedSeats [engine.MaxSeats]bool

// markPossessed marks a collector from its takeover until its next pickup, deposit or death.
func markPossessed(s *engine.System) func() {
	marked := engine.Own[possessedSeats](s)
	sim := s.Sim()
	possessed := engine.NewReader[Possessed](sim)
	restarts := engine.NewReader[GameRestarted](sim)
	collected := engine.NewReader[Collected](sim)
	deposited := engine.NewReader[Deposited](sim)
	crashed := engine.NewReader[Crashed](sim)
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		for event := range collected.All() {
			marked[event.Seat] = false
		}
		for event := range deposited.All() {
			marked[event.Seat] = false
		}
		for event := range crashed.All() {
			marked[event.Seat] = false
		}
		for event := range possessed.All() {
			marked[event.Seat] = true
		}

		// A new match, a load or a seek clears the marks. drain reports whether there were any events.
		restarted := drain(restarts)
		restored := drain(restores)
		if restarted || restored {
			*marked = possessedSeats{}
		}
	}
}
