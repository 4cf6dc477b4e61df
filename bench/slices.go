package main

// plainSlices is the limit: a slice for each component, and the least bookkeeping that
// does each job. Handles have no generations, nothing is checked, and a flag says
// whether a row has a component. Whatever their other components, the entities that
// move lie in one run of rows.
func plainSlices() implementation {
	return implementation{name: slicesName, open: openSlices, particles: newSliceParticles}
}

type sliceWorld struct {
	handles[int32]
	positions  []position
	velocities []velocity
	rest       [partCount][]vector // from the third on
	has        []parts
	owners     []int32 // by row; with rows, what a despawn needs to fill its gap
	rows       []int32 // by handle
	len        int
	bystanders int // in the last rows
}

func openSlices(p plan) world {
	n := p.n + p.bystanders
	w := &sliceWorld{
		handles:   makeHandles[int32](p.n),
		positions: make([]position, n), velocities: make([]velocity, n), has: make([]parts, n),
		owners: make([]int32, n), rows: make([]int32, n), bystanders: p.bystanders,
	}
	for c := range (p.parts &^ firstTwo).all() {
		w.rest[c] = make([]vector, n)
	}
	for i := range w.entities {
		w.entities[i] = int32(i) // a new entity reuses the dead handle that it replaces
	}
	return w
}

func (w *sliceWorld) push(e int32, i int) {
	row := w.len
	w.positions[row], w.velocities[row], w.has[row] = positionOf(i), velocityOf(i), firstTwo
	w.owners[row], w.rows[e] = e, int32(row)
	w.len++
}

func (w *sliceWorld) pull(e int32) {
	w.len--
	row, last := w.rows[e], w.len
	w.positions[row], w.velocities[row], w.has[row] = w.positions[last], w.velocities[last], w.has[last]
	moved := w.owners[last]
	w.owners[row], w.rows[moved] = moved, row
}

func (w *sliceWorld) spawn() {
	for i, e := range w.entities {
		w.push(e, i)
	}
}

func (w *sliceWorld) despawn() {
	for _, e := range w.entities {
		w.pull(e)
	}
}

func (w *sliceWorld) add() {
	rows, vs, has := w.rows, w.velocities, w.has
	for i, e := range w.entities {
		row := rows[e]
		vs[row] = velocityOf(i)
		has[row] |= hasVelocity
	}
}

func (w *sliceWorld) remove() {
	rows, has := w.rows, w.has
	for _, e := range w.entities {
		has[rows[e]] &^= hasVelocity
	}
}

// No workload despawns before it reads or writes, so there a handle is its row.

func (w *sliceWorld) read() (sum uint64) {
	positions := w.positions
	for _, e := range w.entities {
		sum += positions[e].bits()
	}
	return sum
}

func (w *sliceWorld) write() {
	positions := w.positions
	for _, e := range w.entities {
		positions[e].X++
	}
}

func (w *sliceWorld) spawnBatch() {
	n := len(w.entities)
	entities, ps, vs, has, owners, rows := w.entities, w.positions[:n], w.velocities[:n], w.has[:n], w.owners[:n], w.rows[:n]
	for i := range entities {
		ps[i], vs[i], has[i] = positionOf(i), velocityOf(i), firstTwo
		entities[i], owners[i], rows[i] = int32(i), int32(i), int32(i)
	}
	w.len = n
}

func (w *sliceWorld) despawnBatch() { w.len = 0 }

func (w *sliceWorld) addBatch() {
	vs, has := w.velocities[:w.len], w.has[:w.len]
	for row := range vs {
		vs[row] = sharedVelocity()
		has[row] |= hasVelocity
	}
}

func (w *sliceWorld) removeBatch() {
	has := w.has[:w.len]
	for row := range has {
		has[row] &^= hasVelocity
	}
}

func (w *sliceWorld) iterate()       { moveColumns(w.positions[:w.len-w.bystanders], w.velocities) }
func (w *sliceWorld) iterateChunks() { w.iterate() }

func (w *sliceWorld) iterateFour() {
	ps := w.positions
	n := len(ps) // slicing to it removes the bounds checks
	vs, cs, ds := w.velocities[:n], w.rest[2][:n], w.rest[3][:n]
	for i := range ps {
		p, v, c, d := &ps[i], &vs[i], &cs[i], &ds[i]
		p.X += v.X + c.X + d.X
		p.Y += v.Y + c.Y + d.Y
	}
}

func (w *sliceWorld) iterateWide() {
	ps := w.positions
	n := len(ps)
	vs, cs, ds, es := w.velocities[:n], w.rest[2][:n], w.rest[3][:n], w.rest[4][:n]
	fs, gs, hs := w.rest[5][:n], w.rest[6][:n], w.rest[7][:n]
	for i := range ps {
		p, v, c, d, e, f, g, h := &ps[i], &vs[i], &cs[i], &ds[i], &es[i], &fs[i], &gs[i], &hs[i]
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *sliceWorld) frame(changes []change) {
	w.iterate()
	thirds := w.rest[thirdPart]
	for _, c := range changes {
		e := w.entities[c.dies]
		thirds[w.rows[e]] = thirds[w.len-1]
		w.pull(e)
		w.push(e, c.dies)
		row := w.rows[w.entities[c.gains]]
		thirds[row] = vector(thirdOf(c.gains))
		w.has[row] |= hasThird
		w.has[w.rows[w.entities[c.loses]]] &^= hasThird
		w.swap(c.gains, c.loses)
	}
}

func (w *sliceWorld) at(c part, row int) *vector {
	switch c {
	case positionPart:
		return (*vector)(&w.positions[row])
	case velocityPart:
		return (*vector)(&w.velocities[row])
	}
	return &w.rest[c][row]
}

func (w *sliceWorld) create(i int, with parts) {
	w.push(int32(i), i)
	w.has[i] = with
	for c := range with.all() {
		*w.at(c, i) = valueOf(c, i)
	}
}

func (w *sliceWorld) visit(c part, fn func(position, vector)) {
	for row := range w.len {
		if w.has[row].has(c) {
			fn(w.positions[row], *w.at(c, row))
		}
	}
}

type sliceParticles struct {
	positions  []position32
	velocities []velocity32
}

func newSliceParticles(n int) particleWorld {
	w := &sliceParticles{make([]position32, n), make([]velocity32, n)}
	for i := range n {
		w.positions[i], w.velocities[i] = particleOf(i)
	}
	return w
}

func (w *sliceParticles) integrate(dt float32) { integrateColumns(w.positions, w.velocities, dt) }

func (w *sliceParticles) checksum() (sum checksum) {
	for i := range w.positions {
		sum += hashParticle(&w.positions[i], &w.velocities[i])
	}
	return sum
}
