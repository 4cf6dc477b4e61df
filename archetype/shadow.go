package archetype

import (
	"slices"
	"unsafe"
)

// A shadow is what a queue's calls will have made of the entities that they concern.
// It lets a queued call answer as if the earlier ones had been applied. It is built
// only when a call asks about an entity that an earlier one may concern.
//
// Numbers that refer into its slices count from 1, and 0 is none.
type shadow struct {
	scanned int     // calls
	buckets []int32 // an open-addressed table of records: a power of two long, at most half full
	records []record
	facts   []fact
	notes   []note
	pending []Entity // scratch
}

// record is one entity in a shadow.
type record struct {
	entity              Entity
	facts               int32
	firstNote, lastNote int32
	touched, dead       bool // a record with notes alone is not touched
	despawned           bool // by name, so its death is certain
}

// fact is one component of a record's entity. The entity's own switch is a fact too.
type fact struct {
	component *component
	next      int32
	flags
	origin
}

// These are apart so that a fact has four fields, and stays in registers.
type (
	flags  struct{ present, off bool }
	origin struct {
		value int32 // in the queue's values; 0 if the value is the one in the row
		note  int32 // of the link, or 0 if it is the one in the index
	}
)

// note is a queued link to a record's entity. It stands while its source's fact agrees.
type note struct {
	source    Entity
	component *component
	next      int32
}

func (s *shadow) reset() {
	s.scanned = 0
	s.buckets = s.buckets[:0]
	s.records = s.records[:0]
	s.facts = s.facts[:0]
	s.notes = s.notes[:0]
}

// bucket returns e's bucket, or the empty one where it belongs. Sixteen neighbouring
// indices get neighbouring buckets, since loops meet them together. An odd step past such
// a group reaches every bucket.
func (s *shadow) bucket(e Entity) *int32 {
	const golden = 0x9e3779b9 // 2³²/φ spreads any regular run of numbers evenly
	size := uint64(len(s.buckets))
	for i := uint64(e.Index()/16*golden)*size>>32 + uint64(e.Index()%16); ; i += 17 {
		if bucket := &s.buckets[i&(size-1)]; *bucket == 0 || s.records[*bucket-1].entity == e {
			return bucket
		}
	}
}

// find returns e's record or nil. The pointer lasts until the next insert.
func (s *shadow) find(e Entity) *record {
	if len(s.records) > 0 {
		if number := *s.bucket(e); number != 0 {
			return &s.records[number-1]
		}
	}
	return nil
}

func (s *shadow) insert(e Entity) *record {
	if 2*len(s.records) >= len(s.buckets) {
		size := max(64, 4*len(s.buckets))
		s.buckets = slices.Grow(s.buckets[:0], size)[:size]
		clear(s.buckets)
		for i := range s.records {
			*s.bucket(s.records[i].entity) = int32(i + 1)
		}
	}
	bucket := s.bucket(e)
	if *bucket == 0 {
		s.records = append(s.records, record{entity: e})
		*bucket = int32(len(s.records))
	}
	return &s.records[*bucket-1]
}

func (s *shadow) factOf(r *record, c *component) *fact {
	for number := r.facts; number != 0; number = s.facts[number-1].next {
		if s.facts[number-1].component == c {
			return &s.facts[number-1]
		}
	}
	return nil
}

// recordOf returns what the calls so far do to e, or nil. The other questions may be asked
// about e after this one or alive, and about any entity after foresee.
func (q *queue) recordOf(e Entity) *record {
	if !q.spreads && !q.named.has(e) {
		return nil
	}
	q.foresee()
	return q.shadow.find(e)
}

// alive reports whether e will be alive.
func (q *queue) alive(e Entity) bool { return q.recordOf(e).spares() && q.world.Alive(e) }

func (r *record) spares() bool { return r == nil || !r.dead }

// admit returns e's record, and whether a call on e is to be queued. It is even if a cascade
// or a batch is going to kill e, since an observer or another stage may get e out of the way.
func (q *queue) admit(e Entity) (*record, bool) {
	r := q.recordOf(e)
	return r, r.admits() && q.world.Alive(e)
}

func (r *record) admits() bool { return r == nil || !r.despawned }

func (q *queue) survives(e Entity) bool { return q.shadow.find(e).spares() && q.world.Alive(e) }

// state returns what a living e will have of c.
func (q *queue) state(e Entity, c *component) fact { return q.stateIn(q.shadow.find(e), e, c) }

// stateIn drops a fact whose value has left the row: the world changes under observers' queue.
func (q *queue) stateIn(r *record, e Entity, c *component) fact {
	if r != nil {
		if f := q.shadow.factOf(r, c); f != nil && (f.value != 0 || !f.present || q.world.factOf(e, c).present) {
			return *f
		}
	}
	return q.world.factOf(e, c)
}

// factOf returns what a living e has of c now.
func (w *World) factOf(e Entity, c *component) fact {
	p, placed := w.store.Find(e)
	return fact{component: c, flags: flags{present: c == w.entities || placed && c.Has(p), off: placed && c.isOff(p)}}
}

// value returns the value of a component that e will have.
func (q *queue) value(e Entity, f fact) unsafe.Pointer {
	if f.value == 0 {
		return f.component.Find(e)
	}
	return q.values[f.component.id].At(int(f.value - 1))
}

// target returns what a living e will link to, or the zero Entity.
func (q *queue) target(e Entity, c *component) Entity {
	if f := q.state(e, c); f.present {
		return *c.relation.target(q.value(e, f))
	}
	return Entity{}
}

// appendComponents appends the components that a living e will have, in no order.
func (q *queue) appendComponents(facts []fact, e Entity) []fact {
	r := q.shadow.find(e)
	if p, placed := q.world.store.Find(e); placed && p.Chunk() != 0 {
		for _, c := range q.world.owners[p.Chunk()].components {
			if r == nil || q.shadow.factOf(r, c) == nil {
				facts = append(facts, q.state(e, c))
			}
		}
	}
	if r != nil {
		for number := r.facts; number != 0; number = q.shadow.facts[number-1].next {
			if f := q.stateIn(r, e, q.shadow.facts[number-1].component); f.present && f.component != q.world.entities {
				facts = append(facts, f)
			}
		}
	}
	return facts
}

// appendSources appends the entities that will link to target, in order.
func (q *queue) appendSources(sources []Entity, target Entity, c *component) []Entity {
	add := func(e Entity, note int32) {
		if f := q.state(e, c); f.present && f.note == note && q.survives(e) {
			sources = append(sources, e)
		}
	}
	for source := c.relation.node(target.Index()).first; source != 0; source = c.relation.node(source).next {
		add(q.world.store.At(source), 0)
	}
	if r := q.shadow.find(target); r != nil {
		for number := r.firstNote; number != 0; number = q.shadow.notes[number-1].next {
			if n := q.shadow.notes[number-1]; n.component == c {
				add(n.source, number)
			}
		}
	}
	return sources
}

// mayLink reports whether a living e may be given a value of c: whether its target, if
// it has one, will be alive. A cycle is misuse.
func (q *queue) mayLink(e Entity, c *component, value unsafe.Pointer) bool {
	target, dead, cycle := q.judgeLink(e, c, value)
	if cycle {
		panic(cycleMessage(e, c, target))
	}
	return !dead
}

// judgeLink says what is wrong with the target in a value of c for e, if it has one.
func (q *queue) judgeLink(e Entity, c *component, value unsafe.Pointer) (target Entity, dead, cycle bool) {
	if c.relation == nil || c.relation.target(value).IsZero() {
		return Entity{}, false, false
	}
	q.foresee()
	target = *c.relation.target(value)
	dead = !q.survives(target)
	return target, dead, !dead && q.closesCycle(e, c, target)
}

func (q *queue) closesCycle(e Entity, c *component, target Entity) bool {
	if !c.relation.despawns || q.target(e, c) == target {
		return false
	}
	if len(q.shadow.notes) == 0 && !c.relation.closesCycle(e.Index(), target.Index()) {
		return false // without new links, the queue can only break cycles
	}
	if r := q.shadow.find(e); c.relation.node(e.Index()).first == 0 && (r == nil || r.firstNote == 0) {
		return target == e
	}
	return q.descends(target, e, c)
}

// descends reports whether e will be root or lie below it. Past a few steps, it climbs
// no further than it can count entities below root, so it costs the lesser of the two.
func (q *queue) descends(e, root Entity, c *component) bool {
	const freeSteps = 16
	s := &q.shadow
	start := len(s.pending)
	s.pending = append(s.pending, root)
	// The world changes under observers' queue, so the two together may hold a cycle already.
	limit := q.world.len + len(s.records)
	for steps, next := 0, start; steps < limit && !e.IsZero() && e != root; steps++ {
		for ; steps >= len(s.pending)-start+freeSteps && next < len(s.pending); next++ {
			s.pending = q.appendSources(s.pending, s.pending[next], c)
		}
		if steps >= len(s.pending)-start+freeSteps {
			break
		}
		e = q.target(e, c)
	}
	s.pending = s.pending[:start]
	return e == root
}
