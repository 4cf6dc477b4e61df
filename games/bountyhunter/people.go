package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// People is the resource that says which seats are taken by people in a network game. It outlasts restarts.
type People struct {
	Online bool // someone has been seated, so this is a network game, or a save of one
	Seats  [engine.MaxSeats]bool
}

// seatPeople gives each person who joins a network game their seat's collector (its vehicle), and leaves the other
// collectors to the computer. The engine sends the command Seated when a person takes a seat, and Unseated when
// they leave it. The system runs only in ticks that have such a command, so it leaves a local game alone.
func seatPeople(s *engine.System) func() {
	people := engine.Own[People](s)
	cheating := engine.SwitchOf(s, cheats)
	seated := engine.CommandsOf[engine.Seated](s)
	unseated := engine.CommandsOf[engine.Unseated](s)
	collectors := archetype.NewQuery2[Player, Controller](s, archetype.Read[Player]())
	equip := engine.SendTo(s, equipComputers) // which adds or removes a collector's AI, to match its Controller
	return func() {
		for seat := range seated.All() {
			people.Online = true
			people.Seats[seat] = true
			cheating.Turn(false) // a network game allows no cheats
		}
		for seat := range unseated.All() {
			people.Seats[seat] = false
		}

		for row := range collectors.Rows() {
			player, controller := row.Get()
			human := nobody // the seat whose input should drive the collector; with nobody, the computer drives
			if people.Seats[player.Seat] {
				human = player.Seat
			}
			if controller.Human != human {
				controller.Human = human
				controller.Turn = 0 // forgets the last driver's turn key
				equip.Send(row.Entity())
			}
		}
	}
}
