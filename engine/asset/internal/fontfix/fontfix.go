// Package fontfix parses a font with go-text, and first rewrites what go-text v0.3.5 would get wrong. That is two kinds of
// sound table, whose tests fail once the library no longer needs the help, and damage that need not cost the whole font.
package fontfix

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

var (
	cff2Tag = opentype.MustNewTag("CFF2")
	cmapTag = opentype.MustNewTag("cmap")
	colrTag = opentype.MustNewTag("COLR")
	cpalTag = opentype.MustNewTag("CPAL")
)

// basicTables are those without which no text can be drawn.
var basicTables = []string{"CFF ", "CFF2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"}

// Font is a parsed face.
type Font struct {
	*font.Font
	Lost error // says what had to be left out, if anything
}

// mending is the changes to a font's tables.
type mending struct {
	loader   *opentype.Loader
	replaced map[opentype.Tag][]byte // nil removes a table
	damaged  []font.GID              // sorted
	lost     error
}

// table returns a table as it now stands, or nil. A change to the result does not reach the file.
func (m *mending) table(tag opentype.Tag) []byte {
	if table, found := m.replaced[tag]; found {
		return table
	}
	table, _ := m.loader.RawTable(tag)
	return table
}

func (m *mending) lose(err error) { m.lost = errors.Join(m.lost, err) }

// Parse is font.NewFont.
func Parse(loader *opentype.Loader) (result Font, err error) {
	defer recoverDamage(&err)
	m := mending{loader: loader, replaced: map[opentype.Tag][]byte{}}
	m.mendProfile()
	if err := m.mendGlyphs(); err != nil {
		return Font{}, err
	}
	if loader.HasTable(cff2Tag) {
		m.replaced[cff2Tag], err = inlineSubroutines(m.table(cff2Tag))
		if err != nil {
			return Font{}, fmt.Errorf("its CFF2 table cannot be read: %w", err)
		}
	}
	if table := m.table(colrTag); dropLongDeltas(table) {
		m.replaced[colrTag] = table
	}

	parsed, err := m.parse()
	if err != nil {
		parsed, err = m.salvage()
	}
	if err != nil {
		return Font{}, err
	}
	if parsed.COLR == nil && loader.HasTable(colrTag) {
		m.lose(errors.New("its COLR or CPAL table cannot be read, so its glyphs are drawn without their colours"))
	}
	if len(m.damaged) > 0 {
		parsed.Cmap = soundCmap{Cmap: parsed.Cmap, damaged: m.damaged}
	}
	return Font{Font: parsed, Lost: m.lost}, nil
}

// parse parses the font with its changes so far.
func (m *mending) parse() (parsed *font.Font, err error) {
	defer recoverDamage(&err)
	loader, err := withTables(m.loader, m.replaced)
	if err != nil {
		return nil, err
	}
	return font.NewFont(loader)
}

// salvage parses a font that go-text has refused, by leaving out more and more: the maps of characters that cannot be read,
// then the colours, and then all but the basic tables.
func (m *mending) salvage() (*font.Font, error) {
	if m.loader.HasTable(cmapTag) {
		m.replaced[cmapTag] = readableMaps(m.table(cmapTag))
	}
	if parsed, err := m.parse(); err == nil {
		return parsed, nil
	}
	m.replaced[colrTag] = nil
	m.replaced[cpalTag] = nil
	parsed, cause := m.parse()
	if cause == nil {
		return parsed, nil
	}

	var dropped []string
	for _, tag := range m.loader.Tables() {
		if !slices.Contains(basicTables, tag.String()) {
			m.replaced[tag] = nil
			dropped = append(dropped, tag.String())
		}
	}
	m.lose(fmt.Errorf("it is drawn without its tables %s, because one is damaged: %w", strings.Join(dropped, ", "), cause))
	return m.parse()
}

// readableMaps returns a cmap table without the subtables that go-text cannot read. A font has several, and needs one.
func readableMaps(table []byte) []byte {
	const headerSize, recordSize = 4, 8
	be := binary.BigEndian
	if len(table) < headerSize || len(table) < headerSize+recordSize*int(be.Uint16(table[2:])) {
		return table
	}
	const mostMaps = 32 // real fonts have up to about six
	records := table[headerSize:][:recordSize*min(int(be.Uint16(table[2:])), mostMaps)]
	var kept []byte
	for record := range slices.Chunk(records, recordSize) {
		if checkMap(record, table) == nil {
			kept = append(kept, record...)
		}
	}
	be.PutUint16(table[2:], uint16(len(kept)/recordSize))
	copy(records, kept)
	return table
}

// checkMap returns the error that go-text finds in the subtable of one of a cmap table's records.
func checkMap(record, table []byte) (err error) {
	defer recoverDamage(&err)
	parsed, _, err := tables.ParseEncodingRecord(record, table)
	if _, ofVariants := parsed.Subtable.(tables.CmapSubtable14); err != nil || ofVariants { // such a subtable cannot stand alone
		return err
	}
	_, _, err = font.ProcessCmap(tables.Cmap{Records: []tables.EncodingRecord{parsed}}, tables.FPNone)
	return err
}

// mendProfile cuts a maxp table that cannot be read down to its number of glyphs, which is all of it that is used.
func (m *mending) mendProfile() {
	const shortVersion, shortSize = 0x5000, 6
	table := m.table(maxpTag)
	if _, _, err := tables.ParseMaxp(table); err != nil && len(table) >= shortSize {
		binary.BigEndian.PutUint32(table, shortVersion)
		m.replaced[maxpTag] = table[:shortSize]
	}
}

// recoverDamage is deferred around calls into go-text, which trusts some of a font's offsets and so may panic.
func recoverDamage(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%v", p)
	}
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

// withTables returns a font in which some tables are replaced, or removed by nil.
func withTables(loader *opentype.Loader, replaced map[opentype.Tag][]byte) (*opentype.Loader, error) {
	if len(replaced) == 0 {
		return loader, nil
	}
	var all []opentype.Table
	size := 0
	for _, tag := range loader.Tables() {
		content, found := replaced[tag]
		if found && content == nil {
			continue
		}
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
