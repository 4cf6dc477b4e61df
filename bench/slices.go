package main

// plainSlices is the limit: a slice for each component, and the least bookkeeping
// that does each job. Handles have no generations, and nothing is checked.
func plainSlices() implementation {
	return implementation{name: slicesName, pairs: newSlicePairs, wide: newSliceWide, particles: newSliceParticles}
}

type slicePairs struct {
	handles[int32]
	positions  []position
	velocities []velocity
	stopped    []bool  // by row: the velocity was removed
	owners     []int32 // by row; with rows, what a despawn needs to fill its gap
	rows       []int32 // by handle
	len        int
}

func newSlicePairs(n int) pairWorld {
	return &slicePairs{
		handles:   makeHandles[int32](n),
		positions: make([]position, n), velocities: make([]velocity, n), stopped: make([]bool, n),
		owners: make([]int32, n), rows: make([]int32, n),
	}
}

func (w *slicePairs) spawn() {
	for i := range w.entities {
		e, row := int32(i), w.len
		w.positions[row], w.velocities[row] = positionOf(i), velocityOf(i)
		w.owners[row], w.rows[e] = e, int32(row)
		w.len++
		w.entities[i] = e
	}
}

func (w *slicePairs) despawn() {
	for _, e := range w.entities {
		w.len--
		row, last := w.rows[e], w.len
		w.positions[row], w.velocities[row] = w.positions[last], w.velocities[last]
		moved := w.owners[last]
		w.owners[row], w.rows[moved] = moved, row
	}
}

// No workload despawns before it adds, removes or looks up, so there a handle is its row.

func (w *slicePairs) add() {
	for i, e := range w.entities {
		w.velocities[e], w.stopped[e] = velocityOf(i), false
	}
}

func (w *slicePairs) remove() {
	for _, e := range w.entities {
		w.stopped[e] = true
	}
}

func (w *slicePairs) lookUp() (sum uint64) {
	positions := w.positions
	for _, e := range w.entities {
		sum += positions[e].bits()
	}
	return sum
}

func (w *slicePairs) iterate()       { moveColumns(w.positions[:w.len], w.velocities) }
func (w *slicePairs) iterateChunks() { w.iterate() }

func (w *slicePairs) checksum() (sum checksum) {
	for row := range w.len {
		if !w.stopped[row] {
			sum += hashPair(&w.positions[row], &w.velocities[row])
		}
	}
	return sum
}

type sliceWide struct {
	p []position
	v []velocity
	c []third
	d []fourth
	e []fifth
	f []sixth
	g []seventh
	h []eighth
}

func newSliceWide(n int) wideWorld {
	w := &sliceWide{
		make([]position, n), make([]velocity, n), make([]third, n), make([]fourth, n),
		make([]fifth, n), make([]sixth, n), make([]seventh, n), make([]eighth, n),
	}
	for i := range n {
		w.p[i], w.v[i], w.c[i], w.d[i], w.e[i], w.f[i], w.g[i], w.h[i] = wideOf(i)
	}
	return w
}

func (w *sliceWide) iterate() {
	ps := w.p
	n := len(ps) // slicing to it removes the bounds checks
	vs, cs, ds, es, fs, gs, hs := w.v[:n], w.c[:n], w.d[:n], w.e[:n], w.f[:n], w.g[:n], w.h[:n]
	for i := range ps {
		p, v, c, d, e, f, g, h := &ps[i], &vs[i], &cs[i], &ds[i], &es[i], &fs[i], &gs[i], &hs[i]
		p.X += v.X + c.X + d.X + e.X + f.X + g.X + h.X
		p.Y += v.Y + c.Y + d.Y + e.Y + f.Y + g.Y + h.Y
	}
}

func (w *sliceWide) checksum() (sum checksum) {
	for i := range w.p {
		sum += hashPair(&w.p[i], &w.v[i])
	}
	return sum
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
