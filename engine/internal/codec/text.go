package codec

import (
	"bytes"
	"reflect"
	"unique"
	"unsafe"
)

// This file converts between the kinds of text, for a field whose type has changed since it was saved: strings,
// interned strings (unique.Handle[string]), and slices and arrays of bytes. A saved type is given by its number in the
// file's schema, and a pairing is a saved type with the Go type that it is read into.

// isText reports whether a saved type can be read into t as text. One must be a string or an interned string.
// The other may also be a slice or an array of bytes.
func (d *Decoder) isText(number int, t reflect.Type) bool {
	saved := &d.schema[number]
	kind, _ := kindOf(t)
	savedString := saved.Kind == String || saved.Kind == Interned
	savedBytes := (saved.Kind == Slice || saved.Kind == Array) && d.schema[saved.Elem].Name == "uint8"
	isString := kind == String || kind == Interned
	isBytes := (kind == Slice || kind == Array) && t.Elem().Kind() == reflect.Uint8
	return savedString && (isString || isBytes) || savedBytes && isString
}

// textReader reads one kind of text as another. An array of bytes is padded with zeros.
func (d *Decoder) textReader(p pairing) codeFunc {
	kind, _ := kindOf(p.typ)
	switch saved := d.schema[p.saved].Kind; {
	case saved == String && kind == Interned:
		return func(w *Wire, at unsafe.Pointer) { *(*unique.Handle[string])(at) = d.readHandle(w) }
	case saved == Interned && kind == String:
		return func(w *Wire, at unsafe.Pointer) {
			w.Bool(new(bool)) // whether the handle is set; one that is not has empty text
			*(*string)(at) = d.readString(w)
		}
	}

	var report func()
	if kind == Array {
		report = d.overflowReporter(p, p.typ.Len())
	}
	return func(w *Wire, at unsafe.Pointer) {
		text := d.readText(w, p.saved)
		target := valueAt(p.typ, at)
		target.SetZero()
		switch {
		case kind == Interned:
			*(*unique.Handle[string])(at) = unique.Make(string(text))
		case kind == String:
			target.SetString(string(text))
		case len(text) == 0: // the slice or the array stays zero
		case kind == Slice:
			d.conversions++
			target.SetBytes(bytes.Clone(text))
		default: // an array
			copied := copy(target.Bytes(), text)
			if copied < len(text) {
				report()
			}
		}
	}
}

// readText reads any saved kind of text. It drops the zeros that pad an array.
func (d *Decoder) readText(w *Wire, saved int) (text []byte) {
	kind := d.schema[saved].Kind
	if kind == Interned {
		w.Bool(new(bool)) // whether the handle is set; one that is not has empty text
	}
	if kind == Interned || kind == String {
		return d.readStringAsBytes(w)
	}
	list := d.elements(w, saved)
	encoded := Wire{Data: list.data, Reading: true}
	for range list.n {
		var b int
		encoded.Number(&b, 0xff, "a byte")
		text = append(text, byte(b))
	}
	if encoded.Err != nil {
		w.fail(encoded.Err)
	}
	if kind == Array {
		return bytes.TrimRight(text, "\x00")
	}
	return text
}

// readStringAsBytes reads a string. It charges the budget for a shared one, because each holder gets a copy.
func (d *Decoder) readStringAsBytes(w *Wire) (text []byte) {
	shared := d.takeText(w)
	if shared == nil {
		w.Bytes(&text)
	} else if d.charge(w, len(shared.value), 1) {
		text = []byte(shared.value)
	}
	return text
}
