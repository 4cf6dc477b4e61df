package sparse

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file implements the sparse set that stores one component type. The values and their entities lie in dense
// arrays, indexed by row. A paged sparse array maps an entity's index to its row. A group is a query that owns some
// sets, and keeps the entities that match it, its members, in the first rows of each.

const (
	pageSize = 1024

	// noRow is the row of an absent entry.
	noRow = ^uint32(0)

	// noGeneration is the generation of an absent entry. It matches no Entity, whose generation is odd or zero.
	noGeneration = 2

	// hasPointers is the plainSize of a type that cannot be moved as bytes.
	hasPointers = ^uintptr(0)
)

// An entry gives an entity's row in one set. It repeats the entity's generation, so that a look-up need not check the
// world's table of living entities.
type entry struct{ generation, row uint32 }

// A page holds the entries of 1,024 consecutive entity indices.
type page [pageSize]entry

// emptyPage stands in for every page that a set has not needed, which spares look-ups
// a test. It is never written.
var emptyPage = func() (p page) {
	for i := range p {
		p[i] = entry{generation: noGeneration, row: noRow}
	}
	return p
}()

// A set holds one type's values. Its unsafe code rests on these invariants:
//
//   - data is an array of the type, so the garbage collector sees its pointers, and
//     has room for cap(entities) values.
//   - Every entity in entities has a page other than emptyPage, and an entry there that gives its row.
//   - Values that hold pointers are written only by typed code, so that write
//     barriers run, and are zero in unused rows, so that nothing is kept alive.
type set struct {
	pages     []*page        // by entity index
	data      unsafe.Pointer // the values, by row
	entities  []Entity       // by row
	size      uintptr        // the bytes in one value
	plainSize uintptr        // size, or hasPointers

	bit         uint32 // marks this set in each entity's bit mask of sets, slot.link
	nextWithBit *set   // there are only 32 bits, so the sets that share one form a list

	owner  *group   // the group that orders this set's rows, or nil
	groups []*group // every group that names this set, as a column or in a term

	typ   *storage.Type  // moves and clears values of the type
	spare unsafe.Pointer // room for one value, for swapping

	// What the open loops have queued. The removals are applied before the additions.
	added, removed *set
	queued         bool // this set is in queue.sets
}

func newSet(t reflect.Type) *set {
	buffer := storage.MakeBufferOf(t)
	s := &set{size: t.Size(), plainSize: t.Size(), typ: buffer.Type, spare: buffer.Extend(1)}
	if s.typ.HasPointers() {
		s.plainSize = hasPointers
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

// has reports whether s holds e, which must be alive.
func (s *set) has(e Entity) bool { return rowIn(s.pages, e) != noRow }

// entry returns e's entry, without bounds checks. The set must have a page for e.
func (s *set) entry(e Entity) *entry {
	p := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.pages)), uintptr(e.index/pageSize)*unsafe.Sizeof(&emptyPage)))
	return (*entry)(unsafe.Add(p, uintptr(e.index%pageSize)*unsafe.Sizeof(entry{})))
}

// entity returns a row's entity, without a bounds check.
func (s *set) entity(row uint32) *Entity {
	return (*Entity)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.entities)), uintptr(row)*unsafe.Sizeof(Entity{})))
}

// at returns a row's value, without a bounds check.
func (s *set) at(row uint32) unsafe.Pointer { return unsafe.Add(s.data, uintptr(row)*s.size) }

// room returns e's entry, for push. It returns nil if the set lacks a page for e or a spare row; call makeRoom then.
func (s *set) room(e Entity) *entry {
	if int(e.index/pageSize) < len(s.pages) && len(s.entities) < cap(s.entities) {
		if p := s.pages[e.index/pageSize]; p != &emptyPage {
			return &p[e.index%pageSize]
		}
	}
	return nil
}

// makeRoom is the slow path of room. It allocates what is missing.
func (s *set) makeRoom(e Entity) *entry {
	s.reserve(1)
	return &s.pageFor(e)[e.index%pageSize]
}

// pageFor returns e's page, which it makes if need be.
func (s *set) pageFor(e Entity) *page {
	number := int(e.index / pageSize)
	for number >= len(s.pages) {
		s.pages = append(s.pages, &emptyPage)
	}
	if s.pages[number] == &emptyPage {
		s.pages[number] = new(emptyPage) // a copy of it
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
	s.entities[row] = e
	*room = entry{e.generation, uint32(row)}
	return unsafe.Add(s.data, uintptr(row)*size)
}

// add is room, makeRoom and push together, for callers that need not be inlined.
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

// enter writes the entries of the leading entities that belong to this page, with consecutive rows.
// The first entity must belong to it. It returns how many it wrote.
func (p *page) enter(entities []Entity, row uint32) int {
	// An index belongs to this page if it differs from first only in the bits below pageSize.
	first := entities[0].index &^ (pageSize - 1)
	rest := entities
	// Load four entities before storing any entry, because some processors make a load wait for earlier stores.
	for len(rest) >= 4 {
		a := rest[0]
		b := rest[1]
		c := rest[2]
		d := rest[3]
		if (a.index^first)|(b.index^first)|(c.index^first)|(d.index^first) >= pageSize {
			break
		}
		p[a.index%pageSize] = entry{a.generation, row}
		p[b.index%pageSize] = entry{b.generation, row + 1}
		p[c.index%pageSize] = entry{c.generation, row + 2}
		p[d.index%pageSize] = entry{d.generation, row + 3}
		rest = rest[4:]
		row += 4
	}
	for len(rest) > 0 && rest[0].index^first < pageSize {
		p[rest[0].index%pageSize] = entry{rest[0].generation, row}
		rest = rest[1:]
		row++
	}
	return len(entities) - len(rest)
}

func (s *set) last() uint32 { return uint32(len(s.entities) - 1) }

// erase removes the entity that has the given entry, and keeps the rows dense. Row edge moves into the
// hole, and then the last row moves into edge. If the entity is leaving a group, edge is the row of the
// group's last member, so that the members stay together. Otherwise edge is the last row, and one move is enough.
func (s *set) erase(found *entry, edge uint32) {
	hole := found.row
	last := s.last()
	*found = entry{generation: noGeneration, row: noRow}
	s.entities = s.entities[:last]
	if hole == edge {
		edge = last
	}
	for hole != last {
		moved := *s.entity(edge)
		*s.entity(hole) = moved
		s.entry(moved).row = hole
		// Move the commonest sizes here, to save a call. Byte arrays need no alignment.
		switch data := s.data; s.plainSize {
		case 16:
			*(*[16]byte)(unsafe.Add(data, uintptr(hole)*16)) = *(*[16]byte)(unsafe.Add(data, uintptr(edge)*16))
		case 8:
			*(*[8]byte)(unsafe.Add(data, uintptr(hole)*8)) = *(*[8]byte)(unsafe.Add(data, uintptr(edge)*8))
		case 0: // the type is empty
		default:
			s.typ.Move(s.at(hole), s.at(edge))
		}
		hole = edge
		edge = last
	}
	if s.plainSize == hasPointers {
		s.typ.Forget(s.at(last), 1) // zero the vacated row, for the garbage collector
	}
}

// swap exchanges two different rows.
func (s *set) swap(i, j uint32) {
	a, b := *s.entity(i), *s.entity(j)
	*s.entity(i), *s.entity(j) = b, a
	s.entry(a).row, s.entry(b).row = j, i

	p, q := s.at(i), s.at(j)
	switch s.plainSize {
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
			if p != &emptyPage {
				copy(p[:], emptyPage[:])
			}
		}
	} else {
		for _, e := range s.entities {
			*s.entry(e) = entry{generation: noGeneration, row: noRow}
		}
	}
	s.typ.Forget(s.data, len(s.entities))
	s.entities = s.entities[:0]
}

// remove erases e, which s must hold, and updates the groups.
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

// regroup updates the groups after e was added.
func (s *set) regroup(e Entity) {
	for _, g := range s.groups {
		g.update(e)
	}
}
