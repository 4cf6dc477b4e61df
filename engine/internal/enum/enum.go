// Package enum finds the values of an enumeration by the names that its String method gives, for maps and data files.
package enum

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	counted   = 256 // every value below this is asked for its name; from there on, only single bits are
	maxListed = 40
)

// Names holds the names of one type's values.
type Names struct {
	values map[string]int64 // by folded name
	names  map[int64]string
	listed []string // for messages, in the order of their values
}

// known maps a reflect.Type to its *Names.
var known sync.Map

// Of returns the names of t, or nil unless t is an integer type whose String method names some value.
func Of(t reflect.Type) *Names {
	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr
	if !isInteger || t == reflect.TypeFor[time.Duration]() || !reflect.PointerTo(t).Implements(reflect.TypeFor[fmt.Stringer]()) {
		return nil
	}
	names, ok := known.Load(t)
	if !ok {
		names = collect(t)
		known.Store(t, names)
	}
	return names.(*Names)
}

func collect(t reflect.Type) *Names {
	const unnamed = 113 // fits every type, and is unlikely to have a name
	fallback, _ := nameOf(t, unnamed)

	all := &Names{values: map[string]int64{}, names: map[int64]string{}}
	for n := int64(0); n >= 0; n = next(n) {
		name, ok := nameOf(t, n)
		if _, taken := all.values[Fold(name)]; !ok || taken {
			continue
		}
		all.values[Fold(name)] = n

		// A name such as "Kind(7)" stands for the lack of one, and a name such as "fire|ice" follows from others.
		digits := strconv.FormatInt(n, 10)
		isFallback := strings.Contains(name, digits) && strings.Replace(fallback, strconv.Itoa(unnamed), digits, 1) == name
		isFallback = isFallback || name == fallback && n != unnamed // such as "unknown"
		if !isFallback && !strings.ContainsAny(name, "|,+") {
			all.names[n] = name
			all.listed = append(all.listed, name)
		}
	}
	if len(all.values) == 0 {
		return nil
	}
	return all
}

// next returns the value to try after n. It is negative after the last.
func next(n int64) int64 {
	if n < counted {
		return n + 1
	}
	return n * 2
}

// nameOf returns the name of the value n, if t can hold that and has a name for it.
func nameOf(t reflect.Type, n int64) (name string, ok bool) {
	v := reflect.ValueOf(n).Convert(t)
	if v.Convert(reflect.TypeFor[int64]()).Int() != n {
		return "", false
	}
	pointer := reflect.New(t)
	pointer.Elem().Set(v)

	defer func() { _ = recover() }() // a String method may index a list of names, and panic beyond its end
	name = pointer.Interface().(fmt.Stringer).String()
	return name, name != ""
}

// Parse returns the value of a name. Several names, which commas separate, have their bits combined, and none gives 0.
func (all *Names) Parse(text string) (sum int64, err error) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		value, ok := all.values[Fold(name)]
		if !ok {
			return 0, fmt.Errorf("unknown name %.60q; the names are %v", strings.TrimSpace(name), all)
		}
		sum |= value
	}
	return sum, nil
}

// MayBeFlags is false if the named values count up without a gap to 3 or beyond, as those of a plain iota do. Combining
// two of them could then give an unrelated third.
func (all *Names) MayBeFlags() bool {
	values := slices.Sorted(maps.Keys(all.names))
	if len(values) < 3 {
		return true
	}
	first := values[0]
	last := values[len(values)-1]
	return last < 3 || last-first >= int64(len(values))
}

// Name returns the name of a value, or else its number.
func (all *Names) Name(value int64) string {
	if name, ok := all.names[value]; ok {
		return name
	}
	return strconv.FormatInt(value, 10)
}

// String lists the names, for a message.
func (all *Names) String() string {
	switch {
	case len(all.listed) == 0:
		return "those that the type's String method gives"
	case len(all.listed) > maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(all.listed[:maxListed], ", "), len(all.listed)-maxListed)
	}
	return strings.Join(all.listed, ", ")
}

// Fold gives one form to the spellings of a name that differ only in letter case, underscores, hyphens and spaces.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
