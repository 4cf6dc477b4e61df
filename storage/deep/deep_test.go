package deep

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
	"unsafe"
)

func planOf[T any](t *testing.T) *Plan {
	t.Helper()
	p, err := For(reflect.TypeFor[T]())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func copyOf[T any](t *testing.T, original T) (clone T) {
	t.Helper()
	var c Copier
	if err := c.Copy(planOf[T](t), unsafe.Pointer(&clone), unsafe.Pointer(&original), 1); err != nil {
		t.Fatal(err)
	}
	return clone
}

func hashOf[T any](t *testing.T, value T) uint64 {
	t.Helper()
	var h Hasher
	if err := h.Values(planOf[T](t), unsafe.Pointer(&value), 1); err != nil {
		t.Fatal(err)
	}
	return h.Sum()
}

type inner struct {
	flag  bool
	items []int
}

type everything struct {
	number  float64
	text    string
	pointer *inner
	array   [2]inner
	table   map[string][]int
	byInner map[*int]int
	boxed   any
	when    time.Time
}

func newEverything() everything {
	return everything{
		text:    "text",
		pointer: &inner{items: []int{1}},
		array:   [2]inner{1: {items: []int{2, 3}}},
		table:   map[string][]int{"a": {4}, "b": {5}, "c": nil},
		byInner: map[*int]int{new(6): 1, new(6): 2},
		boxed:   inner{items: []int{7}},
		when:    time.Unix(8, 0),
	}
}

func TestEveryPartIsCopiedAndHashed(t *testing.T) {
	want := hashOf(t, newEverything())
	for name, change := range map[string]func(*everything){
		"the sign of zero":    func(e *everything) { e.number = math.Copysign(0, -1) },
		"a string":            func(e *everything) { e.text += "\x00" },
		"behind a pointer":    func(e *everything) { e.pointer.flag = true },
		"a nil pointer":       func(e *everything) { e.pointer = nil },
		"a slice in an array": func(e *everything) { e.array[1].items[1]++ },
		"a slice's length":    func(e *everything) { e.pointer.items = append(e.pointer.items, 0) },
		"a slice in a map":    func(e *everything) { e.table["a"][0]++ },
		"values between keys": func(e *everything) { e.table["a"], e.table["b"] = e.table["b"], e.table["a"] },
		"inside an interface": func(e *everything) { e.boxed.(inner).items[0]++ },
		"an interface's type": func(e *everything) { e.boxed = &inner{items: []int{7}} },
		"a time's zone":       func(e *everything) { e.when = e.when.UTC() },
		"behind a pointer key": func(e *everything) {
			for key := range e.byInner {
				*key++
			}
		},
	} {
		original := newEverything()
		clone := copyOf(t, original)
		change(&original)
		if hashOf(t, original) == want {
			t.Errorf("%s: the hash missed the change", name)
		}
		if hashOf(t, clone) != want || clone.when != time.Unix(8, 0) {
			t.Errorf("%s: the copy differs, or changed with its original", name)
		}
	}
}

func TestSpareCapacityIsNotShared(t *testing.T) {
	for _, length := range []int{0, 1, 2} {
		original := make([]int, length, 4)
		_ = append(copyOf(t, original), 9)
		if original[:4][length] != 0 {
			t.Errorf("appending to a copy of %d elements wrote to the original", length)
		}
	}
	if copyOf(t, []int(nil)) != nil || copyOf(t, []int{}) == nil {
		t.Error("nil and empty slices were confused")
	}
}

func TestPaddingAndTransientFieldsDoNotCount(t *testing.T) {
	type padded struct {
		small byte
		large int64
		cache func() `colonnade:"transient"`
		count int    `colonnade:"transient"`
	}
	clean := []padded{{small: 1, large: 2}}
	dirty := []padded{{1, 2, func() {}, 3}}
	*(*byte)(unsafe.Add(unsafe.Pointer(&dirty[0]), 1)) = 0xff
	if hashOf(t, clean) != hashOf(t, dirty) {
		t.Error("the hashes differ")
	}
	if clone := copyOf(t, dirty)[0]; clone.large != 2 || clone.cache != nil || clone.count != 0 {
		t.Errorf("the copy is %+v", clone)
	}
}

type node struct {
	value int
	next  []*node
	named map[string]*node
}

// newClique returns one of n nodes that all refer to each other.
func newClique(n int) *node {
	nodes := make([]*node, n)
	named := map[string]*node{}
	for i := range nodes {
		nodes[i] = &node{i, nodes, named}
		named[strings.Repeat("x", i)] = nodes[i]
	}
	return nodes[0]
}

func TestCyclesAreFollowedOnce(t *testing.T) {
	original := newClique(40)
	clone := copyOf(t, original)
	if clone == original || clone.next[0] != clone || clone.named["x"] != clone.next[1].next[1] {
		t.Fatal("the copy has another shape")
	}
	if hashOf(t, clone) != hashOf(t, newClique(40)) {
		t.Error("equal graphs hash differently")
	}
	original.next[39].value++
	if hashOf(t, clone) == hashOf(t, original) {
		t.Error("different graphs hash alike")
	}
}

func TestErrorsNameTheField(t *testing.T) {
	type (
		withFunc    struct{ Inner struct{ Hooks []func() } }
		withChannel struct{ Done *chan int }
		withUnsafe  struct{ Raw map[int]unsafe.Pointer }
		withKeys    struct{ Edges map[*node]int }
		misspelt    struct {
			Hook func() `colonnade:"trasient"`
		}
	)
	for want, typ := range map[string]reflect.Type{
		"withFunc.Inner.Hooks[] is of kind func": reflect.TypeFor[withFunc](),
		"withChannel.Done is of kind chan":       reflect.TypeFor[withChannel](),
		"withUnsafe.Raw[] is of kind unsafe":     reflect.TypeFor[withUnsafe](),
		`Hook has the unknown tag "trasient"`:    reflect.TypeFor[misspelt](),
		"withKeys.Edges is a map whose":          reflect.TypeFor[withKeys](),
	} {
		if _, err := For(typ); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("For(%v) = %v, want %q", typ, err, want)
		}
	}

	var boxed, clone any = withFunc{}, nil
	for _, err := range []error{
		new(Copier).Copy(planOf[any](t), unsafe.Pointer(&clone), unsafe.Pointer(&boxed), 1),
		new(Hasher).Values(planOf[any](t), unsafe.Pointer(&boxed), 1),
	} {
		if err == nil || !strings.Contains(err.Error(), "Hooks") {
			t.Errorf("with a func inside an interface, the error is %v", err)
		}
	}
}

// Float state often differs only in signs, which a weak mixer cancels in pairs.
func TestFlippedBitsDoNotCancel(t *testing.T) {
	seen := map[uint64]bool{}
	for i := range 256 {
		for j := range i + 1 {
			var words [4]uint64
			words[i/64] |= 1 << (i % 64)
			words[j/64] |= 1 << (j % 64)
			sum := hashOf(t, words)
			if seen[sum] {
				t.Fatalf("bits %d and %d collide with an earlier pair", i, j)
			}
			seen[sum] = true
		}
	}
}
