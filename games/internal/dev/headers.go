package dev

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// This file tells whether an edit can have changed what go list says. Most cannot, and so need not wait for it.

var embedDirective = regexp.MustCompile(`//go:embed.*`)

// headers holds, by path, all that go list reads of each Go file that has been edited.
type headers map[string]string

// update reads the files again. It reports whether any has another header than before, or none that is known.
func (h headers) update(files map[string]bool) (changed bool) {
	for file := range files {
		header := readHeader(file)
		if header == "" || header != h[file] {
			changed = true
		}
		h[file] = header
	}
	return changed
}

// readHeader returns a Go file up to the end of its imports, and its go:embed lines. For anything else it returns "".
func readHeader(file string) string {
	if filepath.Ext(file) != ".go" {
		return ""
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	source := string(content)
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	return source[:parsed.End()-parsed.FileStart] + strings.Join(embedDirective.FindAllString(source, -1), "\n")
}
