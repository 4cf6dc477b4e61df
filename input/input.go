// Package input turns the keyboard and the mouse into state, events and actions.
//
// A source, such as package sdlinput or a test, reports changes to the app's
// [Devices] at any time between ticks. They wait in a queue. At the start of each
// Sample phase the queue is played, in order, into three forms:
//
//   - the [State] resource, which says what is held, pressed and released in this tick;
//   - events such as [KeyDown], for menus and other presentation;
//   - each seat's [engine.Input], through the [Map] given to [Bind].
//
// Only the last reaches the simulation. All else lives in the presentation
// world, and is never hashed or rewound.
//
// A key goes down at most once in a tick, and up at most once. A second tap, and
// whatever followed it, waits for the next tick, so none is lost or reordered.
package input

import "github.com/colonnade-engine/colonnade/engine"

// Install makes app read its devices first in every Sample phase. Doing so again has no effect.
func Install(app *engine.App) {
	if devices := DevicesOf(app); !devices.installed {
		devices.installed = true
		app.Add(engine.Sample, sample, engine.Priority(engine.First))
	}
}

func sample(s *engine.System) func() {
	devices, state := engine.Resource[Devices](s), engine.Own[State](s)
	seats, events := engine.Resource[seats](s), newEvents(s)
	return func() {
		state.beginTick()
		played := 0
		for _, c := range devices.queue {
			if state.repeats(c) {
				break
			}
			played++
			state.apply(c)
			events.changed(c)
			seats.follow(state.held)
		}
		devices.queue = append(devices.queue[:0], devices.queue[played:]...)
		if len(devices.queue) == 0 {
			state.pointer = devices.pointer
		}
		events.held(state)
		seats.feed(s, state)
	}
}
