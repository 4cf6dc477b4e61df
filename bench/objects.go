package main

import (
	"cmp"
	"slices"
)

// heapObjects is the design without an ECS: a struct for each entity, in a list of pointers.
// The pointer is the entity's ID. Nothing is checked, and a bit says whether a field is in use.
// Objects are allocated one after another, which is the best case for a heap.
func heapObjects() implementation {
	return implementation{name: "objects", substitutes: []string{"iterate-chunks"}, open: openObjects, particles: newObjectParticles}
}

// An object is one entity.
type object struct {
	position position
	velocity velocity
	third    *third       // a pointer, to keep objects small: only the frame workload uses it
	index    int32        // in objectWorld.list
	has      componentSet // a bit for each component; third is in use whenever it is not nil
}

// A largeObject is any entity that starts with more than the first three components.
type largeObject struct {
	object
	rest [componentCount - thirdIndex]vector // the components after velocity: rest[0] is the third
}

// objectWorld implements world with an object for each entity. That interface says what each method does.
type objectWorld struct {
	entityList[*object]
	list      []*object      // the live objects that the loops act on
	unmatched []*object      // those that no loop matches
	large     []*largeObject // also in one of the lists above
}

func openObjects(p plan) world {
	return &objectWorld{entityList: makeEntityList[*object](p.n), list: make([]*object, 0, p.n)}
}

// appendEntity allocates entity i, and appends it to the list.
func (w *objectWorld) appendEntity(i int) *object {
	o := &object{position: positionOf(i), velocity: velocityOf(i), index: int32(len(w.list)), has: firstTwo}
	w.list = append(w.list, o)
	return o
}

// removeEntity removes o from the list. The last object fills the gap.
func (w *objectWorld) removeEntity(o *object) {
	last := len(w.list) - 1
	moved := w.list[last]
	w.list[o.index] = moved
	moved.index = o.index
	w.list[last] = nil
	w.list = w.list[:last]
}

func (w *objectWorld) spawn() {
	for i := range w.entities {
		w.entities[i] = w.appendEntity(i)
	}
}

// appendEight allocates entity i with the first eight components, and appends it to the lists.
func (w *objectWorld) appendEight(i int) *largeObject {
	o := &largeObject{object: object{position: positionOf(i), velocity: velocityOf(i), index: int32(len(w.list)), has: firstEight}}
	o.rest[0] = vector(thirdOf(i))
	o.rest[1] = vector(fourthOf(i))
	o.rest[2] = vector(fifthOf(i))
	o.rest[3] = vector(sixthOf(i))
	o.rest[4] = vector(seventhOf(i))
	o.rest[5] = vector(eighthOf(i))
	w.list = append(w.list, &o.object)
	w.large = append(w.large, o)
	return o
}

func (w *objectWorld) spawnEight() {
	for i := range w.entities {
		w.entities[i] = &w.appendEight(i).object
	}
}

func (w *objectWorld) spawnWide() {
	for i := range w.entities {
		o := w.appendEight(i)
		o.rest[6] = vector(ninthOf(i))
		o.rest[7] = vector(tenthOf(i))
		o.has = firstTen
		w.entities[i] = &o.object
	}
}

func (w *objectWorld) despawn() {
	for _, o := range w.entities {
		w.removeEntity(o)
	}
	w.large = w.large[:0] // a workload that despawns large objects despawns them all
}

func (w *objectWorld) add() {
	for i, o := range w.entities {
		o.velocity = velocityOf(i)
		o.has |= hasVelocity
	}
}

func (w *objectWorld) remove() {
	for _, o := range w.entities {
		o.has &^= hasVelocity
	}
}

func (w *objectWorld) read() (sum uint64) {
	for _, o := range w.entities {
		sum += o.position.bits()
	}
	return sum
}

func (w *objectWorld) write() {
	for _, o := range w.entities {
		o.position.X++
	}
}

func (w *objectWorld) steer(seekers []seeker) {
	for i, o := range w.entities {
		seekers[i].turnTowards(o.position)
	}
}

func (w *objectWorld) spawnBatch()     { w.spawn() }
func (w *objectWorld) spawnWideBatch() { w.spawnWide() }

func (w *objectWorld) despawnBatch() {
	clear(w.list)
	w.list = w.list[:0]
}

func (w *objectWorld) addBatch() {
	for _, o := range w.list {
		o.velocity = sharedVelocity()
		o.has |= hasVelocity
	}
}

func (w *objectWorld) removeBatch() { w.remove() }

func (w *objectWorld) iterate() {
	for _, o := range w.list {
		p, v := &o.position, &o.velocity
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *objectWorld) iterateChunks() { w.iterate() }

func (w *objectWorld) iterateFour() {
	for _, o := range w.large {
		p, v, c, d := &o.position, &o.velocity, &o.rest[0], &o.rest[1]
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *objectWorld) iterateWide() {
	for _, o := range w.large {
		p, v, c, d, e, f, g, h := &o.position, &o.velocity, &o.rest[0], &o.rest[1], &o.rest[2], &o.rest[3], &o.rest[4], &o.rest[5]
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *objectWorld) statusOn() {
	for _, o := range w.entities {
		o.velocity = sharedVelocity()
		o.has |= hasVelocity
	}
}

// statusLoop walks the list of the objects that were given the status.
func (w *objectWorld) statusLoop() {
	for _, o := range w.entities {
		o.position.X += o.velocity.X
		o.position.Y += o.velocity.Y
	}
}

func (w *objectWorld) statusOff() { w.remove() }

func (w *objectWorld) setKey(i int, key float64) { w.entities[i].position.X = key }

// sortRows sorts the pointers. The objects stay where they are in memory.
func (w *objectWorld) sortRows() {
	slices.SortFunc(w.list, func(a, b *object) int { return cmp.Compare(a.position.X, b.position.X) })
	for i, o := range w.list {
		o.index = int32(i)
	}
}

func (w *objectWorld) frame(changes []change) {
	w.iterate()
	for _, c := range changes {
		w.removeEntity(w.entities[c.dies])
		w.entities[c.dies] = w.appendEntity(c.dies)
		w.entities[c.gains].third = new(thirdOf(c.gains))
		w.entities[c.loses].third = nil
		w.swap(c.gains, c.loses)
	}
}

func (w *objectWorld) create(i int, with componentSet) {
	var o *object
	if with&^(firstTwo|hasThird) == 0 { // nothing beyond position, velocity and third
		o = new(object)
		if with.has(thirdIndex) {
			o.third = new(thirdOf(i))
		}
	} else {
		large := new(largeObject)
		for c := range (with &^ firstTwo).all() {
			large.rest[c-thirdIndex] = valueOf(c, i)
		}
		o = &large.object
		w.large = append(w.large, large)
	}

	o.position = positionOf(i)
	o.velocity = velocityOf(i)
	o.index = int32(len(w.list))
	o.has = with

	if i < len(w.entities) { // any further entities are there only to match no loop
		w.entities[i] = o
		w.list = append(w.list, o)
	} else {
		w.unmatched = append(w.unmatched, o)
	}
}

func (w *objectWorld) visit(c componentIndex, fn func(position, vector)) {
	for _, list := range [][]*object{w.list, w.unmatched} {
		for _, o := range list {
			switch {
			case c == positionIndex:
				fn(o.position, vector(o.position))
			case c == velocityIndex && o.has.has(c):
				fn(o.position, vector(o.velocity))
			case c == thirdIndex && o.third != nil:
				fn(o.position, vector(*o.third))
			}
		}
	}
	for _, o := range w.large {
		if c >= thirdIndex && o.has.has(c) {
			fn(o.position, o.rest[c-thirdIndex])
		}
	}
}

// A particle is one entity of the integrate workload.
type particle struct {
	position position32
	velocity velocity32
}

// objectParticles implements particleWorld.
type objectParticles []*particle

func newObjectParticles(n int) particleWorld {
	list := make(objectParticles, n)
	for i := range list {
		p, v := particleOf(i)
		list[i] = &particle{position: p, velocity: v}
	}
	return list
}

func (list objectParticles) integrate(dt float32) {
	for _, o := range list {
		p, v := &o.position, &o.velocity
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (list objectParticles) checksum() (sum checksum) {
	for _, o := range list {
		sum += hashParticle(&o.position, &o.velocity)
	}
	return sum
}
