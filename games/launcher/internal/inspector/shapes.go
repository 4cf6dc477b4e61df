//go:build !js && !noinspector

package inspector

import (
	"errors"
	"math"
	"reflect"
	"strconv"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/render"
)

// This file offers the inspector the kinds of [render.Shape], each with the arguments of the function that makes it.
// A value has a form if that function, given the form's fields, makes the value again.

type (
	drawnCircle   struct{ Radius float32 }
	drawnRing     struct{ Radius, Thickness float32 }
	drawnSector   struct{ Radius, From, Sweep, Rounded float32 }
	drawnArc      struct{ Radius, Thickness, From, Sweep, Rounded float32 }
	drawnBox      struct{ Width, Height, Rounded float32 }
	drawnTriangle struct {
		A, B, C engine.Vec2
		Rounded float32
	}
)

// Each make method also returns the least of the lengths, which must not be negative.

func (c drawnCircle) make() (render.Shape, float32) { return render.Circle(c.Radius), c.Radius }

func (r drawnRing) make() (render.Shape, float32) {
	return render.Ring(r.Radius, r.Thickness), min(r.Radius, r.Thickness)
}

func (s drawnSector) make() (render.Shape, float32) {
	return render.Sector(s.Radius, s.From, s.Sweep).Rounded(s.Rounded), min(s.Radius, s.Rounded)
}

func (a drawnArc) make() (render.Shape, float32) {
	return render.Arc(a.Radius, a.Thickness, a.From, a.Sweep).Rounded(a.Rounded), min(a.Radius, a.Thickness, a.Rounded)
}

func (b drawnBox) make() (render.Shape, float32) {
	return render.Box(b.Width, b.Height).Rounded(b.Rounded), min(b.Width, b.Height, b.Rounded)
}

func (t drawnTriangle) make() (render.Shape, float32) {
	return render.Triangle(t.A, t.B, t.C).Rounded(t.Rounded), t.Rounded
}

type drawnForm interface {
	make() (shape render.Shape, least float32)
}

func offerDrawnShapes(app *engine.App) {
	inspect.OfferValue(app, "default", render.Shape{})
	offerDrawn(app, "circle", drawnCircle{Radius: 1}, func(s storedShape) drawnCircle { return drawnCircle{s.geometry[0]} })
	offerDrawn(app, "box", drawnBox{Width: 1, Height: 1}, func(s storedShape) drawnBox {
		return drawnBox{2 * s.geometry[0], 2 * s.geometry[1], s.round}
	})
	triangle := drawnTriangle{A: engine.Vec2{X: -1}, B: engine.Vec2{X: 1}, C: engine.Vec2{Y: 1}}
	offerDrawn(app, "triangle", triangle, func(s storedShape) drawnTriangle {
		return drawnTriangle{s.corner(0), s.corner(1), s.corner(2), s.round}
	})
	offerDrawn(app, "ring", drawnRing{Radius: 1, Thickness: 0.25}, func(s storedShape) drawnRing {
		return drawnRing{s.geometry[0], s.thickness()}
	})
	offerDrawn(app, "sector", drawnSector{Radius: 1, Sweep: math.Pi / 2}, func(s storedShape) drawnSector {
		return drawnSector{s.geometry[0], s.geometry[3], s.geometry[4], s.round}
	})
	offerDrawn(app, "arc", drawnArc{Radius: 1, Thickness: 0.25, Sweep: math.Pi}, func(s storedShape) drawnArc {
		return drawnArc{s.geometry[0], s.thickness(), s.geometry[3], s.geometry[4], s.round}
	})
}

// offerDrawn offers one form. fieldsOf reads the fields that a shape would have if it had that form.
func offerDrawn[Form drawnForm](app *engine.App, name string, initial Form, fieldsOf func(storedShape) Form) {
	get := func(s render.Shape) (Form, bool) {
		fields := fieldsOf(stored(s))
		again, _ := fields.make()
		return fields, again == s
	}
	set := func(s *render.Shape, fields Form) error {
		shape, least := fields.make()
		if least < 0 {
			return errors.New("must not be negative")
		}
		*s = shape
		return nil
	}
	shape, _ := initial.make()
	inspect.OfferForm(app, name, shape, get, set)
}

// storedShape holds the private fields of a [render.Shape]. Saves store them by name, so they cannot change.
type storedShape struct {
	round    float32
	geometry [6]float32
}

func stored(shape render.Shape) storedShape {
	v := reflect.ValueOf(shape)
	s := storedShape{round: float32(v.FieldByName("round").Float())}
	geometry := v.FieldByName("geometry")
	for i := range s.geometry {
		s.geometry[i] = float32(geometry.Index(i).Float())
	}
	return s
}

func (s storedShape) corner(n int) engine.Vec2 {
	return engine.Vec2{X: s.geometry[2*n], Y: s.geometry[2*n+1]}
}

// thickness returns an arc's thickness. Only the hole's share of the radius is stored, so it looks for the shortest
// decimal that gives the same share.
func (s storedShape) thickness() float32 {
	const mostDigits = 9 // of a float32
	radius := s.geometry[0]
	hole := s.geometry[2]
	exact := float64(radius) * (1 - float64(hole))
	for digits := 1; digits < mostDigits; digits++ {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 32) // FormatFloat gives only valid text
		if stored(render.Ring(radius, float32(short))).geometry[2] == hole {
			return float32(short)
		}
	}
	return float32(exact)
}
