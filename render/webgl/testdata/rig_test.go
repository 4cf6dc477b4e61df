//go:build js

package webgl

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/gpu"
	"github.com/colonnade-engine/colonnade/render/internal/windowing"
)

// This file is the part of the pixel tests' rig that is WebGL's own. It takes the place of opengl's watched_test.go.

// SwiftShader places corners to 1/16 of a pixel, and Mesa to 1/256.
const (
	extraShades     = 1
	extraEdgePixels = 7
	unsureApex      = 5
)

func undeclared(name string) string { return "'" + name + "' : undeclared identifier" }

// caretInWindow goes round the input source, which an offscreen window lacks. The tests of text entry go through it.
func (st *stage) caretInWindow(p engine.Vec2) engine.Vec2 {
	return windowing.ToWindow(st.window.list, p)
}

// watchedDevice is the real device, but it asks the context for errors every time.
type watchedDevice struct{ *device }

// watchDevice gives a window a new painter, on a watched device.
func watchDevice(t testing.TB, w *Window) *watchedDevice {
	t.Helper()
	w.device.release()
	w.device = newDevice(w.gl)
	watched := &watchedDevice{w.device}
	painter, err := gpu.NewPainter(watched)
	if err != nil {
		t.Fatal(err)
	}
	w.painter = painter
	return watched
}

func (d *watchedDevice) Err() error {
	d.mayHaveFailed = true
	return d.device.Err()
}

// finish waits until all has been drawn. WebGL's own finish does not wait.
func (d *watchedDevice) finish() { d.Read(image.Pt(1, 1), make([]byte, 4)) }
