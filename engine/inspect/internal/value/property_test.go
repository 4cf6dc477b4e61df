package value

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	"unique"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=20000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// specimen is two values of one type that differ in a single leaf, and what the test's own model says of them.
type specimen struct {
	before, after reflect.Value

	simulated bool // no transient or blank field hides the leaf that differs
	opaque    bool // that leaf is one that the inspector does not open
	entities  int  // how many simulated entities each value holds
	refused   bool // some simulated part is a function or a channel
}

func leaf[T any](before, after T) specimen {
	return specimen{before: of(before), after: of(after), simulated: true}
}

func drawLeaf(t *rapid.T) specimen {
	var s specimen
	switch rapid.IntRange(0, 19).Draw(t, "leaf") {
	case 0, 1, 2:
		s = leaf(archetype.Entity{}, someone)
		s.entities = 1
	case 3, 4, 5:
		s = leaf(target{}, target(someone))
		s.entities = 1
	case 6:
		s = leaf(unique.Make("a"), unique.Make("b"))
		s.opaque = true
	case 7:
		s = leaf(word(unique.Make("a")), word(unique.Make("b")))
		s.opaque = true
	case 8:
		s = leaf(time.UTC, time.Local)
		s.opaque = true
	case 9:
		s = leaf(nil, func() {})
		s.refused = true
	case 10:
		s = leaf(nil, make(chan int))
		s.refused = true
	case 11:
		s = leaf(archetype.NewBuffer(someone), archetype.NewBuffer(archetype.Entity{}))
		s.entities = -1 // a clone also visits the unused items, so they are not counted
	case 12:
		s = leaf(inventory{}, inventory(archetype.NewBuffer(1, 2, 3, 4, 5)))
	case 13:
		s = leaf[any](1, "one")
	case 14:
		s = leaf(uintptr(1), 2)
	case 15:
		s = leaf("a", "b")
	case 16:
		s = leaf(time.Unix(1, 0), time.Unix(2, 0))
	case 17:
		s = leaf(point{1, 2}, point{1, 3})
	default:
		s = leaf(float32(1), 2)
	}
	return s
}

func drawSpecimen(t *rapid.T, depth int) specimen {
	shape := rapid.IntRange(0, 7).Draw(t, "shape")
	if depth == 0 || shape == 7 {
		return drawLeaf(t)
	}
	if shape < 3 {
		return drawStruct(t, depth)
	}
	s := drawSpecimen(t, depth-1)
	wrap := func(inner reflect.Value) reflect.Value {
		switch shape {
		case 3:
			return Own(Own(inner).Addr())
		case 4:
			return Own(reflect.Append(reflect.Zero(reflect.SliceOf(inner.Type())), inner))
		case 5:
			array := reflect.New(reflect.ArrayOf(1, inner.Type())).Elem()
			array.Index(0).Set(inner)
			return array
		}
		table := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), inner.Type()))
		table.SetMapIndex(reflect.ValueOf("key"), inner)
		return Own(table)
	}
	s.before = wrap(s.before)
	s.after = wrap(s.after)
	return s
}

var tags = []reflect.StructTag{"", "", `colonnade:"transient"`, `json:"-" colonnade:"transient"`, `colonnade:"trasient"`, `was:"Old"`}

func drawStruct(t *rapid.T, depth int) (s specimen) {
	count := rapid.IntRange(1, 3).Draw(t, "fields")
	differing := rapid.IntRange(0, count-1).Draw(t, "the field that differs")
	var fields []reflect.StructField
	var parts []specimen
	for i := range count {
		part := drawSpecimen(t, depth-1)
		f := reflect.StructField{Type: part.before.Type(), Tag: rapid.SampledFrom(tags).Draw(t, "tag")}
		f.Name = rapid.SampledFrom([]string{fmt.Sprint("F", i), fmt.Sprint("F", i), fmt.Sprint("f", i), "_"}).Draw(t, "name")
		if f.Name[0] != 'F' {
			f.PkgPath = "main"
		}
		hidden := f.Name == "_" || strings.Contains(string(f.Tag), `"transient"`)
		if !hidden {
			s.refused = s.refused || part.refused
			s.entities = addEntities(s.entities, part.entities)
		}
		if i == differing {
			s.simulated = part.simulated && !hidden
			s.opaque = part.opaque
		} else {
			part.after = part.before
		}
		fields = append(fields, f)
		parts = append(parts, part)
	}

	typ := reflect.StructOf(fields)
	s.before = reflect.New(typ).Elem()
	s.after = reflect.New(typ).Elem()
	for i, part := range parts {
		reflect.NewAt(fields[i].Type, s.before.Field(i).Addr().UnsafePointer()).Elem().Set(part.before)
		reflect.NewAt(fields[i].Type, s.after.Field(i).Addr().UnsafePointer()).Elem().Set(part.after)
	}
	return s
}

// addEntities adds two counts, either of which may be -1 for unknown.
func addEntities(a, b int) int {
	if a < 0 || b < 0 {
		return -1
	}
	return a + b
}

func entitiesShown(n Node) (count int) {
	if n.Kind == "entity" {
		return 1
	}
	for _, child := range n.Children {
		count += entitiesShown(child)
	}
	return count
}

func TestRandomTypesAreTreatedAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSpecimen(t, 3)
		agree := func(what string, got, want bool) {
			t.Helper()
			if got != want {
				t.Fatalf("%s: %v, want %v, for %v", what, got, want, s.before.Type())
			}
		}

		redirected := 0
		Clone(s.after, func(*archetype.Entity) { redirected++ })
		if s.entities >= 0 {
			agree("a clone finds each entity", redirected == s.entities, true)
			agree("the inspector shows each entity", entitiesShown(describe(s.after)) == s.entities, true)
		}
		if s.entities != 0 {
			agree("the inspector looks for entities", MayRefer(s.after.Type()), true)
		}

		agree("hashing refuses it", hashOf(s.after) == refused, s.refused)
		copied, err := copyOf(s.after)
		agree("copying refuses it", err != nil, s.refused)
		loaded, err := reloaded(s.after)
		agree("the codec refuses it", err != nil, s.refused)
		if s.refused {
			return
		}

		agree("the hash sees the change", hashOf(s.before) != hashOf(s.after), s.simulated)
		agree("the inspector sees the change", !reflect.DeepEqual(describe(s.before), describe(s.after)), s.simulated && !s.opaque)
		loadedBefore, err := reloaded(s.before)
		agree("the codec refuses it", err != nil, false)
		agree("the codec keeps the change", !reflect.DeepEqual(loadedBefore.Interface(), loaded.Interface()), s.simulated)
		for _, twin := range []reflect.Value{copied, loaded} {
			agree("a duplicate has the same hash", hashOf(twin) == hashOf(s.after), true)
			agree("a duplicate looks the same", reflect.DeepEqual(describe(twin), describe(s.after)), true)
		}
	})
}
