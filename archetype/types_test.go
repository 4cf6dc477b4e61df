package archetype_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Health   struct{ Points int32 }
	Frozen   struct{}

	// Odd has a size that no fast path covers.
	Odd [5]byte

	// Bag holds the only references to one of each kind of heap object.
	Bag struct {
		Text    string
		Numbers []int
		Index   map[string]int
		Pointer *int
	}
)

func newBag(n int) Bag {
	text := strconv.Itoa(n)
	return Bag{text, []int{n, n + 1}, map[string]int{text: n}, &n}
}

// number returns the n that the bag was made from, or -1 if any part of it is damaged.
func (b Bag) number() int {
	if b.Pointer == nil {
		return -1
	}
	n := *b.Pointer
	if b.Text != strconv.Itoa(n) || len(b.Numbers) != 2 || b.Numbers[1] != n+1 || b.Index[b.Text] != n {
		return -1
	}
	return n
}

// newWorld returns a world that is validated when the test ends.
func newWorld(t *testing.T) *archetype.World {
	t.Helper()
	w := archetype.NewWorld()
	t.Cleanup(func() { must(t, w.Validate()) })
	return w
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

func mentions(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
		}
	}
}

func panicOf(fn func()) (value any) {
	defer func() { value = recover() }()
	fn()
	return nil
}

func spawnHealthy(w *archetype.World, n int) []archetype.Entity {
	spawner := archetype.NewSpawner1[Health](w)
	entities := make([]archetype.Entity, n)
	for i := range entities {
		entities[i] = spawner.Spawn(Health{int32(i)})
	}
	return entities
}

type (
	Parent struct {
		Entity archetype.Entity `colonnade:"link,despawn"`
	}
	Target struct {
		Range  int32
		Entity archetype.Entity `colonnade:"link"`
	}
)

func same(t *testing.T, what string, got []archetype.Entity, want ...archetype.Entity) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}
