package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// humans returns the seats that people drive, having checked that the computer drives the rest.
func (g *rig) humans() string {
	g.t.Helper()
	var seats []int
	for seat := range len(all[Player](g)) {
		e := g.collector(seat)
		human := get[Controller](g, e).Human
		equal(g.t, "it has a brain", get[Brain](g, e) != nil, human == nobody)
		if human != nobody {
			seats = append(seats, human)
		}
	}
	return fmt.Sprint(seats)
}

func (g *rig) order(seat int, command any) {
	g.Command(seat, command)
	g.Step(2)
}

func TestSeatsGoToTheComputerAndBack(t *testing.T) {
	g := start(t, newApp(engine.Options{Seed: 1}, quiet(4, 0)))
	g.Command(1, engine.Seated{})
	g.Command(3, engine.Seated{})
	g.await(Running)
	equal(t, "people at the start", g.humans(), "[1 3]")

	g.order(3, PauseGame{})
	g.order(3, QuitGame{})
	equal(t, "the state after one player's quit", g.state.Current(), Paused)
	g.order(3, engine.Unseated{})
	equal(t, "the state once they have gone", g.state.Current(), Running)
	equal(t, "people then", g.humans(), "[1]")

	g.order(1, ShiftControl{By: 1})
	g.order(3, engine.Seated{})
	equal(t, "people after a cheat and a return", g.humans(), "[1 3]")
	g.order(1, PauseGame{})
	g.order(1, RestartGame{})
	g.await(Running)
	equal(t, "people after a restart", g.humans(), "[1 3]")
}

func TestAWindowShowsItsOwnSeatAndPausesNobodyByMinimising(t *testing.T) {
	for _, seat := range []int{2, netplay.NoSeat} {
		g := presented(t, quiet(4, 0))
		*engine.Resource[netplay.Status](g.View()) = netplay.Status{Online: true, Playing: true, Seat: seat}
		g.Command(0, engine.Seated{})
		g.Command(2, engine.Seated{})
		g.await(Running)
		engine.Resource[render.Screen](g.View()).Minimized = true
		g.tap(input.KeyW)
		equal(t, "the state", g.state.Current(), Running)
		if err := g.Frame(0); err != nil {
			t.Fatal(err)
		}
		for i, h := range engine.ReadResource[Hunters](g.View()).Seats {
			equal(t, "it is called You", h.Name == "You", i == seat)
		}
	}
}

func TestAMatchThatTheHostHasEndedLeadsToALocalOne(t *testing.T) {
	for state, button := range map[GameState]string{Running: "Leave", Over: "Play again"} {
		g := presented(t, quiet(2, 0), func(r *Rules) { r.Match.Time = 1 })
		leaves := enginetest.Record[launcher.Leave](g.View())
		g.await(state)
		*engine.Resource[netplay.Status](g.View()) = netplay.Status{Online: true, Playing: true, Ended: true}
		g.Step(2)
		g.click(button)
		equal(t, "requests to leave", len(leaves()), 1)
	}
}

func TestTheLobbysCodeCanBeCopied(t *testing.T) {
	g := presented(t, quiet(2, 0))
	*engine.Resource[netplay.Status](g.View()) = netplay.Status{Online: true, Hosting: true, Code: "127.0.0.1:1/abc"}
	g.Step(2)
	g.click("Copy the code")
	equal(t, "the clipboard", engine.Resource[input.Claim](g.View()).Requests().Clipboard, "127.0.0.1:1/abc")
}

func TestANetworkGamesSaveIsPlayedAlone(t *testing.T) {
	g := presented(t, quiet(4, 0))
	g.Command(1, engine.Seated{})
	g.Command(2, engine.Seated{})
	g.await(Running)
	g.Step(2)
	equal(t, "people", g.humans(), "[0]")
	g.tap(input.KeyP)
	g.tap(input.KeyQ)
	equal(t, "it has quit", g.Done(), true)
}

// BenchmarkRollback plays ten seconds of a 16-player match twice, in turns of eight ticks. One game only runs
// them. The other does what a peer does on a wrong guess: it restores its snapshot, runs the tick whose input has
// come, takes a snapshot, and runs seven more. The ratio of their times is rollback/ticks.
func BenchmarkRollback(b *testing.B) {
	const depth, first, last = 8, 8 * second, 18 * second
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	var apps [2]*engine.App
	for i := range apps {
		apps[i] = newApp(engine.Options{Seed: 1, Workers: 1}, watched, func(r *Rules) { r.Players = 16 })
		for range first {
			check(apps[i].Tick())
		}
	}
	plain := apps[0]
	shared := apps[1]
	var beginning, confirmed engine.Snapshot
	check(beginning.Take(plain))
	run := func(app *engine.App, ticks int) {
		for range ticks {
			check(app.Tick())
		}
	}

	// Each round's ticks follow the last's, so that the plain game never restores, and both run just the same ticks.
	var took [2]time.Duration
	sides := [2]func(){
		func() { run(plain, depth) },
		func() {
			check(confirmed.Restore(shared))
			run(shared, 1)
			check(confirmed.Take(shared))
			run(shared, depth-1)
		},
	}
	for round := 0; b.Loop(); round++ {
		if plain.Ticks() >= last {
			check(beginning.Restore(plain))
			check(beginning.Restore(shared))
		}
		check(confirmed.Take(shared))
		run(shared, depth) // the wrong guess
		for turn := range sides {
			i := (round + turn) % 2 // each goes first as often
			began := time.Now()
			sides[i]()
			took[i] += time.Since(began)
		}
		if shared.Ticks() != plain.Ticks() {
			b.Fatalf("the games are at ticks %d and %d", plain.Ticks(), shared.Ticks())
		}
	}
	b.ReportMetric(float64(took[0])/float64(b.N), "ticks-ns")
	b.ReportMetric(float64(took[1])/float64(b.N), "ns/op")
	b.ReportMetric(float64(took[1])/float64(took[0]), "rollback/ticks")
}
