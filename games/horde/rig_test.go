package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// rig is a game under test, with short ways to read and arrange its world.
type rig struct {
	*enginetest.Game
	t      *testing.T
	run    *Run
	tuning *Tuning
}

func newApp(t testing.TB, workers int, party Party) *engine.App {
	app := engine.New(engine.Options{Seed: 1, Workers: workers})
	asset.Install(app).Mount(files)
	simulate(app, party)
	return watched(t, app)
}

// newPresentedApp builds the game with its presentation, and no window.
func newPresentedApp(t testing.TB, workers int, change func(*Settings)) *engine.App {
	g := game()
	settings := g.Defaults()
	change(&settings)
	g.Defaults = func() Settings { return settings }
	return watched(t, launcher.NewApp(g, engine.Options{Seed: 1, Workers: workers}))
}

// watched fails the test on any trouble with an app's assets, and closes the app at the end.
func watched(t testing.TB, app *engine.App) *engine.App {
	asset.Install(app).OnError(func(err error) { t.Error(err) })
	t.Cleanup(func() { want(t, "the error from closing", app.Close(), nil) })
	return app
}

func start(t *testing.T, app *engine.App) *rig {
	return &rig{enginetest.New(t, app), t, engine.Resource[Run](app.Sim()), engine.Resource[Tuning](app.Sim())}
}

// practice starts a night with unarmed heroes, in which no enemy comes unless the test puts it there.
func practice(t *testing.T, players int) *rig {
	g := start(t, newApp(t, 1, Party{Players: 1}))
	engine.SwitchOf(g.Sim(), spawnEnemies).Turn(false)
	g.send(0, Start{Players: players})
	for seat := range players {
		g.hero(seat).Ranks[Crossbow] = 0
	}
	return g
}

func (g *rig) send(seat int, command any) {
	g.Command(seat, command)
	g.Step(1)
}

func (g *rig) heroEntity(seat int) archetype.Entity {
	for row := range archetype.NewQuery1[Hero](g.Sim()).Rows() {
		if row.Get().Seat == seat {
			return row.Entity()
		}
	}
	g.t.Fatalf("seat %d has no hero", seat)
	return archetype.Entity{}
}

func (g *rig) hero(seat int) *Hero { return archetype.Of[Hero](g.Sim()).Get(g.heroEntity(seat)) }

func (g *rig) enemy(e archetype.Entity) *Enemy { return archetype.Of[Enemy](g.Sim()).Get(e) }

func (g *rig) at(e archetype.Entity) engine.Vec2 {
	return archetype.Of[engine.Position](g.Sim()).Get(e).Vec()
}

func (g *rig) paused() bool { return engine.PauseOf(g.Sim()).On() }

func count[T any](g *rig) int { return archetype.NewQuery1[T](g.Sim()).Count() }

// The breeds, in the data file's order.
const (
	ghoul = iota
	bat
	hound
	bloater
	cultist
	knight
	butcher
	lich
)

// put spawns an enemy at the start of its cycle.
func (g *rig) put(breed uint8, x, y float32) archetype.Entity {
	return archetype.NewStructSpawner[Newcomer](g.Sim()).Spawn(newcomer(g.tuning, &Run{}, Enemy{Breed: breed}, xy(x, y)))
}

// dummy spawns an enemy that stands still, and has 1,000 health.
func (g *rig) dummy(x, y float32) archetype.Entity {
	g.tuning.Breeds[knight].Speed = 0
	g.tuning.Breeds[knight].Health = 1000
	return g.put(knight, x, y)
}

func (g *rig) damageTo(e archetype.Entity) float32 { return g.enemy(e).FullHealth - g.enemy(e).Health }

func (g *rig) strike(target archetype.Entity, damage float32, cause Upgrade) {
	engine.NewWriter[Strike](g.Sim()).Send(Strike{Cause: cause, At: g.at(target), Damage: damage})
	g.Step(1)
}

// fightAllocations counts the allocations in two seconds of a fight with every weapon. To let lists stop growing, a fiercer
// fight comes first, and the heroes gain no levels, and stay on a part of the map whose walls have been traced.
func (g *rig) fightAllocations(step func() error) float64 {
	g.Step(1)
	g.hero(0).Ranks = [upgradeCount]int{Crossbow: 7, Blades: 7, Firebomb: 7, Frost: 7, Storm: 7, Haste: 10, Reach: 3}
	g.tuning.FirstLevel = 1e9
	g.tuning.Hero.Speed = 1
	g.tuning.Hero.Magnet = 1000
	play := func() {
		for range 2 * second {
			check(g.t, step())
		}
	}
	for range 10 {
		play()
	}
	g.hero(0).Ranks[Haste] = 0
	g.hero(0).Ranks[Reach] = 0
	kills := g.run.Kills
	count := allocs.PerRun(1, play)
	within(g.t, "the kills meanwhile", g.run.Kills-kills, 20, 10_000)
	return count
}

func (g *rig) bitten() bool { return g.hero(0).Health < g.tuning.Hero.Health }

// shortenNight brings the dawn forward, and every wave in proportion.
func shortenNight(t *Tuning, seconds float32) {
	for _, breed := range t.Breeds {
		for i := range breed.Waves {
			breed.Waves[i].From *= seconds / t.Night
		}
	}
	t.Night = seconds
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, and should be %v", what, got, wanted)
	}
}

func within[T int | int32 | float32](t testing.TB, what string, got, low, high T) {
	t.Helper()
	inside := low <= got && got <= high // which NaN is not
	if !inside {
		t.Errorf("%s is %v, and should be from %v to %v", what, got, low, high)
	}
}

func check(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
