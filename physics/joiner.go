package physics

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

var jointNames = [...]string{
	b2.Revolute: "RevoluteJoint", b2.Prismatic: "PrismaticJoint", b2.Distance: "DistanceJoint", b2.Pulley: "PulleyJoint",
	b2.Mouse: "MouseJoint", b2.Gear: "GearJoint", b2.Wheel: "WheelJoint", b2.Weld: "WeldJoint",
	b2.Friction: "FrictionJoint", b2.Rope: "RopeJoint", b2.Motor: "MotorJoint",
}

type jointComponent interface{ request(units) jointRequest }

type jointQuery[T jointComponent] struct{ *archetype.Query1[T] }

func (q jointQuery[T]) gather(into []jointRequest, u units) []jointRequest {
	for chunk := range q.Chunks() {
		joints := chunk.Columns()
		for i, e := range chunk.Entities() {
			into = append(into, joints[i].request(u))
			into[len(into)-1].entity = e
		}
	}
	return into
}

type jointSource interface {
	gather([]jointRequest, units) []jointRequest
}

func sourceOf[T jointComponent](s *engine.System, terms []archetype.Term) jointSource {
	return jointQuery[T]{archetype.NewQuery1[T](s, append(terms, archetype.Read[T]())...)}
}

// jointList reads the joints of every kind, gears last.
type jointList struct {
	sources  []jointSource
	requests []jointRequest
}

func newJointList(s *engine.System, terms ...archetype.Term) jointList {
	return jointList{sources: []jointSource{
		sourceOf[RevoluteJoint](s, terms), sourceOf[PrismaticJoint](s, terms), sourceOf[DistanceJoint](s, terms),
		sourceOf[RopeJoint](s, terms), sourceOf[WeldJoint](s, terms), sourceOf[WheelJoint](s, terms),
		sourceOf[PulleyJoint](s, terms), sourceOf[FrictionJoint](s, terms), sourceOf[MotorJoint](s, terms),
		sourceOf[MouseJoint](s, terms), sourceOf[GearJoint](s, terms),
	}}
}

func (l *jointList) read(u units) {
	l.requests = l.requests[:0]
	for _, source := range l.sources {
		l.requests = source.gather(l.requests, u)
	}
}

// joiner keeps box2d's joints in line with the components.
type joiner struct {
	jointList
	space    *space
	bodies   archetype.ReadHandle[Body]
	byEntity map[archetype.Entity]*jointRequest
	passes   uint64 // how many so far
}

func newJoiner(s *engine.System, sp *space) *joiner {
	return &joiner{jointList: newJointList(s), space: sp, bodies: archetype.ReadOf[Body](s), byEntity: map[archetype.Entity]*jointRequest{}}
}

// scan collects and checks the requests. It changes nothing that is simulated.
func (jr *joiner) scan(u units) error {
	jr.read(u)
	clear(jr.byEntity)
	for i := range jr.requests {
		r := &jr.requests[i]
		if err := jr.check(r, u); err != nil {
			return refusalOf(r.entity, jointNames[r.Kind], err)
		}
		jr.byEntity[r.entity] = r
	}
	return nil
}

func (jr *joiner) check(r *jointRequest, u units) error {
	switch {
	case jr.byEntity[r.entity] != nil || jr.bodies.Has(r.entity):
		return errors.New("the entity also has a Body or another joint; give each joint an entity of its own")
	case r.a.IsZero() || r.b.IsZero():
		return errors.New("it lacks an entity to join; to fasten a body to the world, join it to a static one")
	case r.a == r.b && r.Kind != b2.Mouse:
		return fmt.Errorf("it joins %v to itself; name two entities", r.a)
	case r.Kind == b2.Gear:
		if err := jr.checkGear(r, u); err != nil {
			return err
		}
	}
	if j := jr.space.world.Joint(r.entity); j != nil && j.Def == r.JointDef {
		return nil
	}
	err := r.Check()
	if err != nil && u != 1 {
		return fmt.Errorf("%w (lengths are in metres here, of %v units each)", err, u)
	}
	return err
}

// checkGear also converts the ratio, which has a unit if one joint slides and the other turns.
func (jr *joiner) checkGear(r *jointRequest, u units) error {
	for _, e := range [2]archetype.Entity{r.a, r.b} {
		driven := jr.byEntity[e]
		if jr.bodies.Has(e) || driven != nil && !driven.Kind.Gears() {
			return fmt.Errorf("%v is not a RevoluteJoint or a PrismaticJoint; name the entities of two such joints", e)
		}
		if driven == nil {
			continue
		}
		if body, _ := jr.bodies.Value(driven.b); body.Type == Static {
			return fmt.Errorf("the joint %v has a static body as its B; make the body that moves its B", e)
		}
	}
	switch a, b := jr.byEntity[r.a], jr.byEntity[r.b]; {
	case a == nil || b == nil:
		r.Ratio = 1 // it waits for its joints, and until then its unit is unknown
	case a.b == b.b:
		return fmt.Errorf("both joints have %v as their B; a gear needs two bodies to move", a.b)
	case a.Kind == b2.Revolute && b.Kind == b2.Prismatic:
		r.Ratio *= float64(u)
	case a.Kind == b2.Prismatic && b.Kind == b2.Revolute:
		r.Ratio /= float64(u)
	}
	return nil
}

// apply carries out the requests, after the given scan's bodies have been edited.
func (jr *joiner) apply(scan uint64) {
	jr.passes++
	w := jr.space.world
	turned := func(j *b2.Joint) bool {
		return j != nil && (linkOf(j.Ends.A).turned == scan || linkOf(j.Ends.B).turned == scan)
	}
	for i := range jr.requests {
		r := &jr.requests[i]
		if ends, ok := jr.ends(r); ok {
			j := w.SetJoint(r.entity, &r.JointDef, ends)
			j.Seen = jr.passes
			if turned(j) || turned(ends.Geared[0]) || turned(ends.Geared[1]) {
				j.Rebase()
			}
		}
	}
	for j := range w.Joints {
		if j.Seen != jr.passes {
			w.DestroyJoint(j)
		}
	}
}

// ends reports false for a joint that must wait, because something that it needs is absent.
func (jr *joiner) ends(r *jointRequest) (b2.JointEnds, bool) {
	if r.Kind == b2.Gear {
		a, b := jr.space.world.Joint(r.a), jr.space.world.Joint(r.b)
		if a == nil || b == nil || a.Seen != jr.passes || b.Seen != jr.passes || !a.Def.Kind.Gears() || !b.Def.Kind.Gears() {
			return b2.JointEnds{}, false
		}
		return b2.JointEnds{A: a.Ends.B, B: b.Ends.B, Geared: [2]*b2.Joint{a, b}}, true
	}
	a, b := jr.space.find(r.a), jr.space.find(r.b)
	if a == nil || b == nil || r.Kind == b2.Mouse && b.Body.Type != Dynamic {
		return b2.JointEnds{}, false
	}
	return b2.JointEnds{A: a.body, B: b.body}, true
}

// dropJoints is the system that despawns the joints of the dead, in the tick of their death.
func dropJoints(s *engine.System) func() {
	list := newJointList(s, archetype.IncludeDisabled())
	dropped := map[archetype.Entity]bool{}
	gone := func(e archetype.Entity) bool { return !e.IsZero() && !s.Alive(e) || dropped[e] }
	return func() {
		list.read(1)
		clear(dropped)
		for i := range list.requests {
			if r := &list.requests[i]; gone(r.a) || gone(r.b) {
				dropped[r.entity] = s.Despawn(r.entity)
			}
		}
	}
}
