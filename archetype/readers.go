package archetype

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"weak"

	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file keeps a tracker's readers. A tracker gives each changed row a stamp, and each query that filters by those
// changes has a reader, which remembers the highest stamp that the query has seen. A named reader is part of the world's
// state, and so outlives its query. A program that keeps making such queries therefore has many.

// changeReader remembers how far one query has read a tracker's changes.
type changeReader struct {
	name string // empty for a system that only reads the world; such a reader is not hashed or saved
	last uint64 // the query has read all stamps up to this one
}

// readerSet is the readers of one tracker.
type readerSet struct {
	byName   map[string]*changeReader
	claims   map[string]int  // by a scope's key: how many readers its queries have; a restore may make further ones
	sorted   []*changeReader // the named readers, by name, apart from those in unsorted
	unsorted []*changeReader
	sortMu   sync.Mutex // calls of Hashes may overlap

	// An unnamed reader is of no use without its query, so the garbage collector may take it.
	unnamed []weak.Pointer[changeReader]
}

// reader returns the reader of that name, and makes it if need be.
func (s *readerSet) reader(name string) *changeReader {
	r := s.byName[name]
	if r == nil {
		if s.byName == nil {
			s.byName = map[string]*changeReader{}
		}
		r = &changeReader{name: name}
		s.byName[name] = r
		s.unsorted = append(s.unsorted, r)
	}
	return r
}

// claimReader returns a reader for a new query of a scope. A reader's name is the scope's key and a running number, so
// the same program finds its readers again in a restored world.
func (s *readerSet) claimReader(in *scope) *changeReader {
	if in.readOnly {
		return s.newUnnamedReader()
	}
	if s.claims == nil {
		s.claims = map[string]int{}
	}
	s.claims[in.key]++
	return s.reader(in.key + " " + strconv.Itoa(s.claims[in.key]))
}

func (s *readerSet) newUnnamedReader() *changeReader {
	if len(s.unnamed) == cap(s.unnamed) {
		s.unnamed = slices.DeleteFunc(s.unnamed, func(p weak.Pointer[changeReader]) bool { return p.Value() == nil })
		s.unnamed = slices.Grow(s.unnamed, len(s.unnamed)) // so that as many additions come before the next search
	}
	r := new(changeReader)
	s.unnamed = append(s.unnamed, weak.Make(r))
	return r
}

// namedReaders returns the readers that are part of the world's state, sorted by name.
func (s *readerSet) namedReaders() []*changeReader {
	s.sortMu.Lock()
	defer s.sortMu.Unlock()
	s.sorted = mergeSorted(s.sorted, s.unsorted, func(a, b *changeReader) int { return strings.Compare(a.name, b.name) })
	s.unsorted = s.unsorted[:0]
	return s.sorted
}

// rewindReaders makes every reader one that has read nothing.
func (s *readerSet) rewindReaders() {
	for _, r := range s.namedReaders() {
		r.last = 0
	}
	for _, p := range s.unnamed {
		if r := p.Value(); r != nil {
			r.last = 0
		}
	}
}

// hashReaders adds to h what each named reader of t has read, in the given runs of rows. Only whether a reader has read
// a row's last change can affect a result, not the stamp itself. Readers that have read nothing are left out.
func (w *World) hashReaders(h *deep.Hasher, t *tracker, kind trackKind, runs []run) {
	positions := t.readerPositions()
	if len(positions) == 0 {
		return
	}

	// Two positions with no row's stamp between them have the same sum, so the rows are hashed only once for both.
	sums := make([]uint64, len(positions))
	var sum uint64
	for i, reachesNewRows := range t.positionsWithNewRows(positions, runs) {
		if reachesNewRows {
			sum = w.sumOfRead(t, positions[i], runs)
		}
		sums[i] = sum
	}
	t.addReaders(h, kind, positions, sums)
}

// readerPositions returns the distinct stamps up to which the named readers have read, in ascending order. The result
// is never nil.
func (s *readerSet) readerPositions() []uint64 {
	readers := s.namedReaders()
	positions := make([]uint64, len(readers))
	for i, r := range readers {
		positions[i] = r.last
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// addReaders adds each named reader to h, with the sum for its position, unless that is zero.
func (s *readerSet) addReaders(h *deep.Hasher, kind trackKind, positions, sums []uint64) {
	for _, r := range s.namedReaders() {
		if i, _ := slices.BinarySearch(positions, r.last); sums[i] != 0 {
			h.String(r.name)
			h.Uint64(uint64(kind))
			h.Uint64(sums[i])
		}
	}
}

// positionsWithNewRows reports, for each of the ascending positions, whether a reader there has read a row that a
// reader at the position before has not.
func (t *tracker) positionsWithNewRows(positions []uint64, runs []run) []bool {
	found := make([]bool, len(positions))
	var previous uint64 // neighbouring rows often share a stamp, and none has the stamp 0
	for _, r := range runs {
		for _, stamp := range storage.Slice[uint64](t.stamps, r.place, r.len) {
			if stamp == previous {
				continue
			}
			previous = stamp
			if i, _ := slices.BinarySearch(positions, stamp); i < len(found) {
				found[i] = true
			}
		}
	}
	return found
}

// sumOfRead hashes the entities whose last change a reader at the given position has read.
func (w *World) sumOfRead(t *tracker, position uint64, runs []run) uint64 {
	var h deep.Hasher
	for _, r := range runs {
		entities := w.entitiesIn(r)
		for row, stamp := range storage.Slice[uint64](t.stamps, r.place, r.len) {
			if stamp <= position {
				h.Uint64(uint64(entities[row].Index()))
			}
		}
	}
	return h.Sum()
}
