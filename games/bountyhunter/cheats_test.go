package main

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// humanSeats lists the seats that humans drive, and checks that just the others have sensors.
func humanSeats(g *rig) string {
	g.t.Helper()
	var seats []int
	for seat := range all[Player](g) {
		e := g.collector(seat)
		sensors := 0
		want := 2
		if colliders := get[physics.ExtraColliders](g, e); colliders != nil {
			sensors = len(*colliders)
		}
		if get[Controller](g, e).Human != nobody {
			seats = append(seats, seat)
			want = 0
		}
		equal(g.t, "sensors", sensors, want)
		equal(g.t, "has a brain", g.brain(seat) != nil, want > 0)
	}
	return fmt.Sprint(seats)
}

func TestControlMovesBetweenSeatsWithoutSpareSensors(t *testing.T) {
	g := start(t, newApp(engine.Options{}, watched, quiet(3, 12)))
	next := ShiftControl{1}
	previous := ShiftControl{-1}
	for i, step := range []struct {
		commands []any
		want     string
	}{
		{[]any{next, ReleaseControl{}}, "[]"},
		{[]any{TakeControl{}}, "[0]"},
		{[]any{previous}, "[2]"},
		{[]any{TakeControl{}}, "[2]"},
		{[]any{next}, "[0]"},
		{[]any{next}, "[1]"},
		{[]any{ReleaseControl{}}, "[]"},
		{[]any{TakeControl{}, ReleaseControl{}}, "[]"},
		{[]any{TakeControl{}, next, next}, "[2]"},
	} {
		g.send(step.commands...)
		equal(t, fmt.Sprint("the human after step ", i), humanSeats(g), step.want)
		g.Step(20)
	}
}

func TestControlIsNotTakenFromAnotherHuman(t *testing.T) {
	g := start(t, newApp(engine.Options{}, quiet(3, 0)))
	g.Command(1, TakeControl{})
	g.Step(1)
	g.send(ShiftControl{1})
	equal(t, "the humans", humanSeats(g), "[0 1]")
	equal(t, "the driver of seat 1", get[Controller](g, g.collector(1)).Human, 1)
}

func TestARestartReturnsTheHumanToItsOwnSeat(t *testing.T) {
	g := start(t, newApp(engine.Options{}, quiet(3, 0)))
	g.await(Running)
	g.send(ShiftControl{1})
	g.send(PauseGame{}, RestartGame{})
	g.Step(1)
	equal(t, "the human after the restart", humanSeats(g), "[0]")
	g.send(ShiftControl{-1})
	equal(t, "the human after a shift", humanSeats(g), "[2]")
}

func TestTheDeadlyCheatsKeepPockets(t *testing.T) {
	g := practice(t, 2, 2)
	g.place(1, 0, 0, north)
	*g.pocket(1) = 40
	g.send(KillCollectors{}, KillBounties{})
	for _, e := range all[Respawn](g) {
		equal(t, "alive", get[Respawn](g, e).Alive(), false)
	}
	equal(t, "the pocket", *g.pocket(1), 40)
}

func TestCheatsCanBeOff(t *testing.T) {
	off := func(r *Rules) { r.Cheats = false }
	fair := start(t, newApp(engine.Options{}, off))
	cheated := start(t, newApp(engine.Options{}, off))
	fair.await(Running)
	cheated.await(Running)
	fair.Step(1)
	cheated.send(ShiftControl{1}, ReleaseControl{}, KillCollectors{}, KillBounties{})
	equal(t, "the state", cheated.Hash(), fair.Hash())
}
