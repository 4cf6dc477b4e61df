//go:build !js && !noinspector

package inspector

import (
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file names the engine's enumerations for the inspector. It lists those without a String method, which they cannot be
// given, since that would change what programs print.

// offerMenus gives the inspector the names of the engine's enumerations and shapes.
func offerMenus(app *engine.App) {
	offerFrom(app, audio.Master, "master, effects, music")

	offerFrom(app, mapfile.Orthogonal, "orthogonal, isometric, staggered, hexagonal")
	offerFrom(app, mapfile.RightDown, "right down, right up, left down, left up")
	offerFrom(app, mapfile.TileLayer, "tile, object, image, int")
	offerFrom(app, mapfile.RectangleShape, "rectangle, ellipse, capsule, point, polygon, polyline, text, tile")

	offerFrom(app, physics.CircleShape, "circle, box, polygon, edge, chain, loop")
	offerFrom(app, physics.StaticLine, "static, kinematic, dynamic, asleep, sensor, one way, joint, contact")

	offerFrom(app, input.LeftX, "left x, left y, right x, right y, left trigger, right trigger")
	offerFrom(app, input.LeftStick, "left stick, right stick, no stick, arrow keys")
	offerFrom(app, input.Down, "down, up, repeat, typed, scrolled, focus lost, copy, cut, select all")

	offerFrom(app, render.BlendAlpha, "alpha, add, multiply, screen")
	offerFrom(app, render.Loop, "loop, once, ping pong")
	offerFrom(app, render.Left, "left, center, right")
	offerFrom(app, render.Top, "top, middle, baseline, bottom")
	offerFrom(app, render.AutoDirection, "auto, left to right, right to left")
	offerFrom(app, ui.Fill, "fill, start, center, end")
	offerFrom(app, ui.Middle, "middle, top left, top, top right, left, right, bottom left, bottom, bottom right")

	offerColliderShapes(app)
	offerDrawnShapes(app)
}

// offerFrom names consecutive values, from first on. A test compares the names with the constants.
func offerFrom[T ~uint8](app *engine.App, first T, names string) {
	for n, name := range strings.Split(names, ", ") {
		inspect.OfferValue(app, name, first+T(n))
	}
}
