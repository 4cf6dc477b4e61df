package archetype_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestManyLookUpsAgreeWithSingleOnes(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	spawnHealthy(w, 200*storage.ChunkRows) // too many for the cache
	entities := spawnHealthy(w, 2*storage.ChunkRows)
	for i := 0; i < len(entities); i += 5 {
		w.Despawn(entities[i])
		health.Remove(entities[i+1])
		health.Disable(entities[i+2])
	}
	entities = append(entities, entity{}, storage.Stranger(1), storage.Numbered(1<<20), entities[3])
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(entities), func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })

	for _, n := range []int{0, 1, 127, 128, 129, len(entities)} {
		var want, read, written []int
		for i, e := range entities[:n] {
			if health.Has(e) {
				want = append(want, i)
			}
		}
		for i, value := range archetype.ReadOf[Health](w).Values(entities[:n]) {
			equal(t, "the value", value, *health.Get(entities[i]))
			read = append(read, i)
		}
		for i, value := range health.GetMany(entities[:n]) {
			equal(t, "the pointer", value, health.Get(entities[i]))
			written = append(written, i)
		}
		if !slices.Equal(read, want) || !slices.Equal(written, want) {
			t.Fatalf("got %v and %v, want %v", read, written, want)
		}
	}
}

func TestManyLookUpsSeeWhatTheirBodyHasDone(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	entities := spawnHealthy(w, 200*storage.ChunkRows) // too many for the cache
	var seen []int32
	for i, value := range health.Values(entities) {
		seen = append(seen, value.Points)
		if len(seen) == 3 {
			break
		}
		w.Despawn(entities[i+1])
		health.Get(entities[i+2]).Points *= 10
		archetype.Of[Frozen](w).Set(entities[i+2], Frozen{}) // its row moves
	}
	equal(t, "the values", [3]int32(seen), [3]int32{0, 20, 40})
}

func TestOnlyTheVisitsOfGetManyAreChanges(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	entities := spawnHealthy(w, 5)
	changed := archetype.NewQuery1[Health](w, archetype.Read[Health](), archetype.Changed[Health]())
	entitiesOf(changed)
	for range health.Values(entities) {
		sink++
	}
	for i := range health.GetMany(entities[1:]) {
		if i == 1 {
			break
		}
	}
	same(t, "changed", entitiesOf(changed), entities[1:3]...)
}

func TestManyLookUpsKeepTheRulesOfSingleOnes(t *testing.T) {
	w := newWorld(t)
	health := archetype.Of[Health](w)
	entities := spawnHealthy(w, 1)
	mentions(t, panicOf(func() { archetype.Of[Parent](w).GetMany(entities)(nil) }), "a link cannot be written")

	stage := archetype.NewStage(w, "reader", "reader")
	trespass := func(call func()) (found *archetype.Trespass) {
		w.Defer(func() {
			stage.BeginCheck(false)
			err, _ := panicOf(call).(error)
			errors.As(err, &found)
			must(t, stage.EndCheck())
		})
		return found
	}
	read := func() { health.Values(entities)(func(int, Health) bool { return true }) }
	write := func() { health.GetMany(entities)(func(int, *Health) bool { return true }) }
	equal(t, "an undeclared read is refused", trespass(read) != nil, true)
	archetype.ReadOf[Health](stage)
	equal(t, "a declared read is refused", trespass(read) != nil, false)
	equal(t, "an undeclared write is refused", trespass(write).Write, true)
}
