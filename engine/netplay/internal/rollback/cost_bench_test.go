package rollback

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// fickle returns a player who changes input in the given percentage of ticks. Each change makes one guess wrong.
func fickle(percent int) func(seat int, tick uint64) engine.Input {
	return func(seat int, tick uint64) engine.Input {
		changes := (tick + 17*uint64(seat)) * uint64(percent) / 100
		return engine.Input{Held: engine.Actions(changes % 16)}
	}
}

// scene is a world for the benchmark. The engine moves its movers. If they steer, a system turns each in every tick too.
type scene struct {
	name           string
	movers, static int
	steer          bool
}

// system returns the scene's system, which adds each of its runs to *runs.
func (c scene) system(runs *int) func(*engine.System) func() {
	return func(s *engine.System) func() {
		movers := archetype.NewSpawner2[engine.Position, engine.Velocity](s)
		static := archetype.NewSpawner1[engine.Position](s)
		steering := archetype.NewQuery2[engine.Position, engine.Velocity](s, archetype.Read[engine.Position]())
		return func() {
			*runs++
			if s.Ticks() == 1 {
				random := rand.New(rand.NewPCG(1, 2))
				for range c.movers {
					movers.Spawn(engine.Position{X: random.Float32(), Y: random.Float32()}, engine.Velocity{X: 1})
				}
				for range c.static {
					static.Spawn(engine.Position{X: random.Float32()})
				}
			}
			if !c.steer {
				return
			}
			for at, velocity := range steering.All() {
				sin, cos := math.Sincos(math.Atan2(float64(at.X), float64(-at.Y)))
				*velocity = engine.Velocity{X: float32(cos), Y: float32(sin)}
			}
		}
	}
}

// BenchmarkPlayedTick plays a match of two on the simulated network, with 150 ms of round trip, jitter and loss. It
// reports all that a peer spends on a tick of the match, snapshots and hashes included, how often the tick is run, and
// the ratio of that cost to the same tick's in a local game.
func BenchmarkPlayedTick(b *testing.B) {
	for _, c := range []scene{
		{name: "100-steering", movers: 100, steer: true},
		{name: "10k-steering", movers: 10_000, steer: true},
		{name: "100k-steering", movers: 100_000, steer: true},
		{name: "100k-drifting", movers: 100_000},
		{name: "100k-static", movers: 1000, static: 100_000, steer: true},
	} {
		for _, percent := range []int{0, 2, 20} {
			b.Run(fmt.Sprintf("%s/wrong=%d", c.name, percent), func(b *testing.B) { benchmarkMatch(b, c, percent, "") })
		}
		for _, observer := range []string{"recorded", "observed"} {
			b.Run(c.name+"/wrong=0/"+observer, func(b *testing.B) { benchmarkMatch(b, c, 0, observer) })
		}
	}
}

// benchmarkMatch plays one case. Its ticks are "recorded" as a replay, "observed" by an ordinary tick observer, or neither.
func benchmarkMatch(b *testing.B, c scene, percent int, observer string) {
	runs := 0
	w := newWorld(b, 1, foul)
	w.unobserved = observer != "observed"
	w.extra = c.system(&runs)
	w.config.Source = fickle(percent)
	start := time.Now()
	w.config.Clock = func() time.Duration { return time.Since(start) }
	w.match(2)
	for _, p := range w.peers {
		if observer == "recorded" {
			recorder, err := replay.Record(p.app, io.Discard, replay.Header{}, replay.Options{})
			must(b, err)
			b.Cleanup(func() { must(b, recorder.Close()) })
		}
	}
	w.until("the warm-up", func() bool { return w.host.app.Ticks() > 30 })

	local := engine.New(engine.Options{Seed: 1, Workers: 1})
	local.Add(engine.Update, fold)
	local.Add(engine.PostUpdate, c.system(new(int)))
	must(b, local.Tick())

	played := func() uint64 { return w.peers[0].app.Ticks() + w.peers[1].app.Ticks() }
	first := played()
	runs = 0
	var online, offline time.Duration
	const localTicks = 10
	for b.Loop() {
		began := time.Now()
		w.pass(time.Second)
		middle := time.Now()
		for range localTicks {
			must(b, local.Tick())
		}
		online += middle.Sub(began)
		offline += time.Since(middle)
	}
	ticks := float64(played() - first)
	b.ReportMetric(float64(online)/ticks, "ns/op")
	b.ReportMetric(float64(runs)/ticks, "runs/tick")
	b.ReportMetric(float64(online)/ticks/(float64(offline)/float64(localTicks*b.N)), "ratio")
}
