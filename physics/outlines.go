package physics

import (
	"iter"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file outlines bodies from their components, which a tool may have edited since box2d last saw them.

// Outlines yields the lines of [Space.DebugLines], but with every body and collider as its components are now. So a body that
// has been spawned, moved or reshaped since the latest step shows at once, as an editor needs while the game is paused. The
// contacts of a moved body are left out, and a new joint waits for the next step.
//
// Call it once, outside systems, and use the result between ticks. It changes nothing.
func Outlines(app *engine.App) iter.Seq[Line] {
	in := archetype.NewReadOnlyStage(app.Sim().World, "the outlines")
	o := &outliner{
		sp:        spaceOf(app.Sim(), "Outlines"),
		positions: archetype.ReadOf[engine.Position](in),
		rotations: archetype.ReadOf[engine.Rotation](in),
		bodies: archetype.NewQuery5[Body, engine.Position, engine.Rotation, Collider, ExtraColliders](in,
			archetype.ReadOptional[engine.Rotation](), archetype.ReadOptional[Collider](), archetype.ReadOptional[ExtraColliders]()),
	}
	return func(yield func(Line) bool) {
		_ = o.outlineBodies(yield) && o.outlinePatches(yield) && o.outlineJoints(yield) && o.outlineContacts(yield)
	}
}

// outliner draws for [Outlines]. Each of its outline methods reports whether to go on.
type outliner struct {
	sp        *space
	bodies    *archetype.Query5[Body, engine.Position, engine.Rotation, Collider, ExtraColliders]
	positions archetype.ReadHandle[engine.Position]
	rotations archetype.ReadHandle[engine.Rotation]
}

func (o *outliner) outlineBodies(yield func(Line) bool) bool {
	u := o.sp.units
	var line Line
	draw := u.stroke(&line, yield)
	for row := range o.bodies.Rows() {
		body, position, rotation, first, extras := row.Get()
		var angle float32
		if rotation != nil {
			angle = rotation.Angle
		}
		frame := u.frame(position.Vec(), angle)
		line.Entity = row.Entity()
		rec := o.sp.find(line.Entity)
		asleep := rec != nil && !rec.body.IsAwake()

		if first != nil {
			line.Kind = lineKindOf(first, body.Type, asleep)
			if !drawCollider(first, frame, u, draw) {
				return false
			}
		}
		for i := 0; extras != nil && i < len(*extras); i++ {
			line.Kind = lineKindOf(&(*extras)[i], body.Type, asleep)
			if !drawCollider(&(*extras)[i], frame, u, draw) {
				return false
			}
		}
	}
	return true
}

// drawCollider outlines a collider of a body that has a given frame. The collider need not be valid.
func drawCollider(c *Collider, body box2d.B2Transform, u units, draw stroke) bool {
	frame := box2d.B2TransformMul(body, u.frame(c.Offset, c.Angle))
	shape := &c.Shape
	var points []engine.Vec2
	switch shape.Kind {
	case CircleShape:
		return drawCircle(frame.P, u.metres(shape.Radius), body.Q.GetAngle(), draw)
	case BoxShape:
		half := shape.Size.Mul(0.5)
		points = []engine.Vec2{half, {X: -half.X, Y: half.Y}, half.Mul(-1), {X: half.X, Y: -half.Y}}
	case PolygonShape:
		points = shape.corners()
	case EdgeShape, ChainShape, LoopShape:
		points = shape.path()
	}

	sides := len(points)
	if shape.Kind == EdgeShape || shape.Kind == ChainShape {
		sides--
	}
	place := func(i int) box2d.B2Vec2 { return box2d.B2TransformVec2Mul(frame, u.toBox2D(points[i%len(points)])) }
	for i := range sides {
		if !draw(place(i), place(i+1)) {
			return false
		}
	}
	return true
}

// outlinePatches draws the parts of tile maps that bodies are near, where the maps are now.
func (o *outliner) outlinePatches(yield func(Line) bool) bool {
	for i := range o.sp.terrain.patches {
		rec := o.sp.terrain.patches[i].record
		origin, alive := o.positions.Value(rec.Entity)
		if !alive {
			continue
		}
		line := Line{Entity: rec.Entity}
		draw := o.sp.units.stroke(&line, yield)
		shift := o.sp.units.toBox2D(origin.Vec().Sub(rec.Pose.Linear))
		shifted := func(from, to box2d.B2Vec2) bool {
			return draw(box2d.B2Vec2Add(from, shift), box2d.B2Vec2Add(to, shift))
		}
		for n := range rec.colliders {
			slot := &rec.colliders[n]
			line.Kind = rec.lineKind(slot)
			if slot.fixture != nil && !drawFixture(slot.fixture, shifted) {
				return false
			}
		}
	}
	return true
}

// poseOf returns the pose that the components of a body's entity give it, and whether the entity still has a position.
func (o *outliner) poseOf(b *box2d.B2Body) (pose motion, placed bool) {
	e := recordOf(b).Entity
	position, placed := o.positions.Value(e)
	rotation, _ := o.rotations.Value(e)
	if recordOf(b).isPatch() { // a map does not turn
		rotation.Angle = 0
	}
	return motion{Linear: position.Vec(), Angular: rotation.Angle}, placed
}

func (o *outliner) outlineJoints(yield func(Line) bool) bool {
	line := Line{Kind: JointLine}
	draw := o.sp.units.stroke(&line, yield)
	var a, b box2d.B2Body // stand-ins, which have only what drawJoint reads
	moved := b2.Joint{Ends: b2.JointEnds{A: &a, B: &b}}
	for j := range o.sp.world.Joints {
		line.Entity = j.Owner
		moved.Def = j.Def
		standing := o.sp.sim.Alive(j.Owner) && o.standIn(&a, j.Ends.A) && o.standIn(&b, j.Ends.B)
		if standing && !drawJoint(&moved, draw) {
			return false
		}
	}
	return true
}

// standIn gives a stand-in the type of a body, and the pose of its entity. It reports false if the entity has gone.
func (o *outliner) standIn(standIn, body *box2d.B2Body) bool {
	pose, placed := o.poseOf(body)
	standIn.M_type = body.M_type
	standIn.M_xf = o.sp.units.frame(pose.Linear, pose.Angular)
	return placed
}

func (o *outliner) outlineContacts(yield func(Line) bool) bool {
	var line Line
	draw := o.sp.units.stroke(&line, yield)
	unmoved := func(f *box2d.B2Fixture) bool {
		pose, placed := o.poseOf(f.M_body)
		return placed && pose == recordOf(f.M_body).Pose
	}
	for c := range o.sp.world.Contacts {
		if unmoved(c.M_fixtureA) && unmoved(c.M_fixtureB) && !drawContact(c, &line, draw) {
			return false
		}
	}
	return true
}
