package main

import (
	"iter"

	"github.com/colonnade-engine/colonnade/archetype"
)

// A system is a stage with the accessors that actions use.
type system struct {
	*scene
	stage *archetype.Stage

	positions archetype.Handle[position]
	healths   archetype.Handle[health]
	names     archetype.Handle[name]
	burnings  archetype.Handle[burning]
	frozens   archetype.Handle[frozen]
	parents   archetype.Handle[parent]
	targets   archetype.Handle[target]
	children  archetype.Relation[parent]
	bundle    *archetype.Bundle2[burning, name]

	spawner       *archetype.Spawner2[position, fresh]
	childSpawner  *archetype.Spawner2[parent, fresh]
	structSpawner *archetype.StructSpawner[wide]
	anySpawner    archetype.Spawner
	cloner        archetype.Cloner
	prefab        *archetype.Prefab

	all, ablaze, rares, burningRares, spawned *archetype.Query1[position]

	latest archetype.Entity   // the system's latest spawn
	some   []archetype.Entity // scratch space for pickSome
}

type wide struct {
	Position position
	Health   health
	Name     name
	Fresh    fresh
}

func newSystem(in *scene, key string) *system {
	stage := archetype.NewStage(in.world, key, key)
	return &system{
		scene: in,
		stage: stage,

		positions: archetype.Of[position](stage),
		healths:   archetype.Of[health](stage),
		names:     archetype.Of[name](stage),
		burnings:  archetype.Of[burning](stage),
		frozens:   archetype.Of[frozen](stage),
		parents:   archetype.Of[parent](stage),
		targets:   archetype.Of[target](stage),
		children:  archetype.RelationOf[parent](stage),
		bundle:    archetype.NewBundle2[burning, name](stage, archetype.Without[frozen]()),

		spawner:       archetype.NewSpawner2[position, fresh](stage),
		childSpawner:  archetype.NewSpawner2[parent, fresh](stage),
		structSpawner: archetype.NewStructSpawner[wide](stage),
		anySpawner:    archetype.NewSpawner(stage),
		cloner:        archetype.NewCloner(stage),
		prefab:        newPrefab(),

		all:          archetype.NewQuery1[position](stage, archetype.With[member]()),
		ablaze:       archetype.NewQuery1[position](stage, archetype.With[burning](), archetype.Without[frozen]()),
		rares:        archetype.NewQuery1[position](stage, archetype.With[rare]()),
		burningRares: archetype.NewQuery1[position](stage, archetype.With[rare](), archetype.With[burning]()),
		spawned:      archetype.NewQuery1[position](stage, archetype.With[fresh]()),
	}
}

// newPrefab returns a prefab of a parent and a child.
func newPrefab() *archetype.Prefab {
	w := archetype.NewWorld()
	root := w.Spawn(position{}, fresh{})
	w.Spawn(position{}, parent{root})
	prefab, err := archetype.NewPrefab(w, root)
	must(err)
	return prefab
}

// pickSome returns a round's share of the crowd, at random. The result is valid until the next call.
func (s *system) pickSome() []archetype.Entity {
	s.some = s.some[:0]
	for range entitiesPerRound {
		s.some = append(s.some, s.pick())
	}
	return s.some
}

// visit loops over the matches of q, and returns their number.
func visit[T any](q *archetype.Query1[T]) int { return drain(q.All()) }

// drain runs a loop to its end, and returns the number of its values.
func drain[T any](values iter.Seq[T]) (n int) {
	for range values {
		n++
	}
	return n
}
