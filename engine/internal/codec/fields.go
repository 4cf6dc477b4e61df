package codec

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// maxOpened bounds the fields of embedded structs that are matched for one struct. A file's types can nest without end.
const maxOpened = 4096

// place is a field of a Go struct, or of a struct that is embedded in it.
type place struct {
	deep.Field // whose Offset is from the start of the outermost struct
	owner      string
}

// structAt is a Go struct's type, and its offset from the start of the outermost struct.
type structAt struct {
	typ    reflect.Type
	offset uintptr
}

// savedField is a field of a saved struct, and where it goes.
type savedField struct {
	Field
	owner   string        // how to speak of its struct
	place   *place        // nil if it has none, or is opened
	fields  []*savedField // if it is an embedded struct that has been opened
	matched bool          // its own struct still has a field for it
}

// matching pairs a saved struct's fields with a Go struct's. Fields first match within their own struct.
// Those left over then match across embedded structs, whose fields Go treats as the outer struct's own.
type matching struct {
	*Decoder
	fields  []*savedField
	placed  bool       // some field has a place
	structs []structAt // the outermost, and the embedded ones that were saved as such

	homeless []*savedField
	vacant   []place
	opened   int
}

func (d *Decoder) matchFields(p pairing) *matching {
	m := &matching{Decoder: d}
	m.fields = m.matchWithin(p, 0)
	for i := 0; i < len(m.homeless) && len(m.vacant) > 0; i++ { // opening a struct adds to the list
		m.matchAcross(m.homeless[i])
	}
	return m
}

func (m *matching) matchWithin(p pairing, offset uintptr) (fields []*savedField) {
	saved := &m.schema[p.saved]
	m.structs = append(m.structs, structAt{p.typ, offset})
	places := placesOf(saved, p.typ)
	filled := map[string]bool{}
	for _, f := range saved.Fields {
		next := &savedField{Field: f, owner: p.what}
		fields = append(fields, next)
		field, ok := places[f.Name]
		if !ok {
			m.homeless = append(m.homeless, next)
			continue
		}
		m.placed = true
		next.matched = true
		filled[field.Name] = true
		field.Offset += offset
		if isEmbedded(field) && m.mayOpen(f.Type) {
			next.fields = m.matchWithin(pairing{f.Type, field.Type, field.Type.String()}, field.Offset)
		}
		if next.fields == nil {
			next.place = &place{field, p.what}
		}
	}
	for _, field := range kept(p.typ) {
		if !filled[field.Name] {
			m.addVacant(field, offset, p.what)
		}
	}
	return fields
}

func (m *matching) addVacant(field deep.Field, offset uintptr, owner string) {
	field.Offset += offset
	if !isEmbedded(field) {
		m.vacant = append(m.vacant, place{field, owner})
		return
	}
	for _, inner := range kept(field.Type) {
		m.addVacant(inner, field.Offset, field.Type.String())
	}
}

// matchAcross finds a vacant place for a field, or else opens it so that its own fields can look for theirs.
func (m *matching) matchAcross(f *savedField) {
	suits := func(p place) bool { return p.Name == f.Name || slices.Contains(p.OldNames, f.Name) }
	if i := slices.IndexFunc(m.vacant, suits); i >= 0 && !slices.ContainsFunc(m.vacant[i+1:], suits) {
		f.place = new(m.vacant[i])
		m.vacant = slices.Delete(m.vacant, i, i+1)
		m.placed = true
		return
	}
	if !m.wasEmbedded(f.Field) || !m.mayOpen(f.Type) {
		return
	}
	for _, inner := range m.schema[f.Type].Fields {
		f.fields = append(f.fields, &savedField{Field: inner, owner: f.owner + "." + f.Name})
	}
	m.homeless = append(m.homeless, f.fields...)
}

// mayOpen reports whether a saved type's fields may be matched one by one, and counts them.
func (m *matching) mayOpen(number int) bool {
	saved := &m.schema[number]
	m.opened += len(saved.Fields)
	return saved.Kind == Struct && !m.schema.isBuffer(number) && m.opened <= maxOpened
}

func isEmbedded(field deep.Field) bool {
	kind, _ := kindOf(field.Type)
	return field.Anonymous && kind == Struct && !isBuffer(field.Type)
}

// wasEmbedded reports whether a saved field has the name of its type, which is the only sign of embedding in a file.
func (d *Decoder) wasEmbedded(f Field) bool {
	name := d.schema[f.Type].Name
	if registered := d.names.types[name]; registered != nil {
		name = registered.Name()
	}
	name, _, _ = strings.Cut(name, "[")
	return name[strings.LastIndexByte(name, '.')+1:] == f.Name
}

// placesOf gives each of t's fields at most one that was saved, so that none is overwritten in silence.
// A renamed field has first call on its old name, which a newer field may have taken.
func placesOf(saved *Type, t reflect.Type) map[string]deep.Field {
	has := func(name string) bool {
		return slices.ContainsFunc(saved.Fields, func(f Field) bool { return f.Name == name })
	}
	places := map[string]deep.Field{}
	for _, field := range kept(t) {
		if _, taken := places[field.Name]; has(field.Name) && !taken {
			places[field.Name] = field
			continue
		}
		olds := field.OldNames
		if i := slices.IndexFunc(olds, has); i >= 0 {
			places[olds[i]] = field
		}
	}
	return places
}

// valueField returns the field that takes a value which has become a struct: the only one, or the one tagged `was:"value"`.
func valueField(t reflect.Type) (field deep.Field, ok bool) {
	if kind, _ := kindOf(t); kind != Struct {
		return field, false
	}
	fields := kept(t)
	for _, field := range fields {
		if len(fields) == 1 || slices.Contains(field.OldNames, "value") {
			return field, true
		}
	}
	return field, false
}

// keepsAny reports whether a field, or any field inside it, has a place.
func (f *savedField) keepsAny() bool {
	return f.place != nil || slices.ContainsFunc(f.fields, (*savedField).keepsAny)
}

// fieldReader is a reader of one part of a struct.
type fieldReader struct {
	*reader
	offset uintptr
}

func (d *Decoder) appendReaders(readers []fieldReader, fields []*savedField) []fieldReader {
	for _, f := range fields {
		switch {
		case f.place != nil:
			r := d.reader(pairing{f.Type, f.place.Type, f.place.owner + "." + f.place.Name})
			readers = append(readers, fieldReader{r, f.place.Offset})
		case f.matched || f.keepsAny():
			readers = d.appendReaders(readers, f.fields)
		default:
			skip := d.skipper(f.Type, d.once("%s.%s: the game has no such field", f.owner, f.Name))
			readers = append(readers, fieldReader{reader: &reader{skip}})
		}
	}
	return readers
}

func (d *Decoder) structReader(p pairing, saved *Type) func(*Wire, unsafe.Pointer) {
	if saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	m := d.matchFields(p)
	readers := d.appendReaders(nil, m.fields)
	for _, s := range m.structs {
		if adjust := d.adjustment(s.typ); adjust != nil {
			after := &reader{func(_ *Wire, at unsafe.Pointer) { adjust(at) }}
			readers = append(readers, fieldReader{after, s.offset})
		}
	}
	return func(w *Wire, at unsafe.Pointer) {
		for _, r := range readers {
			r.read(w, unsafe.Add(at, r.offset))
		}
	}
}

func (d *Decoder) adjustment(t reflect.Type) func(at unsafe.Pointer) {
	if d.Adjust == nil {
		return nil
	}
	return d.Adjust(t)
}
