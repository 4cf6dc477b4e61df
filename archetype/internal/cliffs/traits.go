package main

import (
	"reflect"
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
)

// traits shape a scene before its clock starts.
var traits = []ingredient{
	{name: "direct", trait: func(s *scene) { s.flushing = atOnce }},
	{name: "many-flushes", trait: func(s *scene) { s.flushing = afterEachRound }},
	{name: "three-systems", trait: func(s *scene) { s.systemCount = 3 }},
	{name: "checked", trait: func(s *scene) { s.checked = true }},

	{name: "many-tables", trait: func(s *scene) { s.fragment(s.crowd[:len(s.crowd)/10]) }},
	{name: "empty-tables", trait: (*scene).addEmptyTables},

	{name: "chain", trait: func(s *scene) { s.linkParents(func(i int) int { return i - 1 }) }},
	{name: "star", trait: func(s *scene) { s.linkParents(func(int) int { return 0 }) }},
	{name: "tree", trait: func(s *scene) { s.linkParents(func(i int) int { return (i - 1) / 4 }) }},
	{name: "broom", trait: func(s *scene) { s.linkParents(func(i int) int { return min(i-1, len(s.crowd)/2) }) }},
	{name: "one-target", trait: func(s *scene) {
		archetype.Of[target](s.world).SetAll(archetype.NewQuery1[member](s.world), target{s.rare})
	}},

	{name: "some-disabled", trait: func(s *scene) {
		healths := archetype.Of[health](s.world)
		for range len(s.crowd) / 10 {
			healths.Disable(s.pick())
			s.world.Disable(s.pick())
		}
	}},
	{name: "tracked", trait: func(s *scene) {
		changed := archetype.NewQuery1[position](s.world, archetype.Changed[position](), archetype.Changed[health]())
		added := archetype.NewQuery1[burning](s.world, archetype.Added[burning]())
		s.afterFrame = append(s.afterFrame, func() {
			visit(changed)
			visit(added)
		})
	}},
	{name: "removals", trait: func(s *scene) {
		removals := archetype.NewRemovals[health](s.world)
		s.afterFrame = append(s.afterFrame, func() { drain(removals.All()) })
	}},
	{name: "observed", trait: func(s *scene) {
		archetype.OnAdd(s.world, func(archetype.Entity, burning) {})
		archetype.OnSet(s.world, func(archetype.Entity, health, health) {})
		archetype.OnRemove(s.world, func(archetype.Entity, health) {})
	}},
	{name: "reactions", trait: func(s *scene) {
		frozens := archetype.Of[frozen](s.world)
		archetype.OnAdd(s.world, func(e archetype.Entity, _ burning) { frozens.Remove(e) })
		archetype.OnRemove(s.world, func(e archetype.Entity, _ burning) { frozens.Set(e, frozen{}) })
		archetype.OnDespawn(s.world, func(archetype.Entity, member) { s.world.Spawn(position{}, fresh{}) })
	}},
	{name: "reparenting-observer", trait: func(s *scene) {
		parents := archetype.Of[parent](s.world)
		archetype.OnAdd(s.world, func(archetype.Entity, burning) { parents.Set(s.pickGrandchild()) })
	}},
	{name: "after-a-large-clone", trait: func(s *scene) {
		root := s.world.Spawn()
		for range s.crowd {
			s.world.Spawn(parent{root})
		}
		s.world.Despawn(s.world.Clone(root))
		s.world.Despawn(root)
	}},

	{name: "hashes", trait: func(s *scene) {
		s.afterFrame = append(s.afterFrame, func() {
			_, err := archetype.Hashes(s.world)
			must(err)
		})
	}},
	{name: "restores", trait: func(s *scene) {
		var snapshot archetype.Snapshot
		s.afterFrame = append(s.afterFrame, func() {
			must(snapshot.Take(s.world))
			must(snapshot.Restore(s.world))
		})
	}},
	{name: "compacts", trait: func(s *scene) { s.afterFrame = append(s.afterFrame, s.world.Compact) }},
}

// linkParents gives each member of the crowd but the first a parent, whose index must be lower than the member's.
func (s *scene) linkParents(parentOf func(i int) int) {
	parents := archetype.Of[parent](s.world)
	for i := 1; i < len(s.crowd); i++ {
		parents.Set(s.crowd[i], parent{s.crowd[parentOf(i)]})
	}
}

// pickGrandchild returns a member of the crowd, and a link to the member who is its grandparent in a chain.
func (s *scene) pickGrandchild() (archetype.Entity, parent) {
	i := 2 + s.random.IntN(len(s.crowd)-2)
	return s.crowd[i], parent{s.crowd[i-2]}
}

// fragment gives each of the entities a table of its own. The bits of an entity's index choose its further tags.
func (s *scene) fragment(entities []archetype.Entity) {
	dynamic := archetype.DynamicOf(s.world)
	for bit := 0; 1<<bit < len(entities); bit++ {
		field := reflect.StructField{Name: "Bit" + strconv.Itoa(bit), Type: reflect.TypeFor[struct{}]()}
		tag := reflect.Zero(reflect.StructOf([]reflect.StructField{field})).Interface()
		id := dynamic.ComponentsOf(s.world.Spawn(tag))[0].ID
		for i, e := range entities {
			if i>>bit&1 != 0 {
				must(dynamic.Set(e, id, tag))
			}
		}
	}
}

// addEmptyTables leaves empty tables behind, which the queries for the rare entity match.
func (s *scene) addEmptyTables() {
	entities := make([]archetype.Entity, len(s.crowd)/10)
	for i := range entities {
		entities[i] = s.world.Spawn(position{}, rare{})
	}
	s.fragment(entities)
	for _, e := range entities {
		s.world.Despawn(e)
	}

	// A table that has just been emptied costs a loop as much as it did before. The trait is for those long empty.
	rares := archetype.NewQuery1[position](s.world, archetype.With[rare]())
	for range 100 {
		visit(rares)
	}
}
