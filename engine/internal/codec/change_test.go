package codec

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"testing"
)

func becomes[To, From any](t *testing.T, from From, want To, losses ...string) {
	t.Helper()
	got, reported := convert[To](t, from)
	equal(t, fmt.Sprintf("%T(%v) as a %T", from, from, want), got, want)
	if len(reported) != len(losses) {
		t.Fatalf("%T(%v) as a %T: the losses are %q, want %q", from, from, want, reported, losses)
	}
	for i, loss := range losses {
		mentions(t, reported[i], loss)
	}
}

func TestNumbersBecomeTheNearestThatFits(t *testing.T) {
	const lost = "nearest"
	becomes(t, []int8{-128, 127}, []int64{-128, 127})
	becomes(t, []int64{-128, 127}, []int8{-128, 127})
	becomes(t, uint64(math.MaxInt64), int64(math.MaxInt64))
	becomes(t, 255, uint8(255))
	becomes(t, 1<<24, float32(1<<24))
	becomes(t, -3.0, -3)
	becomes(t, float64(1<<63), uint64(1<<63))
	becomes(t, float32(0.1), float64(float32(0.1)))
	becomes(t, math.Inf(-1), float32(math.Inf(-1)))

	becomes(t, 128, int8(127), lost)
	becomes(t, -129, int8(-128), lost)
	becomes(t, uint(256), uint8(255), lost)
	becomes(t, -1, uint(0), lost)
	becomes(t, uint64(math.MaxUint64), int64(math.MaxInt64), lost)
	becomes(t, 1<<24+1, float32(1<<24), lost)
	becomes(t, int64(math.MaxInt64), float64(1<<63), lost)
	becomes(t, []float64{2.7, -2.7, 0.2}, []int{3, -3, 0}, lost)
	becomes(t, float64(1<<63), int64(math.MaxInt64), lost)
	becomes(t, math.Inf(1), uint16(math.MaxUint16), lost)
	becomes(t, math.NaN(), 0, lost)
	becomes(t, 0.1, float32(0.1), lost)
	becomes(t, -1e300, float32(-math.MaxFloat32), lost)
	becomes(t, map[int]bool{300: true, 400: true}, map[int8]bool{127: true}, lost, "keys have become equal")
}

func TestFieldsMatchByName(t *testing.T) {
	type before struct{ HP, Life, Mana int }
	old := before{1, 2, 3}
	becomes(t, old, struct{ Mana, New, Life, HP int }{3, 0, 2, 1})
	becomes(t, []*before{&old}, []*struct{ Life int }{{2}}, "HP: the game has no such field", "Mana")

	type transient struct {
		HP, Life int
		Mana     int `colonnade:"transient"`
	}
	becomes(t, old, transient{1, 2, 0}, "Mana")

	type renamed struct {
		Health int `was:"Vigour, HP,Life"`
		Mana   int `was:"Life"` // it has been saved under its present name
	}
	becomes(t, old, renamed{1, 3}, "Life: the game has no such field")

	type reused struct {
		HP     int
		Health int `was:"HP"`
		Life   int `was:"Mana"`
	}
	becomes(t, struct{ HP, Mana int }{1, 3}, reused{0, 1, 3})
	becomes(t, reused{4, 5, 6}, reused{4, 5, 6})
}

func TestOtherChangesAreReported(t *testing.T) {
	const lost = "cannot hold what was saved"
	becomes(t, struct{ A, B string }{"a", "b"}, struct {
		A bool
		B string
	}{false, "b"}, "value.A: it now has type bool")
	becomes(t, []int{1}, map[int]int(nil), lost)
	becomes(t, new("1"), 0, lost)
	becomes(t, [2]int{1, 2}, [3]int{1, 2, 0})
	becomes(t, [3]int{1, 2, 3}, [2]int{1, 2}, "it had 3 elements, and now has 2")
	becomes(t, []any{1, nil}, []fmt.Stringer{nil, nil}, "it held a value of type int")

	type gone struct{ X int }
	w, err := write(namesOf(gone{}), &[]any{[]*gone{{1}}, "kept"})
	must(t, err)
	var list []any
	losses, err := w.read(namesOf(), &list)
	must(t, err)
	equal(t, "the list", list, []any{nil, "kept"})
	mentions(t, losses, "codec.gone, which the game does not have")
}

func TestAListOfLossesSaysThatItIsCutShort(t *testing.T) {
	var fields []reflect.StructField
	for i := range 2 * maxLosses {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int]()})
	}
	w, err := write(namesOf(), reflect.New(reflect.StructOf(fields)).Interface())
	must(t, err)
	losses, err := w.read(namesOf(), new(struct{}))
	must(t, err)
	mentions(t, losses[maxLosses:], "[there are more")
}

func TestLittleDataCannotAskForMuchMemory(t *testing.T) {
	type vast struct {
		On    bool
		cache [1 << 20]byte `colonnade:"transient"`
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, test := range []struct{ from, into any }{
		{new(make([]struct{ On bool }, 100_000)), new([]vast)},
		{new(make([]bool, 100_000)), new([]vast)},
	} {
		w, err := write(namesOf(), test.from)
		must(t, err)
		_, err = w.read(namesOf(), test.into)
		mentions(t, err, "in memory, over the limit")
	}
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 16<<20 {
		t.Errorf("refusing took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}

	// What could not be read is not written. The same value counts each time that an interface holds it.
	var boxed any = vast{cache: [1 << 20]byte{1}}
	list := make([]any, baseMemory>>20+1)
	for i := range list {
		list[i] = boxed
	}
	_, err := write(namesOf(vast{}), &list)
	mentions(t, err, "in memory, over the limit")
}

func TestBrokenDataIsRefused(t *testing.T) {
	integer := Type{Kind: Int}
	list := Type{Kind: Slice, Elem: 1}
	boxes := make([]byte, 2*maxDepth)
	for i := range boxes {
		boxes[i] = 1
	}
	for want, test := range map[string]struct {
		written
		into any
	}{
		"contains itself":          {written{schema: Schema{{Kind: Struct, Fields: []Field{{"Self", 0}}}}}, new(int)},
		"number of a type":         {written{schema: Schema{list}}, new(int)},
		"kind of a type":           {written{schema: Schema{{Kind: kindCount}}}, new(int)},
		"ends in the middle":       {written{schema: Schema{{Kind: Array, Len: maxArray, Elem: 1}, integer}, data: []byte{1}}, new([1]int)},
		"1 byte follows the end":   {written{schema: Schema{integer}, data: []byte{1, 1}}, new(int)},
		"a bool is 2":              {written{schema: Schema{{Kind: Bool}}, data: []byte{2}}, new(bool)},
		"number of an object":      {written{schema: Schema{list, integer}, data: []byte{2}}, new([]int)},
		"has only 0 bytes":         {written{schema: Schema{list, integer}, data: []byte{2}, objects: []byte{5, 0xff, 0xff, 0xff, 0xff, 7}}, new([]int)},
		"a pointer refers to 0":    {written{schema: Schema{{Kind: Pointer, Elem: 1}, integer}, data: []byte{2}, objects: []byte{1, 0}}, new(*int)},
		"marked as an empty slice": {written{schema: Schema{{Kind: Pointer, Elem: 1}, integer}, data: []byte{1}}, new(*int)},
		"nested over":              {written{schema: Schema{{Kind: Interface}}, data: boxes}, new(any)},
	} {
		_, err := test.read(namesOf(), test.into)
		mentions(t, err, want)
	}
}
