package structfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// This file turns go-toml's syntax errors into messages that help a player to mend a settings file.

// fromTOML restates an error of go-toml, with the line that it points at.
func fromTOML(prefix string, err error, text []byte) *Error {
	mistake := &Error{Message: prefix + problemOf(err)}
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return mistake
	}
	number, column := located.Position()
	mistake.Line = number
	line := bytes.Split(text, []byte("\n"))[number-1]

	// Word processors and web pages put these characters in, and they look right.
	fromColumn := line[min(column-1, len(line)):]
	if bytes.IndexAny(fromColumn, "\u00a0‘’“”") == 0 {
		mistake.Message = prefix + "a no-break space or a curly quote must be retyped as a plain one"
	}

	line = bytes.TrimSpace(line)
	if len(line) > 0 {
		mistake.Message += fmt.Sprintf(", in `%.60s`", line)
	}
	return mistake
}

// problemOf is the message of an error of go-toml, without that package's name.
func problemOf(err error) string { return strings.TrimPrefix(err.Error(), "toml: ") }

// advise returns a hint to append to a syntax error, such as "; speed must be a finite number". line is the error's
// line, and root is the type of the settings struct. The hint is "" unless the error is in the value of a known
// setting.
func (d dialect) advise(text []byte, line int, root reflect.Type) string {
	lines := bytes.SplitAfter(text, []byte("\n"))
	first, found := startOfStatement(lines, line)
	if !found {
		return ""
	}

	// Replace the broken value with 0, so that the text parses and a walk of it can find which setting the key names.
	key, _, assigns := bytes.Cut(lines[first], []byte("="))
	mended := slices.Concat(bytes.Join(lines[:first], nil), key, []byte("= 0"))
	if _, err := parse(mended); err != nil || !assigns {
		return ""
	}
	outline := newOutline(mended, d)
	_ = outline.walk(root) // the 0 need not suit the setting
	setting := outline.lastAssigned
	if outline.line != first+1 || setting.typ == nil || setting.typ.Kind() == reflect.Interface {
		return ""
	}

	advice := fmt.Sprintf("; %s must be %s", setting.name, d.allowed(setting.typ))
	if reflect.Zero(setting.typ).CanFloat() {
		advice += ", written like 0.5"
	}
	return advice
}

// startOfStatement returns the index of the line on which a broken statement begins, given the number of the
// line with the error. That is the nearest line before which the text is valid TOML.
func startOfStatement(lines [][]byte, errorLine int) (index int, found bool) {
	const longest = 32 // lines of one value
	for i := errorLine - 1; i >= max(errorLine-longest, 0); i-- {
		if _, err := parse(bytes.Join(lines[:i], nil)); err == nil {
			return i, true
		}
	}
	return 0, false
}
