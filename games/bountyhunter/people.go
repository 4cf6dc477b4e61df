package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// People is the resource that says which seats people have in a network game. It outlasts restarts.
type People struct {
	Online bool
	Seats  [engine.MaxSeats]bool
}

// seatPeople is all that the rules know of the network. Those who come get their collectors, and the
// computer gets the rest.
func seatPeople(s *engine.System) func() {
	people := engine.Own[People](s)
	cheating := engine.SwitchOf(s, cheats)
	seated := engine.CommandsOf[engine.Seated](s)
	unseated := engine.CommandsOf[engine.Unseated](s)
	collectors := archetype.NewQuery2[Player, Controller](s, archetype.Read[Player]())
	equip := engine.SendTo(s, equipComputers)
	return func() {
		for seat := range seated.All() {
			people.Online = true
			people.Seats[seat] = true
			cheating.Turn(false)
		}
		for seat := range unseated.All() {
			people.Seats[seat] = false
		}
		for row := range collectors.Rows() {
			player, controller := row.Get()
			human := nobody
			if people.Seats[player.Seat] {
				human = player.Seat
			}
			if controller.Human != human {
				controller.Human = human
				controller.Turn = 0
				equip.Send(row.Entity())
			}
		}
	}
}
