package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestAHundredthAreBornChangeTablesOrDieInEveryTick(t *testing.T) {
	const n = 3000
	app := newApp(t, options(1), n, Archetype)
	motes := archetype.NewQuery2[Place, Thrust](app.Sim(), archetype.Optional[Thrust]())
	type mote struct {
		place Place
		young bool
	}
	look := func() map[archetype.Entity]mote {
		seen := map[archetype.Entity]mote{}
		for row := range motes.Rows() {
			place, thrust := row.Get()
			seen[row.Entity()] = mote{*place, thrust != nil}
		}
		return seen
	}
	before := look()
	for range lifetime + 5 {
		tick(t, app, 1)
		after := look()
		var born, grown, died, still int
		for e, now := range after {
			if was, lived := before[e]; !lived {
				born++
			} else if was.young != now.young {
				grown++
			} else if was.place == now.place {
				still++
			}
		}
		for e := range before {
			if _, lives := after[e]; !lives {
				died++
			}
		}
		equal(t, "alive, born, grown, dead and still", [5]int{len(after), born, grown, died, still}, [5]int{n, 10, 10, 10, 0})
		before = after
	}
}

func TestBothStoragesAndEverySwitchGiveTheSameSwarm(t *testing.T) {
	for _, n := range []int{1, 2, 29, 31, 299, 300, 301, 1000, 12_345} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			tables := newApp(t, options(1), n, Archetype)
			sets := newApp(t, options(2), n, Sparse)
			switching := newApp(t, options(2), n, Archetype)
			for round := range 10 {
				want := resultOf(tables)
				equal(t, "the count", want.Entities, n)
				want.Storage = Sparse
				equal(t, "the sparse sets", resultOf(sets), want)
				want.Storage = round%2 == 1
				equal(t, "after switching", resultOf(switching), want)
				switching.Command(0, SwitchStorage{})
				for _, app := range []*engine.App{tables, sets, switching} {
					tick(t, app, 1+8*round)
				}
			}
			must(t, tables.Sim().Validate())
			must(t, switching.Sim().Validate())
			must(t, setsOf(sets).world.Validate())
			equal(t, "the young in the sets", setsOf(sets).young.Count(), archetype.NewQuery1[Thrust](tables.Sim()).Count())
		})
	}
}

// Steering and drawing are quick only while a brood's motes lie side by side.
func TestBroodsStayTogetherAndInViewPastTheWrapOfTheirClock(t *testing.T) {
	const n = 10_007
	for _, storage := range []Storage{Archetype, Sparse} {
		app := newApp(t, options(1), n, storage)
		tick(t, app, 8200)
		runs := 0
		seen := 0
		newSwarmReader(app.Sim(), app.View()).eachRun(func(b Brood, places []Place) {
			runs++
			equal(t, "an age is within a lifetime", b.age(timeOf(app.Ticks())) < lifetime, true)
			for _, p := range places {
				if max(p.X, -p.X) < worldWidth/2 && max(p.Y, -p.Y) < worldHeight/2 {
					seen++
				}
			}
		})
		if runs > springs*lifetime+n/rowsPerTask+4 || seen < n*3/4 {
			t.Errorf("%v: %d runs, and %d motes in view", storage, runs, seen)
		}
	}
}

func TestARunEndsAtTheFirstOtherBrood(t *testing.T) {
	for length := 1; length < 100; length++ {
		for run := 1; run <= length; run++ {
			broods := slices.Repeat([]Brood{7}, length)
			if run < length {
				broods[run] = 8
			}
			equal(t, "the run", leadingRun(broods), run)
		}
	}
}

func TestARestoreBringsBackEitherStorage(t *testing.T) {
	for _, storage := range []Storage{Archetype, Sparse} {
		app := newApp(t, options(1), 2000, storage)
		other := newApp(t, options(1), 700, Sparse)
		tick(t, app, 5)
		tick(t, other, 4) // the tick before, but of another swarm
		var snapshot engine.Snapshot
		must(t, snapshot.Take(app))
		tick(t, app, 20)
		want := resultOf(app)
		app.Command(0, SwitchStorage{})
		tick(t, app, 3)
		for _, app := range []*engine.App{app, other} {
			must(t, snapshot.Restore(app))
			tick(t, app, 20)
			equal(t, "the swarm", resultOf(app), want)
		}
	}
}

func TestTheTagsAllowWhatTheRulesDo(t *testing.T) {
	for _, n := range []int{0, 1, maxEntities, maxEntities + 1} {
		rules := Rules{Entities: n}
		equal(t, fmt.Sprint("rules of ", n), structfile.Check(&rules) == nil, rules.valid())
		equal(t, fmt.Sprint("settings of ", n), structfile.Check(&Settings{Entities: n}) == nil, rules.valid())
	}
}

func TestASavedSizeBeyondTheLimitsIsRefused(t *testing.T) {
	for _, n := range []int{0, maxEntities + 1} {
		app := newPresentedApp(t, options(1), 10, Sparse)
		engine.Resource[Rules](app.Sim()).Entities = n
		must(t, app.Frame(0))
		equal(t, "the error", fmt.Sprint(app.Tick()), fmt.Sprintf("the saved swarm has %d entities; it must have from 1 to 8000000", n))
	}
}

func TestTheKeySwitchesUnderTheSyncTestInCheckedMode(t *testing.T) {
	o := options(2)
	o.SyncTest = true
	app := newPresentedApp(t, o, 1500, Archetype)
	app.SetChecked(true)
	for _, want := range []Storage{Sparse, Archetype, Sparse} {
		input.DevicesOf(app).Tap(input.KeyTab)
		for range 4 {
			must(t, app.Frame(app.Period()))
		}
		equal(t, "the storage", resultOf(app).Storage, want)
	}
	equal(t, "ticks timed", engine.ReadResource[Outside](app.View()).ticks.len(), 12)
}

func TestTheHelpNamesTheKeyAsTheLayoutDoes(t *testing.T) {
	app := engine.New(engine.Options{})
	input.Install(app)
	render.Install(app)
	engine.Resource[Settings](app.View()).Keys.Switch = []input.Key{input.KeyW}
	var line string
	app.Add(engine.Draw, func(s *engine.System) func() {
		help := newHelp(s, render.NewCanvas(s).Screen(panelLayer))
		return func() { line = help() }
	})
	names := map[rune]string{'w': "W", 'z': "Z", 'ص': "W"} // the font has no Arabic
	for _, typed := range "wzص" {
		input.DevicesOf(app).SetLayout(map[input.Key]rune{input.KeyW: typed})
		must(t, app.Frame(app.Period()))
		equal(t, "the help", line, "["+names[typed]+"] switches the storage")
	}
}

func TestWarmTicksAndFramesAllocateNothing(t *testing.T) {
	for _, storage := range []Storage{Archetype, Sparse} {
		app := newPresentedApp(t, options(1), 20_000, storage)
		frames := func() {
			for range lifetime {
				must(t, app.Frame(app.Period()))
			}
		}
		frames()
		equal(t, fmt.Sprint(storage, ": allocations in a lifetime"), allocs.PerRun(1, frames), 0)
	}
}

func TestTheMeterKeepsTheLatestReadingsByStorage(t *testing.T) {
	var m meter
	equal(t, "the median of none", m.quantile(0.5, Archetype), 0)
	for i := range 300 {
		m.add(time.Duration(i)*time.Second, i >= 289)
	}
	equal(t, "the length", m.len(), 240)
	equal(t, "the newest and oldest", [2]reading{m.ago(0), m.ago(239)}, [2]reading{{299_000, Sparse}, {60_000, Archetype}})
	equal(t, "the medians", [2]float32{m.quantile(0.5, Archetype), m.quantile(0.5, Sparse)}, [2]float32{174_000, 294_000})
}

func TestCountsHaveCommas(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", 300_000: "300,000", maxEntities: "8,000,000"} {
		equal(t, "the text", string(appendCount(nil, n)), want)
	}
}
