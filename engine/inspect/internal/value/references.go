package value

import (
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

func copier(redirect func(*archetype.Entity)) *deep.Copier {
	return &deep.Copier{Redirect: func(handle unsafe.Pointer) {
		if redirect != nil {
			redirect((*archetype.Entity)(handle)) // the only type that is tagged as a handle
		}
	}}
}

// MayRefer reports whether a value of type t can hold an entity.
func MayRefer(t reflect.Type) bool { return mayRefer(t, map[reflect.Type]bool{}) }

func mayRefer(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || opaque(t) {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return mayRefer(t.Key(), seen) || mayRefer(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return mayRefer(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if t == entityType || !transient(f) && mayRefer(f.Type, seen) {
				return true
			}
		}
	}
	return false
}

// Redirected returns a deep copy of v in which the entities that are keys of moved are replaced, and whether it held any.
// Transient fields of v itself are kept.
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

func keepTransient(to, from reflect.Value) {
	if to.Kind() != reflect.Struct {
		return
	}
	for i := range to.NumField() {
		if transient(to.Type().Field(i)) {
			field(to, i).Set(field(from, i))
		} else {
			keepTransient(field(to, i), field(from, i))
		}
	}
}

// Link returns the target of a component that is a link, and whether its owner dies with that.
func Link(v reflect.Value) (target archetype.Entity, despawns bool) {
	if i := LinkField(v.Type()); i >= 0 {
		return entityIn(field(v, i)), v.Type().Field(i).Tag.Get("colonnade") == "link,despawn"
	}
	return target, false
}

// LinkField returns the index of the field that makes t a link, or -1.
func LinkField(t reflect.Type) int {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if tag := t.Field(i).Tag.Get("colonnade"); tag == "link" || tag == "link,despawn" {
			return i
		}
	}
	return -1
}

func entityIn(v reflect.Value) archetype.Entity {
	e, _ := reflect.TypeAssert[archetype.Entity](v)
	return e
}
