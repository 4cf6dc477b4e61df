package physics

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file reads all the joint components from the entity world. Each becomes a jointRequest: the joint's settings in
// metres, in one form for all kinds, with the entities that it joins.

// jointComponent is any of the joint components, such as RevoluteJoint.
type jointComponent interface{ request(units) jointRequest }

// jointQuery is the jointSource for the component T.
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

// jointSource reads the joints of one kind. gather appends a request for each.
type jointSource interface {
	gather([]jointRequest, units) []jointRequest
}

func sourceOf[T jointComponent](s *engine.System, terms []archetype.Term) jointSource {
	return jointQuery[T]{archetype.NewQuery1[T](s, append(terms, archetype.Read[T]())...)}
}

// jointList reads the joints of every kind. Gears come last, so that the joints that they couple come before them.
type jointList struct {
	sources  []jointSource // one for each kind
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

// read fills l.requests with every joint, converted to metres from the game's units, u.
func (l *jointList) read(u units) {
	l.requests = l.requests[:0]
	for _, source := range l.sources {
		l.requests = source.gather(l.requests, u)
	}
}
