package main

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func TestTheDefaultMatchIsAHumanAndSevenComputersAroundACircle(t *testing.T) {
	g := start(t, newApp(engine.Options{}))
	g.Step(1)
	equal(t, "walls, stashes, collectors, bounties and brains",
		[5]int{len(all[Wall](g)), len(all[Stash](g)), len(all[Player](g)), len(all[Bounty](g)), len(all[Brain](g))}, [5]int{4, 8, 8, 12, 7})
	equal(t, "the driver of seat 0", get[Controller](g, g.collector(0)).Human, 0)
	for seat := range 8 {
		outwards := engine.Direction(float32(seat) * math.Pi / 4)
		near(t, "distance from home", g.at(seat).Sub(outwards.Mul(75)).Len(), 0, 1e-3)
		near(t, "heading, outwards", heading(g.angle(seat)).Dot(outwards), -1, 1e-3)
	}
}

func TestOnlyACrowdGetsMoreBounties(t *testing.T) {
	for players, want := range map[int]int{1: 12, 16: 12, 18: 13, 64: 36} {
		g := start(t, newApp(engine.Options{}, func(r *Rules) { r.Players = players }))
		equal(t, fmt.Sprint("bounties for ", players), len(all[Bounty](g)), want)
	}
}

func TestNothingMovesOrAgesInTheCountdown(t *testing.T) {
	g := start(t, newApp(engine.Options{}))
	g.await(Started)
	before := [2]engine.Vec2{g.at(0), g.at(1)}
	g.Press(0, Forward, TurnLeft)
	equal(t, "ticks of countdown", g.await(Running), 3*second)
	equal(t, "positions", [2]engine.Vec2{g.at(0), g.at(1)}, before)
	equal(t, "the clock", g.match.Clock.Elapsed, 0)
	for _, e := range all[Bounty](g) {
		equal(t, "a bounty's age", get[Lifetime](g, e).Elapsed, 0)
	}
	g.Step(1)
	near(t, "the first move", g.at(0).Sub(before[0]).Len(), 0.625, 0.01)
}

func TestOnlyTheOwnerDeposits(t *testing.T) {
	g := practice(t, 2, 0)
	g.place(0, -65, 0, west)
	g.place(1, 0, 30, north)
	g.Step(1)
	*g.pocket(0) = 40
	g.Press(0, Forward)
	g.StepUntil(second, func() bool { return g.at(0).X < -74.5 })
	equal(t, "pocket and stashes on another's stash", [3]float32{*g.pocket(0), *g.stash(0), *g.stash(1)}, [3]float32{40, 0, 0})
	g.Step(10) // through the wall, and so home
	equal(t, "pocket and stashes at home", [3]float32{*g.pocket(0), *g.stash(0), *g.stash(1)}, [3]float32{0, 40, 0})
}

func TestReachingTheLimitWins(t *testing.T) {
	for _, last := range []float32{50, 90} {
		g := practice(t, 2, 0)
		full := enginetest.Record[StashFull](g.Sim())
		g.bank(1, 100)
		g.bank(1, 100)
		equal(t, "the state at 200", g.state.Current(), Running)
		g.bank(1, last)
		equal(t, "the state", g.state.Current(), Over)
		equal(t, "the outcome", g.match.Outcome, Outcome{1, ByStash})
		equal(t, "the stash", *g.stash(1), 250)
		equal(t, "StashFull", fmt.Sprint(full()), "[{1}]")
	}
}

func TestAtTimeTheLargestStashWinsAndATieIsADraw(t *testing.T) {
	for stashes, winner := range map[[3]float32]int{
		{10, 30, 20}: 1, {10, 10, 20}: 2, {30, 10, 30}: nobody, {0, 0, 0}: nobody,
	} {
		g := practice(t, 3, 0, func(r *Rules) { r.Match.Time = 2 })
		g.place(0, 0, 0, north)
		for seat, amount := range stashes {
			*g.stash(seat) = amount
		}
		*g.pocket(0) = 100 // it does not count
		equal(t, "ticks of play", g.await(Over), 2*second)
		equal(t, fmt.Sprint("the outcome of ", stashes), g.match.Outcome, Outcome{winner, ByTime})
	}
}

func TestTwoStashesFilledInOneTickAreADraw(t *testing.T) {
	g := practice(t, 2, 0, func(r *Rules) { r.Match.Stash = 10 })
	*g.pocket(0), *g.pocket(1) = 10, 20 // both are at home, and about to touch it
	g.await(Over)
	equal(t, "the outcome", g.match.Outcome, Outcome{nobody, ByStash})
}

func TestEachStateGrantsItsOwnRequests(t *testing.T) {
	requests := []any{PauseGame{}, ResumeGame{}, RestartGame{}, QuitGame{}}
	for _, c := range []struct {
		state GameState
		pause bool
		after [4]GameState
	}{
		{Started, false, [4]GameState{Paused, Started, Started, Started}},
		{Started, true, [4]GameState{Paused, Started, Restarted, Terminated}},
		{Running, false, [4]GameState{Paused, Running, Running, Running}},
		{Running, true, [4]GameState{Paused, Running, Restarted, Terminated}},
		{Over, false, [4]GameState{Over, Over, Restarted, Terminated}},
	} {
		for i, request := range requests {
			g := start(t, newApp(engine.Options{}, func(r *Rules) {
				r.Players = 1
				r.Match.Countdown = 0.1
				r.Match.Time = 0.1
			}))
			resumed := enginetest.Record[GameResumed](g.Sim())
			g.await(c.state)
			if c.pause {
				g.send(PauseGame{})
			}
			g.send(request)
			what := fmt.Sprintf("%T in %v, paused %v", request, c.state, c.pause)
			equal(t, what, g.state.Current(), c.after[i])
			equal(t, what+": done", g.Done(), c.after[i] == Terminated)
			equal(t, what+": resumed", len(resumed()) == 1, c.pause && c.after[i] != Paused)
		}
	}
}

func TestRequestsInOneTickFollowEachOther(t *testing.T) {
	g := practice(t, 1, 0)
	for _, step := range []struct {
		requests []any
		want     GameState
	}{
		{[]any{PauseGame{}, ResumeGame{}}, Running},
		{[]any{RestartGame{}, PauseGame{}}, Paused},
		{[]any{ResumeGame{}, PauseGame{}}, Paused},
		{[]any{ResumeGame{}, QuitGame{}}, Running},
	} {
		g.send(step.requests...)
		equal(t, fmt.Sprintf("the state after %#v", step.requests), g.state.Current(), step.want)
		equal(t, "the engine is paused", engine.PauseOf(g.Sim()).On(), step.want != Running)
	}
}

func TestPausesChangeNothingInAMatch(t *testing.T) {
	t.Parallel()
	plain := start(t, newApp(engine.Options{Seed: 4}, watched))
	paused := start(t, newApp(engine.Options{Seed: 4}, watched))
	plain.await(Over)
	for paused.Step(1); paused.state.Current() != Over; paused.Step(7) {
		paused.send(PauseGame{})
		paused.Step(2)
		paused.send(ResumeGame{})
	}
	equal(t, "the result", resultOf(paused.App).String(), resultOf(plain.App).String())
	equal(t, "the clock", paused.match.Clock, plain.match.Clock)
	equal(t, "a position", paused.at(3), plain.at(3))
}

func TestARestartDestroysEachObjectOnceAndStartsAfresh(t *testing.T) {
	app := newApp(engine.Options{Seed: 1})
	created := enginetest.Record[GameObjectCreated](app.Sim())
	destroyed := enginetest.Record[GameObjectDestroyed](app.Sim())
	joined := enginetest.Record[PlayerJoined](app.Sim())
	left := enginetest.Record[PlayerLeft](app.Sim())
	g := start(t, app)
	fresh := resultOf(app).String()
	g.Step(15 * second)
	g.send(PauseGame{}, RestartGame{})

	equal(t, "created, destroyed, joined, left and remaining",
		[5]int{len(created()), len(destroyed()), len(joined()), len(left()), g.Sim().Len()}, [5]int{64, 32, 16, 8, 32})
	for _, event := range created()[:32] {
		equal(t, "destroyed", slices.Contains(destroyed(), GameObjectDestroyed(event)) && !g.Sim().Alive(event.Entity), true)
	}
	equal(t, "the result", resultOf(app).String(), fresh)
	equal(t, "the clock", g.match.Clock.Left(), 90*second)
	equal(t, "ticks until play", g.await(Running), 1+3*second)
}

func TestSpeedFollowsTheClockAndChanceFollowsTheSeed(t *testing.T) {
	play := func(seed uint64, rate time.Duration) (engine.Hash, engine.Vec2) {
		g := start(t, newApp(engine.Options{Seed: seed}, watched))
		for range 5 * rate {
			if err := g.Frame(time.Second/rate + 1); err != nil {
				t.Fatal(err)
			}
		}
		equal(t, fmt.Sprintf("ticks in five seconds at %d frames a second", rate), g.Ticks(), 5*second)
		return g.Hash(), g.at(0)
	}
	slow, here := play(1, 30)
	fast, _ := play(1, 144)
	_, there := play(2, 30)
	equal(t, "the state at another frame rate", fast, slow)
	equal(t, "another seed plays the same", here == there, false)
}
