package deep

import (
	"maps"
	"reflect"
	"unsafe"
)

// This file copies and lists common maps with compiled code, which is several times as fast as reflection.
//
// A map value does not record its type. Its memory depends only on the sizes, alignments and pointers of its keys and
// values, and on how its keys are hashed and compared. So a map[ItemID]float32 can be read and cloned as a
// map[uint32]uint32, which is its stand-in. TestStandInsMatchTheirMaps checks every stand-in against the runtime.

// standIn is the compiled code for the maps of one layout.
type standIn struct {
	clone func(m unsafe.Pointer) unsafe.Pointer // makes a shallow copy
	list  func(m, keys, values unsafe.Pointer)  // fills two arrays, which must have room for every entry
}

// standInFor returns the stand-in for a map type, or nil.
func standInFor(t reflect.Type) *standIn {
	key := t.Key()
	switch {
	case !standInsHold:
		return nil
	case key.Kind() == reflect.String:
		return standInWithKey[string](t.Elem())
	case !comparedByBytes(key):
		return nil
	case laidOutAs[uint8](key):
		return standInWithKey[uint8](t.Elem())
	case laidOutAs[uint16](key):
		return standInWithKey[uint16](t.Elem())
	case laidOutAs[uint32](key):
		return standInWithKey[uint32](t.Elem())
	case laidOutAs[uint64](key):
		return standInWithKey[uint64](t.Elem())
	case laidOutAs[[2]uint32](key):
		return standInWithKey[[2]uint32](t.Elem())
	case laidOutAs[[2]uint64](key):
		return standInWithKey[[2]uint64](t.Elem())
	}
	return nil
}

func standInWithKey[K comparable](value reflect.Type) *standIn {
	switch {
	case value.Kind() == reflect.String:
		return newStandIn[K, string]()
	case HasPointers(value):
		return nil
	case laidOutAs[struct{}](value):
		return newStandIn[K, struct{}]()
	case laidOutAs[uint8](value):
		return newStandIn[K, uint8]()
	case laidOutAs[uint16](value):
		return newStandIn[K, uint16]()
	case laidOutAs[uint32](value):
		return newStandIn[K, uint32]()
	case laidOutAs[uint64](value):
		return newStandIn[K, uint64]()
	case laidOutAs[[2]uint32](value):
		return newStandIn[K, [2]uint32]()
	case laidOutAs[[2]uint64](value):
		return newStandIn[K, [2]uint64]()
	}
	return nil
}

// newStandIn returns the code for map[K]V. A map is one pointer, so the address of m serves as that of a map variable.
//
//go:noinline
func newStandIn[K comparable, V any]() *standIn {
	return &standIn{
		clone: func(m unsafe.Pointer) unsafe.Pointer {
			original := *(*map[K]V)(unsafe.Pointer(&m))
			clone := make(map[K]V, len(original)) // maps.Clone would copy the room that deleted entries have left too
			maps.Copy(clone, original)
			return *(*unsafe.Pointer)(unsafe.Pointer(&clone))
		},
		list: func(m, keys, values unsafe.Pointer) {
			entries := *(*map[K]V)(unsafe.Pointer(&m))
			keyList := unsafe.Slice((*K)(keys), len(entries))
			valueList := unsafe.Slice((*V)(values), len(entries))
			i := 0
			for key, value := range entries {
				keyList[i] = key
				valueList[i] = value
				i++
			}
		},
	}
}

func laidOutAs[T any](t reflect.Type) bool {
	model := reflect.TypeFor[T]()
	return t.Size() == model.Size() && t.Align() == model.Align()
}

// comparedByBytes reports whether t has no pointers, and == compares all its bytes. Floats, padding and blank fields
// rule that out.
func comparedByBytes(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return comparedByBytes(t.Elem())
	case reflect.Struct:
		var size uintptr
		for _, field := range Classify(t).Fields {
			if !comparedByBytes(field.Type) {
				return false
			}
			size += field.Type.Size()
		}
		return size == t.Size()
	default:
		return t.Kind() <= reflect.Uintptr // the kinds up to Uintptr are the bools and integers
	}
}
