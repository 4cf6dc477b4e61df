package ldtk

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

const rockImage = "art/rock é.png"

// Random tiles, in overlapping levels that are on and off the grid, must show as if the lists were painted in order.
func TestTilesShowAsInTheEditor(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		side := []int{8, 8, 4, 12, 5}[seed%5]
		offset := image.Pt(random.IntN(7)-3, random.IntN(7)-3).Mul(int(seed % 2))
		stray := image.Pt(random.IntN(side), random.IntN(side))
		want := picture{}
		var levels array
		for _, name := range []string{"A", "B", "C"} {
			origin := image.Pt(random.IntN(9)-4, random.IntN(5)-2).Mul(side).Add(stray)
			var tiles array
			for range 25 {
				at := image.Pt(random.IntN(10)-1, random.IntN(6)-1).Mul(side)
				if random.IntN(3) == 0 {
					at = at.Add(image.Pt(random.IntN(15)-7, random.IntN(15)-7))
				}
				id, flips, alpha := random.IntN(12), random.IntN(4), []float32{1, 1, 0.5}[random.IntN(3)]
				tiles = append(tiles, with(testTile(at.X, at.Y, id), object{"f": flips, "a": alpha}))

				for i := range 64 {
					source := image.Pt(1+id%4*10+i%8, 1+id/4*10+i/8)
					pixel := at.Add(offset).Add(image.Pt(i%8, i/8))
					if flips&1 != 0 {
						pixel.X = at.X + offset.X + side - 1 - i%8
					}
					if flips&2 != 0 {
						pixel.Y = at.Y + offset.Y + side - 1 - i/8
					}
					if pixel.In(image.Rect(0, 0, 32, 16)) && source.In(image.Rect(0, 0, 38, 27)) {
						want[pixel.Add(origin)] = append(want[pixel.Add(origin)], texel{rockImage, source, alpha / 4})
					}
				}
			}
			levels = append(levels, testLevel(name, origin.X, origin.Y, testLayer("AutoLayer", object{
				"__tilesetDefUid": rockUID, "autoLayerTiles": tiles, "__gridSize": side, "__opacity": 0.25,
				"__pxTotalOffsetX": offset.X, "__pxTotalOffsetY": offset.Y,
			})))
		}

		got := paint(mustRead(t, testProject(levels...), ""), mapfile.Point{})
		equal(t, "the number of pixels", len(got), len(want))
		for at, texels := range want {
			if !slices.Equal(got[at], texels) {
				t.Fatalf("seed %d: pixel %v shows %v, want %v", seed, at, got[at], texels)
			}
		}
	}
}

func TestARowOfOverlappingTilesIsOneLayer(t *testing.T) {
	var tiles array
	for x := range 100 {
		tiles = append(tiles, testTile(x*8+1+x%3, 3, 0))
	}
	m := mustRead(t, testProject(with(testLevel("A", 0, 0, tileLayer(tiles...)), object{"pxWid": 1000})), "")
	equal(t, "the number of layers", len(m.Layers), 1)
	equal(t, "the number of tiles", len(m.Tiles), 1+12+3)
}

func TestTilesKeepTheirProperties(t *testing.T) {
	m := mustRead(t, testProject(testLevel("A", 0, 0, tileLayer(testTile(8, 0, 1), testTile(7, 1, 2)))), "")
	equal(t, "the number of layers", len(m.Layers), 2)
	equal(t, "the lower tile", m.Tiles[m.Layers[0].Cells.At(1, 0)], mapfile.Tile{
		Tileset: "Rock", ID: 1, Image: mapfile.Image{Path: rockImage, Size: image.Pt(38, 27)}, Region: image.Rect(11, 1, 19, 9),
		Size: mapfile.Point{X: 8, Y: 8}, Opacity: 1, Properties: mapfile.Properties{{Name: "Solid", Value: true}},
	})
	moved := m.Tiles[m.Layers[1].Cells.At(1, 0)]
	equal(t, "the moved tile's ID", moved.ID, 2)
	equal(t, "its properties", moved.Properties, mapfile.Properties{{Name: "Solid", Value: true}, {Name: "data", Value: "line 1\nline 2"}})
}

func TestTilePivot(t *testing.T) {
	project := testProject(testLevel("A", 0, 0, with(tileLayer(testTile(16, 0, 0)), object{"__gridSize": 16})))
	project["defs"] = testDefs(nil, object{"tilePivotX": 0.5, "tilePivotY": 1}, nil)
	pixels, _ := paint(mustRead(t, project, ""), mapfile.Point{}).bounds()
	equal(t, "the tile's pixels", pixels, image.Rect(20, 8, 28, 16))
}

func TestAnAsepriteImageStandsForItsPNG(t *testing.T) {
	project := testProject(testLevel("A", 0, 0, tileLayer(testTile(0, 0, 0))))
	project["defs"] = testDefs(object{"relPath": `art\rock.aseprite`}, nil, nil)
	equal(t, "the path", mustRead(t, project, "").Tiles[1].Image.Path, "levels/art/rock.png")
}

func TestParallax(t *testing.T) {
	camera := mapfile.Point{X: 140, Y: 80} // 40 pixels each way from level B's corner
	for _, c := range []struct {
		factor  float64
		scaling bool
		want    image.Rectangle
	}{
		{0.5, false, image.Rect(128, 64, 136, 72)}, // moved by half of (24, 32), the camera's distance from B's middle
		{0.5, true, image.Rect(128, 64, 132, 68)},
		{-1, true, image.Rect(92, 16, 108, 32)},
		{0.2, true, image.Rect(121, 54, 127, 61)}, // from (120.8, 54.4), and 6.4 wide
	} {
		project := testProject(testLevel("A", -64, 0), testLevel("B", 100, 40, tileLayer(testTile(16, 8, 0))))
		project["defs"] = testDefs(nil, object{"parallaxFactorX": c.factor, "parallaxFactorY": c.factor, "parallaxScaling": c.scaling}, nil)
		pixels, _ := paint(mustRead(t, project, ""), camera).bounds()
		if pixels != c.want {
			t.Errorf("factor %v, scaling %v: the tile covers %v, want %v", c.factor, c.scaling, pixels, c.want)
		}
	}
}

func backgroundLevel(mode string, topLeft, scale, crop array) object {
	return with(testLevel("A", 100, 0, tileLayer()), object{
		"bgRelPath": "sky.png", "bgPos": mode, "__bgPos": object{"topLeftPx": topLeft, "scale": scale, "cropRect": crop},
	})
}

func TestAScaledBackground(t *testing.T) {
	m := mustRead(t, testProject(backgroundLevel("Contain", array{4, 0}, array{2, 4}, array{3, 1, 12, 4})), "")
	pixels, texels := paint(m, mapfile.Point{}).bounds()
	equal(t, "the pixels", pixels, image.Rect(104, 0, 128, 16))
	equal(t, "the texels", texels, image.Rect(3, 1, 15, 5))
	equal(t, "the layer at the back", m.Layers[0].Name, backgroundLayer)
	equal(t, "the map's grid", m.Grid.CellSize, image.Pt(8, 8))
}

func TestARepeatedBackground(t *testing.T) {
	m := mustRead(t, testProject(backgroundLevel("Repeat", array{11, 5}, array{1, 1}, array{0, 0, 10, 6})), "#A")
	want := picture{}
	for i := range 32 * 16 {
		at := image.Pt(i%32, i/32)
		want[at] = []texel{{"levels/sky.png", at.Sub(image.Pt(11, 5)).Mod(image.Rect(0, 0, 10, 6)), 1}}
	}
	equal(t, "the picture", paint(m, mapfile.Point{}), want)
}

func TestAnEntitysTile(t *testing.T) {
	// The entity's box is 6 × 12, and its feet are at (12, 16).
	whole := image.Rect(1, 11, 13, 17)
	for mode, want := range map[string][2]image.Rectangle{
		"Stretch":           {image.Rect(9, 4, 15, 16), image.Rect(2, 11, 13, 17)}, // every second column is sampled
		"FitInside":         {image.Rect(9, 13, 15, 16), image.Rect(2, 12, 13, 17)},
		"Cover":             {image.Rect(9, 4, 15, 16), image.Rect(6, 11, 9, 17)},
		"FullSizeCropped":   {image.Rect(9, 10, 15, 16), image.Rect(4, 11, 10, 17)},
		"FullSizeUncropped": {image.Rect(6, 10, 18, 16), whole},
	} {
		tile := object{"tilesetUid": rockUID, "x": 1, "y": 11, "w": 12, "h": 6}
		project := testProject(testLevel("A", 0, 0, entityLayer(with(testEntity("e"), object{"__tile": tile}))))
		project["defs"] = testDefs(nil, nil, object{"tileRenderMode": mode})
		m := mustRead(t, project, "")
		pixels, texels := paint(m, mapfile.Point{}).bounds()
		equal(t, mode, [2]image.Rectangle{pixels, texels}, want)
		o := m.Layers[0].Objects[0]
		equal(t, mode+": the box", o.Size, mapfile.Point{X: 6, Y: 12})
		equal(t, mode+": the tile's ID", m.Tiles[o.Cell].ID, 4)
	}
}

func TestTheEditorsIconsAreNotShown(t *testing.T) {
	tile := object{"tilesetUid": rockUID, "x": 1, "y": 1, "w": 8, "h": 8}
	project := testProject(testLevel("A", 0, 0, entityLayer(with(testEntity("e"), object{"__tile": tile}))))
	project["defs"] = testDefs(object{"relPath": nil, "embedAtlas": "LdtkIcons"}, nil, object{"renderMode": "Ellipse"})
	equal(t, "the shape", mustRead(t, project, "").Layers[0].Objects[0].Shape, mapfile.EllipseShape)
}
