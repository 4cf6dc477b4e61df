package main

import (
	"slices"

	"github.com/akmonengine/volt"
)

// voltPeer is the benchmark's implementation for the ECS library Volt.
//
// It makes each query once, and ranges over its Foreach with no filter function. It spawns with
// all components in one call, which moves no row between tables. One call takes at most eight, so
// spawn-wide spawns two and then adds eight, which moves the least.
//
// Volt has no loop over slices: ForeachChannel only hands per-entity loops to other cores. A query
// finds its tables anew on each use. There is no batch call, so the batches loop over the
// entities and take a table's last row first, so that no other row has to move into the gap.
func voltPeer() implementation {
	return implementation{
		name: "volt", peer: true, substitutes: []string{"iterate-chunks", "spawn-batch", "spawn-wide-batch", "despawn-batch", "add-remove-batch"},
		open: openVolt, particles: newVoltParticles,
	}
}

// The library asks each component type for its number.

func (position) GetComponentId() volt.ComponentId   { return 0 }
func (velocity) GetComponentId() volt.ComponentId   { return 1 }
func (third) GetComponentId() volt.ComponentId      { return 2 }
func (fourth) GetComponentId() volt.ComponentId     { return 3 }
func (fifth) GetComponentId() volt.ComponentId      { return 4 }
func (sixth) GetComponentId() volt.ComponentId      { return 5 }
func (seventh) GetComponentId() volt.ComponentId    { return 6 }
func (eighth) GetComponentId() volt.ComponentId     { return 7 }
func (ninth) GetComponentId() volt.ComponentId      { return 8 }
func (tenth) GetComponentId() volt.ComponentId      { return 9 }
func (eleventh) GetComponentId() volt.ComponentId   { return 10 }
func (twelfth) GetComponentId() volt.ComponentId    { return 11 }
func (position32) GetComponentId() volt.ComponentId { return 12 }
func (velocity32) GetComponentId() volt.ComponentId { return 13 }

// voltMust panics on errors that only a mistake in this file can cause.
func voltMust(err error) {
	if err != nil {
		panic(err)
	}
}

// voltWorld implements world with Volt. That interface says what each method does.
type voltWorld struct {
	entityList[volt.EntityId]
	world  *volt.World
	movers volt.Query2[position, velocity]
	four   volt.Query4[position, velocity, third, fourth]
	wide   volt.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func openVolt(p plan) world {
	w := &voltWorld{entityList: makeEntityList[volt.EntityId](p.n), world: volt.CreateWorld(p.n)}
	for c := range p.components.all() {
		voltComponents[c].register(w.world)
	}
	switch p.loop { // the components that the workload will loop over, if any
	case firstTwo:
		w.movers = volt.CreateQuery2[position, velocity](w.world, volt.QueryConfiguration{})
	case firstFour:
		w.four = volt.CreateQuery4[position, velocity, third, fourth](w.world, volt.QueryConfiguration{})
	case firstEight:
		w.wide = volt.CreateQuery8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](w.world, volt.QueryConfiguration{})
	}
	return w
}

func (w *voltWorld) spawnOne(i int) {
	e, err := volt.CreateEntityWithComponents2(w.world, positionOf(i), velocityOf(i))
	voltMust(err)
	w.entities[i] = e
}

func (w *voltWorld) spawn() {
	for i := range w.entities {
		w.spawnOne(i)
	}
}

func (w *voltWorld) spawnEight() {
	for i := range w.entities {
		e, err := volt.CreateEntityWithComponents8(w.world,
			positionOf(i), velocityOf(i), thirdOf(i), fourthOf(i), fifthOf(i), sixthOf(i), seventhOf(i), eighthOf(i))
		voltMust(err)
		w.entities[i] = e
	}
}

func (w *voltWorld) spawnWide() {
	for i := range w.entities {
		w.spawnOne(i)
		voltMust(volt.AddComponents8(w.world, w.entities[i],
			thirdOf(i), fourthOf(i), fifthOf(i), sixthOf(i), seventhOf(i), eighthOf(i), ninthOf(i), tenthOf(i)))
	}
}

func (w *voltWorld) despawn() {
	for _, e := range w.entities {
		w.world.RemoveEntity(e)
	}
}

func (w *voltWorld) add() {
	for i, e := range w.entities {
		voltMust(volt.AddComponent(w.world, e, velocityOf(i)))
	}
}

func (w *voltWorld) remove() {
	id := velocity{}.GetComponentId() // the generic RemoveComponent asks for it on each call
	for _, e := range w.entities {
		voltMust(w.world.RemoveComponent(e, id))
	}
}

func (w *voltWorld) read() (sum uint64) {
	store := w.world
	for _, e := range w.entities {
		sum += volt.GetComponent[position](store, e).bits()
	}
	return sum
}

func (w *voltWorld) write() {
	store := w.world
	for _, e := range w.entities {
		volt.GetComponent[position](store, e).X++
	}
}

func (w *voltWorld) steer(seekers []seeker) {
	store := w.world
	for i, e := range w.entities {
		seekers[i].turnTowards(*volt.GetComponent[position](store, e))
	}
}

func (w *voltWorld) spawnBatch()     { w.spawn() }
func (w *voltWorld) spawnWideBatch() { w.spawnWide() }

func (w *voltWorld) despawnBatch() {
	for _, e := range slices.Backward(w.entities) {
		w.world.RemoveEntity(e)
	}
}

func (w *voltWorld) addBatch() {
	for _, e := range slices.Backward(w.entities) {
		voltMust(volt.AddComponent(w.world, e, sharedVelocity()))
	}
}

// removeBatch goes forwards through the list. That is last row first, because addBatch reversed the rows.
func (w *voltWorld) removeBatch() { w.remove() }

func (w *voltWorld) iterate() {
	for r := range w.movers.Foreach(nil) {
		p, v := r.A, r.B
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *voltWorld) iterateChunks() { w.iterate() }

func (w *voltWorld) iterateFour() {
	for r := range w.four.Foreach(nil) {
		p, v, c, d := r.A, r.B, r.C, r.D
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *voltWorld) iterateWide() {
	for r := range w.wide.Foreach(nil) {
		p, v, c, d, e, f, g, h := r.A, r.B, r.C, r.D, r.E, r.F, r.G, r.H
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *voltWorld) statusOn() {
	for _, e := range w.entities {
		voltMust(volt.AddComponent(w.world, e, sharedVelocity()))
	}
}

func (w *voltWorld) statusLoop() { w.iterateChunks() }
func (w *voltWorld) statusOff()  { w.remove() }

func (w *voltWorld) frame(changes []change) {
	w.iterate()
	for _, c := range changes {
		w.world.RemoveEntity(w.entities[c.dies])
		w.spawnOne(c.dies)
		voltMust(volt.AddComponent(w.world, w.entities[c.gains], thirdOf(c.gains)))
		voltMust(w.world.RemoveComponent(w.entities[c.loses], third{}.GetComponentId()))
		w.swap(c.gains, c.loses)
	}
}

// voltComponent is the constraint for a component that Volt accepts.
type voltComponent interface {
	component
	volt.ComponentInterface
}

// A voltType does the untimed work for one component type.
type voltType[T voltComponent] struct{}

// voltComponents lets untimed code choose a component type by its componentIndex.
var voltComponents = [componentCount]interface {
	register(*volt.World)
	add(*volt.World, volt.EntityId, vector) error
	visit(*volt.World, func(position, vector))
}{
	voltType[position]{}, voltType[velocity]{}, voltType[third]{}, voltType[fourth]{},
	voltType[fifth]{}, voltType[sixth]{}, voltType[seventh]{}, voltType[eighth]{},
	voltType[ninth]{}, voltType[tenth]{}, voltType[eleventh]{}, voltType[twelfth]{},
}

func (voltType[T]) register(store *volt.World) {
	volt.RegisterComponent[T](store, &volt.ComponentConfig[T]{})
}

func (voltType[T]) add(store *volt.World, e volt.EntityId, v vector) error {
	return volt.AddComponent(store, e, T(v))
}

func (voltType[T]) visit(store *volt.World, fn func(position, vector)) {
	query := volt.CreateQuery2[position, T](store, volt.QueryConfiguration{})
	for r := range query.Foreach(nil) {
		fn(*r.A, vector(*r.B))
	}
}

// create spawns with as many components at once as it can. Adding them one by one would leave
// empty tables behind, and Volt searches all tables whenever an entity moves.
func (w *voltWorld) create(i int, with componentSet) {
	var e volt.EntityId
	var err error
	v := func(c componentIndex) vector { return valueOf(c, i) }
	added := with // the components that the switch gives the entity
	switch {
	case with == allComponents&^hasVelocity: // eleven components, but one call takes at most eight
		e, err = volt.CreateEntityWithComponents8(w.world, position(v(0)), third(v(2)), fourth(v(3)),
			fifth(v(4)), sixth(v(5)), seventh(v(6)), eighth(v(7)), ninth(v(8)))
		voltMust(err)
		err = volt.AddComponents3(w.world, e, tenth(v(9)), eleventh(v(10)), twelfth(v(11)))
	case with == firstEight:
		e, err = volt.CreateEntityWithComponents8(w.world, position(v(0)), velocity(v(1)), third(v(2)), fourth(v(3)),
			fifth(v(4)), sixth(v(5)), seventh(v(6)), eighth(v(7)))
	case with == firstFour:
		e, err = volt.CreateEntityWithComponents4(w.world, position(v(0)), velocity(v(1)), third(v(2)), fourth(v(3)))
	case with.has(velocityIndex):
		e, err = volt.CreateEntityWithComponents2(w.world, position(v(0)), velocity(v(1)))
		added = firstTwo
	default:
		e = w.world.CreateEntity()
		added = 0
	}
	voltMust(err)

	for c := range (with &^ added).all() {
		voltMust(voltComponents[c].add(w.world, e, v(c)))
	}
	w.keep(i, e)
}

func (w *voltWorld) visit(c componentIndex, fn func(position, vector)) {
	voltComponents[c].visit(w.world, fn)
}

// voltParticles implements particleWorld.
type voltParticles struct {
	query volt.Query2[position32, velocity32]
}

func newVoltParticles(n int) particleWorld {
	store := volt.CreateWorld(n)
	volt.RegisterComponent[position32](store, &volt.ComponentConfig[position32]{})
	volt.RegisterComponent[velocity32](store, &volt.ComponentConfig[velocity32]{})
	for i := range n {
		p, v := particleOf(i)
		_, err := volt.CreateEntityWithComponents2(store, p, v)
		voltMust(err)
	}
	return &voltParticles{volt.CreateQuery2[position32, velocity32](store, volt.QueryConfiguration{})}
}

func (w *voltParticles) integrate(dt float32) {
	for r := range w.query.Foreach(nil) {
		p, v := r.A, r.B
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (w *voltParticles) checksum() (sum checksum) {
	for r := range w.query.Foreach(nil) {
		sum += hashParticle(r.A, r.B)
	}
	return sum
}
