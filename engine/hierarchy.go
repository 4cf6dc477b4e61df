package engine

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// ChildOf is the component that makes an entity's [Position], [Rotation] and [Scale]
// relative to a parent's. The child dies with its parent, and is cloned with it, but is
// enabled and disabled separately. A link that would close a cycle panics.
type ChildOf struct {
	Parent archetype.Entity `colonnade:"link,despawn"`
}

// hierarchy works out world transforms from one world's [ChildOf] components, which are called links. It only reads
// the world, and is no part of a hash or a snapshot.
//
// Its cache of parents' transforms needs change tracking, which slows every write to a Position. So the cache is made
// only when the world gets its first link. No result depends on when that was.
type hierarchy struct {
	scope     archetype.Scope // where its queries are made; in an app, more can be made at any time
	positions archetype.ReadHandle[Position]
	rotations archetype.ReadHandle[Rotation]
	scales    archetype.ReadHandle[Scale]
	links     archetype.Relation[ChildOf]
	children  *archetype.Query1[ChildOf]
	cache     *propagation // nil until the world has had a link
}

func newHierarchy(in archetype.Scope) *hierarchy {
	return &hierarchy{
		scope:     in,
		positions: archetype.ReadOf[Position](in),
		rotations: archetype.ReadOf[Rotation](in),
		scales:    archetype.ReadOf[Scale](in),
		links:     archetype.RelationOf[ChildOf](in),
		children:  archetype.NewQuery1[ChildOf](in, archetype.Read[ChildOf](), archetype.IncludeDisabled()),
	}
}

// local returns e's transform relative to its parent, and whether e has a Position, a Rotation or a Scale.
func (h *hierarchy) local(e archetype.Entity) (Transform, bool) {
	position, placed := h.positions.Value(e)
	rotation, turned := h.rotations.Value(e)
	scale, scaled := h.scales.Value(e)
	if !scaled {
		scale = Scale{1, 1}
	}
	return Transform{position.Vec(), rotation.Angle, scale.Vec()}, placed || turned || scaled
}

// walkFromRoot works a world transform out from the root down, without the cache.
func (h *hierarchy) walkFromRoot(e archetype.Entity) Transform {
	path := make([]archetype.Entity, 0, 32) // e and its ancestors below the root; up to 32 fit without allocating
	for parent, ok := h.links.Target(e); ok; parent, ok = h.links.Target(e) {
		path = append(path, e)
		e = parent
	}
	world, _ := h.local(e)
	for _, child := range slices.Backward(path) {
		above := parentFrameOf(world) // the parent's transform, ready to place children
		local, _ := h.local(child)
		world = above.place(local)
	}
	return world
}

// Transforms reads where entities are in the world, roots and children alike. Make one with [TransformsOf].
//
// An entity's own components are read as they are now. In a system, its ancestors' are
// as they were when that system began, and a call takes constant time. Anywhere else
// they are as they are now, and a call takes time for each ancestor.
//
// Like a handle, it finds disabled entities too. A system may use it in a parallel loop.
type Transforms struct {
	hierarchy *hierarchy
	owner     *System // the system that made the accessor, or nil
}

// TransformsOf returns an accessor to keep.
func TransformsOf(in archetype.Scope) Transforms {
	// Making a hierarchy declares that the scope reads its components. In an app, the world's shared one is then used.
	own := newHierarchy(in)
	scope, inApp := in.(Scope)
	if !inApp {
		return Transforms{hierarchy: own}
	}
	w, _ := scope.origin()
	owner := ownerOf(scope)
	if owner != nil {
		// Each time before the system runs, propagate brings the cache up to date.
		owner.preRunHooks = append(owner.preRunHooks, w.hierarchy.propagate)
	}
	return Transforms{w.hierarchy.(*hierarchy), owner}
}

// Value returns e's world transform. It reports false, and gives the transform that changes
// nothing, if e is dead, or has neither a parent nor a Position, Rotation or Scale.
func (t Transforms) Value(e archetype.Entity) (Transform, bool) {
	local, hasTransform := t.hierarchy.local(e)
	world, child := t.place(e, local)
	return world, hasTransform || child
}

// Place is like Value, for a caller that already has e's transform relative to its parent.
func (t Transforms) Place(e archetype.Entity, local Transform) Transform {
	world, _ := t.place(e, local)
	return world
}

// place returns the world transform of e, given its local one, and whether e has a parent.
func (t Transforms) place(e archetype.Entity, local Transform) (world Transform, child bool) {
	h := t.hierarchy
	switch parent, ok := h.links.Target(e); {
	case !ok:
		return local, false
	// While the system runs, the cache is valid: it was updated just before, and changes to links are queued.
	case t.owner != nil && t.owner.working:
		return h.cache.nodes.find(e).above.place(local), true
	default:
		above := parentFrameOf(h.walkFromRoot(parent))
		return above.place(local), true
	}
}
