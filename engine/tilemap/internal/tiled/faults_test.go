package tiled_test

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/tiled"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
)

func csv(text string) string { return layer(`<data encoding="csv">` + text + `</data>`) }

func encoded(encoding string, cells ...uint32) string { return layer(samples.Data(encoding, cells)) }

func property(attributes string) string {
	return `<properties><property name="p" ` + attributes + `/></properties>`
}

// localFault is a map with one fault that leaves it usable.
type localFault struct {
	files fstest.MapFS
	err   string // the start of the error
	shown string // if it is not empty, what the first layer's top row or first object shows
}

func localFaults() []localFault {
	const other = `<tileset firstgid="5" name="b" tilewidth="8" tileheight="8">`
	xml := func(content string, more ...string) fstest.MapFS { return filesOf(tmx(content), more...) }
	edited := func(old, replacement string) fstest.MapFS {
		return filesOf(strings.Replace(tmx(""), old, replacement, 1))
	}
	faults := []localFault{
		{xml(`<tileset firstgid="5" source="b.tsx"/>` + csv("1,77,0,0")), "m:3: tileset b.tsx: file does not exist", "set 0, placeholder"},
		{xml(`<tileset firstgid="5" source="../b.tsx"/>` + csv("1,5,0,0")), `m:3: the path "../b.tsx" leads out of the assets`, "set 0, placeholder"},
		{xml(`<tileset firstgid="5" source="b"/>`+csv("1,5,0,0"), "b", "<tileset>\n<tile>"), "b:2: bad XML: unexpected EOF", "set 0, placeholder"},
		{xml(`<tileset firstgid="5" source="m"/>`), `m:1: the file is not a Tiled tileset, but has "map" at its top`, ""},
		{xml(`<tileset source="b"/>`), "m:3: a tileset needs a firstgid", ""},
		{xml(other + `<image source="C:/b.png" width="8" height="8"/></tileset>` + csv("1,5,0,0")), `m:3: tileset "b": the path "C:/b.png" is absolute`, "set 0, placeholder"},
		{xml(other + `<image source="b.png"/></tileset>` + csv("1,5,0,0")), `m:3: tileset "b": the size of b.png is not stated, and cannot be read`, "set 0, placeholder"},
		{xml(other + `<tile id="0"><image><data>AAAA</data></image></tile></tileset>` + csv("1,5,0,0")), `m:3: tileset "b", tile 0: a picture inside the file is not supported`, "set 0, placeholder"},
		{xml(other + `<tile id="3"/></tileset>`), `m:3: tileset "b", tile 3: it has no picture`, ""},
		{xml(other + `<tile id="0" x="4" width="5"><image source="b.png" width="8" height="8"/></tile></tileset>`), `m:3: tileset "b", tile 0: its rectangle (4,0)-(9,8) leaves its picture`, ""},
		{edited("</tileset>", `<tile id="1"><animation><frame tileid="4"/></animation></tile></tileset>`), `m:2: tileset "set", tile 1: a frame shows tile 4, which is not`, ""},
		{edited("</tileset>", `<tile id="1"/><tile id="1"/></tileset>`), `m:2: tileset "set", tile 1: the tile is listed twice`, ""},
		{edited(`name="set" tilewidth="8"`, `name="set"`), `m:2: tileset "set": its tiles are 0 × 8 pixels`, ""},
		{edited(`name="set"`, `name="set" spacing="-8"`), `m:2: tileset "set": spacing is "-8", but must be a whole number from 0`, ""},
		{edited("orthogonal", "oblique"), "m:1: oblique maps are not supported", ""},
		{edited("<map", `<map version="1.13" fog="1"`), `m:1: "fog", of format 1.13, is not supported`, ""},

		{xml(csv("1,5,9,9")), `m:3: layer "L": cell (1, 0): tile number 5 is in none of the tilesets, and 2 more`, "set 0, placeholder"},
		{xml(csv("1,x,3,4")), `m:3: layer "L": cell (1, 0): "x" is not a tile number`, "set 0, empty"},
		{xml(csv("1,2,3 4")), `m:3: layer "L": cell (0, 1): "3 4" is not a tile number`, "set 0, set 1"},
		{xml(csv("1,4294967297,3,4")), `m:3: layer "L": cell (1, 0): "4294967297" is not`, "set 0, empty"},
		{xml(layer("")), `m:3: layer "L": it has only 0 of its 2 × 2 cells`, "empty, empty"},
		{xml(layer(`<data encoding="base64">!!!!</data>`)), `m:3: layer "L": bad base64`, "empty, empty"},
		{xml(layer(`<data encoding="hex"/>`)), `m:3: layer "L": encoding is "hex", but must be csv or base64`, ""},
		{xml(layer(`<data encoding="base64" compression="lz4"/>`)), `m:3: layer "L": compression is "lz4"`, ""},
		{xml(`<layer name="L" width="3" height="1"><data encoding="csv">1,2,3</data></layer>`), `m:3: layer "L": its cells (0,0)-(3,1) leave the map`, "set 0, set 1"},
		{filesOf(tmj("{\"type\":\"tilelayer\",\"name\":\"L\",\"width\":2,\"height\":2,\n\"data\":[1,-2,3,4]}")), `m:4: layer "L": cell (1, 0): "-2" is not`, "set 0, empty"},
		{filesOf(tmj(`{"type":"voxels","name":"V"}`)), `m:3: layer "V": type is "voxels", but must be`, ""},
		{xml(`<imagelayer name="I" mode="dissolve"/>`), `m:3: layer "I": mode is "dissolve", but must be one of normal, add`, ""},
		{xml(`<group name="G" opacity="NaN"/>`), `m:3: layer "G": opacity is "NaN", but must be a number`, ""},
		{xml(`<group name="G" tintcolor="#12"/>`), `m:3: layer "G": tintcolor is "#12", but must be a colour`, ""},
		{xml(`<group parallaxx="1e9"><group name="G" parallaxx="1e9"/></group>`), `m:3: layer "G": with its groups', its parallax`, ""},

		{xml(objects(`<object id="7" gid="5"/>`)), `m:3: layer "O", object 7: tile number 5 is in none`, "placeholder"},
		{xml(objects(`<object id="7" x="1,5"/>`)), `m:3: layer "O", object 7: x is "1,5", but must be a number`, ""},
		{xml(objects("<object id=\"7\"/>\n<object id=\"7\"/>")), `m:4: layer "O", object 7: an earlier object has the same ID`, ""},
		{xml(objects(`<object id="7"><polygon points="0,0 8"/></object>`)), `m:3: layer "O", object 7: "8" is not a point`, ""},
		{xml(objects(`<object id="7" template="a.tx"/><object template="a.tx"/>`)), `m:3: layer "O", object 7: template a.tx: file does not exist`, "placeholder"},
		{xml(objects(`<object template="a.tx"/>`), "a.tx", "<template/>"), "a.tx:1: the template has no object", "placeholder"},
		{
			xml(objects(`<object template="a.tx"/>`), "a.tx", `<template><object template="b.tj"/></template>`, "b.tj", "{\n\"object\":{\"template\":\"a.tx\"}}"),
			"b.tj:2: object 0: a cycle of templates: a.tx uses b.tj uses a.tx", "placeholder",
		},
		{xml(property(`type="int" value="1.5"`)), `m:3: property "p": "1.5" is not a value of type "int"`, ""},
		{xml(property(`type="bool" value="yes"`)), `m:3: property "p": "yes" is not a value of type "bool"`, ""},
		{xml(property(`type="vector" value="1"`)), `m:3: property "p": "1" is not a value of type "vector"`, ""},
		{xml(property(`type="file" value="../secret"`)), `m:3: property "p": the path "../secret" leads out`, ""},
	}
	for _, encoding := range samples.Encodings {
		faults = append(faults,
			localFault{xml(encoded(encoding, 1, 2, 3)), `m:3: layer "L": it has only 3 of its 2 × 2 cells; the first that is missing is (1, 1)`, "set 0, set 1"},
			localFault{xml(encoded(encoding, 1, 2, 3, 4, 1)), `m:3: layer "L": it has more than its`, ""})
	}
	for _, method := range []string{"zlib", "gzip", "zstd"} {
		data := fmt.Sprintf(`<data encoding="base64" compression=%q>%s</data>`, method, samples.Encode(method, []uint32{1, 2, 3, 4})[:20])
		faults = append(faults, localFault{xml(layer(data)), `m:3: layer "L": bad ` + method + " data", "empty, empty"})
	}
	return faults
}

func TestALocalFaultLeavesAUsableMap(t *testing.T) {
	for _, c := range localFaults() {
		m, err := tiled.Read(c.files, "m")
		if m == nil || err == nil || !strings.HasPrefix(err.Error(), c.err) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want a map and only %s\ngot a map: %t, and %v", c.err, m != nil, err)
			continue
		}
		checkUsable(t, m)
		if c.shown == "" {
			continue
		}
		first := &m.Layers[0]
		shown := nameOf(m, first.Cells.At(0, 0)) + ", " + nameOf(m, first.Cells.At(1, 0))
		if first.Kind == mapfile.ObjectLayer {
			shown = nameOf(m, first.Objects[0].Cell)
		}
		equal(t, c.err, shown, c.shown)
	}
}

func TestAFileThatIsNoMapGivesNone(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                             "m: the file is empty",
		"\x89PNG":                         "m: the file is not UTF-8",
		"[1]":                             "m:1: the file is neither XML nor a JSON object",
		tmx("<<<<<<< HEAD"):               "m:3: bad XML",
		tmx("<layer>"):                    "m:4: bad XML: element <layer> closed by </map>",
		tmx("") + "\n<map/>":              "m:5: <map> follows the end of <map>",
		tmj("{},"):                        "m:4: bad JSON: invalid character ']'",
		tmj("{\"data\":[1,\n2,,3]}"):      "m:4: bad JSON: invalid character ','",
		tmj("") + "\n{}":                  "m:5: bad JSON: invalid character '{' after top-level value",
		"{\n\"width\":":                   "m:2: bad JSON: unexpected end",
		`{"type":"tileset"}`:              `m:1: the file is not a Tiled map, but has "tileset"`,
		`<map orientation="round"/>`:      `m:1: orientation is "round"`,
		`<map orientation="orthogonal"/>`: "m:1: the map's cells are 0 × 0 pixels, but must be at least 1 × 1",
		`<map orientation="orthogonal" tilewidth="1" tileheight="1" width="-1"/>`: "m:1: a size of -1 × 0 cells is negative",
	} {
		if m, err := tiled.Read(filesOf(text), "m"); m != nil || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want only %s\ngot a map: %t, and %v", want, m != nil, err)
		}
	}
	if _, err := tiled.Read(filesOf(""), "absent.tmx"); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "absent.tmx: ") {
		t.Errorf("an absent file: %v", err)
	}
}

// allocatedBy returns how many bytes are allocated while work runs.
func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// vastFiles claims that its files are larger than a map may be.
type vastFiles struct{ fs.FS }

type vastFile struct {
	fs.File
	fs.FileInfo
}

func (v vastFiles) Open(name string) (fs.File, error) {
	file, err := v.FS.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	return vastFile{file, info}, err
}

func (v vastFile) Stat() (fs.FileInfo, error) { return v, nil }

func (vastFile) Size() int64 { return mapfile.MaxFileBytes + 1 }

func TestLimitsAreMetBeforeMemoryIsTaken(t *testing.T) {
	infinite := func(content string) fs.FS {
		return filesOf(strings.Replace(tmx(content), "<map", `<map infinite="1"`, 1))
	}
	nested := func(open, end string, depth int) fs.FS {
		return filesOf(tmx(strings.Repeat(open, depth) + strings.Repeat(end, depth)))
	}
	chain := filesOf(tmx(objects(`<object template="0"/>`)))
	for i := range mapfile.MaxDepth + 1 {
		chain[fmt.Sprint(i)] = &fstest.MapFile{Data: fmt.Appendf(nil, `<template><object template="%d"/></template>`, i+1)}
	}
	heavy := `<template><object><polygon points="` + strings.Repeat("0,0 ", 5000) + `"/></object></template>`

	for _, c := range []struct {
		files fs.FS
		want  string
	}{
		{filesOf(`<map orientation="orthogonal" tilewidth="1" tileheight="1" width="9000" height="9000"/>`), "67108864 cells"},
		{filesOf(tmx(`<layer width="9000" height="9000"><data encoding="base64" compression="zstd"/></layer>`)), "67108864 cells"},
		{infinite(layer(`<data><chunk x="2000000000" width="1" height="1"/></data>`)), "cells from the origin"},
		{filesOf(tmx(strings.Repeat("<group/>", mapfile.MaxLayers+1))), "4096 layers"},
		{filesOf(tmx(`<tileset firstgid="5" tilewidth="1" tileheight="1"><image source="a" width="999" height="999"/></tileset>`)), "262144 tiles"},
		{filesOf(tmx(objects(strings.Repeat(`<object template="t"/>`, 1000))), "t", heavy), "4194304 values"},
		{vastFiles{filesOf(tmx(""))}, "bytes of files"},
		{nested("<group>", "</group>", mapfile.MaxDepth+1), "nesting of groups"},
		{nested(`<properties><property type="class">`, "</property></properties>", mapfile.MaxDepth+1), "nesting of properties"},
		{chain, "nesting of templates"},
		{nested("<a>", "</a>", 10_000), "file's nesting"},
		{filesOf(tmx(layer("<data><tile>" + strings.Repeat("<a>", 10_000)))), "file's nesting"},
		{filesOf(tmx("<a " + strings.Repeat(`b="" `, 200_000) + "/>")), "equals signs"},
		{filesOf(tmj(strings.Repeat("[", 10_000))), "file's nesting"},
	} {
		var m *mapfile.Map
		var err error
		used := allocatedBy(func() { m, err = tiled.Read(c.files, "m") })
		if m != nil || !errors.Is(err, source.ErrLimit) || !strings.Contains(err.Error(), c.want) || used > 8<<20 {
			t.Errorf("%s: got a map: %t, %d bytes, and %v", c.want, m != nil, used, err)
		}
	}
}

func TestTooManyObjectsAreRefused(t *testing.T) {
	m, err := tiled.Read(filesOf(tmx(objects(strings.Repeat("<object/>", mapfile.MaxObjects+1)))), "m")
	if m != nil || err == nil || err.Error() != `m:3: layer "O": the map is over the limit of 262144 objects` {
		t.Errorf("got a map: %t, and %v", m != nil, err)
	}
}

func TestDecompressionStopsAtTheLayersSize(t *testing.T) {
	for _, method := range []string{"zlib", "gzip", "zstd"} {
		files := filesOf(tmx(encoded(method, make([]uint32, 1<<20)...)))
		var err error
		used := allocatedBy(func() { _, err = tiled.Read(files, "m") })
		if err == nil || !strings.Contains(err.Error(), "more than its 4 cells") || used > 2<<20 {
			t.Errorf("%s: %d bytes, and %v", method, used, err)
		}
	}
}

func TestAShortLayerTakesNoMemoryForItsDeclaredSize(t *testing.T) {
	for _, method := range []string{"zlib", "gzip", "zstd"} {
		files := filesOf(strings.ReplaceAll(tmx(encoded(method, 1)), `width="2" height="2"`, `width="8000" height="8000"`))
		var err error
		used := allocatedBy(func() { _, err = tiled.Read(files, "m") })
		if err == nil || !strings.Contains(err.Error(), "only 1 of its") || used > 2<<20 {
			t.Errorf("%s: %d bytes, and %v", method, used, err)
		}
	}
}

func TestALayerThatCompressesAsWellAsAnyIsRead(t *testing.T) {
	for _, method := range []string{"zlib", "gzip", "zstd"} {
		empty := tmx(encoded(method, make([]uint32, 1000*1000)...))
		read(t, filesOf(strings.ReplaceAll(empty, `width="2" height="2"`, `width="1000" height="1000"`)), "m")
	}
}
