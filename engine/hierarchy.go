package engine

import (
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// ChildOf is the component that makes an entity's [Position], [Rotation] and [Scale]
// relative to a parent's. The child dies with its parent, and is cloned with it, but
// has its own switch. A link that would close a cycle panics.
type ChildOf struct {
	Parent archetype.Entity `colonnade:"link,despawn"`
}

// hierarchy is one world's parents and children. It is derived state, and reads the
// world through a read-only stage, so it is no part of a hash or a snapshot.
//
// It starts in two steps, and no result depends on when. Naming a link type slows all
// of a world's spawns and despawns, so ChildOf is left unnamed until the game names it.
// Tracking slows every write to a Position, so that waits for the first link.
type hierarchy struct {
	scope     archetype.Scope // never sealed
	types     archetype.Dynamic
	positions archetype.ReadHandle[Position]
	rotations archetype.ReadHandle[Rotation]
	scales    archetype.ReadHandle[Scale]

	links    archetype.Relation[ChildOf]
	children *archetype.Query1[ChildOf] // nil until the world knows the type
	cache    *propagation               // nil until it has had a link
}

var childOfName = typeName[ChildOf]()

func newHierarchy(in archetype.Scope) *hierarchy {
	return &hierarchy{
		scope: in, types: archetype.DynamicOf(in),
		positions: archetype.ReadOf[Position](in), rotations: archetype.ReadOf[Rotation](in), scales: archetype.ReadOf[Scale](in),
	}
}

func (h *hierarchy) bind() {
	h.links = archetype.RelationOf[ChildOf](h.scope)
	h.children = archetype.NewQuery1[ChildOf](h.scope, archetype.Read[ChildOf](), archetype.IncludeDisabled())
}

// discover reports whether the world knows ChildOf.
func (h *hierarchy) discover() bool {
	if h.children == nil {
		if _, known := h.types.Lookup(childOfName); known {
			h.bind()
		}
	}
	return h.children != nil
}

// discoverRenamed also finds a ChildOf that has been registered. It allocates.
func (h *hierarchy) discoverRenamed() {
	isChildOf := func(c archetype.ComponentInfo) bool { return c.Type == reflect.TypeFor[ChildOf]() }
	if h.children == nil && slices.ContainsFunc(h.types.Components(), isChildOf) {
		h.bind()
	}
}

// local returns e's own components, and whether it has any.
func (h *hierarchy) local(e archetype.Entity) (Transform, bool) {
	position, placed := h.positions.Value(e)
	rotation, turned := h.rotations.Value(e)
	scale, scaled := h.scales.Value(e)
	if !scaled {
		scale = Scale{1, 1}
	}
	return Transform{position.Vec(), rotation.Angle, scale.Vec()}, placed || turned || scaled
}

// climb works a world transform out from the root down, without the cache.
func (h *hierarchy) climb(e archetype.Entity) Transform {
	path := make([]archetype.Entity, 0, 32)
	for parent, ok := h.links.Target(e); ok; parent, ok = h.links.Target(e) {
		path, e = append(path, e), parent
	}
	world, _ := h.local(e)
	for _, child := range slices.Backward(path) {
		above := frameOf(world)
		local, _ := h.local(child)
		world = above.place(local)
	}
	return world
}

// Parents looks up [ChildOf] for an add-on that must work with or without it. Unlike
// [archetype.RelationOf], it costs nothing in a world that has no use for the type.
type Parents struct {
	hierarchy *hierarchy
	owner     *System // nil in other scopes
}

// NewParents returns a handle to keep.
func NewParents(in archetype.Scope) Parents {
	p := parentsIn(in)
	if p.owner != nil {
		p.owner.preludes = append(p.owner.preludes, func() { p.hierarchy.discover() })
	}
	return p
}

func parentsIn(in archetype.Scope) (p Parents) {
	archetype.ReadOf[Position](in) // refused once a system runs, like any other handle
	switch in := in.(type) {
	case simReader:
		return Parents{in.world.hierarchy, in.owner}
	case Scope:
		w, s := in.origin()
		p = Parents{w.hierarchy, s}
	case *archetype.World:
		p.hierarchy = newHierarchy(in)
	default: // a stage may be sealed before the type turns up
		p.hierarchy = newHierarchy(in)
		p.hierarchy.bind()
	}
	p.hierarchy.discoverRenamed()
	return p
}

// atWork reports whether the handle's own system is running. Its preludes have run
// then, and no link can have changed since, because such changes are queued.
func (p Parents) atWork() bool { return p.owner != nil && p.owner.working }

// Possible reports false if no entity can have a parent, so that a loop need not ask.
func (p Parents) Possible() bool {
	return p.hierarchy.children != nil || !p.atWork() && p.hierarchy.discover()
}

// Of returns e's parent, and whether it has one.
func (p Parents) Of(e archetype.Entity) (parent archetype.Entity, ok bool) {
	if !p.Possible() {
		return parent, false
	}
	return p.hierarchy.links.Target(e)
}

// Transforms reads where entities are in the world, roots and children alike.
//
// An entity's own components are read as they are now. In a system, its ancestors' are
// as they were when that system began, and a call takes constant time. Anywhere else
// they are as they are now, and a call takes time for each ancestor.
//
// Like any handle, it ignores switches. A system may use it in a parallel loop.
type Transforms struct{ parents Parents }

// NewTransforms returns a handle to keep.
func NewTransforms(in archetype.Scope) Transforms {
	p := parentsIn(in)
	if p.owner != nil {
		p.owner.preludes = append(p.owner.preludes, p.hierarchy.propagate)
	}
	return Transforms{p}
}

// Of returns e's world transform. It reports false, and gives the transform that changes
// nothing, if e is dead, or has neither a parent nor a Position, Rotation or Scale.
func (t Transforms) Of(e archetype.Entity) (Transform, bool) {
	local, some := t.parents.hierarchy.local(e)
	world, child := t.place(e, local)
	return world, some || child
}

// Place is Of for a loop that has e's own components in hand.
func (t Transforms) Place(e archetype.Entity, local Transform) Transform {
	world, _ := t.place(e, local)
	return world
}

func (t Transforms) place(e archetype.Entity, local Transform) (world Transform, child bool) {
	h := t.parents.hierarchy
	switch parent, ok := t.parents.Of(e); {
	case !ok:
		return local, false
	case t.parents.atWork():
		return h.cache.nodes.find(e).above.place(local), true
	default:
		above := frameOf(h.climb(parent))
		return above.place(local), true
	}
}
