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

// Decoder reads values into today's Go types. The saved types, which the file's schema lists by number, may differ.
// Fields match by name, or by a name in their `was` tag. A value whose type has changed its shape is converted along a
// route, a series of steps such as wrapping it in a slice; see route.go. Saved data that the types have no room for is
// a loss, which is skipped and reported. A field that was not saved is left as it is.
type Decoder struct {
	// Adjust is optional. It returns nil, or a function that is called on each struct of type t after that has been read.
	Adjust func(t reflect.Type) func(at unsafe.Pointer)

	// Shared must be set to read what was written with [AsObjects].
	Shared bool

	schema  Schema
	objects [][]byte // the encoded contents of slices, pointers and maps, by number
	names   Names    // finds today's types by the names that files use
	rename  func(string) string

	readers map[pairing]*reader
	made    map[madeObject]reflect.Value // the objects that have been allocated
	pending []func() error               // each fills an object that has been allocated; Finish calls them
	zones   map[zone]*time.Location      // one address for each saved time zone
	losses  []string
	depth   int // how many interfaces enclose the value that is being read
	budget      // limits the memory that is allocated, through Allow, spend and check

	texts       map[int]*sharedText // the strings' objects that have been read, by number
	inlineTexts map[string]string   // one copy of each large string that was inline
	inKey       bool                // a map's key is being read
	conversions int                 // how many slices and pointers have been made for one holder, because a type has changed
}

// pairing is a saved type, and the Go type that it is read into.
type pairing struct {
	saved int // its number in the schema
	typ   reflect.Type
	label string // names the value in the report of a loss
}

// labelledByType labels a named struct or collection by its type, and not by the path to it.
// Readers are cached by pairing, so a recursive type would otherwise need a new one at each level.
func (p pairing) labelledByType() pairing {
	kind, _ := kindOf(p.typ)
	hasParts := kind >= Struct && kind <= Map // a struct, an array, a slice, a pointer or a map
	if hasParts && p.typ.Name() != "" {
		p.label = p.typ.String()
	}
	return p
}

// reader reads the values of one pairing. It is a struct so that read can be replaced after others have come to refer to it.
type reader struct {
	read codeFunc // consumes one saved value from a Wire, the input, and stores it at an address
}

// NewDecoder takes what [Encoder.Finish] returned. rename turns a saved type's name into its present one.
func NewDecoder(schema Schema, objects []byte, names Names, rename func(string) string) (*Decoder, error) {
	d := &Decoder{
		schema:  schema,
		names:   names,
		rename:  rename,
		readers: map[pairing]*reader{},
		made:    map[madeObject]reflect.Value{},
		zones:   map[zone]*time.Location{{sort: noZone}: nil, {sort: utcZone}: time.UTC, {sort: localZone}: time.Local},

		texts:       map[int]*sharedText{},
		inlineTexts: map[string]string{},
	}
	d.Allow(len(objects))
	w := Wire{Data: objects, Reading: true}
	for len(w.Data) > 0 {
		d.objects = append(d.objects, w.Next(w.count(0))) // each object is a length, and that many bytes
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

// Decode reads all of data, whose saved type has the given number, into the elements of a slice or into what a pointer points to.
// Whatever those values refer to is not filled until Finish. Losses are reported under the given name.
func (d *Decoder) Decode(name string, number int, data []byte, into reflect.Value) error {
	t := into.Type().Elem()
	n := 1
	if into.Kind() == reflect.Slice {
		n = into.Len()
	}
	if _, err := deep.For(t); err != nil { // only to refuse a type that snapshots refuse too
		return err
	}
	w := Wire{Data: data, Reading: true}
	d.reader(pairing{number, t, name}).each(&w, t, into.UnsafePointer(), n)
	return w.End()
}

// Finish reads the objects that the values refer to, and says what was lost.
func (d *Decoder) Finish() (losses []string, err error) {
	for len(d.pending) > 0 && err == nil {
		last := len(d.pending) - 1
		read := d.pending[last]
		d.pending = d.pending[:last]
		err = read()
	}
	return d.losses, err
}

// Lose adds a loss to the report, unless it is there already.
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

// lossReporter returns a function that reports a loss. Only its first call does any work, so it can be called for each value.
func (d *Decoder) lossReporter(format string, args ...any) func() {
	reported := false
	return func() {
		if !reported {
			reported = true
			d.Lose(format, args...)
		}
	}
}

// each reads n neighbouring values of type t.
func (r *reader) each(w *Wire, t reflect.Type, first unsafe.Pointer, n int) {
	size := t.Size()
	for i := uintptr(0); i < uintptr(n) && w.Err == nil; i++ {
		r.read(w, unsafe.Add(first, i*size))
	}
}

// reader returns a pairing's reader. The reader is compiled when it is first used, so only types that have values cost
// anything.
func (d *Decoder) reader(p pairing) *reader {
	if kind, _ := kindOf(p.typ); kind == d.schema[p.saved].Kind {
		p = p.labelledByType()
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

// compile chooses how to read a pairing. If there is no way, the values are skipped and reported.
func (d *Decoder) compile(p pairing) codeFunc {
	steps, length := d.route(search{saved: p.saved, typ: p.typ}) // the length is noRoute or more if there is no route
	// Two types of the same kind are read part by part even without a route, so that each loss is named exactly.
	kind, ok := kindOf(p.typ)
	if length < noRoute || ok && kind == d.schema[p.saved].Kind {
		return d.follow(p, steps)
	}
	return d.skipper(p.saved, d.lossReporter("%s: it now has type %v, which cannot hold what was saved", p.label, p.typ))
}

// directReader reads a pairing that needs no steps of a route. Either the two types are of the
// same kind, or the search for a route has found that one converts directly to the other (see directLength).
// A list, here, is an array, a slice, a pointer or an archetype.Buffer.
func (d *Decoder) directReader(p pairing) codeFunc {
	saved := &d.schema[p.saved]
	kind, _ := kindOf(p.typ)
	changed := d.lossReporter("%s: some values do not fit %v, and became the nearest that do", p.label, p.typ)
	switch {
	case kind.numeric() && (kind != saved.Kind || kind == Int || kind == Uint): // an integer's size is not saved, and may have shrunk
		return numberReader(saved.Kind, kind, p.typ.Size(), changed)
	case kind.complex() && kind != saved.Kind:
		return complexReader(kind, changed)
	case kind != saved.Kind && d.isText(p.saved, p.typ):
		return d.textReader(p)
	case kind == Interned && d.schema.isHandleStruct(p.saved): // a unique.Handle[string], saved as struct{ value *string }
		return d.follow(p, []step{unwrapStruct, unwrapList})
	case kind == Struct && saved.Kind == Struct, saved.Kind == Struct && saved.empty():
		return d.structReader(p, saved)
	case kind != saved.Kind: // one kind of list has become another
		savedElem, _ := d.schema.element(p.saved)
		elem, ok := elementOf(p.typ)
		if !ok { // an array of no elements
			return d.listReader(p, d.elements, nil)
		}
		return d.listReader(p, d.elements, d.reader(pairing{savedElem, elem, p.label}))
	case kind == Array:
		return d.arrayReader(p, saved)
	case kind == String:
		return func(w *Wire, at unsafe.Pointer) { *(*string)(at) = d.readString(w) }
	case kind == Interned:
		return d.readInterned
	case kind == Zone: // a *time.Location
		return d.readZone
	case kind == Interface: // held is the number of the saved type that the interface holds
		return d.heldReader(p, func(held int) *reader { return d.contentReader(p, held) })
	case kind == Slice || kind == Pointer || kind == Map:
		return d.referenceReader(p, saved)
	default:
		return scalarCoder(kind, p.typ)
	}
}

// skipper returns a function that passes over a value of a saved type, and then calls report.
func (d *Decoder) skipper(number int, report func()) codeFunc {
	return func(w *Wire, _ unsafe.Pointer) {
		d.schema.Skip(w, number)
		report()
	}
}
