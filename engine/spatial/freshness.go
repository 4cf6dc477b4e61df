package spatial

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file makes an [Index] or a [Grid] panic if it is used while out of date: before its first rebuild, after its world has been
// restored from a snapshot, or, for a system's index, in a later tick than that of the rebuild.

// An era is the time between two restores of a world. The world stores one value of this type, and its field is tagged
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
	system     *engine.System // the system that made the index, or nil
	ownCounter atomic.Uint64  // for the eras that this index begins
	noun       string         // what messages call its owner
	remedy     string         // replaces the advice to call Rebuild, for a grid that another system rebuilds
	builds     uint64         // counts calls of Rebuild

	// The era and the tick of the last rebuild. The counter is nil until a rebuild succeeds.
	counter *atomic.Uint64
	count   uint64 // the counter's value then
	tick    uint64
}

// init finds the era of the world that the scope, a system or a world, belongs to.
func (f *freshness) init(in archetype.Scope, noun string) {
	f.noun = noun
	f.world = archetype.ReadVariable[era](in, "spatial era")
	f.system, _ = in.(*engine.System)
}

// expire marks the index as out of date, at the start of a rebuild.
func (f *freshness) expire() {
	f.builds++
	f.counter = nil
}

// renew marks the index as up to date, at the end of a rebuild.
func (f *freshness) renew() {
	if f.world.counter.Load() == nil {
		f.ownCounter.Add(1)
		f.world.counter.CompareAndSwap(nil, &f.ownCounter)
	}
	f.counter = f.world.counter.Load()
	f.count = f.counter.Load()
	if f.system != nil {
		f.tick = f.system.Ticks()
	}
}

// check panics if the index is out of date, and otherwise returns the number of its build, for
// checkNotRebuilt.
func (f *freshness) check(operation string) uint64 {
	switch {
	case f.counter == nil:
		misuse(operation, "the "+f.noun+" has not been built", cmp.Or(f.remedy, "call Rebuild first"))
	case f.counter != f.world.counter.Load() || f.count != f.counter.Load():
		misuse(operation, "the world has been restored since the "+f.noun+" was built", cmp.Or(f.remedy, "call Rebuild first"))
	case f.system != nil && f.tick != f.system.Ticks():
		misuse(operation, fmt.Sprintf("the %s is from tick %d", f.noun, f.tick), cmp.Or(f.remedy, "call Rebuild in every tick that uses it"))
	}
	return f.builds
}

// checkNotRebuilt panics if a loop's body has rebuilt the index, and otherwise reports true.
func (f *freshness) checkNotRebuilt(operation string, build uint64) bool {
	if f.builds != build {
		misuse(operation, "the "+f.noun+" was rebuilt inside this loop", "call Rebuild before or after it")
	}
	return true
}
