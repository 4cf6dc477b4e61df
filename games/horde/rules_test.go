package main

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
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
	for breed, crosses := range map[uint8]bool{ghoul: false, bat: true} {
		g := practice(t, 1)
		e := g.put(breed, behindX, behindY)
		ground := tilemap.Of(g.Sim()).First().Costs()
		crossed := false
		g.StepUntil(12*second, func() bool {
			crossed = crossed || ground.Cost(ground.CellAt(g.at(e))) == path.Blocked
			return g.bitten()
		})
		want(t, fmt.Sprint("the crossing of the wall by breed ", breed), crossed, crosses)
		g.Step(graceTicks - 1)
		want(t, "the health after one bite", g.hero(0).Health, g.tuning.Hero.Health-g.tuning.Breeds[breed].Bite)
	}
}

func TestEnemiesChaseTheNearestHeroWhoStands(t *testing.T) {
	g := practice(t, 2)
	archetype.Of[engine.Position](g.Sim()).Set(g.heroEntity(1), engine.Position{X: 200})
	e := g.put(ghoul, 130, 0)
	g.Step(second / 2)
	within(t, "x on the way to the second hero", g.at(e).X, 135, 160)
	g.hero(1).Health = 0
	g.hero(1).GetsUp = 100 * second
	g.Step(2 * second)
	within(t, "x on the way to the first", g.at(e).X, 50, 110)
}

func TestAHoundCrouchesAndThenCharges(t *testing.T) {
	g := practice(t, 1)
	e := g.put(hound, 0, 330)
	stride := func(until int32) float32 {
		g.Step(int(until - g.run.Now))
		from := g.at(e)
		g.Step(1)
		return g.at(e).Sub(from).Len() * second / g.tuning.Breeds[hound].Speed
	}
	within(t, "its pace as it crouches", stride(30), 0, 0.1)
	within(t, "its pace as it charges", stride(68), 3, 4)
	within(t, "its pace afterwards", stride(130), 0.9, 1.1)
}

func TestACultistsHeartHealsOneHeroOnce(t *testing.T) {
	g := practice(t, 2)
	g.hero(0).Health = 10
	g.hero(1).Health = 10
	g.strike(g.put(cultist, 12, 30), 100, Crossbow)
	g.StepUntil(second, func() bool { return count[Pickup](g) == 0 })
	want(t, "the heroes' health together", g.hero(0).Health+g.hero(1).Health, 20+g.tuning.Breeds[cultist].Heals)
}

func TestABloatersBurstSetsOffAWoundedOne(t *testing.T) {
	g := practice(t, 1)
	first := g.put(bloater, 0, 100)
	g.enemy(g.put(bloater, 0, 130)).Health = 1
	far := g.dummy(0, 160)
	g.strike(first, 1000, Crossbow)
	g.Step(2)
	want(t, "the kills", g.run.Kills, 2)
	want(t, "the damage from the second burst", g.damageTo(far), g.tuning.Breeds[bloater].Health/2)
}

func TestEachWeaponHitsWhatItShould(t *testing.T) {
	// Five dummies stand in a line above the hero, and one far off. Each case says which of them the first shot hurts.
	for weapon, wanted := range map[Upgrade]string{Crossbow: "xxx...", Firebomb: "xx....", Frost: "xxx..."} {
		g := practice(t, 1)
		var dummies []archetype.Entity
		for _, y := range []float32{20, 42, 64, 86, 108, 300} {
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

func TestBladesWhirlRoundTheHeroAndKnockEnemiesBack(t *testing.T) {
	g := practice(t, 1)
	g.tuning.Breeds[knight].Weight = 1
	around := []archetype.Entity{g.dummy(0, 40), g.dummy(-45, -45), g.dummy(50, -25)}
	far := g.dummy(0, 110)
	g.hero(0).Ranks[Blades] = 5
	g.Step(second + second/3)
	for _, dummy := range around {
		within(t, "the damage on each side", g.damageTo(dummy), 1, 200)
	}
	within(t, "the first one's y", g.at(around[0]).Y, 45, 100)
	want(t, "the damage further off", g.damageTo(far), 0)
}

func TestStormLeapsRoundACorner(t *testing.T) {
	g := practice(t, 1)
	g.dummy(0, 60)
	aside := g.dummy(50, 70)
	beyond := g.dummy(-90, 70)
	g.hero(0).Ranks[Storm] = 1
	g.Step(second)
	within(t, "the damage within a leap", g.damageTo(aside), 1, 200)
	want(t, "the damage beyond one", g.damageTo(beyond), 0)
}

func TestEachPerkImprovesItsOwnNumber(t *testing.T) {
	measures := map[Upgrade]func(g *rig) float32{
		Might: damageInFiveSeconds(60), Haste: damageInFiveSeconds(60), Reach: damageInFiveSeconds(200),
		Boots: func(g *rig) float32 {
			g.Press(0, Up)
			g.Step(second / 2)
			return g.at(g.heroEntity(0)).Y
		},
		Vigour: func(g *rig) float32 {
			g.put(ghoul, 0, 9)
			g.Step(second)
			return g.hero(0).Health
		},
		Magnet: func(g *rig) float32 {
			g.strike(g.put(ghoul, 0, 90), 100, Crossbow)
			g.Step(second)
			return g.run.Gems
		},
	}
	for perk, measure := range measures {
		improved := practice(t, 1)
		improved.hero(0).Ranks[perk] = 3
		within(t, "the gain from "+improved.tuning.Upgrades[perk].Name, measure(improved)-measure(practice(t, 1)), 1, 1000)
	}
}

func damageInFiveSeconds(distance float32) func(*rig) float32 {
	return func(g *rig) float32 {
		dummy := g.dummy(0, distance)
		g.hero(0).Ranks[Crossbow] = 1
		g.Step(5 * second)
		return g.damageTo(dummy)
	}
}

func TestAWeaponFollowsTheAim(t *testing.T) {
	g := practice(t, 1)
	near := g.dummy(30, 0)
	aimedAt := g.dummy(-90, 0)
	g.hero(0).Ranks[Crossbow] = 1
	for range second / 2 {
		g.Feed(0, engine.Input{}.WithAnalog(engine.Analog{Aim: xy(-1, 0)}))
		check(t, g.Tick())
	}
	want(t, "the damage to the nearer", g.damageTo(near), 0)
	within(t, "the damage to the other", g.damageTo(aimedAt)/g.tuning.Upgrades[Crossbow].Damage, 0.99, 1.01)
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
	g.tuning.Breeds[ghoul].Health = 1000
	e := g.put(ghoul, 0, 9)
	boss := g.put(butcher, 0, 200)
	g.enemy(e).FrozenUntil = second // or it would bite at once
	g.strike(e, 1, Frost)
	g.strike(boss, 1, Frost)
	g.Step(freezeTicks - 5)
	g.strike(e, 10, Crossbow)
	want(t, "the damage", g.damageTo(e), 22)
	want(t, "the hero's health", g.hero(0).Health, g.tuning.Hero.Health)
	within(t, "the boss's y", g.at(boss).Y, 40, 160)
	g.StepUntil(second, g.bitten)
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
	within(t, "their distance", g.at(g.heroEntity(1)).Y-g.at(g.heroEntity(0)).Y, 2*leash, viewHeight-40)
}

func TestGemsLeadToAChoiceForWhichTheGameWaits(t *testing.T) {
	g := practice(t, 2)
	g.tuning.Breeds[ghoul].Worth = g.tuning.gemsNeeded(1) + 1
	g.strike(g.put(ghoul, 0, 40), 100, Crossbow)
	g.StepUntil(second, g.paused)
	want(t, "the level", g.run.Level, 2)
	want(t, "the gems left over", g.run.Gems, 1)

	now := g.run.Now
	chosen := g.hero(1).Offers[2]
	g.send(0, Choose(3))
	g.send(1, Choose(2))
	g.send(1, Choose(2))
	g.Step(second)
	want(t, "the rank that was chosen", g.hero(1).Ranks[chosen], 1)
	want(t, "the clock while one has yet to choose", g.run.Now, now)
	g.send(0, Choose(0))
	want(t, "the pause once both have", g.paused(), false)
}

func TestEveryUpgradeIsOffered(t *testing.T) {
	g := practice(t, 1)
	offered := map[Upgrade]bool{}
	for range 40 {
		g.run.Gems = g.tuning.gemsNeeded(g.run.Level)
		g.Step(1)
		for _, upgrade := range g.hero(0).Offers {
			offered[upgrade] = true
		}
		g.send(0, Choose(0))
	}
	want(t, "the number of upgrades on offer", len(offered), int(upgradeCount))
}

func TestANightIsLostOnlyWhenNoHeroStands(t *testing.T) {
	g := practice(t, 2)
	g.tuning.Hero.Revival = 1
	fell := func(seat int) {
		g.hero(seat).SafeUntil = 0
		g.hero(seat).Health = 1
		at := g.at(g.heroEntity(seat))
		biter := g.put(ghoul, at.X, at.Y+8)
		g.StepUntil(second, func() bool { return !g.hero(seat).stands() })
		g.Sim().Despawn(biter)
	}
	fell(0)
	want(t, "the outcome with one hero down", g.run.decided(), false)
	within(t, "the ticks until it gets up", g.StepUntil(2*second, g.hero(0).stands), second-1, second+1)
	fell(0)
	fell(1)
	want(t, "the defeat with both down", g.run.Lost, true)
	want(t, "the pause", g.paused(), true)

	g.put(ghoul, 0, 100)
	g.send(0, Start{Players: 1})
	g.Step(1)
	want(t, "the heroes and enemies after a restart", [2]int{count[Hero](g), count[Enemy](g)}, [2]int{1, 0})
	want(t, "the pause then", g.paused(), false)
}

func TestTheWavesBringEveryBreedAndLeadToDawn(t *testing.T) {
	g := start(t, newApp(t, 1, Party{Players: 1, Watch: true}))
	shortenNight(g.tuning, 1) // too short for any enemy to arrive
	heralds := 0
	for _, breed := range g.tuning.Breeds {
		for _, wave := range breed.Waves {
			heralds += min(len(wave.Herald), 1)
		}
	}
	heralded := enginetest.Record[Heralded](g.Sim())
	g.StepUntil(2*second, func() bool { return over(g.App) })
	want(t, "the victory", resultOf(g.App).Won, true)
	want(t, "the number of heralds", len(heralded()), heralds)
	want(t, "the herald on show", g.run.Announced.Herald, "The Butcher has brothers")
	breeds := map[uint8]bool{}
	for enemy, at := range archetype.NewQuery2[Enemy, engine.Position](g.Sim()).All() {
		within(t, "a newcomer's distance", at.Vec().Len(), 200, 600)
		breeds[enemy.Breed] = true
	}
	want(t, "the number of breeds", len(breeds), breedCount)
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
	want(t, "the defeat", result.Lost, true)
	want(t, "its time", result.Seconds, 0)
	within(t, "the kills since", result.Kills, 5, 200)
}

func TestOnlineTheComputerTakesEmptySeats(t *testing.T) {
	g := start(t, newApp(t, 1, Party{Players: 1}))
	g.send(0, engine.Seated{})
	g.run.Gems = g.tuning.gemsNeeded(1)
	g.Step(2)
	want(t, "who has yet to choose", [2]bool{g.hero(0).Choosing, g.hero(1).Choosing}, [2]bool{true, false})
	g.send(0, Choose(0))

	hero := g.heroEntity(1)
	g.send(1, engine.Seated{})
	g.put(ghoul, 24, 40)
	g.Step(second / 4)
	want(t, "the move of a latecomer's hero, who presses nothing", g.hero(1).Move, engine.Vec2{})
	want(t, "the hero that they took over", g.heroEntity(1), hero)
	g.send(1, engine.Unseated{})
	g.dummy(24, -40)
	g.StepUntil(second, func() bool { return g.hero(1).Move != engine.Vec2{} })
}

func TestTheComputerGetsOutOfACornerPastABoss(t *testing.T) {
	g := practice(t, 1)
	engine.Resource[Party](g.Sim()).Watch = true
	corner := xy(-139, -75)
	archetype.Of[engine.Position](g.Sim()).Set(g.heroEntity(0), engine.Position(corner))
	g.put(butcher, corner.X+10, corner.Y+10)
	g.StepUntil(3*second, func() bool { return g.at(g.heroEntity(0)).Sub(corner).Len() > 50 })
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for a while")
	}
	g := start(t, newApp(t, 2, Party{Players: 2, Enemies: 3000, Watch: true}))
	want(t, "the allocations", g.fightAllocations(g.Tick), 0)
}
