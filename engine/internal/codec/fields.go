package codec

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file matches the fields of a saved struct, as the file's schema describes it, with those of today's Go struct.
// A pairing is such a saved type and Go type. A saved field that has no match is skipped, and reported as a loss. An
// archetype.Buffer, which is a small list, is a struct in Go but is treated as one value. A Go field's OldNames come
// from its `was` tag, and writtenFields leaves out the fields that are tagged transient.

// An embedded struct is "expanded" when its fields are matched one by one, as if they were the outer struct's own.
// maxExpanded bounds the number of such fields for one struct, because a file's types can nest without end.
const maxExpanded = 4096

// destination is a field of a Go struct, or of a struct that is embedded in it, that a saved field can be read into.
type destination struct {
	deep.Field        // whose Offset is from the start of the outermost struct
	owner      string // labels the field's struct in the report of a loss
}

// structAt is a Go struct's type, and its offset from the start of the outermost struct.
type structAt struct {
	typ    reflect.Type
	offset uintptr
}

// fieldMatch is a field of a saved struct, and where its value goes.
type fieldMatch struct {
	Field
	owner   string        // labels the saved struct in the report of a loss
	into    *destination  // nil if the field has nowhere to go, or is expanded
	fields  []*fieldMatch // the field's own fields, if it is expanded
	matched bool          // the Go struct has a field of this name, at the same level
}

// matching pairs a saved struct's fields with a Go struct's, in two passes. First, fields match within their own struct.
// Then those left over match across embedded structs, whose fields Go treats as the outer struct's own.
type matching struct {
	*Decoder
	fields     []*fieldMatch // of the outermost saved struct, in order
	anyMatched bool          // at least one saved field has somewhere to go
	structs    []structAt    // the Go structs that are read, for Decoder.Adjust: the outermost, and those embedded both then and now

	unmatched []*fieldMatch // the saved fields that the first pass left over
	unfilled  []destination // the Go fields that the first pass left over
	expanded  int           // the number of embedded structs' fields so far, which maxExpanded limits
}

// matchFields runs both passes.
func (d *Decoder) matchFields(p pairing) *matching {
	m := &matching{Decoder: d}
	m.fields = m.matchWithin(p, 0)
	for i := 0; i < len(m.unmatched) && len(m.unfilled) > 0; i++ { // expanding a struct adds to the list
		m.matchAcross(m.unmatched[i])
	}
	return m
}

// matchWithin is the first pass, for a struct that lies at offset in the outermost one.
func (m *matching) matchWithin(p pairing, offset uintptr) (fields []*fieldMatch) {
	saved := &m.schema[p.saved]
	m.structs = append(m.structs, structAt{p.typ, offset})
	byName := fieldsBySavedName(saved, p.typ)
	filled := map[string]bool{}
	for _, f := range saved.Fields {
		next := &fieldMatch{Field: f, owner: p.label}
		fields = append(fields, next)
		field, ok := byName[f.Name]
		if !ok {
			m.unmatched = append(m.unmatched, next)
			continue
		}
		m.anyMatched = true
		next.matched = true
		filled[field.Name] = true
		field.Offset += offset
		if isEmbedded(field) && m.mayExpand(f.Type) {
			next.fields = m.matchWithin(pairing{f.Type, field.Type, field.Type.String()}, field.Offset)
		}
		if next.fields == nil {
			next.into = &destination{Field: field, owner: p.label}
		}
	}

	for _, field := range writtenFields(p.typ) {
		if !filled[field.Name] {
			m.addUnfilled(field, offset, p.label)
		}
	}
	return fields
}

// addUnfilled offers a Go field to the second pass. For an embedded struct, it offers that struct's fields.
func (m *matching) addUnfilled(field deep.Field, offset uintptr, owner string) {
	field.Offset += offset
	if !isEmbedded(field) {
		m.unfilled = append(m.unfilled, destination{Field: field, owner: owner})
		return
	}
	for _, inner := range writtenFields(field.Type) {
		m.addUnfilled(inner, field.Offset, field.Type.String())
	}
}

// matchAcross is the second pass, for one saved field. It takes an unfilled Go field if exactly one has the right name.
// Otherwise, if the saved field was an embedded struct, it expands it, so that the fields inside get their turns.
func (m *matching) matchAcross(f *fieldMatch) {
	suits := func(p destination) bool { return p.Name == f.Name || slices.Contains(p.OldNames, f.Name) }
	i := slices.IndexFunc(m.unfilled, suits)
	unambiguous := i >= 0 && !slices.ContainsFunc(m.unfilled[i+1:], suits)
	if unambiguous {
		f.into = new(m.unfilled[i])
		m.unfilled = slices.Delete(m.unfilled, i, i+1)
		m.anyMatched = true
		return
	}
	if !m.wasEmbedded(f.Field) || !m.mayExpand(f.Type) {
		return
	}
	for _, inner := range m.schema[f.Type].Fields {
		f.fields = append(f.fields, &fieldMatch{Field: inner, owner: f.owner + "." + f.Name})
	}
	m.unmatched = append(m.unmatched, f.fields...)
}

// mayExpand reports whether a saved type's fields may be matched one by one, and counts them.
func (m *matching) mayExpand(number int) bool {
	saved := &m.schema[number]
	m.expanded += len(saved.Fields)
	return saved.Kind == Struct && !m.schema.isBuffer(number) && m.expanded <= maxExpanded
}

// isEmbedded reports whether a field is an embedded struct that can be expanded. An entity or a buffer is one value.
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
	// An embedded field's name has neither the type arguments nor the package.
	name, _, _ = strings.Cut(name, "[")
	return name[strings.LastIndexByte(name, '.')+1:] == f.Name
}

// fieldsBySavedName says which of t's fields each saved field goes to. A Go field gets at most one, so that no value
// is overwritten in silence. If a renamed field's old name now belongs to a newer field, the renamed field gets the value.
func fieldsBySavedName(saved *Type, t reflect.Type) map[string]deep.Field {
	has := func(name string) bool {
		return slices.ContainsFunc(saved.Fields, func(f Field) bool { return f.Name == name })
	}
	byName := map[string]deep.Field{}
	for _, field := range writtenFields(t) {
		if _, taken := byName[field.Name]; has(field.Name) && !taken {
			byName[field.Name] = field
			continue
		}
		olds := field.OldNames
		if i := slices.IndexFunc(olds, has); i >= 0 {
			byName[olds[i]] = field
		}
	}
	return byName
}

// valueField returns the field of the struct t that receives a value which was saved before it was wrapped in t. That
// is t's only field, or the one tagged `was:"value"`.
func valueField(t reflect.Type) (field deep.Field, ok bool) {
	if kind, _ := kindOf(t); kind != Struct {
		return field, false
	}
	fields := writtenFields(t)
	for _, field := range fields {
		if len(fields) == 1 || slices.Contains(field.OldNames, "value") {
			return field, true
		}
	}
	return field, false
}

// keepsAny reports whether a field, or any field inside it, has somewhere to go.
func (f *fieldMatch) keepsAny() bool {
	return f.into != nil || slices.ContainsFunc(f.fields, (*fieldMatch).keepsAny)
}

// fieldReader is a reader of one part of a struct.
type fieldReader struct {
	*reader
	offset uintptr
}

// appendReaders appends a reader for each saved field, in the order in which they were written.
func (d *Decoder) appendReaders(readers []fieldReader, fields []*fieldMatch) []fieldReader {
	for _, f := range fields {
		switch {
		case f.into != nil:
			r := d.reader(pairing{f.Type, f.into.Type, f.into.owner + "." + f.into.Name})
			readers = append(readers, fieldReader{r, f.into.Offset})
		case f.matched || f.keepsAny(): // an expanded struct
			readers = d.appendReaders(readers, f.fields)
		default:
			skip := d.skipper(f.Type, d.lossReporter("%s.%s: the game has no such field", f.owner, f.Name))
			readers = append(readers, fieldReader{reader: &reader{skip}})
		}
	}
	return readers
}

// structReader reads a saved struct into a Go struct.
func (d *Decoder) structReader(p pairing, saved *Type) codeFunc {
	if saved.empty() {
		return d.skipper(p.saved, func() {})
	}
	m := d.matchFields(p)
	readers := d.appendReaders(nil, m.fields)
	// The adjustments come last, as readers that read nothing.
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

// adjustment returns the function that the decoder's user wants called on each struct of type t once it is read, or nil.
func (d *Decoder) adjustment(t reflect.Type) func(at unsafe.Pointer) {
	if d.Adjust == nil {
		return nil
	}
	return d.Adjust(t)
}
