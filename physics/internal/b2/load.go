package b2

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// This file rebuilds a box2d world from a State, its flat saved form, whose lists are newest first. The tree is the broad
// phase's tree of bounding boxes, and a proxy ties a fixture to one of its leaves. The recycler supplies the old world's
// objects for reuse.

// Load replaces the world's contents with s, which Save made. It keeps no reference to s. The contact listener
// stays installed, and is not called.
//
// box2d's constructors would reshape the tree, recompute masses and wake bodies. So Load fills in the objects
// itself, and puts them in box2d's lists, oldest first.
func (w *World) Load(s *State) {
	w.recycler.collect(w)
	clear(w.impacts)
	clear(w.joints)
	w.suspect = s.Suspect

	w.M_gravity = s.Gravity
	w.M_inv_dt0 = s.InvDt0
	w.M_flags = int(s.Flags)
	w.M_allowSleep = s.AllowSleep
	w.M_warmStarting = s.WarmStarting
	w.M_continuousPhysics = s.Continuous
	w.loadBroadPhase(s)

	w.M_bodyList = nil
	w.M_bodyCount = len(s.Bodies)
	w.loadedBodies = resized(w.loadedBodies, len(s.Bodies)) // saved joints name their bodies by index
	// A saved body or fixture has only a count of its entries in these lists. The oldest entries are at the end.
	fixtures := s.Fixtures
	points := s.Points
	proxies := s.Proxies
	for i := len(s.Bodies) - 1; i >= 0; i-- {
		b := w.loadBody(&s.Bodies[i])
		w.loadedBodies[i] = b
		for range b.M_fixtureCount {
			f := &takeLast(&fixtures, 1)[0]
			w.loadFixture(b, f, takeLast(&points, f.Points), takeLast(&proxies, f.Proxies))
		}
	}

	w.M_contactManager.M_contactList = nil
	w.M_contactManager.M_contactCount = len(s.Contacts)
	for i := len(s.Contacts) - 1; i >= 0; i-- {
		w.loadContact(&s.Contacts[i])
	}

	w.M_jointList = nil
	w.M_jointCount = 0
	for i := len(s.Joints) - 1; i >= 0; i-- {
		from := &s.Joints[i]
		j := w.recycler.joints.get()
		geared := [2]*Joint{w.joints[from.Geared[0]], w.joints[from.Geared[1]]} // the older joints that a gear couples, or nil
		*j = Joint{
			Owner:  from.Owner,
			Def:    from.Def,
			Ends:   JointEnds{A: w.loadedBodies[from.A], B: w.loadedBodies[from.B], Geared: geared},
			memory: from.Memory,
			native: j.native, // box2d's object for the recycled joint, which insertJoint reuses if it can
		}
		w.insertJoint(j)
	}
	clear(w.loadedBodies)
	w.recycler.release()
}

// takeLast removes the last n items from a list, and returns them.
func takeLast[T any](list *[]T, n int32) []T {
	at := len(*list) - int(n)
	tail := (*list)[at:]
	*list = (*list)[:at]
	return tail
}

// resized returns a list of n items, in list's memory if that is large enough. The caller must overwrite the
// items.
func resized[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

func (w *World) loadBroadPhase(s *State) {
	bp := &w.M_contactManager.M_broadPhase
	tree := &bp.M_tree
	tree.M_root = int(s.Root)
	tree.M_freeList = int(s.FreeList)
	tree.M_nodes = resized(tree.M_nodes, len(s.Nodes))
	tree.M_nodeCapacity = len(s.Nodes)
	tree.M_nodeCount = 0
	for i := range s.Nodes {
		from := &s.Nodes[i]
		n := &tree.M_nodes[i]
		n.Aabb = from.Bounds
		n.UserData = nil
		n.Height = int(from.Height)
		n.Parent = int(from.Link) // Link is the parent of a node in use, and the next free node otherwise
		n.Next = int(from.Link)
		n.Child1 = int(from.Child1)
		n.Child2 = int(from.Child2)
		if from.Height >= 0 { // a free node has -1
			tree.M_nodeCount++
		}
	}
	bp.M_proxyCount = len(s.Proxies)
	bp.M_moveCount = 0
	for _, id := range s.Moved {
		bp.BufferMove(int(id))
	}
}

// loadBody puts a body, without its fixtures, at the head of the world's list.
func (w *World) loadBody(from *Body) *box2d.B2Body {
	b := w.recycler.bodies.get()
	*b = box2d.B2Body{
		M_type:            from.Type,
		M_flags:           from.Flags,
		M_xf:              from.Transform,
		M_sweep:           from.Sweep,
		M_linearVelocity:  from.Velocity,
		M_angularVelocity: from.Spin,
		M_force:           from.Force,
		M_torque:          from.Torque,
		M_world:           &w.B2World,
		M_next:            w.M_bodyList,
		M_fixtureCount:    int(from.Fixtures),
		M_mass:            from.Mass,
		M_invMass:         from.InvMass,
		M_I:               from.Inertia,
		M_invI:            from.InvInertia,
		M_linearDamping:   from.LinearDamping,
		M_angularDamping:  from.AngularDamping,
		M_gravityScale:    from.GravityScale,
		M_sleepTime:       from.SleepTime,
	}
	if b.M_next != nil {
		b.M_next.M_prev = b
	}
	w.M_bodyList = b
	return b
}

// loadFixture puts a fixture at the head of b's list, and points its leaves of the tree at it.
func (w *World) loadFixture(b *box2d.B2Body, from *Fixture, points []box2d.B2Vec2, proxies []Proxy) {
	shape := w.loadShape(from, points)
	f := w.recycler.fixtures.get()
	*f = box2d.B2Fixture{
		M_density:     from.Density,
		M_next:        b.M_fixtureList,
		M_body:        b,
		M_shape:       shape,
		M_friction:    from.Friction,
		M_restitution: from.Restitution,
		M_proxies:     resized(f.M_proxies, shape.GetChildCount()),
		M_proxyCount:  len(proxies),
		M_filter:      from.Filter,
		M_isSensor:    from.Sensor,
	}
	b.M_fixtureList = f
	nodes := w.M_contactManager.M_broadPhase.M_tree.M_nodes
	for i, p := range proxies {
		f.M_proxies[i] = box2d.B2FixtureProxy{Aabb: p.Bounds, Fixture: f, ChildIndex: i, ProxyId: int(p.Node)}
		nodes[p.Node].UserData = &f.M_proxies[i]
	}
}

// loadShape makes a fixture's shape from its points. Those are a circle's centre; a chain's vertices, of which a loop
// repeats the first at the end; or a polygon's centroid, n vertices and n normals.
func (w *World) loadShape(from *Fixture, points []box2d.B2Vec2) box2d.B2ShapeInterface {
	common := box2d.B2Shape{M_type: from.Shape, M_radius: from.Radius}
	if from.Shape == box2d.B2Shape_Type.E_circle {
		circle := w.recycler.circles.get()
		circle.B2Shape = common
		circle.M_p = points[0]
		return circle
	}
	if from.Shape == box2d.B2Shape_Type.E_chain {
		chain := w.recycler.chains.get()
		*chain = box2d.B2ChainShape{B2Shape: common, M_vertices: append(chain.M_vertices[:0], points...), M_count: len(points)}
		if from.Loop {
			chain.SetPrevVertex(points[len(points)-2])
			chain.SetNextVertex(points[1])
		}
		return chain
	}
	n := len(points) / 2
	polygon := w.recycler.polygons.get()
	polygon.B2Shape = common
	polygon.M_centroid = points[0]
	polygon.M_count = n
	copy(polygon.M_vertices[:], points[1:1+n])
	copy(polygon.M_normals[:], points[1+n:])
	return polygon
}

// loadContact puts a contact at the head of the world's list, and of its two bodies' lists.
func (w *World) loadContact(from *Contact) {
	manager := &w.M_contactManager
	a, b := w.proxy(int(from.NodeA)), w.proxy(int(from.NodeB))

	contact := w.recycler.contact(a.Fixture, b.Fixture)
	c := Fields(contact)
	if c.M_manifold == nil { // the contact is new, and not recycled
		*c = box2d.MakeB2Contact(a.Fixture, a.ChildIndex, b.Fixture, b.ChildIndex)
	}
	c.M_flags = from.Flags
	c.M_fixtureA = a.Fixture
	c.M_indexA = a.ChildIndex
	c.M_fixtureB = b.Fixture
	c.M_indexB = b.ChildIndex
	*c.M_manifold = from.Manifold
	c.M_friction = from.Friction
	c.M_restitution = from.Restitution
	if from.Impact != 0 { // its total impulse in the last step
		w.impacts[c] = from.Impact
	}

	c.M_prev = nil
	c.M_next = manager.M_contactList
	if c.M_next != nil {
		c.M_next.SetPrev(contact)
	}
	manager.M_contactList = contact
	linkEdge(c.M_nodeA, contact, a.Fixture.M_body, b.Fixture.M_body)
	linkEdge(c.M_nodeB, contact, b.Fixture.M_body, a.Fixture.M_body)
}

// linkEdge puts a contact at the head of owner's list of contacts.
func linkEdge(edge *box2d.B2ContactEdge, c box2d.B2ContactInterface, owner, other *box2d.B2Body) {
	*edge = box2d.B2ContactEdge{Other: other, Contact: c, Next: owner.M_contactList}
	if edge.Next != nil {
		edge.Next.Prev = edge
	}
	owner.M_contactList = edge
}
