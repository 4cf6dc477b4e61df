//go:build cgo

package opengl

import (
	"bytes"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestAFleetingEntityFadesAsItsOwnAlphaWould(t *testing.T) {
	st := offscreen(t)
	st.View().Spawn(render.Camera{Background: render.Hex(0x606060)}, render.Lighting{Ambient: render.Hex(0x808080)})
	square := st.solid(white, 20, 20)
	spawn := func(alpha float32, more ...any) (despawn func()) {
		style := render.TextStyle{Size: 40, Color: red.Alpha(alpha), Outline: blue, Shadow: green}
		root := st.View().Spawn()
		for _, parts := range [][]any{
			{engine.Position{X: -80, Y: 80}, render.Text{Number: 42, Style: style}},
			{engine.Position{X: 50, Y: 50}, render.Sprite{Image: square, Tint: green.Alpha(alpha)}},
			{engine.Position{X: -50, Y: -50}, render.Circle(20), render.Material{Fill: red, Outline: white, Fade: 1 - alpha}},
			{engine.Position{X: 50, Y: -50}, render.Light{Color: white.Alpha(alpha), Radius: 40}},
		} {
			st.View().Spawn(append(append(parts, engine.ChildOf{Parent: root}), more...)...)
		}
		return func() { st.View().Despawn(root) }
	}
	var want [][]byte
	for _, alpha := range []float32{1, 0.6, 0} {
		despawn := spawn(alpha)
		want = append(want, bytes.Clone(st.shoot(0).Pix))
		despawn()
	}

	spawn(1, render.Fleeting{Seconds: 0.1})
	for i, millis := range []int{64, 16, 30} { // to 64% of the life, to 80%, and past its end
		for at, got := range st.shoot(time.Duration(millis) * time.Millisecond).Pix {
			if max(got, want[i][at])-min(got, want[i][at]) > 2 {
				t.Fatalf("picture %d: pixel %d,%d has %d, want %d", i, at/4%200, at/4/200, got, want[i][at])
			}
		}
	}

	st.View().Spawn(engine.Position{}, render.Box(20, 20), render.Fleeting{Age: 0.8})
	st.shoot(0).want("a shape without a Material, in half light", render.Hex(0x606060), 100, 100)
}
