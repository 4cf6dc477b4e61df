package archetype_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
)

func TestBufferMatchesASlice(t *testing.T) {
	digest := func(t *rapid.T, b archetype.Buffer[int]) []archetype.Digest {
		w := archetype.NewWorld()
		w.Spawn(b)
		digests, err := archetype.Hashes(w)
		check(t, err)
		return digests
	}
	rapid.Check(t, func(t *rapid.T) {
		var buffer archetype.Buffer[int]
		var model []int
		add := func(t *rapid.T) {
			n := rapid.IntRange(1, 99).Draw(t, "item")
			buffer.Append(n)
			model = append(model, n)
		}
		t.Repeat(map[string]func(*rapid.T){
			"append": add, "append again": add, "append more": add,
			"delete": func(t *rapid.T) {
				if len(model) > 0 {
					i := rapid.IntRange(0, len(model)-1).Draw(t, "index")
					buffer.Delete(i)
					model = slices.Delete(model, i, i+1)
				}
			},
			"delete some": func(t *rapid.T) {
				divisor := rapid.IntRange(1, 9).Draw(t, "divisor")
				gone := func(n int) bool { return n%divisor == 0 }
				buffer.DeleteFunc(gone)
				model = slices.DeleteFunc(model, gone)
			},
			"": func(t *rapid.T) {
				if !slices.Equal(buffer.Items(), model) || buffer.Len() != len(model) {
					t.Fatalf("the buffer holds %v, want %v", buffer.Items(), model)
				}
				if !slices.Equal(digest(t, buffer), digest(t, archetype.NewBuffer(model...))) {
					t.Fatal("its hash depends on its past")
				}
			},
		})
	})
}
