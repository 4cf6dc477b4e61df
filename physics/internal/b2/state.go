package b2

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
)

// State is a world as flat, plain data. Save files store it, so the names of its types and fields must not change.
//
// Every list is in box2d's own order, newest first. Fixtures follow the order of their bodies, and Points and
// Proxies follow the order of their fixtures. Each body and fixture says how many entries of those lists are its
// own.
type State struct {
	Gravity      box2d.B2Vec2
	InvDt0       float64 // 1 over the last step's length, which scales the impulses that the next step starts from
	Flags        int32   // box2d's own, as are a body's
	AllowSleep   bool
	WarmStarting bool
	Continuous   bool

	// The broad phase's tree of bounding boxes. Nodes are named by their indexes in Nodes.
	Root, FreeList int32
	Nodes          []Node
	Moved          []int32 // the proxies whose new contacts have not been looked for yet

	Bodies   []Body
	Fixtures []Fixture
	Points   []box2d.B2Vec2
	Proxies  []Proxy
	Contacts []Contact
	Joints   []SavedJoint

	// Suspect is the entity of the joint that is most likely to be making the solver diverge. It only affects the wording of
	// an error, so hashes and files leave it out.
	Suspect storage.Entity `colonnade:"transient"`
}

// Node is a node of the broad phase's tree. A free node has a Height of -1, and all its other fields but Link are
// zero.
type Node struct {
	Bounds         box2d.B2AABB
	Link           int32 // the parent, or the next free node
	Child1, Child2 int32
	Height         int32
}

// Body is a rigid body.
type Body struct {
	Transform                     box2d.B2Transform
	Sweep                         box2d.B2Sweep
	Velocity, Force               box2d.B2Vec2
	Spin, Torque                  float64
	Mass, InvMass                 float64
	Inertia, InvInertia           float64
	LinearDamping, AngularDamping float64
	GravityScale, SleepTime       float64
	Flags                         uint32
	Fixtures                      int32 // how many entries of State.Fixtures are its own
	Type                          uint8 // a box2d.B2BodyType: static, kinematic or dynamic
}

// Fixture is a shape with its material. A circle's only point is its centre; a
// polygon's points are its centroid, its vertices and then its normals; a
// chain's are its vertices, of which a loop repeats the first.
type Fixture struct {
	Density, Friction, Restitution float64
	Radius                         float64
	Points, Proxies                int32 // how many entries of State.Points and State.Proxies are its own
	Filter                         box2d.B2Filter
	Shape                          uint8 // a box2d.B2Shape_Type: circle, polygon or chain
	Sensor, Loop                   bool
}

// Proxy ties one child of a fixture's shape to a leaf of the tree. A chain has a child for each segment, and any
// other shape has one.
type Proxy struct {
	Bounds box2d.B2AABB
	Node   int32
}

// Contact is a pair of proxies whose bounds overlap, touching or not.
type Contact struct {
	Manifold              box2d.B2Manifold
	Friction, Restitution float64
	Impact                float64 // its whole impulse in the last step; zero if it slept, or if Manifold has all of it
	NodeA, NodeB          int32   // the two proxies' leaves
	Flags                 uint32
}

// SavedJoint is a joint. It names its bodies by their indexes in State.Bodies. A gear names the joints that it
// couples by their owners, the entities that have the joint components.
type SavedJoint struct {
	Owner  storage.Entity
	Def    JointDef
	Memory JointMemory // what the solver carries from one step to the next
	A, B   int32
	Geared [2]storage.Entity
}
