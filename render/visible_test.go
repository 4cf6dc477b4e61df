package render

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func TestAPenKnowsWhatIsInSightOnItsLayer(t *testing.T) {
	app, _ := newApp()
	app.View().Spawn(Camera{Center: vec(100, 0), Layers: Layers(0, 5)})
	app.View().Spawn(Camera{Order: 1, Zoom: 0.1, Layers: Layers(5, 6)})
	near := RectAt(-540, -360, 1280, 720)
	far := RectAt(-6400, -3600, 12800, 7200)
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			for name, pair := range map[string][2]Rect{
				"a layer of the near camera": {canvas.World(0).ByY(3).Visible(), near},
				"a layer of both":            {canvas.World(5).Visible(), far},
				"a layer of neither":         {canvas.World(7).Visible(), {}},
				"the debug pen":              {canvas.Debug().Visible(), far},
				"a screen pen":               {canvas.Screen(7).Visible(), RectAt(0, 0, 1280, 720)},
				"the canvas":                 {canvas.Visible(), far},
			} {
				if pair[0] != pair[1] {
					t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
				}
			}
		}
	})
	frame(t, app)
}
