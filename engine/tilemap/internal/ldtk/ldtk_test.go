package ldtk

import (
	"bytes"
	"fmt"
	"image"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

func TestAccepts(t *testing.T) {
	for name, want := range map[string]bool{
		"a.ldtk": true, "A.LDTK#Upper/Cave": true, "a/b.ldtkl": true, "#1/a #2.ldtk": true, "a.tmx": false, "a.ldtk/b.tmx": false,
	} {
		equal(t, name, Accepts(name), want)
	}
}

func TestALevel(t *testing.T) {
	ints := with(intLayer(1, 0, 0, 0, 0, 0, 0, 7), object{"__tilesetDefUid": rockUID, "autoLayerTiles": array{testTile(0, 0, 3)}})
	fine := with(tileLayer(), object{"__gridSize": 4, "visible": false, "__opacity": 0.5, "__pxTotalOffsetX": -3})
	cave := with(testLevel("Cave", 500, -20, entityLayer(), fine, ints), object{"fieldInstances": array{testField("Dark", "Bool", true)}})
	m := mustRead(t, testProject(testLevel("Top", 0, 0), cave), "#Cave")

	fields := mapfile.Properties{{Name: "Dark", Value: true}}
	equal(t, "the name", m.Name, "Cave")
	equal(t, "the bounds", m.Bounds, image.Rect(0, 0, 4, 2))
	equal(t, "Infinite", m.Infinite, false)
	equal(t, "the background", m.Background, opaque(0x33, 0x44, 0x55))
	equal(t, "the fields", m.Properties, fields)
	equal(t, "the levels", m.Levels, []mapfile.Level{
		{Name: "Top", UID: "iid-Top", Bounds: image.Rect(0, 0, 32, 16)},
		{Name: "Cave", UID: "iid-Cave", Bounds: image.Rect(500, -20, 532, -4), Background: m.Background, Properties: fields},
	})
	var layers []string
	for _, l := range m.Layers {
		layers = append(layers, fmt.Sprint(l.Name, l.Kind, l.Grid.CellSize.X, l.Offset, l.Hidden, l.Opacity))
	}
	equal(t, "the layers", layers, []string{
		"IntGrid3 8 {0 0} false 1", "IntGrid0 8 {0 0} false 1", "Tiles0 4 {-3 0} true 0.5", "Entities1 8 {0 0} false 1",
	})
	equal(t, "the last cell", m.Layers[0].Cells.At(3, 1), 7)
	equal(t, "the values", m.Layers[0].Values, []mapfile.IntValue{
		{Value: 1, Color: opaque(0x10, 0x20, 0x30)},
		{Value: 7, Name: "water", Group: "Liquids", Color: opaque(0, 0, 255)},
	})
}

func TestLayouts(t *testing.T) {
	for layout, second := range map[string]image.Point{
		"Free": {-4, 2}, "GridVania": {-4, 2}, "LinearHorizontal": {4, 0}, "LinearVertical": {0, 2},
	} {
		project := testProject(
			testLevel("A", 0, 0, intLayer(1, 0, 0, 0, 0, 0, 0, 0)),
			testLevel("B", -32, 16, intLayer(7, 0, 0, 0, 0, 0, 0, 0)))
		m := mustRead(t, with(project, object{"worldLayout": layout}), "")
		equal(t, layout+": the number of layers", len(m.Layers), 1)
		equal(t, layout+": A's cell", m.Layers[0].Cells.At(0, 0), 1)
		equal(t, layout+": B's cell", m.Layers[0].Cells.At(second.X, second.Y), 7)
		equal(t, layout+": the bounds", m.Bounds, image.Rect(0, 0, 4, 2).Union(image.Rect(0, 0, 4, 2).Add(second)))
	}
}

func TestALevelOffTheGridGetsItsOwnLayer(t *testing.T) {
	walls := intLayer(1, 0, 0, 0, 0, 0, 0, 0)
	m := mustRead(t, testProject(testLevel("A", 0, 0, entityLayer(), walls), testLevel("B", -35, 0, entityLayer(), walls)), "")
	equal(t, "the number of layers", len(m.Layers), 3)
	equal(t, "B's offset", m.Layers[1].Offset, mapfile.Point{X: 5})
	equal(t, "B's cell", m.Layers[1].Cells.At(-5, 0), 1)
}

func multiWorld() object {
	deep := with(testLevel("Vault", 0, 0), object{"worldDepth": -1})
	return with(testProject(), object{"worldLayout": nil, "worlds": array{
		object{"identifier": "Upper", "iid": "u", "worldLayout": "Free", "levels": array{deep, testLevel("A", 0, 0), testLevel("B", 32, 0)}},
		object{"identifier": "Lower", "iid": "l", "worldLayout": "LinearVertical", "levels": array{testLevel("C", -1, -1), testLevel("B", -1, -1)}},
	}})
}

func TestNames(t *testing.T) {
	for part, want := range map[string]string{
		"": "[Upper/A Upper/B]", "#Lower": "[Lower/C Lower/B]", "#l": "[Lower/C Lower/B]", "#C": "[Lower/C]", "#iid-A": "[Upper/A]",
		"#Lower/B": "[Lower/B]", "#@-1": "[Upper/Vault]", "#Upper@0": "[Upper/A Upper/B]", "#Vault": "[Upper/Vault]",
	} {
		var held []string
		for _, l := range mustRead(t, multiWorld(), part).Levels {
			if l.Background.A != 0 {
				held = append(held, l.World+"/"+l.Name)
			}
		}
		equal(t, part, fmt.Sprint(held), want)
	}
}

func separateLevels(t testing.TB) fstest.MapFS {
	stub := func(name string, x int) object {
		return with(testLevel(name, x, 0), object{"layerInstances": nil, "externalRelPath": "world/" + name + ".ldtkl"})
	}
	return fstest.MapFS{
		projectPath:            fileOf(t, testProject(stub("A", 0), stub("B", 32))),
		"levels/world/B.ldtkl": fileOf(t, testLevel("B", 32, 0, entityLayer(testEntity("e", testField("Song", "FilePath", "a b.ogg"))))),
	}
}

func TestSeparateLevelsSavedOnWindows(t *testing.T) {
	files := separateLevels(t) // A's file is missing, which does not matter to B
	for _, file := range files {
		file.Data = append([]byte("\uFEFF"), bytes.ReplaceAll(file.Data, []byte("\n"), []byte("\r\n"))...)
	}
	for _, name := range []string{projectPath + "#B", "levels/world/B.ldtkl"} {
		m, err := Read(files, name)
		if err != nil {
			t.Fatal(err)
		}
		o := m.Layers[0].Objects[0]
		equal(t, "a path, which starts from the project", o.Properties.Get("Song"), any(mapfile.File("levels/a b.ogg")))
		equal(t, "the place", o.Place.String(), `levels/world/B.ldtkl:14: level "B", layer "Entities", Hero at (12,16)`)
	}
}

func everyField() object {
	first := with(testEntity("first",
		testField("Int", "Int", -5),
		testField("Float", "Float", 2),
		testField("Text", "Multilines", "a\\b\n\"é\""),
		testField("Floor", "String", 12),
		testField("Unset", "String", nil),
		testField("Color", "Color", "#ff8000"),
		testField("Item", "LocalEnum.Item", "Key"),
		testField("Loot", "Array<ExternEnum.Loot>", array{"Gold", nil}),
		testField("Route", "Array<Point>", array{object{"cx": 1, "cy": 0}}),
		testField("Next", "EntityRef", object{"entityIid": "second"}),
		testField("Far", "EntityRef", object{"entityIid": "elsewhere"}),
		testField("Icon", "Tile", object{"tilesetUid": rockUID, "x": 1, "y": 2, "w": 3, "h": 4}),
	), object{"__tags": array{"actor"}, "width": 20})
	return testProject(
		testLevel("A", 64, 32, with(entityLayer(first), object{"__pxTotalOffsetY": 2})),
		testLevel("B", 0, 0, entityLayer(testEntity("second"))))
}

func TestEntitiesAndFields(t *testing.T) {
	m := mustRead(t, everyField(), "")
	got := m.Layers[0].Objects[0]
	got.Place = mapfile.Place{}
	equal(t, "the entity", got, mapfile.Object{
		ID: 1, UID: "first", Class: "Hero", Tags: []string{"actor"}, Opacity: 1,
		Position: mapfile.Point{X: 76, Y: 48}, Size: mapfile.Point{X: 20, Y: 12}, Anchor: mapfile.Point{X: 0.5, Y: 1},
		Properties: mapfile.Properties{
			{Name: "Color", Value: opaque(255, 128, 0)},
			{Name: "Far", Value: mapfile.Reference{UID: "elsewhere"}},
			{Name: "Float", Value: 2.0},
			{Name: "Floor", Value: "12f"},
			{Name: "Icon", Value: mapfile.Properties{
				{Name: "Image", Value: mapfile.File(rockImage)},
				{Name: "Region", Value: mapfile.Properties{
					{Name: "H", Value: int64(4)}, {Name: "W", Value: int64(3)}, {Name: "X", Value: int64(1)}, {Name: "Y", Value: int64(2)},
				}},
			}},
			{Name: "Int", Value: int64(-5)},
			{Name: "Item", Class: "Item", Value: "Key"},
			{Name: "Loot", Class: "Loot", Value: mapfile.List{{Class: "Loot", Value: "Gold"}, {Class: "Loot"}}},
			{Name: "Next", Value: mapfile.Reference{ID: 2, UID: "second"}},
			{Name: "Route", Value: mapfile.List{{Value: mapfile.Point{X: 76, Y: 38}}}},
			{Name: "Text", Value: "a\\b\n\"é\""},
			{Name: "Unset"},
		},
	})
	equal(t, "the second entity's ID", m.Layers[1].Objects[0].ID, 2)
}

func oldProject() object {
	entity := object{"__identifier": "Hero", "defUid": heroUID, "px": array{1, 2},
		"__tile": object{"tilesetUid": rockUID, "srcRect": array{11, 1, 8, 8}}}
	ints := testLayer("IntGrid", object{"intGrid": array{object{"coordId": 5, "v": 1}}})
	return with(testProject(testLevel("A", 0, 0, entityLayer(entity), ints)), object{
		"jsonVersion": "0.6.0",
		"defs":        testDefs(nil, object{"intGridValues": array{object{"identifier": "wall"}, object{"identifier": "ladder"}}}, nil),
	})
}

func TestAnOldProject(t *testing.T) {
	m := mustRead(t, oldProject(), "")
	equal(t, "the cell", m.Layers[0].Cells.At(1, 1), 2)
	equal(t, "its value", m.Layers[0].Values[1], mapfile.IntValue{Value: 2, Name: "ladder"})
	o := m.Layers[1].Objects[0]
	equal(t, "the entity's size", o.Size, mapfile.Point{X: 6, Y: 12})
	equal(t, "its tile", o.Cell, 2)
}
