// Package flat is for the engine's own packages; games do not need it. It describes a world as
// plain lists, with no tables, chunks or ids: the form in which it goes to a file and comes back.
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

// Types is the types in a snapshot.
type Types struct {
	Declared map[string]reflect.Type // those that a new process would find, by stable name
	Held     []reflect.Type          // of its components and variables
	Boxed    []reflect.Type          // in their interfaces
}

// Population accounts for every slot, once.
type Population struct {
	Entities []storage.Entity // the living, in the order of queries
	Disabled []storage.Entity // some of those
	Free     []storage.Entity // the handles that the next spawns get
	Retired  []uint32         // the indices of slots whose generations have run out
}

// Component is one type, and its values.
type Component struct {
	Rows
	Values   reflect.Value // a slice, with an element for each of Entities
	Declared bool          // a new process that is built the same way knows the type by its name
}

// Rows is all about a component but its values.
type Rows struct {
	Name     string
	Entities []storage.Entity
	Disabled []storage.Entity // some of those
	Linked   []storage.Entity // those that have a target, each after its elder siblings
	Tracks   [2]Track         // of changes and of additions
}

// Track is the change stamps of a component. Without readers, it is empty.
type Track struct {
	Readers      []Reader
	Newest, Seen uint64
	Stamps       []uint64 // one for each entity
}

// Reader is a query's place in a track.
type Reader struct {
	Name string
	Last uint64
}

// Variable is a named value that belongs to no entity.
type Variable struct {
	Name     string
	Value    reflect.Value // a pointer
	Zero     bool          // it hashes like the zero value
	Declared bool          // a new process that is built the same way has it too
}
