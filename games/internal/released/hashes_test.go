package released

import (
	"reflect"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// A game may keep any plain value of the engine's in its own components. Numbers that lie side by side are hashed as one
// run, so a new field can change such a component's hash even if it is tagged as added. The sums are those of 0681409.
func TestReleasedValuesKeepTheirHashesInsideAGamesTypes(t *testing.T) {
	for _, tc := range []struct {
		value any
		sum   uint64
	}{
		{engine.Input{Held: 5, Stick: engine.Vec2{X: 1}}, 0x7bbe6aab2b9dca5e},
		{engine.Timer{Length: 7}, 0xc5c7f5b7c20594b8},
		{asset.FontAt("sans.ttf"), 0x2c0f3044ec28334d},
		{audio.Pitch(2), 0xce86201223601cc4},
		{input.Event{Key: input.KeyW}, 0x2470f071554d75e6},
		{render.Animation{Frames: 4, FPS: 8}, 0x40fb965e690d441e},
		{render.Camera{Zoom: 2, Layers: render.Layers(1, 7), Order: 1}, 0x45dc6e8732f74b31},
		{render.Follow{Lag: 1}, 0x970d4e5333954906},
		{render.Layers(1, 7), 0x108a6b563ebb5d26},
		{render.Material{Fill: render.Hex(0x102030), Fade: 0.5}, 0xbfef1a0cc4ca5f91},
		{render.Overlays{}, 0xa14389c427910a68},
		{render.Shader{}.With("depth", 3), 0xbd57c5d345e864b9},
		{render.Box(2, 3), 0x8f39e1e4e8d04dcd},
		{render.Sprite{Image: asset.ImageAt("ship.png"), Frame: 2}, 0x23c57a548ec2728},
		{render.TextStyle{Size: 9, Bold: true, VAlign: render.Bottom}, 0xd8b1a7b6fcdc27be},
		{ui.Layout{Align: ui.End, Gap: 2, Disabled: true}, 0x66566115435fb682},
		{ui.Panel{Title: "Shop", Bare: true, Layout: ui.Layout{Align: ui.End}}, 0xa957cd6a310c9896},
	} {
		if sum := sumAmongBytes(t, tc.value); sum != tc.sum {
			t.Errorf("%T: got %#x, want %#x", tc.value, sum, tc.sum)
		}
	}
}

// sumAmongBytes hashes a pair of copies of a value between two runs of bytes, for each length of those runs up to a word.
func sumAmongBytes(t *testing.T, value any) uint64 {
	var hasher deep.Hasher
	for length := range 9 {
		bytes := reflect.ArrayOf(length, reflect.TypeFor[byte]())
		outer := reflect.StructOf([]reflect.StructField{
			{Name: "Before", Type: bytes},
			{Name: "First", Type: reflect.TypeOf(value)},
			{Name: "Second", Type: reflect.TypeOf(value)},
			{Name: "After", Type: bytes},
		})
		component := reflect.New(outer)
		component.Elem().FieldByName("First").Set(reflect.ValueOf(value))
		component.Elem().FieldByName("Second").Set(reflect.ValueOf(value))

		plan, err := deep.For(outer)
		if err != nil {
			t.Fatal(err)
		}
		if err := hasher.Values(plan, component.UnsafePointer(), 1); err != nil {
			t.Fatal(err)
		}
	}
	return hasher.Sum()
}
