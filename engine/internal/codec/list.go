package codec

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file reads any kind of saved list into any kind of Go list, in case a field's type has changed. Arrays, slices,
// pointers and buffers all count as lists. A pointer is a list of at most one. A buffer is an archetype.Buffer, which
// keeps a few items inline and more on the heap.
//
// An object is the separately stored content of a slice or a pointer. A pairing is a saved type and the Go type that
// it is read into; an int named saved or number is a saved type's index in the file's schema. The budget limits the
// memory that decoding may allocate: spend counts bytes against it, and charge also reports whether they fit.

// items is the encoded elements of a list.
type items struct {
	data []byte
	n    int
}

// source reads a saved value, and returns it as a list. The sources are Decoder.single and Decoder.elements.
type source func(w *Wire, saved int) items

// The indices of the fields of an archetype.Buffer.
const (
	bufferLen = iota
	bufferInline
	bufferHeap
	bufferFields
)

// isBuffer recognises a saved buffer by its shape, since a game may have given the type any name.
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

// elementOf returns the type of a Go list's elements. It reports false for other types, and for an array of length zero.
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
	canBeNil := kind == Pointer || kind == Interface
	if w.Err != nil || canBeNil && data[0] == nilReference {
		return items{}
	}
	return items{data: data, n: 1}
}

// elements is the source of a saved list.
func (d *Decoder) elements(w *Wire, saved int) items {
	switch t := &d.schema[saved]; t.Kind {
	case Array:
		data := d.schema.Skip(w, saved)
		if w.Err != nil {
			return items{}
		}
		return items{data: data, n: t.Len}
	case Struct:
		return d.bufferElements(w, t)
	default:
		return d.objectElements(w)
	}
}

// bufferElements reads a saved buffer's three fields, and returns the items that were in use.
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
	return items{data: inline.data, n: int(length)}
}

// objectElements reads a saved slice or pointer, and returns its object's elements. It charges the budget
// each time, because a converted object is no longer shared: each holder gets a copy.
func (d *Decoder) objectElements(w *Wire) items {
	reference := d.reference(w)
	if reference < firstObject { // nil or empty
		return items{}
	}
	object := Wire{Data: d.objects[reference-firstObject], Reading: true}
	if !d.charge(w, len(object.Data), 1) {
		return items{}
	}
	n := object.count(0) // an object starts with its number of elements
	if object.Err != nil {
		w.fail(object.Err)
	}
	return items{data: object.Data, n: n}
}

// readInto fills neighbouring values of type t with all the items.
func (list items) readInto(first unsafe.Pointer, t reflect.Type, elem *reader) error {
	w := Wire{Data: list.data, Reading: true}
	elem.each(&w, t, first, list.n)
	return w.Err
}

// overflowReporter returns a function that reports the loss of the elements that a list has no room for.
func (d *Decoder) overflowReporter(p pairing, room int) (report func()) {
	return d.lossReporter("%s: a list had more elements than the %d that its place now holds", p.label, room)
}

// firstReader reads a list's first element. If there is none, the value is zero.
func (d *Decoder) firstReader(p pairing, elem *reader) codeFunc {
	report := d.overflowReporter(p, 1)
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
func (d *Decoder) listReader(p pairing, from source, elem *reader) codeFunc {
	var fill filler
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

// A filler stores a list's items in the zeroed Go list at an address.
type filler func(w *Wire, at unsafe.Pointer, list items)

// arrayFiller fills an array, and reports the items that do not fit.
func (d *Decoder) arrayFiller(p pairing, elem *reader) filler {
	room := p.typ.Len()
	report := d.overflowReporter(p, room)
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

// referenceFiller allocates for a slice or a pointer. It leaves the filling for [Decoder.Finish], so that a chain of
// pointers needs no recursion, and can have any length.
func (d *Decoder) referenceFiller(t reflect.Type, elem *reader) filler {
	const waitingCost = 32 // a charge for the entry in d.pending, so that elements of no size are not free
	slice := reflect.SliceOf(t.Elem())
	return func(w *Wire, at unsafe.Pointer, list items) {
		d.spend(1, waitingCost)
		if !d.charge(w, list.n, t.Elem().Size()) {
			return
		}
		d.conversions++
		made := reflect.MakeSlice(slice, list.n, list.n)
		if t.Kind() == reflect.Slice {
			valueAt(t, at).Set(made)
		} else {
			*(*unsafe.Pointer)(at) = made.UnsafePointer() // its one element is of the pointer's type
		}
		d.pending = append(d.pending, func() error { return list.readInto(made.UnsafePointer(), t.Elem(), elem) })
	}
}

// bufferFiller fills a buffer's inline array if the items fit there, and otherwise its heap slice.
func (d *Decoder) bufferFiller(p pairing, elem *reader) filler {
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
func (d *Decoder) arrayReader(p pairing, saved *Type) codeFunc {
	if saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	elem := d.reader(pairing{saved.Elem, p.typ.Elem(), p.label})
	n := min(saved.Len, p.typ.Len())
	surplus := d.skipper(saved.Elem, d.lossReporter("%s: it had %s, and now has %d",
		p.label, words.Count(saved.Len, "element", "elements"), p.typ.Len()))
	return func(w *Wire, at unsafe.Pointer) {
		elem.each(w, p.typ.Elem(), at, n)
		for i := n; i < saved.Len && w.Err == nil; i++ {
			surplus(w, nil)
		}
	}
}
