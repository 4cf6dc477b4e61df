package physics

import (
	"cmp"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// space is one app's box2d world, and which entity each body belongs to.
type space struct {
	world    *b2.World
	units    units
	listener listener
	links    []*link // in entity order

	// byIndex is a cache of links, by entity index. Only living entities make it
	// grow: a loaded state could name any index.
	byIndex []*link
}

func newSpace() *space {
	sp := &space{world: b2.NewWorld(), units: 1}
	sp.listener = listener{world: sp.world, parted: map[Contact]bool{}}
	sp.listener.bouncer.slow = map[*box2d.B2Contact]b2.Approach{}
	sp.world.SetContactListener(&sp.listener)
	return sp
}

// find returns nil if e has no link, even when its slot's last owner still does.
func (sp *space) find(e archetype.Entity) *link {
	if l := sp.cached(e); l != nil {
		return l
	}
	if i, ok := slices.BinarySearchFunc(sp.links, e, func(l *link, e archetype.Entity) int { return l.Entity.Compare(e) }); ok {
		return sp.links[i]
	}
	return nil
}

// claim is find for an entity that is alive, whose link it caches.
func (sp *space) claim(e archetype.Entity) *link {
	if l := sp.cached(e); l != nil {
		return l
	}
	l := sp.find(e)
	if l != nil {
		sp.index(l)
	}
	return l
}

func (sp *space) cached(e archetype.Entity) *link {
	if i := uint64(e.Index()); i < uint64(len(sp.byIndex)) {
		if l := sp.byIndex[i]; l != nil && l.Entity == e {
			return l
		}
	}
	return nil
}

// index caches the link of a living entity.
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
		sp.world.DestroyBody(l.body)
		if i := uint64(l.Entity.Index()); i < uint64(len(sp.byIndex)) && sp.byIndex[i] == l {
			sp.byIndex[i] = nil
		}
		return true
	})
}

// apply carries out checked requests, in the order given.
func (sp *space) apply(requests []request) {
	known := len(sp.links)
	for i := range requests {
		r := &requests[i]
		if r.link == nil {
			r.link = newLink()
			r.link.Entity = r.Entity
			sp.links = append(sp.links, r.link)
			sp.index(r.link)
		}
		r.link.apply(sp.world, r, sp.units)
	}
	if len(sp.links) > known {
		slices.SortFunc(sp.links, func(a, b *link) int { return a.Entity.Compare(b.Entity) })
	}
}

func (sp *space) announce(requests []request) {
	for i := range requests {
		if l := requests[i].link; l.Body.Type == Static {
			sp.world.Announce(l.body)
		}
	}
}

func (sp *space) step(settings *Settings, bounce *Bounce, dt float64) (err error) {
	defer sp.catchOverflow(&err)
	for _, l := range sp.links {
		if b := l.body; l.Body.Type == Kinematic && b.IsAwake() {
			sp.world.FindSensorContacts(b)
			if b.M_linearVelocity != (box2d.B2Vec2{}) || b.M_angularVelocity != 0 {
				b.SetAwake(true) // box2d would put a slow one to sleep, which stops it
			}
		}
	}
	sp.listener.dt = dt
	sp.listener.bouncer.minSpeed = sp.units.metres(bounce.MinSpeed)
	defer sp.listener.bouncer.afterStep()
	sp.world.Step(dt, cmp.Or(settings.VelocityIterations, 8), cmp.Or(settings.PositionIterations, 3))
	return nil
}
