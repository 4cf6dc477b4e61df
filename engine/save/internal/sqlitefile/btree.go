package sqlitefile

import (
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The kinds of page. A table with row IDs has its records in leaves only. A table WITHOUT ROWID is laid out as an
// index, whose interior pages hold records too.
const (
	indexInterior = 2
	tableInterior = 5
	indexLeaf     = 10
	tableLeaf     = 13
)

// These limits are SQLite's.
const (
	maxDepth   = 20 // of a B-tree
	maxColumns = 32767
)

var errShort = errors.New("a row runs past the end of its page")

// walker visits the rows of one B-tree.
type walker struct {
	*File
	visit func(row []driver.Value) error
	seen  []bool // by page number
	row   []driver.Value
	room  int // the bytes of records that the file could still hold; cells that overlap would exceed it
}

func (f *File) walk(root int64, visit func(row []driver.Value) error) error {
	w := walker{File: f, visit: visit, seen: make([]bool, len(f.data)/f.pageSize+1), room: len(f.data)}
	return w.tree(root, maxDepth)
}

// page returns the usable bytes of a page that has not been read before.
func (w *walker) page(number int64) ([]byte, error) {
	if number < 1 || number >= int64(len(w.seen)) {
		return nil, fmt.Errorf("page %d is missing, as when a file is truncated", number)
	}
	if w.seen[number] {
		return nil, fmt.Errorf("page %d is used twice", number)
	}
	w.seen[number] = true
	start := int(number-1) * w.pageSize
	return w.data[start : start+w.usable], nil
}

// pageNumber reads the number of a page from the start of data.
func pageNumber(data []byte) int64 { return int64(binary.BigEndian.Uint32(data)) }

// tree visits the rows in and below a page.
func (w *walker) tree(number int64, depth int) error {
	page, err := w.page(number)
	if err != nil {
		return err
	}
	header := page
	if number == 1 {
		header = page[headerSize:]
	}
	kind := header[0]
	interior := kind == indexInterior || kind == tableInterior
	offsets := header[8:]
	if interior {
		offsets = header[12:] // after the number of the last child
	}
	count := int(binary.BigEndian.Uint16(header[3:]))
	if depth == 0 || 2*count > len(offsets) || !interior && kind != indexLeaf && kind != tableLeaf {
		return fmt.Errorf("page %d is not part of a table", number)
	}

	for i := range count {
		offset := int(binary.BigEndian.Uint16(offsets[2*i:]))
		if offset+4 > len(page) { // no cell is shorter
			return errShort
		}
		if err := w.cell(kind, page[offset:], depth); err != nil {
			return err
		}
	}
	if interior {
		return w.tree(pageNumber(header[8:]), depth-1)
	}
	return nil
}

// cell visits the rows of a cell's child page, if it has one, and then its own row, if it has one.
func (w *walker) cell(kind byte, cell []byte, depth int) error {
	if kind == indexInterior || kind == tableInterior {
		err := w.tree(pageNumber(cell), depth-1)
		if err != nil || kind == tableInterior {
			return err
		}
		cell = cell[4:]
	}

	size, cell := varint(cell)
	if kind == tableLeaf {
		_, cell = varint(cell) // the row's ID
	}
	if cell == nil || size > uint64(w.room) {
		return errShort
	}
	w.room -= int(size)
	record, err := w.payload(kind, cell, int(size))
	if err != nil {
		return err
	}
	w.row, err = appendValues(w.row[:0], record)
	if err != nil {
		return err
	}
	return w.visit(w.row)
}

// payload returns a cell's record. What does not fit in the cell is in a chain of overflow pages.
func (w *walker) payload(kind byte, cell []byte, size int) ([]byte, error) {
	local := w.localSize(kind, size)
	if local == size && size <= len(cell) {
		return cell[:size], nil
	}
	if local+4 > len(cell) {
		return nil, errShort
	}

	record := append(make([]byte, 0, size), cell[:local]...)
	next := pageNumber(cell[local:])
	for len(record) < size {
		page, err := w.page(next)
		if err != nil {
			return nil, err
		}
		next = pageNumber(page)
		rest := page[4:]
		record = append(record, rest[:min(len(rest), size-len(record))]...)
	}
	return record, nil
}

// localSize returns how many bytes of a record are in its cell. The formulas are part of SQLite's file format.
func (f *File) localSize(kind byte, size int) int {
	most := (f.usable-12)*64/255 - 23
	if kind == tableLeaf {
		most = f.usable - 35
	}
	if size <= most {
		return size
	}
	least := (f.usable-12)*32/255 - 23
	filling := least + (size-least)%(f.usable-4) // leaves the last overflow page full
	if filling <= most {
		return filling
	}
	return least
}

// varint reads one of SQLite's integers: big-endian, in up to eight bytes of seven bits and a ninth of eight.
// rest is nil if data ends first.
func varint(data []byte) (value uint64, rest []byte) {
	for i, b := range data {
		if i == 8 {
			return value<<8 | uint64(b), data[i+1:]
		}
		value = value<<7 | uint64(b&0x7f)
		if b < 0x80 {
			return value, data[i+1:]
		}
	}
	return 0, nil
}

// The codes of the types in a record's header. Codes 1 to 6 are integers of several sizes. From firstBlob on, an even
// code is a blob and an odd one is text, and the code also gives the length.
const (
	nullCode  = 0
	floatCode = 7
	zeroCode  = 8
	oneCode   = 9
	firstBlob = 12
)

var fixedSizes = [firstBlob]uint64{0, 1, 2, 3, 4, 6, 8, 8}

// appendValues decodes a record: the size of its header, a code for each value, and the values.
func appendValues(row []driver.Value, record []byte) ([]driver.Value, error) {
	size, rest := varint(record)
	start := len(record) - len(rest)
	if rest == nil || size < uint64(start) || size > uint64(len(record)) {
		return nil, errShort
	}
	codes := record[start:size]
	body := record[size:]

	for len(codes) > 0 {
		if len(row) == maxColumns { // a null takes one byte in the file, and sixteen here
			return nil, fmt.Errorf("a row has over %d columns", maxColumns)
		}
		var code uint64
		code, codes = varint(codes)
		length := (code - firstBlob) / 2
		if code < firstBlob {
			length = fixedSizes[code]
		}
		if codes == nil || length > uint64(len(body)) {
			return nil, errShort
		}
		row = append(row, valueOf(code, body[:length:length]))
		body = body[length:]
	}
	return row, nil
}

func valueOf(code uint64, data []byte) driver.Value {
	switch {
	case code >= firstBlob && code%2 == 0:
		return data
	case code >= firstBlob:
		return string(data)
	case code == floatCode:
		return math.Float64frombits(binary.BigEndian.Uint64(data))
	case code == zeroCode || code == oneCode:
		return int64(code - zeroCode)
	case code == nullCode || len(data) == 0: // the second is a reserved code
		return nil
	}
	n := int64(int8(data[0]))
	for _, b := range data[1:] {
		n = n<<8 | int64(b)
	}
	return n
}
