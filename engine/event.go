package engine

import (
	"errors"
	"fmt"
	"iter"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// Events of one type wait in a queue, and each reader has a cursor into it. A system's inbox is such a queue, of
// entities. Queues and the cursors of systems are world variables: named values that snapshots and hashes include.
// A variable's name is made from a key.Key. A [Scope] is what a reader or a writer is made from: a system or a world.

// eventList is a list of events, for code that does not know their type. Only *[eventSlice] implements it. The rest of
// this file's machinery is not generic, so that a game does not compile it again for each type of event.
type eventList interface {
	len() int
	delete(from, to int)
	appendFrom(source eventList, from, to int)
}

// eventSlice has few methods, and the longer ones are not inlined, because each is compiled twice for each type of event.
type eventSlice[T any] []T

func (s *eventSlice[T]) len() int { return len(*s) }

//go:noinline
func (s *eventSlice[T]) delete(from, to int) {
	kept := from + copy((*s)[from:], (*s)[to:])
	clear((*s)[kept:])
	*s = (*s)[:kept]
}

//go:noinline
func (s *eventSlice[T]) appendFrom(source eventList, from, to int) {
	*s = append(*s, (*source.(*eventSlice[T]))[from:to]...)
}

// eventType returns the type of a list's events.
func eventType(list eventList) reflect.Type { return reflect.TypeOf(list).Elem().Elem() }

// sliceOf returns a view of a list as a plain slice, which follows the list's changes.
func sliceOf(list eventList) reflect.Value {
	return reflect.ValueOf(list).Convert(reflect.PointerTo(reflect.SliceOf(eventType(list)))).Elem()
}

// newListLike returns an empty list for the same type of event.
func newListLike(list eventList) eventList {
	return reflect.New(reflect.TypeOf(list).Elem()).Interface().(eventList)
}

// eventQueue holds events until all its readers have passed them. In the
// simulation both fields point to world variables, so they are rewound with it.
type eventQueue struct {
	events  eventList
	cursors []*int // how many of the events each reader has seen
}

// dropRead removes the events that every reader has seen.
func (q *eventQueue) dropRead() {
	read := q.events.len()
	for _, cursor := range q.cursors {
		read = min(read, *cursor)
	}
	if read == 0 {
		return
	}
	q.events.delete(0, read)
	for _, cursor := range q.cursors {
		*cursor -= read
	}
}

// dropReadEvents removes the events that all readers have seen. It is called after each tick or presentation phase.
func (w *World) dropReadEvents() {
	for _, reader := range w.startupReaders { // a Startup system never runs again, so its readers must not hold events back
		reader.discard()
	}
	for _, q := range w.queues {
		q.dropRead()
	}
}

// channel is one world's events of one type.
type channel struct {
	eventQueue
	app *App

	// copies is a second queue, for readers outside the simulation, or nil if there are none. With a queue of their
	// own, how often they read cannot affect the simulated state.
	copies *eventQueue
}

// channelOf returns the world's channel of the given name. If there is none, it makes one that stores its events in
// events.
func channelOf(w *World, name string, events eventList) *channel {
	c := w.channels[name]
	if c == nil {
		c = &channel{eventQueue: eventQueue{events: events}, app: w.app}
		w.channels[name] = c
		w.queues = append(w.queues, &c.eventQueue)
	}
	return c
}

// Writer sends events of type T within one world. Make one with [NewWriter].
type Writer[T any] struct {
	events  *eventSlice[T] // the channel's
	channel *channel
	owner   *System // the system that made the writer, or nil
}

// NewWriter returns a writer to keep.
func NewWriter[T any](in Scope) Writer[T] {
	return newWriter[T](in, keyOf(key.Events, reflect.TypeFor[T]()))
}

func newWriter[T any](in Scope, queue key.Key) Writer[T] {
	events := (*eventSlice[T])(archetype.Variable[[]T](in, queue.String()))
	c, owner := addWriter(in, queue, events)
	return Writer[T]{events, c, owner}
}

// addWriter returns the channel and the owner of a new writer to a queue, whose variable is events.
func addWriter(in Scope, queue key.Key, events eventList) (*channel, *System) {
	w, s := in.origin()
	w.written[queue] = true // for the warning about events that are read in the wrong world
	return channelOf(w, queue.String(), events), s
}

// Send gives event to every reader. Those that run later in the tick see it in the same tick.
// It panics in the body of a parallel loop.
func (w Writer[T]) Send(event T) {
	w.owner.refuseInParallel("Send")
	*w.events = append(*w.events, event)
	// A silent step, such as one of Resimulate, sends nothing to the presentation.
	if c := w.channel; c.copies != nil && !c.app.mode.silent {
		copies := c.copies.events.(*eventSlice[T])
		*copies = append(*copies, event)
	}
}

// Reader sees every event of type T once and in order, however seldom it reads.
// Events are kept until it does, so a reader must not be abandoned.
type Reader[T any] struct {
	events *eventSlice[T]
	cursor *int
	owner  *System // the system that made the reader, or nil
}

// NewReader returns a reader to keep. One that is made after the app has started
// sees only later events.
func NewReader[T any](in Scope) Reader[T] {
	return newReader[T](in, keyOf(key.Reader, reflect.TypeFor[T]()))
}

// newReader makes a reader. own is the key to store its cursor under, still without a System and an Ordinal.
func newReader[T any](in Scope, own key.Key) Reader[T] {
	events := (*eventSlice[T])(archetype.ReadVariable[[]T](in, own.Queue().String()))
	r := addReader(in, own, events)
	return Reader[T]{r.events.(*eventSlice[T]), r.cursor, ownerOf(in)}
}

// addReader gives a new reader its queue and its cursor. events is the variable of the world's own queue.
func addReader(in Scope, own key.Key, events eventList) eventReader {
	w, s := in.origin()
	name := own.Queue().String()
	c := channelOf(w, name, events)
	started := w.app.schedule.prepared
	queue := &c.eventQueue
	cursor := new(int)
	switch {
	case s != nil: // a system reads its own world
		s.readerCount++
		own.System = s.id
		own.Ordinal = s.readerCount
		cursor = archetype.Variable[int](s, own.String())
		w.readerQueues[own.String()] = name
		if own.Kind == key.Reader { // and not an inbox's reader
			w.noteReader(own.Queue(), s)
		}
	case w == w.app.sim: // the simulation is read from outside its systems
		if c.copies == nil {
			c.copies = &eventQueue{events: newListLike(events)}
			c.copies.events.appendFrom(events, 0, events.len())
			w.app.view.queues = append(w.app.view.queues, c.copies)
			addDeduper(w, c.copies.events) // drops the events that a rollback would send twice
		}
		queue = c.copies
	}
	if started {
		*cursor = queue.events.len()
	}
	queue.cursors = append(queue.cursors, cursor)
	r := eventReader{queue.events, cursor}
	if w.app.inViewer() {
		w.app.viewer.adoptReader(r)
	}
	if owner := ownerOf(in); owner != nil {
		owner.eventReaders = append(owner.eventReaders, r)
		if owner.group.phase == Startup {
			w.startupReaders = append(w.startupReaders, r)
		}
	}
	return r
}

// eventReader is a [Reader] of any type. The scheduler uses it to look for unread events, and to drop them.
type eventReader struct {
	events eventList
	cursor *int
}

func (r eventReader) waiting() bool { return *r.cursor < r.events.len() }
func (r eventReader) discard()      { *r.cursor = r.events.len() }

// Inbox returns the reader of the entities that are sent to this system with [SendTo].
// They may have died since. With [Notified], the system runs only when something has been sent to it.
func Inbox(s *System) Reader[archetype.Entity] {
	s.hasInbox = true
	return newReader[archetype.Entity](s, s.key(key.InboxReader))
}

// SendTo returns a writer to the [Inbox] of one system in the same world. Refer to it by its set-up function or [ByName].
func SendTo(in Scope, system func(*System) func()) Writer[archetype.Entity] {
	w, _ := in.origin()
	wanted := referenceTo(system)
	found := w.findSystems("SendTo", wanted)
	if len(found) > 1 {
		misuse("SendTo", wanted, fmt.Sprintf("this world has it %d times", len(found)), wanted.ambiguity(found))
	}
	recipient := found[0]
	recipient.addressed = true // for checkInboxes
	if w.app.schedule.prepared && !recipient.hasInbox {
		misuse("SendTo", recipient.name, "it has no inbox", "take one with Inbox")
	}
	return newWriter[archetype.Entity](in, recipient.key(key.Inbox))
}

// checkInboxes fails if entities can be sent to a system that would never read them.
func (a *App) checkInboxes() (err error) {
	for _, g := range a.schedule.groups {
		for _, s := range g.systems {
			if s.addressed && !s.hasInbox {
				err = errors.Join(err, fmt.Errorf("engine: SendTo names %s, which has no inbox, so entities would be lost; take one with Inbox", s.name))
			}
		}
	}
	return err
}

// All yields the unread events, including those sent during the loop. After a
// break, the next call goes on from there.
func (r Reader[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		r.owner.refuseInParallel("Reader.All")
		for *r.cursor < len(*r.events) {
			*r.cursor++
			if !yield((*r.events)[*r.cursor-1]) {
				return
			}
		}
	}
}
