package engine

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// eventQueue holds events until all its readers have passed them. In the
// simulation both fields point to world variables, so they are rewound with it.
type eventQueue[T any] struct {
	events *[]T
	places []*int // how many of the events each reader has seen
}

func (q *eventQueue[T]) dropRead() {
	read := len(*q.events)
	for _, place := range q.places {
		read = min(read, *place)
	}
	if read == 0 {
		return
	}
	*q.events = slices.Delete(*q.events, 0, read)
	for _, place := range q.places {
		*place -= read
	}
}

func (w *World) dropReadEvents() {
	for _, q := range w.queues {
		q.dropRead()
	}
}

// channel is one world's events of one type.
type channel[T any] struct {
	eventQueue[T]
	app *App

	// Readers outside the simulation get a copy of its events, so that their pace
	// cannot affect its state.
	copies *eventQueue[T]
}

func eventsName[T any]() string { return "events " + typeName[T]() }

func channelOf[T any](w *World, events *[]T) *channel[T] {
	c, ok := w.channels[reflect.TypeFor[T]()].(*channel[T])
	if !ok {
		c = &channel[T]{eventQueue: eventQueue[T]{events: events}, app: w.app}
		w.channels[reflect.TypeFor[T]()] = c
		w.queues = append(w.queues, c)
	}
	return c
}

// Writer sends events of type T within one world. Make one with [NewWriter].
type Writer[T any] struct{ channel *channel[T] }

// NewWriter returns a writer to keep.
func NewWriter[T any](in Scope) Writer[T] {
	w, _ := in.origin()
	return Writer[T]{channelOf(w, archetype.Variable[[]T](in, eventsName[T]()))}
}

// Send gives event to every reader. Those that run later in the tick see it in the same tick.
func (w Writer[T]) Send(event T) {
	c := w.channel
	*c.events = append(*c.events, event)
	if c.copies != nil && !c.app.rehearsing {
		*c.copies.events = append(*c.copies.events, event)
	}
}

// Reader sees every event of type T once and in order, however seldom it reads.
// Events are kept until it does, so a reader must not be abandoned.
type Reader[T any] struct {
	events *[]T
	place  *int
}

// NewReader returns a reader to keep. One that is made after the app has started
// sees only later events.
func NewReader[T any](in Scope) Reader[T] {
	w, s := in.origin()
	c := channelOf(w, archetype.ReadVariable[[]T](in, eventsName[T]()))
	late := w.app.schedule.prepared
	queue, place := &c.eventQueue, new(int)
	switch {
	case s != nil:
		s.readers++
		place = archetype.Variable[int](s, fmt.Sprintf("reader %d of %s, of %s", s.readers, s.key, eventsName[T]()))
	case w == w.app.sim:
		if c.copies == nil {
			c.copies = &eventQueue[T]{events: new(slices.Clone(*c.events))}
			w.app.view.queues = append(w.app.view.queues, c.copies)
		}
		queue = c.copies
	}
	if late {
		*place = len(*queue.events)
	}
	queue.places = append(queue.places, place)
	return Reader[T]{queue.events, place}
}

// All yields the unread events, including those sent during the loop. After a
// break, the next call goes on from there.
func (r Reader[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for *r.place < len(*r.events) {
			*r.place++
			if !yield((*r.events)[*r.place-1]) {
				return
			}
		}
	}
}
