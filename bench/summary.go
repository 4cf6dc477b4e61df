package main

import (
	"fmt"
	"slices"
)

// summaryRows lists the workloads that the README shows, each with its job in a user's words.
var summaryRows = []struct{ job, workload string }{
	{"A `range` loop over two components", "iterate"},
	{"Movement, with the vector kernel", "integrate"},
	{"A look-up by entity ID", "random"},
	{"Many look-ups, each with some arithmetic", "random-many"},
	{"Spawn", "spawn"},
	{"Spawn with ten components", "spawn-wide"},
	{"Despawn", "despawn"},
	{"Add and remove a component", "add-remove"},
	{"The same, queued in a system", "add-remove-queued"},
	{"Spawn in a batch", "spawn-batch"},
	{"Despawn in a batch", "despawn-batch"},
	{"Add and remove in a batch", "add-remove-batch"},
	{"A frame of movement and changes", "frame"},
}

// summaryTable is the comparison that the README shows, at 16,384 entities and at about a million.
// The report must be of a full run: one with every workload, library and number of entities.
func summaryTable(r report) table {
	t := table{
		caption: "Colonnade's speed against the fastest of the libraries in `bench`, on one core. Above 1×, Colonnade is faster.",
		rows:    [][]string{{"Job", "Workload", commas(targetSize) + " entities", commas(million) + " entities"}},
		prose:   true,
	}
	for _, summary := range summaryRows {
		row := []string{summary.job, summary.workload}
		for _, n := range []int{targetSize, million} {
			speed, name, _ := r.find(summary.workload, n).speed(fastestPeerInModule)
			row = append(row, roughRatio(speed)+" "+name)
		}
		t.rows = append(t.rows, row)
	}
	return t
}

// fastestPeerInModule returns the result of the fastest other ECS library, apart from Ark. This
// module does not depend on Ark, and make bench must always be able to reproduce the summary.
func fastestPeerInModule(c comparison) (result, bool) {
	c.results = slices.DeleteFunc(slices.Clone(c.results), func(r result) bool { return r.Impl == arkName })
	return c.fastestPeer()
}

// roughRatio prints two digits, since a ratio repeats only to about 10% from run to run.
func roughRatio(ratio float64) string {
	switch {
	case ratio < 0.995:
		return fmt.Sprintf("%.2f×", ratio)
	case ratio < 9.95:
		return fmt.Sprintf("%.1f×", ratio)
	}
	return fmt.Sprintf("%.0f×", ratio)
}
