//go:build cgo

package opengl

import (
	"image"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// A driver's control panel can force multisampling on every window.
func TestAResolutionIsMagnifiedIntoAMultisampledWindow(t *testing.T) {
	st := newDesktop(t)
	st.must(sdl.GLSetAttribute(sdl.GL_MULTISAMPLEBUFFERS, 1))
	st.must(sdl.GLSetAttribute(sdl.GL_MULTISAMPLESAMPLES, 4))
	st.must(st.window.create())
	var samples int32
	gl.GetIntegerv(gl.SAMPLES, &samples)
	if samples < 2 {
		t.Fatalf("the window has %d samples for each pixel", samples)
	}

	st.screen.Resolution = image.Pt(80, 80)
	st.View().Spawn(engine.Position{}, render.Sprite{Image: st.quarters(), FlipY: true}) // GL reads its rows from the bottom
	st.must(st.Frame(0))
	st.must(st.window.painter.Paint(st.window.list))
	shown := image.NewNRGBA(image.Rect(0, 0, 320, 240))
	st.device.Read(shown.Rect.Size(), shown.Pix)
	picture{shown, t}.showsQuarters("three times as large", image.Rect(130, 105, 190, 135))
}
