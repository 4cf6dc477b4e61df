package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// text returns every table of the run, for a terminal. A run times each workload (a job, such as
// spawning) on each implementation (a way to store entities) at each size (a number of entities).
// A peer is an implementation that uses another ECS library.
func (r report) text() string {
	var tables []table
	for _, n := range r.contested().sizes() {
		tables = append(tables, timeTable(r, n))
	}
	if slices.Contains(r.workloads(), spawnNewName) {
		tables = append(tables, memoryTable(r))
	}
	if t, ok := speedTable(r, "the fastest peer", comparison.fastestPeer); ok {
		tables = append(tables, t)
	}
	if t, ok := speedTable(r, "sparse sets", named(sparseName)); ok {
		tables = append(tables, t)
	}
	if t, ok := baselineTable(r); ok {
		tables = append(tables, t)
	}

	var b strings.Builder
	b.WriteString(machine() + "\n")
	for _, t := range append(tables, targetTable(r)) {
		b.WriteString("\n" + t.text())
	}
	return b.String()
}

func workloadTable() table {
	t := table{caption: "The workloads:", rows: [][]string{{"Workload", "What"}}, prose: true}
	for _, w := range workloads() {
		t.rows = append(t.rows, []string{w.name, w.about})
	}
	return t
}

// timeTable gives each implementation's time in each workload that ran at n entities.
func timeTable(r report, n int) table {
	impls := r.impls()
	t := table{
		caption: fmt.Sprintf("Nanoseconds per entity, at %s entities.", commas(n)),
		rows:    [][]string{append([]string{"Workload"}, impls...)},
	}
	anySubstitute := false
	anyAbsent := false
	for _, c := range r.contested() {
		if c.n != n {
			continue
		}
		row := []string{c.workload.name}
		for _, impl := range impls {
			result, ran := c.of(impl)
			switch {
			case !ran:
				row = append(row, dash)
				anyAbsent = true
			case result.substitute:
				row = append(row, "†"+figure(result.NsPerEntity))
				anySubstitute = true
			default:
				row = append(row, figure(result.NsPerEntity))
			}
		}
		t.rows = append(t.rows, row)
	}
	if anySubstitute {
		t.caption += " † It has no such call, and runs its best substitute."
	}
	if anyAbsent {
		t.caption += " A dash means that it cannot do the job."
	}
	return t
}

// memoryTable gives each implementation's memory at each size. Only the workload spawn-new measures it.
func memoryTable(r report) table {
	t := table{
		caption: "Bytes per entity, of which the two components are 32. A world's fixed costs are included.",
		rows:    [][]string{append([]string{"Entities"}, r.impls()...)},
	}
	for _, n := range r.contested().sizes() {
		row := []string{commas(n)}
		for _, result := range r.find(spawnNewName, n).results {
			row = append(row, figure(result.bytes))
		}
		t.rows = append(t.rows, row)
	}
	return t
}

// speedTable gives Colonnade's speed against the implementation that against picks, in each workload
// that both ran, at each size. It reports false if there is no such workload.
func speedTable(r report, rivalName string, against rival) (table, bool) {
	t := table{
		caption: fmt.Sprintf("Colonnade's speed against %s, by number of entities. Above 1×, Colonnade is faster.", rivalName),
		prose:   true,
	}
	t.rows = rowsBySize(r, against, func(c comparison) string {
		speed, name, _ := c.speed(against)
		if name == sparseName {
			return figure(speed) + "×"
		}
		return figure(speed) + "× " + name // the fastest peer differs from cell to cell
	})
	return t, len(t.rows) > 1
}

// rowsBySize returns a heading with a column for each size, and a row for each workload that both
// Colonnade and its rival ran. cell gives the text for one workload at a size at which both ran.
func rowsBySize(r report, against rival, cell func(comparison) string) [][]string {
	r = r.with(against)
	sizes := r.sizes()
	heading := []string{"Workload"}
	for _, n := range sizes {
		heading = append(heading, commas(n))
	}

	rows := [][]string{heading}
	for _, workload := range r.workloads() {
		row := []string{workload}
		for _, n := range sizes {
			c := r.find(workload, n)
			if c.results == nil {
				row = append(row, dash)
			} else {
				row = append(row, cell(c))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// baselineTable gives Colonnade's time in each workload that has a baseline, beside its time in
// that baseline. It reports false if no baseline was run.
func baselineTable(r report) (table, bool) {
	t := table{
		caption: "Colonnade against its own baselines, in microseconds for the whole job. Below 1×, the workload is the faster.",
		rows:    [][]string{{"Workload", "Baseline", "Entities", "Time", "Baseline's time", "Ratio"}},
		prose:   true,
	}
	r = r.with(comparison.ownBaseline)
	for _, workload := range r.workloads() {
		for _, c := range r {
			if c.workload.name != workload {
				continue
			}
			ours, _ := c.of(colonnadeName)
			ratio := figure(ours.NsPerEntity/c.baseline.NsPerEntity) + "×"
			t.rows = append(t.rows, []string{workload, c.workload.baseline.name, commas(c.n), microseconds(ours), microseconds(*c.baseline), ratio})
		}
	}
	return t, len(t.rows) > 1
}

// microseconds prints the time that it takes to do the job once to all the entities.
func microseconds(r result) string { return figure(r.NsPerEntity * float64(r.N) / 1000) }

// machine describes the computer and the build. It includes the build tags, which change
// the code that is timed: tiny for Arche, purego for Colonnade's kernels.
func machine() string {
	processor := ""
	info, _ := os.ReadFile("/proc/cpuinfo") // other systems go without the name
	if match := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); match != nil {
		processor = string(match[1]) + ", "
	}

	tags := "none"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, s := range build.Settings {
			if s.Key == "-tags" {
				tags = s.Value
			}
		}
	}
	return fmt.Sprintf("%s%d cores, %s on %s/%s, build tags: %s.", processor, runtime.NumCPU(), runtime.Version(), runtime.GOOS, runtime.GOARCH, tags)
}
