package rollback

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// erratic returns a player who mostly changes nothing, and otherwise one thing, so that each kind of input is at some
// time the only fault of a guess.
func erratic(seed uint64) func(seat int, tick uint64) engine.Input {
	return func(seat int, tick uint64) engine.Input {
		every := func(ticks uint64) *rand.Rand {
			return rand.New(rand.NewPCG(seed<<16|ticks<<8|uint64(seat), (tick+5*uint64(seat))/ticks))
		}
		in := engine.Input{
			Held:    engine.Actions(every(37).IntN(4)),
			Stick:   engine.Vec2{X: every(41).Float32()},
			Pointer: engine.Vec2{Y: every(43).Float32()},
		}
		switch every(1).IntN(50) {
		case 0:
			in.Pressed = 8 // a tap
		case 1:
			in.Commands = []any{chat{Text: fmt.Sprint(tick)}}
		}
		return in
	}
}

// beat is an event of every tick. Its Sum differs after a wrong guess.
type beat struct{ Tick, Sum uint64 }

// spawnByTotal spawns and despawns entities as the input decides, and sends the beats.
func spawnByTotal(s *engine.System) func() {
	sum := engine.ReadResource[total](s)
	spawner := archetype.NewSpawner2[engine.Position, engine.Velocity](s)
	movers := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position]())
	beats := engine.NewWriter[beat](s)
	return func() {
		beats.Send(beat{s.Ticks(), sum.Sum})
		spawner.Spawn(engine.Position{}, engine.Velocity{X: float32(sum.Sum % 97)})
		for row := range movers.Rows() {
			if row.Get().X > 10 {
				s.Despawn(row.Entity())
			}
		}
	}
}

// diary is what an input observer and the presentation have seen of a peer's ticks.
type diary struct {
	inputs map[uint64][]engine.Input
	hashes map[uint64]engine.Hash // of every nth tick
	beats  func() []beat          // that the presentation has heard
}

func keepDiary(t *testing.T, app *engine.App, n uint64) diary {
	d := diary{inputs: map[uint64][]engine.Input{}, hashes: map[uint64]engine.Hash{}}
	d.beats = enginetest.Record[beat](app.Sim())
	due := func([]engine.Input) bool { return app.Ticks()%n == 0 }
	var latest uint64
	app.AddInputObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		tick := app.Ticks() + 1
		if latest != 0 && tick != latest+1 {
			t.Fatalf("tick %d was observed after tick %d", tick, latest)
		}
		latest = tick
		d.inputs[tick] = slices.Clone(inputs)
		reads := due(inputs)
		err := step(inputs)
		if reads {
			d.hashes[tick] = hashOf(t, app)
		}
		return err
	}, due)
	return d
}

// The model is a local game, which plays the input that the host has confirmed. Players come, stall and go at random,
// and the spacing of checkpoints keeps changing.
func TestAnyMatchEqualsALocalGameOfItsInput(t *testing.T) {
	for seed := range uint64(4) {
		w := newWorld(t, seed, []weather{foul, {roundTrip: 40 * time.Millisecond, jitter: 60 * time.Millisecond, loss: 0.2}}[seed%2])
		w.unobserved = true
		w.extra = spawnByTotal
		w.config.Source = erratic(seed)
		w.config.Patience = 300 * time.Millisecond
		w.config.Window = 4 + w.random.IntN(20)
		var now time.Duration
		w.config.Clock = func() time.Duration {
			now += time.Microsecond << w.random.IntN(14)
			return now
		}
		var diaries []diary
		w.present = func(app *engine.App) { diaries = append(diaries, keepDiary(t, app, 1+w.random.Uint64N(40))) }
		anyDelay := func(c *Config) { c.Delay = w.random.IntN(4) }

		w.open(2, true, anyDelay)
		players := []*peer{w.join(false, anyDelay), w.join(false, anyDelay)}
		for range 4 {
			w.pass(time.Duration(600+w.random.IntN(400)) * time.Millisecond)
			switch i := w.random.IntN(len(players)); w.random.IntN(3) {
			case 0:
				players[i].leave()
				players[i] = w.join(false, anyDelay)
			case 1:
				players[i].frozen = true
				w.pass(time.Second)
				players[i].frozen = false
			default:
				w.join(true)
			}
		}
		w.pass(time.Second)
		for _, p := range slices.Backward(w.peers) {
			if !p.done {
				p.leave()
			}
			must(t, p.err)
		}

		local := engine.New(engine.Options{Seed: 1, Workers: 1})
		local.Add(engine.Update, fold)
		local.Add(engine.PostUpdate, w.extra, engine.Named("extra"))
		must(t, local.Start())
		want := []engine.Hash{hashOf(t, local)}
		for tick := range w.host.app.Ticks() {
			must(t, local.Resimulate(diaries[0].inputs[tick+1]))
			want = append(want, hashOf(t, local))
		}
		for i, p := range w.peers {
			diaries[i].hashes[p.app.Ticks()] = hashOf(t, p.app)
			for _, tick := range slices.Sorted(maps.Keys(diaries[i].hashes)) {
				equal(t, fmt.Sprintf("with seed %d, peer %d's hash of tick %d", seed, i, tick), diaries[i].hashes[tick], want[tick])
			}
			for tick, inputs := range diaries[i].inputs {
				equal(t, "a confirmed input", inputs, diaries[0].inputs[tick])
			}
			beats := diaries[i].beats()
			for j, b := range beats {
				equal(t, fmt.Sprintf("with seed %d, the tick of peer %d's next beat", seed, i), b.Tick, beats[0].Tick+uint64(j))
			}
			if len(beats) < len(diaries[i].inputs) {
				t.Fatalf("with seed %d, peer %d heard %d beats in %d ticks", seed, i, len(beats), len(diaries[i].inputs))
			}
		}
		if w.host.Rollbacks < 5 {
			t.Errorf("with seed %d, the host had only %d rollbacks", seed, w.host.Rollbacks)
		}
	}
}
