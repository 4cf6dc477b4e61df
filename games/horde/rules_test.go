package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// The plaza in which the heroes start has a wall at each corner. This point is outside the top right one, which
// lies across the way from here to the middle.
const behindX, behindY = 215, 96

func TestTheMapIsOnePieceWithRoomForTheLargestHorde(t *testing.T) {
	churchyard := tilemap.Of(practice(t, 1).Sim()).First()
	want(t, "the map's bounds", churchyard.Bounds(), tilemap.Rect{Min: xy(-mapWidth/2, -mapWidth/2), Max: xy(mapWidth/2, mapWidth/2)})
	ground := churchyard.Costs()
	var field path.Field
	field.Update(ground, engine.Vec2{})
	open := 0
	for y := range ground.Bounds().Dy() {
		for x := range ground.Bounds().Dx() {
			_, reached := field.Distance(ground.Center(x, y))
			want(t, "a way from an open cell", reached, ground.Cost(x, y) != path.Blocked)
			if reached {
				open++
			}
		}
	}
	within(t, "the square pixels for each enemy", open*32*32/maxEnemies, 150, 300)
}

func TestWalkersGoRoundWallsAndFlyersOverThem(t *testing.T) {
	for breed, crosses := range map[string]bool{"ghoul": false, "bat": true} {
		g := practice(t, 1)
		e := g.put(breed, behindX, behindY)
		ground := tilemap.Of(g.Sim()).First().Costs()
		crossed := false
		g.StepUntil(12*second, func() bool {
			crossed = crossed || ground.Cost(ground.CellAt(g.at(e))) == path.Blocked
			return g.hero(0).Health < g.tuning.Hero.Health
		})
		want(t, "a "+breed+"'s crossing of the wall", crossed, crosses)
		g.Step(graceTicks - 1)
		want(t, "the health after one bite", g.hero(0).Health, g.tuning.Hero.Health-g.breed(breed).Bite)
	}
}

func TestEnemiesChaseTheNearestHeroWhoStands(t *testing.T) {
	g := practice(t, 2)
	archetype.Of[engine.Position](g.Sim()).Set(g.heroEntity(1), engine.Position{X: 200})
	e := g.put("ghoul", 130, 0)
	g.Step(second / 2)
	within(t, "x on the way to the second hero", g.at(e).X, 135, 160)
	g.hero(1).Health = 0
	g.hero(1).GetsUp = 100 * second
	g.Step(2 * second)
	within(t, "x on the way to the first", g.at(e).X, 50, 110)
}

func TestAHoundCrouchesAndThenCharges(t *testing.T) {
	g := practice(t, 1)
	e := g.put("hound", 0, 330)
	stride := func(until int32) float32 {
		g.Step(int(until - g.run.Now))
		from := g.at(e)
		g.Step(1)
		return g.at(e).Sub(from).Len() * second / g.breed("hound").Speed
	}
	within(t, "its pace at first", stride(100), 0.9, 1.1)
	within(t, "its pace as it crouches", stride(143), 0, 0.1)
	within(t, "its pace as it charges", stride(178), 3, 4)
}

func TestCultistsKeepTheirDistanceAndWallsStopTheirSpit(t *testing.T) {
	g := practice(t, 1)
	e := g.put("cultist", 0, 150)
	g.StepUntil(6*second, func() bool { return g.hero(0).Health < g.tuning.Hero.Health })
	within(t, "its distance", g.at(e).Len(), 115, 130)

	g = practice(t, 1)
	g.breed("cultist").Speed = 0
	g.put("cultist", 140, 123)
	g.StepUntil(4*second, func() bool { return count[Shot](g) == 1 })
	g.StepUntil(second/2, func() bool { return count[Shot](g) == 0 })
	want(t, "the health behind a wall", g.hero(0).Health, g.tuning.Hero.Health)

	g.put("The Lich", 0, 120)
	g.StepUntil(4*second, func() bool { return count[Shot](g) >= g.breed("The Lich").Shots })
}

func TestABloatersBurstSetsOffAWoundedOne(t *testing.T) {
	g := practice(t, 1)
	first := g.put("bloater", 0, 100)
	g.enemy(g.put("bloater", 0, 130)).Health = 1
	far := g.dummy(0, 160)
	g.hit(first, 1000, Steel)
	g.Step(2)
	want(t, "the kills", g.run.Kills, 2)
	want(t, "the damage from the second burst", g.damageTo(far), 0.8*g.breed("bloater").Health)
}

func TestEachWeaponHitsWhatItShould(t *testing.T) {
	// Five dummies stand in a line above the hero, and one far off. Each case says which of them the first shot hurts.
	for weapon, wanted := range map[Upgrade]string{Crossbow: "xxx...", Blades: "xx....", Frost: "xxx...", Storm: "xxxx.."} {
		g := practice(t, 1)
		var dummies []archetype.Entity
		for _, y := range []float32{28, 44, 60, 76, 92, 300} {
			dummies = append(dummies, g.dummy(0, y))
		}
		g.hero(0).Ranks[weapon] = 1
		g.Step(second / 2)
		var got []byte
		for _, dummy := range dummies {
			got = append(got, ".x"[min(int(g.damageTo(dummy)), 1)])
		}
		want(t, "what is hurt by "+g.tuning.Upgrades[weapon].Name, string(got), wanted)
	}
}

func TestTheCrossbowFollowsThePointerOrTheSecondStick(t *testing.T) {
	for _, aim := range []engine.Input{{Pointer: xy(-1, 0)}, engine.Input{}.WithAnalog(engine.Analog{Aim: xy(-1, 0)})} {
		g := practice(t, 1)
		near := g.dummy(30, 0)
		aimedAt := g.dummy(-90, 0)
		g.hero(0).Ranks[Crossbow] = 1
		for range second / 2 {
			g.Feed(0, aim)
			check(t, g.Tick())
		}
		want(t, "the damage to the nearer", g.damageTo(near), 0)
		want(t, "the damage to the other", g.damageTo(aimedAt), g.tuning.Upgrades[Crossbow].Damage)
	}
}

func TestAFirebombBurnsForAWhile(t *testing.T) {
	g := practice(t, 1)
	dummy := g.dummy(0, 60)
	g.hero(0).Ranks[Firebomb] = 1
	g.StepUntil(2*second, func() bool { return g.damageTo(dummy) > 0 })
	g.hero(0).Ranks[Firebomb] = 0
	g.Step(5 * second)
	blast := g.tuning.Upgrades[Firebomb].Damage
	within(t, "the blast and six burns of a third", g.damageTo(dummy)/blast, 2.99, 3.01)
}

func TestFrozenEnemiesStandStillAndTakeDoubleDamage(t *testing.T) {
	g := practice(t, 1)
	g.breed("ghoul").Health = 1000
	e := g.put("ghoul", 0, 9)
	boss := g.put("The Butcher", 0, 200)
	g.enemy(e).FrozenUntil = second // or it would bite at once
	g.hit(e, 1, Ice)
	g.hit(boss, 1, Ice)
	g.Step(freezeTicks - 5)
	g.hit(e, 10, Steel)
	want(t, "the damage", g.damageTo(e), 22)
	want(t, "the hero's health", g.hero(0).Health, g.tuning.Hero.Health)
	within(t, "the boss's y", g.at(boss).Y, 100, 160)
	g.StepUntil(second, func() bool { return g.hero(0).Health < g.tuning.Hero.Health })
}

func TestADashPassesThroughEnemiesUnharmedButNotThroughWalls(t *testing.T) {
	g := practice(t, 1)
	g.dummy(20, 0)
	g.Press(0, Right, Dash)
	g.Step(dashTicks + 1)
	within(t, "x after the dash", g.at(g.heroEntity(0)).X, 50, 56)
	want(t, "the health", g.hero(0).Health, g.tuning.Hero.Health)

	archetype.Of[engine.Position](g.Sim()).Set(g.heroEntity(0), engine.Position{X: 130, Y: 64})
	g.hero(0).DashesAt = 0
	g.Release(0, Dash)
	g.Step(1)
	g.Tap(0, Dash)
	g.Step(second)
	within(t, "x at a wall", g.at(g.heroEntity(0)).X, 138, 140)
}

func TestTwoHeroesStayInOneView(t *testing.T) {
	g := practice(t, 2)
	g.Press(0, Down)
	g.Press(1, Up)
	g.Step(4 * second)
	within(t, "their distance", g.at(g.heroEntity(1)).Y-g.at(g.heroEntity(0)).Y, leashY, leashY+6)
}

func TestGemsLeadToAChoiceForWhichTheGameWaits(t *testing.T) {
	g := practice(t, 2)
	g.breed("ghoul").Worth = g.tuning.gemsNeeded(1) + 1
	g.hit(g.put("ghoul", 0, 40), 100, Steel)
	g.StepUntil(second, g.paused)
	want(t, "the level", g.run.Level, 2)
	want(t, "the gems left over", g.run.Gems, 1)

	now := g.run.Now
	chosen := g.hero(1).Offers.Items[2]
	g.send(0, Choose(3))
	g.send(0, Choose(-1))
	g.send(1, Choose(2))
	g.send(1, Choose(2))
	g.Step(patience + 1)
	want(t, "the rank that was chosen", g.hero(1).Ranks[chosen], 1)
	want(t, "the clock while one has yet to choose", g.run.Now, now)
	g.send(0, Choose(0))
	want(t, "the pause once both have", g.paused(), false)
}

func TestOffersAreDistinctAndKeepToTheLimits(t *testing.T) {
	tuning := practice(t, 1).tuning
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		var hero Hero
		for hero.Offers = hero.drawOffers(tuning, random); hero.Offers.Count > 0; hero.Offers = hero.drawOffers(tuning, random) {
			offered := hero.Offers.Items[:hero.Offers.Count]
			want(t, "the number of distinct offers", len(slices.Compact(slices.Sorted(slices.Values(offered)))), len(offered))
			hero.choose(tuning, random.IntN(len(offered)))
		}
		weapons := 0
		for upgrade, rank := range hero.Ranks {
			if Upgrade(upgrade) < weaponCount && rank > 0 {
				weapons++
			}
			if Upgrade(upgrade) >= weaponCount || rank > 0 {
				want(t, "a last rank", rank, tuning.Upgrades[upgrade].Ranks)
			}
		}
		want(t, "the number of weapons", weapons, tuning.Hero.Weapons)
	}
}

func TestANightIsLostOnlyWhenNoHeroStands(t *testing.T) {
	g := practice(t, 2)
	g.tuning.Hero.Revival = 1
	fell := func(seat int) {
		g.hero(seat).SafeUntil = 0
		engine.NewWriter[Harm](g.Sim()).Send(Harm{Hero: g.heroEntity(seat), Damage: 1000})
		g.Step(1)
	}
	fell(0)
	want(t, "the outcome with one hero down", g.run.Outcome, Undecided)
	within(t, "the ticks until it gets up", g.StepUntil(2*second, g.hero(0).stands), second-1, second+1)
	fell(0)
	fell(1)
	want(t, "the outcome with both down", g.run.Outcome, Lost)
	want(t, "the pause", g.paused(), true)

	g.put("ghoul", 0, 100)
	g.send(0, Start{Players: 1})
	g.Step(1)
	want(t, "the heroes and enemies after a restart", [2]int{count[Hero](g), count[Enemy](g)}, [2]int{1, 0})
	want(t, "the pause then", g.paused(), false)
}

func TestTheWavesLeadToBothBossesAndToDawn(t *testing.T) {
	g := start(t, newApp(t, 1, Party{Players: 1, Watch: true}))
	g.tuning.Night = 1 // too short for any enemy to arrive
	waves := enginetest.Record[WaveBegan](g.Sim())
	g.StepUntil(2*second, func() bool { return over(g.App) })
	want(t, "the outcome", resultOf(g.App).Outcome, "won")
	want(t, "the number of waves", len(waves()), len(g.tuning.Waves))
	bosses := 0
	for enemy, at := range archetype.NewQuery2[Enemy, engine.Position](g.Sim()).All() {
		within(t, "a newcomer's distance", at.Vec().Len(), 250, straggling)
		if g.tuning.Breeds[enemy.Breed].Boss {
			bosses++
		}
	}
	want(t, "the number of bosses", bosses, 2)
}

func TestStragglersComeBack(t *testing.T) {
	g := practice(t, 1)
	e := g.put("ghoul", 0, 1440)
	g.Step(second)
	within(t, "its distance", g.at(e).Len(), 300, nearest+1)
}

func TestAFixedHordeKeepsItsNumberAndTheComputerPlaysOnAfterADefeat(t *testing.T) {
	g := start(t, newApp(t, 1, Party{Players: 1, Enemies: 60, Watch: true}))
	g.Step(1)
	g.hero(0).Health = 0
	g.hero(0).GetsUp = 100 * second
	for range 10 * second {
		g.Step(1)
		want(t, "the horde", count[Enemy](g), 60)
	}
	result := resultOf(g.App)
	want(t, "the outcome", result.Outcome, "lost")
	want(t, "its time", result.Seconds, 0)
	within(t, "the kills since", result.Kills, 5, 200)
}

func TestOnlineTheComputerTakesEmptySeatsAndSlowChoices(t *testing.T) {
	g := start(t, newApp(t, 1, Party{Players: 1}))
	g.send(0, engine.Seated{})
	g.run.Gems = g.tuning.gemsNeeded(1)
	g.Step(2)
	want(t, "the offers of the person and the computer", [2]int{g.hero(0).Offers.Count, g.hero(1).Offers.Count}, [2]int{3, 0})
	within(t, "the ticks that the game waits", g.StepUntil(patience, func() bool { return !g.paused() }), patience-2, patience)

	hero := g.heroEntity(1)
	g.send(1, engine.Seated{})
	g.Step(2)
	want(t, "the plan of a latecomer's hero, who presses nothing", g.hero(1).Plan, Plan{})
	want(t, "the hero that they took over", g.heroEntity(1), hero)
	g.send(1, engine.Unseated{})
	g.StepUntil(second, func() bool { return g.hero(1).Plan != Plan{} })
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a while")
	}
	g := start(t, newApp(t, 2, Party{Players: 2, Enemies: 3000, Watch: true}))
	g.Step(1)
	g.hero(0).Ranks = [upgradeCount]int{Crossbow: 7, Blades: 7, Firebomb: 7, Frost: 7, Storm: 7}
	g.Step(15 * second)
	kills := g.run.Kills
	want(t, "the allocations in a second", allocs.PerRun(1, func() { g.Step(second) }), 0)
	within(t, "the kills meanwhile", g.run.Kills-kills, 20, 10_000)
}
