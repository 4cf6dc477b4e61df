package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file holds the cheats, which are commands to the simulation. Each seat has a collector, the vehicle that picks
// up prizes called bounties. The cheats move a human to another seat's collector, or kill things, which then respawn. A
// command's sender is the seat that it came from, and the constant nobody stands for no seat.

// cheats is the set of the systems that handle cheats. It is off unless the rules allow them.
const cheats engine.Set = "cheats"

// The cheats are commands.
type (
	// TakeControl gives the sender its own seat's collector, unless it drives one already.
	TakeControl struct{}
	// ReleaseControl hands the sender's collector to a fresh computer player.
	ReleaseControl struct{}
	// ShiftControl moves the sender on by some seats, wrapping around.
	ShiftControl struct{ By int }

	// KillCollectors kills every collector. Unlike a crash, it does not empty their pockets.
	KillCollectors struct{}
	// KillBounties kills every bounty.
	KillBounties struct{}
)

// seatChange is a command that moves a human from one collector to another.
type seatChange interface {
	// target returns the seat of the collector to move to, given that of the one that the sender drives now.
	// Either may be nobody.
	target(sender, from, players int) int
}

func (TakeControl) target(sender, from, _ int) int {
	if from == nobody {
		return sender
	}
	return from
}

func (ReleaseControl) target(_, _, _ int) int { return nobody }

func (c ShiftControl) target(_, from, players int) int {
	if from == nobody {
		return nobody
	}
	return (from + c.By%players + players) % players // adding players keeps the sum from being negative
}

// changeSeats moves humans between collectors. Only the Controller components record who drives which: a
// Controller's Human is the seat of the person who drives that collector, or nobody if the computer does.
func changeSeats(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s)
	changes := engine.CommandsOf[seatChange](s)
	collectors := archetype.NewQuery2[Player, Controller](s, archetype.Read[Player]())
	possessed := engine.NewWriter[Possessed](s)
	equip := engine.SendTo(s, equipComputers) // which adds or removes a collector's AI, to match its Controller
	return func() {
		for sender, change := range changes.All() {
			var controllers [engine.MaxSeats]*Controller // by the collector's own seat
			from := nobody
			for row := range collectors.Rows() {
				player, controller := row.Get()
				equip.Send(row.Entity())
				controllers[player.Seat] = controller
				if controller.Human == sender {
					from = player.Seat
				}
			}

			to := change.target(sender, from, rules.Players)
			if to != nobody {
				if controllers[to] == nil || controllers[to].Human != nobody {
					continue // there is no such collector, or it is taken
				}
				controllers[to].Human = sender
				controllers[to].Turn = 0 // forgets the turn key of its last human driver
				possessed.Send(Possessed{to})
			}
			if from != nobody {
				controllers[from].Human = nobody
			}
		}
	}
}

// killOnCommand carries out KillCollectors and KillBounties, during play.
func killOnCommand(s *engine.System) func() {
	killCollectors := engine.CommandsOf[KillCollectors](s)
	killBounties := engine.CommandsOf[KillBounties](s)
	collectors := archetype.NewQuery3[Respawn, Player, engine.Position](s, archetype.Read[engine.Position]())
	bounties := archetype.NewQuery1[Respawn](s, archetype.With[Bounty]())
	crashed := engine.NewWriter[Crashed](s)
	return func() {
		for range killCollectors.All() {
			for row := range collectors.Rows() {
				life, player, position := row.Get()
				if life.Kill() {
					player.Deaths++
					crashed.Send(Crashed{Seat: player.Seat, At: position.Vec()})
				}
			}
		}
		for range killBounties.All() {
			for life := range bounties.All() {
				life.Kill()
			}
		}
	}
}
