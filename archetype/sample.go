package archetype

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// A read-only stage is the view that a system has of a world that it must not change. The stage gets pointers from its
// queries and from ReadVariable, and nothing stops it from writing through them. This file catches such writes cheaply:
// it copies a little of that memory before the stage runs, and compares afterwards. Each run takes the next part, so a
// stage that keeps writing is caught in a world of any size. A claim records a stage's use of a component or a variable
// (a named value, such as a resource). Here it serves only to say which of them some memory belongs to.

const (
	// sampleBytes is how much is copied of one query's rows, or of one variable. About as much again is copied
	// of the slices that those values hold.
	sampleBytes = 4 << 10

	// sampleTables is how many of a query's tables one sample looks at, which bounds the cost of empty ones.
	sampleTables = 32

	// sampleSliceHeaders is how many slices one sample looks at, for each query or variable.
	sampleSliceHeaders = 128

	// maxSampledQueries keeps the list of queries bounded, for a stage that keeps making new ones.
	maxSampledQueries = 64
)

// BeginSample is a cheap, partial form of [Stage.BeginCheck], for a read-only stage. It copies a few KiB of
// the rows that each of the stage's queries matches, and of each of its variables. Every call takes the next
// part. It follows slices, but not pointers, maps or interfaces. Once its buffers have grown, it allocates nothing.
func (s *Stage) BeginSample() {
	sample := &s.inner.sample
	sample.regions = sample.regions[:0]
	sample.copied = sample.copied[:0]
	sample.turn++

	for i := range sample.queries {
		sample.addRows(&sample.queries[i])
	}
	for _, c := range s.inner.access.claims {
		if v := c.variable; v != nil {
			sample.resetSliceBudget()
			sample.addValues(c, v.typ, v.value, 1)
		}
	}
}

// EndSample returns a [Trespass] for each component or variable that has been written since BeginSample,
// outside the fields tagged `colonnade:"transient"`. It names each only once in the life of the stage.
func (s *Stage) EndSample() (written []Trespass) {
	sample := &s.inner.sample
	copied := sample.copied
	for i := range sample.regions {
		r := &sample.regions[i]
		before := copied[:len(r.live)]
		copied = copied[len(r.live):]
		if bytes.Equal(before, r.live) || slices.Contains(sample.reported, r.owner) || !r.differsFrom(before) {
			continue
		}
		sample.reported = append(sample.reported, r.owner)
		written = append(written, Trespass{Name: r.owner.name(), Variable: r.owner.variable != nil, Write: true, ReadOnly: true})
	}
	clear(sample.regions) // their pointers would keep the world's old memory from being collected
	sample.regions = sample.regions[:0]
	return written
}

// sample holds the copies of memory that are compared to detect a read-only stage's writes.
type sample struct {
	queries []sampledQuery
	turn    int // counts the samples, to choose a part of a value that is too large to copy whole

	regions []region
	copied  []byte // the bytes of all regions, in order, from before the stage ran

	// What is left to spend on the slices in the current query's rows, or in the current variable.
	sliceBytes, sliceHeaders int

	sliceFields map[reflect.Type][]sliceField // the cached results of slicesIn
	reported    []claim                       // what EndSample has named already
}

// sampledQuery is a query, with the table and the row at which its next sample starts.
type sampledQuery struct {
	query      *query
	table, row int
}

// region is a stretch of sampled memory, within an array of values.
type region struct {
	owner  claim        // the component or the variable that holds it
	typ    reflect.Type // the type of the values
	offset int          // where the region starts in the array, in bytes
	live   []byte       // the memory itself
}

// sliceField is a slice inside a value.
type sliceField struct {
	offset uintptr
	elem   reflect.Type
}

// addQuery includes a new query in the samples.
func (s *sample) addQuery(q *query) {
	if len(s.queries) < maxSampledQueries {
		s.queries = append(s.queries, sampledQuery{query: q})
	}
}

func (s *sample) resetSliceBudget() {
	s.sliceBytes = sampleBytes
	s.sliceHeaders = sampleSliceHeaders
}

// addRows samples a query's next rows. After the last table, the next sample starts again from the first.
func (s *sample) addRows(at *sampledQuery) {
	q := at.query
	rowBytes := 0
	for _, c := range q.components {
		rowBytes += int(c.Size())
	}
	if rowBytes == 0 {
		return
	}
	s.resetSliceBudget()

	tables := q.matches()
	if at.table >= len(tables) {
		at.table = 0
		at.row = 0
	}
	rowsLeft := max(1, sampleBytes/rowBytes)
	lastTable := min(len(tables), at.table+sampleTables)
	for at.table < lastTable && rowsLeft > 0 {
		t := tables[at.table]
		if at.row < t.len {
			r := t.run(at.row) // the rows from there to the end of their chunk, which are contiguous in memory
			r.len = min(r.len, rowsLeft)
			for _, c := range q.components {
				if c.Has(r.place) { // an optional component may be absent
					s.addValues(claim{component: c}, c.Reflect(), c.At(r.place), r.len)
				}
			}
			at.row += r.len
			rowsLeft -= r.len
		}
		if at.row >= t.len {
			at.table++
			at.row = 0
		}
	}
}

// addValues samples an array of n values of type t, and the slices that they hold. Of an array that is larger than
// sampleBytes, it takes a different part on each turn.
func (s *sample) addValues(owner claim, t reflect.Type, values unsafe.Pointer, n int) {
	size := int(t.Size())
	if n*size == 0 {
		return
	}
	all := unsafe.Slice((*byte)(values), n*size) // the n values lie side by side
	parts := (len(all) + sampleBytes - 1) / sampleBytes
	from := s.turn % parts * sampleBytes
	to := min(from+sampleBytes, len(all))
	s.regions = append(s.regions, region{owner: owner, typ: t, offset: from, live: all[from:to]})
	s.copied = append(s.copied, all[from:to]...)

	// The budget may not reach every value's slices, so each turn starts with another value.
	fields := s.slicesIn(t)
	first := from / size // the sampled part touches count values, from this index on
	count := (to-1)/size - first + 1
	for i := 0; i < count && len(fields) > 0 && s.sliceHeaders > 0; i++ {
		index := first + (s.turn+i)%count
		s.addSlices(owner, unsafe.Add(values, index*size), fields)
	}
}

// addSlices samples the items of the slices in one value, as far as the budget for slices goes.
func (s *sample) addSlices(owner claim, value unsafe.Pointer, fields []sliceField) {
	for _, field := range fields {
		if s.sliceBytes <= 0 || s.sliceHeaders <= 0 {
			return
		}
		// Every slice has the same header, so this reads its address and its length in items.
		items := *(*[]byte)(unsafe.Add(value, field.offset))
		s.sliceHeaders--
		s.sliceBytes -= min(len(items)*int(field.elem.Size()), sampleBytes)
		s.addValues(owner, field.elem, unsafe.Pointer(unsafe.SliceData(items)), len(items))
	}
}

// slicesIn lists the slices that a value of type t holds directly, outside its transient fields.
func (s *sample) slicesIn(t reflect.Type) []sliceField {
	fields, known := s.sliceFields[t]
	if !known {
		if s.sliceFields == nil {
			s.sliceFields = map[reflect.Type][]sliceField{}
		}
		fields = appendSliceFields(nil, t, 0)
		s.sliceFields[t] = fields
	}
	return fields
}

// appendSliceFields appends the slices in a value of type t, which starts at the given offset.
func appendSliceFields(fields []sliceField, t reflect.Type, offset uintptr) []sliceField {
	switch {
	case t.Kind() == reflect.Slice:
		return append(fields, sliceField{offset: offset, elem: t.Elem()})
	case t.Kind() == reflect.Array && deep.HasPointers(t):
		for i := range uintptr(min(t.Len(), sampleSliceHeaders)) {
			fields = appendSliceFields(fields, t.Elem(), offset+i*t.Elem().Size())
		}
	case t.Kind() == reflect.Struct:
		for _, field := range deep.Classify(t).Fields {
			if !field.Transient {
				fields = appendSliceFields(fields, field.Type, offset+field.Offset)
			}
		}
	}
	return fields
}

// differsFrom reports whether the region differs from its earlier copy in a byte that is part of the world's state.
func (r *region) differsFrom(before []byte) bool {
	for i := range before {
		if before[i] != r.live[i] && isState(r.typ, uintptr(r.offset+i)%r.typ.Size()) {
			return true
		}
	}
	return false
}

// isState reports whether the byte at an offset in a value of type t is part of the world's state.
// Padding and transient fields are not.
func isState(t reflect.Type, offset uintptr) bool {
	switch t.Kind() {
	case reflect.Array:
		return isState(t.Elem(), offset%t.Elem().Size())
	case reflect.Struct:
		fields := deep.Classify(t).Fields
		for i := range fields {
			field := &fields[i]
			if offset >= field.Offset && offset < field.Offset+field.Type.Size() {
				return !field.Transient && isState(field.Type, offset-field.Offset)
			}
		}
		return false
	default:
		return true
	}
}
