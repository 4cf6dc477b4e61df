package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// pageName is the page of the manual that shows the charts. It lies in the folder that the flag -docs names.
const pageName = "performance.md"

// A section is the text of a Markdown page between <!-- bench:NAME --> and <!-- /bench:NAME -->.
type section struct {
	name string
	text func(report) string // an empty result leaves the section as it is
}

// sections lists every section that a page may have. Their text is made from the report of a full
// run: one with every workload, implementation and number of entities. A peer is another ECS library.
func sections() []section {
	// speeds makes a table of Colonnade's speed relative to the implementation that against picks.
	speeds := func(rivalName string, against rival) func(report) string {
		return func(r report) string {
			t, _ := speedTable(r, rivalName, against) // a full run has every rival
			return t.markdown()
		}
	}
	baselines := func(r report) string {
		t, _ := baselineTable(r) // a full run has every baseline
		return t.markdown()
	}
	return []section{
		{"machine", machineSection},
		{"workloads", func(report) string { return workloadTable().markdown() }},
		{"times", func(r report) string { return timeTable(r, targetSize).markdown() }}, // at 16,384 entities
		{"times-million", func(r report) string { return timeTable(r, million).markdown() }},
		{"summary", func(r report) string { return summaryTable(r).markdown() }},
		{"peers", speeds("the fastest peer", comparison.fastestPeer)},
		{"sparse", speeds("sparse sets", named(sparseName))},
		{"baselines", baselines},
		{"memory", func(r report) string { return memoryTable(r).markdown() }},
		{"targets", func(r report) string { return targetTable(r).markdown() }},
		{arkName, arkSection}, // Ark is a library that only some runs include
	}
}

// rewritePage returns the page at path with new text in its sections. A page may leave
// some sections out, but not all of them.
func rewritePage(path string, text func(section) string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}

	page := string(data)
	found := 0
	for _, s := range sections() {
		begin := "<!-- bench:" + s.name + " -->"
		end := "<!-- /bench:" + s.name + " -->"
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

	// More markers than sections found means that a name is unknown, or is used twice.
	markers := strings.Count(page, "<!-- bench:")
	if found == 0 || markers != found {
		var names []string
		for _, s := range sections() {
			names = append(names, s.name)
		}
		return "", fmt.Errorf("%s: needs markers <!-- bench:NAME -->, each with a different NAME out of %s", path, strings.Join(names, ", "))
	}
	return page, nil
}

// pagePaths returns the manual's page in dir, followed by the other pages.
func pagePaths(dir string, others []string) []string {
	return append([]string{filepath.Join(dir, pageName)}, others...)
}

// checkDocs finds a page that would stop writeDocs, before minutes are spent on timing.
func checkDocs(dir string, otherPages ...string) error {
	for _, path := range pagePaths(dir, otherPages) {
		if _, err := rewritePage(path, func(section) string { return "" }); err != nil {
			return err
		}
	}
	return nil
}

// writeDocs draws the charts into dir/images, and rewrites the sections of the manual's
// page and of the other pages. The report must be of a full run.
func writeDocs(dir string, r report, otherPages ...string) error {
	if err := writeCharts(filepath.Join(dir, "images"), r); err != nil {
		return err
	}
	for _, path := range pagePaths(dir, otherPages) {
		page, err := rewritePage(path, func(s section) string { return s.text(r) })
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func writeCharts(dir string, r report) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	charts := map[string]func(report) ([]byte, error){"bench-sizes.svg": sizeChart, "bench-ratios.svg": ratioChart}
	for name, draw := range charts {
		svg, err := draw(r.contested())
		if err != nil {
			return fmt.Errorf("drawing %s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), svg, 0o644); err != nil {
			return err
		}
	}
	return nil
}
