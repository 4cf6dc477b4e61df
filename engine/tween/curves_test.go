package tween

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"testing"
)

// This digest is of the curves' float64 results, in which any fused multiply-add shows.
func TestCurvesArePinned(t *testing.T) {
	var bits []byte
	for _, curve := range curves {
		for i := range 998 {
			x := float64(i) / 997
			bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(curve.whole(x)))
			bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(curve.half(x)))
		}
	}
	digest := fnv.New64a()
	digest.Write(bits)
	if got := digest.Sum64(); got != 0x36a9ad5018cdc7b6 {
		t.Errorf("the digest is %#x", got)
	}
}
