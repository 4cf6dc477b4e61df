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
	w.recycleAll()
	w.loadRest(s)
	w.loadTree(s)

	// The bodies fill the slots from the first on, oldest first.
	rest := State{Fixtures: s.Fixtures, Points: s.Points, Proxies: s.Proxies}
	for i := range slices.Backward(s.Bodies) {
		e := w.bodies.add()
		e.reshaped = true
		w.loadBody(e, &s.Bodies[i])
		w.loadFixtures(e, &rest)
		w.linkBodies(e, e.older)
		w.classify(e)
		w.activate(e)
	}
	w.linkBodies(nil, w.bodies.newest)
	w.M_bodyCount = len(s.Bodies)

	for i := range slices.Backward(s.Contacts) {
		c := w.contacts.add()
		w.bindContact(c, w.newContact(&s.Contacts[i]))
		w.loadContact(c.fields, &s.Contacts[i])
		linkEdge(c.fields.M_nodeA, c.native, c.a.body, c.b.body)
		linkEdge(c.fields.M_nodeB, c.native, c.b.body, c.a.body)
		w.list(c)
	}

	w.loadJoints(s.Joints, func(i int32) *box2d.B2Body { return w.bodies.slots[len(s.Bodies)-1-int(i)].body })
	w.recycler.release()
	w.openActive()
}

// loadRest loads what saveRest saved, except for the joints.
func (w *World) loadRest(s *State) {
	w.suspect = s.Suspect
	w.M_gravity = s.Gravity
	w.M_inv_dt0 = s.InvDt0
	w.M_flags = int(s.Flags)
	w.M_allowSleep = s.AllowSleep
	w.M_warmStarting = s.WarmStarting
	w.M_continuousPhysics = s.Continuous

	bp := &w.M_contactManager.M_broadPhase
	bp.M_moveCount = 0
	for _, id := range s.Moved {
		bp.BufferMove(int(id))
	}
}

// loadJoints fills a world that has no joints. body gives the body that a joint names by a number.
func (w *World) loadJoints(joints []SavedJoint, body func(int32) *box2d.B2Body) {
	for i := range slices.Backward(joints) {
		from := &joints[i]
		j := w.recycler.joints.get()
		geared := [2]*Joint{w.joints[from.Geared[0]], w.joints[from.Geared[1]]} // the older joints that a gear couples, or nil
		*j = Joint{
			Owner:  from.Owner,
			Def:    from.Def,
			Ends:   JointEnds{A: body(from.A), B: body(from.B), Geared: geared},
			memory: from.Memory,
			native: j.native, // box2d's object for the recycled joint, which insertJoint reuses if it can
		}
		w.insertJoint(j)
	}
}

// takeLast removes the last n items from a list, and returns them.
func takeLast[T any](list *[]T, n int32) []T {
	at := len(*list) - int(n)
	tail := (*list)[at:]
	*list = (*list)[:at]
	return tail
}

// resized returns list with a length of n, in the same memory if that is large enough. The caller must overwrite the
// items that this adds.
func resized[T any](list []T, n int) []T { return slices.Grow(list, max(0, n-len(list)))[:n] }

func (w *World) loadTree(s *State) {
	bp := &w.M_contactManager.M_broadPhase
	tree := &bp.M_tree
	tree.M_root = int(s.Root)
	tree.M_freeList = int(s.FreeList)
	tree.M_nodes = resized(tree.M_nodes, len(s.Nodes))
	tree.M_nodeCapacity = len(s.Nodes)
	tree.M_nodeCount = 0
	for i := range s.Nodes {
		loadNode(&tree.M_nodes[i], &s.Nodes[i])
		if s.Nodes[i].Height >= 0 { // a free node has -1
			tree.M_nodeCount++
		}
	}
	bp.M_proxyCount = len(s.Proxies)
	w.log.complete = false
}

// loadNode overwrites a node of the tree. A leaf keeps its user data, which loadFixture sets.
func loadNode(n *box2d.B2TreeNode, from *Node) {
	n.Aabb = from.Bounds
	n.Height = int(from.Height)
	n.Parent = int(from.Link) // Link is the parent of a node in use, and the next free node otherwise
	n.Next = int(from.Link)
	n.Child1 = int(from.Child1)
	n.Child2 = int(from.Child2)
	if from.Height != 0 {
		n.UserData = nil
	}
}

// loadBody overwrites an entry's body, except for its lists and its place in the world's list.
func (w *World) loadBody(e *bodyEntry, from *Body) {
	if e.body == nil {
		e.body = &box2d.B2Body{M_userData: e}
	}
	b := e.body
	b.M_world = &w.B2World
	b.M_type = from.Type
	b.M_flags = from.Flags
	b.M_xf = from.Transform
	b.M_sweep = from.Sweep
	b.M_linearVelocity = from.Velocity
	b.M_angularVelocity = from.Spin
	b.M_force = from.Force
	b.M_torque = from.Torque
	b.M_fixtureCount = int(from.Fixtures)
	b.M_mass = from.Mass
	b.M_invMass = from.InvMass
	b.M_I = from.Inertia
	b.M_invI = from.InvInertia
	b.M_linearDamping = from.LinearDamping
	b.M_angularDamping = from.AngularDamping
	b.M_gravityScale = from.GravityScale
	b.M_sleepTime = from.SleepTime
}

// linkBodies makes two bodies neighbours, in the list of entries and in box2d's. Nil stands for an end of the list.
func (w *World) linkBodies(newer, older *bodyEntry) {
	w.bodies.link(newer, older)
	if newer == nil {
		w.M_bodyList = bodyOf(older)
	} else {
		newer.body.M_next = bodyOf(older)
	}
	if older != nil {
		older.body.M_prev = bodyOf(newer)
	}
}

// loadFixtures gives a loaded body its fixtures. It takes them, with their points and proxies, from the ends of rest's
// lists, where the oldest are.
func (w *World) loadFixtures(e *bodyEntry, rest *State) {
	b := e.body
	e.proxies = 0
	e.chains = 0
	for range b.M_fixtureCount {
		f := &takeLast(&rest.Fixtures, 1)[0]
		w.loadFixture(b, f, takeLast(&rest.Points, f.Points), takeLast(&rest.Proxies, f.Proxies))
		e.count(b.M_fixtureList, 1)
	}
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

// newContact returns a contact between the proxies of a saved one. It is in no list.
func (w *World) newContact(from *Contact) box2d.B2ContactInterface {
	a, b := w.proxy(int(from.NodeA)), w.proxy(int(from.NodeB))
	contact := w.recycler.contact(a.Fixture, b.Fixture)
	c := Fields(contact)
	if c.M_manifold == nil { // the contact is new, and not recycled
		*c = box2d.MakeB2Contact(a.Fixture, a.ChildIndex, b.Fixture, b.ChildIndex)
	}
	c.M_fixtureA = a.Fixture
	c.M_indexA = a.ChildIndex
	c.M_fixtureB = b.Fixture
	c.M_indexB = b.ChildIndex
	return contact
}

// loadContact overwrites what a step can change in a contact.
func (w *World) loadContact(c *box2d.B2Contact, from *Contact) {
	c.M_flags = from.Flags
	*c.M_manifold = from.Manifold
	c.M_friction = from.Friction
	c.M_restitution = from.Restitution
	if from.Impact != 0 { // its total impulse in the last step
		w.impacts[c] = from.Impact
	} else {
		delete(w.impacts, c)
	}
}

// linkEdge puts a contact at the head of owner's list of contacts.
func linkEdge(edge *box2d.B2ContactEdge, c box2d.B2ContactInterface, owner, other *box2d.B2Body) {
	*edge = box2d.B2ContactEdge{Other: other, Contact: c, Next: owner.M_contactList}
	if edge.Next != nil {
		edge.Next.Prev = edge
	}
	owner.M_contactList = edge
}
