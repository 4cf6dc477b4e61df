package team

import (
	"fmt"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

// tally counts how often each piece is done. It has no locks, so the race detector checks the order of the rounds.
type tally struct {
	first, second []int
	byWorker      []int
	before        int // the pieces that were done before Between
	panicAt       int
}

func (w *tally) First(worker, piece int) {
	if piece == w.panicAt {
		panic("a bad piece")
	}
	w.first[piece]++
	w.byWorker[worker]++
}

func (w *tally) Between() int {
	for _, n := range w.first {
		w.before += n
	}
	return len(w.second)
}

func (w *tally) Second(worker, piece int) {
	w.second[piece] += w.before
	w.byWorker[worker]++
}

func TestEveryPieceIsDoneOnceAndInItsRound(t *testing.T) {
	world := archetype.NewWorld()
	team := New(archetype.WorkersOf(world))
	const items = 1 << 20
	for round := range 300 {
		world.SetWorkers(1 + round%5)
		pieces := 1 + round%23
		work := &tally{first: make([]int, pieces), second: make([]int, round%17), byWorker: make([]int, team.Size(items)), panicAt: -1}
		team.Run(work, pieces, items)
		for _, n := range work.first {
			if n != 1 {
				t.Fatalf("round %d: %+v", round, work)
			}
		}
		for _, n := range work.second {
			if n != pieces {
				t.Fatalf("round %d: %+v", round, work)
			}
		}
	}
}

func TestAPanicLeavesNoWorkerWaiting(t *testing.T) {
	world := archetype.NewWorld()
	world.SetWorkers(3)
	team := New(archetype.WorkersOf(world))
	for piece := range 50 {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "a bad piece") {
					t.Errorf("piece %d: got %q", piece, got)
				}
			}()
			team.Run(&tally{first: make([]int, 50), byWorker: make([]int, 3), panicAt: piece}, 50, 1<<20)
		}()
	}
}
