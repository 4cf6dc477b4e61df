package render

import (
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestABadLightingOrOccluderIsExplained(t *testing.T) {
	line := []engine.Vec2{{}, {X: 1}}
	for _, tc := range []struct {
		parts []any
		words string
	}{
		{[]any{Lighting{}}, "Lighting but no Camera"},
		{[]any{Camera{}, Lighting{Downscale: -1}}, "Downscale of -1"},
		{[]any{Camera{}, Lighting{Layers: Layers(1, 5)}}, "use render.LayersUpTo"},
		{[]any{engine.Position{}, Occluder{}}, "has no form"},
		{[]any{engine.Position{}, Occluder{Points: line}}, "at least 3 Points"},
		{[]any{engine.Position{}, Occluder{Points: line[:1], Chain: true}}, "at least 2 Points"},
		{[]any{engine.Position{}, Occluder{Points: line, Chain: true, Shape: Circle(1)}}, "neither Points nor Chain"},
	} {
		app, _ := newApp()
		app.View().Spawn(tc.parts...)
		app.Sim().Spawn(engine.Position{}, Light{Radius: 10, Shadows: true})
		if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), tc.words) {
			t.Errorf("got %v, want %q", err, tc.words)
		}
	}
}

func TestALightThatComesTooLateIsRefused(t *testing.T) {
	app, _ := newApp()
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() { canvas.Light(Light{Radius: 1}, engine.Vec2{}, 0) }
	}, engine.Priority(engine.Last))
	if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), "a priority above engine.Last") {
		t.Errorf("got %v", err)
	}
}

func TestLightsAndOccludersThatCannotMatterAreCulled(t *testing.T) {
	app, list := newApp()
	app.View().Spawn(Camera{}, Lighting{})
	for i := range 100 { // the camera sees up to x=640, so only the first light reaches it
		x := 700 + 500*float32(i)
		app.Sim().Spawn(engine.Position{X: x}, Light{Radius: 100, Shadows: true})
		app.Sim().Spawn(engine.Position{X: x - 30}, Occluder{Shape: Box(10, 10)})
		app.Sim().Spawn(engine.Position{X: x + 30}, Occluder{Shape: Box(10, 10)}) // its shadow falls away from the view
	}
	frame(t, app)
	lighting := &list.Views[0].Lighting
	if edges := len(list.Lights.Edges); edges != 4 || lighting.Quads != 0 || len(lighting.Order) < 8 || len(lighting.Order) > 16 {
		t.Errorf("%d edges, %d quads and %d triangles", edges, lighting.Quads, len(lighting.Order)-lighting.Quads)
	}
}

func TestLightsAndOccludersAreSavedAndLoaded(t *testing.T) {
	light := Light{Color: Hex(0x123456), Radius: 1, Intensity: 2, Falloff: 3, Cone: 4, ConeEdge: 5, Shadows: true, Softness: 6}
	occluder := Occluder{Points: []engine.Vec2{{X: 1}, {Y: 2}}, Chain: true}
	drawn, _ := newApp()
	e := drawn.Sim().Spawn(engine.Position{}, light, occluder)
	frame(t, drawn)
	var snapshot engine.Snapshot
	if err := snapshot.Take(drawn); err != nil {
		t.Fatal(err)
	}
	data, err := snapshot.Encode()
	if err != nil {
		t.Fatal(err)
	}

	server := engine.New(engine.Options{})
	DeclareComponents(server)
	if losses, err := snapshot.Decode(server, data); err != nil || len(losses) > 0 {
		t.Fatalf("got %q, %v", losses, err)
	}
	if err := snapshot.Restore(server); err != nil {
		t.Fatal(err)
	}
	gotLight, _ := archetype.Of[Light](server.Sim()).Value(e)
	gotOccluder, _ := archetype.Of[Occluder](server.Sim()).Value(e)
	if gotLight != light || !reflect.DeepEqual(gotOccluder, occluder) {
		t.Errorf("got %+v and %+v", gotLight, gotOccluder)
	}
}
