package netplay

import (
	"errors"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/link"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/rollback"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file runs a match once the peers are connected. A peer guesses the input that has not arrived, and rolls back if the
// guess was wrong. A tick is confirmed once it has run with everyone's real input. A seat is one player's place in the game.
// The presentation is the app's view: the world that draws and reads devices, and is never rolled back.

// NoSeat is the seat of a spectator, and of a guest that has not been given one yet.
const NoSeat = wire.NoSeat

// ErrHostLost is wrapped by the error of a guest's tick when the host has left, or can no longer be reached.
var ErrHostLost = rollback.ErrHostLost

// Desync is the error of a guest whose state has come to differ from the host's. The others play on. Its
// hashes differ at Tick, and were the same at Good; Parts names the components and resources that differ.
type Desync = rollback.Desync

// Status is the presentation resource that describes network play. Without a session it is zero, so
// Seat is the local player's either way.
type Status struct {
	Online, Hosting bool
	Code            string // the join code, which a guest needs to connect
	Seat            int

	// Playing is set once the match has begun for this peer, and stays set after any ending. Until
	// then, the app has nothing of the match to save, and Waiting is the number of empty seats.
	Playing bool
	Waiting int

	// Ended is set once the last tick is confirmed. If the host has ended the match, the app may still be drawn.
	Ended bool

	// Disconnected is set when a tick's error is the network's: the host is gone, or has refused or dropped this
	// peer, or there is a [Desync]. Unlike a failed system, that leaves the state intact and fit to be saved.
	Disconnected bool

	Confirmed uint64        // the latest tick that will not be taken back
	RoundTrip time.Duration // to the host
	Stalled   time.Duration // how long the peer has been waiting for others' input

	// Rollbacks counts wrong guesses, Repeated the ticks that were run again, and Stalls those that had to wait.
	Rollbacks, Repeated, Stalls int
}

// longestGap caps the time between two ticks that counts as waiting for other peers.
// A longer gap means that this process itself has stalled.
const longestGap = 100 * time.Millisecond

// Session is one peer's part in a match. When its last tick is confirmed it quits the app, if its [Options]
// ask for an end. An error of the network is returned by the app's tick, and by every later one.
type Session struct {
	app        *engine.App
	status     *Status // the presentation's resource
	log        *log
	lastTickAt time.Time
	err        error // the error that every later tick returns
	quitsAtEnd bool  // the options ask for an end, at which the session quits the app

	stopped, closed bool

	// A session has a host and a listener, or else a guest and a client. peer is the host or the guest.
	peer     peer
	host     *rollback.Host
	listener *link.Listener
	guest    *rollback.Guest
	client   *link.Client
}

// peer is what a host and a guest have in common.
type peer interface {
	Advance(local engine.Input, elapsed time.Duration) error
	Drive(advance func(gathered []engine.Input) error)
	Status() rollback.State
	Confirmed() uint64
}

// drive makes the session run the app's ticks, until the session stops.
func (s *Session) drive(app *engine.App, code string, o Options) {
	s.app = app
	s.quitsAtEnd = o.LastTick != 0 || o.StopWhenOver
	s.lastTickAt = time.Now()
	s.status = engine.Resource[Status](app.View())
	*s.status = Status{Online: true, Hosting: s.host != nil, Code: code}
	s.updateStatus()

	s.peer.Drive(func(gathered []engine.Input) error {
		if s.err == nil && !s.peer.Status().Finished && !app.Done() {
			s.err = s.tick(gathered)
		}
		return s.err
	})
}

// tick takes the place of one of the app's steps. Seat 0 of the gathered input is the local player's.
func (s *Session) tick(gathered []engine.Input) error {
	var local engine.Input
	if len(gathered) > 0 {
		local = gathered[0]
	}
	now := time.Now()
	elapsed := min(now.Sub(s.lastTickAt), max(longestGap, s.app.Period()))
	s.lastTickAt = now

	for s.listener != nil { // a host takes in the guests that have connected since the last tick
		arrival, ok := s.listener.Next()
		if !ok {
			break
		}
		s.host.Arrive(arrival.Conn, arrival.Hello)
	}

	err := s.peer.Advance(local, elapsed)
	s.updateStatus()
	if s.peer.Status().Finished && s.quitsAtEnd {
		s.app.Quit()
	}
	return err
}

func (s *Session) updateStatus() {
	from, to := s.peer.Status(), s.status
	to.Seat = from.Seat
	to.Playing = from.Playing
	to.Waiting = from.Waiting
	to.Ended = from.Finished
	to.Disconnected = from.Disconnected
	to.Confirmed = s.peer.Confirmed()
	to.Stalled = from.Stalled
	to.Rollbacks = from.Rollbacks
	to.Repeated = from.Repeated
	to.Stalls = from.Stalls
	if s.client != nil {
		to.RoundTrip = s.client.RoundTrip()
	}
}

// Status returns a copy of the presentation's resource.
func (s *Session) Status() Status { return *s.status }

// Stop leaves the match at once. If this peer is the host, that ends the match for everyone. The app is left
// at a confirmed tick, and runs no more ticks, even after Close. Hash it, save it or end its recording, and
// then call [Session.Close]. Stop waits for nothing: its last messages travel in the background, and its
// lines for [Options.Log] are kept until Close.
//
// Stop runs the ticks whose input has come, so a system can fail in it. Stop then returns that failure, and
// the state is not fit to be saved. Stop does not repeat an error that a tick has returned, and a second
// call does nothing.
func (s *Session) Stop() error {
	if s.stopped {
		return nil
	}
	s.stopped = true
	s.log.holding = true
	halt(s.app, s.err)
	defer s.updateStatus()
	if s.host != nil {
		return s.host.Close()
	}
	return s.guest.Close(s.reason())
}

// halt makes each later tick of the app do nothing but return err, so that a match cannot run on
// without its peers. The app keeps this function for good, so the function must not refer to the session.
func halt(app *engine.App, err error) {
	app.AddDriver(func([]engine.Input, func([]engine.Input) error) error { return err })
}

// Close calls [Session.Stop] and returns its error. It then waits up to four seconds for the last
// messages to arrive, and frees the port. A second call does nothing.
func (s *Session) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	err := s.Stop()
	s.log.flush()
	if s.host != nil {
		s.listener.Close()
	} else {
		s.client.Leave(s.reason())
	}
	return err
}

// reason is what a guest tells the host on leaving. Only a desync is passed on in full, since other errors may hold local paths.
func (s *Session) reason() string {
	if desync, ok := errors.AsType[*Desync](s.err); ok {
		return desync.Error()
	}
	switch {
	case s.err != nil:
		return "its game failed"
	case s.peer.Status().Finished:
		return "it has finished"
	}
	return "it quit"
}
