package codec

import (
	"reflect"
	"unique"
	"unsafe"
)

// This file reads strings and interfaces that may have been written once, as objects; share.go gives the format. What
// shared an object shares its memory. Whatever must be done again for each occurrence is charged to the budget.

// sharedText is a string's object, once it has been read.
type sharedText struct {
	value  string
	handle unique.Handle[string] // zero until a handle is wanted
}

// takeShared reads the mark and the number of an object, if they come next. It reports false after an error.
func (d *Decoder) takeShared(w *Wire) (number int, ok bool) {
	number, ok = w.TakeShared()
	switch {
	case !ok:
	case !d.Shared:
		w.Failf("a value is marked as shared, in a format that shares none")
	case number >= len(d.objects):
		w.Failf("a value refers to object %d of %d", number, len(d.objects))
	}
	return number, ok && w.Err == nil
}

// takeText reads a reference to a string's object, if one comes next. Otherwise it returns nil.
func (d *Decoder) takeText(w *Wire) *sharedText {
	number, ok := d.takeShared(w)
	if !ok {
		return nil
	}
	text := d.texts[number]
	if text == nil { // this happens once for each object, so the file's size bounds it
		text = new(sharedText)
		object := Wire{Data: d.objects[number], Reading: true}
		object.String(&text.value)
		if object.End() != nil {
			w.fail(object.Err)
			return nil
		}
		d.texts[number] = text
	}
	if d.inKey && !d.charge(w, len(text.value)/keyBytesPerByte, 1) {
		return nil
	}
	return text
}

// readString reads a string that is part of a value. Equal large strings share their memory, even if they were inline.
func (d *Decoder) readString(w *Wire) string {
	if text := d.takeText(w); text != nil {
		return text.value
	}
	var inline []byte
	w.Bytes(&inline)
	if len(inline) < minSharedBytes {
		return string(inline)
	}
	value, met := d.inlineTexts[string(inline)]
	if !met {
		value = string(inline)
		d.inlineTexts[value] = value
	}
	return value
}

// readHandle reads a string, and interns it.
func (d *Decoder) readHandle(w *Wire) unique.Handle[string] {
	text := d.takeText(w)
	if text == nil {
		return unique.Make(d.readString(w))
	}
	if text.handle == (unique.Handle[string]{}) {
		text.handle = unique.Make(text.value)
	}
	return text.handle
}

// readSharedHeld reads an interface's object into the t at an address. t is an interface too, unless the game has
// changed. inline reads the same interface from its inline form.
func (d *Decoder) readSharedHeld(w *Wire, number int, t reflect.Type, at unsafe.Pointer, inline codeFunc) {
	target := valueAt(t, at)
	o := madeObject{number: number, typ: t}
	if made, ok := d.made[o]; ok && t.Kind() == reflect.Interface {
		target.Set(made)
		return
	}

	object := Wire{Data: d.objects[number], Reading: true}
	if !d.charge(w, len(object.Data), 1) {
		return
	}
	if n := object.count(0); n != 1 {
		object.Failf("an interface refers to %d values", n)
	}
	conversions := d.conversions
	inline(&object, at)
	if object.End() != nil {
		w.fail(object.Err)
		return
	}

	// A conversion has made a slice or a pointer of what was a plain value, so each holder must get its own.
	if t.Kind() != reflect.Interface || d.conversions != conversions {
		return
	}
	if target.IsNil() || !containsInterface(target.Elem().Type()) {
		d.made[o] = reflect.New(t).Elem()
		d.made[o].Set(target)
	}
}
