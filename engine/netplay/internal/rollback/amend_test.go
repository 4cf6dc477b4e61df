package rollback

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// wild moves its second stick and its triggers in every tick.
func wild(seat int, tick uint64) engine.Input {
	random := rand.New(rand.NewPCG(uint64(seat), tick))
	aim := engine.Vec2{X: 2*random.Float32() - 1, Y: 2*random.Float32() - 1}
	return engine.Input{}.WithAnalog(engine.Analog{Aim: aim, LeftTrigger: random.Float32(), RightTrigger: random.Float32()})
}

// readingOneIn returns a system that reads some seat's aim or trigger in about one tick of n. What it reads decides
// what it reads next, so an amendment that hid a real difference would spread.
func readingOneIn(n uint64) func(*engine.System) func() {
	return func(s *engine.System) func() {
		analog := engine.AnalogOf(s)
		sum := engine.Resource[uint64](s)
		return func() {
			*sum = *sum*6364136223846793005 + 1442695040888963407
			seat := int(*sum >> 50 % 3)
			if n > 0 && *sum>>33%n == 0 {
				*sum += uint64(1000 * (1 + analog.Aim(seat).X))
			}
			if n > 0 && *sum>>40%n == 0 {
				*sum += uint64(1000 * analog.RightTrigger(seat))
			}
		}
	}
}

func TestAnalogThatIsNotReadCostsNoRollback(t *testing.T) {
	rollbacks := func(source func(int, uint64) engine.Input) (n []int) {
		w := newWorld(t, 1, weather{roundTrip: 150 * time.Millisecond})
		w.config.LastTick = 200
		w.config.Source = source
		w.extra = readingOneIn(0)
		w.match(3)
		w.agree(w.peers...)
		for _, p := range w.peers {
			n = append(n, p.Rollbacks)
		}
		return n
	}
	equal(t, "the rollbacks", rollbacks(wild), rollbacks(fickle(0)))
}

func TestPeersAndTheirReplaysAgreeOnAnalog(t *testing.T) {
	for _, n := range []uint64{1, 7, 40} {
		for _, dear := range []bool{false, true} {
			t.Run(fmt.Sprint(n, dear), func(t *testing.T) {
				w := newWorld(t, n, foul)
				w.config.LastTick = 200
				w.config.Source = wild
				w.extra = readingOneIn(n)
				if dear {
					w.dearSnapshots()
				}
				w.match(3)
				var file bytes.Buffer
				recorder, err := replay.Record(w.peers[1].app, &file, replay.Header{}, replay.Options{})
				must(t, err)
				w.pass(time.Second)
				w.join(true)
				w.agree(w.peers...) // compares every tick's input too
				must(t, recorder.Close())
				w.checkReplay(file.Bytes())
			})
		}
	}
}

func TestOnlyTheLocalPlayersSeatIsFedHere(t *testing.T) {
	w := newWorld(t, 1, calm)
	var systems []*engine.System
	w.present = func(app *engine.App) {
		app.Add(engine.Draw, func(s *engine.System) func() {
			systems = append(systems, s)
			return func() {}
		})
	}
	w.match(2)
	w.join(true)
	w.pass(time.Second)
	for i, local := range []int{0, 1, wire.NoSeat} {
		for seat := range 3 {
			fed, ok := systems[i].FedSeat(seat)
			equal(t, fmt.Sprint("seat ", seat, " at peer ", i), []any{fed, ok}, []any{0, seat == local})
		}
	}
}
