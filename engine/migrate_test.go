package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// Types that are declared in different blocks have the same stable name, and so can be two versions of one type.
const here = "github.com/colonnade-engine/colonnade/engine_test."

// lostOnly checks that each loss mentions its own one of want, in any order.
func lostOnly(t *testing.T, losses []string, want ...string) {
	t.Helper()
	if len(losses) != len(want) {
		t.Fatalf("the losses are %q, want %q", losses, want)
	}
	mentions(t, losses, want...)
}

func TestAnOlderFileLoadsIntoChangedFields(t *testing.T) {
	old := engine.New(engine.Options{})
	var hero archetype.Entity
	{
		type Stats struct {
			HP, Mana, Luck int
			Name           string
			Speed          float64
			Class          string
		}
		type Rules struct{ Lives, Cheats int }
		archetype.Of[Stats](old.Sim())
		hero = old.Sim().Spawn(Stats{7, 1000, 3, "Ann", 2.5, "mage"})
		*engine.Resource[Rules](old.Sim()) = Rules{3, 1}
	}

	type Stats struct {
		Speed  float32
		Name   string
		Armour int
		Health int16 `was:"HP"`
		Mana   uint8
		Class  int
	}
	type Rules struct{ Rounds, Lives int }
	type Weather struct{ Wind int }
	app := engine.New(engine.Options{})
	stats := archetype.Of[Stats](app.Sim())
	rules := engine.Resource[Rules](app.Sim())
	weather := engine.Resource[Weather](app.Sim())
	app.Sim().Spawn(Stats{Armour: 9})
	*rules, *weather = Rules{5, 5}, Weather{4}

	lostOnly(t, decodeInto(t, app, encoded(t, old)),
		"Stats.Mana: some values do not fit uint8", "Stats.Luck: the game has no such field", "Stats.Class: it now has type int", "Rules.Cheats")
	equal(t, "the component", *stats.Get(hero), Stats{Speed: 2.5, Name: "Ann", Health: 7, Mana: 255})
	equal(t, "the resource", *rules, Rules{5, 3})
	equal(t, "the new resource", *weather, Weather{4})
}

// ledger has a system with every kind of state, of three given types.
func ledger[Coin ~struct{ Worth int }, Paid ~int, Screen ~uint8](system string) *engine.App {
	app := engine.New(engine.Options{Seed: 1})
	engine.AddState(app.Sim(), Screen(0))
	app.Add(engine.Update, func(s *engine.System) func() {
		spawner := archetype.NewSpawner2[Coin, engine.Scene[Screen]](s)
		removals := archetype.NewRemovals[Coin](s)
		added := archetype.NewQuery1[Coin](s, archetype.Added[Coin]())
		paid := engine.NewWriter[Paid](s)
		unpaid := engine.NewReader[Paid](s)
		screen := engine.StateOf[Screen](s)
		seen := engine.Resource[[]int](s)
		purse := engine.Resource[[]Paid](s)
		last := engine.Local[any](s)
		random := s.Rand()
		s.OnEnter(func() { *seen = append(*seen, -1) })
		return func() {
			note := func(n int) { *seen = append(*seen, n) }
			for coin := range added.All() {
				note(struct{ Worth int }(*coin).Worth)
			}
			for e := range removals.All() {
				note(int(e.Index()))
			}
			for payment := range unpaid.All() {
				*purse = append(*purse, payment)
				break
			}
			if coin, ok := (*last).(*Coin); ok {
				note(struct{ Worth int }(*coin).Worth)
			}
			note(len(*purse) + int(screen.Current()))
			*last = &Coin{random.Int()}
			paid.Send(1)
			paid.Send(2)
			s.Despawn(spawner.Spawn(Coin{}, engine.Scene[Screen]{}))
			spawner.Spawn(Coin{random.Int()}, engine.Scene[Screen]{State: 2})
			screen.Go(1)
		}
	}, engine.Named(system), engine.Every(2.0/60))
	return app
}

type (
	OldCoin   struct{ Worth int }
	OldPaid   int
	OldScreen uint8
	NewCoin   struct{ Worth int }
	NewPaid   int
	NewScreen uint8
)

func TestRenamingsCarryEveryKindOfState(t *testing.T) {
	// The engine's own words, too, can be the names of systems.
	for _, system := range []string{"mint", "state", "wait", "local"} {
		old := enginetest.New(t, ledger[OldCoin, OldPaid, OldScreen](system))
		old.Step(7)
		app := ledger[NewCoin, NewPaid, NewScreen]("bank")
		app.Renamed(system, "vault")
		app.Renamed("vault", "bank")
		for _, name := range []string{"Coin", "Paid", "Screen"} {
			app.Renamed(here+"Old"+name, here+"New"+name)
		}
		lostOnly(t, decodeInto(t, app, encoded(t, old.App)))

		old.Step(7)
		enginetest.New(t, app).Step(7)
		equal(t, "what "+system+" saw", *engine.Resource[[]int](app.Sim()), *engine.Resource[[]int](old.Sim()))
	}
	mentions(t, panicOf(func() { engine.New(engine.Options{}).Renamed("", "new") }), "Renamed", "empty")
}

func TestAllThatIsRemovedIsReported(t *testing.T) {
	old := ledger[OldCoin, OldPaid, OldScreen]("mint")
	engine.Attach(old, "outside", func(n *int) { *n = 1 }, func(*int) {})
	enginetest.New(t, old).Step(7)
	app := engine.New(engine.Options{})
	lostOnly(t, decodeInto(t, app, encoded(t, old)),
		"OldCoin, on 3 entities: the game has no such component", "OldScreen], on 3 entities", "entry of mint", "wait of mint",
		"events "+here+"OldPaid", "local interface {} of mint", "PCG of mint", "removals of "+here+"OldCoin",
		"resource []int", "resource []"+here+"OldPaid", "state "+here+"OldScreen", "attachment outside")
	equal(t, "the entities that remain", app.Sim().Len(), 3)
}

func TestNewSystemsStayAsTheAppHasThem(t *testing.T) {
	old := engine.New(engine.Options{Seed: 1})
	must(t, old.Tick())
	var draws [2][]int
	for i := range draws {
		app := engine.New(engine.Options{Seed: 1})
		engine.NewWriter[int](app.Sim()).Send(-1)
		app.Add(engine.Update, doing(func(*engine.System) { t.Error("a system that is off has run") }), engine.Off())
		app.Add(engine.Update, func(s *engine.System) func() {
			random := s.Rand()
			count := engine.Local[int](s)
			events := engine.NewReader[int](s)
			*count = 5
			return func() { draws[i] = slices.AppendSeq([]int{*count, random.Int()}, events.All()) }
		})
		if i == 1 {
			lostOnly(t, decodeInto(t, app, encoded(t, old)))
		}
		must(t, app.Tick())
	}
	equal(t, "after a load, which drops the app's own events", draws[1], draws[0][:2])
}

func TestATypeMayBeRegisteredAfterItWasSaved(t *testing.T) {
	old := engine.New(engine.Options{})
	app := engine.New(engine.Options{})
	archetype.Of[OldCoin](old.Sim())
	e := old.Sim().Spawn(OldCoin{1})
	*engine.Resource[any](old.Sim()) = OldCoin{2}

	archetype.Register[OldCoin](app.Sim().World, "Coin")
	held := engine.Resource[any](app.Sim())
	lostOnly(t, decodeInto(t, app, encoded(t, old)))
	equal(t, "the coins", []any{*archetype.Of[OldCoin](app.Sim()).Get(e), *held}, []any{OldCoin{1}, OldCoin{2}})
}

func TestAFieldMayBecomeALink(t *testing.T) {
	old := engine.New(engine.Options{})
	leader := old.Sim().Spawn()
	dead := old.Sim().Spawn()
	var loyal archetype.Entity
	{
		type Follows struct{ Leader archetype.Entity }
		archetype.Of[Follows](old.Sim())
		loyal = old.Sim().Spawn(Follows{leader})
		old.Sim().Spawn(Follows{dead})
		old.Sim().Despawn(dead)
	}
	type Follows struct {
		Leader archetype.Entity `colonnade:"link"`
	}
	app := engine.New(engine.Options{})
	links := archetype.RelationOf[Follows](app.Sim())
	lostOnly(t, decodeInto(t, app, encoded(t, old)), "Follows, on 1 entity: the link leads to a dead entity")
	equal(t, "the followers", slices.Collect(links.Sources(leader)), []archetype.Entity{loyal})
	must(t, app.Sim().Validate())
}

func TestAnAttachmentsNewFieldsAreZero(t *testing.T) {
	old := engine.New(engine.Options{})
	app := engine.New(engine.Options{})
	type before struct{ Bodies []int }
	type after struct{ Bodies, Joints []int }
	live := after{[]int{7, 8}, []int{1}}
	engine.Attach(old, "space", func(s *before) { s.Bodies = []int{1} }, func(*before) {})
	engine.Attach(app, "space", func(s *after) { *s = live }, func(s *after) { live = *s })
	lostOnly(t, decodeInto(t, app, encoded(t, old)))
	equal(t, "the state", live, after{Bodies: []int{1}})
}

func TestRefactoredTypesKeepTheirValues(t *testing.T) {
	old := engine.New(engine.Options{})
	var hero archetype.Entity
	{
		type (
			HP    int
			Rules struct{ Bag [3]int }
			Hit   int
		)
		archetype.Of[HP](old.Sim())
		hero = old.Sim().Spawn(HP(7))
		engine.Resource[Rules](old.Sim()).Bag = [3]int{1, 2, 3}
		*engine.Resource[[2]int](old.Sim()) = [2]int{4, 5}
		old.Add(engine.Update, func(s *engine.System) func() {
			writer := engine.NewWriter[Hit](s)
			reader := engine.NewReader[Hit](s)
			return func() {
				writer.Send(1)
				writer.Send(2)
				writer.Send(3)
				for range reader.All() {
					break
				}
			}
		}, engine.Named("fight"))
		must(t, old.Tick())
	}

	type (
		HP    struct{ Points int }
		Rules struct{ Bag []int }
		Hit   []int
		Best  []int
	)
	app := engine.New(engine.Options{})
	app.Renamed("[2]int", here+"Best")
	health := archetype.Of[HP](app.Sim())
	rules := engine.Resource[Rules](app.Sim())
	best := engine.Resource[Best](app.Sim())
	var hits []Hit
	app.Add(engine.Update, func(s *engine.System) func() {
		reader := engine.NewReader[Hit](s)
		return func() { hits = slices.Collect(reader.All()) }
	}, engine.Named("fight"))

	lostOnly(t, decodeInto(t, app, encoded(t, old)))
	must(t, app.Tick())
	equal(t, "the component", *health.Get(hero), HP{7})
	equal(t, "the resources", []any{*rules, *best}, []any{Rules{[]int{1, 2, 3}}, Best{4, 5}})
	equal(t, "the unread events", hits, []Hit{{2}, {3}})
}

// guarded and exposed are two versions of one component. The second has lost its shield, and gained points of its own.
type (
	Shield  struct{ Points int }
	guarded struct{ Guard Shield }
	exposed struct{ Points int }
)

func TestARemovedFieldDoesNotFillANewOne(t *testing.T) {
	withGuard := engine.New(engine.Options{})
	archetype.Register[guarded](withGuard.Sim(), "Hero")
	hero := withGuard.Sim().Spawn(guarded{Shield{5}})
	without := engine.New(engine.Options{})
	archetype.Register[exposed](without.Sim(), "Hero")

	lostOnly(t, decodeInto(t, without, encoded(t, withGuard)), "Guard")
	points := archetype.Of[exposed](without.Sim()).Get(hero)
	equal(t, "the new field", *points, exposed{})

	points.Points = 7
	lostOnly(t, decodeInto(t, withGuard, encoded(t, without)), "Points")
	equal(t, "the new struct", *archetype.Of[guarded](withGuard.Sim()).Get(hero), guarded{})
}
