package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/render"
)

func TestTheLauncherMovesFiveATickBetweenItsStops(t *testing.T) {
	g := practice(t)
	g.Tap(0, Left)
	g.Step(2)
	equal(t, "after a tap between ticks", g.launcherX(), 155)
	g.Press(0, Left, Right)
	g.Step(3)
	equal(t, "with both held", g.launcherX(), 170)
	g.Step(60)
	equal(t, "at the right", g.launcherX(), 298)
	g.Release(0, Right)
	g.Step(60)
	equal(t, "at the left", g.launcherX(), 22)
}

func TestTheLoadedBallFollowsAndHitsNothing(t *testing.T) {
	g := practice(t)
	ball := g.loaded()[0]
	cube := g.drop(Green, 170, muzzleY, 0)
	g.Press(0, Right)
	for range 4 {
		g.Step(1)
		equal(t, "its place", *g.at(ball), engine.Position{X: g.launcherX(), Y: muzzleY})
	}
	equal(t, "it has a velocity", has[engine.Velocity](g, ball), false)
	equal(t, "the cube's hit points", get[Health](g, cube).Points, 1)
	g.Tap(0, Fire)
	g.Step(1)
	equal(t, "those in the tick that it is fired", get[Health](g, cube).Points, 0)
}

func TestFiringAddsAVelocityAndLoadsAnotherBall(t *testing.T) {
	g := practice(t)
	ball := g.loaded()[0]
	g.Tap(0, Fire)
	g.Step(1)
	equal(t, "the same ball's velocity", *get[engine.Velocity](g, ball), engine.Velocity{Y: 600})
	equal(t, "loaded balls", len(g.loaded()), 1)
	g.Press(0, Left)
	g.Step(3)
	equal(t, "its x", g.at(ball).X, 160)
	near(t, "its y", g.at(ball).Y, muzzleY+30, 1e-3)
}

func TestFiringRepeatsEveryFifteenTicksHeldOrTapped(t *testing.T) {
	for name, work := range map[string]func(*rig){"held": func(g *rig) { g.Press(0, Fire) }, "tapped": func(g *rig) { g.Tap(0, Fire) }} {
		g := practice(t)
		shots := enginetest.Record[Fired](g.Sim())
		ticks := []int{}
		for range 50 {
			work(g)
			g.Step(1)
			if len(shots()) > len(ticks) {
				ticks = append(ticks, g.round.Ticks)
			}
		}
		equal(t, name, fmt.Sprint(ticks), "[1 16 31 46]")
	}
}

func TestCubesSpawnOnTheBeatAndKeepTheirSpeed(t *testing.T) {
	factors := map[Kind]float32{Green: 1, Red: 1, Orange: 0.6, Purple: 0.4}
	for from, want := range map[int]string{
		0: "[60 120]", 1700: "[1740 1829]", 18000: "[18050 18100]", 53940: "[53971 54000 54030 54060]", 90000: "[90030 90060 90090 90120]",
	} {
		g := start(t, newApp(1, false))
		ticks := []int{}
		speeds := map[archetype.Entity]float32{}
		g.order(Start)
		g.round.Ticks = from
		for range 129 {
			g.Step(1)
			for _, cube := range all[Cube](g) {
				if speeds[cube] == 0 {
					speeds[cube] = (60 + float32(g.round.Ticks)/30) * factors[get[Cube](g, cube).Kind]
					ticks = append(ticks, g.round.Ticks)
					equal(t, "a new cube's y", g.at(cube).Y, 480)
				}
				equal(t, "a cube's velocity", *get[engine.Velocity](g, cube), engine.Velocity{Y: -speeds[cube]})
			}
		}
		equal(t, fmt.Sprint("spawns after ", from), fmt.Sprint(ticks), want)
	}
}

func TestCubesComeByTheirChancesAnywhereWithinReach(t *testing.T) {
	const n = 4000
	g := start(t, newApp(1, false))
	g.order(Start)
	counts := [4]float32{}
	low := float32(160)
	high := float32(160)
	cubes := archetype.NewQuery2[Cube, engine.Position](g.Sim())
	for range n {
		g.round.Ticks = 59
		g.Step(1)
		for cube, at := range cubes.All() {
			counts[cube.Kind]++
			low, high = min(low, at.X), max(high, at.X)
		}
		g.Sim().DespawnAll(cubes)
	}
	for kind, chance := range []float32{Green: 0.4, Red: 0.4, Orange: 0.1, Purple: 0.1} {
		near(t, fmt.Sprint("the share of kind ", kind), counts[kind]/n, chance, 0.025)
	}
	equal(t, "the range of x", [2]float32{low, high}, [2]float32{22, 298})
}

func TestBoxesTouchWithoutTurning(t *testing.T) {
	for offset, hits := range map[engine.Vec2]bool{
		{X: 32}: true, {X: -32}: true, {Y: 32}: true, {Y: -32}: true, {X: 32, Y: 32}: true,
		{X: 32.01}: false, {X: -32.01}: false, {Y: 32.01}: false, {Y: -32.01}: false,
	} {
		g := practice(t)
		cube := g.drop(Purple, 100, 200, 0)
		g.Step(8) // to 45° at the next
		ball := g.hover(100+offset.X, 200+offset.Y)
		g.Step(1)
		equal(t, fmt.Sprint("the ball is gone at ", offset), !g.Sim().Alive(ball), hits)
		equal(t, fmt.Sprint("a point is taken at ", offset), get[Health](g, cube).Points == 2, hits)
	}
}

func TestABallHitsOneCube(t *testing.T) {
	g := practice(t)
	hits := enginetest.Record[Hit](g.Sim())
	a := g.drop(Purple, 90, 200, 0)
	b := g.drop(Purple, 110, 200, 0)
	g.hover(100, 200)
	g.Step(2)
	equal(t, "hit points left, and hits", [2]int{get[Health](g, a).Points + get[Health](g, b).Points, len(hits())}, [2]int{5, 1})
}

func TestEachKindTakesItsHitsAndNoMoreThenExplodesAndScores(t *testing.T) {
	for kind, worth := range map[Kind]int{Green: 1, Red: 1, Orange: 2, Purple: 3} {
		g := practice(t)
		cube := g.drop(kind, 100, 200, 60)
		for range 4 {
			g.hover(100, 200)
		}
		g.Step(2)
		equal(t, "it has a velocity, a collider and an explosion",
			[3]bool{has[engine.Velocity](g, cube), has[Collider](g, cube), has[Explosion](g, cube)}, [3]bool{false, false, true})

		place := *g.at(cube)
		for tick := range 60 {
			equal(t, "the frame", get[render.Animation](g, cube).Frame(), 10*int(kind)+tick/6)
			equal(t, "the place", *g.at(cube), place)
			equal(t, "the score meanwhile", g.round.Score, 0)
			g.Step(1)
		}
		equal(t, "it is there after 60 ticks", g.Sim().Alive(cube), false)
		equal(t, "the score", g.round.Score, worth)
		equal(t, "balls left flying", len(all[Ball](g))-1, 4-worth)
	}
}

func TestWhatLeavesTheFieldIsRemovedAndACubeCostsALife(t *testing.T) {
	g := practice(t)
	ball := g.hover(50, 480)
	cube := g.drop(Red, 250, 0, 0)
	g.Step(1)
	equal(t, "on the edges", fmt.Sprint(g.Sim().Alive(ball), g.Sim().Alive(cube), g.round.Lives), "true true 5")
	g.at(ball).Y, g.at(cube).Y = 480.01, -0.01
	g.Step(2)
	equal(t, "past them", fmt.Sprint(g.Sim().Alive(ball), g.Sim().Alive(cube), g.round.Lives, g.round.Score), "false false 4 0")
}

func TestEachSystemSeesWhatThoseBeforeItDidInTheTick(t *testing.T) {
	g := practice(t)
	cube := g.drop(Green, 100, 15, 600)
	g.hover(100, 30)
	g.Step(63)
	equal(t, "a cube shot in its last tick: alive, lives, score", fmt.Sprint(g.Sim().Alive(cube), g.round.Lives, g.round.Score), "false 5 1")

	g.drop(Green, 100, 5, 600)
	g.hover(100, 20)
	g.Step(63)
	equal(t, "one shot below the field: lives, score", fmt.Sprint(g.round.Lives, g.round.Score), "4 1")

	cube = g.drop(Purple, 100, 470, 0)
	g.hover(100, 485)
	g.Step(1)
	equal(t, "hit points after a ball above the field", get[Health](g, cube).Points, 2)

	g = start(t, newApp(1, false))
	g.order(Start)
	hits := enginetest.Record[Hit](g.Sim())
	for x := float32(leftmost); x < fieldWidth; x += boxSide {
		g.hover(x, 460)
	}
	g.StepUntil(100, func() bool { return len(hits()) > 0 })
	equal(t, "the tick in which the first cube is hit", g.round.Ticks, 60)
}

func TestCubesAndBallsTurnFiveDegreesATick(t *testing.T) {
	g := practice(t)
	spinning := []archetype.Entity{g.hover(50, 300), g.drop(Red, 250, 300, 60), g.loaded()[0]}
	g.Step(9)
	for _, e := range spinning {
		near(t, "the angle", get[engine.Rotation](g, e).Angle, math.Pi/4, 1e-5)
	}
}

func TestTwoCubesOnTheLastLifeEndTheGameOnce(t *testing.T) {
	g := practice(t)
	ends := enginetest.Record[RoundEnded](g.Sim())
	g.round.Lives = 1
	g.drop(Red, 50, 0.5, 60)
	g.drop(Red, 250, 0.5, 60)
	g.drop(Red, 150, 5, 60)
	g.Step(10)
	g.order(Resume)
	g.Step(10)
	equal(t, "ends, lives, ticks of play, over", fmt.Sprint(len(ends()), g.round.Lives, g.round.Ticks, g.round.Over), "1 0 1 true")

	g.order(Start)
	g.Step(1)
	equal(t, "the next round", *g.round, Round{Ticks: 1, Lives: 5})
	equal(t, "its entities", g.Sim().Len(), 2)
}

func TestOnlyTicksOfPlayCount(t *testing.T) {
	g := start(t, newApp(1, false))
	g.order(Pause)
	g.Step(100)
	equal(t, "on the title scene", fmt.Sprint(g.stage(), g.paused(), g.round.Ticks, g.Sim().Len()), fmt.Sprint(Title, false, 0, 0))
	g.order(Start)
	cube := g.drop(Red, 50, 300, 60)
	g.order(Pause)
	g.Press(0, Fire, Left)
	g.Step(100)
	equal(t, "in a pause", fmt.Sprint(g.round.Ticks, g.at(cube).Y, g.launcherX(), g.Sim().Len()), "1 299 160 3")
	g.order(Leave)
	equal(t, "after leaving", fmt.Sprint(g.stage(), g.paused(), g.Sim().Len()), fmt.Sprint(Title, false, 0))
}

func TestTheComputerPlaysWellAndLoses(t *testing.T) {
	for seed := range uint64(3) {
		g := start(t, newApp(seed, true))
		g.Step(60 * second)
		equal(t, "lives after a minute", g.round.Lives, 5)
		g.StepUntil(600*second, func() bool { return g.round.Over })
		equal(t, fmt.Sprintf("a score of %d is over 200", g.round.Score), g.round.Score > 200, true)
	}
}
