package source_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

func TestResolve(t *testing.T) {
	const from = "levels/deep/cave.tmx"
	for relative, want := range map[string]string{
		"":                           "",
		"./a.png":                    "levels/deep/a.png",
		`..\..\art\forêt noire\.png`: "art/forêt noire/.png",
		"../x/../..a%20.png":         "levels/..a%20.png",
		"../..":                      ".",
	} {
		if got, err := source.Resolve(from, relative); got != want || err != nil {
			t.Errorf("%q is %q, not %q: %v", relative, got, want, err)
		}
	}
	for relative, want := range map[string]string{
		"../../..":                  "leads out",
		`..\..\..\assets\a.png`:     "leads out",
		"/art/a.png":                "absolute",
		`C:\art\a.png`:              "absolute",
		`\\server\art\a.png`:        "absolute",
		"https://example.com/a.png": "absolute",
		"caf\xe9.png":               "UTF-8",
	} {
		if got, err := source.Resolve(from, relative); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %q: %v", relative, got, err)
		}
	}
}

func TestCellsAreCountedInWholeChunks(t *testing.T) {
	var b source.Budget
	if err := b.Take(source.Cells, mapfile.MaxCells-4*16*16); err != nil {
		t.Fatal(err)
	}
	if err := b.TakeCells(-1, -1, 2, 2); err != nil {
		t.Errorf("the last four chunks: %v", err)
	}
	if err := b.TakeCells(0, 0, 1, 1); !errors.Is(err, source.ErrLimit) {
		t.Errorf("one cell more: %v", err)
	}
	for _, area := range [][4]int{{0, 0, 1 << 32, 1 << 32}, {math.MaxInt, 0, 1, 1}, {0, math.MinInt, 1, 1}, {0, 0, -1, -1}} {
		if new(source.Budget).TakeCells(area[0], area[1], area[2], area[3]) == nil {
			t.Errorf("%v is accepted", area)
		}
	}
}

func TestOnlyTheFirstFaultsAreListed(t *testing.T) {
	var faults source.Faults
	for line := range 25 {
		faults.Addf(mapfile.Place{File: "a.tmx", Line: line, Within: "here"}, "bad")
	}
	text := faults.Err().Error()
	if !strings.HasPrefix(text, "a.tmx: here: bad\na.tmx:1: here: bad\n") || !strings.HasSuffix(text, ":19: here: bad\nand 5 more") {
		t.Error(text)
	}
}
