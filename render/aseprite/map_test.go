package aseprite

import (
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
	"github.com/colonnade-engine/colonnade/render"
)

func TestAMapsObjectHasItsSpriteInTheTickThatSpawnsIt(t *testing.T) {
	app := engine.New(engine.Options{})
	asset.Of(app).Mount(fstest.MapFS{
		"a.tmx":    {Data: sketch.Map([]string{"#"}, sketch.Objects(`<object id="1" type="bat"/>`))},
		"bat.json": {Data: []byte(`{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}], "meta": {"image": "bat.png"}}`)},
	})
	Install(app) // before the maps, which must not matter
	tilemap.Define(app, "bat", Animation{Sheet: "bat.json"})
	app.Add(engine.Update, func(s *engine.System) func() {
		spawner := archetype.NewSpawner(s)
		return func() { spawner.Spawn(engine.Position{}, tilemap.Map{File: "a.tmx"}) }
	})
	if err := app.Tick(); err != nil {
		t.Fatal(err)
	}
	if n := archetype.NewQuery1[render.Sprite](app.Sim()).Count(); n != 1 {
		t.Errorf("there are %d sprites, want 1", n)
	}
}
