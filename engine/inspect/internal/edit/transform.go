package edit

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file holds the change that moves, turns or scales a group of entities. A drag makes many such changes, and each
// counts from where the group stood when the drag began, so that rounding errors do not add up. The arithmetic is in
// float64, so that a snapped result is the float32 nearest to its grid line.

// Point is a point, an offset, or a factor for each axis.
type Point struct{ X, Y float64 }

// PointOf widens a vector.
func PointOf(v engine.Vec2) Point { return Point{float64(v.X), float64(v.Y)} }

func (p Point) turned(angle float64) Point {
	sin, cos := math.Sincos(angle)
	const noise = 2e-7 // what a float32 makes of the 0 in a quarter turn, which would show in the result as 1e-8 and the like
	if math.Abs(sin) < noise || math.Abs(cos) < noise {
		sin = math.Round(sin)
		cos = math.Round(cos)
	}
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// Group is how some entities stood when a gesture began. No member moves with another, as a child does with its parent.
type Group struct {
	Place, Rotation, Scale archetype.ComponentInfo // Place is Position, or a game's own type that converts to a Vec2

	Members []Member
	Centre  Point // what the group turns and scales about, in the world
	Anchor  Point // what a move snaps to the grid, in the world
}

// Member is one entity of a [Group].
type Member struct {
	Pose
	World  engine.Transform
	Parent engine.Transform // in the world; for an entity without a parent, one that changes nothing
}

// Pose is an entity's position, rotation and scale, relative to its parent.
type Pose struct {
	Entity archetype.Entity
	engine.Transform
	HasRotation, HasScale bool
}

// PoseOf reads the pose of e. It reports false unless e has the group's Place component.
func (g *Group) PoseOf(d archetype.Dynamic, e archetype.Entity) (Pose, bool) {
	p := Pose{Entity: e}
	place, ok := d.Value(e, g.Place.ID)
	if !ok {
		return p, false
	}
	fields := reflect.ValueOf(place) // Convert would cost as much as all the rest of a drag
	p.Position = engine.Vec2{X: float32(fields.Field(0).Float()), Y: float32(fields.Field(1).Float())}
	p.Scale = engine.Vec2{X: 1, Y: 1}
	if rotation, ok := d.Value(e, g.Rotation.ID); ok {
		p.Angle = rotation.(engine.Rotation).Angle
		p.HasRotation = true
	}
	if scale, ok := d.Value(e, g.Scale.ID); ok {
		p.Scale = scale.(engine.Scale).Vec()
		p.HasScale = true
	}
	return p, true
}

// Motion is what a [Transform] does.
type Motion string

// The motions.
const (
	Shift Motion = "shift"
	Turn  Motion = "turn"
	Scale Motion = "scale"
)

// Transform moves, turns or scales a group. It leaves out the members that have died or lost their place since.
type Transform struct {
	Group  *Group
	Motion Motion
	Offset Point   // of a shift, in the world
	Angle  float64 // of a turn, in radians
	Factor Point   // of a scale, above 0: along the axes of a single member, or along the world's for several
}

// Snapped returns the transform rounded to whole steps. A shift puts the group's anchor on the grid. A single member's
// angle or scale becomes a multiple of the step, and several change by a multiple. If axis is "x" or "y", the other axis
// is left alone. A step of 0 changes nothing.
func (t Transform) Snapped(step float64, axis string) Transform {
	if step == 0 {
		return t
	}
	round := func(x float64) float64 { return math.Round(x/step) * step }
	start := engine.Transform{Scale: engine.Vec2{X: 1, Y: 1}}
	if len(t.Group.Members) == 1 {
		start.Angle = t.Group.Members[0].World.Angle
		start.Scale = t.Group.Members[0].Scale
	}
	factor := func(scale float32, by float64) float64 {
		size := math.Abs(float64(scale))
		return max(round(size*by), step) / size
	}

	uniform := axis == "" && t.Factor.X == t.Factor.Y
	t.Angle = round(float64(start.Angle)+t.Angle) - float64(start.Angle)
	if axis != "y" {
		t.Offset.X = round(t.Group.Anchor.X+t.Offset.X) - t.Group.Anchor.X
		t.Factor.X = factor(start.Scale.X, t.Factor.X)
	}
	if axis != "x" {
		t.Offset.Y = round(t.Group.Anchor.Y+t.Offset.Y) - t.Group.Anchor.Y
		t.Factor.Y = factor(start.Scale.Y, t.Factor.Y)
	}
	if uniform {
		t.Factor.Y = t.Factor.X // so that the proportions are kept
	}
	return t
}

func (t Transform) apply(w *world) (Change, error) {
	result := poses{group: t.Group, motion: t.Motion, list: make([]Pose, len(t.Group.Members))}
	for n, m := range t.Group.Members {
		p := t.poseOf(m)
		if !finite(p.Position.X, p.Position.Y, p.Angle, p.Scale.X, p.Scale.Y) {
			return nil, fmt.Errorf("that would take %v past the range of a float32", m.Entity)
		}
		result.list[n] = p
	}
	return result.apply(w)
}

// poseOf returns the pose that the transform gives a member.
func (t Transform) poseOf(m Member) Pose {
	p := m.Pose
	centre := t.Group.Centre
	arm := Point{float64(m.World.Position.X) - centre.X, float64(m.World.Position.Y) - centre.Y}
	offset := t.Offset
	switch t.Motion {
	case Shift:
	case Turn:
		turned := arm.turned(t.Angle)
		offset = Point{turned.X - arm.X, turned.Y - arm.Y}
		angle := t.Angle
		if (m.Parent.Scale.X < 0) != (m.Parent.Scale.Y < 0) {
			angle = -angle // in a mirror, things turn the other way
		}
		p.Angle = float32(float64(p.Angle) + angle)
		p.HasRotation = p.HasRotation || p.Angle != 0
	case Scale:
		offset = Point{arm.X * (t.Factor.X - 1), arm.Y * (t.Factor.Y - 1)}
		own := t.Factor
		if len(t.Group.Members) > 1 {
			// A pose cannot shear, so each of the member's axes grows by as much as a line in its direction would.
			sin, cos := math.Sincos(float64(m.World.Angle))
			own = Point{math.Hypot(t.Factor.X*cos, t.Factor.Y*sin), math.Hypot(t.Factor.X*sin, t.Factor.Y*cos)}
		}
		p.Scale = engine.Vec2{X: float32(float64(p.Scale.X) * own.X), Y: float32(float64(p.Scale.Y) * own.Y)}
		p.HasScale = p.HasScale || p.Scale != engine.Vec2{X: 1, Y: 1}
	}

	offset = offset.turned(-float64(m.Parent.Angle))
	p.Position.X = float32(float64(p.Position.X) + offset.X/float64(m.Parent.Scale.X))
	p.Position.Y = float32(float64(p.Position.Y) + offset.Y/float64(m.Parent.Scale.Y))
	return p
}

func finite(numbers ...float32) bool {
	for _, x := range numbers {
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			return false
		}
	}
	return true
}

// poses gives entities the parts of their poses that a motion changes, and leaves the rest as the game has it.
type poses struct {
	group  *Group
	motion Motion
	list   []Pose
}

func (c poses) apply(w *world) (Change, error) {
	inverse := poses{group: c.group, motion: c.motion, list: make([]Pose, 0, len(c.list))}
	for _, p := range c.list {
		p.Entity = w.Follow(p.Entity)
		before, ok := c.group.PoseOf(w.dynamic, p.Entity)
		if ok {
			inverse.list = append(inverse.list, before)
			c.write(w, p)
		}
	}
	if len(inverse.list) == 0 {
		return nil, errors.New("what was selected is no longer there")
	}
	return inverse, nil
}

// write sets one pose. Its calls can fail only if an observer has despawned the entity, and then nothing is left to do.
func (c poses) write(w *world, p Pose) {
	setOrRemove := func(component archetype.ComponentInfo, has bool, value any) {
		if has {
			_ = w.dynamic.Set(p.Entity, component.ID, value)
		} else {
			_ = w.dynamic.Remove(p.Entity, component.ID)
		}
	}
	if c.motion == Shift || len(c.group.Members) > 1 { // a single entity turns and scales where it is
		place := reflect.New(c.group.Place.Type).Elem()
		place.Field(0).SetFloat(float64(p.Position.X))
		place.Field(1).SetFloat(float64(p.Position.Y))
		_ = w.set(p.Entity, c.group.Place, place)
	}
	switch c.motion {
	case Shift:
	case Turn:
		setOrRemove(c.group.Rotation, p.HasRotation, engine.Rotation{Angle: p.Angle})
	case Scale:
		setOrRemove(c.group.Scale, p.HasScale, engine.Scale(p.Scale))
	}
}
