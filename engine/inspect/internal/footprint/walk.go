package footprint

import (
	"math/bits"
	"reflect"
	"time"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file follows a value's references. Each address is read as the type that its layout gives, which is the type that
// the memory has, and nothing is written. Functions, channels and unsafe pointers are not followed.

var (
	bufferType = reflect.TypeFor[storage.Buffer]()

	// processWide has the types whose content belongs to the whole process, and may be in use on other goroutines.
	processWide = map[reflect.Type]bool{
		reflect.TypeFor[reflect.Type]():   true,
		reflect.TypeFor[*deep.Plan]():     true,
		reflect.TypeFor[*time.Location](): true,
	}
)

// layout lists the references in one type.
type layout struct {
	size       uintptr
	references []reference
}

// reference is a part of a type that leads to other memory, or an array of such parts.
type reference struct {
	offset uintptr
	typ    reflect.Type
	kind   reflect.Kind // Struct stands for a storage.Buffer
	elem   *layout      // set at its first use, since types may refer to themselves
}

// values is memory whose references are still to be followed.
type values struct {
	layout *layout
	first  unsafe.Pointer
	n      int
}

type walker struct {
	*Footprint
	layouts map[reflect.Type]*layout
	pending []values // in place of recursion, so that a chain of pointers can have any length
}

// Of measures *value and all that it refers to.
func Of[T any](value *T) *Footprint {
	w := walker{Footprint: new(Footprint), layouts: map[reflect.Type]*layout{}}
	w.reach(w.layoutOf(reflect.TypeFor[T]()), unsafe.Pointer(value), 1)
	for len(w.pending) > 0 {
		v := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		for i := range uintptr(v.n) {
			for j := range v.layout.references {
				r := &v.layout.references[j]
				w.follow(r, unsafe.Add(v.first, i*v.layout.size+r.offset))
			}
		}
	}
	return w.Footprint
}

func (w *walker) layoutOf(t reflect.Type) *layout {
	l := w.layouts[t]
	if l == nil {
		l = &layout{size: t.Size(), references: appendReferences(nil, t, 0)}
		w.layouts[t] = l
	}
	return l
}

func appendReferences(list []reference, t reflect.Type, offset uintptr) []reference {
	switch class := deep.Classify(t).Kind; {
	case !deep.HasPointers(t) || processWide[t] || class == deep.Opaque || class == deep.Interned:
		return list
	case t.Kind() != reflect.Struct || t == bufferType:
		return append(list, reference{offset: offset, typ: t, kind: t.Kind()})
	}
	for field := range t.Fields() {
		if field.Name != "_" {
			list = appendReferences(list, field.Type, offset+field.Offset)
		}
	}
	return list
}

func (w *walker) elemOf(r *reference) *layout {
	if r.elem == nil {
		r.elem = w.layoutOf(r.typ.Elem())
	}
	return r.elem
}

// reach counts n values, and has their references followed unless they have been counted before.
func (w *walker) reach(l *layout, first unsafe.Pointer, n int) {
	if w.mark(first, uintptr(n)*l.size) > 0 {
		w.scan(l, first, n)
	}
}

// scan has the references of n values followed.
func (w *walker) scan(l *layout, first unsafe.Pointer, n int) {
	if len(l.references) > 0 {
		w.pending = append(w.pending, values{layout: l, first: first, n: n})
	}
}

// follow counts what the reference at an address leads to.
func (w *walker) follow(r *reference, at unsafe.Pointer) {
	switch r.kind {
	case reflect.String:
		text := *(*string)(at)
		w.stringBytes += w.mark(unsafe.Pointer(unsafe.StringData(text)), uintptr(len(text)))
	case reflect.Pointer:
		w.reach(w.elemOf(r), *(*unsafe.Pointer)(at), 1)
	case reflect.Slice:
		header := *(*[]struct{})(at) // every slice has the same header
		w.reach(w.elemOf(r), unsafe.Pointer(unsafe.SliceData(header)), cap(header))
	case reflect.Array:
		w.scan(w.elemOf(r), at, r.typ.Len())
	case reflect.Map:
		w.followMap(reflect.NewAt(r.typ, at).Elem())
	case reflect.Interface:
		w.followInterface(reflect.NewAt(r.typ, at).Elem().Elem(), (*[2]unsafe.Pointer)(at)[1])
	default:
		w.followBuffer((*storage.Buffer)(at))
	}
}

func (w *walker) followMap(m reflect.Value) {
	const headerBytes, fewestSlots = 48, 8
	if w.mark(m.UnsafePointer(), wordBytes) == 0 {
		return
	}
	t := m.Type()
	slots := max(1<<bits.Len(uint(m.Len()*8/7)), fewestSlots) // a map doubles when it is seven eighths full
	w.mapBytes += headerBytes + slots*int(1+t.Key().Size()+t.Elem().Size())
	if !deep.HasPointers(t.Key()) && !deep.HasPointers(t.Elem()) {
		return
	}

	// A map's entries have no addresses, so their references are followed from copies.
	keys := reflect.MakeSlice(reflect.SliceOf(t.Key()), m.Len(), m.Len())
	elems := reflect.MakeSlice(reflect.SliceOf(t.Elem()), m.Len(), m.Len())
	entries := m.MapRange()
	for i := 0; entries.Next(); i++ {
		keys.Index(i).SetIterKey(entries)
		elems.Index(i).SetIterValue(entries)
	}
	w.scan(w.layoutOf(t.Key()), keys.UnsafePointer(), m.Len())
	w.scan(w.layoutOf(t.Elem()), elems.UnsafePointer(), m.Len())
}

// followInterface counts an interface's content. data is its second word, which points to the content, unless the content
// is itself a single pointer.
func (w *walker) followInterface(content reflect.Value, data unsafe.Pointer) {
	if !content.IsValid() {
		return
	}
	l := w.layoutOf(content.Type())
	if l.size != wordBytes || !deep.HasPointers(content.Type()) {
		w.reach(l, data, 1)
		return
	}
	own := reflect.New(content.Type())
	own.Elem().Set(content)
	w.scan(l, own.UnsafePointer(), 1)
}

func (w *walker) followBuffer(b *storage.Buffer) {
	if b.Type == nil {
		return
	}
	capacity := reflect.ValueOf(b).Elem().FieldByName("cap").Int()
	if w.mark(b.At(0), uintptr(capacity)*b.Size()) > 0 {
		w.scan(w.layoutOf(b.Reflect()), b.At(0), b.Len())
	}
}
