package value

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
	"unique"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func of[T any](v T) reflect.Value { return reflect.ValueOf(&v).Elem() }

func roundTrip[T any](t *rapid.T, v T) (back T) {
	parsed, err := parse(reflect.TypeFor[T](), format(of(v)))
	if err != nil {
		t.Fatalf("%q: %v", format(of(v)), err)
	}
	return *parsed.Addr().Interface().(*T)
}

func TestScalarsKeepEveryBit(t *testing.T) {
	edges := rapid.SampledFrom([]uint64{0, 1, 1 << 63, 1 << 31, 0x7f800000, 0x7ff << 52, math.MaxUint64})
	rapid.Check(t, func(t *rapid.T) {
		bits := rapid.OneOf(edges, rapid.Uint64()).Draw(t, "bits")
		text := string(rapid.SliceOf(rapid.Byte()).Draw(t, "text"))
		e := storage.Numbered(int64(bits >> 1))
		wide := math.Float64frombits(bits)
		narrow := math.Float32frombits(uint32(bits))
		if roundTrip(t, bits) != bits || roundTrip(t, int64(bits)) != int64(bits) || roundTrip(t, int8(bits)) != int8(bits) ||
			!math.IsNaN(wide) && math.Float64bits(roundTrip(t, wide)) != bits ||
			!math.IsNaN(float64(narrow)) && math.Float32bits(roundTrip(t, narrow)) != uint32(bits) ||
			roundTrip(t, text) != text || roundTrip(t, `"`+text) != `"`+text || roundTrip(t, e) != e {
			t.Fatal("a value changed")
		}
	})
}

type mood uint8

func (m mood) String() string { return [...]string{"calm", "cross"}[m] }

type (
	point struct{ x, y int8 }
	thing struct {
		at     point
		pair   [2]bool
		list   []point
		byName map[string]point
		byAt   map[point]int
		next   *point
		boxed  any
		buffer archetype.Buffer[int]
		zone   *time.Location
		word   unique.Handle[string]
		cache  *point `colonnade:"transient"`
	}
)

func sample() thing {
	return thing{
		list: []point{{1, 1}, {2, 2}}, byName: map[string]point{"a": {}}, byAt: map[point]int{{1, 2}: 3}, next: &point{}, boxed: point{},
		buffer: archetype.NewBuffer(1, 2, 3, 4), zone: time.UTC, word: unique.Make("w"), cache: &point{},
	}
}

func apply(target *thing, path, action, text string) error {
	root := reflect.ValueOf(target).Elem()
	steps := strings.Split(path, "/")
	old, err := Get(root, steps)
	if err != nil {
		return err
	}
	v, err := Editor{}.edited(old, action, text)
	if err != nil {
		return err
	}
	return Replace(root, steps, func(part reflect.Value) error { part.Set(v); return nil })
}

func TestAnyPartCanBeEdited(t *testing.T) {
	for _, c := range []struct {
		path, action, text string
		want               func(*thing)
	}{
		{"at/y", "set", " 010 ", func(v *thing) { v.at.y = 10 }},
		{"pair/1", "set", "true", func(v *thing) { v.pair[1] = true }},
		{"list/1/x", "set", "0x10", func(v *thing) { v.list[1].x = 16 }},
		{"list", "insert", "", func(v *thing) { v.list = append(v.list, point{}) }},
		{"list", "delete", "0", func(v *thing) { v.list = v.list[1:] }},
		{"byName/a/x", "set", "5", func(v *thing) { v.byName["a"] = point{x: 5} }},
		{"byName", "insert", "b", func(v *thing) { v.byName["b"] = point{} }},
		{"byName", "delete", "a", func(v *thing) { delete(v.byName, "a") }},
		{"byAt/value.point{x:1, y:2}", "set", "9", func(v *thing) { v.byAt[point{1, 2}] = 9 }},
		{"next/x", "set", "5", func(v *thing) { v.next.x = 5 }},
		{"next", "clear", "", func(v *thing) { v.next = nil }},
		{"boxed/x", "set", "5", func(v *thing) { v.boxed = point{x: 5} }},
		{"buffer/3", "set", "9", func(v *thing) { v.buffer.Items()[3] = 9 }},
		{"buffer", "insert", "", func(v *thing) { v.buffer.Append(0) }},
		{"buffer", "delete", "3", func(v *thing) { v.buffer.Delete(3) }},
		{"buffer", "delete", "0", func(v *thing) { v.buffer.Delete(0) }},
	} {
		got, want := sample(), sample()
		shared := got.list
		c.want(&want)
		if err := apply(&got, c.path, c.action, c.text); err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(shared, sample().list) {
			t.Errorf("%s %s: %v\n got %+v\nwant %+v", c.action, c.path, err, got, want)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	for _, c := range [][4]string{
		{"at/x", "set", "128", "from -128 to 127"},
		{"list/0/x", "set", "1.5", "must be a whole number"},
		{"pair/0", "set", "yes", "true or false"},
		{"list/2/x", "set", "1", "no longer there"},
		{"byName/z/x", "set", "1", "no longer there"},
		{"byName", "insert", "a", "has that key already"},
		{"at", "set", "1", "edit its parts"},
		{"pair", "insert", "", "cannot insert"},
		{"cache/x", "set", "1", "no longer there"},
		{"zone/name", "set", "Mars", "cannot be edited"},
		{"word/value", "set", "x", "cannot be edited"},
	} {
		got := sample()
		if err := apply(&got, c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), c[3]) || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%q gave %v and %+v", c, err, got)
		}
	}
}

func TestHugeAndEndlessValuesAreDescribedInPart(t *testing.T) {
	type ring struct{ Left, Right *ring }
	loop := new(ring)
	loop.Left, loop.Right = loop, loop
	var self any
	self = &self

	var d Describer
	var size func(Node) int
	size = func(n Node) (total int) {
		for _, child := range n.Children {
			total += size(child)
		}
		return total + len(n.Text)
	}
	for _, v := range []reflect.Value{of(loop), of(self), of(make([]int, 1e6)), of(strings.Repeat("é", 1e6))} {
		d.Begin(map[string]int{"v": 0})
		if n := size(d.Describe("v", v, 100)); n > 400_000 {
			t.Errorf("a %v took %d bytes", v.Type(), n)
		}
	}
	d.Begin(map[string]int{"v": 5000})
	if n := d.Describe("v", of(make([]int, 120)), 0); n.Offset != 100 || len(n.Children) != 20 {
		t.Errorf("past the end, %d elements are shown from %d", len(n.Children), n.Offset)
	}
}
