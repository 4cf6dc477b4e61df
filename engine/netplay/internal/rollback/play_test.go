package rollback

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

func TestAMatchIsWhatItsInputsWouldGiveOffline(t *testing.T) {
	offline := engine.New(engine.Options{Seed: 1})
	offline.Add(engine.Update, fold)
	for tick := uint64(1); tick <= 600; tick++ {
		for seat := range 4 {
			offline.Feed(seat, restless(seat, tick))
			if tick == 1 {
				offline.Command(seat, engine.Seated{})
			}
		}
		must(t, offline.Tick())
	}
	want, err := offline.Hash()
	must(t, err)

	for _, sky := range []weather{calm, foul} {
		w := newWorld(t, 1, sky)
		w.config.LastTick = 600
		w.match(4)
		w.agree(w.peers...)
		got, err := w.host.app.Hash()
		must(t, err)
		equal(t, "the hash", got, want)
		for _, p := range w.peers {
			if sky == foul && (p.Rollbacks < 50 || p.Stalls > 60) {
				t.Errorf("seat %d has %d rollbacks and %d stalls", p.Seat, p.Rollbacks, p.Stalls)
			}
		}
	}
}

// Each seed has its own weather, settings and mishaps.
func TestPeersAgreeWhateverHappens(t *testing.T) {
	seeds := uint64(24)
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(t, seed, calm)
			random := w.random
			milliseconds := func(most int) time.Duration { return time.Duration(random.IntN(most)) * time.Millisecond }
			delay := func(c *Config) { c.Delay = []int{0, 1, 3, MaxDelay}[random.IntN(4)] }
			w.weather = weather{milliseconds(300), milliseconds(80), 0.3 * random.Float64()}
			w.config.Window, w.config.Patience = []int{1, 4, 16, 16, 120}[random.IntN(5)], 200*time.Millisecond+milliseconds(2000)
			guests := 1 + random.IntN(7)
			w.open(guests, random.IntN(4) > 0, delay)
			for range guests {
				w.join(false, delay).speed = 0.97 + 0.06*random.Float64()
			}
			w.until("the start", func() bool { return w.host.Playing })
			for range 12 {
				w.pass(milliseconds(700))
				switch p := w.peers[random.IntN(len(w.peers))]; random.IntN(6) {
				case 0:
					w.join(true)
				case 1:
					p.frozen = !p.frozen
				case 2:
					if p != w.host && !p.done && p.Seat >= 0 {
						p.kill()
						w.join(false, delay)
					}
				default:
					p.player.queue([]any{chat{Text: strings.Repeat("x", random.IntN(1500))}})
				}
			}
			var living []*peer
			for _, p := range w.peers {
				p.frozen = false
				if !p.done {
					living = append(living, p)
				}
			}
			w.until("everyone to play", func() bool {
				return !slices.ContainsFunc(living, func(p *peer) bool { return !p.Playing || p.err != nil })
			})
			last := w.host.known() + 2*maxLead(w.config.Window) + 2*MaxDelay
			for _, p := range living {
				p.LastTick = last
			}
			w.agree(living...)
		})
	}
}

func TestInputDelayThatCoversTheLatencyNeedsNoGuess(t *testing.T) {
	w := newWorld(t, 1, weather{roundTrip: 30 * time.Millisecond})
	w.config.Delay = 8
	w.match(3)
	w.pass(5 * time.Second)
	before := []State{w.peers[0].State, w.peers[1].State, w.peers[2].State}
	w.pass(5 * time.Second)
	for i, p := range w.peers {
		equal(t, "the counts", p.State, before[i])
	}
}

func TestNobodyRunsBeyondTheWindow(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.config.Window = 5
	w.match(3)
	furthest := uint64(0)
	for range 500 {
		w.step()
		for _, p := range w.peers {
			if p.Playing {
				furthest = max(furthest, p.app.Ticks()-min(p.known(), p.app.Ticks()))
			}
		}
	}
	equal(t, "the furthest guess", furthest, 5)
	equal(t, "the seatings, on a path that is merely slow", w.host.seatings(1), []bool{true})
}

func TestClocksKeepInStep(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.match(3)
	w.peers[1].speed, w.peers[2].speed = 1.02, 0.98
	w.pass(5 * time.Second)
	stalls := w.host.Stalls
	for range 30 {
		w.pass(time.Second)
		for _, p := range w.peers {
			if apart := int64(p.app.Ticks() - w.host.app.Ticks()); apart < -3 || apart > 3 {
				t.Fatalf("seat %d is %d ticks from the host", p.Seat, apart)
			}
		}
	}
	equal(t, "the host's stalls", w.host.Stalls, stalls)
}

func TestCommandsArriveOnceAndInOrder(t *testing.T) {
	w := newWorld(t, 1, weather{150 * time.Millisecond, 60 * time.Millisecond, 0.25})
	w.config.Source = nil
	w.config.LastTick = 1200
	w.match(3)
	var want [3][]string
	for i := range 150 {
		w.pass(40 * time.Millisecond)
		if i == 30 {
			w.peers[2].frozen = true // it loses its seat, with commands on their way
			w.pass(4 * time.Second)
			w.peers[2].frozen = false
		}
		for seat, p := range w.peers {
			text := fmt.Sprint(i, strings.Repeat(".", i%10/9*1800))
			p.app.Command(0, chat{Text: text})
			want[seat] = append(want[seat], text)
		}
	}
	w.agree(w.peers...)
	equal(t, "the seatings", w.host.seatings(2), []bool{true, false, true})
	for _, p := range w.peers[:2] {
		var got [3][]string
		for _, event := range p.heard() {
			got[event.Seat] = append(got[event.Seat], event.Text)
		}
		equal(t, "what was heard", got, want)
	}
}

func TestATapIsNeitherLostInAStallNorRepeatedByAGuess(t *testing.T) {
	w := newWorld(t, 1, foul)
	most := 0
	w.config.Source = nil
	w.config.LastTick = 300
	w.extra = func(s *engine.System) func() {
		edges := engine.Resource[[2]int](s)
		return func() {
			edges[0], edges[1] = edges[0]+int(s.Input(1).Pressed), edges[1]+int(s.Input(1).Released)
			most = max(most, edges[0], edges[1])
		}
	}
	w.match(2)
	w.pass(time.Second)
	w.host.frozen = true
	w.pass(time.Second)
	for _, held := range []engine.Actions{1, 0} {
		w.peers[1].app.Feed(0, engine.Input{Held: held})
		w.pass(100 * time.Millisecond)
	}
	w.host.frozen = false
	w.agree(w.peers...)
	equal(t, "the presses and releases", *engine.ReadResource[[2]int](w.host.app.Sim()), [2]int{1, 1})
	equal(t, "the most in any guess", most, 1)
}

func TestWhatCannotBeSentIsTamedOrRefusedAtHome(t *testing.T) {
	w := newWorld(t, 1, calm)
	w.config.Source = nil
	w.config.LastTick = 60
	w.match(2)
	guest := w.peers[1]
	nan := float32(math.NaN())
	guest.app.Feed(0, engine.Input{Pointer: engine.Vec2{X: nan, Y: float32(math.Inf(1))}, Stick: engine.Vec2{X: 30, Y: -40}, Commands: []any{
		engine.Seated{}, chat{Volume: nan}, chat{Text: strings.Repeat("x", 3000)}, &chat{}, seating{}, chat{Text: "fine"},
	}})
	w.agree(w.peers...)
	mentions(t, guest.notices, "the session's alone", "not finite", "over the limit of 2048", "must be a value", "archetype.Register")
	mentions(t, w.host.inputs[60], "{0 1e+09} {0.6 -0.8}")
	equal(t, "what was heard", w.host.heard(), []said{{1, "fine"}})
}

// The guest holds a key up to tick 100, so the host's guess is that it goes on holding it.
func TestOnlyAConfirmedTickCanQuitFailOrEndTheMatch(t *testing.T) {
	for name, act := range map[string]func(*engine.System, *bool){
		"quit":  func(s *engine.System, _ *bool) { s.Quit() },
		"fail":  func(s *engine.System, _ *bool) { s.Fail(errors.New("too long")) },
		"panic": func(*engine.System, *bool) { panic("too long") },
		"end":   func(_ *engine.System, over *bool) { *over = true },
	} {
		for _, fatal := range []uint64{100, 101} {
			w := newWorld(t, 1, foul)
			acted := 0
			w.config.LastTick = 200
			w.config.StopWhenOver = true
			w.config.Over = func(app *engine.App) bool { return *engine.ReadResource[bool](app.Sim()) }
			w.config.Source = func(_ int, tick uint64) engine.Input { return engine.Input{Held: engine.Actions(min(100/tick, 1))} }
			w.extra = func(s *engine.System) func() {
				over := engine.Resource[bool](s)
				return func() {
					if s.Ticks() == fatal && s.Input(1).Held != 0 {
						acted++
						act(s, over)
					}
				}
			}
			w.match(2)
			w.until("the end", func() bool {
				for _, p := range w.peers {
					if !p.done && (p.app.Done() || p.over()) {
						t.Fatalf("%s: a guess has ended the game", name)
					}
				}
				return w.peers[0].done && w.peers[1].done
			})
			equal(t, name+": acted", acted > 0, true)
			for _, p := range w.peers {
				equal(t, name+": the last tick", p.app.Ticks(), map[uint64]uint64{100: 100, 101: 200}[fatal])
				equal(t, name+": failed", p.err != nil, fatal == 100 && (name == "fail" || name == "panic"))
			}
		}
	}
}

func TestAReplayHoldsTheConfirmedMatch(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.config.LastTick = 900
	w.match(3)
	files := make([]bytes.Buffer, 2)
	recorders := make([]*replay.Recorder, 2)
	record := func(i int, p *peer) {
		var err error
		recorders[i], err = replay.Record(p.app, &files[i], replay.Header{}, replay.Options{HashEvery: 7, KeyframeEvery: 100})
		must(t, err)
	}
	record(0, w.peers[2])
	w.pass(2 * time.Second)
	w.peers[1].kill()
	back := w.join(false)
	record(1, back)
	w.agree(w.host, w.peers[2], back)
	want, err := w.host.app.Hash()
	must(t, err)

	for i, recorder := range recorders {
		must(t, recorder.Close())
		recording, err := replay.Open(bytes.NewReader(files[i].Bytes()), int64(files[i].Len()))
		must(t, err)
		app := engine.New(engine.Options{})
		app.Add(engine.Update, fold)
		player, err := recording.Play(app)
		for must(t, err); !player.Done(); {
			must(t, app.Tick())
		}
		must(t, player.Seek(recording.Length-50))
		for !player.Done() {
			must(t, app.Tick())
		}
		got, err := app.Hash()
		must(t, err)
		equal(t, "the hash", got, want)
	}
	equal(t, "the seatings", w.host.seatings(1), []bool{true, false, true})
}
