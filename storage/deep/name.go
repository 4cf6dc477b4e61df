package deep

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"strings"
)

// Name returns t's import path and name, which label it in hashes and saves unless it is registered under another.
// Under go test, package main has a full import path. Name calls it "main" there too, so that tests can read what the program wrote.
func Name(t reflect.Type) string {
	name := qualified(t)
	if own := mainPath(t, map[reflect.Type]bool{}); own != "" && own != "main" {
		// Among a generic type's arguments, the dots in a path's last element are escaped.
		folder, last := path.Split(own)
		escaped := folder + strings.ReplaceAll(last, ".", "%2e")
		// This matches the path only where a type's name can begin, and not as the end of a longer path.
		whole := regexp.MustCompile(`(^|[][*,( ])(` + regexp.QuoteMeta(own) + "|" + regexp.QuoteMeta(escaped) + `)\.`)
		name = whole.ReplaceAllString(name, "${1}main.")
	}
	return name
}

// qualified spells a type with full import paths, in its elements too, so that renaming T also renames []T.
func qualified(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t.PkgPath() != "":
		return t.PkgPath() + "." + t.Name()
	case kind == reflect.Pointer:
		return "*" + qualified(t.Elem())
	case kind == reflect.Slice:
		return "[]" + qualified(t.Elem())
	case kind == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), qualified(t.Elem()))
	case kind == reflect.Map:
		return "map[" + qualified(t.Key()) + "]" + qualified(t.Elem())
	default:
		return t.String()
	}
}

// mainPath returns the import path of package main if t mentions a type from there, or else "".
// Reflection cannot list a generic type's arguments, so it looks for them in the type's fields and elements.
func mainPath(t reflect.Type, seen map[reflect.Type]bool) string {
	if t.PkgPath() != "" && strings.HasPrefix(t.String(), "main.") {
		return t.PkgPath()
	}
	namedAndNotGeneric := t.Name() != "" && !strings.Contains(t.Name(), "[")
	if seen[t] || namedAndNotGeneric {
		return ""
	}
	seen[t] = true

	var parts []reflect.Type
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type)
		}
	case reflect.Map:
		parts = append(parts, t.Key(), t.Elem())
	case reflect.Array, reflect.Slice, reflect.Pointer:
		parts = append(parts, t.Elem())
	default:
	}
	for _, part := range parts {
		if path := mainPath(part, seen); path != "" {
			return path
		}
	}
	return ""
}
