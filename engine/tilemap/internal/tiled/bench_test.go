package tiled_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
)

// randomCells returns n cells, in runs of one tile.
func randomCells(n int) []uint32 {
	random := rand.New(rand.NewPCG(1, 2))
	cells := make([]uint32, n)
	var tile uint32
	for i := range cells {
		if random.IntN(4) == 0 {
			tile = random.Uint32N(257)
		}
		cells[i] = tile
	}
	return cells
}

// largeMap returns a map of one layer. Its form is an encoding of XML, "json" for an array, or "chunks" of zlib.
func largeMap(form string, width, height int) string {
	cells := randomCells(width * height)
	if form == "json" {
		return fmt.Sprintf(`{"orientation":"orthogonal","width":%d,"height":%d,"tilewidth":8,"tileheight":8,
			"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"a.png","imagewidth":128,"imageheight":128}],
			"layers":[{"type":"tilelayer","width":%[1]d,"height":%d,"data":[%s]}]}`, width, height, samples.Encode("csv", cells))
	}
	var data strings.Builder
	if form == "chunks" {
		chunk := samples.Encode("zlib", cells[:256])
		data.WriteString(`<data encoding="base64" compression="zlib">`)
		for i := range len(cells) / 256 {
			fmt.Fprintf(&data, `<chunk x="%d" y="%d" width="16" height="16">%s</chunk>`, i%64*16, i/64*16, chunk)
		}
		data.WriteString("</data>")
	} else {
		data.WriteString(samples.Data(form, cells))
	}
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8" infinite="%t">
		<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png" width="128" height="128"/></tileset>
		<layer width="%[1]d" height="%d">%[4]s</layer></map>`, width, height, form == "chunks", data.String())
}

func benchmarkRead(b *testing.B, text string, count int, unit string) {
	files := filesOf(text)
	b.ReportAllocs()
	for b.Loop() {
		read(b, files, "m")
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/"+unit)
}

func BenchmarkCells(b *testing.B) {
	for _, form := range append([]string{"json", "chunks"}, samples.Encodings...) {
		for _, size := range [][2]int{{100, 100}, {1000, 1000}, {4000, 2500}} {
			b.Run(fmt.Sprintf("%s/%dx%d", form, size[0], size[1]), func(b *testing.B) {
				benchmarkRead(b, largeMap(form, size[0], size[1]), size[0]*size[1], "cell")
			})
		}
	}
}

func BenchmarkObjects(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		var asXML, asJSON []string
		for id := 1; id <= count; id++ {
			asXML = append(asXML, fmt.Sprintf(`<object id="%d" type="Bat" gid="1" x="%[1]d" y="8">%s</object>`, id, property(`type="int" value="3"`)))
			asJSON = append(asJSON, fmt.Sprintf(`{"id":%d,"type":"Bat","gid":1,"x":%[1]d,"y":8,"properties":[{"name":"p","type":"int","value":3}]}`, id))
		}
		b.Run(fmt.Sprint("xml/", count), func(b *testing.B) {
			benchmarkRead(b, tmx(objects(strings.Join(asXML, "\n"))), count, "object")
		})
		b.Run(fmt.Sprint("json/", count), func(b *testing.B) {
			benchmarkRead(b, tmj(`{"type":"objectgroup","objects":[`+strings.Join(asJSON, ",\n")+"]}"), count, "object")
		})
	}
}
