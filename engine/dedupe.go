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
//
// The lists of records are sorted by tick.
type deduper struct {
	out    eventList // the queue that the presentation reads
	before int       // the length of out when the running tick began

	held        eventList     // sent since the last publish
	heldRecords []eventRecord // one for each event in held
	published   []eventRecord // delivered, from ticks that may still be rewound
	revoked     []eventRecord // delivered, from ticks that were rewound, and not paired so far

	plan       *deep.Plan       // hashes an event; without one, all events look alike
	candidates map[uint64][]int // scratch for pair: indices of revoked, by key
}

// eventRecord is what a deduper remembers of an event.
type eventRecord struct {
	tick, hash uint64 // the tick that sent the event, and a hash of its value
	paired     bool   // a held record has been matched with a revoked one
}

// addDeduper gives a queue of the presentation a deduper, unless its events are [Teleported]. A repeated teleport does
// no harm, but after a dropped one the entity would be drawn sliding to its new position.
func addDeduper(w *World, out eventList) {
	t := eventType(out)
	if t == reflect.TypeFor[Teleported]() {
		return
	}
	plan, _ := deep.For(t)
	w.dedupers = append(w.dedupers, &deduper{out: out, held: newListLike(out), plan: plan, candidates: map[uint64][]int{}})
}

// begin notes that a tick is about to run.
func (d *deduper) begin() { d.before = d.out.len() }

// hold takes the events of a tick that has just run out of the presentation's queue.
func (d *deduper) hold(tick uint64) {
	first := reflect.ValueOf(d.out).Elem().UnsafePointer()
	size := int(eventType(d.out).Size())
	end := d.out.len()
	for i := d.before; i < end; i++ {
		var h deep.Hasher
		if d.plan != nil {
			_ = h.Values(d.plan, unsafe.Add(first, i*size), 1) // the plan is that of the events; a partial hash will do
		}
		d.heldRecords = append(d.heldRecords, eventRecord{tick: tick, hash: h.Sum()})
	}
	d.held.appendFrom(d.out, d.before, end)
	d.out.delete(d.before, end)
}

// countUpTo returns how many records are of the given tick or of earlier ones.
func countUpTo(records []eventRecord, tick uint64) int {
	n := len(records)
	for n > 0 && records[n-1].tick > tick {
		n--
	}
	return n
}

// revoke notes that the ticks after the given one have been rewound.
func (d *deduper) revoke(tick uint64) {
	kept := countUpTo(d.heldRecords, tick)
	d.heldRecords = d.heldRecords[:kept]
	d.held.delete(kept, d.held.len())

	kept = countUpTo(d.published, tick)
	d.revoked = append(d.revoked, d.published[kept:]...)
	d.published = d.published[:kept]
	slices.SortStableFunc(d.revoked, func(a, b eventRecord) int { return int(int64(a.tick - b.tick)) })
}

// publish gives the presentation the held events that are new to it.
func (d *deduper) publish(confirmed, leeway uint64) {
	// An equal event is the best counterpart, then one of the same tick, and then any that is near.
	d.pair(leeway, func(r eventRecord) uint64 { return r.hash })
	d.pair(leeway, func(r eventRecord) uint64 { return r.tick })
	d.pair(leeway, func(eventRecord) uint64 { return 0 })

	for i, record := range d.heldRecords {
		if !record.paired {
			d.out.appendFrom(d.held, i, i+1)
		}
		d.published = append(d.published, eventRecord{tick: record.tick, hash: record.hash})
	}
	d.heldRecords = d.heldRecords[:0]
	d.held.delete(0, d.held.len())

	// Forget the records that no rewind can revoke, and those that no later event can pair with.
	d.published = slices.Delete(d.published, 0, countUpTo(d.published, confirmed))
	d.revoked = slices.DeleteFunc(d.revoked, func(r eventRecord) bool { return r.tick+leeway <= confirmed })
}

// pair matches held events with revoked ones that have the same key, and are at most leeway ticks away.
func (d *deduper) pair(leeway uint64, key func(eventRecord) uint64) {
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

// reset forgets all events.
func (d *deduper) reset() {
	d.held = newListLike(d.out)
	d.heldRecords = nil
	d.published = nil
	d.revoked = nil
}
