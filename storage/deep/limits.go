package deep

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// Limits is the meaning of the tag `colonnade:"limits=1,100"`. It holds for every number in the field: the field itself,
// its elements, its map's values, what it points at, and its exported fields, at any depth.
type Limits struct {
	ends map[reflect.Type][2]reflect.Value // the least and the most, as values of each type of number in the field
}

// cutLimits splits a tag such as "added,limits=1,100" into "added" and "1,100".
func cutLimits(tag string) (rest, ends string, found bool) {
	if ends, found := strings.CutPrefix(tag, "limits="); found {
		return "", ends, true
	}
	return strings.Cut(tag, ",limits=")
}

// parseLimits reads the ends of a field of type t. Its error follows the field's name.
func parseLimits(text string, t reflect.Type) (*Limits, error) {
	texts := strings.Split(text, ",")
	if len(texts) != 2 {
		return nil, fmt.Errorf("has the limits %q, which are not two numbers with a comma between", text)
	}
	types := numberTypes(t, map[reflect.Type]bool{})
	if len(types) == 0 {
		return nil, fmt.Errorf("has limits, but its type %v has no numbers", t)
	}

	l := &Limits{ends: map[reflect.Type][2]reflect.Value{}}
	for _, number := range types {
		ends := [2]reflect.Value{reflect.New(number).Elem(), reflect.New(number).Elem()}
		for i, end := range ends {
			if !setNumber(end, strings.TrimSpace(texts[i])) {
				return nil, fmt.Errorf("has the limit %q, which is no finite number of type %v", texts[i], number)
			}
		}
		if !atMost(ends[0], ends[1]) {
			return nil, fmt.Errorf("has the limits %q, of which the first is above the second", text)
		}
		l.ends[number] = ends
	}
	return l, nil
}

// numberTypes lists the types of number that limits reach in t. It cannot ask Classify, which may be at work on t.
func numberTypes(t reflect.Type, seen map[reflect.Type]bool) (types []reflect.Type) {
	if seen[t] {
		return nil
	}
	seen[t] = true

	switch kind := t.Kind(); {
	case kind >= reflect.Int && kind <= reflect.Float64:
		return []reflect.Type{t}
	case kind == reflect.Array, kind == reflect.Slice, kind == reflect.Map, kind == reflect.Pointer:
		return numberTypes(t.Elem(), seen)
	case kind != reflect.Struct:
		return nil
	case t.NumField() == 3 && isBuffer(Field{StructField: t.Field(0)}, Field{StructField: t.Field(1)}, Field{StructField: t.Field(2)}):
		return numberTypes(t.Field(2).Type, seen)
	}
	for field := range t.Fields() {
		if field.IsExported() || field.Anonymous {
			types = append(types, numberTypes(field.Type, seen)...)
		}
	}
	return types
}

// setNumber stores a decimal number in v, and reports whether v can hold it. A whole number may be written as 1e6.
func setNumber(v reflect.Value, text string) bool {
	if v.CanFloat() {
		f, err := strconv.ParseFloat(text, v.Type().Bits()) // rounded as a file's value is, so that the end itself passes
		v.SetFloat(f)
		return err == nil && !math.IsNaN(f) && !math.IsInf(f, 0)
	}

	if f, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(f) < 1<<53 { // larger ones would lose digits
		text = strconv.FormatFloat(f, 'f', -1, 64)
	}
	if v.CanInt() {
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(n)
		return err == nil
	}
	n, err := strconv.ParseUint(text, 10, v.Type().Bits())
	v.SetUint(n)
	return err == nil
}

// atMost compares two numbers of one type. It is false if either is NaN.
func atMost(a, b reflect.Value) bool {
	switch {
	case a.CanInt():
		return a.Int() <= b.Int()
	case a.CanUint():
		return a.Uint() <= b.Uint()
	}
	return a.Float() <= b.Float()
}

// Check returns an error, such as "must be from 1 to 4, not 9", if one of the field's numbers is outside the limits.
func (l *Limits) Check(number reflect.Value) error {
	ends, ok := l.ends[number.Type()]
	if !ok || atMost(ends[0], number) && atMost(number, ends[1]) {
		return nil
	}
	return fmt.Errorf("must be from %v to %v, not %v", plain(ends[0]), plain(ends[1]), plain(number))
}

// plain returns a number without its type's methods. An enumeration's String may panic on a value outside the limits.
func plain(number reflect.Value) any {
	switch {
	case number.CanInt():
		return number.Int()
	case number.CanUint():
		return number.Uint()
	case number.Kind() == reflect.Float32:
		return float32(number.Float())
	}
	return number.Float()
}
