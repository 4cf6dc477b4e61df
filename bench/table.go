package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// dash fills the cell of a case that was not run.
const dash = "–"

// A table prints for a terminal or as Markdown. Its first row is the heading.
type table struct {
	caption string
	rows    [][]string
	prose   bool // align every column left; otherwise all but the first hold figures, and are aligned right
}

// text returns the table in padded columns, for a terminal.
func (t table) text() string {
	widths := make([]int, len(t.rows[0]))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}

	var b strings.Builder
	b.WriteString(t.caption + "\n")
	for _, row := range t.rows {
		line := ""
		for i, cell := range row {
			if i == 0 || t.prose {
				line += fmt.Sprintf("  %-*s", widths[i], cell)
			} else {
				line += fmt.Sprintf("  %*s", widths[i], cell)
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

func (t table) markdown() string {
	align := "--:|"
	if t.prose {
		align = "---|"
	}
	var b strings.Builder
	b.WriteString(t.caption + "\n\n")
	for i, row := range t.rows {
		b.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			b.WriteString("|---|" + strings.Repeat(align, len(row)-1) + "\n")
		}
	}
	return b.String()
}

// figure prints x to about three digits. Further digits would differ from run to run.
func figure(x float64) string {
	switch {
	case x < 0.005:
		return "<0.01"
	case x < 9.995:
		return fmt.Sprintf("%.2f", x)
	case x < 99.95:
		return fmt.Sprintf("%.1f", x)
	}
	return commas(int(x + 0.5))
}

// commas prints n with a comma between each three digits.
func commas(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", commas(n/1000), n%1000)
}
