package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/physics"
)

const fullTurn = 2 * math.Pi

func TestSpeedAndTurnRateAreTheSettings(t *testing.T) {
	g := practice(t, 1, 0)
	g.Press(0, Forward)
	g.Step(second)
	g.Release(0, Forward)
	g.Step(second)
	near(t, "x after a second, with no coasting", g.at(0).X, 75-37.5, 0.01)

	g.Press(0, TurnLeft)
	g.Step(10)
	g.Release(0, TurnLeft)
	g.Tap(0, TurnRight)
	g.Step(10)
	near(t, "degrees after ten ticks left and a tap right", (g.angle(0)-west)/degree, 54, 0.01)
}

func TestTheLatestTurnWinsAndItsReleaseRestoresNothing(t *testing.T) {
	for _, c := range []struct {
		first, latest engine.Action
		spin          float32
	}{{TurnLeft, TurnRight, -fullTurn}, {TurnRight, TurnLeft, fullTurn}} {
		g := practice(t, 1, 0)
		g.Press(0, c.first)
		g.Step(2)
		g.Press(0, c.latest)
		g.Step(2)
		near(t, "spin with both held", g.spin(0), c.spin, 1e-4)
		g.Release(0, c.latest)
		g.Step(1)
		equal(t, "spin with the first still held", g.spin(0), 0)
	}
}

func TestKeysReleasedInAPauseDoNotStick(t *testing.T) {
	g := practice(t, 1, 0)
	g.Press(0, Forward, TurnLeft)
	g.Step(5)
	g.send(PauseGame{})
	at := g.at(0)
	angle := g.angle(0)
	g.Release(0, Forward, TurnLeft)
	g.Step(5)
	g.send(ResumeGame{})
	g.Step(5)
	equal(t, "the position", g.at(0), at)
	equal(t, "the angle", g.angle(0), angle)
}

func TestWallsWrapAround(t *testing.T) {
	for _, angle := range []float32{north, west, south, east} {
		g := practice(t, 1, 0)
		wraps := enginetest.Record[Wrapped](g.Sim())
		ahead := heading(angle)
		aside := engine.Direction(angle)
		from := ahead.Mul(70).Add(aside.Mul(20))
		g.place(0, from.X, from.Y, angle)
		*g.pocket(0) = 30
		g.Press(0, Forward)
		g.StepUntil(second, func() bool { return len(wraps()) > 0 })
		near(t, "across the wall", g.at(0).Dot(ahead), -0.95*wraps()[0].From.Dot(ahead), 1e-3)
		near(t, "where that is", g.at(0).Dot(ahead), -72.7, 0.7)
		near(t, "along the wall", g.at(0).Dot(aside), 20, 1e-3)
		near(t, "the heading", heading(g.angle(0)).Dot(ahead), 1, 1e-5)
		g.Step(second)
		near(t, "a second later", g.at(0).Dot(ahead), -72.7+37.5, 0.7)
		equal(t, "the pocket", *g.pocket(0), 30)
	}
}

func TestNobodyLeavesTheArenaAtAnySettings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ bounds, speed float32 }{{50, 120}, {75, 37.5}, {500, 120}} {
		g := start(t, newApp(engine.Options{Seed: 1}, watched, quiet(12, 0), func(r *Rules) {
			r.Match.Bounds = c.bounds
			r.Collector.Speed = c.speed
			r.Collector.Respawn = 0
		}))
		wraps := enginetest.Record[Wrapped](g.Sim())
		collectors := all[Player](g)
		for range 30 * second {
			g.Step(1)
			for _, e := range collectors {
				if at := get[engine.Position](g, e); max(at.X, -at.X, at.Y, -at.Y) > c.bounds+viewMargin {
					t.Fatalf("with %+v, a collector is at %v", c, *at)
				}
			}
		}
		equal(t, "some wrap around", len(wraps()) > 10, true)
	}
}

func TestACrashKillsBothAndTheyReturnHome(t *testing.T) {
	g := practice(t, 2, 0)
	killed := enginetest.Record[GameObjectKilled](g.Sim())
	spawned := enginetest.Record[GameObjectSpawned](g.Sim())
	g.place(0, 0, 0, north)
	g.place(1, 0, 10, south)
	*g.pocket(0), *g.pocket(1) = 30, 60
	g.Press(0, Forward)
	g.StepUntil(second, func() bool { return !g.life(0).Alive() })
	g.Release(0, Forward)
	equal(t, "kills in the tick of the contact", len(killed()), 0)
	g.Step(1)
	equal(t, "kills in the next", len(killed()), 2)
	equal(t, "the body is on", archetype.Of[physics.Body](g.Sim()).Enabled(g.collector(1)), false)

	g.Step(3 * second)
	equal(t, "returns within the delay", len(spawned()), 0)
	g.Step(1)
	equal(t, "returns after it", len(spawned()), 2)
	g.Step(5)
	for seat, score := range resultOf(g.App).Players {
		home := get[Home](g, g.collector(seat))
		equal(t, "the score", score, Score{Deaths: 1})
		near(t, "the way home", g.at(seat).Sub(home.At).Len(), 0, 1e-3)
		near(t, "the heading", heading(g.angle(seat)).Dot(heading(home.Angle)), 1, 1e-5)
	}
}

func TestCollidersMatchTheDrawings(t *testing.T) {
	const margin = 0.1
	for _, gap := range []float32{-margin, margin} {
		touches := gap < 0
		for _, side := range []float32{-1, 1} {
			g := practice(t, 2, 0)
			g.place(0, 0, 0, north)
			g.place(1, side*(3+gap), 0, north)
			g.Step(2)
			equal(t, fmt.Sprintf("wing tips %v apart crash", gap), !g.life(0).Alive(), touches)
		}

		g := practice(t, 1, 1)
		bounty := g.offer(0, 0, 0, 10)
		g.place(0, 0, -(get[Bounty](g, bounty).Size/2 + 1.5 + gap), north)
		g.Step(2)
		equal(t, fmt.Sprintf("a nose %v from a bounty takes it", gap), *g.pocket(0) > 0, touches)

		*g.pocket(0) = 10
		g.place(0, 75-(1.875+1.5+gap), 0, east)
		g.Step(2)
		equal(t, fmt.Sprintf("a nose %v from its stash deposits", gap), *g.stash(0) > 0, touches)
	}
}
