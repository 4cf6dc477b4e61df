// Package samples makes small Tiled maps for tests, each with a few features, and their tilesets, templates and
// pictures. To give them to tmxrasterizer, write them out with os.CopyFS(t.TempDir(), samples.Files()).
package samples

import (
	"fmt"
	"image"
	"strings"
	"testing/fstest"
)

// Map is one sample.
type Map struct {
	Name string
	Path string // in [Files]

	Orthogonal bool
	Blended    bool // it has an opacity or a tint, which programs round differently
	Resampled  bool // it scales a tile, or turns one by other than right angles
	Outlines   bool // it has shapes or texts, which tmxrasterizer draws and a game does not
	Newer      bool // it needs a later Tiled than 1.8

	text string
}

// Files returns all the maps, and all that they refer to.
func Files() fstest.MapFS {
	one := image.Pt(1, 1)
	square := image.Pt(16, 16)
	sheets := map[string]sheet{
		"art/ground.png":           {size: square, count: image.Pt(4, 3), mask: whole},
		"art/tall.png":             {size: image.Pt(24, 32), count: image.Pt(3, 1), mask: notched},
		"art/forêt noire/murs.png": {size: square, count: image.Pt(3, 2), margin: 3, spacing: 2, mask: notched, background: key},
		"art/bush.png":             {size: image.Pt(20, 12), count: one, mask: notched},
		"art/tower.png":            {size: image.Pt(10, 30), count: one, mask: notched},
		"art/sky.png":              {size: image.Pt(40, 28), count: one, mask: notched},
		"art/diamonds.png":         {size: image.Pt(32, 16), count: image.Pt(3, 2), mask: diamond},
		"art/discs.png":            {size: image.Pt(24, 24), count: image.Pt(3, 2), mask: disc},
	}
	files := fstest.MapFS{}
	for path, sheet := range sheets {
		files[path] = &fstest.MapFile{Data: sheet.png()}
	}
	for path, text := range shared {
		files[path] = &fstest.MapFile{Data: []byte(header + text + "\n")}
	}
	for _, m := range Maps() {
		files[m.Path] = &fstest.MapFile{Data: []byte(header + m.text + "\n")}
	}
	return files
}

const header = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// shared holds the external tilesets and the templates.
var shared = map[string]string{
	"art/forêt noire/murs.tsx": `<tileset name="murs" tilewidth="16" tileheight="16" margin="3" spacing="2" tilecount="6" columns="3">
 <image source="murs.png" trans="ff00ff" width="58" height="40"/>
</tileset>`,
	"sets/things.tsx": `<tileset name="things" tilewidth="20" tileheight="30" tilecount="2" columns="0">
 <tile id="0" type="Bush">
  <properties><property name="berries" type="int" value="3"/><property name="thorny" type="bool" value="true"/></properties>
  <image width="20" height="12" source="../art/bush.png"/>
  <objectgroup draworder="index"><object id="1" x="2" y="4" width="16" height="8"/></objectgroup>
 </tile>
 <tile id="5"><image width="10" height="30" source="../art/tower.png"/></tile>
</tileset>`,
	"sets/bush.tx": `<template>
 <tileset firstgid="1" source="things.tsx"/>
 <object name="bush" gid="1" width="20" height="12">
  <properties><property name="berries" type="int" value="5"/><property name="sound" type="file" value="rustle.wav"/></properties>
 </object>
</template>`,
	"sets/zone.tx": `<template>
 <object name="zone" type="Trigger" width="30" height="20" rotation="15"><ellipse/></object>
</template>`,
}

// The tilesets that maps choose from. Their numbers do not overlap.
const (
	ground = `<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="12" columns="4">
 <image source="../art/ground.png" width="64" height="48"/>
</tileset>`
	animated = `<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="12" columns="4">
 <image source="../art/ground.png" width="64" height="48"/>
 <tile id="0"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="200"/><frame tileid="0" duration="50"/></animation></tile>
</tileset>`
	walls  = `<tileset firstgid="21" source="../art/forêt noire/murs.tsx"/>`
	things = `<tileset firstgid="31" source="../sets/things.tsx"/>`
	tall   = `<tileset firstgid="41" name="tall" tilewidth="24" tileheight="32" tilecount="3" columns="3" objectalignment="center">
 <tileoffset x="-3" y="2"/>
 <image source="../art/tall.png" width="72" height="32"/>
</tileset>`
	diamonds = `<tileset firstgid="1" name="diamonds" tilewidth="32" tileheight="16" tilecount="6" columns="3">
 <image source="../art/diamonds.png" width="96" height="32"/>
</tileset>`
	discs = `<tileset firstgid="1" name="discs" tilewidth="24" tileheight="24" tilecount="6" columns="3">
 <image source="../art/discs.png" width="72" height="48"/>
</tileset>`
)

// The size of every finite map, in cells.
const width, height = 8, 6

// tmx returns a map's text.
func tmx(attributes string, parts ...string) string {
	return fmt.Sprintf("<map version=\"1.8\" width=\"%d\" height=\"%d\" %s>\n%s\n</map>", width, height, attributes, strings.Join(parts, "\n"))
}

func layer(name, attributes string, cells []uint32) string {
	return encodedLayer(name, attributes, "csv", cells)
}

func encodedLayer(name, attributes, encoding string, cells []uint32) string {
	return fmt.Sprintf(`<layer name=%q width="%d" height="%d" %s>%s</layer>`, name, width, height, attributes, Data(encoding, cells))
}

// infiniteLayer returns a layer with a chunk of 16 × 16 cells at each corner.
func infiniteLayer(name string, tiles []uint32, corners ...image.Point) string {
	text := fmt.Sprintf(`<layer name=%q width="%d" height="%d"><data encoding="base64" compression="zlib">`, name, width, height)
	for _, corner := range corners {
		content := Encode("zlib", cycle(16*16, tiles...))
		text += fmt.Sprintf("\n<chunk x=\"%d\" y=\"%d\" width=\"16\" height=\"16\">%s</chunk>", corner.X, corner.Y, content)
	}
	return text + "</data></layer>"
}

// cycle returns n cells, which repeat the given ones.
func cycle(n int, tiles ...uint32) []uint32 {
	cells := make([]uint32, n)
	for i := range cells {
		cells[i] = tiles[i%len(tiles)]
	}
	return cells
}

// fill returns a finite layer's cells, which repeat the given ones.
func fill(tiles ...uint32) []uint32 { return cycle(width*height, tiles...) }

// flipped returns a tile with every combination of its top bits, each followed by some empty cells.
func flipped(tile uint32, bits, gap int) []uint32 {
	var cells []uint32
	for flags := range uint32(1) << bits {
		cells = append(cells, tile|flags<<(32-bits))
		cells = append(cells, make([]uint32, gap)...)
	}
	return cells
}
