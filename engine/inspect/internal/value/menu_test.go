package value

import (
	"fmt"
	"image/color"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
)

type (
	fromOne   int
	direction int8
	floor     uint16
	lastWins  uint8
	byPointer uint8
	clock     int
	bitSet    uint8
	stuck     uint8
)

func (f fromOne) String() string {
	if name, ok := map[fromOne]string{1: "one", 2: "two", 100: "hundred"}[f]; ok {
		return name
	}
	return "unknown"
}

func (d direction) String() string { return []string{"back", "still", "on"}[d+1] }

func (f floor) String() string {
	if f < 3 {
		return fmt.Sprint("floor ", int(f))
	}
	return fmt.Sprintf("floor(%#x)", int(f))
}

func (l lastWins) String() string   { return []string{"first", "last"}[min(l, 1)] }
func (b *byPointer) String() string { return []string{"here", "there"}[*b] }
func (c clock) String() string      { return (time.Duration(c) * time.Second).String() }
func (b bitSet) String() string {
	return strings.NewReplacer("0", "-", "1", "x").Replace(fmt.Sprintf("%b", uint8(b)))
}

// settled describes a value once the search for its type's names is over, which takes several calls on a busy machine.
func settled(v reflect.Value) Node {
	for s := stringerOf(v.Type()); s.nextProbe() < probes || stringOf(reflect.Zero(v.Type())) == ""; {
		s.names()
	}
	return describe(v)
}

func TestEnumerationsGetTheirNames(t *testing.T) {
	for value, want := range map[any]string{
		mood(1):          "cross of [calm cross]",
		mood(9):          " of [calm cross]",
		fromOne(100):     "hundred of [unknown one two hundred]",
		direction(-1):    "back of [still on back]",
		floor(2):         "floor 2 of [floor 0 floor 1 floor 2]",
		lastWins(1):      "last of [first last]",
		byPointer(1):     "there of [here there]",
		clock(1):         " of []",
		bitSet(3):        " of []",
		time.Second:      " of []",
		engine.Hash(255): " of []",
	} {
		n := settled(Own(reflect.ValueOf(value)))
		if got := fmt.Sprint(n.Chosen, " of ", n.Menu); got != want {
			t.Errorf("%T: got %q, want %q", value, got, want)
		}
	}
	if n := settled(of(tween.InOutBounce)); n.Chosen != "InOutBounce" || len(n.Choices) != int(tween.InOutBounce)+1 {
		t.Errorf("the last easing is %q of %q", n.Chosen, n.Choices)
	}
}

var (
	stuckCalls atomic.Int32
	unstick    = make(chan struct{})
)

func (s stuck) String() string {
	if s == 2 {
		stuckCalls.Add(1)
		<-unstick
	}
	return []string{"a", "b", "c", "d"}[s]
}

func TestAStringMethodThatHangsHoldsNothingUp(t *testing.T) {
	stringers.Delete(reflect.TypeFor[stuck]())
	stuckCalls.Store(0)
	for stuckCalls.Load() == 0 {
		describe(of(stuck(0)))
	}
	for range 100 {
		if n := describe(of(stuck(2))); n.Text != "2" || fmt.Sprint(n.Menu) != "[a b]" || Summary(nil, of(stuck(2))) != "2" {
			t.Fatalf("got %+v", n)
		}
	}
	if calls := stuckCalls.Load(); calls != 1 {
		t.Errorf("%d calls hang", calls)
	}
	unstick <- struct{}{}
	if n := settled(of(stuck(2))); n.Chosen != "c" || len(n.Menu) != 4 || stuckCalls.Load() != 1 {
		t.Errorf("once it has returned, got %+v", n)
	}
}

type paint struct{ R, G, B, A uint8 }

func TestColoursKeepEveryBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.Make[paint]().Draw(t, "colour")
		if back, err := parse(reflect.TypeFor[paint](), describe(of(c)).Colour); err != nil || back.Interface() != c {
			t.Fatalf("got %v, %v", back, err)
		}
	})
	for text, want := range map[string]paint{"#F80": {255, 136, 0, 255}, "f808": {255, 136, 0, 136}, "0x102030": {16, 32, 48, 255}, "": {}} {
		if got, err := parse(reflect.TypeFor[paint](), text); err != nil || got.Interface() != want {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"#", "red", "#12345", "#1234567890", "#gg0000"} {
		if _, err := parse(reflect.TypeFor[paint](), text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	if describe(of(color.RGBA{A: 9})).Colour != "" {
		t.Error("a premultiplied colour has a picker")
	}
}

func TestAStepIsExact(t *testing.T) {
	for value, want := range map[any]string{
		float32(0.1): "1.1", -1.7: "-0.7", uint64(1<<64 - 2): "18446744073709551615", int8(127): "must be a whole number from -128 to 127",
		"7": "cannot step a value of type string",
	} {
		v, err := Editor{}.edited(Own(reflect.ValueOf(value)), "step", "1")
		got := format(v)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%v stepped to %q, want %q", value, got, want)
		}
	}
}
