package asset

import (
	"fmt"
	"sync/atomic"
)

// State is how far an asset has got.
type State uint8

// The states of an asset.
const (
	Unloaded State = iota // released, or the zero handle's; its value is nil or ""
	Loading               // in the background; its value is nil or ""
	Ready                 // its value is the last good version
	Failed                // it has no good version; its value is the placeholder
)

func (s State) String() string { return [...]string{"Unloaded", "Loading", "Ready", "Failed"}[s] }

// Asset is the library's record of one handle. A pointer to it stays valid through reloads
// and releases. Once it is [Unloaded], look the handle up again to load it again.
type Asset[T any] struct {
	value T
	entry
}

// Value returns the content, which must not be changed; see [State].
func (a *Asset[T]) Value() T { return a.value }

// State returns how far the asset has got.
func (a *Asset[T]) State() State { return a.state }

// Version changes whenever Value or State does, and only then. It is 0 only for the zero handle.
func (a *Asset[T]) Version() uint64 { return a.version }

// Err returns why the latest attempt to load failed, or nil. After a failed reload an
// asset has an error and is still [Ready].
func (a *Asset[T]) Err() error { return a.err }

// entry is the part of an asset that does not depend on its type.
type entry struct {
	state   State
	version uint64
	err     error
	name    name
	kind    *kind
	assign  func(value any) // nil gives the zero value

	holds   int
	made    bool          // in code, so no file concerns it
	awaited bool          // it counts in the progress
	busy    bool          // a background read is due
	ticket  atomic.Uint64 // a read counts only if this has not changed since it was asked for
	source  source        // what was last read
	sighted *stamp        // a change that the latest poll saw, and the next must see too
}

func (e *entry) explain(err error) error {
	return fmt.Errorf("asset: %s %q: %w", e.kind.noun, e.name, err)
}

// shelf holds the assets of one kind.
type shelf[T any] struct {
	byHash map[uint64]*Asset[T]
	kind   *kind
}

func newShelf[T any](k *kind) shelf[T] { return shelf[T]{map[uint64]*Asset[T]{}, k} }

func (s *shelf[T]) at(l *Library, n name) *Asset[T] {
	a := s.byHash[n.hash]
	if a == nil {
		a = &Asset[T]{entry: entry{name: n, kind: s.kind}}
		a.assign = func(value any) { a.value, _ = value.(T) }
		s.byHash[n.hash] = a
		l.entries = append(l.entries, &a.entry)
	}
	return a
}

func (s *shelf[T]) lookUp(l *Library, n name) *Asset[T] {
	a := s.byHash[n.hash]
	if a == nil || a.state == Unloaded {
		a = s.at(l, n)
		if !n.IsZero() {
			l.Report(l.loadNow(&a.entry))
		}
	}
	return a
}
