//go:build cgo

package opengl

import (
	"strings"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the part of the rig that is OpenGL's own. Package webgl runs the tests of this folder in a browser, with
// its testdata/rig_test.go in the place of this file. It leaves out each file that imports GL, SDL, xvfb or os/exec.

// The tests' own tolerances are those of Mesa. A few allow another device more.
const (
	extraShades     = 0 // by which a computed colour may be off, of 255
	extraEdgePixels = 0 // that may change sides along the edges of a turned sprite
	unsureApex      = 0 // the pixels around a lamp in which its cone's edge is too steep to compare
)

// undeclared returns what the compiler says of a variable that does not exist.
func undeclared(name string) string { return "`" + name + "' undeclared" }

// caretInWindow returns where the input source puts an input method, for a text cursor at a point of the screen.
func (st *stage) caretInWindow(p engine.Vec2) engine.Vec2 { return st.window.input.ToWindow(p) }

// watchedDevice is the real device, under which every test also checks that the painter keeps to WebGL2's rules where
// OpenGL is more lenient.
type watchedDevice struct {
	*device
	t testing.TB

	samplers map[gpu.Program]int // how many texture units each program reads, which are the first ones
	into     gpu.Texture
}

// validAsES holds the programs that have been checked, since tests link the same ones over and over.
var validAsES = map[string]bool{}

// watchDevice gives a window a new painter, on a watched device.
func watchDevice(t testing.TB, w *Window) *watchedDevice {
	t.Helper()
	watched := &watchedDevice{device: newDevice(), t: t, samplers: map[gpu.Program]int{}}
	painter, err := gpu.NewPainter(watched)
	if err != nil {
		t.Fatal(err)
	}
	w.painter = painter
	return watched
}

func (d *watchedDevice) NewProgram(vertex, fragment string) (gpu.Program, []gpu.Uniform, error) {
	id, uniforms, err := d.device.NewProgram(vertex, fragment)
	if err != nil {
		return id, uniforms, err
	}
	d.samplers[id] = 0
	for _, u := range uniforms {
		if u.Type == gpu.Sampler2D || u.Type == gpu.OtherSampler {
			d.samplers[id]++
		}
	}

	// A game's shader is in the game's own dialect, so a plain one takes its place.
	if own, _, shaded := strings.Cut(fragment, "#line 1\n"); shaded {
		fragment = own + "vec4 shade(vec2 uv, vec4 color) { return color * image(uv); }\n"
	}
	if !validAsES[vertex+fragment] {
		validAsES[vertex+fragment] = true
		es, _, err := d.device.NewProgram(strings.Replace(vertex, d.header, gpu.ESHeader, 1), strings.Replace(fragment, d.header, gpu.ESHeader, 1))
		if err != nil {
			d.t.Errorf("a program is not valid GLSL ES 3.00: %v", err)
		}
		d.DeleteProgram(es)
	}
	return id, uniforms, nil
}

func (d *watchedDevice) DrawInto(id gpu.Texture, layer int) error {
	d.into = id
	return d.device.DrawInto(id, layer)
}

func (d *watchedDevice) Draw(call gpu.Call) {
	for _, read := range d.units[:d.samplers[d.program]] {
		if read != 0 && read == d.into {
			d.t.Error("a program can read the texture that it draws into")
		}
	}
	d.device.Draw(call)
}

// finish waits until all has been drawn.
func (d *watchedDevice) finish() { gl.Finish() }

// unwatch gives the window a painter on a plain device, which compiles each program only once.
func (st *stage) unwatch() {
	st.t.Helper()
	painter, err := gpu.NewPainter(newDevice())
	st.must(err)
	st.window.painter = painter
}
