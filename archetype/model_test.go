package archetype_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=5000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "60", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// machine makes the same random calls on the model and on two worlds. The second is
// compacted, flattened and moved to fresh worlds as it goes, and must still match the first
// to the bit: nothing may depend on history that a snapshot lacks.
type machine struct {
	model    *model
	subjects [2]*subject
	observed []int
	known    []entity          // every handle so far, dead ones too
	limit    int               // of known
	visible  map[entity]record // what look-ups see inside a loop; nil outside

	snapshot archetype.Snapshot
	saved    *model
	savedLen int
	hash     []archetype.Digest
}

func (m *machine) each(call func(*subject)) {
	for _, s := range m.subjects {
		call(s)
	}
}

func both[T any](t *rapid.T, m *machine, call func(*subject) T) T {
	first := call(m.subjects[0])
	second := call(m.subjects[1])
	if !reflect.DeepEqual(first, second) {
		t.Fatalf("the worlds disagree:\n%v\n%v", first, second)
	}
	return first
}

func expect(t *rapid.T, m *machine, what string, want bool, call func(*subject) bool) {
	for _, s := range m.subjects {
		if got := call(s); got != want {
			t.Fatalf("%s: got %v", what, got)
		}
	}
}

func check(t *rapid.T, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func sameEntities(t *rapid.T, what string, got, want []entity) {
	got = slices.SortedFunc(slices.Values(got), entity.Compare)
	if !slices.Equal(got, slices.SortedFunc(slices.Values(want), entity.Compare)) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// loop makes calls inside a loop, which must visit what was there when it began.
func (m *machine) loop(t *rapid.T) {
	m.visible = maps.Clone(m.model.records)
	unvisited := maps.Clone(m.visible)
	maps.DeleteFunc(unvisited, func(_ entity, r record) bool { return r.off })
	calls := rapid.IntRange(1, 16).Draw(t, "calls")
	leaveEarly := rapid.Bool().Draw(t, "break")
	m.subjects[1].Defer(func() {
		for row := range m.subjects[0].all.Rows() {
			e := row.Entity()
			if _, ok := unvisited[e]; !ok {
				t.Fatalf("the loop visited %v twice, or it is new", e)
			}
			delete(unvisited, e)
			for ; calls > 0 && (len(unvisited) == 0 || rapid.Bool().Draw(t, "here")); calls-- {
				m.call(t)
				m.checkLookUps(t, m.visible, m.drawEntity(t))
				if calls == 1 {
					runtime.GC()                         // while the queue holds the only references
					entitiesOf(m.subjects[0].queries[0]) // an inner loop's end must apply nothing
				}
			}
			shown, bag := summary(row)
			for k := range shown {
				if r := m.visible[e]; shown[k] != r.sees(k) || k == kindBag && shown[k] && bag != r.cells[k].n {
					t.Fatalf("the row of %v shows %v and bag %d, want %v", e, shown, bag, r)
				}
			}
			if leaveEarly && calls == 0 {
				clear(unvisited)
				break
			}
		}
	})
	if len(unvisited) > 0 {
		t.Fatalf("the loop missed %d entities", len(unvisited))
	}
	m.visible = nil
}

// write reaches components through Get, and through a loop that ends early.
func (m *machine) write(t *rapid.T) {
	k := rapid.IntRange(0, kindFriends).Draw(t, "kind")
	e := m.drawEntity(t)
	v := m.drawValue(t, k)
	present := m.model.records[e].cells[k].present
	expect(t, m, "Get", present, func(s *subject) bool { return s.kinds[k].write(e, v) })
	if present {
		m.model.edit(e, k, func(c *cell) {
			c.value = v
			c.changed = true
		})
	}
	if n := rapid.SampledFrom([]int{0, 0, 1, 2, storage.ChunkRows + 1}).Draw(t, "visits"); n > 0 {
		for _, e := range both(t, m, func(s *subject) []entity { return s.kinds[k].visitFirst(n) }) {
			m.model.edit(e, k, func(c *cell) { c.changed = true })
		}
	}
}

// lookUpMany writes a component of many entities through GetMany, and then reads another through Values.
func (m *machine) lookUpMany(t *rapid.T) {
	k := rapid.IntRange(0, kindFriends).Draw(t, "kind")
	v := m.drawValue(t, k)
	entities := m.drawEntities(t)
	var want []int
	for i, e := range entities {
		if m.model.records[e].cells[k].present {
			want = append(want, i)
			m.model.edit(e, k, func(c *cell) {
				c.value = v
				c.changed = true
			})
		}
	}
	if got := both(t, m, func(s *subject) []int { return s.kinds[k].writeMany(entities, v) }); !slices.Equal(got, want) {
		t.Fatalf("GetMany found %v, want %v", got, want)
	}

	k = drawKind(t)
	found := both(t, m, func(s *subject) map[int]value { return s.kinds[k].readMany(m.known) })
	for i, e := range m.known {
		got, ok := found[i]
		if c := m.model.records[e].cells[k]; ok != c.present || got != c.value {
			t.Fatalf("Values found %v in %v, want %v", got, e, c)
		}
	}
}

func (m *machine) readChanges(t *rapid.T) {
	k := drawKind(t)
	for _, added := range rapid.SliceOfN(rapid.Bool(), 1, 2).Draw(t, "added") {
		var want []entity
		for e, r := range m.model.records {
			c := &r.cells[k]
			if added && c.added || !added && c.changed && r.sees(k) && !r.off {
				want = append(want, e)
			}
			c.added, c.changed = c.added && !added, c.changed && added
			m.model.records[e] = r
		}
		sameEntities(t, "changes", both(t, m, func(s *subject) []entity { return s.kinds[k].news(added) }), want)
	}
	var want []entity
	for e, n := range m.model.removals {
		want = append(want, slices.Repeat([]entity{e}, n)...)
	}
	clear(m.model.removals)
	sameEntities(t, "removals", both(t, m, func(s *subject) []entity { return slices.Collect(s.removals.All()) }), want)
}

func (m *machine) digest(t *rapid.T) []archetype.Digest {
	both(t, m, func(s *subject) []archetype.Digest {
		digests, err := archetype.QuickHashes(s.World)
		check(t, err)
		return digests
	})
	return both(t, m, func(s *subject) []archetype.Digest {
		digests, err := archetype.Hashes(s.World)
		check(t, err)
		return digests
	})
}

func (m *machine) rewind(t *rapid.T) {
	if m.saved == nil || rapid.Bool().Draw(t, "take") {
		check(t, m.snapshot.Take(m.subjects[0].World))
		m.saved, m.savedLen, m.hash = m.model.copy(), len(m.known), m.digest(t)
		return
	}
	m.each(func(s *subject) { check(t, m.snapshot.Restore(s.World)) })
	for _, e := range m.known[m.savedLen:] {
		m.checkLookUps(t, nil, e)
	}
	// Later handles will be given out again, so they can no longer stand for dead entities.
	m.model = m.saved.copy()
	m.known = m.known[:m.savedLen]
	if got := m.digest(t); !slices.Equal(got, m.hash) {
		t.Fatalf("after a restore the hash is %v, want %v", got, m.hash)
	}
}

func (m *machine) forgetHistory(t *rapid.T) {
	if rapid.Bool().Draw(t, "compact") {
		m.subjects[1].Compact()
	} else {
		var snapshot archetype.Snapshot
		check(t, snapshot.Take(m.subjects[1].World))
		if rapid.Bool().Draw(t, "as lists") {
			lists, err := archetype.Flatten(&snapshot)
			check(t, err)
			snapshot = archetype.Snapshot{}
			if losses, err := archetype.Assemble(&snapshot, lists); err != nil || losses != nil {
				t.Fatal(losses, err)
			}
		}
		m.subjects[1] = newSubject(m.observed)
		check(t, snapshot.Restore(m.subjects[1].World))
	}
	runtime.GC()
}

func (m *machine) checkLookUps(t *rapid.T, records map[entity]record, e entity) {
	want, alive := records[e]
	for k := range want.cells {
		want.cells[k].changed, want.cells[k].added = false, false
	}
	// The hash holds the other world to this one.
	if s := m.subjects[0]; s.read(e) != want || s.Alive(e) != alive {
		t.Fatalf("%v, alive: %v, has\n%v, want %v with\n%v", e, s.Alive(e), s.read(e), alive, want)
	}
}

// inspect reads the world as a tool would.
func (m *machine) inspect(t *rapid.T) {
	e := m.drawEntity(t)
	m.each(func(s *subject) {
		present := 0
		for k, c := range m.model.records[e].cells {
			got, ok := s.dynamic.Value(e, s.id(k))
			if ok != c.present || ok && !reflect.DeepEqual(got, s.kinds[k].make(c.value)) || s.dynamic.Enabled(e, s.id(k)) != (ok && !c.off) {
				t.Fatalf("a tool sees %v in %v, want %v", got, e, c)
			}
			if ok {
				present++
			}
		}
		rows := 0
		for _, table := range s.dynamic.Tables() {
			rows += table.Len()
		}
		if listed := len(slices.Collect(s.dynamic.Entities())); rows != s.Len() || listed != rows || len(s.dynamic.ComponentsOf(e)) != present {
			t.Fatalf("a tool sees %d rows, %d entities, and %v in %v", rows, listed, s.dynamic.ComponentsOf(e), e)
		}
	})
}

func (m *machine) check(t *rapid.T) {
	maps.DeleteFunc(m.model.heard, func(h heard, _ int) bool { return !slices.Contains(m.observed, h.kind) })
	m.each(func(s *subject) {
		check(t, s.Validate())
		if !maps.Equal(s.heard, m.model.heard) {
			t.Fatalf("observers heard\n%v, want\n%v", s.heard, m.model.heard)
		}
		clear(s.heard)
	})
	clear(m.model.heard)
	clear(m.model.touched)
	m.digest(t)

	s := m.subjects[0]
	entities := len(m.model.records)
	for _, e := range m.known {
		m.checkLookUps(t, m.model.records, e)
		if m.model.records[e].cells[kindOdd].present && slices.Contains(m.observed, kindOdd) {
			entities++ // its ghost
		}
		for k := kindParent; k < kinds; k++ {
			if got, want := slices.Collect(s.sources[k](e)), m.model.sources[link{e, k}]; !slices.Equal(got, want) {
				t.Fatalf("the sources of %v are %v, want %v", e, got, want)
			}
		}
	}
	for i, f := range filters {
		want := m.model.matches(f)
		sameEntities(t, "matches", both(t, m, func(s *subject) []entity { return entitiesOf(s.queries[i]) }), want)
		rows := 0
		for range s.queries[i].All() {
			rows++
		}
		if s.Len() != entities || s.queries[i].Count() != len(want) || rows != len(want) {
			t.Fatalf("Len %d, Count %d, rows %d; want %d and %d", s.Len(), s.queries[i].Count(), rows, entities, len(want))
		}
	}
}

func worldMatchesModel(t *rapid.T) {
	m := &machine{
		model:    newModel(),
		observed: rapid.SliceOfDistinct(rapid.IntRange(0, kinds-1), rapid.ID).Draw(t, "observed"),
		known:    []entity{{}},
		limit:    rapid.SampledFrom([]int{100, 100, 100, 7 * storage.ChunkRows / 2}).Draw(t, "limit"),
	}
	m.subjects = [2]*subject{newSubject(m.observed), newSubject(m.observed)}
	t.Repeat(map[string]func(*rapid.T){
		"call": m.call, "call again": m.call, "loop": m.loop, "loop again": m.loop, "crowd": m.spawnCrowd, "spawn": m.spawn,
		"write": m.write, "read changes": m.readChanges, "rewind": m.rewind, "forget history": m.forgetHistory,
		"inspect": m.inspect, "look up many": m.lookUpMany, "sort": m.sort, "": m.check,
	})
}

func TestWorldMatchesModel(t *testing.T) { rapid.Check(t, worldMatchesModel) }

func FuzzWorld(f *testing.F) {
	for seed := range byte(4) {
		data := make([]byte, 1<<17)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // never fails
		f.Add(data)
	}
	f.Fuzz(rapid.MakeFuzz(worldMatchesModel))
}
