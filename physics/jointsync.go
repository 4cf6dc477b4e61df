package physics

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file makes box2d's joints match the joint components in each tick. scan reads each component into a jointRequest,
// which holds its settings in metres, and checks it. apply then edits box2d's world. A gear is a joint that couples two
// other joints. Gears are read last, so their joints are always handled first. The units u are the game's units of length in a metre.

// jointNames has the name of the component for each kind of joint, for messages.
var jointNames = [...]string{
	b2.Revolute: "RevoluteJoint", b2.Prismatic: "PrismaticJoint", b2.Distance: "DistanceJoint", b2.Pulley: "PulleyJoint",
	b2.Mouse: "MouseJoint", b2.Gear: "GearJoint", b2.Wheel: "WheelJoint", b2.Weld: "WeldJoint",
	b2.Friction: "FrictionJoint", b2.Rope: "RopeJoint", b2.Motor: "MotorJoint",
}

// jointSync keeps box2d's joints in line with the components.
type jointSync struct {
	jointList
	space    *space // the box2d world, with a record for each body
	bodies   archetype.ReadHandle[Body]
	byEntity map[archetype.Entity]*jointRequest // the requests that this scan has checked so far
	passes   uint64                             // counts the calls of apply, which stamps it on each wanted joint, as Seen
}

func newJointSync(s *engine.System, sp *space) *jointSync {
	return &jointSync{
		jointList: newJointList(s),
		space:     sp,
		bodies:    archetype.ReadOf[Body](s),
		byEntity:  map[archetype.Entity]*jointRequest{},
	}
}

// scan collects and checks a request for every joint. It changes nothing that is simulated.
func (js *jointSync) scan(u units) error {
	js.read(u)
	clear(js.byEntity)
	for i := range js.requests {
		r := &js.requests[i]
		if err := js.check(r, u); err != nil {
			return invalidValue(r.entity, jointNames[r.Kind], err)
		}
		js.byEntity[r.entity] = r
	}
	return nil
}

// check returns an error if box2d must not be given the joint.
func (js *jointSync) check(r *jointRequest, u units) error {
	switch {
	case js.byEntity[r.entity] != nil || js.bodies.Has(r.entity):
		return errors.New("the entity also has a Body or another joint; give each joint an entity of its own")
	case r.a.IsZero() || r.b.IsZero():
		return errors.New("it lacks an entity to join; to fasten a body to the world, join it to a static one")
	case r.a == r.b && r.Kind != b2.Mouse:
		return fmt.Errorf("it joins %v to itself; name two entities", r.a)
	case r.Kind == b2.Gear:
		if err := js.checkGear(r, u); err != nil {
			return err
		}
	}
	if j := js.space.world.Joint(r.entity); j != nil && j.Def == r.JointDef {
		return nil // the same settings have been checked before
	}
	return inUnits(r.Check(), u)
}

// checkGear checks the two joints that a gear couples. It also converts the gear's ratio, which has a unit if one
// joint slides and the other turns.
func (js *jointSync) checkGear(r *jointRequest, u units) error {
	for _, e := range [2]archetype.Entity{r.a, r.b} {
		driven := js.byEntity[e]
		if js.bodies.Has(e) || driven != nil && !driven.Kind.CanBeGeared() {
			return fmt.Errorf("%v is not a RevoluteJoint or a PrismaticJoint; name the entities of two such joints", e)
		}
		if driven == nil { // the joint is absent or disabled, so the gear waits
			continue
		}
		if body, _ := js.bodies.Value(driven.b); body.Type == Static {
			return fmt.Errorf("the joint %v has a static body as its B; make the body that moves its B", e)
		}
	}

	a, b := js.byEntity[r.a], js.byEntity[r.b]
	switch {
	case a == nil || b == nil:
		r.Ratio = 1 // the gear waits for its joints, and until then the ratio's unit is unknown
	case a.b == b.b:
		return fmt.Errorf("both joints have %v as their B; a gear needs two bodies to move", a.b)
	case a.Kind == b2.Revolute && b.Kind == b2.Prismatic:
		r.Ratio *= float64(u) // radians per unit become radians per metre
	case a.Kind == b2.Prismatic && b.Kind == b2.Revolute:
		r.Ratio /= float64(u) // units per radian become metres per radian
	}
	return nil
}

// apply creates, edits and destroys box2d's joints as the requests ask. Call it after the bodies have been edited.
// bodyScan numbers this tick's pass over the bodies. A body's turnedInScan equals it if the game has just set its angle.
func (js *jointSync) apply(bodyScan uint64) {
	js.passes++
	w := js.space.world

	// turned reports whether the game has just set the angle of one of a joint's bodies.
	turned := func(j *b2.Joint) bool {
		return j != nil && (recordOf(j.Ends.A).turnedInScan == bodyScan || recordOf(j.Ends.B).turnedInScan == bodyScan)
	}
	for i := range js.requests {
		r := &js.requests[i]
		if ends, ok := js.ends(r); ok {
			j := w.SetJoint(r.entity, &r.JointDef, ends)
			j.Seen = js.passes
			if turned(j) || turned(ends.Geared[0]) || turned(ends.Geared[1]) {
				j.Rebase() // measure its angle afresh, so that the joint does not try to unwind whole turns
			}
		}
	}
	for j := range w.Joints {
		if j.Seen != js.passes {
			w.DestroyJoint(j)
		}
	}
}

// ends returns the bodies that a joint connects. It reports false if the joint must wait, because a body or a
// coupled joint is absent, or a mouse joint's body is not dynamic.
func (js *jointSync) ends(r *jointRequest) (b2.JointEnds, bool) {
	if r.Kind == b2.Gear {
		a, b := js.space.world.Joint(r.a), js.space.world.Joint(r.b)
		usable := func(j *b2.Joint) bool { return j != nil && j.Seen == js.passes && j.Def.Kind.CanBeGeared() }
		if !usable(a) || !usable(b) {
			return b2.JointEnds{}, false
		}
		return b2.JointEnds{A: a.Ends.B, B: b.Ends.B, Geared: [2]*b2.Joint{a, b}}, true
	}
	a, b := js.space.find(r.a), js.space.find(r.b)
	if a == nil || b == nil || r.Kind == b2.Mouse && b.Body.Type != Dynamic {
		return b2.JointEnds{}, false
	}
	return b2.JointEnds{A: a.body, B: b.body}, true
}

// dropJoints is the system that despawns a joint in the tick in which one of its bodies is despawned. It despawns
// a gear with either of its joints.
func dropJoints(s *engine.System) func() {
	list := newJointList(s, archetype.IncludeDisabled())
	dropped := map[archetype.Entity]bool{}
	gone := func(e archetype.Entity) bool { return !e.IsZero() && !s.Alive(e) || dropped[e] }
	return func() {
		list.read(1) // only the entities matter, so any units do
		clear(dropped)
		for i := range list.requests {
			if r := &list.requests[i]; gone(r.a) || gone(r.b) {
				dropped[r.entity] = s.Despawn(r.entity)
			}
		}
	}
}
