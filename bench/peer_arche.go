package main

import "github.com/mlange-42/arche/ecs"

// archePeer is the benchmark's implementation for the ECS library Arche.
//
// It uses Arche's ID-based API, which the generic API wraps. As Arche's docs advise, the
// world is made at full capacity, filters are registered, ID slices are made once, and
// GetUnchecked skips the test that an entity is alive. Batches are filled through the
// queries that NewQ and AddQ return. Arche has no loop over slices. Its only spawn from boxed
// values is NewEntityWith, which its docs call slow.
//
// Building with -tags tiny narrows its masks to 64 components, which its docs
// recommend for speed.
func archePeer() implementation {
	return implementation{name: "arche", peer: true, substitutes: []string{"iterate-chunks"}, open: openArche, particles: newArcheParticles}
}

// archeComponents holds the function that registers each component type, and returns its ID.
var archeComponents = [componentCount]func(*ecs.World) ecs.ID{
	ecs.ComponentID[position], ecs.ComponentID[velocity], ecs.ComponentID[third], ecs.ComponentID[fourth],
	ecs.ComponentID[fifth], ecs.ComponentID[sixth], ecs.ComponentID[seventh], ecs.ComponentID[eighth],
	ecs.ComponentID[ninth], ecs.ComponentID[tenth], ecs.ComponentID[eleventh], ecs.ComponentID[twelfth],
}

// An archeBox is a component's ID, with a pointer to its value.
type archeBox = ecs.Component //nolint:staticcheck // deprecated along with NewEntityWith, which takes it

// archeWorld implements world with Arche. That interface says what each method does.
type archeWorld struct {
	entityList[ecs.Entity]
	world                      *ecs.World
	ids                        [componentCount]ecs.ID // of each component type: position first, then velocity
	placed, movers, four, wide ecs.CachedFilter       // of the first 1, 2, 4 and 8 components
	boxed                      *boxedValues[archeBox]
}

func openArche(p plan) world {
	store := ecs.NewWorld(p.rows() + 1) // Arche keeps one entity for itself
	w := &archeWorld{entityList: makeEntityList[ecs.Entity](p.n), world: &store}
	for c := range p.components.all() {
		w.ids[c] = archeComponents[c](w.world)
	}
	if p.spawnOnly { // opening is timed, so make only what spawn needs
		return w
	}

	cache := w.world.Cache()
	w.placed = cache.Register(ecs.All(w.ids[:1]...))
	w.movers = cache.Register(ecs.All(w.ids[:2]...))
	w.four = cache.Register(ecs.All(w.ids[:4]...))
	w.wide = cache.Register(ecs.All(w.ids[:8]...))
	return w
}

func (w *archeWorld) spawn() {
	store := w.world
	ids := w.ids[:2]
	pID, vID := w.ids[0], w.ids[1]
	for i := range w.entities {
		e := store.NewEntity(ids...)
		*(*position)(store.GetUnchecked(e, pID)) = positionOf(i)
		*(*velocity)(store.GetUnchecked(e, vID)) = velocityOf(i)
		w.entities[i] = e
	}
}

func (w *archeWorld) spawnEight() {
	store := w.world
	ids := w.ids[:8]
	for i := range w.entities {
		e := store.NewEntity(ids...)
		*(*position)(store.GetUnchecked(e, ids[0])) = positionOf(i)
		*(*velocity)(store.GetUnchecked(e, ids[1])) = velocityOf(i)
		*(*third)(store.GetUnchecked(e, ids[2])) = thirdOf(i)
		*(*fourth)(store.GetUnchecked(e, ids[3])) = fourthOf(i)
		*(*fifth)(store.GetUnchecked(e, ids[4])) = fifthOf(i)
		*(*sixth)(store.GetUnchecked(e, ids[5])) = sixthOf(i)
		*(*seventh)(store.GetUnchecked(e, ids[6])) = seventhOf(i)
		*(*eighth)(store.GetUnchecked(e, ids[7])) = eighthOf(i)
		w.entities[i] = e
	}
}

// box returns v as component c, in the form that NewEntityWith takes. That copies the bytes behind
// the pointer, whatever their type.
func (w *archeWorld) box(c componentIndex, v vector) archeBox {
	return archeBox{ID: w.ids[c], Comp: &v}
}

func (w *archeWorld) spawnBoxed() {
	if w.boxed == nil {
		w.boxed = newBoxedValues(w.box)
	}
	for i := range w.entities {
		//nolint:staticcheck // deprecated as slow, but its only spawn from boxed values
		w.entities[i] = w.world.NewEntityWith(w.boxed.of(i)...)
	}
}

func (w *archeWorld) spawnWide() {
	store := w.world
	ids := w.ids[:10]
	for i := range w.entities {
		e := store.NewEntity(ids...)
		*(*position)(store.GetUnchecked(e, ids[0])) = positionOf(i)
		*(*velocity)(store.GetUnchecked(e, ids[1])) = velocityOf(i)
		*(*third)(store.GetUnchecked(e, ids[2])) = thirdOf(i)
		*(*fourth)(store.GetUnchecked(e, ids[3])) = fourthOf(i)
		*(*fifth)(store.GetUnchecked(e, ids[4])) = fifthOf(i)
		*(*sixth)(store.GetUnchecked(e, ids[5])) = sixthOf(i)
		*(*seventh)(store.GetUnchecked(e, ids[6])) = seventhOf(i)
		*(*eighth)(store.GetUnchecked(e, ids[7])) = eighthOf(i)
		*(*ninth)(store.GetUnchecked(e, ids[8])) = ninthOf(i)
		*(*tenth)(store.GetUnchecked(e, ids[9])) = tenthOf(i)
		w.entities[i] = e
	}
}

func (w *archeWorld) despawn() {
	for _, e := range w.entities {
		w.world.RemoveEntity(e)
	}
}

func (w *archeWorld) add() {
	store := w.world
	ids := w.ids[1:2]
	vID := w.ids[1]
	for i, e := range w.entities {
		store.Add(e, ids...)
		*(*velocity)(store.GetUnchecked(e, vID)) = velocityOf(i)
	}
}

func (w *archeWorld) remove() {
	store := w.world
	ids := w.ids[1:2]
	for _, e := range w.entities {
		store.Remove(e, ids...)
	}
}

func (w *archeWorld) read() (sum uint64) {
	store := w.world
	pID := w.ids[0]
	for _, e := range w.entities {
		sum += (*position)(store.GetUnchecked(e, pID)).bits()
	}
	return sum
}

func (w *archeWorld) write() {
	store := w.world
	pID := w.ids[0]
	for _, e := range w.entities {
		(*position)(store.GetUnchecked(e, pID)).X++
	}
}

func (w *archeWorld) steer(seekers []seeker) {
	store := w.world
	pID := w.ids[0]
	for i, e := range w.entities {
		seekers[i].turnTowards(*(*position)(store.GetUnchecked(e, pID)))
	}
}

func (w *archeWorld) spawnBatch() {
	entities := w.entities
	pID, vID := w.ids[0], w.ids[1]
	query := w.world.Batch().NewQ(len(entities), w.ids[:2]...)
	for i := 0; query.Next(); i++ {
		// Keep the new entity's ID, and write its two components.
		entities[i], *(*position)(query.Get(pID)), *(*velocity)(query.Get(vID)) = query.Entity(), positionOf(i), velocityOf(i)
	}
}

func (w *archeWorld) spawnWideBatch() {
	ids := w.ids[:10]
	query := w.world.Batch().NewQ(len(w.entities), ids...)
	for i := 0; query.Next(); i++ {
		*(*position)(query.Get(ids[0])) = positionOf(i)
		*(*velocity)(query.Get(ids[1])) = velocityOf(i)
		*(*third)(query.Get(ids[2])) = thirdOf(i)
		*(*fourth)(query.Get(ids[3])) = fourthOf(i)
		*(*fifth)(query.Get(ids[4])) = fifthOf(i)
		*(*sixth)(query.Get(ids[5])) = sixthOf(i)
		*(*seventh)(query.Get(ids[6])) = seventhOf(i)
		*(*eighth)(query.Get(ids[7])) = eighthOf(i)
		*(*ninth)(query.Get(ids[8])) = ninthOf(i)
		*(*tenth)(query.Get(ids[9])) = tenthOf(i)
		w.entities[i] = query.Entity()
	}
}

func (w *archeWorld) despawnBatch() { w.world.Batch().RemoveEntities(&w.movers) }

func (w *archeWorld) addBatch() {
	vID := w.ids[1]
	query := w.world.Batch().AddQ(&w.placed, w.ids[1:2]...)
	for query.Next() {
		*(*velocity)(query.Get(vID)) = sharedVelocity()
	}
}

func (w *archeWorld) removeBatch() { w.world.Batch().Remove(&w.movers, w.ids[1:2]...) }

func (w *archeWorld) iterate() {
	pID, vID := w.ids[0], w.ids[1]
	query := w.world.Query(&w.movers)
	for query.Next() {
		p, v := (*position)(query.Get(pID)), (*velocity)(query.Get(vID))
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *archeWorld) iterateChunks() { w.iterate() }

func (w *archeWorld) iterateFour() {
	pID, vID, cID, dID := w.ids[0], w.ids[1], w.ids[2], w.ids[3]
	query := w.world.Query(&w.four)
	for query.Next() {
		p, v := (*position)(query.Get(pID)), (*velocity)(query.Get(vID))
		c, d := (*third)(query.Get(cID)), (*fourth)(query.Get(dID))
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *archeWorld) iterateWide() {
	ids := w.ids
	query := w.world.Query(&w.wide)
	for query.Next() {
		p, v := (*position)(query.Get(ids[0])), (*velocity)(query.Get(ids[1]))
		c, d := (*third)(query.Get(ids[2])), (*fourth)(query.Get(ids[3]))
		e, f := (*fifth)(query.Get(ids[4])), (*sixth)(query.Get(ids[5]))
		g, h := (*seventh)(query.Get(ids[6])), (*eighth)(query.Get(ids[7]))
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *archeWorld) statusOn() {
	store := w.world
	ids := w.ids[1:2]
	vID := w.ids[1]
	for _, e := range w.entities {
		store.Add(e, ids...)
		*(*velocity)(store.GetUnchecked(e, vID)) = sharedVelocity()
	}
}

func (w *archeWorld) statusLoop() { w.iterateChunks() }
func (w *archeWorld) statusOff()  { w.remove() }

func (w *archeWorld) frame(changes []change) {
	w.iterate()
	store := w.world
	for _, c := range changes {
		store.RemoveEntity(w.entities[c.dies])
		e := store.NewEntity(w.ids[:2]...)
		*(*position)(store.GetUnchecked(e, w.ids[0])) = positionOf(c.dies)
		*(*velocity)(store.GetUnchecked(e, w.ids[1])) = velocityOf(c.dies)
		w.entities[c.dies] = e

		// One entity gains the component third, whose ID is ids[2], and another loses it.
		store.Add(w.entities[c.gains], w.ids[2:3]...)
		*(*third)(store.GetUnchecked(w.entities[c.gains], w.ids[2])) = thirdOf(c.gains)
		store.Remove(w.entities[c.loses], w.ids[2:3]...)
		w.swap(c.gains, c.loses)
	}
}

func (w *archeWorld) create(i int, with componentSet) {
	ids := make([]ecs.ID, 0, componentCount)
	for c := range with.all() {
		ids = append(ids, w.ids[c])
	}
	e := w.world.NewEntity(ids...)
	for c := range with.all() {
		*(*vector)(w.world.Get(e, w.ids[c])) = valueOf(c, i)
	}
	w.keep(i, e)
}

func (w *archeWorld) visit(c componentIndex, fn func(position, vector)) {
	query := w.world.Query(ecs.All(w.ids[0], w.ids[c]))
	for query.Next() {
		fn(*(*position)(query.Get(w.ids[0])), *(*vector)(query.Get(w.ids[c])))
	}
}

// archeParticles implements particleWorld.
type archeParticles struct {
	world    *ecs.World
	pID, vID ecs.ID
	filter   ecs.CachedFilter
}

func newArcheParticles(n int) particleWorld {
	store := new(ecs.NewWorld(n + 1))
	pID, vID := ecs.ComponentID[position32](store), ecs.ComponentID[velocity32](store)
	for i := range n {
		e := store.NewEntity(pID, vID)
		*(*position32)(store.Get(e, pID)), *(*velocity32)(store.Get(e, vID)) = particleOf(i)
	}
	return &archeParticles{world: store, pID: pID, vID: vID, filter: store.Cache().Register(ecs.All(pID, vID))}
}

func (w *archeParticles) integrate(dt float32) {
	pID, vID := w.pID, w.vID
	query := w.world.Query(&w.filter)
	for query.Next() {
		p, v := (*position32)(query.Get(pID)), (*velocity32)(query.Get(vID))
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (w *archeParticles) checksum() (sum checksum) {
	query := w.world.Query(&w.filter)
	for query.Next() {
		sum += hashParticle((*position32)(query.Get(w.pID)), (*velocity32)(query.Get(w.vID)))
	}
	return sum
}
