package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func (r *crowdRig) wall(x, y float32, collider Collider) archetype.Entity {
	return r.world.Spawn(engine.Position{X: x, Y: y}, Body{Type: Static}, collider)
}

func (r *crowdRig) walker(x, y float32, velocity engine.Velocity) archetype.Entity {
	return r.world.Spawn(engine.Position{X: x, Y: y}, velocity, CrowdBody{Radius: 0.5})
}

func TestACrowdBodySlidesAlongEveryKindOfWall(t *testing.T) {
	left, right := engine.Vec2{X: -20}, engine.Vec2{X: 20}
	for name, build := range map[string]func(r *crowdRig){
		"a box": func(r *crowdRig) { r.wall(0, -1, Collider{Shape: Box(40, 2)}) },
		"a turned box": func(r *crowdRig) {
			r.wall(0, 0, Collider{Shape: Box(2, 40), Angle: math.Pi / 2, Offset: engine.Vec2{Y: -1}})
		},
		"a polygon":  func(r *crowdRig) { r.wall(0, 0, Collider{Shape: Polygon(left, right, engine.Vec2{Y: -9})}) },
		"its mirror": func(r *crowdRig) { r.wall(0, 0, Collider{Shape: Polygon(right, left, engine.Vec2{Y: -9})}) },
		"an edge":    func(r *crowdRig) { r.wall(0, 0, Collider{Shape: Edge(left, right)}) },
		"a chain": func(r *crowdRig) {
			r.wall(0, 0, Collider{Shape: Chain(right, engine.Vec2{X: 2}, engine.Vec2{X: 1}, left)})
		},
		"a platform": func(r *crowdRig) { r.wall(0, -1, Collider{Shape: Box(40, 2), OneWay: true}) },
		"tiles": func(r *crowdRig) {
			for x := range 20 {
				r.wall(float32(x-5), -0.5, Collider{Shape: Box(1, 1)})
			}
		},
	} {
		for _, down := range []float32{4, 200} {
			r := plainCrowdRig(t)
			build(r)
			e := r.walker(0, 1, engine.Velocity{X: 3, Y: -down})
			r.Step(60)
			r.expectAt("the body on "+name, e, 3, 0.5)
		}
	}
}

func TestCrowdWallsAreInTheGamesUnits(t *testing.T) {
	r := newCrowdRig(t, engine.Options{}, Settings{UnitsPerMetre: 32})
	r.wall(320, 0, Collider{Shape: Circle(64)})
	e := r.world.Spawn(engine.Position{}, engine.Velocity{X: 600}, CrowdBody{Radius: 16})
	r.Step(60)
	r.expectAt("the body", e, 240, 0)
}

func TestSomeCollidersDoNotStopACrowdBody(t *testing.T) {
	for name, collider := range map[string]Collider{
		"a sensor":              {Sensor: true},
		"an unwilling collider": {Mask: 2},
		"a platform's bottom":   {OneWay: true},
	} {
		r := plainCrowdRig(t)
		collider.Shape = Box(10, 1)
		r.wall(0, 3, collider)
		e := r.walker(0, 0, engine.Velocity{Y: 6})
		r.Step(60)
		if at := r.at(e); at.Y < 5.999 {
			t.Errorf("%s held the body at %v", name, at)
		}
	}
}

func TestACrowdBodyLeavesAWallThatItStartsIn(t *testing.T) {
	r := plainCrowdRig(t)
	r.wall(0, 0, Collider{Shape: Box(10, 4)})
	r.wall(20, 0, Collider{Shape: Circle(2)})
	inBox := r.walker(1, 1, engine.Velocity{})
	inCircle := r.walker(20, 0, engine.Velocity{})
	r.Step(1)
	r.expectAt("the body in the box", inBox, 1, 2.5)
	r.expectAt("the body in the circle", inCircle, 20, -2.5)
}

func TestMovingCollidersShoveACrowdAndFeelNothing(t *testing.T) {
	for _, kind := range []BodyType{Kinematic, Dynamic} {
		for _, speed := range []float32{3, 100} { // the faster moves further in a tick than the body is wide
			r := plainCrowdRig(t)
			plough := r.world.Spawn(engine.Position{}, engine.Velocity{X: speed}, Body{Type: kind}, Collider{Shape: Box(0.2, 10)})
			e := r.walker(0.9, 0, engine.Velocity{})
			r.Step(30)
			r.expectAt("the plough", plough, speed/2, 0)
			r.expectAt("the body", e, speed/2+0.6, 0)
		}
	}
}

// Whatever presses on them, the centres stay inside a thin fence with sharp corners.
func TestNothingPressesACrowdBodyThroughAWall(t *testing.T) {
	corners := []engine.Vec2{{X: -10, Y: -4}, {X: 25, Y: -4}, {X: -10, Y: 8}}
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 7))
		r := plainCrowdRig(t)
		engine.Resource[Crowds](r.world).Passes = int(seed)
		r.wall(0, 0, Collider{Shape: Loop(corners...)})
		r.world.Spawn(engine.Position{}, engine.Rotation{}, engine.Spin{Rate: 9}, Body{Type: Kinematic}, Collider{Shape: Box(30, 0.5)})
		for i := range 150 {
			velocity := engine.Direction(7 * random.Float32()).Mul([]float32{0, 5, 50, 5000}[i%4])
			r.world.Spawn(engine.Position{X: 1, Y: 1}, engine.Velocity(velocity), CrowdBody{Radius: 0.05 + random.Float32(), Weight: float32(i)})
		}
		for tick := range 40 {
			r.Step(1)
			for _, p := range r.positions() {
				for i, from := range corners {
					if side := corners[(i+1)%3].Sub(from); !(side.Cross(p.Sub(from)) > 0) {
						t.Fatalf("seed %d, tick %d: a body is out, at %v", seed, tick, p)
					}
				}
			}
		}
	}
}
