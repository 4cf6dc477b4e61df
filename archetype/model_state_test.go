package archetype_test

import (
	"maps"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// The model: what each call means, in maps, with every call acting at once.

type entity = archetype.Entity

const (
	kindPosition = iota
	kindHealth
	kindOdd
	kindBag
	kindFrozen
	kindFriends // a buffer of plain references
	kindParent
	kindTarget
	kinds
)

// value stands for a component: a number, and in the last three kinds an entity.
type value struct {
	n      int
	entity entity
}

type cell struct {
	value
	present, off   bool
	changed, added bool // not yet reported
}

type record struct {
	cells [kinds]cell
	off   bool
}

func (r record) sees(k int) bool { return r.cells[k].present && !r.cells[k].off }

// heard is one call of an observer.
type heard struct {
	event    string
	entity   entity
	kind     int
	old, new value
}

type link struct {
	target entity
	kind   int
}

type model struct {
	records  map[entity]record
	sources  map[link][]entity
	removals map[entity]int // of health, unread

	// These are not state, and are reset by the machine.
	heard   map[heard]int
	touched map[entity]bool
}

func newModel() *model {
	return &model{map[entity]record{}, map[link][]entity{}, map[entity]int{}, map[heard]int{}, map[entity]bool{}}
}

func (m *model) copy() *model {
	other := newModel()
	other.records, other.removals = maps.Clone(m.records), maps.Clone(m.removals)
	for key, sources := range m.sources {
		other.sources[key] = slices.Clone(sources)
	}
	return other
}

func (m *model) alive(e entity) bool { _, ok := m.records[e]; return ok }

func (m *model) edit(e entity, k int, change func(*cell)) {
	r := m.records[e]
	change(&r.cells[k])
	m.records[e], m.touched[e] = r, true
}

func (m *model) deadTarget(k int, v value) bool {
	return k >= kindParent && !v.entity.IsZero() && !m.alive(v.entity)
}

func (m *model) cycle(e entity, k int, v value) bool {
	for up := v.entity; k == kindParent && m.alive(e) && m.alive(up); up = m.records[up].cells[k].entity {
		if up == e {
			return true
		}
	}
	return false
}

func (m *model) unlink(e entity, k int) {
	if key := (link{m.records[e].cells[k].entity, k}); k >= kindParent {
		m.sources[key] = slices.DeleteFunc(m.sources[key], func(other entity) bool { return other == e })
	}
}

func (m *model) set(e entity, k int, v value) bool {
	if !m.alive(e) || m.deadTarget(k, v) {
		return false
	}
	m.put(e, k, v)
	return true
}

func (m *model) put(e entity, k int, v value) {
	old := m.records[e].cells[k]
	if old.present {
		m.heard[heard{"set", e, k, old.value, v}]++
	} else {
		m.heard[heard{"add", e, k, value{}, v}]++
	}
	if k >= kindParent && old.entity != v.entity {
		m.unlink(e, k)
		if key := (link{v.entity, k}); !v.entity.IsZero() {
			m.sources[key] = append(m.sources[key], e)
		}
	}
	m.edit(e, k, func(c *cell) { c.value, c.present, c.changed, c.added = v, true, true, c.added || !old.present })
}

func (m *model) remove(e entity, k int) bool {
	if !m.alive(e) {
		return false
	}
	old := m.records[e].cells[k]
	if old.present {
		m.heard[heard{"remove", e, k, value{}, old.value}]++
		m.unlink(e, k)
		if k == kindHealth {
			m.removals[e]++
		}
	}
	m.edit(e, k, func(c *cell) { *c = cell{} })
	return old.present
}

// despawn takes several entities, because the links among them are not cut first.
func (m *model) despawn(entities ...entity) bool {
	var despawned []entity
	condemned := map[entity]bool{}
	for queue := slices.Clone(entities); len(queue) > 0; queue = queue[1:] {
		if e := queue[0]; m.alive(e) && !condemned[e] {
			despawned = append(despawned, e)
			condemned[e] = true
			queue = append(queue, m.sources[link{e, kindParent}]...)
		}
	}
	for _, e := range despawned {
		for k, c := range m.records[e].cells {
			if c.present {
				m.heard[heard{"despawn", e, k, value{}, c.value}]++
				m.remove(e, k)
			}
		}
		delete(m.records, e)
	}
	for _, e := range despawned {
		for _, source := range slices.Clone(m.sources[link{e, kindTarget}]) {
			m.remove(source, kindTarget)
		}
	}
	return len(despawned) > 0
}

// turn sets the switch of a component, or with kinds that of the entity.
func (m *model) turn(e entity, k int, off bool) bool {
	before, alive := m.records[e]
	if !alive {
		return false
	}
	after := before
	if k == kinds {
		after.off = off
	} else if after.cells[k].present {
		after.cells[k].off = off
	}
	m.records[e], m.touched[e] = after, true
	for each, c := range after.cells {
		if seen := after.sees(each) && !after.off; seen != (before.sees(each) && !before.off) {
			m.heard[heard{map[bool]string{true: "enable", false: "disable"}[seen], e, each, value{}, c.value}]++
		}
	}
	return k == kinds || after.cells[k].present
}

// spawn makes entities together, so that they can link to each other.
func (m *model) spawn(entities []entity, records []record) {
	for _, e := range entities {
		m.records[e], m.touched[e] = record{}, true
	}
	for i, e := range entities {
		for k, c := range records[i].cells {
			if c.present {
				m.put(e, k, c.value)
			}
		}
	}
	for i, e := range entities {
		if m.deadTarget(kindParent, records[i].cells[kindParent].value) {
			m.despawn(e)
		} else if m.deadTarget(kindTarget, records[i].cells[kindTarget].value) {
			m.remove(e, kindTarget)
		}
		for k, c := range records[i].cells {
			if c.off {
				m.turn(e, k, true)
			}
		}
		m.turn(e, kinds, records[i].off)
	}
}

// family returns root and its descendants, parents first.
func (m *model) family(root entity) (members []entity, records []record) {
	members = []entity{root}
	for i := 0; i < len(members); i++ {
		members, records = append(members, m.sources[link{members[i], kindParent}]...), append(records, m.records[members[i]])
	}
	return members, records
}

// redirected returns records whose references to originals lead to copies.
func redirected(records []record, originals, copies []entity) []record {
	copyOf := map[entity]entity{}
	for i, e := range originals {
		copyOf[e] = copies[i]
	}
	records = slices.Clone(records)
	for i := range records {
		for k := range kinds {
			if e, inside := copyOf[records[i].cells[k].entity]; inside {
				records[i].cells[k].entity = e
			}
		}
	}
	return records
}

// filter describes a query.
type filter struct {
	with, without   int
	includeDisabled bool
}

var filters = []filter{
	{kindHealth, kindFrozen, false},
	{kindBag, kindPosition, false},
	{kindOdd, kindHealth, true},
	{kindParent, kindTarget, false},
}

// matches returns entities by index, which is the order in which a batch links them.
func (m *model) matches(f filter) (entities []entity) {
	for e, r := range m.records {
		if f.includeDisabled && r.cells[f.with].present && !r.cells[f.without].present ||
			!f.includeDisabled && !r.off && r.sees(f.with) && !r.sees(f.without) {
			entities = append(entities, e)
		}
	}
	slices.SortFunc(entities, entity.Compare)
	return entities
}
