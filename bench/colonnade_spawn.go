package main

import "github.com/colonnade-engine/colonnade/archetype"

// This file holds the ways in which Colonnade spawns entities of many components: a typed spawner for
// eight, World.Spawn for boxed values, and a struct spawner for ten.

func (w *colonnadeWorld) spawnEight() {
	for i := range w.entities {
		w.entities[i] = w.eight.Spawn(positionOf(i), velocityOf(i), thirdOf(i), fourthOf(i), fifthOf(i), sixthOf(i), seventhOf(i), eighthOf(i))
	}
}

func (w *colonnadeWorld) spawnBoxed() {
	if w.boxed == nil {
		w.boxed = newBoxedValues(boxValue)
	}
	for i := range w.entities {
		w.entities[i] = w.world.Spawn(w.boxed.of(i)...)
	}
}

// A wideEntity has a field for each of the first ten components.
type wideEntity struct {
	Position position
	Velocity velocity
	Third    third
	Fourth   fourth
	Fifth    fifth
	Sixth    sixth
	Seventh  seventh
	Eighth   eighth
	Ninth    ninth
	Tenth    tenth
}

func (w *colonnadeWorld) spawnWide() {
	for i := range w.entities {
		w.entities[i] = w.ten.Spawn(wideEntity{
			positionOf(i), velocityOf(i), thirdOf(i), fourthOf(i), fifthOf(i),
			sixthOf(i), seventhOf(i), eighthOf(i), ninthOf(i), tenthOf(i),
		})
	}
}

func (w *colonnadeWorld) spawnWideBatch() {
	w.ten.SpawnMany(len(w.entities), func(first int, entities []archetype.Entity, values []wideEntity) {
		copy(w.entities[first:], entities)
		for row := range values {
			i := first + row
			value := &values[row]
			value.Position = positionOf(i)
			value.Velocity = velocityOf(i)
			value.Third = thirdOf(i)
			value.Fourth = fourthOf(i)
			value.Fifth = fifthOf(i)
			value.Sixth = sixthOf(i)
			value.Seventh = seventhOf(i)
			value.Eighth = eighthOf(i)
			value.Ninth = ninthOf(i)
			value.Tenth = tenthOf(i)
		}
	})
}
