package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics"
)

const (
	breedCount  = 8
	smallBreeds = 6          // the rest are bosses
	steerEvery  = 4          // ticks; so each tick steers a quarter of the horde
	agility     = 0.35       // how much of the way to its wanted velocity an enemy gets each time
	cycleTicks  = 3 * second // an enemy that charges does so once in a cycle
	outOfSight  = 390        // newcomers appear at least this far from the middle of the view
	groundEach  = 300        // the square pixels over which each newcomer is spread
)

// Enemy is one of the horde. Its times are values of Run.Now, so that nothing has to count them down.
type Enemy struct {
	Breed                               uint8
	Phase                               uint8 // where in its cycle it began
	Health, FullHealth                  float32
	Burn                                float32 // the damage of each half second on fire
	BurnsUntil, FrozenUntil, FlashUntil int32
}

// Heralded is the event that a wave with a herald has begun.
type Heralded struct{}

// pace returns the factor on an enemy's speed. One that charges first crouches, as a warning.
func (e *Enemy) pace(breed *Breed, now int32) float32 {
	cycle := (now + int32(e.Phase)) % cycleTicks
	switch {
	case now < e.FrozenUntil, breed.Charge > 0 && cycle < 35:
		return 0
	case breed.Charge > 0 && cycle < 70:
		return breed.Charge
	}
	return 1
}

// steerEnemies leads the walkers round the walls to the nearest hero who stands, and the flyers straight there.
func steerEnemies(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.ReadResource[Run](s)
	maps := tilemap.ReadOf(s)
	heroes := archetype.NewQuery2[Hero, engine.Position](s, archetype.Read[Hero](), archetype.Read[engine.Position]())
	enemies := archetype.NewQuery3[Enemy, engine.Position, engine.Velocity](s, archetype.Read[Enemy](), archetype.Read[engine.Position]())
	var field path.Field
	var quarry []engine.Vec2
	steer := func(chunk archetype.Chunk3[Enemy, engine.Position, engine.Velocity]) {
		horde, positions, velocities := chunk.Columns()
		for i := int(run.Now % steerEvery); i < len(horde); i += steerEvery {
			breed := &tuning.Breeds[horde[i].Breed]
			way := field.Direction(positions[i].Vec())
			if breed.Flies {
				way = towardsNearest(positions[i].Vec(), quarry).Normalized()
			}
			wanted := way.Mul(breed.Speed * horde[i].pace(breed, run.Now))
			velocities[i] = engine.Velocity(velocities[i].Vec().Lerp(wanted, agility))
		}
	}
	return func() {
		quarry = quarry[:0]
		for hero, at := range heroes.All() {
			if hero.stands() {
				quarry = append(quarry, at.Vec())
			}
		}
		field.Update(maps.First().Costs(), quarry...)
		enemies.Parallel(steer)
	}
}

// towardsNearest returns the step from a point to the nearest of some places, or zero if there is none.
func towardsNearest(from engine.Vec2, places []engine.Vec2) (step engine.Vec2) {
	for i, place := range places {
		if i == 0 || place.Sub(from).LenSq() < step.LenSq() {
			step = place.Sub(from)
		}
	}
	return step
}

// spawnEnemies brings on the waves, or keeps the horde at the party's number.
func spawnEnemies(s *engine.System) func() {
	party := engine.ReadResource[Party](s)
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	maps := tilemap.ReadOf(s)
	alive := archetype.NewQuery1[Enemy](s, archetype.Read[Enemy]())
	spawner := archetype.NewStructSpawner[Newcomer](s)
	heralded := engine.NewWriter[Heralded](s)
	random := s.Rand()
	// spawn puts an enemy in a ring that is out of sight, and has room for a crowd. An edited map may have no open place there.
	spawn := func(breed, crowd int) {
		ground := maps.First().Costs()
		for range 100 {
			distance := math.Sqrt(outOfSight*outOfSight + random.Float64()*float64(crowd)*groundEach/math.Pi)
			at := run.Middle.Add(engine.Direction(2 * math.Pi * random.Float32()).Mul(float32(distance)))
			if ground.Cost(ground.CellAt(at)) != path.Blocked {
				spawner.Spawn(newcomer(tuning, run, Enemy{Breed: uint8(breed), Phase: uint8(random.IntN(cycleTicks))}, at))
				return
			}
		}
	}
	return func() {
		for range party.Enemies - alive.Count() {
			spawn(max(random.IntN(2*smallBreeds)-smallBreeds, 0), party.Enemies) // over half are ghouls
		}
		for breed := range tuning.Breeds {
			for _, wave := range tuning.Breeds[breed].Waves {
				age := run.Now - ticks(wave.From)
				if party.Enemies > 0 || age < 0 || age%ticks(wave.Every) != 0 {
					continue
				}
				if age == 0 && wave.Herald != "" {
					run.Announced = wave
					heralded.Send(Heralded{})
				}
				for range min(wave.Count*(party.Players+1)/2, maxEnemies-alive.Count()) { // two players get half as many again
					spawn(breed, wave.Count)
				}
			}
		}
	}
}

// Newcomer has the components of an enemy.
type Newcomer struct {
	Enemy    Enemy
	Position engine.Position
	Velocity engine.Velocity
	Body     physics.CrowdBody
	Extent   spatial.Extent
	Scene    OfNight
}

func newcomer(t *Tuning, run *Run, enemy Enemy, at engine.Vec2) Newcomer {
	breed := &t.Breeds[enemy.Breed]
	enemy.FullHealth = breed.Health * (1 + t.Toughening*float32(run.Lasted)/(60*second))
	enemy.Health = enemy.FullHealth
	body := physics.CrowdBody{Radius: breed.Radius, Weight: breed.Weight, Category: Walkers, Mask: Walls | Heroes | Walkers}
	if breed.Flies {
		body.Category = Flyers
		body.Mask = Flyers
	}
	return Newcomer{Enemy: enemy, Position: engine.Position(at), Body: body, Extent: spatial.Extent{Radius: breed.Radius}, Scene: ofNight}
}
