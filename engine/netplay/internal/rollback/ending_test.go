package rollback

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// history is the hash of each tick that a peer has confirmed.
type history map[uint64]engine.Hash

func recordHistory(t *testing.T, app *engine.App) history {
	hashes := history{}
	record := func() {
		hash, err := app.Hash()
		must(t, err)
		hashes[app.Ticks()] = hash
	}
	record()
	app.Witness(func(inputs []engine.Input, step func([]engine.Input) error) error {
		defer record()
		return step(inputs)
	})
	return hashes
}

// savedHash encodes an app's state, and returns its hash in another app.
func savedHash(t *testing.T, app *engine.App) engine.Hash {
	t.Helper()
	var state engine.Snapshot
	must(t, state.Take(app))
	data, err := state.Encode()
	must(t, err)

	other := engine.New(engine.Options{})
	other.Add(engine.Update, fold)
	losses, err := state.Decode(other, data)
	must(t, err)
	equal(t, "the losses", losses, nil)
	must(t, state.Restore(other))
	hash, err := other.Hash()
	must(t, err)
	return hash
}

func TestEveryEndingLeavesAConfirmedStateThatCanBeSaved(t *testing.T) {
	// Each moment returns a guest that is in the middle of something.
	moments := map[string]func(w *world) *peer{
		"in the lobby": func(w *world) *peer {
			p := w.join(false)
			w.until("a seat", func() bool { return p.Seat != wire.NoSeat })
			return p
		},
		"on a guess": func(w *world) *peer {
			w.join(false)
			p := w.join(false)
			w.until("a guess", func() bool { return p.Rollbacks > 2 && len(p.guessed) > 3 })
			return p
		},
		"before the snapshot": func(w *world) *peer {
			w.join(false)
			w.join(false)
			w.pass(time.Second)
			return w.join(true)
		},
		"catching up": func(w *world) *peer {
			w.join(false)
			leaver := w.join(false)
			w.pass(time.Second)
			leaver.leave()
			p := w.join(false)
			w.until("the snapshot", func() bool { return p.Playing })
			p.frozen = true
			w.pass(2 * time.Second)
			p.frozen = false
			from := p.app.Ticks()
			w.until("a step", func() bool { return p.app.Ticks() > from })
			return p
		},
	}
	endings := map[string]func(w *world, p *peer){
		"the guest quits":      func(_ *world, p *peer) { p.leave() },
		"the host quits":       func(w *world, _ *peer) { w.host.leave() },
		"the host is killed":   func(_ *world, p *peer) { p.link.err = errors.New("it timed out") },
		"the guest is dropped": func(_ *world, p *peer) { p.link.Send(&wire.End{}) },
		"a desync":             func(_ *world, p *peer) { p.link.other.Send(&wire.Desync{Tick: 15}) },
		"a bad message":        func(_ *world, p *peer) { p.link.other.sendBytes([]byte{200}) },
	}
	for moment, reach := range moments {
		for ending, end := range endings {
			t.Run(ending+" "+moment, func(t *testing.T) {
				for seed := range uint64(4) {
					w := newWorld(t, seed, foul)
					confirmed := recordHistory(t, w.open(2, true).app)
					guest := reach(w)
					end(w, guest)
					w.until("the guest's end", func() bool { return guest.done })
					w.pass(time.Second) // for the host to confirm all that the guest has
					if !w.host.done {
						w.host.leave()
					}

					must(t, w.host.err)
					equal(t, "the guest has an error", guest.err != nil, ending != "the guest quits")
					equal(t, "the error is the network's", guest.Disconnected, guest.err != nil)
					equal(t, "the guest has some of the match", guest.app.Ticks() > 0 && !guest.Playing, false)
					for _, p := range []*peer{w.host, guest} {
						equal(t, "the tick", p.app.Ticks(), p.Confirmed())
						equal(t, "the saved state", savedHash(t, p.app), confirmed[p.app.Ticks()])
					}
				}
			})
		}
	}
}

func TestAnErrorOfTheNetworkNamesTheTickThatIsKept(t *testing.T) {
	for seed := range uint64(8) {
		w := newWorld(t, seed, foul)
		w.match(2)
		w.pass(time.Second)
		guest := w.peers[1]
		guest.link.err = errors.New("it timed out")
		var err error
		for err == nil {
			err = guest.app.Tick()
		}
		tick := guest.app.Ticks()
		guest.leave()
		equal(t, "the tick after leaving", guest.app.Ticks(), tick)
		mentions(t, err, fmt.Sprint("the match ends at tick ", tick))
	}
}

// A guest that loses the host still runs the ticks whose input it has, and one of those may fail.
func TestAFailedSystemIsNoErrorOfTheNetwork(t *testing.T) {
	for _, hostLost := range []bool{false, true} {
		w := newWorld(t, 1, foul)
		w.open(1, true)
		broken := false
		guest := w.join(false)
		guest.app.Witness(func(inputs []engine.Input, step func([]engine.Input) error) error {
			if broken {
				return errors.New("it broke")
			}
			return step(inputs)
		})
		w.until("a guess", func() bool { return len(guest.guessed) > 0 })
		guest.frozen = true
		w.until("input to confirm", func() bool {
			must(t, guest.guest.receive())
			return guest.known() > guest.Confirmed()
		})
		guest.frozen = false
		broken = true
		if hostLost {
			guest.link.err = errors.New("it timed out")
		}
		w.until("the end", func() bool { return guest.done })
		equal(t, "the error", guest.err.Error(), "it broke")
		equal(t, "the error is the network's", guest.Disconnected, false)
	}
}

// A session no longer advances a host that has finished, and its program may show the result for a while before closing it.
func TestGuestsFinishWhileAFinishedHostIsStillOpen(t *testing.T) {
	for seed := range uint64(10) {
		w := newWorld(t, seed, weather{roundTrip: 20 * time.Millisecond, loss: 0.5})
		w.config.LastTick = 30
		w.config.Delay = 0
		w.match(2)
		w.host.frozen = true // step would close it
		guest := w.peers[1]
		w.until("the guest's end", func() bool {
			if !w.host.Finished {
				must(t, w.host.app.Frame(8*time.Millisecond))
			}
			return guest.done
		})
		must(t, guest.err)
		equal(t, "the guest's last tick", guest.Confirmed(), 30)
	}
}
