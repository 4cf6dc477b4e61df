package tiled_test

import (
	"fmt"
	"io/fs"
	"reflect"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/tiled"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

var sampleFiles = samples.Files()

// tileset has tiles 1 to 4, and takes one line.
const tileset = `<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="set.png" width="16" height="16"/></tileset>`

// tmx returns a map of 2 × 2 cells, whose content starts on line 3.
func tmx(content string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">` + "\n" + tileset + "\n" + content + "\n</map>"
}

// tmj is tmx in JSON. Its layers start on line 3.
func tmj(layers string) string {
	return `{"orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,
"tilesets":[{"firstgid":1,"name":"set","tilewidth":8,"tileheight":8,"image":"set.png","imagewidth":16,"imageheight":16}],"layers":[
` + layers + "\n]}"
}

func layer(data string) string {
	return `<layer name="L" width="2" height="2">` + data + `</layer>`
}

func objects(content string) string { return `<objectgroup name="O">` + content + `</objectgroup>` }

// filesOf returns a file system in which "m" has the given text. More files follow as pairs of a path and a text.
func filesOf(text string, more ...string) fstest.MapFS {
	files := fstest.MapFS{"m": {Data: []byte(text)}}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return files
}

func read(t testing.TB, files fs.FS, path string) *mapfile.Map {
	t.Helper()
	m, err := tiled.Read(files, path)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func sample(t *testing.T, name string) *mapfile.Map {
	t.Helper()
	return read(t, sampleFiles, "levels/"+name+".tmx")
}

func hashOf(t testing.TB, m *mapfile.Map) uint64 {
	t.Helper()
	plan, err := deep.For(reflect.TypeFor[mapfile.Map]())
	if err != nil {
		t.Fatal(err)
	}
	var h deep.Hasher
	if err := h.Values(plan, unsafe.Pointer(m), 1); err != nil { // m has the plan's type
		t.Fatal(err)
	}
	return h.Sum()
}

func sameMap(t *testing.T, what string, got, want *mapfile.Map) {
	t.Helper()
	if hashOf(t, got) != hashOf(t, want) {
		t.Errorf("%s differs:\n got %+v\nwant %+v", what, got, want)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

// nameOf describes a cell as its tileset, its tile's ID and its flags, as in "ground 3 x8".
func nameOf(m *mapfile.Map, cell mapfile.Cell) string {
	tile := &m.Tiles[cell.Tile()]
	switch {
	case cell == 0:
		return "empty"
	case tile.Placeholder:
		return "placeholder"
	case cell>>28 != 0:
		return fmt.Sprintf("%s %d x%x", tile.Tileset, tile.ID, cell>>28)
	}
	return fmt.Sprintf("%s %d", tile.Tileset, tile.ID)
}

func pt(x, y float32) mapfile.Point { return mapfile.Point{X: x, Y: y} }
