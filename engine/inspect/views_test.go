//go:build !js && !noinspector

package inspect_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

type listing struct {
	Total int
	Rows  []struct {
		Name  string
		Depth int
	}
}

func (l listing) names() string {
	var names []string
	for _, row := range l.Rows {
		names = append(names, strings.Repeat(">", row.Depth)+row.Name)
	}
	return strings.Join(names, ",")
}

func TestListing(t *testing.T) {
	r, picker := newOrchard(t)
	for n := range 3000 {
		r.world.Spawn(Apple{}, engine.Name(fmt.Sprint("Apple ", n)))
	}
	hat := r.world.Spawn(engine.Name("Ünder hat"), engine.ChildOf{Parent: picker})
	r.world.Spawn(engine.Name("feather"), engine.ChildOf{Parent: hat})
	r.world.Spawn(engine.Name("orphan"), engine.ChildOf{})
	apple := []any{r.id("Apple")}
	open := []string{picker.String(), hat.String()}
	for _, c := range []struct {
		request args
		total   int
		names   string
	}{
		{args{"with": apple, "offset": 1023, "limit": 2}, 3000, "Apple 1023,Apple 1024"},
		{args{"with": apple, "offset": 2999, "limit": 9}, 3000, "Apple 2999"},
		{args{"with": apple, "offset": 5000, "limit": 9}, 3000, ""},
		{args{"with": apple, "offset": -5, "limit": -5}, 3000, ""},
		{args{"without": apple, "limit": 9}, 4, "Ünder hat,feather,orphan,Picker"},
		{args{"text": "aPPLE 299", "offset": 1, "limit": 2}, 11, "Apple 2990,Apple 2991"},
		{args{"text": "ünd", "limit": 9}, 1, "Ünder hat"},
		{args{"text": picker.String(), "limit": 9}, 1, "Picker"},
		{args{"text": "picker", "with": apple, "limit": 9}, 0, ""},
		{args{"limit": 3}, 3002, "orphan,Picker,Apple 0"},
		{args{"offset": 3000, "limit": 9}, 3002, "Apple 2998,Apple 2999"},
		{args{"offset": 1, "limit": 4, "expanded": open}, 3004, "Picker,>Ünder hat,>>feather,Apple 0"},
		{args{"offset": 3002, "limit": 9, "expanded": open}, 3004, "Apple 2998,Apple 2999"},
	} {
		if got := ask[listing](r, "entities", c.request); got.Total != c.total || got.names() != c.names {
			t.Errorf("%v gave %q of %d, want %q of %d", c.request, got.names(), got.Total, c.names, c.total)
		}
	}
	equal(t, "rows in a greedy page", len(ask[listing](r, "entities", args{"limit": 1e6}).Rows), 200)
}

type scene struct {
	Visible int
	Dots    []struct {
		E    string
		X, Y float32
	}
	Strokes []any
}

func view(low, high float32) args {
	return args{"min": engine.Vec2{X: low, Y: low}, "max": engine.Vec2{X: high, Y: high}}
}

func TestTheSceneSamplesACrowdAndShowsAllOfAPart(t *testing.T) {
	app, picker := orchard()
	r := newRig(t, app, inspect.Options{Outlines: func(yield func(inspect.Outline) bool) {
		_ = yield(inspect.Outline{To: engine.Vec2{X: -9, Y: -9}}) && yield(inspect.Outline{To: engine.Vec2{X: float32(math.NaN())}})
	}})
	archetype.NewSpawner1[engine.Position](r.world).SpawnMany(40000, func(first int, _ []archetype.Entity, at []engine.Position) {
		for n := range at {
			at[n] = engine.Position{X: float32(1 + (first+n)%200), Y: float32(1 + (first+n)/200)}
		}
	})
	r.world.Spawn(engine.Position{X: float32(math.Inf(1))})
	r.world.Spawn(engine.ChildOf{Parent: r.world.Spawn(engine.Position{X: -50, Y: -50})}, engine.Position{X: 45, Y: 46})

	if s := ask[scene](r, "scene", args{"view": view(1, 200)}); s.Visible != 40000 || len(s.Dots) > 16384 || len(s.Dots) < 8000 {
		t.Errorf("%d of %d were drawn", len(s.Dots), s.Visible)
	}
	equal(t, "dots in a corner", len(ask[scene](r, "scene", args{"view": view(1, 10)}).Dots), 100)
	s := ask[scene](r, "scene", args{"view": view(-9, -1), "selected": picker.String()})
	if len(s.Dots) != 2 || s.Dots[0].X != -5 || s.Dots[0].Y != -4 || s.Dots[1].E != picker.String() || len(s.Strokes) != 1 {
		t.Errorf("got %+v, want the child in the world, the selection and one stroke", s)
	}
}

func TestMemoryShowsMovesByTableAndChunk(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() { // ripens the first ten
		green := archetype.NewQuery1[engine.Position](s, archetype.Without[Apple]())
		apples := archetype.Of[Apple](s)
		return func() {
			for chunk := range green.Chunks() {
				for _, e := range chunk.Entities()[:10] {
					apples.Set(e, Apple{})
				}
				break
			}
		}
	})
	archetype.NewSpawner1[engine.Position](app.Sim()).SpawnMany(3000, nil)
	r := newRig(t, app, inspect.Options{})
	type memory struct {
		Tables []struct {
			Rows, Capacity, Chunks, Bytes int
			In, Out                       float32
			Moves                         []float32
		}
	}
	ask[memory](r, "memory", nil)
	r.ticks(10)
	equal(t, "the tables", fmt.Sprint(ask[memory](r, "memory", nil).Tables), "[{2900 3072 3 49152 0 10 [10 0 10]} {100 128 1 2048 10 0 [10]}]")
}

func TestEventsAreKeptWhileAPageIsOpen(t *testing.T) {
	r, _ := newOrchard(t)
	latest := func() string {
		return fmt.Sprint(ask[[]struct {
			Name   string
			Count  int
			Latest []struct{ Tick, More int }
		}](r, "events", nil))
	}
	shake := func(apples int) {
		r.app.Command(0, Shake{apples})
		r.ticks(1)
	}
	shake(1)
	defer r.attend()()
	shake(1)
	shake(10)
	equal(t, "the events", latest(), "[{events Fallen 11 [{2 0} {3 0} {3 0} {3 7}]}]")
	r.seek(2)
	r.time("play")
	shake(0)
	equal(t, "the events on another branch", latest(), "[{events Fallen 11 [{2 0}]}]")
}

func TestLookingChangesNothing(t *testing.T) {
	r, picker := newOrchard(t)
	alone, _ := orchard()
	defer r.attend()()
	for range 10 {
		for _, name := range []string{"status", "catalogue", "entities", "entity", "resources", "scene", "memory", "schedule", "systems", "events"} {
			ask[any](r, name, args{"entity": picker.String(), "limit": 9, "view": view(-9, 9)})
		}
		r.app.Command(0, Shake{2})
		alone.Command(0, Shake{2})
		r.ticks(1)
		if err := alone.Tick(); err != nil {
			t.Fatal(err)
		}
	}
	equal(t, "the hash", r.hash(), must(alone.Hash()))
}
