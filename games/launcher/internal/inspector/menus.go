//go:build !js && !noinspector

package inspector

import (
	"fmt"
	"reflect"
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

// enumerations holds those that have been offered to an app's inspector.
type enumerations struct {
	app  *engine.App
	last map[reflect.Type]uint64 // the highest value of each
}

// offerMenus gives the inspector the names of the engine's enumerations and shapes.
func offerMenus(app *engine.App) enumerations {
	e := enumerations{app: app, last: map[reflect.Type]uint64{}}
	offerFrom(e, audio.Master, "master, effects, music")

	offerFrom(e, mapfile.Orthogonal, "orthogonal, isometric, staggered, hexagonal")
	offerFrom(e, mapfile.RightDown, "right down, right up, left down, left up")
	offerFrom(e, mapfile.TileLayer, "tile, object, image, int")
	offerFrom(e, mapfile.RectangleShape, "rectangle, ellipse, capsule, point, polygon, polyline, text, tile")

	offerFrom(e, physics.CircleShape, "circle, box, polygon, edge, chain, loop")
	offerFrom(e, physics.StaticLine, "static, kinematic, dynamic, asleep, sensor, one way, joint, contact")

	offerFrom(e, input.LeftX, "left x, left y, right x, right y, left trigger, right trigger")
	offerFrom(e, input.LeftStick, "left stick, right stick, no stick, arrow keys")
	offerFrom(e, input.Down, "down, up, repeat, typed, scrolled, focus lost, copy, cut, select all")

	offerFrom(e, render.BlendAlpha, "alpha, add, multiply, screen")
	offerFrom(e, render.Loop, "loop, once, ping pong")
	offerFrom(e, render.Left, "left, center, right")
	offerFrom(e, render.Top, "top, middle, baseline, bottom")
	offerFrom(e, render.AutoDirection, "auto, left to right, right to left")
	offerFrom(e, ui.Fill, "fill, start, center, end")
	offerFrom(e, ui.Middle, "middle, top left, top, top right, left, right, bottom left, bottom, bottom right")

	offerColliderShapes(app)
	offerDrawnShapes(app)
	offerOccluders(app)
	return e
}

// offerFrom names consecutive values, from first on. A test compares the names with the constants.
func offerFrom[T ~uint8](e enumerations, first T, names string) {
	for n, name := range strings.Split(names, ", ") {
		inspect.OfferValue(e.app, name, first+T(n))
		e.last[reflect.TypeFor[T]()] = uint64(first + T(n))
	}
}

// check refuses a number past the end of its enumeration. Drawing and sound fail on some, where no trial of a tick can see it.
func (e enumerations) check(value reflect.Value) error {
	if last, ok := e.last[value.Type()]; ok && value.Uint() > last {
		return fmt.Errorf("there is no %s %d; choose one by its name", value.Type().Name(), value.Uint())
	}
	return nil
}
