package main

import "github.com/colonnade-engine/colonnade/archetype"

// The hash-shared workloads time archetype.Hashes on entities that all point at one large value, as
// the units of a game point at their level's map. A world may remember work between hashes, so one
// workload leaves the value unchanged, and the other edits it before each hash.

// sharers is the number of entities in the hash-shared workloads.
const sharers = 500

// A largeValue is what the entities share.
type largeValue [1 << 20]byte

// A sharer is a component that points at the shared value.
type sharer struct{ Value *largeValue }

// newLargeValue returns a value whose memory has all been written.
func newLargeValue() *largeValue {
	value := new(largeValue)
	for i := range value {
		value[i] = byte(i % 251)
	}
	return value
}

// edit changes one byte in the middle of the value. The edit goes through no world, as a game's need not.
func (v *largeValue) edit() { v[len(v)/2]++ }

// hashShared returns a workload that hashes the sharers. Its baseline hashes a single one.
func hashShared(name, about string, edited bool) workload {
	baseline := workload{
		name: "one entity", allocates: true,
		start: func(implementation, int) trial { return startHash(1, edited) },
		model: func(int) trial { return modelHash(1, edited) },
	}
	return workload{
		name: name, about: about, entities: sharers, slow: true, allocates: true, baseline: &baseline,
		start: func(_ implementation, n int) trial { return startHash(n, edited) },
		model: func(n int) trial { return modelHash(n, edited) },
	}
}

func startHash(n int, edited bool) trial {
	value := newLargeValue()
	store := sharingWorld(n, value)
	return hashTrial(value, edited, func() checksum { return digestOf(store) })
}

// modelHash gives the checksums that startHash must give. It hashes a copy of the value in a new
// world each time, so that nothing is remembered from an earlier hash.
func modelHash(n int, edited bool) trial {
	value := newLargeValue()
	return hashTrial(value, edited, func() checksum { return digestOf(sharingWorld(n, new(*value))) })
}

// hashTrial returns a trial that times hash, and whose checksum is the latest result.
func hashTrial(value *largeValue, edited bool, hash func() checksum) trial {
	var latest checksum
	step := func() { latest = hash() }
	t := trial{steps: []func(){step}, repeats: 1, checksum: func() checksum { return latest }}
	if edited {
		t.prepare = value.edit
	}
	return t
}

// sharingWorld returns a world of n entities that point at value.
func sharingWorld(n int, value *largeValue) *archetype.World {
	store := archetype.NewWorld()
	for range n {
		store.Spawn(sharer{value})
	}
	return store
}

// digestOf returns all of a world's hashes as one checksum.
func digestOf(store *archetype.World) (sum checksum) {
	digests, err := archetype.Hashes(store)
	if err != nil {
		panic(err) // only a mistake in this file can cause one
	}
	for _, digest := range digests {
		sum = sum.mix(digest.Sum)
	}
	return sum
}
