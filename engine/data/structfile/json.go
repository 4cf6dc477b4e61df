package structfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// maxJSONDepth limits the nesting of a recursive type, whose dotted names grow with the depth.
const maxJSONDepth = 100

// decodeJSON reads a JSON file of up to 16 MiB. Of a list's elements, only the lists and objects have lines of their own.
func decodeJSON(raw []byte, into any, d dialect) (Lines, *Error) {
	if len(raw) > maxJSONSize {
		return nil, &Error{Message: fmt.Sprintf("a JSON file may have at most %d MiB", maxJSONSize>>20)}
	}
	text, err := Text(raw)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	o := &jsonOutline{dialect: d, text: text, decoder: json.NewDecoder(bytes.NewReader(text)), lines: Lines{}, line: 1}
	if mistake := o.checkSyntax(); mistake != nil {
		return nil, mistake
	}
	root := reflect.ValueOf(into).Elem()
	if mistake := o.value(place{typ: pointee(root.Type())}, 0); mistake != nil {
		return nil, mistake
	}

	d.clearLists(root, o.lines)
	if err := json.Unmarshal(replace(text, o.replacements), into); err != nil {
		return nil, &Error{Message: strings.TrimPrefix(err.Error(), "json: ")} // such as a map's key that is no number
	}
	return o.lines, nil
}

// jsonOutline is [outline] for JSON. It finds what encoding/json would refuse without a line, and also refuses a key
// that is given twice, and a list of the wrong length for an array.
type jsonOutline struct {
	dialect
	text         []byte
	decoder      *json.Decoder
	lines        Lines
	offset, line int // how far the lines have been counted
	raw          json.RawMessage
	replacements []replacement
}

func (o *jsonOutline) errorf(format string, args ...any) *Error {
	return &Error{Line: o.line, Message: fmt.Sprintf(format, args...)}
}

func (o *jsonOutline) advanceTo(offset int) {
	o.line += bytes.Count(o.text[o.offset:offset], []byte("\n"))
	o.offset = offset
}

// checkSyntax finds the first mistake that does not depend on the type. After it, the decoder's calls cannot fail.
func (o *jsonOutline) checkSyntax() *Error {
	if !utf8.Valid(o.text) || bytes.IndexByte(o.text, 0) >= 0 {
		return checkEncoding(o.text)
	}
	err := json.Unmarshal(o.text, new(json.RawMessage))
	if located, ok := errors.AsType[*json.SyntaxError](err); ok {
		o.advanceTo(max(int(located.Offset)-1, 0))
		return o.errorf("not valid JSON: %v", err)
	}
	return nil
}

// peek moves to the next token, and returns its first byte.
func (o *jsonOutline) peek() byte {
	rest := bytes.TrimLeft(o.text[o.decoder.InputOffset():], " \t\n:,")
	o.advanceTo(len(o.text) - len(rest))
	return rest[0]
}

// mismatch returns the error for a value of the wrong kind.
func (o *jsonOutline) mismatch(at place, got string) *Error {
	wanted := strings.ReplaceAll(o.allowed(at.typ), "a table", "an object")
	got, _, _ = strings.Cut(got, "\n")
	return o.errorf("%s must be %s, not %.60s", cmp.Or(at.name, "the file"), wanted, got)
}

// opens reports whether a value that begins with a byte is a list or an object whose members the outline must visit.
func opens(t reflect.Type, first byte) bool {
	if first != '{' && first != '[' || t.Kind() == reflect.Interface || readsJSON(t) {
		return false
	}
	return first == '{' && isTable(t) || first == '[' && isList(t)
}

func readsJSON(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
}

// value checks the next value against its type.
func (o *jsonOutline) value(at place, depth int) *Error {
	first := o.peek()
	o.lines[at.name] = o.line
	switch {
	case !opens(at.typ, first):
		return o.explain(at, o.leaf(reflect.New(at.typ).Interface(), o.isSpelled(at.typ)))
	case depth == maxJSONDepth:
		return o.errorf("lists and objects may be nested at most %d deep", maxJSONDepth)
	}

	_, _ = o.decoder.Token()                    // the opening bracket
	defer func() { _, _ = o.decoder.Token() }() // the closing one
	if first == '{' {
		return o.members(at, depth+1)
	}
	return o.elements(at, depth+1)
}

// leaf has encoding/json store the next value in a scratch variable. spelled is whether the variable's type isSpelled.
func (o *jsonOutline) leaf(scratch any, spelled bool) error {
	_ = o.decoder.Decode(&o.raw)
	if o.raw[0] == 'n' && reflect.TypeOf(scratch).Elem().Kind() == reflect.Array {
		return &json.UnmarshalTypeError{} // null would leave it full of zeros
	}
	var text string
	if spelled && o.raw[0] == '"' && json.Unmarshal(o.raw, &text) == nil {
		if plain, ok := o.plainly(reflect.TypeOf(scratch).Elem(), text); ok {
			o.noteReplacement(plain)
			return nil
		}
	}
	return json.Unmarshal(o.raw, scratch)
}

// noteReplacement has the token that was just read replaced. peek has found its start.
func (o *jsonOutline) noteReplacement(text string) {
	o.replacements = append(o.replacements, replacement{from: o.offset, to: int(o.decoder.InputOffset()), text: text})
}

// explain restates the error of the latest leaf, if it had one.
func (o *jsonOutline) explain(at place, err error) *Error {
	_, wrongKind := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil:
		return nil
	case wrongKind && !readsJSON(at.typ):
		return o.mismatch(at, string(o.raw))
	}
	return o.errorf("%s: %v", at.name, err)
}

func (o *jsonOutline) members(table place, depth int) *Error {
	for o.decoder.More() {
		o.peek()
		token, _ := o.decoder.Token()
		key, _ := token.(string)
		at, err := o.member(table, key)
		if err != nil {
			return o.errorf("%v", err)
		}
		if first, ok := o.lines[at.name]; ok {
			return o.errorf("%s is already set on line %d", at.name, first)
		}
		if mistake := o.value(at, depth); mistake != nil {
			return mistake
		}
	}
	return nil
}

// member finds the key that was just read.
func (o *jsonOutline) member(table place, key string) (place, error) {
	if table.typ.Kind() == reflect.Struct {
		return fieldOf(table, key, "json")
	}
	if reader, ok := textual(table.typ.Key()); ok {
		if err := reader.UnmarshalText([]byte(key)); err != nil {
			return table, fmt.Errorf("%s: %w", table.name, err)
		}
	}
	plain, err := o.plainKey(table, key)
	if err != nil {
		return table, err
	}
	if plain != key {
		o.noteReplacement(`"` + plain + `"`)
	}
	return place{name: o.entryName(table.name, table.typ.Key(), plain), typ: pointee(table.typ.Elem())}, nil
}

func (o *jsonOutline) elements(list place, depth int) *Error {
	typ := pointee(list.typ.Elem())
	scratch := reflect.New(typ).Interface()
	spelled := o.isSpelled(typ)
	n := 0
	for ; o.decoder.More(); n++ {
		if opens(typ, o.peek()) {
			if mistake := o.value(item(list, n), depth); mistake != nil {
				return mistake
			}
		} else if err := o.leaf(scratch, spelled); err != nil { // a long list of numbers would be slow if each got a name
			return o.explain(item(list, n), err)
		}
	}
	if list.typ.Kind() == reflect.Array && n != list.typ.Len() {
		return o.mismatch(list, fmt.Sprintf("a list of %d", n))
	}
	return nil
}
