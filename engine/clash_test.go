package engine_test

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

type (
	Worth   struct{ Points int }
	Shining struct{}
)

// purse is a world with one coin, which is the child of a chest, and one system's accessors for it.
type purse struct {
	*engine.System
	coin, chest archetype.Entity
	worth       archetype.Handle[Worth]
	shining     archetype.Handle[Shining]
	both        *archetype.Bundle2[Worth, Shining]
	coins       *archetype.Query1[Worth]
}

// clashCase is the calls of two systems of one phase.
type clashCase struct {
	first, second               func(p purse)
	firstOptions, secondOptions []engine.Option
	observed                    bool // Worth has an OnSet observer, so that its writers may write anything
}

// play runs three ticks, each with a new coin, and returns the warnings and the last hash.
func (c clashCase) play(t *testing.T, checked bool) (warnings []string, hash string) {
	t.Helper()
	app := engine.New(engine.Options{})
	app.SetChecked(checked)
	if c.observed {
		archetype.OnSet(app.Sim(), func(archetype.Entity, Worth, Worth) {})
	}
	var coin, chest archetype.Entity
	add := func(name string, work func(purse), options []engine.Option) {
		app.Add(engine.Update, func(s *engine.System) func() {
			p := purse{
				System: s, worth: archetype.Of[Worth](s), shining: archetype.Of[Shining](s),
				both: archetype.NewBundle2[Worth, Shining](s), coins: archetype.NewQuery1[Worth](s),
			}
			return func() {
				p.coin = coin
				p.chest = chest
				work(p)
			}
		}, append(options, engine.Named(name))...)
	}
	add("first", c.first, c.firstOptions)
	add("second", c.second, c.secondOptions)
	for range 3 {
		chest = app.Sim().Spawn()
		coin = app.Sim().Spawn(Worth{1}, Shining{}, engine.ChildOf{Parent: chest})
		must(t, app.Tick())
	}
	sum, err := app.Hash()
	must(t, err)
	return app.Warnings(), fmt.Sprint(sum)
}

func despawnCoin(p purse) { p.Despawn(p.coin) }
func removeWorth(p purse) { p.worth.Remove(p.coin) }
func setWorth(p purse)    { p.worth.Set(p.coin, Worth{2}) }

func TestCheckedModeWarnsOfClashes(t *testing.T) {
	const (
		lost      = "second set engine_test.Worth of e2v1, and was told true, but the value is lost: first had queued"
		despawned = "first and second both despawned e2v1"
		removed   = "first and second both removed engine_test."
	)
	removeBoth := func(p purse) { p.both.Remove(p.coin) }
	for name, test := range map[string]struct {
		clashCase
		want string
	}{
		"Remove, Set":              {clashCase{first: removeWorth, second: setWorth}, lost},
		"Remove, an observed Set":  {clashCase{first: removeWorth, second: setWorth, observed: true}, lost},
		"RemoveAll, Set":           {clashCase{first: func(p purse) { p.worth.RemoveAll(p.coins) }, second: setWorth}, lost},
		"a bundle's Remove, Set":   {clashCase{first: removeBoth, second: setWorth}, lost},
		"SetAll, Set":              {clashCase{first: func(p purse) { p.worth.SetAll(p.coins, Worth{3}) }, second: setWorth}, lost},
		"a bundle's Set, Set":      {clashCase{first: func(p purse) { p.both.Set(p.coin, Worth{3}, Shining{}) }, second: setWorth}, lost},
		"Despawn twice":            {clashCase{first: despawnCoin, second: despawnCoin}, despawned},
		"Despawn twice, observed":  {clashCase{first: despawnCoin, second: despawnCoin, observed: true}, despawned},
		"DespawnAll, Despawn":      {clashCase{first: func(p purse) { p.DespawnAll(p.coins) }, second: despawnCoin}, despawned},
		"a cascade, Despawn":       {clashCase{first: func(p purse) { p.Despawn(p.chest) }, second: despawnCoin}, despawned},
		"Remove twice":             {clashCase{first: removeWorth, second: removeWorth}, removed},
		"a bundle's Remove, twice": {clashCase{first: removeBoth, second: removeBoth}, removed},
		"Remove, Set of a tag": {
			clashCase{first: removeBoth, second: func(p purse) { p.shining.Set(p.coin, Shining{}) }},
			"second set engine_test.Shining of e2v1",
		},
		"Remove, Set in a parallel loop": {
			clashCase{first: removeWorth, second: func(p purse) { p.coins.Parallel(func(archetype.Chunk1[Worth]) { setWorth(p) }) }},
			lost,
		},
	} {
		t.Run(name, func(t *testing.T) {
			warnings, checkedHash := test.play(t, true)
			equal(t, fmt.Sprint("the number of ", warnings), len(warnings), 1)
			mentions(t, warnings[0], test.want, "in Update of tick 1", "engine.Flush", "engine.AllowClashes")

			warnings, hash := test.play(t, false)
			equal(t, "warnings outside checked mode", warnings, nil)
			equal(t, "the hash in checked mode", checkedHash, hash)
		})
	}
}

func TestCheckedModeAcceptsCallsThatDoNotClash(t *testing.T) {
	allow := []engine.Option{engine.AllowClashes()}
	setTag := func(p purse) { p.shining.Set(p.coin, Shining{}) }
	setAgain := func(p purse) {
		p.both.Set(p.coin, Worth{3}, Shining{})
		removeWorth(p)
	}
	for name, test := range map[string]clashCase{
		"the first allows it":           {first: despawnCoin, second: despawnCoin, firstOptions: allow},
		"the second allows it":          {first: removeWorth, second: setWorth, secondOptions: allow},
		"Set, Remove":                   {first: setWorth, second: removeWorth},
		"Set twice":                     {first: setWorth, second: setWorth},
		"Despawn, Set":                  {first: despawnCoin, second: setWorth},
		"Despawn, Remove":               {first: despawnCoin, second: removeWorth},
		"Disable, Set":                  {first: func(p purse) { p.worth.Disable(p.coin) }, second: setWorth},
		"another component":             {first: removeWorth, second: setTag},
		"a tag is set twice":            {first: func(p purse) { p.shining.SetAll(p.coins, Shining{}) }, second: setTag},
		"Remove, a queued Set":          {first: removeWorth, second: func(p purse) { p.worth.SetAll(p.coins, Worth{3}) }},
		"Remove, a queued Set, Remove":  {first: removeWorth, second: setAgain},
		"a bundle removes one more":     {first: removeWorth, second: func(p purse) { p.both.Remove(p.coin) }},
		"a child, and then its parent":  {first: despawnCoin, second: func(p purse) { p.Despawn(p.chest) }},
		"one system despawns it, twice": {first: func(purse) {}, second: func(p purse) { despawnCoin(p); despawnCoin(p) }},
	} {
		warnings, _ := test.play(t, true)
		equal(t, name, warnings, nil)
	}
}

func TestEachKindOfClashIsReportedOnce(t *testing.T) {
	warnings, _ := clashCase{
		first:  func(p purse) { removeWorth(p); p.Despawn(p.chest); p.Despawn(p.coin) },
		second: func(p purse) { p.Despawn(p.coin); p.Despawn(p.chest) },
	}.play(t, true)
	equal(t, "warnings of two entities in three ticks", len(warnings), 1)

	warnings, _ = clashCase{first: removeWorth, second: func(p purse) { setWorth(p); removeWorth(p) }}.play(t, true)
	equal(t, "warnings of two kinds", len(warnings), 2)
}

func TestAfterCuresAClash(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		app := engine.New(engine.Options{})
		app.SetChecked(true)
		coin := app.Sim().Spawn()
		score := 0
		collect := func(s *engine.System) {
			if s.Despawn(coin) {
				score++
			}
		}
		first := func(s *engine.System) func() { return func() { collect(s) } }
		app.Add(engine.Update, first)
		want := 2
		if ordered {
			want = 1
			app.Add(engine.Update, doing(collect), engine.After(first))
		} else {
			app.Add(engine.Update, doing(collect))
		}
		must(t, app.Tick())
		equal(t, "the score", score, want)
		equal(t, "warnings", len(app.Warnings()), want-1)
	}
}
