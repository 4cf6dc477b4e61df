package savetest

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

// The ends of the ranges that the manual states, in metres.
const (
	minSize  = 0.005
	maxSize  = 1e4
	maxValue = 1e9
	// inside keeps a value at the end of its range from rounding out of it in other units.
	inside = 1 - 1e-6
)

// dice draws the values of a random scene, in the scene's units.
type dice struct {
	random   *rand.Rand
	units    float32 // to the metre
	extremes float64 // the chance that a value comes from the ends of its range
}

func pick[T any](d dice, from ...T) T { return from[d.random.IntN(len(from))] }

func (d dice) chance(p float64) bool { return d.random.Float64() < p }

// number returns a value from low to high, or now and then one of the ends given.
func (d dice) number(low, high float32, ends ...float32) float32 {
	if len(ends) > 0 && d.chance(d.extremes) {
		return pick(d, ends...)
	}
	return low + (high-low)*d.random.Float32()
}

func (d dice) signed(usual, most float32) float32 {
	return d.number(-usual, usual, 0, 1e-30, -most*inside, most*inside)
}

func (d dice) amount(usual float32) float32 {
	return d.number(0, usual, 0, math.SmallestNonzeroFloat32, 1e-6, 1e4, maxValue*inside)
}

func (d dice) size() float32 {
	return d.units * d.number(0.1, 3, minSize/inside, 0.02, 100, maxSize*inside)
}

func (d dice) vector(usual, most float32) engine.Vec2 {
	return engine.Vec2{X: d.signed(usual, most), Y: d.signed(usual, most)}.Mul(d.units)
}

// sometimes returns the value in half of the draws, and otherwise zero.
func sometimes[T any](d dice, value T) T {
	var zero T
	return pick(d, zero, value)
}

// ring returns corners on an ellipse, which may lie far from the shape's origin.
func (d dice) ring(corners int) []engine.Vec2 {
	width := d.number(0.2, 2, 0.03, 100)
	height := d.number(0.2, 2, 0.03, 100)
	centre := d.vector(0.5, maxSize-100)
	points := make([]engine.Vec2, corners)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points[i] = engine.Vec2{X: width * float32(cos), Y: height * float32(sin)}.Mul(d.units).Add(centre)
	}
	return points
}

func (d dice) solid() physics.Shape {
	switch d.random.IntN(3) {
	case 0:
		return physics.Circle(d.size())
	case 1:
		return physics.Box(d.size(), d.size())
	}
	return physics.Polygon(d.ring(3 + d.random.IntN(physics.MaxPolygonPoints-2))...)
}

func (d dice) line() physics.Shape {
	points := d.ring(3 + d.random.IntN(6))
	return pick(d, physics.Edge(points[0], points[1]), physics.Chain(points...), physics.Loop(points...))
}

func (d dice) collider(shape physics.Shape) physics.Collider {
	return physics.Collider{
		Shape:       shape,
		Offset:      sometimes(d, d.vector(1, maxSize)),
		Angle:       sometimes(d, d.signed(4, maxValue)),
		Density:     d.amount(5),
		Friction:    d.amount(1),
		Restitution: sometimes(d, d.number(0, 1, 1, 10)),
		Category:    pick[physics.Category](d, 0, 0, 2),
		Mask:        pick[physics.Category](d, 0, 0, 0, 1),
		Group:       pick[int16](d, 0, 0, 0, -1, 1),
		Sensor:      d.chance(0.1),
		OneWay:      d.chance(0.1),
	}
}

// extraColliders may be lines only beside a first collider that has mass.
func (d dice) extraColliders(lines bool) physics.ExtraColliders {
	var extra physics.ExtraColliders
	for range pick(d, 0, 0, 1, 3) {
		shape := d.solid()
		if lines && d.chance(0.4) {
			shape = d.line()
		}
		extra = append(extra, d.collider(shape))
	}
	return extra
}

func (d dice) body() physics.Body {
	return physics.Body{
		Type:           pick(d, physics.Dynamic, physics.Dynamic, physics.Dynamic, physics.Kinematic, physics.Static),
		FixedRotation:  d.chance(0.15),
		Bullet:         d.chance(0.2),
		NoGravity:      d.chance(0.1),
		DropThrough:    d.chance(0.1),
		GravityScale:   sometimes(d, d.signed(2, maxValue)),
		LinearDamping:  sometimes(d, d.amount(1)),
		AngularDamping: sometimes(d, d.amount(1)),
	}
}

func (d dice) spring() physics.Spring {
	return sometimes(d, physics.Spring{
		Frequency: d.number(0.5, 30, 0.001/inside, 1000),
		Damping:   d.number(0, 1, 0, 1000),
	})
}

// limit and motor take the units of the joint's travel and of its force.
func (d dice) limit(travel float32) physics.Limit {
	a := d.signed(2, maxValue) * travel
	b := d.signed(2, maxValue) * travel
	return pick(d, physics.Limit{}, physics.Limit{Lower: min(a, b), Upper: max(a, b)}, physics.Limit{Lower: a, Upper: a})
}

func (d dice) motor(travel, force float32) physics.Motor {
	return sometimes(d, physics.Motor{Speed: d.signed(10, maxValue) * travel, MaxForce: d.amount(500) * force})
}

func (d dice) anchor() engine.Vec2 { return d.vector(2, maxSize) }

func (d dice) length() float32 { return d.units * d.number(0.5, 5, minSize/inside, maxValue*inside) }

func (d dice) ratio() float32 { return d.number(0.5, 3, 0.001/inside, 1000*inside) }

func (d dice) axis() engine.Vec2 { return engine.Vec2{X: 1}.Rotated(d.number(0, 7, 0)) }

func (d dice) hinge(a, b archetype.Entity) physics.RevoluteJoint {
	return physics.RevoluteJoint{
		A: a, B: b, AnchorA: d.anchor(), AnchorB: d.anchor(), Collide: d.chance(0.3),
		Angle: d.signed(1, maxValue), Limit: d.limit(1), Motor: d.motor(1, d.units*d.units),
	}
}

func (d dice) slider(a, b archetype.Entity) physics.PrismaticJoint {
	return physics.PrismaticJoint{
		A: a, B: b, AnchorA: d.anchor(), AnchorB: d.anchor(), Collide: d.chance(0.3),
		Axis: d.axis(), Angle: d.signed(1, maxValue), Limit: d.limit(d.units), Motor: d.motor(d.units, d.units),
	}
}

// join spawns a joint of any kind but the gear.
func (d dice) join(w *engine.World, a, b archetype.Entity) {
	anchorA := d.anchor()
	anchorB := d.anchor()
	collide := d.chance(0.3)
	angle := d.signed(1, maxValue)
	force := d.amount(500) * d.units
	torque := d.amount(500) * d.units * d.units
	switch d.random.IntN(10) {
	case 0:
		w.Spawn(d.hinge(a, b))
	case 1:
		w.Spawn(d.slider(a, b))
	case 2:
		w.Spawn(physics.DistanceJoint{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: d.length(), Spring: d.spring(), Collide: collide})
	case 3:
		w.Spawn(physics.RopeJoint{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: d.length(), Collide: collide})
	case 4:
		w.Spawn(physics.WeldJoint{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Angle: angle, Spring: d.spring(), Collide: collide})
	case 5:
		w.Spawn(physics.WheelJoint{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Collide: collide,
			Axis: d.axis(), Spring: d.spring(), Motor: d.motor(1, d.units*d.units),
		})
	case 6:
		w.Spawn(physics.PulleyJoint{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Collide: collide,
			PivotA: d.vector(9, maxValue), PivotB: d.vector(9, maxValue), Ratio: d.ratio(), Length: sometimes(d, d.length()),
		})
	case 7:
		w.Spawn(physics.FrictionJoint{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, MaxForce: force, MaxTorque: torque, Collide: collide})
	case 8:
		w.Spawn(physics.MotorJoint{
			A: a, B: b, Target: d.vector(3, maxValue), Angle: angle, Collide: collide,
			MaxForce: force, MaxTorque: torque, Correction: d.number(0, 1, 0, 1),
		})
	default:
		w.Spawn(physics.MouseJoint{Body: b, Anchor: anchorB, Target: d.vector(9, maxValue), MaxForce: force, Spring: d.spring()})
	}
}

// gear couples two new bodies, each on a hinge or a slider on the frame.
func (d dice) gear(w *engine.World, frame archetype.Entity) {
	gear := physics.GearJoint{Ratio: d.ratio() * pick[float32](d, 1, -1)}
	for i, joint := range []*archetype.Entity{&gear.A, &gear.B} {
		part := d.spawnBody(w, physics.Body{})
		if d.chance(0.5) {
			*joint = w.Spawn(d.hinge(frame, part))
			continue
		}
		*joint = w.Spawn(d.slider(frame, part))
		// The ratio has the unit of A's travel over that of B's.
		gear.Ratio *= [2]float32{d.units, 1 / d.units}[i]
	}
	w.Spawn(gear)
}

func (d dice) spawnBody(w *engine.World, body physics.Body) archetype.Entity {
	first := d.collider(d.solid())
	e := w.Spawn(body, first, d.extraColliders(!first.Sensor), engine.Position(d.vector(6, maxValue)))
	if d.chance(0.85) {
		archetype.Of[engine.Rotation](w).Set(e, engine.Rotation{Angle: d.signed(4, maxValue)})
	}
	if d.chance(0.7) {
		archetype.Of[engine.Velocity](w).Set(e, engine.Velocity(d.vector(8, maxValue)))
		archetype.Of[engine.Spin](w).Set(e, engine.Spin{Rate: d.signed(5, maxValue)})
	}
	return e
}

// scene is a random game. All of it follows from its seed.
type scene struct {
	dice
	options  engine.Options
	settings physics.Settings
	bounce   physics.Bounce
	calm     int // the greater, the rarer the game's edits
	boom     bool
}

func newScene(seed uint64) scene {
	d := dice{random: rand.New(rand.NewPCG(seed, 0))}
	d.units = pick[float32](d, 1, 1, 32, 0.001, 10_000)
	d.extremes = pick(d, 0, 0.01, 0.05, 0.3)
	sc := scene{
		dice:    d,
		options: engine.Options{Seed: seed, Workers: 1, TickRate: pick(d, 1, 10, 30, 60, 60, 60, 240, 1000)},
		calm:    pick(d, 300, 3000, 1_000_000),
		bounce:  physics.Bounce{MinSpeed: sometimes(d, d.amount(2)*d.units)},
		settings: physics.Settings{
			UnitsPerMetre:      d.units,
			Gravity:            sometimes(d, d.vector(15, maxValue)),
			VelocityIterations: int(d.number(0, 10, 1, 1, 1, 1000)),
			PositionIterations: int(d.number(0, 5, 1, 1, 1, 1000)),
			NoContinuous:       d.chance(0.2),
			NoSleep:            d.chance(0.2),
		},
		boom: d.chance(0.3),
	}
	if seed%unstableEvery == 0 {
		sc.destabilize()
	}
	return sc
}

// unstableEvery is how many seeds there are to each scene that is made to diverge.
// Few others do, and which ones depends on whether the build fuses.
const unstableEvery = 4

// destabilize gives the scene a boom, and the conditions in which a boom diverges.
func (sc *scene) destabilize() {
	sc.boom = true
	sc.calm = 1_000_000
	sc.options.TickRate = 60
	sc.settings.Gravity = engine.Vec2{Y: -10 * sc.units}
	sc.settings.VelocityIterations = 0
	sc.settings.PositionIterations = 0
}

// newApp returns the scene's game with no entities in it, ready for a load.
func (sc scene) newApp() *engine.App {
	app := engine.New(sc.options)
	physics.Install(app, sc.settings)
	app.Add(engine.Update, sc.meddle, engine.WhilePaused())
	return app
}

func (sc scene) populate(w *engine.World) {
	*engine.Resource[physics.Bounce](w) = sc.bounce
	wall := 12 * sc.units
	pen := physics.Loop(engine.Vec2{X: -wall, Y: -wall}, engine.Vec2{X: wall, Y: -wall}, engine.Vec2{X: wall, Y: wall}, engine.Vec2{X: -wall, Y: wall})
	bodies := []archetype.Entity{w.Spawn(engine.Position{}, physics.Body{Type: physics.Static}, physics.Collider{Shape: pen, Friction: 0.5})}
	for range 1 + sc.random.IntN(7) {
		bodies = append(bodies, sc.spawnBody(w, sc.body()))
	}
	for range sc.random.IntN(7) {
		order := sc.random.Perm(len(bodies))
		sc.join(w, bodies[order[0]], bodies[order[1]])
	}
	if sc.chance(0.25) {
		sc.gear(w, pick(sc.dice, bodies...))
	}
	if sc.boom {
		spawnBoom(w, engine.Vec2{X: sc.number(0.006, 0.05), Y: sc.number(0.006, 0.05)}, sc.units)
	}
}

// meddle is the system that now and then pauses the game, or edits a body as a game may.
func (sc scene) meddle(s *engine.System) func() {
	bodies := archetype.NewQuery3[physics.Body, engine.Position, physics.Collider](s)
	forces := physics.ForcesOf(s)
	pause := engine.PauseOf(s)
	d := sc.dice
	d.random = rand.New(s.Rand())
	return func() {
		pause.Turn(d.chance(0.02) || pause.On() && d.chance(0.7))
		for row := range bodies.Rows() {
			body, position, collider := row.Get()
			switch d.random.IntN(sc.calm) {
			case 0:
				s.Despawn(row.Entity())
			case 1, 2:
				*position = engine.Position(d.vector(6, maxValue))
			case 3, 4:
				sensor := collider.Sensor
				*collider = d.collider(d.solid())
				collider.Sensor = sensor
			case 5, 6:
				edited := d.body()
				// A gear refuses a static body, and lines a dynamic one.
				if edited.Type != physics.Static && body.Type != physics.Static {
					*body = edited
				}
			case 7, 8, 9:
				forces.ApplyImpulseAt(row.Entity(), d.vector(20, maxValue), d.vector(6, maxValue))
			case 10, 11, 12:
				forces.ApplyForceAt(row.Entity(), d.vector(200, maxValue), d.vector(6, maxValue))
			}
		}
	}
}

var boomSpring = physics.Spring{Frequency: 5, Damping: 0.7}

// spawnBoom stands three boxes out from a post, 2 m apart, on springy welds that are halfway
// between them. The smaller the boxes, whose size is in metres, the sooner the solver diverges.
func spawnBoom(w *engine.World, box engine.Vec2, units float32) (welds []archetype.Entity) {
	metre := engine.Vec2{X: units}
	last := w.Spawn(engine.Position{}, physics.Body{Type: physics.Static})
	for i := range 3 {
		next := w.Spawn(engine.Position(metre.Mul(float32(2*i+2))), engine.Rotation{},
			physics.Body{}, physics.Collider{Shape: physics.Box(box.X*units, box.Y*units)})
		weld := physics.WeldJoint{A: last, B: next, AnchorA: metre, AnchorB: metre.Mul(-1), Spring: boomSpring}
		welds = append(welds, w.Spawn(engine.Name(fmt.Sprint("weld ", i+1)), weld))
		last = next
	}
	return welds
}
