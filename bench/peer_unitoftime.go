package main

import "github.com/unitoftime/ecs"

// unitoftimePeer keeps its views: MapId is the per-entity loop, MapSlices the loop over
// slices, and View1.Read a look-up without the lock that ecs.Read takes. Values are
// written through reused boxes of our own, since ecs.C locks and allocates on each call.
//
// Delete only marks a hole, and the table's next write closes the holes. So part of the
// cost of a despawn shows under spawn.
func unitoftimePeer() implementation {
	return implementation{name: "unitoftime", peer: true, pairs: newUnitPairs, wide: newUnitWide, particles: newUnitParticles}
}

// The library numbers component types for the whole process, and does not export
// the type of these values.
var (
	unitPosition = ecs.NewComp[position]()
	unitVelocity = ecs.NewComp[velocity]()
)

type (
	unitPositionBox struct{ value position }
	unitVelocityBox struct{ value velocity }
)

func (*unitPositionBox) CompId() ecs.CompId   { return unitPosition.CompId() }
func (*unitVelocityBox) CompId() ecs.CompId   { return unitVelocity.CompId() }
func (b *unitPositionBox) CompWrite(to ecs.W) { unitPosition.WriteVal(to, b.value) }
func (b *unitVelocityBox) CompWrite(to ecs.W) { unitVelocity.WriteVal(to, b.value) }

type unitPairs struct {
	handles[ecs.Id]
	world     *ecs.World
	view      *ecs.View2[position, velocity]
	positions *ecs.View1[position]
	position  unitPositionBox
	velocity  unitVelocityBox
	boxes     []ecs.Component // those two
}

func newUnitPairs(n int) pairWorld {
	world := ecs.NewWorld()
	w := &unitPairs{
		handles:   makeHandles[ecs.Id](n),
		world:     world,
		view:      ecs.Query2[position, velocity](world),
		positions: ecs.Query1[position](world),
	}
	w.boxes = []ecs.Component{&w.position, &w.velocity}
	return w
}

func (w *unitPairs) spawn() {
	for i := range w.entities {
		id := w.world.NewId()
		w.position.value, w.velocity.value = positionOf(i), velocityOf(i)
		w.world.Write(id, w.boxes...)
		w.entities[i] = id
	}
}

func (w *unitPairs) despawn() {
	for _, id := range w.entities {
		ecs.Delete(w.world, id)
	}
}

func (w *unitPairs) add() {
	boxes := w.boxes[1:]
	for i, id := range w.entities {
		w.velocity.value = velocityOf(i)
		w.world.Write(id, boxes...)
	}
}

func (w *unitPairs) remove() {
	boxes := w.boxes[1:]
	for _, id := range w.entities {
		ecs.DeleteComponent(w.world, id, boxes...)
	}
}

func (w *unitPairs) lookUp() (sum uint64) {
	positions := w.positions
	for _, id := range w.entities {
		sum += positions.Read(id).bits()
	}
	return sum
}

func (w *unitPairs) iterate() {
	w.view.MapId(func(_ ecs.Id, p *position, v *velocity) {
		p.X += v.X
		p.Y += v.Y
	})
}

// The slices would include holes, but the workload makes none.
func (w *unitPairs) iterateChunks() {
	//nolint:staticcheck // deprecated as tentative, but its fastest loop
	w.view.MapSlices(func(_ []ecs.Id, ps []position, vs []velocity) { moveColumns(ps, vs) })
}

func (w *unitPairs) checksum() (sum checksum) {
	w.view.MapId(func(_ ecs.Id, p *position, v *velocity) { sum += hashPair(p, v) })
	return sum
}

type unitWide struct {
	world *ecs.World
	view  *ecs.View8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func newUnitWide(n int) wideWorld {
	world := ecs.NewWorld()
	for i := range n {
		p, v, c, d, e, f, g, h := wideOf(i)
		world.Write(world.NewId(), ecs.C(p), ecs.C(v), ecs.C(c), ecs.C(d), ecs.C(e), ecs.C(f), ecs.C(g), ecs.C(h))
	}
	return &unitWide{world, ecs.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](world)}
}

func (w *unitWide) iterate() {
	w.view.MapId(func(_ ecs.Id, p *position, v *velocity, c *third, d *fourth, e *fifth, f *sixth, g *seventh, h *eighth) {
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	})
}

func (w *unitWide) checksum() (sum checksum) {
	ecs.Query2[position, velocity](w.world).MapId(func(_ ecs.Id, p *position, v *velocity) { sum += hashPair(p, v) })
	return sum
}

type unitParticles struct {
	view *ecs.View2[position32, velocity32]
}

func newUnitParticles(n int) particleWorld {
	world := ecs.NewWorld()
	for i := range n {
		p, v := particleOf(i)
		world.Write(world.NewId(), ecs.C(p), ecs.C(v))
	}
	return &unitParticles{ecs.Query2[position32, velocity32](world)}
}

func (w *unitParticles) integrate(dt float32) {
	//nolint:staticcheck // deprecated as tentative, but its fastest loop
	w.view.MapSlices(func(_ []ecs.Id, ps []position32, vs []velocity32) { integrateColumns(ps, vs, dt) })
}

func (w *unitParticles) checksum() (sum checksum) {
	w.view.MapId(func(_ ecs.Id, p *position32, v *velocity32) { sum += hashParticle(p, v) })
	return sum
}
