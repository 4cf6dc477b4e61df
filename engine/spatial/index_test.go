package spatial

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

var (
	inf = float32(math.Inf(1))
	nan = float32(math.NaN())
)

func everything(ix *Index) []archetype.Entity {
	return entities(ix.InBox(engine.Vec2{X: -inf, Y: -inf}, engine.Vec2{X: inf, Y: inf}))
}

func panics(t *testing.T, fn func(), words ...string) {
	t.Helper()
	defer func() {
		t.Helper()
		message := fmt.Sprint(recover())
		for _, word := range append(words, "spatial: ") {
			if !strings.Contains(message, word) {
				t.Errorf("the panic %q lacks %q", message, word)
			}
		}
	}()
	fn()
}

func TestTouchingCountsAndTheLeastGapDoesNot(t *testing.T) {
	const most = math.MaxFloat32
	for name, c := range map[string]struct {
		a, b Extent
		at   engine.Position // of b
	}{
		"points":               {Extent{}, Extent{}, engine.Position{}},
		"point and circle":     {Extent{}, Extent{Radius: 5}, engine.Position{X: 3, Y: 4}},
		"point and box":        {Extent{}, cube, engine.Position{X: 16, Y: -16}},
		"circles":              {Extent{Radius: 6}, Extent{Radius: 7}, engine.Position{X: 5, Y: 12}},
		"circle and side":      {Extent{Radius: 5}, cube, engine.Position{X: 21, Y: 9}},
		"circle and corner":    {Extent{Radius: 5}, cube, engine.Position{X: 19, Y: 20}},
		"sides of boxes":       {cube, cube, engine.Position{X: 32, Y: 7}},
		"corners of boxes":     {cube, cube, engine.Position{X: 32, Y: 32}},
		"enormous and largest": {Extent{Width: most}, Extent{}, engine.Position{X: most / 2}},
	} {
		w := archetype.NewWorld()
		w.Spawn(engine.Position{}, c.a)
		b := w.Spawn(c.at, c.b)
		touching := countPairs(built(w))
		archetype.Of[engine.Position](w).Get(b).X = math.Nextafter32(c.at.X, inf)
		if apart := countPairs(built(w)); touching != 1 || apart != 0 {
			t.Errorf("%s: %d pairs when touching, and %d when apart", name, touching, apart)
		}
	}
}

func TestTermsChooseTheCrowd(t *testing.T) {
	w := archetype.NewWorld()
	plain := w.Spawn(engine.Position{}, cube)
	tagged := w.Spawn(engine.Position{}, cube, red{})
	bare := w.Spawn(engine.Position{X: 16})
	nowhere := w.Spawn(cube)
	for i, c := range []struct {
		terms []archetype.Term
		want  []archetype.Entity
	}{
		{nil, []archetype.Entity{plain, tagged}},
		{[]archetype.Term{archetype.With[red]()}, []archetype.Entity{tagged}},
		{[]archetype.Term{archetype.Without[red]()}, []archetype.Entity{plain}},
		{[]archetype.Term{archetype.Optional[Extent]()}, []archetype.Entity{plain, tagged, bare}},
	} {
		got := everything(built(w, c.terms...))
		slices.SortFunc(got, archetype.Entity.Compare)
		if !slices.Equal(got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, got, c.want)
		}
	}
	panics(t, NewIndex(w, archetype.Optional[engine.Position]()).Rebuild, nowhere.String(), "no engine.Position")
}

func TestBadEntitiesAreRefusedByName(t *testing.T) {
	w := even.world(50)
	ix := built(w)
	refused := func(p engine.Position, size Extent, component string) {
		t.Helper()
		e := w.Spawn(p, size)
		panics(t, ix.Rebuild, e.String(), component)
		check(t, w.Validate())
		panics(t, func() { everything(ix) }, "not been built")
		w.Despawn(e)
		ix.Rebuild()
		if len(everything(ix)) != 50 {
			t.Error("the index did not recover")
		}
	}
	for _, v := range []float32{nan, inf, -inf} {
		refused(engine.Position{X: v}, cube, "engine.Position")
		refused(engine.Position{Y: v}, cube, "engine.Position")
	}
	for _, v := range []float32{nan, inf, -1} {
		for _, size := range []Extent{{Width: v}, {Height: v}, {Radius: v}} {
			refused(engine.Position{}, size, "spatial.Extent")
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	ix := built(even.world(50))
	panics(t, func() { entities(ix.InBox(engine.Vec2{X: nan}, engine.Vec2{})) }, "InBox", "NaN")
	panics(t, func() { entities(ix.InBox(engine.Vec2{}, engine.Vec2{Y: nan})) }, "InBox", "NaN")
	panics(t, func() { entities(ix.InCircle(engine.Vec2{X: inf}, 1)) }, "InCircle", "Inf")
	panics(t, func() { entities(ix.InCircle(engine.Vec2{}, -1)) }, "InCircle", "-1")
	panics(t, func() { entities(ix.InCircle(engine.Vec2{}, nan)) }, "InCircle", "NaN")
	panics(t, func() { collect(ix.PairsWith(built(even.world(50)))) }, "different worlds")
	if found := entities(ix.InCircle(engine.Vec2{}, inf)); len(found) != 50 {
		t.Errorf("an infinite radius found %d of 50", len(found))
	}
}

// loops returns every kind of loop over ix, each of which runs until body reports false.
func loops(ix, other *Index) map[string]func(body func() bool) {
	return map[string]func(func() bool){
		"InBox": func(body func() bool) {
			ix.InBox(engine.Vec2{}, engine.Vec2{X: inf, Y: inf})(func(archetype.Entity, engine.Vec2) bool { return body() })
		},
		"InCircle": func(body func() bool) {
			ix.InCircle(engine.Vec2{}, inf)(func(archetype.Entity, engine.Vec2) bool { return body() })
		},
		"Pairs": func(body func() bool) {
			ix.Pairs()(func(_, _ archetype.Entity) bool { return body() })
		},
		"PairsWith": func(body func() bool) {
			other.PairsWith(ix)(func(_, _ archetype.Entity) bool { return body() })
		},
	}
}

func TestLoopsStopNestAndRefuseARebuild(t *testing.T) {
	w := even.world(120)
	ix := built(w)
	for name, loop := range loops(ix, built(w)) {
		total := 0
		nested := 0
		loop(func() bool { total++; return true })
		loop(func() bool { loop(func() bool { nested++; return true }); return true })
		if total < 20 || nested != total*total {
			t.Errorf("%s: %d results, and %d when nested", name, total, nested)
		}
		for stop := 1; stop <= total; stop++ {
			calls := 0
			loop(func() bool { calls++; return calls < stop })
			if calls != stop {
				t.Fatalf("%s: a loop stopped at %d ran %d times", name, stop, calls)
			}
		}
		panics(t, func() { loop(func() bool { ix.Rebuild(); return true }) }, name, "rebuilt inside this loop")
	}
}

func TestAnswersAreAsAtTheRebuild(t *testing.T) {
	w := even.world(100)
	ix := built(w)
	positions := archetype.ReadOf[engine.Position](w)
	for e, at := range ix.InCircle(engine.Vec2{}, inf) {
		if p, _ := positions.Value(e); p.Vec() != at || !w.Despawn(e) {
			t.Errorf("%v is at %v, and was found at %v", e, p, at)
		}
	}
	before := len(everything(ix))
	ix.Rebuild()
	if before != 100 || len(everything(ix)) != 0 || countPairs(ix) != 0 {
		t.Errorf("found %d before the rebuild, and %d after", before, len(everything(ix)))
	}
}
