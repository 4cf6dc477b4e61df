package ldtk

import (
	"errors"
	"image"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

func oneLayer(layer object) object { return testProject(testLevel("A", 0, 0, layer)) }

func withTileset(changes object) object {
	return with(oneLayer(tileLayer(testTile(0, 0, 1))), object{"defs": testDefs(changes, nil, nil)})
}

func oneField(kind string, value any) object {
	return oneLayer(entityLayer(testEntity("e", testField("Life", kind, value))))
}

func TestFaultsLeaveAMap(t *testing.T) {
	place := regexp.MustCompile(`^levels/world.ldtk:\d+: `)
	for _, c := range []struct {
		project     object
		want        string
		placeholder bool
	}{
		{oneLayer(tileLayer(testTile(0, 0, 12))), `level "A", layer "Tiles": tile 12 at pixel (0,0) is not in the tileset "Rock", which has 12`, true},
		{oneLayer(tileLayer(testTile(0, 0, -1))), `tile -1 at pixel`, true},
		{withTileset(object{"uid": 99}), `layer "Tiles": the layer has tiles, but its tileset is missing`, true},
		{withTileset(object{"relPath": nil}), `tileset "Rock": it has no image`, true},
		{withTileset(object{"relPath": "../../a.png"}), `tileset "Rock": the path "../../a.png" leads out of the assets`, true},
		{withTileset(object{"relPath": "C:/a.png"}), `is absolute`, true},
		{withTileset(object{"embedAtlas": "LdtkIcons"}), `its image is part of LDtk`, true},
		{oneLayer(intLayer(1, 1, 1)), `layer "IntGrid": the layer has 3 cells, but 4 × 2 needs 8`, false},
		{oneLayer(intLayer(0, 0, 0, 0, 0, 0, 0, -1)), `"intGridCsv" is -1, but must be a whole number from 0`, false},
		{oneLayer(with(tileLayer(), object{"__gridSize": 0})), `"__gridSize" is 0`, false},
		{oneLayer(tileLayer(object{"t": 0, "f": 0})), `"px" is missing`, false},
		{oneLayer(testLayer("Fog", nil)), `"__type" is "Fog"`, false},
		{oneField("Int", 1.5), `Hero at (12,16): "Life" is 1.5`, false},
		{oneField("Color", "red"), `"Life" is "red", but must be a colour`, false},
		{oneField("Vector", 1), `the field "Life" has the unknown type "Vector"`, false},
		{oneField("FilePath", "../../a.ogg"), `leads out of the assets`, false},
		{oneField("Tile", object{"tilesetUid": rockUID, "x": 50, "y": 0, "w": 1, "h": 1}), `are not in the tileset "Rock"`, false},
	} {
		m, err := Read(fstest.MapFS{projectPath: fileOf(t, c.project)}, projectPath)
		if m == nil || err == nil || !place.MatchString(err.Error()) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got a map: %v, and the error %v; want a map, a place and %s", m != nil, err, c.want)
		} else if c.placeholder && !m.Tiles[m.Layers[0].Cells.At(0, 0)].Placeholder {
			t.Errorf("%s: the cell has no placeholder", c.want)
		}
	}
}

func TestAnUnusedTilesetMayBeAnywhere(t *testing.T) {
	mustRead(t, with(oneLayer(tileLayer()), object{"defs": testDefs(object{"relPath": "../../a.png"}, nil, nil)}), "")
}

func TestAMissingLevelFileLeavesTheOtherLevels(t *testing.T) {
	m, err := Read(separateLevels(t), projectPath)
	equal(t, "the error", err.Error(), "levels/world/A.ldtkl: file does not exist")
	equal(t, "the number of objects", len(m.Layers[0].Objects), 1)
}

func TestFaultsThatLeaveNoMap(t *testing.T) {
	files := fstest.MapFS{
		"a.ldtk":     fileOf(t, multiWorld()),
		"empty.ldtk": fileOf(t, testProject()),
		"cut.ldtk":   {Data: []byte("{\n" + strings.Repeat("\n", 3000) + `"levels": [,`)},
		"other.ldtk": {Data: []byte("[]")},
		"old.ldtk":   {Data: []byte("{\n\"jsonVersion\": \"0.4.0\"}")},
	}
	for name, want := range map[string]string{
		"none.ldtk":  "none.ldtk: file does not exist",
		"a.ldtk#D":   `a.ldtk: no level or world is called "D"; the levels are Upper/Vault, Upper/A, Upper/B, Lower/C, Lower/B`,
		"a.ldtk#B":   `a.ldtk: several levels are called "B"; name one of Upper/B, Lower/B`,
		"a.ldtk#@3":  `a.ldtk: no level has the depth "3"; the depths are [-1 0]`,
		"a/X.ldtkl":  `a.ldtk: no level is saved as "a/X.ldtkl"`,
		"empty.ldtk": "empty.ldtk: the project has no levels",
		"cut.ldtk":   "cut.ldtk:3002: this is not JSON",
		"other.ldtk": "other.ldtk:1: this is not an LDtk project",
		"old.ldtk":   "old.ldtk:2: the project is from LDtk 0.4.0",
	} {
		m, err := Read(files, name)
		if m != nil || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got a map: %v, and the error %v; want only %s", name, m != nil, err, want)
		}
	}
}

func TestLimitsComeBeforeMemory(t *testing.T) {
	repeated := backgroundLevel("Repeat", array{0, 0}, array{1, 1}, array{0, 0, 1, 1})
	for name, project := range map[string]object{
		"cells":      oneLayer(with(intLayer(), object{"__cWid": 10_000, "__cHei": 10_000})),
		"tiles":      withTileset(object{"pxWid": 1 << 20, "pxHei": 1 << 20}),
		"layers":     oneLayer(tileLayer(slices.Repeat(array{testTile(0, 0, 0)}, mapfile.MaxLayers+1)...)),
		"far":        testProject(testLevel("A", mapfile.MaxCoordinate, 0)),
		"background": testProject(with(repeated, object{"pxWid": 8000, "pxHei": 8000})),
	} {
		files := fstest.MapFS{projectPath: fileOf(t, project)}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m, err := Read(files, projectPath)
		runtime.ReadMemStats(&after)
		if m != nil || !errors.Is(err, source.ErrLimit) {
			t.Errorf("%s: got a map: %v, and the error %v; want only a limit", name, m != nil, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
			t.Errorf("%s: %d bytes were allocated", name, used)
		}
	}
}

func FuzzRead(f *testing.F) {
	parallax := with(oneLayer(tileLayer(testTile(3, -2, 11), testTile(8, 0, 2))), object{"defs": testDefs(nil, object{"parallaxFactorX": 0.3}, nil)})
	repeated := testProject(backgroundLevel("Repeat", array{11, 5}, array{1, 1}, array{0, 0, 10, 6}))
	for _, project := range []object{everyField(), oldProject(), multiWorld(), parallax, repeated, oneLayer(intLayer(1, 0, 0, 0, 0, 0, 0, 7))} {
		f.Add(fileOf(f, project).Data, "")
	}
	files := separateLevels(f)
	f.Add(files[projectPath].Data, "#B")
	f.Fuzz(func(t *testing.T, data []byte, part string) {
		files[projectPath] = &fstest.MapFile{Data: data}
		m, err := Read(files, projectPath+part)
		if m == nil {
			if err == nil {
				t.Fatal("there is neither a map nor an error")
			}
			return
		}
		for _, l := range m.Layers {
			if min(l.Grid.CellSize.X, l.Grid.CellSize.Y) < 1 {
				t.Fatalf("a layer's cells are %v", l.Grid.CellSize)
			}
			for _, chunk := range l.Cells.Chunks() {
				for _, cell := range chunk.Cells {
					if l.Kind == mapfile.TileLayer && cell != 0 && m.Tiles[cell.Tile()].Region == (image.Rectangle{}) {
						t.Fatalf("tile %d has no pixels", cell.Tile())
					}
				}
			}
		}
	})
}
