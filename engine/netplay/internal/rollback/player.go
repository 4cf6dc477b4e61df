package rollback

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// A frame is one seat's (player's) input for one tick, and a track is a seat's list of frames. A tap is a button that went
// both down and up between two frames. A command is a one-off value in the input, such as an order to restart.

const maxWaitingCommands = 256

// localPlayer turns the input of the person at this peer into frames.
// It loses no tap and no command while the match is stalled.
type localPlayer struct {
	*Config
	app *engine.App

	next     wire.Frame     // the latest input, from which the next frame is made
	lastHeld engine.Actions // what is held in the latest frame that was made
	edges    engine.Actions // what has gone down or up since that frame
	commands []any          // waiting to be sent
	requeued int            // how many commands at the front were put back by requeue
	budget   budget         // limits the bytes of commands
}

// gather adds one tick of local input to what the next frame will hold.
func (p *localPlayer) gather(in engine.Input) {
	changed := in.Held ^ p.next.Held
	// Actions are bit sets of buttons. A release counts by itself only if the latest frame held the button.
	p.edges |= in.Pressed | in.Released&p.lastHeld | changed
	p.next = wire.Frame{Present: true, Held: in.Held, Pointer: in.Pointer, Stick: in.Stick, Analog: packAnalog(in)}.Clamped()
	p.queue(in.Commands)
}

// queue adds copies of the commands to those that wait, and logs any that cannot be sent.
func (p *localPlayer) queue(commands []any) {
	for _, command := range commands {
		if own, err := p.roundTrip(command); err != nil {
			p.logf("a command was not sent: %v", err)
		} else {
			p.commands = append(p.commands, own)
		}
	}
}

// takeLocalInput accepts one tick of the local devices' input. Before the match, it keeps only the commands.
func (r *runner) takeLocalInput(local engine.Input) {
	switch {
	case r.Source != nil || r.Playing && r.Seat == wire.NoSeat: // the input comes from Source, or this peer is a spectator
	case r.Playing:
		r.player.gather(local)
	default:
		r.player.queue(local.Commands)
	}
}

// roundTrip copies a command by encoding and decoding it, so that what the host would refuse is refused here.
func (p *localPlayer) roundTrip(command any) (any, error) {
	if len(p.commands) >= maxWaitingCommands {
		return nil, fmt.Errorf("%d are waiting already", len(p.commands))
	}
	data, err := encodeCommands(p.app, []any{command})
	if err != nil {
		return nil, err
	}
	if len(data) > wire.MaxCommands {
		return nil, fmt.Errorf("%T takes %d bytes, over the limit of %d", command, len(data), wire.MaxCommands)
	}
	copies, err := decodeCommands(p.app, data)
	if err != nil {
		return nil, err
	}
	return copies[0], nil
}

// fill extends a seat's track to a tick. Commands wait unless seated is set, meaning that the host uses this player's frames.
func (p *localPlayer) fill(t *track, seat int, tick uint64, seated bool) {
	for t.end() < tick {
		if p.Source != nil { // a function that stands in for the devices, such as a bot
			p.gather(p.Source(seat, t.end()+1))
		}
		frame := p.next
		frame.Present = true
		frame.Taps = p.edges &^ (frame.Held ^ p.lastHeld) // what changed, and yet is as it was in the last frame
		p.lastHeld = frame.Held
		p.edges = 0
		p.budget.refill(t.end()+1, p.app.Period())
		if seated {
			frame.Commands = p.takeCommands()
		}
		t.add(frame)
	}
}

// takeCommands encodes as many of the waiting commands as the limits allow now.
func (p *localPlayer) takeCommands() string {
	for n := min(len(p.commands), maxFrameCommands); n > 0; n /= 2 {
		data, err := encodeCommands(p.app, p.commands[:n])
		if err == nil && len(data) <= min(wire.MaxCommands, p.budget.left()) {
			p.commands = slices.Delete(p.commands, 0, n)
			p.requeued = max(p.requeued-n, 0)
			p.budget.spent += len(data)
			return data
		}
	}
	return ""
}

// requeue queues the commands of a frame again, because the host did not write that frame into the track.
func (p *localPlayer) requeue(frame wire.Frame) {
	commands, _ := decodeCommands(p.app, frame.Commands) // this player encoded them, so they decode
	p.commands = slices.Insert(p.commands, p.requeued, commands...)
	p.requeued += len(commands)
}
