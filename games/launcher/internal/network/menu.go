//go:build !js && !nonetplay

package network

import (
	"context"
	"errors"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file handles the events with which a game's menu hosts, joins or leaves a network match. A match needs a fresh
// app, so each such request ends the present run (the life of one app), and the launcher starts another. The request
// sets the next run's role, which says whether that run hosts, joins as a guest, or plays locally.

// attach adds the system that handles the requests, once a frame.
func (f *feature) attach(r *core.Run) {
	m := &menu{feature: f, run: r, reloading: core.ReloadingOf(r)}
	r.App.Add(engine.Draw, m.setUp, engine.Named("launcher.network"))
}

// menu is the state of the system that handles a game's requests.
type menu struct {
	*feature // outlives the run; holds dial, the attempt to join, and next, the role of the next run
	run      *core.Run
	system   *engine.System

	reloading *core.Reloading
}

func (m *menu) setUp(s *engine.System) func() {
	m.system = s
	hosts := m.events.Host(s)
	joins := m.events.Join(s)
	leaves := m.events.Leave(s)
	dialing := engine.Resource[Dialing](s)
	return func() {
		if dialing.Cancel {
			m.cancelDial()
		}
		if !m.run.App.Done() {
			m.obey(hosts(), joins(), len(leaves()) > 0)
		}
		*dialing = Dialing{Active: m.dial != nil}
	}
}

// obey handles one frame's requests, up to the first that ends the run.
func (m *menu) obey(hosts []Host, joins []Join, leave bool) {
	if m.run.Headless {
		if len(hosts) > 0 || len(joins) > 0 || leave {
			m.run.Say("the game asked to host, join or leave a match, which a headless run does only by -host and -join")
		}
		return
	}

	if m.reloading.Active && len(hosts)+len(joins) > 0 {
		complain(m.run, errors.New("network play does not work under colonnade dev, since every peer must have the same program; use go run"))
		return
	}

	for _, request := range hosts {
		m.cancelDial()
		listener, err := m.listen(request)
		if err == nil {
			m.endRun(role{address: request.Address, peers: cli.Number{Value: uint64(request.Peers)}, listener: listener})
			return
		}
		complain(m.run, err)
	}
	for _, request := range joins {
		m.cancelDial()
		m.dial = startDial(m.run.Game.Name, request)
	}
	if leave {
		m.endRun(role{}) // a local game
		return
	}
	if m.dial != nil {
		m.pollDial()
	}
}

// listen opens the port of a match that the game has seats for.
func (m *menu) listen(request Host) (*netplay.Listener, error) {
	if err := checkSeats(m.run, m.run.Settings, request.Peers, false); err != nil { // false: the host plays, and does not spectate
		return nil, err
	}
	return listen(request.Address)
}

// pollDial acts on the host's answer, if it has come.
func (m *menu) pollDial() {
	attempt := m.dial
	select {
	case <-attempt.done:
	default:
		return
	}
	m.dial = nil
	attempt.cancel()

	if attempt.err != nil {
		complain(m.run, attempt.err)
		return
	}
	m.endRun(role{code: attempt.Code, spectate: attempt.Spectate, invitation: attempt.invitation})
}

// endRun quits, and asks for another run with the given role.
func (m *menu) endRun(next role) {
	m.next = &next
	m.system.Quit()
}

// complain shows the player a network error that the game survives.
func complain(r *core.Run, err error) { r.Complain(core.Message{Kind: core.NetworkFailed, Err: err}) }

// dialAttempt is a call to a host. It is made in the background, so that the window keeps running.
type dialAttempt struct {
	Join
	cancel context.CancelFunc

	done       chan struct{}       // closed once the two fields below are set
	invitation *netplay.Invitation // the host's answer: an open connection, and the match's settings
	err        error
}

func startDial(game string, request Join) *dialAttempt {
	ctx, cancel := context.WithCancel(context.Background())
	attempt := &dialAttempt{Join: request, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(attempt.done)
		attempt.invitation, attempt.err = netplay.Dial(ctx, request.Code, game, request.Spectate)
	}()
	return attempt
}

// cancelDial gives up the attempt to join, if there is one.
func (f *feature) cancelDial() {
	if f.dial == nil {
		return
	}
	f.dial.cancel()
	<-f.dial.done
	if f.dial.err == nil {
		f.dial.invitation.Close()
	}
	f.dial = nil
}

// wantsNext reports whether another run follows this one. failure is the error that ended this run, or nil.
func (f *feature) wantsNext(failure error) bool {
	if failure != nil {
		return f.fromMenu // a guest who came from a menu goes back to a local game
	}
	return f.next != nil
}

// beginNextRun sets the role of a run that follows another: the role that a menu asked for, or a local game if the
// previous run failed.
func (f *feature) beginNextRun(r *core.Run) {
	if r.LastFailure != nil {
		f.dropNext()
		f.role = role{}
		complain(r, r.LastFailure)
	} else {
		f.role = *f.next
		f.next = nil
	}
	f.fromMenu = f.invitation != nil
}

// dropNext cancels the run that a menu has asked for, if any, and closes the connection that was opened for it.
func (f *feature) dropNext() {
	if f.next != nil {
		f.next.closeConnection()
		f.next = nil
	}
}
