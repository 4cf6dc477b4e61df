package rollback

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

const maxWaitingCommands = 256

// player turns the input of the person at this peer into frames. It loses no tap and no command while ticks are held up.
type player struct {
	*Config
	app *engine.App

	next     wire.Frame
	framed   engine.Actions // held in the latest frame
	edges    engine.Actions // what has gone down or up since
	commands []any
	returned int // how many of them, at the front, were sent once in vain
	budget   budget
}

func (p *player) gather(in engine.Input) {
	p.edges |= in.Pressed | in.Released&p.framed | in.Held&^p.next.Held | p.next.Held&^in.Held
	p.next = wire.Frame{Present: true, Held: in.Held, Pointer: in.Pointer, Stick: in.Stick}.Tamed()
	p.queue(in.Commands)
}

func (p *player) queue(commands []any) {
	for _, command := range commands {
		if own, err := p.copyOf(command); err != nil {
			p.logf("a command was not sent: %v", err)
		} else {
			p.commands = append(p.commands, own)
		}
	}
}

// listen takes a tick of the presentation's input. Before the match, only commands are worth keeping.
func (r *runner) listen(local engine.Input) {
	switch {
	case r.Source != nil || r.Playing && r.Seat == wire.NoSeat:
	case r.Playing:
		r.player.gather(local)
	default:
		r.player.queue(local.Commands)
	}
}

// copyOf takes a command the way that it will go, so that what the host would refuse is refused here.
func (p *player) copyOf(command any) (any, error) {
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

// fill extends a seat's track to a tick. Commands wait unless the player is seated.
func (p *player) fill(t *track, seat int, tick uint64, seated bool) {
	for t.end() < tick {
		if p.Source != nil {
			p.gather(p.Source(seat, t.end()+1))
		}
		frame := p.next
		frame.Present = true
		frame.Taps = p.edges &^ (frame.Held ^ p.framed)
		p.framed = frame.Held
		p.edges = 0
		p.budget.reach(t.end()+1, p.app.Period())
		if seated {
			frame.Commands = p.takeCommands()
		}
		t.add(frame)
	}
}

// takeCommands encodes as many of the first as the limits allow now.
func (p *player) takeCommands() string {
	for n := min(len(p.commands), maxFrameCommands); n > 0; n /= 2 {
		if data, err := encodeCommands(p.app, p.commands[:n]); err == nil && len(data) <= min(wire.MaxCommands, p.budget.left()) {
			p.commands = slices.Delete(p.commands, 0, n)
			p.returned = max(p.returned-n, 0)
			p.budget.spent += len(data)
			return data
		}
	}
	return ""
}

// sendAgain takes back the commands of a frame that the host has passed over.
func (p *player) sendAgain(frame wire.Frame) {
	commands, _ := decodeCommands(p.app, frame.Commands) // they are this player's own
	p.commands = slices.Insert(p.commands, p.returned, commands...)
	p.returned += len(commands)
}
