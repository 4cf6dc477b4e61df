package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	wholeProgram = regexp.MustCompile("(?s)```go\n(package main\n.*?)```")
	output       = regexp.MustCompile(`// prints (.*\n)`)
	link         = regexp.MustCompile(`\]\(([^):#]+\.(?:md|go|png|svg|txt))[#)]`)
	headingLink  = regexp.MustCompile(`\]\(([^):#]+\.md)?#([^)]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchors = regexp.MustCompile(`\]\([^)]*\)|[^\pL\pN _-]`)
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("*.md")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, path := range append(paths, "../README.md", "../bench/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func TestProgramsPrintWhatTheirCommentsSay(t *testing.T) {
	programs := 0
	for path, text := range pages(t) {
		for _, match := range wholeProgram.FindAllStringSubmatch(text, -1) {
			programs++
			file := filepath.Join(t.TempDir(), "main.go")
			if err := os.WriteFile(file, []byte(match[1]), 0o600); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(match[1], "launcher.Play(") { // it would open a window, and prints only a summary
				goCommand(t, "0", "run", file, "-headless", "-ticks", "60")
				continue
			}
			want := ""
			for _, line := range output.FindAllStringSubmatch(match[1], -1) {
				want += line[1]
			}
			if got := goCommand(t, "0", "run", file); got != want {
				t.Errorf("a program in %s printed %q, want %q", path, got, want)
			}
		}
	}
	if programs == 0 {
		t.Error("found no programs")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

// anchorsOf returns the names by which a hyperlink reaches a page's headings, as GitHub makes them.
func anchorsOf(text string) map[string]bool {
	anchors := map[string]bool{}
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors[strings.ReplaceAll(words, " ", "-")] = true
	}
	return anchors
}

func TestLinksToHeadingsFindThem(t *testing.T) {
	for path, text := range pages(t) {
		for _, match := range headingLink.FindAllStringSubmatch(text, -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			page, err := os.ReadFile(target)
			if err != nil || !anchorsOf(string(page))[match[2]] {
				t.Errorf("%s: %s has no heading #%s", path, target, match[2])
			}
		}
	}
}
