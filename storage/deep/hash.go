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
// interface or a recursive type, so that a value may lead into a cycle.
//
// Replays store hashes, so the words that are added for a value, and their order, must never change.

// Hasher computes a 64-bit digest that is the same in every process. It detects
// accidents, and is no defence against an adversary. The zero value is ready to use.
type Hasher struct {
	// Memo is optional. It saves work on large values that many references share, and never changes a sum.
	Memo *Memo

	// DigestAll hashes all that cannot lead into a cycle as if it were tagged `colonnade:"digest"`. That gives other
	// sums, so it is for those that are compared only with each other.
	DigestAll bool

	state   uint64
	visited referenceTable[int] // the visit number, from 1, of each reference that may be part of a cycle
	depth   int                 // the current depth of recursion
	later   []unfinished        // the values that lay deeper than maxNesting, which Values adds last
	work    uintptr             // roughly how many bytes have been hashed, by which large content is recognised

	mode           hashMode
	level, deepest int // inside a digest: the current nesting of cyclic content, and the greatest so far

	lists   entryPool
	entries []hashedEntry // a stack, with a stretch for each map that is being hashed
}

// hashMode says how the Hasher adds the content behind a reference.
type hashMode uint8

const (
	inline       hashMode = iota // word by word
	inTaggedPart                 // as a digest, because the reference is in a field tagged `colonnade:"digest"`
	inDigest                     // as a digest, because the reference is inside the content of another digest
)

const golden = 0x9e3779b97f4a7c15 // 2⁶⁴/φ, which is odd

// mix returns the state that follows a word.
func mix(state, word uint64) uint64 {
	x := (state ^ word) * golden
	return (x^x>>32)*golden + 1
}

// Uint64 adds one word. Each round is a bijection of the state, so a change to
// a single word always changes the sum.
func (h *Hasher) Uint64(word uint64) { h.state = mix(h.state, word) }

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
	state := h.state
	data := unsafe.Slice((*byte)(at), size)
	for ; len(data) >= 8; data = data[8:] {
		state = mix(state, binary.LittleEndian.Uint64(data))
	}
	if len(data) > 0 {
		var tail uint64
		for i, b := range data {
			tail |= uint64(b) << (8 * i)
		}
		state = mix(state, tail)
	}
	h.state = state
	h.work += size
}

// Values adds n values. It fails only when an interface holds a value that cannot be hashed, such as a function.
func (h *Hasher) Values(p *Plan, values unsafe.Pointer, n int) error {
	return h.finish(h.values(p, values, n))
}

// finish adds the values that were put off, unless the work before them has failed with err.
func (h *Hasher) finish(err error) error {
	for i := 0; i < len(h.later) && err == nil; i++ {
		err = h.values(h.later[i].plan, h.later[i].values, h.later[i].n)
	}
	h.later = nil
	return err
}

// descend adds the values behind a reference, or puts them off if the recursion is too deep.
// A digest puts nothing off, and bounds its recursion by itself.
func (h *Hasher) descend(p *Plan, values unsafe.Pointer, n int) error {
	if h.depth >= maxNesting && h.mode == inline {
		h.later = append(h.later, unfinished{plan: p, values: values, n: n})
		return nil
	}
	h.depth++
	err := h.values(p, values, n)
	h.depth--
	return err
}

func (h *Hasher) values(p *Plan, values unsafe.Pointer, n int) (err error) {
	if p.dense() { // plain bytes, with no pointers or padding
		h.bytes(values, uintptr(n)*p.size)
		return nil
	}
	h.work += uintptr(n) * p.size
	for i := range uintptr(n) {
		for j := range p.steps {
			s := &p.steps[j]
			at := unsafe.Add(values, i*p.size+s.offset)
			if s.digest && h.mode == inline && !h.DigestAll {
				err = h.taggedStep(s, at)
			} else {
				err = h.step(s, at)
			}
			if err != nil {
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
	case addedStep:
		if slices.Max(unsafe.Slice((*byte)(at), s.size)) != 0 {
			h.Uint64(uint64(s.field))
			h.bytes(at, s.size)
		}
	case stringStep:
		return h.text(*(*string)(at))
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
		return h.mapped(s, *(*unsafe.Pointer)(at)) // a map is one pointer
	case interfaceStep:
		return h.boxed(s, at)
	case transientStep, handleStep: // a transient field is not hashed, and only plans for cloning have handle steps
	}
	return nil
}

// content is what a string, a pointer, a slice, a map or an interface refers to. It is never empty.
type content struct {
	address unsafe.Pointer
	n       int   // the number of bytes, values or entries
	plan    *Plan // of the values; nil for a string
	mapStep *step // nil unless the content is a map
}

func (c content) cyclic() bool { return c.plan != nil && c.plan.cyclic }

func (c content) reference() reference {
	switch {
	case c.plan == nil:
		return reference{address: c.address, length: c.n}
	case c.mapStep != nil:
		return reference{address: c.address, length: mapLength, typ: c.mapStep.id}
	default:
		return reference{address: c.address, length: c.n, typ: c.plan.id}
	}
}

// text adds a string that is part of a value.
func (h *Hasher) text(s string) error {
	h.Uint64(uint64(len(s)))
	if s == "" {
		return nil
	}
	return h.follow(content{address: unsafe.Pointer(unsafe.StringData(s)), n: len(s)})
}

// referred adds the n values behind a pointer or a slice.
func (h *Hasher) referred(p *Plan, values unsafe.Pointer, n int) error {
	h.Uint64(uint64(n))
	c := content{address: values, n: n, plan: p}
	if n == 0 || h.revisit(c) {
		return nil
	}
	return h.follow(c)
}

// mapped adds the map m, which is of the type of the step s.
func (h *Hasher) mapped(s *step, m unsafe.Pointer) error {
	c := content{address: m, n: s.mapValue(m).Len(), plan: s.elem, mapStep: s}
	h.Uint64(uint64(c.n))
	if c.n == 0 || h.revisit(c) {
		return nil
	}
	return h.follow(c)
}

// boxed adds the name of the type that the interface at an address holds, and the value.
func (h *Hasher) boxed(s *step, at unsafe.Pointer) error {
	box := valueAt(s.typ, at)
	if box.IsNil() {
		h.Uint64(0)
		return nil
	}
	p, err := For(box.Elem().Type())
	if err != nil {
		return err
	}
	h.String(p.name)
	switch kind := p.typ.Kind(); {
	case kind == reflect.Pointer, kind == reflect.Map: // the data word is the value
		return h.descend(p, unsafe.Pointer(dataWord(at)), 1)
	case p.pointers && p.size == unsafe.Sizeof(at): // the compiler chooses whether the data word is the value
		return h.descend(p, unbox(box).UnsafePointer(), 1)
	default: // the data word points to the value
		return h.follow(content{address: *dataWord(at), n: 1, plan: p})
	}
}

// revisit reports whether c has been visited before. It adds the number of that visit, or 0, so that the shape of a
// cycle counts. It does nothing for content that cannot lead into a cycle, or that is added as a digest.
func (h *Hasher) revisit(c content) bool {
	if !c.plan.cyclic || h.mode != inline {
		return false
	}
	r := c.reference()
	if visit := findReference(&h.visited, r); visit != nil {
		h.Uint64(uint64(*visit))
		return true
	}
	h.Uint64(0)
	addReference(&h.visited, r, len(h.visited.entries)+1)
	return false
}

// follow adds the content behind a reference, in the way that the mode calls for.
func (h *Hasher) follow(c content) error {
	switch {
	case h.mode != inline, h.DigestAll && !c.cyclic():
		return h.addDigest(c)
	case h.Memo == nil, c.small(), c.cyclic():
		return h.walk(c)
	default:
		return h.walkOrRecall(c)
	}
}

// walk adds the parts of c in turn.
func (h *Hasher) walk(c content) error {
	switch {
	case c.plan == nil:
		h.bytes(c.address, uintptr(c.n))
		return nil
	case c.mapStep != nil:
		return h.mapEntries(c.mapStep, c.address, c.n)
	default:
		return h.descend(c.plan, c.address, c.n)
	}
}

// hashedEntry is the digest of a map's entry, and the entry's index in an entryList.
type hashedEntry struct {
	digest uint64
	index  int
}

// mapEntries adds the n entries of the map m, in a way that does not depend on the map's order.
//
// Each entry is hashed on its own, and the digests are added in sorted order. A value that may be cyclic needs
// h's record of visits. So it is left out of its entry's digest, and is added to h after that digest.
func (h *Hasher) mapEntries(s *step, m unsafe.Pointer, n int) (err error) {
	list := h.lists.take(s, n)
	list.fill(m)
	first := len(h.entries)
	for i := range n {
		digest := h.entryDigest(&list, i)
		h.entries = append(h.entries, hashedEntry{digest: digest, index: i})
	}
	h.work += uintptr(n) * entryWork

	entries := h.entries[first:]
	slices.SortFunc(entries, func(a, b hashedEntry) int { return cmp.Compare(a.digest, b.digest) })
	waiting := len(h.later)
	for i := 0; i < n && err == nil; i++ {
		h.Uint64(entries[i].digest)
		if s.elem.cyclic {
			err = h.descend(s.elem, list.value(entries[i].index), 1)
		}
	}
	h.entries = h.entries[:first]
	if len(h.later) == waiting { // otherwise work that was put off may point into the list
		h.lists.put(list)
	}
	return err
}

// entryDigest hashes entry i as a new Hasher would: its key, and its value unless that may be cyclic.
func (h *Hasher) entryDigest(list *entryList, i int) uint64 {
	state := h.state
	depth := h.depth
	later := h.later
	h.state = 0
	h.depth = 0
	h.later = nil

	// Only an interface can make Values fail. For refuses keys that hold one, and a value that has one is cyclic.
	_ = h.Values(list.step.key, list.key(i), 1)
	if !list.step.elem.cyclic {
		_ = h.Values(list.step.elem, list.value(i), 1)
	}
	digest := h.Sum()

	h.state = state
	h.depth = depth
	h.later = later
	return digest
}
