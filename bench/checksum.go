package main

import (
	"fmt"
	"math"
)

// A checksum is a sum of hashes, one for each component of each entity, because
// libraries keep their entities in different orders. An empty world's is zero.
type checksum uint64

func (c checksum) then(next uint64) checksum {
	c = (c + checksum(next) + 1) * 0x9e3779b97f4a7c15
	return c ^ c>>29
}

func hashOf(values ...float64) checksum {
	var c checksum
	for _, v := range values {
		c = c.then(math.Float64bits(v))
	}
	return c
}

// hashPart includes the position, which ties the value to its entity.
func hashPart(c part, p position, v vector) checksum { return hashOf(float64(c), p.X, p.Y, v.X, v.Y) }

func hashWorld(w world, used parts) (sum checksum) {
	for c := range used.all() {
		w.visit(c, func(p position, v vector) { sum += hashPart(c, p, v) })
	}
	return sum
}

func hashParticle(p *position32, v *velocity32) checksum {
	return hashOf(float64(p.X), float64(p.Y), float64(v.X), float64(v.Y))
}

// warmUp runs a new trial until its world has written all the memory that it needs,
// and returns a checksum of the state after every step.
func (t trial) warmUp(n int) checksum {
	passes := 3
	if n > largeWorld {
		passes = 1
	}
	var c checksum
	for range passes {
		if t.prepare != nil {
			t.prepare()
			c = c.then(uint64(t.checksum()))
		}
		for _, step := range t.steps {
			step()
			c = c.then(uint64(t.checksum()))
		}
	}
	return c
}

// expected returns the checksum that every implementation must give.
func (w workload) expected(n int) checksum { return w.start(plainSlices(), n).warmUp(n) }

// checked returns a warm trial that has given the checksum want.
func (w workload) checked(impl implementation, n int, want checksum) (trial, error) {
	t := w.start(impl, n)
	if got := t.warmUp(n); got != want {
		return t, fmt.Errorf("%s, %d entities: %s gives checksum %016x, but plain slices give %016x", w.name, n, impl.name, got, want)
	}
	return t, nil
}
