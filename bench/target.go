package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A target is a speed that Colonnade aims for, and the test of whether a run met it.
type target struct {
	claim string
	judge func(report) (verdict, evidence string)
}

// The verdicts.
const (
	holds  = "holds"
	missed = "MISSED"
	notRun = "not run"
)

// targets lists the targets. Most take the name of a workload, a number of entities (targetSize
// is 16,384) and a ratio of speeds. A peer is another ECS library, and Ark is one that only some
// runs include. A baseline is a simpler job that Colonnade runs in turns with the workload.
func targets() []target {
	return []target{
		nearSlices("iterate", targetSize, 1.1),
		nearSlices("iterate", million, 1.1),
		nearSlices("iterate-chunks", million, 1.1),
		nearSlices("iterate-four", million, 1.1),
		nearSlices("iterate-wide", million, 1.1),
		nearSlices("iterate-fragmented", million, 1.1),
		nearSlices("iterate-crowded", million, 1.1),
		nearSlices("iterate-churned", million, 1.1),
		beats("iterate", targetSize, 1.8, "Ark", named(arkName)),
		beatsPeers("iterate", targetSize, 1),
		nearSlices("iterate-fragmented", targetSize, 1.25),
		nearSlices("iterate-wide", targetSize, 2),
		beats("iterate-wide", targetSize, 1, "Ark", named(arkName)),
		beatsPeers("integrate", targetSize, 4),
		beatsPeers("integrate", million, 1.8),
		beatsPeers("random", targetSize, 2),
		beatsPeers("random-write", targetSize, 1.5),
		beatsPeers("random-many", million, 2),
		beats("random-many", million, 2, "one look-up at a time", comparison.ownBaseline),
		beatsPeers("spawn", targetSize, 2.5),
		nearBaseline("spawn-boxed", targetSize, 3, "spawn-eight"),
		beatsPeers("spawn-wide", targetSize, 2),
		beats("spawn-wide", targetSize, 2, "Ark", named(arkName)),
		beatsPeers("despawn", targetSize, 1.7),
		beatsPeers("add-remove", targetSize, 2),
		beatsPeers("add-remove-large", targetSize, 2),
		beatsPeers("add-remove-queued", targetSize, 2),
		beatsPeers("add-remove-large-queued", targetSize, 4),
		beats("status-1", targetSize, 1, "sparse sets", named(sparseName)),
		beats("status-10", targetSize, 1, "sparse sets", named(sparseName)),
		beats("status-50", targetSize, 1, "sparse sets", named(sparseName)),
		beatsPeers("spawn-batch", targetSize, 4),
		beatsPeers("despawn-batch", targetSize, 5),
		beatsPeers("add-remove-batch", targetSize, 20),
		beatsPeers("frame", targetSize, 2),
		beats("frame", targetSize, 1.5, "sparse sets", named(sparseName)),
		nearBaseline("sort", targetSize, 10, "iterate"),
		nearBaseline("sort", million, 10, "iterate"),
		nearBaseline("batch-then-call", targetSize, 3, "the batch alone"),
		nearBaseline("batch-then-call", million, 3, "the batch alone"),
		nearBaseline("batch-then-other", targetSize, 3, "the batch alone"),
		nearBaseline("batch-then-other", million, 3, "the batch alone"),
		nearBaseline("hash-shared", sharers, 5, "one entity"),
		nearBaseline("hash-shared-edited", sharers, 5, "one entity"),
		everywhere("At every size, no workload is over 10% slower than the fastest peer", hasPeer, keepsUp),
		everywhere("Nothing but spawn-new and the hashes allocates once warm", needsNoMemory, allocatesNothing),
	}
}

func verdictOf(ok bool) string {
	if ok {
		return holds
	}
	return missed
}

// nearSlices is the target of taking at most limit times as long as plain Go slices with no ECS.
func nearSlices(workload string, n int, limit float64) target {
	return near(workload, n, limit, "plain slices", named(slicesName))
}

// nearBaseline is the target of taking at most limit times as long as in the workload's baseline.
func nearBaseline(workload string, n int, limit float64, baseline string) target {
	return near(workload, n, limit, baseline, comparison.ownBaseline)
}

// near is the target of taking at most limit times as long as the result that against picks.
func near(workload string, n int, limit float64, rivalName string, against rival) target {
	claim := fmt.Sprintf("%s at %s is within %g× of %s", workload, commas(n), limit, rivalName)
	return target{claim: claim, judge: func(r report) (string, string) {
		speed, _, ok := r.find(workload, n).speed(against)
		if !ok {
			return notRun, ""
		}
		return verdictOf(speed >= 1/limit), fmt.Sprintf("%.3f×", 1/speed)
	}}
}

// beatsPeers is the target of being factor times as fast as the fastest peer.
func beatsPeers(workload string, n int, factor float64) target {
	return beats(workload, n, factor, "every peer", comparison.fastestPeer)
}

// beats is the target of being factor times as fast as the implementation that against picks.
func beats(workload string, n int, factor float64, rivalName string, against rival) target {
	claim := fmt.Sprintf("%s at %s is %g× as fast as %s", workload, commas(n), factor, rivalName)
	if factor == 1 {
		claim = fmt.Sprintf("%s at %s is ahead of %s", workload, commas(n), rivalName)
	}
	return target{claim: claim, judge: func(r report) (string, string) {
		speed, name, ok := r.find(workload, n).speed(against)
		if !ok {
			return notRun, ""
		}
		return verdictOf(speed >= factor), fmt.Sprintf("%.3f× %s", speed, name)
	}}
}

// everywhere is the target that check finds no fault in any workload at any size. A run that leaves
// out a case to which the target applies can miss the target, but cannot meet it. check is given the results
// of one workload at one size, and reports in ran whether they include the implementations that it needs.
func everywhere(claim string, applies func(benchCase) bool, check func(comparison) (fault string, ran bool)) target {
	return target{claim: claim, judge: func(r report) (string, string) {
		var faults []string
		for _, c := range r {
			fault, _ := check(c)
			if fault != "" {
				faults = append(faults, fmt.Sprintf("%s at %s (%s)", c.workload.name, commas(c.n), fault))
			}
		}

		all := 0
		checked := 0
		for _, each := range fullSchedule() {
			if !applies(each) {
				continue
			}
			all++
			_, ran := check(r.find(each.workload.name, each.n))
			if ran {
				checked++
			}
		}

		switch {
		case len(faults) > 0:
			return missed, strings.Join(faults, ", ")
		case checked == 0:
			return notRun, ""
		case checked < all:
			return notRun, fmt.Sprintf("holds in the %d of %d cases that ran", checked, all)
		}
		return holds, ""
	}}
}

func hasPeer(c benchCase) bool {
	return slices.ContainsFunc(c.impls, func(impl implementation) bool { return impl.peer })
}

func needsNoMemory(c benchCase) bool { return !c.workload.allocates }

// keepsUp finds fault if Colonnade is over 10% slower than the fastest peer.
func keepsUp(c comparison) (fault string, ran bool) {
	speed, name, ok := c.speed(comparison.fastestPeer)
	if ok && speed < 1/1.1 {
		fault = fmt.Sprintf("%.2f× %s", speed, name)
	}
	return fault, ok
}

// allocatesNothing finds fault if Colonnade allocates, unless the job has to.
func allocatesNothing(c comparison) (fault string, ran bool) {
	ours, ok := c.of(colonnadeName)
	if ours.Allocs > 0 && !c.workload.allocates {
		fault = fmt.Sprint(ours.Allocs)
	}
	return fault, ok
}

// targetTable gives the verdict on each target.
func targetTable(r report) table {
	t := table{
		caption: "Targets. The peers in this run: " + cmp.Or(strings.Join(r.peers(), ", "), "none") + ".",
		rows:    [][]string{{"Target", "Verdict", "Measured"}},
		prose:   true,
	}
	for _, each := range targets() {
		verdict, evidence := each.judge(r)
		t.rows = append(t.rows, []string{each.claim, verdict, evidence})
	}
	return t
}
