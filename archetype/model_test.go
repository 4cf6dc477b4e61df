package archetype_test

import (
	"flag"
	"maps"
	"os"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=5000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// The model gives each entity a number for each kind of component, or absent.
const (
	kindPosition = iota
	kindHealth
	kindOdd
	kindBag
	kindFrozen
	kinds

	absent = -1
)

type record [kinds]int

var emptyRecord = record{absent, absent, absent, absent, absent}

// kind hides a component's type behind the number that it stands for.
type kind struct {
	make   func(n int) any
	set    func(archetype.Entity, int) bool
	read   func(archetype.Entity) int
	remove func(archetype.Entity) bool
}

func kindOf[T any](w *archetype.World, encode func(int) T, decode func(T) int) kind {
	h := archetype.Of[T](w)
	return kind{
		make:   func(n int) any { return encode(n) },
		set:    func(e archetype.Entity, n int) bool { return h.Set(e, encode(n)) },
		remove: h.Remove,
		read: func(e archetype.Entity) int {
			value, ok := h.Value(e)
			if ok != h.Has(e) || ok != (h.Get(e) != nil) {
				panic("Value, Has and Get disagree")
			}
			if !ok {
				return absent
			}
			return decode(value)
		},
	}
}

// machine applies the same random calls to a world and to maps.
type machine struct {
	w       *archetype.World
	kinds   [kinds]kind
	typed   *archetype.Spawner2[Bag, Health]
	healthy *archetype.Query2[Health, Bag]
	all     *archetype.Query5[Position, Health, Odd, Bag, Frozen]

	final   map[archetype.Entity]record // as if every call acted at once
	visible map[archetype.Entity]record // what look-ups see inside a loop; nil outside
	queued  map[archetype.Entity]bool   // has a call in the queue
	known   []archetype.Entity          // every handle so far, dead ones too

	snapshot archetype.Snapshot
	saved    map[archetype.Entity]record
	hash     []archetype.Digest
}

func (m *machine) moveTo(w *archetype.World) {
	m.w = w
	m.kinds = [kinds]kind{
		kindOf(w, func(n int) Position { return Position{float64(n), 1} }, func(p Position) int { return int(p.X * p.Y) }),
		kindOf(w, func(n int) Health { return Health{int32(n)} }, func(h Health) int { return int(h.Points) }),
		kindOf(w, func(n int) Odd { return Odd{0: byte(n), 4: byte(n >> 8)} }, func(o Odd) int { return int(o[0]) | int(o[4])<<8 }),
		kindOf(w, newBag, Bag.number),
		kindOf(w, func(int) Frozen { return Frozen{} }, func(Frozen) int { return 0 }),
	}
	m.typed = archetype.NewSpawner2[Bag, Health](w)
	m.healthy = archetype.NewQuery2[Health, Bag](w, archetype.Optional[Bag](), archetype.Without[Frozen]())
	m.all = archetype.NewQuery5[Position, Health, Odd, Bag, Frozen](w, archetype.Optional[Position](),
		archetype.Optional[Health](), archetype.Optional[Odd](), archetype.Optional[Bag](), archetype.Optional[Frozen]())
}

func drawValue(t *rapid.T, k int) int {
	if k == kindFrozen {
		return 0
	}
	return rapid.IntRange(0, 9999).Draw(t, "value")
}

// drawEntity favours recent handles, so that calls pile up on one entity.
func (m *machine) drawEntity(t *rapid.T) archetype.Entity {
	return m.known[len(m.known)-1-rapid.IntRange(0, len(m.known)-1).Draw(t, "age")]
}

func (m *machine) born(t *rapid.T, e archetype.Entity, r record) {
	if _, taken := m.final[e]; taken || e.IsZero() || !m.w.Alive(e) {
		t.Fatalf("spawn returned %v, which is in use or not alive", e)
	}
	m.final[e], m.queued[e] = r, true
	m.known = append(m.known, e)
	if m.visible != nil {
		m.visible[e] = emptyRecord
	}
}

func (m *machine) spawn(t *rapid.T) {
	r, values := emptyRecord, []any{}
	for _, k := range rapid.SliceOfDistinct(rapid.IntRange(0, kinds-1), rapid.ID).Draw(t, "kinds") {
		r[k] = drawValue(t, k)
		values = append(values, m.kinds[k].make(r[k]))
	}
	m.born(t, m.w.Spawn(values...), r)
}

// spawnCrowd lands on and around chunk boundaries.
func (m *machine) spawnCrowd(t *rapid.T) {
	if len(m.known) > 3*storage.ChunkRows {
		return
	}
	for i := range rapid.SampledFrom([]int{3, storage.ChunkRows - 1, storage.ChunkRows + 1}).Draw(t, "crowd") {
		r := emptyRecord
		r[kindBag], r[kindHealth] = i, i
		m.born(t, m.typed.Spawn(newBag(i), Health{int32(i)}), r)
	}
}

func (m *machine) despawn(t *rapid.T, e archetype.Entity) {
	_, alive := m.final[e]
	if got := m.w.Despawn(e); got != alive {
		t.Fatalf("Despawn(%v) = %v", e, got)
	}
	delete(m.final, e)
}

func (m *machine) set(t *rapid.T, e archetype.Entity, k, n int) {
	r, alive := m.final[e]
	if got := m.kinds[k].set(e, n); got != alive {
		t.Fatalf("Set(%v) of kind %d = %v", e, k, got)
	}
	if !alive {
		return
	}
	r[k] = n
	m.final[e] = r
	if m.visible != nil && !m.queued[e] && m.visible[e][k] != absent {
		m.visible[e] = r
	} else {
		m.queued[e] = true
	}
}

func (m *machine) remove(t *rapid.T, e archetype.Entity, k int) {
	r, alive := m.final[e]
	if got := m.kinds[k].remove(e); got != (alive && r[k] != absent) {
		t.Fatalf("Remove(%v) of kind %d = %v", e, k, got)
	}
	if alive {
		r[k] = absent
		m.final[e], m.queued[e] = r, true
	}
}

// change makes one random call, or the same call on a stretch of entities.
func (m *machine) change(t *rapid.T) {
	targets := []archetype.Entity{m.drawEntity(t)}
	if rapid.IntRange(0, 5).Draw(t, "bulk") == 5 {
		targets = m.known[rapid.IntRange(0, len(m.known)).Draw(t, "from"):]
	}
	k := rapid.IntRange(0, kinds-1).Draw(t, "kind")
	n := drawValue(t, k)
	switch call := rapid.SampledFrom([]string{"set", "remove", "despawn", "spawn", "crowd"}).Draw(t, "call"); call {
	case "spawn":
		m.spawn(t)
	case "crowd":
		m.spawnCrowd(t)
	default:
		for _, e := range targets {
			switch call {
			case "set":
				m.set(t, e, k, n)
			case "remove":
				m.remove(t, e, k)
			default:
				m.despawn(t, e)
			}
		}
	}
}

// loop makes random calls inside a loop, which must visit what was there when it began.
func (m *machine) loop(t *rapid.T) {
	m.visible, m.queued = maps.Clone(m.final), map[archetype.Entity]bool{}
	unvisited := maps.Clone(m.final)
	calls := rapid.IntRange(1, 12).Draw(t, "calls")
	leaveEarly := rapid.Bool().Draw(t, "break")
	for row := range m.all.Rows() {
		if _, ok := unvisited[row.Entity()]; !ok {
			t.Fatalf("the loop visited %v twice, or it is new", row.Entity())
		}
		delete(unvisited, row.Entity())
		for ; calls > 0 && (len(unvisited) == 0 || rapid.Bool().Draw(t, "here")); calls-- {
			m.change(t)
			m.checkLookUp(t, m.visible, m.drawEntity(t))
			if calls == 1 {
				runtime.GC() // while the queue holds the only references
				for range m.all.Rows() {
					break // an inner loop's end must apply nothing
				}
			}
		}
		if got := recordOf(row); got != m.visible[row.Entity()] {
			t.Fatalf("in the loop, %v has %v, want %v", row.Entity(), got, m.visible[row.Entity()])
		}
		if leaveEarly && calls == 0 {
			clear(unvisited)
			break
		}
	}
	if len(unvisited) > 0 {
		t.Fatalf("the loop missed %d entities", len(unvisited))
	}
	m.visible = nil
}

func recordOf(row archetype.Row5[Position, Health, Odd, Bag, Frozen]) record {
	r := emptyRecord
	position, health, odd, bag, frozen := row.Get()
	if position != nil {
		r[kindPosition] = int(position.X)
	}
	if health != nil {
		r[kindHealth] = int(health.Points)
	}
	if odd != nil {
		r[kindOdd] = int(odd[0]) | int(odd[4])<<8
	}
	if bag != nil {
		r[kindBag] = *bag.Pointer
	}
	if frozen != nil {
		r[kindFrozen] = 0
	}
	return r
}

func (m *machine) take(t *rapid.T) {
	if err := m.snapshot.Take(m.w); err != nil {
		t.Fatal(err)
	}
	m.saved, m.hash = maps.Clone(m.final), m.digest(t)
}

func (m *machine) restore(t *rapid.T) {
	if m.saved == nil {
		t.Skip("no snapshot yet")
	}
	if rapid.Bool().Draw(t, "fresh world") {
		m.moveTo(archetype.NewWorld())
	}
	if err := m.snapshot.Restore(m.w); err != nil {
		t.Fatal(err)
	}
	m.final = maps.Clone(m.saved)
	if got := m.digest(t); !slices.Equal(got, m.hash) {
		t.Fatalf("after a restore the hash is %v, want %v", got, m.hash)
	}
}

func (m *machine) digest(t *rapid.T) []archetype.Digest {
	digests, err := archetype.Hash(m.w)
	if err != nil {
		t.Fatal(err)
	}
	return digests
}

func (m *machine) checkLookUp(t *rapid.T, model map[archetype.Entity]record, e archetype.Entity) {
	want, alive := model[e]
	if !alive {
		want = emptyRecord
	}
	var got record
	for k := range got {
		got[k] = m.kinds[k].read(e)
	}
	if got != want || m.w.Alive(e) != alive {
		t.Fatalf("%v has %v and is alive: %v; want %v, %v", e, got, m.w.Alive(e), want, alive)
	}
}

func (m *machine) check(t *rapid.T) {
	if err := m.w.Validate(); err != nil {
		t.Fatal(err)
	}
	for _, e := range m.known {
		m.checkLookUp(t, m.final, e)
	}
	matches, sum := 0, 0
	for _, r := range m.final {
		if r[kindHealth] != absent && r[kindFrozen] == absent {
			matches++
			sum += r[kindHealth] + max(r[kindBag], 0)
		}
	}
	var byAll, byChunks int
	for health, bag := range m.healthy.All() {
		byAll += int(health.Points)
		if bag != nil {
			byAll += *bag.Pointer
		}
	}
	for chunk := range m.healthy.Chunks() {
		healths, bags := chunk.Columns()
		for i, e := range chunk.Entities() {
			byChunks += m.final[e][kindHealth]
			if bags != nil {
				byChunks += *bags[i].Pointer
			}
			if int(healths[i].Points) != m.final[e][kindHealth] {
				t.Fatalf("a chunk pairs %v with another's health", e)
			}
		}
	}
	if m.w.Len() != len(m.final) || m.healthy.Count() != matches || byAll != sum || byChunks != sum {
		t.Fatalf("Len %d, Count %d, sums %d and %d; want %d, %d and %d",
			m.w.Len(), m.healthy.Count(), byAll, byChunks, len(m.final), matches, sum)
	}
}

func TestWorldMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{final: map[archetype.Entity]record{}, queued: map[archetype.Entity]bool{}, known: []archetype.Entity{{}}}
		m.moveTo(archetype.NewWorld())
		t.Repeat(map[string]func(*rapid.T){
			"change":  m.change,
			"spawn":   m.spawn,
			"loop":    m.loop,
			"collect": func(*rapid.T) { runtime.GC() },
			"take":    m.take,
			"restore": m.restore,
			"":        m.check,
		})
	})
}
