package rollback

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file is the guest's side of a match. A frame is one seat's (player's) input for one tick, and a track is a seat's
// list of frames. The guest offers its own frames to the host, which writes the tracks and sends them back. Beyond the
// tracks' ends the guest guesses. A tick is confirmed once it has been run from the tracks alone. The embedded runner runs
// the ticks.

// maxBacklog is how many ticks a guest lets the tracks get ahead of its app: two minutes at the highest tick rate.
const maxBacklog = 1 << 17

const howToRejoin = "to come back, join again with the same code"

// ErrHostLost is wrapped by the error of a guest whose match cannot go on.
var ErrHostLost = errors.New("the host is gone")

// Desync is the error of a guest whose state has come to differ from the host's.
type Desync struct {
	// Tick is the first at which the hashes differ. At Good, they were the same.
	Tick, Good uint64

	// Parts names the components, resources and attachments (state that a module keeps beside the world) that differ.
	Parts []string
}

func (d *Desync) Error() string {
	text := fmt.Sprintf("desync at tick %d, having matched the host at tick %d", d.Tick, d.Good)
	if len(d.Parts) > 0 {
		text += ", in " + strings.Join(d.Parts, ", ")
	}
	return wire.Plain(text)
}

// Guest is a peer that has joined a host, as a player or as a spectator.
type Guest struct {
	runner
	link        Link
	feed        feed          // sends the guest's own frames to the host
	pacer       pacer         // keeps the guest's clock in step with the host's
	checked     uint64        // the latest tick whose hash has been sent
	sinceNotice time.Duration // see noteIgnoredEdits
	end         *wire.End     // set once the host has ended the match

	// StopWhenOver ends the match at the tick in which the game is over. stopsForHost
	// says that the guest did not ask for that itself, and took it from the host.
	stopsForHost bool
}

// NewGuest returns a guest for an app that was built as the host's [wire.Welcome] said. link is the connection to the host.
func NewGuest(app *engine.App, c Config, link Link) (*Guest, error) {
	g := &Guest{link: link}
	if err := g.init(app, c); err != nil {
		return nil, err
	}
	ready, err := g.describe()
	if err != nil {
		return nil, errors.Join(err, g.timeline.Close())
	}
	link.Send(ready)
	return g, nil
}

// Advance is one tick of the guest's clock. A guest that is behind runs several of the game's ticks in it.
// local is the input of this peer's player, and elapsed is the time since the previous call.
func (g *Guest) Advance(local engine.Input, elapsed time.Duration) error {
	if err := g.receive(); err != nil {
		return err
	}
	g.takeLocalInput(local)
	if !g.Playing {
		return nil
	}
	if g.end != nil {
		return g.finish()
	}

	now := g.app.Ticks()
	var err error
	if g.Seat == wire.NoSeat {
		err = g.watch(now)
	} else {
		err = g.play(now)
	}
	if err != nil {
		return err
	}

	g.noteProgress(now, elapsed)
	g.report(elapsed)
	g.noteIgnoredEdits(elapsed)
	if g.Finished && g.stopsForHost && g.over() {
		g.logEndedByHost()
	}
	return nil
}

func (g *Guest) logEndedByHost() {
	g.logf("the host has ended the match at tick %d", g.Confirmed())
}

// play advances a guest that has a seat. It makes the local frames, and guesses the input that has not arrived.
// now is the app's tick. Delay is how many ticks ahead frames are made, and Window how many ticks may be guessed.
func (g *Guest) play(now uint64) error {
	limit := g.pacer.hostTick + maxLead(g.Window) // the host drops a guest that runs further ahead
	target := max(min(catchUpTarget(now, g.pacer.hostTick), limit), now)
	seated := g.tracks[g.Seat].last().Present // whether the host is using this guest's frames
	g.player.fill(g.offered, g.Seat, target+uint64(g.Delay), seated)
	err := g.advance(target, g.Window)
	g.timeline.SetDrift(g.pacer.playerDrift(g.app.Ticks())) // makes the app's clock a little faster or slower
	return err
}

// watch advances a guest that is a spectator. A spectator never guesses. It stays a buffer of ticks
// behind the input that it has, to absorb jitter, and hurries only when it is over twice that far behind.
func (g *Guest) watch(now uint64) error {
	known := g.known() // the latest tick that every track covers
	buffer := g.ticksIn(spectatorBuffer)
	err := g.advance(catchUpTarget(now, known-min(known, 2*buffer)), 0)
	g.timeline.SetDrift(g.pacer.spectatorDrift(g.app.Ticks(), known, buffer))
	return err
}

// report sends the host the guest's new hashes, its acknowledgements and its own frames.
func (g *Guest) report(elapsed time.Duration) {
	for _, c := range g.checks {
		if c.tick > g.checked {
			g.checked = c.tick
			g.link.Send(&wire.Check{Tick: c.tick, Sum: c.sum})
		}
	}

	header := wire.Inputs{Tick: g.app.Ticks()}
	for _, t := range g.tracks {
		t.forget(g.Confirmed())
		header.Acks = append(header.Acks, t.end())
	}
	var own [wire.MaxSeats]*track
	if g.Seat != wire.NoSeat {
		// offered holds the guest's own frames. Those up to its first tick, base, need no sending: the host's track covers them.
		own[g.Seat] = g.offered
		g.feed.delivered[g.Seat] = max(g.feed.delivered[g.Seat], g.offered.base)
	}
	g.feed.post(g.link, header, own[:], elapsed)
}

// finish runs to the host's last tick, for which all input has arrived.
func (g *Guest) finish() error {
	if err := g.settle(g.end.Tick); err != nil {
		return err
	}
	if !g.Finished && !g.end.Finished { // the match reached its end on neither side, so the host quit early
		g.Disconnected = true
		return hostLeftAt(g.end.Tick)
	}
	if !g.Finished || g.stopsForHost && g.over() {
		g.logEndedByHost()
	}
	g.Finished = true
	return nil
}

func hostLeftAt(tick uint64) error {
	return fmt.Errorf("%w: it left the match at tick %d", ErrHostLost, tick)
}

// receive handles the host's messages. If they end the match for this peer, it leaves the app at a confirmed tick.
func (g *Guest) receive() error {
	for i := 0; i < maxReceived && g.end == nil; i++ {
		message, err := g.link.Receive()
		if err != nil {
			// The error names the last tick, so that tick must be reached first.
			if failure := g.disconnect(); failure != nil {
				return failure
			}
			return g.explain(err)
		}
		if message == nil {
			return nil
		}
		if err := g.handle(message); err != nil {
			return cmp.Or(g.disconnect(), err)
		}
	}
	return nil
}

// disconnect rolls back the guessed ticks, which can no longer be confirmed. It returns an error only if the simulation
// fails.
func (g *Guest) disconnect() error {
	err := g.settle(g.app.Ticks())
	g.Disconnected = err == nil
	return err
}

// explain says what the end of the link means for the match.
func (g *Guest) explain(err error) error {
	farewell, told := errors.AsType[wire.Farewell](err) // the host closed the link, and gave a reason
	_, expired := errors.AsType[wire.Expired](err)      // the host heard nothing from this peer for too long
	switch {
	case expired && !g.Playing:
		return fmt.Errorf("the host dropped this peer before the match began: %w; %s", err, howToRejoin)
	case !told && !expired:
		return fmt.Errorf("%w: %w; the match ends at tick %d", ErrHostLost, err, g.Confirmed())
	case !g.Playing:
		return Refusal(farewell)
	case farewell == hostLeft:
		return hostLeftAt(g.Confirmed())
	}
	return fmt.Errorf("the host dropped this peer at tick %d: %w; %s", g.Confirmed(), err, howToRejoin)
}

// Refusal is the error of a guest that was turned away before the match.
func Refusal(reason wire.Farewell) error {
	if reason == hostLeft {
		return fmt.Errorf("%w: it left before the match began", ErrHostLost)
	}
	return fmt.Errorf("the host refused: %w", reason)
}

// handle acts on one message. An error ends the match for this guest.
func (g *Guest) handle(message wire.Message) error {
	switch message := message.(type) {
	case *wire.Inputs:
		if !g.Playing {
			return nil // a datagram has overtaken the Start message
		}
		return g.takeInputs(message)
	case *wire.Lobby:
		if !g.Playing {
			g.Seat = message.Seat
			g.Waiting = message.Waiting
			return nil
		}
	case *wire.Save:
		if !g.Playing {
			return g.loadSave(message)
		}
	case *wire.Start:
		if !g.Playing {
			return g.start(message)
		}
	case *wire.File:
		if g.store != nil {
			return g.takeFile(message)
		}
	case *wire.Desync:
		desync := &Desync{Tick: message.Tick, Good: message.Good}
		if own := g.checkAt(message.Tick); own != nil {
			desync.Parts = archetype.Differences(own.parts, message.Parts)
		}
		return desync
	case *wire.End:
		if g.Playing {
			g.end = message
			return nil
		}
	}
	return fmt.Errorf("the host sent %T out of turn", message)
}

// start enters the match. A guest that joins late first restores the host's snapshot.
func (g *Guest) start(start *wire.Start) error {
	if start.Tick > g.LastTick {
		return errPastLastTick("the match", start.Tick, g.LastTick)
	}
	if len(start.Snapshot) > 0 {
		if err := g.restore(start.Snapshot); err != nil {
			return fmt.Errorf("cannot take the host's state: %s", wire.Plain(err.Error()))
		}
	}
	if g.store != nil {
		if err := g.store.Missing("the host's"); err != nil {
			return err
		}
	}
	if g.app.Ticks() != start.Tick {
		return fmt.Errorf("the host starts at tick %d, with the state of tick %d", start.Tick, g.app.Ticks())
	}

	// Each track begins with its seat's frame of the starting tick. Steady keeps only what lasts, such as held buttons.
	for _, frame := range start.Last {
		g.tracks = append(g.tracks, new(newTrack(start.Tick, frame.Steady())))
	}
	g.Seat = start.Seat
	g.Waiting = 0
	g.Playing = true
	g.pacer.hostTick = start.Tick
	if start.StopWhenOver && !g.StopWhenOver { // otherwise the guest would run past the end, on frames that the host wrote early
		g.StopWhenOver = true
		g.stopsForHost = true
	}
	if g.Seat != wire.NoSeat {
		g.offered = new(newTrack(start.Tick, wire.Frame{}))
	}
	return nil
}

// takeInputs adds the host's frames to the guest's copies of the tracks.
func (g *Guest) takeInputs(in *wire.Inputs) error {
	g.pacer.hostTick = in.Tick
	g.pacer.hostLead = in.Lead
	for _, run := range in.Runs { // a run is one seat's frames for consecutive ticks
		if run.Seat >= len(g.tracks) {
			return fmt.Errorf("the host sent input for seat %d, of %d", run.Seat, len(g.tracks))
		}
		t := g.tracks[run.Seat]
		if t.end() > g.Confirmed()+maxBacklog {
			return fmt.Errorf("this peer is over %d ticks behind the host", maxBacklog)
		}
		for _, frame := range t.newFrames(run) {
			if _, err := decodeCommands(g.app, frame.Commands); err != nil {
				return fmt.Errorf("the host sent bad commands: %s", wire.Plain(err.Error()))
			}
			t.add(frame)
			if run.Seat != g.Seat {
				continue
			}
			// If the host wrote another frame than the offered one, the offered commands are sent again.
			if t.end() <= g.offered.end() && g.offered.at(t.end()).Commands != frame.Commands {
				g.player.requeue(g.offered.at(t.end()))
			}
			g.offered.forget(t.end())
		}
	}
	return nil
}

// Close leaves the match, and leaves the app at the latest tick that can be confirmed.
func (g *Guest) Close(reason string) error {
	g.link.Close(reason)
	return errors.Join(g.settle(g.app.Ticks()), g.timeline.Close())
}
