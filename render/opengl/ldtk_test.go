//go:build cgo

package opengl

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render"
)

// ldtkLevel has a stretched background, two stacked tiles of which the upper is off the grid and over the level's edge,
// and an entity whose tile is larger than its box. The tileset is one red, one green and one blue tile.
const ldtkLevel = `{"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {
	"tilesets": [{"uid": 1, "identifier": "Colors", "relPath": "colors.png", "pxWid": 24, "pxHei": 8, "tileGridSize": 8}],
	"layers": [{"uid": 2}],
	"entities": [{"uid": 3, "width": 2, "height": 4, "pivotX": 0.5, "pivotY": 1, "tileRenderMode": "FullSizeUncropped"}]},
"levels": [{"identifier": "Room", "worldX": -64, "worldY": 16, "pxWid": 40, "pxHei": 24, "__bgColor": "#FFFFFF",
	"bgRelPath": "colors.png", "__bgPos": {"topLeftPx": [0, 20], "scale": [5, 0.5], "cropRect": [8, 0, 8, 8]},
	"layerInstances": [
		{"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "__gridSize": 8, "__cWid": 5, "__cHei": 3, "entityInstances": [
			{"__identifier": "Gem", "defUid": 3, "px": [28, 16], "__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 8, "h": 8},
				"fieldInstances": [{"__identifier": "glow", "__type": "Color", "__value": "#00FF00"},
					{"__identifier": "chime", "__type": "FilePath", "__value": "chime.ogg"},
					{"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 4}}]}]},
		{"__identifier": "Walls", "__type": "AutoLayer", "layerDefUid": 2, "__gridSize": 8, "__cWid": 5, "__cHei": 3, "__tilesetDefUid": 1,
			"autoLayerTiles": [{"px": [0, 0], "t": 0, "f": 0}, {"px": [-3, 2], "t": 1, "f": 1}]}]}]}`

type gem struct {
	Glow  render.Color
	Chime asset.Sound
	Icon  render.Sprite
}

func TestAnLDtkLevelIsDrawn(t *testing.T) {
	st := newMapStage(t)
	tilemap.Define(st.App, "Gem", gem{})
	st.files["world.ldtk"] = &fstest.MapFile{Data: []byte(ldtkLevel)}
	st.paint("colors.png", 24, 8, func(x, _ int) render.Color { return [...]render.Color{red, green, blue}[x/8] })
	st.show("world.ldtk#Room")
	st.frameOn(image.Rect(-10, 0, 50, 30))

	p := st.shoot(0)
	fills := func(what string, c render.Color, x0, y0, x1, y1 int) {
		p.fills(what, c, image.Rect(x0+10, y0, x1+10, y1))
	}
	fills("beside the level", backdrop, -10, 0, 0, 30)
	fills("the lower tile", red, 5, 0, 8, 8)
	fills("the upper tile", green, 0, 2, 5, 10)
	fills("the background's colour", white, 8, 0, 24, 20)
	fills("the background's image", green, 0, 20, 40, 24)
	fills("the entity", blue, 24, 8, 32, 16)
	fills("below the entity", white, 24, 16, 32, 20)

	want := gem{green, asset.SoundAt("chime.ogg"), render.Sprite{Image: asset.ImageAt("colors.png"), Region: render.Region{X: 8, W: 8, H: 4}}}
	row, found := archetype.NewQuery1[gem](st.Sim()).Single()
	if !found || *row.Get() != want {
		t.Errorf("no entity has the fields %+v", want)
	}
}
