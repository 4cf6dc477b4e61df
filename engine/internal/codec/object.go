package codec

import (
	"reflect"
	"unsafe"
)

// This file decodes slices, pointers and maps. The content of each is stored once, as a numbered object, and the value
// itself is written as a reference to that object. The decoder allocates an object when it meets the first reference,
// and fills it later, in [Decoder.Finish].
//
// A reference is nilReference, emptyReference, or firstObject plus the object's number. A pairing is a saved type and
// the Go type that it is read into, with a label for reports. spend and charge count bytes against the limit on memory.

// madeObject identifies an object that has been read as one Go type. The type is a map, a slice or an interface:
// what a pointer points to is made as a slice of one element.
type madeObject struct {
	number int
	typ    reflect.Type
}

// reference reads the number that a slice, a pointer or a map is written as.
func (d *Decoder) reference(w *Wire) (reference int) {
	w.Number(&reference, firstObject+len(d.objects)-1, "the number of an object")
	return reference
}

// referenceReader reads a slice, a pointer or a map. References to the same object stay shared.
func (d *Decoder) referenceReader(p pairing, saved *Type) codeFunc {
	elem := d.reader(pairing{saved.Elem, p.typ.Elem(), p.label})
	var key *reader
	objectType := reflect.SliceOf(p.typ.Elem())
	if saved.Kind == Map {
		key = d.reader(pairing{saved.Key, p.typ.Key(), p.label})
		objectType = reflect.MapOf(p.typ.Key(), p.typ.Elem())
	}
	return func(w *Wire, at unsafe.Pointer) {
		target := valueAt(p.typ, at)
		target.SetZero()
		reference := d.reference(w)
		if reference == nilReference {
			return
		}
		if reference == emptyReference {
			if saved.Kind != Slice {
				w.Failf("a pointer or a map is marked as an empty slice")
				return
			}
			target.Set(reflect.MakeSlice(p.typ, 0, 0))
			return
		}

		o := madeObject{number: reference - firstObject, typ: objectType}
		made, ok := d.made[o]
		if !ok {
			made = d.allocate(w, o, key, elem, p.label)
		}
		switch {
		case w.Err != nil:
		case saved.Kind != Pointer:
			target.Set(made)
		case made.Len() == 1:
			*(*unsafe.Pointer)(at) = made.UnsafePointer() // its one element is of the pointer's type
		default:
			w.Failf("a pointer refers to %d values", made.Len())
		}
	}
}

// allocate makes an object, and leaves its filling for Finish. key is nil unless the object is a map. from is the wire
// that the reference was read from; allocate records an error there if the object would pass the limit on memory.
func (d *Decoder) allocate(from *Wire, o madeObject, key, elem *reader, label string) (made reflect.Value) {
	w := &Wire{Data: d.objects[o.number], Reading: true}
	d.spend(len(w.Data), 1) // charges the encoded size too, to bound its strings and the time spent decoding
	n := w.count(0)         // an object starts with its number of elements or entries
	size := o.typ.Elem().Size()
	if key != nil {
		size += o.typ.Key().Size()
	}
	if !d.charge(from, n, size) {
		return made
	}
	if key == nil {
		made = reflect.MakeSlice(o.typ, n, n)
	} else {
		made = reflect.MakeMapWithSize(o.typ, n)
	}
	d.made[o] = made
	d.pending = append(d.pending, func() error {
		if key == nil {
			elem.each(w, o.typ.Elem(), made.UnsafePointer(), n)
			return w.End()
		}
		d.readMap(w, made, n, key, elem)
		if w.Err == nil && made.Len() < n {
			d.Lose("%s: some of its keys have become equal, and only one of each is kept", label)
		}
		return w.End()
	})
	return made
}

func (d *Decoder) readMap(w *Wire, m reflect.Value, n int, keys, elems *reader) {
	key := reflect.New(m.Type().Key())
	elem := reflect.New(m.Type().Elem())
	for i := 0; i < n && w.Err == nil; i++ {
		key.Elem().SetZero()
		elem.Elem().SetZero()
		d.inKey = true
		keys.read(w, key.UnsafePointer())
		d.inKey = false
		elems.read(w, elem.UnsafePointer())
		m.SetMapIndex(key.Elem(), elem.Elem())
	}
}
