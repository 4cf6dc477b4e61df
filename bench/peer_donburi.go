package main

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// donburiPeer is the benchmark's implementation for the ECS library Donburi, used in its fastest way:
//
//   - The query is made once, and loops range over its Iter. Donburi's Each only wraps Iter.
//   - An Entry is Donburi's handle to an entity's components. The list of entities holds
//     entries instead of IDs, which saves finding the entry for each call.
//   - A component is added empty and then written, because passing a value would allocate twice.
//
// Donburi has no loop over slices, since each component is a heap object, and CreateMany is its only
// batch call. So the workloads in substitutes run a loop per entity. The batches among them take
// a table's last row first, so that no other row has to move into the gap. Its OrderedQuery sorts a
// list of entries for one loop and leaves the rows as they are, so it does not run the sort workload.
func donburiPeer() implementation {
	return implementation{
		name: "donburi", peer: true, substitutes: []string{"iterate-chunks", "despawn-batch", "add-remove-batch"},
		open: openDonburi, particles: newDonburiParticles,
	}
}

// The library numbers component types for the whole process, so they are made once. The types third
// to twelfth only add width: like position and velocity, each is a vector of two float64s.
var (
	donburiPosition   = donburi.NewComponentType[position]()
	donburiVelocity   = donburi.NewComponentType[velocity]()
	donburiThird      = donburi.NewComponentType[third]()
	donburiFourth     = donburi.NewComponentType[fourth]()
	donburiFifth      = donburi.NewComponentType[fifth]()
	donburiSixth      = donburi.NewComponentType[sixth]()
	donburiSeventh    = donburi.NewComponentType[seventh]()
	donburiEighth     = donburi.NewComponentType[eighth]()
	donburiNinth      = donburi.NewComponentType[ninth]()
	donburiTenth      = donburi.NewComponentType[tenth]()
	donburiPosition32 = donburi.NewComponentType[position32]()
	donburiVelocity32 = donburi.NewComponentType[velocity32]()

	// By componentIndex, so donburiComponents[:2] is position and velocity.
	donburiComponents = [componentCount]donburi.IComponentType{
		donburiPosition, donburiVelocity, donburiThird, donburiFourth, donburiFifth, donburiSixth, donburiSeventh, donburiEighth,
		donburiNinth, donburiTenth, donburi.NewComponentType[eleventh](), donburi.NewComponentType[twelfth](),
	}
)

// donburiWorld implements the interface world, which says what each method does. The embedded list
// supplies the field entities, and the methods keep and swap.
type donburiWorld struct {
	entityList[*donburi.Entry]
	world donburi.World
	query *donburi.Query // over the components that the workload loops over; nil if there are none
}

// donburiTypes returns Donburi's type for each component in the set.
func donburiTypes(of componentSet) []donburi.IComponentType {
	types := make([]donburi.IComponentType, 0, componentCount)
	for c := range of.all() {
		types = append(types, donburiComponents[c])
	}
	return types
}

func openDonburi(p plan) world {
	w := &donburiWorld{entityList: makeEntityList[*donburi.Entry](p.n), world: donburi.NewWorld()}
	if p.loop != 0 {
		w.query = donburi.NewQuery(filter.Contains(donburiTypes(p.loop)...))
	}
	return w
}

// fill gives the new entity e the starting values of entity i, and keeps its entry.
func (w *donburiWorld) fill(i int, e donburi.Entity) {
	entry := w.world.Entry(e)
	*donburiPosition.Get(entry), *donburiVelocity.Get(entry) = positionOf(i), velocityOf(i)
	w.entities[i] = entry
}

func (w *donburiWorld) spawn() {
	for i := range w.entities {
		w.fill(i, w.world.Create(donburiComponents[:2]...))
	}
}

// fillEight is fill for the first eight components.
func (w *donburiWorld) fillEight(i int, e donburi.Entity) {
	w.fill(i, e)
	entry := w.entities[i]
	*donburiThird.Get(entry) = thirdOf(i)
	*donburiFourth.Get(entry) = fourthOf(i)
	*donburiFifth.Get(entry) = fifthOf(i)
	*donburiSixth.Get(entry) = sixthOf(i)
	*donburiSeventh.Get(entry) = seventhOf(i)
	*donburiEighth.Get(entry) = eighthOf(i)
}

// fillWide is fill for the first ten components.
func (w *donburiWorld) fillWide(i int, e donburi.Entity) {
	w.fillEight(i, e)
	entry := w.entities[i]
	*donburiNinth.Get(entry) = ninthOf(i)
	*donburiTenth.Get(entry) = tenthOf(i)
}

func (w *donburiWorld) spawnEight() {
	for i := range w.entities {
		w.fillEight(i, w.world.Create(donburiComponents[:8]...))
	}
}

func (w *donburiWorld) spawnWide() {
	for i := range w.entities {
		w.fillWide(i, w.world.Create(donburiComponents[:10]...))
	}
}

func (w *donburiWorld) despawn() {
	for _, entry := range w.entities {
		entry.Remove()
	}
}

func (w *donburiWorld) add() {
	for i, entry := range w.entities {
		entry.AddComponent(donburiVelocity)
		*donburiVelocity.Get(entry) = velocityOf(i)
	}
}

func (w *donburiWorld) remove() {
	for _, entry := range w.entities {
		entry.RemoveComponent(donburiVelocity)
	}
}

func (w *donburiWorld) read() (sum uint64) {
	for _, entry := range w.entities {
		sum += donburiPosition.Get(entry).bits()
	}
	return sum
}

func (w *donburiWorld) write() {
	for _, entry := range w.entities {
		donburiPosition.Get(entry).X++
	}
}

func (w *donburiWorld) steer(seekers []seeker) {
	for i, entry := range w.entities {
		seekers[i].turnTowards(*donburiPosition.Get(entry))
	}
}

func (w *donburiWorld) spawnBatch() {
	for i, e := range w.world.CreateMany(len(w.entities), donburiComponents[:2]...) {
		w.fill(i, e)
	}
}

func (w *donburiWorld) spawnWideBatch() {
	for i, e := range w.world.CreateMany(len(w.entities), donburiComponents[:10]...) {
		w.fillWide(i, e)
	}
}

func (w *donburiWorld) despawnBatch() {
	for _, entry := range slices.Backward(w.entities) {
		entry.Remove()
	}
}

func (w *donburiWorld) addBatch() {
	for _, entry := range slices.Backward(w.entities) {
		entry.AddComponent(donburiVelocity)
		*donburiVelocity.Get(entry) = sharedVelocity()
	}
}

// removeBatch goes forwards through the list. That is last row first, because addBatch reversed the rows.
func (w *donburiWorld) removeBatch() { w.remove() }

func (w *donburiWorld) iterate() {
	for entry := range w.query.Iter(w.world) {
		p, v := donburiPosition.Get(entry), donburiVelocity.Get(entry)
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *donburiWorld) iterateChunks() { w.iterate() }

func (w *donburiWorld) iterateFour() {
	for entry := range w.query.Iter(w.world) {
		p, v, c, d := donburiPosition.Get(entry), donburiVelocity.Get(entry), donburiThird.Get(entry), donburiFourth.Get(entry)
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *donburiWorld) iterateWide() {
	for entry := range w.query.Iter(w.world) {
		p, v, c, d := donburiPosition.Get(entry), donburiVelocity.Get(entry), donburiThird.Get(entry), donburiFourth.Get(entry)
		e, f, g, h := donburiFifth.Get(entry), donburiSixth.Get(entry), donburiSeventh.Get(entry), donburiEighth.Get(entry)
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *donburiWorld) statusOn() {
	for _, entry := range w.entities {
		entry.AddComponent(donburiVelocity)
		*donburiVelocity.Get(entry) = sharedVelocity()
	}
}

func (w *donburiWorld) statusLoop() { w.iterateChunks() }
func (w *donburiWorld) statusOff()  { w.remove() }

func (w *donburiWorld) frame(changes []change) {
	w.iterate()
	for _, c := range changes {
		w.entities[c.dies].Remove()
		w.fill(c.dies, w.world.Create(donburiComponents[:2]...))
		w.entities[c.gains].AddComponent(donburiThird)
		*donburiThird.Get(w.entities[c.gains]) = thirdOf(c.gains)
		w.entities[c.loses].RemoveComponent(donburiThird)
		w.swap(c.gains, c.loses)
	}
}

func (w *donburiWorld) create(i int, with componentSet) {
	entry := w.world.Entry(w.world.Create(donburiTypes(with)...))
	for c := range with.all() {
		*donburi.Get[vector](entry, donburiComponents[c]) = valueOf(c, i)
	}
	w.keep(i, entry)
}

func (w *donburiWorld) visit(c componentIndex, fn func(position, vector)) {
	for entry := range donburi.NewQuery(filter.Contains(donburiComponents[c])).Iter(w.world) {
		fn(*donburiPosition.Get(entry), *donburi.Get[vector](entry, donburiComponents[c]))
	}
}

// donburiParticles implements particleWorld.
type donburiParticles struct {
	world donburi.World
	query *donburi.Query
}

func newDonburiParticles(n int) particleWorld {
	store := donburi.NewWorld()
	for i, e := range store.CreateMany(n, donburiPosition32, donburiVelocity32) {
		entry := store.Entry(e)
		*donburiPosition32.Get(entry), *donburiVelocity32.Get(entry) = particleOf(i)
	}
	return &donburiParticles{world: store, query: donburi.NewQuery(filter.Contains(donburiPosition32, donburiVelocity32))}
}

func (w *donburiParticles) integrate(dt float32) {
	for entry := range w.query.Iter(w.world) {
		p, v := donburiPosition32.Get(entry), donburiVelocity32.Get(entry)
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (w *donburiParticles) checksum() (sum checksum) {
	for entry := range w.query.Iter(w.world) {
		sum += hashParticle(donburiPosition32.Get(entry), donburiVelocity32.Get(entry))
	}
	return sum
}
