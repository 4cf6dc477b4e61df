package deep

import (
	"reflect"
	"strings"
)

// Name returns t's import path and name, which label it in hashes and saves unless it is given another.
// Package main is "main" in its tests too, so they can read what the program wrote.
func Name(t reflect.Type) string {
	name := t.String()
	if t.PkgPath() != "" {
		name = t.PkgPath() + "." + t.Name()
	}
	if path := mainPath(t, map[reflect.Type]bool{}); path != "" {
		name = strings.ReplaceAll(name, path+".", "main.")
	}
	return name
}

// mainPath returns the import path of package main, if t is made of any of its types. Reflection
// cannot list a generic type's arguments, so they are sought among its parts.
func mainPath(t reflect.Type, seen map[reflect.Type]bool) string {
	if t.PkgPath() != "" && strings.HasPrefix(t.String(), "main.") {
		return t.PkgPath()
	}
	if seen[t] || t.Name() != "" && !strings.Contains(t.Name(), "[") {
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
