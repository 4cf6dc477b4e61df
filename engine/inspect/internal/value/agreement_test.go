package value

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unique"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/storage"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// These tests hold copying, hashing, the codec and the inspector to one reading of types and tags.
// They are here because only this folder can import all four.

type (
	target    archetype.Entity
	word      unique.Handle[string]
	serial    unique.Handle[int]
	inventory archetype.Buffer[int]
	stamp     time.Time

	// Base is exported so that it can be embedded as an exported field.
	Base struct{ N int }

	cached struct {
		N     int
		Cache []int  `colonnade:"transient"`
		Hook  func() `colonnade:"transient"`
	}
	blanks struct {
		_ func()
		_ archetype.Entity `colonnade:"link"`
		_ int              `colonnade:"transient"`
		N int
	}
	misspelt struct {
		N int `colonnade:"trasient"`
	}
	follows struct {
		Leader archetype.Entity `colonnade:"link,despawn"`
	}
	atlas struct {
		_ struct{} `colonnade:"shared"`
		N int
	}
	ticket struct {
		Row, Seat uint32 `colonnade:"handle"`
	}
	lookalike struct {
		len    int
		inline [1]int
		heap   []int
	}
)

var someone = storage.Numbered(7)

// treatment is what each part of the engine makes of one value.
type treatment struct {
	hash   string // as the first release computed it
	copied string // equal, changed or refused
	saved  string // the same, after encoding and decoding
	shown  string // the inspector's tree
	refers bool   // the inspector looks for entities in the type
}

var awkward = []struct {
	name  string
	value any
	want  treatment
}{
	{"transient fields", cached{1, []int{2}, func() {}},
		treatment{"c82f53d0ff861616", changed, changed, "struct of 3 {N: 1, Cache: transient, Hook: transient}", false}},
	{"blank fields", blanks{N: 1},
		treatment{"c82f53d0ff861616", equal, equal, "struct of 1 {N: 1}", false}},
	{"unexported fields", point{1, 2},
		treatment{"0f9b19f3f5cec07c", equal, equal, "struct of 2 {x: 1, y: 2}", false}},
	{"a misspelt tag", misspelt{1},
		treatment{"c82f53d0ff861616", equal, equal, `struct of 1 {N: 1 (field N has the unknown tag "trasient")}`, false}},
	{"a link", follows{someone},
		treatment{"f79e91d89615d983", equal, equal, "struct of 1 {Leader: e7v1}", true}},
	{"a shared struct", &atlas{N: 1},
		treatment{"48763b628963d152", equal, equal, "opaque", false}},
	{"a game's own handle", ticket{1, 2},
		treatment{"69ee28fd6ab2d34b", equal, equal, "struct of 2 {Row: 1, Seat: 2}", false}},
	{"an embedded struct", struct{ Base }{Base{1}},
		treatment{"c82f53d0ff861616", equal, equal, "struct of 1 {Base: struct of 1 {N: 1}}", false}},
	{"an embedded pointer", struct{ *Base }{&Base{1}},
		treatment{"48763b628963d152", equal, equal, "struct of 1 {Base: struct of 1 {N: 1}}", false}},
	{"an embedded entity", struct{ archetype.Entity }{someone},
		treatment{"f79e91d89615d983", equal, equal, "struct of 1 {Entity: e7v1}", true}},
	{"an entity", someone,
		treatment{"f79e91d89615d983", equal, equal, "e7v1", true}},
	{"a named entity", target(someone),
		treatment{"f79e91d89615d983", equal, equal, "e7v1", true}},
	{"named entities as keys", map[target]int{target(someone): 1},
		treatment{"c7ed8223472b3287", equal, equal, "map of 1 {e7v1: 1}", true}},
	{"a function", func() {},
		treatment{refused, refused, refused, "opaque", false}},
	{"a channel", make(chan int),
		treatment{refused, refused, refused, "opaque", false}},
	{"an unsafe pointer", unsafe.Pointer(new(int)),
		treatment{refused, refused, refused, "opaque", false}},
	{"a uintptr", uintptr(1),
		treatment{"c82f53d0ff861616", equal, equal, "1", false}},
	{"a number in an interface", []any{1},
		treatment{"b7a71a003adedf4e", equal, equal, "list of 1 {0: 1}", true}},
	{"a function in an interface", []any{func() {}},
		treatment{refused, refused, refused, "list of 1 {0: opaque}", true}},
	{"a reflect.Type", []reflect.Type{reflect.TypeFor[int]()},
		treatment{refused, refused, refused, "list of 1 {0: opaque}", true}},
	{"a prefab", new(archetype.Prefab),
		treatment{refused, refused, refused, "opaque", false}},
	{"an interned string", unique.Make("a"),
		treatment{"ce9ba7bf2da9cfab", equal, equal, "opaque", false}},
	{"a named interned string", word(unique.Make("a")),
		treatment{"ce9ba7bf2da9cfab", equal, equal, "opaque", false}},
	{"a pointer to an interned string", new(unique.Make("a")),
		treatment{"0fc822feb73f43d8", equal, equal, "opaque", false}},
	{"an interned number", unique.Make(1),
		treatment{"48763b628963d152", equal, refused, "opaque", false}},
	{"a named interned number", serial(unique.Make(1)),
		treatment{"48763b628963d152", equal, changed, "opaque", false}},
	{"a time", time.Unix(1, 0).In(time.Local),
		treatment{"d4c22f3e296c19db", equal, equal, "struct of 3 {wall: 0, ext: 62135596801, loc: opaque}", false}},
	{"a named time", stamp(time.Unix(1, 0).UTC()),
		treatment{"76485f7739fd7cd3", equal, equal, "struct of 3 {wall: 0, ext: 62135596801, loc: opaque}", false}},
	{"a mutex", new(sync.Mutex),
		treatment{"2b126fe4641547d5", equal, equal, "struct of 1 {mu: struct of 2 {state: 0, sema: 0}}", false}},
	{"an atomic number", new(atomic.Int64),
		treatment{"2b126fe4641547d5", equal, equal, "struct of 1 {v: 0}", false}},
	{"an atomic pointer", new(atomic.Pointer[int]),
		treatment{refused, refused, refused, "struct of 1 {v: opaque}", false}},
	{"an empty struct", struct{}{},
		treatment{"0000000000000000", equal, equal, "struct", false}},
	{"no functions", [0]func(){},
		treatment{"0000000000000000", equal, equal, "array", false}},
	{"no entities", [0]archetype.Entity{},
		treatment{"0000000000000000", equal, equal, "array", false}},
	{"a buffer", archetype.NewBuffer(1, 2),
		treatment{"8ce912b1b842d384", equal, equal, "list of 2 {0: 1, 1: 2}", false}},
	{"a named buffer", inventory(archetype.NewBuffer(1, 2)),
		treatment{"8ce912b1b842d384", equal, equal, "list of 2 {0: 1, 1: 2}", false}},
	{"a buffer's shape, overfull", lookalike{len: 9, inline: [1]int{1}, heap: nil},
		treatment{"63891ffd7a8a195a", equal, equal, "list of 1 {0: 1}", false}},
	{"structs as keys", map[point]int{{1, 2}: 3},
		treatment{"6bc4b2b790610027", equal, equal, "map of 1 {value.point{x:1, y:2}: 3}", false}},
	{"interfaces as keys", map[any]int{1: 2},
		treatment{refused, refused, refused, "map of 1 {1: 2}", true}},
}

func TestAwkwardTypesAreTreatedAlike(t *testing.T) {
	for _, c := range awkward {
		v := Own(reflect.ValueOf(c.value))
		got := treatment{
			hash:   hashOf(v),
			copied: outcome(t, v, copyOf),
			saved:  outcome(t, v, reloaded),
			shown:  outline(describe(v)),
			refers: MayRefer(v.Type()),
		}
		if got != c.want {
			t.Errorf("%s:\n got %#v\nwant %#v", c.name, got, c.want)
		}
	}
}

// The first release wrote a type that is defined from a unique.Handle as a struct with a pointer. It wrote these bytes.
func TestNamedHandlesLoadFromTheFirstRelease(t *testing.T) {
	const data, objects = "\x02\x00\x03\x04\x05", "\x03\x01\x01a\x03\x01\x02\x04\x02\x01\x06\x03\x02\x02\x00"
	schema := codec.Schema{
		{Kind: codec.Struct, Name: "main.sign", Fields: []codec.Field{
			{Name: "Text", Type: 1}, {Name: "Unset", Type: 1}, {Name: "Counts", Type: 4}, {Name: "Serial", Type: 6}, {Name: "All", Type: 8},
		}},
		{Kind: codec.Struct, Name: "main.word", Fields: []codec.Field{{Name: "value", Type: 2}}},
		{Kind: codec.Pointer, Elem: 3},
		{Kind: codec.String, Name: "string"},
		{Kind: codec.Map, Key: 1, Elem: 5},
		{Kind: codec.Int, Name: "int"},
		{Kind: codec.Struct, Name: "main.serial", Fields: []codec.Field{{Name: "value", Type: 7}}},
		{Kind: codec.Pointer, Elem: 5},
		{Kind: codec.Slice, Elem: 1},
	}
	var sign struct {
		Text   struct{ Lines []word } // refactored since, so the handle's own layers must not count against the limit
		Unset  word
		Counts map[word]int
		Serial serial
		All    []word
	}
	if err := decode(schema, 0, []byte(data), []byte(objects), reflect.ValueOf(&sign)); err != nil {
		t.Fatal(err)
	}
	a := word(unique.Make("a"))
	if !slices.Equal(sign.Text.Lines, []word{a}) || sign.Unset != (word{}) || sign.Counts[a] != 2 ||
		unique.Handle[int](sign.Serial).Value() != 3 || !slices.Equal(sign.All, []word{a, {}}) {
		t.Errorf("loaded %+v", sign)
	}
}

func TestNamedEntitiesAreEditedAsEntities(t *testing.T) {
	alive := func(e archetype.Entity) bool { return e == someone }
	v, err := Editor{Alive: alive}.edited(of(target{}), "set", "e7v1")
	if err != nil || v.Interface() != target(someone) {
		t.Errorf("setting a living entity gave %v, %v", v, err)
	}
	if _, err := (Editor{Alive: alive}).edited(v, "set", "e8v1"); err == nil {
		t.Error("a dead entity was accepted")
	}
	if _, err := Get(v, []string{"generation"}); err == nil {
		t.Error("an entity's generation can be edited")
	}
}

func TestOnlyWhatTheWorldLinksIsALink(t *testing.T) {
	w := archetype.NewWorld()
	leader := w.Spawn(point{})
	follower := w.Spawn(follows{leader}, blanks{})
	linked, _ := archetype.RelationOf[follows](w).Target(follower)
	if shown, despawns := Link(of(follows{leader})); shown != linked || !despawns {
		t.Errorf("the link is to %v, and despawns is %v", shown, despawns)
	}
	if i := LinkField(reflect.TypeFor[blanks]()); i != -1 {
		t.Errorf("the blank field %d counts as a link", i)
	}
}

// The outcomes of copying or saving a value.
const (
	equal   = "equal"
	changed = "changed"
	refused = "refused"
)

func hashOf(v reflect.Value) string {
	var h deep.Hasher
	plan, err := deep.For(v.Type())
	if err != nil || h.Values(plan, v.Addr().UnsafePointer(), 1) != nil {
		return refused
	}
	return fmt.Sprintf("%016x", h.Sum())
}

func copyOf(v reflect.Value) (reflect.Value, error) {
	clone := reflect.New(v.Type())
	plan, err := deep.For(v.Type())
	if err == nil {
		err = new(deep.Copier).Copy(plan, clone.UnsafePointer(), v.Addr().UnsafePointer(), 1)
	}
	return clone.Elem(), err
}

// reloaded encodes v and decodes it again.
func reloaded(v reflect.Value) (reflect.Value, error) {
	encoder := codec.NewEncoder(codec.NewNames(nil))
	number, data, err := encoder.Encode(v.Addr())
	if err != nil {
		return v, err
	}
	schema, objects, err := encoder.Finish()
	if err != nil {
		return v, err
	}
	loaded := reflect.New(v.Type())
	return loaded.Elem(), decode(schema, number, data, objects, loaded)
}

func decode(schema codec.Schema, number int, data, objects []byte, into reflect.Value) error {
	decoder, err := codec.NewDecoder(schema, objects, codec.NewNames(nil), func(name string) string { return name })
	if err != nil {
		return err
	}
	if err := decoder.Decode("value", number, data, into); err != nil {
		return err
	}
	losses, err := decoder.Finish()
	if len(losses) > 0 {
		return fmt.Errorf("lost %q", losses)
	}
	return err
}

// outcome says whether a duplicate equals its original. Even one that does not must hash the same.
func outcome(t *testing.T, v reflect.Value, duplicate func(reflect.Value) (reflect.Value, error)) string {
	t.Helper()
	twin, err := duplicate(v)
	if err != nil {
		return refused
	}
	if hashOf(twin) != hashOf(v) {
		t.Errorf("the duplicate of a %v has another hash", v.Type())
	}
	same := reflect.DeepEqual(twin.Interface(), v.Interface())
	switch v.Interface().(type) {
	case word, serial, unique.Handle[string], unique.Handle[int], time.Time: // which hold addresses that must not change
		same = twin.Equal(v)
	}
	if same {
		return equal
	}
	return changed
}

// describe opens every part of v.
func describe(v reflect.Value) Node {
	var d Describer
	d.Begin(nil)
	return d.Describe("value", v, 100)
}

// outline writes a tree on one line.
func outline(n Node) string {
	text := n.Kind
	if n.Kind == "entity" || n.Kind == "integer" || n.Text == "transient" {
		text = n.Text
	}
	if n.Note != "" {
		text += " (" + n.Note + ")"
	}
	if n.Len == 0 {
		return text
	}
	var parts []string
	for _, child := range n.Children {
		parts = append(parts, child.Name+": "+outline(child))
	}
	return fmt.Sprintf("%s of %d {%s}", text, n.Len, strings.Join(parts, ", "))
}
