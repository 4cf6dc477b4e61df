package physics

import (
	"cmp"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// space is one app's box2d world, and which entity each body belongs to.
type space struct {
	world    *b2.World
	listener listener
	links    []*link // in entity order
	byIndex  []*link // by entity index; nil where there is none
}

func newSpace() *space {
	sp := &space{world: b2.NewWorld(), listener: listener{parted: map[Contact]bool{}}}
	sp.world.SetContactListener(&sp.listener)
	return sp
}

// find returns nil if e has no link, even when its slot's last owner still does.
func (sp *space) find(e archetype.Entity) *link {
	if i := int(e.Index()); i < len(sp.byIndex) {
		if l := sp.byIndex[i]; l != nil && l.Entity == e {
			return l
		}
	}
	return nil
}

func (sp *space) index(l *link) {
	i := int(l.Entity.Index())
	if i >= len(sp.byIndex) {
		sp.byIndex = append(sp.byIndex, make([]*link, i+1-len(sp.byIndex))...)
	}
	sp.byIndex[i] = l
}

// dropUnseen destroys the bodies of the entities that the given scan missed.
func (sp *space) dropUnseen(scan uint64) {
	sp.links = slices.DeleteFunc(sp.links, func(l *link) bool {
		if l.seen == scan {
			return false
		}
		l.destroy(sp.world)
		sp.byIndex[l.Entity.Index()] = nil
		return true
	})
}

// apply carries out checked requests, in the order given.
func (sp *space) apply(requests []request) {
	known := len(sp.links)
	for i := range requests {
		r := &requests[i]
		l := sp.find(r.Entity)
		if l == nil {
			l = &link{values: values{Entity: r.Entity}}
			sp.links = append(sp.links, l)
			sp.index(l)
		}
		l.apply(sp.world, r)
	}
	if len(sp.links) > known {
		slices.SortFunc(sp.links, func(a, b *link) int { return a.Entity.Compare(b.Entity) })
	}

	sp.world.FindContacts()
	for i := range requests {
		l := sp.find(requests[i].Entity)
		if l.body == nil || l.Body.Type != Static {
			continue
		}
		// box2d skips a contact between a static body and a sleeper, so it would
		// miss that the static one has appeared, moved or changed.
		sp.world.FindSensorContacts(l.body)
		for edge := l.body.M_contactList; edge != nil; edge = edge.Next {
			edge.Other.SetAwake(true)
		}
	}
}

func (sp *space) step(settings *Settings, dt float64) {
	for _, l := range sp.links {
		if l.Body.Type == Kinematic && l.body != nil && l.body.IsAwake() {
			sp.world.FindSensorContacts(l.body)
		}
	}
	sp.world.Step(dt, cmp.Or(settings.VelocityIterations, 8), cmp.Or(settings.PositionIterations, 3))
}
