package deep

import "unsafe"

// This file spares a Hasher from walking a large value once for each reference to it.
//
// The hash is a chain, in which each word is mixed with the state that all earlier words have left. So the effect of a
// value on one state says nothing of its effect on another, and a first hash must walk the value every time. But a
// world is hashed again and again. Where the words before a reference are the same as last time, and so is the content,
// the state afterwards is the same too. That fact is a transition.

// Memo remembers what Hashers have learnt about large values. It works in passes, and the values must not change
// during a pass. The zero value is ready to use. It is not safe for concurrent use.
type Memo struct {
	// These go by address, so they last for one pass.
	large   referenceTable[struct{}] // the content that has been walked once, and has proved large
	digests referenceTable[digest]
	shapes  referenceTable[uint64] // the digests of content that is no tree

	// These go by content, and give the state after each transition of this pass and of the one before.
	current, previous map[transition]uint64
}

// transition is the adding of some content to a state.
type transition struct {
	before uint64
	digest uint64
	length int
	typ    unsafe.Pointer // as in a reference
}

const (
	// largeWork is the work from which content counts as large. Hashing that many bytes takes several times as long as
	// remembering them.
	largeWork = 1024

	// entryWork is the work of finding and sorting a map's entry, in bytes that take as long to hash.
	entryWork = 64

	// maxTransitions is the most transitions that are kept from one pass. Any others are walked every time.
	maxTransitions = 1 << 19
)

// EndPass forgets all addresses, so that the values may change. It also forgets the transitions that the pass has
// not used.
func (m *Memo) EndPass() {
	resetReferences(&m.large)
	resetReferences(&m.digests)
	resetReferences(&m.shapes)

	spare := m.previous
	m.previous = m.current
	m.current = nil
	if len(m.previous) > len(spare)/2 { // otherwise the world has shrunk, and a new map will take less memory
		clear(spare)
		m.current = spare
	}
}

// recall returns the state after t, if that is known.
func (m *Memo) recall(t transition) (after uint64, ok bool) {
	if after, ok = m.previous[t]; ok {
		m.record(t, after)
		return after, true
	}
	after, ok = m.current[t] // each entry of a map starts from a state of zero, so a pass can repeat a transition
	return after, ok
}

func (m *Memo) record(t transition, after uint64) {
	if m.current == nil {
		m.current = map[transition]uint64{}
	}
	if len(m.current) < maxTransitions {
		m.current[t] = after
	}
}

// small reports whether c's length and type show that it is not large. Other content must be walked to tell.
func (c content) small() bool {
	if c.plan == nil {
		return c.n < largeWork
	}
	flat := c.mapStep == nil && !c.plan.cyclic && c.plan.nesting == 0
	return flat && uintptr(c.n)*c.plan.size < largeWork
}

// walkOrRecall has the same effect as walk, for content that is not cyclic. Content that has only one reference is
// simply walked. From the second reference on, its digest names it, so that any edit since the last pass is seen.
func (h *Hasher) walkOrRecall(c content) error {
	if c.plan != nil && h.depth+c.plan.nesting >= maxNesting { // a part may be put off, which no transition describes
		return h.walk(c)
	}
	r := c.reference()
	if findReference(&h.Memo.large, r) == nil {
		before := h.work
		err := h.walk(c)
		if h.work-before >= largeWork {
			addReference(&h.Memo.large, r, struct{}{})
		}
		return err
	}

	sum, err := h.rootSum(c)
	if err != nil {
		return err
	}
	t := transition{before: h.state, digest: sum, length: c.n, typ: r.typ}
	if after, ok := h.Memo.recall(t); ok {
		h.state = after
		h.work += largeWork // what encloses c must count as large in every pass, for its transitions to be used again
		return nil
	}
	err = h.walk(c)
	h.Memo.record(t, h.state)
	return err
}
