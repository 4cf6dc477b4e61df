package codec

import (
	"reflect"
	"unsafe"
)

// This file decodes interface values. One is saved as the number of the type that it holds, in the file's schema, and
// then the value. A pairing is a saved type and the Go type that it is read into; box is the interface. A value that
// the game has no type for is a loss: it is skipped and reported, and the interface stays nil.

// heldReader returns a function that reads a saved interface. content supplies the reader for the value inside, and is
// called once for each saved type that is met.
func (d *Decoder) heldReader(p pairing, content func(held int) *reader) codeFunc {
	readers := map[int]codeFunc{}
	inline := func(w *Wire, at unsafe.Pointer) {
		valueAt(p.typ, at).SetZero()
		number, ok := d.schema.held(w)
		if !ok { // the interface was nil
			return
		}
		if readers[number] == nil {
			readers[number] = d.nested(content(number))
		}
		readers[number](w, at)
	}
	return func(w *Wire, at unsafe.Pointer) {
		if number, ok := d.takeShared(w); ok {
			d.readSharedHeld(w, number, p.typ, at, inline)
		} else {
			inline(w, at)
		}
	}
}

// nested limits the recursion of a reader that passes through an interface.
func (d *Decoder) nested(r *reader) codeFunc {
	return func(w *Wire, at unsafe.Pointer) {
		if d.depth == maxDepth {
			w.fail(errDeep)
			return
		}
		d.depth++
		r.read(w, at)
		d.depth--
	}
}

// contentType returns the Go type T that now stands for a saved type, if T implements the interface box. If only *T
// does, because the methods have moved to a pointer receiver, it returns *T. Otherwise it returns nil.
func (d *Decoder) contentType(number int, box reflect.Type) reflect.Type {
	t := d.find(number, 0) // by the saved name
	switch {
	case t == nil || t.Kind() == reflect.Interface || Supports(t) != nil: // Supports fails for a type that cannot be saved
		return nil
	case t.Implements(box):
		return t
	case reflect.PointerTo(t).Implements(box):
		return reflect.PointerTo(t)
	}
	return nil
}

// contentReader reads a value of the saved type with the given number, and puts it in an interface.
func (d *Decoder) contentReader(box pairing, number int) *reader {
	t := d.contentType(number, box.typ)
	if t == nil {
		return &reader{d.skipper(number, d.lossReporter("%s: it held a value of type %s, which the game does not have", box.label, d.schema.describe(number)))}
	}
	r := d.reader(pairing{number, t, t.String()})
	return &reader{func(w *Wire, at unsafe.Pointer) {
		if !d.charge(w, 1, t.Size()) { // over the limit on memory
			return
		}
		content := reflect.New(t)
		r.read(w, content.UnsafePointer())
		valueAt(box.typ, at).Set(content.Elem())
	}}
}

// describe returns a type's name, for a report. For an unnamed collection, it returns the name of its elements.
func (s Schema) describe(number int) string {
	for range maxComposite { // bounded, because the types in a damaged file may form a cycle
		if s[number].Name != "" {
			break
		}
		number = s[number].Elem
	}
	return s[number].Name
}
