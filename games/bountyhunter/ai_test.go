package main

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// crawling keeps a computer player where it is put, to all intents.
func crawling(r *Rules) {
	r.Collector.Speed = 0.01
	r.Collector.TurnRate = 0.01
}

func TestSeekAndAvoid(t *testing.T) {
	up := engine.Vec2{Y: 1}
	for what, c := range map[string]struct{ got, want Helm }{
		"seek ahead":             {seek(up, engine.Vec2{Y: 9}), Helm{1, 0}},
		"seek ahead and right":   {seek(up, engine.Vec2{X: 3, Y: 4}), Helm{0.4, -0.6}},
		"seek left":              {seek(up, engine.Vec2{X: -9}), Helm{0, 1}},
		"seek behind and right":  {seek(up, engine.Vec2{X: 1, Y: -9}), Helm{0, -1}},
		"seek exactly behind":    {seek(up, engine.Vec2{Y: -9}), Helm{0, 1}},
		"seek where it is":       {seek(up, engine.Vec2{}), Helm{1, 0}},
		"avoid head-on":          {avoid(up, engine.Vec2{Y: -1}), Helm{1, -1}},
		"avoid a leader":         {avoid(up, up), Helm{-1, 1}},
		"avoid one going left":   {avoid(up, engine.Vec2{X: -1}), Helm{0, -1}},
		"avoid one going right":  {avoid(up, engine.Vec2{X: 1}), Helm{0, 1}},
		"avoid one coming aside": {avoid(up, engine.Vec2{X: 0.6, Y: -0.8}), Helm{0.8, -0.8}},
	} {
		near(t, what+": speed", c.got.Speed, c.want.Speed, 1e-5)
		near(t, what+": turn", c.got.Turn, c.want.Turn, 1e-5)
	}
}

func TestTheRadarListsItsFanInOrderOfEntry(t *testing.T) {
	g := practice(t, 1, 5, crawling, func(r *Rules) { r.Bounty.Scale = Range{0.25, 0.25} })
	g.place(0, 0, 0, north)
	g.automate(0, None)
	var want []archetype.Entity
	for n, c := range []struct {
		degrees, distance float32
		seen              bool
	}{{0, 24, true}, {0, 26, false}, {58, 20, true}, {-63, 20, false}, {-58, 10, true}} {
		at := heading(c.degrees * degree).Mul(c.distance)
		if e := g.offer(4-n, at.X, at.Y, 10); c.seen {
			want = append(want, e)
		}
		g.Step(2)
	}
	radar := func() string { return fmt.Sprint(get[Radar](g, g.collector(0)).Bounties) }
	equal(t, "the radar", radar(), fmt.Sprint(want))
	get[Respawn](g, want[0]).Kill()
	g.Step(3)
	equal(t, "the radar after a death", radar(), fmt.Sprint(want[1:]))
}

func TestTheAvoiderListsHullsInItsLane(t *testing.T) {
	for at, want := range map[engine.Vec2]int{{Y: 20}: 1, {Y: 21}: 0, {X: 2.8, Y: 10}: 1, {X: -3.2, Y: 10}: 0, {Y: -5}: 0} {
		g := practice(t, 2, 0, crawling)
		g.place(0, 0, 0, north)
		g.place(1, at.X, at.Y, north)
		g.automate(0, None)
		g.Step(2)
		equal(t, fmt.Sprint("threats with a collector at ", at), len(get[Avoider](g, g.collector(0)).Threats), want)
	}
}

func TestEachStrategyChoosesItsOwnBounty(t *testing.T) {
	for strategy, want := range map[Strategy]int{First: 0, Nearest: 1, Richest: 2, Balanced: 3, None: -1} {
		g := practice(t, 1, 4, crawling)
		g.place(0, 0, 0, north)
		g.automate(0, None)
		var bounties []archetype.Entity
		for n, b := range []struct{ x, y, value float32 }{{8, 18, 6}, {0, 6, 5}, {-8, 22, 30}, {-6, 9, 26}} {
			bounties = append(bounties, g.offer(n, b.x, b.y, b.value))
			g.Step(2)
		}
		g.brain(0).Strategy = strategy
		g.Step(30)
		equal(t, "the choice of "+string(strategy), slices.Index(bounties, g.brain(0).Target), want)
	}
}

func TestAComputerPlayerGoesThroughItsTasks(t *testing.T) {
	g := practice(t, 1, 1, func(r *Rules) { r.Computer.WanderStay = 0 })
	g.offer(0, 55, 8, 80)
	g.automate(0, First)
	var tasks []Task
	g.StepUntil(3*second, func() bool {
		tasks = append(tasks, g.brain(0).State.Current)
		return *g.stash(0) == 80
	})
	tasks = slices.Compact(tasks)
	equal(t, "the last tasks", [5]Task(tasks[len(tasks)-5:]), [5]Task{FindBounty, MoveToBounty, BountyCollected, StashBounty, FindBounty})

	g.send(KillCollectors{})
	equal(t, "the task of the dead", g.brain(0).State.Current, Spawned)
}

func TestAComputerPlayerTurnsForAHomeExactlyBehindIt(t *testing.T) {
	g := practice(t, 1, 0)
	g.place(0, 0, 0, west)
	*g.pocket(0) = 90
	g.automate(0, First)
	g.StepUntil(3*second, func() bool {
		if g.at(0).X < -2 {
			t.Fatal("it drives away")
		}
		return *g.stash(0) == 90
	})
}

func TestAComputerPlayerGetsPastOneThatStandsAcrossItsWay(t *testing.T) {
	for _, angle := range []float32{north, south} {
		g := practice(t, 2, 0)
		g.place(0, 0, 0, east)
		g.place(1, 15, 0, angle)
		*g.pocket(0) = 90
		g.automate(0, First)
		g.StepUntil(6*second, func() bool { return *g.stash(0) == 90 })
	}
}

func TestAComputerPlayerWithAnEmptyPocketStopsGoingHome(t *testing.T) {
	g := practice(t, 1, 0)
	g.place(0, 0, 0, east)
	*g.pocket(0) = 90
	g.automate(0, First)
	g.StepUntil(5, func() bool { return g.brain(0).State.Current == StashBounty })
	*g.pocket(0) = 0
	g.Step(1)
	equal(t, "the task", g.brain(0).State.Current, FindBounty)
}

func TestACrashMakesAComputerPlayerBankSooner(t *testing.T) {
	g := practice(t, 1, 0)
	g.automate(0, First)
	goesHome := func() bool {
		g.place(0, 0, 0, north)
		g.Step(2)
		*g.pocket(0) = 45
		g.Step(30)
		return g.brain(0).State.Current == StashBounty
	}
	equal(t, "goes home with 45", goesHome(), false)
	g.send(KillCollectors{})
	g.Step(4 * second)
	equal(t, "goes home with 45 after a death", goesHome(), true)
	g.StepUntil(3*second, func() bool { return *g.pocket(0) == 0 })
	equal(t, "goes home with 45 after a deposit", goesHome(), false)
}

func TestTwentyMatchesAreLivelyAndOpen(t *testing.T) {
	if testing.Short() {
		t.Skip("plays twenty matches")
	}
	t.Parallel()
	seats := 0
	scorers := 0
	winners := map[int]int{}
	scoring := map[Strategy]int{}
	for seed := uint64(1); seed <= 20; seed++ {
		g := start(t, newApp(engine.Options{Seed: seed}, watched))
		g.await(Over)
		result := resultOf(g.App)
		before := scorers
		for seat, score := range result.Players {
			seats++
			if score.Stash > 0 {
				scorers++
				scoring[g.brain(seat).Strategy]++
			}
		}
		equal(t, fmt.Sprint("deposits with seed ", seed), scorers > before, true)
		if result.Winner != nobody {
			winners[result.Winner]++
		}
	}
	t.Logf("%d of %d seats score, by strategy %v; wins by seat %v", scorers, seats, scoring, winners)
	equal(t, "nine in ten score", 10*scorers >= 9*seats, true)
	equal(t, "four seats or more win", len(winners) >= 4, true)
	equal(t, "strategies that score", len(scoring), 5)
}

// playByKeys drives seat 0 for a tenth of a second, as a plain human might: it sees
// the whole arena, has only the three keys, and takes no care to avoid anyone.
func playByKeys(g *rig) {
	const reaction = 6
	at := g.at(0)
	goal := get[Home](g, g.collector(0)).At
	best := float32(0)
	if *g.pocket(0) < min(70, 250-*g.stash(0)) {
		for _, e := range all[Bounty](g) {
			there := get[engine.Position](g, e).Vec()
			if appeal := Balanced.appeal(there.Sub(at).Len(), get[Bounty](g, e).Value); appeal > best && get[Respawn](g, e).Alive() {
				best = appeal
				goal = there
			}
		}
	}
	off := float64(goal.Sub(at).Rotated(-g.angle(0)-math.Pi/2).Angle() / degree)
	turn := TurnLeft
	if off < 0 {
		turn = TurnRight
	}
	g.Release(0, Forward)
	if math.Abs(off) < 60 {
		g.Press(0, Forward)
	}
	// It cannot tap for less than three ticks, which is 18°.
	held := min(int(math.Abs(off)/18+0.5)*3, reaction)
	if held > 0 {
		g.Press(0, turn)
	}
	g.Step(held)
	g.Release(0, turn)
	g.Step(reaction - held)
}

func TestAScriptAtTheKeysCanWinAndCanLose(t *testing.T) {
	if testing.Short() {
		t.Skip("plays twelve matches")
	}
	t.Parallel()
	const matches = 12
	wins := 0
	for seed := range uint64(matches) {
		g := start(t, newApp(engine.Options{Seed: seed}))
		for g.state.Current() != Over {
			playByKeys(g)
		}
		if g.match.Winner == 0 {
			wins++
		}
	}
	t.Logf("it wins %d of %d", wins, matches)
	equal(t, "it wins some and loses some", 0 < wins && wins < matches, true)
}
