package ldtk

import (
	"encoding/json"
	"fmt"
	"testing"
	"testing/fstest"
)

// BenchmarkRead reads a world of full levels of 50 × 50 cells. Each has an integer grid, its tiles, and 20 entities.
func BenchmarkRead(b *testing.B) {
	const side = 50
	var cells, tiles, entities array
	for i := range side * side {
		cells = append(cells, i%2)
		tiles = append(tiles, with(testTile(i%side*8, i/side*8, i%3), object{"src": array{11, 1}, "d": array{12, i}}))
	}
	for i := range 20 {
		entities = append(entities, testEntity(fmt.Sprint(i), testField("Life", "Int", 3)))
	}
	ints := with(intLayer(cells...), object{"__cWid": side, "__cHei": side, "__tilesetDefUid": rockUID, "autoLayerTiles": tiles})
	layers, err := json.Marshal(array{entityLayer(entities...), ints})
	if err != nil {
		b.Fatal(err)
	}

	for _, count := range []int{4, 40, 400} {
		b.Run(fmt.Sprintf("cells=%d", count*side*side), func(b *testing.B) {
			var levels array
			for i := range count {
				level := testLevel(fmt.Sprint("L", i), i%20*side*8, i/20*side*8)
				levels = append(levels, with(level, object{"pxWid": side * 8, "pxHei": side * 8, "layerInstances": json.RawMessage(layers)}))
			}
			data, err := json.Marshal(testProject(levels...))
			if err != nil {
				b.Fatal(err)
			}
			files := fstest.MapFS{projectPath: {Data: data}}
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(files, projectPath); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count*side*side), "ns/cell")
		})
	}
}
