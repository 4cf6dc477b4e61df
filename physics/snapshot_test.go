package physics

import (
	"flag"
	"math/rand/v2"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// checkProperty runs the same cases every time, unless -rapid.seed asks for others.
func checkProperty(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// hashes runs the app, and returns its hash after each tick.
func (r *rig) hashes(ticks int) (all []engine.Hash) {
	r.t.Helper()
	for range ticks {
		if err := r.app.Tick(); err != nil {
			r.t.Fatalf("%v", err)
		}
		all = append(all, r.hash())
	}
	return all
}

// checkRewind takes a snapshot, and compares the ticks that follow it with those
// after restoring it in place and into the fresh app.
func (r *rig) checkRewind(fresh *rig, ticks int) {
	r.t.Helper()
	before := r.hash()
	var snap engine.Snapshot
	if err := snap.Take(r.app); err != nil {
		r.t.Fatalf("%v", err)
	}
	want := r.hashes(ticks)
	for name, target := range map[string]*rig{"in place": r, "into a fresh app": fresh} {
		if err := snap.Restore(target.app); err != nil {
			r.t.Fatalf("%v", err)
		}
		if target.hash() != before {
			r.t.Fatalf("restored %s, the hash differs at once", name)
		}
		for i, got := range target.hashes(ticks) {
			if got != want[i] {
				r.t.Fatalf("restored %s, the hash differs after %d ticks", name, i+1)
			}
		}
	}
}

func TestSettlingPileRewinds(t *testing.T) {
	r := newRig(t, earth)
	r.pile(40)
	r.run(40)
	r.checkRewind(newRig(t, Settings{}), 300)
}

func TestHashCoversWhatComponentsHide(t *testing.T) {
	r := newRig(t, earth)
	r.sleeper()
	before := r.hash()
	r.space.world.GetContactList().GetManifold().Points[0].NormalImpulse++
	if r.hash() == before {
		t.Error("the hash ignores a contact's impulse")
	}
}

func randomCollider(random *rand.Rand) Collider {
	size := 0.3 + random.Float32()
	shapes := []Shape{Circle(size), Box(2*size, 1), Polygon(points(0, size, size, -size, -size, -size)...)}
	return Collider{
		Shape:       shapes[random.IntN(3)],
		Offset:      engine.Vec2{X: float32(random.IntN(2)) / 2},
		Friction:    random.Float32(),
		Restitution: float32(random.IntN(2)) * 0.8,
		Category:    Category(random.IntN(3)),
		Mask:        Category(random.IntN(4)),
		Sensor:      random.IntN(4) == 0,
	}
}

// toggle removes the component, or adds it if it is absent.
func toggle[T any](h archetype.Handle[T], e archetype.Entity, value T) {
	if !h.Remove(e) {
		h.Set(e, value)
	}
}

func flip(enabled, disable, enable func(archetype.Entity) bool, e archetype.Entity) {
	if enabled(e) {
		disable(e)
	} else {
		enable(e)
	}
}

// meddle is a system that makes a few random changes of every kind each tick.
func meddle(s *engine.System) func() {
	pause := engine.PauseOf(s)
	random, spawner := s.Rand(), archetype.NewSpawner(s)
	known, settings := engine.Local[[]archetype.Entity](s), engine.Resource[Settings](s)
	bodies, colliders, extras := archetype.Of[Body](s), archetype.Of[Collider](s), archetype.Of[ExtraColliders](s)
	positions, rotations := archetype.Of[engine.Position](s), archetype.Of[engine.Rotation](s)
	velocities, spins := archetype.Of[engine.Velocity](s), archetype.Of[engine.Spin](s)
	place := func() engine.Position { return engine.Position{X: 5 * random.Float32(), Y: 3 * random.Float32()} }
	change := func() {
		if len(*known) < 10 {
			*known = append(*known, spawner.Spawn(place(), engine.Rotation{}, Body{}, randomCollider(random)))
			return
		}
		i := random.IntN(len(*known))
		e := (*known)[i]
		body, _ := bodies.Value(e)
		switch random.IntN(16) {
		case 0:
			s.Despawn(e)
			*known = append((*known)[:i], (*known)[i+1:]...)
		case 1:
			positions.Set(e, place())
		case 2:
			velocities.Set(e, engine.Velocity{X: 10*random.Float32() - 5, Y: -60 * random.Float32()})
		case 3:
			body.Disabled = !body.Disabled
			bodies.Set(e, body)
		case 4:
			bodies.Set(e, Body{Type: BodyType(random.IntN(3)), Bullet: random.IntN(2) == 0, FixedRotation: random.IntN(4) == 0})
		case 5:
			colliders.Set(e, randomCollider(random))
		case 6:
			if c := colliders.Get(e); c != nil {
				c.Shape = randomCollider(random).Shape
			}
		case 7:
			toggle(extras, e, ExtraColliders{randomCollider(random), randomCollider(random)})
		case 8:
			toggle(colliders, e, randomCollider(random))
		case 9:
			toggle(bodies, e, Body{})
		case 10:
			toggle(rotations, e, engine.Rotation{Angle: 1})
		case 11:
			toggle(spins, e, engine.Spin{Rate: 4})
		case 12:
			flip(s.Enabled, s.Disable, s.Enable, e)
		case 13:
			flip(bodies.Enabled, bodies.Disable, bodies.Enable, e)
		case 14:
			flip(colliders.Enabled, colliders.Disable, colliders.Enable, e)
		case 15:
			pause.Turn(random.IntN(5) == 0)
			settings.NoContinuous = random.IntN(5) == 0
		}
	}
	return func() {
		for range random.IntN(5) {
			change()
		}
	}
}

func newMeddledRig(t failer, options engine.Options) *rig {
	r := newRigWith(t, options, earth)
	r.ground()
	r.app.Add(engine.Update, meddle, engine.WhilePaused())
	return r
}

// Rolling back every tick must give the same game as never rolling back, and the
// rig checks the events of both.
func TestRandomChangesRewind(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		plain := newMeddledRig(t, engine.Options{Seed: seed})
		rolled := newMeddledRig(t, engine.Options{Seed: seed, SyncTest: true})
		ticks := rapid.IntRange(10, 50).Draw(t, "ticks")
		plain.run(ticks)
		rolled.run(ticks)
		if plain.hash() != rolled.hash() {
			t.Fatalf("rolling back changed the game")
		}
		plain.checkRewind(newMeddledRig(t, engine.Options{Seed: seed}), 10)
	})
}

func TestAppsStepOnSeveralGoroutines(t *testing.T) {
	rigs := make([]*rig, 4)
	errs := make([]error, len(rigs))
	var group sync.WaitGroup
	for i := range rigs {
		rigs[i] = newMeddledRig(t, engine.Options{Seed: 7, SyncTest: i%2 == 0})
		group.Go(func() {
			for tick := 0; tick < 100 && errs[i] == nil; tick++ {
				errs[i] = rigs[i].app.Tick()
			}
		})
	}
	group.Wait()
	for i, r := range rigs {
		if errs[i] != nil || r.hash() != rigs[0].hash() {
			t.Errorf("app %d differs; its error is %v", i, errs[i])
		}
	}
}
