//go:build !js

package reload

import (
	"fmt"
	"path"
	"reflect"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file lets an edited setting take effect, although the game has copied it into a resource that is carried over.
//
// A default is the value that a field of a resource, or of a system's local, has before Startup. If the new program has
// another default than the one that stored the world, and the world still has the old one, the field gets the new one.

// defaults lists the fields. A list or a map counts as one.
type defaults []field

type field struct {
	name   string        // such as "resource main.Rules.Speed"
	live   reflect.Value // in the simulation
	value  reflect.Value // a copy of the default
	plan   *deep.Plan
	digest string // of the default
}

// defaultsOf copies the defaults of an app whose systems have been set up, and have not run.
func defaultsOf(app *engine.App) (all defaults) {
	for name, value := range archetype.DynamicOf(app.Sim()).Variables() {
		if strings.HasPrefix(name, "resource ") || strings.HasPrefix(name, "local ") {
			all = all.appendFields(name, value)
		}
	}
	return all
}

// appendFields adds an addressable value, or the fields of a struct. It leaves out what cannot be copied, which cannot
// be carried either, and whatever holds entities, since the IDs of a new app mean nothing in the old world.
func (d defaults) appendFields(name string, live reflect.Value) defaults {
	class := deep.Classify(live.Type())
	if live.Kind() == reflect.Struct && class.Kind == deep.Ordinary {
		for _, f := range class.Fields {
			if !f.Transient {
				// This is the field itself, without the mark that forbids setting one that is not exported.
				inner := reflect.NewAt(f.Type, live.FieldByIndex(f.Index).Addr().UnsafePointer()).Elem()
				d = d.appendFields(name+"."+f.Name, inner)
			}
		}
		return d
	}

	plan, err := deep.For(live.Type())
	if err != nil || mayHoldEntities(live.Type(), map[reflect.Type]bool{}) {
		return d
	}
	f := field{name: name, live: live, value: reflect.New(live.Type()).Elem(), plan: plan}
	if f.copy(f.value, live) != nil {
		return d
	}
	f.digest = f.digestOf(f.value)
	return append(d, f)
}

func mayHoldEntities(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	class := deep.Classify(t)
	switch t.Kind() {
	case reflect.Map:
		return mayHoldEntities(t.Key(), seen) || mayHoldEntities(t.Elem(), seen)
	case reflect.Array, reflect.Slice, reflect.Pointer:
		return mayHoldEntities(t.Elem(), seen)
	default:
		for _, f := range class.Fields {
			if !f.Transient && mayHoldEntities(f.Type, seen) {
				return true
			}
		}
		return class.Kind == deep.Entity || t.Kind() == reflect.Interface
	}
}

// copy overwrites one value of the field's type with another. Both must be addressable.
func (f *field) copy(to, from reflect.Value) error {
	return new(deep.Copier).Copy(f.plan, to.Addr().UnsafePointer(), from.Addr().UnsafePointer(), 1) // the plan is of that type
}

// digestOf returns a text that is the same for equal values, in any program. A number is spelt out, so that it still
// matches after a change of its type.
func (f *field) digestOf(value reflect.Value) string {
	switch {
	case value.CanInt():
		return fmt.Sprint(value.Int())
	case value.CanUint():
		return fmt.Sprint(value.Uint())
	case value.CanFloat():
		return fmt.Sprint(value.Float())
	}
	var hasher deep.Hasher
	_ = hasher.Values(f.plan, value.Addr().UnsafePointer(), 1) // the plan is of its type, and only an interface can fail
	return fmt.Sprintf("#%x", hasher.Sum())
}

// digests returns the digest of each default, by the field's name.
func (d defaults) digests() map[string]string {
	byName := map[string]string{}
	for _, f := range d {
		byName[f.name] = f.digest
	}
	return byName
}

// applyEdits is called after a world has been restored, with the digests of the program that stored it. Of the fields
// whose defaults have been edited since, it returns those that it has set, and those that it has left as the game had them.
func (d defaults) applyEdits(earlier map[string]string) (applied, kept []string) {
	for _, f := range d {
		old, existed := earlier[f.name]
		if !existed || old == f.digest {
			continue
		}
		name := path.Base(strings.TrimPrefix(f.name, "resource ")) // without the import path
		switch f.digestOf(f.live) {
		case f.digest:
		case old:
			_ = f.copy(f.live, f.value) // that value has been copied before
			applied = append(applied, name)
		default:
			kept = append(kept, name)
		}
	}
	return applied, kept
}
