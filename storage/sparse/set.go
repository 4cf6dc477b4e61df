package sparse

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

const (
	pageSize = 1024
	noRow    = ^uint32(0)

	// nobody is the generation of an absent entry. A handle's is odd or zero.
	nobody = 2
)

// An entry repeats its entity's generation, so a look-up needs no slot.
type entry struct{ generation, row uint32 }

type page [pageSize]entry

// blank stands in for every page that a set has not needed, which spares look-ups
// a test. It is never written.
var blank = func() (p page) {
	for i := range p {
		p[i] = entry{nobody, noRow}
	}
	return p
}()

// A set holds one type's values. Its unsafe code rests on these invariants:
//
//   - data is an array of the type, so the garbage collector sees its pointers, and
//     has room for cap(entities) values.
//   - Values that hold pointers are written only by typed code, so that write
//     barriers run, and are zero in unused rows, so that nothing is kept alive.
type set struct {
	pages    []*page
	data     unsafe.Pointer
	entities []Entity
	size     uintptr
	pointers bool
	bit      uint32 // in slots; every 32nd set has the same

	owner  *group
	groups []*group // all that name this set

	typ   *storage.Type
	spare unsafe.Pointer // room for one value, for swapping

	// What the open loops have queued. A removal comes before an addition.
	added, removed *set
	queued         bool // it is on the world's list
}

func newSet(t reflect.Type) *set {
	buffer := storage.MakeBufferOf(t)
	return &set{size: t.Size(), pointers: buffer.HasPointers(), typ: buffer.Type, spare: buffer.Extend(1)}
}

func (s *set) String() string { return s.typ.Reflect().String() }

// find returns e's value, or nil. The size is s.size, which typed callers know as a constant.
func (s *set) find(e Entity, size uintptr) unsafe.Pointer {
	if int(e.index/pageSize) < len(s.pages) {
		if found := s.pages[e.index/pageSize][e.index%pageSize]; found.generation == e.generation {
			return unsafe.Add(s.data, uintptr(found.row)*size)
		}
	}
	return nil
}

// rowIn returns the row of a living entity, or noRow.
func rowIn(pages []*page, e Entity) uint32 {
	if int(e.index/pageSize) < len(pages) {
		return pages[e.index/pageSize][e.index%pageSize].row
	}
	return noRow
}

// has needs e to be alive.
func (s *set) has(e Entity) bool { return rowIn(s.pages, e) != noRow }

// entry needs e's page to exist.
func (s *set) entry(e Entity) *entry { return &s.pages[e.index/pageSize][e.index%pageSize] }

func (s *set) at(row uint32) unsafe.Pointer { return unsafe.Add(s.data, uintptr(row)*s.size) }

// ready reports whether push may be called without prepare.
func (s *set) ready(e Entity) bool {
	return int(e.index/pageSize) < len(s.pages) && s.pages[e.index/pageSize] != &blank && len(s.entities) < cap(s.entities)
}

// prepare makes room for e.
func (s *set) prepare(e Entity) {
	s.reserve(1)
	s.pageFor(e)
}

func (s *set) pageFor(e Entity) *page {
	number := int(e.index / pageSize)
	for number >= len(s.pages) {
		s.pages = append(s.pages, &blank)
	}
	if s.pages[number] == &blank {
		s.pages[number] = new(blank)
	}
	return s.pages[number]
}

// reserve makes room for n more rows.
func (s *set) reserve(n int) {
	if n > cap(s.entities)-len(s.entities) {
		s.grow(n)
	}
}

func (s *set) grow(n int) {
	t, used := s.typ.Reflect(), len(s.entities)
	capacity := max(used+n, 2*cap(s.entities), 16)
	values := reflect.MakeSlice(reflect.SliceOf(t), capacity, capacity)
	reflect.Copy(values, reflect.SliceAt(t, s.data, used))
	s.data = values.UnsafePointer()
	s.entities = append(make([]Entity, 0, capacity), s.entities...)
}

// push gives e the last row, and returns its value, which the caller must write.
func (s *set) push(e Entity) unsafe.Pointer {
	row := len(s.entities)
	s.entities = s.entities[:row+1]
	s.entities[row] = e
	s.pages[e.index/pageSize][e.index%pageSize] = entry{e.generation, uint32(row)}
	return unsafe.Add(s.data, uintptr(row)*s.size)
}

// add is push for paths that can afford a call.
func (s *set) add(e Entity) unsafe.Pointer {
	if !s.ready(e) {
		s.prepare(e)
	}
	return s.push(e)
}

// pushRun is add for each of entities.
func (s *set) pushRun(entities []Entity) {
	s.reserve(len(entities))
	row := uint32(len(s.entities))
	s.entities = append(s.entities, entities...)
	var current *page
	number := noRow
	for _, e := range entities {
		if e.index/pageSize != number {
			current, number = s.pageFor(e), e.index/pageSize
		}
		current[e.index%pageSize] = entry{e.generation, row}
		row++
	}
}

// erase takes e out of the given row, and fills the hole with the last one.
func (s *set) erase(e Entity, row uint32) {
	last := uint32(len(s.entities) - 1)
	if row != last {
		moved := s.entities[last]
		s.entities[row], s.entry(moved).row = moved, row
		// Byte arrays have no alignment, and the commonest sizes save a call.
		switch to, from := s.at(row), s.at(last); {
		case s.size == 16 && !s.pointers:
			*(*[16]byte)(to) = *(*[16]byte)(from)
		case s.size == 8 && !s.pointers:
			*(*[8]byte)(to) = *(*[8]byte)(from)
		case s.size != 0:
			s.typ.Move(to, from)
		}
	} else if s.pointers {
		s.typ.Forget(s.at(last), 1)
	}
	s.entities = s.entities[:last]
	*s.entry(e) = entry{nobody, noRow}
}

// swap exchanges two different rows.
func (s *set) swap(i, j uint32) {
	a, b := s.entities[i], s.entities[j]
	s.entities[i], s.entities[j] = b, a
	s.entry(a).row, s.entry(b).row = j, i
	switch p, q := s.at(i), s.at(j); {
	case s.size == 16 && !s.pointers:
		*(*[16]byte)(p), *(*[16]byte)(q) = *(*[16]byte)(q), *(*[16]byte)(p)
	case s.size == 8 && !s.pointers:
		*(*[8]byte)(p), *(*[8]byte)(q) = *(*[8]byte)(q), *(*[8]byte)(p)
	case s.size != 0:
		s.typ.Move(s.spare, p)
		s.typ.Move(p, q)
		s.typ.Move(q, s.spare)
	}
}

// empty erases every row, and keeps the memory.
func (s *set) empty() {
	if len(s.entities) > len(s.pages)*pageSize/4 { // copying a page is then cheaper than finding its entries
		for _, p := range s.pages {
			if p != &blank {
				copy(p[:], blank[:])
			}
		}
	} else {
		for _, e := range s.entities {
			*s.entry(e) = entry{nobody, noRow}
		}
	}
	s.typ.Forget(s.data, len(s.entities))
	s.entities = s.entities[:0]
}

// remove is erase that keeps the groups right.
func (s *set) remove(e Entity, row uint32) {
	if g := s.owner; g != nil && row < g.len {
		g.leave(row)
		row = g.len
	}
	s.erase(e, row)
	for _, g := range s.groups {
		if g != s.owner {
			g.update(e)
		}
	}
}

// regroup keeps the groups right after e was added.
func (s *set) regroup(e Entity) {
	for _, g := range s.groups {
		g.update(e)
	}
}
