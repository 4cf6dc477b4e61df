package engine_test

import (
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i+1)
	}
	return numbers
}

func SendTick(s *engine.System) func() {
	out := engine.NewWriter[int](s)
	return func() { out.Send(int(s.Ticks())) }
}

// collecting reads the simulation's events on every nth tick.
func collecting(into *[]int, every uint64) func(*engine.System) func() {
	return func(s *engine.System) func() {
		in := engine.NewReader[int](s.Sim())
		return func() {
			if s.Ticks()%every == 0 {
				for n := range in.All() {
					*into = append(*into, n)
				}
			}
		}
	}
}

func TestEveryReaderSeesEveryEventOnce(t *testing.T) {
	app := engine.New(engine.Options{})
	var before, after, seldom, drawn []int
	app.Add(engine.PreUpdate, collecting(&before, 1))
	app.Add(engine.Update, SendTick)
	app.Add(engine.Update, collecting(&after, 1))
	app.Add(engine.PostUpdate, collecting(&seldom, 7))
	app.Add(engine.Draw, collecting(&drawn, 10))
	g := enginetest.New(t, app)
	g.Step(5)
	late := enginetest.Record[int](app.Sim())
	g.Step(15)
	equal(t, "an earlier system", before, upTo(19))
	equal(t, "a later system", after, upTo(20))
	equal(t, "a seldom reader", seldom, upTo(14))
	equal(t, "the presentation", drawn, upTo(20))
	equal(t, "a reader that came late", late(), upTo(20)[5:])
}

func TestAStartupReaderHoldsNoEventsBack(t *testing.T) {
	hashAfter := func(events int) engine.Hash {
		app := engine.New(engine.Options{})
		app.Add(engine.Startup, Review)
		must(t, app.Start())
		for range events {
			engine.NewWriter[Note](app.Sim()).Send(Note{})
		}
		must(t, app.Tick())
		hash, err := app.Hash()
		must(t, err)
		return hash
	}
	equal(t, "the state after two events", hashAfter(2), hashAfter(1))
}

func TestReadingCanPauseAndSend(t *testing.T) {
	w := engine.New(engine.Options{}).View()
	out := engine.NewWriter[int](w)
	in := engine.NewReader[int](w)
	out.Send(1)
	var got []int
	for range 2 {
		for n := range in.All() {
			got = append(got, n)
			out.Send(n + 1)
			if n%3 == 0 {
				break
			}
		}
	}
	equal(t, "events", got, upTo(6))
}

func TestMessagesCrossUpdateRatesOnceAndInOrder(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 100, SyncTest: true})
	sent := 0
	var echoed []int
	app.Add(engine.Draw, doing(func(s *engine.System) { sent++; s.Command(sent%2*63, "noise"); s.Command(1, sent) }))
	app.Add(engine.Update, func(s *engine.System) func() {
		numbers := engine.CommandsOf[int](s)
		echo := engine.NewWriter[int](s)
		return func() {
			for seat, n := range numbers.All() {
				echo.Send(n * seat)
			}
		}
	})
	app.Add(engine.Draw, collecting(&echoed, 1))
	for _, frame := range []time.Duration{app.Period() / 5, app.Period() * 5} {
		for range 23 {
			must(t, app.Frame(frame))
		}
	}
	equal(t, "numbers", echoed, upTo(sent-1))
}

func TestInputEdgesAreSeenOnce(t *testing.T) {
	const jump, run engine.Action = 0, 63
	app := engine.New(engine.Options{})
	var seen []engine.Input
	app.Add(engine.Update, doing(func(s *engine.System) {
		seen = append(seen, s.Input(2))
		equal(t, "a seat that was never fed", s.Input(9), engine.Input{})
	}))
	g := enginetest.New(t, app)
	g.Press(2, run)
	g.Tap(2, jump)
	must(t, g.Frame(g.Period()/2))
	must(t, g.Frame(3*g.Period()))
	g.Release(2, run)
	g.Step(1)

	running := engine.Actions(0).With(run)
	jumping := engine.Actions(0).With(jump)
	equal(t, "inputs", seen, []engine.Input{
		{Held: running, Pressed: running | jumping, Released: jumping},
		{Held: running},
		{Held: running},
		{Released: running},
	})
	equal(t, "Has", []bool{running.Has(run), running.Has(jump)}, []bool{true, false})
}
