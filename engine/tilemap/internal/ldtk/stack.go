package ldtk

import (
	"cmp"
	"image"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// stack turns LDtk's list of tiles, which may lie anywhere and on top of each other, into sheets with one tile to a cell.
// Sheets are drawn one after another, each row by row. A tile goes into the lowest sheet in which it is drawn after every
// earlier tile that it may overlap.
type stack struct {
	sheets []mapfile.CellsBuilder
	chunks map[sheetChunk]bool // those that have been counted against the limit

	// last has, for each square of the layer, the slot that is drawn last of those whose tiles touch the square.
	last map[image.Point]slot
}

// slot is a cell of a sheet.
type slot struct{ sheet, x, y int32 }

// sheetChunk is a chunk of a sheet.
type sheetChunk struct {
	sheet int32
	chunk image.Point
}

// compareDrawn orders slots as they are drawn.
func compareDrawn(a, b slot) int {
	return cmp.Or(cmp.Compare(a.sheet, b.sheet), cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
}

// add puts a tile into a cell. The squares are those that it touches. Tiles in one cell must share a square.
func (s *stack) add(budget *source.Budget, at image.Point, cell mapfile.Cell, squares image.Rectangle) error {
	if s.last == nil {
		s.last = map[image.Point]slot{}
		s.chunks = map[sheetChunk]bool{}
	}
	chosen := slot{x: int32(at.X), y: int32(at.Y)}
	for y := squares.Min.Y; y < squares.Max.Y; y++ {
		for x := squares.Min.X; x < squares.Max.X; x++ {
			below, covered := s.last[image.Pt(x, y)]
			if !covered {
				continue
			}
			chosen.sheet = max(chosen.sheet, below.sheet)
			if compareDrawn(chosen, below) <= 0 {
				chosen.sheet++
			}
		}
	}
	for y := squares.Min.Y; y < squares.Max.Y; y++ {
		for x := squares.Min.X; x < squares.Max.X; x++ {
			s.last[image.Pt(x, y)] = chosen
		}
	}

	chunk := sheetChunk{chosen.sheet, cellOf(at, mapfile.ChunkSize)}
	if !s.chunks[chunk] {
		if err := budget.TakeCells(at.X, at.Y, 1, 1); err != nil {
			return err
		}
		s.chunks[chunk] = true
	}
	if int(chosen.sheet) == len(s.sheets) {
		if err := budget.Take(source.Layers, min(len(s.sheets), 1)); err != nil { // the first sheet was counted with its layer
			return err
		}
		s.sheets = append(s.sheets, mapfile.CellsBuilder{})
	}
	s.sheets[chosen.sheet].Set(at.X, at.Y, cell)
	return nil
}
