package physics

import (
	"fmt"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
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
		begins, ends := engine.NewReader[CollisionBegin](s), engine.NewReader[CollisionEnd](s)
		heard, extra := engine.Resource[int](s), engine.Resource[stride](s)
		return func() {
			side := float32(s.Tick()%2)*2 - 1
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
	want := testing.AllocsPerRun(20, func() { bare.Step(1.0/60, 8, 3) })
	if got := testing.AllocsPerRun(20, r.tick); got > want {
		t.Errorf("a tick makes %v allocations, and the step alone %v", got, want)
	}
	engine.PauseOf(r.world).Turn(true)
	*engine.Resource[stride](r.world) = 5 // far enough to move in the broad phase
	if got := testing.AllocsPerRun(20, r.tick); got != 0 {
		t.Errorf("a tick without a step makes %v allocations", got)
	}
}

func TestRollbackDoesNotAllocate(t *testing.T) {
	archive := archivist{space: busyRig(t).space}
	var s state
	if got := testing.AllocsPerRun(10, func() { archive.save(&s); archive.load(&s) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

// BenchmarkTick alternates whole ticks with bare steps of an identical world,
// which has no contact listener, and reports the ratio of their times.
func BenchmarkTick(b *testing.B) {
	for _, n := range []int{100, 2000} {
		b.Run(fmt.Sprint(n, "-awake"), func(b *testing.B) {
			app := engine.New(engine.Options{})
			r := &rig{t: b, app: app, world: app.Sim(), space: install(app, Settings{Gravity: earth.Gravity, NoSleep: true})}
			r.spawn(0, -1, Body{Type: Static}, Collider{Shape: Box(2000, 2), Friction: 0.6})
			for i := range n {
				r.crate(float32(i/5)*1.5, 0.5+float32(i%5))
			}
			for range 60 {
				r.tick()
			}
			bare := r.bareCopy()
			var ticking, stepping time.Duration
			for b.Loop() {
				start := time.Now()
				r.tick()
				middle := time.Now()
				bare.Step(float64(float32(1.0/60)), 8, 3)
				ticking += middle.Sub(start)
				stepping += time.Since(middle)
			}
			b.ReportMetric(float64(ticking)/float64(b.N), "ns/op")
			b.ReportMetric(float64(ticking)/float64(stepping), "tick/step")
		})
	}
}
