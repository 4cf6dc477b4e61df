//go:build !js && !noinspector

package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/physics"
)

// This file offers the inspector the kinds of [physics.Shape], each with only the fields that it uses.

// offerColliderShapes offers shapes of about a metre, which suit physics whatever the game's unit of length.
func offerColliderShapes(app *engine.App) {
	metre := float32(1)
	if physics.Installed(app) {
		metre = cmp.Or(engine.ReadResource[physics.Settings](app.Sim()).UnitsPerMetre, 1)
	}
	left := engine.Vec2{X: -metre}
	right := engine.Vec2{X: metre}
	top := engine.Vec2{Y: metre}

	type circle struct{ Radius float32 }
	inspect.OfferForm(app, "circle", physics.Circle(metre),
		func(s physics.Shape) (circle, bool) { return circle{s.Radius}, s.Kind == physics.CircleShape },
		func(s *physics.Shape, c circle) error {
			*s = physics.Circle(c.Radius)
			return positive(c.Radius)
		})

	type box struct{ Size engine.Vec2 }
	inspect.OfferForm(app, "box", physics.Box(metre, metre),
		func(s physics.Shape) (box, bool) { return box{s.Size}, s.Kind == physics.BoxShape },
		func(s *physics.Shape, b box) error {
			*s = physics.Box(b.Size.X, b.Size.Y)
			return positive(min(b.Size.X, b.Size.Y))
		})

	inspect.OfferForm(app, "polygon", physics.Polygon(left, right, top), getPolygon, setPolygon)

	type edge struct{ From, To engine.Vec2 }
	inspect.OfferForm(app, "edge", physics.Edge(left, right),
		func(s physics.Shape) (edge, bool) { return edge{s.Points[0], s.Points[1]}, s.Kind == physics.EdgeShape },
		func(s *physics.Shape, e edge) error {
			*s = physics.Edge(e.From, e.To)
			return nil
		})

	offerLine(app, "chain", physics.Chain(left, right), extendLine)
	offerLine(app, "loop", physics.Loop(left, right, top), splitLastSide)
}

// positive checks a size. Physics does so too, but only once the entity has a Body.
func positive(size float32) error {
	if size <= 0 {
		return errors.New("must be above 0")
	}
	return nil
}

type polygon struct{ Corners []engine.Vec2 }

func getPolygon(s physics.Shape) (polygon, bool) {
	if s.Kind != physics.PolygonShape || s.Count < 0 || s.Count > physics.MaxPolygonPoints {
		return polygon{}, false
	}
	return polygon{s.Points[:s.Count]}, true
}

func setPolygon(s *physics.Shape, p polygon) error {
	if len(p.Corners) < 3 || len(p.Corners) > physics.MaxPolygonPoints {
		return fmt.Errorf("a polygon must have from 3 to %d corners", physics.MaxPolygonPoints)
	}
	if len(p.Corners) > int(s.Count) {
		p.Corners = splitLastSide(s.Points[:s.Count])
	}
	*s = physics.Polygon(p.Corners...)
	return nil
}

// offerLine offers a chain or a loop, whose initial shape has the fewest points that are allowed. The page appends a point
// at the origin, which may not be valid, so grow makes the longer path instead.
func offerLine(app *engine.App, name string, initial physics.Shape, grow func([]engine.Vec2) []engine.Vec2) {
	type line struct{ Path []engine.Vec2 }
	fewest := len(initial.Path)
	inspect.OfferForm(app, name, initial,
		func(s physics.Shape) (line, bool) { return line{s.Path}, s.Kind == initial.Kind },
		func(s *physics.Shape, l line) error {
			if len(l.Path) < min(fewest, len(s.Path)) {
				return fmt.Errorf("a %s must have at least %d points", name, fewest)
			}
			if len(l.Path) > len(s.Path) && len(s.Path) >= fewest {
				l.Path = grow(s.Path)
			}
			s.Path = l.Path
			return nil
		})
}

// splitLastSide adds a point halfway from the last point to the first, which leaves a closed outline as it is.
func splitLastSide(points []engine.Vec2) []engine.Vec2 {
	middle := points[0].Add(points[len(points)-1]).Mul(0.5)
	return append(slices.Clip(points), middle)
}

// extendLine repeats a line's last segment.
func extendLine(points []engine.Vec2) []engine.Vec2 {
	last := points[len(points)-1]
	return append(slices.Clip(points), last.Add(last.Sub(points[len(points)-2])))
}
