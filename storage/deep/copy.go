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

// reference identifies what a pointer, slice or map refers to. Its length is 1 for a pointer, and -1 for a map.
type reference struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

// sliceHeader has the layout of every slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Copier makes copies that share no mutable memory with their originals. Pointers, maps
// and slices that were equal stay equal, across all calls since the last Reset.
// A pointer into the middle of another value gets a copy of its own.
// The zero value is ready to use.
type Copier struct {
	// Redirect is called with each handle in a copy, under a plan from [ForCloning].
	Redirect func(handle unsafe.Pointer)

	// Boxed lists the types that interfaces have held since the last Reset.
	Boxed []reflect.Type

	copies map[reference]unsafe.Pointer // the copy of each original
	depth  int                          // the current depth of recursion
	later  []unfinished                 // the work that lay deeper than maxNesting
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
	clear(c.copies)
	c.Boxed = c.Boxed[:0]
}

// Copy overwrites n values at dst with copies of those at src. It fails only
// when an interface holds a value that cannot be copied, such as a function.
func (c *Copier) Copy(p *Plan, dst, src unsafe.Pointer, n int) error {
	p.assign(dst, src, n)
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

// assign makes shallow copies of n values.
func (p *Plan) assign(dst, src unsafe.Pointer, n int) {
	switch {
	case !p.pointers: // the garbage collector need not see these bytes move
		size := uintptr(n) * p.size
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
	case n == 1: // SliceAt would allocate
		valueAt(p.typ, dst).Set(valueAt(p.typ, src))
	default:
		reflect.Copy(reflect.SliceAt(p.typ, dst, n), reflect.SliceAt(p.typ, src, n))
	}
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
		return c.clone(s.elem, (*unsafe.Pointer)(at), 1)
	case sliceStep:
		header := (*sliceHeader)(at)
		header.cap = header.len // spare capacity would be shared
		return c.clone(s.elem, &header.data, header.len)
	case mapStep:
		return c.cloneMap(s, at)
	case interfaceStep:
		return c.cloneBoxed(valueAt(s.typ, at), p.cloning)
	case bytesStep, stringStep, zoneStep, internedStep: // plain or immutable data, which the assignment has copied
	}
	return nil
}

// clone points *target at a copy of the n values that it points to.
func (c *Copier) clone(p *Plan, target *unsafe.Pointer, n int) error {
	original := reference{address: *target, length: n, typ: p.typ}
	if original.address == nil || n == 0 || c.reuse(original, target) {
		return nil
	}
	if n == 1 {
		*target = reflect.New(p.typ).UnsafePointer()
	} else {
		*target = reflect.MakeSlice(reflect.SliceOf(p.typ), n, n).UnsafePointer()
	}
	c.remember(original, *target)
	p.assign(*target, original.address, n)
	return c.finish(unfinished{plan: p, values: *target, n: n})
}

// cloneMap replaces the map at an address with a copy.
func (c *Copier) cloneMap(s *step, at unsafe.Pointer) error {
	target := (*unsafe.Pointer)(at) // a map is one pointer
	original := reference{address: *target, length: -1, typ: s.typ}
	if original.address == nil || c.reuse(original, target) {
		return nil
	}
	clone := valueAt(s.typ, at)
	clone.Set(reflect.MakeMapWithSize(s.typ, clone.Len()))
	c.remember(original, *target)
	return c.finish(unfinished{mapStep: s, values: *target, original: original.address})
}

// fillMap puts deep copies of the map src's entries in the map dst.
func (c *Copier) fillMap(s *step, dst, src unsafe.Pointer) error {
	// A map is one pointer, so the addresses of dst and src serve as the addresses of map variables.
	clone := valueAt(s.typ, unsafe.Pointer(&dst))
	entries := valueAt(s.typ, unsafe.Pointer(&src)).MapRange()
	key := reflect.New(s.key.typ)
	value := reflect.New(s.elem.typ)
	for entries.Next() {
		key.Elem().SetIterKey(entries)
		value.Elem().SetIterValue(entries)
		if err := c.unshare(s.key, key.UnsafePointer(), 1); err != nil {
			return err
		}
		if err := c.unshare(s.elem, value.UnsafePointer(), 1); err != nil {
			return err
		}
		clone.SetMapIndex(key.Elem(), value.Elem())
	}
	return nil
}

// cloneBoxed replaces what an interface holds with a deep copy. cloning says whether the content's plan
// comes from [ForCloning] or from [For].
func (c *Copier) cloneBoxed(box reflect.Value, cloning bool) error {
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

	// This work cannot be put off, because box.Set copies the content as it is then.
	content := unbox(box)
	c.depth++
	err = c.unshare(p, content.UnsafePointer(), 1)
	c.depth--
	box.Set(content.Elem())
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
	clone, ok := c.copies[original]
	if ok {
		*target = clone
	}
	return ok
}

func (c *Copier) remember(original reference, clone unsafe.Pointer) {
	if c.copies == nil {
		c.copies = map[reference]unsafe.Pointer{}
	}
	c.copies[original] = clone
}
