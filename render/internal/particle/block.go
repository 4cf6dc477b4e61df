package particle

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// blockRows is how many particles a block holds. The columns that the kernels pass over stay in the first cache.
const blockRows = 1024

// block is columns of particles, in the order of their births. Its times are on its pool's clock.
type block struct {
	rows    int
	bounds  bounds  // at the time moved
	largest float32 // no size is greater

	moved      float64 // the time that the columns are of
	firstDeath float64 // no row is dead before this
	lastDeath  float64 // every row is dead from this on
	closes     float64 // from this on the block takes no births, or its bounds would grow for ever

	positions  [blockRows]engine.Vec2
	velocities [blockRows]engine.Vec2
	ages       [blockRows]float32 // as a fraction of the life
	aging      [blockRows]float32 // how much the age gains in a second
	colors     [blockRows]batch.RGBA
	sizes      [blockRows]uint32      // as in batch.Particles
	spins      [blockRows]engine.Vec2 // as for batch.Spinning
}

// move brings a block's columns to its pool's present time.
func (p *Pool) move(b *block) {
	s := p.stepOf(b)
	if s.seconds == 0 {
		return
	}
	b.moved = p.now
	b.bounds = b.bounds.after(s, p.forces.Gravity)
	p.movePositions(b.positions[:b.rows], b.velocities[:b.rows], s)
	p.moveVelocities(b.velocities[:b.rows], s)
	simd.AddScaled(b.ages[:b.rows], b.aging[:b.rows], s.seconds)
}

// stepOf returns the step from a block's columns to the present.
func (p *Pool) stepOf(b *block) step { return p.forces.over(float32(p.now - b.moved)) }

func (p *Pool) movePositions(positions, velocities []engine.Vec2, s step) {
	simd.AddScaled(simd.Floats(positions), simd.Floats(velocities), s.travel)
	p.addGravity(positions, s.fall)
}

func (p *Pool) moveVelocities(velocities []engine.Vec2, s step) {
	if p.forces.Drag != 0 {
		// With no least decay, a streak at rest would lose its direction, and on the way there its speed would be
		// denormal, which some processors are very slow at.
		decay := max(s.decay, 1e-10)
		simd.Scale(simd.Floats(velocities), simd.XY{X: decay, Y: decay})
	}
	p.addGravity(velocities, s.travel)
}

func (p *Pool) addGravity(column []engine.Vec2, factor float32) {
	if p.forces.Gravity != (engine.Vec2{}) {
		simd.AddScaled(simd.Floats(column), simd.Floats(p.gravity[:len(column)]), factor)
	}
}

// dueForSweep reports whether about a quarter of the rows are dead.
func (b *block) dueForSweep(now float64) bool {
	return now >= b.firstDeath+(b.lastDeath-b.firstDeath)/4
}

// listAlive returns the rows that are alive at a time, in list. It rounds as the kernel that ages them does.
//
//go:noinline
func (b *block) listAlive(list *[blockRows]uint16, now float64) []uint16 {
	seconds := float32(now - b.moved)
	var n uint
	for row, age := range b.ages[:b.rows] {
		list[n%blockRows] = uint16(row)
		n += below(age+float32(b.aging[row]*seconds), 1)
	}
	return list[:n]
}

// sweep removes the dead rows, and keeps the order of the others.
func (b *block) sweep(now float64) {
	var list [blockRows]uint16
	alive := b.listAlive(&list, now)
	if len(alive) < b.rows {
		pick(b.positions[:], &b.positions, alive)
		pick(b.velocities[:], &b.velocities, alive)
		pick(b.ages[:], &b.ages, alive)
		pick(b.aging[:], &b.aging, alive)
		pick(b.colors[:], &b.colors, alive)
		pick(b.sizes[:], &b.sizes, alive)
		pick(b.spins[:], &b.spins, alive)
	}
	b.rows = len(alive)
	b.firstDeath = now
}

// pick copies some rows of a column, in ascending order, to the start of to. That may be the column itself.
func pick[T any](to []T, column *[blockRows]T, rows []uint16) {
	to = to[:len(rows)]
	for i, row := range rows {
		to[i] = column[row%blockRows]
	}
}

// below returns 1 if the magnitude of v is below that of limit, and otherwise 0. It has no branch, which random
// particles would mispredict. Without its sign, a float is ordered as its bits are.
func below(v, limit float32) uint {
	const sign = 1 << 31
	return uint((math.Float32bits(v)&^sign - math.Float32bits(limit)&^sign) >> 31)
}
