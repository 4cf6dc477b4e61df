package physics

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file has a seeded level in which most things are at rest, while a few are disturbed in every way. It uses only what the
// first release exported, so that it can be run against that release too.

// landscapeWidth is how many metres of the level have anything but floor.
const landscapeWidth = 60

// landscape is the simulated state of the system that disturbs the level.
type landscape struct {
	Tiles, Things, Joints []archetype.Entity
	Wall, Raft, Hill      archetype.Entity // a static and a dynamic body of many colliders, and a chain
}

// landscapeCollider returns a small collider, usually solid.
func landscapeCollider(random *rand.Rand) Collider {
	size := 0.25 + random.Float32()/4
	shapes := []Shape{Circle(size), Box(2*size, 0.8), Box(0.8, 2*size)}
	return Collider{
		Shape:       shapes[random.IntN(3)],
		Friction:    0.3 + random.Float32()/2,
		Restitution: float32(random.IntN(5)/4) / 2,
		Sensor:      random.IntN(12) == 0,
		OneWay:      random.IntN(12) == 0,
	}
}

func spawnThing(spawn func(...any) archetype.Entity, x, y float32, body Body, c Collider) archetype.Entity {
	return spawn(engine.Position{X: x, Y: y}, engine.Rotation{}, engine.Velocity{}, engine.Spin{}, body, c)
}

// buildLandscape fills an app that has physics. The level has that many tiles.
func buildLandscape(app *engine.App, seed uint64, tiles int) {
	random := rand.New(rand.NewPCG(seed, 1))
	w := app.Sim()
	l := engine.Resource[landscape](w)
	fixed := Body{Type: Static}
	tile := Collider{Shape: Box(1, 1), Friction: 0.6}
	for i := range tiles {
		x, y := float32(i%landscapeWidth), -0.5-float32(i/landscapeWidth)
		if seed%2 == 0 {
			l.Tiles = append(l.Tiles, w.Spawn(engine.Position{X: x, Y: y}, fixed, tile))
		} else { // in the same table as what moves
			l.Tiles = append(l.Tiles, spawnThing(w.Spawn, x, y, fixed, tile))
		}
	}
	for i := range 70 {
		x := 2 + float32(i/3)*2.2 + random.Float32()*1.2
		body := Body{FixedRotation: random.IntN(4) == 0, LinearDamping: 0.5, AngularDamping: 3}
		l.Things = append(l.Things, spawnThing(w.Spawn, x, 0.5+float32(i%3), body, landscapeCollider(random)))
	}

	var bricks, logs ExtraColliders
	for i := range 60 {
		brick := landscapeCollider(random)
		brick.Offset = engine.Vec2{X: float32(i % 30), Y: float32(i/30) * 2}
		bricks = append(bricks, brick)
	}
	for i := range 5 {
		logs = append(logs, Collider{Shape: Box(0.5, 0.3), Offset: engine.Vec2{X: float32(i) / 2}, Friction: 0.5})
	}
	logs = append(logs, Collider{Shape: Chain(engine.Vec2{Y: 0.4}, engine.Vec2{X: 1, Y: 3}, engine.Vec2{X: 2, Y: 0.4})})
	l.Wall = w.Spawn(engine.Position{X: 10, Y: 3.5}, fixed, bricks)
	l.Raft = w.Spawn(engine.Position{X: 20, Y: 6.5}, engine.Rotation{}, Body{}, logs)
	hill := Chain(engine.Vec2{X: -1, Y: 9}, engine.Vec2{}, engine.Vec2{X: 2, Y: 0.2}, engine.Vec2{X: 4})
	l.Hill = w.Spawn(engine.Position{}, fixed, Collider{Shape: hill, Friction: 0.5})
	l.Things = append(l.Things, l.Wall, l.Raft)
	app.Add(engine.Update, disturbLandscape, engine.WhilePaused())
}

// disturbLandscape is a system that makes a random change now and then.
func disturbLandscape(s *engine.System) func() {
	random := s.Rand()
	l := engine.Resource[landscape](s)
	settings := engine.Resource[Settings](s)
	pause := engine.PauseOf(s)
	forces := ForcesOf(s)
	spawn := archetype.NewSpawner(s).Spawn
	bodies := archetype.Of[Body](s)
	colliders := archetype.Of[Collider](s)
	extras := archetype.Of[ExtraColliders](s)
	positions := archetype.Of[engine.Position](s)
	velocities := archetype.Of[engine.Velocity](s)

	anyOf := func(list []archetype.Entity) archetype.Entity { return list[random.IntN(len(list))] }
	place := func() engine.Position {
		return engine.Position{X: landscapeWidth * random.Float32(), Y: 0.5 + 6*random.Float32()}
	}
	launch := func(body Body, speed float32) {
		at := place()
		velocity := engine.Velocity{X: speed * (2*random.Float32() - 1), Y: -speed * random.Float32()}
		l.Things = append(l.Things, spawn(at, engine.Rotation{}, velocity, engine.Spin{}, body, landscapeCollider(random)))
	}
	editExtras := func(list *ExtraColliders) {
		if list == nil || len(*list) < 3 {
			return
		}
		i := random.IntN(len(*list))
		c := landscapeCollider(random)
		c.Offset = (*list)[i].Offset
		switch random.IntN(5) {
		case 0:
			*list = slices.Delete(*list, i, i+1)
		case 1:
			c.Offset.Y++
			*list = append(*list, c)
		case 2:
			(*list)[i].Friction = c.Friction
		default:
			(*list)[i] = c
		}
	}
	join := func(a, b archetype.Entity) {
		from, _ := positions.Value(a)
		to, _ := positions.Value(b)
		apart := to.Vec().Sub(from.Vec())
		joints := []any{
			RopeJoint{A: a, B: b, Length: 1 + apart.Len()},
			RevoluteJoint{A: a, B: b, AnchorA: apart, Collide: random.IntN(2) == 0},
			RevoluteJoint{A: a, B: b, AnchorA: apart, Motor: Motor{Speed: 0.01, MaxForce: 1}},
		}
		if a != b && apart.Len() < 100 {
			l.Joints = append(l.Joints, spawn(joints[random.IntN(len(joints))]))
		}
	}
	changeSettings := func() {
		settings.NoContinuous = random.IntN(3) == 0
		settings.NoSleep = random.IntN(12) == 0
		if random.IntN(8) == 0 {
			settings.Gravity.Y = -9 - random.Float32()
		}
		if random.IntN(20) == 0 {
			settings.UnitsPerMetre = 1 + random.Float32()/10
		}
	}

	change := func() {
		i := random.IntN(len(l.Things) - 1)
		e := l.Things[i]
		if random.IntN(3) == 0 {
			e = anyOf(l.Tiles[:landscapeWidth])
		}
		switch random.IntN(20) {
		case 0:
			s.Despawn(e)
		case 1:
			launch(Body{LinearDamping: 1, AngularDamping: 3}, 30)
		case 2, 3:
			launch(Body{Bullet: true, LinearDamping: 1, AngularDamping: 3}, 90)
		case 4:
			launch(Body{Type: Kinematic}, float32(random.IntN(3)))
		case 5:
			launch(Body{Type: Static}, 1)
		case 6:
			positions.Set(e, place())
		case 7:
			velocities.Set(e, engine.Velocity{X: 10*random.Float32() - 5})
		case 8:
			forces.ApplyForce(e, engine.Vec2{X: 90, Y: 50})
		case 9:
			bodies.Set(e, Body{Type: BodyType(random.IntN(3)), DropThrough: random.IntN(4) == 0, AngularDamping: 3})
		case 10:
			colliders.Set(e, landscapeCollider(random))
		case 11:
			s.Disable(e)
			s.Enable(anyOf(l.Things))
		case 12:
			colliders.Disable(e)
			colliders.Enable(anyOf(l.Things))
		case 13, 14:
			editExtras(extras.Get(l.Wall))
		case 15:
			editExtras(extras.Get(l.Raft))
		case 16:
			hill, _ := colliders.Value(l.Hill) // a copy, so that only what the Path points to is written
			hill.Shape.Path[2].Y = random.Float32()
		case 17:
			join(e, l.Things[i+1])
		case 18:
			if len(l.Joints) > 0 {
				s.Despawn(anyOf(l.Joints))
			}
		case 19:
			changeSettings()
		}
	}
	return func() {
		pause.Turn(random.IntN(40) == 0 || pause.On() && random.IntN(3) > 0)
		if s.Ticks()%150 < 60 || random.IntN(3) > 0 { // things come to rest in the gaps
			return
		}
		for range 1 + random.IntN(3) {
			change()
		}
	}
}

// tour plays a landscape in two apps, in turn. It keeps a ring of snapshots, and now and then goes back to one of them: in
// place, in the other app, or through a file.
type tour struct {
	random *rand.Rand
	apps   [2]*engine.App // the first is being played
	ring   [5]engine.Snapshot
	taken  int
}

func newTour(seed uint64, tiles int) *tour {
	t := &tour{random: rand.New(rand.NewPCG(seed, 2))}
	for i := range t.apps {
		t.apps[i] = engine.New(engine.Options{Seed: seed, Workers: 1})
		Install(t.apps[i], Settings{Gravity: engine.Vec2{Y: -10}})
		buildLandscape(t.apps[i], seed, tiles)
	}
	return t
}

// advance plays one tick, and may then edit the level, take a snapshot and restore one.
func (t *tour) advance() error {
	app := t.apps[0]
	if err := app.Tick(); err != nil {
		return err
	}
	if t.random.IntN(40) == 0 {
		tiles := engine.Resource[landscape](app.Sim()).Tiles
		if p := archetype.Of[engine.Position](app.Sim()).Get(tiles[t.random.IntN(len(tiles))]); p != nil {
			p.Y -= 0.3
		}
	}
	if t.random.IntN(3) == 0 {
		if err := t.ring[t.taken%len(t.ring)].Take(app); err != nil {
			return err
		}
		t.taken++
	}
	if t.taken == 0 || t.random.IntN(25) > 0 {
		return nil
	}

	snap := &t.ring[t.random.IntN(min(t.taken, len(t.ring)))]
	switch t.random.IntN(8) {
	case 0, 1:
		t.apps[0], t.apps[1] = t.apps[1], t.apps[0]
	case 2:
		data, err := snap.Encode()
		if err != nil {
			return err
		}
		if _, err := snap.Decode(app, data); err != nil {
			return err
		}
	}
	return snap.Restore(t.apps[0])
}

// tourDigest returns a digest of the app's hash after every few moves of a tour.
func tourDigest(seed uint64, tiles, moves, every int) (string, error) {
	t := newTour(seed, tiles)
	digest := fnv.New64a()
	for move := 1; move <= moves; move++ {
		if err := t.advance(); err != nil {
			return "", err
		}
		if move%every == 0 {
			hash, err := t.apps[0].Hash()
			if err != nil {
				return "", err
			}
			digest.Write([]byte(hash.String()))
		}
	}
	return strconv.FormatUint(digest.Sum64(), 16), nil
}
