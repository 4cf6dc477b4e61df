package engine

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// pastRows is the poses of some chunks before the latest tick, end to end in the order in which the rows then were.
type pastRows struct {
	entities  []archetype.Entity // zero where a pose has been forgotten
	positions []Position
	rotations []Rotation // zero for an entity that had none; may end early, if no later entity had one
	rowOf     []uint32   // by entity index; stale unless entities agrees
}

func (p *pastRows) reset() {
	p.entities = p.entities[:0]
	p.positions = p.positions[:0]
	p.rotations = p.rotations[:0]
}

// record adds the poses of a chunk.
func (p *pastRows) record(chunk archetype.Chunk2[Position, Rotation]) {
	positions, rotations := chunk.Columns()
	first := len(p.entities)
	p.entities = append(p.entities, chunk.Entities()...)
	p.positions = append(p.positions, positions...)
	if rotations != nil {
		p.rotations = append(padded(p.rotations, first), rotations...)
	}

	rowOf := p.rowOf
	for i, e := range chunk.Entities() {
		if int(e.Index()) >= len(rowOf) {
			rowOf = padded(rowOf, int(e.Index())+1)
			rowOf = rowOf[:cap(rowOf)]
		}
		rowOf[e.Index()] = uint32(first + i)
	}
	p.rowOf = rowOf
}

// padded returns s lengthened with zeros to n values.
func padded[T any](s []T, n int) []T {
	old := len(s)
	s = slices.Grow(s, n-old)[:n]
	clear(s[old:])
	return s
}

// find returns the row that has e's pose, and whether there is one.
func (p *pastRows) find(e archetype.Entity) (row int, found bool) {
	if int(e.Index()) >= len(p.rowOf) || e.IsZero() {
		return 0, false
	}
	row = int(p.rowOf[e.Index()])
	return row, row < len(p.entities) && p.entities[row] == e
}

func (p *pastRows) angle(row int) float32 {
	if row < len(p.rotations) {
		return p.rotations[row].Angle
	}
	return 0
}

// forget drops e's pose.
func (p *pastRows) forget(e archetype.Entity) {
	if row, found := p.find(e); found {
		p.entities[row] = archetype.Entity{}
	}
}

// lerpAll interpolates all of a chunk's positions into drawn, if its entities are here in the same order, as they mostly
// are. It reports whether they are.
func (p *pastRows) lerpAll(drawn []Position, entities []archetype.Entity, positions []Position, alpha float32) bool {
	row, found := p.find(entities[0])
	end := row + len(entities)
	if !found || end > len(p.entities) || !bytes.Equal(entityBytes(p.entities[row:end]), entityBytes(entities)) {
		return false
	}
	simd.Lerp(simd.Floats(drawn), simd.Floats(p.positions[row:end]), simd.Floats(positions), alpha)
	return true
}

// entityBytes returns the memory of entities, which compares faster than they do. An Entity has no padding.
func entityBytes(entities []archetype.Entity) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&entities[0])), len(entities)*int(unsafe.Sizeof(entities[0])))
}

// lerpPositions interpolates the first positions in drawn, as long as their entities' poses are here, and returns their
// number. It looks every entity up: to try the next row first would be a branch that the processor cannot predict once
// rows have been sorted.
func (p *pastRows) lerpPositions(drawn []Position, entities []archetype.Entity, alpha float32) (done int) {
	if _, found := p.find(entities[0]); !found {
		return 0
	}
	var space [64]uint32
	for done < len(entities) {
		group := entities[done:min(done+len(space), len(entities))]
		rows := space[:len(group)]
		p.lookUp(rows, group)
		n := p.lerpRows(drawn[done:], group, rows, alpha)
		done += n
		if n < len(group) {
			break
		}
	}
	return done
}

// lookUp sets the rows that may have the entities' poses. In a loop of its own, many of these reads are under way at once.
// It and lerpRows are never inlined, so that their loops have the registers to themselves.
//
//go:noinline
func (p *pastRows) lookUp(rows []uint32, entities []archetype.Entity) {
	rows = rows[:len(entities)] // lets the compiler drop the bounds check
	rowOf := p.rowOf
	for i, e := range entities {
		if index := int(e.Index()); index < len(rowOf) {
			rows[i] = rowOf[index]
		}
	}
}

// lerpRows is lerpPositions, given the result of lookUp.
//
//go:noinline
func (p *pastRows) lerpRows(drawn []Position, entities []archetype.Entity, rows []uint32, alpha float32) int {
	drawn = drawn[:len(rows)]
	entities = entities[:len(rows)]
	past := p.entities
	positions := p.positions[:len(past)]
	for i, row := range rows {
		if int(row) >= len(past) || past[row] != entities[i] {
			return i
		}
		drawn[i] = Position(positions[row].Vec().Lerp(drawn[i].Vec(), alpha))
	}
	return len(rows)
}
