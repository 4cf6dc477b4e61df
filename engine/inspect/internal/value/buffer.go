package value

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file reads and writes an archetype.Buffer by reflection. A buffer is a list that keeps a few items in an inline
// array, counted by its length field. When they no longer fit, all of them are in a slice on the heap.

func isBuffer(t reflect.Type) bool { return deep.Classify(t).Kind == deep.Buffer }

// bufferParts returns the three fields of a buffer.
func bufferParts(buffer reflect.Value) (length, inline, heap reflect.Value) {
	fields := fieldsOf(buffer.Type())
	return field(buffer, fields[0]), field(buffer, fields[1]), field(buffer, fields[2])
}

// items returns a buffer's items as an addressable slice, which shares their memory. It does not call the buffer's Items
// method through reflection, because the linker would then keep every method in the program.
func items(buffer reflect.Value) reflect.Value {
	length, inline, heap := bufferParts(buffer)
	if heap.Len() > 0 {
		return Own(heap)
	}
	n := min(max(int(length.Int()), 0), inline.Len()) // a game's own struct of this shape may hold any length
	return Own(inline.Slice(0, n))
}

// setItems replaces a buffer's items with those of a slice.
func setItems(buffer, list reflect.Value) {
	length, inline, heap := bufferParts(buffer)
	if list.Len() > inline.Len() {
		buffer.SetZero()
		heap.Set(list)
		return
	}
	kept := reflect.New(inline.Type()).Elem() // the list may be a slice of inline itself
	n := reflect.Copy(kept, list)
	buffer.SetZero()
	inline.Set(kept)
	length.SetInt(int64(n))
}
