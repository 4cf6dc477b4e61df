// Package pile is a heap of bodies that falls onto one joint of each kind, and settles.
package pile

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/physics"
)

const pieces = 36

// Tally is a resource, so that the hash covers the physics events too.
type Tally struct{ Begun, Ended int }

// Game has no presentation. Its result is the number of bodies that still move.
func Game() launcher.Game[struct{}] {
	return launcher.Game[struct{}]{
		Name:     "pile",
		Simulate: func(app *engine.App, _ struct{}, _ bool) { simulate(app) },
		Result:   func(app *engine.App) any { return moving(app.Sim()) },
	}
}

func simulate(app *engine.App) {
	physics.Install(app, physics.Settings{Gravity: vec(0, -10)})
	buildYard(app.Sim())
	app.Add(engine.Update, dropPieces)
	app.Add(engine.Update, countContacts)
}

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

var damped = physics.Body{LinearDamping: 0.4, AngularDamping: 0.8}

func buildYard(w *engine.World) {
	walls := physics.Chain(vec(-9, 30), vec(-9, 0), vec(9, 0), vec(9, 30))
	ground := w.Spawn(engine.Position{}, physics.Body{Type: physics.Static}, physics.Collider{Shape: walls, Friction: 0.6})
	part := func(x, y float32, shape physics.Shape) archetype.Entity {
		return w.Spawn(engine.Position{X: x, Y: y}, engine.Rotation{}, engine.Velocity{}, damped, physics.Collider{Shape: shape, Friction: 0.5})
	}
	box, disc := physics.Box(0.8, 0.8), physics.Circle(0.4)
	soft := physics.Spring{Frequency: 4, Damping: 0.7}

	seesaw := part(-2, 1.5, physics.Box(4, 0.3))
	w.Spawn(physics.RevoluteJoint{A: ground, B: seesaw, AnchorA: vec(-2, 1.5), Limit: physics.Limit{Lower: -0.3, Upper: 0.3}})

	crank, slider := part(3, 3, disc), part(4.5, 2, box)
	hinge := w.Spawn(physics.RevoluteJoint{A: ground, B: crank, AnchorA: vec(3, 3), Motor: physics.Motor{MaxForce: 0.5}})
	rail := w.Spawn(physics.PrismaticJoint{A: ground, B: slider, AnchorA: vec(4.5, 2), Axis: vec(0, 1), Limit: physics.Limit{Lower: -1, Upper: 1}})
	w.Spawn(physics.GearJoint{A: hinge, B: rail, Ratio: 2})

	w.Spawn(physics.DistanceJoint{A: ground, B: part(-6, 4, disc), AnchorA: vec(-6, 6), Length: 2, Spring: soft})
	w.Spawn(physics.RopeJoint{A: ground, B: part(-7.5, 2, box), AnchorA: vec(-7.5, 3), Length: 3, Collide: true})
	w.Spawn(physics.WeldJoint{A: part(0.5, 4, box), B: part(1.3, 4, box), AnchorA: vec(0.4, 0), AnchorB: vec(-0.4, 0)})
	w.Spawn(physics.WheelJoint{A: part(6.5, 1.5, physics.Box(1.6, 0.4)), B: part(6.5, 0.8, disc), AnchorA: vec(0, -0.7)})
	w.Spawn(physics.PulleyJoint{A: part(6.5, 4, box), B: part(8, 4, disc), PivotA: vec(6.5, 9), PivotB: vec(8, 9), Ratio: 1.5})
	w.Spawn(physics.FrictionJoint{A: ground, B: part(-4.5, 5, box), MaxForce: 3, MaxTorque: 1, Collide: true})
	w.Spawn(physics.MotorJoint{A: ground, B: part(1, 1, box), Target: vec(1.5, 0.4), MaxForce: 20, MaxTorque: 20, Collide: true})
	w.Spawn(physics.MouseJoint{Body: part(-8, 7, disc), Target: vec(-8, 8), MaxForce: 100})
}

// dropPieces adds a piece in every fifth tick, so that some come before the save and some after.
func dropPieces(s *engine.System) func() {
	spawner := archetype.NewSpawner5[engine.Position, engine.Rotation, engine.Velocity, physics.Body, physics.Collider](s)
	shapes := []physics.Shape{physics.Box(0.9, 0.6), physics.Circle(0.35), physics.Polygon(vec(-0.5, -0.3), vec(0.5, -0.3), vec(0, 0.6))}
	dropped, random := engine.Local[int](s), s.Rand()
	return func() {
		if *dropped == pieces || s.Ticks()%5 != 0 {
			return
		}
		at := engine.Position{X: 6*random.Float32() - 3, Y: 9}
		body := damped
		body.Bullet = *dropped%7 == 0
		collider := physics.Collider{Shape: shapes[*dropped%len(shapes)], Friction: 0.6, Restitution: 0.2}
		spawner.Spawn(at, engine.Rotation{Angle: random.Float32()}, engine.Velocity{Y: -6}, body, collider)
		*dropped++
	}
}

func countContacts(s *engine.System) func() {
	begins, ends := engine.NewReader[physics.CollisionBegin](s), engine.NewReader[physics.CollisionEnd](s)
	tally := engine.Resource[Tally](s)
	return func() {
		for range begins.All() {
			tally.Begun++
		}
		for range ends.All() {
			tally.Ended++
		}
	}
}

func moving(w *engine.World) (bodies int) {
	for velocity := range archetype.NewQuery1[engine.Velocity](w, archetype.Read[engine.Velocity]()).All() {
		if *velocity != (engine.Velocity{}) {
			bodies++
		}
	}
	return bodies
}
