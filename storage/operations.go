package storage

import (
	"reflect"
	"unsafe"
)

// operations moves and allocates values of the type t, in ways that the garbage collector can follow.
// There are three implementations: reflected, wordwise and compiled. Every pointer must point to values of that type.
type operations interface {
	move(t *Type, dst, src unsafe.Pointer)          // moves one value, and leaves src zero
	assign(t *Type, dst, src unsafe.Pointer, n int) // copies n values; the two runs may overlap
	zero(t *Type, at unsafe.Pointer, n int)
	put(t *Type, dst unsafe.Pointer, value any) // stores what the interface holds
	allocate(t *Type, n int) unsafe.Pointer     // returns an array of n zero values
}

// reflected implements operations by reflection, for a type that is known only at run time.
type reflected struct{}

// at returns the value at p, which can be set.
func (t *Type) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.reflect, p).Elem() }

func (reflected) move(t *Type, dst, src unsafe.Pointer) {
	t.at(dst).Set(t.at(src))
	t.at(src).SetZero()
}

func (reflected) assign(t *Type, dst, src unsafe.Pointer, n int) {
	for i := range n { // one by one, because reflect.SliceAt would allocate
		offset := overlapOrder(dst, src, i, n) * t.size
		t.at(unsafe.Add(dst, offset)).Set(t.at(unsafe.Add(src, offset)))
	}
}

// overlapOrder returns which of n values to copy in step i, so that an overlap of the two runs does no harm.
func overlapOrder(dst, src unsafe.Pointer, i, n int) uintptr {
	if uintptr(dst) > uintptr(src) {
		return uintptr(n - 1 - i)
	}
	return uintptr(i)
}

func (reflected) zero(t *Type, at unsafe.Pointer, n int) {
	for i := range uintptr(n) {
		t.at(unsafe.Add(at, i*t.size)).SetZero()
	}
}

func (reflected) put(t *Type, dst unsafe.Pointer, value any) { t.at(dst).Set(reflect.ValueOf(value)) }

func (reflected) allocate(t *Type, n int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(t.reflect), n, n).UnsafePointer()
}

// compiled implements operations with generic code, which is faster. [Specialize] installs it.
type compiled[T any] struct{}

func (compiled[T]) move(_ *Type, dst, src unsafe.Pointer) {
	var zero T
	*(*T)(dst) = *(*T)(src)
	*(*T)(src) = zero
}

func (compiled[T]) assign(_ *Type, dst, src unsafe.Pointer, n int) {
	if n == 1 {
		*(*T)(dst) = *(*T)(src)
	} else {
		copy(unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n))
	}
}

func (compiled[T]) zero(_ *Type, at unsafe.Pointer, n int) {
	if n == 1 {
		*(*T)(at) = *new(T)
	} else {
		clear(unsafe.Slice((*T)(at), n))
	}
}

func (compiled[T]) put(_ *Type, dst unsafe.Pointer, value any) {
	*(*T)(dst), _ = value.(T) // if T is an interface, a nil value fails the assertion and stores nil
}

func (compiled[T]) allocate(_ *Type, n int) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(make([]T, n)))
}
