package engine

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// In network play, a [Timeline] runs ticks on predicted input, rewinds them, and runs them again. Each run sends its
// events again. This file removes the repeats, so that the presentation does not play one sound twice, for example.
// The confirmed tick is the latest that can no longer be rewound.

// A deduper removes the repeats from the presentation's queue of one event type.
//
// One call of [App.Tick] may rewind and run several ticks. Their events are held back until that call ends, and are
// then published to the queue. A rewind marks the published events of the rewound ticks as revoked. A held event that
// can be paired with a revoked one is a repeat, and is dropped. The two may be up to leeway ticks apart.
type deduper interface {
	begin()                           // a tick is about to run
	hold(tick uint64)                 // the tick has run: take its events out of the presentation's queue
	revoke(tick uint64)               // the ticks after this one have been rewound
	publish(confirmed, leeway uint64) // give the presentation the held events that are new to it
	reset()                           // forget all events
}

// eventRecord is what a deduper remembers of an event.
type eventRecord struct {
	tick, hash uint64 // the tick that sent the event, and a hash of its value
	paired     bool   // a held record has been matched with a revoked one
}

// queueDeduper is the deduper of one queue. Its lists are sorted by tick.
type queueDeduper[T any] struct {
	out    *[]T // the queue that the presentation reads
	before int  // the length of out when the running tick began

	held        []T           // sent since the last publish
	heldRecords []eventRecord // one for each event in held
	published   []eventRecord // delivered, from ticks that may still be rewound
	revoked     []eventRecord // delivered, from ticks that were rewound, and not paired so far

	plan       *deep.Plan       // hashes a T; without one, all events look alike
	candidates map[uint64][]int // scratch for pair: indices of revoked, by key
}

// addDeduper gives a queue of the presentation a deduper, unless its events are [Teleported]. A repeated teleport does
// no harm, but after a dropped one the entity would be drawn sliding to its new position.
func addDeduper[T any](w *World, out *[]T) {
	t := reflect.TypeFor[T]()
	if t == reflect.TypeFor[Teleported]() {
		return
	}
	plan, _ := deep.For(t)
	w.dedupers = append(w.dedupers, &queueDeduper[T]{out: out, plan: plan, candidates: map[uint64][]int{}})
}

func (d *queueDeduper[T]) begin() { d.before = len(*d.out) }

func (d *queueDeduper[T]) hold(tick uint64) {
	sent := (*d.out)[d.before:]
	for i := range sent {
		var h deep.Hasher
		if d.plan != nil {
			_ = h.Values(d.plan, unsafe.Pointer(&sent[i]), 1) // the plan is that of T; a partial hash will do
		}
		d.heldRecords = append(d.heldRecords, eventRecord{tick: tick, hash: h.Sum()})
	}
	d.held = append(d.held, sent...)
	*d.out = slices.Delete(*d.out, d.before, len(*d.out))
}

// countUpTo returns how many records are of the given tick or of earlier ones.
func countUpTo(records []eventRecord, tick uint64) int {
	n := len(records)
	for n > 0 && records[n-1].tick > tick {
		n--
	}
	return n
}

func (d *queueDeduper[T]) revoke(tick uint64) {
	kept := countUpTo(d.heldRecords, tick)
	d.heldRecords = d.heldRecords[:kept]
	d.held = slices.Delete(d.held, kept, len(d.held))

	kept = countUpTo(d.published, tick)
	d.revoked = append(d.revoked, d.published[kept:]...)
	d.published = d.published[:kept]
	slices.SortStableFunc(d.revoked, func(a, b eventRecord) int { return int(int64(a.tick - b.tick)) })
}

func (d *queueDeduper[T]) publish(confirmed, leeway uint64) {
	// An equal event is the best counterpart, then one of the same tick, and then any that is near.
	d.pair(leeway, func(r eventRecord) uint64 { return r.hash })
	d.pair(leeway, func(r eventRecord) uint64 { return r.tick })
	d.pair(leeway, func(eventRecord) uint64 { return 0 })

	for i, record := range d.heldRecords {
		if !record.paired {
			*d.out = append(*d.out, d.held[i])
		}
		d.published = append(d.published, eventRecord{tick: record.tick, hash: record.hash})
	}
	d.heldRecords = d.heldRecords[:0]
	d.held = slices.Delete(d.held, 0, len(d.held))

	// Forget the records that no rewind can revoke, and those that no later event can pair with.
	d.published = slices.Delete(d.published, 0, countUpTo(d.published, confirmed))
	d.revoked = slices.DeleteFunc(d.revoked, func(r eventRecord) bool { return r.tick+leeway <= confirmed })
}

// pair matches held events with revoked ones that have the same key, and are at most leeway ticks away.
func (d *queueDeduper[T]) pair(leeway uint64, key func(eventRecord) uint64) {
	unpaired := func(r eventRecord) bool { return !r.paired }
	if len(d.revoked) == 0 || !slices.ContainsFunc(d.heldRecords, unpaired) {
		return
	}

	clear(d.candidates)
	for i, record := range d.revoked {
		d.candidates[key(record)] = append(d.candidates[key(record)], i)
	}

	for i, record := range d.heldRecords {
		if record.paired {
			continue
		}
		candidates := d.candidates[key(record)]
		for len(candidates) > 0 && d.revoked[candidates[0]].tick+leeway < record.tick {
			candidates = candidates[1:] // too early for this event, and so for all later ones
		}
		if len(candidates) > 0 && d.revoked[candidates[0]].tick <= record.tick+leeway {
			d.heldRecords[i].paired = true
			d.revoked[candidates[0]].paired = true
			candidates = candidates[1:]
		}
		d.candidates[key(record)] = candidates
	}
	d.revoked = slices.DeleteFunc(d.revoked, func(r eventRecord) bool { return r.paired })
}

func (d *queueDeduper[T]) reset() {
	d.held = nil
	d.heldRecords = nil
	d.published = nil
	d.revoked = nil
}
