//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"math"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/aseprite"
)

// sheetStage has a canvas of 24×16 texels, which is clear but for 7×5 at (3, 9). It is both canvas.png, and the trimmed
// frame of two sheets, in which it has one texel of inner padding and magenta neighbours. pivot.json has a pivot at (5, 14).
func sheetStage(t *testing.T) *stage {
	st := offscreen(t)
	aseprite.Install(st.App)
	part := func(x, y int, around render.Color) render.Color {
		if !image.Pt(x, y).In(image.Rect(0, 0, 7, 5)) {
			return around
		}
		return render.Color{R: uint8(40 * x), G: uint8(60 * y), B: 255, A: 255}
	}
	st.paint("canvas.png", 24, 16, func(x, y int) render.Color { return part(x-3, y-9, render.Color{}) })
	st.paint("packed.png", 20, 12, func(x, y int) render.Color { return part(x-11, y-3, magenta) })
	for name, slices := range map[string]string{
		"trimmed.json": "",
		"pivot.json": `{"name": "hitbox", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 9, "h": 9}}]},
			{"name": "feet", "keys": [{"frame": 0, "bounds": {"x": 3, "y": 9, "w": 7, "h": 5}, "pivot": {"x": 2, "y": 5}}]}`,
	} {
		st.files[name] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"frames": [{"frame": {"x": 10, "y": 2, "w": 9, "h": 7}, "trimmed": true,
			"spriteSourceSize": {"x": 3, "y": 9, "w": 7, "h": 5}, "sourceSize": {"w": 24, "h": 16}, "duration": 100}],
			"meta": {"image": "packed.png", "slices": [%s]}}`, slices)}
	}
	return st
}

// shootAlone returns the picture of one entity.
func (st *stage) shootAlone(world *engine.World, components ...any) picture {
	st.t.Helper()
	e := world.Spawn(components...)
	defer world.Despawn(e)
	return st.shoot(st.Period())
}

func TestATrimmedFrameStaysInPlace(t *testing.T) {
	st := sheetStage(t)
	canvas := asset.ImageAt("canvas.png")
	for _, size := range []engine.Vec2{{}, {X: 48}, {Y: 48}, {X: 72, Y: 32}} {
		for i := range 24 {
			flips := render.Sprite{FlipX: i&1 != 0, FlipY: i&2 != 0}
			anchor := []engine.Vec2{{}, {X: 0.25, Y: -0.5}}[i/4%2]
			pose := [][]any{
				{engine.Position{X: 3.5, Y: -2.5}},
				{engine.Position{}, engine.Rotation{Angle: math.Pi / 2}, engine.Scale{X: -2, Y: 1}},
				{engine.Position{}, engine.Rotation{Angle: 0.6}, engine.Scale{X: 1.5, Y: 1.5}},
			}[i/8]
			whole := flips
			whole.Image = canvas
			whole.Size = size
			whole.Anchor = anchor
			want := st.shootAlone(st.View(), append(pose, whole)...)
			world := []*engine.World{st.Sim(), st.View()}[i%3%2]
			got := st.shootAlone(world, append(pose, flips, aseprite.Animation{Sheet: "trimmed.json", Size: size, Anchor: anchor})...)

			// At an odd angle, the middle of a pixel may lie within a rounding error of a texel's edge.
			allowed := []int{0, 0, 3 + extraEdgePixels}[i/8]
			different := 0
			for j := range 200 * 200 {
				if got.color(j%200, j/200) != want.color(j%200, j/200) {
					different++
				}
			}
			if different > allowed {
				t.Errorf("size %v, case %d: %d pixels differ from those of the whole canvas", size, i, different)
			}
		}
	}
}

func TestASheetsPivotAndPlaceholder(t *testing.T) {
	st := sheetStage(t)
	background := st.shoot(0).color(0, 0)
	shoot := func(sheet string) picture {
		return st.shootAlone(st.Sim(), engine.Position{}, aseprite.Animation{Sheet: sheet})
	}
	shoot("trimmed.json").covers("a frame about its canvas's middle", background, image.Rect(91, 101, 98, 106))
	shoot("pivot.json").covers("a frame about its pivot", background, image.Rect(98, 95, 105, 100))

	shoot("packed.json").want("a missing sheet", magenta, 95, 95, 104, 104)
	st.shoot(st.Period())
	st.reported("packed.json")
}
