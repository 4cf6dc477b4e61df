package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// logOf steps a game, and returns what its systems logged in those ticks.
func logOf(g *enginetest.Game, ticks int) string {
	log := engine.Resource[Log](g.Sim())
	log.Text = ""
	g.Step(ticks)
	return log.Text
}

// Hooked logs "(" on entering, "h" for its work and ")" on leaving.
func Hooked(s *engine.System) func() {
	s.OnEnter(logging(s, "("))
	s.OnExit(logging(s, ")"))
	return logging(s, "h")
}

func TestSwitchesSetsAndHooks(t *testing.T) {
	const ai, sound engine.Set = "ai", "sound"
	app := engine.New(engine.Options{SyncTest: true})
	app.Add(engine.Update, A, engine.InSet(ai))
	app.Add(engine.Update, B, engine.Off())
	app.Add(engine.Update, Hooked, engine.InSet(ai), engine.InSet(sound))
	g := enginetest.New(t, app)
	w := app.Sim()
	equal(t, "at first", logOf(g, 2), "a(hah")

	engine.SwitchOf(w, B).Turn(true)
	engine.SwitchOf(w, ai).Turn(false)
	equal(t, "with a set off", logOf(g, 2), "b)b")
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))

	engine.SwitchOf(w, ai).Turn(true)
	engine.SwitchOf(w, sound).Turn(false)
	equal(t, "with its other set off", logOf(g, 1), "ab")
	engine.SwitchOf(w, sound).Turn(true)
	equal(t, "with both on", logOf(g, 1), "ab(h")

	must(t, snapshot.Restore(app))
	equal(t, "the switch after a restore", engine.SwitchOf(w, ai).On(), false)
	equal(t, "after a restore", logOf(g, 1), "b")
}

func TestASystemsSwitchTakesEffectWhenItsPhaseEnds(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() {
		a, b := engine.SwitchOf(s, A), engine.SwitchOf(s, B)
		return func() { a.Turn(false); b.Turn(false) }
	})
	app.Add(engine.Update, A)
	app.Add(engine.PostUpdate, B)
	equal(t, "log", logOf(enginetest.New(t, app), 2), "a")
}

func TestObserversMaySwitchFromAnyPhase(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	app.Add(engine.PreUpdate, A)
	app.Add(engine.Update, func(s *engine.System) func() {
		a := engine.SwitchOf(s, A)
		archetype.OnAdd(s, func(archetype.Entity, Coin) { a.Turn(!a.On()) })
		return func() {}
	})
	app.Add(engine.PostUpdate, Mint)
	equal(t, "log", logOf(enginetest.New(t, app), 4), "aa")
}

func TestAnObserversRequestWaitsForThePhaseToEnd(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	app.Add(engine.Startup, func(s *engine.System) func() {
		a := engine.SwitchOf(s, A)
		archetype.OnAdd(s, func(archetype.Entity, Coin) { a.Turn(false) })
		return func() {}
	})
	app.Add(engine.Update, Mint)
	app.Add(engine.Update, A, engine.After(Mint))
	equal(t, "log", logOf(enginetest.New(t, app), 2), "a")
}

func TestAnObserverOfASceneLeavesNoRequestOutsideTheWorld(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	engine.AddState(app.Sim(), Mood(0))
	app.Sim().Spawn(engine.Scene[Mood]{})
	app.Add(engine.Update, func(s *engine.System) func() {
		mood := engine.StateOf[Mood](s)
		a := engine.SwitchOf(s, A)
		archetype.OnDespawn(s, func(archetype.Entity, engine.Scene[Mood]) { a.Turn(false) })
		return func() { mood.Go(1) }
	})
	app.Add(engine.PostUpdate, A)
	equal(t, "log", logOf(enginetest.New(t, app), 2), "")
}

func TestAConditionSeesTheDeltaThatTheWorkWouldGet(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 1, SyncTest: true})
	app.Add(engine.Update, A, engine.Every(1), engine.When(func(s *engine.System) func() bool {
		return func() bool { return s.Delta() >= 3 }
	}))
	equal(t, "log", logOf(enginetest.New(t, app), 7), "aa")
}

func TestPause(t *testing.T) {
	type toggle struct{}
	app := engine.New(engine.Options{TickRate: 1, SyncTest: true})
	e := app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1})
	app.Add(engine.PreUpdate, func(s *engine.System) func() {
		toggles := engine.CommandsOf[toggle](s)
		pause := engine.PauseOf(s)
		return func() {
			for range toggles.All() {
				pause.Turn(!pause.On())
			}
		}
	}, engine.WhilePaused(), engine.Notified())
	app.Add(engine.Update, Hooked)
	app.Add(engine.Update, B, engine.WhilePaused())
	var drawn []bool
	app.Add(engine.Draw, func(s *engine.System) func() {
		pause := engine.PauseOf(s.Sim())
		return func() { drawn = append(drawn, pause.On()) }
	})
	g := enginetest.New(t, app)
	equal(t, "running", logOf(g, 1), "(hb")
	g.Command(0, toggle{})
	equal(t, "paused", logOf(g, 2), "bb")
	g.Command(0, toggle{})
	equal(t, "resumed", logOf(g, 2), "hbhb")
	equal(t, "as the presentation saw it", drawn, []bool{false, true, true, false, false})
	equal(t, "moves", archetype.Of[engine.Position](app.Sim()).Get(e).X, 3)
}

func TestIntervalsGetTheTimeThatPassed(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 10})
	var ticks, frames []string
	app.Add(engine.Update, doing(func(s *engine.System) { ticks = append(ticks, fmt.Sprint(s.Ticks(), ":", s.Delta())) }),
		engine.Every(0.3), engine.When(func(s *engine.System) func() bool { return func() bool { return s.Ticks() != 6 } }))
	app.Add(engine.Draw, doing(func(s *engine.System) { frames = append(frames, fmt.Sprintf("%.2f", s.Delta())) }), engine.Every(0.5))
	for i := range 10 {
		engine.PauseOf(app.Sim()).Turn(i == 5) // ticks 8 and 9
		must(t, app.Frame(150*time.Millisecond))
	}
	equal(t, "in ticks", strings.Join(ticks, " "), "3:0.3 7:0.4 12:0.3 15:0.3")
	equal(t, "in frames", strings.Join(frames, " "), "0.60 0.60")
}

func TestConditionsSeeTheirOwnPhase(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, A)
	app.Add(engine.Update, B, engine.When(func(s *engine.System) func() bool {
		log := engine.ReadResource[Log](s)
		return func() bool { return strings.HasSuffix(log.Text, "aa") }
	}))
	equal(t, "log", logOf(enginetest.New(t, app), 4), "aabaab")
}

type Screen int

const (
	Title Screen = iota
	Loading
	Playing
)

func TestStatesAndScenes(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	engine.AddState(app.Sim(), Title)
	app.Add(engine.Startup, D)
	engine.OnEnter(app, Title, A)
	engine.OnExit(app, Title, B)
	engine.OnEnter(app, Loading, func(s *engine.System) func() {
		screen := engine.StateOf[Screen](s)
		return func() { screen.Go(Playing) }
	})
	engine.OnEnter(app, Playing, func(s *engine.System) func() {
		spawner := archetype.NewSpawner(s)
		return func() {
			level := spawner.Spawn(engine.Scene[Screen]{State: Playing})
			s.Disable(level)
			spawner.Spawn(engine.ChildOf{Parent: level}, Coin{})
		}
	})
	engine.OnExit(app, Playing, func(s *engine.System) func() {
		coins := archetype.NewQuery1[Coin](s)
		log := engine.Resource[Log](s)
		screen := engine.StateOf[Screen](s)
		return func() { log.Text += fmt.Sprint(coins.Count(), " coin in ", screen.Current()) }
	})
	app.Add(engine.Update, Hooked, engine.In(Loading, Playing))
	shown := 0
	app.Add(engine.Draw, doing(func(*engine.System) { shown++ }), engine.In(Title))
	app.Sim().Spawn(engine.Scene[Screen]{State: Title})

	g := enginetest.New(t, app)
	screen := engine.StateOf[Screen](app.Sim())
	equal(t, "at the start", engine.Resource[Log](app.Sim()).Text, "da")
	equal(t, "on the title screen", logOf(g, 2), "")
	screen.Go(Loading)
	equal(t, "through loading", logOf(g, 2), "b(hh")
	equal(t, "states and entities", []int{int(screen.Previous()), int(screen.Current()), app.Sim().Len()}, []int{1, 2, 2})
	screen.Go(Playing)
	equal(t, "a restart", logOf(g, 1), "1 coin in 2h")
	equal(t, "entities after it", app.Sim().Len(), 2)
	screen.Go(Title)
	equal(t, "back", logOf(g, 1), "1 coin in 2a)")
	equal(t, "entities and frames of the title", []int{app.Sim().Len(), shown}, []int{0, 3})
}

func TestPresentationHasStatesOfItsOwn(t *testing.T) {
	app := engine.New(engine.Options{})
	engine.AddState(app.View(), "menu")
	engine.OnEnter(app, "menu", A)
	app.Add(engine.Draw, func(s *engine.System) func() {
		state := engine.StateOf[string](s)
		return func() { state.Go("game") }
	}, engine.In("menu"))
	app.Add(engine.Draw, B, engine.In("game"))
	g := enginetest.New(t, app)
	g.Step(3)
	equal(t, "log", engine.Resource[Log](app.View()).Text, "abb")
	equal(t, "the hash", g.Hash(), hashes(t, engine.New(engine.Options{}), 3)[2])
}

func TestEndlessTransitionsAreAnError(t *testing.T) {
	app := engine.New(engine.Options{})
	engine.AddState(app.Sim(), Title)
	engine.OnEnter(app, Title, func(s *engine.System) func() {
		screen := engine.StateOf[Screen](s)
		return func() { screen.Go(Title) }
	})
	mentions(t, app.Start(), "changed 100 times", "OnEnter 0")
}

func TestOnlyOtherStatesEventsPassAReaderBy(t *testing.T) {
	app := engine.New(engine.Options{})
	engine.AddState(app.Sim(), Title)
	var playing, switched, paused []int
	app.Add(engine.PreUpdate, SendTick, engine.WhilePaused())
	app.Add(engine.Update, collecting(&playing, 1), engine.In(Playing))
	app.Add(engine.Update, collecting(&switched, 1), engine.InSet("late"), engine.WhilePaused())
	app.Add(engine.Update, collecting(&paused, 1))
	g := enginetest.New(t, app)
	w := app.Sim()
	for _, on := range []bool{false, true} {
		engine.SwitchOf(w, engine.Set("late")).Turn(on)
		engine.PauseOf(w).Turn(!on)
		g.Step(2)
		engine.StateOf[Screen](w).Go(Playing)
	}
	equal(t, "events", [][]int{playing, switched, paused}, [][]int{{3, 4}, upTo(4), upTo(4)})
}

func Explode(s *engine.System) func() {
	inbox := engine.Inbox(s)
	alarms := engine.NewReader[string](s)
	log := engine.Resource[Log](s)
	return func() {
		log.Text += fmt.Sprint("[", s.Ticks())
		for e := range inbox.All() {
			log.Text += " " + e.String()
		}
		for alarm := range alarms.All() {
			log.Text += " " + alarm
		}
		log.Text += "]"
	}
}

func TestNotifiedSystemRunsOnlyWithMail(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	a, b := app.Sim().Spawn(), app.Sim().Spawn()
	sending := func(at uint64, e archetype.Entity) func(*engine.System) func() {
		return func(s *engine.System) func() {
			bombs := engine.SendTo(s, Explode)
			return func() {
				if s.Ticks() == at {
					bombs.Send(e)
				}
			}
		}
	}
	app.Add(engine.Update, sending(2, a))
	app.Add(engine.Update, Explode, engine.Notified())
	app.Add(engine.Update, sending(4, b))
	g := enginetest.New(t, app)
	equal(t, "entities", logOf(g, 6), "[2 e1v1][5 e2v1]")
	engine.NewWriter[string](app.Sim()).Send("fire")
	equal(t, "an event", logOf(g, 3), "[7 fire]")
}

func TestTimeScaleAndSingleStep(t *testing.T) {
	app := engine.New(engine.Options{TickRate: 100})
	samples := 0
	app.Add(engine.Sample, doing(func(*engine.System) { samples++ }))
	app.Add(engine.Update, doing(func(s *engine.System) { equal(t, "the step", s.Delta(), 0.01) }))
	second := func(scale float64) []int {
		app.SetTimeScale(scale)
		equal(t, "the scale", app.TimeScale(), scale)
		before := app.Ticks()
		samples = 0
		for range 200 {
			must(t, app.Frame(5*time.Millisecond))
		}
		return []int{int(app.Ticks() - before), samples}
	}
	equal(t, "ticks and samples at 20", second(20), []int{2000, 2000})
	equal(t, "at a tenth", second(0.1), []int{10, 100})
	equal(t, "stopped", second(0), []int{0, 100})
	app.SingleStep()
	app.SingleStep()
	equal(t, "ticks after two steps", second(0)[0], 2)
}

func TestCloseRunsEveryExitHookOnce(t *testing.T) {
	app := engine.New(engine.Options{})
	cause := errors.New("the disk is full")
	app.Add(engine.Update, Hooked)
	app.Add(engine.Update, Hooked, engine.Off())
	app.Add(engine.Draw, func(s *engine.System) func() {
		s.OnExit(func() { s.Fail(cause) })
		return func() {}
	})
	enginetest.New(t, app).Step(1)
	if err := app.Close(); !errors.Is(err, cause) {
		t.Fatalf("Close = %v", err)
	}
	must(t, app.Close())
	equal(t, "log", engine.Resource[Log](app.Sim()).Text, "(h)")
	mentions(t, app.Tick(), "closed")
}

func Scribe(s *engine.System) func() {
	log := engine.Own[Log](s)
	return func() { log.Text += "s" }
}

func TestATransitionMayResetWhatASystemOwns(t *testing.T) {
	app := engine.New(engine.Options{})
	app.SetChecked(true)
	engine.AddState(app.Sim(), Playing)
	engine.OnEnter(app, Playing, func(s *engine.System) func() {
		log := engine.Resource[Log](s)
		return func() { log.Text = "new " }
	})
	engine.OnExit(app, Playing, Scribe)
	app.Add(engine.Update, Scribe)
	must(t, app.Tick())
	engine.StateOf[Screen](app.Sim()).Go(Playing)
	must(t, app.Tick())
	equal(t, "log", engine.Resource[Log](app.Sim()).Text, "new s")
}

func TestBadSchedulesDoNotStart(t *testing.T) {
	taking := func(take func(s *engine.System)) func(*engine.System) func() {
		return func(s *engine.System) func() { take(s); return func() {} }
	}
	for want, build := range map[string]func(app *engine.App){
		"engine_test.A takes resource": func(app *engine.App) { app.Add(engine.Update, A); app.Add(engine.PostUpdate, Scribe) },
		"it would never run":           func(app *engine.App) { app.Add(engine.Update, A, engine.Notified()) },
		"call AddState first":          func(app *engine.App) { app.Add(engine.Update, A, engine.In(Title)) },
		"cannot depend on the presentation": func(app *engine.App) {
			engine.AddState(app.View(), Title)
			app.Add(engine.Update, A, engine.In(Title))
		},
		`the set "ia": no such system`: func(app *engine.App) {
			app.Add(engine.Update, taking(func(s *engine.System) { engine.SwitchOf(s, engine.Set("ia")) }), engine.InSet("ai"))
		},
		"engine_test.A: no such system is in this world": func(app *engine.App) {
			app.Add(engine.Update, A)
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.SwitchOf(s, A) }))
		},
		"Turn in the presentation": func(app *engine.App) {
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.PauseOf(s.Sim()).Turn(true) }))
		},
		"Go in the presentation": func(app *engine.App) {
			engine.AddState(app.Sim(), Title)
			app.Add(engine.Draw, taking(func(s *engine.System) { engine.StateOf[Screen](s).Go(Playing) }))
		},
		"SendTo engine_test.Explode: no such system is in this world": func(app *engine.App) {
			app.Add(engine.Update, taking(func(s *engine.System) { engine.SendTo(s, Explode) }))
		},
	} {
		app := engine.New(engine.Options{})
		build(app)
		mentions(t, app.Start(), want)
	}
}
