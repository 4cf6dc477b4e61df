//go:build !js && !noinspector

package inspect_test

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

func TestPauseStepAndSpeed(t *testing.T) {
	r, _ := newOrchard(t)
	r.time("pause")
	r.ticks(5)
	r.time("step")
	equal(t, "ticks after a step", r.app.Ticks(), 1)
	ask[any](r, "time", args{"action": "speed", "speed": 0.5})
	r.app.SetTimeScale(0.5)
	r.time("play")
	r.ticks(41)
	equal(t, "ticks at half of half speed", r.app.Ticks(), 11)
	equal(t, "the game's own scale", r.app.TimeScale(), 0.5)
	r.refused("time", args{"action": "speed", "speed": 1000}, "the speed must be")
	r.time("pause")
	r.Close()
	r.app.SetTimeScale(1)
	r.ticks(3)
	equal(t, "ticks after closing", r.app.Ticks(), 14)
}

// TestEveryMomentComesBackExactly plays, edits, undoes and branches at random, against a list of hashes.
func TestEveryMomentComesBackExactly(t *testing.T) {
	for name, budget := range map[string]int{"many keyframes": 0, "few keyframes": 400 << 10} {
		t.Run(name, func(t *testing.T) {
			app, _ := orchard()
			r := newRig(t, app, inspect.Options{History: budget})
			random := rand.New(rand.NewPCG(1, 2))
			hashes := []engine.Hash{r.hash()}
			undos := []string{""}
			for range 590 { // nearly all that is kept
				r.ticks(1)
				hashes = append(hashes, r.hash())
				undos = append(undos, "")
			}
			movedOn := false
			for range 150 {
				s := r.status()
				picker := engine.ReadResource[Harvest](r.world).Picker
				movedOn = movedOn || s.First > 0
				switch n := random.IntN(10); {
				case n < 3:
					to := s.First + random.IntN(s.Last-s.First+1)
					if random.IntN(3) > 0 {
						to = max(to, s.Last-20)
					}
					s = r.seek(to)
					if s.Position != to || r.hash() != hashes[to] || s.Undo != undos[to] {
						t.Fatalf("at %d, the status is %+v, and the hash %v; want %q and %v", to, s, r.hash(), undos[to], hashes[to])
					}
					continue
				case n == 3 && r.world.Alive(picker):
					r.set(picker, "Position.Y", strconv.Itoa(random.IntN(99)))
				case n == 4 && r.world.Alive(picker):
					r.edit([]string{"clone", "despawn"}[random.IntN(2)], picker, nil)
				case n < 6 && s.Undo != "":
					r.undo()
				default:
					r.time("play")
					hashes = hashes[:s.Position+1]
					undos = undos[:s.Position+1]
					for range 1 + random.IntN(80) {
						app.Feed(0, engine.Input{Held: engine.Actions(random.IntN(2)), Stick: engine.Vec2{X: float32(random.IntN(2))}})
						if random.IntN(20) == 0 {
							app.Command(0, Shake{1})
						}
						r.ticks(1)
						hashes = append(hashes, r.hash())
						undos = append(undos, s.Undo)
					}
					continue
				}
				hashes = append(hashes[:s.Position], r.hash())
				undos = append(undos[:s.Position], r.status().Undo)
			}
			equal(t, "the range has moved on", movedOn, true)
		})
	}
}

func TestTheLastTenSecondsAreKept(t *testing.T) {
	r, _ := newOrchard(t)
	r.ticks(1400)
	then := r.hash()
	r.ticks(600)
	if s := r.seek(0); s.First != 1400 || s.Position != 1400 || s.Last != 2000 || !s.Paused || r.hash() != then {
		t.Errorf("the far end is %+v", s)
	}
	equal(t, "the future after a step", r.time("step").Last, 2000)
	r.time("play")
	r.ticks(1)
	equal(t, "the future after playing", r.status().Last, 1402)
}

func TestAWorldOverTheBudgetRunsWithoutHistory(t *testing.T) {
	app, picker := orchard()
	r := newRig(t, app, inspect.Options{History: 100})
	r.ticks(20)
	r.set(picker, "Basket.Apples", "0")
	r.undo()
	if s := r.seek(0); s.First != 20 || app.Ticks() != 20 || !strings.Contains(s.NoHistory, "two copies of the world") {
		t.Errorf("the status is %+v", s)
	}
	equal(t, "the apples", valueOf[Basket](r, picker).Apples, 20)
}

func TestAQuickLoadStartsTheHistoryAgain(t *testing.T) {
	r, picker := newOrchard(t)
	var saved engine.Snapshot
	if err := saved.Take(r.app); err != nil {
		t.Fatal(err)
	}
	r.ticks(30)
	r.set(picker, "Basket.Apples", "0")
	if err := saved.Restore(r.app); err != nil {
		t.Fatal(err)
	}
	r.ticks(5)
	if s := r.seek(0); s.Last-s.First != 5 || s.Undo != "" || r.app.Ticks() != 0 {
		t.Errorf("at tick %d, the status is %+v", r.app.Ticks(), s)
	}
}

func TestAFailedTickIsTakenBack(t *testing.T) {
	app, picker := orchard()
	var logged []string
	r := newRig(t, app, inspect.Options{Log: func(message string) { logged = append(logged, message) }})
	r.ticks(10)
	r.edit("move", picker, args{"at": engine.Vec2{X: abyss}})
	edited := r.hash()
	r.ticks(5)
	if s := r.status(); !s.Paused || !strings.Contains(s.Failure, "the picker is nowhere") || r.hash() != edited || len(logged) != 1 {
		t.Fatalf("the status is %+v, and the log %q", s, logged)
	}
	r.undo()
	equal(t, "the failure", r.time("play").Failure, "")
	r.ticks(5)
	equal(t, "the apples", valueOf[Basket](r, picker).Apples, 15)
}

func TestAFailureThatNobodySeesEndsTheGame(t *testing.T) {
	r, _ := newOrchard(t)
	r.world.Spawn(Basket{}, engine.Position{X: abyss})
	if err := r.Frame(r.app.Period()); err == nil {
		t.Error("the failure was not returned")
	}
}

func TestTheEndWaitsForAnOpenPage(t *testing.T) {
	app, _ := orchard()
	r := newRig(t, app, inspect.Options{Over: func() bool { return app.Ticks() >= 10 }})
	r.ticks(9)
	equal(t, "done before the end", r.Done(), false)
	leave := r.attend()
	ask[any](r, "time", args{"action": "speed", "speed": -1})
	r.until(func() bool { return app.Ticks() >= 10 })
	if s := r.status(); !s.Over || app.Ticks() != 10 || r.Done() {
		t.Errorf("at tick %d, the status is %+v", app.Ticks(), s)
	}
	leave()
	r.until(r.Done)
}

func TestEditsAndRewindsAreRecorded(t *testing.T) {
	app, picker := orchard()
	var file bytes.Buffer
	recorder := must(replay.Record(app, &file, replay.Header{}, replay.Options{HashEvery: 1}))
	r := newRig(t, app, inspect.Options{})
	app.Feed(0, engine.Input{Held: 1})
	r.ticks(20)
	r.set(picker, "Basket.Apples", "1000")
	r.ticks(20)
	r.edit("clone", picker, nil)
	r.ticks(20)
	r.seek(45)
	r.refused("edit", r.field(picker, "Position.X", strconv.Itoa(abyss)), "would fail")
	r.edit("move", picker, args{"at": engine.Vec2{X: abyss}})
	r.time("play")
	r.ticks(1)
	equal(t, "a tick has failed", r.status().Failure != "", true)
	r.undo()
	r.time("play")
	r.ticks(20)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}

	again, _ := orchard()
	player := must(must(replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))).Play(again))
	p := newRig(t, again, inspect.Options{Replay: player})
	p.ticks(81)
	equal(t, "the replay's end", p.hash(), r.hash())
	p.refused("edit", p.field(picker, "Basket.Apples", "0"), "409 the game cannot be changed: a replay is playing")
	p.seek(30)
	equal(t, "the apples, after a seek in the replay", valueOf[Basket](p, picker).Apples, 1010)
}

func TestANetworkGameIsOnlyWatched(t *testing.T) {
	r, picker := newOrchard(t)
	r.ticks(5)
	level := must(r.request("GET", "/api/level", nil))
	r.time("pause")
	var timeline *engine.Timeline
	timeline = must(engine.NewTimeline(r.app, func(inputs []engine.Input) error { return timeline.Confirm(inputs) }))
	r.ticks(5)
	equal(t, "ticks", r.app.Ticks(), 10)
	r.refused("edit", r.field(picker, "Basket.Apples", "0"), "over the network")
	r.refused("edit", args{"op": "switch", "system": 1}, "over the network")
	for _, action := range []string{"pause", "seek", "step", "quit"} {
		r.refused("time", args{"action": action}, "over the network")
	}
	if _, err := r.request("POST", "/api/level", level); err == nil || r.world.Len() != 1 {
		t.Error("a level was let in")
	}
	equal(t, "what is listed", ask[listing](r, "entities", args{"limit": 5}).names(), "Picker")
}
