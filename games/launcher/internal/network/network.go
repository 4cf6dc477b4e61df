//go:build !js && !nonetplay

package network

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file holds the hooks that the launcher calls during a run, which is the life of one app. They open the
// connection, start the match, and stop it. A peer is any program in a match: the host, or a guest who has joined it.

// newsTime is for how many seconds a line about who has come or gone is shown.
const newsTime = 4

// feature is the state of network play, which lasts from one run to the next.
type feature struct {
	events Events

	// role is what the present run does on the network: the flags set it for the first run, and a menu for later ones.
	role
	delay, window cli.Number // -input-delay and -rollback-window, in ticks

	match    *netplay.Session // nil until the app has started, and in a local game
	fromMenu bool             // this run is a guest's, and a menu began it
	dial     *dialAttempt     // nil unless a menu is trying to join
	next     *role            // nil unless a menu has asked for another run
}

// role says whether a run hosts, joins or plays alone.
type role struct {
	address  string     // the address to listen on; empty unless hosting
	peers    cli.Number // how many other players the host waits for
	code     string     // the join code; empty unless joining
	spectate bool

	// The connection is made before the app, and is then taken over by the match.
	listener   *netplay.Listener   // a host's open port
	invitation *netplay.Invitation // a guest's connection, with the host's settings, seed and tick rate
}

func (r *role) online() bool { return r.address != "" || r.code != "" }

// closeConnection frees the port or declines the invitation, unless a match has taken it over.
func (r *role) closeConnection() {
	if r.listener != nil {
		r.listener.Close()
	}
	if r.invitation != nil {
		r.invitation.Close()
	}
}

// New returns the feature's hooks, which are listed here in the order in which the launcher first calls them.
func New(events Events) core.Feature {
	f := &feature{events: events}
	return core.Feature{
		Flags:   f.flags,
		Check:   f.check,
		Open:    f.open,
		Origin:  f.origin,
		Attach:  f.attach,
		Start:   f.start,
		Status:  f.status,
		Stop:    f.stop,
		Summary: f.summary,
		Close:   f.dropNext,
	}
}

// open listens or dials as the flags ask, unless a menu has done so already.
func (f *feature) open(r *core.Run) (err error) {
	if !r.First {
		f.beginNextRun(r)
	}
	r.Online = f.online()
	r.WantsNext = f.wantsNext
	r.Defer(f.disconnect)

	switch {
	case f.address != "" && f.listener == nil:
		if !r.Given("load") { // a save brings its own settings, which origin checks
			err = checkSeats(r, r.Settings, int(f.peers.Value), f.spectate)
		}
		if err == nil {
			f.listener, err = listen(f.address)
		}
	case f.code != "" && f.invitation == nil:
		f.invitation, err = netplay.Dial(r.Context, f.code, r.Game.Name, f.spectate)
	}
	return err
}

// disconnect closes the match and its connection. It runs late in the ending of a run, since it may wait for the other
// peers to learn that this one has left.
func (f *feature) disconnect() error {
	if f.match != nil {
		_ = f.match.Close() // Close repeats the error of Stop, which has been reported
		f.match = nil
	}
	f.closeConnection()
	f.cancelDial()
	return nil
}

func listen(address string) (*netplay.Listener, error) {
	if err := checkAddress(address); err != nil {
		return nil, fmt.Errorf("cannot host on %q: it %w", address, err)
	}
	return netplay.Listen(address)
}

// origin sets r.Origin, which the simulation is built from. A guest takes the host's settings, seed and tick rate.
func (f *feature) origin(r *core.Run) (err error) {
	if f.address != "" {
		// A game that is told it is headless lets the computer play every seat, but these belong to the peers.
		r.Origin.Headless = false
	}
	if f.fromSave(r) {
		return cli.InFlag("load", checkSeats(r, r.Origin.Settings, int(f.peers.Value), f.spectate))
	}
	if f.invitation == nil {
		return nil
	}
	if err := r.Adopt(f.invitation.Settings, f.invitation.Seed, f.invitation.TickRate); err != nil {
		return fmt.Errorf("cannot join the host's game: %w", err)
	}
	r.WarnOfIgnoredFlags("the host chooses the settings")

	// Send back the settings as this build has decoded them, so that the host can check that they equal its own.
	f.invitation.Settings, err = r.Origin.Text()
	return err
}

// fromSave reports whether this run hosts a match that starts from the state of -load.
func (f *feature) fromSave(r *core.Run) bool { return f.address != "" && r.Origin.Restore != nil }

// start begins the match, as its host or as a guest. From then on, the match drives the app's ticks.
func (f *feature) start(r *core.Run) (err error) {
	if !r.Online {
		return nil
	}
	options := f.matchOptions(r)
	if options.StopWhenOver && options.Over != nil && options.Over(r.App) {
		if options.FromSave {
			return cli.Usagef("the saved game is over or waits for a person, so a headless host needs -ticks")
		}
		return cli.Usagef("this game waits for a person to begin it, so a headless peer needs -ticks")
	}
	if f.invitation != nil {
		f.match, err = f.invitation.Join(r.App, options)
	} else {
		f.match, err = f.host(r, options)
	}
	if err != nil {
		return err
	}
	r.Defer(f.match.Stop) // in case the run fails before its loop, when the Stop hook is not called

	// Even without a window, a peer keeps to real time, at two frames for each tick.
	r.Loop.Rate = 2 * int(time.Second/r.App.Period())
	r.Loop.Progress = func() { f.sayProgress(r) }
	return nil
}

// matchOptions returns this peer's options. Without -ticks, a headless peer stops when the game's Over says so.
func (f *feature) matchOptions(r *core.Run) netplay.Options {
	options := netplay.Options{
		Delay:        int(f.delay.Value),
		LastTick:     r.Ticks.Value,
		Over:         r.Game.Over,
		StopWhenOver: r.Headless && !r.Ticks.Given,
		FromSave:     f.fromSave(r),
		Log: func(text string) {
			r.Say("%s", text)
			r.Notice = core.Notice{Message: core.Message{Kind: core.NetworkNews, Text: text}, Seconds: newsTime}
		},
	}
	if r.Headless {
		options.Source = func(seat int, tick uint64) engine.Input { return randomInput(r.Origin.Seed, seat, tick) }
	}
	return options
}

func (f *feature) host(r *core.Run, options netplay.Options) (*netplay.Session, error) {
	settings, err := r.Origin.Text()
	if err != nil {
		return nil, err
	}
	match, err := f.listener.Host(r.App, netplay.Match{
		Game:     r.Game.Name,
		Settings: settings,
		Peers:    int(f.peers.Value),
		Spectate: f.spectate,
		Window:   int(f.window.Value),
	}, options)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(r.Log, "join code: %s\n", f.listener.Code())
	return match, nil
}

// randomInput plays a headless peer's seat. It depends on nothing but its arguments,
// so delays on the network cannot change how a match goes.
func randomInput(seed uint64, seat int, tick uint64) engine.Input {
	const (
		holdTicks = 20 // between changes of the input
		stagger   = 7  // ticks between the changes of one seat and of the next
		actions   = 4  // how many of the game's first actions are used
	)
	change := (tick + stagger*uint64(seat)) / holdTicks
	random := rand.New(rand.NewPCG(seed, change*engine.MaxSeats+uint64(seat)))
	axis := func() float32 { return float32(random.IntN(11)-5) / 8 } // from -5/8 to 5/8
	return engine.Input{Held: engine.Actions(random.IntN(1 << actions)), Stick: engine.Vec2{X: axis(), Y: axis()}}
}

// stop ends the match at once, and leaves the app at a confirmed tick: one that rests on no guessed input.
func (f *feature) stop(r *core.Run) error {
	if f.match == nil {
		return nil
	}
	err := f.match.Stop()
	r.Disconnected = f.match.Status().Disconnected
	return err
}
