package main

import "github.com/unitoftime/ecs"

// unitoftimePeer is the benchmark's implementation for the ECS library unitoftime/ecs.
//
// It makes its views, which are the library's queries, only once. MapId is the loop per entity,
// and MapSlices the loop over slices. View1.Read is a look-up without the lock that ecs.Read takes.
// Values are written through reused boxes of our own, since ecs.C locks and allocates on each call.
//
// The library has no batch call: its command queue only makes the same calls later.
// DefaultAllocation is left alone, since it sizes the tables' maps as well as their columns.
//
// Delete only marks the entity's row as a hole, and the next write to that table closes the holes.
// So part of the cost of a despawn shows under spawn.
func unitoftimePeer() implementation {
	return implementation{
		name: "unitoftime", peer: true, substitutes: []string{"spawn-batch", "spawn-wide-batch", "despawn-batch", "add-remove-batch"},
		open: openUnit, particles: newUnitParticles,
	}
}

// unitWorld implements world with unitoftime/ecs. That interface says what each method does.
type unitWorld struct {
	entityList[ecs.Id]
	unitBoxes
	world     *ecs.World
	boxed     *boxedValues[ecs.Component]
	positions *ecs.View1[position]
	movers    *ecs.View2[position, velocity]
	four      *ecs.View4[position, velocity, third, fourth]
	wide      *ecs.View8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

// openUnit makes an empty world. It makes only the view that the workload needs, because closing
// a hole takes time for each component type that has a view. p.loop is the components that the
// workload loops over. With no loop, the view is the one for read and write.
func openUnit(p plan) world {
	w := &unitWorld{entityList: makeEntityList[ecs.Id](p.n), world: ecs.NewWorld()}
	w.listBoxes()
	switch {
	case p.loop == firstTwo:
		w.movers = ecs.Query2[position, velocity](w.world)
	case p.loop == firstFour:
		w.four = ecs.Query4[position, velocity, third, fourth](w.world)
	case p.loop == firstEight:
		w.wide = ecs.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](w.world)
	case !p.spawnOnly:
		w.positions = ecs.Query1[position](w.world)
	}
	return w
}

func (w *unitWorld) spawnOne(i int) {
	id := w.world.NewId()
	w.position.value, w.velocity.value = positionOf(i), velocityOf(i)
	w.world.Write(id, w.boxes[:2]...)
	w.entities[i] = id
}

func (w *unitWorld) spawn() {
	for i := range w.entities {
		w.spawnOne(i)
	}
}

func (w *unitWorld) spawnEight() {
	for i := range w.entities {
		id := w.world.NewId()
		w.fillEight(i)
		w.world.Write(id, w.boxes[:8]...)
		w.entities[i] = id
	}
}

func unitBox(c componentIndex, v vector) ecs.Component { return unitComponents[c].box(v) }

func (w *unitWorld) spawnBoxed() {
	if w.boxed == nil {
		w.boxed = newBoxedValues(unitBox)
	}
	for i := range w.entities {
		id := w.world.NewId()
		w.world.Write(id, w.boxed.of(i)...)
		w.entities[i] = id
	}
}

func (w *unitWorld) spawnWide() {
	for i := range w.entities {
		id := w.world.NewId()
		w.fillEight(i)
		w.ninth.value = ninthOf(i)
		w.tenth.value = tenthOf(i)
		w.world.Write(id, w.boxes[:]...)
		w.entities[i] = id
	}
}

func (w *unitWorld) despawn() {
	for _, id := range w.entities {
		ecs.Delete(w.world, id)
	}
}

func (w *unitWorld) add() {
	for i, id := range w.entities {
		w.velocity.value = velocityOf(i)
		w.world.Write(id, w.boxes[1:2]...)
	}
}

func (w *unitWorld) remove() {
	for _, id := range w.entities {
		ecs.DeleteComponent(w.world, id, w.boxes[1:2]...)
	}
}

func (w *unitWorld) read() (sum uint64) {
	positions := w.positions
	for _, id := range w.entities {
		sum += positions.Read(id).bits()
	}
	return sum
}

func (w *unitWorld) write() {
	positions := w.positions
	for _, id := range w.entities {
		positions.Read(id).X++
	}
}

func (w *unitWorld) steer(seekers []seeker) {
	positions := w.positions
	for i, id := range w.entities {
		seekers[i].turnTowards(*positions.Read(id))
	}
}

func (w *unitWorld) spawnBatch()     { w.spawn() }
func (w *unitWorld) spawnWideBatch() { w.spawnWide() }
func (w *unitWorld) despawnBatch()   { w.despawn() }
func (w *unitWorld) removeBatch()    { w.remove() }

func (w *unitWorld) addBatch() {
	w.velocity.value = sharedVelocity()
	for _, id := range w.entities {
		w.world.Write(id, w.boxes[1:2]...)
	}
}

func (w *unitWorld) iterate() {
	w.movers.MapId(func(_ ecs.Id, p *position, v *velocity) {
		p.X += v.X
		p.Y += v.Y
	})
}

// iterateChunks also adds velocity to position in the holes that despawns have left, which does no harm.
func (w *unitWorld) iterateChunks() {
	//nolint:staticcheck // deprecated as tentative, but its fastest loop
	w.movers.MapSlices(func(_ []ecs.Id, ps []position, vs []velocity) { moveColumns(ps, vs) })
}

func (w *unitWorld) iterateFour() {
	w.four.MapId(func(_ ecs.Id, p *position, v *velocity, c *third, d *fourth) {
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	})
}

func (w *unitWorld) iterateWide() {
	w.wide.MapId(func(_ ecs.Id, p *position, v *velocity, c *third, d *fourth, e *fifth, f *sixth, g *seventh, h *eighth) {
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	})
}

func (w *unitWorld) statusOn()   { w.addBatch() }
func (w *unitWorld) statusLoop() { w.iterateChunks() }
func (w *unitWorld) statusOff()  { w.remove() }

func (w *unitWorld) frame(changes []change) {
	w.iterateChunks()
	for _, c := range changes {
		ecs.Delete(w.world, w.entities[c.dies])
		w.spawnOne(c.dies)
		w.third.value = thirdOf(c.gains)
		w.world.Write(w.entities[c.gains], w.boxes[2:3]...)
		ecs.DeleteComponent(w.world, w.entities[c.loses], w.boxes[2:3]...)
		w.swap(c.gains, c.loses)
	}
}

// A unitType does the untimed work for one component type.
type unitType[T component] struct{}

// unitComponents lets untimed code choose a component type by its componentIndex.
var unitComponents = [componentCount]interface {
	box(vector) ecs.Component
	visit(*ecs.World, func(position, vector))
}{
	unitType[position]{}, unitType[velocity]{}, unitType[third]{}, unitType[fourth]{},
	unitType[fifth]{}, unitType[sixth]{}, unitType[seventh]{}, unitType[eighth]{},
	unitType[ninth]{}, unitType[tenth]{}, unitType[eleventh]{}, unitType[twelfth]{},
}

func (unitType[T]) box(v vector) ecs.Component { return ecs.C(T(v)) }

func (unitType[T]) visit(store *ecs.World, fn func(position, vector)) {
	ecs.Query2[position, T](store).MapId(func(_ ecs.Id, p *position, v *T) { fn(*p, vector(*v)) })
}

func (w *unitWorld) create(i int, with componentSet) {
	boxes := make([]ecs.Component, 0, componentCount)
	for c := range with.all() {
		boxes = append(boxes, unitBox(c, valueOf(c, i)))
	}
	id := w.world.NewId()
	w.world.Write(id, boxes...)
	w.keep(i, id)
}

func (w *unitWorld) visit(c componentIndex, fn func(position, vector)) {
	unitComponents[c].visit(w.world, fn)
}

// unitParticles implements particleWorld.
type unitParticles struct {
	view *ecs.View2[position32, velocity32]
}

func newUnitParticles(n int) particleWorld {
	store := ecs.NewWorld()
	for i := range n {
		p, v := particleOf(i)
		store.Write(store.NewId(), ecs.C(p), ecs.C(v))
	}
	return &unitParticles{ecs.Query2[position32, velocity32](store)}
}

func (w *unitParticles) integrate(dt float32) {
	//nolint:staticcheck // deprecated as tentative, but its fastest loop
	w.view.MapSlices(func(_ []ecs.Id, ps []position32, vs []velocity32) { integrateColumns(ps, vs, dt) })
}

func (w *unitParticles) checksum() (sum checksum) {
	w.view.MapId(func(_ ecs.Id, p *position32, v *velocity32) { sum += hashParticle(p, v) })
	return sum
}
