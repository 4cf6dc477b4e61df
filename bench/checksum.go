package main

import (
	"fmt"
	"math"
)

// A checksum shows that two implementations did the same work. A world's checksum is a sum
// of hashes, one for each component of each entity. A sum ignores the order of the
// entities, which differs between libraries. An empty world's checksum is zero.
type checksum uint64

// mix returns c with one more value mixed in. Unlike in a sum, the order of the values counts.
func (c checksum) mix(next uint64) checksum {
	// The 1 makes zeros count. The multiplier, 2⁶⁴ over the golden ratio, and the shift scatter the bits.
	c = (c + checksum(next) + 1) * 0x9e3779b97f4a7c15
	return c ^ c>>29
}

func hashOf(values ...float64) checksum {
	var c checksum
	for _, v := range values {
		c = c.mix(math.Float64bits(v))
	}
	return c
}

// hashComponent hashes the value v of component c. It includes the entity's position p, which
// ties the value to its entity.
func hashComponent(c componentIndex, p position, v vector) checksum {
	return hashOf(float64(c), p.X, p.Y, v.X, v.Y)
}

// hashWorld returns the checksum of the given components of all entities.
func hashWorld(w world, used componentSet) (sum checksum) {
	for c := range used.all() {
		w.visit(c, func(p position, v vector) { sum += hashComponent(c, p, v) })
	}
	return sum
}

// hashParticle hashes one entity of the integrate workload, whose components are float32.
func hashParticle(p *position32, v *velocity32) checksum {
	return hashOf(float64(p.X), float64(p.Y), float64(v.X), float64(v.Y))
}

// warmUp runs a new trial, which is one workload on one implementation's world of n entities,
// so that the world writes all the memory that it needs before it is timed. A pass is the trial's
// untimed prepare and then its steps. The result is a checksum of the state after each of those.
func (t trial) warmUp(n int) checksum {
	passes := 3
	if n > largeWorld {
		passes = 1 // a pass over so many entities is slow
	}
	var c checksum
	for range passes {
		if t.prepare != nil {
			t.prepare()
			c = c.mix(uint64(t.checksum()))
		}
		for _, step := range t.steps {
			step()
			c = c.mix(uint64(t.checksum()))
		}
	}
	return c
}

// expected returns the checksum that every implementation must give: that of the simplest one.
func (w workload) expected(n int) checksum {
	if w.model != nil {
		return w.model(n).warmUp(n)
	}
	return w.start(plainSlices(), n).warmUp(n)
}

// checked starts a trial and warms it up. It is an error if the checksum differs from want.
func (w workload) checked(impl implementation, n int, want checksum) (trial, error) {
	t := w.start(impl, n)
	if got := t.warmUp(n); got != want {
		return t, fmt.Errorf("%s, %d entities: %s gives checksum %016x, but the right one is %016x", w.name, n, impl.name, got, want)
	}
	return t, nil
}
