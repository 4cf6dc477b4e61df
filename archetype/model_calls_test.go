package archetype_test

import (
	"cmp"
	"slices"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
	"github.com/colonnade-engine/colonnade/storage"
)

// The calls that the machine makes, inside loops and outside.

func drawKind(t *rapid.T) int { return rapid.IntRange(0, kinds-1).Draw(t, "kind") }

func drawDynamic(t *rapid.T) bool { return rapid.IntRange(0, 3).Draw(t, "dynamic") == 3 }

// drawEntity favours recent handles, so that calls pile up on a few entities.
func (m *machine) drawEntity(t *rapid.T) entity {
	return m.known[len(m.known)-1-rapid.IntRange(0, len(m.known)-1).Draw(t, "age")]
}

// drawEntities returns one handle, or now and then a long stretch of them.
func (m *machine) drawEntities(t *rapid.T) []entity {
	if rapid.IntRange(0, 7).Draw(t, "many") == 7 {
		return m.known[rapid.IntRange(0, len(m.known)).Draw(t, "from"):]
	}
	return []entity{m.drawEntity(t)}
}

func (m *machine) drawValue(t *rapid.T, k int) (v value) {
	if k != kindFrozen && k != kindParent {
		v.n = rapid.IntRange(1, 9).Draw(t, "value")
	}
	if k >= kindFriends {
		v.entity = m.drawEntity(t)
	}
	return v
}

func (m *machine) drawRecord(t *rapid.T) (r record) {
	for _, k := range rapid.SliceOfN(rapid.IntRange(0, kinds-1), 0, 5).Draw(t, "kinds") {
		r.cells[k] = cell{value: m.drawValue(t, k), present: true}
	}
	return r
}

func (m *machine) born(t *rapid.T, entities []entity, records []record) {
	for _, e := range entities {
		if m.model.alive(e) || e.IsZero() {
			t.Fatalf("the new handle %v is in use", e)
		}
		if m.visible != nil {
			m.visible[e] = record{}
		}
	}
	m.known = append(m.known, entities...)
	m.model.spawn(entities, records)
}

func (m *machine) spawn(t *rapid.T) {
	r := m.drawRecord(t)
	m.born(t, []entity{both(t, m, func(s *subject) entity { return s.Spawn(s.values(r)...) })}, []record{r})
}

// spawnCrowd lands on and around chunk boundaries.
func (m *machine) spawnCrowd(t *rapid.T) {
	n := rapid.SampledFrom([]int{0, 3, storage.ChunkRows - 1, storage.ChunkRows + 1, 2 * storage.ChunkRows}).Draw(t, "crowd")
	if len(m.known)+n > m.limit {
		n %= 10
	}
	singly := rapid.Bool().Draw(t, "singly")
	structs := rapid.Bool().Draw(t, "structs")
	records := make([]record, n)
	for i := range records {
		records[i].cells[kindBag] = cell{value: value{n: i}, present: true}
		records[i].cells[kindHealth] = cell{value: value{n: i % 2 * i}, present: true}
	}
	m.born(t, both(t, m, func(s *subject) (entities []entity) {
		if structs {
			return s.spawnMembers(n, singly)
		}
		for i := 0; singly && i < n; i++ {
			entities = append(entities, s.crowds.Spawn(newBag(i), Health{int32(i % 2 * i)}))
		}
		s.crowds.SpawnMany(n-len(entities), storetest.Each2(func(i int, e entity, bag *Bag, health *Health) {
			entities, *bag = append(entities, e), newBag(i)
			if i%2 == 1 {
				health.Points += int32(i)
			}
		}))
		return entities
	}), records)
}

func (s *subject) spawnMembers(n int, singly bool) (entities []entity) {
	numbered := func(i int) member { return member{newBag(i), Health{int32(i % 2 * i)}} }
	for i := 0; singly && i < n; i++ {
		entities = append(entities, s.members.Spawn(numbered(i)))
	}
	s.members.SpawnMany(n-len(entities), func(first int, made []entity, values []member) {
		entities = append(entities, made...)
		for i := range values {
			values[i] = numbered(first + i)
		}
	})
	return entities
}

// sort changes nothing in the model, which has no order. Outside a loop, it checks the order that it leaves.
func (m *machine) sort(t *rapid.T) {
	factor := rapid.IntRange(-3, 3).Draw(t, "factor")
	key := func(n int) float64 { return float64(n * factor % 700) }
	all := func(s *subject) []entity { return slices.Collect(s.dynamic.Entities()) }
	want := both(t, m, all)
	m.each(func(s *subject) {
		s.byHealth.SortBy(func(h *Health) float64 { return key(int(h.Points)) })
	})
	if m.visible != nil {
		return
	}

	rest := want
	for _, table := range m.subjects[0].dynamic.Tables() {
		rows := rest[:table.Len()]
		rest = rest[table.Len():]
		matches := func(e entity) bool { return m.model.records[e].sees(kindHealth) && !m.model.records[e].off }
		if slices.ContainsFunc(rows, matches) {
			slices.SortStableFunc(rows, func(a, b entity) int {
				return cmp.Compare(key(m.model.records[a].cells[kindHealth].n), key(m.model.records[b].cells[kindHealth].n))
			})
		}
	}
	if got := both(t, m, all); !slices.Equal(got, want) {
		t.Fatalf("after a sort the rows are %v, want %v", got, want)
	}
}

func (m *machine) set(t *rapid.T) {
	k := drawKind(t)
	v := m.drawValue(t, k)
	dynamic := drawDynamic(t)
	for _, e := range m.drawEntities(t) {
		cycle := m.model.cycle(e, k, v)
		if cycle && !dynamic {
			expect(t, m, "a cycle panics", true, func(s *subject) bool { return panicOf(func() { s.kinds[k].set(e, v) }) != nil })
			continue
		}
		atOnce := m.visible[e].cells[k].present && k < kindParent && !m.model.touched[e] && m.model.alive(e)
		expect(t, m, "Set", !cycle && m.model.set(e, k, v), func(s *subject) bool {
			if !dynamic {
				return s.kinds[k].set(e, v)
			}
			return s.dynamic.Set(e, s.id(k), s.kinds[k].make(v)) == nil
		})
		if atOnce {
			m.visible[e], m.model.touched[e] = m.model.records[e], false
		}
	}
}

func (m *machine) remove(t *rapid.T) {
	k := drawKind(t)
	dynamic := drawDynamic(t)
	for _, e := range m.drawEntities(t) {
		expect(t, m, "Remove", m.model.remove(e, k), func(s *subject) bool {
			if dynamic {
				return s.dynamic.Remove(e, s.id(k)) == nil
			}
			return s.kinds[k].remove(e)
		})
	}
}

func (m *machine) despawn(t *rapid.T) {
	for _, e := range m.drawEntities(t) {
		expect(t, m, "Despawn", m.model.despawn(e), func(s *subject) bool { return s.Despawn(e) })
	}
}

func (m *machine) turn(t *rapid.T) {
	k := rapid.IntRange(0, kinds).Draw(t, "switch")
	off := rapid.IntRange(0, 2).Draw(t, "off") < 2
	stride := rapid.SampledFrom([]int{1, 2, 13}).Draw(t, "stride")
	dynamic := drawDynamic(t)
	for group := range slices.Chunk(m.drawEntities(t), stride) {
		e := group[0]
		expect(t, m, "Enable or Disable", m.model.turn(e, k, off), func(s *subject) bool {
			if k < kinds && dynamic {
				return s.dynamic.SetEnabled(e, s.id(k), !off) == nil
			}
			if k < kinds {
				return s.kinds[k].turn(e, off)
			}
			return off && s.Disable(e) || !off && s.Enable(e)
		})
	}
}

func (m *machine) bundle(t *rapid.T) {
	parent := m.drawValue(t, kindParent)
	n := m.drawValue(t, kindHealth)
	which := rapid.IntRange(0, 2).Draw(t, "bundle")
	for _, e := range m.drawEntities(t) {
		switch model := m.model; {
		case which == 0:
			model.remove(e, kindFrozen)
			expect(t, m, "a bundle's Set", model.set(e, kindHealth, n) && model.set(e, kindBag, n),
				func(s *subject) bool { return s.thaw.Set(e, Health{int32(n.n)}, newBag(n.n)) })
		case which == 1:
			health := model.remove(e, kindHealth)
			bag := model.remove(e, kindBag)
			expect(t, m, "a bundle's Remove", health || bag, func(s *subject) bool { return s.thaw.Remove(e) })
		case !model.cycle(e, kindParent, parent):
			ok := model.set(e, kindParent, parent) && model.set(e, kindOdd, n)
			if ok {
				model.remove(e, kindTarget)
			}
			expect(t, m, "a bundle's Set with a link", ok, func(s *subject) bool { return s.adopt.Set(e, Parent{parent.entity}, Odd{byte(n.n)}) })
		}
	}
}

func (m *machine) batch(t *rapid.T) {
	f := rapid.IntRange(0, len(filters)-1).Draw(t, "filter")
	k := drawKind(t)
	v := m.drawValue(t, k)
	matches := m.model.matches(filters[f])
	switch rapid.IntRange(0, 4).Draw(t, "batch") {
	case 0, 1:
		if slices.ContainsFunc(matches, func(e entity) bool { return m.model.cycle(e, k, v) }) {
			return
		}
		for _, e := range matches {
			m.model.set(e, k, v)
		}
		m.each(func(s *subject) { s.kinds[k].setAll(s.queries[f], v) })
	case 2, 3:
		for _, e := range matches {
			m.model.remove(e, k)
		}
		m.each(func(s *subject) { s.kinds[k].removeAll(s.queries[f]) })
	default:
		m.model.despawn(matches...)
		m.each(func(s *subject) { s.DespawnAll(s.queries[f]) })
	}
}

// clone copies a family, directly or through a prefab.
func (m *machine) clone(t *rapid.T) {
	e := m.drawEntity(t)
	overrides := m.drawRecord(t)
	prefab := rapid.Bool().Draw(t, "prefab")
	members, records := m.model.family(e)
	if len(m.known)+len(members) > m.limit {
		return
	}
	possible := m.model.alive(e)
	for _, r := range records {
		for _, c := range r.cells {
			possible = possible && (!prefab || c.entity.IsZero() || slices.Contains(members, c.entity))
		}
	}
	copies := both(t, m, func(s *subject) []entity {
		var root entity
		if !prefab {
			root = s.Clone(e, s.values(overrides)...)
		} else if p, err := archetype.NewPrefab(s, e); err == nil {
			root = s.Instantiate(p, s.values(overrides)...)
		}
		if root.IsZero() {
			return nil
		}
		return append([]entity{root}, archetype.LastCopies(s.World)[1:]...)
	})
	if (copies != nil) != possible || possible && len(copies) != len(members) {
		t.Fatalf("%v was copied as %v; possible: %v", members, copies, possible)
	}
	if !possible {
		return
	}
	records = redirected(records, members, copies)
	for k, c := range overrides.cells {
		if c.present {
			records[0].cells[k].value, records[0].cells[k].present = c.value, true
		}
	}
	m.born(t, copies, records)
}

func (m *machine) call(t *rapid.T) {
	calls := []func(*rapid.T){m.spawn, m.set, m.batch, m.clone, m.remove, m.turn, m.set, m.bundle, m.despawn, m.spawnCrowd, m.sort}
	calls[rapid.IntRange(0, 1<<16).Draw(t, "call")%len(calls)](t)
}
