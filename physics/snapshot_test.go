package physics

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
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

func TestEveryFeatureRewinds(t *testing.T) {
	for _, ticks := range []int{1, 25, 90} {
		r := newRig(t, earth)
		fresh := newRig(t, Settings{})
		shot := r.fairground(1)
		r.run(ticks)
		if n := r.space.world.GetJointCount(); n != fairgroundJoints {
			t.Fatalf("%d joints are at work", n)
		}
		ForcesOf(r.world).ApplyForceAt(shot, xy(5, 5), xy(1, 1)) // waits in box2d, through the pause
		engine.PauseOf(r.world).Turn(true)
		r.run(1)
		engine.PauseOf(r.world).Turn(false)
		ForcesOf(r.world).ApplyImpulse(shot, xy(0, 1)) // waits in the queue
		r.checkRewind(fresh, 150)
		if got, want := fmt.Sprint(fresh.report()), fmt.Sprint(r.report()); got != want {
			t.Errorf("a restored app answers %s, and the original %s", got, want)
		}
	}
}

func TestAnswersAreRestoredAtOnce(t *testing.T) {
	r := newRig(t, earth)
	fresh := newRig(t, Settings{})
	r.fairground(1)
	var snap engine.Snapshot
	for range 60 {
		r.run(1)
		if err := cmp.Or(snap.Take(r.app), snap.Restore(fresh.app)); err != nil {
			t.Fatal(err)
		}
		if got, want := fmt.Sprint(fresh.report()), fmt.Sprint(r.report()); got != want {
			t.Fatalf("tick %d: a restored app answers %s, and the original %s", r.app.Ticks(), got, want)
		}
	}
}

// A level brings components only, with other entities.
func TestALevelRebuildsAMovingScene(t *testing.T) {
	r := newRig(t, earth)
	busy := newRig(t, earth)
	r.fairground(1)
	r.run(100)
	var snap engine.Snapshot
	if err := snap.Take(r.app); err != nil {
		t.Fatal(err)
	}
	level, err := snap.Level()
	if err != nil {
		t.Fatal(err)
	}
	busy.post(500, 500)
	busy.run(3)
	copies := busy.world.SpawnLevel(level)
	originals := map[engine.Position]archetype.Entity{}
	for rec := range r.space.records.all {
		originals[engine.Position(r.at(rec.Entity))] = rec.Entity
	}
	pairs := map[archetype.Entity]archetype.Entity{}
	for _, e := range copies {
		if p := get[engine.Position](busy, e); p != nil {
			pairs[originals[*p]] = e
		}
	}
	r.run(10)
	busy.run(10)
	if n := busy.space.world.GetJointCount(); n != fairgroundJoints {
		t.Errorf("%d joints are at work", n)
	}
	for rec := range r.space.records.all {
		nearPoint(t, rec.Entity.String(), busy.at(pairs[rec.Entity]), r.at(rec.Entity), 0.05)
	}
}

func TestEveryFeatureSurvivesAFile(t *testing.T) {
	r := newRig(t, earth)
	fresh := newRig(t, Settings{})
	shot := r.fairground(1)
	r.run(40)
	ForcesOf(r.world).ApplyImpulse(shot, xy(0, 0.1))
	var saved, loaded engine.Snapshot
	if err := saved.Take(r.app); err != nil {
		t.Fatal(err)
	}
	data, err := saved.Encode()
	if err != nil {
		t.Fatal(err)
	}
	losses, err := loaded.Decode(fresh.app, data)
	if err != nil || len(losses) > 0 {
		t.Fatal(losses, err)
	}
	if err := loaded.Restore(fresh.app); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(fresh.hashes(100), r.hashes(100)) || fmt.Sprint(fresh.report()) != fmt.Sprint(r.report()) {
		t.Error("the loaded game went another way")
	}
}

func TestHashCoversWhatComponentsHide(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	before := r.hash()
	r.space.find(crate).body.M_contactList.Contact.GetManifold().Points[0].NormalImpulse++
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
		OneWay:      random.IntN(4) == 0,
		Group:       int16(random.IntN(5)/2 - 1),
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
	random := s.Rand()
	spawner := archetype.NewSpawner(s)
	known := engine.Local[[]archetype.Entity](s)
	settings := engine.Resource[Settings](s)
	bodies := archetype.Of[Body](s)
	colliders := archetype.Of[Collider](s)
	extras := archetype.Of[ExtraColliders](s)
	positions := archetype.Of[engine.Position](s)
	rotations := archetype.Of[engine.Rotation](s)
	velocities := archetype.Of[engine.Velocity](s)
	spins := archetype.Of[engine.Spin](s)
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
			body.DropThrough = !body.DropThrough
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
			settings.UnitsPerMetre = 1 + float32(random.IntN(5)/4)
		}
	}
	return func() {
		for range random.IntN(5) {
			change()
		}
	}
}

// meddleWithJoints is a system that makes, edits, switches and despawns joints, and pushes bodies.
func meddleWithJoints(s *engine.System) func() {
	random := s.Rand()
	spawner := archetype.NewSpawner(s)
	forces := ForcesOf(s)
	known := engine.Local[[]archetype.Entity](s)
	bodies := archetype.NewQuery1[Body](s, archetype.Read[Body]())
	hinges := archetype.Of[RevoluteJoint](s)
	wheels := archetype.Of[WheelJoint](s)
	return func() {
		var all []archetype.Entity
		for row := range bodies.Rows() {
			all = append(all, row.Entity())
		}
		a, b := pick(random, all...), pick(random, all...)
		forces.ApplyForceAt(a, xy(0, 20), xy(1, 1))
		forces.ApplyImpulse(b, xy(random.Float32(), 0))
		if len(*known) < 6 {
			if a != b {
				*known = append(*known, spawner.Spawn(pick(random, jointsBetween(a, b, 1)...)))
			}
			return
		}
		i := random.IntN(len(*known))
		switch e := (*known)[i]; random.IntN(4) {
		case 0:
			s.Despawn(e)
			*known = append((*known)[:i], (*known)[i+1:]...)
		case 1:
			flip(s.Enabled, s.Disable, s.Enable, e)
		default:
			if hinge := hinges.Get(e); hinge != nil {
				hinge.Limit.Upper, hinge.Motor.Speed, hinge.Collide = random.Float32(), random.Float32(), random.IntN(2) == 0
			}
			if wheel := wheels.Get(e); wheel != nil {
				wheel.Spring = Spring{float32(random.IntN(3)), 0.5}
			}
		}
	}
}

func newMeddledRig(t failer, options engine.Options) *rig {
	r := newRigWith(t, options, earth)
	r.spawn(0, 0, Body{Type: Static}, Collider{Shape: Loop(points(-20, 0, 0, 0, 1, 0.2, 2, 0, 3, 0, 20, 0, 0, 30)...), Friction: 0.6})
	r.spawn(0, 1.5, Body{Type: Static}, Collider{Shape: Edge(xy(0, 0), xy(3, 0)), OneWay: true})
	r.app.Add(engine.Update, meddle, engine.WhilePaused())
	r.app.Add(engine.Update, meddleWithJoints, engine.WhilePaused())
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
