package netplay_test

import (
	"context"
	"errors"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/netplay"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mentions(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
		}
	}
}

type (
	Say  struct{ Text string }
	Said struct {
		Seat int
		Tick uint64
		Text string
	}
)

func chat(s *engine.System) func() {
	says := engine.CommandsOf[Say](s)
	said := engine.NewWriter[Said](s)
	return func() {
		for seat, say := range says.All() {
			said.Send(Said{seat, s.Ticks(), say.Text})
		}
	}
}

type peer struct {
	*netplay.Session
	app    *engine.App
	heard  func() []Said
	err    error
	strays bool // its simulation spawns entities that no other peer's does
}

// stray puts the peer out of step. It is a system, because a rollback would undo a change made between ticks.
func (p *peer) stray(s *engine.System) func() {
	spawner := archetype.NewSpawner1[engine.Position](s)
	return func() {
		if p.strays {
			spawner.Spawn(engine.Position{})
		}
	}
}

// table is some peers in one process, which the test's goroutine ticks in turn.
type table struct {
	t     *testing.T
	code  string
	peers []*peer
}

func (b *table) add(seed uint64, connect func(*engine.App) (*netplay.Session, error)) *peer {
	p := &peer{app: engine.New(engine.Options{Seed: seed})}
	p.app.Add(engine.Update, chat)
	p.app.Add(engine.Update, p.stray)
	p.heard = enginetest.Record[Said](p.app.Sim())
	var err error
	p.Session, err = connect(p.app)
	must(b.t, err)
	b.t.Cleanup(func() { must(b.t, p.Close()) })
	b.peers = append(b.peers, p)
	return p
}

func newTable(t *testing.T, guests int, options ...netplay.Options) *table {
	listener, err := netplay.Listen("127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	b := &table{t: t, code: listener.Code()}
	b.add(7, func(app *engine.App) (*netplay.Session, error) {
		return listener.Host(app, netplay.Match{Game: "chat", Settings: "loud", Peers: guests, Patience: time.Hour}, append(options, netplay.Options{})[0])
	})
	return b
}

func (b *table) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(4 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting for %s", what)
		}
		for _, p := range b.peers {
			p.err = p.app.Tick()
		}
	}
}

func (b *table) dial(code, game string, spectate bool) (invitation *netplay.Invitation, err error) {
	done := make(chan struct{}, 1)
	go func() {
		invitation, err = netplay.Dial(b.t.Context(), code, game, spectate)
		done <- struct{}{}
	}()
	b.until("an answer", func() bool { return len(done) > 0 })
	<-done
	return invitation, err
}

func (b *table) join(spectate bool, options ...netplay.Options) *peer {
	invitation, err := b.dial(b.code, "chat", spectate)
	must(b.t, err)
	defer invitation.Close()
	return b.add(invitation.Seed, func(app *engine.App) (*netplay.Session, error) {
		return invitation.Join(app, append(options, netplay.Options{Delay: 1})[0])
	})
}

func TestACommandReachesEveryPeerOnceInOneTick(t *testing.T) {
	b := newTable(t, 1)
	host := b.peers[0]
	guest := b.join(false)
	b.until("play", func() bool { return guest.Status().Confirmed > 20 })
	spectator := b.join(true)
	b.until("a late start", func() bool { return spectator.Status().Playing })
	guest.app.Command(0, Say{"hello"})
	b.until("everyone to hear", func() bool {
		return !slices.ContainsFunc(b.peers, func(p *peer) bool { return len(p.heard()) == 0 || p.Status().Confirmed < p.heard()[0].Tick+20 })
	})
	want := []Said{{1, host.heard()[0].Tick, "hello"}}
	for i, p := range b.peers {
		status := *engine.ReadResource[netplay.Status](p.app.View())
		if !slices.Equal(p.heard(), want) || p.err != nil || status.Seat != []int{0, 1, netplay.NoSeat}[i] || status.Code != b.code || !p.app.Shared() {
			t.Errorf("peer %d heard %v, and has %+v and %v", i, p.heard(), status, p.err)
		}
	}

	must(t, host.Close())
	b.until("the end", func() bool { return guest.err != nil && spectator.err != nil }) // the host's app is ticked too, in vain
	if !errors.Is(guest.err, netplay.ErrHostLost) || host.app.Shared() || host.app.Ticks() != host.Status().Confirmed {
		t.Errorf("got %v, with the host at tick %d and %+v", guest.err, host.app.Ticks(), host.Status())
	}
}

// These do not fit in a datagram, so two goroutines write messages about the same input.
func TestLongCommandsTakeTheStream(t *testing.T) {
	b := newTable(t, 1)
	host := b.peers[0]
	guest := b.join(false)
	b.until("play", func() bool { return guest.Status().Confirmed > 0 })
	var want []string
	for i := range 6 {
		want = append(want, fmt.Sprint(i, strings.Repeat(".", 1500)))
		guest.app.Command(0, Say{want[i]})
	}
	b.until("the host to hear", func() bool { return len(host.heard()) == len(want) })
	for i, said := range host.heard() {
		if said.Text != want[i] {
			t.Errorf("command %d is %.10q", i, said.Text)
		}
	}
}

func TestClosingLeavesNoGoroutine(t *testing.T) {
	b := newTable(t, 1)
	guest := b.join(false)
	b.until("play", func() bool { return guest.Status().Confirmed > 0 })
	_, err := b.dial(b.code, "chess", false)
	mentions(t, err, "refused")
	declined, err := b.dial(b.code, "chat", true)
	must(t, err)
	declined.Close()
	b.join(true)
	for _, p := range b.peers {
		must(t, p.Close())
	}
	b.until("the goroutines to end", func() bool {
		var stacks strings.Builder
		must(t, pprof.Lookup("goroutine").WriteTo(&stacks, 1))
		return !strings.Contains(stacks.String(), "quic-go") && !strings.Contains(stacks.String(), "internal/link")
	})
}

func TestADesyncCanBeTakenApart(t *testing.T) {
	b := newTable(t, 1)
	guest := b.join(false)
	b.until("play", func() bool { return guest.Status().Confirmed > 0 })
	guest.strays = true
	b.until("a desync", func() bool { return guest.err != nil })
	desync, ok := errors.AsType[*netplay.Desync](guest.err)
	if !ok || desync.Tick <= desync.Good {
		t.Fatalf("got %v", guest.err)
	}
	mentions(t, desync.Parts, "Position")
	mentions(t, desync, fmt.Sprint("desync at tick ", desync.Tick), "Position")
}

func TestOnlyAGuestThatAskedForAnEndQuitsWithTheHost(t *testing.T) {
	const last = 20
	b := newTable(t, 2, netplay.Options{LastTick: last})
	staying := b.join(false)
	leaving := b.join(false, netplay.Options{LastTick: 1000})
	b.until("the host's end", b.peers[0].app.Done)
	must(t, b.peers[0].Close())
	b.until("the guests' end", func() bool { return staying.Status().Ended && leaving.Status().Ended })
	must(t, staying.app.Tick())
	if staying.app.Done() || !leaving.app.Done() || staying.app.Ticks() != last || leaving.app.Ticks() != last || leaving.err != nil {
		t.Errorf("got %+v, %+v and %v", staying.Status(), leaving.Status(), leaving.err)
	}
}

func TestRefusalsGiveTheirReasons(t *testing.T) {
	b := newTable(t, 1)
	_, err := b.dial(b.code, "chess", false)
	mentions(t, err, `the host refused: the host plays "chat", and the guest "chess"`)

	address, _, _ := strings.Cut(b.code, "/")
	_, staleKey, _ := strings.Cut(newTable(t, 1).code, "/")
	_, err = b.dial(address+"/"+staleKey, "chat", false)
	mentions(t, err, "cannot join the host at "+address, "certificate")

	invitation, err := b.dial(b.code, "chat", false)
	must(t, err)
	_, err = invitation.Join(engine.New(engine.Options{TickRate: 30}), netplay.Options{})
	mentions(t, err, "the host runs 60 ticks a second, and this app 30")
	guest := b.add(invitation.Seed+1, func(app *engine.App) (*netplay.Session, error) { return invitation.Join(app, netplay.Options{}) })
	b.until("the refusal", func() bool { return guest.err != nil })
	mentions(t, guest.err, "first states differ in clock")

	_, err = netplay.Listen(address)
	mentions(t, err, "cannot host on "+address)
}

func TestDiallingCanBeCancelled(t *testing.T) {
	listener, err := netplay.Listen("127.0.0.1:0") // it has no game to answer
	must(t, err)
	defer listener.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(50*time.Millisecond, cancel).Stop()
	if _, err := netplay.Dial(ctx, listener.Code(), "chat", false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
