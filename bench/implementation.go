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

// An implementation is one way to store entities. The benchmark times each of them on the same
// workloads, which are jobs such as spawning n entities.
type implementation struct {
	name        string
	peer        bool                      // it is another ECS library; Colonnade is compared with the fastest of those
	substitutes []string                  // the workloads for which it has no call, and runs the next best thing
	open        func(plan) world          // makes an empty world
	particles   func(n int) particleWorld // makes the world of the integrate workload
}

func implementations() []implementation {
	return []implementation{
		colonnade(), sparseSets(), plainSlices(), heapObjects(),
		archePeer(), voltPeer(), unitoftimePeer(), gameenginePeer(), donburiPeer(),
	}
}

// A plan is what a workload tells an implementation beforehand, as a game would know it.
type plan struct {
	n          int          // entities that the timed loops act on
	unmatched  int          // further entities, which have no velocity and so match no loop
	components componentSet // every component that will be used
	loop       componentSet // the components that will be looped over, or despawned by a query
	manyTables bool         // the entities are spread over many tables, so do not give each room for n rows
	system     bool         // changes are made in a system; see queuedWorld
	status     bool         // the velocity is a status, which few entities have at a time; see statusOn
	spawnOnly  bool         // opening the world is timed, so make no more than spawn needs
}

// rows is the capacity to ask of a library that gives every table the same capacity. A table holds
// the entities that have one combination of components.
func (p plan) rows() int {
	if p.manyTables {
		return min(p.n, 128)
	}
	return p.n
}

// A world is an implementation's store of entities, with a method for each timed loop. It
// starts empty. Each timed method acts on all n entities. A method that works by entity ID
// takes the IDs in the order of the world's entityList.
type world interface {
	// One entity at a time.
	spawn()      // entity i gets positionOf(i) and velocityOf(i), and its ID is kept
	spawnEight() // the same with the first eight components
	spawnWide()  // the same with the first ten
	despawn()
	add()         // entity i gets velocityOf(i)
	remove()      // takes the velocity away
	read() uint64 // sums the bits of each entity's position
	write()       // adds one to the X of each entity's position

	// The same by the library's batch calls, or else by its cheapest loop.
	spawnBatch() // as spawn: each entity is given its values, and its ID kept, one by one
	spawnWideBatch()
	despawnBatch()
	addBatch() // every entity gets sharedVelocity
	removeBatch()

	// Position += the other components, in the library's loop per entity.
	iterate()       // over two components: position and velocity
	iterateFour()   // over four
	iterateWide()   // over eight
	iterateChunks() // as iterate, but over slices if the library has such a loop

	// The velocity as a status. The world's list holds only the entities whose status is to change.
	statusOn()   // each listed entity gets sharedVelocity
	statusLoop() // position += velocity for the entities that have the status, in the fastest loop
	statusOff()

	// steer looks up the position of entity i, and turns seeker i towards it, for each i in order.
	steer([]seeker)

	// frame moves every entity, and then makes the changes in order. Each change replaces one
	// entity, gives a component to a second, and takes it from a third.
	frame([]change)

	// The rest is never timed.

	// create spawns entity i, with values from valueOf. The IDs of the first n are kept.
	create(i int, with componentSet)
	// visit calls fn for every entity that has component c, with its position and its c.
	visit(c componentIndex, fn func(position, vector))

	// An embedded entityList supplies these.
	shuffle(seed uint64)
	truncate(n int)
	pick(count int, random *rand.Rand)
	listBytes() int
}

// A particleWorld holds the float32 components of the integrate workload. It starts full,
// with values from particleOf.
type particleWorld interface {
	integrate(dt float32) // position += velocity·dt, in the fastest loop, on one core
	checksum() checksum   // sums hashParticle
}

// An entityList keeps the ID of each entity, as a game would. E is the library's type of ID.
// Every world embeds one.
type entityList[E any] struct{ entities []E }

func makeEntityList[E any](n int) entityList[E] { return entityList[E]{make([]E, n)} }

// keep records the ID of entity i, unless it lies beyond the n that the loops act on.
func (l *entityList[E]) keep(i int, e E) {
	if i < len(l.entities) {
		l.entities[i] = e
	}
}

func (l *entityList[E]) swap(i, j int) { l.entities[i], l.entities[j] = l.entities[j], l.entities[i] }

// shuffle reorders the list. One seed gives the same order in every implementation.
func (l *entityList[E]) shuffle(seed uint64) {
	rand.New(rand.NewPCG(seed, 2)).Shuffle(len(l.entities), l.swap)
}

// truncate makes the methods that work by ID act on the first n entities only. A later call can
// lengthen the list again.
func (l *entityList[E]) truncate(n int) { l.entities = l.entities[:n] }

// pick truncates the list to count entities, which it draws from the whole list, in random order.
// One sequence of random numbers picks the same entities in every implementation.
func (l *entityList[E]) pick(count int, random *rand.Rand) {
	n := cap(l.entities)
	l.truncate(n)
	for i := range count {
		l.swap(i, i+random.IntN(n-i))
	}
	l.truncate(count)
}

// listBytes returns the list's size. That memory belongs to the game, not to the library.
func (l *entityList[E]) listBytes() int { return len(l.entities) * int(reflect.TypeFor[E]().Size()) }
