package render

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestAMinimapDoesNotWidenWhatIsInSightInItsGap(t *testing.T) {
	app, _ := newApp()
	app.Sim().Spawn(engine.Position{X: 100}, engine.Name("hero"))
	app.View().Spawn(Camera{Layers: LayersUpTo(8)})
	app.View().Spawn(Camera{Layers: Layers(-1, 9)}, LayerGap{From: 0, To: 8},
		Target{Name: "map", Size: image.Pt(100, 100)}, Framing{Name: "hero", MaxZoom: 1.0 / 32})
	near := RectAt(-640, -360, 1280, 720)
	far := RectAt(-1500, -1600, 3200, 3200)
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			for layer, want := range map[Layer]Rect{-2: near, -1: far, 0: near, 8: near, 9: far, 10: {}} {
				if got := canvas.World(layer).Visible(); got != want {
					t.Errorf("layer %d: got %v, want %v", layer, got, want)
				}
			}
		}
	})
	frame(t, app)
}

func TestAGapMayReachTheLastLayer(t *testing.T) {
	camera := ownedCamera{gap: LayerGap{From: 1, To: math.MaxInt16}.layers()}
	if !camera.sees(0) || camera.sees(1) || camera.sees(math.MaxInt16) {
		t.Errorf("the gap is %+v", camera.gap)
	}
}

func TestADisabledGapLeavesOutNothing(t *testing.T) {
	app, _ := newApp()
	camera := app.View().Spawn(Camera{}, LayerGap{From: 2, To: 3})
	var cameras *cameraQuery
	app.Add(engine.Draw, func(s *engine.System) func() {
		cameras = newCameraQuery(s)
		return func() {}
	})
	frame(t, app)
	if cameras.inOrder()[0].sees(2) {
		t.Error("the camera sees a layer in its gap")
	}
	archetype.Of[LayerGap](app.View()).Disable(camera)
	if !cameras.inOrder()[0].sees(2) {
		t.Error("the camera does not see a layer in its disabled gap")
	}
}

func TestAGapThatCouldHaveNoEffectFailsTheFrame(t *testing.T) {
	for words, parts := range map[string][]any{
		"LayerGap but no Camera": {LayerGap{From: 2, To: 3}},
		"swap them":              {Camera{}, LayerGap{From: 3, To: 2}},
	} {
		app, _ := newApp()
		app.View().Spawn(parts...)
		if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
