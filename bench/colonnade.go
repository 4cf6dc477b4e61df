package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// colonnade is the benchmark's implementation for Colonnade itself. It uses package archetype as a
// game would: it keeps its queries, component handles and typed spawners. Every call that takes
// an entity checks that the entity is alive. A world has no way to be told its capacity.
//
// A status is switched with Enable and Disable, so every entity keeps its value and no row moves.
func colonnade() implementation {
	return implementation{name: colonnadeName, open: openColonnade, particles: newColonnadeParticles}
}

// colonnadeWorld implements world with package archetype. That interface says what each method does.
type colonnadeWorld struct {
	entityList[archetype.Entity]
	world      *archetype.World
	spawner    *archetype.Spawner2[position, velocity]
	eight      *archetype.Spawner8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
	ten        *archetype.StructSpawner[wideEntity]
	boxed      *boxedValues[any]
	positions  archetype.Handle[position]
	velocities archetype.Handle[velocity]
	thirds     archetype.Handle[third]
	placed     *archetype.Query1[position] // every entity, with or without a velocity
	movers     *archetype.Query2[position, velocity]
	four       *archetype.Query4[position, velocity, third, fourth]
	wide       *archetype.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]

	systemVelocities archetype.Handle[velocity] // made in a stage, as a system's handle is
	status           bool                       // every entity keeps a velocity, which is disabled while the status is off
}

func openColonnade(p plan) world {
	store := archetype.NewWorld()
	w := &colonnadeWorld{entityList: makeEntityList[archetype.Entity](p.n), world: store, spawner: archetype.NewSpawner2[position, velocity](store)}
	if p.spawnOnly { // opening is timed, so make only what spawn needs
		return w
	}

	switch p.components {
	case firstEight:
		w.eight = archetype.NewSpawner8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](store)
	case firstTen:
		w.ten = archetype.NewStructSpawner[wideEntity](store)
	}

	w.positions = archetype.Of[position](store)
	w.velocities = archetype.Of[velocity](store)
	w.thirds = archetype.Of[third](store)
	w.status = p.status

	// The loops write the position, and only read the other components.
	reads := []archetype.Term{
		archetype.Read[velocity](), archetype.Read[third](), archetype.Read[fourth](), archetype.Read[fifth](),
		archetype.Read[sixth](), archetype.Read[seventh](), archetype.Read[eighth](),
	}
	w.placed = archetype.NewQuery1[position](store)
	w.movers = archetype.NewQuery2[position, velocity](store, reads[:1]...)
	w.four = archetype.NewQuery4[position, velocity, third, fourth](store, reads[:3]...)
	w.wide = archetype.NewQuery8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](store, reads...)
	if p.system {
		w.systemVelocities = archetype.Of[velocity](archetype.NewStage(store, "system", "the system"))
	}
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

// addQueued and removeQueued work as the engine runs a system: its handle belongs to a stage, and
// the end of Defer is the flush.

func (w *colonnadeWorld) addQueued()    { w.world.Defer(w.queueAdds) }
func (w *colonnadeWorld) removeQueued() { w.world.Defer(w.queueRemoves) }

func (w *colonnadeWorld) queueAdds() {
	for i, e := range w.entities {
		w.systemVelocities.Set(e, velocityOf(i))
	}
}

func (w *colonnadeWorld) queueRemoves() {
	for _, e := range w.entities {
		w.systemVelocities.Remove(e)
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

func (w *colonnadeWorld) steer(seekers []seeker) {
	for i, p := range w.positions.Values(w.entities) {
		seekers[i].turnTowards(p)
	}
}

func (w *colonnadeWorld) steerOneByOne(seekers []seeker) {
	positions := w.positions
	for i, e := range w.entities {
		p, _ := positions.Value(e)
		seekers[i].turnTowards(p)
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
		moveColumns(chunk.Columns()) // position += velocity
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

func (w *colonnadeWorld) statusOn() {
	for _, e := range w.entities {
		w.velocities.Enable(e)
	}
}

func (w *colonnadeWorld) statusLoop() { w.iterate() }

func (w *colonnadeWorld) statusOff() {
	for _, e := range w.entities {
		w.velocities.Disable(e)
	}
}

func (w *colonnadeWorld) setKey(i int, key float64) { w.positions.Get(w.entities[i]).X = key }
func (w *colonnadeWorld) sortRows()                 { w.placed.SortBy(sortKey) }

func sortKey(p *position) float64 { return p.X }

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

// A colonnadeType does the untimed work for one component type.
type colonnadeType[T component] struct{}

// colonnadeComponents lets untimed code choose a component type by its componentIndex.
var colonnadeComponents = [componentCount]interface {
	visit(*archetype.World, func(position, vector))
}{
	colonnadeType[position]{}, colonnadeType[velocity]{}, colonnadeType[third]{}, colonnadeType[fourth]{},
	colonnadeType[fifth]{}, colonnadeType[sixth]{}, colonnadeType[seventh]{}, colonnadeType[eighth]{},
	colonnadeType[ninth]{}, colonnadeType[tenth]{}, colonnadeType[eleventh]{}, colonnadeType[twelfth]{},
}

func (colonnadeType[T]) visit(store *archetype.World, fn func(position, vector)) {
	values := archetype.Of[T](store)
	for row := range archetype.NewQuery1[position](store).Rows() {
		if values.Enabled(row.Entity()) { // a disabled component counts as absent
			v, _ := values.Value(row.Entity())
			fn(*row.Get(), vector(v))
		}
	}
}

func (w *colonnadeWorld) create(i int, with componentSet) {
	values := make([]any, 0, componentCount)
	for c := range with.all() {
		values = append(values, boxValue(c, valueOf(c, i)))
	}
	if w.status {
		values = append(values, sharedVelocity())
	}

	e := w.world.Spawn(values...)
	if w.status {
		w.velocities.Disable(e)
	}
	w.keep(i, e)
}

func (w *colonnadeWorld) visit(c componentIndex, fn func(position, vector)) {
	colonnadeComponents[c].visit(w.world, fn)
}

// colonnadeParticles implements particleWorld.
type colonnadeParticles struct {
	query *archetype.Query2[position32, velocity32]
}

func newColonnadeParticles(n int) particleWorld {
	store := archetype.NewWorld()
	spawner := archetype.NewSpawner2[position32, velocity32](store)
	for i := range n {
		spawner.Spawn(particleOf(i))
	}
	return &colonnadeParticles{archetype.NewQuery2[position32, velocity32](store, archetype.Read[velocity32]())}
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
