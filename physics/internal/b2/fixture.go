package b2

import "github.com/ByteArena/box2d"

// This file edits a body's fixtures, at a cost for each that does not grow with their number. box2d's own calls work out
// the body's mass from all its fixtures, and search its list of them. So they are shown a list of only the one fixture.

// Reshape is a series of changes to one body's fixtures. [DeferInertia] must precede it. Finish and then [ResetMass]
// must follow, before anything else reads the body.
type Reshape struct {
	world     *World
	body      *box2d.B2Body
	destroyed int  // how many destroyed fixtures are still in the body's list
	edited    bool // a fixture has been edited in place
}

// Reshape starts a series of changes to b's fixtures.
func (w *World) Reshape(b *box2d.B2Body) Reshape {
	w.Edit(b)
	entryOf(b).reshaped = true
	return Reshape{world: w, body: b}
}

// Create adds a fixture.
func (r *Reshape) Create(def *box2d.B2FixtureDef) *box2d.B2Fixture {
	b := r.body
	firstMove := r.world.M_contactManager.M_broadPhase.M_moveCount
	others := b.M_fixtureList
	b.M_fixtureList = nil
	f := b.CreateFixtureFromDef(def)
	f.M_next = others
	r.world.logInsertions(createLeaf, firstMove)
	entryOf(b).count(f, 1)
	return f
}

// Destroy removes a fixture, and ends its contacts.
func (r *Reshape) Destroy(f *box2d.B2Fixture) {
	b := r.body
	r.world.adoptContacts()
	r.world.logDestruction(f)
	entryOf(b).count(f, -1)

	head := b.M_fixtureList
	next := f.M_next
	b.M_fixtureList = f
	f.M_next = nil
	b.DestroyFixture(f)
	b.M_fixtureList = head
	f.M_next = next
	r.destroyed++
}

// Edited must follow a change to a fixture's shape or material.
func (r *Reshape) Edited(f *box2d.B2Fixture) {
	r.edited = true
	r.world.updateBounds(f)
}

// Finish ends the series.
func (r *Reshape) Finish() {
	for link := &r.body.M_fixtureList; r.destroyed > 0; {
		if f := *link; f.M_body == nil {
			*link = f.M_next
			r.destroyed--
		} else {
			link = &f.M_next
		}
	}
	if r.edited {
		// A contact keeps its own mix of its two fixtures' values, so have each mix them again.
		for edge := r.body.M_contactList; edge != nil; edge = edge.Next {
			edge.Contact.ResetFriction()
			edge.Contact.ResetRestitution()
		}
	}
	r.world.classify(entryOf(r.body))
}

// count adds a fixture to the body's totals, or with a sign of -1, takes it out.
func (e *bodyEntry) count(f *box2d.B2Fixture, sign int) {
	e.proxies += sign * f.M_proxyCount
	if _, ok := f.M_shape.(*box2d.B2ChainShape); ok {
		e.chains += sign
	}
}

// updateBounds tells the broad phase that a fixture has moved or changed shape.
func (w *World) updateBounds(f *box2d.B2Fixture) {
	bp := &w.M_contactManager.M_broadPhase
	firstMove := bp.M_moveCount
	for i := range f.M_proxyCount {
		p := &f.M_proxies[i]
		f.M_shape.ComputeAABB(&p.Aabb, f.M_body.M_xf, i)
		bp.MoveProxy(p.ProxyId, p.Aabb, box2d.B2Vec2{})
	}
	w.logInsertions(moveLeaf, firstMove)
}
