package storage

import (
	"reflect"
	"unsafe"
)

// operations moves and allocates values of the type t, in ways that the garbage collector can follow.
// There are three implementations: reflected, wordwise and compiled. Every pointer must point to values of that type.
//
// It is a struct and not an interface, because a generic type's methods would be compiled four times over in every
// package that names a component, and these functions only once.
type operations struct {
	move     func(t *Type, dst, src unsafe.Pointer)        // moves one value, and leaves src zero
	assign   func(t *Type, dst, src unsafe.Pointer, n int) // copies n values; the two runs may overlap
	zero     func(t *Type, at unsafe.Pointer, n int)
	put      func(t *Type, dst unsafe.Pointer, value any) // stores what the interface holds
	allocate func(t *Type, n int) unsafe.Pointer          // returns an array of n zero values
}

// reflected works by reflection, for a type that is known only at run time.
var reflected = &operations{moveReflected, assignReflected, zeroReflected, putReflected, allocateReflected}

// at returns the value at p, which can be set.
func (t *Type) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.reflect, p).Elem() }

func moveReflected(t *Type, dst, src unsafe.Pointer) {
	t.at(dst).Set(t.at(src))
	t.at(src).SetZero()
}

func assignReflected(t *Type, dst, src unsafe.Pointer, n int) {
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

func zeroReflected(t *Type, at unsafe.Pointer, n int) {
	for i := range uintptr(n) {
		t.at(unsafe.Add(at, i*t.size)).SetZero()
	}
}

func putReflected(t *Type, dst unsafe.Pointer, value any) { t.at(dst).Set(reflect.ValueOf(value)) }

func allocateReflected(t *Type, n int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(t.reflect), n, n).UnsafePointer()
}

// compiled returns operations in generic code, which is faster. [Specialize] installs them.
//
//go:noinline
func compiled[T any]() *operations {
	return &operations{
		move: func(_ *Type, dst, src unsafe.Pointer) {
			var zero T
			*(*T)(dst) = *(*T)(src)
			*(*T)(src) = zero
		},
		assign: func(_ *Type, dst, src unsafe.Pointer, n int) {
			if n == 1 {
				*(*T)(dst) = *(*T)(src)
			} else {
				copy(unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n))
			}
		},
		zero: func(_ *Type, at unsafe.Pointer, n int) {
			if n == 1 {
				*(*T)(at) = *new(T)
			} else {
				clear(unsafe.Slice((*T)(at), n))
			}
		},
		put: func(_ *Type, dst unsafe.Pointer, value any) {
			*(*T)(dst), _ = value.(T) // if T is an interface, a nil value fails the assertion and stores nil
		},
		allocate: func(_ *Type, n int) unsafe.Pointer {
			return unsafe.Pointer(unsafe.SliceData(make([]T, n)))
		},
	}
}
