// Package fontfix parses a font with go-text, and first rewrites the two kinds of sound table that go-text v0.3.5 gets
// wrong without an error. Its tests fail once the library no longer needs that.
package fontfix

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

var (
	cff2Tag = opentype.MustNewTag("CFF2")
	colrTag = opentype.MustNewTag("COLR")
)

// Parse is font.NewFont. Like that, it may panic if the font is damaged.
func Parse(loader *opentype.Loader) (*font.Font, error) {
	fixed := map[opentype.Tag][]byte{}
	if table, err := loader.RawTable(cff2Tag); err == nil {
		if fixed[cff2Tag], err = inlineSubroutines(table); err != nil {
			return nil, fmt.Errorf("its CFF2 table cannot be read: %w", err)
		}
	}
	if table, err := loader.RawTable(colrTag); err == nil && dropLongDeltas(table) {
		fixed[colrTag] = table
	}
	loader, err := withTables(loader, fixed)
	if err != nil {
		return nil, err
	}

	parsed, err := font.NewFont(loader)
	if err == nil && parsed.COLR == nil && loader.HasTable(colrTag) { // its colour glyphs would be blank
		table, _ := loader.RawTable(colrTag)
		_, err = tables.ParseCOLR(table)
		return nil, fmt.Errorf("its COLR table cannot be read: %w", err)
	}
	return parsed, err
}

// dropLongDeltas takes the variations out of a COLR table if go-text cannot read them, and reports whether it did. go-text
// has no deltas of 32 bits, and would pass over the whole table. The glyphs then keep the colours and places of the font's
// default instance.
func dropLongDeltas(table []byte) bool {
	const storeOffset = 30 // in the header of version 1
	if len(table) < storeOffset+4 || binary.BigEndian.Uint16(table) != 1 {
		return false
	}
	store := int64(binary.BigEndian.Uint32(table[storeOffset:]))
	if store == 0 || store >= int64(len(table)) {
		return false
	}
	if _, _, err := tables.ParseItemVarStore(table[store:]); err == nil {
		return false
	}
	clear(table[storeOffset:][:4])
	return true
}

// withTables returns a font in which some tables are replaced.
func withTables(loader *opentype.Loader, replaced map[opentype.Tag][]byte) (*opentype.Loader, error) {
	if len(replaced) == 0 {
		return loader, nil
	}
	var all []opentype.Table
	size := 0
	for _, tag := range loader.Tables() {
		content, found := replaced[tag]
		if !found {
			var err error
			if content, err = loader.RawTable(tag); err != nil {
				return nil, err
			}
		}
		size += len(content)
		if size > 2*maxInlined { // the tables of a damaged font may all be the whole file
			return nil, errTooLarge
		}
		all = append(all, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(all)))
}
