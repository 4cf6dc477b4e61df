package engine_test

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

type setUp = func(*engine.System) func()

// letter is a system with a parameter, in each of the ways of writing one.
type letter struct{ text string }

func (l *letter) byPointer(s *engine.System) func() { return logging(s, l.text) }
func (l letter) byValue(s *engine.System) func()    { return logging(s, l.text) }

func inlinedFactory(text string) setUp {
	return func(s *engine.System) func() { return logging(s, text) }
}

//go:noinline
func calledFactory(text string) setUp {
	return func(s *engine.System) func() { return logging(s, text) }
}

// logOfATick runs one tick, and returns what the systems logged in it.
func logOfATick(t *testing.T, app *engine.App) string {
	t.Helper()
	log := engine.Resource[Log](app.Sim())
	log.Text = ""
	must(t, app.Tick())
	return log.Text
}

func warningsOf(app *engine.App) string { return strings.Join(app.Warnings(), "\n") }

func TestDefaultNamesTellTheSystemsOfOneFunctionApart(t *testing.T) {
	shared := calledFactory("x")
	rain := engine.DefaultName("rain", shared)
	app := engine.New(engine.Options{})
	app.Add(engine.Update, rain)
	app.Add(engine.Update, engine.DefaultName("snow", shared))

	engine.SwitchOf(app.Sim(), rain).Turn(false)
	if got := logOfATick(t, app); strings.Count(got, "x") != 1 {
		t.Errorf("with one of the two off, the log is %q", got)
	}
	engine.SwitchOf(app.Sim(), shared).Turn(false)
	if got := logOfATick(t, app); got != "" {
		t.Errorf("with the function off, the log is %q", got)
	}
}

func TestMethodValuesOfThreeObjectsAreThreeSystems(t *testing.T) {
	a, b, c := &letter{"a"}, &letter{"b"}, &letter{"c"}
	app := engine.New(engine.Options{})
	app.Add(engine.Update, c.byPointer, engine.Named("c"), engine.After(b.byPointer))
	app.Add(engine.Update, b.byPointer, engine.Named("b"), engine.After(a.byPointer))
	app.Add(engine.Update, a.byPointer, engine.Named("a"))
	equal(t, "the order", logOfATick(t, app), "abc")
	engine.SwitchOf(app.Sim(), b.byPointer).Turn(false)
	equal(t, "with one switched off", logOfATick(t, app), "ac")
	equal(t, "the warnings", warningsOf(app), "")

	engine.SwitchOf(app.Sim(), (&letter{"d"}).byPointer)
	mentions(t, warningsOf(app), `SwitchOf is ambiguous: engine_test.(*letter).byPointer may mean "c" or "b" or "a"`)
}

func TestAFunctionThatIsKeptInAVariableIsExact(t *testing.T) {
	for name, makeSystem := range map[string]func(string) setUp{
		"a method of a value": func(text string) setUp { return letter{text}.byValue },
		"a closure":           calledFactory,
	} {
		a, b, c := makeSystem("a"), makeSystem("b"), makeSystem("c")
		app := engine.New(engine.Options{})
		app.Add(engine.Update, c, engine.After(b))
		app.Add(engine.Update, b)
		app.Add(engine.Update, a, engine.Before(b))
		equal(t, name+": the order", logOfATick(t, app), "abc")
		engine.SwitchOf(app.Sim(), a).Turn(false)
		equal(t, name+": with one switched off", logOfATick(t, app), "bc")
		equal(t, name+": the warnings", warningsOf(app), "")
	}
}

func TestAChainOfLookAlikesKeepsTheOrderOfAddingAndWarns(t *testing.T) {
	a, b, c := letter{"a"}, letter{"b"}, letter{"c"}
	app := engine.New(engine.Options{})
	app.Add(engine.Update, a.byValue, engine.Named("a"))
	app.Add(engine.Update, b.byValue, engine.Named("b"), engine.After(a.byValue))
	app.Add(engine.Update, c.byValue, engine.Named("c"), engine.After(b.byValue))
	equal(t, "the order", logOfATick(t, app), "abc")
	mentions(t, warningsOf(app), `the order of b is ambiguous: engine_test.letter.byValue may mean "a" or "c"; say which with engine.ByName`)
}

func TestAChainOfLookAlikesAgainstTheOrderOfAddingIsRefused(t *testing.T) {
	a, b, c := letter{"a"}, letter{"b"}, letter{"c"}
	before := engine.New(engine.Options{})
	before.Add(engine.Update, a.byValue)
	before.Add(engine.Update, b.byValue, engine.Before(a.byValue))
	before.Add(engine.Update, c.byValue, engine.Before(b.byValue))
	mentions(t, before.Start(), "cycle", "engine.ByName")

	after := engine.New(engine.Options{})
	after.Add(engine.Update, c.byValue, engine.After(b.byValue))
	after.Add(engine.Update, b.byValue, engine.After(a.byValue))
	after.Add(engine.Update, a.byValue)
	mentions(t, after.Start(), "cycle", "engine.ByName")
}

func TestAFactoryGivesOneAnswerWhetherOrNotItIsInlined(t *testing.T) {
	inlined := engine.New(engine.Options{})
	inlined.Add(engine.Update, A, engine.After(inlinedFactory("x")))
	inlined.Add(engine.Update, inlinedFactory("x"))
	called := engine.New(engine.Options{})
	called.Add(engine.Update, A, engine.After(calledFactory("x")))
	called.Add(engine.Update, calledFactory("x"))
	for _, app := range []*engine.App{inlined, called} {
		equal(t, "the order", logOfATick(t, app), "xa")
		equal(t, "the warnings", warningsOf(app), "")
	}

	inlined = engine.New(engine.Options{})
	inlined.Add(engine.Update, A, engine.After(inlinedFactory("x")))
	inlined.Add(engine.Update, inlinedFactory("x"))
	inlined.Add(engine.Update, inlinedFactory("y"))
	called = engine.New(engine.Options{})
	called.Add(engine.Update, A, engine.After(calledFactory("x")))
	called.Add(engine.Update, calledFactory("x"))
	called.Add(engine.Update, calledFactory("y"))
	for _, app := range []*engine.App{inlined, called} {
		equal(t, "the order of two", logOfATick(t, app), "xya")
		mentions(t, warningsOf(app), `may mean "closure#1" or "closure#2"`)
	}
}

func TestAFunctionThatIsAddedTwiceStandsForBoth(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, B, engine.After(A))
	app.Add(engine.Update, A)
	app.Add(engine.Update, A)
	equal(t, "the order", logOfATick(t, app), "aab")
	engine.SwitchOf(app.Sim(), A).Turn(false)
	equal(t, "with both switched off", logOfATick(t, app), "b")
	equal(t, "the warnings", warningsOf(app), "")
}

func TestByNameOrdersSwitchesAndSendsToOneSystem(t *testing.T) {
	mailman := func(text string) setUp {
		return func(s *engine.System) func() {
			inbox := engine.Inbox(s)
			log := logging(s, text)
			return func() {
				for range inbox.All() {
					log()
				}
			}
		}
	}
	app := engine.New(engine.Options{})
	app.Add(engine.Update, A, engine.After(engine.ByName("engine_test.B")))
	app.Add(engine.Update, B, engine.After(engine.ByName("engine_test.C#2")))
	app.Add(engine.Update, C)
	app.Add(engine.Update, C)
	app.Add(engine.Update, D, engine.Before(engine.ByName("A")))
	app.Add(engine.Update, mailman("x"), engine.Named("first"))
	app.Add(engine.Update, mailman("y"), engine.Named("second"))
	equal(t, "the order", logOfATick(t, app), "cbdac")

	engine.SwitchOf(app.Sim(), engine.ByName("C#1")).Turn(false)
	engine.SendTo(app.Sim(), engine.ByName("second")).Send(archetype.Entity{})
	equal(t, "with one switched off, and mail", logOfATick(t, app), "cbday")
	equal(t, "the warnings", warningsOf(app), "")
}

func TestANameThatFitsNoSystemOrSeveralIsRefused(t *testing.T) {
	build := func(options ...engine.Option) *engine.App {
		app := engine.New(engine.Options{})
		app.Add(engine.Update, A)
		app.Add(engine.Update, A)
		app.Add(engine.Update, B, options...)
		return app
	}
	mentions(t, build(engine.After(engine.ByName("Z"))).Start(), `"Z"`, "not in Update", `the names there are "A#1", "A#2"`)
	mentions(t, build(engine.After(engine.ByName("A"))).Start(), `"A" may mean "A#1" or "A#2"`)
	mentions(t, panicOf(func() { engine.SwitchOf(build().Sim(), engine.ByName("A")) }), `"A#1" or "A#2"`)
	mentions(t, panicOf(func() { engine.SendTo(build().Sim(), A) }), "2 times", `"A#1" or "A#2"`)
	mentions(t, panicOf(func() { engine.SwitchOf(build().View(), engine.ByName("B")) }), `"B"`, "no such system")
	mentions(t, panicOf(func() { build().Add(engine.Update, engine.ByName("A")) }), "no set-up function")
}

func TestAFlushCanBeAskedForAndIsShown(t *testing.T) {
	var seen []int
	count := func(s *engine.System) func() {
		coins := archetype.NewQuery1[Coin](s)
		return func() { seen = append(seen, coins.Count()) }
	}
	app := engine.New(engine.Options{})
	app.Add(engine.Update, Mint)
	app.Add(engine.Update, count, engine.Named("early"))
	app.Add(engine.Update, count, engine.Named("late"), engine.Flush())
	app.Add(engine.Update, A, engine.After(Mint))
	enginetest.New(t, app).Step(1)
	equal(t, "coins seen", seen, []int{0, 1})

	schedule, err := app.Schedule()
	must(t, err)
	mentions(t, schedule, "  - flush\n  2 late\n", "  - flush\n  3 engine_test.A\n")
	equal(t, "the flushes", strings.Count(schedule.String(), "flush"), 2)
}
