package archetype_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// The engine's tests go through each kind of clash. This one is for the race detector.
func TestTheBodiesOfAParallelLoopFindOneClash(t *testing.T) {
	type Worth struct{ Points int }
	w := archetype.NewWorld()
	w.SetWorkers(4)
	archetype.NewSpawner1[Worth](w).SpawnMany(20_000, nil)
	first := archetype.NewStage(w, "first", "first")
	second := archetype.NewStage(w, "second", "second")
	removing := archetype.Of[Worth](first)
	setting := archetype.Of[Worth](second)
	coins := archetype.NewQuery1[Worth](second)

	w.Defer(func() {
		removing.RemoveAll(coins)
		second.BeginCheck(false)
		coins.Parallel(func(chunk archetype.Chunk1[Worth]) {
			for _, e := range chunk.Entities() {
				setting.Set(e, Worth{1})
			}
		})
		if err := second.EndCheck(); err != nil {
			t.Error(err)
		}
	})

	clashes := second.Clashes()
	if len(clashes) != 1 || clashes[0].Call != "Set" || clashes[0].Earlier != first {
		t.Fatalf("clashes = %+v, want one Set after the first stage", clashes)
	}
	equal(t, "clashes when asked again", len(second.Clashes()), 0)
	equal(t, "coins that kept their value", coins.Count(), 0)
}
