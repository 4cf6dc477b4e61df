package deep

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// This file hashes values deeply. A type's Plan lists the parts of a value, as steps, and the Hasher adds each part in
// turn, following pointers, slices, maps and interfaces. A plan is "cyclic" if its type is recursive or reaches an
// interface or a recursive type, so that a value may lead into a cycle. A reference is the address, length and type of
// what a pointer, slice or map refers to; a map's length is -1.

// Hasher computes a 64-bit digest that is the same in every process. It detects
// accidents, and is no defence against an adversary. The zero value is ready to use.
type Hasher struct {
	state   uint64
	visited map[reference]int // the visit number, from 1, of each reference that may be part of a cycle
	depth   int               // the current depth of recursion
	later   []unfinished      // the values that lay deeper than maxNesting, which Values adds last
}

const golden = 0x9e3779b97f4a7c15 // 2⁶⁴/φ, which is odd

// Uint64 adds one word. Each round is a bijection of the state, so a change to
// a single word always changes the sum.
func (h *Hasher) Uint64(word uint64) {
	x := (h.state ^ word) * golden
	h.state = (x^x>>32)*golden + 1
}

// Sum returns the digest so far. It mixes the state with two rotations of itself, to spread its bits.
func (h *Hasher) Sum() uint64 {
	return h.state ^ bits.RotateLeft64(h.state, 29) ^ bits.RotateLeft64(h.state, 47)
}

// String adds s and its length.
func (h *Hasher) String(s string) {
	h.Uint64(uint64(len(s)))
	h.bytes(unsafe.Pointer(unsafe.StringData(s)), uintptr(len(s)))
}

// bytes adds memory eight bytes at a time. The last word is padded with zeros.
func (h *Hasher) bytes(at unsafe.Pointer, size uintptr) {
	data := unsafe.Slice((*byte)(at), size)
	for ; len(data) >= 8; data = data[8:] {
		h.Uint64(binary.LittleEndian.Uint64(data))
	}
	if len(data) > 0 {
		var tail uint64
		for i, b := range data {
			tail |= uint64(b) << (8 * i)
		}
		h.Uint64(tail)
	}
}

// Values adds n values. It fails only when an interface holds a value that cannot be hashed, such as a function.
func (h *Hasher) Values(p *Plan, values unsafe.Pointer, n int) error {
	err := h.values(p, values, n)
	for i := 0; i < len(h.later) && err == nil; i++ {
		err = h.values(h.later[i].plan, h.later[i].values, h.later[i].n)
	}
	h.later = nil
	return err
}

// descend adds the values behind a reference, or puts them off if the recursion is too deep.
func (h *Hasher) descend(p *Plan, values unsafe.Pointer, n int) error {
	if h.depth >= maxNesting {
		h.later = append(h.later, unfinished{plan: p, values: values, n: n})
		return nil
	}
	h.depth++
	err := h.values(p, values, n)
	h.depth--
	return err
}

func (h *Hasher) values(p *Plan, values unsafe.Pointer, n int) error {
	if p.dense() { // plain bytes, with no pointers or padding
		h.bytes(values, uintptr(n)*p.size)
		return nil
	}
	for i := range uintptr(n) {
		for j := range p.steps {
			s := &p.steps[j]
			if err := h.step(s, unsafe.Add(values, i*p.size+s.offset)); err != nil {
				return err
			}
		}
	}
	return nil
}

// step adds one part of a value, which is at the given address.
func (h *Hasher) step(s *step, at unsafe.Pointer) error {
	switch s.kind {
	case bytesStep:
		h.bytes(at, s.size)
	case stringStep:
		h.String(*(*string)(at))
	case zoneStep:
		h.String((*(**time.Location)(at)).String())
	case arrayStep:
		return h.values(s.elem, at, s.typ.Len())
	case pointerStep, internedStep: // an interned value is a unique.Handle, which holds one pointer
		if target := *(*unsafe.Pointer)(at); target != nil {
			return h.referred(s.elem, target, 1)
		}
		h.Uint64(0)
	case sliceStep:
		header := (*sliceHeader)(at)
		return h.referred(s.elem, header.data, header.len)
	case mapStep:
		return h.mapEntries(s, valueAt(s.typ, at))
	case interfaceStep:
		return h.boxed(valueAt(s.typ, at))
	case transientStep, handleStep: // a transient field is not hashed, and only plans for cloning have handle steps
	}
	return nil
}

// referred adds the n values behind a pointer or a slice.
func (h *Hasher) referred(p *Plan, values unsafe.Pointer, n int) error {
	h.Uint64(uint64(n))
	if n == 0 || p.cyclic && h.revisit(reference{address: values, length: n, typ: p.id}) {
		return nil
	}
	return h.descend(p, values, n)
}

// revisit reports whether r has been visited before. It adds the number of that visit, or 0, so that the shape of a cycle counts.
func (h *Hasher) revisit(r reference) bool {
	visit := h.visited[r]
	h.Uint64(uint64(visit))
	if visit == 0 {
		if h.visited == nil {
			h.visited = map[reference]int{}
		}
		h.visited[r] = len(h.visited) + 1
	}
	return visit != 0
}

// mapEntries adds a map, in a way that does not depend on the map's order.
func (h *Hasher) mapEntries(s *step, m reflect.Value) error {
	h.Uint64(uint64(m.Len()))
	if m.Len() == 0 || s.elem.cyclic && h.revisit(reference{address: m.UnsafePointer(), length: mapLength, typ: s.id}) {
		return nil
	}

	// Each entry is hashed on its own, and the digests are added in sorted order. A value that may be cyclic needs
	// h's record of visits. So it is left out of its entry's digest, and is added to h after that digest.
	type entry struct {
		digest  uint64
		waiting unsafe.Pointer // a copy of the value, if it may be cyclic
	}
	entries := make([]entry, 0, m.Len())
	key := reflect.New(s.key.typ)
	value := reflect.New(s.elem.typ)
	for it := m.MapRange(); it.Next(); {
		key.Elem().SetIterKey(it)
		value.Elem().SetIterValue(it)
		var own Hasher
		var waiting unsafe.Pointer
		// Only an interface can make Values fail. For refuses keys that hold one, and a value that has one is cyclic.
		_ = own.Values(s.key, key.UnsafePointer(), 1)
		if s.elem.cyclic {
			waiting = value.UnsafePointer()
			value = reflect.New(s.elem.typ)
		} else {
			_ = own.Values(s.elem, value.UnsafePointer(), 1)
		}
		entries = append(entries, entry{digest: own.Sum(), waiting: waiting})
	}

	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.digest, b.digest) })
	for _, e := range entries {
		h.Uint64(e.digest)
		if e.waiting != nil {
			if err := h.descend(s.elem, e.waiting, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

// boxed adds the name of the type that an interface holds, and the value.
func (h *Hasher) boxed(box reflect.Value) error {
	if box.IsNil() {
		h.Uint64(0)
		return nil
	}
	p, err := For(box.Elem().Type())
	if err != nil {
		return err
	}
	h.String(p.name)
	return h.descend(p, unbox(box).UnsafePointer(), 1)
}
