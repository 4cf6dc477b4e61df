package main

// Tuning is the resource that follows assets/tuning.toml. Lengths are in pixels, and times in seconds.
type Tuning struct {
	Night      float32 `colonnade:"limits=1,36000"` // how long the heroes must last
	Toughening float32 `colonnade:"limits=0,100"`   // the fraction that each minute adds to a newcomer's health
	FirstLevel float32 `colonnade:"limits=1,1000"`  // the worth of gems that earns the first upgrade
	LevelStep  float32 `colonnade:"limits=0,1000"`  // each level takes this much more, times its number

	Hero struct {
		Health, Speed   float32 `colonnade:"limits=1,1000"`
		Dash, DashEvery float32 `colonnade:"limits=1,100"`   // the factor on the speed, and the wait for the next
		Magnet          float32 `colonnade:"limits=10,1000"` // how near a pickup must be to come; the hero takes none from beyond
		Revival         float32 `colonnade:"limits=0,1000"`  // how long a fallen hero lies, while the other stands
	}
	Breeds   [breedCount]Breed   `toml:"breed"`
	Upgrades [upgradeCount]Stats `toml:"upgrade"`
}

// Breed is a kind of enemy.
type Breed struct {
	Health, Weight float32 `colonnade:"limits=0.1,1e6"`
	Radius         float32 `colonnade:"limits=2,16"`
	Speed, Bite    float32 `colonnade:"limits=0,1000"`
	Worth, Heals   float32 `colonnade:"limits=0,1000"` // what it drops: a gem, or a heart if it heals
	Charge         float32 `colonnade:"limits=0,10"`   // it crouches now and then, and runs this many times as fast
	Burst          float32 `colonnade:"limits=0,200"`  // it explodes with this radius when it dies
	Flies, Boss    bool
	Waves          []Wave
}

// Wave brings so many of a breed at once, and again at every interval until dawn.
type Wave struct {
	Herald string  // announces the first of them
	From   float32 `colonnade:"limits=0,36000"`
	Every  float32 `colonnade:"limits=0.1,36000"`
	Count  int     `colonnade:"limits=0,10000"`
}

// Stats describes an upgrade. A perk has only the first three fields. A weapon's numbers are those of its first rank.
type Stats struct {
	Name, Text          string
	Gain                float32 `colonnade:"limits=0,10"`   // the fraction that a rank adds: to a weapon's damage, or to what a perk improves
	Damage, Push, Blast float32 `colonnade:"limits=0,1000"` // the blast is the radius that a shot strikes
	Reload, Range       float32 `colonnade:"limits=0,1000"` // unless it is aimed, a weapon waits for an enemy in range
	Count, More, Fan    float32 `colonnade:"limits=0,20"`   // the shots, how many a rank adds, and the radians between them
	Speed, Life         float32 `colonnade:"limits=0,1000"`
	Curl, Leap          float32 `colonnade:"limits=0,200"`  // a shot turns by so many radians in a second, and seeks its next enemy this far off
	Pierces             int     `colonnade:"limits=0,1000"` // the enemies that it passes through
}
