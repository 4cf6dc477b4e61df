// Package deep is what snapshots and hashes are built on; games do not need it.
// It copies and hashes values of any type, by one plan for each type. Plans follow
// [Classify], which says what a type and its tags mean to the whole engine.
//
// Unexported fields are included and padding is not. Floats are hashed by their bits, maps regardless of their order,
// and pointers, slices and interfaces by their content. Cycles are followed once. A field tagged
// `colonnade:"transient"` is not hashed, and is zero in a copy. What a field tagged `colonnade:"digest"` refers to is
// hashed on its own, so that the work can be shared. A field tagged `colonnade:"added"` is hashed only if it is not
// zero. Functions, channels and unsafe pointers have no content, so a type that reaches one has no plan.
//
// Every unsafe.Pointer passed in must point to values of the plan's type.
package deep

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// Plan lists the parts of one type, so that copying and hashing need not inspect the type for each value.
type Plan struct {
	typ      reflect.Type
	id       unsafe.Pointer // from typeID
	name     string         // from Name; it is hashed when an interface holds the type
	size     uintptr
	pointers bool // from HasPointers
	steps    []step
	shallow  bool // plain assignment makes a complete copy
	cyclic   bool // a value may lead into a cycle, so the hasher must record its visits
	nesting  int  // the most references that lie in a row behind a value, if the plan is not cyclic
	cloning  bool // the plan is from ForCloning
}

// stepKind says how one part of a value is copied and hashed.
type stepKind uint8

const (
	// Assignment is enough to copy these five.
	bytesStep stepKind = iota // numbers and bools, with no padding among them
	addedStep                 // the same, in a field tagged `colonnade:"added"`
	stringStep
	zoneStep     // a *time.Location
	internedStep // a unique.Handle

	transientStep // a field tagged `colonnade:"transient"`
	handleStep    // an entity, in a plan for cloning
	arrayStep     // an array that is more than plain bytes
	pointerStep
	sliceStep
	mapStep
	interfaceStep
)

// A step is one part of a value. Nested structs are flattened into their parent.
type step struct {
	kind      stepKind
	digest    bool // the part is in a field tagged `colonnade:"digest"`
	field     int  // for an addedStep, its index in its struct, which tells it from its neighbours
	offset    uintptr
	size      uintptr
	typ       reflect.Type
	key, elem *Plan // the plan of a map's keys, and the plan of the elements or of a pointer's target

	// These are set only for a map.
	id      unsafe.Pointer // typeID(typ)
	nilMap  any            // a nil map of the type
	standIn *standIn       // nil if the map needs reflection
}

// The caches of For and ForCloning. Each maps a reflect.Type to its *Plan, which never changes once it is stored.
var exactPlans, clonePlans sync.Map

// For returns t's plan, or an error that names the field that cannot be copied.
func For(t reflect.Type) (*Plan, error) { return planFor(t, false) }

// ForCloning returns a plan for cloning entities with a [Copier]. It is not for hashing.
//
// Under this plan, the copier passes every handle to [Copier.Redirect]. A handle is an Entity, or any other struct
// whose first field is tagged `colonnade:"handle"`. Functions, channels and unsafe pointers are shared with
// the original, so every type has such a plan. Whatever is [Class.Shared] is shared too.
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
	// Only now is it known which types are cyclic.
	for _, m := range b.keys {
		if m.plan.cyclic && !cloning {
			return nil, refuse(m.path, "a map whose keys hold interfaces or recursive types, which have no repeatable order")
		}
	}
	plans.Store(t, p)
	return p, nil
}

// builder makes the plans for one type and all the types that it reaches.
type builder struct {
	plans   map[reflect.Type]*Plan // includes the plans that are still being built
	keys    []mapKey               // of every map met, for planFor to check at the end
	cloning bool
}

// mapKey is the plan of a map's key type, and the path that names the map in an error.
type mapKey struct {
	plan *Plan
	path string
}

// plan returns t's plan, and builds it if this builder has not met t. The path names t's place in errors.
func (b *builder) plan(t reflect.Type, path string) (*Plan, error) {
	if p, ok := b.plans[t]; ok {
		return p, nil
	}

	// The plan counts as cyclic until it is finished, because any part that meets it before then is in a cycle.
	p := &Plan{typ: t, id: typeID(t), name: Name(t), size: t.Size(), pointers: HasPointers(t), cyclic: true, cloning: b.cloning}
	b.plans[t] = p
	if err := b.add(p, t, 0, path); err != nil {
		return nil, err
	}

	shallow := true
	cyclic := false
	for _, s := range p.steps {
		assignable := s.kind <= internedStep || s.kind == arrayStep && s.elem.shallow // see the order of stepKind
		if !assignable {
			shallow = false
		}
		if s.kind == interfaceStep || s.elem != nil && s.elem.cyclic {
			cyclic = true
		}
		p.nesting = max(p.nesting, s.nesting())
	}
	p.shallow = shallow
	p.cyclic = cyclic
	return p, nil
}

// nesting returns the most references that lie in a row in this part. It means nothing for a cyclic part.
func (s *step) nesting() int {
	switch s.kind {
	case arrayStep:
		return s.elem.nesting
	case stringStep:
		return 1
	case pointerStep, sliceStep, internedStep:
		return 1 + s.elem.nesting
	case mapStep:
		return 1 + max(s.key.nesting, s.elem.nesting)
	default:
		return 0
	}
}

// add appends the steps for a t that lies at offset in p's type. The path names that part in errors.
func (b *builder) add(p *Plan, t reflect.Type, offset uintptr, path string) (err error) {
	class := Classify(t)
	if b.cloning && class.Shared { // with no step, the clone keeps what assignment gave it: the original's data
		return nil
	}

	s := step{offset: offset, size: t.Size(), typ: t}
	switch kind := t.Kind(); {
	case class.Kind == Opaque && !b.cloning:
		return refuse(path, "of kind "+kind.String()+", which cannot be copied")
	case b.cloning && firstFieldHasTag(t, handleTag): // every Entity, and any handle of the caller's own
		s.kind = handleStep
	case class.Kind == Zone:
		s.kind = zoneStep
	case class.Kind == Interned:
		s.kind = internedStep
		s.elem, err = b.plan(class.Fields[0].Type.Elem(), path)
	case kind == reflect.Struct:
		return b.addFields(p, class.Fields, offset, path)
	case kind == reflect.String:
		s.kind = stringStep
	case kind == reflect.Interface:
		s.kind = interfaceStep
	case kind == reflect.Pointer:
		s.kind = pointerStep
		s.elem, err = b.plan(t.Elem(), path)
	case kind == reflect.Slice:
		s.kind = sliceStep
		s.elem, err = b.plan(t.Elem(), path+"[]")
	case kind == reflect.Array:
		if t.Len() == 0 {
			return nil
		}
		s.elem, err = b.plan(t.Elem(), path+"[]")
		if err == nil && !s.elem.dense() { // otherwise s.kind stays at its zero value, bytesStep
			s.kind = arrayStep
		}
	case kind == reflect.Map:
		s.kind = mapStep
		s.id = typeID(t)
		s.nilMap = reflect.Zero(t).Interface()
		s.standIn = standInFor(t)
		s.key, err = b.plan(t.Key(), path+"[key]")
		if err == nil {
			b.keys = append(b.keys, mapKey{plan: s.key, path: path})
			s.elem, err = b.plan(t.Elem(), path+"[]")
		}
	default: // a number, a bool, or an opaque value that a clone shares
		s.kind = bytesStep
	}
	p.append(s)
	return err
}

func (b *builder) addFields(p *Plan, fields []Field, offset uintptr, path string) error {
	for _, field := range fields {
		if field.Transient {
			p.append(step{kind: transientStep, offset: offset + field.Offset, size: field.Type.Size(), typ: field.Type})
			continue
		}
		if field.added && !b.cloning {
			if err := b.addAdded(p, field, offset+field.Offset, path+"."+field.Name); err != nil {
				return err
			}
			continue
		}
		first := len(p.steps)
		err := b.add(p, field.Type, offset+field.Offset, path+"."+field.Name)
		if err != nil && field.TagError != nil { // the tag was probably meant to be "transient"
			return fmt.Errorf("%w (%w)", err, field.TagError)
		}
		if err != nil {
			return err
		}
		for i := first; field.Digest && i < len(p.steps); i++ {
			p.steps[i].digest = true
		}
	}
	return nil
}

// addAdded appends the step for a field tagged `colonnade:"added"`.
func (b *builder) addAdded(p *Plan, field Field, offset uintptr, path string) error {
	content, err := b.plan(field.Type, path)
	if err != nil {
		return err
	}
	if !content.dense() {
		return fmt.Errorf("%s is tagged `colonnade:\"added\"`, but is not only numbers and bools without padding; remove the tag", path)
	}
	p.append(step{kind: addedStep, field: field.Index[0], offset: offset, size: content.size, typ: field.Type})
	return nil
}

// append adds a step. It joins neighbouring runs of plain bytes, so that they are hashed as one.
func (p *Plan) append(s step) {
	if n := len(p.steps) - 1; n >= 0 && s.kind == bytesStep {
		if last := &p.steps[n]; last.kind == bytesStep && last.offset+last.size == s.offset {
			last.size += s.size
			return
		}
	}
	p.steps = append(p.steps, s)
}

// dense reports whether every byte of a value is plain data.
func (p *Plan) dense() bool {
	return len(p.steps) == 1 && p.steps[0].kind == bytesStep && p.steps[0].size == p.size
}

func refuse(path, what string) error {
	return fmt.Errorf("%s is %s; replace it with plain data, or tag the field `colonnade:\"transient\"`", path, what)
}
