package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// maxLosses bounds the report on a file that has nothing in common with the game.
const maxLosses = 1000

// Decoder reads values into today's types. Fields match by name, or by a name in their `was` tag.
// What has no place is skipped and reported, and what was not written is left as it is.
type Decoder struct {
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
	t, n := into.Type().Elem(), 1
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
	if kind, _ := kindOf(p.typ); p.typ.Name() != "" && kind >= Struct && kind <= Map && kind == d.schema[p.saved].Kind {
		p.what = p.typ.String() // so that a recursive type has one reader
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
	saved := &d.schema[p.saved]
	kind, ok := kindOf(p.typ)
	if kind == Array && p.typ.Len() == 0 && saved.Kind == Struct && saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	switch {
	case ok && kind.numeric() && saved.Kind.numeric() && (kind != saved.Kind || kind == Int || kind == Uint):
		changed := d.once("%s: some values do not fit %v, and became the nearest that do", p.what, p.typ)
		return numberReader(saved.Kind, kind, p.typ.Size(), changed)
	case !ok || kind != saved.Kind:
		return d.skipper(p.saved, d.once("%s: it is now a %v, which cannot hold what was saved", p.what, p.typ))
	case kind == Struct:
		return d.structReader(p, saved)
	case kind == Array:
		return d.arrayReader(p, saved)
	case kind == Zone:
		return d.readZone
	case kind == Interface:
		return d.heldReader(p)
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

func (d *Decoder) structReader(p pairing, saved *Type) func(*Wire, unsafe.Pointer) {
	if saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	places := placesOf(saved, p.typ)
	type part struct {
		*reader
		offset uintptr
	}
	parts := make([]part, len(saved.Fields))
	for i, f := range saved.Fields {
		if field, ok := places[f.Name]; ok {
			parts[i] = part{d.reader(pairing{f.Type, field.Type, p.what + "." + field.Name}), field.Offset}
		} else {
			parts[i].reader = &reader{d.skipper(f.Type, d.once("%s.%s: the game has no such field", p.what, f.Name))}
		}
	}
	return func(w *Wire, at unsafe.Pointer) {
		for _, part := range parts {
			part.read(w, unsafe.Add(at, part.offset))
		}
	}
}

// placesOf gives each of t's fields at most one that was saved, so that none is overwritten in silence.
// A renamed field has first call on its old name, which a newer field may have taken.
func placesOf(saved *Type, t reflect.Type) map[string]reflect.StructField {
	has := func(name string) bool {
		return slices.ContainsFunc(saved.Fields, func(f Field) bool { return f.Name == name })
	}
	places := map[string]reflect.StructField{}
	for _, field := range kept(t) {
		if _, taken := places[field.Name]; has(field.Name) && !taken {
			places[field.Name] = field
			continue
		}
		olds := strings.FieldsFunc(field.Tag.Get("was"), func(r rune) bool { return r == ',' || r == ' ' })
		if i := slices.IndexFunc(olds, has); i >= 0 {
			places[olds[i]] = field
		}
	}
	return places
}

func (d *Decoder) arrayReader(p pairing, saved *Type) func(*Wire, unsafe.Pointer) {
	if saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	elem, n := d.reader(pairing{saved.Elem, p.typ.Elem(), p.what}), min(saved.Len, p.typ.Len())
	surplus := d.skipper(saved.Elem, d.once("%s: it had %d elements, and now has %d", p.what, saved.Len, p.typ.Len()))
	return func(w *Wire, at unsafe.Pointer) {
		elem.each(w, p.typ.Elem(), at, n)
		for i := n; i < saved.Len && w.Err == nil; i++ {
			surplus(w, nil)
		}
	}
}

func (d *Decoder) heldReader(p pairing) func(*Wire, unsafe.Pointer) {
	readers := map[int]func(*Wire, unsafe.Pointer){}
	return func(w *Wire, at unsafe.Pointer) {
		valueAt(p.typ, at).SetZero()
		number, ok := d.schema.held(w)
		if !ok {
			return
		}
		if readers[number] == nil {
			readers[number] = d.contentReader(p, number)
		}
		if d.depth++; d.depth > maxDepth {
			w.fail(errDeep)
		} else {
			readers[number](w, at)
		}
		d.depth--
	}
}

// contentReader reads one type into an interface.
func (d *Decoder) contentReader(box pairing, number int) func(*Wire, unsafe.Pointer) {
	t := d.find(number, 0)
	if t == nil || t.Kind() == reflect.Interface || !t.Implements(box.typ) || Supports(t) != nil {
		return d.skipper(number, d.once("%s: it held a %s, for which the game has no type", box.what, d.schema.describe(number)))
	}
	r := d.reader(pairing{number, t, t.String()})
	return func(w *Wire, at unsafe.Pointer) {
		if !d.afford(w, 1, t.Size()) {
			return
		}
		content := reflect.New(t)
		r.read(w, content.UnsafePointer())
		valueAt(box.typ, at).Set(content.Elem())
	}
}

// describe names a type, or else what it is a collection of.
func (s Schema) describe(number int) string {
	for range maxComposite {
		if s[number].Name != "" {
			break
		}
		number = s[number].Elem
	}
	return s[number].Name
}
