package rollback

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// savedTick is far beyond the lead that a host allows its guests, so that a count that starts at 0 would show.
const savedTick = 500

// playLocally runs a local game up to a tick, with the input that a match would give the seats.
func playLocally(t *testing.T, app *engine.App, seats int, until uint64) {
	for app.Ticks() < until {
		for seat := range seats {
			app.Feed(seat, restless(seat, app.Ticks()+1))
		}
		must(t, app.Tick())
	}
}

// localGame returns the test game, as played by so many seats up to savedTick.
func (w *world) localGame(t *testing.T, seats int) *engine.App {
	app := engine.New(engine.Options{Seed: 9})
	app.Add(engine.Update, fold)
	if w.extra != nil {
		app.Add(engine.PostUpdate, w.extra, engine.Named("extra"))
	}
	playLocally(t, app, seats, savedTick)
	return app
}

// resume opens a match from the state of a local game.
func (w *world) resume(local *engine.App, guests int) error {
	var saved engine.Snapshot
	must(w.t, saved.Take(local))
	p, app, c := w.newPeer(nil)
	must(w.t, saved.Restore(app))
	c.FromSave = true
	err := w.makeHost(p, app, c, guests, true)
	equal(w.t, "the app is shared", app.Shared(), err == nil)
	return err
}

func TestAMatchFromASaveGoesOnAsTheLocalGameWould(t *testing.T) {
	const last = savedTick + 150
	for _, sky := range []weather{calm, foul} {
		w := newWorld(t, 1, sky)
		w.config.LastTick = last
		local := w.localGame(t, 2)
		must(t, w.resume(local, 2))
		w.join(false)
		w.join(false)
		w.join(true)
		files := make([]bytes.Buffer, 2)
		var recorders []*replay.Recorder
		for i := range files {
			recorder, err := replay.Record(w.peers[i].app, &files[i], replay.Header{}, replay.Options{HashEvery: 7})
			must(t, err)
			recorders = append(recorders, recorder)
		}
		w.until("a second of play", func() bool { return w.host.Confirmed() > savedTick+60 })
		w.join(true)
		w.agree(w.peers...)

		for seat := range 3 {
			local.Command(seat, engine.Seated{})
		}
		playLocally(t, local, 3, last)
		equal(t, "the hash", hashOf(t, w.host.app), hashOf(t, local))
		for i, recorder := range recorders {
			must(t, recorder.Close())
			w.checkReplay(files[i].Bytes())
			equal(t, "a seat is said to be taken again", strings.Contains(strings.Join(w.peers[i].notices, ""), "again"), false)
		}
	}
}

func TestAPlayerRejoinsAMatchFromASave(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.config.LastTick = savedTick + 240
	must(t, w.resume(w.localGame(t, 2), 1))
	leaver := w.join(false)
	w.until("a second of play", func() bool { return w.host.Confirmed() > savedTick+60 })
	leaver.leave()
	back := w.join(false)
	w.agree(w.host, back)
	equal(t, "the seat's changes", back.seatings(1), []bool{true, false, true})
}

func TestASaveThatCannotBePlayedOnIsRefused(t *testing.T) {
	w := newWorld(t, 1, calm)
	mentions(t, w.resume(w.localGame(t, 3), 1), "the save was played with 3 seats, and this match has 2")
	w.config.LastTick = savedTick
	mentions(t, w.resume(w.localGame(t, 2), 1), "the save is at tick 500 already, and this peer was to stop at tick 500")
	w.extra = func(s *engine.System) func() { return s.Quit }
	mentions(t, w.resume(w.localGame(t, 2), 1), "the saved game has ended")
}

func TestAGuestThatCannotTakeTheSaveGetsNoSeat(t *testing.T) {
	type gold struct{ Coins int }
	type silver struct{ Coins int }
	holding := func(withGold, withSilver bool) func(*engine.System) func() {
		return func(s *engine.System) func() {
			if withGold {
				engine.Resource[gold](s).Coins = 1
			}
			if withSilver {
				engine.Resource[silver](s).Coins = 1
			}
			return func() {}
		}
	}
	w := newWorld(t, 1, foul)
	w.extra = holding(true, false)
	must(t, w.resume(w.localGame(t, 1), 1))

	settings := w.join(false, func(c *Config) { c.Settings = "a = 1\nb = 3" })
	early := w.join(false, func(c *Config) { c.LastTick = 100 })
	w.extra = holding(false, false)
	less := w.join(false)
	w.extra = holding(true, true)
	more := w.join(false)
	w.extra = nil
	systems := w.join(false)
	w.pass(3 * time.Second)

	mentions(t, settings.err, "the host refused: the settings differ")
	mentions(t, early.err, "the host's save is at tick 500 already, and this peer was to stop at tick 100")
	mentions(t, less.err, "cannot load the host's save", "gold")
	mentions(t, more.err, "the host refused: the versions of the game differ", "silver")
	mentions(t, systems.err, `the host runs "extra in PostUpdate" where the guest runs nothing`)
	equal(t, "the host's state", w.host.State, State{Waiting: 1})
}

func TestAGuestRefusesABadSave(t *testing.T) {
	for guests, want := range map[int]string{1: "Save out of turn", 2: "cannot load the host's save"} {
		w := newWorld(t, 1, calm)
		w.open(guests, true)
		guest := w.join(false)
		w.pass(100 * time.Millisecond)
		guest.link.other.Send(&wire.Save{Snapshot: []byte("rubbish")})
		w.pass(100 * time.Millisecond)
		mentions(t, guest.err, want)
	}
}
