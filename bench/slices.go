package main

import "sort"

// plainSlices shows the best possible speed: a slice for each component, and the least bookkeeping
// that does each job. Entity IDs have no generations, nothing is checked, and a bit says
// whether a row has a component. Whatever their other components, the entities that
// move lie in one run of rows. The sort workload is the exception: the standard library's sort
// gains little from rows that are nearly in order, so it is no limit.
func plainSlices() implementation {
	return implementation{name: slicesName, open: openSlices, particles: newSliceParticles}
}

// sliceWorld implements world with a slice for each component, all indexed by row. That interface
// says what each method does.
type sliceWorld struct {
	entityList[int32]
	positions  []position
	velocities []velocity
	rest       [componentCount][]vector // the other components, by componentIndex; 0 and 1 are unused
	has        []componentSet           // the components of each row
	owners     []int32                  // the entity ID of each row, which a despawn needs to fill its gap
	rows       []int32                  // the row of each entity ID
	len        int                      // rows in use
	unmatched  int                      // how many of the last rows the loops leave out
	boxed      *boxedValues[any]
}

func openSlices(p plan) world {
	n := p.n + p.unmatched
	w := &sliceWorld{
		entityList: makeEntityList[int32](p.n),
		positions:  make([]position, n),
		velocities: make([]velocity, n),
		has:        make([]componentSet, n),
		owners:     make([]int32, n),
		rows:       make([]int32, n),
		unmatched:  p.unmatched,
	}
	for c := range (p.components &^ firstTwo).all() {
		w.rest[c] = make([]vector, n)
	}
	for i := range w.entities {
		w.entities[i] = int32(i) // a new entity reuses the ID of the dead one that it replaces
	}
	return w
}

// appendEntity appends a row for the entity ID e, with the starting values of entity i.
func (w *sliceWorld) appendEntity(e int32, i int) {
	row := w.len
	w.positions[row] = positionOf(i)
	w.velocities[row] = velocityOf(i)
	w.has[row] = firstTwo
	w.owners[row] = e
	w.rows[e] = int32(row)
	w.len++
}

// removeEntity removes the row of e. The last row fills the gap.
func (w *sliceWorld) removeEntity(e int32) {
	w.len--
	row := w.rows[e]
	last := w.len
	// This leaves out w.rest. Where that is in use, either every entity is despawned, or frame moves the value itself.
	w.positions[row], w.velocities[row], w.has[row] = w.positions[last], w.velocities[last], w.has[last]
	moved := w.owners[last]
	w.owners[row], w.rows[moved] = moved, row // each is the inverse of the other
}

func (w *sliceWorld) spawn() {
	for i, e := range w.entities {
		w.appendEntity(e, i)
	}
}

// appendEight is appendEntity with the first eight components. It returns the new row.
func (w *sliceWorld) appendEight(e int32, i int) (row int) {
	row = w.len
	w.appendEntity(e, i)
	w.rest[2][row] = vector(thirdOf(i))
	w.rest[3][row] = vector(fourthOf(i))
	w.rest[4][row] = vector(fifthOf(i))
	w.rest[5][row] = vector(sixthOf(i))
	w.rest[6][row] = vector(seventhOf(i))
	w.rest[7][row] = vector(eighthOf(i))
	w.has[row] = firstEight
	return row
}

func (w *sliceWorld) spawnEight() {
	for i, e := range w.entities {
		w.appendEight(e, i)
	}
}

func (w *sliceWorld) spawnBoxed() {
	if w.boxed == nil {
		w.boxed = newBoxedValues(boxValue)
	}
	for i, e := range w.entities {
		row := w.len
		values := w.boxed.of(i)
		w.positions[row] = values[0].(position)
		w.velocities[row] = values[1].(velocity)
		w.rest[2][row] = vector(values[2].(third))
		w.rest[3][row] = vector(values[3].(fourth))
		w.rest[4][row] = vector(values[4].(fifth))
		w.rest[5][row] = vector(values[5].(sixth))
		w.rest[6][row] = vector(values[6].(seventh))
		w.rest[7][row] = vector(values[7].(eighth))
		w.has[row] = firstEight
		w.owners[row] = e
		w.rows[e] = int32(row)
		w.len++
	}
}

func (w *sliceWorld) spawnWide() {
	for i, e := range w.entities {
		row := w.appendEight(e, i)
		w.rest[8][row] = vector(ninthOf(i))
		w.rest[9][row] = vector(tenthOf(i))
		w.has[row] = firstTen
	}
}

func (w *sliceWorld) despawn() {
	for _, e := range w.entities {
		w.removeEntity(e)
	}
}

func (w *sliceWorld) add() {
	rows := w.rows
	vs := w.velocities
	has := w.has
	for i, e := range w.entities {
		row := rows[e]
		vs[row] = velocityOf(i)
		has[row] |= hasVelocity
	}
}

func (w *sliceWorld) remove() {
	rows := w.rows
	has := w.has
	for _, e := range w.entities {
		has[rows[e]] &^= hasVelocity
	}
}

// No workload despawns before it reads or writes, so in read, write and steer an entity's ID is its row.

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

func (w *sliceWorld) steer(seekers []seeker) {
	positions := w.positions
	for i, e := range w.entities {
		seekers[i].turnTowards(positions[e])
	}
}

func (w *sliceWorld) spawnBatch() {
	n := len(w.entities)
	entities := w.entities
	ps := w.positions[:n]
	vs := w.velocities[:n]
	has := w.has[:n]
	owners := w.owners[:n]
	rows := w.rows[:n]
	for i := range entities {
		ps[i], vs[i] = positionOf(i), velocityOf(i)
		has[i] = firstTwo
		entities[i] = int32(i)
		owners[i] = int32(i)
		rows[i] = int32(i)
	}
	w.len = n
}

func (w *sliceWorld) spawnWideBatch() { w.spawnWide() }

func (w *sliceWorld) despawnBatch() { w.len = 0 }

func (w *sliceWorld) addBatch() {
	vs := w.velocities[:w.len]
	has := w.has[:w.len]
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

func (w *sliceWorld) iterate()       { moveColumns(w.positions[:w.len-w.unmatched], w.velocities) }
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

func (w *sliceWorld) statusOn() {
	for _, e := range w.entities {
		row := w.rows[e]
		w.velocities[row] = sharedVelocity()
		w.has[row] |= hasVelocity
	}
}

// statusLoop walks the list of the entities that were given the status.
func (w *sliceWorld) statusLoop() {
	for _, e := range w.entities {
		row := w.rows[e]
		w.positions[row].X += w.velocities[row].X
		w.positions[row].Y += w.velocities[row].Y
	}
}

func (w *sliceWorld) statusOff() { w.remove() }

func (w *sliceWorld) setKey(i int, key float64) { w.positions[w.rows[w.entities[i]]].X = key }

// sortRows uses sort.Sort, which is the standard library's one sort that moves several slices in step.
func (w *sliceWorld) sortRows() {
	sort.Sort((*rowsByKey)(w))
	for row, e := range w.owners {
		w.rows[e] = int32(row)
	}
}

// rowsByKey implements sort.Interface for rows that all have just a position and a velocity.
type rowsByKey sliceWorld

func (r *rowsByKey) Len() int           { return r.len }
func (r *rowsByKey) Less(i, j int) bool { return r.positions[i].X < r.positions[j].X }

func (r *rowsByKey) Swap(i, j int) {
	r.positions[i], r.positions[j] = r.positions[j], r.positions[i]
	r.velocities[i], r.velocities[j] = r.velocities[j], r.velocities[i]
	r.owners[i], r.owners[j] = r.owners[j], r.owners[i]
}

func (w *sliceWorld) frame(changes []change) {
	w.iterate()
	thirds := w.rest[thirdIndex]
	for _, c := range changes {
		e := w.entities[c.dies]
		thirds[w.rows[e]] = thirds[w.len-1] // removeEntity moves only the first two components
		w.removeEntity(e)
		w.appendEntity(e, c.dies)

		row := w.rows[w.entities[c.gains]]
		thirds[row] = vector(thirdOf(c.gains))
		w.has[row] |= hasThird
		w.has[w.rows[w.entities[c.loses]]] &^= hasThird
		w.swap(c.gains, c.loses)
	}
}

// at returns component c of a row.
func (w *sliceWorld) at(c componentIndex, row int) *vector {
	switch c {
	case positionIndex:
		return (*vector)(&w.positions[row])
	case velocityIndex:
		return (*vector)(&w.velocities[row])
	}
	return &w.rest[c][row]
}

func (w *sliceWorld) create(i int, with componentSet) {
	w.appendEntity(int32(i), i) // entities are created in order, so i is the ID and also the row
	w.has[i] = with
	for c := range with.all() {
		*w.at(c, i) = valueOf(c, i)
	}
}

func (w *sliceWorld) visit(c componentIndex, fn func(position, vector)) {
	for row := range w.len {
		if w.has[row].has(c) {
			fn(w.positions[row], *w.at(c, row))
		}
	}
}

// sliceParticles implements particleWorld.
type sliceParticles struct {
	positions  []position32
	velocities []velocity32
}

func newSliceParticles(n int) particleWorld {
	w := &sliceParticles{positions: make([]position32, n), velocities: make([]velocity32, n)}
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
