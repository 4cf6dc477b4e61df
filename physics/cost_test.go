package physics

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// bareCopy returns the rig's box2d world without the engine around it.
func (r *rig) bareCopy() *b2.World {
	var s b2.State
	r.space.world.Save(&s)
	w := b2.NewWorld()
	w.Load(&s)
	return w
}

func (r *rig) tick() {
	if err := r.app.Tick(); err != nil {
		r.t.Fatalf("%v", err)
	}
}

type stride float32

// busyRig has bodies that a system steers and teleports on every tick, in and
// out of a sensor.
func busyRig(t *testing.T) *rig {
	app := engine.New(engine.Options{Workers: 1})
	r := &rig{t: t, app: app, world: app.Sim(), space: install(app, Settings{})}
	for i := range 50 {
		r.spawn(0, float32(3*i), Body{}, Collider{Shape: Circle(1)})
		r.spawn(0, float32(3*i), Body{Type: Static}, Collider{Shape: Circle(1), Offset: engine.Vec2{X: 2}, Sensor: true})
	}
	app.Add(engine.Update, func(s *engine.System) func() {
		movers := archetype.NewQuery3[engine.Position, engine.Velocity, Body](s)
		begins := engine.NewReader[CollisionBegin](s)
		ends := engine.NewReader[CollisionEnd](s)
		heard := engine.Resource[int](s)
		extra := engine.Resource[stride](s)
		return func() {
			side := float32(s.Ticks()%2)*2 - 1
			for row := range movers.Rows() {
				if p, v, body := row.Get(); body.Type == Dynamic {
					p.X, v.X = side*(0.02+float32(*extra)), side/2
				}
			}
			for range begins.All() {
				*heard++
			}
			for range ends.All() {
				*heard++
			}
		}
	}, engine.WhilePaused())
	for range 10 {
		r.tick()
	}
	if heard := *engine.Resource[int](r.world); heard < 400 {
		t.Fatalf("only %d events", heard)
	}
	return r
}

func TestATickAllocatesOnlyInTheStep(t *testing.T) {
	r := busyRig(t)
	bare := r.bareCopy()
	want := allocs.PerRun(20, func() { bare.Step(1.0/60, 8, 3) })
	if got := allocs.PerRun(20, r.tick); got > want {
		t.Errorf("a tick makes %v allocations, and the step alone %v", got, want)
	}
	engine.PauseOf(r.world).Turn(true)
	*engine.Resource[stride](r.world) = 5 // far enough to move in the broad phase
	if got := allocs.PerRun(20, r.tick); got != 0 {
		t.Errorf("a tick without a step makes %v allocations", got)
	}
}

func TestJointsAndForcesDoNotAllocate(t *testing.T) {
	r := newRigWith(t, engine.Options{Workers: 1}, earth)
	shot := r.fairground(1)
	forces := ForcesOf(r.world)
	r.run(30)
	engine.PauseOf(r.world).Turn(true)
	hinges := archetype.NewQuery1[RevoluteJoint](r.world)
	if got := allocs.PerRun(20, func() {
		for hinge := range hinges.All() {
			hinge.Motor.Speed++
		}
		forces.ApplyImpulse(shot, xy(0.01, 0))
		r.tick()
	}); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestQuestionsDoNotAllocate(t *testing.T) {
	r := newRig(t, earth)
	r.fairground(1)
	r.run(60)
	space := r.ask()
	hits := make([]Hit, 0, 64)
	answers := [7]int{}
	area := []Shape{Circle(9), Box(30, 9), Polygon(points(-9, -9, 9, -9, 0, 9)...), Edge(xy(-9, -3), xy(9, 3))}
	count := func(i int, yes bool) {
		if yes {
			answers[i]++
		}
	}
	if got := allocs.PerRun(5, func() {
		_, ok := space.RayCast(xy(0, 20), xy(0, -5), Filter{})
		count(0, ok)
		count(1, len(space.AppendRayCast(hits, xy(-50, 0.3), xy(99, 0.3), Filter{})) > 1)
		for _, shape := range area {
			for range space.Overlapping(shape, xy(0, 0), 0.1, Filter{Sensors: true}) {
				answers[2]++
			}
		}
		for rec := range r.space.records.all {
			for range space.Containing(rec.Pose.Linear, Filter{}) {
				answers[3]++
			}
			for range space.Contacts(rec.Entity) {
				answers[4]++
			}
			count(5, space.OnGround(rec.Entity))
		}
		for line := range space.DebugLines() {
			_, ok := space.Joint(line.Entity)
			count(6, ok)
		}
	}); got != 0 || slices.Contains(answers[:], 0) {
		t.Errorf("%v allocations, for the answers %v", got, answers)
	}
}

func TestRollbackDoesNotAllocate(t *testing.T) {
	r := newRig(t, earth)
	r.fairground(1)
	r.run(60)
	saver := serializer{space: r.space}
	var s state
	if got := allocs.PerRun(10, func() { saver.save(&s); saver.load(&s) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

type deaf struct{}

func (deaf) BeginContact(box2d.B2ContactInterface)                       {}
func (deaf) EndContact(box2d.B2ContactInterface)                         {}
func (deaf) PreSolve(box2d.B2ContactInterface, box2d.B2Manifold)         {}
func (deaf) PostSolve(box2d.B2ContactInterface, *box2d.B2ContactImpulse) {}

// BenchmarkTick alternates whole ticks with steps of the same scene in box2d alone,
// built by its own calls, and reports the ratio of their times. box2d has no listener but
// in the last case, where one that does nothing shows what any collision events must cost.
func BenchmarkTick(b *testing.B) {
	const n, dt = 2000, float64(float32(1.0 / 60))
	stacked := func(i int) (_, _ engine.Vec2) { return xy(float32(i/5)*1.5, 0.5+float32(i%5)), xy(0, 0) }
	for _, scene := range []struct {
		name    string
		gravity float32
		heard   bool
		place   func(i int) (at, velocity engine.Vec2)
	}{
		{"stacked", -10, false, stacked},
		// Without contacts, the step is at its cheapest.
		{"drifting", 0, false, func(i int) (_, _ engine.Vec2) { return xy(float32(i/40)*3, 5+float32(i%40)*3), xy(1, 0.5) }},
		{"stacked-with-a-listener", -10, true, stacked},
	} {
		b.Run(fmt.Sprint(n, "-awake-", scene.name), func(b *testing.B) {
			app := engine.New(engine.Options{})
			r := &rig{t: b, app: app, world: app.Sim(), space: install(app, Settings{Gravity: xy(0, scene.gravity), NoSleep: true})}
			raw := box2d.MakeB2World(widen(xy(0, scene.gravity)))
			raw.SetAllowSleeping(false)
			if scene.heard {
				raw.SetContactListener(deaf{})
			}
			add := func(kind BodyType, at, velocity, size engine.Vec2) {
				set(r, r.spawn(at.X, at.Y, Body{Type: kind}, Collider{Shape: Box(size.X, size.Y), Friction: 0.5}), engine.Velocity(velocity))
				def := box2d.MakeB2BodyDef()
				box := box2d.NewB2PolygonShape()
				def.Type, def.Position, def.LinearVelocity = kind.native(), widen(at), widen(velocity)
				box.SetAsBox(float64(size.X)/2, float64(size.Y)/2)
				raw.CreateBody(&def).CreateFixtureFromDef(&box2d.B2FixtureDef{Shape: box, Density: 1, Friction: 0.5})
			}
			add(Static, xy(0, -1), xy(0, 0), xy(2000, 2))
			for i := range n {
				at, velocity := scene.place(i)
				add(Dynamic, at, velocity, xy(1, 1))
			}
			for range 60 {
				r.tick()
				raw.Step(dt, 8, 3)
			}

			var spent [2]time.Duration
			sides := [2]func(){r.tick, func() { raw.Step(dt, 8, 3) }}
			first := 0
			for b.Loop() {
				first = 1 - first
				for _, side := range [2]int{first, 1 - first} {
					start := time.Now()
					sides[side]()
					spent[side] += time.Since(start)
				}
			}
			if got, want := r.space.world.M_bodyList.M_xf, raw.M_bodyList.M_xf; got != want {
				b.Fatalf("the scenes differ: the last body is at %v, and in box2d alone at %v", got, want)
			}
			b.ReportMetric(float64(spent[0])/float64(b.N), "ns/op")
			b.ReportMetric(float64(spent[0])/float64(spent[1]), "tick/step")
		})
	}
}

// BenchmarkLevelHash times the two kinds of hash after a tick of a large level.
func BenchmarkLevelHash(b *testing.B) {
	l := tiledLevel(b, 100_000)
	for _, kind := range []struct {
		name string
		hash func() ([]archetype.Digest, error)
	}{{"stored", l.app.Hashes}, {"quick", l.app.QuickHashes}} {
		hash := func() {
			_, err := kind.hash()
			l.check(err)
		}
		b.Run(kind.name, func(b *testing.B) {
			hash()
			hash()
			var hashes stopwatch
			for b.Loop() {
				l.tick()
				hashes.time(hash)
			}
			b.ReportMetric(hashes.mean(), "ns/op")
		})
	}
}

func TestTeleportsInAPauseDoNotPileUp(t *testing.T) {
	r := busyRig(t)
	engine.PauseOf(r.world).Turn(true)
	*engine.Resource[stride](r.world) = 5
	for range 20 {
		r.tick()
	}
	if moved := len(r.state().World.Moved); moved != 50 {
		t.Errorf("the state lists %d moves of 50 bodies", moved)
	}
}
