package main

import (
	"fmt"
	"slices"
	"strings"
)

// A goal is a promise about Colonnade. It holds if it does in each of its workloads.
type goal struct {
	promise   string
	workloads []string
	check     func(comparison) (holds bool, evidence string)
}

func goals() []goal {
	return []goal{
		{"the range loop is within 1.1x of plain slices", []string{"iterate"}, costsAtMost(1.1)},
		{"the kernel is at least 4x as fast as the scalar loop", []string{"integrate"}, beatsSlicesBy(4)},
		{
			"iteration, typed spawn, despawn, add and remove do not allocate",
			[]string{"iterate", "iterate-chunks", "iterate-wide", "integrate", "spawn", "despawn", "add-remove"},
			allocatesNothing,
		},
	}
}

func costsAtMost(limit float64) func(comparison) (bool, string) {
	return func(c comparison) (bool, string) {
		ratio := c.of(colonnadeName).NsPerEntity / c.of(slicesName).NsPerEntity
		return ratio <= limit, fmt.Sprintf("%.3fx", ratio)
	}
}

func beatsSlicesBy(factor float64) func(comparison) (bool, string) {
	return func(c comparison) (bool, string) {
		ratio := c.of(slicesName).NsPerEntity / c.of(colonnadeName).NsPerEntity
		return ratio >= factor, fmt.Sprintf("%.3fx", ratio)
	}
}

func allocatesNothing(c comparison) (bool, string) {
	if r := c.of(colonnadeName); r.Allocs > 0 {
		return false, fmt.Sprintf("%d in %s", r.Allocs, r.Workload)
	}
	return true, ""
}

// judge never says that a goal holds when one of its workloads was left out.
func (g goal) judge(all []comparison) (verdict string, evidence []string) {
	missed, complete := false, true
	for _, name := range g.workloads {
		i := slices.IndexFunc(all, func(c comparison) bool { return c.workload.name == name })
		if i < 0 {
			complete = false
			continue
		}
		holds, note := g.check(all[i])
		missed = missed || !holds
		if note != "" {
			evidence = append(evidence, note)
		}
	}
	switch {
	case missed:
		return "MISSED", evidence
	case !complete:
		return "not run", evidence
	}
	return "holds", evidence
}

func verdicts(all []comparison) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Goals (set for %d entities), in this run:\n", defaultEntities)
	for _, g := range goals() {
		verdict, evidence := g.judge(all)
		fmt.Fprintf(&b, "  %-8s %s", verdict, g.promise)
		if len(evidence) > 0 {
			fmt.Fprintf(&b, " (%s)", strings.Join(evidence, ", "))
		}
		b.WriteString("\n")
	}
	return b.String()
}
