package engine

import (
	"maps"
	"reflect"
	"slices"
)

// AddEventTap shows a tool all of the simulation's events, whatever their types. At the end of each
// tick, tap is called once for each type of event that was sent in the tick, and for each [Inbox]
// that was sent to. It gets the queue's name and a slice of the events, which it must not change or keep.
//
// A tap changes no result. It is not called for the ticks of [App.Resimulate], but it is called again when a
// [Timeline] repeats a tick. remove takes the tap out again.
func (a *App) AddEventTap(tap func(name string, events reflect.Value)) (remove func()) {
	if tap == nil {
		misuse("AddEventTap", "nil", "there is nothing to call", "pass a function")
	}
	added := &eventTap{hear: tap}
	a.taps.active = append(a.taps.active, added)
	return func() {
		added.hear = nil
		// The list is copied, because a tap may be removed while the list is being walked.
		a.taps.active = slices.DeleteFunc(slices.Clone(a.taps.active), func(t *eventTap) bool { return t == added })
	}
}

// eventTap is one function of [App.AddEventTap].
type eventTap struct {
	hear func(name string, events reflect.Value) // nil once removed
}

// eventTaps finds a tick's events by comparing each queue's length before and after
// the tick, so that sending an event costs nothing extra.
type eventTaps struct {
	active []*eventTap
	queues []tappedQueue // sorted by name
}

// tappedQueue is one event queue of the simulation.
type tappedQueue struct {
	name   string
	events reflect.Value // the queue's slice
	before int           // the slice's length when the tick began
}

// begin notes the length of each queue.
func (t *eventTaps) begin(w *World) {
	if len(t.queues) != len(w.channels) {
		t.queues = t.queues[:0]
		for _, name := range slices.Sorted(maps.Keys(w.channels)) {
			t.queues = append(t.queues, tappedQueue{name: shorten(name), events: sliceOf(w.channels[name].events)})
		}
	}
	for i := range t.queues {
		t.queues[i].before = t.queues[i].events.Len()
	}
}

// end gives each tap the events that were sent since begin.
func (t *eventTaps) end() {
	for _, queue := range t.queues {
		length := queue.events.Len()
		if length <= queue.before {
			continue
		}
		for _, tap := range t.active {
			if tap.hear != nil {
				tap.hear(queue.name, queue.events.Slice(queue.before, length))
			}
		}
	}
}
