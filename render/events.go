package render

import (
	"image"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Events that a game sends in the presentation.
type (
	// ToggleFullscreen asks the window to enter or leave fullscreen.
	ToggleFullscreen struct{}

	// ToggleDebugDraw switches [Canvas.Debug] on or off, from the next Draw phase.
	ToggleDebugDraw struct{}
)

// Events that a game may read in the presentation.
type (
	// EnterFullscreenMode says that the window opened or has gone fullscreen.
	EnterFullscreenMode struct{}

	// EnterWindowMode says that the window opened as, or is again, an ordinary window.
	EnterWindowMode struct{}

	// WindowResized gives the window's size when it opens and whenever that changes.
	WindowResized struct {
		Size   engine.Vec2 // in points
		Pixels image.Point
	}

	// WindowMinimized says that the window has been minimised.
	WindowMinimized struct{}

	// WindowRestored says that a minimised window is back.
	WindowRestored struct{}

	// CameraCreated says that an entity has gained a [Camera].
	CameraCreated struct{ Entity archetype.Entity }

	// CameraDestroyed says that an entity has lost its [Camera], or was despawned.
	CameraDestroyed struct{ Entity archetype.Entity }
)
