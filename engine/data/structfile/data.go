package structfile

import (
	"errors"
	"reflect"
	"strings"
)

// dialect is the rules by which a file is read.
type dialect struct {
	syntax string // "toml" or "json"

	// data is set for a data file. It may have names for enumerations and text for colours, and must give an array all
	// its tables. Settings files cannot have that last rule, since players have files that break it.
	data bool
}

// Data stores the values of a data file in *into, and then checks the result as [Check] does. The syntax is "toml" or
// "json", and the path is only for messages. After a mistake, *into may have some of the file's values.
func Data(syntax, path string, raw []byte, into any) error {
	d := dialect{syntax: syntax, data: true}
	var lines Lines
	var mistake *Error
	if syntax == "json" {
		lines, mistake = decodeJSON(raw, into, d)
	} else {
		lines, mistake = decode(raw, into, MaxKeys, d)
	}
	if mistake != nil {
		mistake.Path = path
		return mistake
	}

	err := d.check(into)
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		return lines.Locate(path, NameOf(syntax, into, invalid.Setting), invalid.Problem)
	}
	return err
}

// Check returns an [*InvalidError] for the first number in *value that is outside its limits. If there is none, it
// returns the result of the value's method Validate() error, if it has one.
func Check(value any) error { return dialect{syntax: "toml"}.check(value) }

func (d dialect) check(value any) error {
	if outside := d.outsideLimits(value, 1); len(outside) > 0 {
		return outside[0]
	}
	if validator, ok := value.(interface{ Validate() error }); ok {
		return validator.Validate()
	}
	return nil
}

// Locate returns the error for a setting whose value has a problem, as an [InvalidError] words it. If the file leaves
// the setting out, the error says what to add, and where.
func (l Lines) Locate(path, name, problem string) *Error {
	if name == "" {
		return &Error{Path: path, Message: "a setting " + problem}
	}
	located := &Error{Path: path, Line: l.first(name), Message: name + " " + problem}
	if located.Line > 0 {
		return located
	}

	holder := parentOf(name)
	for holder != "" && l[holder] == 0 {
		holder = parentOf(holder)
	}
	key := strings.TrimPrefix(name[len(holder):], ".")
	where := "at the top of the file"
	if holder != "" {
		located.Line = l[holder]
		where = "to " + holder + ", which begins on this line"
	}
	switch list, _, inList := strings.Cut(key, "["); {
	case !inList:
		located.Message += "; the file leaves it out, so add " + key + " " + where
	case list != "": // or else the file has the list, whose elements have no lines of their own
		located.Message += "; the file leaves it out, so add the list " + list + " " + where
	}
	return located
}

// first returns the first line that sets a setting or a part of it, or 0.
func (l Lines) first(name string) int {
	first := l[name]
	for other, line := range l {
		rest, ok := strings.CutPrefix(other, name)
		isPart := ok && strings.IndexAny(rest, ".[") == 0
		if isPart && (first == 0 || line < first) {
			first = line
		}
	}
	return first
}

// parentOf returns the dotted name of the table or the list that holds a setting.
func parentOf(name string) string { return name[:max(strings.LastIndexAny(name, ".["), 0)] }

// clearLists empties the lists that a file gives. The decoders would fill their old elements, and keep the other fields of those.
func (d dialect) clearLists(root reflect.Value, lines Lines) {
	given := map[string]bool{"": true}
	for name := range lines {
		for ; !given[name]; name = parentOf(name) { // in TOML, a table that is only implied has no line
			given[name] = true
		}
	}
	d.clearGiven(root, "", given)
}

func (d dialect) clearGiven(v reflect.Value, name string, given map[string]bool) {
	switch {
	case !given[name]:
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		v.SetZero()
	case v.Kind() == reflect.Pointer:
		d.clearGiven(v.Elem(), name, given)
	case v.Kind() == reflect.Struct:
		for _, f := range fieldsOf(v.Type(), d.syntax) {
			if member, err := v.FieldByIndexErr(f.Index); err == nil {
				d.clearGiven(member, join(name, f.name), given)
			}
		}
	}
}
