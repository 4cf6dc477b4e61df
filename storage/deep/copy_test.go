package deep

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"unsafe"
)

func TestSlicesInASlabStayApart(t *testing.T) {
	type row struct {
		bytes  []byte
		floats []float64
		texts  []string
		empty  []struct{}
	}
	rows := make([]row, 2000)
	for i := range rows {
		n := 1 + i%70
		rows[i] = row{repeated(n, byte(i)), repeated(n, float64(i)), repeated(n, strconv.Itoa(i)), make([]struct{}, n)}
	}
	clone := copyOf(t, rows)
	want := hashOf(t, rows)
	for i := range rows {
		clear(rows[i].bytes)
		clear(rows[i].floats)
		clear(rows[i].texts)
		_ = append(clone[i].bytes, 0xff)
		_ = append(clone[i].floats, -1)
		_ = append(clone[i].texts, "appended")
		if uintptr(unsafe.Pointer(&clone[i].floats[0]))%unsafe.Alignof(0.0) != 0 {
			t.Fatalf("row %d is not aligned", i)
		}
	}
	runtime.GC() // only the slabs keep the strings alive
	for i := range rows {
		rows[i].texts[0] = strconv.Itoa(-i)
	}
	if hashOf(t, clone) != want {
		t.Error("the copy has changed")
	}
}

func TestSharingSurvivesTheGrowthAndResetOfTheTable(t *testing.T) {
	var c Copier
	for _, n := range []int{5000, 3, 5000} {
		originals := make([][]int, 3*n)
		for i := range n {
			originals[i] = []int{i, i}
			originals[n+i] = originals[i]
			originals[2*n+i] = originals[i][:1]
		}
		var previous [][]int
		for range 2 {
			var clone [][]int
			if err := c.Copy(planOf[[][]int](t), unsafe.Pointer(&clone), unsafe.Pointer(&originals), 1); err != nil {
				t.Fatal(err)
			}
			c.Reset()
			for i := range n {
				first := &clone[i][0]
				if *first != i || first != &clone[n+i][0] || first == &clone[2*n+i][0] || first == &originals[i][0] {
					t.Fatalf("slice %d of %d is shared wrongly", i, n)
				}
				if previous != nil && first == &previous[i][0] {
					t.Fatalf("slice %d of %d is shared across a Reset", i, n)
				}
			}
			previous = clone
		}
	}
}

func TestInterfacesShareTheCopyOfALargeValue(t *testing.T) {
	type large struct {
		bytes [1000]byte
		list  []int
	}
	boxes := repeated[any](100, large{bytes: [1000]byte{1}, list: []int{1}})
	clone := copyOf(t, boxes)
	boxes[0].(large).list[0]++
	if clone[99].(large).list[0] != 1 || *dataWord(unsafe.Pointer(&clone[0])) != *dataWord(unsafe.Pointer(&clone[99])) {
		t.Error("the copies share the original, or do not share each other")
	}
}

// numbered returns a value that differs for each i up to 255, unless the type is empty.
func numbered(t reflect.Type, i int) reflect.Value {
	v := reflect.New(t).Elem()
	if t.Kind() == reflect.String {
		v.SetString("number " + strconv.Itoa(i))
		return v
	}
	copy(unsafe.Slice((*byte)(v.Addr().UnsafePointer()), t.Size()), repeated(int(t.Size()), byte(i)))
	return v
}

func TestStandInsMatchTheirMaps(t *testing.T) {
	type (
		name string
		item uint8
		cell struct{ X, Y int32 }
		span struct{ From, To int64 }
	)
	keys := []any{name(""), item(0), int16(0), int32(0), int64(0), cell{}, span{}}
	values := append(slices.Clone(keys), struct{}{}, float32(0), 0.0)
	for _, key := range keys {
		for _, value := range values {
			typ := reflect.MapOf(reflect.TypeOf(key), reflect.TypeOf(value))
			if standInFor(typ) == nil {
				t.Fatalf("%v has no stand-in", typ)
			}
			for _, n := range []int{0, 3, 100} {
				checkStandIn(t, typ, n)
			}
		}
	}
}

// checkStandIn checks a map of n entries: that reflection can list its copy and make that grow, and that its hash is
// the one that reflection gives.
func checkStandIn(t *testing.T, typ reflect.Type, n int) {
	fill := func(m reflect.Value, from, to int) reflect.Value {
		for i := from; i < to; i++ {
			m.SetMapIndex(numbered(typ.Key(), i), numbered(typ.Elem(), i%100))
		}
		return m
	}
	original := fill(reflect.MakeMap(typ), 0, n)
	p, err := For(typ)
	if err != nil {
		t.Fatal(err)
	}
	slow := *p
	slow.steps = slices.Clone(p.steps)
	slow.steps[0].standIn = nil
	var fast, reflected Hasher
	m := original.UnsafePointer()
	if fast.Values(p, unsafe.Pointer(&m), 1) != nil || reflected.Values(&slow, unsafe.Pointer(&m), 1) != nil || fast.Sum() != reflected.Sum() {
		t.Errorf("%v of %d: the hashes differ", typ, n)
	}

	clone := reflect.ValueOf(copyOf(t, original.Interface()))
	original.Clear()
	fill(clone, n, 250)
	if original.Len() != 0 || !reflect.DeepEqual(fill(reflect.MakeMap(typ), 0, 250).Interface(), clone.Interface()) {
		t.Errorf("%v of %d: the copy is %v", typ, n, clone)
	}
}

func TestMapsOfOtherLayoutsHaveNoStandIn(t *testing.T) {
	type (
		padded struct {
			A int8
			B int32
		}
		blank struct{ A, _ int32 }
	)
	for _, m := range []any{map[float32]int{}, map[padded]int{}, map[blank]int{}, map[*int]int{}, map[int]*int{}, map[[3]int8]int{}} {
		if standInFor(reflect.TypeOf(m)) != nil {
			t.Errorf("%T has a stand-in", m)
		}
	}
}

func TestTransientFieldsInAMapAreZeroed(t *testing.T) {
	type entry struct {
		kept  int32
		cache int32 `colonnade:"transient"`
	}
	if got := copyOf(t, map[string]entry{"a": {1, 2}})["a"]; got != (entry{kept: 1}) {
		t.Errorf("the copy is %+v", got)
	}
}

func TestACopyOfADrainedMapIsSmall(t *testing.T) {
	const n = 100_000
	m := map[uint64]uint64{}
	for i := range uint64(n) {
		m[i] = i
	}
	maps.DeleteFunc(m, func(key, _ uint64) bool { return key != 7 })

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	clone := copyOf(t, m)
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; !maps.Equal(clone, m) || bytes > n {
		t.Errorf("the copy is %v, and took %d bytes", clone, bytes)
	}
}
