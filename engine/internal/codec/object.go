package codec

import (
	"reflect"
	"unsafe"
)

// madeObject is an object as one Go type: a slice, which pointers share, or a map.
type madeObject struct {
	number int
	typ    reflect.Type
}

// reference reads a slice, a pointer or a map as it is written.
func (d *Decoder) reference(w *Wire) (reference int) {
	w.Number(&reference, firstObject+len(d.objects)-1, "the number of an object")
	return reference
}

// referenceReader allocates an object when it first meets it, and leaves the filling for Finish.
func (d *Decoder) referenceReader(p pairing, saved *Type) func(*Wire, unsafe.Pointer) {
	elem := d.reader(pairing{saved.Elem, p.typ.Elem(), p.what})
	var key *reader
	whole := reflect.SliceOf(p.typ.Elem())
	if saved.Kind == Map {
		key, whole = d.reader(pairing{saved.Key, p.typ.Key(), p.what}), reflect.MapOf(p.typ.Key(), p.typ.Elem())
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
		o := madeObject{reference - firstObject, whole}
		made, ok := d.made[o]
		if !ok {
			made = d.allocate(w, o, key, elem, p.what)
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

func (d *Decoder) allocate(from *Wire, o madeObject, key, elem *reader, what string) (made reflect.Value) {
	w := &Wire{Data: d.objects[o.number], Reading: true}
	d.spend(len(w.Data), 1) // for its strings, and for the time that it takes
	n := w.count(0)
	size := o.typ.Elem().Size()
	if key != nil {
		size += o.typ.Key().Size()
	}
	if !d.afford(from, n, size) {
		return made
	}
	if key == nil {
		made = reflect.MakeSlice(o.typ, n, n)
	} else {
		made = reflect.MakeMapWithSize(o.typ, n)
	}
	d.made[o] = made
	d.unread = append(d.unread, func() error {
		if key == nil {
			elem.each(w, o.typ.Elem(), made.UnsafePointer(), n)
		} else if readMap(w, made, n, key, elem); w.Err == nil && made.Len() < n {
			d.Lose("%s: some of its keys have become equal, and only one of each is kept", what)
		}
		return w.End()
	})
	return made
}

func readMap(w *Wire, m reflect.Value, n int, keys, elems *reader) {
	key := reflect.New(m.Type().Key())
	elem := reflect.New(m.Type().Elem())
	for i := 0; i < n && w.Err == nil; i++ {
		key.Elem().SetZero()
		elem.Elem().SetZero()
		keys.read(w, key.UnsafePointer())
		elems.read(w, elem.UnsafePointer())
		m.SetMapIndex(key.Elem(), elem.Elem())
	}
}
