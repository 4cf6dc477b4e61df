package archetype

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// variable is one named value that belongs to a world and to no entity.
type variable struct {
	name     string
	typ      reflect.Type
	value    unsafe.Pointer
	declared bool // a new run of the same program also has it, so a save may hold it
}

// Variable is how the engine keeps resources and events; games use engine.Resource. It returns the world's one
// value of the given name, which is zero until it is written. The value is part of hashes and snapshots. The
// pointer stays valid for the life of the world, across restores too.
func Variable[T any](in Scope, name string) *T {
	return (*T)(declareVariable("Variable", in, name, reflect.TypeFor[T](), true))
}

// ReadVariable is [Variable] for a scope that will not write through the pointer.
func ReadVariable[T any](in Scope, name string) *T {
	return (*T)(declareVariable("ReadVariable", in, name, reflect.TypeFor[T](), false))
}

// declareVariable implements Variable and ReadVariable. The result points to a value of type t.
func declareVariable(operation string, in Scope, name string, t reflect.Type, write bool) unsafe.Pointer {
	in.scope().declare(operation, name, write) // panics if the scope may not write, or its set-up is over
	return variableOf(in.scope(), name, t, write)
}

// variableOf finds or makes the named variable, and records for the scheduler that s reads it or writes it.
func variableOf(s *scope, name string, t reflect.Type, write bool) unsafe.Pointer {
	v := s.world.variable(name, t)
	if v.typ != t {
		misuse("Variable", t, fmt.Sprintf("%q already holds another type, %v", name, v.typ), "give each its own name")
	}
	if s.reproducible() { // every run of the program asks for the variable here
		v.declared = true
	}
	s.claim(claim{variable: v, write: write})
	return v.value
}

// findVariable returns the index at which the named variable is or belongs, and whether it is there.
func (w *World) findVariable(name string) (int, bool) {
	return slices.BinarySearchFunc(w.variables, name, func(v *variable, name string) int {
		return strings.Compare(v.name, name)
	})
}

// variable returns the variable of that name. If there is none, it makes one of type t.
func (w *World) variable(name string, t reflect.Type) *variable {
	i, found := w.findVariable(name)
	if !found {
		w.variables = slices.Insert(w.variables, i, &variable{name: name, typ: t, value: reflect.New(t).UnsafePointer()})
	}
	return w.variables[i]
}

func (v *variable) reflect() reflect.Value { return reflect.NewAt(v.typ, v.value).Elem() }
