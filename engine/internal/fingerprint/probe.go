package fingerprint

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// probe returns a digest of what a simulation's results and hashes depend on: the layout of an int, arithmetic as this
// package was compiled, and the functions of math that the manual calls safe, as that package was compiled. It leaves out
// those such as math.Exp, which differ between builds that must play together.
//
// Replays store the digest, so it must never change.
func probe() uint64 {
	var h deep.Hasher
	h.Uint64(bits.UintSize)
	h.Uint64(uint64(binary.NativeEndian.Uint16([]byte{1, 2})))

	const samples = 256
	for i := range samples {
		x := float64(2*i+1-samples) / (samples + 1) // between −1 and 1
		angle := float64(x * 10)
		sin, cos := math.Sincos(angle)
		for _, result := range [...]float64{
			addProduct(x, angle, 0.1), subtractProduct(x, angle, 0.1), float64(addProduct(float32(x), float32(angle), 0.1)),
			sin, cos, math.Sin(angle), math.Cos(angle), math.Tan(angle),
			math.Asin(x), math.Acos(x), math.Atan(angle), math.Atan2(x, 0.3), math.Atanh(x),
			math.Cbrt(angle), math.Expm1(x), math.Log1p(x),
		} {
			h.Uint64(math.Float64bits(result))
		}
	}
	return h.Sum()
}

// probeFuses reports whether this package was compiled to fuse. The product is 1−2⁻⁶⁰, which rounds to 1.
func probeFuses() bool { return addProduct(1+0x1p-30, 1-0x1p-30, -1) != 0 }

// addProduct returns a×b + c. If it were inlined, the compiler could work out the result without the processor.
//
//go:noinline
func addProduct[F float32 | float64](a, b, c F) F { return a*b + c }

// subtractProduct returns c − a×b, which arm64 fuses and amd64 does not.
//
//go:noinline
func subtractProduct(a, b, c float64) float64 { return c - a*b }

// withText returns a digest of another digest and a text.
func withText(digest uint64, text string) uint64 {
	var h deep.Hasher
	h.Uint64(digest)
	h.String(text)
	return h.Sum()
}
