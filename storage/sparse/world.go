package sparse

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/storage"
)

// World holds entities and their components. Make one with [NewWorld].
type World struct {
	slots slots
	len   int
	loops int // structural changes are queued while it is above zero

	sets   []*set
	byType map[reflect.Type]*set
	byBit  [32]*set
	groups []*group

	queue   queue
	cursors []*cursor // not in use

	// Memory that is reused from call to call.
	batch []Entity
	named []*set
}

// NewWorld returns an empty world.
func NewWorld() *World { return &World{slots: makeSlots(), byType: map[reflect.Type]*set{}} }

func (w *World) set(operation string, t reflect.Type) *set {
	s := w.byType[t]
	if s == nil {
		if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
			misuse(operation, t, "a component cannot be a pointer or an interface", "use the value, or wrap it in a struct")
		}
		s = newSet(t)
		bit := len(w.sets) % 32
		s.bit, s.sameBit, w.byBit[bit] = 1<<bit, w.byBit[bit], s
		w.sets = append(w.sets, s)
		w.byType[t] = s
	}
	return s
}

func setOf[T any](w *World, operation string) *set {
	s := w.set(operation, reflect.TypeFor[T]())
	storage.Specialize[T](s.typ)
	return s
}

// Spawn makes an entity from component values, one of each type. Passing them
// as interfaces may allocate; a typed spawner such as [NewSpawner2] does not.
func (w *World) Spawn(components ...any) Entity {
	w.named = w.named[:0]
	for i, value := range components {
		if value == nil {
			misuse("Spawn", fmt.Sprint("argument ", i+1), "it is nil", "pass a component's value")
		}
		w.named = append(w.named, w.set("Spawn", reflect.TypeOf(value)))
	}
	distinct("Spawn", w.named)
	e := w.create(bitsOf(w.named))
	for i, s := range w.named {
		if w.loops > 0 {
			s = w.queue.additions(s)
		}
		s.typ.Put(s.add(e), components[i])
		s.regroup(e)
	}
	return e
}

// create makes an entity that will be in the sets with the given bits.
func (w *World) create(sets uint32) Entity {
	if w.loops > 0 {
		w.queue.open("Spawn")
	}
	if w.slots.free == 0 {
		w.slots.extend(1)
	}
	w.count(1)
	return w.slots.take(sets)
}

// count notes n new entities.
func (w *World) count(n int) {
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
	for sets := found.link; sets != 0; sets &= sets - 1 {
		for s := w.byBit[bits.TrailingZeros32(sets)%32]; s != nil; s = s.sameBit {
			if int(e.index/pageSize) >= len(s.pages) {
				continue
			}
			// A member is in every set that its group owns, so no other group needs telling.
			if in, g := s.entry(e), s.owner; g != nil && in.row < g.len {
				g.len--
				for _, owned := range g.columns {
					owned.erase(owned.entry(e), g.len)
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

func distinct(operation string, sets []*set) {
	for i, s := range sets {
		if slices.Contains(sets[:i], s) {
			misuse(operation, s, "the type is named twice", "name it once")
		}
	}
}

//go:noinline
func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("sparse: %s %v: %s; %s", operation, subject, reason, remedy))
}
