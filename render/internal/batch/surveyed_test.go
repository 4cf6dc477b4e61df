package batch

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheRefsOutsideARangeAreFoundWhateverTheirFlags(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 2000 {
		first := Ref(1 + random.IntN(MaxWords/2))
		end := first + 1 + Ref(random.IntN(MaxWords/2-1))
		var refs, want []Ref
		for range random.IntN(70) {
			flags := Ref(random.Uint32()) &^ indexMask
			ref := flags | [...]Ref{first, end - 1}[random.IntN(2)]
			if random.IntN(20) == 0 {
				ref = flags | [...]Ref{0, first - 1, end, indexMask}[random.IntN(4)]
				want = append(want, ref)
			}
			refs = append(refs, ref)
		}
		if got := appendOutside(nil, refs, first, end); !slices.Equal(got, want) {
			t.Fatalf("outside %d to %d of %x: got %x", first, end, refs, got)
		}
	}
}
