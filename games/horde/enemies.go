package main

import (
	"math"
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics"
)

const (
	steerEvery = 4          // ticks; so each tick steers a quarter of the horde
	agility    = 0.35       // how much of the way to its wanted velocity an enemy gets each time
	cycleTicks = 3 * second // an enemy charges or spits once in a cycle
	nearest    = 390        // newcomers appear at least this far from the middle of the view
	straggling = 640        // in the waves, an enemy further off than this comes back as a newcomer
	groundEach = 300        // the square pixels over which each newcomer is spread
	spitRange  = 200
	spitSpeed  = 80
)

// Enemy is one of the horde. Its times are values of Run.Now, so that nothing has to count them down.
type Enemy struct {
	Breed                              uint8
	Phase                              uint8 // where in its cycle it began
	Health                             float32
	Toughness                          float32 // the factor on its breed's health
	Burn                               float32 // the damage of each half second on fire
	BurnsUntil, FrozenUntil, WoundedAt int32
}

// WaveBegan is the event for a new wave, by its index.
type WaveBegan int

func (e *Enemy) cycle(now int32) int32 { return (now + int32(e.Phase)) % cycleTicks }

// pace returns the factor on an enemy's speed. One that charges first crouches, as a warning.
func (e *Enemy) pace(breed *Breed, now int32) float32 {
	switch {
	case now < e.FrozenUntil:
		return 0
	case breed.Charge == 0 || e.cycle(now) < cycleTicks-70:
		return 1
	case e.cycle(now) < cycleTicks-35:
		return 0
	}
	return breed.Charge
}

// appendQuarry appends the places of the heroes who stand.
func appendQuarry(places []engine.Vec2, heroes *archetype.Query2[Hero, engine.Position]) []engine.Vec2 {
	for hero, at := range heroes.All() {
		if hero.stands() {
			places = append(places, at.Vec())
		}
	}
	return places
}

// towards returns the step from a point to the nearest of some places, or zero if there is none.
func towards(from engine.Vec2, places []engine.Vec2) (step engine.Vec2) {
	for i, place := range places {
		if i == 0 || place.Sub(from).LenSq() < step.LenSq() {
			step = place.Sub(from)
		}
	}
	return step
}

// steerEnemies leads the walkers round the walls to the nearest hero, and the flyers straight there.
func steerEnemies(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	maps := tilemap.ReadOf(s)
	heroes := newHeroQuery(s)
	enemies := archetype.NewQuery3[Enemy, engine.Position, engine.Velocity](s, archetype.Read[Enemy](), archetype.Read[engine.Position]())
	var field path.Field
	var quarry []engine.Vec2
	steer := func(chunk archetype.Chunk3[Enemy, engine.Position, engine.Velocity]) {
		horde, positions, velocities := chunk.Columns()
		for i := int(run.Now % steerEvery); i < len(horde); i += steerEvery {
			breed := &tuning.Breeds[horde[i].Breed]
			at := positions[i].Vec()
			var way engine.Vec2
			switch {
			case breed.Keeps > 0 && towards(at, quarry).Len() < breed.Keeps:
			case breed.Flies:
				way = towards(at, quarry).Normalized()
			default:
				way = field.Direction(at)
			}
			wanted := way.Mul(breed.Speed * horde[i].pace(breed, run.Now))
			velocities[i] = engine.Velocity(velocities[i].Vec().Lerp(wanted, agility))
		}
	}
	return func() {
		quarry = appendQuarry(quarry[:0], heroes)
		field.Update(maps.First().Costs(), quarry...)
		enemies.Parallel(steer)
	}
}

// spit lets the enemies in range shoot, each once in its cycle.
func spit(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	grid := spatial.GridOf[Enemy](s)
	enemies := archetype.ReadOf[Enemy](s)
	heroes := newHeroQuery(s)
	shots := newShotSpawner(s)
	var quarry []engine.Vec2
	return func() {
		quarry = appendQuarry(quarry[:0], heroes)
		for _, target := range quarry {
			for near := range grid.InCircle(target, spitRange) {
				enemy, _ := enemies.Value(near.Entity)
				breed := &tuning.Breeds[enemy.Breed]
				due := breed.Shots > 0 && enemy.cycle(run.Now) < ticks(s.Delta()) && run.Now >= enemy.FrozenUntil
				aim := target.Sub(near.Position)
				if !due || aim != towards(near.Position, quarry) {
					continue
				}
				for i := range breed.Shots {
					way := aim.Normalized().Rotated(2 * math.Pi * float32(i) / float32(breed.Shots))
					shot := Shot{Element: Venom, Damage: breed.Bite, Radius: 3, Until: run.Now + 4*second}
					shots.Spawn(shot, engine.Position(near.Position), engine.Velocity(way.Mul(spitSpeed)), ofNight)
				}
			}
		}
	}
}

// openPlace returns a place out of sight that is not in a wall, in a ring that has room for a crowd.
func openPlace(random *rand.Rand, ground *path.Grid, middle engine.Vec2, crowd int) (at engine.Vec2) {
	for range 100 { // a map that has been edited may have no such place
		distance := math.Sqrt(nearest*nearest + random.Float64()*float64(crowd)*groundEach/math.Pi)
		at = middle.Add(engine.Direction(2 * math.Pi * random.Float32()).Mul(float32(distance)))
		if ground.Cost(ground.CellAt(at)) != path.Blocked {
			break
		}
	}
	return at
}

// pickBreed draws one of the breeds that have a share by that time.
func pickBreed(random *rand.Rand, breeds []Breed, seconds float32) (picked int) {
	var total float32
	for i, breed := range breeds {
		if breed.From <= seconds {
			total += breed.Share
			if random.Float32()*total < breed.Share {
				picked = i
			}
		}
	}
	return picked
}

// spawnEnemies brings on the waves, or keeps the horde at the party's number.
func spawnEnemies(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	maps := tilemap.ReadOf(s)
	alive := archetype.NewQuery1[Enemy](s, archetype.Read[Enemy]())
	spawner := newEnemySpawner(s)
	began := engine.NewWriter[WaveBegan](s)
	random := s.Rand()
	return func() {
		ground := maps.First().Costs()
		index := min(int(run.Now)*len(tuning.Waves)/int(ticks(tuning.Night)), len(tuning.Waves)-1)
		wave := &tuning.Waves[index]
		spawn := func(breed, crowd int) {
			enemy := Enemy{Breed: uint8(breed), Phase: uint8(random.IntN(cycleTicks)), Toughness: wave.Toughness}
			spawner.spawn(enemy, &tuning.Breeds[breed], openPlace(random, ground, run.Middle, crowd))
		}
		if party.Enemies > 0 {
			for range party.Enemies - alive.Count() {
				spawn(pickBreed(random, tuning.Breeds, tuning.Night), party.Enemies)
			}
			return
		}

		if run.Waves <= index {
			run.Waves = index + 1
			run.WaveAt = run.Now
			began.Send(WaveBegan(index))
			for range wave.Leaders {
				spawn(tuning.breedNamed(wave.Leader), wave.Leaders)
			}
		}
		due := int(wave.Rate*float32(party.Players+1)/2/second + random.Float32()) // two players get half as many again
		for range min(due, wave.Crowd-alive.Count()) {
			spawn(pickBreed(random, tuning.Breeds, float32(run.Now)/second), 0)
		}
	}
}

type enemySpawner struct {
	*archetype.Spawner6[Enemy, engine.Position, engine.Velocity, physics.CrowdBody, spatial.Extent, OfNight]
}

func newEnemySpawner(in archetype.Scope) enemySpawner {
	return enemySpawner{archetype.NewSpawner6[Enemy, engine.Position, engine.Velocity, physics.CrowdBody, spatial.Extent, OfNight](in)}
}

func (s enemySpawner) spawn(enemy Enemy, breed *Breed, at engine.Vec2) archetype.Entity {
	enemy.Health = breed.Health * enemy.Toughness
	body := physics.CrowdBody{Radius: breed.Radius, Weight: breed.Weight, Category: Walkers, Mask: Walls | Heroes | Walkers}
	if breed.Flies {
		body.Category = Flyers
		body.Mask = Flyers
	}
	return s.Spawn(enemy, engine.Position(at), engine.Velocity{}, body, spatial.Extent{Radius: breed.Radius}, ofNight)
}

// recallStragglers keeps the heroes from outrunning the waves.
func recallStragglers(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	run := engine.ReadResource[Run](s)
	maps := tilemap.ReadOf(s)
	enemies := archetype.NewQuery1[engine.Position](s, archetype.With[Enemy]())
	teleported := engine.NewWriter[engine.Teleported](s)
	random := s.Rand()
	return func() {
		if party.Enemies > 0 {
			return
		}
		for row := range enemies.Rows() {
			if at := row.Get(); at.Vec().Sub(run.Middle).Len() > straggling {
				*at = engine.Position(openPlace(random, maps.First().Costs(), run.Middle, 0))
				teleported.Send(engine.Teleported{Entity: row.Entity()})
			}
		}
	}
}
