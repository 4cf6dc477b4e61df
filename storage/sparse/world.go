package sparse

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// A world keeps one sparse set for each component type. Each set is given one of 32 bits, which several sets may share.
// An entity's slot has the bits of the sets that have held the entity, in its link field, so Despawn visits only those
// sets. A group owns some sets, and keeps the entities that match it in the first rows of each.

// World holds entities and their components. Make one with [NewWorld].
type World struct {
	slots slots // one for each entity index
	len   int   // the number of entities, without queued spawns
	loops int   // how many loops are running; structural changes are queued while any is

	sets   []*set
	byType map[reflect.Type]*set
	byBit  [32]*set // the head of the list of sets that share each bit
	groups []*group

	queue   queue     // the structural changes that wait for the loops to end
	cursors []*cursor // the cursors of finished loops, for reuse

	// Memory that is reused from call to call.
	batch     []Entity // the entities of a batch, such as DespawnAll or SpawnMany
	spawnSets []*set   // the sets of Spawn's arguments
}

// NewWorld returns an empty world.
func NewWorld() *World { return &World{slots: makeSlots(), byType: map[reflect.Type]*set{}} }

// set returns the set of type t, which it makes on first use. The operation names the call, for a panic.
func (w *World) set(operation string, t reflect.Type) *set {
	s := w.byType[t]
	if s == nil {
		if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
			misuse(operation, t, "a component cannot be a pointer or an interface", "use the value, or wrap it in a struct")
		}
		s = newSet(t)
		bit := len(w.sets) % 32
		s.bit = 1 << bit
		s.nextWithBit = w.byBit[bit]
		w.byBit[bit] = s
		w.sets = append(w.sets, s)
		w.byType[t] = s
	}
	return s
}

// setOf is World.set for a type that is known at compile time, so that its values can be moved without reflection.
func setOf[T any](w *World, operation string) *set {
	s := w.set(operation, reflect.TypeFor[T]())
	storage.Specialize[T](s.typ)
	return s
}

// Spawn makes an entity from component values, one of each type. Passing them
// as interfaces may allocate; a typed spawner such as [NewSpawner2] does not.
func (w *World) Spawn(components ...any) Entity {
	w.spawnSets = w.spawnSets[:0]
	for i, value := range components {
		if value == nil {
			misuse("Spawn", fmt.Sprint("argument ", i+1), "it is nil", "pass a component's value")
		}
		w.spawnSets = append(w.spawnSets, w.set("Spawn", reflect.TypeOf(value)))
	}
	requireDistinct("Spawn", w.spawnSets)
	e := w.create(bitsOf(w.spawnSets))
	for i, s := range w.spawnSets {
		if w.loops > 0 {
			s = w.queue.additions(s)
		}
		s.typ.Put(s.add(e), components[i])
		s.regroup(e) // e joins or leaves the groups that name s
	}
	return e
}

// create makes an entity that will be in the sets with the given bits.
func (w *World) create(sets uint32) Entity {
	if w.loops > 0 {
		w.queue.prepare("Spawn")
	}
	if w.slots.free == 0 { // no slot is free
		w.slots.extend(1)
	}
	w.countSpawns(1)
	return w.slots.take(sets)
}

// countSpawns adds n new entities to Len, at once, or inside a loop when the queue is applied.
func (w *World) countSpawns(n int) {
	if w.loops > 0 {
		w.queue.spawned += n
	} else {
		w.len += n
	}
}

// Despawn removes e and its components, and reports whether e was alive.
func (w *World) Despawn(e Entity) bool {
	found := w.slots.find(e)
	if found == nil {
		return false
	}
	if w.loops > 0 {
		return w.queue.despawn(e)
	}

	// Visit each bit of the slot, and each set that has that bit.
	for sets := found.link; sets != 0; sets &= sets - 1 {
		for s := w.byBit[bits.TrailingZeros32(sets)%32]; s != nil; s = s.nextWithBit {
			if int(e.index/pageSize) >= len(s.pages) { // no page of s has an entry for e
				continue
			}
			in := s.entry(e) // gives e's row in s, or noRow
			if g := s.owner; g != nil && in.row < g.len {
				// e is a member of the group that owns s, so remove it from all the group's sets. Every group that has
				// e is reached like this, through a set that it owns, so s.groups needs no update.
				g.len--
				for _, owned := range g.columns {
					owned.erase(owned.entry(e), g.len) // the group's last member fills the hole
				}
			} else if in.row != noRow {
				s.erase(in, s.last())
			}
		}
	}
	w.slots.release(e)
	w.len--
	return true
}

// Alive reports whether e has been spawned, and its despawn has not taken effect.
func (w *World) Alive(e Entity) bool { return w.slots.find(e) != nil }

// Len returns the number of entities, leaving out queued changes.
func (w *World) Len() int { return w.len }

func bitsOf(sets []*set) (all uint32) {
	for _, s := range sets {
		all |= s.bit
	}
	return all
}

// requireDistinct panics if a set is listed twice.
func requireDistinct(operation string, sets []*set) {
	for i, s := range sets {
		if slices.Contains(sets[:i], s) {
			misuse(operation, s, "the type is named twice", "name it once")
		}
	}
}

// misuse panics for a caller's mistake. It is never inlined, so that its callers stay small.
//
//go:noinline
func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("sparse: %s %v: %s; %s", operation, subject, reason, remedy))
}
