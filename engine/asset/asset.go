package asset

import (
	"fmt"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine/internal/stamp"
)

// This file holds what a [Library] keeps for each asset. A handle, such as an [Image], refers to an asset by
// its path, and a name is the content of a handle: mainly the hash of that path. A hold is one count of an
// asset's reference count. A placeholder is the built-in value that replaces an asset which fails to load.

// State is an asset's loading status.
type State uint8

// The states of an asset.
const (
	Unloaded State = iota // not loaded yet, released, or the zero handle's asset; its value is nil or ""
	Loading               // being loaded in the background; its value is nil or ""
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

// State returns the asset's loading status.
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
	assign  func(value any) // sets the Asset's value; nil gives the zero value
	content any             // what the kind decoded, which for a font is more than the Asset's value

	holds        int           // added by Load, Preload and the Library's Add methods, and dropped by Release
	fromCode     bool          // its content came from an Add method, so it has no file
	preloading   bool          // it counts in Library.Progress
	reading      bool          // a background read is queued or running
	generation   atomic.Uint64 // raised to cancel background reads: a read that was queued before is ignored
	source       fileVersion   // the file that was last read
	pendingStamp *stamp.File   // the changed file metadata that the latest poll found; a reload waits for the next poll to agree

	track *Track // a sound's content; the Asset's value is its clip
}

// wrapError adds the asset's kind and path to err.
func (e *entry) wrapError(err error) error {
	return fmt.Errorf("asset: %s %q: %w", e.kind.noun, e.name, err)
}

// store holds the assets of one kind. It has functions and no methods, because every game would compile those again.
type store[T any] struct {
	byHash map[uint64]*Asset[T]
	kind   *kind
}

func newStore[T any](k *kind) store[T] {
	return store[T]{byHash: map[uint64]*Asset[T]{}, kind: k}
}

// getOrAdd returns the asset for a name. A new one is Unloaded.
func getOrAdd[T any](l *Library, s *store[T], n name) *Asset[T] {
	a := s.byHash[n.hash]
	if a == nil {
		a = &Asset[T]{entry: entry{name: n, kind: s.kind}}
		a.assign = func(value any) {
			a.content = value
			a.value, _ = publicValue(value).(T)
		}
		s.byHash[n.hash] = a
		l.entries = append(l.entries, &a.entry)
	}
	return a
}

// lookUp returns the asset for a name, and loads it at once if it is Unloaded.
func lookUp[T any](l *Library, s *store[T], n name) *Asset[T] {
	a := s.byHash[n.hash]
	if a == nil || a.state == Unloaded {
		a = getOrAdd(l, s, n)
		if !n.IsZero() {
			l.Report(l.loadNow(&a.entry))
		}
	}
	return a
}
