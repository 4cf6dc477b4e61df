package main

import (
	"slices"

	ecs "github.com/marioolofo/go-gameengine-ecs"
)

// gameenginePeer is the benchmark's implementation for the ECS library go-gameengine-ecs.
//
// It uses the entity pool and the archetype graph directly, as the library's
// low-level example does. That saves World's interface call, and finds an entity once
// for all of its components. Columns are made at full capacity, since by default they
// grow by a fixed step.
//
// The library has no loop over slices, no cached query and no batch call. The batches loop over
// the entities and take a table's last row first, so that no other row has to move into the gap.
func gameenginePeer() implementation {
	return implementation{
		name: "go-gameengine-ecs", peer: true,
		substitutes: []string{"iterate-chunks", "spawn-batch", "spawn-wide-batch", "despawn-batch", "add-remove-batch"},
		open:        openGameengine, particles: newGameengineParticles,
	}
}

// The library lets us number the component types, so each gets its componentIndex.
const (
	gameenginePosition = ecs.ComponentID(positionIndex)
	gameengineVelocity = ecs.ComponentID(velocityIndex)
	gameengineThird    = ecs.ComponentID(thirdIndex)
)

// gameengineComponents holds gameengineType for each component type.
var gameengineComponents = [componentCount]func(ecs.ComponentID, plan) ecs.ComponentRegistry{
	gameengineType[position], gameengineType[velocity], gameengineType[third], gameengineType[fourth],
	gameengineType[fifth], gameengineType[sixth], gameengineType[seventh], gameengineType[eighth],
	gameengineType[ninth], gameengineType[tenth], gameengineType[eleventh], gameengineType[twelfth],
}

// gameengineType describes component T to the library, with columns of the plan's capacity.
func gameengineType[T any](id ecs.ComponentID, p plan) ecs.ComponentRegistry {
	registry := ecs.NewComponentRegistry[T](id)
	// A column grows as soon as it is full, so it needs one row to spare. The second number is the
	// step by which it grows.
	registry.NewStorage = func() ecs.Storage { return ecs.NewStorage[T](uint(p.rows()+1), uint(p.n/32+1)) }
	return registry
}

func gameengineIDs(of componentSet) []ecs.ComponentID {
	ids := make([]ecs.ComponentID, 0, componentCount)
	for c := range of.all() {
		ids = append(ids, ecs.ComponentID(c))
	}
	return ids
}

// gameengineWorld implements world with go-gameengine-ecs. That interface says what each method does.
type gameengineWorld struct {
	entityList[ecs.EntityID]
	pool  ecs.EntityPool
	graph ecs.ArchetypeGraph
	pair  []ecs.ComponentID // position and velocity
	used  []ecs.ComponentID // every component of the workload
	mask  ecs.Mask          // the components that the workload loops over
}

func openGameengine(p plan) world {
	factory := ecs.NewComponentFactory()
	for c := range p.components.all() {
		factory.Register(gameengineComponents[c](ecs.ComponentID(c), p))
	}
	return &gameengineWorld{
		entityList: makeEntityList[ecs.EntityID](p.n),
		pool:       ecs.NewEntityPool(uint(p.n)),
		graph:      ecs.NewArchetypeGraph(factory),
		pair:       gameengineIDs(firstTwo),
		used:       gameengineIDs(p.components),
		mask:       ecs.MakeComponentMask(gameengineIDs(p.loop)...),
	}
}

func (w *gameengineWorld) spawnOne(i int) {
	e := w.pool.New()
	w.graph.Add(e, w.pair...)
	table, row := w.graph.Get(e)
	*(*position)(table.Component(gameenginePosition, row)) = positionOf(i)
	*(*velocity)(table.Component(gameengineVelocity, row)) = velocityOf(i)
	w.entities[i] = e
}

func (w *gameengineWorld) despawnOne(e ecs.EntityID) {
	w.graph.Rem(e)
	w.pool.Recycle(e)
}

func (w *gameengineWorld) addOne(e ecs.EntityID, id ecs.ComponentID, value vector) {
	w.graph.AddComponent(e, id)
	table, row := w.graph.Get(e)
	*(*vector)(table.Component(id, row)) = value
}

func (w *gameengineWorld) spawn() {
	for i := range w.entities {
		w.spawnOne(i)
	}
}

func (w *gameengineWorld) spawnEight() {
	for i := range w.entities {
		e := w.pool.New()
		w.graph.Add(e, w.used...)
		table, row := w.graph.Get(e)
		*(*position)(table.Component(0, row)) = positionOf(i)
		*(*velocity)(table.Component(1, row)) = velocityOf(i)
		*(*third)(table.Component(2, row)) = thirdOf(i)
		*(*fourth)(table.Component(3, row)) = fourthOf(i)
		*(*fifth)(table.Component(4, row)) = fifthOf(i)
		*(*sixth)(table.Component(5, row)) = sixthOf(i)
		*(*seventh)(table.Component(6, row)) = seventhOf(i)
		*(*eighth)(table.Component(7, row)) = eighthOf(i)
		w.entities[i] = e
	}
}

func (w *gameengineWorld) spawnWide() {
	for i := range w.entities {
		e := w.pool.New()
		w.graph.Add(e, w.used...)
		table, row := w.graph.Get(e)
		*(*position)(table.Component(0, row)) = positionOf(i)
		*(*velocity)(table.Component(1, row)) = velocityOf(i)
		*(*third)(table.Component(2, row)) = thirdOf(i)
		*(*fourth)(table.Component(3, row)) = fourthOf(i)
		*(*fifth)(table.Component(4, row)) = fifthOf(i)
		*(*sixth)(table.Component(5, row)) = sixthOf(i)
		*(*seventh)(table.Component(6, row)) = seventhOf(i)
		*(*eighth)(table.Component(7, row)) = eighthOf(i)
		*(*ninth)(table.Component(8, row)) = ninthOf(i)
		*(*tenth)(table.Component(9, row)) = tenthOf(i)
		w.entities[i] = e
	}
}

func (w *gameengineWorld) despawn() {
	for _, e := range w.entities {
		w.despawnOne(e)
	}
}

func (w *gameengineWorld) add() {
	for i, e := range w.entities {
		w.addOne(e, gameengineVelocity, vector(velocityOf(i)))
	}
}

func (w *gameengineWorld) remove() {
	for _, e := range w.entities {
		w.graph.RemComponent(e, gameengineVelocity)
	}
}

func (w *gameengineWorld) read() (sum uint64) {
	graph := w.graph
	for _, e := range w.entities {
		table, row := graph.Get(e)
		sum += (*position)(table.Component(gameenginePosition, row)).bits()
	}
	return sum
}

func (w *gameengineWorld) write() {
	graph := w.graph
	for _, e := range w.entities {
		table, row := graph.Get(e)
		(*position)(table.Component(gameenginePosition, row)).X++
	}
}

func (w *gameengineWorld) steer(seekers []seeker) {
	graph := w.graph
	for i, e := range w.entities {
		table, row := graph.Get(e)
		seekers[i].turnTowards(*(*position)(table.Component(gameenginePosition, row)))
	}
}

func (w *gameengineWorld) spawnBatch()     { w.spawn() }
func (w *gameengineWorld) spawnWideBatch() { w.spawnWide() }

func (w *gameengineWorld) despawnBatch() {
	for _, e := range slices.Backward(w.entities) {
		w.despawnOne(e)
	}
}

func (w *gameengineWorld) addBatch() {
	for _, e := range slices.Backward(w.entities) {
		w.addOne(e, gameengineVelocity, vector(sharedVelocity()))
	}
}

// removeBatch goes forwards through the list. That is last row first, because addBatch reversed the rows.
func (w *gameengineWorld) removeBatch() { w.remove() }

func (w *gameengineWorld) iterate() {
	query := w.graph.Query(w.mask)
	for query.Next() {
		p, v := (*position)(query.Component(gameenginePosition)), (*velocity)(query.Component(gameengineVelocity))
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *gameengineWorld) iterateChunks() { w.iterate() }

func (w *gameengineWorld) iterateFour() {
	query := w.graph.Query(w.mask)
	for query.Next() {
		p, v := (*position)(query.Component(0)), (*velocity)(query.Component(1))
		c, d := (*third)(query.Component(2)), (*fourth)(query.Component(3))
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *gameengineWorld) iterateWide() {
	query := w.graph.Query(w.mask)
	for query.Next() {
		p, v := (*position)(query.Component(0)), (*velocity)(query.Component(1))
		c, d := (*third)(query.Component(2)), (*fourth)(query.Component(3))
		e, f := (*fifth)(query.Component(4)), (*sixth)(query.Component(5))
		g, h := (*seventh)(query.Component(6)), (*eighth)(query.Component(7))
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *gameengineWorld) statusOn() {
	for _, e := range w.entities {
		w.addOne(e, gameengineVelocity, vector(sharedVelocity()))
	}
}

func (w *gameengineWorld) statusLoop() { w.iterateChunks() }
func (w *gameengineWorld) statusOff()  { w.remove() }

func (w *gameengineWorld) frame(changes []change) {
	w.iterate()
	for _, c := range changes {
		w.despawnOne(w.entities[c.dies])
		w.spawnOne(c.dies)
		w.addOne(w.entities[c.gains], gameengineThird, vector(thirdOf(c.gains)))
		w.graph.RemComponent(w.entities[c.loses], gameengineThird)
		w.swap(c.gains, c.loses)
	}
}

func (w *gameengineWorld) create(i int, with componentSet) {
	e := w.pool.New()
	w.graph.Add(e, gameengineIDs(with)...)
	table, row := w.graph.Get(e)
	for c := range with.all() {
		*(*vector)(table.Component(ecs.ComponentID(c), row)) = valueOf(c, i)
	}
	w.keep(i, e)
}

func (w *gameengineWorld) visit(c componentIndex, fn func(position, vector)) {
	query := w.graph.Query(ecs.MakeComponentMask(ecs.ComponentID(c)))
	for query.Next() {
		fn(*(*position)(query.Component(gameenginePosition)), *(*vector)(query.Component(ecs.ComponentID(c))))
	}
}

// gameengineParticles implements particleWorld.
type gameengineParticles struct {
	graph ecs.ArchetypeGraph
	mask  ecs.Mask
}

func newGameengineParticles(n int) particleWorld {
	factory := ecs.NewComponentFactory()
	factory.Register(gameengineType[position32](gameenginePosition, plan{n: n}))
	factory.Register(gameengineType[velocity32](gameengineVelocity, plan{n: n}))

	pool := ecs.NewEntityPool(uint(n))
	graph := ecs.NewArchetypeGraph(factory)
	ids := gameengineIDs(firstTwo)
	for i := range n {
		e := pool.New()
		graph.Add(e, ids...)
		t, row := graph.Get(e)
		*(*position32)(t.Component(gameenginePosition, row)), *(*velocity32)(t.Component(gameengineVelocity, row)) = particleOf(i)
	}
	return &gameengineParticles{graph: graph, mask: ecs.MakeComponentMask(ids...)}
}

func (w *gameengineParticles) integrate(dt float32) {
	query := w.graph.Query(w.mask)
	for query.Next() {
		p, v := (*position32)(query.Component(gameenginePosition)), (*velocity32)(query.Component(gameengineVelocity))
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (w *gameengineParticles) checksum() (sum checksum) {
	query := w.graph.Query(w.mask)
	for query.Next() {
		sum += hashParticle((*position32)(query.Component(gameenginePosition)), (*velocity32)(query.Component(gameengineVelocity)))
	}
	return sum
}
