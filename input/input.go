// Package input turns the keyboard, the mouse and gamepads into state, events and actions.
//
// A source, such as package sdlinput or a test, reports changes to the app's
// [Devices] at any time between ticks. They wait in a queue. At the start of each
// Sample phase the queue is played, in order, into three forms:
//
//   - the [State] resource, which says what is held, pressed and released in this tick;
//   - events, such as [KeyDown] and [Event], for menus and other presentation;
//   - each seat's [engine.Input], through its [Map] in the [Bindings].
//
// Only the last reaches the simulation. All else lives in the presentation
// world, and is never hashed or rewound. A user interface keeps input from the
// game with a [Claim].
//
// A key goes down at most once in a tick, and up at most once. A second tap, and
// whatever followed it, waits for the next tick, so none is lost or reordered.
// Actions are worked out afresh from the keys that are held, so none outlasts its key,
// whatever happens to maps, gamepads and claims in between.
package input

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Install makes app read its devices first in every Sample phase. Doing so again has no effect.
func Install(app *engine.App) {
	if devices := DevicesOf(app); !devices.installed {
		devices.installed = true
		app.Add(engine.Sample, sample, engine.Priority(engine.First))
		app.Add(engine.Draw, lapse, engine.Priority(engine.First))
	}
}

// maxNotches bounds the wheel's taps that wait their turn, or a wheel that spins freely
// would go on tapping long after it stopped.
const maxNotches = 8

// sampler plays the devices' queue.
type sampler struct {
	devices  *Devices
	state    *State
	bindings *Bindings
	claim    *Claim

	events       events
	all          engine.Writer[Event]
	connected    engine.Writer[GamepadConnected]
	disconnected engine.Writer[GamepadDisconnected]

	notches [4]float32 // not yet tapped, in the order of the wheel's keys
	plugs   [MaxGamepads]int
}

func sample(s *engine.System) func() {
	p := &sampler{
		devices: engine.Resource[Devices](s), state: engine.Own[State](s),
		bindings: engine.Resource[Bindings](s), claim: engine.Resource[Claim](s),
		events: newEvents(s), all: engine.NewWriter[Event](s),
		connected: engine.NewWriter[GamepadConnected](s), disconnected: engine.NewWriter[GamepadDisconnected](s),
	}
	return func() {
		p.state.beginTick()
		p.yield()
		p.playQueue()
		p.tapWheel()
		p.readGamepads()
		for _, key := range p.state.active {
			p.events.pressed(key, p.state.pointer)
		}
		p.bindings.feed(s, p.state, p.claim.actions)
	}
}

// yield gives the claim those of its keys that were already down.
func (p *sampler) yield() {
	for i := len(p.state.held) - 1; i >= 0; i-- {
		h := &p.state.held[i]
		h.muted = h.muted || p.claim.actions
		if p.claim.takes(h.key) {
			p.release(h.control)
		}
	}
	p.bindings.follow(p.state.held) // a new map changes actions too, though no key moved
}

func (p *sampler) playQueue() {
	queue := p.devices.queue
	played := 0
	for ; played < len(queue) && !repeats(queue[played], queue[:played]); played++ {
		p.play(queue[played])
	}
	p.devices.queue = slices.Delete(queue, 0, played)
	if len(p.devices.queue) == 0 {
		p.state.pointer = p.devices.pointer
	}
}

// repeats reports whether e is a press or a release that this tick has already had.
func repeats(e Event, played []Event) bool {
	return (e.Kind == Down || e.Kind == Up) && slices.ContainsFunc(played, func(other Event) bool {
		return other.Kind == e.Kind && other.Key == e.Key && other.Gamepad == e.Gamepad
	})
}

func (p *sampler) play(e Event) {
	p.state.pointer = e.Pointer
	switch e.Kind {
	case Down:
		e.Claimed = p.claim.takes(e.Key) || e.Key.OnMouse() && p.claim.covers(e.Pointer)
		if !e.Claimed {
			p.press(control{e.Key, e.Gamepad})
		}
	case Up:
		p.release(control{e.Key, e.Gamepad})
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
	p.all.Send(e)
}

func (p *sampler) press(c control) {
	p.state.press(hold{c, p.claim.actions})
	p.events.down(c.key, p.state.pointer)
	p.bindings.follow(p.state.held)
}

func (p *sampler) release(c control) {
	if p.state.release(c) {
		p.events.up(c.key, p.state.pointer)
		p.bindings.follow(p.state.held)
	}
}

func (p *sampler) scroll(by engine.Vec2) {
	p.state.wheel = p.state.wheel.Add(by)
	for i, turn := range [...]float32{-by.X, by.X, by.Y, -by.Y} {
		if turn < 0 && p.notches[i] < 1 {
			p.notches[i] = 0 // part of a notch does not outlast a turn the other way
		}
		p.notches[i] = min(p.notches[i]+max(turn, 0), maxNotches)
	}
}

// tapWheel keeps the wheel's taps out of the queue, where a spin would hold up the keys behind it.
func (p *sampler) tapWheel() {
	for i := range p.notches {
		if p.notches[i] < 1 {
			continue
		}
		p.notches[i]--
		if c := (control{key: WheelLeft + Key(i)}); !p.claim.takes(c.key) {
			p.press(c)
			p.release(c)
		}
	}
}

func (p *sampler) readGamepads() {
	for i := range p.state.gamepads {
		was := p.state.gamepads[i].Connected
		now := p.devices.gamepad(i)
		replugged := p.plugs[i] != p.devices.gamepads[i].plugs
		if was && (replugged || !now.Connected) {
			p.disconnected.Send(GamepadDisconnected{i})
		}
		if now.Connected && replugged {
			p.connected.Send(GamepadConnected{i, now.Name})
		}
		p.state.gamepads[i], p.plugs[i] = now, p.devices.gamepads[i].plugs
	}
}
