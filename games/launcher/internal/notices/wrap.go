package notices

import (
	"sort"
	"strings"
)

// wrap breaks text into lines that fit: at spaces, or inside a word that is too long, such as a path.
func wrap(text string, fits func(line string) bool) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		rest := []rune(paragraph)
		for len(rest) > 0 {
			n := firstLineLength(rest, fits)
			lines = append(lines, strings.TrimSpace(string(rest[:n])))
			rest = []rune(strings.TrimSpace(string(rest[n:])))
		}
	}
	return strings.Join(lines, "\n")
}

// firstLineLength returns how many characters of text go on its first line. That is at least one.
func firstLineLength(text []rune, fits func(line string) bool) int {
	fitting := sort.Search(len(text), func(i int) bool { return !fits(string(text[:i+1])) })
	fitting = max(fitting, 1)
	if fitting == len(text) {
		return fitting
	}
	for space := fitting; space > 0; space-- {
		if text[space] == ' ' {
			return space
		}
	}
	return fitting
}
