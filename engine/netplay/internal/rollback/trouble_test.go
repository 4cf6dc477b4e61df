package rollback

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

func TestAKilledPlayerIsReplacedAndRejoins(t *testing.T) {
	for _, absence := range []time.Duration{0, 5 * time.Second} {
		w := newWorld(t, 1, foul)
		w.config.LastTick = 900
		w.match(4)
		w.pass(2 * time.Second)
		w.peers[2].kill()
		w.pass(absence)
		back := w.join(false)
		w.agree(w.host, w.peers[1], w.peers[3], back)
		equal(t, "the seat", back.Seat, 2)
		equal(t, "its changes", back.seatings(2), []bool{true, false, true})
		equal(t, "the others' changes", append(back.seatings(1), back.seatings(3)...), []bool{true, true})
		mentions(t, w.peers[1].notices, "seat 2 has no player from tick", "seat 2 has a player again")
	}
}

func TestNobodyTakesTheSeatOfALivingProcess(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.config.LastTick = 900
	w.match(3)
	w.pass(time.Second)
	w.peers[1].frozen = true
	intruder := w.join(false)
	w.pass(10 * time.Second)
	mentions(t, intruder.err, "the host refused: every seat has a player")
	w.peers[1].frozen = false
	w.agree(w.peers[:3]...)
	equal(t, "the changes", w.host.seatings(1), []bool{true, false, true})
}

func TestAStalledHostLosesNobody(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.config.LastTick = 300
	w.match(3)
	w.pass(time.Second)
	w.host.frozen = true
	w.pass(2 * maxSilence)
	equal(t, "a guest knows that it waits", w.peers[1].Stalled > maxSilence, true)
	w.host.frozen = false
	w.agree(w.peers...)
	equal(t, "the changes", append(w.host.seatings(1), w.host.seatings(2)...), []bool{true, true})
}

func TestASilentPeerHoldsTheOthersUpOnlyOnce(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.match(3)
	w.pass(time.Second)
	w.peers[1].frozen = true
	w.pass(maxSilence + time.Second)
	mentions(t, w.host.notices, "seat 1 is holding the match up", "seat 1 was dropped: its game has been silent")
	if lost := 60*w.now.Seconds() - float64(w.peers[2].app.Ticks()); lost > 4*60 {
		t.Errorf("the others lost %.0f ticks", lost)
	}
	w.pass(time.Second)
	equal(t, "the tracks are short again", len(w.host.tracks[0].frames) < 100, true)
}

func TestASlowPeerCannotKeepTheMatchSlow(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.match(3)
	for range 60 {
		w.peers[1].frozen = true
		w.pass(1900 * time.Millisecond)
		w.peers[1].frozen = false
		w.pass(100 * time.Millisecond)
	}
	if share := float64(w.peers[2].app.Ticks()) / (60 * w.now.Seconds()); share < 0.75 {
		t.Errorf("the others ran %.2f of their ticks", share)
	}
}

func TestSpectatorsNeverGuessAndHoldNobodyUp(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.config.LastTick = 900
	w.open(2, false)
	early := w.join(true)
	w.join(false)
	w.join(false)
	w.pass(2 * time.Second)
	early.frozen = true
	late := w.join(true)
	stalls := w.host.Stalls
	w.pass(8 * time.Second)
	equal(t, "the host's stalls", w.host.Stalls, stalls)
	if behind := w.host.app.Ticks() - late.app.Ticks(); behind > 30 {
		t.Errorf("a spectator is %d ticks behind", behind)
	}
	early.frozen = false
	w.agree(w.peers...)
	equal(t, "repeated ticks", early.Repeated+late.Repeated, 0)
	equal(t, "the seats", []int{w.host.Seat, early.Seat, w.peers[2].Seat + w.peers[3].Seat}, []int{wire.NoSeat, wire.NoSeat, 1})
}

func TestTheLobbyWaitsAndFreesSeats(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.open(2, true)
	first := w.join(false)
	w.pass(time.Second)
	equal(t, "a guest's state", first.State, State{Seat: 1, Waiting: 1})
	first.leave()
	w.pass(time.Second)
	equal(t, "the host's state", w.host.State, State{Waiting: 2})
	second := w.join(false)
	w.pass(time.Second)
	equal(t, "the next guest's seat", second.Seat, 1)
	w.host.leave()
	w.pass(time.Second)
	mentions(t, second.err, "the host is gone: it left before the match began")
}

func TestAMismatchIsRefusedWithItsReason(t *testing.T) {
	w := newWorld(t, 1, calm)
	idle := func(s *engine.System) func() {
		engine.Resource[int](s)
		return func() {}
	}
	w.extra = idle
	w.open(1, true)
	_, err := w.knock(wire.Hello{Game: "chess", Fingerprint: "here"})
	mentions(t, err, `the host plays "fold", and the guest "chess"`)
	_, err = w.knock(wire.Hello{Game: "fold", Fingerprint: "1 fused arm64 go1.26"})
	mentions(t, err, "the guest fuses", "build the guest with -gcflags=all=-d=fmahash=qn")

	settings := w.join(false, func(c *Config) { c.Settings = "a = 1\nb = 3" })
	w.extra = nil
	systems := w.join(false)
	w.extra = func(s *engine.System) func() {
		*engine.Resource[int](s) = 5
		return func() {}
	}
	state := w.join(false)
	w.pass(time.Second)
	mentions(t, settings.err, `the host refused: the settings differ: b is 2 on the host and 3 on the guest`)
	mentions(t, systems.err, `the host runs "extra in PostUpdate" where the guest runs nothing`)
	mentions(t, state.err, "first states differ in resource int")
	equal(t, "the host's state", w.host.State, State{Waiting: 1})

	for range MaxSpectators + 1 {
		_, err = w.knock(wire.Hello{Game: "fold", Fingerprint: "here", Spectate: true})
	}
	mentions(t, err, "has its 16 spectators")
}

func TestADesyncIsReportedWithItsTickAndParts(t *testing.T) {
	type drifting struct{ N int }
	w := newWorld(t, 1, foul)
	w.config.LastTick = 600
	drift := func(by int) func(*engine.System) func() {
		return func(s *engine.System) func() {
			d := engine.Resource[drifting](s)
			return func() { d.N += by * int(s.Ticks()/100) }
		}
	}
	w.extra = drift(1)
	w.open(2, true)
	sound := w.join(false)
	w.extra = drift(2)
	broken := w.join(false)
	w.agree(w.host, sound)
	desync, ok := errors.AsType[*Desync](broken.err)
	if !ok || desync.Tick != 105 || desync.Good != 90 || len(desync.Parts) != 1 {
		t.Fatalf("got %v", broken.err)
	}
	mentions(t, desync, "drifting")
	mentions(t, w.host.notices, desync.Error())
}

func TestLosingTheHostEndsTheMatchAtAConfirmedTick(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.match(3)
	w.pass(2 * time.Second)
	w.peers[1].link.err = errors.New("it timed out")
	w.step()
	w.host.leave()
	w.pass(time.Second)
	mentions(t, w.peers[1].err, "the host is gone: it timed out; the match ends at tick")
	mentions(t, w.peers[2].err, "the host is gone: it left the match at tick")
	for _, p := range w.peers[1:] {
		equal(t, "the error", errors.Is(p.err, ErrHostLost), true)
		equal(t, "the tick", p.app.Ticks(), uint64(len(p.inputs)))
	}
}

func TestGuestsStopWhereTheHostFinishes(t *testing.T) {
	w := newWorld(t, 1, foul)
	w.open(1, true, func(c *Config) { c.LastTick = 100 })
	guest := w.join(false)
	w.agree(w.peers...)
	mentions(t, guest.notices, "the host has ended the match at tick 100")
}

// With a long delay, a guest has input for ticks that the host has not run.
func TestNoGuestRunsBeyondTheHostsLastTick(t *testing.T) {
	for _, interrupted := range []bool{false, true} {
		w := newWorld(t, 1, weather{roundTrip: 100 * time.Millisecond})
		w.config.Delay = MaxDelay
		w.config.Over = func(app *engine.App) bool { return app.Ticks() >= 300 }
		w.open(1, true, func(c *Config) { c.StopWhenOver = true })
		guest := w.join(false)
		w.pass(3 * time.Second)
		if interrupted {
			w.host.leave()
		}
		w.until("the end", func() bool { return w.host.done && guest.done })
		equal(t, "the guest's tick", guest.app.Ticks(), w.host.app.Ticks())
		equal(t, "the host is lost", errors.Is(guest.err, ErrHostLost), interrupted)
		equal(t, "the notices of the end", strings.Count(strings.Join(guest.notices, ""), "ended the match at tick 300") == 1, !interrupted)
	}
}

func TestAGuestThatComesAfterItsLastTickSaysSo(t *testing.T) {
	w := newWorld(t, 1, calm)
	w.match(2)
	w.pass(time.Second)
	late := w.join(true, func(c *Config) { c.LastTick = 30 })
	w.pass(time.Second)
	mentions(t, late.err, "already, and this peer was to stop at tick 30")
}

// A host that gives up waiting for its last messages to be read closes the connection without them.
func TestAHostThatLeavesWithoutItsEndIsLost(t *testing.T) {
	w := newWorld(t, 1, calm)
	w.match(2)
	w.pass(time.Second)
	w.peers[1].link.err = wire.Farewell(hostLeft)
	w.step()
	mentions(t, w.peers[1].err, "the host is gone: it left the match")
	equal(t, "the host is lost", errors.Is(w.peers[1].err, ErrHostLost), true)
}

func TestABadPeerIsDroppedWithoutHarm(t *testing.T) {
	offer := func(p *peer, seat int, frames ...wire.Frame) *wire.Inputs {
		p.guest.feed.flush(p.link, wire.Inputs{Acks: make([]uint64, 3)}, []*track{nil, p.offered})
		return &wire.Inputs{Acks: make([]uint64, 3), Runs: []wire.Run{{Seat: seat, First: p.offered.end() + 1, Frames: frames}}}
	}
	command := func(p *peer, commands ...any) wire.Frame {
		data, err := encodeCommands(p.app, commands)
		must(t, err)
		return wire.Frame{Commands: data}
	}
	for reason, message := range map[string]func(p *peer) wire.Message{
		"seat 2, which is not its own": func(p *peer) wire.Message { return offer(p, 2, wire.Frame{}) },
		"seat 0, which is not its own": func(p *peer) wire.Message { return offer(p, 0, wire.Frame{}) },
		"when the host is at tick":     func(p *peer) wire.Message { return offer(p, 1, make([]wire.Frame, wire.MaxRun)...) },
		"decode input":                 func(p *peer) wire.Message { return offer(p, 1, wire.Frame{Commands: "rubbish"}) },
		"the session's alone":          func(p *peer) wire.Message { return offer(p, 1, command(p, engine.Unseated{})) },
		"must be a value":              func(p *peer) wire.Message { return offer(p, 1, command(p, (*chat)(nil))) },
		"not finite":                   func(p *peer) wire.Message { return offer(p, 1, command(p, chat{Volume: float32(math.Inf(1))})) },
		"bytes of commands a second": func(p *peer) wire.Message {
			f := command(p, chat{Text: strings.Repeat("x", 1800)})
			return offer(p, 1, f, f, f, f, f, f, f, f, f, f, f, f)
		},
		"which was never sent": func(*peer) wire.Message { return &wire.Inputs{Acks: []uint64{0, 0, 1000}} },
		"acknowledged 1 seat,": func(*peer) wire.Message { return &wire.Inputs{Acks: []uint64{0}} },
		"End out of turn":      func(*peer) wire.Message { return &wire.End{} },
		"Ready out of turn":    func(*peer) wire.Message { return &wire.Ready{} },
		"unknown kind": func(p *peer) wire.Message {
			p.link.sendBytes([]byte{200})
			return &wire.Check{}
		},
	} {
		w := newWorld(t, 1, weather{roundTrip: 100 * time.Millisecond})
		w.config.LastTick = 200
		w.match(3)
		w.pass(time.Second)
		bad := w.peers[1]
		stalls := w.host.Stalls
		bad.link.Send(message(bad))
		w.pass(time.Second)
		equal(t, reason+": the host's stalls", w.host.Stalls, stalls)
		w.agree(w.host, w.peers[2])
		mentions(t, w.host.notices, "seat 1 was dropped", reason)
		mentions(t, bad.err, "the host dropped this peer", reason)
		equal(t, reason+": the changes", w.host.seatings(1), []bool{true, false})
	}
}

func TestAGuestRefusesABadHost(t *testing.T) {
	for reason, message := range map[string]wire.Message{
		"seat 7, of 2": &wire.Inputs{Runs: []wire.Run{{Seat: 7}}},
		"bad commands": &wire.Inputs{Runs: []wire.Run{{First: 1, Frames: append(make([]wire.Frame, 200), wire.Frame{Commands: "x"})}}},
		"out of turn":  &wire.Start{Last: []wire.Frame{{}}},
	} {
		w := newWorld(t, 1, calm)
		w.match(2)
		w.peers[1].link.other.Send(message)
		w.pass(time.Second)
		mentions(t, w.peers[1].err, reason)
	}
	w := newWorld(t, 1, calm)
	w.open(2, true)
	guest := w.join(false)
	guest.link.other.Send(&wire.Start{Last: []wire.Frame{{}}, Snapshot: []byte("rubbish")})
	w.pass(time.Second)
	mentions(t, guest.err, "cannot take the host's state")
}

func TestADroppedGuestIsToldSoAndHowToComeBack(t *testing.T) {
	for _, c := range []struct {
		guests int
		cause  error
		want   string
	}{
		{1, wire.Expired("it stood still"), "the host dropped this peer at tick"},
		{1, wire.Farewell("its game has been silent"), "the host dropped this peer at tick"},
		{2, wire.Expired("it stood still"), "the host dropped this peer before the match began"},
	} {
		w := newWorld(t, 1, calm)
		w.open(c.guests, true)
		guest := w.join(false)
		w.pass(time.Second)
		guest.link.err = c.cause
		w.pass(time.Second)
		mentions(t, guest.err, c.want, c.cause.Error(), "join again with the same code")
		equal(t, "the host is lost", errors.Is(guest.err, ErrHostLost), false)

		back := w.join(false)
		w.until("the seat", func() bool { return back.Seat == 1 })
	}
}
