package physics

import (
	"math"
	"math/rand/v2"
	"slices"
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
	const skin = 0.01 // of a line
	left, right := engine.Vec2{X: -20}, engine.Vec2{X: 20}
	for name, build := range map[string]func(r *crowdRig){
		"a box": func(r *crowdRig) { r.wall(0, -1, Collider{Shape: Box(40, 2)}) },
		"a turned box": func(r *crowdRig) {
			r.wall(0, 0, Collider{Shape: Box(2, 40), Angle: math.Pi / 2, Offset: engine.Vec2{Y: -1}})
		},
		"a polygon":  func(r *crowdRig) { r.wall(0, 0, Collider{Shape: Polygon(left, right, engine.Vec2{Y: -9})}) },
		"its mirror": func(r *crowdRig) { r.wall(0, 0, Collider{Shape: Polygon(right, left, engine.Vec2{Y: -9})}) },
		"an edge":    func(r *crowdRig) { r.wall(0, -skin, Collider{Shape: Edge(left, right)}) },
		"a chain": func(r *crowdRig) {
			r.wall(0, -skin, Collider{Shape: Chain(right, engine.Vec2{X: 2}, engine.Vec2{X: 1}, left)})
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

func TestNothingIsTouchedThroughAWall(t *testing.T) {
	for _, shape := range []Shape{Edge(engine.Vec2{Y: -5}, engine.Vec2{Y: 5}), Box(0.01, 10)} {
		r := plainCrowdRig(t)
		r.wall(0, 0, Collider{Shape: shape, Category: 2})
		r.world.Spawn(engine.Position{X: -2}, engine.Velocity{X: 20}, CrowdBody{Radius: 0.5, Report: 1})
		r.walker(2, 0, engine.Velocity{X: -4})
		r.Step(60)
		if contacts := r.contacts(); len(contacts) > 0 {
			t.Errorf("%d contacts through %+v", len(contacts), shape)
		}
	}
}

func TestARowOfPlatformsCatchesAShallowDive(t *testing.T) {
	r := plainCrowdRig(t)
	for x := range 20 {
		r.wall(float32(x), -0.25, Collider{Shape: Box(1, 0.5), OneWay: true})
	}
	e := r.walker(0, 1.2, engine.Velocity{X: 180, Y: -60})
	r.Step(4)
	r.expectAt("the body", e, 12, 0.5)
}

func TestABodyThatOutgrowsAPassageStaysInIt(t *testing.T) {
	r := plainCrowdRig(t)
	for _, y := range []float32{-0.4, 0.4} {
		r.wall(0, y, Collider{Shape: Edge(engine.Vec2{X: -9}, engine.Vec2{X: 9})})
	}
	e := r.world.Spawn(engine.Position{Y: 0.1}, CrowdBody{Radius: 1})
	for range 10 {
		r.Step(1)
		if at := r.at(e); at.Y <= -0.4 || at.Y >= 0.4 {
			t.Fatalf("the body is at %v", at)
		}
	}
}

func TestBodiesThatWalkIntoACornerDoNotFuse(t *testing.T) {
	r := plainCrowdRig(t)
	r.wall(0, 0, Collider{Shape: Chain(engine.Vec2{X: 50}, engine.Vec2{}, engine.Vec2{Y: 50})})
	for range 100 {
		r.walker(0.51, 0.51, engine.Velocity{X: -2, Y: -2})
	}
	r.Step(200)
	if overlap, shaking := r.packing(); !(overlap < 0.25 && shaking < 0.02) {
		t.Errorf("neighbours overlap by %v and move %v a tick", overlap, shaking)
	}
}

func TestABodyWithoutAVelocityIsNotPushedThroughAWall(t *testing.T) {
	r := plainCrowdRig(t)
	r.wall(0, 0, Collider{Shape: Box(0.1, 10)})
	r.world.Spawn(engine.Position{X: -3}, CrowdBody{Radius: 5, Weight: 1e9, Category: 2, Mask: 2})
	e := r.world.Spawn(engine.Position{X: -1}, CrowdBody{Radius: 0.5, Category: 2})
	r.Step(2)
	r.expectAt("the body", e, -0.55, 0)
}

// With many walls, the solver draws no map of them, and searches around every body.
func TestDistantWallsChangeNothingInACrowd(t *testing.T) {
	var results [2][]engine.Vec2
	for i, distant := range []int{0, 300} {
		r := battle(t, engine.Options{}, 1000)
		for x := range distant {
			r.wall(float32(2*x), -500, Collider{Shape: Box(1, 1)})
		}
		r.Step(1)
		results[i] = r.positions()
	}
	if len(results[0]) != len(results[1]) {
		t.Fatalf("%d bodies are left, and %d with the distant walls", len(results[0]), len(results[1]))
	}
	for _, p := range results[0] { // the order of deaths, and so of rows, may differ
		if !slices.ContainsFunc(results[1], func(q engine.Vec2) bool { return p.Sub(q).Len() < 1e-3 }) {
			t.Fatalf("with the distant walls, no body is at %v", p)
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
