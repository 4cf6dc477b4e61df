package netplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/link"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/rollback"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file begins a match. The host calls Listen and then Host. A guest calls Dial with the host's join code, builds its
// app as the Invitation says, and calls Join. Each gets a Session, which drives the app: it decides when ticks run, and with
// what input. A seat is one player's place in the simulation.

// Listener is the open port of a match that has no app yet. Make one with [Listen].
type Listener struct {
	code string
	link *link.Listener // nil after Host or Close
}

// Listen opens a UDP port, such as ":7777". Port 0 picks a free one.
func Listen(address string) (*Listener, error) {
	l, err := link.Listen(address)
	if err != nil {
		return nil, fmt.Errorf("cannot host on %s: %w", address, err)
	}
	return &Listener{code: l.Code.String(), link: l}, nil
}

// Code returns the join code: the address, a slash, and then the certificate's fingerprint and a secret.
// Behind a router that forwards the port, put the router's address in place of the first part.
func (l *Listener) Code() string { return l.code }

// Host starts the app if need be, and drives it. Without [Options.FromSave], the app must be in a state that a guest can
// build: no tick has run, and no save is loaded. No tick runs until every seat is taken. Unless Host fails, the session
// owns the port.
func (l *Listener) Host(app *engine.App, m Match, o Options) (*Session, error) {
	m.check()
	if l.link == nil {
		panic("netplay: Host: the listener is closed, or has a session; Listen again")
	}
	if app.Ticks() > 0 && !o.FromSave {
		return nil, fmt.Errorf("cannot host a game that is at tick %d, since guests begin theirs at 0; Options.FromSave sends them this state", app.Ticks())
	}

	// The window is how many ticks a peer may run on guessed input. defaultWindow is a duration, and Period is one tick's.
	window := cmp.Or(m.Window, min(max(int(defaultWindow/app.Period()), 1), MaxWindow))
	s := &Session{listener: l.link, log: &log{to: o.Log}}
	host, err := rollback.NewHost(app, o.config(m.Game, m.Settings, window, m.Patience, s.log.add), m.Peers, !m.Spectate)
	if err != nil {
		return nil, fmt.Errorf("cannot host: %w", err)
	}

	s.host = host
	s.peer = host
	l.link = nil
	s.drive(app, l.code, o)
	return s, nil
}

// Close frees the port. It does nothing after a successful Host, since the session then owns the port.
func (l *Listener) Close() {
	if l.link != nil {
		l.link.Close()
		l.link = nil
	}
}

// Invitation is a host's answer: how to build the app that joins its match. Get one with [Dial].
type Invitation struct {
	// Settings begin as the host's. Before Join, set them to those that the app was really built
	// with, in the same form: the host refuses a difference, and names it.
	Settings string
	Seed     uint64
	TickRate int

	game, code string
	window     int          // the host's [Match.Window]
	client     *link.Client // nil after Join or Close
}

// CheckCode says what is wrong with the form of a join code, or returns nil.
func CheckCode(code string) error {
	_, err := link.ParseCode(code)
	return err
}

// Dial asks to join a match, as a player or as a spectator. The host refuses a guest whose game has another name,
// or whose build computes differently, as when only one of the two fuses multiplications with additions.
func Dial(ctx context.Context, code, game string, spectate bool) (*Invitation, error) {
	parsed, err := link.ParseCode(code)
	if err != nil {
		return nil, err
	}
	client, welcome, err := link.Dial(ctx, parsed, wire.Hello{Game: game, Fingerprint: fingerprint.Here(), Spectate: spectate})
	if farewell, ok := errors.AsType[wire.Farewell](err); ok { // the host closed the connection, and said why
		return nil, rollback.Refusal(farewell)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot join the host at %s: %w", parsed.Address, err)
	}
	return &Invitation{
		Settings: welcome.Settings,
		Seed:     welcome.Seed,
		TickRate: welcome.TickRate,
		game:     game,
		code:     parsed.String(),
		window:   welcome.Window,
		client:   client,
	}, nil
}

// Join starts the app if need be, and drives it. If the host finds that the app was built differently, or has no seat
// for it, a tick fails with the reason. Unless Join fails, the session owns the connection.
func (i *Invitation) Join(app *engine.App, o Options) (*Session, error) {
	if i.client == nil {
		panic("netplay: Join: the invitation is closed, or has a session; Dial again")
	}
	if o.FromSave {
		return nil, errors.New("cannot join with Options.FromSave: only the host brings a save, and its guests are sent it")
	}
	if rate := int(time.Second / app.Period()); rate != i.TickRate {
		return nil, fmt.Errorf("cannot join: the host runs %s a second, and this app %d", words.Count(i.TickRate, "tick", "ticks"), rate)
	}

	s := &Session{client: i.client, log: &log{to: o.Log}}
	// The 0 stands for [Match.Patience], which only a host uses.
	guest, err := rollback.NewGuest(app, o.config(i.game, i.Settings, i.window, 0, s.log.add), i.client)
	if err != nil {
		return nil, fmt.Errorf("cannot join: %w", err)
	}

	s.guest = guest
	s.peer = guest
	i.client = nil
	s.drive(app, i.code, o)
	return s, nil
}

// Close declines the invitation. It does nothing after a successful Join.
func (i *Invitation) Close() {
	if i.client != nil {
		i.client.Leave("it did not join")
		i.client = nil
	}
}
