package storage

import (
	"reflect"
	"unsafe"
)

// operations work on values of one type, which is t.
type operations interface {
	move(t *Type, dst, src unsafe.Pointer) // leaves src zero
	assign(t *Type, dst, src unsafe.Pointer, n int)
	zero(t *Type, at unsafe.Pointer, n int)
	put(t *Type, dst unsafe.Pointer, value any)
	allocate(t *Type, n int) unsafe.Pointer
}

type reflected struct{}

func (t *Type) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.reflect, p).Elem() }

func (reflected) move(t *Type, dst, src unsafe.Pointer) {
	t.at(dst).Set(t.at(src))
	t.at(src).SetZero()
}

func (reflected) assign(t *Type, dst, src unsafe.Pointer, n int) {
	if n == 1 { // SliceAt would allocate
		t.at(dst).Set(t.at(src))
	} else {
		reflect.Copy(reflect.SliceAt(t.reflect, dst, n), reflect.SliceAt(t.reflect, src, n))
	}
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

type compiled[T any] struct{}

func (compiled[T]) move(_ *Type, dst, src unsafe.Pointer) {
	var zero T
	*(*T)(dst), *(*T)(src) = *(*T)(src), zero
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

func (compiled[T]) put(_ *Type, dst unsafe.Pointer, value any) { *(*T)(dst), _ = value.(T) }

func (compiled[T]) allocate(_ *Type, n int) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(make([]T, n)))
}
