package main

import "github.com/mlange-42/arche/ecs"

// archePeer uses the ID-based API, which the generic one wraps. As its docs advise, the
// world is made at full capacity, filters are registered, ID slices are made once, and
// GetUnchecked skips the test that an entity is alive. Batches are filled through the
// queries that NewQ and AddQ return. It has no loop over slices.
//
// Building with -tags tiny narrows its masks to 64 components, which its docs
// recommend for speed.
func archePeer() implementation {
	return implementation{name: "arche", peer: true, substitutes: []string{"iterate-chunks"}, open: openArche, particles: newArcheParticles}
}

var archeParts = [partCount]func(*ecs.World) ecs.ID{
	ecs.ComponentID[position], ecs.ComponentID[velocity], ecs.ComponentID[third], ecs.ComponentID[fourth],
	ecs.ComponentID[fifth], ecs.ComponentID[sixth], ecs.ComponentID[seventh], ecs.ComponentID[eighth],
	ecs.ComponentID[ninth], ecs.ComponentID[tenth], ecs.ComponentID[eleventh], ecs.ComponentID[twelfth],
}

type archeWorld struct {
	handles[ecs.Entity]
	world                      *ecs.World
	ids                        [partCount]ecs.ID
	placed, movers, four, wide ecs.CachedFilter
}

func openArche(p plan) world {
	in := ecs.NewWorld(p.rows() + 1) // it keeps one entity for itself
	w := &archeWorld{handles: makeHandles[ecs.Entity](p.n), world: &in}
	for c := range p.parts.all() {
		w.ids[c] = archeParts[c](w.world)
	}
	if p.spawnOnly {
		return w
	}
	cache := w.world.Cache()
	w.placed, w.movers = cache.Register(ecs.All(w.ids[:1]...)), cache.Register(ecs.All(w.ids[:2]...))
	w.four, w.wide = cache.Register(ecs.All(w.ids[:4]...)), cache.Register(ecs.All(w.ids[:8]...))
	return w
}

func (w *archeWorld) spawn() {
	in, ids, pID, vID := w.world, w.ids[:2], w.ids[0], w.ids[1]
	for i := range w.entities {
		e := in.NewEntity(ids...)
		*(*position)(in.GetUnchecked(e, pID)) = positionOf(i)
		*(*velocity)(in.GetUnchecked(e, vID)) = velocityOf(i)
		w.entities[i] = e
	}
}

func (w *archeWorld) despawn() {
	for _, e := range w.entities {
		w.world.RemoveEntity(e)
	}
}

func (w *archeWorld) add() {
	in, ids, vID := w.world, w.ids[1:2], w.ids[1]
	for i, e := range w.entities {
		in.Add(e, ids...)
		*(*velocity)(in.GetUnchecked(e, vID)) = velocityOf(i)
	}
}

func (w *archeWorld) remove() {
	in, ids := w.world, w.ids[1:2]
	for _, e := range w.entities {
		in.Remove(e, ids...)
	}
}

func (w *archeWorld) read() (sum uint64) {
	in, pID := w.world, w.ids[0]
	for _, e := range w.entities {
		sum += (*position)(in.GetUnchecked(e, pID)).bits()
	}
	return sum
}

func (w *archeWorld) write() {
	in, pID := w.world, w.ids[0]
	for _, e := range w.entities {
		(*position)(in.GetUnchecked(e, pID)).X++
	}
}

func (w *archeWorld) spawnBatch() {
	entities, pID, vID := w.entities, w.ids[0], w.ids[1]
	query := w.world.Batch().NewQ(len(entities), w.ids[:2]...)
	for i := 0; query.Next(); i++ {
		entities[i], *(*position)(query.Get(pID)), *(*velocity)(query.Get(vID)) = query.Entity(), positionOf(i), velocityOf(i)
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

func (w *archeWorld) frame(changes []change) {
	w.iterate()
	in := w.world
	for _, c := range changes {
		in.RemoveEntity(w.entities[c.dies])
		e := in.NewEntity(w.ids[:2]...)
		*(*position)(in.GetUnchecked(e, w.ids[0])) = positionOf(c.dies)
		*(*velocity)(in.GetUnchecked(e, w.ids[1])) = velocityOf(c.dies)
		w.entities[c.dies] = e
		in.Add(w.entities[c.gains], w.ids[2:3]...)
		*(*third)(in.GetUnchecked(w.entities[c.gains], w.ids[2])) = thirdOf(c.gains)
		in.Remove(w.entities[c.loses], w.ids[2:3]...)
		w.swap(c.gains, c.loses)
	}
}

func (w *archeWorld) create(i int, with parts) {
	ids := make([]ecs.ID, 0, partCount)
	for c := range with.all() {
		ids = append(ids, w.ids[c])
	}
	e := w.world.NewEntity(ids...)
	for c := range with.all() {
		*(*vector)(w.world.Get(e, w.ids[c])) = valueOf(c, i)
	}
	w.keep(i, e)
}

func (w *archeWorld) visit(c part, fn func(position, vector)) {
	query := w.world.Query(ecs.All(w.ids[0], w.ids[c]))
	for query.Next() {
		fn(*(*position)(query.Get(w.ids[0])), *(*vector)(query.Get(w.ids[c])))
	}
}

type archeParticles struct {
	world    *ecs.World
	pID, vID ecs.ID
	filter   ecs.CachedFilter
}

func newArcheParticles(n int) particleWorld {
	in := new(ecs.NewWorld(n + 1))
	pID, vID := ecs.ComponentID[position32](in), ecs.ComponentID[velocity32](in)
	for i := range n {
		e := in.NewEntity(pID, vID)
		*(*position32)(in.Get(e, pID)), *(*velocity32)(in.Get(e, vID)) = particleOf(i)
	}
	return &archeParticles{in, pID, vID, in.Cache().Register(ecs.All(pID, vID))}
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
