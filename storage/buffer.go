package storage

import (
	"reflect"
	"unsafe"
)

// Buffer is a growable array of one type, for values that are not stored with an entity, such as the arguments
// of queued calls and the contents of snapshots. It is unrelated to archetype.Buffer.
type Buffer struct {
	*Type    // of the values; it supplies size, allocate, CopyRun, and Forget, which clears values that hold pointers
	data     unsafe.Pointer
	len, cap int
}

// MakeBuffer returns an empty buffer for values of type t. If t is part of a [Column], the buffer keeps that alive.
func MakeBuffer(t *Type) Buffer { return Buffer{Type: t} }

// MakeBufferOf returns an empty buffer with a Type of its own, so that it keeps no column or store alive.
func MakeBufferOf(t reflect.Type) Buffer { return MakeBuffer(new(newType(t))) }

// Extend adds n values, which the caller must write, and returns the first.
// Earlier pointers into the buffer become stale.
func (b *Buffer) Extend(n int) unsafe.Pointer {
	if b.len+n > b.cap {
		b.grow(n)
	}
	b.len += n
	return b.At(b.len - n)
}

// Reserve makes room for n more values in one step.
func (b *Buffer) Reserve(n int) {
	if b.len+n > b.cap {
		b.grow(n + n/8) // without the spare eighth, a slightly larger count next time would double the memory
	}
}

// Push is Extend(1), for a caller that knows the buffer's type.
func Push[T any](b *Buffer) (value *T) {
	if b.len == b.cap {
		b.grow(1)
	}
	b.len++
	return (*T)(unsafe.Add(b.data, uintptr(b.len-1)*unsafe.Sizeof(*value)))
}

// Append adds a copy of the value at src.
func (b *Buffer) Append(src unsafe.Pointer) {
	if b.len == b.cap {
		b.grow(1)
	}
	dst := b.At(b.len)
	b.len++
	switch b.plainSize { // the commonest sizes are repeated from Type.Assign, to save two calls
	case 8:
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	case 16:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	case 4:
		*(*[4]byte)(dst) = *(*[4]byte)(src)
	default:
		b.Assign(dst, src)
	}
}

// grow moves the values to an array with room for at least n more.
func (b *Buffer) grow(n int) {
	b.cap = max(b.len+n, 2*b.cap)
	data := b.allocate(b.cap)
	if b.len > 0 {
		b.CopyRun(data, b.data, b.len)
	}
	b.data = data
}

// Shorten removes the last value.
func (b *Buffer) Shorten() {
	b.len--
	b.Forget(b.At(b.len), 1)
}

// Len returns the number of values.
func (b *Buffer) Len() int { return b.len }

// At returns value i, which must have been added.
func (b *Buffer) At(i int) unsafe.Pointer { return unsafe.Add(b.data, uintptr(i)*b.size) }

// Reset empties the buffer and keeps its memory.
func (b *Buffer) Reset() {
	b.Forget(b.data, b.len)
	b.len = 0
}
