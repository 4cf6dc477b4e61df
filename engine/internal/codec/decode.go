package codec

import (
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// maxLosses bounds the report on a file that has nothing in common with the game.
const maxLosses = 1000

// Decoder reads values into today's types. Fields match by name, or by a name in their `was` tag.
// A value whose type has changed its shape is converted, as route.go describes.
// What has no place is skipped and reported, and what was not written is left as it is.
type Decoder struct {
	// Adjust, unless it is nil, returns a function to call on each struct of type t that has been read, or nil.
	Adjust func(t reflect.Type) func(at unsafe.Pointer)

	schema  Schema
	objects [][]byte
	names   Names
	rename  func(string) string

	readers map[pairing]*reader
	made    map[madeObject]reflect.Value
	unread  []func() error // objects that have been allocated
	zones   map[zone]*time.Location
	losses  []string
	depth   int
	budget
}

// pairing is a written type, the Go type that it is read into, and how to speak of it.
type pairing struct {
	saved int
	typ   reflect.Type
	what  string
}

// named speaks of a named type by its name and not by the path to it, so that a recursive type has few readers.
func (p pairing) named() pairing {
	if kind, _ := kindOf(p.typ); p.typ.Name() != "" && kind >= Struct && kind <= Map {
		p.what = p.typ.String()
	}
	return p
}

// reader reads one value. at points to a value of the pairing's Go type.
type reader struct {
	read func(w *Wire, at unsafe.Pointer)
}

// NewDecoder takes what [Encoder.Finish] returned. rename gives a type's present name.
func NewDecoder(schema Schema, objects []byte, names Names, rename func(string) string) (*Decoder, error) {
	d := &Decoder{schema: schema, names: names, rename: rename, readers: map[pairing]*reader{}, made: map[madeObject]reflect.Value{}}
	d.zones = map[zone]*time.Location{{}: nil, {sort: utcZone}: time.UTC, {sort: localZone}: time.Local}
	d.Allow(len(objects))
	w := Wire{Data: objects, Reading: true}
	for len(w.Data) > 0 {
		d.objects = append(d.objects, w.Next(w.count(0)))
	}
	return d, w.Err
}

// Make returns a slice of n values to decode into, if they are within the limit on memory.
// Call Allow first, with the size of all the data that is to be decoded.
func (d *Decoder) Make(slice reflect.Type, n int) (reflect.Value, error) {
	d.spend(n, slice.Elem().Size())
	if err := d.check(); err != nil {
		return reflect.Value{}, err
	}
	return reflect.MakeSlice(slice, n, n), nil
}

// Decode fills the elements of a slice, or what a pointer points to, from all of data. What
// they refer to is not filled until Finish. Losses are reported under the given name.
func (d *Decoder) Decode(name string, number int, data []byte, into reflect.Value) error {
	t := into.Type().Elem()
	n := 1
	if into.Kind() == reflect.Slice {
		n = into.Len()
	}
	if _, err := deep.For(t); err != nil {
		return err
	}
	w := Wire{Data: data, Reading: true}
	d.reader(pairing{number, t, name}).each(&w, t, into.UnsafePointer(), n)
	return w.End()
}

// Finish reads the objects that the values refer to, and says what was lost.
func (d *Decoder) Finish() (losses []string, err error) {
	for len(d.unread) > 0 && err == nil {
		last := len(d.unread) - 1
		read := d.unread[last]
		d.unread = d.unread[:last]
		err = read()
	}
	return d.losses, err
}

// Lose adds to the report.
func (d *Decoder) Lose(format string, args ...any) {
	if len(d.losses) > maxLosses {
		return
	}
	switch loss := fmt.Sprintf(format, args...); {
	case slices.Contains(d.losses, loss):
	case len(d.losses) == maxLosses:
		d.losses = append(d.losses, "there are more losses, too many to list")
	default:
		d.losses = append(d.losses, loss)
	}
}

// once returns a function that reports a loss the first time that it is called.
func (d *Decoder) once(format string, args ...any) func() {
	reported := false
	return func() {
		if !reported {
			reported = true
			d.Lose(format, args...)
		}
	}
}

func (r *reader) each(w *Wire, t reflect.Type, first unsafe.Pointer, n int) {
	for i, size := uintptr(0), t.Size(); i < uintptr(n) && w.Err == nil; i++ {
		r.read(w, unsafe.Add(first, i*size))
	}
}

// reader compiles at the first read, so only types that have values cost anything.
func (d *Decoder) reader(p pairing) *reader {
	if kind, _ := kindOf(p.typ); kind == d.schema[p.saved].Kind {
		p = p.named()
	}
	r := d.readers[p]
	if r == nil {
		r = new(reader)
		r.read = func(w *Wire, at unsafe.Pointer) {
			r.read = d.compile(p)
			r.read(w, at)
		}
		d.readers[p] = r
	}
	return r
}

func (d *Decoder) compile(p pairing) func(*Wire, unsafe.Pointer) {
	steps, length := d.route(search{saved: p.saved, typ: p.typ})
	// Types of one kind are read part by part even without a route, so that each loss is named exactly.
	kind, ok := kindOf(p.typ)
	if length < noRoute || ok && kind == d.schema[p.saved].Kind {
		return d.follow(p, steps)
	}
	return d.skipper(p.saved, d.once("%s: it is now a %v, which cannot hold what was saved", p.what, p.typ))
}

// directReader is for types of one kind, or those for which directLength has found a route.
func (d *Decoder) directReader(p pairing) func(*Wire, unsafe.Pointer) {
	saved := &d.schema[p.saved]
	kind, _ := kindOf(p.typ)
	changed := d.once("%s: some values do not fit %v, and became the nearest that do", p.what, p.typ)
	switch {
	case kind.numeric() && (kind != saved.Kind || kind == Int || kind == Uint):
		return numberReader(saved.Kind, kind, p.typ.Size(), changed)
	case kind.complex() && kind != saved.Kind:
		return complexReader(kind, changed)
	case kind != saved.Kind && d.isText(p.saved, p.typ):
		return d.textReader(p)
	case kind == Interned && d.schema.isHandleStruct(p.saved):
		return d.follow(p, []step{unwrapStruct, unwrapList})
	case kind == Struct && saved.Kind == Struct, saved.Kind == Struct && saved.empty():
		return d.structReader(p, saved)
	case kind != saved.Kind:
		savedElem, _ := d.schema.element(p.saved)
		elem, ok := elementOf(p.typ)
		if !ok { // an array of no elements
			return d.listReader(p, d.elements, nil)
		}
		return d.listReader(p, d.elements, d.reader(pairing{savedElem, elem, p.what}))
	case kind == Array:
		return d.arrayReader(p, saved)
	case kind == Zone:
		return d.readZone
	case kind == Interface:
		return d.heldReader(p, func(held int) *reader { return d.contentReader(p, held) })
	case kind == Slice || kind == Pointer || kind == Map:
		return d.referenceReader(p, saved)
	default:
		return scalar(kind, p.typ)
	}
}

func (d *Decoder) skipper(number int, report func()) func(*Wire, unsafe.Pointer) {
	return func(w *Wire, _ unsafe.Pointer) {
		d.schema.Skip(w, number)
		report()
	}
}
