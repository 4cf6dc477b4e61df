package structfile

import (
	"bytes"
	"reflect"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text converts a file to UTF-8 with LF line ends. It accepts UTF-8 and UTF-16, with or without a byte order mark.
func Text(raw []byte) ([]byte, error) {
	// TOML and JSON start with ASCII and have no NUL, so a zero byte among the first two means UTF-16 without a byte order mark.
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

// checkEncoding rejects a text that has a NUL, or that has invalid UTF-8 anywhere but in its comments.
func checkEncoding(text []byte) *Error {
	tolerated := utf8.Valid(text) || invalidOnlyInComments(text)
	for i, line := range bytes.Split(text, []byte("\n")) {
		hasNUL := bytes.IndexByte(line, 0) >= 0
		if hasNUL || !tolerated && !utf8.Valid(line) {
			return &Error{Line: i + 1, Message: "this is not UTF-8 or UTF-16 text; save the file as UTF-8"}
		}
	}
	return nil
}

// invalidOnlyInComments parses the text twice, with a different letter in place of the invalid
// bytes. If both give the same values, none of those bytes is part of a key or a value.
func invalidOnlyInComments(text []byte) bool {
	one, err := parse(bytes.ToValidUTF8(text, []byte("é")))
	other, _ := parse(bytes.ToValidUTF8(text, []byte("è")))
	return err == nil && reflect.DeepEqual(one, other)
}
