package b2

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ByteArena/box2d"
)

// This file checks a State, the flat saved form of a box2d world. The tree is the broad phase's tree of bounding boxes, in
// which a node of height 0 is a leaf. A proxy ties a leaf to a fixture, or to one segment of a chain. A saved body or
// fixture has only counts of its fixtures, points and proxies, which come next in the State's lists. Reported and
// OneWay are contact flags that the engine adds to box2d's, for touching contacts.

// These bounds are beyond anything that a game can ask for.
const (
	maxMeasure = 1e12 // lengths, angles, speeds and coefficients
	maxAmount  = 1e60 // whatever is proportional to a mass, or to its inverse
	// maxImpulse allows any finite impulse, so that the save of a diverged solver still opens. The step that
	// overflows is then reported as it would have been without the save.
	maxImpulse = math.MaxFloat64
)

// Validate reports why a state, which may come from a damaged file, is not safe to load and step. It takes time
// and memory in proportion to the state's size.
//
// For a shape, it checks only the number of points and their range. The caller knows what shape it asked for, and
// can check the rest with [Fixture.Resembles].
func (s *State) Validate() error {
	known := box2d.B2World_Flags.E_newFixture | box2d.B2World_Flags.E_clearForces
	if int(s.Flags)&^known != 0 || int(s.Flags)&box2d.B2World_Flags.E_clearForces == 0 {
		return fmt.Errorf("the world's flags are %#x", s.Flags)
	}
	if err := cmp.Or(checkVectors("gravity", maxMeasure, s.Gravity), checkRange("the step rate", 0, 1e6, s.InvDt0), s.validateTree()); err != nil {
		return err
	}
	owners, err := s.validateBodies()
	if err != nil {
		return err
	}
	for _, id := range s.Moved { // the leaves whose new contacts have not been looked for yet
		if !inRange(owners, id) || owners[id].fixture == nil {
			return fmt.Errorf("node %d is listed as moved, and is no leaf", id)
		}
	}

	paired := make(map[[2]int32]bool, len(s.Contacts))
	for i := range s.Contacts {
		c := &s.Contacts[i]
		if err := c.validate(owners); err != nil {
			return fmt.Errorf("contact %d: %w", i, err)
		}
		pair := [2]int32{min(c.NodeA, c.NodeB), max(c.NodeA, c.NodeB)}
		if paired[pair] {
			return fmt.Errorf("contact %d: nodes %d and %d already have a contact", i, c.NodeA, c.NodeB)
		}
		paired[pair] = true
	}
	return s.validateJoints()
}

// leafOwner is the body and the fixture that a leaf of the tree belongs to.
type leafOwner struct {
	body    *Body
	fixture *Fixture
}

// validateBodies checks each body, with its share of the fixtures, points and proxies. It returns the owner of
// each node of the tree, which is zero for a node that is not a leaf.
func (s *State) validateBodies() ([]leafOwner, error) {
	owners := make([]leafOwner, len(s.Nodes))
	fixtures := s.Fixtures
	points := s.Points
	proxies := s.Proxies
	for i := range s.Bodies {
		b := &s.Bodies[i]
		mine, err := takeFirst(&fixtures, b.Fixtures, "fixtures")
		if err = cmp.Or(err, b.validate()); err != nil {
			return nil, fmt.Errorf("body %d: %w", i, err)
		}
		for j := range mine {
			if err := s.validateFixture(leafOwner{b, &mine[j]}, &points, &proxies, owners); err != nil {
				return nil, fmt.Errorf("body %d, fixture %d: %w", i, j, err)
			}
		}
	}
	if len(fixtures)+len(points)+len(proxies) > 0 {
		return nil, fmt.Errorf("%d fixtures, %d points and %d proxies belong to no body", len(fixtures), len(points), len(proxies))
	}
	for id := range s.Nodes {
		if s.Nodes[id].Height == 0 && owners[id].fixture == nil {
			return nil, fmt.Errorf("leaf %d of the tree has no proxy", id)
		}
	}
	return owners, nil
}

func (b *Body) validate() error {
	flags := &box2d.B2Body_Flags
	known := flags.E_awakeFlag | flags.E_autoSleepFlag | flags.E_bulletFlag | flags.E_fixedRotationFlag | flags.E_activeFlag
	dynamic := b.Type == box2d.B2BodyType.B2_dynamicBody
	switch {
	case b.Type > box2d.B2BodyType.B2_dynamicBody:
		return fmt.Errorf("its type is %d", b.Type)
	case b.Flags&^known != 0:
		return fmt.Errorf("its flags are %#x", b.Flags)
	case dynamic != (b.Mass > 0) || !reciprocal(b.Mass, b.InvMass):
		return fmt.Errorf("its mass of %v and the inverse, %v, do not suit each other or its type", b.Mass, b.InvMass)
	case !dynamic && b.Inertia != 0 || !reciprocal(b.Inertia, b.InvInertia):
		return fmt.Errorf("its inertia of %v and the inverse, %v, do not suit each other or its type", b.Inertia, b.InvInertia)
	}
	return cmp.Or(
		checkVectors("its position", maxMeasure, b.Transform.P, b.Sweep.C0, b.Sweep.C, b.Sweep.LocalCenter),
		checkUnitVector("its rotation", box2d.B2Vec2{X: b.Transform.Q.C, Y: b.Transform.Q.S}),
		checkSigned("its angle", maxMeasure, b.Sweep.A0, b.Sweep.A),
		checkRange("its time of impact", 0, 1, b.Sweep.Alpha0),
		checkSigned("its velocity", maxMeasure, b.Velocity.X, b.Velocity.Y, b.Spin),
		checkSigned("its force", maxAmount, b.Force.X, b.Force.Y, b.Torque),
		checkRange("its mass", 0, maxAmount, b.Mass, b.InvMass, b.Inertia, b.InvInertia),
		checkRange("its damping", 0, maxMeasure, b.LinearDamping, b.AngularDamping),
		checkSigned("its gravity scale", maxMeasure, b.GravityScale),
		checkRange("its time at rest", 0, maxMeasure, b.SleepTime),
	)
}

// validateFixture checks o's fixture. It takes the fixture's points and proxies from the front of the two lists,
// and records o in owners for each of its leaves.
func (s *State) validateFixture(o leafOwner, points *[]box2d.B2Vec2, proxies *[]Proxy, owners []leafOwner) error {
	f := o.fixture
	children := f.children()
	if children < 1 {
		return fmt.Errorf("no shape has type %d and %d points", f.Shape, f.Points)
	}
	if o.body.Flags&box2d.B2Body_Flags.E_activeFlag == 0 { // an inactive body is not in the tree
		children = 0
	}
	if f.Proxies != children {
		return fmt.Errorf("it has %d proxies, and needs %d", f.Proxies, children)
	}
	outline, pointsErr := takeFirst(points, f.Points, "points")
	leaves, proxiesErr := takeFirst(proxies, f.Proxies, "proxies")
	for _, p := range leaves {
		if !inRange(s.Nodes, p.Node) || s.Nodes[p.Node].Height != 0 || owners[p.Node].fixture != nil {
			return fmt.Errorf("its proxy's node %d is no leaf, or is another's", p.Node)
		}
		if !encloses(s.Nodes[p.Node].Bounds, p.Bounds) {
			return fmt.Errorf("its proxy's bounds %v are not within those of leaf %d", p.Bounds, p.Node)
		}
		owners[p.Node] = o
	}
	return cmp.Or(pointsErr, proxiesErr,
		checkVectors("a point", maxMeasure, outline...),
		checkRange("its radius", 0, maxMeasure, f.Radius),
		checkRange("its material", 0, maxMeasure, f.Density, f.Friction, f.Restitution),
	)
}

// children returns how many leaves the shape needs, or less than 1 if it is not a valid shape. A loop has at least three
// points, and repeats the first. A polygon's points are its centroid, n vertices and n normals.
func (f *Fixture) children() int32 {
	types := &box2d.B2Shape_Type
	switch {
	case f.Shape == types.E_chain && f.Points >= 2 && (!f.Loop || f.Points >= 4):
		return f.Points - 1
	case f.Loop: // only a chain can be a loop
	case f.Shape == types.E_circle && f.Points == 1:
		return 1
	case f.Shape == types.E_polygon && f.Points%2 == 1 && f.Points/2 >= 3 && f.Points/2 <= box2d.B2_maxPolygonVertices:
		return 1
	}
	return 0
}

func (c *Contact) validate(owners []leafOwner) error {
	if !inRange(owners, c.NodeA) || !inRange(owners, c.NodeB) || owners[c.NodeA].fixture == nil || owners[c.NodeB].fixture == nil {
		return fmt.Errorf("its nodes %d and %d are not both leaves", c.NodeA, c.NodeB)
	}
	a := owners[c.NodeA]
	b := owners[c.NodeB]
	m := &c.Manifold
	flags := &box2d.B2Contact_Flag
	knownFlags := flags.E_touchingFlag | flags.E_enabledFlag | flags.E_filterFlag | Reported | OneWay
	dynamic := box2d.B2BodyType.B2_dynamicBody
	sensor := a.fixture.Sensor || b.fixture.Sensor
	touching := c.Flags&flags.E_touchingFlag != 0
	switch {
	case a.body == b.body:
		return errors.New("both its sides are on one body")
	case !inOrder(a.fixture.Shape, b.fixture.Shape):
		return fmt.Errorf("no contact has shapes of types %d and %d, in that order", a.fixture.Shape, b.fixture.Shape)
	case !sensor && a.body.Type != dynamic && b.body.Type != dynamic:
		return errors.New("it is solid, and neither body is dynamic")
	case c.Flags&^knownFlags != 0, !touching && c.Flags&(Reported|OneWay) != 0, sensor && c.Flags&OneWay != 0:
		return fmt.Errorf("its flags are %#x", c.Flags)
	case m.PointCount < 0 || m.PointCount > len(m.Points) || (m.PointCount > 0) != (touching && !sensor):
		return fmt.Errorf("it has %d points, while touching is %v and sensor is %v", m.PointCount, touching, sensor)
	case m.Type > box2d.B2Manifold_Type.E_faceB:
		return fmt.Errorf("its manifold's type is %d", m.Type)
	}
	p := &m.Points[0]
	q := &m.Points[1]
	return cmp.Or(
		checkVectors("a point", maxMeasure, m.LocalPoint, p.LocalPoint, q.LocalPoint),
		checkVectors("its normal", 1+1e-6, m.LocalNormal),
		checkRange("its normal impulse", 0, maxImpulse, p.NormalImpulse, q.NormalImpulse, c.Impact),
		checkSigned("its friction impulse", maxImpulse, p.TangentImpulse, q.TangentImpulse),
		checkRange("its material", 0, maxMeasure, c.Friction, c.Restitution),
	)
}

// inOrder reports whether box2d makes contacts with a shape of type a as A, and a shape of type b as B.
func inOrder(a, b uint8) bool {
	types := &box2d.B2Shape_Type
	return b == types.E_circle || b == types.E_polygon && a != types.E_circle
}

// Resembles reports whether a saved fixture is what def would make. points must start with the fixture's own. It
// allows for small differences, because the fixture may come from a build that rounds differently.
func (f *Fixture) Resembles(points []box2d.B2Vec2, def *box2d.B2FixtureDef) bool {
	var made State
	made.saveFixture(&box2d.B2Fixture{
		M_shape: def.Shape, M_density: def.Density, M_friction: def.Friction, M_restitution: def.Restitution,
		M_filter: def.Filter, M_isSensor: def.IsSensor,
	})
	want := made.Fixtures[0]
	want.Proxies = f.Proxies // a definition does not say how many there are
	if *f != want {
		return false
	}
	for i, p := range made.Points {
		if box2d.B2Vec2Distance(p, points[i]) > 1e-7*(1+p.Length()/100) {
			return false
		}
	}
	return true
}
