package batch

import "unsafe"

// This file lets Survey skip the records of entities in a long run. To visit them in drawing order, on one goroutine, would
// cost more than all the rest of building the list. So those who write them note their features while they are in the
// cache, and a long run takes the features of them all.

// A run is long from minLongRun records on, or from minMainRun if it has most of the frame's.
const (
	minLongRun = 1024
	minMainRun = 64
)

// surveyed is a range of List.Words whose features are known.
type surveyed struct {
	first, end      Ref
	sprites, shapes Features
}

// SpriteFeatures returns what n sprite records need, apart from mipmaps.
func SpriteFeatures(records Records[Sprite], n int) (features Features) {
	var tails uint64 // the bytes from Tint on, ORed together
	tail := func(i int) uint64 { return *(*uint64)(unsafe.Pointer(&records.At(i).Tint)) }
	for ; n >= 4; n -= 4 {
		tails |= tail(n-4) | tail(n-3) | tail(n-2) | tail(n-1)
	}
	for i := range n {
		tails |= tail(i)
	}
	var all Sprite
	*(*uint64)(unsafe.Pointer(&all.Tint)) = tails
	if all.Smooth {
		features |= HasSmooth
	}
	if all.Tint != (RGBA{}) {
		features |= HasTints
	}
	return features
}

// This fails to compile unless a record has the eight bytes that SpriteFeatures reads.
var _ [8]byte = [unsafe.Sizeof(Sprite{}) - unsafe.Offsetof(Sprite{}.Tint)]byte{}

// ShapeFeatures returns what n shape records need.
func ShapeFeatures(records Records[Shape], n int) (features Features) {
	for i := range n {
		features |= shapeFeatures[records.At(i).Kind]
	}
	return features
}

// SetSurveyed says what the records from a word to the present end of Words need together. It holds until the next Reset.
func (l *List) SetSurveyed(first int, features Features) {
	l.surveyed = surveyed{Ref(first), Ref(len(l.Words)), features &^ HasShapes, features & HasShapes}
}

// unsurveyed returns the Refs of a run whose records must be visited, and features that cover the others.
func (l *List) unsurveyed(run *Run) (refs []Ref, features Features) {
	refs = l.refsOf(run)
	long := len(refs) >= minLongRun || len(refs) >= minMainRun && 2*len(refs) > len(l.Order)
	if !long || l.Images.HasMipmaps() {
		return refs, 0
	}
	known := &l.surveyed
	l.refs = appendOutside(l.refs[:0], refs, known.first, known.end)
	if len(l.refs) == len(refs) {
		return refs, 0
	}
	if run.Kinds&IsSprite != 0 {
		features |= known.sprites
	}
	if run.Kinds&IsShape != 0 {
		features |= known.shapes
	}
	return l.refs, features
}

// appendOutside appends the Refs whose records do not start between two words.
func appendOutside(to, refs []Ref, first, end Ref) []Ref {
	for len(refs) > 0 {
		refs = refs[countInside(refs, first, end):]
		n := min(len(refs), refsAtOnce)
		for _, ref := range refs[:n] {
			if index := ref & indexMask; index < first || index >= end {
				to = append(to, ref)
			}
		}
		refs = refs[n:]
	}
	return to
}

// refsAtOnce is how many Refs countInside tests together.
const refsAtOnce = 8

// countInside returns how many of refs, in whole groups from the start, have records that start between two words. It
// holds two Refs in a number. To add MaxWords less a bound to an index carries into the next bit if the index has reached
// that bound.
func countInside(refs []Ref, first, end Ref) (n int) {
	const both = 1<<32 | 1
	const indices, carries = uint64(indexMask) * both, uint64(MaxWords) * both
	toFirst := uint64(Ref(MaxWords)-first) * both
	toEnd := uint64(Ref(MaxWords)-end) * both
	for ; n+refsAtOnce <= len(refs); n += refsAtOnce {
		r := (*[refsAtOnce]Ref)(refs[n:])
		a := (uint64(r[0]) | uint64(r[1])<<32) & indices
		b := (uint64(r[2]) | uint64(r[3])<<32) & indices
		c := (uint64(r[4]) | uint64(r[5])<<32) & indices
		d := (uint64(r[6]) | uint64(r[7])<<32) & indices
		allReachFirst := (a + toFirst) & (b + toFirst) & (c + toFirst) & (d + toFirst)
		anyReachesEnd := (a + toEnd) | (b + toEnd) | (c + toEnd) | (d + toEnd)
		if allReachFirst&^anyReachesEnd&carries != carries {
			break
		}
	}
	return n
}
