package profiles

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// printStats implements -stats: it prints the time that each system has taken, on standard error.
func printStats(r *core.Run) {
	schedule, err := r.App.Schedule()
	if err != nil {
		return // the app could not start, and the run reports why
	}
	r.Say("time by system, at tick %d", r.App.Ticks())
	writeStats(r.Log, schedule)
}

// writeStats sorts the systems by their time, and lists them.
func writeStats(w io.Writer, systems engine.Schedule) {
	slices.SortStableFunc(systems, func(a, b engine.SystemInfo) int { return cmp.Compare(b.Total, a.Total) })
	var all time.Duration
	for _, system := range systems {
		all += system.Total
	}

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%6s %10s %9s %10s %10s\tphase\tsystem\n", "share", "total ms", "runs", "mean µs", "max µs")
	for _, system := range systems {
		total := system.Total.Seconds()
		percent := 100 * total / max(all, 1).Seconds()
		mean := total / float64(max(system.Runs, 1))
		fmt.Fprintf(table, "%5.1f%% %10.2f %9d %10.1f %10.1f\t%s\t%s\n",
			percent, 1e3*total, system.Runs, 1e6*mean, 1e6*system.Longest.Seconds(), system.Phase, system.Name)
	}
	_ = table.Flush() // a failure of standard error cannot be reported
}
