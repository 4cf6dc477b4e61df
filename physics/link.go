package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// motion is a position with an angle, or a velocity with a spin.
type motion struct {
	Linear  engine.Vec2
	Angular float32
}

// over returns box2d's values with only the numbers replaced that differ from
// last, so that the others keep their precision.
func (m motion) over(last motion, linear box2d.B2Vec2, angular float64, u units) (box2d.B2Vec2, float64) {
	if m.Linear.X != last.Linear.X {
		linear.X = u.metres(m.Linear.X)
	}
	if m.Linear.Y != last.Linear.Y {
		linear.Y = u.metres(m.Linear.Y)
	}
	if m.Angular != last.Angular {
		angular = float64(m.Angular)
	}
	return linear, angular
}

// values is an entity's physics components, colliders apart.
type values struct {
	Entity   archetype.Entity
	Body     Body
	Turns    bool // it has a Rotation
	Pose     motion
	Velocity motion
}

// link ties an entity to its box2d body, and is that body's user data.
type link struct {
	values        // as of the last step: a difference is the game's doing
	shown  motion // the pose that drawing knows about
	body   *box2d.B2Body
	parts  []part // by collider number

	seen   uint64 // scratch: the last scan that found the entity
	turned uint64 // scratch: the last scan in which the game had set its angle
	place  int32  // scratch: the body's place in a saved world

	only [1]part // backs parts until there are more, which saves each scan a cache miss
}

func newLink() *link {
	l := new(link)
	l.parts = l.only[:0]
	return l
}

// part is a collider and its fixture, which is nil if the entity lacks that one.
type part struct {
	Collider
	fixture *box2d.B2Fixture
}

func linkOf(b *box2d.B2Body) *link { return b.M_userData.(*link) }

// request is what an entity's components ask for. It points into their columns,
// so it lasts for one run of the system.
type request struct {
	values
	link    *link // nil until the entity has one
	first   *Collider
	extra   ExtraColliders
	reshape bool // the colliders differ from the link's
}

// count returns one more than the highest collider number, or 1.
func (r *request) count() int { return 1 + len(r.extra) }

// collider returns nil for a number that the entity lacks.
func (r *request) collider(number int) *Collider {
	switch {
	case number == 0:
		return r.first
	case number <= len(r.extra):
		return &r.extra[number-1]
	}
	return nil
}

func (r *request) check(u units) error {
	if err := r.Body.check(); err != nil {
		return refusalOf(r.Entity, "Body", err)
	}
	if err := cmp.Or(
		vectorWithin("Position", r.Pose.Linear, u.length(maxValue)),
		within("Rotation", r.Pose.Angular, -maxValue, maxValue),
		vectorWithin("Velocity", r.Velocity.Linear, u.length(maxValue)),
		within("Spin", r.Velocity.Angular, -maxValue, maxValue),
	); err != nil {
		return refusalOf(r.Entity, "", err)
	}
	if r.Body.Type == Dynamic && r.onlyLines() {
		return refusalOf(r.Entity, "Body", errors.New("it is dynamic, and an edge, a chain or a loop has no mass; "+
			"make it Static or Kinematic, or add a circle, a box or a polygon"))
	}
	if !r.reshape {
		return nil
	}
	if r.first != nil {
		if err := r.first.check(u); err != nil {
			return refusalOf(r.Entity, "Collider", err)
		}
	}
	for i := range r.extra {
		if err := r.extra[i].check(u); err != nil {
			return refusalOf(r.Entity, fmt.Sprintf("ExtraColliders[%d]", i), err)
		}
	}
	return nil
}

// onlyLines reports whether there are solid colliders, and all are lines.
func (r *request) onlyLines() (lines bool) {
	for i := range r.count() {
		if c := r.collider(i); c != nil && !c.Sensor {
			if !c.Shape.isLine() {
				return false
			}
			lines = true
		}
	}
	return lines
}

func (p *part) matches(c *Collider) bool {
	if c == nil || p.fixture == nil {
		return c == nil && p.fixture == nil
	}
	return p.equal(c)
}

func (l *link) hasColliders(r *request) bool {
	if len(l.parts) != r.count() {
		return false
	}
	for i := range l.parts {
		if !l.parts[i].matches(r.collider(i)) {
			return false
		}
	}
	return true
}

// apply brings the body in line with a checked request.
func (l *link) apply(w *b2.World, r *request, u units) {
	if l.body == nil {
		// A body at rest at the requested pose, for edit to finish.
		def := box2d.MakeB2BodyDef()
		def.Type = r.Body.Type.native()
		def.UserData = l
		def.Position = u.in(r.Pose.Linear)
		def.Angle = float64(r.Pose.Angular)
		l.body = w.CreateBody(&def)
		l.Pose = r.Pose
	}
	if r.Pose.Angular != l.Pose.Angular {
		l.turned = l.seen
	}
	l.edit(w, r, u)
	l.values = r.values
	l.shown = r.Pose
}

func (l *link) edit(w *b2.World, r *request, u units) {
	b := l.body
	if r.Pose != l.Pose {
		position, angle := r.Pose.over(l.Pose, b.M_xf.P, b.M_sweep.A, u)
		w.Teleport(b, position, angle)
	}

	// box2d adjusts the velocity whenever the centre of mass moves, and the game
	// asked for no such thing.
	velocity := b.M_linearVelocity
	spin := b.M_angularVelocity
	fixedRotation := r.Body.FixedRotation || !r.Turns
	if r.reshape || b.M_type != r.Body.Type.native() || b.IsFixedRotation() != fixedRotation {
		b2.DeferInertia(b)
		w.SetType(b, r.Body.Type.native())
		if r.reshape {
			l.reshape(w, r, u)
		}
		b2.ResetMass(b, fixedRotation)
	}
	b.SetBullet(r.Body.Bullet)
	b.SetGravityScale(r.Body.gravityScale())
	b.SetLinearDamping(float64(r.Body.LinearDamping))
	b.SetAngularDamping(float64(r.Body.AngularDamping))

	if r.Body.FixedRotation && !l.Body.FixedRotation {
		spin = 0
	}
	velocity, spin = r.Velocity.over(l.Velocity, velocity, spin, u)
	if r.Body.Type == Static {
		velocity = box2d.B2Vec2{}
	}
	if r.Body.Type == Static || !r.Turns {
		spin = 0
	}
	b.M_linearVelocity = velocity
	b.M_angularVelocity = spin
	b.SetAwake(true)
}

func (l *link) reshape(w *b2.World, r *request, u units) {
	for len(l.parts) < r.count() {
		l.parts = append(l.parts, part{})
	}
	for i := range l.parts {
		p := &l.parts[i]
		c := r.collider(i)
		if p.matches(c) {
			continue
		}
		if p.fixture != nil && (c == nil || !p.canBecome(c)) {
			l.body.DestroyFixture(p.fixture)
			*p = part{}
		}
		if c == nil {
			continue
		}
		p.assign(c, c.Shape.Path)
		if p.fixture == nil {
			p.fixture = c.attach(l.body, i, u)
		} else {
			c.refit(p.fixture, u)
			w.UpdateBounds(p.fixture)
		}
	}
	l.parts = l.parts[:r.count()]
}
