package physics

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

var (
	earth = Settings{Gravity: engine.Vec2{Y: -10}}
	nan   = float32(math.NaN())
	inf   = float32(math.Inf(1))
)

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is an app with physics, which checks on every tick that the collision
// events account for exactly the contacts that box2d has, and after every run
// that its state would be accepted from a file.
type rig struct {
	t     failer
	app   *engine.App
	world *engine.World
	space *space

	begins    engine.Reader[CollisionBegin]
	ends      engine.Reader[CollisionEnd]
	teleports engine.Reader[engine.Teleported]

	touching map[Contact]bool
	// What the last call of run heard.
	begun, ended []Contact
	teleported   []archetype.Entity
}

func newRig(t failer, settings Settings) *rig { return newRigWith(t, engine.Options{}, settings) }

func newRigWith(t failer, options engine.Options, settings Settings) *rig {
	app := engine.New(options)
	return &rig{
		t: t, app: app, world: app.Sim(), space: install(app, settings),
		begins:    engine.NewReader[CollisionBegin](app.Sim()),
		ends:      engine.NewReader[CollisionEnd](app.Sim()),
		teleports: engine.NewReader[engine.Teleported](app.Sim()),
		touching:  map[Contact]bool{},
	}
}

func (r *rig) run(ticks int) {
	r.t.Helper()
	r.begun = nil
	r.ended = nil
	r.teleported = nil
	for range ticks {
		if err := r.app.Tick(); err != nil {
			r.t.Fatalf("tick %d: %v", r.app.Ticks(), err)
		}
		r.listen()
	}
	if err := r.state().Validate(); err != nil {
		r.t.Fatalf("tick %d: %v", r.app.Ticks(), err)
	}
}

func (r *rig) listen() {
	r.t.Helper()
	for ev := range r.begins.All() {
		if r.touching[ev.Contact] {
			r.t.Fatalf("tick %d: %v began twice", r.app.Ticks(), ev)
		}
		r.touching[ev.Contact] = true
		r.begun = append(r.begun, ev.Contact)
	}
	for ev := range r.ends.All() {
		if !r.touching[ev.Contact] {
			r.t.Fatalf("tick %d: %v ended without beginning", r.app.Ticks(), ev)
		}
		delete(r.touching, ev.Contact)
		r.ended = append(r.ended, ev.Contact)
	}
	for ev := range r.teleports.All() {
		r.teleported = append(r.teleported, ev.Entity)
	}
	found := map[Contact]bool{}
	for c := range r.space.world.Contacts {
		if c.IsTouching() && (c.M_flags&b2.OneWay == 0 && c.IsEnabled() || isReported(c)) {
			found[contactOf(c)] = true
		}
	}
	if !maps.Equal(found, r.touching) {
		r.t.Fatalf("tick %d: the events leave the contacts %v, and box2d has %v", r.app.Ticks(), r.touching, found)
	}
}

// expect runs one tick, and checks how many contacts began and ended in it.
func (r *rig) expect(begun, ended int) {
	r.t.Helper()
	r.run(1)
	if len(r.begun) != begun || len(r.ended) != ended {
		r.t.Fatalf("began %v and ended %v; want %d and %d", r.begun, r.ended, begun, ended)
	}
}

// spawn makes a body with every optional motion component.
func (r *rig) spawn(x, y float32, body Body, collider Collider) archetype.Entity {
	return r.world.Spawn(engine.Position{X: x, Y: y}, engine.Rotation{}, engine.Velocity{}, engine.Spin{}, body, collider)
}

// ground has its top at y = 0.
func (r *rig) ground() archetype.Entity {
	return r.spawn(0, -1, Body{Type: Static}, Collider{Shape: Box(200, 2), Friction: 0.6})
}

func (r *rig) crate(x, y float32) archetype.Entity {
	return r.spawn(x, y, Body{}, Collider{Shape: Box(1, 1), Friction: 0.6})
}

func (r *rig) pile(n int) {
	r.ground()
	for i := range n {
		x, y := float32(i/5)*1.1+float32(i%5)*0.07, 0.6+float32(i%5)*1.1
		if i%3 == 0 {
			r.spawn(x, y, Body{}, Collider{Shape: Circle(0.5), Friction: 0.3})
		} else {
			r.crate(x, y)
		}
	}
}

// sleeper returns a crate that has fallen asleep on the ground.
func (r *rig) sleeper() (crate, ground archetype.Entity) {
	r.t.Helper()
	ground = r.ground()
	crate = r.crate(0, 0.5)
	r.run(60)
	if r.awake(crate) {
		r.t.Fatalf("the crate is still awake")
	}
	return crate, ground
}

// post returns a static body without a shape, to fasten joints to.
func (r *rig) post(x, y float32) archetype.Entity {
	return r.world.Spawn(engine.Position{X: x, Y: y}, Body{Type: Static})
}

func (r *rig) ask() Space { return SpaceOf(r.world) }

func (r *rig) touches(e archetype.Entity) []Touch { return slices.Collect(r.ask().Contacts(e)) }

func (r *rig) at(e archetype.Entity) engine.Vec2 { return get[engine.Position](r, e).Vec() }

func (r *rig) awake(e archetype.Entity) bool { return r.space.find(e).body.IsAwake() }

func (r *rig) settings() *Settings { return engine.Resource[Settings](r.world) }

func (r *rig) hash() engine.Hash {
	r.t.Helper()
	h, err := r.app.Hash()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
	return h
}

func get[T any](r *rig, e archetype.Entity) *T   { return archetype.Of[T](r.world).Get(e) }
func set[T any](r *rig, e archetype.Entity, v T) { archetype.Of[T](r.world).Set(e, v) }
func remove[T any](r *rig, e archetype.Entity)   { archetype.Of[T](r.world).Remove(e) }

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(got >= want-tolerance && got <= want+tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func points(numbers ...float32) (list []engine.Vec2) {
	for i := 0; i < len(numbers); i += 2 {
		list = append(list, engine.Vec2{X: numbers[i], Y: numbers[i+1]})
	}
	return list
}

func xy(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func nearPoint(t *testing.T, what string, got, want engine.Vec2, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func panics(t *testing.T, want string, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("the panic is %q; want it to contain %q", got, want)
		}
	}()
	call()
}
