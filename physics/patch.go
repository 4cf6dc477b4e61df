package physics

import (
	"cmp"
	"errors"
	stdimage "image"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file builds patches, the static bodies that stand for regions of tile maps. A patch has a bodyRecord, so that
// snapshots and saves hold it like any body. The saved types cannot gain fields, so a patch's record differs in its values:
//
//   - Its Entity is the map's, which all the map's patches share. The record is not in the space's recordTable.
//   - Its Body's Type is patchBody, and its Velocity is the column and the row of its region.
//   - Each collider is one edge of the outline. The third and fourth points of its shape are box2d's ghost vertices: where
//     the outline comes from and goes on to, also in other regions. They keep a sliding body from catching on the edge's ends.

// patchBody is the type of a patch's body. A game's Body cannot have it.
const patchBody BodyType = 255

func (v *values) isPatch() bool { return v.Body.Type == patchBody }

func (v *values) patchKey() patchKey {
	return patchKey{v.Entity, stdimage.Pt(int(v.Velocity.Linear.X), int(v.Velocity.Linear.Y))}
}

// compareOwners orders records as saves list them: the entities' own bodies, and then the patches.
func compareOwners(a, b *values) int {
	switch {
	case a.isPatch() && b.isPatch():
		return a.patchKey().compare(b.patchKey())
	case a.isPatch():
		return 1
	case b.isPatch():
		return -1
	}
	return a.Entity.Compare(b.Entity)
}

// listLoaded and unlist put a record that a load or a restore has written in its list, and take one out.
func (sp *space) listLoaded(rec *bodyRecord) {
	if !rec.isPatch() {
		sp.records.add(rec)
		return
	}
	sp.terrain.add(rec)
	sp.terrain.agreed = false
}

func (sp *space) unlist(rec *bodyRecord) {
	if rec.isPatch() {
		sp.terrain.remove(rec)
	} else {
		sp.records.remove(rec)
	}
}

// allRecords yields the records in the order of compareOwners.
func (sp *space) allRecords(yield func(*bodyRecord) bool) {
	for rec := range sp.records.all {
		if !yield(rec) {
			return
		}
	}
	for i := range sp.terrain.patches {
		if !yield(sp.terrain.patches[i].record) {
			return
		}
	}
}

// newPatch returns the record of a patch without edges.
func (sp *space) newPatch(key patchKey, origin engine.Vec2) *bodyRecord {
	rec := newRecord()
	rec.Entity = key.entity
	rec.Body.Type = patchBody
	rec.Pose.Linear = origin
	rec.Velocity.Linear = engine.Vec2{X: float32(key.region.X), Y: float32(key.region.Y)}

	def := box2d.MakeB2BodyDef() // a static one
	def.UserData = rec
	def.Position = sp.units.toBox2D(origin)
	rec.body = sp.world.CreateBody(&def)
	return rec
}

// refresh brings a patch in line with its region, and reports whether that has edges. It keeps each fixture whose edge
// has not changed, with its contacts.
func (sp *space) refresh(p *patch, in tilemap.Instance) bool {
	edges := in.Outline().Region(p.key.region.X, p.key.region.Y)
	if len(edges) == 0 {
		return false
	}
	rec := p.record
	changed := rec.Pose.Linear != in.Origin()
	if changed {
		rec.Pose.Linear = in.Origin()
		sp.world.Teleport(rec.body, sp.units.toBox2D(in.Origin()), 0)
	}
	if p.matched != &edges[0] {
		p.matched = &edges[0]
		changed = sp.replaceEdges(rec, edges) || changed
	}
	if changed {
		sp.world.WakeNeighbours(rec.body)
	}
	return true
}

// replaceEdges gives a patch a collider for each edge, and reports whether that has changed it.
func (sp *space) replaceEdges(rec *bodyRecord, edges []tilemap.Edge) bool {
	slots := make([]colliderSlot, 0, len(edges))
	for i := range edges {
		if c := wallOf(&edges[i]); c.checkWall(sp.units) == nil { // box2d cannot take a tiny edge
			slots = append(slots, colliderSlot{Collider: c})
		}
	}
	same := func(a, b colliderSlot) bool { return a.Shape.Points == b.Shape.Points && a.equal(&b.Collider) }
	if slices.EqualFunc(slots, rec.colliders, same) {
		return false
	}

	fixtures := sp.world.Reshape(rec.body)
	for _, old := range rec.colliders {
		i := slices.IndexFunc(slots, func(slot colliderSlot) bool { return slot.fixture == nil && same(slot, old) })
		if i >= 0 {
			slots[i].fixture = old.fixture
		} else {
			fixtures.Destroy(old.fixture)
		}
	}
	rec.colliders = slots
	for number := range slots {
		slot := &slots[number]
		if slot.fixture == nil {
			def := slot.definition(sp.units)
			slot.fixture = fixtures.Create(&def)
			slot.setGhosts(sp.units)
		}
		slot.fixture.M_userData = number
	}
	fixtures.Finish()
	return true
}

// wallOf returns the collider for an edge.
func wallOf(e *tilemap.Edge) Collider {
	return Collider{
		Shape:       Shape{Kind: EdgeShape, Count: 4, Points: [MaxPolygonPoints]engine.Vec2{e.From, e.To, e.Before, e.After}},
		Friction:    e.Friction,
		Restitution: e.Restitution,
		Category:    Category(e.Category),
		Mask:        Category(e.Mask),
		OneWay:      e.OneWay,
	}
}

// checkWall is check for a patch's collider, whose points may be as far from the origin as a body may.
func (c *Collider) checkWall(u units) error {
	points := &c.Shape.Points
	for _, p := range points {
		if err := vectorWithin("a point", p, u.length(maxValue)); err != nil {
			return err
		}
	}
	plain := c.Shape.Kind == EdgeShape && len(c.Shape.Path) == 0 && c.Offset == engine.Vec2{} && c.Angle == 0 && c.Density == 0
	if !plain || box2d.B2Vec2Distance(u.toBox2D(points[0]), u.toBox2D(points[1])) < minSegment {
		return errNoWall
	}
	return cmp.Or(within("Friction", c.Friction, 0, maxValue), within("Restitution", c.Restitution, 0, maxRestitution))
}

var errNoWall = errors.New("it is no edge of a map, or is too short")

// setGhosts gives a patch's fixture its ghost vertices. box2d's saved state does not have them.
func (slot *colliderSlot) setGhosts(u units) {
	points := &slot.Shape.Points
	b2.SetGhosts(slot.fixture, u.toBox2D(points[2]), u.toBox2D(points[3]), points[2] != points[0], points[3] != points[1])
}

// isWall reports whether a fixture is an edge of a map.
func isWall(f *box2d.B2Fixture) bool {
	_, isChain := f.M_shape.(*box2d.B2ChainShape)
	return isChain && recordOf(f.M_body).isPatch()
}

// validatePatch checks the record of a patch that was read from a file, and that it fits its body.
func (l *savedLink) validatePatch(b *b2.Body) error {
	const mostRegions = 1 << 25
	if err := vectorWithin("the region", l.Values.Velocity.Linear, mostRegions); err != nil {
		return err
	}
	if b.Type != Static.native() || b.Flags&box2d.B2Body_Flags.E_activeFlag == 0 || l.Parts != b.Fixtures {
		return errors.New("a part of its map is not an active static body with a collider for each edge")
	}
	return l.Values.Pose.checkFinite("the pose")
}
