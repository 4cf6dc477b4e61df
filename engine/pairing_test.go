package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
	"github.com/colonnade-engine/colonnade/engine/testdata/coins"
	"github.com/colonnade-engine/colonnade/engine/testdata/enemies"
)

func appOf(systems ...setUp) *engine.App {
	app := engine.New(engine.Options{Seed: 1})
	for _, system := range systems {
		app.Add(engine.Update, system)
	}
	return app
}

// savedAtTick5 returns an encoded snapshot of an app that has some systems.
func savedAtTick5(t *testing.T, systems ...setUp) []byte {
	t.Helper()
	g := enginetest.New(t, appOf(systems...))
	g.Step(5)
	return encoded(t, g.App)
}

// withoutSymbols returns the data as the first release would have written it.
func withoutSymbols(t *testing.T, data []byte) []byte {
	t.Helper()
	saved, err := archive.Unmarshal(data)
	must(t, err)
	saved.Variables = slices.DeleteFunc(saved.Variables, func(v archive.Variable) bool { return key.Parse(v.Name).Kind == key.Functions })
	data, err = saved.Marshal()
	must(t, err)
	return data
}

func TestSystemsOfOneNameKeepTheirOwnState(t *testing.T) {
	both := savedAtTick5(t, enemies.Spawn, coins.Spawn)
	for name, c := range map[string]struct {
		saved          []byte
		systems        []setUp
		enemies, coins int
		lost           []string
	}{
		"as they were":             {both, []setUp{enemies.Spawn, coins.Spawn}, 6, 600, nil},
		"from an old file":         {withoutSymbols(t, both), []setUp{enemies.Spawn, coins.Spawn}, 6, 600, nil},
		"swapped":                  {both, []setUp{coins.Spawn, enemies.Spawn}, 6, 600, nil},
		"one added first":          {savedAtTick5(t, coins.Spawn), []setUp{enemies.Spawn, coins.Spawn}, 1, 600, nil},
		"the first removed":        {both, []setUp{coins.Spawn}, 0, 600, []string{"local int of the former enemies.Spawn", "enemies.Total"}},
		"moved to another package": {savedAtTick5(t, enemies.Spawn), []setUp{coins.Spawn}, 0, 105, []string{"enemies.Total"}},
	} {
		t.Run(name, func(t *testing.T) {
			app := appOf(c.systems...)
			lostOnly(t, decodeInto(t, app, c.saved), c.lost...)
			must(t, app.Tick())
			equal(t, "enemies", int(*engine.Resource[enemies.Total](app.Sim())), c.enemies)
			equal(t, "coins", int(*engine.Resource[coins.Total](app.Sim())), c.coins)
		})
	}
}

type Tally int

func tally(s *engine.System) func() {
	count := engine.Local[int](s)
	shown := engine.Resource[Tally](s)
	return func() {
		*count++
		*shown = Tally(*count)
	}
}

// These are one system under several names. The engine has a system called move too.
func breed(s *engine.System) func()          { return tally(s) }
func spawnHorde(s *engine.System) func()     { return tally(s) }
func move(s *engine.System) func()           { return tally(s) }
func generic[T any](s *engine.System) func() { return tally(s) }

func TestARenamedSystemKeepsItsState(t *testing.T) {
	for _, c := range []struct {
		old, present setUp
		renames      [][2]string
	}{
		{breed, spawnHorde, [][2]string{{"breed", "spawnHorde"}}},
		{breed, spawnHorde, [][2]string{{"main.breed", "main.spawnHorde"}}},
		{breed, spawnHorde, [][2]string{{"engine_test.breed", here + "spawnHorde"}}},
		{breed, spawnHorde, [][2]string{{"breed", "main.grow"}, {"grow", "spawnHorde"}}},
		{move, breed, [][2]string{{"move", "breed"}}},
		{move, breed, [][2]string{{"move#2", "breed"}}},
		{breed, move, [][2]string{{"breed", "move"}}},
		{generic[int], breed, [][2]string{{"generic", "breed"}}},
		{func(s *engine.System) func() { return tally(s) }, breed, [][2]string{{"closure", "breed"}}}, //nolint:gocritic // the case needs a closure
	} {
		saved := savedAtTick5(t, c.old)
		for _, data := range [][]byte{saved, withoutSymbols(t, saved)} {
			app := appOf(c.present)
			for _, r := range c.renames {
				app.Renamed(r[0], r[1])
			}
			lostOnly(t, decodeInto(t, app, data))
			must(t, app.Tick())
			if got := *engine.Resource[Tally](app.Sim()); got != 6 || warningsOf(app) != "" {
				t.Errorf("with %q the count is %d, want 6 and no warning", c.renames, got)
			}
		}
	}
}

func TestRenamingOneOfSeveralNamesakesLeavesEachItsOwnState(t *testing.T) {
	// build adds a closure for each name, which is Named unless the name is empty.
	build := func(names ...string) (*engine.App, []*int) {
		app := engine.New(engine.Options{})
		locals := make([]*int, len(names))
		for i, name := range names {
			app.Add(engine.Update, taking(func(s *engine.System) { locals[i] = engine.Local[int](s) }), engine.Named(name))
		}
		return app, locals
	}
	for name, c := range map[string]struct {
		old, present []string
		renames      [][2]string
		want         []int // the old systems hold 1, 2 and 3
	}{
		"the first":              {[]string{"", "", ""}, []string{"rain", "", ""}, [][2]string{{"closure", "rain"}}, []int{1, 2, 3}},
		"the second":             {[]string{"", "", ""}, []string{"", "rain", ""}, [][2]string{{"closure", "rain"}}, []int{1, 2, 3}},
		"by its ordinal":         {[]string{"", "", ""}, []string{"", "", "rain"}, [][2]string{{"closure#1", "rain#1"}}, []int{2, 3, 1}},
		"with a new ordinal too": {[]string{"", ""}, []string{"rain", ""}, [][2]string{{"closure", "rain"}, {"closure#2", "closure"}}, []int{1, 2}},
		"both":                   {[]string{"", ""}, []string{"snow", "rain"}, [][2]string{{"closure", "rain"}, {"closure#2", "snow"}}, []int{2, 1}},
		"both, to one name":      {[]string{"m", "m"}, []string{"w", "w"}, [][2]string{{"m", "w"}}, []int{1, 2}},
		"both, and one again":    {[]string{"m", "m"}, []string{"x", "w"}, [][2]string{{"m", "w"}, {"w#2", "x"}}, []int{2, 1}},
		"beside a new closure":   {[]string{""}, []string{"", "rain"}, [][2]string{{"closure", "rain"}}, []int{0, 1}},
		"in a later file":        {[]string{"", "rain"}, []string{"rain", ""}, [][2]string{{"closure", "rain"}}, []int{2, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			old, locals := build(c.old...)
			must(t, old.Start())
			for i, local := range locals {
				*local = i + 1
			}
			app, locals := build(c.present...)
			for _, r := range c.renames {
				app.Renamed(r[0], r[1])
			}
			lostOnly(t, decodeInto(t, app, encoded(t, old)))
			var got []int
			for _, local := range locals {
				got = append(got, *local)
			}
			equal(t, "the values", got, c.want)
			equal(t, "the warnings", warningsOf(app), "")
		})
	}
}

func TestARenamingSaysWhichPackageItMeans(t *testing.T) {
	app := appOf(breed)
	app.Renamed("coins.Spawn", "breed")
	decodeInto(t, app, savedAtTick5(t, enemies.Spawn, coins.Spawn))
	must(t, app.Tick())
	equal(t, "the count", *engine.Resource[Tally](app.Sim()), 501)
}

func TestARenamingThatCanMatchNothingIsReported(t *testing.T) {
	app := appOf(spawnHorde)
	app.Renamed("breed", "spawnHord")
	app.Renamed("main.Old", here+"Tally")
	app.Renamed("main.Older", here+"Tall")
	must(t, app.Start())
	warnings := app.Warnings()
	equal(t, "the number of warnings", len(warnings), 2)
	mentions(t, warnings[0], `Renamed("breed", "spawnHord") can match nothing`)
	mentions(t, warnings[1], `Renamed("main.Older"`)
}

func TestNamedKeepsARenamedSystemsRandomNumbers(t *testing.T) {
	old := appOf(rollOld)
	renamed := engine.New(engine.Options{Seed: 1})
	renamed.Add(engine.Update, rollNew, engine.Named("rollOld"))
	must(t, old.Tick())
	must(t, renamed.Tick())
	equal(t, "the hash", enginetest.New(t, renamed).Hash(), enginetest.New(t, old).Hash())
}

func rollOld(s *engine.System) func() {
	random := s.Rand()
	rolled := engine.Resource[Tally](s)
	return func() { *rolled = Tally(random.Int32()) }
}

func rollNew(s *engine.System) func() { return rollOld(s) }

func TestEachLocalIsAValueOfItsOwn(t *testing.T) {
	var locals []*int
	withLocals := func(count int) *engine.App {
		locals = nil
		return appOf(func(s *engine.System) func() {
			for range count {
				locals = append(locals, engine.Local[int](s))
			}
			return func() {}
		})
	}
	one := withLocals(1)
	must(t, one.Start())
	*locals[0] = 7

	two := withLocals(2)
	lostOnly(t, decodeInto(t, two, encoded(t, one)))
	equal(t, "an old file's value", []int{*locals[0], *locals[1]}, []int{7, 0})
	*locals[1] = 9

	lostOnly(t, decodeInto(t, withLocals(2), encoded(t, two)))
	equal(t, "both values", []int{*locals[0], *locals[1]}, []int{7, 9})
}

func TestASystemSharesALocalWithItsFirstCondition(t *testing.T) {
	var locals []*int
	condition := engine.When(func(s *engine.System) func() bool {
		locals = append(locals, engine.Local[int](s))
		return func() bool { return true }
	})
	app := engine.New(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() {
		locals = append(locals, engine.Local[int](s))
		return func() {}
	}, condition, condition)
	must(t, app.Start())
	if locals[0] == locals[1] || locals[0] != locals[2] {
		t.Errorf("the conditions have %p and %p, and the system %p", locals[0], locals[1], locals[2])
	}
}
