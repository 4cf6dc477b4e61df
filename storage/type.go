package storage

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Type is how to allocate, move and clear values of one Go type.
type Type struct {
	size     uintptr
	pointers bool
	reflect  reflect.Type

	// These use reflection until Specialise supplies typed code.
	move        func(dst, src unsafe.Pointer) // leaves src zero
	assign      func(dst, src unsafe.Pointer)
	zero        func(unsafe.Pointer)
	put         func(dst unsafe.Pointer, value any)
	specialised bool
}

func newType(t reflect.Type) Type {
	at := func(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }
	return Type{
		size:     t.Size(),
		pointers: deep.HasPointers(t),
		reflect:  t,
		move:     func(dst, src unsafe.Pointer) { at(dst).Set(at(src)); at(src).SetZero() },
		assign:   func(dst, src unsafe.Pointer) { at(dst).Set(at(src)) },
		zero:     func(p unsafe.Pointer) { at(p).SetZero() },
		put:      func(dst unsafe.Pointer, value any) { at(dst).Set(reflect.ValueOf(value)) },
	}
}

// Specialise replaces reflection with code compiled for T, which must be t's type.
func Specialise[T any](t *Type) {
	if t.specialised {
		return
	}
	t.specialised = true
	t.move = func(dst, src unsafe.Pointer) {
		var zero T
		*(*T)(dst), *(*T)(src) = *(*T)(src), zero
	}
	t.assign = func(dst, src unsafe.Pointer) { *(*T)(dst) = *(*T)(src) }
	t.zero = func(p unsafe.Pointer) {
		var zero T
		*(*T)(p) = zero
	}
	t.put = func(dst unsafe.Pointer, value any) { *(*T)(dst), _ = value.(T) }
}

// Reflect returns the Go type.
func (t *Type) Reflect() reflect.Type { return t.reflect }

// Size returns the bytes that a value takes. It is zero for a tag.
func (t *Type) Size() uintptr { return t.size }

// HasPointers reports whether values must be forgotten when they fall out of use.
func (t *Type) HasPointers() bool { return t.pointers }

// Put stores value, which must be of this type, at dst.
func (t *Type) Put(dst unsafe.Pointer, value any) { t.put(dst, value) }

// Move moves one value, and leaves no pointer behind at src, which must not be dst.
func (t *Type) Move(dst, src unsafe.Pointer) {
	// Byte arrays have no alignment, and these sizes compile to a few moves.
	switch {
	case t.pointers:
		t.move(dst, src)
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
		t.move(unsafe.Add(dst, i*t.size), unsafe.Add(src, i*t.size))
	}
}

// Fill assigns the value at src to n values from dst on.
func (t *Type) Fill(dst, src unsafe.Pointer, n int) {
	if t.pointers {
		for i := range uintptr(n) {
			t.assign(unsafe.Add(dst, i*t.size), src)
		}
		return
	}
	all := t.bytes(dst, n)
	for filled := copy(all, t.bytes(src, 1)); filled < len(all); filled *= 2 {
		copy(all[filled:], all[:filled])
	}
}

// Zero clears n values in rows that were not in use, where pointers are zero already.
func (t *Type) Zero(p unsafe.Pointer, n int) {
	if !t.pointers {
		clear(t.bytes(p, n))
	}
}

// Forget drops the pointers in n values that are no longer in use.
func (t *Type) Forget(p unsafe.Pointer, n int) {
	if t.pointers {
		for i := range uintptr(n) {
			t.zero(unsafe.Add(p, i*t.size))
		}
	}
}

// allocate returns n zero values.
func (t *Type) allocate(n int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(t.reflect), n, n).UnsafePointer()
}

// copyValues copies n values, for a block or buffer that has outgrown src.
func (t *Type) copyValues(dst, src unsafe.Pointer, n int) {
	reflect.Copy(reflect.SliceAt(t.reflect, dst, n), reflect.SliceAt(t.reflect, src, n))
}
