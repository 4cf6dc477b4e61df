package mapfile

import (
	"cmp"
	"image"
	"slices"
)

// Cell is a tile's number, with flags in its top four bits. The zero Cell is empty.
type Cell uint32

// The flags of a cell. On a square or diamond grid, FlipDiagonal swaps the picture's x and y, and then FlipX and FlipY
// mirror it. On a hexagonal grid the picture is mirrored first, and then turned clockwise.
const (
	FlipX        Cell = 1 << 31
	FlipY        Cell = 1 << 30
	FlipDiagonal Cell = 1 << 29 // on a hexagonal grid, a turn of 60°
	Turn120      Cell = 1 << 28 // only on a hexagonal grid
)

// Tile returns the cell's index in [Map.Tiles], which is 0 if it is empty.
func (c Cell) Tile() int { return int(c & (Turn120 - 1)) }

// ChunkSize is the side of a [Chunk], in cells.
const ChunkSize = 1 << chunkShift

const (
	chunkShift = 4
	chunkMask  = ChunkSize - 1
)

// Chunk is a square of cells, at least one of which is not empty.
type Chunk struct {
	Corner image.Point                  // its top left cell; both coordinates are multiples of ChunkSize
	Cells  *[ChunkSize * ChunkSize]Cell // row by row
}

// Cells is a layer's cells, on a plane without edges. Only chunks that hold something take memory. The zero value is empty.
type Cells struct {
	chunks []Chunk         // by rows, and from left to right
	bounds image.Rectangle // around the chunks, in cells

	// directory has a place for each chunk in bounds, row by row. It is nil if the chunks are so far apart that most
	// places would be empty, and At then searches the chunks.
	directory []*[ChunkSize * ChunkSize]Cell `colonnade:"transient"`
}

// At returns the cell in column x and row y. Any x and y will do.
func (c *Cells) At(x, y int) Cell {
	if !image.Pt(x, y).In(c.bounds) {
		return 0
	}
	var cells *[ChunkSize * ChunkSize]Cell
	if c.directory != nil {
		cells = c.directory[c.directoryIndex(x, y)]
	} else if i, found := slices.BinarySearchFunc(c.chunks, cornerOf(x, y), compareCorner); found {
		cells = c.chunks[i].Cells
	}
	if cells == nil {
		return 0
	}
	return cells[(y&chunkMask)*ChunkSize+x&chunkMask]
}

// Chunks returns the chunks, by rows and from left to right. They must not be changed.
func (c *Cells) Chunks() []Chunk { return c.chunks }

// Bounds returns the smallest rectangle of cells that holds all the chunks.
func (c *Cells) Bounds() image.Rectangle { return c.bounds }

func (c *Cells) directoryIndex(x, y int) int {
	column := (x - c.bounds.Min.X) >> chunkShift
	row := (y - c.bounds.Min.Y) >> chunkShift
	return row*(c.bounds.Dx()>>chunkShift) + column
}

func cornerOf(x, y int) image.Point { return image.Pt(x&^chunkMask, y&^chunkMask) }

func compareCorner(c Chunk, corner image.Point) int {
	return cmp.Or(cmp.Compare(c.Corner.Y, corner.Y), cmp.Compare(c.Corner.X, corner.X))
}

// CellsBuilder makes [Cells]. The result does not depend on the order of the calls, unless two set one cell.
// The zero value is ready to use.
type CellsBuilder struct {
	chunks map[image.Point]*[ChunkSize * ChunkSize]Cell // by their corners
}

// Set sets a run of cells, from column x of row y to the right.
func (b *CellsBuilder) Set(x, y int, run ...Cell) {
	for len(run) > 0 {
		part := run[:min(len(run), ChunkSize-x&chunkMask)]
		cells := b.chunks[cornerOf(x, y)]
		if cells == nil && slices.Max(part) != 0 {
			cells = b.addChunk(cornerOf(x, y))
		}
		if cells != nil {
			copy(cells[(y&chunkMask)*ChunkSize+x&chunkMask:], part)
		}
		x += len(part)
		run = run[len(part):]
	}
}

func (b *CellsBuilder) addChunk(corner image.Point) *[ChunkSize * ChunkSize]Cell {
	if b.chunks == nil {
		b.chunks = map[image.Point]*[ChunkSize * ChunkSize]Cell{}
	}
	cells := new([ChunkSize * ChunkSize]Cell)
	b.chunks[corner] = cells
	return cells
}

// Build returns the cells, and empties the builder.
func (b *CellsBuilder) Build() Cells {
	var c Cells
	for corner, cells := range b.chunks {
		if *cells == [ChunkSize * ChunkSize]Cell{} {
			continue
		}
		c.chunks = append(c.chunks, Chunk{corner, cells})
		c.bounds = c.bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(ChunkSize, ChunkSize))})
	}
	b.chunks = nil
	slices.SortFunc(c.chunks, func(a, b Chunk) int { return compareCorner(a, b.Corner) })

	// With this many places for each chunk, the directory is half the size of the cells.
	const placesPerChunk = 64
	columns := c.bounds.Dx() >> chunkShift
	rows := c.bounds.Dy() >> chunkShift
	if rows > 0 && columns <= placesPerChunk*len(c.chunks)/rows {
		c.directory = make([]*[ChunkSize * ChunkSize]Cell, columns*rows)
		for _, chunk := range c.chunks {
			c.directory[c.directoryIndex(chunk.Corner.X, chunk.Corner.Y)] = chunk.Cells
		}
	}
	return c
}
