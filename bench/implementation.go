package main

import "math/rand/v2"

const (
	slicesName    = "slices"
	colonnadeName = "colonnade"
)

// An implementation makes each kind of world, for n entities.
type implementation struct {
	name      string
	peer      bool // another ECS library, and so a candidate for the fastest peer
	pairs     func(n int) pairWorld
	wide      func(n int) wideWorld
	particles func(n int) particleWorld
}

func implementations() []implementation {
	return []implementation{
		plainSlices(), colonnade(),
		archePeer(), donburiPeer(), unitoftimePeer(), gameenginePeer(), voltPeer(),
	}
}

// A pairWorld starts empty. Each method acts on all n entities, one at a time, and
// those that need handles take them in order.
type pairWorld interface {
	spawn() // entity i gets positionOf(i) and velocityOf(i), and its handle is kept
	despawn()
	add()    // entity i gets velocityOf(i)
	remove() // takes the velocity away

	iterate()       // position += velocity, in the per-entity loop
	iterateChunks() // the same over slices, or iterate if the library has no such loop

	shuffle()       // reorders the handles
	lookUp() uint64 // sums the bits of each handle's position

	checksum() checksum // sums hashPair over the entities that have both components
}

// A wideWorld starts full, from wideOf.
type wideWorld interface {
	iterate()           // position += the other seven, in the per-entity loop
	checksum() checksum // sums hashPair
}

// A particleWorld starts full, from particleOf.
type particleWorld interface {
	integrate(dt float32) // position += velocity·dt, in the fastest loop, on one core
	checksum() checksum   // sums hashParticle
}

// handles is the part of a pairWorld that keeps one handle for each entity.
type handles[E any] struct{ entities []E }

func makeHandles[E any](n int) handles[E] { return handles[E]{make([]E, n)} }

// shuffle gives the same order in every implementation.
func (h handles[E]) shuffle() {
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(h.entities), func(i, j int) {
		h.entities[i], h.entities[j] = h.entities[j], h.entities[i]
	})
}
