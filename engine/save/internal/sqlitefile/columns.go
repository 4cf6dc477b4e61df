package sqlitefile

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// token matches a quoted name or string, a comment, a word, or any other single character. A bracket or a comment
// that is never closed takes the rest of the text, or each of many would search all of it.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)"(?:[^"]|"")*"|'(?:[^']|'')*'|` + "`(?:[^`]|``)*`" + `|\[[^\]]*\]?|--[^\n]*|/\*.*?(?:\*/|$)|[\w$\x{80}-\x{10ffff}]+|\S`)
})

// constraints are the words that begin a table's constraints, which follow its columns.
var constraints = []string{"constraint", "primary", "unique", "check", "foreign"}

// columnsOf returns the names of the columns in a CREATE TABLE statement, in lower case. Each name is the first token of
// an item in the statement's outermost parentheses.
func columnsOf(create string) (names []string) {
	depth := 0
	itemBegins := false
	for _, t := range token().FindAllString(foldCase(create), -1) {
		switch {
		case strings.HasPrefix(t, "--") || strings.HasPrefix(t, "/*"):
		case t == "(":
			depth++
			itemBegins = depth == 1
		case t == ")":
			depth--
		case t == ",":
			itemBegins = depth == 1
		case itemBegins && slices.Contains(constraints, t):
			return names
		case itemBegins:
			names = append(names, unquote(t))
			itemBegins = false
		}
	}
	return names
}

func unquote(name string) string {
	if len(name) < 2 {
		return name
	}
	inner := name[1 : len(name)-1]
	switch mark := name[:1]; mark {
	case "[":
		return inner
	case `"`, "'", "`":
		return strings.ReplaceAll(inner, mark+mark, mark)
	}
	return name
}

// foldCase folds only ASCII, as SQLite does.
func foldCase(name string) string {
	folded := []byte(name)
	for i, b := range folded {
		if b >= 'A' && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
