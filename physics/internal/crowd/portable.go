package crowd

import (
	"math/bits"
	"math/rand/v2"
)

// lanes is how many neighbours a kernel tests at a time. It is part of the result, because it fixes the order of the sums.
const lanes = 8

// kernel says which version of the arithmetic runs. All give the same bits, except that the assembly gives NaN
// for two bodies on one spot.
type kernel uint8

const (
	portable kernel = iota
	vector          // AVX2 or NEON
)

// stage is where the AVX2 kernel keeps each block's numbers between its loops. It has room to be aligned.
//
//nolint:unused // only the assembly uses it
type stage [batchLen + 1]struct {
	blocks [3]struct{ distance, reach [lanes]float32 }
	count  [lanes]int32
}

// laneMasks spreads each value of a block's lanes over a vector, for the assembly.
var laneMasks = func() (masks [1 << lanes][lanes]int32) {
	for set := range masks {
		for lane := range lanes {
			masks[set][lane] = -int32(set >> lane & 1)
		}
	}
	return masks
}()

// pushPortable adds the pushes of each of the batch's jobs to its body's load. It also stores each new total in c.loads,
// whose cache misses then pass while the next jobs are worked out.
//
// It defines what the assembly computes. Each lane has its own sums, which are added up in a fixed order at the job's end.
func pushPortable(c *columns, b *batch) {
	xs := c.x
	ys := c.y[:len(xs)]
	radii := c.radius[:len(xs)]
	for i := range b.jobs[:b.len] {
		j := &b.jobs[i]
		x, y := xs[j.body], ys[j.body]
		radius := radii[j.body]
		var sums [lanes]load
		for _, block := range &j.blocks {
			for set := block.lanes; set != 0; set &= set - 1 {
				lane := uint32(bits.TrailingZeros32(set)) % lanes
				other := block.first + lane
				dx := x - xs[other]
				dy := y - ys[other]
				distance := root(float32(dx*dx) + float32(dy*dy))
				overlap := (radius + radii[other]) - distance
				if overlap <= 0 || !c.filter[j.body].collides(c.filter[other]) {
					continue
				}
				if distance == 0 {
					dx, dy = parting(j.body, other, b.seed)
					distance = root(float32(dx*dx) + float32(dy*dy))
				}
				scale := float32(overlap*c.weight[other]) / float32(distance*(c.weight[j.body]+c.weight[other]))
				sums[lane] = sums[lane].plus(load{float32(dx * scale), float32(dy * scale), float32(distance * scale), 1})
			}
		}
		low := sums[0].plus(sums[2]).plus(sums[1].plus(sums[3]))
		high := sums[4].plus(sums[6]).plus(sums[5].plus(sums[7]))
		total := &b.loads[j.body-b.first]
		*total = total.plus(low.plus(high))
		c.loads[c.slot[j.body]] = *total
	}
}

// parting returns a random direction, of about length 1, in which a body is pushed by another on the very same spot. That
// one is pushed the opposite way.
func parting(body, other, seed uint32) (dx, dy float32) {
	random := rand.NewPCG(uint64(min(body, other))<<32|uint64(max(body, other)), uint64(seed)).Uint64()
	scale := float32(0x1p-31)
	if body < other {
		scale = -scale
	}
	return float32(int32(random)|1) * scale, float32(int32(random>>32)) * scale
}

func (l load) plus(m load) load {
	return load{l.x + m.x, l.y + m.y, l.pressure + m.pressure, l.count + m.count}
}
