// Package fontfile builds font files for tests, out of the tables of real ones.
package fontfile

import (
	"encoding/binary"
	"maps"
	"slices"
)

// Pack returns values of fixed size, or slices of them, as a font stores them.
func Pack(values ...any) (data []byte) {
	for _, value := range values {
		var err error
		if data, err = binary.Append(data, binary.BigEndian, value); err != nil {
			panic(err)
		}
	}
	return data
}

// Tables returns copies of the tables of a font that is not a collection, by their tags.
func Tables(font []byte) map[string][]byte {
	tables := map[string][]byte{}
	for record := range slices.Chunk(font[12:][:16*binary.BigEndian.Uint16(font[4:])], 16) {
		start := binary.BigEndian.Uint32(record[8:])
		tables[string(record[:4])] = slices.Clone(font[start:][:binary.BigEndian.Uint32(record[12:])])
	}
	return tables
}

// With returns a font with some tables added or replaced. A nil table is removed.
func With(font []byte, changes map[string][]byte) []byte {
	tables := Tables(font)
	maps.Copy(tables, changes)
	maps.DeleteFunc(tables, func(_ string, table []byte) bool { return table == nil })
	return appendFace(nil, tables, 4)
}

// Collection returns a collection of fonts, with no padding between the tables.
func Collection(fonts ...[]byte) []byte {
	file := Pack([]byte("ttcf"), uint32(1<<16), uint32(len(fonts)), make([]uint32, len(fonts)), byte(0))
	for i, font := range fonts {
		binary.BigEndian.PutUint32(file[12+4*i:], uint32(len(file)))
		file = appendFace(file, Tables(font), 1)
	}
	return file
}

// appendFace appends a table directory and its tables, each at a multiple of alignment.
func appendFace(file []byte, tables map[string][]byte, alignment int) []byte {
	file = append(file, Pack(uint32(1<<16), uint16(len(tables)), [3]uint16{})...)
	records := len(file)
	file = append(file, make([]byte, 16*len(tables))...)
	for i, tag := range slices.Sorted(maps.Keys(tables)) {
		for len(file)%alignment != 0 {
			file = append(file, 0)
		}
		copy(file[records+16*i:], Pack([]byte(tag), uint32(0), uint32(len(file)), uint32(len(tables[tag]))))
		file = append(file, tables[tag]...)
	}
	return file
}

// Lookup is a lookup of one subtable.
type Lookup struct {
	Type     uint16
	Subtable []uint16
}

// Layout returns a GSUB or GPOS table with one feature, for Latin, which applies the first of the lookups.
func Layout(feature string, lookups ...Lookup) []byte {
	scripts := Pack(uint16(1), []byte("latn"), []uint16{8, 4, 0, 0, 0xffff, 1, 0})
	features := Pack(uint16(1), []byte(feature), []uint16{8, 0, 1, 0})
	offsets := []uint16{uint16(len(lookups))}
	var bodies []byte
	for _, lookup := range lookups {
		offsets = append(offsets, uint16(2+2*len(lookups)+len(bodies)))
		bodies = append(bodies, Pack([]uint16{lookup.Type, 0, 1, 8}, lookup.Subtable)...)
	}
	const header = 10
	return Pack([]uint16{1, 0, header, uint16(header + len(scripts)), uint16(header + len(scripts) + len(features))},
		scripts, features, offsets, bodies)
}

// Variable returns a TrueType font with a "wght" axis from 400 to 900. Over that range every glyph's advance grows
// by some design units, and its outline stays.
func Variable(font []byte, growth int16) []byte {
	const one = 1 << 14
	return With(font, map[string][]byte{
		"fvar": Pack([]uint16{1, 0, 16, 2, 1, 20, 0, 8}, []byte("wght"), []uint32{400 << 16, 400 << 16, 900 << 16}, []uint16{0, 256}),
		"HVAR": Pack(
			[]uint16{1, 0}, []uint32{26, 20, 0, 0},
			[]uint16{0, 1, 0},                            // every glyph has the first delta
			uint16(1), uint32(12), uint16(1), uint32(22), // the store
			[]uint16{1, 1, 0, one, one},  // its region
			[]uint16{1, 1, 1, 0}, growth, // its delta
		),
	})
}
