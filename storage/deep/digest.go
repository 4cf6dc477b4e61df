package deep

import (
	"errors"
	"unsafe"
)

// This file hashes the fields that are tagged `colonnade:"digest"`. The content behind each reference in such a field is
// hashed from a state of zero, and only the result, its digest, is added. So is the content behind each reference in
// that content, as in a Merkle tree. A digest depends on content alone, so a Memo can keep it by address.
//
// A tree cannot describe a cycle. Content that has one, or that nests as deep as one would, is hashed by its shape
// instead: each reference is followed once, as it is outside a tagged field, starting from an empty record of visits.

// digest is the hash of some content, as a tree.
type digest struct {
	sum    uint64
	height int // the levels of cyclic content in the tree; or open, or abandoned
}

const (
	open      = -1 // the content is being hashed, so a reference to it closes a cycle
	abandoned = -2 // the hashing of the content has failed
)

// errNoTree abandons a tree. rootSum handles it, so no caller of Values sees it.
var errNoTree = errors.New("the content has a cycle, or is nested too deep")

// taggedStep is step for a part of a tagged field.
func (h *Hasher) taggedStep(s *step, at unsafe.Pointer) error {
	h.mode = inTaggedPart
	err := h.step(s, at)
	h.mode = inline
	return err
}

// addDigest adds c's digest.
func (h *Hasher) addDigest(c content) (err error) {
	var sum uint64
	if h.mode == inDigest {
		sum, err = h.treeSum(c)
	} else {
		sum, err = h.rootSum(c)
	}
	h.Uint64(sum)
	return err
}

// rootSum returns the digest of content that is not inside another digest.
func (h *Hasher) rootSum(c content) (uint64, error) {
	if h.Memo == nil && !c.small() { // without one, a cycle would go unnoticed, and sharing could take exponential time
		h.Memo = new(Memo)
		defer func() { h.Memo = nil }()
	}
	if c.cyclic() {
		if known := findReference(&h.Memo.shapes, c.reference()); known != nil {
			return *known, nil
		}
	}
	mode := h.mode
	h.mode = inDigest
	sum, err := h.treeSum(c)
	h.mode = mode
	if errors.Is(err, errNoTree) {
		return h.shapeSum(c)
	}
	return sum, err
}

// treeSum returns the digest of c as a tree, or errNoTree. The answer is the same whatever the Memo holds.
func (h *Hasher) treeSum(c content) (uint64, error) {
	if c.small() {
		return h.walkFromZero(c)
	}
	known := findReference(&h.Memo.digests, c.reference())
	switch {
	case known == nil || known.height == abandoned:
		if c.cyclic() {
			return h.cyclicTreeSum(c)
		}
		return h.acyclicTreeSum(c)
	case known.height == open || h.level+known.height > maxNesting:
		return 0, errNoTree
	default:
		h.deepest = max(h.deepest, h.level+known.height)
		return known.sum, nil
	}
}

// acyclicTreeSum hashes content whose type bounds its depth, and keeps the digest if the content is large.
func (h *Hasher) acyclicTreeSum(c content) (uint64, error) {
	before := h.work
	sum, err := h.walkFromZero(c)
	if h.work-before >= largeWork {
		addReference(&h.Memo.digests, c.reference(), digest{sum: sum})
	}
	return sum, err
}

// cyclicTreeSum hashes content that may lead into a cycle, and keeps the digest.
func (h *Hasher) cyclicTreeSum(c content) (uint64, error) {
	if h.level == maxNesting {
		return 0, errNoTree
	}
	r := c.reference()
	if known := findReference(&h.Memo.digests, r); known != nil {
		known.height = open
	} else {
		addReference(&h.Memo.digests, r, digest{height: open})
	}

	deepest := h.deepest
	h.level++
	h.deepest = h.level
	sum, err := h.walkFromZero(c)
	h.level--
	result := digest{sum: sum, height: h.deepest - h.level}
	h.deepest = max(h.deepest, deepest)

	if err != nil {
		result.height = abandoned
	}
	*findReference(&h.Memo.digests, r) = result
	return sum, err
}

// walkFromZero returns the sum of c alone, and leaves h's state as it was.
func (h *Hasher) walkFromZero(c content) (uint64, error) {
	state := h.state
	h.state = 0
	err := h.walk(c)
	sum := h.Sum()
	h.state = state
	return sum, err
}

// shapeSum returns the digest of content that is no tree.
func (h *Hasher) shapeSum(c content) (uint64, error) {
	own := Hasher{Memo: h.Memo, DigestAll: true} // DigestAll ignores tags, which could lead back here
	own.revisit(c)
	if err := own.finish(own.walk(c)); err != nil {
		return 0, err
	}
	addReference(&h.Memo.shapes, c.reference(), own.Sum())
	return own.Sum(), nil
}
