package deep

import (
	"bytes"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unique"
	"unsafe"
)

// sharing is rows that all refer to one large value.
type sharing struct {
	rows any    // a slice
	edit func() // changes the large value, in place unless it is immutable
}

// sharingWays makes each kind of sharing, with the given number of rows.
func sharingWays(rows int) map[string]sharing {
	type (
		tile struct {
			solid bool
			cost  int32
		}
		level struct {
			name  string
			tiles []tile
		}
	)
	const size = 4096
	array := &[size]byte{7: 1}
	slice := bytes.Repeat([]byte{2}, size+3)
	text := bytes.Repeat([]byte{'t'}, size+5)
	padded := &level{name: "cave", tiles: make([]tile, size)}
	tree := new([16]*[16]*[8]int64) // large, although each of its parts is small
	for i := range tree {
		tree[i] = new([16]*[8]int64)
		for j := range tree[i] {
			tree[i][j] = &[8]int64{int64(i), int64(j)}
		}
	}
	plain := map[int32]int32{}
	lists := map[float64][]string{}
	for i := range 100 {
		plain[int32(i)] = int32(i * i)
		lists[float64(i)] = []string{strconv.Itoa(i)}
	}
	inBox := []int64{size: 3}
	boxes := repeated[any](rows, [size]int8{1})
	handles := repeated(rows, unique.Make(strings.Repeat("h", size)))
	inMaps := make([]map[int][]byte, rows)
	for i := range inMaps {
		inMaps[i] = map[int][]byte{1: slice, 2: slice}
	}

	return map[string]sharing{
		"pointer":       {repeated(rows, array), func() { array[size-1]++ }},
		"slice":         {repeated(rows, slice), func() { slice[size+2]++ }},
		"string":        {repeated(rows, unsafe.String(&text[0], len(text))), func() { text[9]++ }},
		"padded":        {repeated(rows, padded), func() { padded.tiles[size-1] = tile{solid: true, cost: 1} }},
		"tree":          {repeated(rows, tree), func() { tree[15][15][7]++ }},
		"map":           {repeated(rows, plain), func() { plain[50]++ }},
		"map of lists":  {repeated(rows, lists), func() { lists[50][0] += "x" }},
		"in maps":       {inMaps, func() { slice[0]++ }},
		"boxed pointer": {repeated[any](rows, array), func() { array[0]++ }},
		"boxed slice":   {repeated[any](rows, inBox), func() { inBox[5]++ }},
		"boxed array":   {boxes, func() { copy(boxes, repeated[any](rows, [size]int8{2})) }},
		"handle":        {handles, func() { copy(handles, repeated(rows, unique.Make(strings.Repeat("i", size)))) }},
	}
}

func repeated[T any](n int, value T) []T {
	rows := make([]T, n)
	for i := range rows {
		rows[i] = value
	}
	return rows
}

// addRows adds the elements of a slice to h, and returns its sum.
func addRows(t testing.TB, h *Hasher, rows any) uint64 {
	t.Helper()
	v := reflect.ValueOf(rows)
	p, err := For(v.Type().Elem())
	if err == nil {
		err = h.Values(p, v.UnsafePointer(), v.Len())
	}
	if err != nil {
		t.Fatal(err)
	}
	return h.Sum()
}

// deepChain nests past maxNesting, through every kind of reference, and holds one large value at every level.
func deepChain() []link {
	large := bytes.Repeat([]byte{3}, 2000)
	lists := [][]byte{large, large}
	var chain link
	for i := range 700 {
		inner := chain
		chain = link{number: i, table: map[int]link{1: {boxed: &lists}, 2: {boxed: large}}}
		switch i % 4 {
		case 0:
			chain.pointer = &inner
		case 1:
			chain.slice = []link{inner}
		case 2:
			chain.table[0] = inner
		default:
			chain.boxed = &inner
		}
	}
	return []link{chain, chain}
}

// pinnedRows returns the values whose hashes are pinned.
func pinnedRows() map[string]any {
	timeless := newEverything()
	timeless.when = timeless.when.UTC()
	rows := map[string]any{
		"everything": []everything{timeless, {}},
		"clique":     []*node{newClique(9), newClique(3)},
		"deep chain": deepChain(),
		"one word":   []any{struct{ p *int }{new(1)}, [1]*int{new(2)}, map[string]any{"a": 3}, 4, struct{}{}, (*int)(nil)},
	}
	for name, way := range sharingWays(5) {
		rows[name] = way.rows
	}
	return rows
}
