package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/games/launcher"
)

// Tuning is the resource that follows assets/tuning.toml. Lengths are in pixels, and times in seconds.
type Tuning struct {
	Night      float32 // how long the heroes must last
	FirstLevel float32 `toml:"first_level"` // the worth of gems that earns the first upgrade
	LevelStep  float32 `toml:"level_step"`  // each level takes this much more, times its number

	Hero struct {
		Health, Speed float32
		Dash          float32 // multiplies the speed
		DashEvery     float32 `toml:"dash_every"`
		Magnet        float32 // how near a pickup must be to come by itself
		Revival       float32 // how long a fallen hero lies, while the other stands
		Weapons       int     // the most that a hero carries
	}
	Breeds   []Breed `toml:"breed"`
	Upgrades []Stats `toml:"upgrade"`
	Waves    []Wave  `toml:"wave"`
}

// Breed is a kind of enemy.
type Breed struct {
	Name                                string
	Health, Speed, Radius, Weight, Bite float32
	Worth                               float32 // of the gem that it drops
	Share, From                         float32 // its chance among the newcomers, and the time from which it has one
	Charge                              float32 // it crouches now and then, and runs this many times as fast
	Keeps                               float32 // it comes no nearer than this
	Shots                               int     // it spits a ring of so many, one of them at a hero
	Burst                               float32 // it explodes with this radius when it dies
	Flies, Boss                         bool
}

// Stats describes an upgrade. For a weapon, the numbers are those of its first rank.
type Stats struct {
	Name, Text             string
	Ranks                  int
	Gain                   float32 // the fraction that each rank adds: to a weapon's damage, or to what a perk improves
	Damage, Reload, Radius float32
	Count, More            float32 // bolts, blades, bombs or leaps, and how many each rank adds
}

// Wave is a part of the night.
type Wave struct {
	Name      string
	Rate      float32 // newcomers in a second
	Crowd     int     // none come while so many are alive
	Toughness float32 // multiplies their health
	Leader    string  // the breed that opens the wave
	Leaders   int
}

// breedCount is the number of breeds that have pictures.
const breedCount = 8

// breedNamed returns a breed's index, or -1.
func (t *Tuning) breedNamed(name string) int {
	return slices.IndexFunc(t.Breeds, func(b Breed) bool { return b.Name == name })
}

// Validate refuses numbers that the rules cannot use. The game then keeps the last good ones.
func (t *Tuning) Validate() error {
	if len(t.Breeds) != breedCount || len(t.Upgrades) != int(upgradeCount) || len(t.Waves) == 0 {
		return fmt.Errorf("there must be %d breeds, %d upgrades and at least one wave", breedCount, upgradeCount)
	}
	hero := &t.Hero
	err := cmp.Or(
		allInRange(1, 1e5, &t.Night, &t.FirstLevel, &hero.Health),
		allInRange(0, 1000, &t.LevelStep, &hero.Speed, &hero.Dash, &hero.DashEvery, &hero.Magnet, &hero.Revival),
		launcher.InRange(&hero.Weapons, 1, int(weaponCount)),
	)
	for i := range t.Breeds {
		b := &t.Breeds[i]
		err = cmp.Or(err, allInRange(0.1, 1e6, &b.Health, &b.Weight), allInRange(2, 16, &b.Radius), launcher.InRange(&b.Shots, 0, 100),
			allInRange(0, 1000, &b.Speed, &b.Bite, &b.Worth, &b.Share, &b.Charge, &b.Keeps, &b.Burst), allInRange(0, 1e5, &b.From))
	}
	for i := range t.Upgrades {
		u := &t.Upgrades[i]
		err = cmp.Or(err, launcher.InRange(&u.Ranks, 0, 9), allInRange(0, 1000, &u.Damage, &u.Reload, &u.Radius),
			allInRange(0, 20, &u.Gain, &u.Count, &u.More))
	}
	for i := range t.Waves {
		w := &t.Waves[i]
		err = cmp.Or(err, allInRange(0, 1e4, &w.Rate), allInRange(0.1, 1000, &w.Toughness),
			launcher.InRange(&w.Crowd, 0, maxEnemies), launcher.InRange(&w.Leaders, 0, 10_000))
		if err == nil && t.breedNamed(w.Leader) < 0 {
			err = launcher.Invalid(&w.Leader, "the name of a breed")
		}
	}
	return err
}

func allInRange(low, high float32, fields ...*float32) (err error) {
	for _, field := range fields {
		err = cmp.Or(err, launcher.InRange(field, low, high))
	}
	return err
}
