package tiled_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/tiled"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
)

// FuzzMap reads any text as a map, among the samples' tilesets and templates.
func FuzzMap(f *testing.F) {
	for _, m := range samples.Maps() {
		f.Add(sampleFiles[m.Path].Data)
	}
	for _, c := range localFaults() {
		f.Add(c.files["m"].Data)
	}
	for _, text := range []string{modernJSON, oldJSON, tmj(`{"type":"group","layers":[{"type":"objectgroup","objects":[
		{"id":1,"gid":2,"template":"../sets/bush.tx"},{"polygon":[{"x":1,"y":2}]},{"text":{"text":"a","wrap":true},
		"properties":[{"name":"a","type":"list","value":[{"type":"class","value":{"b":[1]}}]}]}]},{"type":"imagelayer","image":"a"}]}`)} {
		f.Add([]byte(text))
	}
	files := maps.Clone(sampleFiles)
	f.Fuzz(func(t *testing.T, text []byte) {
		files["levels/m"] = &fstest.MapFile{Data: text}
		checkRead(t, files, "levels/m")
	})
}

// FuzzTilesetAndTemplate reads any two texts as the files that a map refers to.
func FuzzTilesetAndTemplate(f *testing.F) {
	f.Add(string(sampleFiles["sets/things.tsx"].Data), string(sampleFiles["sets/bush.tx"].Data))
	f.Add(`{"tilewidth":8,"tileheight":8,"margin":1,"image":"a","imagewidth":20,"imageheight":20,"grid":{"orientation":"isometric","width":8,"height":4},
		"tiles":[{"id":0,"objectgroup":{"objects":[{"template":"t"},{"capsule":true,"width":4,"height":2}]}}]}`,
		`{"tileset":{"firstgid":1,"source":"things.tsx"},"object":{"polyline":[{"x":1,"y":1}],"rotation":30}}`)
	text := tmx(`<tileset firstgid="5" source="things.tsx"/>` + csv("1,5,0,0") + objects(`<object template="t"/><object template="t" gid="5"/>`))
	f.Fuzz(func(t *testing.T, tileset, template string) {
		checkRead(t, filesOf(text, "things.tsx", tileset, "t", template), "m")
	})
}

// FuzzCells reads any bytes as a layer's compressed cells.
func FuzzCells(f *testing.F) {
	methods := []string{"zlib", "gzip", "zstd"}
	for i, method := range methods {
		packed, err := base64.StdEncoding.DecodeString(samples.Encode(method, []uint32{1, 2, 3, 4}))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), packed)
	}
	f.Fuzz(func(t *testing.T, method uint8, packed []byte) {
		data := fmt.Sprintf(`<data encoding="base64" compression=%q>%s</data>`, methods[method%3], base64.StdEncoding.EncodeToString(packed))
		checkRead(t, filesOf(tmx(layer(data))), "m")
	})
}

func checkRead(t *testing.T, files fs.FS, path string) {
	m, err := tiled.Read(files, path)
	if m == nil {
		if err == nil || !strings.Contains(err.Error(), ": ") {
			t.Fatalf("there is no map, and the error is %v", err)
		}
		return
	}
	checkUsable(t, m)
	for _, tile := range m.Tiles {
		if tile.Placeholder && err == nil {
			t.Fatal("there is a placeholder, but no error")
		}
	}
	again, _ := tiled.Read(files, path)
	sameMap(t, "a second reading", again, m)
}

// checkUsable checks what the users of a map rely on.
func checkUsable(t *testing.T, m *mapfile.Map) {
	t.Helper()
	require := func(ok bool, what string, value any) {
		if !ok {
			t.Fatalf("%s: %+v", what, value)
		}
	}
	checkObject := func(grid mapfile.Grid, o *mapfile.Object) {
		require((o.Shape == mapfile.TileShape) == (o.Cell != 0) && o.Cell.Tile() < len(m.Tiles), "an object's tile", o)
		require((o.Shape == mapfile.TextShape) == (o.Text != nil), "an object's text", o)
		corner := grid.ObjectTransform(o).Apply(o.Size)
		require(math.Abs(float64(corner.X+corner.Y)) < math.MaxFloat32, "an object's place", o)
	}
	for i := 1; i < len(m.Tiles); i++ {
		tile := &m.Tiles[i]
		require(!tile.Region.Empty() && tile.Size.X > 0 && tile.Size.Y > 0, "a tile's size", tile)
		require(tile.Placeholder || fs.ValidPath(tile.Image.Path), "a tile's picture", tile)
		for _, frame := range tile.Frames {
			require(frame.Tile > 0 && frame.Tile < len(m.Tiles), "a tile's frame", tile)
		}
		for _, shape := range tile.Shapes {
			checkObject(mapfile.Grid{}, &shape)
		}
	}
	for _, layer := range m.Layers {
		for _, o := range layer.Objects {
			checkObject(layer.Grid, &o)
		}
		for _, chunk := range layer.Cells.Chunks() {
			for i, cell := range chunk.Cells {
				at := chunk.Corner.Add(image.Pt(i%mapfile.ChunkSize, i/mapfile.ChunkSize))
				if cell != 0 && (cell.Tile() == 0 || cell.Tile() >= len(m.Tiles) || !at.In(m.Bounds)) {
					t.Fatalf("cell %v is %#x, with %d tiles in %v", at, cell, len(m.Tiles), m.Bounds)
				}
			}
		}
	}
}
