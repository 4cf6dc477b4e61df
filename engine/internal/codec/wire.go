// Package codec turns values of any type into bytes and back, with a description of their
// types, so that a later program whose types have changed can still read them.
//
// It reads types and tags through deep.Classify, as snapshots do: unexported fields are included,
// transient ones are not, floats keep their bits, and equal pointers, maps and whole slices stay equal.
//
// An [Encoder] produces three things, and a [Decoder] needs all of them:
//
//   - the values' own bytes
//   - a [Schema], which describes their types as they were when they were written (the "saved" types)
//   - the objects: all that the values' pointers, slices and maps refer to, by number
//
// Data that today's types have no room for is a loss. It is reported, and is not an error.
//
// Input is never trusted. Every value takes at least one byte, so every count is checked
// against the bytes that are left before anything is allocated.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// MaxName is the most bytes in the name of a type, field, component or variable.
const MaxName = 4096

var errShort = errors.New("the data ends in the middle of a value")

// Wire writes or reads a sequence of values. Its methods take pointers: when writing they append
// the value, and when reading they set it. So one function can describe a format for both directions.
// After an error, reads give zeros, except that Fixed32 and Fixed64 leave the value as it is.
type Wire struct {
	Data    []byte // what has been written, or what is left to read
	Err     error  // the first error
	Reading bool
}

// Failf records an error, unless there is one already.
func (w *Wire) Failf(format string, args ...any) { w.fail(fmt.Errorf(format, args...)) }

// fail is Failf for a ready-made error. When reading, it also drops the rest of the input.
func (w *Wire) fail(err error) {
	if w.Err == nil {
		w.Err = err
	}
	if w.Reading {
		w.Data = nil
	}
}

// End returns the first error, or one for bytes that are left unread.
func (w *Wire) End() error {
	if w.Reading && len(w.Data) > 0 {
		w.Failf("%s the end of the data", words.Count(len(w.Data), "byte follows", "bytes follow"))
	}
	return w.Err
}

// Next reads n bytes, without copying them. It returns nil if there are too few.
func (w *Wire) Next(n int) []byte {
	if n > len(w.Data) {
		w.fail(errShort)
		return nil
	}
	next := w.Data[:n:n]
	w.Data = w.Data[n:]
	return next
}

// Uint writes or reads a base-128 varint.
func (w *Wire) Uint(v *uint64) {
	if !w.Reading {
		w.Data = binary.AppendUvarint(w.Data, *v)
		return
	}
	value, n := binary.Uvarint(w.Data)
	*v = value
	if n <= 0 {
		w.fail(errShort)
		return
	}
	w.Data = w.Data[n:]
}

// Int writes or reads a zigzag varint.
func (w *Wire) Int(v *int64) {
	zigzag := uint64(*v<<1) ^ uint64(*v>>63)
	w.Uint(&zigzag)
	if w.Reading {
		*v = int64(zigzag>>1) ^ -int64(zigzag&1)
	}
}

// Fixed32 writes or reads four bytes, the lowest first.
func (w *Wire) Fixed32(v *uint32) {
	if !w.Reading {
		w.Data = binary.LittleEndian.AppendUint32(w.Data, *v)
	} else if b := w.Next(4); b != nil {
		*v = binary.LittleEndian.Uint32(b)
	}
}

// Fixed64 writes or reads eight bytes, the lowest first.
func (w *Wire) Fixed64(v *uint64) {
	if !w.Reading {
		w.Data = binary.LittleEndian.AppendUint64(w.Data, *v)
	} else if b := w.Next(8); b != nil {
		*v = binary.LittleEndian.Uint64(b)
	}
}

// Number writes or reads a varint from 0 to most. what names the number in an error.
func (w *Wire) Number(v *int, most int, what string) {
	value := uint64(*v)
	w.Uint(&value)
	if value > uint64(max(most, 0)) {
		w.Failf("%s is %d, over the limit of %d", what, value, most)
		value = 0
	}
	if w.Reading {
		*v = int(value)
	}
}

// Bool writes or reads one byte.
func (w *Wire) Bool(v *bool) {
	value := 0
	if *v {
		value = 1
	}
	w.Number(&value, 1, "a bool")
	if w.Reading {
		*v = value == 1
	}
}

// count writes n, or ignores n and reads a count. It returns the count. One that is read cannot exceed the bytes that
// are left.
func (w *Wire) count(n int) int {
	value := uint64(n)
	w.Uint(&value)
	if w.Reading && value > uint64(len(w.Data)) {
		w.Failf("a list of length %d has only %s", value, words.Count(len(w.Data), "byte", "bytes"))
		return 0
	}
	return int(value)
}

// Bytes writes or reads a length, and that many bytes. The bytes that it reads are not copied from the input.
func (w *Wire) Bytes(v *[]byte) {
	if n := w.count(len(*v)); w.Reading {
		*v = w.Next(n)
	} else {
		w.Data = append(w.Data, *v...)
	}
}

// String writes or reads a length, and that many bytes.
func (w *Wire) String(v *string) {
	if n := w.count(len(*v)); w.Reading {
		*v = string(w.Next(n))
	} else {
		w.Data = append(w.Data, *v...)
	}
}

// Name writes or reads a string of up to [MaxName] bytes.
func (w *Wire) Name(v *string) {
	w.String(v)
	if len(*v) > MaxName {
		w.Failf("the name %.40q… is over the limit of %d bytes", *v, MaxName)
	}
}

// List writes or reads a count of up to most, and then calls element for each element. what names the elements in an error.
func List[T any](w *Wire, list *[]T, most int, what string, element func(*T)) {
	n := w.count(len(*list))
	if n > most {
		w.Failf("there are %d %s, over the limit of %d", n, what, most)
		return
	}
	if w.Reading {
		*list = make([]T, n)
	}
	for i := 0; i < n && w.Err == nil; i++ {
		element(&(*list)[i])
	}
}
