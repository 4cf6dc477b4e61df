package render

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// shapesIn runs a frame, and returns copies of its records, which must all be shapes or glyphs.
func shapesIn(t *testing.T, app *engine.App) (shapes []batch.Shape) {
	t.Helper()
	frame(t, app)
	for _, q := range quadsOf(engine.Resource[batch.List](app.View())) {
		shapes = append(shapes, *q.shape)
	}
	return shapes
}

func TestATextShowsItsPartsInOrder(t *testing.T) {
	for want, text := range map[string]Text{
		"":                     {},
		"Ada":                  {Content: "Ada"},
		"0":                    {ShowZero: true},
		"+12 HP":               {Content: "+", Number: 12, Suffix: " HP"},
		"%d!":                  {Content: "%d", Suffix: "!"},
		"-9223372036854775808": {Number: math.MinInt64},
	} {
		if got := text.spell(new([]byte)); got != want {
			t.Errorf("%+v shows %q, want %q", text, got, want)
		}
	}
}

func TestTextsAreOrderedAsShapesAre(t *testing.T) {
	colorsOf := func(workers int, isText func(i int) bool) (colors []batch.RGBA) {
		app, _ := newAppOn(workers)
		app.View().Spawn(Camera{Layers: Layers(0, 2)})
		random := rand.New(rand.NewPCG(1, 2))
		for i := range 6000 {
			color := Hex(uint32(i))
			parts := []any{Circle(1), Material{Fill: color}}
			if isText(i) {
				parts = []any{Text{Number: 7, Style: TextStyle{Color: color}}}
			}
			parts = append(parts, engine.Position{X: float32(random.IntN(2) * 5000), Y: float32(random.IntN(200))})
			for _, part := range []any{Layer(random.IntN(4)), ByY{Offset: float32(random.IntN(9))}, Hidden{}, BlendAdd} {
				if random.IntN(3) == 0 {
					parts = append(parts, part)
				}
			}
			[]*engine.World{app.Sim(), app.View()}[random.IntN(2)].Spawn(parts...)
		}
		for _, shape := range shapesIn(t, app) {
			colors = append(colors, shape.Fill)
		}
		return colors
	}
	want := colorsOf(1, func(int) bool { return false })
	for _, every := range []int{1, 2, 100} {
		for _, workers := range []int{1, 2} {
			if got := colorsOf(workers, func(i int) bool { return i%every == 0 }); !slices.Equal(got, want) {
				t.Errorf("one text in %d, on %d workers: %d quads differ from the %d of shapes", every, workers, len(got), len(want))
			}
		}
	}
}

func TestTextIsCulledOnlyWhenItIsOutOfSight(t *testing.T) {
	app, _ := newApp()
	long := Text{Content: strings.Repeat("W", 100)}
	app.Sim().Spawn(engine.Position{X: 1e5}, Text{Content: "héllo, far away"})
	if shapes := shapesIn(t, app); len(shapes) != 0 || engine.Resource[shared](app.View()).assets.fonts.layouts.Shaped != 0 {
		t.Errorf("a distant text was shaped, or gave %d quads", len(shapes))
	}
	for name, parts := range map[string][]any{
		"long":     {engine.Position{X: -2000}, long},
		"turned":   {engine.Position{Y: -1700}, long, engine.Rotation{Angle: math.Pi / 2}},
		"mirrored": {engine.Position{X: 5000}, long, engine.Scale{X: -3, Y: 3}},
		"a number": {engine.Position{X: -2500}, Text{Number: math.MaxInt64, Style: TextStyle{Size: 200}}},
		"tall":     {engine.Position{Y: 1100}, Text{Content: "a\nb", Style: TextStyle{LineSpacing: 50}}},
		"shadowed": {engine.Position{X: -3000}, Text{Content: "a", Style: TextStyle{ShadowOffset: engine.Vec2{X: 3000}}}},
	} {
		e := app.Sim().Spawn(parts...)
		if len(shapesIn(t, app)) == 0 {
			t.Errorf("%s: a text that reaches into view is not drawn", name)
		}
		app.Sim().Despawn(e)
	}
}

func TestTextWithoutASizeOrAPlaceDrawsNothing(t *testing.T) {
	app, _ := newApp()
	text := Text{Number: 8, Style: TextStyle{OutlineWidth: 1}}
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), 0} {
		app.Sim().Spawn(engine.Position{}, text, engine.Scale{X: bad, Y: 1})
		app.Sim().Spawn(engine.Position{}, text, engine.Scale{X: bad, Y: bad})
		app.Sim().Spawn(engine.Position{X: 1 / bad * bad}, text)
		app.Sim().Spawn(engine.Position{}, text, engine.Rotation{Angle: 1 / bad * bad})
		app.Sim().Spawn(engine.Position{}, Text{Number: 8, Style: TextStyle{Size: -1 - bad}})
	}
	app.Sim().Spawn(engine.Position{}, Text{Number: 8, Style: TextStyle{Size: -16}}, engine.Scale{X: -1, Y: -1})
	if shapes := shapesIn(t, app); len(shapes) != 0 {
		t.Errorf("got %d quads", len(shapes))
	}
}

func TestMistakesWithATextAreErrors(t *testing.T) {
	at := engine.Position{}
	for want, parts := range map[string][]any{
		"no engine.Position":  {Text{}},
		"paints only a Shape": {Text{}, at, Material{Fade: 0.5}},
		"in Text.Style":       {Text{}, at, TextStyle{Size: 9}},
		"no such mode":        {Text{Number: 1}, at, Blend(9)},
		"":                    {Text{}, at, Material{}, Circle(1)},
	} {
		for _, world := range []func(*engine.App) *engine.World{(*engine.App).Sim, (*engine.App).View} {
			app, _ := newApp()
			world(app).Spawn(parts...)
			if err := app.Frame(0); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

// fadeNumbers is a simulation in which each text counts up, and fades.
func fadeNumbers(s *engine.System) func() {
	numbers := archetype.NewQuery2[Text, tween.Tween[Color]](s)
	return func() {
		for text, fade := range numbers.All() {
			text.Number++
			text.Style.Color = fade.Advance(s.Delta())
		}
	}
}

func TestTextsAreSavedHashedAndRolledBack(t *testing.T) {
	build := func() *engine.App {
		app := engine.New(engine.Options{Workers: 1, SyncTest: true})
		app.SetChecked(true)
		Install(app)
		app.Add(engine.Update, fadeNumbers)
		return app
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	hashOf := func(app *engine.App) engine.Hash {
		hash, err := app.Hash()
		must(err)
		return hash
	}
	app := build()
	fade := tween.Tween[Color]{From: Hex(0xff0000), To: Hex(0xff0000).Alpha(0), Seconds: 2 * float32(app.Period().Seconds())}
	e := app.Sim().Spawn(engine.Position{}, Text{Content: "×", Suffix: "!", Style: TextStyle{OutlineWidth: 2}}, fade)
	must(app.Tick())
	var snapshot engine.Snapshot
	must(snapshot.Take(app))
	data, err := snapshot.Encode()
	must(err)

	loaded := build()
	_, err = snapshot.Decode(loaded, data)
	must(err)
	must(snapshot.Restore(loaded))
	shapes := shapesIn(t, loaded)
	if hashOf(loaded) != hashOf(app) || !slices.Equal(shapes, shapesIn(t, app)) || len(shapes) != 6 || shapes[0].Fill.A != 127 {
		t.Errorf("the loaded text differs, or is not half faded: %v", shapes)
	}
	archetype.Of[Text](loaded.Sim()).Get(e).Suffix = "?"
	if hashOf(loaded) == hashOf(app) {
		t.Error("the hash leaves the text out")
	}
}

func TestChangingNumbersTakeOneDrawCallAndNoAllocations(t *testing.T) {
	app, list := newApp()
	style := TextStyle{Color: Hex(0xffffff).Alpha(0.5), Outline: Hex(0), Shadow: Hex(0)}
	spawnScaledNumbers(app, scatter(200), style)
	drawNumbers(app, scatter(200), style)
	step := func() {
		frame(t, app)
		list.Finish()
	}
	for range 30 {
		step()
	}
	if n := allocs.PerRun(10, step); n != 0 || len(list.Runs) != 1 {
		t.Errorf("%v allocations a frame, and %d draw calls", n, len(list.Runs))
	}
}
