package archetype

import (
	"slices"
)

// A call is a queued structural change, such as a Set or a Despawn. A link is a component on a source entity that
// refers to a target entity. The links that have been applied are in an index outside this file, the relation.

// pendingState is what a queue's calls will have done to the entities that they concern. It lets a queued call
// answer as if the earlier calls had been applied. It is built only when a call asks about an entity that an
// earlier call may concern. predict.go builds it, and lookahead.go reads it.
//
// Its lists are linked by numbers. A number is an index in one of its slices plus 1, and 0 means none.
type pendingState struct {
	scanned    int     // how many of the queue's calls it covers
	buckets    []int32 // an open-addressed hash table of numbers in entities: a power of two long, at most half full
	entities   []pendingEntity
	components []componentState
	links      []pendingLink
	worklist   []Entity // scratch space for walks along links, and for the matches of a batch

	hierarchies []*pendingHierarchy // caches for the search for cycles; see pendinghierarchy.go

	// The predicted batches; see predictbatch.go.
	groups    []batchGroup
	batches   int32         // how many lazy batches the groups hold
	edits     []Entity      // the log of the entities whose components calls change, from the first eager search on
	logsEdits bool          // there has been such a search
	matching  []*batchGroup // scratch space for catchUp
	listed    entitySet     // scratch space for searchMatches
}

// pendingEntity is what the queued calls do to one entity. A nil *pendingEntity means that they do nothing.
type pendingEntity struct {
	entity              Entity
	firstComponent      int32 // the list of the components that the calls change
	firstLink, lastLink int32 // the list of the queued links that have this entity as their target
	batchesSeen         int32 // how many of the lazy batches it has caught up with
	changed             bool  // a call affects the entity itself; being a link's target does not count
	dead                bool  // a Despawn, a batch or a cascade along links will despawn it
	despawnQueued       bool  // a Despawn names it, so its death is certain
}

// componentState is the state of one component of an entity. The state of World.entities says whether the
// entity itself is disabled.
type componentState struct {
	component *component
	next      int32 // the number of the entity's next componentState
	presence
	origin
}

// presence is a struct of its own, like origin, so that componentState has four fields and stays in registers.
type presence struct{ present, disabled bool }

// origin says where to find a component's value.
type origin struct {
	valueNumber int32 // its number among the queue's values, or 0 if the value is in the entity's row
	linkNumber  int32 // for a link: the number of its pendingLink, or 0 if the link is in the relation's index
}

// pendingLink is a queued link, in the list of its target. A later call may replace the link, so it counts only
// while the source's componentState still has its number.
type pendingLink struct {
	source    Entity
	component *component
	next      int32
}

func (s *pendingState) reset() {
	s.leaveHierarchies()
	s.scanned = 0
	s.buckets = s.buckets[:0]
	s.entities = s.entities[:0]
	s.components = s.components[:0]
	s.links = s.links[:0]
	for i := range s.groups {
		s.groups[i].query = nil // so that it can be garbage collected
	}
	s.groups = s.groups[:0]
	s.batches = 0
	s.edits = s.edits[:0]
	s.logsEdits = false
}

func (s *pendingState) logEdit(e Entity) {
	if s.logsEdits {
		s.edits = append(s.edits, e)
	}
}

// bucket returns e's bucket, or the empty bucket where e belongs. Loops meet neighbouring entity indices together,
// so each group of sixteen indices gets neighbouring buckets. After a collision, a step of 17 leaves the group,
// and because it is odd, it reaches every bucket in the end.
func (s *pendingState) bucket(e Entity) *int32 {
	const golden = 0x9e3779b9 // 2³²/φ spreads any regular run of numbers evenly
	size := uint64(len(s.buckets))
	group := uint64(e.Index()/16*golden) * size >> 32
	for i := group + uint64(e.Index()%16); ; i += 17 {
		bucket := &s.buckets[i&(size-1)]
		if *bucket == 0 || s.entities[*bucket-1].entity == e {
			return bucket
		}
	}
}

// find returns e's entry, or nil, without the effect of batches that it has not caught up with. The pointer is valid until the next insert.
func (s *pendingState) find(e Entity) *pendingEntity {
	if len(s.entities) > 0 {
		if number := *s.bucket(e); number != 0 {
			return &s.entities[number-1]
		}
	}
	return nil
}

// insert returns e's entry, and adds it if need be. A new entry counts as having caught up with all batches.
func (s *pendingState) insert(e Entity) *pendingEntity {
	if 2*len(s.entities) >= len(s.buckets) {
		size := max(64, 4*len(s.buckets))
		s.buckets = slices.Grow(s.buckets[:0], size)[:size]
		clear(s.buckets)
		for i := range s.entities {
			*s.bucket(s.entities[i].entity) = int32(i + 1)
		}
	}
	bucket := s.bucket(e)
	if *bucket == 0 {
		s.entities = append(s.entities, pendingEntity{entity: e, batchesSeen: s.batches})
		*bucket = int32(len(s.entities))
	}
	return &s.entities[*bucket-1]
}

// findComponent returns the pending state of an entity's component c, or nil if no call changes c.
func (s *pendingState) findComponent(pending *pendingEntity, c *component) *componentState {
	for number := pending.firstComponent; number != 0; number = s.components[number-1].next {
		if s.components[number-1].component == c {
			return &s.components[number-1]
		}
	}
	return nil
}

// survives reports whether the entity has no pending despawn. The receiver may be nil.
func (pending *pendingEntity) survives() bool { return pending == nil || !pending.dead }

// takesCalls reports whether a further call on the entity could have an effect. The receiver may be nil.
func (pending *pendingEntity) takesCalls() bool { return pending == nil || !pending.despawnQueued }
