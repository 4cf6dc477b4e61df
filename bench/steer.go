package main

import "math"

// The random-many workload imitates homing missiles. Each seeker looks up the position of its target,
// and turns towards it. The arithmetic fills the processor's window of instructions, so a plain loop
// overlaps fewer cache misses than it does in the random workload.

// A seeker belongs to the game. All seekers lie in one slice, so that only the look-ups differ
// between implementations.
type seeker struct{ position, heading vector }

// turnTowards averages the seeker's heading with the unit vector that points at target. Each
// conversion forbids a fused multiply-add, so that every caller gets the same bits.
func (s *seeker) turnTowards(target position) {
	dx := target.X - s.position.X
	dy := target.Y - s.position.Y
	scale := 1 / math.Sqrt(float64(dx*dx)+float64(dy*dy))
	s.heading.X = (s.heading.X + float64(dx*scale)) / 2
	s.heading.Y = (s.heading.Y + float64(dy*scale)) / 2
}

// A stagedWorld has a call that looks up many entities at once, and uses it in steer.
type stagedWorld interface {
	world
	steerOneByOne([]seeker) // as steer, with one look-up at a time
}

func steerOneByOne(w world, seekers []seeker) {
	if staged, ok := w.(stagedWorld); ok {
		staged.steerOneByOne(seekers)
		return
	}
	w.steer(seekers)
}

// steering returns the start of a workload that times steer, with one seeker for each entity.
func steering(steer func(world, []seeker)) func(implementation, int) trial {
	return func(impl implementation, n int) trial {
		w := spawned(impl, plan{n: n, components: firstTwo})
		w.shuffle(1)

		seekers := make([]seeker, n)
		for i := range seekers {
			seekers[i].position = vector{float64(i), -100} // every target has a Y of 1, so no distance is zero
		}
		hashSeekers := func() (sum checksum) {
			for i, s := range seekers {
				sum += hashOf(float64(i), s.heading.X, s.heading.Y)
			}
			return sum
		}
		step := func() { steer(w, seekers) }
		return trial{steps: []func(){step}, repeats: 1, checksum: hashSeekers}
	}
}
