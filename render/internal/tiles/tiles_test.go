package tiles

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

func TestOnlyTheChunksInAnAreaAreVisited(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	corner := func() image.Point { return image.Pt(random.IntN(20)-10, random.IntN(20)-10).Mul(mapfile.ChunkSize) }
	var builder mapfile.CellsBuilder
	for range 60 {
		at := corner()
		builder.Set(at.X, at.Y, 1)
	}
	cells := builder.Build()

	for range 200 {
		area := image.Rectangle{Min: corner(), Max: corner()}.Canon()
		var got []mapfile.Chunk
		eachChunk(cells.Chunks(), area, func(c mapfile.Chunk) { got = append(got, c) })
		want := slices.DeleteFunc(slices.Clone(cells.Chunks()), func(c mapfile.Chunk) bool { return !c.Corner.In(area) })
		if !slices.Equal(got, want) {
			t.Fatalf("in %v the chunks are %v, want %v", area, got, want)
		}
	}
}

func TestAnAnimationLoopsUnlessAFrameHasNoDuration(t *testing.T) {
	looping := []mapfile.Frame{{Milliseconds: 10}, {Milliseconds: 20}}
	stopping := []mapfile.Frame{{Milliseconds: 10}, {}, {Milliseconds: 20}}
	for milliseconds, want := range map[int64][2]int{0: {0, 0}, 9: {0, 0}, 10: {1, 1}, 29: {1, 1}, 30: {0, 1}, 3e12 + 15: {1, 1}} {
		if got := [2]int{frameAt(looping, milliseconds), frameAt(stopping, milliseconds)}; got != want {
			t.Errorf("after %d ms the frames are %v, want %v", milliseconds, got, want)
		}
	}
}

func TestEachLevelThatAMapHoldsHasItsOwnBackground(t *testing.T) {
	red := color.NRGBA{R: 255, A: 255}
	m := mapfile.Map{Name: "World", Background: red, Infinite: true, Levels: []mapfile.Level{
		{Name: "Cave", Bounds: image.Rect(-50, 10, 0, 30), Background: red},
		{Name: "Deeper", Bounds: image.Rect(0, 0, 9, 9)},
		{Name: "Sky", Bounds: image.Rect(0, -20, 40, 0), Background: white},
	}}
	want := []background{{area: box{-50, 10, 0, 30}, color: red}, {area: box{0, -20, 40, 0}, color: white}}
	if got := backgroundsOf(&m); !slices.Equal(got, want) {
		t.Errorf("the world has %v, want %v", got, want)
	}

	m.Name = "Cave"
	m.Levels = m.Levels[:2]
	if got := backgroundsOf(&m); !slices.Equal(got, want[:1]) {
		t.Errorf("a world of one level has %v", got)
	}

	m.Infinite = false
	if got := backgroundsOf(&m); !slices.Equal(got, []background{{area: box{0, 0, 50, 20}, color: red}}) {
		t.Errorf("the level alone has %v", got)
	}
}
