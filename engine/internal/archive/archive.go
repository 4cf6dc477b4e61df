// Package archive is a snapshot as bytes, and the parts of that which can be read without
// the game's types. Saves, replays and the network share it. docs/saving.md gives the format.
package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

const (
	magic = "Colonnade snapshot\n"

	// Version changes when older programs could not read what is written.
	Version = 1
)

// Limits, on writing as on reading.
const (
	MaxBytes    = math.MaxInt32
	MaxEntities = 1 << 26 // free slots included
	MaxTickRate = 1000
	maxNamed    = 1 << 16 // components, and variables
	maxReaders  = 1 << 12
	maxSeats    = 64
)

// Archive is an app's state, with its values encoded.
type Archive struct {
	TickRate int
	Held     []uint64 // by seat

	flat.Population
	Schema     codec.Schema
	Components []Component
	Variables  []Variable
	Objects    []byte
}

// Component is one type's rows.
type Component struct {
	flat.Rows
	Values
}

// Variable is a variable of the world, or an attachment.
type Variable struct {
	Name string
	Zero bool // nothing is lost with it
	Values
}

// Values is encoded values, one after another.
type Values struct {
	Type int // in the schema
	Data []byte
}

// Checksum is CRC-32C.
func Checksum(previous uint32, data []byte) uint32 {
	return crc32.Update(previous, crc32.MakeTable(crc32.Castagnoli), data)
}

// Marshal fails if the archive is past a limit.
func (a *Archive) Marshal() ([]byte, error) {
	w := codec.Wire{Data: append(append(make([]byte, 0, a.roughSize()), magic...), Version)}
	a.code(&w)
	if len(w.Data) > MaxBytes-4 {
		w.Failf("the state takes %d bytes, over the limit of %d", len(w.Data), MaxBytes)
	}
	return binary.LittleEndian.AppendUint32(w.Data, Checksum(0, w.Data)), w.Err
}

// roughSize spares a large archive the copying of a growing buffer.
func (a *Archive) roughSize() int {
	const entity, other = 4, 4096
	size := other + len(a.Objects) + entity*(len(a.Entities)+len(a.Free))
	for i := range a.Components {
		size += entity*len(a.Components[i].Entities) + len(a.Components[i].Data)
	}
	return size
}

// ErrForeign is for data that does not begin as an archive does.
var ErrForeign = errors.New("it is not a Colonnade snapshot")

// Unmarshal checks the checksum, the limits and the schema. The archive keeps parts of data.
func Unmarshal(data []byte) (*Archive, error) {
	const head, tail = len(magic) + 1, 4
	end := len(data) - tail
	sealed := end >= head && Checksum(0, data[:end]) == binary.LittleEndian.Uint32(data[end:])
	switch {
	case !bytes.HasPrefix(data, []byte(magic)) && !strings.HasPrefix(magic, string(data[:min(len(data), head)])):
		return nil, ErrForeign
	case end < head:
		return nil, errors.New("the snapshot is truncated")
	case !sealed: // every version ends in one
		return nil, errors.New("the snapshot is damaged or truncated: its checksum is wrong")
	case data[head-1] == 0:
		return nil, Damaged(errors.New("its format is 0"))
	case data[head-1] > Version:
		return nil, Newer("snapshot", int(data[head-1]), Version)
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the snapshot has %d bytes, over the limit of %d", len(data), MaxBytes)
	}
	a := new(Archive)
	w := codec.Wire{Data: data[head : len(data)-tail], Reading: true}
	a.code(&w)
	if w.End() != nil {
		return nil, Damaged(w.Err)
	}
	return a, nil
}

// Damaged is the error for an archive that breaks a rule of the format.
func Damaged(cause error) error { return fmt.Errorf("the snapshot is damaged: %w", cause) }

// Newer is the error for a format from the future.
func Newer(what string, version, known int) error {
	return fmt.Errorf("the %s is from a newer version of the engine: its format is %d, and this program reads up to %d", what, version, known)
}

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
		if len(c.Data) < len(c.Entities) {
			w.Failf("%s has %d bytes for %d entities", c.Name, len(c.Data), len(c.Entities))
		}
	})
	codec.List(w, &a.Variables, maxNamed, "variables", func(v *Variable) {
		w.Name(&v.Name)
		w.Bool(&v.Zero)
		values(&v.Values)
	})
	w.Bytes(&a.Objects)
}

func codeTrack(w *codec.Wire, t *flat.Track) {
	codec.List(w, &t.Readers, maxReaders, "readers of changes", func(r *flat.Reader) {
		w.Name(&r.Name)
		w.Uint(&r.Last)
	})
	w.Uint(&t.Newest)
	w.Uint(&t.Seen)
	codec.List(w, &t.Stamps, MaxEntities, "change stamps", w.Uint)
}
