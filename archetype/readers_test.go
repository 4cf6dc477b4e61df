package archetype_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// manyReaders returns a world whose many abandoned readers, of two scopes, have each read a different part.
func manyReaders(t *testing.T) *archetype.World {
	w := newWorld(t)
	archetype.Register[Health](w, "Health")
	entities := spawnHealthy(w, 1500)
	health := archetype.Of[Health](w)
	scopes := []archetype.Scope{w, archetype.NewStage(w, "system", "system"), archetype.NewReadOnlyStage(w, "view")}
	terms := []archetype.Term{archetype.Changed[Health](), archetype.Added[Health]()}
	random := rand.New(rand.NewPCG(1, 1))
	for frame := range 200 {
		q := archetype.NewQuery1[Health](scopes[frame%3], archetype.Read[Health](), terms[frame%2])
		for range q.Chunks() {
			break
		}
		health.Set(entities[random.IntN(20)*70], Health{int32(frame)})
		if frame%16 == 0 {
			archetype.NewRemovals[Health](scopes[frame%3])
			health.Remove(entities[frame+1])
		}
		if frame%50 == 0 {
			must(t, new(archetype.Snapshot).Take(w))
		}
	}
	return w
}

// Readers' names and order are in stored hashes, so the sum is pinned.
func TestTheHashOfManyReadersIsPinned(t *testing.T) {
	digests, err := archetype.Hashes(manyReaders(t))
	must(t, err)
	equal(t, "the first digest", fmt.Sprint(digests[0]), "{Health 2325039038492773682}")
	equal(t, "the last name", digests[len(digests)-1].Name, "removals of github.com/colonnade-engine/colonnade/archetype_test.Health for world 5")
}

func TestManyReadersSurviveARestore(t *testing.T) {
	w := manyReaders(t)
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	restored := newWorld(t)
	must(t, snapshot.Restore(restored))
	want, _ := archetype.Hashes(w)
	got, _ := archetype.Hashes(restored)
	equal(t, "equal hashes", slices.Equal(got, want), true)
}

func TestARestoreRewindsAKeptReadOnlyQueryAmongAbandonedOnes(t *testing.T) {
	w := newWorld(t)
	spawnHealthy(w, 3)
	view := archetype.NewReadOnlyStage(w, "view")
	kept := archetype.NewQuery1[Health](view, archetype.Changed[Health]())
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	for range kept.Chunks() {
		break
	}
	for i := range 100 {
		archetype.NewQuery1[Health](view, archetype.Changed[Health]())
		if i%40 == 0 {
			runtime.GC()
		}
	}
	equal(t, "changes before the restore", kept.Count(), 0)
	must(t, snapshot.Restore(w))
	equal(t, "changes after it", kept.Count(), 3)
}

func TestObserversKeepTheirOrderWhileOthersComeAndGo(t *testing.T) {
	w := newWorld(t)
	random := rand.New(rand.NewPCG(1, 1))
	var live, called []int
	var stops []func()
	for id := range 500 {
		stops = append(stops, archetype.OnAdd(w, func(entity, Health) { called = append(called, id) }))
		live = append(live, id)
		for len(live) > 0 && random.IntN(2) == 0 {
			i := random.IntN(len(live))
			if id%3 == 0 {
				w.Defer(stops[live[i]])
			} else {
				stops[live[i]]()
			}
			live = slices.Delete(live, i, i+1)
		}
		if id%7 == 0 {
			called = called[:0]
			w.Spawn(Health{})
			equal(t, "the observers called", fmt.Sprint(called), fmt.Sprint(live))
		}
	}
}
