package b2

import (
	"reflect"
	"unsafe"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/paged"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file hashes a world at a cost in proportion to what has changed. The hash is made of sums, with a term for each
// node, body and contact. A term names its item, and the next in box2d's list, by keys and leaves. It never depends on
// slots or serials, which differ between worlds that have come to the same state in different ways.

// sums holds the sums as of the last hash.
type sums[R any] struct {
	nodes    paged.Sum[Node]
	bounds   paged.Sum[box2d.B2AABB]
	bodies   paged.Sum[bodyImage[R]]
	contacts paged.Sum[contactImage]
	hasher   Hasher
}

// Digest returns a hash of the world and of its bodies' records. Worlds have the same digest if they have the same State
// and records. It may change with any release, so it must not be stored.
func (m *Imager[R]) Digest() uint64 {
	m.update()
	im := &m.latest
	s := &m.sums
	h := &s.hasher
	parts := [...]uint64{
		s.nodes.Of(&im.nodes, func(id int, n *Node) uint64 {
			h.Start(uint64(id))
			Add(h, nodePlan, n)
			return h.Sum()
		}),
		s.bounds.Of(&im.bounds, func(id int, bounds *box2d.B2AABB) uint64 {
			h.Start(uint64(id))
			Add(h, boundsPlan, bounds)
			return h.Sum()
		}),
		s.bodies.Of(&im.bodies, m.bodyTerm),
		s.contacts.Of(&im.contacts, func(_ int, c *contactImage) uint64 {
			if c.serial == 0 {
				return 0
			}
			h.Start(uint64(c.olderNodes[0])<<32 | uint64(c.olderNodes[1]))
			Add(h, contactPlan, &c.contact)
			return h.Sum()
		}),
	}

	// For the hash, the joints name their bodies by key. Every call fills im.rest afresh, so it can be spoiled.
	h.Start(uint64(im.tree.capacity))
	for i := range im.rest.Joints {
		j := &im.rest.Joints[i]
		h.Uint64(im.bodies.At(int(j.A)).key)
		h.Uint64(im.bodies.At(int(j.B)).key)
		j.A = 0
		j.B = 0
	}
	Add(h, statePlan, &im.rest)
	for _, part := range parts {
		h.Uint64(part)
	}
	return h.Sum()
}

func (m *Imager[R]) bodyTerm(_ int, b *bodyImage[R]) uint64 {
	if b.serial == 0 {
		return 0
	}
	h := &m.sums.hasher
	set := b.fixtures
	if set.digest.Load() == 0 {
		h.Start(0)
		AddAll(h, fixturePlan, set.fixtures)
		AddAll(h, pointPlan, set.points)
		AddAll(h, leafPlan, set.leaves)
		set.digest.Store(h.Sum())
	}
	h.Start(b.key)
	h.Uint64(b.olderKey)
	h.Uint64(set.digest.Load())
	h.Uint64(m.recorder.Digest(&b.record))
	Add(h, bodyPlan, &b.body)
	return h.Sum()
}

var (
	statePlan   = PlanFor[State]()
	nodePlan    = PlanFor[Node]()
	boundsPlan  = PlanFor[box2d.B2AABB]()
	bodyPlan    = PlanFor[Body]()
	fixturePlan = PlanFor[Fixture]()
	pointPlan   = PlanFor[box2d.B2Vec2]()
	leafPlan    = PlanFor[int32]()
	contactPlan = PlanFor[Contact]()
)

// Plan says how to hash a T.
type Plan[T any] struct{ plan *deep.Plan }

// PlanFor returns the plan of a type that holds no function, channel or interface.
func PlanFor[T any]() Plan[T] {
	plan, err := deep.For(reflect.TypeFor[T]())
	if err != nil {
		panic("physics: " + err.Error())
	}
	return Plan[T]{plan}
}

// Hasher makes one hash after another.
type Hasher struct{ deep.Hasher }

// Start begins a hash with one word.
func (h *Hasher) Start(word uint64) {
	h.Hasher = deep.Hasher{}
	h.Uint64(word)
}

// Add adds a value to a hash.
func Add[T any](h *Hasher, p Plan[T], value *T) { AddAll(h, p, unsafe.Slice(value, 1)) }

// AddAll adds a list and its length to a hash.
func AddAll[T any](h *Hasher, p Plan[T], values []T) {
	h.Uint64(uint64(len(values)))
	// The plan is that of T. Only an interface can make hashing fail.
	if err := h.Values(p.plan, unsafe.Pointer(unsafe.SliceData(values)), len(values)); err != nil {
		panic("physics: " + err.Error())
	}
}
