package main

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// This test is not parallel, because checked mode would count the allocations of other tests.
func TestEveryKeyAndStateIsCleanInCheckedMode(t *testing.T) {
	if testing.Short() {
		t.Skip("takes several seconds")
	}
	// Checked mode may look away for two seconds, and needs two more to point a system out.
	const stay = 4*second + 10
	g := presented(t, func(r *Rules) {
		r.Match.Countdown = 4.5
		r.Match.Time = 6
	})
	g.SetChecked(true)
	input.DevicesOf(g.App).Press(input.KeyW)
	g.await(Running)
	for _, key := range []input.Key{input.KeyF1, input.KeyF2, input.KeyF7, input.KeyF8, input.KeyF6, input.KeyF5, input.KeyF9, input.KeyF10, input.KeyF11, input.KeyP} {
		g.tap(key)
	}
	g.Step(stay)
	g.tap(input.Key1)
	g.await(Over)
	g.Step(stay)
	for _, key := range []input.Key{input.Key1, input.KeyP, input.KeyQ} {
		g.tap(key)
	}
	equal(t, "the state", g.state.Current(), Terminated)
	g.exit()
	equal(t, "closing", g.Close(), nil)
	equal(t, "warnings", fmt.Sprint(g.Warnings()), "[]")
}

func TestAFrameInWhichNothingChangesMakesNoGarbage(t *testing.T) {
	g := presented(t, watched)
	g.tap(input.KeyF2)
	frame := func(state GameState) {
		g.await(state)
		*g.stash(0), *g.pocket(0) = 123, 100 // strconv has strings ready for less
		equal(t, "allocations in "+state.String(), allocs.PerRun(20, func() {
			if err := g.Frame(0); err != nil {
				t.Fatal(err)
			}
		}), 0)
	}
	frame(Started)
	frame(Running)
	g.tap(input.KeyP)
	frame(Paused)
	g.tap(input.KeyP)
	g.bank(0, 250)
	frame(Over)
}
