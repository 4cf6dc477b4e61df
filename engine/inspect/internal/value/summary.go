package value

import (
	"cmp"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file prints any value as one short line, for the inspector's lists. A scalar is a number, a bool, a string or an
// entity. An opaque type is one whose content the inspector does not show, so only its name is printed.

const maxSummary = 160 // bytes

// Summary returns a value in one short line, with its floats rounded. Its work is bounded, whatever the value's size.
func Summary(menus *choice.Menus, v reflect.Value) string {
	s := summary{menus: menus}
	s.add(v, 0)
	return Cut(s.String(), maxSummary)
}

// summary builds the text of a [Summary]. It stops visiting parts once the text is longer than maxSummary.
type summary struct {
	strings.Builder
	menus *choice.Menus
}

// add adds a value. A struct gets braces, except at depth 0.
func (s *summary) add(v reflect.Value, depth int) {
	v = content(v) // follow pointers and interfaces; a Buffer becomes a slice of its items
	entry, fields := match(s.menus.Of(v.Type()), v)
	name := entry.Name
	if name == "" {
		name = stringOf(v)
	}
	switch t := v.Type(); {
	case isForm(entry) && !Blank(fields.Type()):
		s.WriteString(name + " {")
		s.addFields(fields, depth+1)
		s.WriteByte('}')
	case name != "":
		s.WriteString(name)
	case isHandle(t):
		s.WriteString(cmp.Or(pathIn(v), "none"))
	case isColour(t):
		s.WriteString(formatColour(v))
	case v.CanFloat():
		s.WriteString(rounded(v.Float()))
	case t.Kind() == reflect.String:
		s.WriteString(strconv.Quote(Cut(v.String(), maxSummary)))
	case scalarKind(t) != "":
		s.WriteString(format(v))
	case opaque(t):
		s.WriteString(t.String())
	case t.Kind() == reflect.Map:
		s.WriteString(words.Count(v.Len(), "entry", "entries"))
	case t.Kind() == reflect.Struct && depth == 0:
		s.addFields(v, depth)
	case t.Kind() == reflect.Struct:
		s.WriteByte('{')
		s.addFields(v, depth)
		s.WriteByte('}')
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		s.WriteByte('[')
		for i := 0; i < v.Len() && s.Len() <= maxSummary; i++ {
			if i > 0 {
				s.WriteString(", ")
			}
			s.add(v.Index(i), depth+1)
		}
		s.WriteByte(']')
	default:
		s.WriteString("nil")
	}
}

// addFields adds a struct's fields, except those tagged transient, which are not simulated state. The fields of an embedded
// struct are listed as the outer struct's own, unless the engine treats the embedded type specially, as it does an entity,
// or data that the whole process shares.
func (s *summary) addFields(v reflect.Value, depth int) {
	first := true
	for _, f := range fieldsOf(v.Type()) {
		if f.Transient || s.Len() > maxSummary {
			continue
		}
		if !first {
			s.WriteString("  ")
		}
		first = false

		class := deep.Classify(f.Type)
		plainStruct := f.Type.Kind() == reflect.Struct && class.Kind == deep.Ordinary && !class.Shared
		shownWhole := isHandle(f.Type) || isColour(f.Type) || s.menus.Of(f.Type) != nil
		if f.Anonymous && plainStruct && !shownWhole {
			s.addFields(field(v, f), depth)
			continue
		}
		s.WriteString(f.Name)
		s.WriteByte(' ')
		s.add(field(v, f), depth+1)
	}
}

// rounded gives two decimal places, or two significant digits for a number that is very small or very large.
func rounded(x float64) string {
	if size := math.Abs(x); size >= 0.01 && size < 1e9 || size == 0 {
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return strconv.FormatFloat(x, 'g', 2, 64)
}
