package engine_test

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func retimedInto(t *testing.T, app *engine.App, data []byte) {
	t.Helper()
	var snapshot engine.Snapshot
	losses, err := snapshot.DecodeRetimed(app, data)
	must(t, err)
	lostOnly(t, losses)
	must(t, snapshot.Restore(app))
}

func TestRetimingKeepsTheSecondsOfEveryTimer(t *testing.T) {
	type (
		Cooldown engine.Timer
		Bomb     struct {
			engine.Timer
			Reload Cooldown
			Spares map[string]*engine.Timer
			Frames int
		}
	)
	old := engine.New(engine.Options{TickRate: 60})
	archetype.Of[Bomb](old.Sim())
	shared := &engine.Timer{Length: 6, Elapsed: 6}
	e := old.Sim().Spawn(Bomb{
		Timer:  engine.Timer{Length: 60, Elapsed: 15},
		Reload: Cooldown{Length: 30, Elapsed: 1, Repeat: true},
		Spares: map[string]*engine.Timer{"a": shared, "b": shared},
		Frames: 9,
	})
	app := engine.New(engine.Options{TickRate: 120})
	bombs := archetype.Of[Bomb](app.Sim())

	var snapshot engine.Snapshot
	_, err := snapshot.Decode(app, encoded(t, old))
	must(t, err)
	mentions(t, snapshot.Restore(app), "60 ticks a second, and this app 120", "DecodeRetimed")

	retimedInto(t, app, encoded(t, old))
	doubled := &engine.Timer{Length: 12, Elapsed: 12}
	equal(t, "the bomb", *bombs.Get(e), Bomb{
		Timer:  engine.Timer{Length: 120, Elapsed: 30},
		Reload: Cooldown{Length: 60, Elapsed: 2, Repeat: true},
		Spares: map[string]*engine.Timer{"a": doubled, "b": doubled},
		Frames: 9,
	})
}

func TestRetimingEndsNoTimer(t *testing.T) {
	for _, test := range []struct {
		from, to      int
		before, after engine.Timer
	}{
		{240, 30, engine.Timer{Length: 1}, engine.Timer{Length: 1}},
		{240, 30, engine.Timer{Length: 80, Elapsed: 79}, engine.Timer{Length: 10, Elapsed: 9}},
		{240, 30, engine.Timer{}, engine.Timer{}},
		{1, 1000, engine.Timer{Length: math.MaxInt32, Elapsed: 1}, engine.Timer{Length: math.MaxInt32, Elapsed: 1000}},
		{60, 60, engine.Timer{Length: 7, Elapsed: 3}, engine.Timer{Length: 7, Elapsed: 3}},
	} {
		old := engine.New(engine.Options{TickRate: test.from})
		*engine.Resource[engine.Timer](old.Sim()) = test.before
		app := engine.New(engine.Options{TickRate: test.to})
		timer := engine.Resource[engine.Timer](app.Sim())
		retimedInto(t, app, encoded(t, old))
		equal(t, "the timer", *timer, test.after)
	}
}

func TestRetimingKeepsTheWaitOfASystem(t *testing.T) {
	var runs []uint64
	build := func(rate int) *engine.App {
		app := engine.New(engine.Options{TickRate: rate})
		app.Add(engine.Update, doing(func(s *engine.System) { runs = append(runs, s.Ticks()) }), engine.Every(1))
		return app
	}
	old := build(60)
	app := build(120)
	enginetest.New(t, old).Step(45)
	retimedInto(t, app, encoded(t, old))
	enginetest.New(t, app).Step(150)
	equal(t, "the ticks of its runs", runs, []uint64{45 + 30, 45 + 30 + 120})
}
