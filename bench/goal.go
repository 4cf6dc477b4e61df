package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A goal is a promise about Colonnade.
type goal struct {
	promise string
	judge   func(report) (verdict, evidence string)
}

const (
	holds  = "holds"
	missed = "MISSED"
	notRun = "not run"
)

func goals() []goal {
	return []goal{
		nearSlices("iterate", goalSize, 1.1),
		nearSlices("iterate", million, 1.1),
		beats("iterate", goalSize, 1.8, "Ark", named(arkName)),
		beatsPeers("iterate", goalSize, 1),
		nearSlices("iterate-fragmented", goalSize, 1.25),
		nearSlices("iterate-wide", goalSize, 2),
		beats("iterate-wide", goalSize, 1, "Ark", named(arkName)),
		beatsPeers("integrate", goalSize, 4),
		beatsPeers("integrate", million, 1.8),
		beatsPeers("random", goalSize, 2),
		beatsPeers("random-write", goalSize, 1.5),
		beatsPeers("spawn", goalSize, 2.5),
		beatsPeers("despawn", goalSize, 1.7),
		beatsPeers("add-remove", goalSize, 2),
		beatsPeers("add-remove-large", goalSize, 2),
		beatsPeers("spawn-batch", goalSize, 4),
		beatsPeers("despawn-batch", goalSize, 5),
		beatsPeers("add-remove-batch", goalSize, 20),
		beatsPeers("frame", goalSize, 2),
		beats("frame", goalSize, 1.5, "sparse sets", named(sparseName)),
		everywhere("At every size, no workload is over 10% slower than the fastest peer", keepsUp),
		everywhere("Nothing but spawn-new allocates once warm", allocatesNothing),
	}
}

func verdictOf(ok bool) string {
	if ok {
		return holds
	}
	return missed
}

func nearSlices(workload string, n int, limit float64) goal {
	promise := fmt.Sprintf("%s at %s is within %g× of plain slices", workload, commas(n), limit)
	return goal{promise, func(r report) (string, string) {
		speed, _, ok := r.find(workload, n).speed(named(slicesName))
		if !ok {
			return notRun, ""
		}
		return verdictOf(speed >= 1/limit), fmt.Sprintf("%.3f×", 1/speed)
	}}
}

func beatsPeers(workload string, n int, factor float64) goal {
	return beats(workload, n, factor, "every peer", comparison.fastestPeer)
}

func beats(workload string, n int, factor float64, whom string, against rival) goal {
	promise := fmt.Sprintf("%s at %s is %g× as fast as %s", workload, commas(n), factor, whom)
	if factor == 1 {
		promise = fmt.Sprintf("%s at %s is ahead of %s", workload, commas(n), whom)
	}
	return goal{promise, func(r report) (string, string) {
		speed, name, ok := r.find(workload, n).speed(against)
		if !ok {
			return notRun, ""
		}
		return verdictOf(speed >= factor), fmt.Sprintf("%.3f× %s", speed, name)
	}}
}

// everywhere is a goal for every workload at every size. It never holds when one was left out.
func everywhere(promise string, check func(comparison) (fault string, ran bool)) goal {
	return goal{promise, func(r report) (string, string) {
		var faults []string
		checked := 0
		for _, c := range r {
			fault, ran := check(c)
			if fault != "" {
				faults = append(faults, fmt.Sprintf("%s at %s (%s)", c.workload.name, commas(c.n), fault))
			}
			if ran && slices.Contains(sizes(), c.n) {
				checked++
			}
		}
		switch all := len(workloads()) * len(sizes()); {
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

func keepsUp(c comparison) (fault string, ran bool) {
	speed, name, ok := c.speed(comparison.fastestPeer)
	if ok && speed < 1/1.1 {
		fault = fmt.Sprintf("%.2f× %s", speed, name)
	}
	return fault, ok
}

func allocatesNothing(c comparison) (fault string, ran bool) {
	ours, ok := c.of(colonnadeName)
	if ours.Allocs > 0 && c.workload.name != spawnNewName {
		fault = fmt.Sprint(ours.Allocs)
	}
	return fault, ok
}

func goalTable(r report) table {
	var peers []string
	for _, result := range r[0].results {
		if result.peer {
			peers = append(peers, result.Impl)
		}
	}
	t := table{
		caption: "Targets. The peers in this run: " + cmp.Or(strings.Join(peers, ", "), "none") + ".",
		rows:    [][]string{{"Target", "Verdict", "Measured"}},
		prose:   true,
	}
	for _, g := range goals() {
		verdict, evidence := g.judge(r)
		t.rows = append(t.rows, []string{g.promise, verdict, evidence})
	}
	return t
}
