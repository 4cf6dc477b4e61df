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
	for _, n := range r.sizes() {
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

// timeTable gives each implementation's time in each workload, at n entities.
func timeTable(r report, n int) table {
	t := table{
		caption: fmt.Sprintf("Nanoseconds per entity, at %s entities.", commas(n)),
		rows:    [][]string{append([]string{"Workload"}, r.impls()...)},
	}
	anySubstitute := false
	for _, name := range r.workloads() {
		row := []string{name}
		for _, result := range r.find(name, n).results {
			cell := figure(result.NsPerEntity)
			if result.substitute {
				cell = "†" + cell
				anySubstitute = true
			}
			row = append(row, cell)
		}
		t.rows = append(t.rows, row)
	}
	if anySubstitute {
		t.caption += " † It has no such call, and runs its best substitute."
	}
	return t
}

// memoryTable gives each implementation's memory at each size. Only the workload spawn-new measures it.
func memoryTable(r report) table {
	t := table{
		caption: "Bytes per entity, of which the two components are 32. A world's fixed costs are included.",
		rows:    [][]string{append([]string{"Entities"}, r.impls()...)},
	}
	for _, n := range r.sizes() {
		row := []string{commas(n)}
		for _, result := range r.find(spawnNewName, n).results {
			row = append(row, figure(result.bytes))
		}
		t.rows = append(t.rows, row)
	}
	return t
}

// speedTable gives Colonnade's speed against the implementation that against picks, in each workload
// at each size. It reports false if Colonnade or that rival was not run.
func speedTable(r report, rivalName string, against rival) (table, bool) {
	t := table{
		caption: fmt.Sprintf("Colonnade's speed against %s, by number of entities. Above 1×, Colonnade is faster.", rivalName),
		rows:    [][]string{{"Workload"}},
		prose:   true,
	}
	for _, n := range r.sizes() {
		t.rows[0] = append(t.rows[0], commas(n))
	}
	for _, workload := range r.workloads() {
		row := []string{workload}
		for _, n := range r.sizes() {
			speed, name, ok := r.find(workload, n).speed(against)
			if !ok {
				return t, false
			}
			cell := figure(speed) + "×"
			if name != sparseName { // the fastest peer differs from cell to cell
				cell += " " + name
			}
			row = append(row, cell)
		}
		t.rows = append(t.rows, row)
	}
	return t, true
}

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
