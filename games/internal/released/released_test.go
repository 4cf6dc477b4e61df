package released

import (
	"testing"

	"github.com/colonnade-engine/colonnade/games/internal/released/testdata/0681409/pile"
)

func TestTheReleasedPileSettlesAsItDid(t *testing.T) { CheckGame(t, pile.Game()) }

func TestOnlyNewFieldsMayDifferFromTheRelease(t *testing.T) {
	const summary = `{"hash":"ab","result":{"players":[{"stash":1}]}}`
	for now, want := range map[string]bool{
		summary: true,
		`{"hash":"ab","new":1,"result":{"players":[{"stash":1,"new":2}]}}`: true,
		`{"hash":"ac","result":{"players":[{"stash":1}]}}`:                 false,
		`{"hash":"ab","result":{"players":[{"stash":2}]}}`:                 false,
		`{"hash":"ab","result":{"players":[]}}`:                            false,
		`{"hash":"ab"}`:                                                    false,
		``:                                                                 false,
	} {
		if agrees(now, summary) != want {
			t.Errorf("%s: want agreement to be %v", now, want)
		}
	}
	if agrees("ticks: 4\n", "ticks: 5\n") {
		t.Error("plain text that differs agrees")
	}
}
