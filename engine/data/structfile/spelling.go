package structfile

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"reflect"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/enum"
)

// A data file may spell an enumeration by its name, and a colour as "#rrggbb". The decoders know neither, so the outline
// notes how each such text is written plainly, and the decoder is given a copy of the file with those replacements.
//
// render.Color could not simply have a method UnmarshalText: settings files, kept files and JSON results hold colours as
// tables, which encoding/json and the outline refuse for a type with that method.

// replacement is a part of a file, by its offsets, and the text to put there. Neither has a line end.
type replacement struct {
	from, to int
	text     string
}

// replace applies replacements that are in the order of the text.
func replace(text []byte, replacements []replacement) (result []byte) {
	done := 0
	for _, r := range replacements {
		result = append(append(result, text[done:r.from]...), r.text...)
		done = r.to
	}
	return append(result, text[done:]...)
}

// maySpell reports whether a file may have spellings for t. A type that reads its own text keeps doing so.
func (d dialect) maySpell(t reflect.Type) bool {
	if !d.data {
		return false
	}
	_, isText := textual(t)
	return !isText && (d.syntax != "json" || !readsJSON(t))
}

// namesOf returns the names that a file may use for values of t, or nil.
func (d dialect) namesOf(t reflect.Type) *enum.Names {
	if names := enum.Of(t); names != nil && d.maySpell(t) {
		return names
	}
	return nil
}

// isColour reports whether t has the fields of render.Color, which this package cannot import. color.RGBA has them too,
// but its alpha is premultiplied.
func (d dialect) isColour(t reflect.Type) bool {
	return t.ConvertibleTo(reflect.TypeFor[color.NRGBA]()) && t != reflect.TypeFor[color.RGBA]() &&
		len(fieldsOf(t, d.syntax)) == 4 && d.maySpell(t)
}

// isSpelled reports whether a file may have a text for t that the decoder could not read.
func (d dialect) isSpelled(t reflect.Type) bool { return d.namesOf(t) != nil || d.isColour(t) }

// plainly returns what the decoder needs in place of a text, for a type that isSpelled. It is false if the text is no such value.
func (d dialect) plainly(t reflect.Type, text string) (string, bool) {
	if names := d.namesOf(t); names != nil {
		value, err := names.Parse(text)
		isSet := strings.Contains(text, ",")
		return strconv.FormatInt(value, 10), err == nil && strings.Trim(text, ",") != "" && (!isSet || names.MayBeFlags())
	}

	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 6 {
		digits += "ff"
	}
	channels, err := hex.DecodeString(digits)
	if !marked || err != nil || len(channels) != 4 {
		return "", false
	}
	if digits == "00000000" && t != reflect.TypeFor[color.NRGBA]() {
		channels[2] = 1 // the zero render.Color means that none was chosen, and is often drawn white
	}
	format := "%q=%d"
	if d.syntax == "json" {
		format = "%q:%d"
	}
	var members []string
	for i, f := range fieldsOf(t, d.syntax) {
		members = append(members, fmt.Sprintf(format, f.name, channels[i]))
	}
	return "{" + strings.Join(members, ",") + "}", true
}

// plainKey returns the number that a map's key stands for, if the key is a name. Any other key is returned as it is.
func (d dialect) plainKey(table place, key string) (string, error) {
	if table.typ.Kind() != reflect.Map || d.namesOf(table.typ.Key()) == nil {
		return key, nil
	}
	if _, err := strconv.ParseInt(key, 10, 64); err == nil {
		return key, nil
	}
	number, ok := d.plainly(table.typ.Key(), key)
	if !ok {
		return "", fmt.Errorf("unknown key %.60q; [%s] allows %v", key, table.name, d.namesOf(table.typ.Key()))
	}
	return number, nil
}

// entryName returns the dotted name of a map's entry, given its plain key and the type of that.
func (d dialect) entryName(table string, t reflect.Type, key string) string {
	if number, err := strconv.ParseInt(key, 10, 64); err == nil && d.namesOf(t) != nil {
		key = d.namesOf(t).Name(number)
	}
	if d.syntax == "json" && (key == "" || strings.ContainsAny(key, `."[`)) { // so that no two places have one name
		key = strconv.Quote(key)
	}
	return join(table, key)
}
