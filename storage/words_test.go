package storage

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"unsafe"
)

// mixed has a pointer of every kind, among plain words and padding.
type mixed struct {
	flag  bool
	text  string
	pairs [2]struct {
		n  int32
		to *int
	}
	none  [0]*int
	list  []int
	boxed any
	index map[int]int
	call  func() int
	last  [3]byte
}

func newMixed(i int) mixed {
	m := mixed{flag: true, text: fmt.Sprint(i), list: []int{i}, boxed: &i, index: map[int]int{1: i}, call: func() int { return i }, last: [3]byte{2: 9}}
	m.pairs[1].n = 7
	m.pairs[1].to = new(i)
	return m
}

func (m mixed) String() string {
	return fmt.Sprint(m.flag, m.text, m.pairs[1].n, *m.pairs[1].to, m.none, m.list, *m.boxed.(*int), m.index, m.call(), m.last)
}

func TestEveryPointerWordIsFound(t *testing.T) {
	if got := pointerWords(reflect.TypeFor[mixed]()); got != 0b0_1_1_11_001_10_10_01_0 {
		t.Errorf("got %b", got)
	}
}

func TestValuesMovedWithoutCompiledCodeSurviveCollection(t *testing.T) {
	for _, operations := range []*operations{wordwise, reflected} {
		typ := newType(reflect.TypeFor[mixed]())
		typ.typed = operations
		values := make([]mixed, 5)
		at := func(i int) unsafe.Pointer { return unsafe.Pointer(&values[i]) }
		for i := range 3 {
			values[i] = newMixed(i)
		}

		collected := make(chan struct{})
		go func() {
			runtime.GC()
			close(collected)
		}()
		for busy := true; busy; {
			typ.CopyRun(at(1), at(0), 3)
			typ.Move(at(4), at(3))
			typ.CopyRun(at(0), at(1), 2)
			typ.Move(at(2), at(4))
			select {
			case <-collected:
				busy = false
			default:
			}
		}
		runtime.GC()

		typ.Forget(at(0), 1)
		for i, value := range values {
			if kept := i == 1 || i == 2; kept && value.String() != newMixed(i).String() || !kept && !reflect.ValueOf(value).IsZero() {
				t.Errorf("%T left %#v at %d", operations, value, i)
			}
		}
	}
}
