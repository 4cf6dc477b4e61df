package render

import (
	"fmt"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file gives records the styles of their entities: a blend mode and a flash. A style is in a word before its record,
// and in the flags of the Ref to that record.

// styles is the columns of a chunk that make up its entities' styles. Each may be nil.
type styles struct {
	blends  []Blend
	flashes []Flash
}

// styledRun is some neighbouring rows, and their styles.
type styledRun struct {
	rows int
	styles
}

// styleReader reads the styles of the rows that another query yields. Its own query matches the same rows, in the same
// order, but disabled components may cut them into other runs. It runs only if some entity has a style.
type styleReader struct {
	query   *archetype.Query2[Blend, Flash]
	blends  archetype.ReadHandle[Blend]
	flashes archetype.ReadHandle[Flash]

	runs []styledRun // those of the tables that have a style; empty until one is needed
	run  int         // the first that has not been read to its end
	row  int         // how much of it has been read
}

// newStyleReader returns a reader for the entities that match terms.
func newStyleReader(in archetype.Scope, terms ...archetype.Term) *styleReader {
	terms = append(terms, archetype.ReadOptional[Blend](), archetype.ReadOptional[Flash]())
	return &styleReader{
		query:   archetype.NewQuery2[Blend, Flash](in, terms...),
		blends:  archetype.ReadOf[Blend](in),
		flashes: archetype.ReadOf[Flash](in),
	}
}

// rewind prepares for a loop over the other query.
func (r *styleReader) rewind() {
	clear(r.runs)
	r.runs = r.runs[:0]
	r.run = 0
	r.row = 0
}

// hasStyle reports whether e's table has a column of styles.
func (r *styleReader) hasStyle(e archetype.Entity) bool { return r.blends.Has(e) || r.flashes.Has(e) }

// next returns the styles of the first n of entities, which are the other query's next rows.
func (r *styleReader) next(entities []archetype.Entity) (found styles, n int) {
	if !r.hasStyle(entities[0]) {
		return styles{}, len(entities)
	}
	if len(r.runs) == 0 {
		r.listRuns()
	}

	run := &r.runs[r.run]
	n = min(len(entities), run.rows-r.row)
	found = styles{part(run.blends, r.row, n), part(run.flashes, r.row, n)}
	r.row += n
	if r.row == run.rows {
		r.run++
		r.row = 0
	}
	return found, n
}

func (r *styleReader) listRuns() {
	for chunk := range r.query.Chunks() {
		if r.hasStyle(chunk.Entities()[0]) {
			blends, flashes := chunk.Columns()
			r.runs = append(r.runs, styledRun{chunk.Len(), styles{blends, flashes}})
		}
	}
}

// needWords reports whether the style of some row needs a word before its record.
func (s *styles) needWords(rows []int32) bool {
	if s.blends != nil {
		for _, row := range rows {
			if s.blends[row] == BlendAdd {
				return true
			}
		}
	}
	if s.flashes != nil {
		for _, row := range rows {
			if s.flashes[row].Amount > 0 {
				return true
			}
		}
	}
	return false
}

// blendFlags is, for each blend mode, the flags of a Ref to a record that has it.
var blendFlags = [...]batch.Ref{
	BlendAlpha:    batch.Style{Blend: batch.Alpha}.Flags(),
	BlendAdd:      batch.Style{Blend: batch.Add}.Flags(),
	BlendMultiply: batch.Style{Blend: batch.Multiply}.Flags(),
	BlendScreen:   batch.Style{Blend: batch.Screen}.Flags(),
}

// writeStyles gives a piece's records and items their styles.
func (b *builder) writeStyles(p *piece) {
	items := b.items(p)
	if p.blends != nil {
		if row, ok := flagBlends(items, p.rows, p.blends); !ok {
			p.badBlend = p.entities[row]
			return
		}
	}
	if !p.styled {
		return
	}

	words := batch.RecordsAt[batch.Style](b.list, p.first-1, len(p.rows), p.stride())
	for i := range p.rows {
		*(*batch.Word)(unsafe.Pointer(words.At(i))) = batch.Word{} // a style has a whole word to itself
	}
	if blends := p.blends; blends != nil {
		for i, row := range p.rows {
			words.At(i).Blend = batch.Blend(blends[row])
		}
	}
	if p.flashes != nil {
		writeFlashes(words, items, p.rows, p.flashes)
	}
	b.scene.looks.dressStyles(words, items, p)
}

// flagBlends flags each item with its row's blend mode. It stops at a row whose mode is out of range.
//
//go:noinline
func flagBlends(items []batch.Item, rows []int32, blends []Blend) (bad int32, ok bool) {
	items = items[:len(rows)]
	for i, row := range rows {
		blend := blends[row]
		if blend > BlendScreen {
			return row, false
		}
		items[i].Ref |= blendFlags[blend]
	}
	return 0, true
}

//go:noinline
func writeFlashes(words batch.Records[batch.Style], items []batch.Item, rows []int32, flashes []Flash) {
	items = items[:len(rows)]
	for i, row := range rows {
		setFlash(words.At(i), &items[i], flashes[row].packed())
	}
}

// setFlash gives a record, by its style and its item, a flash that is packed.
func setFlash(style *batch.Style, item *batch.Item, flash uint32) {
	store(&style.Flash, flash)
	item.Ref |= batch.IsStyled * batch.Ref((flash>>24+255)>>8) // unless the amount is 0
}

// blendError describes the piece's bad Blend.
func (p *piece) blendError() error {
	row := 0
	for p.entities[row] != p.badBlend {
		row++
	}
	return fmt.Errorf("render: draw %v with Blend %d: there is no such mode; %s", p.badBlend, p.blends[row], blendRemedy)
}
