package core

import "github.com/colonnade-engine/colonnade/engine"

// Source and Sink let a [Feature], such as saves, exchange events with a game. Those events must be defined in package
// launcher, because a type's package is part of the name under which it is hashed and saved. A feature cannot import
// that package, so it is given a Source or a Sink, which converts the events to or from a type of the feature's own.

// Source makes readers of one type of event. Call it as [engine.NewReader] is called.
type Source[T any] func(in engine.Scope) Reader[T]

// Reader returns the events that have come since its last call. The slice is valid until the next.
type Reader[T any] func() []T

// Sink makes writers of one type of event. Call it as [engine.NewWriter] is called.
type Sink[T any] func(in engine.Scope) (send func(T))

// SourceOf reads events of type E, and converts them.
func SourceOf[E, T any](convert func(E) T) Source[T] {
	return func(in engine.Scope) Reader[T] {
		reader := &convertingReader[E, T]{events: engine.NewReader[E](in), convert: convert}
		return reader.read
	}
}

// convertingReader is the state of a [Reader]. It reuses its slice, so that reading does not allocate.
type convertingReader[E, T any] struct {
	events    engine.Reader[E]
	convert   func(E) T
	converted []T
}

func (r *convertingReader[E, T]) read() []T {
	r.converted = r.converted[:0]
	for event := range r.events.All() {
		r.converted = append(r.converted, r.convert(event))
	}
	return r.converted
}

// SinkOf converts values to events of type E, and sends them.
func SinkOf[T, E any](convert func(T) E) Sink[T] {
	return func(in engine.Scope) func(T) {
		writer := engine.NewWriter[E](in)
		return func(value T) { writer.Send(convert(value)) }
	}
}
