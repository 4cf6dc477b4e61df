package storetest

import (
	"maps"
	"runtime"
	"slices"

	"pgregory.net/rapid"
)

// This file drives the model test. The store is the ECS under test, and the model is a plain map that holds what the
// store should contain. A filter describes a query. E is the store's type of entity, and Q its type of query. A
// kind is one of the test's component types. Inside a loop over a query, the store queues structural changes.

// machine makes the same random calls on a store and on the model.
type machine[E comparable, Q any] struct {
	Subject[E, Q]
	handles [kinds]handle[E, Q] // the store's access to each kind of component
	queries []query[E, Q]
	unmade  []Filter // the filters that have no query yet

	model  model[E]
	known  []E        // every entity so far, dead ones too
	issued map[E]bool // the same, as a set
	limit  int        // spawnCrowd spawns only a few entities if known would grow past this

	// These are nil outside loops.
	visible model[E]   // what look-ups see, which leaves out the queued changes
	touched map[E]bool // entities that a queued call may concern
}

// query is a store's query with the filter that it was made from.
type query[E, Q any] struct {
	Filter
	Query[E, Q]
}

// Check makes one random run of calls on an empty store. Call it from [rapid.Check].
func Check[E comparable, Q any](t *rapid.T, s Subject[E, Q]) {
	var null E
	m := &machine[E, Q]{
		Subject: s,
		handles: [kinds]handle[E, Q]{
			untyped(KindPosition, s.Position), untyped(KindHealth, s.Health), untyped(KindOdd, s.Odd), untyped(KindBag, s.Bag), untyped(KindFrozen, s.Frozen),
		},
		unmade: filters(),
		model:  model[E]{},
		known:  []E{null},
		issued: map[E]bool{null: true},
		limit:  rapid.SampledFrom([]int{100, 100, 600, 2200}).Draw(t, "limit"),
	}
	for range rapid.SampledFrom([]int{len(m.unmade), 5, 1}).Draw(t, "early queries") {
		m.makeQuery(t)
	}
	// Repeat picks among the actions at random, so one that is listed twice is twice as likely. It runs "" after each.
	t.Repeat(map[string]func(*rapid.T){
		"call": m.call, "call again": m.call, "set": m.set, "spawn": m.spawn, "crowd": m.spawnCrowd, "batch": m.batch,
		"loop": m.loop, "loop again": m.loop, "query": m.makeQuery, "": m.check,
	})
}

// makeQuery makes one more query. Once all are made, it collects garbage instead.
func (m *machine[E, Q]) makeQuery(t *rapid.T) {
	if len(m.unmade) == 0 {
		runtime.GC()
		return
	}
	i := rapid.IntRange(0, len(m.unmade)-1).Draw(t, "filter")
	m.queries = append(m.queries, query[E, Q]{m.unmade[i], m.NewQuery(m.unmade[i])})
	m.unmade = slices.Delete(m.unmade, i, i+1)
}

// loop makes calls inside a loop, which must visit what was there when it began.
func (m *machine[E, Q]) loop(t *rapid.T) {
	q := m.drawQuery(t)
	length := len(m.model)
	m.visible = maps.Clone(m.model)
	m.touched = map[E]bool{}
	unvisited := m.visible.matches(q.Filter)
	calls := rapid.IntRange(1, 16).Draw(t, "calls")
	leaveEarly := rapid.Bool().Draw(t, "break")
	for e, pointers := range q.Rows {
		if !unvisited[e] {
			t.Fatalf("%s visited %v twice, or it does not match", q.Name, e)
		}
		delete(unvisited, e)
		// Spread the calls over the rows, and make any that are left at the last row.
		for ; calls > 0 && (len(unvisited) == 0 || rapid.Bool().Draw(t, "here")); calls-- {
			m.call(t)
			m.checkLookUps(t, m.visible, m.drawEntity(t))
			if calls == 1 { // the last call
				runtime.GC()                               // while the queue holds the only references
				m.checkQuery(t, m.visible, m.drawQuery(t)) // an inner loop's end must apply nothing
				expect(t, "Len is unchanged", length, m.World.Len() == length, true)
			}
		}
		m.checkRow(t, m.visible, q, e, pointers) // the pointers must still be e's after the calls
		if leaveEarly && calls == 0 {
			clear(unvisited)
			break
		}
	}
	if len(unvisited) > 0 {
		t.Fatalf("%s missed %d entities", q.Name, len(unvisited))
	}
	m.visible = nil
	m.touched = nil
}

// checkLookUps compares every look-up on e with want. If a queued call concerns e, a value may be the old or the
// new one, but must not be damaged.
func (m *machine[E, Q]) checkLookUps(t *rapid.T, want model[E], e E) {
	r, alive := want[e]
	expect(t, "Alive", e, m.World.Alive(e), alive)
	for k, h := range m.handles {
		got, consistent := h.read(e)
		wrongValue := got.n != r[k].n && (got.n < 0 || !m.touched[e]) // n stands for the value, and is -1 if that is damaged
		if !consistent || got.present != r[k].present || wrongValue {
			t.Fatalf("%v has %v of kind %d, want %v; Get, Has and Value agree: %v", e, got, k, r[k], consistent)
		}
	}
}

// checkRow compares the values that a loop yields for e with want, or with a look-up if a queued call concerns e.
func (m *machine[E, Q]) checkRow(t *rapid.T, want model[E], q query[E, Q], e E, pointers []any) {
	for i, k := range q.Columns.kinds() {
		n := want[e][k].n
		if m.touched[e] {
			c, _ := m.handles[k].read(e)
			n = c.n
		}
		if got := decode(pointers[i]); got != n {
			t.Fatalf("%s shows %d in column %d of %v, want %d", q.Name, got, i, e, n)
		}
	}
}

func (m *machine[E, Q]) checkQuery(t *rapid.T, want model[E], q query[E, Q]) {
	unvisited := want.matches(q.Filter)
	if got := q.Count(); got != len(unvisited) {
		t.Fatalf("%s counts %d, want %d", q.Name, got, len(unvisited))
	}
	for e, pointers := range q.Rows {
		if !unvisited[e] {
			t.Fatalf("%s visited %v twice, or it does not match", q.Name, e)
		}
		delete(unvisited, e)
		m.checkRow(t, want, q, e, pointers)
	}
	if len(unvisited) > 0 {
		t.Fatalf("%s missed %d entities", q.Name, len(unvisited))
	}
}

// check compares the whole store with the model, between calls.
func (m *machine[E, Q]) check(t *rapid.T) {
	if err := m.World.Validate(); err != nil {
		t.Fatal(err)
	}
	if m.World.Len() != len(m.model) {
		t.Fatalf("Len = %d, want %d", m.World.Len(), len(m.model))
	}
	for _, e := range m.known {
		m.checkLookUps(t, m.model, e)
	}
	for _, q := range m.queries {
		m.checkQuery(t, m.model, q)
	}
}
