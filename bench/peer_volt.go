package main

import "github.com/akmonengine/volt"

// voltPeer ranges over Foreach of a kept query with no filter function, and spawns with
// all components in one call, which moves no row between tables. It has no
// loop over slices: ForeachChannel hands per-entity loops to other cores.
func voltPeer() implementation {
	return implementation{name: "volt", peer: true, pairs: newVoltPairs, wide: newVoltWide, particles: newVoltParticles}
}

// The library asks each component type for its number.

func (position) GetComponentId() volt.ComponentId   { return 0 }
func (velocity) GetComponentId() volt.ComponentId   { return 1 }
func (third) GetComponentId() volt.ComponentId      { return 2 }
func (fourth) GetComponentId() volt.ComponentId     { return 3 }
func (fifth) GetComponentId() volt.ComponentId      { return 4 }
func (sixth) GetComponentId() volt.ComponentId      { return 5 }
func (seventh) GetComponentId() volt.ComponentId    { return 6 }
func (eighth) GetComponentId() volt.ComponentId     { return 7 }
func (position32) GetComponentId() volt.ComponentId { return 8 }
func (velocity32) GetComponentId() volt.ComponentId { return 9 }

func voltRegister[T volt.ComponentInterface](world *volt.World) {
	volt.RegisterComponent[T](world, &volt.ComponentConfig[T]{})
}

func newVoltWorld(n int, components ...func(*volt.World)) *volt.World {
	world := volt.CreateWorld(n)
	for _, register := range components {
		register(world)
	}
	return world
}

// voltMust panics on errors that only a mistake in this file can cause.
func voltMust(err error) {
	if err != nil {
		panic(err)
	}
}

type voltPairs struct {
	handles[volt.EntityId]
	world *volt.World
	query volt.Query2[position, velocity]
}

func newVoltPairs(n int) pairWorld {
	world := newVoltWorld(n, voltRegister[position], voltRegister[velocity])
	return &voltPairs{makeHandles[volt.EntityId](n), world, volt.CreateQuery2[position, velocity](world, volt.QueryConfiguration{})}
}

func (w *voltPairs) spawn() {
	for i := range w.entities {
		e, err := volt.CreateEntityWithComponents2(w.world, positionOf(i), velocityOf(i))
		voltMust(err)
		w.entities[i] = e
	}
}

func (w *voltPairs) despawn() {
	for _, e := range w.entities {
		w.world.RemoveEntity(e)
	}
}

func (w *voltPairs) add() {
	for i, e := range w.entities {
		voltMust(volt.AddComponent(w.world, e, velocityOf(i)))
	}
}

func (w *voltPairs) remove() {
	id := velocity{}.GetComponentId() // the generic RemoveComponent asks for it on each call
	for _, e := range w.entities {
		voltMust(w.world.RemoveComponent(e, id))
	}
}

func (w *voltPairs) lookUp() (sum uint64) {
	world := w.world
	for _, e := range w.entities {
		sum += volt.GetComponent[position](world, e).bits()
	}
	return sum
}

func (w *voltPairs) iterate() {
	for r := range w.query.Foreach(nil) {
		p, v := r.A, r.B
		p.X += v.X
		p.Y += v.Y
	}
}

func (w *voltPairs) iterateChunks() { w.iterate() }

func (w *voltPairs) checksum() (sum checksum) {
	for r := range w.query.Foreach(nil) {
		sum += hashPair(r.A, r.B)
	}
	return sum
}

type voltWide struct {
	query volt.Query8[position, velocity, third, fourth, fifth, sixth, seventh, eighth]
}

func newVoltWide(n int) wideWorld {
	world := newVoltWorld(n, voltRegister[position], voltRegister[velocity], voltRegister[third], voltRegister[fourth],
		voltRegister[fifth], voltRegister[sixth], voltRegister[seventh], voltRegister[eighth])
	for i := range n {
		p, v, c, d, e, f, g, h := wideOf(i)
		_, err := volt.CreateEntityWithComponents8(world, p, v, c, d, e, f, g, h)
		voltMust(err)
	}
	return &voltWide{volt.CreateQuery8[position, velocity, third, fourth, fifth, sixth, seventh, eighth](world, volt.QueryConfiguration{})}
}

func (w *voltWide) iterate() {
	for r := range w.query.Foreach(nil) {
		p, v, c, d, e, f, g, h := r.A, r.B, r.C, r.D, r.E, r.F, r.G, r.H
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *voltWide) checksum() (sum checksum) {
	for r := range w.query.Foreach(nil) {
		sum += hashPair(r.A, r.B)
	}
	return sum
}

type voltParticles struct {
	query volt.Query2[position32, velocity32]
}

func newVoltParticles(n int) particleWorld {
	world := newVoltWorld(n, voltRegister[position32], voltRegister[velocity32])
	for i := range n {
		p, v := particleOf(i)
		_, err := volt.CreateEntityWithComponents2(world, p, v)
		voltMust(err)
	}
	return &voltParticles{volt.CreateQuery2[position32, velocity32](world, volt.QueryConfiguration{})}
}

func (w *voltParticles) integrate(dt float32) {
	for r := range w.query.Foreach(nil) {
		p, v := r.A, r.B
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

func (w *voltParticles) checksum() (sum checksum) {
	for r := range w.query.Foreach(nil) {
		sum += hashParticle(r.A, r.B)
	}
	return sum
}
