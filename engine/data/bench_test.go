package data_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
)

// BenchmarkFiles has a level of few numbers and of many. Only reading it should depend on that.
func BenchmarkFiles(b *testing.B) {
	for _, numbers := range []int{10_000, 100_000, 1_000_000} {
		g := newGame(b, folderWith(b, "level.sum", strings.Repeat("12 7 ", numbers/2)), 0, engine.Options{})
		files := sums.FilesOf(g.Sim())
		version := files.Open("level.sum")
		var state engine.Snapshot
		for _, work := range []struct {
			name string
			do   func()
		}{
			{"Get", func() { files.Get(version) }},
			{"Open", func() { files.Open("level.sum") }},
			{"Tick", func() { _ = g.Tick() }},
			{"Snapshot", func() { _ = state.Take(g.App) }},
			{"Reload", func() { _ = data.Reload(g.App) }},
		} {
			b.Run(fmt.Sprintf("%s/%d", work.name, numbers), func(b *testing.B) {
				for b.Loop() {
					work.do()
				}
			})
		}
	}
}

// BenchmarkOpenFiles times a tick of a game that has opened many files.
func BenchmarkOpenFiles(b *testing.B) {
	for _, count := range []int{1, 100, 1000} {
		g := newGame(b, folderWith(b, "level.sum", "1"), 0, engine.Options{})
		for i := 1; i < count; i++ {
			sums.FilesOf(g.Sim()).Open(strconv.Itoa(i))
		}
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				_ = g.Tick()
			}
		})
	}
}
