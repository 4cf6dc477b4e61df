package codec

import (
	"fmt"
	"math"
	"runtime/debug"
	"testing"
	"unique"

	"github.com/colonnade-engine/colonnade/archetype"
)

// interchange checks a refactoring in both directions.
func interchange[A, B any](t *testing.T, a A, b B) {
	t.Helper()
	becomes(t, a, b)
	becomes(t, b, a)
}

type point struct{ X, Y int }

func TestListsChangeTheirKind(t *testing.T) {
	interchange(t, [3]int{1, 2, 3}, []int{1, 2, 3})
	interchange(t, [2][2]int8{{1, 2}, {3, 4}}, [][]float32{{1, 2}, {3, 4}})
	interchange(t, [2]point{{1, 2}, {3, 4}}, []*point{{1, 2}, {3, 4}})
	interchange(t, map[int8][1]int{1: {2}}, map[float64][]uint{1: {2}})
	becomes(t, []int{1}, [3]int{1, 0, 0})
	becomes(t, []int(nil), [2]int{})
	becomes(t, []int{1, 2, 3}, [2]int{1, 2}, "value: a list had more elements than the 2 that its place now holds")
	becomes(t, []int{1}, [0]int{}, "more elements")
	interchange(t, [0]point{}, []point(nil))

	interchange(t, []int{1, 2, 3, 4}, archetype.NewBuffer(1, 2, 3, 4))
	interchange(t, [5]int8{1, 2, 3, 4, 5}, archetype.NewBuffer(1, 2, 3, 4, 5))
	interchange(t, []int(nil), archetype.Buffer[int]{})
	interchange(t, point{1, 2}, archetype.NewBuffer(point{1, 2}))
	interchange(t, archetype.NewBuffer(1, 2), archetype.NewBuffer[float32](1, 2))
}

func TestAShorterListLeavesNothingOfTheValueThatItReplaces(t *testing.T) {
	w, err := write(namesOf(), &struct{ Bag, Best []int }{[]int{1}, nil})
	must(t, err)
	type resource struct {
		Bag  [3]int
		Best int
	}
	live := resource{[3]int{7, 8, 9}, 9}
	_, err = w.read(namesOf(), &live)
	must(t, err)
	equal(t, "the value", live, resource{Bag: [3]int{1}})
}

func TestAValueBecomesAListOfOne(t *testing.T) {
	interchange(t, 7, []int{7})
	interchange(t, "axe", []string{"axe"})
	interchange(t, point{1, 2}, [1]point{{1, 2}})
	interchange(t, []point{{1, 2}, {3, 4}}, [][]point{{{1, 2}, {3, 4}}})
	interchange(t, [2]int{1, 2}, [2][]int{{1}, {2}})
	interchange(t, map[string]int{"a": 1}, map[string][]int{"a": {1}})
	interchange(t, new(7), []int{7})
	interchange(t, (*int)(nil), []int(nil))
	interchange(t, (*int)(nil), []*int(nil))
	becomes(t, []int{7, 8}, 7, "more elements than the 1")
}

func TestAValueMovesBehindAPointer(t *testing.T) {
	interchange(t, 7, new(7))
	interchange(t, point{1, 2}, &point{1, 2})
	interchange(t, []int{1, 2}, &[]int{1, 2})
	interchange(t, map[point]point{{1, 2}: {3, 4}}, map[point]*point{{1, 2}: {3, 4}})
	becomes(t, (*point)(nil), point{})
	shared := &point{1, 2}
	becomes(t, []*point{shared, shared}, []point{{1, 2}, {1, 2}})
}

func TestAValueMovesIntoAStruct(t *testing.T) {
	type (
		hp     int
		health struct{ Points int16 }
		gauge  struct {
			Most int
			Now  int `was:"value"`
		}
	)
	interchange(t, 7, hp(7))
	interchange(t, hp(7), health{7})
	interchange(t, []hp{7, 8}, []health{{7}, {8}})
	interchange(t, point{1, 2}, struct{ At point }{point{1, 2}})
	interchange(t, []int{1, 2}, struct{ Items []int }{[]int{1, 2}})
	becomes(t, hp(7), gauge{Now: 7})
	becomes(t, hp(7), point{}, "cannot hold what was saved")
	becomes(t, point{1, 2}, hp(0), "cannot hold what was saved")

	// One field has gone, and another has come.
	becomes(t, struct{ Luck int }{7}, health{}, "Luck: the game has no such field")
	becomes(t, struct{ Luck any }{7}, health{}, "Luck: the game has no such field")
	becomes(t, struct{ Goal point }{point{1, 2}}, struct{ Home point }{}, "Goal: the game has no such field")
}

func TestTextChangesItsType(t *testing.T) {
	interchange(t, "é\xff", []byte("é\xff"))
	interchange(t, "", []byte(nil))
	interchange(t, "Ann", [8]byte{'A', 'n', 'n'})
	interchange(t, "Ann", unique.Make("Ann"))
	interchange(t, map[string]int{"a": 1}, map[[2]byte]int{{'a'}: 1})
	becomes(t, "Annabel", [3]byte{'A', 'n', 'n'}, "more elements than the 3")
	becomes(t, []int{65}, "", "cannot hold what was saved")
}

func TestBoolsAndComplexNumbersChangeTheirTypes(t *testing.T) {
	interchange(t, []bool{false, true}, []uint8{0, 1})
	interchange(t, true, 1.0)
	becomes(t, []int{0, -5}, []bool{false, true}, "nearest")
	interchange(t, complex64(1+2i), 1+2i)
	becomes(t, complex(1e300, 1), complex64(complex(math.MaxFloat32, 1)), "nearest")
}

type (
	sword struct{ Edge int }
	wand  struct{ Charges int }
)

func (s sword) String() string { return "sword" }
func (w *wand) String() string { return "wand" }

func TestAValueMovesIntoAnInterface(t *testing.T) {
	interchange(t, []int{1, 2}, []any{1, 2})
	interchange(t, [2]int{1, 2}, []any{1, 2})
	becomes(t, []any{1, nil, 2.0, "three"}, []int{1, 0, 2, 0}, "cannot hold what was saved")
	becomes(t, sword{1}, fmt.Stringer(nil), "cannot hold what was saved") // it is not registered

	type (
		before struct {
			Right sword
			Left  wand
			Spare any
		}
		after struct{ Right, Left, Spare fmt.Stringer }
	)
	got, losses := convert[after](t, before{sword{1}, wand{2}, wand{3}}, sword{}, wand{})
	equal(t, "the losses", losses, nil)
	equal(t, "the value", got, after{sword{1}, &wand{2}, &wand{3}})
	again, losses := convert[before](t, got, sword{}, wand{})
	equal(t, "the losses on the way back", losses, nil)
	equal(t, "the value on the way back", again, before{sword{1}, wand{2}, &wand{3}})
}

func TestFieldsMoveAmongEmbeddedStructs(t *testing.T) {
	type (
		Stats struct{ HP, Mana int }
		Body  struct{ Stats }
		flat  struct{ HP, Mana, Gold int }
		whole struct {
			Stats
			Gold int
		}
		deep struct {
			Gold int
			Body
		}
	)
	interchange(t, flat{1, 2, 3}, whole{Stats{1, 2}, 3})
	interchange(t, flat{1, 2, 3}, deep{3, Body{Stats{1, 2}}})
	interchange(t, whole{Stats{1, 2}, 3}, deep{3, Body{Stats{1, 2}}})
	becomes(t, whole{Stats{1, 2}, 3}, struct{ HP, Gold int }{1, 3}, "Stats.Mana: the game has no such field")
	becomes(t, whole{Stats{1, 2}, 3}, struct{ Gold int }{3}, "value.Stats: the game has no such field")

	old := whole{Stats{1, 2}, 3}
	{
		type Stats struct {
			HP    int
			Coins int `was:"Gold"`
		}
		type traded struct {
			Mana int
			Stats
		}
		becomes(t, old, traded{2, Stats{1, 3}})
	}

	// A field that is not embedded has names of its own.
	becomes(t, struct{ Name, Class string }{"Ann", "mage"}, struct {
		Class string
		Pet   struct{ Name, Kind string }
	}{Class: "mage"}, "Name: the game has no such field")
}

func TestRecursiveTypesAreConvertedWithoutRecursion(t *testing.T) {
	type (
		endless []endless
		loop    *loop
	)
	becomes(t, 1, endless(nil), "cannot hold what was saved")
	becomes(t, 1, loop(nil), "cannot hold what was saved")
	var circle loop
	circle = &circle
	becomes(t, circle, 0, "cannot hold what was saved")

	// The pointer moves from one half of each link to the other.
	type (
		before struct {
			Rest *struct{ Next before }
		}
		after struct {
			Rest struct{ Next *after }
		}
	)
	const links = 30_000
	var chain before
	for range links {
		chain = before{&struct{ Next before }{chain}}
	}
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20)) // too little for a frame a link
	got, losses := convert[after](t, chain)
	equal(t, "the losses", losses, nil)
	length := 0
	for link := got.Rest.Next; link != nil; link = link.Rest.Next {
		length++
	}
	equal(t, "the length", length, links)
}
