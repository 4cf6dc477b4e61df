//go:build !cgo

package opengl

import (
	"errors"
	"image"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

var errNoCgo = errors.New("opengl: drawing with GL needs a cgo build; rebuild with CGO_ENABLED=1 and SDL2 installed")

// Window cannot be opened without cgo. Its methods exist so that callers build.
type Window struct{}

// Open fails, saying that GL needs cgo.
func Open(*engine.App, Options) (*Window, error) { return nil, errNoCgo }

// Poll does nothing.
func (*Window) Poll() {}

// OnDrag does nothing.
func (*Window) OnDrag(func()) {}

// Present fails as [Open] does.
func (*Window) Present() error { return errNoCgo }

// Screenshot fails as [Open] does.
func (*Window) Screenshot() (*image.NRGBA, error) { return nil, errNoCgo }

// DrawCalls returns 0.
func (*Window) DrawCalls() int { return 0 }

// SwapTime returns 0.
func (*Window) SwapTime() time.Duration { return 0 }

// RefreshRate returns 60.
func (*Window) RefreshRate() int { return defaultRefreshRate }

// Minimized returns false.
func (*Window) Minimized() bool { return false }

// Placement returns the zero value.
func (*Window) Placement() Placement { return Placement{} }

// Close does nothing.
func (*Window) Close() {}
