package launcher

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
)

// network is a session's part in network play. The listener or the invitation comes before the app, and then makes way for play.
type network struct {
	listener   *netplay.Listener
	invitation *netplay.Invitation
	play       *netplay.Session
	lobby
}

// networkSummary is the part of the summary that differs from peer to peer.
type networkSummary struct {
	Seat      int `json:"seat"`
	Rollbacks int `json:"rollbacks"`
	Repeated  int `json:"repeated"`
	Stalls    int `json:"stalls"`
}

func (n *network) summary() *networkSummary {
	if n.play == nil {
		return nil
	}
	status := n.play.Status()
	return &networkSummary{status.Seat, status.Rollbacks, status.Repeated, status.Stalls}
}

// stop puts the app at a confirmed tick, at once.
func (n *network) stop() error {
	if n.play == nil {
		return nil
	}
	return n.play.Stop()
}

func (n *network) disconnected() bool { return n.play != nil && n.play.Status().Disconnected }

func (n *network) close() {
	if n.play != nil {
		_ = n.play.Close() // stop has reported its error
	}
	if n.listener != nil {
		n.listener.Close()
	}
	if n.invitation != nil {
		n.invitation.Close()
	}
	n.abandon()
}

// connect does what the flags ask for, unless a menu has done it already.
func (s *session[S]) connect(ctx context.Context) (err error) {
	switch n := &s.network; {
	case s.host != "" && n.listener == nil:
		n.listener, err = s.listen(s.host, int(s.peers.value), s.spectate)
	case s.join != "" && n.invitation == nil:
		n.invitation, err = netplay.Dial(ctx, s.join, s.game.Name, s.spectate)
	}
	return err
}

func (s *session[S]) listen(address string, peers int, spectate bool) (*netplay.Listener, error) {
	if err := checkAddress(address); err != nil {
		return nil, fmt.Errorf("cannot host on %q: it %w", address, err)
	}
	if err := s.checkSeats(peers, spectate); err != nil {
		return nil, err
	}
	return netplay.Listen(address)
}

// acceptInvitation adopts the host's settings, and gives back what this build has made of them, for the host to compare.
func (s *session[S]) acceptInvitation() (err error) {
	invitation := s.network.invitation
	if err := s.adopt(invitation.Settings, invitation.Seed, invitation.TickRate); err != nil {
		return fmt.Errorf("cannot join the host's game: %w", err)
	}
	if names := s.overruled(); len(names) > 0 {
		s.say("warning: the host chooses the settings, so the simulation ignores %s", strings.Join(names, " and "))
	}
	invitation.Settings, err = s.origin.text()
	return err
}

// goOnline hands the app, which has started, to the network.
func (s *session[S]) goOnline() (err error) {
	n := &s.network
	o := netplay.Options{
		Delay: int(s.delay.value), LastTick: s.ticks.value, Over: s.game.Over, StopWhenOver: s.headless && !s.ticks.given,
		Log: func(text string) {
			s.say("%s", text)
			s.notice = notice{text: text, seconds: 4}
		},
	}
	if s.online() && o.StopWhenOver && o.Over != nil && o.Over(s.app) {
		return usagef("this game waits for a person to begin it, so a headless peer needs -ticks")
	}
	if s.headless {
		o.Source = func(seat int, tick uint64) engine.Input { return restless(s.origin.seed, seat, tick) }
	}
	switch {
	case n.invitation != nil:
		n.play, err = n.invitation.Join(s.app, o)
	case n.listener != nil:
		match := netplay.Match{Game: s.game.Name, Peers: int(s.peers.value), Spectate: s.spectate, Window: int(s.behind.value)}
		match.Settings, err = s.origin.text()
		if err == nil {
			n.play, err = n.listener.Host(s.app, match, o)
		}
		if err == nil {
			fmt.Fprintf(s.stderr, "join code: %s\n", n.listener.Code())
		}
	}
	return err
}

// restless is a headless player. It depends on nothing but its arguments, so the weather of the network cannot change a match.
func restless(seed uint64, seat int, tick uint64) engine.Input {
	const spell, actions = 20, 4 // ticks between changes; how many of the first actions it uses
	random := rand.New(rand.NewPCG(seed, (tick+7*uint64(seat))/spell*engine.MaxSeats+uint64(seat)))
	axis := func() float32 { return float32(random.IntN(11)-5) / 8 }
	return engine.Input{Held: engine.Actions(random.IntN(1 << actions)), Stick: engine.Vec2{X: axis(), Y: axis()}}
}

// unseen is the display of a peer that has no window, and must still keep to real time.
type unseen struct {
	rate     int
	reported time.Time
	progress func()
}

func (s *session[S]) unseen() display {
	return &unseen{2 * int(time.Second/s.app.Period()), time.Now(), func() {
		if status := s.network.play.Status(); status.Playing {
			s.say("tick %d", s.app.Ticks())
		} else if status.Waiting > 0 {
			s.say("waiting for %d more", status.Waiting)
		}
	}}
}

func (u *unseen) Poll() {
	if time.Since(u.reported) >= progressInterval {
		u.reported = time.Now()
		u.progress()
	}
}

func (*unseen) Present() error     { return nil }
func (u *unseen) RefreshRate() int { return u.rate }
func (*unseen) Minimized() bool    { return false }

// networkStatus is the line that is shown over a game, if there is anything to say.
func (s *session[S]) networkStatus() string {
	if s.network.dialing != nil {
		return "Joining…"
	}
	if s.network.play == nil {
		return ""
	}
	switch status := s.network.play.Status(); {
	case status.Ended:
		return "The match has ended"
	case !status.Playing && status.Waiting > 0:
		return fmt.Sprintf("Waiting for %d more", status.Waiting)
	case !status.Playing:
		return "Joining…"
	case status.Stalled > time.Second/2:
		return "Waiting for the others…"
	case status.Seat == netplay.NoSeat:
		return "Spectating"
	}
	return ""
}
