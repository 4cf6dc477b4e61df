package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// colonnade is written as a game would be, with kept queries, handles and typed
// spawners. Every call that takes an entity checks that it is alive.
func colonnade() implementation {
	return implementation{name: colonnadeName, pairs: newColonnadePairs, wide: newColonnadeWide, particles: newColonnadeParticles}
}

type colonnadePairs struct {
	handles[archetype.Entity]
	world      *archetype.World
	spawner    *archetype.Spawner2[position, velocity]
	query      *archetype.Query2[position, velocity]
	positions  archetype.Handle[position]
	velocities archetype.Handle[velocity]
}

func newColonnadePairs(n int) pairWorld {
	world := archetype.NewWorld()
	return &colonnadePairs{
		handles:    makeHandles[archetype.Entity](n),
		world:      world,
		spawner:    archetype.NewSpawner2[position, velocity](world),
		query:      archetype.NewQuery2[position, velocity](world, archetype.Read[velocity]()),
		positions:  archetype.Of[position](world),
		velocities: archetype.Of[velocity](world),
	}
}

func (w *colonnadePairs) spawn() {
	for i := range w.entities {
		w.entities[i] = w.spawner.Spawn(positionOf(i), velocityOf(i))
	}
}

func (w *colonnadePairs) despawn() {
	for _, e := range w.entities {
		w.world.Despawn(e)
	}
}

func (w *colonnadePairs) add() {
	for i, e := range w.entities {
		w.velocities.Set(e, velocityOf(i))
	}
}

func (w *colonnadePairs) remove() {
	for _, e := range w.entities {
		w.velocities.Remove(e)
	}
}

func (w *colonnadePairs) lookUp() (sum uint64) {
	positions := w.positions
	for _, e := range w.entities {
		p, _ := positions.Value(e)
		sum += p.bits()
	}
	return sum
}

func (w *colonnadePairs) iterate() {
	for p, v := range w.query.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *colonnadePairs) iterateChunks() {
	for chunk := range w.query.Chunks() {
		moveColumns(chunk.Columns())
	}
}

func (w *colonnadePairs) checksum() (sum checksum) {
	for p, v := range w.query.All() {
		sum += hashPair(p, v)
	}
	return sum
}

type colonnadeWide struct {
	query *archetype.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func newColonnadeWide(n int) wideWorld {
	world := archetype.NewWorld()
	spawner := archetype.NewSpawner8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](world)
	for i := range n {
		spawner.Spawn(wideOf(i))
	}
	return &colonnadeWide{archetype.NewQuery8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](world,
		archetype.Read[velocity](), archetype.Read[third](), archetype.Read[fourth](), archetype.Read[fifth](),
		archetype.Read[sixth](), archetype.Read[seventh](), archetype.Read[eighth]())}
}

func (w *colonnadeWide) iterate() {
	for row := range w.query.Rows() {
		p, v, c, d, e, f, g, h := row.Get()
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *colonnadeWide) checksum() (sum checksum) {
	for row := range w.query.Rows() {
		p, v, _, _, _, _, _, _ := row.Get()
		sum += hashPair(p, v)
	}
	return sum
}

type colonnadeParticles struct {
	query *archetype.Query2[position32, velocity32]
}

func newColonnadeParticles(n int) particleWorld {
	world := archetype.NewWorld()
	spawner := archetype.NewSpawner2[position32, velocity32](world)
	for i := range n {
		spawner.Spawn(particleOf(i))
	}
	return &colonnadeParticles{archetype.NewQuery2[position32, velocity32](world, archetype.Read[velocity32]())}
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
