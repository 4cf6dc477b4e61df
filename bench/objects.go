package main

// heapObjects is where people start: a struct for each entity, in a list of pointers, and
// a pointer for a handle. Nothing is checked, and a flag says whether a field is in use.
// Objects are allocated one after another, which is the kindest layout that a heap has.
func heapObjects() implementation {
	return implementation{name: "objects", substitutes: []string{"iterate-chunks"}, open: openObjects, particles: newObjectParticles}
}

type object struct {
	position position
	velocity velocity
	third    *third // only the frame uses it, so it does not fatten every object
	index    int32  // in the list
	has      parts
}

// A largeObject is any entity that starts with more than the first three components.
type largeObject struct {
	object
	rest [partCount - thirdPart]vector
}

type objectWorld struct {
	handles[*object]
	list       []*object
	bystanders []*object
	large      []*largeObject
}

func openObjects(p plan) world {
	return &objectWorld{handles: makeHandles[*object](p.n), list: make([]*object, 0, p.n)}
}

func (w *objectWorld) push(i int) *object {
	o := &object{position: positionOf(i), velocity: velocityOf(i), index: int32(len(w.list)), has: firstTwo}
	w.list = append(w.list, o)
	return o
}

func (w *objectWorld) pull(o *object) {
	last := len(w.list) - 1
	moved := w.list[last]
	w.list[o.index], moved.index = moved, o.index
	w.list[last] = nil
	w.list = w.list[:last]
}

func (w *objectWorld) spawn() {
	for i := range w.entities {
		w.entities[i] = w.push(i)
	}
}

func (w *objectWorld) despawn() {
	for _, o := range w.entities {
		w.pull(o)
	}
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

func (w *objectWorld) spawnBatch() { w.spawn() }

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

func (w *objectWorld) frame(changes []change) {
	w.iterate()
	for _, c := range changes {
		w.pull(w.entities[c.dies])
		w.entities[c.dies] = w.push(c.dies)
		w.entities[c.gains].third = new(thirdOf(c.gains))
		w.entities[c.loses].third = nil
		w.swap(c.gains, c.loses)
	}
}

func (w *objectWorld) create(i int, with parts) {
	var o *object
	if with&^(firstTwo|hasThird) == 0 {
		o = new(object)
		if with.has(thirdPart) {
			o.third = new(thirdOf(i))
		}
	} else {
		large := new(largeObject)
		for c := range (with &^ firstTwo).all() {
			large.rest[c-thirdPart] = valueOf(c, i)
		}
		o, w.large = &large.object, append(w.large, large)
	}
	o.position, o.velocity, o.index, o.has = positionOf(i), velocityOf(i), int32(len(w.list)), with
	if i < len(w.entities) {
		w.entities[i], w.list = o, append(w.list, o)
	} else {
		w.bystanders = append(w.bystanders, o)
	}
}

func (w *objectWorld) visit(c part, fn func(position, vector)) {
	for _, list := range [][]*object{w.list, w.bystanders} {
		for _, o := range list {
			switch {
			case c == positionPart:
				fn(o.position, vector(o.position))
			case c == velocityPart && o.has.has(c):
				fn(o.position, vector(o.velocity))
			case c == thirdPart && o.third != nil:
				fn(o.position, vector(*o.third))
			}
		}
	}
	for _, o := range w.large {
		if c >= thirdPart && o.has.has(c) {
			fn(o.position, o.rest[c-thirdPart])
		}
	}
}

type particle struct {
	position position32
	velocity velocity32
}

type objectParticles []*particle

func newObjectParticles(n int) particleWorld {
	list := make(objectParticles, n)
	for i := range list {
		p, v := particleOf(i)
		list[i] = &particle{p, v}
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
