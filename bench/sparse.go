package main

import (
	"github.com/colonnade-engine/colonnade/storage/simd"
	"github.com/colonnade-engine/colonnade/storage/sparse"
)

// sparseSets is storage/sparse, set up for each workload as its user would:
//
//   - Where there is a loop, which is in every iterate workload, integrate and frame, an
//     owning group has the loop's components. The frame pays for keeping it up.
//   - So it does in despawn-batch, where a group saves finding the matches.
//   - Everywhere else there is no group, since it would gain nothing or slow changes down.
//
// A set has one owner, so a game cannot give every loop a group: these are its best loops.
// Like Colonnade, it checks that an entity is alive, and integrates with the kernel.
func sparseSets() implementation {
	return implementation{name: sparseName, open: openSparse, particles: newSparseParticles}
}

type sparseWorld struct {
	handles[sparse.Entity]
	world      *sparse.World
	spawner    *sparse.Spawner2[position, velocity]
	positions  sparse.Handle[position]
	velocities sparse.Handle[velocity]
	thirds     sparse.Handle[third]
	placed     *sparse.Query1[position]
	movers     *sparse.Query2[position, velocity]
	all        sparse.Query // movers, or the group if there is one
	two        *sparse.Group2[position, velocity]
	four       *sparse.Group4[position, velocity, third, fourth]
	wide       *sparse.Group8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func openSparse(p plan) world {
	in := sparse.NewWorld()
	w := &sparseWorld{handles: makeHandles[sparse.Entity](p.n), world: in, spawner: sparse.NewSpawner2[position, velocity](in)}
	if p.spawnOnly {
		return w
	}
	w.positions, w.velocities, w.thirds = sparse.Of[position](in), sparse.Of[velocity](in), sparse.Of[third](in)
	w.placed, w.movers = sparse.NewQuery1[position](in), sparse.NewQuery2[position, velocity](in)
	w.all = w.movers
	switch p.loop {
	case firstTwo:
		w.two = sparse.NewGroup2[position, velocity](in)
		w.all = w.two
	case firstFour:
		w.four = sparse.NewGroup4[position, velocity, third, fourth](in)
	case firstEight:
		w.wide = sparse.NewGroup8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](in)
	}
	return w
}

func (w *sparseWorld) spawn() {
	for i := range w.entities {
		w.entities[i] = w.spawner.Spawn(positionOf(i), velocityOf(i))
	}
}

func (w *sparseWorld) despawn() {
	for _, e := range w.entities {
		w.world.Despawn(e)
	}
}

func (w *sparseWorld) add() {
	for i, e := range w.entities {
		w.velocities.Set(e, velocityOf(i))
	}
}

func (w *sparseWorld) remove() {
	for _, e := range w.entities {
		w.velocities.Remove(e)
	}
}

func (w *sparseWorld) read() (sum uint64) {
	positions := w.positions
	for _, e := range w.entities {
		p, _ := positions.Value(e)
		sum += p.bits()
	}
	return sum
}

func (w *sparseWorld) write() {
	positions := w.positions
	for _, e := range w.entities {
		positions.Get(e).X++
	}
}

func (w *sparseWorld) spawnBatch() {
	w.spawner.SpawnMany(len(w.entities), func(first int, entities []sparse.Entity, ps []position, vs []velocity) {
		copy(w.entities[first:], entities)
		fillColumns(first, ps, vs)
	})
}

func (w *sparseWorld) despawnBatch() { w.world.DespawnAll(w.all) }
func (w *sparseWorld) addBatch()     { w.velocities.SetAll(w.placed, sharedVelocity()) }
func (w *sparseWorld) removeBatch()  { w.velocities.RemoveAll(w.movers) }

func (w *sparseWorld) iterate() {
	for p, v := range w.two.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *sparseWorld) iterateChunks() { moveColumns(w.two.Columns()) }

func (w *sparseWorld) iterateFour() {
	for row := range w.four.Rows() {
		p, v, c, d := row.Get()
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *sparseWorld) iterateWide() {
	for row := range w.wide.Rows() {
		p, v, c, d, e, f, g, h := row.Get()
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *sparseWorld) frame(changes []change) {
	w.iterateChunks()
	for _, c := range changes {
		w.world.Despawn(w.entities[c.dies])
		w.entities[c.dies] = w.spawner.Spawn(positionOf(c.dies), velocityOf(c.dies))
		w.thirds.Set(w.entities[c.gains], thirdOf(c.gains))
		w.thirds.Remove(w.entities[c.loses])
		w.swap(c.gains, c.loses)
	}
}

// A sparsePart does the untimed work for one component type.
type sparsePart[T component] struct{}

var sparseParts = [partCount]interface {
	box(vector) any
	visit(*sparse.World, func(position, vector))
}{
	sparsePart[position]{}, sparsePart[velocity]{}, sparsePart[third]{}, sparsePart[fourth]{},
	sparsePart[fifth]{}, sparsePart[sixth]{}, sparsePart[seventh]{}, sparsePart[eighth]{},
	sparsePart[ninth]{}, sparsePart[tenth]{}, sparsePart[eleventh]{}, sparsePart[twelfth]{},
}

func (sparsePart[T]) box(v vector) any { return T(v) }

func (sparsePart[T]) visit(in *sparse.World, fn func(position, vector)) {
	values := sparse.Of[T](in)
	for row := range sparse.NewQuery1[position](in).Rows() {
		if v, ok := values.Value(row.Entity()); ok {
			fn(*row.Get(), vector(v))
		}
	}
}

func (w *sparseWorld) create(i int, with parts) {
	values := make([]any, 0, partCount)
	for c := range with.all() {
		values = append(values, sparseParts[c].box(valueOf(c, i)))
	}
	w.keep(i, w.world.Spawn(values...))
}

func (w *sparseWorld) visit(c part, fn func(position, vector)) {
	sparseParts[c].visit(w.world, fn)
}

type sparseParticles struct {
	group *sparse.Group2[position32, velocity32]
}

func newSparseParticles(n int) particleWorld {
	in := sparse.NewWorld()
	spawner := sparse.NewSpawner2[position32, velocity32](in)
	for i := range n {
		spawner.Spawn(particleOf(i))
	}
	return &sparseParticles{sparse.NewGroup2[position32, velocity32](in)}
}

func (w *sparseParticles) integrate(dt float32) {
	ps, vs := w.group.Columns()
	simd.AddScaled(simd.Floats(ps), simd.Floats(vs), dt)
}

func (w *sparseParticles) checksum() (sum checksum) {
	for p, v := range w.group.All() {
		sum += hashParticle(p, v)
	}
	return sum
}
