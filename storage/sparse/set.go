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

	hasPointers = ^uintptr(0)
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
//   - Every entity in entities has its own page, and an entry that gives its row.
//   - Values that hold pointers are written only by typed code, so that write
//     barriers run, and are zero in unused rows, so that nothing is kept alive.
type set struct {
	pages    []*page
	data     unsafe.Pointer
	entities []Entity
	size     uintptr
	plain    uintptr // size, or hasPointers

	bit     uint32 // in slots
	sameBit *set   // every 32nd set has the same; they form a list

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
	s := &set{size: t.Size(), plain: t.Size(), typ: buffer.Type, spare: buffer.Extend(1)}
	if s.typ.HasPointers() {
		s.plain = hasPointers
	}
	return s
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

// entry needs e's page to exist. Like entity and at, it checks no bounds.
func (s *set) entry(e Entity) *entry {
	p := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.pages)), uintptr(e.index/pageSize)*unsafe.Sizeof(&blank)))
	return (*entry)(unsafe.Add(p, uintptr(e.index%pageSize)*unsafe.Sizeof(entry{})))
}

func (s *set) entity(row uint32) *Entity {
	return (*Entity)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.entities)), uintptr(row)*unsafe.Sizeof(Entity{})))
}

func (s *set) at(row uint32) unsafe.Pointer { return unsafe.Add(s.data, uintptr(row)*s.size) }

// room returns e's entry if push can be called, and nil if that needs makeRoom.
func (s *set) room(e Entity) *entry {
	if int(e.index/pageSize) < len(s.pages) && len(s.entities) < cap(s.entities) {
		if p := s.pages[e.index/pageSize]; p != &blank {
			return &p[e.index%pageSize]
		}
	}
	return nil
}

func (s *set) makeRoom(e Entity) *entry {
	s.reserve(1)
	return &s.pageFor(e)[e.index%pageSize]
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
	t := s.typ.Reflect()
	used := len(s.entities)
	capacity := max(used+n, 2*cap(s.entities), 16)
	values := reflect.MakeSlice(reflect.SliceOf(t), capacity, capacity)
	reflect.Copy(values, reflect.SliceAt(t, s.data, used))
	s.data = values.UnsafePointer()
	s.entities = append(make([]Entity, 0, capacity), s.entities...)
}

// push gives e the last row, and returns its value, which the caller must write.
func (s *set) push(e Entity, room *entry, size uintptr) unsafe.Pointer {
	row := len(s.entities)
	s.entities = s.entities[:row+1]
	s.entities[row], *room = e, entry{e.generation, uint32(row)}
	return unsafe.Add(s.data, uintptr(row)*size)
}

// add is push for paths that can afford a call.
func (s *set) add(e Entity) unsafe.Pointer {
	room := s.room(e)
	if room == nil {
		room = s.makeRoom(e)
	}
	return s.push(e, room, s.size)
}

// pushRun is add for each of entities.
func (s *set) pushRun(entities []Entity) {
	s.reserve(len(entities))
	row := uint32(len(s.entities))
	s.entities = append(s.entities, entities...)
	for len(entities) > 0 {
		n := s.pageFor(entities[0]).enter(entities, row)
		entities = entities[n:]
		row += uint32(n)
	}
}

// enter gives rows to the leading entities that share the first one's page, and counts them.
func (p *page) enter(entities []Entity, row uint32) int {
	first := entities[0].index &^ (pageSize - 1)
	rest := entities
	// Four handles are loaded before any is stored, for machines whose loads wait behind stores.
	for ; len(rest) >= 4; rest, row = rest[4:], row+4 {
		a := rest[0]
		b := rest[1]
		c := rest[2]
		d := rest[3]
		if (a.index^first)|(b.index^first)|(c.index^first)|(d.index^first) >= pageSize {
			break
		}
		p[a.index%pageSize], p[b.index%pageSize] = entry{a.generation, row}, entry{b.generation, row + 1}
		p[c.index%pageSize], p[d.index%pageSize] = entry{c.generation, row + 2}, entry{d.generation, row + 3}
	}
	for ; len(rest) > 0 && rest[0].index^first < pageSize; rest, row = rest[1:], row+1 {
		p[rest[0].index%pageSize] = entry{rest[0].generation, row}
	}
	return len(entities) - len(rest)
}

func (s *set) last() uint32 { return uint32(len(s.entities) - 1) }

// erase takes out the entity that has the given entry. The row edge fills the hole, and the
// last row fills that: edge is the last itself, or that of a group which the entity is leaving.
func (s *set) erase(found *entry, edge uint32) {
	hole := found.row
	last := s.last()
	*found = entry{nobody, noRow}
	s.entities = s.entities[:last]
	if hole == edge {
		edge = last
	}
	for ; hole != last; hole, edge = edge, last {
		moved := *s.entity(edge)
		*s.entity(hole), s.entry(moved).row = moved, hole
		// Byte arrays have no alignment, and the commonest sizes save a call.
		switch data := s.data; s.plain {
		case 16:
			*(*[16]byte)(unsafe.Add(data, uintptr(hole)*16)) = *(*[16]byte)(unsafe.Add(data, uintptr(edge)*16))
		case 8:
			*(*[8]byte)(unsafe.Add(data, uintptr(hole)*8)) = *(*[8]byte)(unsafe.Add(data, uintptr(edge)*8))
		case 0:
		default:
			s.typ.Move(s.at(hole), s.at(edge))
		}
	}
	if s.plain == hasPointers {
		s.typ.Forget(s.at(last), 1)
	}
}

// swap exchanges two different rows.
func (s *set) swap(i, j uint32) {
	a, b := *s.entity(i), *s.entity(j)
	*s.entity(i), *s.entity(j) = b, a
	s.entry(a).row, s.entry(b).row = j, i
	switch p, q := s.at(i), s.at(j); s.plain {
	case 16:
		*(*[16]byte)(p), *(*[16]byte)(q) = *(*[16]byte)(q), *(*[16]byte)(p)
	case 8:
		*(*[8]byte)(p), *(*[8]byte)(q) = *(*[8]byte)(q), *(*[8]byte)(p)
	case 0:
	default:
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
func (s *set) remove(e Entity) {
	found := s.entry(e)
	edge := s.last()
	if g := s.owner; g != nil && found.row < g.len {
		g.leave(found.row, s)
		edge = g.len
	}
	s.erase(found, edge)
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
