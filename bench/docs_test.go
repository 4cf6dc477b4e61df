package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const samplePage = "Before.\n\n<!-- bench:memory -->\nOld figures.\n<!-- /bench:memory -->\n\nAfter.\n"

func docsWith(t *testing.T, page string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, pageName), []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOnlyMarkedTextIsRewritten(t *testing.T) {
	dir, r := docsWith(t, samplePage), madeUp(func(*result) {})
	want := strings.Replace(samplePage, "Old figures.\n", "\n"+memoryTable(r).markdown()+"\n", 1)
	for range 2 {
		if err := writeDocs(dir, r); err != nil {
			t.Fatal(err)
		}
		if got := read(t, dir, pageName); got != want || !strings.Contains(got, "|\n|---|--:|--:|--:|--:|--:|\n| 16 | 49.3 | 42.0 |") {
			t.Errorf("got:\n%s", got)
		}
	}
}

func TestTheManualShowsBothCharts(t *testing.T) {
	page := read(t, "..", "docs", pageName)
	dir := docsWith(t, page)
	if err := writeDocs(dir, madeUp(func(*result) {})); err != nil {
		t.Fatal(err)
	}
	for name, label := range map[string]string{"bench-sizes.svg": "32 MB", "bench-ratios.svg": "add-remove-batch"} {
		svg := read(t, dir, "images", name)
		if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || !strings.Contains(svg, ">"+label+"<") || strings.Contains(svg, "NaN") {
			t.Errorf("%s is malformed (%v), or lacks the label %q", name, err, label)
		}
		if !strings.Contains(page, "(images/"+name+")") {
			t.Errorf("the page does not show %s", name)
		}
	}
}

func TestOtherPagesAreCheckedAndRewritten(t *testing.T) {
	dir := docsWith(t, samplePage)
	missing := filepath.Join(dir, "missing.md")
	if status, _, stderr := runBench("-docs", dir, "-page", missing); status != 1 || !strings.Contains(stderr, missing) {
		t.Errorf("with a missing page: status %d, error %q", status, stderr)
	}

	other := filepath.Join(docsWith(t, "<!-- bench:summary --><!-- /bench:summary -->\n"), pageName)
	if err := writeDocs(dir, madeUp(func(*result) {}), other); err != nil {
		t.Fatal(err)
	}
	// Ark is the fastest peer of that run, but the summary must leave it out.
	page := read(t, other)
	if strings.Count(page, "| 80× slow | 80× slow |") != len(summaryRows) {
		t.Errorf("got:\n%s", page)
	}
}

func TestEverySectionIsOnAPageThatMakeBenchRewrites(t *testing.T) {
	others := []string{"README.md", "../README.md"}
	if !strings.Contains(read(t, "..", "Makefile"), "-docs ../docs -page "+strings.Join(others, " -page ")) {
		t.Errorf("make bench does not rewrite %q", others)
	}
	if err := checkDocs("../docs", others...); err != nil {
		t.Error(err)
	}

	all := ""
	for _, path := range pagePaths("../docs", others) {
		all += read(t, path)
	}
	for _, s := range sections() {
		if !strings.Contains(all, "<!-- bench:"+s.name+" -->") {
			t.Errorf("no page has the section %s", s.name)
		}
	}
}

func TestAFilteredRunLeavesTheDocs(t *testing.T) {
	for _, filter := range []string{"-n=16384", "-run=iterate", "-impl=colonnade"} {
		if o, err := parseFlags([]string{filter}, t.Output()); err != nil || o.full() {
			t.Errorf("%s: full run, or error %v", filter, err)
		}
	}
	dir := docsWith(t, samplePage)
	status, _, stderr := runBench("-docs", dir, "-n", "3", "-run", "^iterate$", "-time", "1ms")
	files, _ := os.ReadDir(dir)
	if status != 0 || !strings.Contains(stderr, "stays as it is") || len(files) != 1 || read(t, dir, pageName) != samplePage {
		t.Errorf("status %d, files %v: %s", status, files, stderr)
	}
}

func TestABadPageIsRefusedBeforeTiming(t *testing.T) {
	for dir, want := range map[string]string{
		t.TempDir():                                            pageName,
		docsWith(t, "No markers."):                             "needs markers",
		docsWith(t, samplePage+samplePage):                     "each with a different NAME",
		docsWith(t, samplePage+"<!-- bench:tims -->"):          "out of machine, workloads, times,",
		docsWith(t, "<!-- bench:times -->\nText.\n"):           "is not closed by <!-- /bench:times -->",
		docsWith(t, "<!-- bench:memory -->\nText."+samplePage): "is not closed by <!-- /bench:memory -->",
	} {
		if status, stdout, stderr := runBench("-docs", dir); status != 1 || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("status %d, error %q; want 1, %q", status, stderr, want)
		}
	}
}

func TestARunWithoutArkSaysSoAndKeepsItsTable(t *testing.T) {
	dir := docsWith(t, samplePage+"<!-- bench:machine --><!-- /bench:machine -->\n<!-- bench:ark --><!-- /bench:ark -->\n")
	const row, note = "| frame | 1.00 / 20.0 |", "Ark was not in this run"

	if err := writeDocs(dir, madeUp(func(*result) {})); err != nil {
		t.Fatal(err)
	}
	if page := read(t, dir, pageName); !strings.Contains(page, row) || strings.Contains(page, note) {
		t.Errorf("with Ark:\n%s", page)
	}

	err := writeDocs(dir, madeUp(func(r *result) {
		r.NsPerEntity *= 2
		if r.Impl == arkName {
			r.Impl = "other"
		}
	}))
	if page := read(t, dir, pageName); err != nil || !strings.Contains(page, row) || !strings.Contains(page, note) {
		t.Errorf("without Ark (%v):\n%s", err, page)
	}
}
