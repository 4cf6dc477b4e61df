package spatial

import (
	"fmt"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file makes an [Index] panic if it is used while out of date: before its first rebuild, after its world has been
// restored from a snapshot, or, for a system's index, in a later tick than that of the rebuild.

// An era is the time between two restores of a world. The era value is stored in the world, and its field is tagged
// transient, so every restore sets the field to nil. A transient field changes no hash, so even an index that may only
// read the world may set it.
//
// The first index to be rebuilt after a restore advances a counter of its own, and stores the counter's
// address here. That address and the counter's value identify the era, without allocating.
type era struct {
	counter atomic.Pointer[atomic.Uint64] `colonnade:"transient"`
}

// freshness decides whether an index may still be read.
type freshness struct {
	world      *era           // the world's current era, shared by all its indexes
	system     *engine.System // nil if the index's scope is not a system
	ownCounter atomic.Uint64  // for the eras that this index begins
	builds     uint64         // counts calls of Rebuild

	// The era and the tick of the last rebuild. The counter is nil until a rebuild succeeds.
	counter *atomic.Uint64
	count   uint64
	tick    uint64
}

func (a *freshness) init(in archetype.Scope) {
	a.world = archetype.ReadVariable[era](in, "spatial era")
	a.system, _ = in.(*engine.System)
}

// expire marks the index as out of date, at the start of a rebuild.
func (a *freshness) expire() {
	a.builds++
	a.counter = nil
}

// renew marks the index as up to date, at the end of a rebuild.
func (a *freshness) renew() {
	if a.world.counter.Load() == nil {
		a.ownCounter.Add(1)
		a.world.counter.CompareAndSwap(nil, &a.ownCounter)
	}
	a.counter = a.world.counter.Load()
	a.count = a.counter.Load()
	if a.system != nil {
		a.tick = a.system.Ticks()
	}
}

// check panics if the index is out of date, and otherwise returns the number of its build, for
// checkNotRebuilt.
func (a *freshness) check(operation string) uint64 {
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

// checkNotRebuilt panics if a loop's body has rebuilt the index, and otherwise reports true.
func (a *freshness) checkNotRebuilt(operation string, build uint64) bool {
	if a.builds != build {
		misuse(operation, "the index was rebuilt inside this loop", "call Rebuild before or after it")
	}
	return true
}
