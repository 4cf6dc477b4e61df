package main

import (
	"math/rand/v2"
	"reflect"
)

const (
	colonnadeName = "colonnade"
	sparseName    = "sparse"
	slicesName    = "slices"
)

// An implementation is one way to store entities.
type implementation struct {
	name        string
	peer        bool     // another ECS library, and so a candidate for the fastest peer
	substitutes []string // the workloads for which it has no call, and runs the next best thing
	open        func(plan) world
	particles   func(n int) particleWorld
}

func implementations() []implementation {
	return []implementation{
		colonnade(), sparseSets(), plainSlices(), heapObjects(),
		archePeer(), voltPeer(), unitoftimePeer(), gameenginePeer(), donburiPeer(),
	}
}

// A plan is what a workload tells an implementation beforehand, as a game would know it.
type plan struct {
	n          int   // entities with handles, which the loops act on
	bystanders int   // further entities, which have no velocity
	parts      parts // every component that will be used
	loop       parts // those that will be looped over, or despawned by a query
	manyTables bool  // so room for n rows in each would be absurd
	spawnOnly  bool  // opening the world is timed, so make no more than spawn needs
}

// rows is the capacity for libraries that give the same to every table.
func (p plan) rows() int {
	if p.manyTables {
		return min(p.n, 128)
	}
	return p.n
}

// A world starts empty. Each timed method acts on all n entities, and those that need
// handles take them in order.
type world interface {
	// One entity at a time.
	spawn() // entity i gets positionOf(i) and velocityOf(i), and its handle is kept
	despawn()
	add()         // entity i gets velocityOf(i)
	remove()      // takes the velocity away
	read() uint64 // sums the bits of each handle's position
	write()       // adds one to the X of each handle's position

	// The same by the library's batch calls, or else by its cheapest loop.
	spawnBatch() // as spawn: each entity is given its values, and its handle kept, one by one
	despawnBatch()
	addBatch() // every entity gets sharedVelocity
	removeBatch()

	// Position += the other components, in the library's loop per entity.
	iterate()
	iterateFour()
	iterateWide()
	iterateChunks() // iterate over slices, if the library has such a loop

	// frame moves every entity, and then makes the changes in order.
	frame([]change)

	// The rest is never timed.
	create(i int, with parts)                // entity i, from valueOf; the first n keep their handles
	visit(c part, fn func(position, vector)) // every entity's c, found by a query
	shuffle(seed uint64)
	narrow(n int)
	handleBytes() int
}

// A particleWorld starts full, from particleOf.
type particleWorld interface {
	integrate(dt float32) // position += velocity·dt, in the fastest loop, on one core
	checksum() checksum   // sums hashParticle
}

// handles is the part of a world that keeps one handle for each entity.
type handles[E any] struct{ entities []E }

func makeHandles[E any](n int) handles[E] { return handles[E]{make([]E, n)} }

func (h *handles[E]) keep(i int, e E) {
	if i < len(h.entities) {
		h.entities[i] = e
	}
}

func (h *handles[E]) swap(i, j int) { h.entities[i], h.entities[j] = h.entities[j], h.entities[i] }

// shuffle gives the same order in every implementation.
func (h *handles[E]) shuffle(seed uint64) {
	rand.New(rand.NewPCG(seed, 2)).Shuffle(len(h.entities), h.swap)
}

// narrow makes the calls that take handles act on the first n only.
func (h *handles[E]) narrow(n int) { h.entities = h.entities[:n] }

// handleBytes is memory that belongs to the game, not to the library.
func (h *handles[E]) handleBytes() int { return len(h.entities) * int(reflect.TypeFor[E]().Size()) }
