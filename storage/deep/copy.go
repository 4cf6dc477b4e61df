package deep

import (
	"reflect"
	"slices"
	"unsafe"
)

// This file makes deep copies. It first assigns a value, which gives a shallow copy, and then replaces each pointer,
// slice, map and interface in the copy with a copy of its own. A type's Plan lists those parts, as steps. A handle is
// an entity ID inside a value, which a clone may need to point at another entity. A plan is "shallow" if the
// assignment alone makes a complete copy.

// Copier makes copies that share no mutable memory with their originals. Pointers, maps
// and slices that were equal stay equal, across all calls since the last Reset.
// A pointer into the middle of another value gets a copy of its own.
// The zero value is ready to use.
type Copier struct {
	// Redirect is called with each handle in a copy, under a plan from [ForCloning].
	Redirect func(handle unsafe.Pointer)

	// Boxed lists the types that interfaces have held since the last Reset.
	Boxed []reflect.Type

	copies referenceTable[unsafe.Pointer] // the copy of each original
	arrays arrays
	lists  entryPool
	depth  int          // the current depth of recursion
	later  []unfinished // the work that lay deeper than maxNesting
}

// maxNesting bounds recursion. What lies deeper waits in a list, so a chain of pointers can have any length.
const maxNesting = 200

// unfinished is work that can be put off: n values to visit, or a new map to fill from its original.
type unfinished struct {
	plan   *Plan
	values unsafe.Pointer // the first value, or the new map
	n      int

	mapStep  *step          // nil unless the work is a map
	original unsafe.Pointer // the map to copy from
}

// Reset forgets what has been copied.
func (c *Copier) Reset() {
	resetReferences(&c.copies)
	c.arrays.reset()
	c.Boxed = c.Boxed[:0]
}

// Copy overwrites n values at dst with copies of those at src. It fails only
// when an interface holds a value that cannot be copied, such as a function.
func (c *Copier) Copy(p *Plan, dst, src unsafe.Pointer, n int) error {
	c.arrays.assign(p, dst, src, n)
	if p.shallow {
		return nil
	}
	err := c.unshare(p, dst, n)
	for i := 0; i < len(c.later) && err == nil; i++ {
		err = c.finish(c.later[i])
	}
	c.later = nil
	return err
}

// finish completes a copy that has been allocated, or puts that off if the recursion is too deep.
func (c *Copier) finish(u unfinished) (err error) {
	if c.depth >= maxNesting {
		c.later = append(c.later, u)
		return nil
	}
	c.depth++
	if u.mapStep != nil {
		err = c.fillMap(u.mapStep, u.values, u.original)
	} else {
		err = c.unshare(u.plan, u.values, u.n)
	}
	c.depth--
	return err
}

// valueAt returns the t at an address. It can be set, even if it is an unexported field.
func valueAt(t reflect.Type, at unsafe.Pointer) reflect.Value { return reflect.NewAt(t, at).Elem() }

// unshare turns n shallow copies into deep ones.
func (c *Copier) unshare(p *Plan, values unsafe.Pointer, n int) error {
	if p.shallow {
		return nil
	}
	for i := range uintptr(n) {
		for j := range p.steps {
			s := &p.steps[j]
			if err := c.unshareStep(p, s, unsafe.Add(values, i*p.size+s.offset)); err != nil {
				return err
			}
		}
	}
	return nil
}

// unshareStep turns one part of a shallow copy, which is at the given address, into a deep copy.
func (c *Copier) unshareStep(p *Plan, s *step, at unsafe.Pointer) error {
	switch s.kind {
	case transientStep: // a field tagged `colonnade:"transient"`
		valueAt(s.typ, at).SetZero()
	case handleStep:
		c.Redirect(at)
	case arrayStep:
		return c.unshare(s.elem, at, s.typ.Len())
	case pointerStep:
		return c.clone(s, (*unsafe.Pointer)(at), 1)
	case sliceStep:
		header := (*sliceHeader)(at)
		header.cap = header.len // spare capacity would be shared
		return c.clone(s, &header.data, header.len)
	case mapStep:
		return c.cloneMap(s, (*unsafe.Pointer)(at)) // a map is one pointer
	case interfaceStep:
		return c.cloneBoxed(s, at, p.cloning)
	case bytesStep, addedStep, stringStep, zoneStep, internedStep: // plain or immutable data, which the assignment has copied
	}
	return nil
}

// clone points *target, which is a pointer or a slice's data, at a copy of the n values that it points to.
func (c *Copier) clone(s *step, target *unsafe.Pointer, n int) error {
	p := s.elem
	original := reference{address: *target, length: n, typ: p.id}
	if original.address == nil || n == 0 || c.reuse(original, target) {
		return nil
	}
	if s.kind == pointerStep { // not from a slab, because runtime.SetFinalizer needs a whole allocation
		*target = reflect.New(p.typ).UnsafePointer()
	} else {
		*target = c.arrays.allocate(p, n)
	}
	addReference(&c.copies, original, *target)
	c.arrays.assign(p, *target, original.address, n)
	if p.shallow {
		return nil
	}
	return c.finish(unfinished{plan: p, values: *target, n: n})
}

// cloneMap replaces the map *target with a copy.
func (c *Copier) cloneMap(s *step, target *unsafe.Pointer) error {
	original := reference{address: *target, length: mapLength, typ: s.id}
	if original.address == nil || c.reuse(original, target) {
		return nil
	}
	if s.standIn != nil && s.key.shallow && s.elem.shallow {
		*target = s.standIn.clone(original.address)
		addReference(&c.copies, original, *target)
		return nil
	}
	*target = reflect.MakeMapWithSize(s.typ, s.mapValue(original.address).Len()).UnsafePointer()
	addReference(&c.copies, original, *target)
	return c.finish(unfinished{mapStep: s, values: *target, original: original.address})
}

// fillMap puts deep copies of the map src's entries in the map dst.
func (c *Copier) fillMap(s *step, dst, src unsafe.Pointer) error {
	clone := s.mapValue(dst)
	list := c.lists.take(s, 1)
	key := list.keys.Index(0)
	value := list.values.Index(0)
	var entries reflect.MapIter
	entries.Reset(s.mapValue(src))
	for entries.Next() {
		key.SetIterKey(&entries)
		value.SetIterValue(&entries)
		if err := c.unshare(s.key, list.key(0), 1); err != nil {
			return err
		}
		if err := c.unshare(s.elem, list.value(0), 1); err != nil {
			return err
		}
		clone.SetMapIndex(key, value)
	}

	// The pool outlives the copy, and must not keep it alive.
	key.SetZero()
	value.SetZero()
	c.lists.put(list)
	return nil
}

// sharedBoxBytes is the size from which interfaces that shared their content also share its copy. Nothing can change
// that content, so the sharing only saves time and memory.
const sharedBoxBytes = 64

// cloneBoxed replaces what the interface at an address holds with a deep copy. cloning says whether the content's plan
// comes from [ForCloning] or from [For].
func (c *Copier) cloneBoxed(s *step, at unsafe.Pointer, cloning bool) error {
	box := valueAt(s.typ, at)
	if box.IsNil() {
		return nil
	}
	t := box.Elem().Type()
	if !slices.Contains(c.Boxed, t) {
		c.Boxed = append(c.Boxed, t)
	}
	p, err := planFor(t, cloning)
	if err != nil || p.shallow { // a shallow value can stay shared, since nothing can change it inside the interface
		return err
	}
	shared := p.size >= sharedBoxBytes // the value is then longer than a word, so the data word points to it
	original := reference{address: *dataWord(at), length: boxLength, typ: p.id}
	if shared && c.reuse(original, dataWord(at)) {
		return nil
	}

	// This work cannot be put off, because box.Set copies the content as it is then.
	content := unbox(box)
	c.depth++
	err = c.unshare(p, content.UnsafePointer(), 1)
	c.depth--
	box.Set(content.Elem())
	if shared {
		addReference(&c.copies, original, *dataWord(at))
	}
	return err
}

// unbox returns a pointer to a shallow copy of what an interface holds.
func unbox(box reflect.Value) reflect.Value {
	content := reflect.New(box.Elem().Type())
	content.Elem().Set(box.Elem())
	return content
}

// reuse points *target at an earlier copy of the original, and reports whether there is one.
func (c *Copier) reuse(original reference, target *unsafe.Pointer) bool {
	clone := findReference(&c.copies, original)
	if clone != nil {
		*target = *clone
	}
	return clone != nil
}
