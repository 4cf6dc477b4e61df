package main

import "github.com/mlange-42/arche/ecs"

// archePeer uses the ID-based API, which the generic one wraps. As its docs advise,
// filters are registered, ID slices are made once, and GetUnchecked skips the test
// that an entity is alive. It has no loop over slices.
//
// Building with -tags tiny narrows its masks to 64 components, which its docs
// recommend for speed.
func archePeer() implementation {
	return implementation{name: "arche", peer: true, pairs: newArchePairs, wide: newArcheWide, particles: newArcheParticles}
}

// archeWorld is a world with one filter, for all of its components.
type archeWorld struct {
	world  *ecs.World
	ids    []ecs.ID
	filter *ecs.CachedFilter
}

func newArcheWorld(n int, components ...func(*ecs.World) ecs.ID) archeWorld {
	world := ecs.NewWorld(n)
	w := archeWorld{world: &world}
	for _, id := range components {
		w.ids = append(w.ids, id(w.world))
	}
	filter := world.Cache().Register(ecs.All(w.ids...))
	w.filter = &filter
	return w
}

// archeGet returns the component that is at w.ids[index].
func archeGet[T any](w *archeWorld, e ecs.Entity, index int) *T {
	return (*T)(w.world.GetUnchecked(e, w.ids[index]))
}

// checksum serves the worlds whose first components are position and velocity.
func (w *archeWorld) checksum() (sum checksum) {
	query := w.world.Query(w.filter)
	for query.Next() {
		sum += hashPair((*position)(query.Get(w.ids[0])), (*velocity)(query.Get(w.ids[1])))
	}
	return sum
}

type archePairs struct {
	handles[ecs.Entity]
	archeWorld
}

func newArchePairs(n int) pairWorld {
	return &archePairs{makeHandles[ecs.Entity](n), newArcheWorld(n, ecs.ComponentID[position], ecs.ComponentID[velocity])}
}

func (w *archePairs) spawn() {
	world, ids, pID, vID := w.world, w.ids, w.ids[0], w.ids[1]
	for i := range w.entities {
		e := world.NewEntity(ids...)
		*(*position)(world.GetUnchecked(e, pID)) = positionOf(i)
		*(*velocity)(world.GetUnchecked(e, vID)) = velocityOf(i)
		w.entities[i] = e
	}
}

func (w *archePairs) despawn() {
	for _, e := range w.entities {
		w.world.RemoveEntity(e)
	}
}

func (w *archePairs) add() {
	world, ids, vID := w.world, w.ids[1:], w.ids[1]
	for i, e := range w.entities {
		world.Add(e, ids...)
		*(*velocity)(world.GetUnchecked(e, vID)) = velocityOf(i)
	}
}

func (w *archePairs) remove() {
	world, ids := w.world, w.ids[1:]
	for _, e := range w.entities {
		world.Remove(e, ids...)
	}
}

func (w *archePairs) lookUp() (sum uint64) {
	world, pID := w.world, w.ids[0]
	for _, e := range w.entities {
		sum += (*position)(world.GetUnchecked(e, pID)).bits()
	}
	return sum
}

func (w *archePairs) iterate() {
	pID, vID := w.ids[0], w.ids[1]
	query := w.world.Query(w.filter)
	for query.Next() {
		p, v := (*position)(query.Get(pID)), (*velocity)(query.Get(vID))
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *archePairs) iterateChunks() { w.iterate() }

type archeWide struct{ archeWorld }

func newArcheWide(n int) wideWorld {
	w := newArcheWorld(n,
		ecs.ComponentID[position], ecs.ComponentID[velocity], ecs.ComponentID[third], ecs.ComponentID[fourth],
		ecs.ComponentID[fifth], ecs.ComponentID[sixth], ecs.ComponentID[seventh], ecs.ComponentID[eighth])
	for i := range n {
		e := w.world.NewEntity(w.ids...)
		*archeGet[position](&w, e, 0), *archeGet[velocity](&w, e, 1), *archeGet[third](&w, e, 2), *archeGet[fourth](&w, e, 3),
			*archeGet[fifth](&w, e, 4), *archeGet[sixth](&w, e, 5), *archeGet[seventh](&w, e, 6), *archeGet[eighth](&w, e, 7) = wideOf(i)
	}
	return &archeWide{w}
}

func (w *archeWide) iterate() {
	ids := [8]ecs.ID(w.ids)
	query := w.world.Query(w.filter)
	for query.Next() {
		p, v := (*position)(query.Get(ids[0])), (*velocity)(query.Get(ids[1]))
		c, d := (*third)(query.Get(ids[2])), (*fourth)(query.Get(ids[3]))
		e, f := (*fifth)(query.Get(ids[4])), (*sixth)(query.Get(ids[5]))
		g, h := (*seventh)(query.Get(ids[6])), (*eighth)(query.Get(ids[7]))
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

type archeParticles struct{ archeWorld }

func newArcheParticles(n int) particleWorld {
	w := newArcheWorld(n, ecs.ComponentID[position32], ecs.ComponentID[velocity32])
	for i := range n {
		e := w.world.NewEntity(w.ids...)
		*archeGet[position32](&w, e, 0), *archeGet[velocity32](&w, e, 1) = particleOf(i)
	}
	return &archeParticles{w}
}

func (w *archeParticles) integrate(dt float32) {
	pID, vID := w.ids[0], w.ids[1]
	query := w.world.Query(w.filter)
	for query.Next() {
		p, v := (*position32)(query.Get(pID)), (*velocity32)(query.Get(vID))
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (w *archeParticles) checksum() (sum checksum) {
	query := w.world.Query(w.filter)
	for query.Next() {
		sum += hashParticle((*position32)(query.Get(w.ids[0])), (*velocity32)(query.Get(w.ids[1])))
	}
	return sum
}
