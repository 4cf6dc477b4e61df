package main

import ecs "github.com/marioolofo/go-gameengine-ecs"

// gameenginePeer uses the entity pool and the archetype graph directly, as the library's
// low-level example does. That saves World's interface call, and finds an entity once
// for all of its components. It has no loop over slices.
func gameenginePeer() implementation {
	return implementation{
		name: "go-gameengine-ecs", peer: true,
		pairs: newGameenginePairs, wide: newGameengineWide, particles: newGameengineParticles,
	}
}

// A component's ID is its place in the list given to newGameengineWorld.
const (
	gameenginePosition ecs.ComponentID = iota
	gameengineVelocity
)

type gameengineWorld struct {
	pool  ecs.EntityPool
	graph ecs.ArchetypeGraph
	ids   []ecs.ComponentID
	mask  ecs.Mask
}

func newGameengineWorld(n int, components ...func(ecs.ComponentID) ecs.ComponentRegistry) gameengineWorld {
	factory := ecs.NewComponentFactory()
	var ids []ecs.ComponentID
	for i, registry := range components {
		ids = append(ids, ecs.ComponentID(i))
		factory.Register(registry(ids[i]))
	}
	return gameengineWorld{ecs.NewEntityPool(uint(n)), ecs.NewArchetypeGraph(factory), ids, ecs.MakeComponentMask(ids...)}
}

func (w *gameengineWorld) create() (e ecs.EntityID, table *ecs.Archetype, row uint32) {
	e = w.pool.New()
	w.graph.Add(e, w.ids...)
	table, row = w.graph.Get(e)
	return e, table, row
}

// checksum serves the worlds whose first components are position and velocity.
func (w *gameengineWorld) checksum() (sum checksum) {
	query := w.graph.Query(w.mask)
	for query.Next() {
		sum += hashPair((*position)(query.Component(gameenginePosition)), (*velocity)(query.Component(gameengineVelocity)))
	}
	return sum
}

type gameenginePairs struct {
	handles[ecs.EntityID]
	gameengineWorld
}

func newGameenginePairs(n int) pairWorld {
	return &gameenginePairs{
		makeHandles[ecs.EntityID](n),
		newGameengineWorld(n, ecs.NewComponentRegistry[position], ecs.NewComponentRegistry[velocity]),
	}
}

func (w *gameenginePairs) spawn() {
	for i := range w.entities {
		e, table, row := w.create()
		*(*position)(table.Component(gameenginePosition, row)) = positionOf(i)
		*(*velocity)(table.Component(gameengineVelocity, row)) = velocityOf(i)
		w.entities[i] = e
	}
}

func (w *gameenginePairs) despawn() {
	for _, e := range w.entities {
		w.graph.Rem(e)
		w.pool.Recycle(e)
	}
}

func (w *gameenginePairs) add() {
	for i, e := range w.entities {
		w.graph.AddComponent(e, gameengineVelocity)
		table, row := w.graph.Get(e)
		*(*velocity)(table.Component(gameengineVelocity, row)) = velocityOf(i)
	}
}

func (w *gameenginePairs) remove() {
	for _, e := range w.entities {
		w.graph.RemComponent(e, gameengineVelocity)
	}
}

func (w *gameenginePairs) lookUp() (sum uint64) {
	graph := w.graph
	for _, e := range w.entities {
		table, row := graph.Get(e)
		sum += (*position)(table.Component(gameenginePosition, row)).bits()
	}
	return sum
}

func (w *gameenginePairs) iterate() {
	query := w.graph.Query(w.mask)
	for query.Next() {
		p, v := (*position)(query.Component(gameenginePosition)), (*velocity)(query.Component(gameengineVelocity))
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *gameenginePairs) iterateChunks() { w.iterate() }

type gameengineWide struct{ gameengineWorld }

func newGameengineWide(n int) wideWorld {
	w := &gameengineWide{newGameengineWorld(n,
		ecs.NewComponentRegistry[position], ecs.NewComponentRegistry[velocity],
		ecs.NewComponentRegistry[third], ecs.NewComponentRegistry[fourth],
		ecs.NewComponentRegistry[fifth], ecs.NewComponentRegistry[sixth],
		ecs.NewComponentRegistry[seventh], ecs.NewComponentRegistry[eighth])}
	for i := range n {
		_, t, row := w.create()
		*(*position)(t.Component(0, row)), *(*velocity)(t.Component(1, row)),
			*(*third)(t.Component(2, row)), *(*fourth)(t.Component(3, row)),
			*(*fifth)(t.Component(4, row)), *(*sixth)(t.Component(5, row)),
			*(*seventh)(t.Component(6, row)), *(*eighth)(t.Component(7, row)) = wideOf(i)
	}
	return w
}

func (w *gameengineWide) iterate() {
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

type gameengineParticles struct{ gameengineWorld }

func newGameengineParticles(n int) particleWorld {
	w := &gameengineParticles{newGameengineWorld(n, ecs.NewComponentRegistry[position32], ecs.NewComponentRegistry[velocity32])}
	for i := range n {
		_, t, row := w.create()
		*(*position32)(t.Component(gameenginePosition, row)), *(*velocity32)(t.Component(gameengineVelocity, row)) = particleOf(i)
	}
	return w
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
