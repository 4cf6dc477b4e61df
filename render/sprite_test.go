package render

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

func TestASpriteAndItsRecordHaveOneLayout(t *testing.T) {
	for flags := range 8 {
		x := flags&1 != 0
		y := flags&2 != 0
		smooth := flags&4 != 0
		sprite := Sprite{
			Size: vec(1, 2), Anchor: vec(3, 4), Region: Region{5, 6, 7, 8}, Tint: Color{9, 10, 11, 12},
			FlipX: x, FlipY: y, Smooth: smooth, Gap: 13, Frame: 14,
		}
		var got [2]batch.Sprite
		sprite.write(&got[0], 15)
		want := batch.Sprite{
			Size: vec(1, 2), Anchor: vec(3, 4), Region: batch.Region{X: 5, Y: 6, W: 7, H: 8}, Tint: batch.RGBA{R: 9, G: 10, B: 11, A: 12},
			FlipX: x, FlipY: y, Smooth: smooth, Gap: 13, Frame: 14, Image: 15,
		}
		if got != [2]batch.Sprite{want} {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestImagesThatShareACacheEntryKeepTheirOwnSlots(t *testing.T) {
	app, _ := newApp()
	m := engine.Resource[shared](app.View()).assets
	handles := []asset.Image{{}} // and two that meet it in the cache
	for i := 0; len(handles) < 3; i++ {
		if h := asset.ImageAt(fmt.Sprint(i)); m.recent.at(&h) == m.recent.at(&handles[0]) {
			must(t, m.library.AddImage(h, image.NewNRGBA(image.Rect(0, 0, len(handles), 1))))
			handles = append(handles, h)
		}
	}
	for i := range 9 {
		app.Sim().Spawn(engine.Position{}, Sprite{Image: handles[i%3]})
	}
	frame(t, app)
	for i := range 9 {
		slot := m.list.Words[i*batch.SpriteWords][3] >> 16
		if got := int(m.list.Images.Table[slot].Width); got != i%3 {
			t.Errorf("sprite %d has image %d", i, got)
		}
	}
}

func TestChunksInAnyOrderAreListedByLayerAndIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for round := range 40 {
		app, list := newApp()
		w := app.Sim()
		layers := archetype.Of[Layer](w)
		var all []archetype.Entity
		for i := range 1 + random.IntN(2500) {
			all = append(all, w.Spawn(engine.Position{X: float32(i) / 8}, Sprite{}))
		}
		for range round % 4 { // few changes leave most chunks in order
			i := [...]int{0, len(all) - 1, random.IntN(len(all))}[random.IntN(3)]
			layers.Set(all[i], Layer(random.IntN(3)-1))
			if random.IntN(2) == 0 {
				layers.Remove(all[i])
			}
		}
		frame(t, app)
		list.Finish()
		slices.SortStableFunc(all, func(a, b archetype.Entity) int {
			under, _ := layers.Value(a)
			over, _ := layers.Value(b)
			return cmp.Compare(under, over)
		})
		for i, e := range all {
			x := math.Float32frombits(list.Words[list.Order[i]&^batch.IsSprite][0])
			if want := archetype.Of[engine.Position](w).Get(e).X; x != want {
				t.Fatalf("round %d: place %d has the sprite at %v, want %v", round, i, x, want)
			}
		}
	}
}

func TestTooManyUniformsAreRefused(t *testing.T) {
	var full Shader
	for _, name := range "abcdefgha" {
		full.Set(string(name), 1)
	}
	for words, misuse := range map[string]func(){
		"has 8 already":          func() { full.Set("i", 1) },
		"5 numbers are too many": func() { full.Set("a", 1, 2, 3, 4, 5) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, words) {
					t.Errorf("got %q, want %q", got, words)
				}
			}()
			misuse()
		}()
	}
}
