package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file applies a game's edits to one box2d body. A bodyRecord holds the body, with a copy of the entity's components as
// of the last step. A bodyRequest holds the components as they are now. A scan is the pass, once a tick, that compares the
// two. Collider number 0 is the Collider component, and the ExtraColliders follow from 1. u converts the game's
// units to metres. In box2d, M_xf.P is a body's position, and M_sweep.A its angle.

// motion is a position with an angle, or a velocity with a spin. Save files store it, so its names must not change.
type motion struct {
	Linear  engine.Vec2
	Angular float32
}

// mergeInto returns box2d's linear and angular values, with the numbers that the game has changed put in. Those
// are the numbers in which m differs from last. The others keep their float64 precision.
func (m motion) mergeInto(last motion, linear box2d.B2Vec2, angular float64, u units) (box2d.B2Vec2, float64) {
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

// values is a copy of an entity's physics components, except its colliders. Save files store it, so its names must not
// change.
type values struct {
	Entity   archetype.Entity
	Body     Body
	Turns    bool // the entity has a Rotation
	Pose     motion
	Velocity motion
}

// bodyRecord ties an entity to its box2d body, and is that body's owner.
type bodyRecord struct {
	values           // as of the last step, so any difference from the components is the game's edit
	shown     motion // the last pose that drawing knows of; if the game sets another, engine.Teleported is sent
	body      *box2d.B2Body
	colliders []colliderSlot // by collider number

	// Scratch space, which is not saved.
	seenInScan   uint64 // the last scan that found the entity
	turnedInScan uint64 // the last scan in which the game had set its angle
	savedIndex   int32  // the body's index in a state that is being saved

	// The notes on the chunk in which the scanner, and reportTeleports, last found the entity. They may be nil.
	scanNote, shownNote *chunkNote

	firstSlot [1]colliderSlot // backs colliders until there are more, which saves each scan a cache miss
}

func newRecord() *bodyRecord {
	rec := new(bodyRecord)
	rec.colliders = rec.firstSlot[:0]
	return rec
}

// voidNotes makes the next passes compare the record with its entity. It must go with every change to the record.
func (rec *bodyRecord) voidNotes() {
	rec.scanNote.void()
	rec.shownNote.void()
}

// colliderSlot is a copy of one collider, with its box2d fixture. The fixture is nil if the entity has no collider
// of that number.
type colliderSlot struct {
	Collider
	fixture *box2d.B2Fixture
}

// recordOf returns the record of a box2d body.
func recordOf(b *box2d.B2Body) *bodyRecord { return b2.Owner(b).(*bodyRecord) }

// matches reports whether the slot holds c already. A nil c matches an empty slot.
func (slot *colliderSlot) matches(c *Collider) bool {
	if c == nil || slot.fixture == nil {
		return c == nil && slot.fixture == nil
	}
	return slot.equal(c)
}

// apply brings the body in line with a checked request, and creates it if need be.
func (rec *bodyRecord) apply(w *b2.World, r *bodyRequest, u units) {
	if rec.body == nil {
		// Create the body at rest, at the requested pose. edit does the rest.
		def := box2d.MakeB2BodyDef()
		def.Type = r.Body.Type.native()
		def.UserData = rec
		def.Position = u.toBox2D(r.Pose.Linear)
		def.Angle = float64(r.Pose.Angular)
		rec.body = w.CreateBody(&def)
		rec.Pose = r.Pose
	}
	if r.Pose.Angular != rec.Pose.Angular {
		rec.turnedInScan = rec.seenInScan
	}
	rec.edit(w, r, u)
	rec.values = r.values
	rec.shown = r.Pose
	rec.voidNotes()
}

// edit changes what differs between the request and the last step, and wakes the body.
func (rec *bodyRecord) edit(w *b2.World, r *bodyRequest, u units) {
	b := rec.body
	w.Edit(b)
	if r.Pose != rec.Pose {
		position, angle := r.Pose.mergeInto(rec.Pose, b.M_xf.P, b.M_sweep.A, u)
		w.Teleport(b, position, angle)
	}

	// Keep the velocity from before any change to the mass. box2d adjusts the velocity whenever the centre of mass
	// moves, but the game has not asked for that.
	velocity := b.M_linearVelocity
	spin := b.M_angularVelocity
	fixedRotation := r.Body.FixedRotation || !r.Turns
	if r.reshape || b.M_type != r.Body.Type.native() || b.IsFixedRotation() != fixedRotation { // r.reshape: the colliders have changed
		b2.DeferInertia(b) // so that it is worked out once, by ResetMass
		w.SetType(b, r.Body.Type.native())
		if r.reshape {
			rec.reshape(w, r, u)
		}
		b2.ResetMass(b, fixedRotation)
	}
	b.SetBullet(r.Body.Bullet)
	b.SetGravityScale(r.Body.gravityScale())
	b.SetLinearDamping(float64(r.Body.LinearDamping))
	b.SetAngularDamping(float64(r.Body.AngularDamping))

	if r.Body.FixedRotation && !rec.Body.FixedRotation { // turning FixedRotation on stops the spin, unless the game sets one too
		spin = 0
	}
	velocity, spin = r.Velocity.mergeInto(rec.Velocity, velocity, spin, u)
	if r.Body.Type == Static {
		velocity = box2d.B2Vec2{}
	}
	if r.Body.Type == Static || !r.Turns {
		spin = 0
	}
	b.M_linearVelocity = velocity
	b.M_angularVelocity = spin
	w.Wake(b)
}

// reshape brings the body's fixtures in line with the requested colliders. Where it can, it edits a fixture in
// place, so that its contacts go on.
func (rec *bodyRecord) reshape(w *b2.World, r *bodyRequest, u units) {
	for len(rec.colliders) < r.count() {
		rec.colliders = append(rec.colliders, colliderSlot{})
	}
	fixtures := w.Reshape(rec.body)
	for _, number := range r.edited {
		slot := &rec.colliders[number]
		c := r.collider(number)
		if slot.fixture != nil && (c == nil || !slot.canBecome(c)) {
			fixtures.Destroy(slot.fixture)
			*slot = colliderSlot{}
		}
		if c == nil {
			continue
		}
		slot.assign(c, c.Shape.Path)
		if slot.fixture == nil {
			def := c.definition(u)
			def.UserData = number
			slot.fixture = fixtures.Create(&def)
		} else {
			c.editFixture(slot.fixture, u)
			fixtures.Edited(slot.fixture)
		}
	}
	fixtures.Finish()
	rec.colliders = rec.colliders[:r.count()]
}
