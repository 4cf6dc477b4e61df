package deep_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

func TestAnAddedFieldIsHashedOnlyOnceItIsSet(t *testing.T) {
	type grown struct {
		Old  int32
		A, B float32 `colonnade:"added"`
	}
	sum := func(typ reflect.Type, value grown) uint64 {
		plan, err := deep.For(typ)
		if err != nil {
			t.Fatal(err)
		}
		var h deep.Hasher
		if err := h.Values(plan, unsafe.Pointer(&value), 1); err != nil {
			t.Fatal(err)
		}
		return h.Sum()
	}
	sums := map[uint64]grown{}
	for _, value := range []grown{{Old: 7}, {Old: 7, A: 1}, {Old: 7, B: 1}, {Old: 7, A: 1, B: 1}, {Old: 7, A: 2}} {
		sums[sum(reflect.TypeFor[grown](), value)] = value
	}
	before := sum(reflect.TypeFor[struct{ Old int32 }](), grown{Old: 7})
	if len(sums) != 5 || sums[before] != (grown{Old: 7}) {
		t.Errorf("the sums are %v, and that of the older type is %v", sums, before)
	}

	_, err := deep.For(reflect.TypeFor[struct {
		Name string `colonnade:"added"`
	}]())
	if !strings.Contains(fmt.Sprint(err), "remove the tag") {
		t.Errorf("an added string gives %v", err)
	}
}
