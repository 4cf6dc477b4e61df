package physics

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file copies the physics world to and from the form that snapshots hold, at a cost in proportion to what has changed.
// A state, the form that files and stored hashes use, is made from that form when it is needed. A space is the live box2d
// world, with a bodyRecord for each body.

// image is a space as a snapshot holds it.
type image struct {
	world   b2.Image[recordImage]
	units   units
	indexes int // how many entity indexes the space had room for
}

// recordImage is a bodyRecord in an image.
type recordImage struct {
	values    values
	shown     motion
	colliders *colliderSet
}

// colliderSet is a body's colliders, as a state would list them. It never changes, so images share it.
type colliderSet struct {
	colliders []savedCollider
	paths     []engine.Vec2
	parts     int32         // how many collider slots the record has
	digest    atomic.Uint64 // zero until it is first needed
}

// imager copies a space to and from images. It is the b2.Recorder of the space's bodies.
type imager struct {
	*space
	images *b2.Imager[recordImage]
	hasher b2.Hasher
}

func newImager(sp *space) *imager {
	m := &imager{space: sp}
	m.images = b2.NewImager(sp.world, m)
	return m
}

func (m *imager) take(to *image) {
	m.images.Take(&to.world)
	to.units = m.units
	to.indexes = len(m.records.byIndex)
}

func (m *imager) restore(from *image) {
	m.listener.reset() // drop any collision events that were not yet sent
	m.units = from.units
	m.records.grow(from.indexes)
	m.images.Restore(&from.world)
}

// digest returns a hash of the space that is quick to keep up to date, and is never stored.
func (m *imager) digest() uint64 {
	sum := m.images.Digest()
	m.hasher.Start(sum)
	m.hasher.Uint64(math.Float64bits(float64(m.units)))
	return m.hasher.Sum()
}

// expand overwrites s with what the serializer would have saved when the image was taken.
func (im *image) expand(s *state) {
	s.UnitsPerMetre = float32(im.units)
	s.Links = s.Links[:0]
	s.Colliders = s.Colliders[:0]
	s.Paths = s.Paths[:0]
	im.world.Expand(&s.World, func(r *recordImage) {
		s.Links = append(s.Links, savedLink{Values: r.values, Shown: r.shown, Place: int32(len(s.Links)), Parts: r.colliders.parts})
		s.Colliders = append(s.Colliders, r.colliders.colliders...)
		s.Paths = append(s.Paths, r.colliders.paths...)
	})
	slices.SortFunc(s.Links, func(a, b savedLink) int { return compareOwners(&a.Values, &b.Values) })
}

func (m *imager) Key(b *box2d.B2Body) uint64 {
	rec := recordOf(b)
	key := uint64(rec.Entity.Index()) + 1
	if rec.isPatch() { // keys only go into a hash, so two distant patches may share one
		region := rec.patchKey().region
		key |= 1<<63 | uint64(uint16(region.X))<<32 | uint64(uint16(region.Y))<<48
	}
	return key
}

func (m *imager) Save(b *box2d.B2Body, to *recordImage, reshaped bool) {
	rec := recordOf(b)
	to.values = rec.values
	to.shown = rec.shown
	if reshaped {
		set := &colliderSet{parts: int32(len(rec.colliders))}
		set.colliders, set.paths = rec.appendColliders(make([]savedCollider, 0, b.M_fixtureCount), nil)
		to.colliders = set
	}
}

func (m *imager) Forget(b *box2d.B2Body) {
	rec := recordOf(b)
	rec.voidNotes()
	m.unlist(rec)
}

func (m *imager) Load(b *box2d.B2Body, from *recordImage, reshaped bool) {
	rec := reuseRecord(b, from.values, from.shown)
	if reshaped {
		rec.resetColliders(from.colliders.parts)
		rec.takeColliders(from.colliders.colliders, from.colliders.paths, m.units)
	}
	m.listLoaded(rec)
	if !rec.isPatch() {
		m.noteRestored(rec.Entity)
	}
}

var (
	valuesPlan   = b2.PlanFor[values]()
	motionPlan   = b2.PlanFor[motion]()
	colliderPlan = b2.PlanFor[savedCollider]()
	pathPlan     = b2.PlanFor[engine.Vec2]()
)

func (m *imager) Digest(r *recordImage) uint64 {
	h := &m.hasher
	set := r.colliders
	if set.digest.Load() == 0 {
		h.Start(uint64(set.parts))
		b2.AddAll(h, colliderPlan, set.colliders)
		b2.AddAll(h, pathPlan, set.paths)
		set.digest.Store(h.Sum())
	}
	h.Start(set.digest.Load())
	b2.Add(h, valuesPlan, &r.values)
	b2.Add(h, motionPlan, &r.shown)
	return h.Sum()
}
