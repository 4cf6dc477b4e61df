package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// colonnade is written as a game would be, with kept queries, handles and typed
// spawners. Every call that takes an entity checks that it is alive. It has no way to be
// told its capacity.
func colonnade() implementation {
	return implementation{name: colonnadeName, open: openColonnade, particles: newColonnadeParticles}
}

type colonnadeWorld struct {
	handles[archetype.Entity]
	world      *archetype.World
	spawner    *archetype.Spawner2[position, velocity]
	positions  archetype.Handle[position]
	velocities archetype.Handle[velocity]
	thirds     archetype.Handle[third]
	placed     *archetype.Query1[position]
	movers     *archetype.Query2[position, velocity]
	four       *archetype.Query4[position, velocity, third, fourth]
	wide       *archetype.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func openColonnade(p plan) world {
	in := archetype.NewWorld()
	w := &colonnadeWorld{handles: makeHandles[archetype.Entity](p.n), world: in, spawner: archetype.NewSpawner2[position, velocity](in)}
	if p.spawnOnly {
		return w
	}
	w.positions, w.velocities, w.thirds = archetype.Of[position](in), archetype.Of[velocity](in), archetype.Of[third](in)
	reads := []archetype.Term{
		archetype.Read[velocity](), archetype.Read[third](), archetype.Read[fourth](), archetype.Read[fifth](),
		archetype.Read[sixth](), archetype.Read[seventh](), archetype.Read[eighth](),
	}
	w.placed = archetype.NewQuery1[position](in)
	w.movers = archetype.NewQuery2[position, velocity](in, reads[:1]...)
	w.four = archetype.NewQuery4[position, velocity, third, fourth](in, reads[:3]...)
	w.wide = archetype.NewQuery8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](in, reads...)
	return w
}

func (w *colonnadeWorld) spawn() {
	for i := range w.entities {
		w.entities[i] = w.spawner.Spawn(positionOf(i), velocityOf(i))
	}
}

func (w *colonnadeWorld) despawn() {
	for _, e := range w.entities {
		w.world.Despawn(e)
	}
}

func (w *colonnadeWorld) add() {
	for i, e := range w.entities {
		w.velocities.Set(e, velocityOf(i))
	}
}

func (w *colonnadeWorld) remove() {
	for _, e := range w.entities {
		w.velocities.Remove(e)
	}
}

func (w *colonnadeWorld) read() (sum uint64) {
	positions := w.positions
	for _, e := range w.entities {
		p, _ := positions.Value(e)
		sum += p.bits()
	}
	return sum
}

func (w *colonnadeWorld) write() {
	positions := w.positions
	for _, e := range w.entities {
		positions.Get(e).X++
	}
}

func (w *colonnadeWorld) spawnBatch() {
	w.spawner.SpawnMany(len(w.entities), func(first int, entities []archetype.Entity, ps []position, vs []velocity) {
		copy(w.entities[first:], entities)
		fillColumns(first, ps, vs)
	})
}

func (w *colonnadeWorld) despawnBatch() { w.world.DespawnAll(w.movers) }
func (w *colonnadeWorld) addBatch()     { w.velocities.SetAll(w.placed, sharedVelocity()) }
func (w *colonnadeWorld) removeBatch()  { w.velocities.RemoveAll(w.movers) }

func (w *colonnadeWorld) iterate() {
	for p, v := range w.movers.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *colonnadeWorld) iterateChunks() {
	for chunk := range w.movers.Chunks() {
		moveColumns(chunk.Columns())
	}
}

func (w *colonnadeWorld) iterateFour() {
	for row := range w.four.Rows() {
		p, v, c, d := row.Get()
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *colonnadeWorld) iterateWide() {
	for row := range w.wide.Rows() {
		p, v, c, d, e, f, g, h := row.Get()
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *colonnadeWorld) frame(changes []change) {
	w.iterate()
	for _, c := range changes {
		w.world.Despawn(w.entities[c.dies])
		w.entities[c.dies] = w.spawner.Spawn(positionOf(c.dies), velocityOf(c.dies))
		w.thirds.Set(w.entities[c.gains], thirdOf(c.gains))
		w.thirds.Remove(w.entities[c.loses])
		w.swap(c.gains, c.loses)
	}
}

// A colonnadePart does the untimed work for one component type.
type colonnadePart[T component] struct{}

var colonnadeParts = [partCount]interface {
	box(vector) any
	visit(*archetype.World, func(position, vector))
}{
	colonnadePart[position]{}, colonnadePart[velocity]{}, colonnadePart[third]{}, colonnadePart[fourth]{},
	colonnadePart[fifth]{}, colonnadePart[sixth]{}, colonnadePart[seventh]{}, colonnadePart[eighth]{},
	colonnadePart[ninth]{}, colonnadePart[tenth]{}, colonnadePart[eleventh]{}, colonnadePart[twelfth]{},
}

func (colonnadePart[T]) box(v vector) any { return T(v) }

func (colonnadePart[T]) visit(in *archetype.World, fn func(position, vector)) {
	values := archetype.ReadOf[T](in)
	for row := range archetype.NewQuery1[position](in).Rows() {
		if v, ok := values.Value(row.Entity()); ok {
			fn(*row.Get(), vector(v))
		}
	}
}

func (w *colonnadeWorld) create(i int, with parts) {
	values := make([]any, 0, partCount)
	for c := range with.all() {
		values = append(values, colonnadeParts[c].box(valueOf(c, i)))
	}
	w.keep(i, w.world.Spawn(values...))
}

func (w *colonnadeWorld) visit(c part, fn func(position, vector)) {
	colonnadeParts[c].visit(w.world, fn)
}

type colonnadeParticles struct {
	query *archetype.Query2[position32, velocity32]
}

func newColonnadeParticles(n int) particleWorld {
	in := archetype.NewWorld()
	spawner := archetype.NewSpawner2[position32, velocity32](in)
	for i := range n {
		spawner.Spawn(particleOf(i))
	}
	return &colonnadeParticles{archetype.NewQuery2[position32, velocity32](in, archetype.Read[velocity32]())}
}

func (w *colonnadeParticles) integrate(dt float32) {
	for chunk := range w.query.Chunks() {
		ps, vs := chunk.Columns()
		simd.AddScaled(simd.Floats(ps), simd.Floats(vs), dt)
	}
}

func (w *colonnadeParticles) checksum() (sum checksum) {
	for p, v := range w.query.All() {
		sum += hashParticle(p, v)
	}
	return sum
}
