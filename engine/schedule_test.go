package engine_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

type (
	Log  struct{ Text string }
	Coin struct{}
)

func logging(s *engine.System, letter string) func() {
	log := engine.Resource[Log](s)
	return func() { log.Text += letter }
}

func A(s *engine.System) func() { return logging(s, "a") }
func B(s *engine.System) func() { return logging(s, "b") }
func C(s *engine.System) func() { return logging(s, "c") }
func D(s *engine.System) func() { return logging(s, "d") }

func TestPhasesRunInOrder(t *testing.T) {
	app := engine.New(engine.Options{})
	var ran []string
	for phase := engine.Draw; phase <= engine.Draw; phase-- {
		app.Add(phase, doing(func(*engine.System) { ran = append(ran, phase.String()) }))
	}
	must(t, app.Frame(2*app.Period()))
	equal(t, "phases", strings.Join(ran, " "),
		"Startup Sample PreUpdate Update PostUpdate Sample PreUpdate Update PostUpdate Draw")
}

func TestOrderWithinAPhase(t *testing.T) {
	for want, orders := range map[string][4][]engine.Option{
		"abcd": {},
		"cabd": {0: {engine.After(C)}},
		"adbc": {3: {engine.Before(B)}},
		"dbca": {0: {engine.Priority(engine.Last)}, 3: {engine.Priority(1)}},
		"dcab": {2: {engine.Priority(engine.First), engine.After(D)}},
	} {
		app := engine.New(engine.Options{})
		for i, system := range []func(*engine.System) func(){A, B, C, D} {
			app.Add(engine.Update, system, orders[i]...)
		}
		must(t, app.Tick())
		equal(t, "order", engine.Resource[Log](app.Sim()).Text, want)
	}
}

func TestBadOrderNamesTheSystems(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, A, engine.After(B), engine.Before(C))
	app.Add(engine.Update, B, engine.After(C))
	app.Add(engine.Update, C)
	mentions(t, app.Start(), "cycle: engine_test.A runs after engine_test.B runs after engine_test.C runs after engine_test.A")
	mentions(t, app.Tick(), "cycle")

	app = engine.New(engine.Options{})
	app.Add(engine.Update, A, engine.After(B))
	app.Add(engine.PostUpdate, B)
	mentions(t, app.Start(), "engine_test.A", "engine_test.B", "not in Update")
}

func Mint(s *engine.System) func() {
	coins := archetype.NewSpawner1[Coin](s)
	return func() { coins.Spawn(Coin{}) }
}

func TestChangesApplyAtThePhasesEndOrBeforeAFollower(t *testing.T) {
	app := engine.New(engine.Options{})
	var seen []int
	count := func(s *engine.System) func() {
		coins := archetype.NewQuery1[Coin](s)
		return func() { seen = append(seen, coins.Count()) }
	}
	app.Add(engine.PreUpdate, Mint)
	app.Add(engine.PreUpdate, count)
	app.Add(engine.Update, count)
	app.Add(engine.Update, Mint)
	app.Add(engine.Update, count, engine.After(Mint))
	enginetest.New(t, app).Step(1)
	equal(t, "coins seen", seen, []int{0, 1, 2})
}

func Crash(s *engine.System) func() {
	coins := archetype.NewQuery1[Coin](s.Sim())
	return func() {
		for range coins.All() {
			panic("out of cheese")
		}
	}
}

func TestPanicNamesTheSystemAndLeavesTheWorldsValid(t *testing.T) {
	for _, phase := range []engine.Phase{engine.Update, engine.Draw} {
		app := engine.New(engine.Options{})
		app.Add(engine.PreUpdate, Mint)
		app.Add(phase, Crash)
		g := enginetest.New(t, app)
		mentions(t, g.Frame(g.Period()), "engine_test.Crash panicked in "+phase.String()+" of tick 1: out of cheese", "schedule_test.go")
	}
}

func TestFailGivesOneLineThatWrapsTheCause(t *testing.T) {
	app := engine.New(engine.Options{})
	cause := errors.New("bad level")
	app.Add(engine.Startup, doing(func(s *engine.System) { s.Fail(cause) }))
	err := app.Start()
	if !errors.Is(err, cause) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("Start = %q", err)
	}
	mentions(t, err, "helpers_test.go", "Startup")
}

func TestMistakesInSystemsExplainThemselves(t *testing.T) {
	var app *engine.App
	for _, test := range []struct {
		phase engine.Phase
		work  func(s *engine.System)
		want  string
	}{
		{engine.Update, func(s *engine.System) { archetype.Of[Coin](s) }, "in the set-up function"},
		{engine.Update, func(s *engine.System) { s.Rand() }, "in the set-up function"},
		{engine.Update, func(s *engine.System) { s.Feed(0, engine.Input{}) }, "comes from outside"},
		{engine.Update, func(s *engine.System) { s.Input(engine.MaxSeats) }, "use 0 to 63"},
		{engine.Update, func(s *engine.System) { s.Timer(float32(math.NaN())) }, "not a number"},
		{engine.Update, func(s *engine.System) { engine.NewInterpolator(s) }, "use it in Draw"},
		{engine.Update, func(s *engine.System) { s.Fail(app.Tick()) }, "a system is running"},
		{engine.Update, func(*engine.System) { app.Add(engine.Update, A) }, "the app has started"},
		{engine.Draw, func(s *engine.System) { engine.CommandsOf[Coin](s) }, "commands go to the simulation"},
	} {
		app = engine.New(engine.Options{})
		app.Add(test.phase, doing(test.work))
		mentions(t, app.Frame(app.Period()), test.want)
	}
	mentions(t, panicOf(func() { engine.New(engine.Options{TickRate: -1}) }), "TickRate -1")
	mentions(t, panicOf(func() { engine.New(engine.Options{}).Add(engine.Update, nil) }), "no set-up function")
}

func TestPresentationCannotWriteTheSimulation(t *testing.T) {
	for _, take := range []func(in engine.Scope){
		func(in engine.Scope) { archetype.Of[Coin](in) },
		func(in engine.Scope) { archetype.NewSpawner(in) },
		func(in engine.Scope) { archetype.NewSpawner1[Coin](in) },
		func(in engine.Scope) { engine.Resource[Log](in) },
		func(in engine.Scope) { engine.NewWriter[Coin](in) },
	} {
		app := engine.New(engine.Options{})
		app.Add(engine.Draw, func(s *engine.System) func() { take(s.Sim()); return func() {} })
		mentions(t, app.Start(), "in its set-up", "may only read")
	}
}

func TestWarmTicksAndFramesDoNotAllocate(t *testing.T) {
	app := engine.New(engine.Options{Workers: 2})
	engine.AlwaysShare(app)
	engine.AddState(app.Sim(), Title)
	app.Add(engine.PreUpdate, func(s *engine.System) func() {
		screen := engine.StateOf[Screen](s)
		pause := engine.PauseOf(s)
		return func() { screen.Go(Title); pause.Turn(false) }
	}, engine.In(Title), engine.Every(0))
	engine.OnEnter(app, Title, Anchor)
	for range 5000 {
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1})
	}
	app.Add(engine.Update, Mint)
	app.Add(engine.Update, func(s *engine.System) func() {
		coins := archetype.NewQuery1[Coin](s)
		spent := engine.NewWriter[int](s)
		random := s.Rand()
		return func() {
			for row := range coins.Rows() {
				s.Despawn(row.Entity())
				spent.Send(random.IntN(6))
			}
		}
	}, engine.After(Mint))
	app.Add(engine.Draw, func(s *engine.System) func() {
		engine.NewInterpolator(s)
		spent := engine.NewReader[int](s.Sim())
		total := engine.Local[int](s)
		return func() {
			for n := range spent.All() {
				*total += n
			}
		}
	})
	g := enginetest.New(t, app)
	g.Step(3)
	equal(t, "allocations", allocs.PerRun(20, func() { g.Step(1) }), 0)
}
