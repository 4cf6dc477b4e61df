package ldtk

import (
	"encoding/json"
	"image"
	"image/color"
	"maps"
	"math"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file writes projects for the tests, and paints maps.

type (
	object = map[string]any
	array  = []any
)

// with returns a copy of o, with some members replaced.
func with(o, changes object) object {
	o = maps.Clone(o)
	maps.Copy(o, changes)
	return o
}

// The uids of the definitions in testProject.
const (
	rockUID = iota + 1
	layerUID
	heroUID
)

// rock has 4 × 3 tiles of 8 pixels. The image ends within the last column and the last row.
var rock = object{
	"uid": rockUID, "identifier": "Rock", "relPath": "../art/rock é.png", "pxWid": 38, "pxHei": 27,
	"tileGridSize": 8, "spacing": 2, "padding": 1, "embedAtlas": nil,
	"enumTags":   array{object{"enumValueId": "Solid", "tileIds": array{1, 2, 99}}},
	"customData": array{object{"tileId": 2, "data": "line 1\nline 2"}},
}

var plainLayer = object{
	"uid":                 layerUID,
	"intGridValuesGroups": array{object{"uid": 1, "identifier": "Liquids"}},
	"intGridValues": array{
		object{"value": 7, "identifier": "water", "color": "#0000FF", "groupUid": 1},
		object{"value": 1, "identifier": nil, "color": "#102030", "groupUid": 0},
	},
}

var hero = object{"uid": heroUID, "width": 6, "height": 12, "pivotX": 0.5, "pivotY": 1, "renderMode": "Rectangle"}

func testDefs(tileset, layer, entity object) object {
	return object{"tilesets": array{with(rock, tileset)}, "layers": array{with(plainLayer, layer)}, "entities": array{with(hero, entity)}}
}

func testProject(levels ...any) object {
	return object{"jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 16, "defs": testDefs(nil, nil, nil), "levels": levels}
}

// testLevel returns a level of 32 × 16 pixels. Its layers are listed from front to back, as in a file.
func testLevel(name string, x, y int, layers ...any) object {
	return object{
		"identifier": name, "iid": "iid-" + name, "worldX": x, "worldY": y, "pxWid": 32, "pxHei": 16,
		"__bgColor": "#334455", "layerInstances": append(array{}, layers...),
	}
}

func testLayer(kind string, members object) object {
	return with(object{
		"__identifier": kind, "__type": kind, "layerDefUid": layerUID, "__gridSize": 8, "__cWid": 4, "__cHei": 2,
		"__opacity": 1, "visible": true,
	}, members)
}

func tileLayer(tiles ...any) object {
	return testLayer("Tiles", object{"__tilesetDefUid": rockUID, "gridTiles": tiles})
}

func intLayer(cells ...any) object { return testLayer("IntGrid", object{"intGridCsv": cells}) }

func entityLayer(entities ...any) object {
	return testLayer("Entities", object{"entityInstances": entities})
}

func testTile(x, y, id int) object { return object{"px": array{x, y}, "t": id, "f": 0, "a": 1} }

func testEntity(iid string, fields ...any) object {
	return object{"__identifier": "Hero", "iid": iid, "defUid": heroUID, "px": array{12, 16}, "width": 6, "height": 12, "fieldInstances": fields}
}

func testField(name, kind string, value any) object {
	return object{"__identifier": name, "__type": kind, "__value": value}
}

const projectPath = "levels/world.ldtk"

func fileOf(t testing.TB, content any) *fstest.MapFile {
	t.Helper()
	data, err := json.MarshalIndent(content, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data}
}

func mustRead(t testing.TB, project object, part string) *mapfile.Map {
	t.Helper()
	m, err := Read(fstest.MapFS{projectPath: fileOf(t, project)}, projectPath+part)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is\n%+v, want\n%+v", what, got, want)
	}
}

// picture has, for each pixel, the texels that were drawn there, in order.
type picture map[image.Point][]texel

type texel struct {
	image   string
	at      image.Point
	opacity float32
}

// paint draws a map's tile layers and its objects' tiles, with the middle of the view at camera.
func paint(m *mapfile.Map, camera mapfile.Point) picture {
	p := picture{}
	for _, l := range m.Layers {
		shift := mapfile.Point{
			X: l.Offset.X + (camera.X-m.ParallaxOrigin.X)*(1-l.Parallax.X),
			Y: l.Offset.Y + (camera.Y-m.ParallaxOrigin.Y)*(1-l.Parallax.Y),
		}
		if l.Hidden || l.Kind == mapfile.IntLayer {
			continue
		}
		bounds := l.Cells.Bounds()
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				if cell := l.Cells.At(x, y); cell != 0 {
					tile := &m.Tiles[cell.Tile()]
					p.draw(tile, l.Grid.CellTransform(tile, cell, x, y), shift, l.Opacity)
				}
			}
		}
		for _, o := range l.Objects {
			if o.Shape == mapfile.TileShape {
				tile := &m.Tiles[o.Cell.Tile()]
				p.draw(tile, l.Grid.TileObjectTransform(tile, &o), shift, l.Opacity*o.Opacity)
			}
		}
	}
	return p
}

// draw samples a tile at the middle of each pixel. LDtk's transforms never turn a tile.
func (p picture) draw(tile *mapfile.Tile, t mapfile.Transform, shift mapfile.Point, opacity float32) {
	from := t.Origin
	to := t.Apply(pixelsOf(tile.Region.Size()))
	box := image.Rect(int(from.X+shift.X), int(from.Y+shift.Y), int(to.X+shift.X), int(to.Y+shift.Y)).Inset(-1)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			across := math.Floor(float64((float32(x) + 0.5 - shift.X - from.X) / t.X.X))
			down := math.Floor(float64((float32(y) + 0.5 - shift.Y - from.Y) / t.Y.Y))
			at := tile.Region.Min.Add(image.Pt(int(across), int(down)))
			if at.In(tile.Region) {
				p[image.Pt(x, y)] = append(p[image.Pt(x, y)], texel{tile.Image.Path, at, opacity * tile.Opacity})
			}
		}
	}
}

// bounds returns the pixels that were drawn, and the texels that they show.
func (p picture) bounds() (pixels, texels image.Rectangle) {
	for at, drawn := range p {
		pixels = pixels.Union(image.Rect(0, 0, 1, 1).Add(at))
		texels = texels.Union(image.Rect(0, 0, 1, 1).Add(drawn[0].at))
	}
	return pixels, texels
}

func opaque(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 255} }
