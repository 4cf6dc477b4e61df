package deep

import (
	"reflect"
	"slices"
	"unsafe"
)

// A map's entries have no addresses, so they are copied out before a plan is applied to them. This file holds the
// memory for those copies.

// entryList is room for the entries of one type of map.
type entryList struct {
	step         *step
	keys, values reflect.Value // slices of equal length
}

func newEntryList(s *step, room int) entryList {
	return entryList{
		step:   s,
		keys:   reflect.MakeSlice(reflect.SliceOf(s.key.typ), room, room),
		values: reflect.MakeSlice(reflect.SliceOf(s.elem.typ), room, room),
	}
}

// fill makes shallow copies of all the entries of the map m, for which the list must have room.
func (l *entryList) fill(m unsafe.Pointer) {
	if l.step.standIn != nil {
		l.step.standIn.list(m, l.keys.UnsafePointer(), l.values.UnsafePointer())
		return
	}
	var entries reflect.MapIter
	entries.Reset(l.step.mapValue(m))
	for i := 0; entries.Next(); i++ {
		l.keys.Index(i).SetIterKey(&entries)
		l.values.Index(i).SetIterValue(&entries)
	}
}

// key returns the address of key i, for which the list must have room.
func (l *entryList) key(i int) unsafe.Pointer {
	return unsafe.Add(l.keys.UnsafePointer(), uintptr(i)*l.step.key.size)
}

// value returns the address of value i, for which the list must have room.
func (l *entryList) value(i int) unsafe.Pointer {
	return unsafe.Add(l.values.UnsafePointer(), uintptr(i)*l.step.elem.size)
}

// entryPool holds the lists that are not in use. Maps can nest, so several lists of one type may be in use at once.
type entryPool []entryList

// take returns a list with room for n entries.
func (p *entryPool) take(s *step, n int) entryList {
	for i := len(*p) - 1; i >= 0; i-- {
		list := (*p)[i]
		if list.step != s {
			continue
		}
		*p = slices.Delete(*p, i, i+1)
		if list.keys.Len() >= n {
			return list
		}
		return newEntryList(s, max(n, 2*list.keys.Len()))
	}
	return newEntryList(s, n)
}

func (p *entryPool) put(list entryList) { *p = append(*p, list) }

// mapValue returns the map m, which must be of the type of the map step s.
func (s *step) mapValue(m unsafe.Pointer) reflect.Value {
	// A map is one pointer, which an interface holds directly. So this needs no variable on the heap.
	box := s.nilMap
	*dataWord(unsafe.Pointer(&box)) = m
	return reflect.ValueOf(box)
}

// dataWord returns the second word of the interface at an address. If the interface holds a value of one word, the
// data word may be that value. Otherwise it points to the value, which nothing ever changes.
func dataWord(box unsafe.Pointer) *unsafe.Pointer { return &(*[2]unsafe.Pointer)(box)[1] }
