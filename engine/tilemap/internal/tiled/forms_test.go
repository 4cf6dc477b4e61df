package tiled_test

import (
	"bytes"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
)

func TestEveryEncodingGivesOneMap(t *testing.T) {
	want := sample(t, "encoding-csv")
	for _, encoding := range samples.Encodings {
		sameMap(t, encoding, sample(t, "encoding-"+encoding), want)
	}
	if hashOf(t, want) == hashOf(t, sample(t, "flips")) {
		t.Error("other cells have the same hash")
	}
}

func TestFilesFromWindowsGiveTheSameMaps(t *testing.T) {
	windows := fstest.MapFS{}
	replacer := strings.NewReplacer("\n", "\r\n", "../art/", `..\art\`, "../sets/", `..\sets\`, "noire/", `noire\`)
	for path, file := range sampleFiles {
		windows[path] = &fstest.MapFile{Data: []byte("\ufeff\r\n" + replacer.Replace(string(file.Data)))}
	}
	for _, m := range samples.Maps() {
		sameMap(t, m.Name, read(t, windows, strings.ReplaceAll(m.Path, "/", `\`)), sample(t, m.Name))
	}
}

func TestWhatTiledExportsGivesTheSameMaps(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Tiled")
	}
	root := t.TempDir()
	home := t.TempDir()
	if err := os.CopyFS(root, sampleFiles); err != nil {
		t.Fatal(err)
	}
	export := func(args ...string) {
		command := exec.Command("tiled", args...)
		command.Dir = root
		command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "LC_ALL=C.UTF-8",
			"HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_RUNTIME_DIR="+home)
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("tiled %v: %v\n%s", args, err, output)
		}
	}
	check := func(name, format string, options ...string) {
		path := "levels/exported." + format
		export(append(options, "--export-map", format, "levels/"+name+".tmx", path)...)
		sameMap(t, name+" as "+format, read(t, os.DirFS(root), path), sample(t, name))
	}
	for _, name := range []string{
		"encoding-gzip", "encoding-zstd", "offsets", "tint", "parallax", "image", "isometric-infinite", "animated", "hexagonal-x-even", "objects", "shapes",
	} {
		check(name, "json")
	}
	check("shapes", "tmx")
	check("encoding-zstd", "tmx")
	check("objects", "json", "--embed-tilesets", "--detach-templates")

	export("--export-tileset", "json", "sets/things.tsx", "sets/things.tsj")
	mixed := bytes.ReplaceAll(sampleFiles["levels/collection.tmx"].Data, []byte("things.tsx"), []byte("things.tsj"))
	if err := os.WriteFile(filepath.Join(root, "levels", "mixed.tmx"), mixed, 0o600); err != nil {
		t.Fatal(err)
	}
	sameMap(t, "XML with a JSON tileset", read(t, os.DirFS(root), "levels/mixed.tmx"), sample(t, "collection"))
}

func TestClassesAndListsAreEqualInBothForms(t *testing.T) {
	fromXML := read(t, filesOf(tmx(`<properties>
		<property name="body" type="class" propertytype="Body"><properties>
			<property name="data" type="list"><item type="int" value="1"/></property>
			<property name="glow" type="color" value="#ff010203"/>
			<property name="legs" type="int" value="4"/>
			<property name="tail" type="class" propertytype="Tail"><properties><property name="long" type="bool" value="true"/></properties></property>
		</properties></property>
		<property name="haze" type="color" value=""/>
		<property name="loot" type="list">
			<item propertytype="Coin" value="gold"/><item type="file" value="a.png"/><item type="list"/><item type="class" propertytype="Key"/>
		</property>
	</properties>`)), "m")
	fromJSON := read(t, filesOf(strings.Replace(tmj(""), "{", `{"properties":[
		{"name":"body","type":"class","propertytype":"Body","value":{"data":[{"type":"int","value":1}],"glow":"#ff010203","legs":4,"tail":{"long":true}}},
		{"name":"haze","type":"color","value":""},
		{"name":"loot","type":"list","value":[{"type":"string","propertytype":"Coin","value":"gold"},{"type":"file","value":"a.png"},
			{"type":"list","value":[]},{"type":"class","propertytype":"Key","value":{}}]}],`, 1)), "m")
	want := mapfile.Properties{
		{Name: "body", Class: "Body", Value: mapfile.Properties{
			{Name: "data", Value: mapfile.List{{Value: int64(1)}}},
			{Name: "glow", Value: color.NRGBA{1, 2, 3, 255}},
			{Name: "legs", Value: 4.0},
			{Name: "tail", Value: mapfile.Properties{{Name: "long", Value: true}}},
		}},
		{Name: "haze", Value: color.NRGBA{}},
		{Name: "loot", Value: mapfile.List{
			{Class: "Coin", Value: "gold"}, {Value: mapfile.File("a.png")}, {Value: mapfile.List(nil)}, {Class: "Key", Value: mapfile.Properties(nil)},
		}},
	}
	equal(t, "XML", fromXML.Properties, want)
	equal(t, "JSON", fromJSON.Properties, want)
}

// The three texts are one map: in today's XML, in today's JSON, and in the JSON of Tiled 1.0.
const (
	modernXML = `<map version="1.12" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<properties><property name="speed" type="float" value="2"/></properties>
<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="a/set.png" width="16" height="8"/>
<tile id="1" type="Wall"><properties><property name="cost" type="int" value="3"/></properties><animation><frame tileid="0" duration="9"/></animation></tile></tileset>
<layer name="L" width="1" height="1"><data><tile gid="2"/></data></layer></map>`
	modernJSON = `{"version":"1.12","type":"map","orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,
"properties":[{"name":"speed","type":"float","value":2}],
"tilesets":[{"firstgid":1,"name":"set","tilewidth":8,"tileheight":8,"image":"a\/set.png","imagewidth":16,"imageheight":8,
"tiles":[{"id":1,"class":"Wall","properties":[{"name":"cost","type":"int","value":3}],"animation":[{"tileid":0,"duration":9}]}]}],
"layers":[{"type":"tilelayer","name":"L","width":1,"height":1,"encoding":"base64","compression":"","data":"AgAAAA=="}]}`
	oldJSON = `{"version":1,"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,
"properties":{"speed":2},"propertytypes":{"speed":"float"},
"tilesets":[{"firstgid":1,"name":"set","tilewidth":8,"tileheight":8,"image":"a\/set.png","imagewidth":16,"imageheight":8,
"tiles":{"1":{"type":"Wall","animation":[{"tileid":0,"duration":9}]}},"tileproperties":{"1":{"cost":3}},"tilepropertytypes":{"1":{"cost":"int"}}}],
"layers":[{"type":"tilelayer","name":"L","width":1,"height":1,"data":[2]}]}`
)

func TestOldAndNewVersionsGiveOneMap(t *testing.T) {
	want := read(t, filesOf(modernXML), "m")
	equal(t, "cost", want.Tiles[2].Properties.Get("cost"), any(int64(3)))
	sameMap(t, "today's JSON", read(t, filesOf(modernJSON), "m"), want)
	sameMap(t, "old JSON", read(t, filesOf(oldJSON), "m"), want)
	sameMap(t, "an unknown attribute", read(t, filesOf(strings.Replace(modernXML, "<layer", `<layer note="mine"`, 1)), "m"), want)
}

func TestALaterVersionIsReadIfAllItsNamesAreKnown(t *testing.T) {
	for _, m := range samples.Maps() {
		later := fstest.MapFS{}
		for path, file := range sampleFiles {
			later[path] = &fstest.MapFile{Data: bytes.Replace(file.Data, []byte(`<map version="1.8"`), []byte(`<map version="1.13"`), 1)}
		}
		sameMap(t, m.Name, read(t, later, m.Path), sample(t, m.Name))
	}
}
