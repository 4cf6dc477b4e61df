// Package profiles is the launcher's feature behind -cpuprofile, -memprofile, -trace and -stats.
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

const statsUsage = "print the time and the rows of each system, and the cost of presenting, on standard error at exit"

// startStats implements -stats: it starts to measure, and prints the figures on standard error when the run ends.
func startStats(r *core.Run) {
	r.App.MeasureLoops()
	window := &measuredWindow{Window: r.Window}
	if r.Window != nil {
		r.Window = window
	}
	r.Defer(func() error {
		if !r.Refused() {
			printSystems(r)
			printFrames(r, window)
		}
		return nil
	})
}

// printFrames prints the cost of what the window has drawn, if anything.
func printFrames(r *core.Run, window *measuredWindow) {
	if window.shown.frames > 0 {
		r.Say("presenting, over %d frames", window.shown.frames)
		window.shown.write(r.Log)
	}
	if window.screenshots > 0 {
		r.Say("the screenshot: draw calls %d, %.2f ms with any compiling of shaders, uploading of images and reading back",
			window.screenshotCalls, milliseconds(window.screenshotTime))
	}
}

// printSystems prints the time that each system has taken, and the rows that it has visited.
func printSystems(r *core.Run) {
	schedule, err := r.App.Schedule()
	if err != nil {
		return // the app could not start, and the run reports why
	}
	r.Say("time by system, at tick %d", r.App.Ticks())
	writeStats(r.Log, schedule)
}

// writeStats sorts the systems by their time, and lists them.
func writeStats(w io.Writer, systems engine.Schedule) {
	slices.SortStableFunc(systems, func(a, b engine.SystemInfo) int { return cmp.Compare(costOf(b), costOf(a)) })
	var all time.Duration
	for _, system := range systems {
		all += costOf(system)
	}

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	const columns = "%6s %10s %8s %9s %9s %9s %9s %8s %8s\t%s\t%s\n"
	fmt.Fprintf(table, columns, "share", "total ms", "runs", "mean µs", "max µs", "flush µs", "rows", "ns/row", "stretch", "phase", "system")
	for _, system := range systems {
		fmt.Fprintf(table, columns,
			fmt.Sprintf("%.1f%%", 100*shareOf(system, all)),
			fmt.Sprintf("%.2f", 1e3*system.Total.Seconds()),
			fmt.Sprint(system.Runs),
			fmt.Sprintf("%.1f", 1e6*system.Total.Seconds()/float64(max(system.Runs, 1))),
			fmt.Sprintf("%.1f", 1e6*system.Longest.Seconds()),
			ratio(1e6*system.Flushing.Seconds(), system.Runs, 1),
			ratio(float64(system.Rows), system.Runs, 0),
			ratio(1e9*system.Total.Seconds(), system.Rows, 1),
			ratio(float64(system.Rows), system.Stretches, 1),
			system.Phase, system.Name)
	}
	_ = table.Flush() // a failure of standard error cannot be reported

	for _, system := range systems {
		if shareOf(system, all) >= notableShare && isFragmented(system) {
			fmt.Fprintf(w, "%s is fragmented: disabled rows, unchanged rows or small tables cut its loops into stretches of %s rows. "+
				"If it skips rows, SortBy can put them together.\n", system.Name, ratio(float64(system.Rows), system.Stretches, 1))
		}
	}
}

const (
	notableShare  = 0.05 // of all systems' time; a smaller share gets no advice
	shortStretch  = 8    // rows; below this, moving to the next stretch costs more than a light loop's body
	manyStretches = 100  // in one run of a system; fewer cost too little to matter
)

// costOf returns the time of a system's work and of its queued changes.
func costOf(system engine.SystemInfo) time.Duration { return system.Total + system.Flushing }

func shareOf(system engine.SystemInfo, all time.Duration) float64 {
	return costOf(system).Seconds() / max(all, 1).Seconds()
}

func isFragmented(system engine.SystemInfo) bool {
	return system.Rows < shortStretch*system.Stretches && system.Stretches >= manyStretches*system.Runs
}

// ratio formats a quotient with the given number of decimals, or gives a dash if there was nothing to measure.
func ratio(amount float64, count uint64, decimals int) string {
	if amount == 0 || count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f", decimals, amount/float64(count))
}
