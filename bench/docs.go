package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const pageName = "performance.md"

// A section is the text of the page between <!-- bench:NAME --> and <!-- /bench:NAME -->.
// Given no text, it stays as it is.
type section struct {
	name string
	text func(report) string
}

func sections() []section {
	speeds := func(whom string, against rival) func(report) string {
		return func(r report) string {
			t, _ := speedTable(r, whom, against) // a full run has every rival
			return t.markdown()
		}
	}
	return []section{
		{"machine", machineSection},
		{"workloads", func(report) string { return workloadTable().markdown() }},
		{"times", func(r report) string { return timeTable(r, goalSize).markdown() }},
		{"times-million", func(r report) string { return timeTable(r, million).markdown() }},
		{"peers", speeds("the fastest peer", comparison.fastestPeer)},
		{"sparse", speeds("sparse sets", named(sparseName))},
		{"memory", func(r report) string { return memoryTable(r).markdown() }},
		{"targets", func(r report) string { return goalTable(r).markdown() }},
		{arkName, arkSection},
	}
}

func machineSection(r report) string {
	if slices.Contains(r.impls(), arkName) {
		return machine() + "\n"
	}
	return machine() + " Ark was not in this run.\n"
}

// arkSection keeps Ark's figures through runs that lack it, beside Colonnade's from the same run.
func arkSection(r report) string {
	if !slices.Contains(r.impls(), arkName) {
		return ""
	}
	t := table{
		caption: "Nanoseconds per entity, Colonnade / Ark, by number of entities. From the last run that had Ark: " + machine(),
		rows:    [][]string{{"Workload"}},
	}
	for _, n := range r.sizes() {
		t.rows[0] = append(t.rows[0], commas(n))
	}
	for _, workload := range r.workloads() {
		row := []string{workload}
		for _, n := range r.sizes() {
			ours, _ := r.find(workload, n).of(colonnadeName)
			theirs, _ := r.find(workload, n).of(arkName)
			row = append(row, figure(ours.NsPerEntity)+" / "+figure(theirs.NsPerEntity))
		}
		t.rows = append(t.rows, row)
	}
	return t.markdown()
}

// arkWarning says what a run of the given implementations takes from the page in dir, if anything.
func arkWarning(dir string, impls []implementation) string {
	page, _ := os.ReadFile(filepath.Join(dir, pageName)) // checkDocs reports the error
	if !strings.Contains(strings.ToLower(string(page)), "| "+arkName+" |") || slices.ContainsFunc(impls, func(i implementation) bool { return i.name == arkName }) {
		return ""
	}
	warning := "Ark is not in this module, so the new tables, charts and verdicts leave it out."
	if strings.Contains(string(page), "<!-- bench:"+arkName+" -->") {
		warning += " Its own table stays."
	}
	return warning + "\n"
}

// rewrite returns the page in dir with new text in its sections. A page may leave some
// out, but not all.
func rewrite(dir string, text func(section) string) (string, error) {
	path := filepath.Join(dir, pageName)
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	page, found := string(data), 0
	for _, s := range sections() {
		begin, end := "<!-- bench:"+s.name+" -->", "<!-- /bench:"+s.name+" -->"
		before, rest, ok := strings.Cut(page, begin)
		if !ok {
			continue
		}
		old, after, ok := strings.Cut(rest, end)
		if !ok || strings.Contains(old, "<!-- bench:") {
			return "", fmt.Errorf("%s: %s is not closed by %s", path, begin, end)
		}
		if fresh := text(s); fresh != "" {
			page = before + begin + "\n\n" + fresh + "\n" + end + after
		}
		found++
	}
	if marked := strings.Count(page, "<!-- bench:"); found == 0 || marked != found {
		var names []string
		for _, s := range sections() {
			names = append(names, s.name)
		}
		return "", fmt.Errorf("%s: needs markers <!-- bench:NAME -->, each with a different NAME out of %s", path, strings.Join(names, ", "))
	}
	return page, nil
}

// checkDocs finds what would stop writeDocs, before minutes are spent on timing.
func checkDocs(dir string) error {
	_, err := rewrite(dir, func(section) string { return "" })
	return err
}

// writeDocs needs a full run.
func writeDocs(dir string, r report) error {
	page, err := rewrite(dir, func(s section) string { return s.text(r) })
	if err != nil {
		return err
	}
	images := filepath.Join(dir, "images")
	if err := os.MkdirAll(images, 0o755); err != nil {
		return err
	}
	for name, draw := range map[string]func(report) ([]byte, error){"bench-sizes.svg": sizeChart, "bench-ratios.svg": ratioChart} {
		svg, err := draw(r)
		if err != nil {
			return fmt.Errorf("drawing %s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(images, name), svg, 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, pageName), []byte(page), 0o644)
}
