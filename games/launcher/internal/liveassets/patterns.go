package liveassets

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// This file reads go:embed directives, and applies the rules of package embed to them. go/build could list a package's
// patterns, but not by variable, and would add a Go parser to every game.

// patterns are those of all the directives above one variable.
type patterns []string

// directivesIn returns the patterns of each embedded variable in a folder's Go files.
func directivesIn(folder string) (variables []patterns) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has none
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || !entry.Type().IsRegular() {
			continue
		}
		source, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		var open patterns
		for line := range strings.Lines(string(source)) {
			line = strings.TrimSpace(line)
			if arguments, ok := strings.CutPrefix(line, "//go:embed"); ok {
				open = append(open, split(arguments)...)
			} else if open != nil && line != "" && !strings.HasPrefix(line, "//") {
				variables = append(variables, open)
				open = nil
			}
		}
	}
	return variables
}

// split returns a directive's arguments, each of which is a word or a Go string literal.
func split(arguments string) (list patterns) {
	for rest := strings.TrimSpace(arguments); rest != ""; {
		word := strings.Fields(rest)[0]
		pattern := word
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			word = quoted
			pattern, _ = strconv.Unquote(quoted)
		}
		list = append(list, pattern)
		rest = strings.TrimSpace(rest[len(word):])
	}
	return list
}

// embed reports whether a file or a folder of that path would be embedded.
func (p patterns) embed(name string) bool { return p.match(name, false) }

// leadThrough reports whether a file in the folder could be embedded.
func (p patterns) leadThrough(folder string) bool { return folder == "." || p.match(folder, true) }

func (p patterns) match(name string, orBelow bool) bool {
	elements := strings.Split(name, "/")
	for _, pattern := range p {
		pattern, all := strings.CutPrefix(pattern, "all:")
		wanted := strings.Split(pattern, "/")
		depth := min(len(wanted), len(elements))
		matches, _ := path.Match(strings.Join(wanted[:depth], "/"), strings.Join(elements[:depth], "/"))
		if matches && (orBelow || depth == len(wanted)) && (all || !slices.ContainsFunc(elements[depth:], hidden)) {
			return true
		}
	}
	return false
}

// hidden reports whether the go command skips a name inside a folder.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }
