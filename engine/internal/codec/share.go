package codec

import (
	"errors"
	"math"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Strings, and the values that interfaces hold, never change, so a program cannot tell whether they are shared. They are
// normally written inline, wherever they occur. When large ones occur many times, each is written once instead, as an
// object, and each occurrence is the mark and that object's number. This file writes them; readshared.go reads them.
//
// A string's object is its length and its bytes. An interface's object is the count 1, and the interface as it would be
// written inline.

// Sharing says how an [Encoder] writes large strings, and large values in interfaces.
type Sharing int

// The ways of sharing.
const (
	Inline               Sharing = iota // at each occurrence, which every decoder can read
	InlineUnlessRepeated                // the same, but fail with ErrRepeated if the repeats take over maxRepeatedBytes
	AsObjects                           // once, which needs [Decoder.Shared]
)

// ErrRepeated says that the values would be much smaller with [AsObjects].
var ErrRepeated = errors.New("large values are repeated")

const (
	minSharedBytes   = 256 // names and other short strings stay inline, where a save's tables can show them
	maxRepeatedBytes = 1 << 20

	// mark is zero as a varint of two bytes. An inline string or interface begins with a varint in its shortest form,
	// so it never begins with the mark.
	mark = "\x80\x00"

	// A map hashes each key that is put in it, which takes time even if the key is shared. So a shared string in a key
	// counts against the budget, as one byte for each keyBytesPerByte of its own.
	keyBytesPerByte = 16
)

// PutShared writes the mark, and the number of an object.
func (w *Wire) PutShared(number int) {
	w.Data = append(w.Data, mark...)
	w.count(number)
}

// TakeShared reads the mark and the number of an object, if the data begins with the mark.
func (w *Wire) TakeShared() (number int, ok bool) {
	if len(w.Data) < len(mark) || string(w.Data[:len(mark)]) != mark {
		return 0, false
	}
	w.Next(len(mark))
	w.Number(&number, math.MaxInt32, "the number of an object")
	return number, true
}

// writeString writes a string that is part of a value.
func (e *Encoder) writeString(w *Wire, text string) {
	switch {
	case len(text) < minSharedBytes || e.Sharing == Inline:
		w.String(&text)
	case e.Sharing == InlineUnlessRepeated:
		w.String(&text)
		if _, met := e.texts[text]; met {
			e.countRepeat(w, len(text))
		} else {
			e.texts[text] = 0 // it has no object
		}
	default:
		w.PutShared(e.textNumber(text))
		if e.inKey {
			e.spend(len(text)/keyBytesPerByte, 1)
		}
	}
}

// textNumber returns the number of a string's object, which equal strings share. It looks for the address first, so that
// it reads a shared string only once.
func (e *Encoder) textNumber(text string) int {
	o := object{address: unsafe.Pointer(unsafe.StringData(text)), count: len(text)}
	number, met := e.numbers[o]
	if met {
		return number
	}
	number, met = e.texts[text]
	if !met {
		number = e.number(o)
		e.texts[text] = number
	}
	e.numbers[o] = number
	return number
}

// writeLargeHeld writes the interface of type box at an address, which holds a large value of r's type.
func (e *Encoder) writeLargeHeld(w *Wire, box reflect.Type, at unsafe.Pointer, r *writer) {
	// An interface's second word points to any value that is longer than a word.
	o := object{address: (*[2]unsafe.Pointer)(at)[1], count: 1, elem: r, box: box}
	if e.Sharing == AsObjects {
		w.PutShared(e.number(o))
		return
	}
	start := len(w.Data)
	e.writeContent(w, r, o.address)
	if _, met := e.numbers[o]; met {
		e.countRepeat(w, len(w.Data)-start)
	} else {
		e.numbers[o] = 0 // it has no object
	}
}

func (e *Encoder) countRepeat(w *Wire, bytes int) {
	e.repeated += bytes
	if e.repeated > maxRepeatedBytes {
		w.fail(ErrRepeated)
	}
}

// containsInterface reports whether t has an interface among its own fields and elements. Such a value is never shared.
// Otherwise a small file could describe a tree of interfaces that is too big for any snapshot or hash to walk.
func containsInterface(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return containsInterface(t.Elem())
	case reflect.Struct:
		for _, field := range deep.Classify(t).Fields {
			if !field.Transient && containsInterface(field.Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() == reflect.Interface
	}
}
