package value

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file converts scalars to and from the text that the user edits on the inspector's page. A scalar is a value with no
// parts: a number, a bool, a string, an entity or the handle of an asset.

// scalarKind returns the [Node.Kind] of a scalar type, which chooses its editor on the page. It is empty for other types.
func scalarKind(t reflect.Type) string {
	switch kind := t.Kind(); {
	case isEntity(t):
		return "entity"
	case isHandle(t):
		return "asset"
	case kind == reflect.Bool:
		return "bool"
	case kind == reflect.String:
		return "string"
	case kind >= reflect.Int && kind <= reflect.Uintptr:
		return "integer"
	case kind >= reflect.Float32 && kind <= reflect.Complex128:
		return "float"
	}
	return ""
}

// format returns a scalar as the text that [parse] turns into the same bits, unless it is a NaN.
func format(v reflect.Value) string {
	switch {
	case isEntity(v.Type()):
		return entityIn(v).String()
	case isHandle(v.Type()):
		return pathIn(v)
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return formatFloat(v)
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	text := v.String()
	unprintable := !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
	if unprintable || strings.HasPrefix(text, `"`) { // parse reads a leading quote as the start of a literal
		return strconv.Quote(text)
	}
	return text
}

// formatFloat gives the shortest exact text, with an exponent only for a number that is very small or very large.
func formatFloat(v reflect.Value) string {
	x := v.Float()
	if size := math.Abs(x); size >= 1e-4 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', -1, v.Type().Bits())
	}
	return strconv.FormatFloat(x, 'g', -1, v.Type().Bits())
}

// parse reads a scalar or a colour of type t. Its errors are for the person who typed the text.
func parse(t reflect.Type, text string) (v reflect.Value, err error) {
	v = reflect.New(t).Elem()
	if t.Kind() != reflect.String {
		text = strings.TrimSpace(text)
	}
	switch {
	case isEntity(t):
		e, err := ParseEntity(text)
		v.Set(reflect.ValueOf(e).Convert(t))
		return v, err
	case isHandle(t):
		return v, parseHandle(v, text)
	case isColour(t):
		return v, parseColour(v, text)
	case v.CanInt():
		n, err := strconv.ParseInt(text, base(text), t.Bits())
		v.SetInt(n)
		if errors.Is(err, strconv.ErrSyntax) {
			return v, errors.New("must be a whole number")
		} else if err != nil {
			most := int64(math.MaxInt64) >> (64 - t.Bits())
			return v, fmt.Errorf("must be a whole number from %d to %d", -most-1, most)
		}
	case v.CanUint():
		n, err := strconv.ParseUint(text, base(text), t.Bits())
		v.SetUint(n)
		if err != nil {
			return v, fmt.Errorf("must be a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
		}
	case v.CanFloat():
		return v, parseFloat(v, text)
	case v.CanComplex():
		c, err := strconv.ParseComplex(text, t.Bits())
		v.SetComplex(c)
		if err != nil {
			return v, errors.New("must be a complex number, such as 1+2i")
		}
	case t.Kind() == reflect.Bool:
		v.SetBool(text == "true")
		if text != "true" && text != "false" {
			return v, errors.New("must be true or false")
		}
	case t.Kind() == reflect.String:
		if strings.HasPrefix(text, `"`) {
			if text, err = strconv.Unquote(text); err != nil {
				return v, errors.New(`text that begins with " must be a Go string literal`)
			}
		}
		v.SetString(text)
	default:
		return v, fmt.Errorf("a value of type %s cannot be typed in; edit its parts", Short(t.String()))
	}
	return v, nil
}

// base returns the base for strconv. It allows the prefixes 0x and 0b, but keeps 010 decimal.
func base(text string) int {
	if strings.ContainsAny(text, "xXbB") {
		return 0
	}
	return 10
}

func parseFloat(v reflect.Value, text string) error {
	size := v.Type().Bits()
	x, err := strconv.ParseFloat(text, size)
	v.SetFloat(x)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("is too large for a float%d", size)
	case err != nil:
		return errors.New("must be a number, such as -1.5 or 2e3")
	}
	return nil
}

// ParseEntity undoes [archetype.Entity.String]: "e7v1" has index 7 and version 1. Empty text and "e0" are no entity.
func ParseEntity(text string) (archetype.Entity, error) {
	if text == "" || text == "e0" {
		return archetype.Entity{}, nil
	}
	rest, prefixed := strings.CutPrefix(text, "e")
	first, second, _ := strings.Cut(rest, "v")
	index, indexErr := strconv.ParseUint(first, 10, 32)
	version, versionErr := strconv.ParseUint(second, 10, 32)
	if !prefixed || indexErr != nil || versionErr != nil || version < 1 || version > 1<<31 {
		return archetype.Entity{}, errors.New("must be an entity, such as e7v1, or e0 for none")
	}
	// An entity's number has the index in its low 32 bits, and above them the version, counted from 0.
	return storage.Numbered(int64(version-1)<<32 | int64(index)), nil
}

// Cut shortens text to about limit bytes, and marks the cut with an ellipsis.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}
