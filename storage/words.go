package storage

import (
	"reflect"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// maxWords is the size of the largest type that wordwise serves. Reflection's fixed cost matters little beyond it.
const maxWords = 64

// wordwise implements operations for a small type with pointers that is known only at run time. It is several times as
// fast as reflection. It copies each word that holds a pointer as a pointer, so the write barriers run. A type with
// pointers is aligned to a word, and is a whole number of words long.
var wordwise = &operations{moveWordwise, assignWordwise, zeroWordwise, putReflected, allocateReflected}

// pointerWords returns a bit for each word of t that holds a pointer. t has at most maxWords words.
func pointerWords(t reflect.Type) (words uint64) {
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func, reflect.String, reflect.Slice:
		return 1
	case reflect.Interface:
		return 0b11
	case reflect.Array:
		element := pointerWords(t.Elem())
		for i := 0; element != 0 && i < t.Len(); i++ {
			words |= element << (uintptr(i) * t.Elem().Size() / wordSize)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			words |= pointerWords(field.Type) << (field.Offset / wordSize)
		}
	default:
	}
	return words
}

// copyWords copies one value.
func (t *Type) copyWords(dst, src unsafe.Pointer) {
	pointers := t.pointerWords
	for offset := uintptr(0); offset < t.size; offset += wordSize {
		to := unsafe.Add(dst, offset)
		from := unsafe.Add(src, offset)
		if pointers&1 != 0 {
			*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
		} else {
			*(*uintptr)(to) = *(*uintptr)(from)
		}
		pointers >>= 1
	}
}

// zeroWords is the zero value of every type that wordwise serves.
var zeroWords [maxWords]unsafe.Pointer

func moveWordwise(t *Type, dst, src unsafe.Pointer) {
	t.copyWords(dst, src)
	t.copyWords(src, unsafe.Pointer(&zeroWords))
}

func assignWordwise(t *Type, dst, src unsafe.Pointer, n int) {
	for i := range n {
		offset := overlapOrder(dst, src, i, n) * t.size
		t.copyWords(unsafe.Add(dst, offset), unsafe.Add(src, offset))
	}
}

func zeroWordwise(t *Type, at unsafe.Pointer, n int) {
	for i := range uintptr(n) {
		t.copyWords(unsafe.Add(at, i*t.size), unsafe.Pointer(&zeroWords))
	}
}
