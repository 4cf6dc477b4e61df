package storetest

import "pgregory.net/rapid"

// This file has the calls that the machine makes, inside loops and outside. Each makes its change in the store and
// in the model, and compares the results. The store is the ECS under test, and the model is a plain map that holds what
// the store should contain. Functions named draw pick random values. m.visible is non-nil only inside a loop, where it
// holds what look-ups should see before the queued changes are applied. A cell is one component in the model: a number
// that stands for its value, and whether it is present. A record is an entity's cells, one for each [Kind].

func drawKind(t *rapid.T) Kind { return Kind(rapid.IntRange(0, int(kinds)-1).Draw(t, "kind")) }

func drawCell(t *rapid.T, k Kind) cell {
	if k == KindFrozen { // a tag, which has no value
		return cell{0, true}
	}
	return cell{rapid.IntRange(1, 999).Draw(t, "value"), true}
}

// drawEntity favours recent entities, so that calls pile up on a few of them.
func (m *machine[E, Q]) drawEntity(t *rapid.T) E {
	return m.known[len(m.known)-1-rapid.IntRange(0, len(m.known)-1).Draw(t, "age")]
}

// drawEntities returns one entity. Now and then it returns a long stretch of entities instead, or every second or
// third of them.
func (m *machine[E, Q]) drawEntities(t *rapid.T) (entities []E) {
	if rapid.IntRange(0, 3).Draw(t, "many") < 3 {
		return []E{m.drawEntity(t)}
	}
	step := rapid.IntRange(1, 3).Draw(t, "step")
	for i := rapid.IntRange(0, len(m.known)).Draw(t, "from"); i < len(m.known); i += step {
		entities = append(entities, m.known[i])
	}
	return entities
}

func (m *machine[E, Q]) drawQuery(t *rapid.T) query[E, Q] {
	return m.queries[rapid.IntRange(0, len(m.queries)-1).Draw(t, "query")]
}

// call makes one random call. Those that are listed twice are twice as likely.
func (m *machine[E, Q]) call(t *rapid.T) {
	calls := []func(*rapid.T){m.set, m.remove, m.spawn, m.despawn, m.write, m.set, m.remove, m.spawnCrowd, m.batch}
	calls[rapid.IntRange(0, len(calls)-1).Draw(t, "call")](t)
}

// addSpawned adds a newly spawned entity to the model.
func (m *machine[E, Q]) addSpawned(t *rapid.T, e E, r record) {
	if m.issued[e] {
		t.Fatalf("the new handle %v has been given out before", e)
	}
	m.issued[e] = true
	m.known = append(m.known, e)
	m.model[e] = r
	if m.visible != nil {
		m.visible[e] = record{} // alive, but its components are still queued
		m.touched[e] = true
	}
}

// touch notes that a queued call concerns e, if a loop is running. Until the loop ends, the store may then show either
// the old or the new value of a component of e that is set.
func (m *machine[E, Q]) touch(e E) {
	if m.visible != nil {
		m.touched[e] = true
	}
}

func (m *machine[E, Q]) spawn(t *rapid.T) {
	var r record
	var values []any
	for k := range kinds {
		if rapid.Bool().Draw(t, "has") {
			r[k] = drawCell(t, k)
			values = append(values, encode(k, r[k].n))
		}
	}
	m.addSpawned(t, m.World.Spawn(values...), r)
}

// spawnCrowd spawns many entities. Their numbers are close to the sizes of batches, pages and chunks.
func (m *machine[E, Q]) spawnCrowd(t *rapid.T) {
	n := rapid.SampledFrom([]int{3, 0, 20, 255, 257, 1023, 1025}).Draw(t, "crowd")
	if len(m.known)+n > m.limit { // enough entities have been made in this run, so spawn only a few
		n %= 10
	}
	values := func(i int) (Position, Health, Bag) {
		p, _ := encode(KindPosition, i).(Position)
		h, _ := encode(KindHealth, i%2*i).(Health) // every other one is zero
		b, _ := encode(KindBag, i).(Bag)
		return p, h, b
	}
	var entities []E
	if rapid.Bool().Draw(t, "singly") {
		for i := range n {
			entities = append(entities, m.Spawner.Spawn(values(i)))
		}
	} else {
		m.Spawner.SpawnMany(n, func(first int, made []E, ps []Position, hs []Health, bs []Bag) {
			for i, e := range made {
				if first+i != len(entities) || ps[i] != (Position{}) || hs[i] != (Health{}) || bs[i].Pointer != nil {
					t.Fatalf("row %d of the fill is for number %d, with %v, %v and %v", len(entities), first+i, ps[i], hs[i], bs[i])
				}
				entities = append(entities, e)
				ps[i], hs[i], bs[i] = values(first + i)
			}
		})
	}
	if len(entities) != n {
		t.Fatalf("spawned %d entities, want %d", len(entities), n)
	}
	for i, e := range entities {
		m.addSpawned(t, e, record{KindPosition: {i, true}, KindHealth: {i % 2 * i, true}, KindBag: {i, true}})
	}
}

func expect[E any](t *rapid.T, call string, e E, got, want bool) {
	if got != want {
		t.Fatalf("%s(%v) = %v, want %v", call, e, got, want)
	}
}

func (m *machine[E, Q]) despawn(t *rapid.T) {
	for _, e := range m.drawEntities(t) {
		_, alive := m.model[e]
		expect(t, "Despawn", e, m.World.Despawn(e), alive)
		delete(m.model, e)
		m.touch(e)
	}
}

func (m *machine[E, Q]) set(t *rapid.T) {
	k := drawKind(t)
	c := drawCell(t, k)
	for _, e := range m.drawEntities(t) {
		if m.visible[e][k].present { // in a loop, replacing a value is not queued, but adding a component is
			m.visible.put(e, k, c)
		} else {
			m.touch(e)
		}
		expect(t, "Set", e, m.handles[k].set(e, c.n), m.model.put(e, k, c))
	}
}

func (m *machine[E, Q]) remove(t *rapid.T) {
	k := drawKind(t)
	for _, e := range m.drawEntities(t) {
		expect(t, "Remove", e, m.handles[k].remove(e), m.model[e][k].present)
		m.model.put(e, k, cell{})
		m.touch(e)
	}
}

// write writes a component through the pointer from Get.
func (m *machine[E, Q]) write(t *rapid.T) {
	e := m.drawEntity(t)
	k := drawKind(t)
	if m.touched[e] { // the model cannot tell whether a queued call will overwrite the value
		return
	}
	c := drawCell(t, k)
	present := m.model[e][k].present
	expect(t, "Get", e, m.handles[k].write(e, c.n), present)
	if present {
		m.model.put(e, k, c)
		m.visible.put(e, k, c)
	}
}

// batch makes one call that applies to every entity of a query.
func (m *machine[E, Q]) batch(t *rapid.T) {
	q := m.drawQuery(t)
	k := drawKind(t)
	var apply func(E)
	switch rapid.SampledFrom([]string{"SetAll", "RemoveAll", "SetAll", "DespawnAll"}).Draw(t, "batch") {
	case "SetAll":
		c := drawCell(t, k)
		m.handles[k].setAll(q.Query.Query, c.n)
		apply = func(e E) { m.model.put(e, k, c) }
	case "RemoveAll":
		m.handles[k].removeAll(q.Query.Query)
		apply = func(e E) { m.model.put(e, k, cell{}) }
	default:
		m.World.DespawnAll(q.Query.Query)
		apply = func(e E) { delete(m.model, e) }
	}
	for e := range m.model.matches(q.Filter) {
		apply(e)
	}
	for e := range m.visible {
		m.touch(e)
	}
}
