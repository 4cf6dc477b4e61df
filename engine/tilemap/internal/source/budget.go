package source

import (
	"errors"
	"fmt"
	"image"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Resource is something that a map may have only so much of.
type Resource uint8

// The resources, each of which has a limit in package mapfile.
const (
	Cells Resource = iota
	Layers
	Tiles
	Objects
	Values
	FileBytes
	Decompressed
)

var limits = [...]struct {
	most int
	noun string
}{
	Cells:        {mapfile.MaxCells, "cells"},
	Layers:       {mapfile.MaxLayers, "layers"},
	Tiles:        {mapfile.MaxTiles, "tiles"},
	Objects:      {mapfile.MaxObjects, "objects"},
	Values:       {mapfile.MaxValues, "values"},
	FileBytes:    {mapfile.MaxFileBytes, "bytes of files"},
	Decompressed: {mapfile.MaxDecompressed, "decompressed bytes"},
}

// ErrLimit is in every error about a limit. A reader that meets it gives up, and returns no map.
var ErrLimit = errors.New("over the limit")

// Budget counts what one map has used. The zero value has used nothing.
type Budget struct{ used [len(limits)]int }

// Take counts n more of a resource. Call it before allocating them.
func (b *Budget) Take(r Resource, n int) error {
	limit := limits[r]
	if n < 0 || n > limit.most-b.used[r] {
		return fmt.Errorf("the map is %w of %d %s", ErrLimit, limit.most, limit.noun)
	}
	b.used[r] += n
	return nil
}

// TakeCells counts the chunks that a rectangle of cells touches, and checks its size and its coordinates.
func (b *Budget) TakeCells(x, y, width, height int) error {
	if width < 0 || height < 0 {
		return fmt.Errorf("a size of %d × %d cells is negative", width, height)
	}
	const far = mapfile.MaxCoordinate
	if min(x, y) < -far || max(x, y, width, height) > far || max(x+width, y+height) > far {
		return fmt.Errorf("%d × %d cells at %v are %w of %d cells from the origin", width, height, image.Pt(x, y), ErrLimit, far)
	}
	return b.Take(Cells, wholeChunks(x, width)*wholeChunks(y, height))
}

// wholeChunks returns the length of a span of cells, once both its ends are moved out to the edges of chunks.
func wholeChunks(start, length int) int {
	const mask = mapfile.ChunkSize - 1
	return (start&mask + length + mask) &^ mask
}

// CheckDepth returns an error if things, such as "groups", are nested too deeply.
func CheckDepth(depth int, things string) error {
	if depth > mapfile.MaxDepth {
		return fmt.Errorf("the nesting of %s is %w of %d levels", things, ErrLimit, mapfile.MaxDepth)
	}
	return nil
}
