package physics

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/crowd"
)

// CrowdBody is the component that makes an entity with an [engine.Position] one of a crowd: a circle that keeps out of other
// crowd bodies and of colliders, with no box2d body. It is cheap enough for 100,000 entities, and has no gravity,
// friction, bounce or turning. Move it by its [engine.Velocity], which physics never changes.
//
// Colliders stop and shove crowd bodies, and feel nothing of them. A [Space] does not see crowd bodies.
type CrowdBody struct {
	Radius float32
	// Weight decides who gives way: of two bodies that overlap, each moves by the other's share of their weight.
	// Zero stands for 1.
	Weight float32

	// Category and Mask work as a [Collider]'s do, against both crowd bodies and colliders.
	Category, Mask Category
	// Report has the categories whose contacts with this body are sent as [CrowdContact], whatever the Mask.
	Report Category
	// A Sensor reports and is reported, but pushes nothing, and nothing pushes or stops it.
	Sensor bool

	drift engine.Vec2 // how far the body was carried in the last pass, by a pile that is spreading out
}

// CrowdContact is the simulation event for a [CrowdBody] that touches something in a category of its Report. It is sent
// in every tick in which they touch, once for each of the two that reports the other.
type CrowdContact struct {
	Entity archetype.Entity // the crowd body that reports
	Other  Side             // a collider, or another crowd body
	Normal engine.Vec2      // of length 1, from Other towards Entity; zero if two crowd bodies are on one spot
}

// Crowds is the simulation resource that tunes all crowd bodies. A change takes effect in the next tick.
type Crowds struct {
	// Passes is how many times in a tick the bodies are pushed apart, up to 16. More make a dense crowd firmer, and each
	// costs as much as the first. Zero stands for 1.
	Passes int
}

const (
	maxPasses = 16
	minWeight = 1e-6
)

func (c *Crowds) check() error {
	if c.Passes < 0 || c.Passes > maxPasses {
		return fmt.Errorf("physics: Crowds: Passes is %d; it must be from 0 to %d", c.Passes, maxPasses)
	}
	return nil
}

// check returns an error if one of the body's values is out of range.
func (b *CrowdBody) check(at engine.Position, velocity engine.Vec2, limits *crowd.Limits) error {
	return cmp.Or(
		within("Radius", b.Radius, limits.MinRadius, limits.MaxRadius),
		within("Weight", cmp.Or(b.Weight, 1), limits.MinWeight, limits.MaxWeight),
		vectorWithin("its Velocity", velocity, limits.MaxVector),
		vectorWithin("its Position", at.Vec(), limits.MaxVector),
	)
}

func crowdLimits(u units) crowd.Limits {
	return crowd.Limits{
		MinRadius: u.length(minSize), MaxRadius: u.length(maxSize),
		MinWeight: minWeight, MaxWeight: maxValue,
		MaxVector: u.length(maxValue),
	}
}

// side describes the body in a contact.
func (b *CrowdBody) side(e archetype.Entity) Side {
	return Side{Entity: e, Category: cmp.Or(b.Category, 1), Mask: cmp.Or(b.Mask, ^Category(0)), Sensor: b.Sensor}
}

// members views a column as the solver's own type. That is sound because the two types have the same layout, which a
// test checks, and hold no pointers.
func members(bodies []CrowdBody) []crowd.Member {
	return unsafe.Slice((*crowd.Member)(unsafe.Pointer(unsafe.SliceData(bodies))), len(bodies))
}
