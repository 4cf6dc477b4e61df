// Package structfile reads a TOML or JSON file over a struct's defaults, and says where and why a file is wrong. Games
// do not need it: it is exported because package data and the launcher's settings share it.
//
// go-toml and encoding/json judge the syntax, and whether each value fits its setting. An outline of the file adds what
// they lack: the name and line of every setting, and a few checks.
package structfile

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/pelletier/go-toml/v2"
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

// Lines gives the line on which a file set each setting, by its dotted name, such as match.time.
type Lines map[string]int

// InvalidError is the error with which a game's validation rejects one setting.
type InvalidError struct {
	Setting any    // a pointer into the settings
	Problem string // follows the setting's name, as in "must be from 1 to 4, not 9"
}

func (e *InvalidError) Error() string { return e.Problem }

// TOML stores the values that a file gives in *into, and leaves the rest as they are. The path is only for messages.
// It refuses a file of over 1 MiB, or of more keys than keyLimit, which is usually [MaxKeys].
func TOML(path string, raw []byte, into any, keyLimit int) (Lines, error) {
	lines, mistake := decode(raw, into, keyLimit, dialect{syntax: "toml"})
	if mistake != nil {
		mistake.Path = path
		return nil, mistake
	}
	return lines, nil
}

// decode implements [TOML]. If it finds a mistake in a settings file, it leaves *into as it was.
func decode(raw []byte, into any, keyLimit int, d dialect) (Lines, *Error) {
	if len(raw) > maxSize {
		return nil, &Error{Message: fmt.Sprintf("a settings file may have at most %d MiB", maxSize>>20)}
	}
	text, err := Text(raw) // UTF-8 with LF line ends
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	if mistake := checkKeyCount(text, keyLimit); mistake != nil {
		return nil, mistake
	}
	if mistake := checkEncoding(text); mistake != nil {
		return nil, mistake
	}
	text = bytes.ToValidUTF8(text, []byte("?")) // checkEncoding has let invalid bytes pass only in comments

	root := reflect.TypeOf(into).Elem()
	if _, err := parse(text); err != nil {
		mistake := fromTOML("not valid TOML: ", err, text)
		mistake.Message += d.advise(text, mistake.Line, root) // adds what the setting on that line accepts, if known
		return nil, mistake
	}
	outline := newOutline(text, d)
	mistake := outline.walk(root)
	if mistake == nil && len(outline.replacements) > 0 {
		// Respelling can make one table of two, as with [a.b] and [A.b], which TOML forbids. Players' files must still open.
		replaced := replace(text, outline.replacements)
		if _, err := parse(replaced); err == nil || d.data {
			text = replaced
			outline = newOutline(text, d) // the columns have moved
			mistake = outline.walk(root)
		}
	}
	if mistake != nil {
		return nil, mistake
	}
	if d.data {
		d.clearLists(reflect.ValueOf(into), outline.lines)
	}

	// go-toml stores values as it goes, so decode into a scratch value first, and into the real one only if that succeeds.
	for _, target := range []any{reflect.New(root).Interface(), into} {
		err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(target)
		if err != nil {
			return nil, outline.explain(err)
		}
	}
	return outline.lines, nil
}

// parse reads any TOML document.
func parse(text []byte) (t map[string]any, err error) {
	err = toml.Unmarshal(text, &t)
	return t, err
}
