package archetype

import "slices"

// callIndex finds an entity's last call in a queue. It is an open-addressed hash
// table, so its size follows the queue's and not the world's. Calls are indexed
// only when something is asked, so a queue of spawns alone pays nothing.
type callIndex struct {
	buckets []int32 // a call's index plus one; a power of two long, at most half full
	indexed int
}

// last returns the index of e's last call, or -1.
func (x *callIndex) last(calls []call, e Entity) int32 {
	if len(calls) == 0 {
		return -1
	}
	x.update(calls)
	return *x.bucket(calls, e) - 1
}

func (x *callIndex) update(calls []call) {
	if 2*len(calls) > len(x.buckets) {
		size := 64
		for size < 4*len(calls) {
			size *= 2
		}
		x.buckets = slices.Grow(x.buckets[:0], size)[:size]
		clear(x.buckets)
		x.indexed = 0
	}
	for ; x.indexed < len(calls); x.indexed++ {
		c := &calls[x.indexed]
		bucket := x.bucket(calls, c.entity)
		c.previous, *bucket = *bucket-1, int32(x.indexed+1)
	}
}

// bucket returns e's bucket, or the empty one where it belongs.
func (x *callIndex) bucket(calls []call, e Entity) *int32 {
	const golden = 0x9e3779b9 // 2³²/φ spreads any regular run of indices evenly
	size := uint64(len(x.buckets))
	for i := uint64(e.Index()*golden) * size >> 32; ; i = (i + 1) & (size - 1) {
		if bucket := &x.buckets[i]; *bucket == 0 || calls[*bucket-1].entity == e {
			return bucket
		}
	}
}

func (x *callIndex) reset() { x.buckets, x.indexed = x.buckets[:0], 0 }
