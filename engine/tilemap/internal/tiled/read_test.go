package tiled_test

import (
	"image"
	"image/color"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
)

func TestGrids(t *testing.T) {
	equal(t, "isometric", sample(t, "isometric").Grid, mapfile.Grid{Orientation: mapfile.Isometric, CellSize: image.Pt(32, 16), OriginX: 96})
	equal(t, "staggered", sample(t, "staggered-y-even").Grid, mapfile.Grid{Orientation: mapfile.Staggered, CellSize: image.Pt(32, 16), StaggerEven: true})
	equal(t, "hexagonal", sample(t, "hexagonal-x-odd").Layers[0].Grid,
		mapfile.Grid{Orientation: mapfile.Hexagonal, CellSize: image.Pt(24, 24), StaggerX: true, Side: 12})
	equal(t, "order", sample(t, "order-left-down").Order, mapfile.LeftDown)
	m := sample(t, "parallax")
	equal(t, "bounds", m.Bounds, image.Rect(0, 0, 8, 6))
	equal(t, "background", m.Background, color.NRGBA{0x20, 0x30, 0x40, 255})
	equal(t, "origin", m.ParallaxOrigin, pt(64, 48))
}

func TestCellsKeepTheirTilesAndFlags(t *testing.T) {
	m := sample(t, "encoding-csv")
	var row []string
	for x := range 6 {
		row = append(row, nameOf(m, m.Layers[0].Cells.At(x, 1)))
	}
	equal(t, "row 1", row, []string{"ground 4", "empty", "ground 11", "ground 6 x8", "ground 2", "ground 8"})

	m = sample(t, "hexagonal-turns")
	equal(t, "a hexagon", nameOf(m, m.Layers[0].Cells.At(7, 1)), "discs 1 xf")
	m = read(t, filesOf(tmx(layer(samples.Data("csv", []uint32{0xf0000001, 0x80000000, 0, 0})))), "m")
	equal(t, "a hexagon's turn on a square", nameOf(m, m.Layers[0].Cells.At(0, 0)), "set 0 xe")
	equal(t, "flags without a tile", m.Layers[0].Cells.At(1, 0), 0)
}

func TestDistantChunksStaySmall(t *testing.T) {
	text := strings.Replace(tmx(layer(`<data encoding="csv">
		<chunk x="-16000000" y="-3" width="2" height="1">1,2</chunk>
		<chunk x="16000000" y="16000000" width="1" height="2">3,4</chunk></data>`)+layer(`<data encoding="csv"/>`)), "<map", `<map infinite="1"`, 1)
	m := read(t, filesOf(text), "m")
	cells := &m.Layers[0].Cells
	equal(t, "chunks", len(cells.Chunks()), 2)
	equal(t, "bounds", m.Bounds, image.Rect(-16000000, -16, 16000016, 16000016))
	equal(t, "cells", []mapfile.Cell{cells.At(-15999999, -3), cells.At(16000000, 16000001), cells.At(0, 0)}, []mapfile.Cell{2, 4, 0})
}

func TestTiles(t *testing.T) {
	equal(t, "margins and spacing", sample(t, "margins").Tiles[12+5], mapfile.Tile{
		Tileset: "murs", ID: 4, Region: image.Rect(21, 21, 37, 37), Size: pt(16, 16), Opacity: 1,
		Image: mapfile.Image{Path: "art/forêt noire/murs.png", Size: image.Pt(58, 40), Transparent: color.NRGBA{255, 0, 255, 255}},
	})
	equal(t, "frames", sample(t, "animated").Tiles[1].Frames,
		[]mapfile.Frame{{Tile: 6, Milliseconds: 100}, {Tile: 7, Milliseconds: 200}, {Tile: 1, Milliseconds: 50}})

	m := sample(t, "collection")
	equal(t, "a gap in the IDs", m.Tiles[m.Layers[1].Cells.At(6, 0).Tile()].Image.Path, "art/tower.png")
	equal(t, "offset", m.Tiles[15].Offset, pt(-3, 2))
	bush := m.Tiles[13]
	equal(t, "bush", []any{bush.Class, bush.Properties.Get("berries"), bush.Shapes[0].Position, bush.Shapes[0].Size},
		[]any{"Bush", int64(3), pt(2, 4), pt(16, 8)})

	m = sample(t, "newer")
	equal(t, "a part of a picture", []any{m.Tiles[13].Class, m.Tiles[13].Region, m.Tiles[13].Size}, []any{"Half", image.Rect(16, 8, 32, 16), pt(16, 8)})
	equal(t, "fitted to the grid", []any{m.Tiles[15].Size, m.Tiles[15].Fit}, []any{pt(16, 16), true})
	equal(t, "classes and blending", []string{m.Class, m.Layers[1].Class, m.Layers[1].Blend}, []string{"Cave", "Decor", "add"})
	ghost := m.Layers[2].Objects[0]
	equal(t, "objects", []any{ghost.Class, ghost.Opacity, m.Layers[2].Objects[1].Shape}, []any{"Ghost", float32(0.5), mapfile.CapsuleShape})
}

func TestAPictureIsOpenedOnlyIfItsSizeIsNotStated(t *testing.T) {
	want := sample(t, "margins")
	files := maps.Clone(sampleFiles)
	delete(files, "art/ground.png")
	const path = "art/forêt noire/murs.tsx"
	files[path] = &fstest.MapFile{Data: []byte(strings.Replace(string(files[path].Data), ` width="58" height="40"`, "", 1))}
	sameMap(t, "the map", read(t, files, "levels/margins.tmx"), want)
}

func TestIsometricCollisionShapesBecomePolygons(t *testing.T) {
	m := read(t, filesOf(tmx(`<tileset firstgid="9" name="iso" tilewidth="32" tileheight="40">
		<grid orientation="isometric" width="32" height="16"/><image source="iso.png" width="32" height="40"/>
		<tile id="0"><objectgroup><object width="16" height="16"/><object width="16" height="16"><ellipse/></object></objectgroup></tile></tileset>`)), "m")
	floor := m.Tiles[5].Shapes[0]
	equal(t, "the floor", []any{floor.Shape, floor.Position, floor.Points},
		[]any{mapfile.PolygonShape, pt(16, 24), []mapfile.Point{pt(0, 0), pt(16, 8), pt(0, 16), pt(-16, 8)}})
	disc := m.Tiles[5].Shapes[1].Points
	equal(t, "the disc", []any{len(disc), disc[0], disc[5]}, []any{20, pt(-8, 4), pt(8, 4)})
}

func TestGroupsAreFoldedIntoLayers(t *testing.T) {
	m := sample(t, "offsets")
	walls := m.Layers[1]
	equal(t, "walls", []any{walls.Name, walls.Group, walls.Offset, walls.Hidden}, []any{"walls", "outer/inner", pt(6, 8), false})
	equal(t, "hidden", m.Layers[2].Hidden, true)
	equal(t, "opacity", sample(t, "opacity").Layers[1].Opacity, 0.4)
	equal(t, "tint", sample(t, "tint").Layers[1].Tint, color.NRGBA{128, 192, 128, 192})
	equal(t, "parallax", sample(t, "parallax").Layers[1].Parallax, pt(0.25, 0.5))

	m = read(t, filesOf(tmx(`<group><properties><property name="a" value="group"/><property name="b" value="group"/></properties>`+
		objects(`<properties><property name="b" value="layer"/></properties>`)+`</group>`)), "m")
	equal(t, "properties", m.Layers[0].Properties, mapfile.Properties{{Name: "a", Value: "group"}, {Name: "b", Value: "layer"}})

	across := sample(t, "image-repeated").Layers[1]
	equal(t, "image", []any{across.Kind, across.Image.Path, across.RepeatX, across.RepeatY}, []any{mapfile.ImageLayer, "art/sky.png", true, false})
}

func TestShapes(t *testing.T) {
	got := sample(t, "shapes").Layers[1].Objects
	equal(t, "place", got[2].Place.String(), `levels/shapes.tmx:23: layer "shapes", object 3`)
	text := &mapfile.Text{
		Text: "Café &\nbar", Font: "Serif", Size: 9, Color: color.NRGBA{255, 128, 0, 255}, Wrap: true, Bold: true, AlignX: "center", AlignY: "bottom",
	}
	for i, want := range []mapfile.Object{
		{Name: "door", Class: "Door", Position: pt(10.5, 20.25), Size: pt(16, 32), Rotation: -45},
		{Shape: mapfile.EllipseShape, Position: pt(40, 10), Size: pt(20, 10)},
		{Name: "start", Shape: mapfile.PointShape, Position: pt(70, 12)},
		{Shape: mapfile.PolygonShape, Position: pt(80, 40), Points: []mapfile.Point{pt(0, 0), pt(16, 0), pt(16.5, -16)}},
		{Shape: mapfile.PolylineShape, Position: pt(10, 80), Points: []mapfile.Point{pt(0, 0), pt(20, 4), pt(40, -4)}},
		{Shape: mapfile.TextShape, Position: pt(60, 60), Size: pt(60, 30), Text: text},
		{Name: "zone", Class: "Trigger", Shape: mapfile.EllipseShape, Position: pt(90, 70), Size: pt(30, 20), Rotation: 15},
		{Name: "upright", Class: "Trigger", Shape: mapfile.EllipseShape, Position: pt(90, 5), Size: pt(12, 8)},
	} {
		want.ID = i + 1
		want.Opacity = 1
		want.Place = got[i].Place
		equal(t, "object", got[i], want)
	}
}

func TestTileObjectsInherit(t *testing.T) {
	m := sample(t, "objects")
	all := m.Layers[1].Objects
	equal(t, "orders", []bool{m.Layers[1].TopDown, m.Layers[2].TopDown}, []bool{true, false})
	equal(t, "from the tile", []any{all[1].Class, all[1].Properties.Get("berries"), all[1].Anchor}, []any{"Bush", int64(3), pt(0, 1)})
	equal(t, "flipped and centred", []any{nameOf(m, all[3].Cell), all[3].Anchor}, []any{"tall 0 x4", pt(0.5, 0.5)})
	equal(t, "isometric", sample(t, "isometric-objects").Layers[1].Objects[1].Anchor, pt(0.5, 1))

	instance := all[6]
	equal(t, "from the template", []any{instance.Name, instance.Class, instance.Cell, instance.Size}, []any{"bush", "Bush", all[1].Cell, pt(20, 12)})
	equal(t, "the object's, over the template's, over the tile's", instance.Properties, mapfile.Properties{
		{Name: "berries", Value: int64(5)}, {Name: "sound", Value: mapfile.File("sets/rustle.wav")}, {Name: "thorny", Value: false},
	})
}

func TestATemplateBringsItsOwnTileset(t *testing.T) {
	m := read(t, filesOf(tmx(objects(`<object id="1" template="t\a.tj"/>`)),
		"t/a.tj", `{"type":"template","tileset":{"firstgid":1,"source":"../b.tsj"},"object":{"gid":2}}`,
		"b.tsj", `{"name":"b","tilewidth":4,"tileheight":6,"image":"b.png","imagewidth":8,"imageheight":6,"objectalignment":"topright",
			"properties":[{"name":"solid","type":"bool","value":true}]}`), "m")
	o := m.Layers[0].Objects[0]
	equal(t, "the object", []any{nameOf(m, o.Cell), o.Size, o.Anchor}, []any{"b 1", pt(4, 6), pt(1, 0)})
	equal(t, "the tileset's property", []any{m.Tiles[o.Cell.Tile()].Properties.Get("solid"), o.Properties.Get("solid")}, []any{true, nil})
}

func TestProperties(t *testing.T) {
	equal(t, "properties", sample(t, "shapes").Properties, mapfile.Properties{
		{Name: "dark", Value: true},
		{Name: "exit", Value: mapfile.Reference{ID: 1}},
		{Name: "fog", Value: color.NRGBA{0x10, 0x20, 0x30, 0x80}},
		{Name: "gravity", Value: 9.0},
		{Name: "lives", Value: int64(-3)},
		{Name: "music", Value: mapfile.File("music/la mer.ogg")},
		{Name: "story", Value: "Two\nlines"},
		{Name: "title", Value: "Crème brûlée"},
	})
}
