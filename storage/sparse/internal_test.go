package sparse

import (
	"math"
	"strings"
	"testing"
)

type (
	left  struct{ N int }
	right struct{ P *int }
)

func TestAnExhaustedSlotIsRetired(t *testing.T) {
	for name, despawn := range map[string]func(*World, Entity){
		"singly":     func(w *World, e Entity) { w.Despawn(e) },
		"in a batch": func(w *World, _ Entity) { w.DespawnAll(NewQuery1[left](w)) },
		"among others": func(w *World, _ Entity) {
			NewSpawner1[left](w).SpawnMany(11, nil)
			w.DespawnAll(NewQuery1[left](w))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWorld()
			first := w.Spawn(left{1})
			w.Despawn(first)
			w.slots.all[first.index].generation = math.MaxUint32 - 1
			last := w.Spawn(left{2})
			if v, _ := Of[left](w).Value(last); last != (Entity{first.index, math.MaxUint32}) || v.N != 2 {
				t.Fatalf("the slot's last occupant is %v, with %v", last, v)
			}
			despawn(w, last)
			NewSpawner1[left](w).SpawnMany(100, func(_ int, entities []Entity, _ []left) {
				for _, e := range entities {
					if e.index == first.index {
						t.Errorf("%v reuses a retired slot", e)
					}
				}
			})
			for _, e := range []Entity{first, last, {}} {
				if h := Of[left](w); w.Alive(e) || h.Has(e) || h.Set(e, left{}) || h.Remove(e) || w.Despawn(e) {
					t.Errorf("%v is not dead", e)
				}
			}
			if err := w.Validate(); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestPagesAreMadeOnlyWhereNeeded(t *testing.T) {
	w := NewWorld()
	var last Entity
	NewSpawner1[left](w).SpawnMany(10*pageSize, func(_ int, entities []Entity, _ []left) { last = entities[len(entities)-1] })
	h := Of[right](w)
	h.Set(last, right{})
	for i, p := range h.set.pages {
		if made := p != &emptyPage; made != (i == 10) {
			t.Errorf("page %d is made: %v", i, made)
		}
	}
}

func TestTheSmallestSetDrives(t *testing.T) {
	w := NewWorld()
	q := NewQuery1[left](w, With[right]())
	l := Of[left](w)
	r := Of[right](w)
	drives := func(want *set) {
		t.Helper()
		cursor := q.core.begin()
		defer cursor.end()
		if cursor.source != want {
			t.Errorf("the cursor walks %v, want %v", cursor.source, want)
		}
	}
	w.Spawn(left{})
	drives(r.set)
	w.Spawn(right{})
	w.Spawn(right{})
	drives(l.set)
}

func TestValidateFindsDamage(t *testing.T) {
	for want, damage := range map[string]func(*World, *set){
		"slots are occupied":         func(w *World, _ *set) { w.len++ },
		"free list is broken":        func(w *World, _ *set) { w.slots.free = 1 },
		"missing from the free list": func(w *World, _ *set) { w.slots.free = 0 },
		"lacks the set's bit":        func(w *World, _ *set) { w.slots.all[1].link = 0 },
		"its entry is not":           func(_ *World, s *set) { s.pages[0][1].row++ },
		"3 entries for 2 rows":       func(_ *World, s *set) { s.pages[0][9].row = 0 },
		"unused row 5":               func(_ *World, s *set) { (*right)(s.at(5)).P = new(int) },
		"are not its members":        func(_ *World, s *set) { s.swap(0, 1) },
		"wrong side":                 func(_ *World, s *set) { s.owner.len-- },
		"queue is not empty":         func(w *World, s *set) { w.queue.additions(s).add(s.entities[0]) },
	} {
		w := NewWorld()
		NewGroup2[left, right](w)
		NewSpawner2[left, right](w).SpawnMany(2, nil)
		w.Despawn(w.Spawn())
		damage(w, Of[right](w).set)
		if err := w.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
