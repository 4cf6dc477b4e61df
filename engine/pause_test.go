package engine_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

const leap engine.Action = 0

// leaper is a game that counts the presses, releases and commands that reach its simulation.
type leaper struct {
	*engine.App
	t    *testing.T
	seen leapCounts
}

type leapCounts struct{ presses, releases, commands int }

func newLeaper(t *testing.T) *leaper {
	g := &leaper{App: engine.New(engine.Options{}), t: t}
	g.Add(engine.Update, doing(func(s *engine.System) {
		in := s.Input(0)
		if in.Pressed.Has(leap) {
			g.seen.presses++
		}
		if in.Released.Has(leap) {
			g.seen.releases++
		}
		g.seen.commands += len(in.Commands)
	}))
	return g
}

func (g *leaper) press()   { g.Feed(0, engine.Input{Held: engine.Actions(0).With(leap)}) }
func (g *leaper) release() { g.Feed(0, engine.Input{}) }

func (g *leaper) tap() {
	g.press()
	g.release()
}

func (g *leaper) framesAt(scale float64, count int) {
	g.SetTimeScale(scale)
	for range count {
		must(g.t, g.Frame(g.Period()))
	}
}

func TestWhatReachesTheSimulationAfterTimeWasStopped(t *testing.T) {
	for _, tc := range []struct {
		name       string
		heldBefore bool
		stopped    func(*leaper)
		want       leapCounts
	}{
		{"a tap", false, (*leaper).tap, leapCounts{}},
		{"a key that is still held", false, (*leaper).press, leapCounts{presses: 1}},
		{"a tap, then a key that is still held", false, func(g *leaper) { g.tap(); g.press() }, leapCounts{presses: 1}},
		{"a key that was let go", true, (*leaper).release, leapCounts{releases: 1}},
		{"a key that was let go and tapped", true, func(g *leaper) { g.release(); g.tap() }, leapCounts{releases: 1}},
		{"a key that was let go and held again", true, func(g *leaper) { g.release(); g.press() }, leapCounts{}},
		{"a slow tap", false, func(g *leaper) { g.press(); g.framesAt(0, 5); g.release() }, leapCounts{}},
		{"a menu's command", false, func(g *leaper) { g.Command(0, "restart") }, leapCounts{commands: 1}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			g := newLeaper(t)
			if tc.heldBefore {
				g.press()
			}
			g.framesAt(1, 2)
			g.seen = leapCounts{}
			g.framesAt(0, 2)
			tc.stopped(g)
			g.framesAt(0, 600)
			g.framesAt(1, 2)
			equal(t, "presses, releases and commands", g.seen, tc.want)
		})
	}
}

func TestASingleStepTakesATapMadeWhileTimeWasStopped(t *testing.T) {
	g := newLeaper(t)
	g.tap()
	g.framesAt(0, 600)
	for range 2 {
		g.SingleStep()
		g.framesAt(0, 1)
		equal(t, "after a step", g.seen, leapCounts{presses: 1, releases: 1})
	}

	var snapshot engine.Snapshot
	must(t, snapshot.Take(g.App))
	g.tap()
	g.framesAt(0, 1)
	must(t, snapshot.Restore(g.App))
	g.SingleStep()
	g.framesAt(0, 1)
	equal(t, "after a restore and a step", g.seen, leapCounts{presses: 1, releases: 1})
}

func TestATapInSlowMotionWaitsForTheNextTick(t *testing.T) {
	g := newLeaper(t)
	g.tap()
	g.framesAt(0.01, 101)
	equal(t, "a hundred frames later", g.seen, leapCounts{presses: 1, releases: 1})
}

func TestTheTapThatStartsTimeAgainActs(t *testing.T) {
	for _, phase := range []engine.Phase{engine.Sample, engine.Draw} {
		g := newLeaper(t)
		start := false
		g.Add(phase, doing(func(s *engine.System) {
			if start {
				start = false
				g.tap()
				s.SetTimeScale(1)
			}
		}))
		g.framesAt(0, 5)
		start = true
		g.framesAt(0, 3)
		equal(t, "after a tap in "+phase.String(), g.seen, leapCounts{presses: 1, releases: 1})
	}
}

// The inspector pauses so: it sets the scale to 0 for each frame, and puts the game's own back after it.
func TestATapIsForgottenIfOnlyTheFramesRunAtScaleZero(t *testing.T) {
	g := newLeaper(t)
	g.tap()
	for range 3 {
		g.framesAt(0, 1)
		g.SetTimeScale(1)
	}
	must(t, g.Tick())
	equal(t, "after the pause", g.seen, leapCounts{})
}
