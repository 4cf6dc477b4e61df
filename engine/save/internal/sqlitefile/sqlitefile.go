// Package sqlitefile reads the rows of a SQLite database's tables from the file's bytes. It serves the builds that have
// no SQLite, which does not compile for js/wasm. It runs no SQL, uses no index and writes nothing.
//
// A database is a list of pages. Each table is a B-tree of pages, whose cells hold records; a record is the values of
// one row. Page 1 is the root of the schema, a table that has each other table's root page and CREATE statement.
//
// Any bytes are safe to read: a scan visits each page once at most, and checks every offset.
package sqlitefile

import (
	"bytes"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

const (
	magic      = "SQLite format 3\x00"
	headerSize = 100 // of the file; page 1 begins with it
	utf8Text   = 1   // the header's code for that encoding
)

// File is a database.
type File struct {
	ApplicationID, UserVersion int32

	data     []byte
	pageSize int
	usable   int              // the bytes of each page that are not reserved
	tables   map[string]table // by name, in lower case
}

type table struct {
	root   int64  // the number of its first page
	create string // its CREATE TABLE statement
}

// Is reports whether data begins as a database does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Open reads a database's header and schema. The File keeps data, and the blobs that it returns may be parts of it.
func Open(data []byte) (*File, error) {
	if !Is(data) || len(data) < headerSize {
		return nil, errors.New("its header is cut short")
	}
	f := &File{
		ApplicationID: int32(binary.BigEndian.Uint32(data[68:])),
		UserVersion:   int32(binary.BigEndian.Uint32(data[60:])),
		data:          data,
		pageSize:      int(binary.BigEndian.Uint16(data[16:])),
		tables:        map[string]table{},
	}
	if f.pageSize == 1 { // the largest size does not fit in its two bytes
		f.pageSize = 1 << 16
	}
	f.usable = f.pageSize - int(data[20])
	if bits.OnesCount(uint(f.pageSize)) != 1 || f.usable < 480 {
		return nil, fmt.Errorf("its pages have %d bytes", f.pageSize)
	}
	if encoding := binary.BigEndian.Uint32(data[56:]); encoding > utf8Text {
		return nil, errors.New("its text is not UTF-8")
	}

	err := f.walk(1, func(row []driver.Value) error {
		if len(row) < 5 || row[0] != driver.Value("table") {
			return nil
		}
		name, _ := row[1].(string)
		root, _ := row[3].(int64)
		create, _ := row[4].(string)
		f.tables[foldCase(name)] = table{root: root, create: create}
		return nil
	})
	return f, err
}

// Scan calls visit with the given columns of each row of a table, in the order of the table's key. A cell is nil, an
// int64, a float64, a string or a []byte. The slice is reused.
//
// A column is nil where it is the row's own ID, or was added after the row. A table WITHOUT ROWID must declare the columns of
// its key first, because its records begin with those.
func (f *File) Scan(name string, columns []string, visit func(cells []driver.Value) error) error {
	t, ok := f.tables[foldCase(name)]
	if !ok {
		return fmt.Errorf("the table %q is missing", name)
	}
	declared := columnsOf(t.create)
	places := make([]int, len(columns))
	for i, column := range columns {
		places[i] = slices.Index(declared, foldCase(column))
		if places[i] < 0 {
			return fmt.Errorf("the table %q has no column %q", name, column)
		}
	}

	cells := make([]driver.Value, len(columns))
	return f.walk(t.root, func(row []driver.Value) error {
		clear(cells)
		for i, place := range places {
			if place < len(row) {
				cells[i] = row[place]
			}
		}
		return visit(cells)
	})
}
