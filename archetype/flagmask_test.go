package archetype_test

import (
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func TestLoopsFindTheRunsBetweenDisabledRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 120 {
		w := newWorld(t)
		health := archetype.Of[Health](w)
		frozen := archetype.Of[Frozen](w)
		stage := archetype.NewStage(w, "system", "system")
		var tally archetype.Tally
		stage.SetTally(&tally)
		q := archetype.NewQuery2[Health, Velocity](stage, archetype.ReadOptional[Velocity](), archetype.Without[Frozen]())

		// Each of three flags hides rows in spells, whose mean length is from one row to several words.
		var want []entity
		var wantRuns []int
		var hides [3]bool
		spell := 1 << random.IntN(9)
		flags := 1 + round%len(hides)
		inRun := false
		for row := range 1 + random.IntN(5*storage.ChunkRows/2)>>(round%4*2) {
			if flag := random.IntN(spell * flags); flag < flags {
				hides[flag] = random.IntN(2) == 0
			}
			e := w.Spawn(Health{int32(row)}, Frozen{})
			if !hides[0] {
				frozen.Disable(e)
			}
			if hides[1] {
				health.Disable(e)
			}
			if hides[2] {
				w.Disable(e)
			}

			visible := hides == [3]bool{}
			if visible && (!inRun || row%storage.ChunkRows == 0) {
				wantRuns = append(wantRuns, 0)
			}
			if visible {
				want = append(want, e)
				wantRuns[len(wantRuns)-1]++
			}
			inRun = visible
		}

		var got []entity
		for row := range q.Rows() {
			h, v := row.Get()
			equal(t, "the row's health", h, health.Get(row.Entity()))
			equal(t, "the row's velocity", v, nil)
			got = append(got, row.Entity())
		}
		same(t, "the rows", got, want...)
		equal(t, "the tally", tally, archetype.Tally{Rows: uint64(len(want)), Stretches: uint64(len(wantRuns))})
		equal(t, "the count", q.Count(), len(want))
		for chunk := range q.Chunks() {
			same(t, "the run", chunk.Entities(), want[:wantRuns[0]]...)
			want = want[chunk.Len():]
			wantRuns = wantRuns[1:]
		}
		equal(t, "the runs left out", len(wantRuns), 0)
	}
}
