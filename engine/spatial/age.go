package spatial

import (
	"fmt"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// era is how indexes notice a restore, which zeroes every transient field. It is a
// variable of the world, but no simulated state: it changes no hash, and so even a
// reading scope may set it.
//
// The first index to be rebuilt after a restore advances a counter of its own, and
// leaves it here. That counter and its value name the era, without allocating.
type era struct {
	counter atomic.Pointer[atomic.Uint64] `colonnade:"transient"`
}

// age decides whether an index may still be read.
type age struct {
	world  *era
	system *engine.System // nil in other scopes
	own    atomic.Uint64  // for the eras that this index begins
	builds uint64

	// As they were at the last rebuild. The counter is nil until one succeeds.
	counter *atomic.Uint64
	count   uint64
	tick    uint64
}

func (a *age) init(in archetype.Scope) {
	a.world = archetype.ReadVariable[era](in, "spatial era")
	a.system, _ = in.(*engine.System)
}

func (a *age) expire() {
	a.builds++
	a.counter = nil
}

func (a *age) renew() {
	if a.world.counter.Load() == nil {
		a.own.Add(1)
		a.world.counter.CompareAndSwap(nil, &a.own)
	}
	a.counter = a.world.counter.Load()
	a.count = a.counter.Load()
	if a.system != nil {
		a.tick = a.system.Ticks()
	}
}

// check panics if the index is out of date, and otherwise returns its build's number.
func (a *age) check(operation string) uint64 {
	switch {
	case a.counter == nil:
		misuse(operation, "the index has not been built", "call Rebuild first")
	case a.counter != a.world.counter.Load() || a.count != a.counter.Load():
		misuse(operation, "the world has been restored since the index was built", "call Rebuild first")
	case a.system != nil && a.tick != a.system.Ticks():
		misuse(operation, fmt.Sprintf("the index is from tick %d", a.tick), "call Rebuild in every tick that uses it")
	}
	return a.builds
}

// still panics if a loop's body has rebuilt the index, and otherwise reports true.
func (a *age) still(operation string, build uint64) bool {
	if a.builds != build {
		misuse(operation, "the index was rebuilt inside this loop", "call Rebuild before or after it")
	}
	return true
}
