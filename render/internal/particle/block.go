package particle

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// blockRows is how many particles a block holds. The columns that the kernels pass over then stay in the first cache.
const blockRows = 512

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

// move brings a block to its pool's present time.
func (p *Pool) move(b *block) {
	seconds := float32(p.now - b.moved)
	if seconds == 0 {
		return
	}
	b.moved = p.now
	s := p.forces.over(seconds)
	decay := b.decay(s, p.forces.Gravity)
	b.bounds = b.bounds.after(s, p.forces.Gravity)

	positions := simd.Floats(b.positions[:b.rows])
	velocities := simd.Floats(b.velocities[:b.rows])
	simd.AddScaled(b.ages[:b.rows], b.aging[:b.rows], seconds)
	simd.AddScaled(positions, velocities, s.travel)
	if p.forces.Drag != 0 {
		simd.Scale(velocities, decay)
	}
	if p.forces.Gravity != (engine.Vec2{}) {
		gravity := simd.Floats(p.gravity[:b.rows])
		simd.AddScaled(positions, gravity, s.fall)
		simd.AddScaled(velocities, gravity, s.travel)
	}
}

// decay returns the factors by which a step slows the block. Speeds that are as good as zero are slowed no further:
// they would become denormal, which some processors are very slow at, and a streak would lose its direction.
func (b *block) decay(s step, gravity engine.Vec2) engine.Vec2 {
	const atRest = 1e-10
	speed := b.bounds.velocities.farthest()
	if gravity == (engine.Vec2{}) { // both axes stop together, or the direction would change
		speed.X = max(speed.X, speed.Y)
		speed.Y = speed.X
	}
	decay := engine.Vec2{X: s.decay, Y: s.decay}
	if gravity.X == 0 && speed.X < atRest {
		decay.X = 1
	}
	if gravity.Y == 0 && speed.Y < atRest {
		decay.Y = 1
	}
	return decay
}

// dueForSweep reports whether about a quarter of the rows are dead.
func (b *block) dueForSweep(now float64) bool {
	return now >= b.firstDeath+(b.lastDeath-b.firstDeath)/4
}

// sweep removes the dead rows, and keeps the order of the others.
func (b *block) sweep() {
	var list [blockRows]uint16
	n := 0
	for row, age := range b.ages[:b.rows] {
		list[n%blockRows] = uint16(row)
		n += oneIf(age < 1)
	}
	if n < b.rows {
		alive := list[:n]
		pick(b.positions[:], &b.positions, alive)
		pick(b.velocities[:], &b.velocities, alive)
		pick(b.ages[:], &b.ages, alive)
		pick(b.aging[:], &b.aging, alive)
		pick(b.colors[:], &b.colors, alive)
		pick(b.sizes[:], &b.sizes, alive)
		pick(b.spins[:], &b.spins, alive)
	}
	b.rows = n
	b.firstDeath = b.moved
}

// pick copies some rows of a column, in ascending order, to the start of to. That may be the column itself.
func pick[T any](to []T, column *[blockRows]T, rows []uint16) {
	to = to[:len(rows)]
	for i, row := range rows {
		to[i] = column[row%blockRows]
	}
}

// oneIf compiles to no branch, which random deaths would mispredict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// ageBits returns the ages as the draw list holds them. A float32 and a uint32 have the same size and alignment.
func (b *block) ageBits() *[blockRows]uint32 { return (*[blockRows]uint32)(unsafe.Pointer(&b.ages)) }
