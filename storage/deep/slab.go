package deep

import (
	"reflect"
	"unsafe"
)

// This file allocates the arrays of copied slices. Short ones are cut from a slab: one allocation that serves many.
// A copy's capacity equals its length, so an append never reaches a neighbour in the slab.

const (
	maxSlabBytes   = 4096 // one slice keeps its whole slab alive, so slabs are small
	maxInSlabBytes = 256  // a longer slice gets an allocation of its own
)

// sliceHeader has the layout of every slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// slab hands out zeroed arrays of one element type.
type slab struct {
	free unsafe.Pointer // the first unused element; nil if there is none
	left int            // the number of unused elements
	used int            // the number of elements that have been handed out
}

// take returns n elements of the given slice type, whose size is not zero. Each new slab is as long as all that has
// been handed out, so a copier that makes only a few slices wastes little.
func (s *slab) take(slice reflect.Type, size uintptr, n int) unsafe.Pointer {
	if uintptr(n)*size > maxInSlabBytes {
		return makeArray(slice, n)
	}
	if n > s.left {
		s.left = max(n, min(s.used, int(maxSlabBytes/size)))
		s.free = makeArray(slice, s.left)
	}
	first := s.free
	s.used += n
	s.left -= n
	if s.left == 0 {
		s.free = nil // a pointer must not lead past the end of its allocation
	} else {
		s.free = unsafe.Add(first, uintptr(n)*size)
	}
	return first
}

var wordsType = reflect.TypeFor[[]uint64]()

// makeArray allocates n elements of the given slice type.
func makeArray(slice reflect.Type, n int) unsafe.Pointer {
	switch {
	case slice == wordsType: // reflect.MakeSlice would allocate a header too
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, n)))
	case n == 1:
		return reflect.New(slice.Elem()).UnsafePointer()
	default:
		return reflect.MakeSlice(slice, n, n).UnsafePointer()
	}
}

// arrays allocates and assigns arrays of any type. The zero value is ready to use.
type arrays struct {
	words slab // for all types without pointers; a word's alignment suits any of them
	typed map[*Plan]*typedArrays
}

// typedArrays serves one element type that has pointers, which the garbage collector must know of.
type typedArrays struct {
	slab
	slice reflect.Type

	// dst and src are slice variables of that type, and the two Values refer to them. They let reflect.Copy work on any
	// memory without an allocation.
	dst, src           sliceHeader
	dstValue, srcValue reflect.Value
}

func (a *arrays) typedFor(p *Plan) *typedArrays {
	t := a.typed[p]
	if t == nil {
		t = &typedArrays{slice: reflect.SliceOf(p.typ)}
		t.dstValue = valueAt(t.slice, unsafe.Pointer(&t.dst))
		t.srcValue = valueAt(t.slice, unsafe.Pointer(&t.src))
		if a.typed == nil {
			a.typed = map[*Plan]*typedArrays{}
		}
		a.typed[p] = t
	}
	return t
}

// allocate returns n zero values.
func (a *arrays) allocate(p *Plan, n int) unsafe.Pointer {
	if p.pointers {
		t := a.typedFor(p)
		return t.take(t.slice, p.size, n)
	}
	if p.size == 0 {
		return reflect.New(p.typ).UnsafePointer()
	}
	const wordBytes = 8
	words := (uintptr(n)*p.size + wordBytes - 1) / wordBytes
	return a.words.take(wordsType, wordBytes, int(words))
}

// assign makes shallow copies of n values.
func (a *arrays) assign(p *Plan, dst, src unsafe.Pointer, n int) {
	switch {
	case !p.pointers: // the garbage collector need not see these bytes move
		size := uintptr(n) * p.size
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
	case n == 1:
		valueAt(p.typ, dst).Set(valueAt(p.typ, src))
	default:
		t := a.typedFor(p)
		t.dst = sliceHeader{data: dst, len: n, cap: n}
		t.src = sliceHeader{data: src, len: n, cap: n}
		reflect.Copy(t.dstValue, t.srcValue)
		t.dst = sliceHeader{}
		t.src = sliceHeader{}
	}
}

// reset gives up the slabs, so that later copies do not keep earlier ones alive.
func (a *arrays) reset() {
	a.words = slab{}
	for _, t := range a.typed {
		t.slab = slab{}
	}
}
