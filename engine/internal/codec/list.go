package codec

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Arrays, slices, pointers and archetype's buffers are all lists here, so that each can be read as any other.
// A pointer is a list of at most one.

// items is the encoded elements of a list.
type items struct {
	data []byte
	n    int
}

// source reads a saved value as a list.
type source func(w *Wire, saved int) items

// The fields of an archetype.Buffer. It is known by its shape, since a game may give it any name.
const (
	bufferLen = iota
	bufferInline
	bufferHeap
	bufferFields
)

func (s Schema) isBuffer(number int) bool {
	f := s[number].Fields
	return len(f) == bufferFields &&
		f[bufferLen].Name == "len" && s[f[bufferLen].Type].Kind == Int &&
		f[bufferInline].Name == "inline" && s[f[bufferInline].Type].Kind == Array &&
		f[bufferHeap].Name == "heap" && s[f[bufferHeap].Type].Kind == Slice
}

func isBuffer(t reflect.Type) bool { return deep.Classify(t).Kind == deep.Buffer }

// element returns the type of a saved list's elements.
func (s Schema) element(number int) (elem int, ok bool) {
	t := &s[number]
	if s.isBuffer(number) {
		return s[t.Fields[bufferHeap].Type].Elem, true
	}
	return t.Elem, t.Kind == Array || t.Kind == Slice || t.Kind == Pointer
}

// elementOf returns the type of the elements of a list that can hold any.
func elementOf(t reflect.Type) (elem reflect.Type, ok bool) {
	switch kind, _ := kindOf(t); {
	case isBuffer(t):
		return t.Field(bufferHeap).Type.Elem(), true
	case kind == Slice || kind == Pointer || kind == Array && t.Len() > 0:
		return t.Elem(), true
	}
	return nil, false
}

// single is the source of any value, as a list of one. A nil pointer or interface is a list of none.
func (d *Decoder) single(w *Wire, saved int) items {
	data := d.schema.Skip(w, saved)
	kind := d.schema[saved].Kind
	if w.Err != nil || (kind == Pointer || kind == Interface) && data[0] == nilReference {
		return items{}
	}
	return items{data, 1}
}

// elements is the source of a saved list.
func (d *Decoder) elements(w *Wire, saved int) items {
	switch t := &d.schema[saved]; t.Kind {
	case Array:
		data := d.schema.Skip(w, saved)
		if w.Err != nil {
			return items{}
		}
		return items{data, t.Len}
	case Struct:
		return d.bufferElements(w, t)
	default:
		return d.objectElements(w)
	}
}

func (d *Decoder) bufferElements(w *Wire, buffer *Type) items {
	var length int64
	w.Int(&length)
	inline := d.elements(w, buffer.Fields[bufferInline].Type)
	if heap := d.objectElements(w); heap.n > 0 {
		return heap
	}
	if length < 0 || length > int64(inline.n) {
		w.Failf("a buffer claims %d of its %d items", length, inline.n)
		return items{}
	}
	return items{inline.data, int(length)}
}

// objectElements pays for an object each time, since all who shared it get copies.
func (d *Decoder) objectElements(w *Wire) items {
	reference := d.reference(w)
	if reference < firstObject {
		return items{}
	}
	object := Wire{Data: d.objects[reference-firstObject], Reading: true}
	if !d.afford(w, len(object.Data), 1) {
		return items{}
	}
	n := object.count(0)
	if object.Err != nil {
		w.fail(object.Err)
	}
	return items{object.Data, n}
}

// readInto fills neighbouring values of type t with all the items.
func (list items) readInto(first unsafe.Pointer, t reflect.Type, elem *reader) error {
	w := Wire{Data: list.data, Reading: true}
	elem.each(&w, t, first, list.n)
	return w.Err
}

func (d *Decoder) surplus(p pairing, room int) (report func()) {
	return d.once("%s: it had more elements than the %d that it now holds", p.what, room)
}

// firstReader reads a list's first element. If there is none, the value is zero.
func (d *Decoder) firstReader(p pairing, elem *reader) func(*Wire, unsafe.Pointer) {
	report := d.surplus(p, 1)
	return func(w *Wire, at unsafe.Pointer) {
		list := d.elements(w, p.saved)
		if list.n > 1 {
			report()
			list.n = 1
		}
		if list.n == 0 {
			valueAt(p.typ, at).SetZero()
		} else if err := list.readInto(at, p.typ, elem); err != nil {
			w.fail(err)
		}
	}
}

// listReader reads any source into any list.
func (d *Decoder) listReader(p pairing, from source, elem *reader) func(*Wire, unsafe.Pointer) {
	var fill func(w *Wire, at unsafe.Pointer, list items)
	switch p.typ.Kind() {
	case reflect.Array:
		fill = d.arrayFiller(p, elem)
	case reflect.Struct:
		fill = d.bufferFiller(p, elem)
	default:
		fill = d.referenceFiller(p.typ, elem)
	}
	return func(w *Wire, at unsafe.Pointer) {
		valueAt(p.typ, at).SetZero()
		if list := from(w, p.saved); list.n > 0 {
			fill(w, at, list)
		}
	}
}

func (d *Decoder) arrayFiller(p pairing, elem *reader) func(*Wire, unsafe.Pointer, items) {
	room := p.typ.Len()
	report := d.surplus(p, room)
	return func(w *Wire, at unsafe.Pointer, list items) {
		if list.n > room {
			report()
			list.n = room
		}
		if err := list.readInto(at, p.typ.Elem(), elem); err != nil {
			w.fail(err)
		}
	}
}

// referenceFiller allocates for a slice or a pointer, and leaves the filling for Finish, so that a chain can have any length.
func (d *Decoder) referenceFiller(t reflect.Type, elem *reader) func(*Wire, unsafe.Pointer, items) {
	const waitingCost = 32 // a charge for the entry in unread, so that elements of no size are not free
	slice := reflect.SliceOf(t.Elem())
	return func(w *Wire, at unsafe.Pointer, list items) {
		d.spend(1, waitingCost)
		if !d.afford(w, list.n, t.Elem().Size()) {
			return
		}
		made := reflect.MakeSlice(slice, list.n, list.n)
		if t.Kind() == reflect.Slice {
			valueAt(t, at).Set(made)
		} else {
			*(*unsafe.Pointer)(at) = made.UnsafePointer() // its one element is of the pointer's type
		}
		d.unread = append(d.unread, func() error { return list.readInto(made.UnsafePointer(), t.Elem(), elem) })
	}
}

func (d *Decoder) bufferFiller(p pairing, elem *reader) func(*Wire, unsafe.Pointer, items) {
	length := p.typ.Field(bufferLen)
	inline := p.typ.Field(bufferInline)
	heap := p.typ.Field(bufferHeap)
	fillInline := d.arrayFiller(pairing{typ: inline.Type}, elem)
	fillHeap := d.referenceFiller(heap.Type, elem)
	return func(w *Wire, at unsafe.Pointer, list items) {
		if list.n > inline.Type.Len() {
			fillHeap(w, unsafe.Add(at, heap.Offset), list)
			return
		}
		*(*int)(unsafe.Add(at, length.Offset)) = list.n // isBuffer has checked the field's type
		fillInline(w, unsafe.Add(at, inline.Offset), list)
	}
}

// arrayReader reads an array into an array. New elements are left as they are, as new fields are.
func (d *Decoder) arrayReader(p pairing, saved *Type) func(*Wire, unsafe.Pointer) {
	if saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	elem := d.reader(pairing{saved.Elem, p.typ.Elem(), p.what})
	n := min(saved.Len, p.typ.Len())
	surplus := d.skipper(saved.Elem, d.once("%s: it had %d elements, and now has %d", p.what, saved.Len, p.typ.Len()))
	return func(w *Wire, at unsafe.Pointer) {
		elem.each(w, p.typ.Elem(), at, n)
		for i := n; i < saved.Len && w.Err == nil; i++ {
			surplus(w, nil)
		}
	}
}
