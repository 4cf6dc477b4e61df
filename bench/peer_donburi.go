package main

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// donburiPeer ranges over Iter of a kept query, which Each only wraps, and keeps
// entries as its handles, which saves finding one for each call. A component is added
// empty and then written, because passing a value would allocate a second one. It has
// no loop over slices: each component is a heap object.
func donburiPeer() implementation {
	return implementation{name: "donburi", peer: true, pairs: newDonburiPairs, wide: newDonburiWide, particles: newDonburiParticles}
}

// The library numbers component types for the whole process, so they are made once.
var (
	donburiPosition   = donburi.NewComponentType[position]()
	donburiVelocity   = donburi.NewComponentType[velocity]()
	donburiThird      = donburi.NewComponentType[third]()
	donburiFourth     = donburi.NewComponentType[fourth]()
	donburiFifth      = donburi.NewComponentType[fifth]()
	donburiSixth      = donburi.NewComponentType[sixth]()
	donburiSeventh    = donburi.NewComponentType[seventh]()
	donburiEighth     = donburi.NewComponentType[eighth]()
	donburiPosition32 = donburi.NewComponentType[position32]()
	donburiVelocity32 = donburi.NewComponentType[velocity32]()
)

// donburiWorld is a world with one query, for all of its components.
type donburiWorld struct {
	world donburi.World
	types []donburi.IComponentType
	query *donburi.Query
}

func newDonburiWorld(types ...donburi.IComponentType) donburiWorld {
	return donburiWorld{donburi.NewWorld(), types, donburi.NewQuery(filter.Contains(types...))}
}

func (w *donburiWorld) create() *donburi.Entry { return w.world.Entry(w.world.Create(w.types...)) }

// checksum serves the worlds that have position and velocity.
func (w *donburiWorld) checksum() (sum checksum) {
	for entry := range w.query.Iter(w.world) {
		sum += hashPair(donburiPosition.Get(entry), donburiVelocity.Get(entry))
	}
	return sum
}

type donburiPairs struct {
	handles[*donburi.Entry]
	donburiWorld
}

func newDonburiPairs(n int) pairWorld {
	return &donburiPairs{makeHandles[*donburi.Entry](n), newDonburiWorld(donburiPosition, donburiVelocity)}
}

func (w *donburiPairs) spawn() {
	for i := range w.entities {
		entry := w.create()
		*donburiPosition.Get(entry), *donburiVelocity.Get(entry) = positionOf(i), velocityOf(i)
		w.entities[i] = entry
	}
}

func (w *donburiPairs) despawn() {
	for _, entry := range w.entities {
		entry.Remove()
	}
}

func (w *donburiPairs) add() {
	for i, entry := range w.entities {
		entry.AddComponent(donburiVelocity)
		*donburiVelocity.Get(entry) = velocityOf(i)
	}
}

func (w *donburiPairs) remove() {
	for _, entry := range w.entities {
		entry.RemoveComponent(donburiVelocity)
	}
}

func (w *donburiPairs) lookUp() (sum uint64) {
	for _, entry := range w.entities {
		sum += donburiPosition.Get(entry).bits()
	}
	return sum
}

func (w *donburiPairs) iterate() {
	for entry := range w.query.Iter(w.world) {
		p, v := donburiPosition.Get(entry), donburiVelocity.Get(entry)
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *donburiPairs) iterateChunks() { w.iterate() }

type donburiWide struct{ donburiWorld }

func newDonburiWide(n int) wideWorld {
	w := &donburiWide{newDonburiWorld(donburiPosition, donburiVelocity, donburiThird, donburiFourth,
		donburiFifth, donburiSixth, donburiSeventh, donburiEighth)}
	for i := range n {
		e := w.create()
		*donburiPosition.Get(e), *donburiVelocity.Get(e), *donburiThird.Get(e), *donburiFourth.Get(e),
			*donburiFifth.Get(e), *donburiSixth.Get(e), *donburiSeventh.Get(e), *donburiEighth.Get(e) = wideOf(i)
	}
	return w
}

func (w *donburiWide) iterate() {
	for entry := range w.query.Iter(w.world) {
		p, v, c, d := donburiPosition.Get(entry), donburiVelocity.Get(entry), donburiThird.Get(entry), donburiFourth.Get(entry)
		e, f, g, h := donburiFifth.Get(entry), donburiSixth.Get(entry), donburiSeventh.Get(entry), donburiEighth.Get(entry)
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

type donburiParticles struct{ donburiWorld }

func newDonburiParticles(n int) particleWorld {
	w := &donburiParticles{newDonburiWorld(donburiPosition32, donburiVelocity32)}
	for i := range n {
		entry := w.create()
		*donburiPosition32.Get(entry), *donburiVelocity32.Get(entry) = particleOf(i)
	}
	return w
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
