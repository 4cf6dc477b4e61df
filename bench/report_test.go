package main

import (
	"strings"
	"testing"
)

// madeUp returns a comparison of every workload, in which plain slices take 1 ns,
// Colonnade 0.25 and the peers 8 and 2. Edit may change Colonnade's results.
func madeUp(edit func(*result)) []comparison {
	var all []comparison
	for _, w := range workloads() {
		ours := result{Workload: w.name, Impl: colonnadeName, NsPerEntity: 0.25}
		edit(&ours)
		all = append(all, comparison{w, []result{
			{Impl: slicesName, NsPerEntity: 1},
			ours,
			{Impl: "slow", NsPerEntity: 8, Allocs: 7, peer: true},
			{Impl: "quick", NsPerEntity: 2, peer: true},
		}})
	}
	return all
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

func TestTableRatios(t *testing.T) {
	got := table(madeUp(func(*result) {})[:1])
	want := `ns/entity cost speed allocs
		slices    1.00 1.00x 2.00x 0
		colonnade 0.25 0.25x 8.00x 0
		slow      8.00 8.00x 0.25x 7
		quick     2.00 2.00x 1.00x 0 fastest peer`
	if !strings.HasSuffix(squeeze(got), squeeze(want)) {
		t.Errorf("got:\n%s", got)
	}
}

func TestVerdicts(t *testing.T) {
	with := func(workload string, ns float64, allocs uint64) []comparison {
		return madeUp(func(r *result) {
			if r.Workload == workload {
				r.NsPerEntity, r.Allocs = ns, allocs
			}
		})
	}
	const loop, kernel, allocs = "the range loop is within 1.1x of plain slices",
		"the kernel is at least 4x as fast as the scalar loop",
		"iteration, typed spawn, despawn, add and remove do not allocate"
	for _, c := range []struct {
		all  []comparison
		want string
	}{
		{with("iterate", 1.1, 0), "holds " + loop + " (1.100x) holds " + kernel + " (4.000x) holds " + allocs},
		{with("iterate", 1.11, 0), "MISSED " + loop + " (1.110x)"},
		{with("integrate", 0.26, 0), "MISSED " + kernel + " (3.846x)"},
		{with("despawn", 1, 2), "MISSED " + allocs + " (2 in despawn)"},
		{with("iterate", 1, 0)[:1], "not run " + kernel + " not run " + allocs},
		{with("iterate", 1, 1)[:1], "MISSED " + allocs + " (1 in iterate)"},
	} {
		if got := verdicts(c.all); !strings.Contains(squeeze(got), c.want) {
			t.Errorf("no %q in:\n%s", c.want, got)
		}
	}
}
