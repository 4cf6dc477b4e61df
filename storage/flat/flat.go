// Package flat is for the engine's own packages; games do not need it. It describes a world as
// plain lists, with no tables, chunks or ids: the form in which it goes to a file and comes back.
//
// A type or a variable is "declared" if building the app makes it known, so that a new process can find it by its name.
package flat

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage"
)

// World is all that a snapshot holds.
type World struct {
	Population
	Components []Component
	Variables  []Variable
}

// Types lists the Go types in a snapshot, so that a save can check that it can write them and find them again.
type Types struct {
	Declared map[string]reflect.Type // the types that a new process would know, by stable name
	Held     []reflect.Type          // the types of the snapshot's components and variables
	Boxed    []reflect.Type          // the types that interfaces in those values hold
}

// Population describes a world's entity slots. An entity's ID is a slot's index and a generation, which counts
// the slot's reuses. Each slot is in exactly one of Entities, Free and Retired.
type Population struct {
	Entities []storage.Entity // the living entities, in the order in which queries visit them
	Disabled []storage.Entity // those of Entities that are disabled
	Free     []storage.Entity // the IDs that the next spawns get, in order
	Retired  []uint32         // the indices of slots whose generations have run out
}

// Component is one component type, and its values.
type Component struct {
	Rows
	Values   reflect.Value // a slice, with an element for each of Entities
	Declared bool          // a new process that builds the same app knows the type by its name
}

// Rows is everything about a component type except its values. A link is a component that refers to
// another entity, its target, as a child does to its parent.
type Rows struct {
	Name     string
	Entities []storage.Entity // the entities that have the component
	Disabled []storage.Entity // those of Entities whose component is disabled
	Linked   []storage.Entity // those whose component is a link; those with the same target are in the order of linking
	Tracks   [2]Track         // for the query terms Changed and Added, in that order
}

// Track holds a component's change stamps: counters that tell a query which values are new to it.
// It is empty if no query filters by those changes.
type Track struct {
	Readers      []Reader
	Newest, Seen uint64   // the highest stamp on any value, and the highest that any reader has seen
	Stamps       []uint64 // one for each of the component's entities
}

// Reader is a query that reads a track.
type Reader struct {
	Name string
	Last uint64 // the query has seen the changes up to this stamp
}

// Variable is a named value that belongs to no entity, such as a resource, an event queue or a system's state.
type Variable struct {
	Name     string
	Value    reflect.Value // a pointer to the value
	Zero     bool          // the value hashes like its type's zero value
	Declared bool          // a new process that builds the same app has this variable too
}
