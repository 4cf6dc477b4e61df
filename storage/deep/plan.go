// Package deep is what snapshots and hashes are built on; games do not need it.
// It copies and hashes values of any type, by one plan for each type. Plans follow
// [Classify], which says what a type and its tags mean to the whole engine.
//
// Unexported fields are included and padding is not. Floats count by their bits,
// maps regardless of their order, and pointers, slices and interfaces by their
// content. Cycles are followed once. A field tagged `colonnade:"transient"` is
// not hashed, and is zero in a copy. Functions, channels and unsafe pointers
// have no content, so a type that reaches one has no plan.
//
// Every unsafe.Pointer passed in must point to values of the plan's type.
package deep

import (
	"fmt"
	"reflect"
	"sync"
)

// Plan lists the parts of one type.
type Plan struct {
	typ      reflect.Type
	name     string
	size     uintptr
	pointers bool
	steps    []step
	shallow  bool // assignment is a whole copy
	cyclic   bool // a value may lead into a cycle
	cloning  bool
}

type stepKind uint8

const (
	plainBytes stepKind = iota
	text
	zone     // a *time.Location, which package time compares by address
	interned // a unique.Handle, likewise
	transient
	handle // an entity, in a plan for cloning
	array
	pointer
	slice
	table // a map
	boxed // an interface
)

// A step is one part of a value. Nested structs are flattened into their parent.
type step struct {
	kind      stepKind
	offset    uintptr
	size      uintptr
	typ       reflect.Type
	key, elem *Plan
}

// Each maps a reflect.Type to its *Plan, which never changes once it is stored.
var exactPlans, clonePlans sync.Map

// For returns t's plan, or an error that names the field that cannot be copied.
func For(t reflect.Type) (*Plan, error) { return planFor(t, false) }

// ForCloning returns a plan for [Copier] alone, by which it finds every handle: a
// struct whose first field is tagged `colonnade:"handle"`. Functions, channels and
// unsafe pointers are shared with the original, so every type has such a plan. So are
// a [reflect.Type], and a struct whose first field is tagged `colonnade:"shared"`.
func ForCloning(t reflect.Type) *Plan {
	p, _ := planFor(t, true)
	return p
}

func planFor(t reflect.Type, cloning bool) (*Plan, error) {
	plans := &exactPlans
	if cloning {
		plans = &clonePlans
	}
	if known, ok := plans.Load(t); ok {
		return known.(*Plan), nil
	}
	b := builder{plans: map[reflect.Type]*Plan{}, cloning: cloning}
	p, err := b.plan(t, t.String())
	if err != nil {
		return nil, err
	}
	for _, m := range b.keys {
		if m.plan.cyclic && !cloning {
			return nil, refuse(m.path, "a map whose keys hold interfaces or recursive types, which have no repeatable order")
		}
	}
	plans.Store(t, p)
	return p, nil
}

type builder struct {
	plans   map[reflect.Type]*Plan
	keys    []mapKey
	cloning bool
}

type mapKey struct {
	plan *Plan
	path string
}

func (b *builder) plan(t reflect.Type, path string) (*Plan, error) {
	if p, ok := b.plans[t]; ok {
		return p, nil
	}
	// Whoever meets this plan before it is finished has found a cycle.
	p := &Plan{typ: t, name: Name(t), size: t.Size(), pointers: HasPointers(t), cyclic: true, cloning: b.cloning}
	b.plans[t] = p
	if err := b.add(p, t, 0, path); err != nil {
		return nil, err
	}
	shallow := true
	cyclic := false
	for _, s := range p.steps {
		shallow = shallow && (s.kind <= interned || s.kind == array && s.elem.shallow)
		cyclic = cyclic || s.kind == boxed || s.elem != nil && s.elem.cyclic
	}
	p.shallow = shallow
	p.cyclic = cyclic
	return p, nil
}

// add appends the steps for a t that lies at offset in p's type. The path names that part in errors.
func (b *builder) add(p *Plan, t reflect.Type, offset uintptr, path string) (err error) {
	class := Classify(t)
	if b.cloning && class.Shared {
		return nil
	}

	s := step{offset: offset, size: t.Size(), typ: t}
	switch kind := t.Kind(); {
	case class.Kind == Opaque && !b.cloning:
		return refuse(path, "of kind "+kind.String()+", which cannot be copied")
	case b.cloning && firstFieldHasTag(t, handleTag): // every Entity, and any handle of the caller's own
		s.kind = handle
	case class.Kind == Zone:
		s.kind = zone
	case class.Kind == Interned:
		s.kind = interned
		s.elem, err = b.plan(class.Fields[0].Type.Elem(), path)
	case kind == reflect.Struct:
		return b.addFields(p, class.Fields, offset, path)
	case kind == reflect.String:
		s.kind = text
	case kind == reflect.Interface:
		s.kind = boxed
	case kind == reflect.Pointer:
		s.kind = pointer
		s.elem, err = b.plan(t.Elem(), path)
	case kind == reflect.Slice:
		s.kind = slice
		s.elem, err = b.plan(t.Elem(), path+"[]")
	case kind == reflect.Array:
		if t.Len() == 0 {
			return nil
		}
		s.elem, err = b.plan(t.Elem(), path+"[]")
		if err == nil && !s.elem.dense() {
			s.kind = array
		}
	case kind == reflect.Map:
		s.kind = table
		s.key, err = b.plan(t.Key(), path+"[key]")
		if err == nil {
			b.keys = append(b.keys, mapKey{s.key, path})
			s.elem, err = b.plan(t.Elem(), path+"[]")
		}
	default: // a number, a bool, or an opaque value that a clone shares
		s.kind = plainBytes
	}
	p.append(s)
	return err
}

func (b *builder) addFields(p *Plan, fields []Field, offset uintptr, path string) error {
	for _, field := range fields {
		if field.Transient {
			p.append(step{kind: transient, offset: offset + field.Offset, size: field.Type.Size(), typ: field.Type})
			continue
		}
		err := b.add(p, field.Type, offset+field.Offset, path+"."+field.Name)
		if err != nil && field.TagError != nil { // the tag was probably meant to be "transient"
			return fmt.Errorf("%w (%w)", err, field.TagError)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// append joins neighbouring runs of plain bytes.
func (p *Plan) append(s step) {
	if n := len(p.steps) - 1; n >= 0 && s.kind == plainBytes {
		if last := &p.steps[n]; last.kind == plainBytes && last.offset+last.size == s.offset {
			last.size += s.size
			return
		}
	}
	p.steps = append(p.steps, s)
}

// dense reports whether every byte of a value is plain data.
func (p *Plan) dense() bool {
	return len(p.steps) == 1 && p.steps[0].kind == plainBytes && p.steps[0].size == p.size
}

func refuse(path, what string) error {
	return fmt.Errorf("%s is %s; replace it with plain data, or tag the field `colonnade:\"transient\"`", path, what)
}
