package tiled

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// cellReader reads the cells of one layer.
type cellReader struct {
	*reader
	numbers     numbering
	encoding    string
	compression string
	builder     mapfile.CellsBuilder

	// Cells whose tile is in no tileset are reported together.
	strays     int
	firstStray error
	strayPlace mapfile.Place
}

func (r *reader) readCells(layer fields, numbers numbering) mapfile.Cells {
	data := layer.child("data")
	holder := layer // of the encoding and the chunks
	if layer.isXML() {
		holder = data
	}
	c := cellReader{reader: r, numbers: numbers, encoding: holder.get("encoding"), compression: holder.get("compression")}
	switch {
	case c.encoding != "" && c.encoding != "csv" && c.encoding != "base64":
		holder.refuse("encoding", "csv or base64")
		return mapfile.Cells{}
	case c.encoding != "base64":
		c.compression = ""
	}

	origin := layer.position("x", "y")
	chunks := 0
	for n := range holder.list("chunks", "chunk") {
		chunk := layer.at(n)
		text := chunk
		if !chunk.isXML() {
			text = chunk.child("data")
		}
		c.readArea(text, origin.Add(chunk.position("x", "y")), chunk.position("width", "height"))
		chunks++
	}
	hasText := data.node != nil && strings.TrimSpace(data.text) != ""
	if hasText || chunks == 0 && !r.result.Infinite {
		c.readArea(data, origin.Add(layer.position("startx", "starty")), layer.position("width", "height"))
	}

	if c.strays > 1 {
		c.firstStray = fmt.Errorf("%w, and %s", c.firstStray, words.Count(c.strays-1, "more cell has such a number", "more cells have such numbers"))
	}
	r.faults.Add(c.strayPlace, c.firstStray)
	return c.builder.Build()
}

// readArea reads a rectangle of cells from a node's text. Cells that are missing stay empty.
func (c *cellReader) readArea(f fields, corner, size image.Point) {
	if f.failed(c.budget.TakeCells(corner.X, corner.Y, size.X, size.Y)) || c.faults.OverLimit() {
		return
	}
	area := image.Rectangle{corner, corner.Add(size)}
	kept := area
	if !c.result.Infinite && !area.In(c.result.Bounds) {
		f.failf("its cells %v leave the map of %d × %d", area, c.result.Bounds.Dx(), c.result.Bounds.Dy())
		kept = area.Intersect(c.result.Bounds)
	}
	total := size.X * size.Y
	gids, ok := c.open(f, total)
	if !ok {
		return
	}

	var buffer [256]mapfile.Cell
	done := 0
	for done < total {
		at := corner.Add(image.Pt(done%size.X, done/size.X))
		wanted := min(len(buffer), area.Max.X-at.X)
		n, err := gids.read(buffer[:wanted])
		c.store(f, at, buffer[:n], kept)
		done += n
		if err != nil {
			f.failf("cell (%d, %d): %w", at.X+n, at.Y, err)
			return
		}
		if n < wanted {
			f.failf("it has only %d of its %d × %d cells; the first that is missing is (%d, %d)", done, size.X, size.Y, at.X+n, at.Y)
			return
		}
	}
	if gids.more() {
		f.failf("it has more than its %d × %d cells", size.X, size.Y)
	}
}

// open returns the global IDs in a node's text, which should hold total of them.
func (c *cellReader) open(f fields, total int) (gidSource, bool) {
	var text string
	if f.node != nil {
		text = f.text
	}
	if c.encoding != "base64" {
		return &csvGIDs{text}, true
	}
	if c.compression != "" && !c.take(f, source.Decompressed, 4*total) {
		return nil, false
	}
	raw, err := c.decoder.decode(text, c.compression, 4*total)
	if errors.Is(err, errTooLong) {
		err = fmt.Errorf("it has more than its %s", words.Count(total, "cell", "cells"))
	}
	return &binaryGIDs{raw}, !f.failed(err)
}

// store turns a run of global IDs into cells, and keeps those that lie in a rectangle.
func (c *cellReader) store(f fields, at image.Point, run []mapfile.Cell, kept image.Rectangle) {
	part := image.Rectangle{at, at.Add(image.Pt(len(run), 1))}.Intersect(kept)
	if part.Empty() {
		return
	}
	run = run[part.Min.X-at.X : part.Max.X-at.X]
	for i, gid := range run {
		cell, ok := c.cell(c.numbers, gid)
		run[i] = cell
		if ok {
			continue
		}
		if c.strays == 0 {
			c.strayPlace = f.place
			c.firstStray = fmt.Errorf("cell (%d, %d): %w", part.Min.X+i, at.Y, errNoTile(gid))
		}
		c.strays++
	}
	c.builder.Set(part.Min.X, at.Y, run...)
}

// gidSource is a stream of global IDs.
type gidSource interface {
	// read fills gids, unless the stream ends or is bad, and returns how many it has read.
	read(gids []mapfile.Cell) (int, error)
	more() bool
}

type binaryGIDs struct{ rest []byte }

func (s *binaryGIDs) read(gids []mapfile.Cell) (int, error) {
	n := min(len(gids), len(s.rest)/4)
	for i := range n {
		gids[i] = mapfile.Cell(binary.LittleEndian.Uint32(s.rest[4*i:]))
	}
	s.rest = s.rest[4*n:]
	return n, nil
}

func (s *binaryGIDs) more() bool { return len(s.rest) > 0 }

type csvGIDs struct{ rest string }

func (s *csvGIDs) read(gids []mapfile.Cell) (int, error) {
	text := s.rest
	at := 0
	for i := range gids {
		start := skipSpace(text, at)
		if start == len(text) {
			return i, nil
		}
		var gid uint64
		end := start
		for end < len(text) && text[end]-'0' <= 9 && gid <= math.MaxUint32 {
			gid = gid*10 + uint64(text[end]-'0')
			end++
		}
		at = skipSpace(text, end)
		if end == start || gid > math.MaxUint32 || at < len(text) && text[at] != ',' {
			field, _, _ := strings.Cut(text[start:], ",")
			return i, fmt.Errorf("%.20q is not a tile number", strings.TrimSpace(field))
		}
		at = min(at+1, len(text))
		gids[i] = mapfile.Cell(gid)
	}
	s.rest = text[at:]
	return len(gids), nil
}

func (s *csvGIDs) more() bool { return skipSpace(s.rest, 0) < len(s.rest) }

func skipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' {
		at++
	}
	return at
}
