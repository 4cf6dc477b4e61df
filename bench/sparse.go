package main

import (
	"github.com/colonnade-engine/colonnade/storage/simd"
	"github.com/colonnade-engine/colonnade/storage/sparse"
)

// sparseSets is the benchmark's implementation for storage/sparse, which keeps each component type in
// a sparse set of its own. A group keeps several sets in the same order, so that a loop over them
// needs no look-ups. The world is set up for each workload as its user would:
//
//   - In the iterate workloads, integrate and frame, a group owns the loop's components. The
//     frame workload pays for keeping that group up to date.
//   - despawn-batch has a group too, which saves finding the entities that match.
//   - The status workloads have none. A query walks the status's small set, which costs less
//     than the swaps that keep a group in order.
//   - Everywhere else there is no group, since it would gain nothing or slow changes down.
//
// A set can belong to only one group, so a game cannot give every loop one: this is the best case.
// A spawner takes at most eight components, so spawn-wide sets the last two, which moves nothing.
// Like package archetype, sparse checks that an entity is alive, and integrates with SIMD.
func sparseSets() implementation {
	return implementation{name: sparseName, open: openSparse, particles: newSparseParticles}
}

// sparseWorld implements world with package sparse. That interface says what each method does.
type sparseWorld struct {
	entityList[sparse.Entity]
	world      *sparse.World
	spawner    *sparse.Spawner2[position, velocity]
	eight      *sparse.Spawner8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
	boxed      *boxedValues[any]
	positions  sparse.Handle[position]
	velocities sparse.Handle[velocity]
	thirds     sparse.Handle[third]
	ninths     sparse.Handle[ninth]
	tenths     sparse.Handle[tenth]
	placed     *sparse.Query1[position] // every entity, with or without a velocity
	movers     *sparse.Query2[position, velocity]
	all        sparse.Query // what despawnBatch despawns: the field two if that is set, or else movers
	two        *sparse.Group2[position, velocity]
	four       *sparse.Group4[position, velocity, third, fourth]
	wide       *sparse.Group8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func openSparse(p plan) world {
	store := sparse.NewWorld()
	w := &sparseWorld{entityList: makeEntityList[sparse.Entity](p.n), world: store, spawner: sparse.NewSpawner2[position, velocity](store)}
	if p.spawnOnly { // opening is timed, so make only what spawn needs
		return w
	}

	if p.components == firstEight || p.components == firstTen {
		w.eight = sparse.NewSpawner8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](store)
	}
	if p.components == firstTen {
		w.ninths = sparse.Of[ninth](store)
		w.tenths = sparse.Of[tenth](store)
	}

	w.positions = sparse.Of[position](store)
	w.velocities = sparse.Of[velocity](store)
	w.thirds = sparse.Of[third](store)
	w.placed = sparse.NewQuery1[position](store)
	w.movers = sparse.NewQuery2[position, velocity](store)

	w.all = w.movers
	if p.status {
		return w
	}
	switch p.loop { // the components that the workload will loop over, if any
	case firstTwo:
		w.two = sparse.NewGroup2[position, velocity](store)
		w.all = w.two
	case firstFour:
		w.four = sparse.NewGroup4[position, velocity, third, fourth](store)
	case firstEight:
		w.wide = sparse.NewGroup8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](store)
	}
	return w
}

func (w *sparseWorld) spawn() {
	for i := range w.entities {
		w.entities[i] = w.spawner.Spawn(positionOf(i), velocityOf(i))
	}
}

func (w *sparseWorld) spawnEight() {
	for i := range w.entities {
		w.entities[i] = w.eight.Spawn(positionOf(i), velocityOf(i), thirdOf(i), fourthOf(i), fifthOf(i), sixthOf(i), seventhOf(i), eighthOf(i))
	}
}

func (w *sparseWorld) spawnBoxed() {
	if w.boxed == nil {
		w.boxed = newBoxedValues(boxValue)
	}
	for i := range w.entities {
		w.entities[i] = w.world.Spawn(w.boxed.of(i)...)
	}
}

func (w *sparseWorld) spawnWide() {
	for i := range w.entities {
		e := w.eight.Spawn(positionOf(i), velocityOf(i), thirdOf(i), fourthOf(i), fifthOf(i), sixthOf(i), seventhOf(i), eighthOf(i))
		w.ninths.Set(e, ninthOf(i))
		w.tenths.Set(e, tenthOf(i))
		w.entities[i] = e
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

func (w *sparseWorld) steer(seekers []seeker) {
	positions := w.positions
	for i, e := range w.entities {
		p, _ := positions.Value(e)
		seekers[i].turnTowards(p)
	}
}

func (w *sparseWorld) spawnBatch() {
	w.spawner.SpawnMany(len(w.entities), func(first int, entities []sparse.Entity, ps []position, vs []velocity) {
		copy(w.entities[first:], entities)
		fillColumns(first, ps, vs)
	})
}

func (w *sparseWorld) spawnWideBatch() {
	w.eight.SpawnMany(len(w.entities), func(first int, entities []sparse.Entity,
		ps []position, vs []velocity, cs []third, ds []fourth, es []fifth, fs []sixth, gs []seventh, hs []eighth,
	) {
		copy(w.entities[first:], entities)
		for row := range entities {
			i := first + row
			ps[row] = positionOf(i)
			vs[row] = velocityOf(i)
			cs[row] = thirdOf(i)
			ds[row] = fourthOf(i)
			es[row] = fifthOf(i)
			fs[row] = sixthOf(i)
			gs[row] = seventhOf(i)
			hs[row] = eighthOf(i)
		}
	})
	for i, e := range w.entities {
		w.ninths.Set(e, ninthOf(i))
		w.tenths.Set(e, tenthOf(i))
	}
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

func (w *sparseWorld) statusOn() {
	for _, e := range w.entities {
		w.velocities.Set(e, sharedVelocity())
	}
}

func (w *sparseWorld) statusLoop() {
	for p, v := range w.movers.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *sparseWorld) statusOff() { w.remove() }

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

// A sparseType does the untimed work for one component type.
type sparseType[T component] struct{}

// sparseComponents lets untimed code choose a component type by its componentIndex.
var sparseComponents = [componentCount]interface {
	visit(*sparse.World, func(position, vector))
}{
	sparseType[position]{}, sparseType[velocity]{}, sparseType[third]{}, sparseType[fourth]{},
	sparseType[fifth]{}, sparseType[sixth]{}, sparseType[seventh]{}, sparseType[eighth]{},
	sparseType[ninth]{}, sparseType[tenth]{}, sparseType[eleventh]{}, sparseType[twelfth]{},
}

func (sparseType[T]) visit(store *sparse.World, fn func(position, vector)) {
	values := sparse.Of[T](store)
	for row := range sparse.NewQuery1[position](store).Rows() {
		if v, ok := values.Value(row.Entity()); ok {
			fn(*row.Get(), vector(v))
		}
	}
}

func (w *sparseWorld) create(i int, with componentSet) {
	values := make([]any, 0, componentCount)
	for c := range with.all() {
		values = append(values, boxValue(c, valueOf(c, i)))
	}
	w.keep(i, w.world.Spawn(values...))
}

func (w *sparseWorld) visit(c componentIndex, fn func(position, vector)) {
	sparseComponents[c].visit(w.world, fn)
}

// sparseParticles implements particleWorld.
type sparseParticles struct {
	group *sparse.Group2[position32, velocity32]
}

func newSparseParticles(n int) particleWorld {
	store := sparse.NewWorld()
	spawner := sparse.NewSpawner2[position32, velocity32](store)
	for i := range n {
		spawner.Spawn(particleOf(i))
	}
	return &sparseParticles{sparse.NewGroup2[position32, velocity32](store)}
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
