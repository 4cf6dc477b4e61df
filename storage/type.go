package storage

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Type allocates, moves and clears values of one Go type, through untyped pointers.
type Type struct {
	size      uintptr
	plainSize uintptr // size, or 0 for a type with pointers, so that [MoveRow] can test for a small, plain type in one switch
	pointers  bool
	reflect   reflect.Type
	typed     *operations // uses reflection, until Specialize installs code compiled for the type

	pointerWords uint64 // for wordwise: a bit for each word that holds a pointer
}

func newType(t reflect.Type) Type {
	switch {
	case !deep.HasPointers(t):
		return Type{size: t.Size(), plainSize: t.Size(), reflect: t, typed: reflected}
	case t.Size() <= maxWords*wordSize:
		return Type{size: t.Size(), pointers: true, pointerWords: pointerWords(t), reflect: t, typed: wordwise}
	default:
		return Type{size: t.Size(), pointers: true, reflect: t, typed: reflected}
	}
}

// Specialize replaces reflection with code compiled for T, which must be t's type.
func Specialize[T any](t *Type) {
	if t.typed == reflected || t.typed == wordwise {
		t.typed = compiled[T]()
	}
}

// Reflect returns the Go type.
func (t *Type) Reflect() reflect.Type { return t.reflect }

// Size returns the bytes that a value takes. It is zero for a tag, such as struct{}.
func (t *Type) Size() uintptr { return t.size }

// HasPointers reports whether values must be cleared, with [Type.Forget], when they fall out of use.
func (t *Type) HasPointers() bool { return t.pointers }

// Move moves one value, and leaves no pointer behind at src, which must not be dst.
func (t *Type) Move(dst, src unsafe.Pointer) {
	// Byte arrays have no alignment, and these sizes compile to a few moves.
	switch {
	case t.pointers:
		t.typed.move(t, dst, src)
	case t.size == 8:
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	case t.size == 16:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	case t.size == 4:
		*(*[4]byte)(dst) = *(*[4]byte)(src)
	default:
		copy(t.bytes(dst, 1), t.bytes(src, 1))
	}
}

// bytes views n values as bytes. The type must have no pointers.
func (t *Type) bytes(p unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), uintptr(n)*t.size)
}

// MoveRun is Move for n neighbouring values.
func (t *Type) MoveRun(dst, src unsafe.Pointer, n int) {
	if !t.pointers {
		copy(t.bytes(dst, n), t.bytes(src, n))
		return
	}
	for i := range uintptr(n) {
		t.typed.move(t, unsafe.Add(dst, i*t.size), unsafe.Add(src, i*t.size))
	}
}

// Fill assigns the value at src to n values from dst on.
func (t *Type) Fill(dst, src unsafe.Pointer, n int) {
	if t.pointers {
		for i := range uintptr(n) {
			t.typed.assign(t, unsafe.Add(dst, i*t.size), src, 1)
		}
		return
	}

	// Copy one value, and then keep doubling the part that is filled.
	all := t.bytes(dst, n)
	for filled := copy(all, t.bytes(src, 1)); filled < len(all); filled *= 2 {
		copy(all[filled:], all[:filled])
	}
}

// Zero makes sure that n values which were not in use are zero. It has work to do only for a type without pointers:
// unused values with pointers are zero already, because [Type.Move] and [Type.Forget] leave them so.
func (t *Type) Zero(p unsafe.Pointer, n int) {
	if !t.pointers {
		clear(t.bytes(p, n))
	}
}

// Forget clears n values that are no longer in use, if they hold pointers, so that they keep nothing alive.
func (t *Type) Forget(p unsafe.Pointer, n int) {
	if t.pointers {
		t.typed.zero(t, p, n)
	}
}

// allocate returns n zero values.
func (t *Type) allocate(n int) unsafe.Pointer { return t.typed.allocate(t, n) }
