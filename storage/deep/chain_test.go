package deep

import (
	"reflect"
	"runtime/debug"
	"testing"
	"time"
)

type link struct {
	number  int
	pointer *link
	slice   []link
	table   map[int]link
	boxed   any
}

func TestChainsHaveAnyLength(t *testing.T) {
	const length = 20_000
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20)) // too little for a frame a link
	for name, way := range map[string]struct {
		join func(link) link
		next func(link) link
	}{
		"pointers":   {func(l link) link { return link{pointer: &l} }, func(l link) link { return *l.pointer }},
		"slices":     {func(l link) link { return link{slice: []link{l}} }, func(l link) link { return l.slice[0] }},
		"maps":       {func(l link) link { return link{table: map[int]link{0: l}} }, func(l link) link { return l.table[0] }},
		"interfaces": {func(l link) link { return link{boxed: &l} }, func(l link) link { return *l.boxed.(*link) }},
	} {
		end := &link{number: 1}
		chain := link{pointer: end}
		for range length {
			chain = way.join(chain)
		}
		clone := copyOf(t, chain)
		want := hashOf(t, chain)
		end.number++
		if hashOf(t, clone) != want || hashOf(t, chain) == want {
			t.Errorf("%s: the hash does not follow the chain to its end", name)
		}
		for range length {
			clone = way.next(clone)
		}
		if clone.pointer.number != 1 {
			t.Errorf("%s: the copy shares its end", name)
		}
	}
}

func TestNamesSpellATypeOneWay(t *testing.T) {
	const own = "github.com/colonnade-engine/colonnade/storage/deep.link"
	for typ, want := range map[reflect.Type]string{
		reflect.TypeFor[link]():                      own,
		reflect.TypeFor[map[time.Month][]*[2]link](): "map[time.Month][]*[2]" + own,
		reflect.TypeFor[map[string]any]():            "map[string]interface {}",
		reflect.TypeFor[struct{ Failure error }]():   "struct { Failure error }",
	} {
		if got := Name(typ); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
