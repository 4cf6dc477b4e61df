package structfile

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// outline walks a valid TOML document beside the type that it will be stored in, and notes the name and
// the position of each setting. Only go-toml's parser, in its package unstable, gives positions.
//
// The walk stops at a key or a list that has no place in the type. go-toml would refuse those too, but it
// names a key in an inline table without that table, and puts a list within a list on line 1.
//
// It also refuses what go-toml accepts: nan and inf, a list of the wrong length for an array, a bare number
// for a setting that is written as text (for a keyboard key, 4 would be taken as code 4, which is A), a setting
// given twice in different letter case, and a [table] for a list of [[tables]]. A setting is written as text
// if its type has an UnmarshalText method, which is what the function textual tests.
type outline struct {
	dialect
	parser unstable.Parser

	lines   Lines               // the line of each setting, by its dotted name
	scalars map[position]scalar // so that explain can tell which setting an error of go-toml points at

	tables     map[string]*tableList // the lists of [[tables]], by their dotted names
	tableOrder []*tableList          // the same, in the file's order

	replacements []replacement

	// How far the walk has come: its offset in the text, that offset's line, and where the line starts.
	offset, line, lineStart int

	lastAssigned place // the setting of the latest key = value pair; zero if that key names no setting
}

// place is a setting, or a table of settings: its dotted name, such as match.time, and its Go type.
type place struct {
	name string
	typ  reflect.Type
}

// position is a line and a column in bytes, both from 1, as go-toml's errors give them.
type position struct{ line, column int }

// scalar is a value that is neither a list nor a table.
type scalar struct {
	place
	written string // as in the file, up to the end of its first line
	quoted  bool
}

func newOutline(text []byte, d dialect) *outline {
	o := &outline{dialect: d, lines: Lines{}, scalars: map[position]scalar{}, tables: map[string]*tableList{}, line: 1}
	o.parser.Reset(text)
	return o
}

// explain restates an error from go-toml's decoder in the file's terms, where go-toml uses Go's.
func (o *outline) explain(err error) *Error {
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := located.Position()
		if value, ok := o.scalars[position{line: line, column: column}]; ok {
			o.line = line
			if _, isText := textual(value.typ); isText && value.quoted {
				return o.errorf("%s: %s", value.name, problemOf(err)) // the setting's own type has refused the text
			}
			return o.mismatch(value.place, value.written)
		}
	}
	return fromTOML("", err, o.parser.Data())
}

func (o *outline) errorf(format string, args ...any) *Error {
	return &Error{Line: o.line, Message: fmt.Sprintf(format, args...)}
}

// mismatch returns the error for a value of the wrong kind. It says what the setting's type allows, and what the file has.
func (o *outline) mismatch(at place, got string) *Error {
	return o.errorf("%s must be %s, not %.60s", at.name, o.allowed(at.typ), got)
}

// walk goes through the whole document, up to its first mistake.
func (o *outline) walk(root reflect.Type) (mistake *Error) {
	top := place{typ: root}
	table := top
	for mistake == nil && o.parser.NextExpression() {
		node := o.parser.Expression()
		if node.Kind == unstable.KeyValue {
			mistake = o.keyValue(table, node)
		} else {
			table, mistake = o.header(top, node)
		}
	}
	if mistake != nil {
		return mistake
	}
	return o.checkArrays()
}

// advanceTo counts lines up to a node. A list has no position of its own, and leaves the line as it is.
func (o *outline) advanceTo(node *unstable.Node) {
	for ; o.offset < int(node.Raw.Offset); o.offset++ {
		if o.parser.Data()[o.offset] == '\n' {
			o.line++
			o.lineStart = o.offset + 1
		}
	}
}

// header enters a [table] or a [[table]].
func (o *outline) header(top place, node *unstable.Node) (place, *Error) {
	at, key, mistake := o.follow(top, node.Key())
	if mistake != nil {
		return at, mistake
	}
	if list := o.lastListIn(key); list != nil {
		list.respell(key)
	}
	o.noteKey(key)
	if node.Kind == unstable.ArrayTable {
		if mistake := o.beginTable(at, key); mistake != nil {
			return at, mistake
		}
		at = o.latestTable(at)
	}
	if !isTable(at.typ) {
		return at, o.mismatch(at, "a table")
	}
	o.lines[at.name] = o.line
	return at, nil
}

// keyPart is one part of a dotted key.
type keyPart struct {
	name string         // the dotted name of the place that it leads to
	raw  unstable.Range // where it is in the file
	text string         // how the decoder is to see it
}

// follow walks a dotted key down from a table.
func (o *outline) follow(at place, nodes unstable.Iterator) (_ place, key []keyPart, mistake *Error) {
	for mistake == nil && nodes.Next() {
		node := nodes.Node()
		o.advanceTo(node)
		table := o.latestTable(at)
		plain, err := o.plainKey(table, string(node.Data))
		if err != nil {
			return table, nil, o.errorf("%v", err)
		}
		at, mistake = o.member(table, plain)

		part := keyPart{name: at.name, raw: node.Raw, text: string(o.parser.Raw(node.Raw))}
		if plain != string(node.Data) {
			part.text = plain
		}
		key = append(key, part)
	}
	return at, key, mistake
}

// noteKey notes a replacement for each part of a key that the decoder is to see otherwise than the file has it.
func (o *outline) noteKey(key []keyPart) {
	for _, part := range key {
		if part.text != string(o.parser.Raw(part.raw)) {
			o.noteReplacement(part.raw, part.text)
		}
	}
}

// member finds one key in a table. The place that it returns has the type behind any pointers.
func (o *outline) member(table place, key string) (place, *Error) {
	switch {
	case !isTable(table.typ):
		return table, o.mismatch(table, "a table")
	case table.typ.Kind() == reflect.Interface:
		return place{name: join(table.name, key), typ: table.typ}, nil
	case table.typ.Kind() == reflect.Map:
		if mistake := o.checkText(table.name, table.typ.Key(), []byte(key)); mistake != nil {
			return table, mistake // go-toml's error would have no line
		}
		return place{name: o.entryName(table.name, table.typ.Key(), key), typ: pointee(table.typ.Elem())}, nil
	}

	at, err := fieldOf(table, key, "toml")
	if err != nil {
		return table, o.errorf("%v", err)
	}
	return at, nil
}

// checkText returns an error if type t has an UnmarshalText method, and that method rejects text.
func (o *outline) checkText(name string, t reflect.Type, text []byte) *Error {
	if reader, ok := textual(t); ok {
		if err := reader.UnmarshalText(text); err != nil {
			return o.errorf("%s: %v", name, err)
		}
	}
	return nil
}

func (o *outline) keyValue(table place, node *unstable.Node) *Error {
	at, key, mistake := o.follow(table, node.Key())
	if mistake != nil {
		o.lastAssigned = place{}
		return mistake
	}
	o.lastAssigned = at

	// TOML has refused plain repeats, but names here match in any letter case.
	if first, ok := o.lines[at.name]; ok {
		return o.errorf("%s is already set on line %d", at.name, first)
	}
	if list := o.lastListIn(key); list != nil && o.data {
		return o.errorf("%s is already set on line %d", list.name, o.lines[element(list.name, 0)])
	}
	o.noteKey(key)
	return o.value(at, node.Value())
}

// value notes a setting's line, and checks its value against its type.
func (o *outline) value(at place, node *unstable.Node) *Error {
	o.advanceTo(node)
	o.lines[at.name] = o.line
	switch {
	case at.typ.Kind() == reflect.Interface:
		return nil // it takes anything
	case node.Kind == unstable.Array:
		return o.list(at, node)
	case node.Kind == unstable.InlineTable:
		return o.inlineTable(at, node)
	}
	return o.scalar(at, node)
}

func (o *outline) inlineTable(at place, node *unstable.Node) *Error {
	if !isTable(at.typ) {
		return o.mismatch(at, "a table")
	}
	for members := node.Children(); members.Next(); {
		if mistake := o.keyValue(at, members.Node()); mistake != nil {
			return mistake
		}
	}
	return nil
}

func (o *outline) list(at place, node *unstable.Node) *Error {
	if !isList(at.typ) {
		return o.mismatch(at, "a list")
	}
	n := 0
	for items := node.Children(); items.Next(); n++ {
		if mistake := o.value(item(at, n), items.Node()); mistake != nil {
			return mistake
		}
	}
	if at.typ.Kind() == reflect.Array && n != at.typ.Len() {
		return o.mismatch(at, fmt.Sprintf("a list of %d", n))
	}
	return nil
}

// scalar notes a value for [outline.explain], and refuses only those that go-toml would wrongly take.
func (o *outline) scalar(at place, node *unstable.Node) *Error {
	written, _, _ := strings.Cut(string(o.parser.Raw(node.Raw)), "\n")
	quoted := node.Kind == unstable.String
	o.scalars[position{line: o.line, column: o.offset - o.lineStart + 1}] = scalar{place: at, written: written, quoted: quoted}

	_, isText := textual(at.typ)
	bare := node.Kind == unstable.Integer || node.Kind == unstable.Float || node.Kind == unstable.Bool
	notFinite := node.Kind == unstable.Float && (strings.HasSuffix(written, "nan") || strings.HasSuffix(written, "inf"))
	switch {
	case isText && bare, notFinite:
		return o.mismatch(at, written)
	case quoted && o.isSpelled(at.typ):
		plain, ok := o.plainly(at.typ, string(node.Data))
		if !ok || len(written) < int(node.Raw.Length) { // replacing several lines would change the numbers of the rest
			return o.mismatch(at, written)
		}
		o.noteReplacement(node.Raw, plain)
	case quoted && at.typ.Kind() == reflect.String:
		return o.checkText(at.name, at.typ, node.Data) // go-toml stores a string without calling UnmarshalText
	}
	return nil
}

func (o *outline) noteReplacement(raw unstable.Range, text string) {
	from := int(raw.Offset)
	o.replacements = append(o.replacements, replacement{from: from, to: from + int(raw.Length), text: text})
}

// item is the place of a list's element.
func item(list place, i int) place {
	if list.typ.Kind() == reflect.Interface {
		return place{name: element(list.name, i), typ: list.typ}
	}
	return place{name: element(list.name, i), typ: pointee(list.typ.Elem())}
}

func isList(t reflect.Type) bool { return isContainer(t, reflect.Slice, reflect.Array) }

func isTable(t reflect.Type) bool { return isContainer(t, reflect.Struct, reflect.Map) }

// isContainer reports whether t is of one of two kinds, or is an interface, and is not written as text.
func isContainer(t reflect.Type, one, other reflect.Kind) bool {
	_, isText := textual(t)
	return !isText && (t.Kind() == one || t.Kind() == other || t.Kind() == reflect.Interface)
}
