// Package archive is the format of an encoded snapshot. It writes and reads the outer structure,
// which needs none of the game's types; the values inside stay as bytes, for package codec.
// Saves, replays and the network share it. docs/saving.md gives the format.
package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

const (
	magic         = "Colonnade snapshot\n"
	headerBytes   = len(magic) + 1 // with the version
	checksumBytes = 4

	// Version changes when older programs could not read what is written. An archive that is not Shared is written as
	// inlineVersion, so that they can still read it.
	Version       = 2
	inlineVersion = 1
)

// Limits, on writing as on reading.
const (
	MaxBytes    = math.MaxInt32
	MaxEntities = 1 << 26 // free slots included
	MaxTickRate = 1000
	maxNamed    = 1 << 16 // the most components, and also the most variables
	maxReaders  = 1 << 12 // the most queries that track the changes to one component
	maxSeats    = 64
)

// Archive is an app's state, with its values encoded.
type Archive struct {
	TickRate int
	Held     []uint64 // the actions that each seat (player) held, as bits

	// Population lists the living Entities, the Disabled ones among them, the Free IDs that the next spawns get, and
	// the Retired slots, whose generations have run out.
	flat.Population

	Schema     codec.Schema // describes the types of the values
	Components []Component
	Variables  []Variable
	Objects    []byte // what the values refer to, from codec.Encoder.Finish
	Shared     bool   // large strings, and large values in interfaces, are among the Objects; see codec.AsObjects
}

// Component is the entities that have one component type, and their values.
type Component struct {
	// Rows has the type's Name, its Entities, those where it is Disabled, those where it is Linked to another entity,
	// and its Tracks, which record changes and additions.
	flat.Rows
	Values
}

// Variable is a named value that belongs to no entity, such as a resource, or state from engine.Attach.
type Variable struct {
	Name string
	Zero bool // the value is zero, so it is no loss if the game no longer has the variable
	Values
}

// Values is encoded values, one after another.
type Values struct {
	Type int // its number in the archive's schema
	Data []byte
}

// Checksum continues a CRC-32C from previous, which is 0 at the start.
func Checksum(previous uint32, data []byte) uint32 {
	return crc32.Update(previous, crc32.MakeTable(crc32.Castagnoli), data)
}

// Marshal returns the archive as bytes. It fails if the archive is past a limit.
func (a *Archive) Marshal() ([]byte, error) {
	w := codec.Wire{Data: make([]byte, 0, a.roughSize())}
	w.Data = append(w.Data, magic...)
	w.Data = append(w.Data, a.version())
	a.code(&w)
	if len(w.Data) > MaxBytes-checksumBytes {
		w.Failf("the state takes %d bytes, over the limit of %d", len(w.Data), MaxBytes)
	}
	return binary.LittleEndian.AppendUint32(w.Data, Checksum(0, w.Data)), w.Err
}

// version returns the oldest format that can hold the archive.
func (a *Archive) version() byte {
	if a.Shared {
		return Version
	}
	return inlineVersion
}

// roughSize estimates the encoded size, so that Marshal's buffer seldom has to grow.
func (a *Archive) roughSize() int {
	const (
		perEntity = 4
		overhead  = 4096
	)
	size := overhead + len(a.Objects) + perEntity*(len(a.Entities)+len(a.Free))
	for i := range a.Components {
		size += perEntity*len(a.Components[i].Entities) + len(a.Components[i].Data)
	}
	return size
}

// ErrForeign is for data that does not begin as an archive does.
var ErrForeign = errors.New("it is not a Colonnade snapshot")

// Unmarshal reads an archive, and checks its checksum, the limits and the schema. The archive refers to parts of data, which must not change.
func Unmarshal(data []byte) (*Archive, error) {
	start := data[:min(len(data), len(magic))] // data that ends inside the magic is truncated, not foreign
	if !strings.HasPrefix(magic, string(start)) {
		return nil, ErrForeign
	}
	end := len(data) - checksumBytes
	if end < headerBytes {
		return nil, errors.New("the snapshot is truncated")
	}
	// Every version ends in a checksum, so check that first: a damaged version byte must not pass for a newer format.
	if Checksum(0, data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("the snapshot is damaged or truncated: its checksum is wrong")
	}
	switch format := int(data[len(magic)]); {
	case format == 0:
		return nil, Damaged(errors.New("its format is 0"))
	case format > Version:
		return nil, Newer("snapshot", format, Version)
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the snapshot has %d bytes, over the limit of %d", len(data), MaxBytes)
	}

	a := &Archive{Shared: data[len(magic)] > inlineVersion}
	w := codec.Wire{Data: data[headerBytes:end], Reading: true}
	a.code(&w)
	if w.End() != nil {
		return nil, Damaged(w.Err)
	}
	return a, nil
}

// Damaged is the error for an archive that breaks a rule of the format.
func Damaged(cause error) error { return fmt.Errorf("the snapshot is damaged: %w", cause) }

// Newer is the error for a format that is newer than this program knows.
func Newer(what string, version, known int) error {
	return fmt.Errorf("the %s is from a newer version of the engine: its format is %d, and this program reads up to %d", what, version, known)
}

// code writes or reads all that lies between the version and the checksum. One description serves both
// directions: each call on w writes the value that it points to, or fills it in if w.Reading is set.
func (a *Archive) code(w *codec.Wire) {
	entities := func(list *[]storage.Entity) { codec.List(w, list, MaxEntities, "entities", w.Entity) }
	values := func(v *Values) {
		w.Number(&v.Type, len(a.Schema)-1, "the number of a type")
		if len(a.Schema) == 0 {
			w.Failf("there are values but no types")
		}
		w.Bytes(&v.Data)
	}

	w.Number(&a.TickRate, MaxTickRate, "the tick rate")
	codec.List(w, &a.Held, maxSeats, "seats", w.Uint)
	entities(&a.Entities)
	entities(&a.Disabled)
	entities(&a.Free)
	codec.List(w, &a.Retired, MaxEntities, "entities", w.Fixed32)
	if slots := len(a.Entities) + len(a.Free) + len(a.Retired); slots > MaxEntities {
		w.Failf("there are %d entities and free slots, over the limit of %d", slots, MaxEntities)
	}

	a.Schema.Code(w)
	codec.List(w, &a.Components, maxNamed, "components", func(c *Component) {
		w.Name(&c.Name)
		entities(&c.Entities)
		entities(&c.Disabled)
		entities(&c.Linked)
		for i := range c.Tracks {
			codeTrack(w, &c.Tracks[i])
		}
		values(&c.Values)
		if len(c.Data) < len(c.Entities) { // every value takes at least one byte
			w.Failf("%s has %s for %s", c.Name, words.Count(len(c.Data), "byte", "bytes"), words.Count(len(c.Entities), "entity", "entities"))
		}
	})
	codec.List(w, &a.Variables, maxNamed, "variables", func(v *Variable) {
		w.Name(&v.Name)
		w.Bool(&v.Zero)
		values(&v.Values)
	})
	w.Bytes(&a.Objects)
}

// codeTrack writes or reads a component's change tracking: a stamp for each value, which says when it changed, and how
// far each query (a reader) has seen.
func codeTrack(w *codec.Wire, t *flat.Track) {
	codec.List(w, &t.Readers, maxReaders, "readers of changes", func(r *flat.Reader) {
		w.Name(&r.Name)
		w.Uint(&r.Last)
	})
	w.Uint(&t.Newest)
	w.Uint(&t.Seen)
	codec.List(w, &t.Stamps, MaxEntities, "change stamps", w.Uint)
}
