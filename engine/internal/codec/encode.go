package codec

import (
	"cmp"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// A slice, a pointer or a map is written as a reference: nilReference, emptyReference, or firstObject plus the number
// of an object. An object is the content, which is written separately and only once.
const (
	nilReference = iota
	emptyReference
	firstObject
)

// Encoder writes values. What pointers, slices and maps refer to goes into one list of objects,
// which all of the values share.
type Encoder struct {
	// Sharing may be set before anything is written.
	Sharing Sharing

	names   Names  // what the file calls each type
	schema  Schema // describes the types that have been met; a type's number is its index here
	writers map[reflect.Type]*writer
	objects []object
	numbers map[object]int // each object's index in objects
	depth   int            // the levels of nesting inside interfaces, as a decoder will count them
	budget                 // adds up the memory that a decoder will need (spend), against a limit that grows with the output (Allow)

	texts    map[string]int // the large strings that have been met, with the numbers of their objects
	repeated int            // the bytes that large values have taken after their first occurrence
	inKey    bool           // a map's key is being written
}

// codeFunc writes one value to w, a buffer that also keeps the first error, or reads one from it. The function is made
// for one Go type, and at must point to a value of that type.
type codeFunc = func(w *Wire, at unsafe.Pointer)

// writer writes one Go type.
type writer struct {
	number int  // the type's index in the schema
	levels int  // how much nesting the type adds inside an interface; 0 until an interface has held it
	large  bool // an interface's value of this type may be shared; set along with levels
	typ    reflect.Type
	write  codeFunc
}

// object is what a reference leads to: count neighbouring values, or a map of count entries if key is not nil, or a
// string of count bytes if elem is nil.
type object struct {
	address   unsafe.Pointer
	count     int
	key, elem *writer
	box       reflect.Type // the type of the interface that holds the one value, or nil
}

// NewEncoder returns an encoder that has written nothing.
func NewEncoder(names Names) *Encoder {
	return &Encoder{names: names, writers: map[reflect.Type]*writer{}, numbers: map[object]int{}, texts: map[string]int{}}
}

// Type returns t's number in the schema. It fails if t has a part that cannot be written.
func (e *Encoder) Type(t reflect.Type) (int, error) {
	if known := e.writers[t]; known != nil {
		return known.number, nil
	}
	if _, err := deep.For(t); err != nil { // only to refuse a type that snapshots refuse too
		return 0, err
	}
	w, err := e.writer(t, t.String())
	if err != nil {
		return 0, err
	}
	return w.number, nil
}

// Encode writes the elements of a slice, or what a pointer points to. They must not change before Finish.
func (e *Encoder) Encode(values reflect.Value) (number int, data []byte, err error) {
	t := values.Type().Elem()
	n := 1
	if values.Kind() == reflect.Slice {
		n = values.Len()
	}
	if number, err = e.Type(t); err != nil {
		return 0, nil, err
	}
	var w Wire
	e.writers[t].each(&w, values.UnsafePointer(), n)
	e.Allow(len(w.Data))
	e.spend(n, t.Size())
	return number, w.Data, w.Err
}

// Finish writes the objects. It returns them and the schema, which a decoder needs besides the values.
func (e *Encoder) Finish() (schema Schema, objects []byte, err error) {
	// Writing an object may add more to the list. Since that is no recursion, a chain of pointers can have any length.
	var all, w Wire // w holds one object at a time: its count, and then its values
	for i := 0; i < len(e.objects) && w.Err == nil; i++ {
		w.Data = w.Data[:0]
		e.writeObject(&w, e.objects[i])
		e.spend(len(w.Data), 1) // a decoder is charged for an object's encoded size too
		all.Bytes(&w.Data)
	}
	e.Allow(len(all.Data))
	return e.schema, all.Data, cmp.Or(w.Err, e.check())
}

// writeObject writes an object's count, and then its values.
func (e *Encoder) writeObject(w *Wire, o object) {
	w.count(o.count)
	switch {
	case o.elem == nil:
		w.Data = append(w.Data, unsafe.Slice((*byte)(o.address), o.count)...) // the address and length are a string's
	case o.box != nil:
		e.writeContent(w, o.elem, o.address)
	case o.key != nil:
		e.writeMap(w, o)
		e.spend(o.count, o.key.typ.Size()+o.elem.typ.Size())
	default:
		o.elem.each(w, o.address, o.count)
		e.spend(o.count, o.elem.typ.Size())
	}
}

// each writes n neighbouring values.
func (r *writer) each(w *Wire, first unsafe.Pointer, n int) {
	size := r.typ.Size()
	for i := uintptr(0); i < uintptr(n) && w.Err == nil; i++ {
		r.write(w, unsafe.Add(first, i*size))
	}
}

func (e *Encoder) writeMap(w *Wire, o object) {
	key := reflect.New(o.key.typ)
	elem := reflect.New(o.elem.typ)
	m := valueAt(reflect.MapOf(o.key.typ, o.elem.typ), unsafe.Pointer(&o.address)) // a map is one pointer
	for entry := m.MapRange(); w.Err == nil && entry.Next(); {
		key.Elem().SetIterKey(entry)
		elem.Elem().SetIterValue(entry)
		e.inKey = true
		o.key.write(w, key.UnsafePointer())
		e.inKey = false
		o.elem.write(w, elem.UnsafePointer())
	}
}

// valueAt returns the t at an address. It can be set, even if it is an unexported field.
func valueAt(t reflect.Type, at unsafe.Pointer) reflect.Value { return reflect.NewAt(t, at).Elem() }

// writer returns t's writer, and adds t to the schema if it is new. The path names the part in errors.
func (e *Encoder) writer(t reflect.Type, path string) (r *writer, err error) {
	r = e.writers[t]
	if r != nil {
		return r, nil
	}
	kind, ok := kindOf(t)
	if !ok {
		return nil, fmt.Errorf("%s has type %v, which cannot be saved; replace it with plain data, or tag the field `colonnade:\"transient\"`", path, t)
	}

	// Record the writer before making those of its parts, which may refer back to it.
	r = &writer{number: len(e.schema), typ: t}
	e.writers[t] = r
	e.schema = append(e.schema, Type{})

	saved := Type{Kind: kind, Name: e.names.of(t)}
	switch kind {
	case Struct:
		r.write, err = e.structWriter(t, &saved, path)
	case Array, Slice, Pointer, Map:
		r.write, err = e.collectionWriter(t, &saved, path)
	case Interface:
		r.write = func(w *Wire, at unsafe.Pointer) { e.writeHeld(w, t, at) }
	case String:
		r.write = func(w *Wire, at unsafe.Pointer) { e.writeString(w, *(*string)(at)) }
	case Interned:
		r.write = e.writeInterned
	default:
		r.write = scalarCoder(kind, t)
	}
	e.schema[r.number] = saved
	return r, err
}

// writePadding writes a zero byte for a value with no content, because every value must take at least one byte.
func writePadding(w *Wire, _ unsafe.Pointer) { w.Data = append(w.Data, 0) }

// structWriter returns the function that writes a struct, and lists the struct's fields in saved.
func (e *Encoder) structWriter(t reflect.Type, saved *Type, path string) (codeFunc, error) {
	type part struct {
		*writer
		offset uintptr
	}
	var parts []part
	for _, field := range writtenFields(t) {
		r, err := e.writer(field.Type, path+"."+field.Name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part{r, field.Offset})
		saved.Fields = append(saved.Fields, Field{Name: field.Name, Type: r.number})
	}
	if len(parts) == 0 {
		return writePadding, nil
	}
	return func(w *Wire, at unsafe.Pointer) {
		for _, p := range parts {
			p.write(w, unsafe.Add(at, p.offset))
		}
	}, nil
}

// collectionWriter returns the function that writes an array, a slice, a pointer or a map, and completes saved.
func (e *Encoder) collectionWriter(t reflect.Type, saved *Type, path string) (codeFunc, error) {
	if saved.Kind == Array && t.Len() == 0 {
		saved.Kind = Struct // an empty one, so that the element type need not be one that can be written
		return writePadding, nil
	}
	elem, err := e.writer(t.Elem(), path+"[]")
	if err != nil {
		return nil, err
	}
	saved.Elem = elem.number
	var key *writer
	switch saved.Kind {
	case Array:
		saved.Len = t.Len()
		return func(w *Wire, at unsafe.Pointer) { elem.each(w, at, t.Len()) }, nil
	case Map:
		if key, err = e.writer(t.Key(), path+"[key]"); err != nil {
			return nil, err
		}
		saved.Key = key.number
	default:
	}
	return func(w *Wire, at unsafe.Pointer) {
		reference := e.refer(valueAt(t, at), key, elem)
		w.Uint(&reference)
	}, nil
}

// refer returns the reference for a slice, a pointer or a map.
func (e *Encoder) refer(v reflect.Value, key, elem *writer) uint64 {
	if v.IsNil() {
		return nilReference
	}
	o := object{address: v.UnsafePointer(), count: 1, key: key, elem: elem}
	if v.Kind() != reflect.Pointer {
		o.count = v.Len()
	}
	if o.count == 0 && key == nil { // an empty map still gets an object, so that variables which shared it still do after decoding
		return emptyReference
	}
	return firstObject + uint64(e.number(o))
}

// number returns an object's number, and lists the object for Finish if it is new.
func (e *Encoder) number(o object) int {
	number, met := e.numbers[o]
	if !met {
		number = len(e.objects)
		e.numbers[o] = number
		e.objects = append(e.objects, o)
	}
	return number
}

// writeHeld writes the interface of type t at an address: 0 if it is nil, and otherwise its content. It allows half of
// maxDepth, which is the most nesting that a decoder accepts.
func (e *Encoder) writeHeld(w *Wire, t reflect.Type, at unsafe.Pointer) {
	box := valueAt(t, at)
	if box.IsNil() {
		writePadding(w, nil)
		return
	}
	r, err := e.heldWriter(box.Elem().Type())
	if err != nil {
		w.fail(err)
		return
	}
	e.depth += r.levels
	switch {
	case e.depth > maxDepth/2:
		w.Failf("interfaces hold %v nested over %d deep; hold a pointer to it instead", r.typ, maxDepth/2)
	case r.large && e.Sharing != Inline:
		e.writeLargeHeld(w, t, at, r)
	default:
		content := reflect.New(r.typ)
		content.Elem().Set(box.Elem())
		e.writeContent(w, r, content.UnsafePointer())
	}
	e.depth -= r.levels
}

// writeContent writes what an interface holds: 1 plus the number of its type, and then the value at an address.
func (e *Encoder) writeContent(w *Wire, r *writer, at unsafe.Pointer) {
	w.count(1 + r.number)
	e.spend(1, r.typ.Size())
	r.write(w, at)
}

// heldWriter returns the writer for a type that an interface holds. It fails if a decoder could not find the type by name.
func (e *Encoder) heldWriter(t reflect.Type) (*writer, error) {
	if r := e.writers[t]; r != nil && r.levels > 0 {
		return r, nil
	}
	if err := e.names.Check(t); err != nil {
		return nil, err
	}
	number, err := e.Type(t)
	if err != nil {
		return nil, err
	}
	// One level for the interface, plus those of the structs and arrays in t.
	e.writers[t].levels = 1 + e.schema.depth(number, 0, make([]int, len(e.schema)))
	e.writers[t].large = t.Size() >= minSharedBytes && !containsInterface(t)
	return e.writers[t], nil
}

// scalarCoder returns the function that writes a value with no parts, other than text. The same function also reads the
// value, except for integers, which need a check of their range, and time zones, which need a look-up.
func scalarCoder(kind Kind, t reflect.Type) codeFunc {
	switch kind {
	case Bool:
		return func(w *Wire, at unsafe.Pointer) { w.Bool((*bool)(at)) }
	case Int:
		return func(w *Wire, at unsafe.Pointer) { w.Int(new(loadInt(at, t.Size()))) }
	case Uint: // loadInt extends the sign, which the mask undoes
		return func(w *Wire, at unsafe.Pointer) { w.Uint(new(uint64(loadInt(at, t.Size())) & maxUnsigned(t.Size()))) }
	case Float32:
		return func(w *Wire, at unsafe.Pointer) { w.Fixed32((*uint32)(at)) }
	case Float64:
		return func(w *Wire, at unsafe.Pointer) { w.Fixed64((*uint64)(at)) }
	case Complex64:
		return func(w *Wire, at unsafe.Pointer) {
			parts := (*[2]uint32)(at)
			w.Fixed32(&parts[0])
			w.Fixed32(&parts[1])
		}
	case Complex128:
		return func(w *Wire, at unsafe.Pointer) {
			parts := (*[2]uint64)(at)
			w.Fixed64(&parts[0])
			w.Fixed64(&parts[1])
		}
	case Entity:
		return func(w *Wire, at unsafe.Pointer) { w.Entity((*storage.Entity)(at)) }
	default: // Zone
		return func(w *Wire, at unsafe.Pointer) { new(zoneOf(*(**time.Location)(at))).code(w) }
	}
}
