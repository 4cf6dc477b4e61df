package save

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// This file maps a component's encoded value to the columns of its SQL table, and back. The schema describes the saved
// types, which are identified by their numbers in it. A cell is the value of one column in one row. A codec.Wire is a
// stream of encoded values: the same method, such as Uint, reads a value or appends one, as the Wire's Reading says.

// maxColumns bounds the columns of one component's table. A type with more parts is kept whole, in a single column.
const maxColumns = 500

// column is one column of a component's table, which holds one part of the encoded value.
type column struct {
	// An empty name stands for the padding byte of a struct with no fields, which gets no column in SQL.
	name   string
	kind   codec.Kind
	number int  // the number of the column's type in the schema
	shared bool // a string's cell may be an integer, which is the number of the object that holds the string
}

// columnsOf returns a column for each field of a saved type, with nested structs flattened.
// The names that it chooses are part of the file format.
func columnsOf(schema codec.Schema, number int) []column {
	var columns []column
	names := nameSet{"slot": true, "ordinal": true, "entity": true} // the key columns, which every component's table has
	var add func(path string, number int)                           // path is the field's name so far, such as "Size.X"
	add = func(path string, number int) {
		t := &schema[number]
		switch {
		case t.Kind != codec.Struct:
			columns = append(columns, column{name: names.claim(cmp.Or(path, "value")), kind: t.Kind, number: number})
		case len(t.Fields) == 0:
			columns = append(columns, column{})
		case path != "":
			path += "."
		}
		for i := 0; i < len(t.Fields) && len(columns) <= maxColumns; i++ {
			add(clip(path+t.Fields[i].Name), t.Fields[i].Type)
		}
	}
	add("", number)
	if len(columns) > maxColumns {
		return []column{{name: "value", kind: codec.Struct, number: number}}
	}
	return columns
}

// namesOf returns the names of the columns that exist in SQL.
func namesOf(columns []column) (names []string) {
	for _, c := range columns {
		if c.name != "" {
			names = append(names, c.name)
		}
	}
	return names
}

// clip makes any name fit for a table or a column: short, valid UTF-8, and with no NUL.
func clip(name string) string {
	const most = 200
	name = name[:min(len(name), most)]
	name = strings.ToValidUTF8(name, "_")
	return strings.ReplaceAll(name, "\x00", "_")
}

// nameSet holds names in lower case, since SQLite ignores case when it compares them.
type nameSet map[string]bool

// claim adds a name to the set, and returns it. If the name is there already, it gets a number, as in X_2.
func (set nameSet) claim(name string) string {
	unique := name
	for n := 2; set[foldCase(unique)]; n++ {
		unique = name + "_" + strconv.Itoa(n)
	}
	set[foldCase(unique)] = true
	return unique
}

// foldCase folds only ASCII, as SQLite does.
func foldCase(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			r += 'a' - 'A'
		}
		return r
	}, name)
}

// qualifier matches the import path and the dot before a type's name.
var qualifier = regexp.MustCompile(`[\w./~-]+\.`)

// tableName is a component's name without its packages, and with "_" in front if SQLite or the save format
// reserves that name.
func tableName(component string) string {
	name := clip(cmp.Or(qualifier.ReplaceAllString(component, ""), component))
	folded := foldCase(name)
	reserved := func(prefix string) bool { return strings.HasPrefix(folded, prefix) }
	if reserved("sqlite_") || reserved("colonnade_") || reserved("pragma_") || folded == "sqlite" { // numbering "sqlite" would give the reserved prefix
		return "_" + name
	}
	return name
}

// unsignedCell returns u as an integer, or as decimal text if SQLite's signed integers cannot hold it.
func unsignedCell(u uint64) any {
	if u > math.MaxInt64 {
		return strconv.FormatUint(u, 10)
	}
	return int64(u)
}

// cell reads this column's part of a value from w, and returns it as SQLite will hold it. Columns have no
// declared type, so SQLite converts nothing, and keeps −0.
func (c column) cell(schema codec.Schema, w *codec.Wire) any {
	switch c.kind {
	case codec.Bool, codec.Uint, codec.Entity:
		var u uint64
		w.Uint(&u)
		return unsignedCell(u)
	case codec.Int:
		var i int64
		w.Int(&i)
		return i
	case codec.String:
		if number, shared := w.TakeShared(); shared {
			return int64(number)
		}
		var s string
		w.String(&s)
		if isText(s) {
			return s
		}
		return []byte(s)
	default:
	}

	// A float becomes a real. Anything else stays as its encoded bytes, and so does a NaN, which SQLite would turn into NULL.
	raw := schema.Skip(w, c.number) // the bytes of one value of that type
	f := math.NaN()
	if c.kind == codec.Float32 && w.Err == nil {
		f = float64(math.Float32frombits(binary.LittleEndian.Uint32(raw)))
	} else if c.kind == codec.Float64 && w.Err == nil {
		f = math.Float64frombits(binary.LittleEndian.Uint64(raw))
	}
	if math.IsNaN(f) {
		return raw
	}
	return f
}

// put is the reverse of cell: it encodes what SQLite holds, and appends it to w. It fails if that does not suit the column.
func (c column) put(schema codec.Schema, w *codec.Wire, cell any) error {
	unsigned := c.kind == codec.Bool || c.kind == codec.Uint || c.kind == codec.Entity
	switch v := cell.(type) {
	case int64:
		switch {
		case c.kind == codec.Int:
			w.Int(&v)
			return nil
		case unsigned && v >= 0:
			w.Uint(new(uint64(v)))
			return nil
		case c.kind == codec.String && c.shared && v >= 0 && v <= math.MaxInt32:
			w.PutShared(int(v))
			return nil
		}
		if c.putFloat(w, float64(v)) { // somebody who edits a float may write 3 for 3.0
			return nil
		}
	case float64:
		if c.putFloat(w, v) {
			return nil
		}
	case string:
		if c.kind == codec.String {
			w.String(&v)
			return nil
		}
		if u, err := strconv.ParseUint(v, 10, 64); err == nil && unsigned {
			w.Uint(&u)
			return nil
		}
	case []byte:
		if c.kind == codec.String {
			w.Bytes(&v)
			return nil
		}
		// Any other blob is encoded already. It must hold exactly one value of the column's type.
		whole := codec.Wire{Data: v, Reading: true}
		schema.Skip(&whole, c.number)
		if whole.End() == nil {
			w.Data = append(w.Data, v...)
			return nil
		}
	}
	return fmt.Errorf("the column %q holds %.40q, which is not of its type", c.name, fmt.Sprint(cell))
}

// putFloat encodes f if the column holds floats, and reports whether it does.
func (c column) putFloat(w *codec.Wire, f float64) bool {
	switch c.kind {
	case codec.Float32:
		w.Fixed32(new(math.Float32bits(float32(f))))
	case codec.Float64:
		w.Fixed64(new(math.Float64bits(f)))
	default:
		return false
	}
	return true
}
