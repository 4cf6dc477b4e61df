package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file is the computer player. In the game, cubes fall from the top of the field, and the player moves a launcher
// along the bottom and fires balls straight up at them. The Pilot resource holds the actions that work the launcher.
//
// Lengths are in pixels, with y up. Balls and cubes collide as squares of side boxSide, and a ball is fired from the
// height muzzleY. The launcher moves launcherStep in a tick, and second is the number of ticks in a second.

const (
	// reactionTime is the seconds that the computer takes to notice a cube. The cubes keep getting faster, so this
	// delay makes the computer lose in the end.
	reactionTime = 0.4
	// aimSlack is how far to one side of a cube the computer still fires, in pixels.
	aimSlack = 20
)

// playComputer is the computer player. It goes for the cube that will land first, among those that the balls
// in flight will not destroy. It uses the same three actions as a person.
func playComputer(s *engine.System) func() {
	pilot := engine.Resource[Pilot](s)
	readPosition := archetype.Read[engine.Position]()
	launchers := archetype.NewQuery1[engine.Position](s, readPosition, archetype.With[Launcher]())
	balls := archetype.NewQuery1[engine.Position](s, readPosition, archetype.With[Ball](), archetype.With[engine.Velocity]())
	cubes := archetype.NewQuery3[engine.Position, engine.Velocity, Health](s,
		readPosition, archetype.Read[engine.Velocity](), archetype.Read[Health]())

	// onCourse counts the balls that are flying towards a cube.
	onCourse := func(cube *engine.Position) (n int) {
		for ball := range balls.All() {
			if abs(ball.X-cube.X) <= boxSide && ball.Y < cube.Y {
				n++
			}
		}
		return n
	}
	// choose returns the x of the cube to go for, or the middle of the field if there is none. from is the launcher's x.
	choose := func(from float32) (x float32, found bool) {
		x = float32(fieldWidth / 2)
		soonest := float32(0)
		for row := range cubes.Rows() {
			at, velocity, health := row.Get()
			age := (fieldHeight - at.Y) / -velocity.Y            // seconds since it appeared
			timeLeft := (at.Y - muzzleY + boxSide) / -velocity.Y // seconds until it is too low to hit
			reachable := max(abs(at.X-from)-aimSlack, 0)/(launcherStep*second) <= timeLeft
			worthwhile := age >= reactionTime && reachable && health.Points > onCourse(at)
			if worthwhile && (!found || timeLeft < soonest) {
				x = at.X
				soonest = timeLeft
				found = true
			}
		}
		return x, found
	}
	return func() {
		if !pilot.Computer {
			return
		}
		pilot.Held = 0
		for at := range launchers.All() {
			x, found := choose(at.X)
			switch {
			case x-at.X >= launcherStep:
				pilot.Held = pilot.Held.With(Right)
			case at.X-x >= launcherStep:
				pilot.Held = pilot.Held.With(Left)
			}
			if found && abs(x-at.X) <= aimSlack {
				pilot.Held = pilot.Held.With(Fire)
			}
		}
	}
}
