// Package settings reads a TOML file over a game's defaults, and says where and
// why a file is wrong.
//
// go-toml parses the file and stores the values. Before it stores any, the file
// is checked against the settings' Go type, because go-toml describes mistakes
// in Go's terms and lets some through: it takes a bare number for a key name,
// drops the surplus of a list, and accepts NaN.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a mistake in the contents of a settings file.
type Error struct {
	Path    string
	Line    int // 0 when no one line is at fault
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message)
}

// Lines gives the line on which a file set each setting, by its dotted name.
type Lines map[string]int

// Decode stores the values that a file gives in *into, and leaves the rest as they are.
// Into is a pointer to a struct, and the path is only for messages.
func Decode(path string, raw []byte, into any) (Lines, error) {
	lines, mistake := decode(raw, into, maxKeys)
	if mistake != nil {
		mistake.Path = path
		return nil, mistake
	}
	return lines, nil
}

// Write prints settings as a file that [Decode] reads back.
func Write(w io.Writer, settings any) error {
	return toml.NewEncoder(w).Encode(settings)
}

func decode(raw []byte, into any, keyLimit int) (Lines, *Error) {
	if len(raw) > MaxSize {
		return nil, &Error{Message: fmt.Sprintf("a settings file may have at most %d MiB", MaxSize>>20)}
	}
	text, err := plainText(raw)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	if mistake := checkKeyCount(text, keyLimit); mistake != nil {
		return nil, mistake
	}
	if mistake := checkEncoding(text); mistake != nil {
		return nil, mistake
	}
	text = bytes.ToValidUTF8(text, []byte("?"))
	if _, err := parse(text); err != nil {
		mistake := fromTOML("not valid TOML: ", err, text)
		mistake.Message += advise(text, mistake.Line, reflect.TypeOf(into).Elem())
		return nil, mistake
	}
	c := newChecker(text)
	if mistake := c.document(reflect.TypeOf(into).Elem()); mistake != nil {
		return nil, mistake
	}
	if err := toml.Unmarshal(text, into); err != nil {
		return nil, fromTOML("", err, text)
	}
	return c.lines, nil
}

// plainText turns what editors save into UTF-8 with LF line ends.
func plainText(raw []byte) ([]byte, error) {
	// TOML starts with ASCII and has no NUL, so a zero byte shows UTF-16 that lacks a mark.
	var unmarked transform.Transformer = transform.Nop
	switch bytes.IndexByte(raw[:min(2, len(raw))], 0) {
	case 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case 1:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked), raw)
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), err
}

func checkEncoding(text []byte) *Error {
	// An older code page does no harm in comments, which are where no stand-in for its letters shows.
	harmless := false
	if !utf8.Valid(text) {
		one, err := parse(bytes.ToValidUTF8(text, []byte("é")))
		other, _ := parse(bytes.ToValidUTF8(text, []byte("è")))
		harmless = err == nil && reflect.DeepEqual(one, other)
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		if !harmless && !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return &Error{Line: i + 1, Message: "this is not UTF-8 or UTF-16 text; save the file as UTF-8"}
		}
	}
	return nil
}

func parse(text []byte) (t table, err error) {
	err = toml.Unmarshal(text, &t)
	return t, err
}

// advise says what is allowed in the setting, if there is one, that a syntax error on a line is part of.
func advise(text []byte, line int, root reflect.Type) string {
	const longest = 32 // lines of one value
	lines := bytes.SplitAfter(text, []byte("\n"))
	for first := line - 1; first >= max(line-longest, 0); first-- {
		before := bytes.Join(lines[:first], nil)
		if _, err := parse(before); err != nil {
			continue
		}
		// The broken statement starts here. Any sound value leads the checker to its setting.
		key, _, assigns := bytes.Cut(lines[first], []byte("="))
		mended := slices.Concat(before, key, []byte("= 0"))
		if _, err := parse(mended); err != nil || !assigns {
			break
		}
		c := newChecker(mended)
		_ = c.document(root) // that 0 may not fit
		at := c.assigned
		if c.line != first+1 || at.typ == nil || at.typ.Kind() == reflect.Interface {
			break
		}
		advice := fmt.Sprintf("; %s must be %s", at.name, allowed(at.typ))
		if reflect.Zero(at.typ).CanFloat() {
			advice += ", written like 0.5"
		}
		return advice
	}
	return ""
}

// fromTOML restates an error of go-toml, with the line that it points at.
func fromTOML(prefix string, err error, text []byte) *Error {
	mistake := &Error{Message: prefix + strings.TrimPrefix(err.Error(), "toml: ")}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		var column int
		mistake.Line, column = located.Position()
		line := bytes.Split(text, []byte("\n"))[mistake.Line-1]
		// Word processors and web pages put these in, and they look right.
		if at := line[min(column-1, len(line)):]; bytes.IndexAny(at, "\u00a0‘’“”") == 0 {
			mistake.Message = prefix + "a no-break space or a curly quote must be retyped as a plain one"
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			mistake.Message += fmt.Sprintf(", in `%.60s`", line)
		}
	}
	return mistake
}
