package b2

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/storage"
)

// State is a world as flat, plain data. Every list is in box2d's own order,
// newest first. Fixtures follow the order of their bodies, and Points and
// Proxies the order of their fixtures, each owner giving its count.
type State struct {
	Gravity      box2d.B2Vec2
	InvDt0       float64 // scales the warm-starting impulses
	Flags        int32
	AllowSleep   bool
	WarmStarting bool
	Continuous   bool

	Root, FreeList int32
	Nodes          []Node
	Moved          []int32 // proxies waiting to be paired

	Bodies   []Body
	Fixtures []Fixture
	Points   []box2d.B2Vec2
	Proxies  []Proxy
	Contacts []Contact
	Joints   []SavedJoint

	// Suspect is the world's suspect. It only words an error, so hashes and files leave it out.
	Suspect storage.Entity `colonnade:"transient"`
}

// Node is a node of the broad-phase tree. A free one has a Height of -1, and
// nothing else but Link.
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
	Fixtures                      int32
	Type                          uint8
}

// Fixture is a shape with its material. A circle's only point is its centre; a
// polygon's points are its centroid, its vertices and then its normals; a
// chain's are its vertices, of which a loop repeats the first.
type Fixture struct {
	Density, Friction, Restitution float64
	Radius                         float64
	Points, Proxies                int32
	Filter                         box2d.B2Filter
	Shape                          uint8
	Sensor, Loop                   bool
}

// Proxy ties one child of a fixture's shape to a leaf of the tree.
type Proxy struct {
	Bounds box2d.B2AABB
	Node   int32
}

// Contact is a pair of proxies whose bounds overlap, touching or not.
type Contact struct {
	Manifold              box2d.B2Manifold
	Friction, Restitution float64
	Impact                float64 // its whole impulse in the last step, or zero if it slept
	NodeA, NodeB          int32
	Flags                 uint32
}

// SavedJoint is a joint, which names its bodies by their places, and a gear's
// joints by their owners.
type SavedJoint struct {
	Owner  storage.Entity
	Def    JointDef
	Memory JointMemory
	A, B   int32
	Geared [2]storage.Entity
}
