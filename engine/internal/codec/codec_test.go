package codec

import (
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // for a system that has none
	"unique"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/engine/internal/codec/codectest"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=20000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t fataler, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func mentions(t fataler, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
		}
	}
}

// written is one value, as a file holds it.
type written struct {
	schema        Schema
	number        int
	data, objects []byte
	shared        bool // it was written with AsObjects
}

func namesOf(samples ...any) Names {
	types := map[string]reflect.Type{}
	for _, sample := range samples {
		types[deep.Name(reflect.TypeOf(sample))] = reflect.TypeOf(sample)
	}
	return NewNames(types)
}

func write(names Names, pointer any) (w written, err error) {
	e := NewEncoder(names)
	w.number, w.data, err = e.Encode(reflect.ValueOf(pointer))
	if err == nil {
		w.schema, w.objects, err = e.Finish()
	}
	return w, err
}

func (w written) read(names Names, pointer any) (losses []string, err error) {
	var out Wire
	w.schema.Code(&out)
	var schema Schema
	in := Wire{Data: out.Data, Reading: true}
	schema.Code(&in)
	if in.End() != nil {
		return nil, in.Err
	}
	d, err := NewDecoder(schema, w.objects, names, func(name string) string { return name })
	if err != nil {
		return nil, err
	}
	d.Shared = w.shared
	if err := d.Decode("value", w.number, w.data, reflect.ValueOf(pointer)); err != nil {
		return nil, err
	}
	return d.Finish()
}

// convert writes a value, and reads it as another type.
func convert[To, From any](t fataler, from From, known ...any) (to To, losses []string) {
	t.Helper()
	w, err := write(namesOf(known...), &from)
	must(t, err)
	losses, err = w.read(namesOf(known...), &to)
	must(t, err)
	return to, losses
}

func roundTrip[T any](t fataler, value T, known ...any) T {
	t.Helper()
	again, losses := convert[T](t, value, known...)
	equal(t, "losses", losses, nil)
	equal(t, "the hash", hashOf(t, &again), hashOf(t, &value))
	return again
}

func hashOf(t fataler, pointer any) uint64 {
	v := reflect.ValueOf(pointer)
	plan, err := deep.For(v.Type().Elem())
	must(t, err)
	var h deep.Hasher
	must(t, h.Values(plan, v.UnsafePointer(), 1))
	return h.Sum()
}

// contents lists the numbers and the text in a value, but not its zeros, which a conversion may add or remove.
func contents(v reflect.Value) (list []string) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return contents(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			list = append(list, contents(v.Field(i))...)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			list = append(list, contents(v.Index(i))...)
		}
	case reflect.Map:
		for key, elem := range v.Seq2() {
			list = slices.Concat(list, contents(key), contents(elem))
		}
		slices.Sort(list)
	default:
		text := strings.TrimRight(fmt.Sprint(v), "\x00")
		if !slices.Contains([]string{"", "0", "-0", "false"}, text) && !v.IsZero() {
			return []string{text}
		}
	}
	return list
}

func TestAnyValueOfAnyTypeComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := codectest.DrawType(t, 4)
		value := reflect.New(typ)
		again := reflect.New(typ)
		codectest.Fill(t, value.Elem())
		codectest.Fill(t, again.Elem()) // all of this must be overwritten
		w, err := write(namesOf(), value.Interface())
		must(t, err)
		losses, err := w.read(namesOf(), again.Interface())
		must(t, err)
		equal(t, "losses", losses, nil)
		equal(t, "the hash", hashOf(t, again.Interface()), hashOf(t, value.Interface()))

		skipped := Wire{Data: w.data, Reading: true}
		equal(t, "the bytes that are skipped", w.schema.Skip(&skipped, w.number), w.data)

		// As another type it loses what it must, but never fails; and what is not reported is not lost.
		other := reflect.New(codectest.DrawType(t, 4))
		losses, err = w.read(namesOf(), other.Interface())
		must(t, err)
		w, err = write(namesOf(), other.Interface())
		must(t, err)
		back := reflect.New(typ)
		backLosses, err := w.read(namesOf(), back.Interface())
		must(t, err)
		if losses == nil && backLosses == nil {
			what := fmt.Sprint("a ", typ, " that has been a ", other.Elem().Type())
			equal(t, what, fmt.Sprintf("%q", contents(back.Elem())), fmt.Sprintf("%q", contents(value.Elem())))
		}
	})
}

func TestExtremesKeepTheirBits(t *testing.T) {
	floats := []uint64{1 << 63, 1, 0x7ff0 << 48, 0xfff0 << 48, 0x7ff0<<48 | 1, 0xfff8<<48 | 0xabc, math.MaxUint64}
	for _, bits := range floats {
		equal(t, "a float64", math.Float64bits(roundTrip(t, math.Float64frombits(bits))), bits)
	}
	for _, bits := range []uint32{1 << 31, 1, 0x7f80 << 16, 0xff80 << 16, 0x7f80<<16 | 1, 0xffc0<<16 | 0xabc} {
		f := math.Float32frombits(bits)
		again := roundTrip(t, struct {
			Plain float32
			Boxed any
			Table map[int]float32
		}{f, f, map[int]float32{0: f}})
		for _, got := range []float32{again.Plain, again.Boxed.(float32), again.Table[0]} {
			equal(t, "a float32", math.Float32bits(got), bits)
		}
	}
	roundTrip(t, []int64{math.MinInt64, -1, math.MaxInt64})
	roundTrip(t, []uint64{1 << 63, math.MaxUint64})
	roundTrip(t, map[float64]int{math.NaN(): 1})
	roundTrip(t, []unique.Handle[string]{{}, unique.Make(""), unique.Make("a")})
}

func TestNilAndEmptyStayApart(t *testing.T) {
	type parts struct {
		Slices [2][]int
		Maps   [2]map[int]int
		Boxes  [3]any
	}
	want := parts{[2][]int{nil, {}}, [2]map[int]int{nil, {}}, [3]any{nil, (*int)(nil), []int{}}}
	equal(t, "the value", roundTrip(t, want), want)
}

type node struct {
	Next  *node
	Peers []*node
	Table map[string]*node
	Boxed any
	cache *int `colonnade:"transient"`
}

func TestSharingAndCyclesSurvive(t *testing.T) {
	a := &node{Table: map[string]*node{}, cache: new(1)}
	b := &node{Next: a, Table: a.Table, Boxed: a}
	a.Next = b
	a.Peers = []*node{a, b}
	b.Peers = a.Peers

	a = roundTrip(t, a, node{})
	b = a.Next
	a.Table["new"], a.Peers[1] = b, nil
	if b.Next != a || b.Boxed != any(a) || b.Peers[0] != a || b.Peers[1] != nil || b.Table["new"] != b || a.cache != nil {
		t.Fatalf("got %+v and %+v", a, b)
	}
}

func TestAChainOfPointersHasAnyLength(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20)) // too little for a frame a link
	var chain *node
	for range 30_000 {
		chain = &node{Next: chain}
	}
	roundTrip(t, chain)
}

func TestInterfacesNestToALimit(t *testing.T) {
	type cell struct{ Rest any }
	nest := func(n int) (list any) {
		for range n {
			list = cell{list}
		}
		return list
	}
	roundTrip(t, nest(166), cell{}) // each takes three levels
	_, err := write(namesOf(cell{}), new(nest(167)))
	mentions(t, err, "cell", "500", "pointer")
}

func TestTimesKeepTheirZones(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	must(t, err)
	summer := time.Date(2001, time.July, 3, 4, 5, 6, 7, time.UTC)
	// The zone database has a CET too, with summer time.
	for _, l := range []*time.Location{time.UTC, time.Local, berlin, time.FixedZone("CET", 3600), time.FixedZone("", -90), time.FixedZone("Local", 5)} {
		when := summer.In(l)
		again := roundTrip(t, [3]time.Time{when, when})
		equal(t, "the time", again[0].String(), when.String())
		keys := map[time.Time]bool{again[0]: true, again[1]: true, again[2]: true, {}: true}
		equal(t, "distinct times", len(keys), 2)
	}

	w, err := write(namesOf(), &berlin)
	must(t, err)
	w.data = []byte(strings.Replace(string(w.data), "Berlin", "Narnia", 1))
	losses, err := w.read(namesOf(), &berlin)
	must(t, err)
	mentions(t, losses, "Europe/Narnia", "fixed offset")
	equal(t, "the hour", summer.In(berlin).Hour(), 5)
}

func TestWhatCannotBeWrittenIsNamed(t *testing.T) {
	type (
		button  struct{ OnClick func() }
		mailbox struct{ Inner struct{ Letters []chan int } }
		tagged  struct{ Tag unique.Handle[int] }
		unknown struct{}
	)
	for want, value := range map[string]any{
		"button.OnClick": &button{}, "mailbox.Inner.Letters[]": &mailbox{}, "tagged.Tag": &tagged{},
		"unknown by name": &[]any{map[int][]*unknown{}}, "register": &[]any{[][][][][][][][][][]int{}},
	} {
		_, err := write(namesOf(), value)
		mentions(t, err, want)
	}
	roundTrip[any](t, [][][][][][][][][]int{})
}
