// Package input turns the keyboard, the mouse and gamepads into state, events and actions.
//
// A source, such as package sdlinput or a test, reports changes to the app's
// [Devices] at any time between ticks. They wait in a queue. At the start of each
// Sample phase the queue is applied, in order, to give three things:
//
//   - the [State] resource, which says what is held, pressed and released in this tick;
//   - events, such as [KeyDown] and [Event], for menus and other presentation;
//   - each seat's [engine.Input], through its [Map] in the [Bindings].
//
// A seat is one player's place in the simulation, and an action is a button as the game names it, such as Jump.
// Only the seats' input reaches the simulation. All else lives in the presentation world, and is never hashed
// or rewound. A user interface keeps input from the game with a [Claim].
//
// A key goes down at most once in a tick, and up at most once. A second tap, and
// whatever followed it, waits for the next tick, so none is lost or reordered.
// Actions are worked out afresh from the keys that are held, so an action never stays held after its key is
// released, whatever happens to maps, gamepads and claims in between.
package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Install makes app read its devices first in every Sample phase. Doing so again has no effect.
func Install(app *engine.App) {
	devices := DevicesOf(app)
	if devices.installed {
		return
	}
	devices.installed = true
	app.Add(engine.Sample, sample, engine.Priority(engine.First))
	app.Add(engine.Sample, feedAims, engine.Priority(engine.Last))
	app.Add(engine.Draw, lapse, engine.Priority(engine.First))
}

// maxNotches is the most notches of the mouse wheel that may wait in each direction. Each notch becomes a tap
// of a key such as WheelUp, one in each tick. Without the limit, a wheel that spins freely would
// go on tapping long after it stopped.
const maxNotches = 8

// sampler applies the devices' queue to the State, the events and the seats.
type sampler struct {
	devices  *Devices
	state    *State
	bindings *Bindings
	claim    *Claim

	events       events // sends KeyDown, LeftButtonDown and the like
	allEvents    engine.Writer[Event]
	connected    engine.Writer[GamepadConnected]
	disconnected engine.Writer[GamepadDisconnected]

	notches     [4]float32       // the wheel's notches not yet turned into taps: left, right, up, down
	connections [MaxGamepads]int // each slot's count of connections, as of the last tick
}

// sample is the system that reads the devices at the start of each tick.
func sample(s *engine.System) func() {
	p := &sampler{
		devices:      engine.Resource[Devices](s),
		state:        engine.Own[State](s),
		bindings:     engine.Resource[Bindings](s),
		claim:        engine.Resource[Claim](s),
		events:       newEvents(s),
		allEvents:    engine.NewWriter[Event](s),
		connected:    engine.NewWriter[GamepadConnected](s),
		disconnected: engine.NewWriter[GamepadDisconnected](s),
	}
	return func() {
		p.state.beginTick()
		p.applyClaim()
		p.applyQueue()
		p.tapWheel()
		p.readGamepads()
		for _, key := range p.state.active { // the keys that are held, or were tapped in this tick
			p.events.pressed(key, p.state.pointer)
		}
		p.feed(s)
	}
}

// applyClaim applies the claim to the keys that were already down when the claim was made. A key that the claim takes
// is released. If it takes a seat's actions, every held key is muted: it drives none of them until it is pressed again.
func (p *sampler) applyClaim() {
	for i := len(p.state.held) - 1; i >= 0; i-- { // backwards, since release deletes from held
		h := &p.state.held[i]
		h.muted |= p.claim.seats
		if p.claim.takes(h.deviceKey, p.bindings) {
			p.release(h.deviceKey)
		}
	}
	p.bindings.updateActions(p.state.held) // also applies a changed map, even if no key has moved
}

// applyQueue applies the queued events, up to the first that must wait for the next tick.
func (p *sampler) applyQueue() {
	queue := p.devices.queue
	applied := 0
	for applied < len(queue) && !isSecondEdge(queue[applied], queue[:applied]) {
		p.apply(queue[applied])
		applied++
	}
	p.devices.queue = slices.Delete(queue, 0, applied)
	if len(p.devices.queue) == 0 {
		p.state.pointer = p.devices.pointer
	}
}

// isSecondEdge reports whether e is the second press, or the second release, of its key in this tick.
func isSecondEdge(e Event, applied []Event) bool {
	return (e.Kind == Down || e.Kind == Up) && slices.ContainsFunc(applied, func(other Event) bool {
		return other.Kind == e.Kind && other.Key == e.Key && other.Gamepad == e.Gamepad
	})
}

// apply passes one event to the game, unless it is claimed, and sends it as an Event in any case.
func (p *sampler) apply(e Event) {
	p.state.pointer = e.Pointer
	switch e.Kind {
	case Down:
		e.Claimed = p.claim.takes(deviceKey{e.Key, e.Gamepad}, p.bindings) || e.Key.OnMouse() && p.claim.covers(e.Pointer)
		if !e.Claimed {
			p.press(deviceKey{e.Key, e.Gamepad})
		}
	case Up:
		p.release(deviceKey{e.Key, e.Gamepad})
	case Typed:
		e.Claimed = p.claim.all
	case Scrolled:
		e.Claimed = p.claim.covers(e.Pointer)
		if !e.Claimed {
			p.scroll(e.Wheel)
		}
	case FocusLost:
		p.notches = [4]float32{}
	}
	p.allEvents.Send(e)
}

func (p *sampler) press(c deviceKey) {
	p.state.press(heldKey{deviceKey: c, muted: p.claim.seats})
	p.events.down(c.key, p.state.pointer)
	p.bindings.updateActions(p.state.held)
}

func (p *sampler) release(c deviceKey) {
	if p.state.release(c) {
		p.events.up(c.key, p.state.pointer)
		p.bindings.updateActions(p.state.held)
	}
}

// scroll adds a turn of the wheel to the State, and to the notches that will become taps.
func (p *sampler) scroll(by engine.Vec2) {
	p.state.wheel = p.state.wheel.Add(by)
	for i, turn := range [...]float32{-by.X, by.X, by.Y, -by.Y} {
		if turn < 0 && p.notches[i] < 1 {
			p.notches[i] = 0 // a turn the other way cancels part of a notch
		}
		p.notches[i] = min(p.notches[i]+max(turn, 0), maxNotches)
	}
}

// tapWheel taps each of the wheel's keys that has a whole notch waiting. These taps are kept out of the queue,
// where a long spin would hold up the keys behind it.
func (p *sampler) tapWheel() {
	for i := range p.notches {
		if p.notches[i] < 1 {
			continue
		}
		p.notches[i]--
		if c := (deviceKey{key: WheelLeft + Key(i)}); !p.claim.takes(c, p.bindings) {
			p.press(c)
			p.release(c)
		}
	}
}

// readGamepads copies the gamepads into the State, and announces those that came or went.
func (p *sampler) readGamepads() {
	for i := range p.state.gamepads {
		was := p.state.gamepads[i].Connected
		now := p.devices.gamepad(i)
		replugged := p.connections[i] != p.devices.gamepads[i].connections
		if was && (replugged || !now.Connected) {
			p.disconnected.Send(GamepadDisconnected{i})
		}
		if now.Connected && replugged {
			p.connected.Send(GamepadConnected{i, now.Name})
		}
		p.state.gamepads[i] = now
		p.connections[i] = p.devices.gamepads[i].connections
	}
}
