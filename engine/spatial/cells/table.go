// Package cells is the counting sort under spatial.Grid and the crowd bodies of package physics; games do not need it.
//
// The plane is divided into square cells, and a [Table] maps them to a fixed number of buckets. Cells that are side by
// side in a row get buckets that are side by side, and each row starts a fixed stride after the row below. The
// bucket numbers wrap around. So memory depends only on the number of items, wherever they are, and distant cells may
// share a bucket: a search must test the items that it finds.
//
// A [Sorter] puts items in the order of their buckets. A run is the items of neighbouring buckets, which then lie side by side.
package cells

import (
	"math"
	"math/bits"
	"sort"
)

// cellRange is how many cells there are on each side of the origin.
const cellRange = 1 << 37

// Table maps cells to buckets.
type Table struct {
	First  uint32 // the number of its first bucket, so that several tables can share one sort
	Size   uint32 // how many buckets it has
	stride uint32 // how many buckets lie between a cell and the one above it

	scale      float64 // cells to a unit of length
	reciprocal uint64  // 2⁶⁴/Size, with which a remainder needs no division
}

// NewTable returns a table of at least that many buckets, up to some hundred million, numbered from first. Two points that are at most width apart
// along an axis are in the same or neighbouring cells along it.
func NewTable(width float64, buckets int, first uint32) Table {
	s := shapes[sort.Search(len(shapes)-1, func(i int) bool { return int(shapes[i].size) >= buckets })]
	const slack = 1 + 0x1p-12 // more than coordinate's rounding, which could put points that are just width apart two cells apart
	return Table{First: first, Size: s.size, stride: s.stride, scale: 1 / (width * slack), reciprocal: math.MaxUint64 / uint64(s.size)}
}

// coordinate returns the number of the column or the row that v is in. v must be within cellRange.
func (t *Table) coordinate(v float64) uint64 {
	// The inner conversion forbids a fused multiply-add, which only some processors have. A signed conversion to an
	// integer is one instruction.
	return uint64(int64(float64(v*t.scale) + cellRange))
}

// clamped is coordinate for any v but NaN. Beyond cellRange, it gives the outermost column or row.
func (t *Table) clamped(v float64) uint64 {
	switch cells := v * t.scale; {
	case cells < -cellRange:
		return 0
	case cells > cellRange:
		return 2 * cellRange
	}
	return t.coordinate(v)
}

// offset returns how far into the table a cell's bucket is.
func (t *Table) offset(column, row uint64) uint32 {
	cell := row*uint64(t.stride) + column
	quotient, _ := bits.Mul64(cell, t.reciprocal) // at most one too low
	return t.wrap(uint32(cell - quotient*uint64(t.Size)))
}

// wrap returns the remainder of an offset that is less than twice the size.
func (t *Table) wrap(offset uint32) uint32 { return min(offset, offset-t.Size) }

// Cell returns the column and the row of a point that is within 2³⁷ cells of the origin.
func (t *Table) Cell(x, y float32) (column, row uint64) {
	return t.coordinate(float64(x)), t.coordinate(float64(y))
}

// Bucket returns the bucket of a cell. It is apart from Cell so that each is small enough to be inlined.
func (t *Table) Bucket(column, row uint64) uint32 { return t.First + t.offset(column, row) }

// Above returns the bucket of the cell above one that is in the given bucket.
func (t *Table) Above(bucket uint32) uint32 { return t.First + t.wrap(bucket-t.First+t.stride) }

// Below is the opposite of Above.
func (t *Table) Below(bucket uint32) uint32 { return t.First + t.wrap(bucket-t.First+t.Size-t.stride) }

// Right returns the bucket of the next cell in the row.
func (t *Table) Right(bucket uint32) uint32 { return t.First + t.wrap(bucket-t.First+1) }

// Left is the opposite of Right.
func (t *Table) Left(bucket uint32) uint32 { return t.First + t.wrap(bucket-t.First+t.Size-1) }

// Inner reports whether both of a bucket's neighbours in its row lie beside it, with no wrap between them.
func (t *Table) Inner(bucket uint32) bool { return bucket-t.First-1 < t.Size-2 }

// Plain returns how far a bucket is from those below and above it, modulo 2³². The same holds for the later buckets
// before end, and for none of those does a row of the 3 by 3 cells around it wrap. If one does for this bucket, end is
// the bucket itself.
func (t *Table) Plain(bucket uint32) (down, up, end uint32) {
	below := t.Below(bucket)
	above := t.Above(bucket)
	if !t.Inner(below) || !t.Inner(bucket) || !t.Inner(above) {
		return 0, 0, bucket
	}
	last := t.First + t.Size - 1
	return below - bucket, above - bucket, bucket + (last - max(below, bucket, above))
}

// Block is a rectangle of cells, which Next hands out row by row. The zero value is empty.
type Block struct {
	table   *Table
	offset  uint32 // of the first cell of the current row
	width   uint32
	rows    uint32 // how many are left, the current one included
	wrapped uint32 // how many cells of the previous row lay past the table's end, and are still to be handed out
}

// Cover returns the cells that a box touches. If those are so many that some might share a bucket, it returns
// the whole table as one row. So a block never has a bucket twice.
func (t *Table) Cover(minX, minY, maxX, maxY float64) Block {
	column := t.clamped(minX)
	row := t.clamped(minY)
	width := t.clamped(maxX) - column + 1
	rows := t.clamped(maxY) - row + 1
	most := uint64(t.Size / 4)
	if width > most || rows > most || width*rows > most {
		return Block{table: t, width: t.Size, rows: 1}
	}
	return Block{table: t, offset: t.offset(column, row), width: uint32(width), rows: uint32(rows)}
}

// Around returns the block of 3 by 3 cells whose middle is in the given bucket.
func (t *Table) Around(bucket uint32) Block {
	return Block{table: t, offset: t.Left(t.Below(bucket)) - t.First, width: 3, rows: 3}
}

// Cells returns how many cells a new block has.
func (b *Block) Cells() int { return int(b.width) * int(b.rows) }

// Whole reports whether the block is the whole table.
func (b *Block) Whole() bool { return b.table != nil && b.width == b.table.Size }

// More reports whether Next has buckets left to hand out.
func (b *Block) More() bool { return b.rows|b.wrapped != 0 }

// Next returns the next range of buckets, without end. A row that wraps around comes as two.
func (b *Block) Next() (begin, end uint32) {
	t := b.table
	if b.wrapped > 0 {
		end = t.First + b.wrapped
		b.wrapped = 0
		return t.First, end
	}
	inside := min(b.width, t.Size-b.offset)
	begin = t.First + b.offset
	b.wrapped = b.width - inside
	b.offset = t.wrap(b.offset + t.stride)
	b.rows--
	return begin, begin + inside
}
