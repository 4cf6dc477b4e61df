package value

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file finds and rewrites the entity IDs inside values. A link is a component with a field that is tagged as referring
// to another entity, its target. A transient field is one tagged as not being simulated state, and deep copies omit it.

// copier returns a copier that calls redirect, which may be nil, on each entity.
func copier(redirect func(*archetype.Entity)) *deep.Copier {
	return &deep.Copier{Redirect: func(handle unsafe.Pointer) {
		if redirect != nil {
			redirect((*archetype.Entity)(handle)) // a handle is deep's word for an ID, and Entity is the engine's only one
		}
	}}
}

// MayRefer reports whether a value of type t can hold an entity.
func MayRefer(t reflect.Type) bool { return mayRefer(t, map[reflect.Type]bool{}) }

func mayRefer(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || opaque(t) { // the inspector never looks inside an opaque type
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return mayRefer(t.Key(), seen) || mayRefer(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice:
		return mayRefer(t.Elem(), seen)
	case reflect.Array:
		return t.Len() > 0 && mayRefer(t.Elem(), seen)
	case reflect.Struct:
		refers := func(f deep.Field) bool { return !f.Transient && mayRefer(f.Type, seen) }
		return isEntity(t) || slices.ContainsFunc(fieldsOf(t), refers)
	}
	return false
}

// Redirected returns a deep copy of v in which each entity that is a key of moved is replaced by its value there. It also
// reports whether any entity was replaced. If so, the copy keeps the transient fields of v, except those behind pointers or
// in collections.
func Redirected(v reflect.Value, moved map[archetype.Entity]archetype.Entity) (own reflect.Value, changed bool) {
	own = Clone(v, func(e *archetype.Entity) {
		if to, ok := moved[*e]; ok {
			*e = to
			changed = true
		}
	})
	if changed {
		keepTransient(own, v)
	}
	return own, changed
}

// keepTransient copies the transient fields of a struct, and of the structs among its fields.
func keepTransient(to, from reflect.Value) {
	for _, f := range fieldsOf(to.Type()) {
		if f.Transient {
			field(to, f).Set(field(from, f))
		} else {
			keepTransient(field(to, f), field(from, f))
		}
	}
}

// Link returns the target of a component that is a link, and whether the component's entity dies with the target.
func Link(v reflect.Value) (target archetype.Entity, despawns bool) {
	for _, f := range fieldsOf(v.Type()) {
		if f.Link {
			return entityIn(field(v, f)), f.Despawns
		}
	}
	return target, false
}

// LinkField returns the index of the field that makes t a link, or -1.
func LinkField(t reflect.Type) int {
	for _, f := range fieldsOf(t) {
		if f.Link {
			return f.Index[0]
		}
	}
	return -1
}

// entityIn returns the entity that v holds. Its type may be one that is defined from Entity.
func entityIn(v reflect.Value) archetype.Entity {
	e, _ := reflect.TypeAssert[archetype.Entity](v.Convert(entityType))
	return e
}
