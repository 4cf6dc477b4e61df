package sparse_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/storage/sparse"
)

type (
	health struct{ Points int32 }
	frozen struct{}
)

// newWorld returns a world that is validated when the test ends.
func newWorld(t *testing.T) *sparse.World {
	t.Helper()
	w := sparse.NewWorld()
	t.Cleanup(func() {
		if err := w.Validate(); err != nil {
			t.Error(err) // Fatal would hide a panic
		}
	})
	return w
}

// useTypes makes the world meet n types of its own.
func useTypes(w *sparse.World, n int) {
	for i := range n {
		w.Despawn(w.Spawn(reflect.Zero(reflect.ArrayOf(i+1, reflect.TypeFor[int16]())).Interface()))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func mentions(t *testing.T, got any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
	}
}

func panicOf(fn func()) (value any) {
	defer func() { value = recover() }()
	fn()
	return nil
}

// The generated tests' columns differ in size, so that a mixed-up stride shows.
type (
	columnA [1]uint32
	columnB [2]uint32
	columnC [3]uint32
	columnD [4]uint32
	columnE [5]uint32
	columnF [6]uint32
	columnG [7]uint32
	columnH [8]uint32
)

// visits checks that column k of each entity holds ten times its index, plus k.
type visits struct {
	t    *testing.T
	seen []uint32
}

func (v *visits) add(index uint32, marks ...uint32) {
	v.t.Helper()
	equal(v.t, "seen before", slices.Contains(v.seen, index), false)
	for k, mark := range marks {
		equal(v.t, "mark", mark, index*10+uint32(k))
	}
	v.seen = append(v.seen, index)
}

func (v *visits) expect(want, count int) {
	v.t.Helper()
	equal(v.t, "visits", len(v.seen), want)
	equal(v.t, "count", count, want)
	v.seen = nil
}
