package deep_test

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

func TestAppendDeepListsWhatAssignmentWouldNotCopy(t *testing.T) {
	type value struct {
		Number  int
		Text    string
		Pointer *int
		Slice   []int
		Map     map[int]int
		Box     any
		Array   [2][]int
		Cache   float64 `colonnade:"transient"`
	}
	values := []value{
		{},
		{Number: 1, Text: "immutable"},
		{Pointer: new(int)},
		{Slice: make([]int, 0, 1)},
		{Map: map[int]int{}},
		{Box: (*int)(nil)},
		{Array: [2][]int{1: {1}}},
		{Cache: 1},
	}
	plan, err := deep.For(reflect.TypeFor[value]())
	if err != nil {
		t.Fatal(err)
	}
	got := plan.AppendDeep(nil, unsafe.Pointer(&values[0]), len(values))
	if want := []int32{2, 3, 4, 5, 6, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
