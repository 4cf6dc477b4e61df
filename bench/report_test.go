package main

import (
	"strings"
	"testing"
)

// madeUp returns a full run in which Colonnade takes 1 ns, plain slices 2, sparse sets 3,
// a baseline 4, and the peers 80 and 20. Edit may change any result.
func madeUp(edit func(*result)) (r report) {
	for _, each := range fullSchedule() {
		w := each.workload
		results := []result{
			{Impl: colonnadeName, NsPerEntity: 1, bytes: 49.31},
			{Impl: slicesName, NsPerEntity: 2, bytes: 42},
			{Impl: sparseName, NsPerEntity: 3, bytes: 70},
			{Impl: "slow", NsPerEntity: 80, Allocs: 7, bytes: 1234.5, peer: true, substitute: w.name == "iterate-chunks"},
			{Impl: arkName, NsPerEntity: 20, bytes: 100, peer: true},
		}
		switch {
		case w.colonnadeOnly():
			results = results[:1]
		case !hasPeer(each):
			results = results[:2]
		}
		for i := range results {
			results[i].Workload = w.name
			results[i].N = each.n
			edit(&results[i])
		}

		c := comparison{workload: w, n: each.n, results: results}
		if w.baseline != nil {
			c.baseline = &result{Workload: w.name, N: each.n, Impl: baselineName, NsPerEntity: 4}
		}
		r = append(r, c)
	}
	return r
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

func TestTables(t *testing.T) {
	got := madeUp(func(r *result) {
		if r.Impl == "slow" && r.N == 16 {
			r.NsPerEntity = 0.5
		}
	}).text()
	for _, want := range []string{
		`at 1,024 entities. † It has no such call, and runs its best substitute. A dash means that it cannot do the job.
			Workload       colonnade slices sparse  slow  ark
			iterate             1.00   2.00   3.00  80.0 20.0
			iterate-chunks      1.00   2.00   3.00 †80.0 20.0`,
		"1,048,576 49.3 42.0 70.0 1,235 100",
		`Workload 16         1,024     16,384    1,048,576
		 iterate  0.50× slow 20.0× ark 20.0× ark 20.0× ark`,
		"frame 3.00× 3.00× 3.00× 3.00×",
	} {
		if !strings.Contains(squeeze(got), squeeze(want)) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestVerdicts(t *testing.T) {
	with := func(workload string, n int, ns float64, allocs uint64) report {
		return madeUp(func(r *result) {
			if r.Impl == colonnadeName && r.Workload == workload && r.N == n {
				r.NsPerEntity, r.Allocs = ns, allocs
			}
		})
	}
	if got := targetTable(with(spawnNewName, 16, 21, 9)).text(); strings.Count(got, holds) != len(targets()) {
		t.Errorf("not every target holds:\n%s", got)
	}
	noArk := madeUp(func(r *result) { r.Impl = strings.ReplaceAll(r.Impl, arkName, "quick") })
	for _, c := range []struct {
		report report
		want   string
	}{
		{with("iterate", million, 2.2, 0), "iterate at 1,048,576 is within 1.1× of plain slices holds 1.100×"},
		{with("iterate", million, 2.22, 0), "iterate at 1,048,576 is within 1.1× of plain slices MISSED 1.110×"},
		{with("integrate", targetSize, 5.1, 0), "integrate at 16,384 is 4× as fast as every peer MISSED 3.922× ark"},
		{with("frame", targetSize, 2.1, 0), "frame at 16,384 is 1.5× as fast as sparse sets MISSED 1.429× sparse"},
		{with("random", 1024, 23, 0), "than the fastest peer MISSED random at 1,024 (0.87× ark)"},
		{with("despawn", 16, 1, 2), "once warm MISSED despawn at 16 (2)"},
		{with("iterate", 16, 1, 1)[:1], "once warm MISSED iterate at 16 (1)"},
		{with("iterate", 16, 1, 0)[:1], "once warm not run holds in the 1 of "},
		{with("iterate", 16, 1, 0)[:1], "integrate at 16,384 is 4× as fast as every peer not run"},
		{noArk, "1.8× as fast as Ark not run iterate at 16,384 is ahead of every peer holds 20.000× quick"},
	} {
		if got := targetTable(c.report).text(); !strings.Contains(squeeze(got), c.want) {
			t.Errorf("no %q in:\n%s", c.want, got)
		}
	}
}

func TestWhatWasNotRunIsADash(t *testing.T) {
	r := madeUp(func(*result) {})
	got := r.text() + arkSection(r)
	for _, want := range []string{
		"A dash means that it cannot do the job.",
		"sort 1.00 2.00 – – –",
		"spawn-eight 20.0× ark 20.0× ark 20.0× ark –",
		"status-1 – 3.00× 3.00× 3.00×",
		"| status-1 | – | 1.00 / 20.0 |",
	} {
		if !strings.Contains(squeeze(got), want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "at 500 entities") {
		t.Errorf("a workload that only Colonnade runs has a table of times:\n%s", got)
	}
}

func TestBaselines(t *testing.T) {
	got := madeUp(func(r *result) {
		if r.Workload == "hash-shared" {
			r.NsPerEntity = 24
		}
	}).text()
	for _, want := range []string{
		"sort iterate 16,384 16.4 65.5 0.25×",
		"hash-shared one entity 500 12.0 2.00 6.00×",
		"hash-shared at 500 is within 5× of one entity MISSED 6.000×",
		"random-many at 1,048,576 is 2× as fast as one look-up at a time holds 4.000×",
	} {
		if !strings.Contains(squeeze(got), want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
