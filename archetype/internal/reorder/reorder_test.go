package reorder

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// carryOut returns the original number of each row, after the plan has been carried out in place.
func carryOut(plan Plan, n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	for _, m := range plan.Shifts {
		copy(rows[m.To:][:m.Len], rows[m.From:])
	}
	for _, m := range plan.Strays {
		rows[m.To] = int(m.From)
	}
	return rows
}

func TestAPlanSortsStably(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []float64{0, math.Copysign(0, -1), math.NaN(), -math.NaN(), math.Inf(1), math.Inf(-1), 5e-324, -5e-324, math.MaxFloat64}
	draws := []func() float64{
		random.NormFloat64,
		func() float64 { return float64(random.IntN(7) - 3) },
		func() float64 { return odd[random.IntN(len(odd))] },
		func() float64 { return math.Float64frombits(random.Uint64()) },
	}
	var planner Planner
	for round := range 600 {
		draw := draws[round%len(draws)]
		keys := make([]float64, 1+random.IntN(1<<random.IntN(12)))
		for i := range keys {
			keys[i] = draw()
		}
		slices.Sort(keys)
		if round%5 == 0 {
			slices.Reverse(keys)
		}
		for range random.IntN(1 + len(keys)>>random.IntN(8)) {
			keys[random.IntN(len(keys))] = draw()
		}

		key := func(row int) float64 {
			if math.IsNaN(keys[row]) {
				return math.Inf(-1)
			}
			return keys[row]
		}
		want := carryOut(Plan{}, len(keys))
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(key(a), key(b)) })
		if got := carryOut(planner.Plan(slices.Clone(keys)), len(keys)); !slices.Equal(got, want) {
			t.Fatalf("the keys %v give the rows %v, want %v", keys, got, want)
		}
	}
}

func TestFewRowsOutOfPlaceNeedFewMoves(t *testing.T) {
	keys := make([]float64, 10_000)
	for i := range keys {
		keys[i] = float64(i / 3)
	}
	var planner Planner
	if plan := planner.Plan(keys); len(plan.Shifts)+len(plan.Strays) > 0 {
		t.Errorf("sorted rows need the moves %v", plan)
	}

	keys[10] = 1e9
	keys[9000] = -1
	if plan := planner.Plan(keys); len(plan.Strays) > 4 || len(plan.Shifts) > 5 {
		t.Errorf("two rows out of place need the moves %v", plan)
	}
}
