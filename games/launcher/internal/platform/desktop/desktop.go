//go:build !js

// Package desktop is the launcher's platform on Linux, macOS and Windows: an SDL window with OpenGL,
// SDL's sound, and files on a disk.
package desktop

import (
	"errors"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/disk"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

// Platform implements [platform.Platform].
type Platform struct {
	disk.Files
	placement opengl.Placement
}

// OpenWindow locks the calling goroutine to its thread until the window is closed.
func (p Platform) OpenWindow(app *engine.App, o platform.WindowOptions) (platform.Window, error) {
	window, err := opengl.Open(app, opengl.Options{
		Title: o.Title, Width: o.Width, Height: o.Height, Offscreen: o.Offscreen, Placement: p.placement,
	})
	if errors.Is(err, opengl.ErrNoDisplay) {
		return nil, noDisplayError{err}
	}
	if err != nil {
		return nil, err
	}
	return window, nil
}

// Placing implements [platform.Placer].
func (p Platform) Placing(at platform.Placement) platform.Platform {
	p.placement = opengl.Placement(at)
	return p
}

// PlacementOf implements [platform.Placer].
func (Platform) PlacementOf(window platform.Window) platform.Placement {
	return platform.Placement(window.(*opengl.Window).Placement())
}

// noDisplayError keeps the message of package opengl, and matches [platform.ErrNoDisplay].
type noDisplayError struct{ error }

func (noDisplayError) Is(target error) bool { return target == platform.ErrNoDisplay }

// InstallSound plays through SDL.
func (Platform) InstallSound(app *engine.App) { sdlaudio.Install(app) }

// Loop sleeps between frames.
func (Platform) Loop(frame platform.Frame) { platform.SleepingLoop(frame) }
