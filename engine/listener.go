package engine

import (
	"maps"
	"reflect"
	"slices"
)

// listener finds a tick's events at the ends of their queues, so that sending costs no more.
type listener struct {
	hear func(string, reflect.Value)
	taps []tap
}

type tap struct {
	name   string
	events reflect.Value
	before int
}

func (q *eventQueue[T]) reflect() reflect.Value { return reflect.ValueOf(q.events).Elem() }

func (l *listener) begin(w *World) {
	if len(l.taps) != len(w.channels) {
		l.taps = l.taps[:0]
		for _, name := range slices.Sorted(maps.Keys(w.channels)) {
			queue := w.channels[name].(interface{ reflect() reflect.Value }) // as every channel is
			l.taps = append(l.taps, tap{name: shorten(name), events: queue.reflect()})
		}
	}
	for i := range l.taps {
		l.taps[i].before = l.taps[i].events.Len()
	}
}

func (l *listener) end() {
	for _, t := range l.taps {
		if n := t.events.Len(); n > t.before {
			l.hear(t.name, t.events.Slice(t.before, n))
		}
	}
}
