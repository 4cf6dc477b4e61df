package b2

import (
	"fmt"

	"github.com/ByteArena/box2d"
)

// This file flattens a box2d world into a State, which is plain data without pointers. A proxy ties a fixture to a leaf of
// the broad phase's tree. A joint's owner is the entity that has its component, its memory is what the solver carries
// between steps, and a gear is a joint that couples two other joints.

// Save overwrites s with the world, and reuses s's slices. Call it between steps. It panics on box2d's edge shape;
// use a chain of two points for an edge.
func (w *World) Save(s *State) {
	w.reconcileContacts()
	nodes := w.M_contactManager.M_broadPhase.M_tree.M_nodes
	s.Nodes = resized(s.Nodes, len(nodes))
	for i := range nodes {
		s.Nodes[i] = savedNode(&nodes[i])
	}

	s.clearBodies()
	for b := w.M_bodyList; b != nil; b = b.M_next {
		// Store the body's index in this field, for the joints. A step resets the field before using it.
		b.M_islandIndex = len(s.Bodies)
		s.saveBody(b)
	}
	s.saveRest(w, func(b *box2d.B2Body) int32 { return int32(b.M_islandIndex) })
	s.saveContacts(w)
}

// clearBodies empties the list of bodies, and the lists of their parts.
func (s *State) clearBodies() {
	s.Bodies = s.Bodies[:0]
	s.Fixtures = s.Fixtures[:0]
	s.Points = s.Points[:0]
	s.Proxies = s.Proxies[:0]
}

// saveRest saves all but the nodes, the bodies with their parts, and the contacts. index gives the number by which a
// joint names a body.
func (s *State) saveRest(w *World, index func(*box2d.B2Body) int32) {
	s.Gravity = w.M_gravity
	s.InvDt0 = w.M_inv_dt0
	s.Flags = int32(w.M_flags)
	s.AllowSleep = w.M_allowSleep
	s.WarmStarting = w.M_warmStarting
	s.Continuous = w.M_continuousPhysics

	bp := &w.M_contactManager.M_broadPhase
	s.Root = int32(bp.M_tree.M_root)
	s.FreeList = int32(bp.M_tree.M_freeList)
	s.Moved = s.Moved[:0]
	for _, id := range bp.M_moveBuffer[:bp.M_moveCount] {
		if id != box2d.E_nullProxy {
			s.Moved = append(s.Moved, int32(id))
		}
	}

	s.Joints = s.Joints[:0]
	for j := range w.Joints {
		saved := SavedJoint{Owner: j.Owner, Def: j.Def, Memory: j.currentMemory(), A: index(j.Ends.A), B: index(j.Ends.B)}
		if j.Def.Kind == Gear {
			saved.Geared[0] = j.Ends.Geared[0].Owner
			saved.Geared[1] = j.Ends.Geared[1].Owner
		}
		s.Joints = append(s.Joints, saved)
	}
	s.Suspect = w.suspect // the joint to blame if the solver diverges
}

func (s *State) saveContacts(w *World) {
	s.Contacts = s.Contacts[:0]
	for c := range w.Contacts {
		s.Contacts = append(s.Contacts, savedContact(c, w.impacts[c]))
	}
}

func savedNode(n *box2d.B2TreeNode) Node {
	if n.Height < 0 { // a free node
		return Node{Link: int32(n.Next), Height: -1}
	}
	return Node{Bounds: n.Aabb, Link: int32(n.Parent), Child1: int32(n.Child1), Child2: int32(n.Child2), Height: int32(n.Height)}
}

// saveBody appends a body and its fixtures.
func (s *State) saveBody(b *box2d.B2Body) {
	s.Bodies = append(s.Bodies, savedBody(b))
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		s.saveFixture(f)
	}
}

func savedBody(b *box2d.B2Body) Body {
	return Body{
		Transform:      b.M_xf,
		Sweep:          b.M_sweep,
		Velocity:       b.M_linearVelocity,
		Force:          b.M_force,
		Spin:           b.M_angularVelocity,
		Torque:         b.M_torque,
		Mass:           b.M_mass,
		InvMass:        b.M_invMass,
		Inertia:        b.M_I,
		InvInertia:     b.M_invI,
		LinearDamping:  b.M_linearDamping,
		AngularDamping: b.M_angularDamping,
		GravityScale:   b.M_gravityScale,
		SleepTime:      b.M_sleepTime,
		Flags:          b.M_flags &^ box2d.B2Body_Flags.E_islandFlag, // each step clears that flag before using it
		Fixtures:       int32(b.M_fixtureCount),
		Type:           b.M_type,
	}
}

// saveFixture appends a fixture, with its points and its proxies.
func (s *State) saveFixture(f *box2d.B2Fixture) {
	first := len(s.Points)
	var common box2d.B2Shape
	loop := false
	switch shape := f.M_shape.(type) {
	case *box2d.B2CircleShape:
		common = shape.B2Shape
		s.Points = append(s.Points, shape.M_p)
	case *box2d.B2PolygonShape:
		common = shape.B2Shape
		s.Points = append(s.Points, shape.M_centroid)
		s.Points = append(s.Points, shape.M_vertices[:shape.M_count]...)
		s.Points = append(s.Points, shape.M_normals[:shape.M_count]...)
	case *box2d.B2ChainShape:
		common = shape.B2Shape
		loop = shape.M_hasPrevVertex && shape.M_count > 2 // a single segment may have ghosts; see SetGhosts
		s.Points = append(s.Points, shape.M_vertices...)
	default:
		panic(fmt.Sprintf("physics: save world: the type %T cannot be saved", shape))
	}
	s.Fixtures = append(s.Fixtures, Fixture{
		Density:     f.M_density,
		Friction:    f.M_friction,
		Restitution: f.M_restitution,
		Radius:      common.M_radius,
		Points:      int32(len(s.Points) - first),
		Proxies:     int32(f.M_proxyCount),
		Filter:      f.M_filter,
		Shape:       common.M_type,
		Sensor:      f.M_isSensor,
		Loop:        loop,
	})
	for i := range f.M_proxyCount {
		p := &f.M_proxies[i]
		s.Proxies = append(s.Proxies, Proxy{Bounds: p.Aabb, Node: int32(p.ProxyId)})
	}
}

// savedContact returns a contact's saved form. impact is its total impulse in the last step, if that was recorded.
func savedContact(c *box2d.B2Contact, impact float64) Contact {
	saved := Contact{Friction: c.M_friction, Restitution: c.M_restitution, Impact: impact, Flags: c.M_flags &^ scratchFlags}
	saved.NodeA, saved.NodeB = leavesOf(c)
	if c.M_manifold.PointCount > 0 {
		m := &saved.Manifold
		*m = *c.M_manifold
		clear(m.Points[m.PointCount:]) // stale points would make equal worlds save differently
	}
	return saved
}

// leavesOf returns the leaves of a contact's two proxies.
func leavesOf(c *box2d.B2Contact) (a, b int32) {
	return int32(c.M_fixtureA.M_proxies[c.M_indexA].ProxyId), int32(c.M_fixtureB.M_proxies[c.M_indexB].ProxyId)
}
