package main

import "github.com/colonnade-engine/colonnade/archetype"

// actions are what systems do while the clock runs.
var actions = []ingredient{
	// Calls on one entity.
	{name: "spawn", action: func(s *system) { s.latest = s.spawner.Spawn(position{}, fresh{}) }},
	{name: "spawn-any", action: func(s *system) { s.latest = s.anySpawner.Spawn(position{}, fresh{}, burning{}) }},
	{name: "spawn-struct", action: func(s *system) { s.latest = s.structSpawner.Spawn(wide{}) }},
	{name: "spawn-child", action: func(s *system) { s.childSpawner.Spawn(parent{s.pick()}, fresh{}) }},
	{name: "spawn-chain", action: func(s *system) { s.latest = s.childSpawner.Spawn(parent{s.latest}, fresh{}) }},
	{name: "instantiate", action: func(s *system) { s.latest = s.anySpawner.Instantiate(s.prefab) }},
	{name: "clone", action: func(s *system) { s.latest = s.cloner.Clone(s.spawner.Spawn(position{}, fresh{})) }},
	{name: "despawn", action: func(s *system) { s.stage.Despawn(s.pick()) }},
	{name: "despawn-latest", action: func(s *system) { s.stage.Despawn(s.latest) }},
	{name: "set", action: func(s *system) { s.healths.Set(s.pick(), health{1}) }},
	{name: "set-latest", action: func(s *system) { s.healths.Set(s.latest, health{1}) }},
	{name: "set-one", action: func(s *system) { s.names.Set(s.rare, name{"rare"}) }},
	{name: "add", action: func(s *system) { s.burnings.Set(s.pick(), burning{}) }},
	{name: "remove", action: func(s *system) { s.healths.Remove(s.pick()) }},
	{name: "add-and-remove", action: func(s *system) {
		e := s.pick()
		s.burnings.Set(e, burning{})
		s.burnings.Remove(e)
	}},
	{name: "set-bundle", action: func(s *system) { s.bundle.Set(s.pick(), burning{}, name{"bundled"}) }},
	{name: "remove-bundle", action: func(s *system) { s.bundle.Remove(s.pick()) }},
	{name: "toggle", action: func(s *system) {
		s.positions.Disable(s.pick())
		s.positions.Enable(s.pick())
	}},
	{name: "toggle-entity", action: func(s *system) {
		s.stage.Disable(s.pick())
		s.stage.Enable(s.pick())
	}},

	// Links.
	{name: "reparent", action: func(s *system) { s.parents.Set(s.pickGrandchild()) }},
	{name: "reparent-far", action: func(s *system) {
		i := 1 + s.random.IntN(len(s.crowd)-1)
		s.parents.Set(s.crowd[i], parent{s.crowd[s.random.IntN(i)]})
	}},
	{name: "reparent-hub", action: func(s *system) {
		middle := len(s.crowd) / 2
		s.parents.Set(s.crowd[middle], parent{s.crowd[s.random.IntN(middle)]})
	}},
	{name: "detach-and-attach", action: func(s *system) {
		e, link := s.pickGrandchild()
		s.parents.Remove(e)
		s.parents.Set(e, link)
	}},
	{name: "aim", action: func(s *system) { s.targets.Set(s.pick(), target{s.pick()}) }},
	{name: "aim-at-one", action: func(s *system) { s.targets.Set(s.pick(), target{s.rare}) }},

	// Calls on a few entities.
	{name: "spawn-many", pace: eachRound, action: func(s *system) { s.spawner.SpawnMany(callsPerRound, nil) }},
	{name: "spawn-many-structs", pace: eachRound, action: func(s *system) { s.structSpawner.SpawnMany(callsPerRound, nil) }},
	{name: "set-all-rare", pace: eachRound, action: func(s *system) { s.burnings.SetAll(s.rares, burning{}) }},
	{name: "remove-all-rare", pace: eachRound, action: func(s *system) { s.burnings.RemoveAll(s.rares) }},
	{name: "aim-all-rare", pace: eachRound, action: func(s *system) { s.targets.SetAll(s.rares, target{s.pick()}) }},
	{name: "detach-all-rare", pace: eachRound, action: func(s *system) { s.parents.RemoveAll(s.rares) }},
	{name: "despawn-all-spawned", pace: eachRound, action: func(s *system) { s.stage.DespawnAll(s.spawned) }},
	{name: "aim-all-burning-rare", pace: eachRound, action: func(s *system) {
		s.burnings.SetAll(s.rares, burning{})
		s.targets.SetAll(s.burningRares, target{s.pick()})
	}},
	{name: "despawn-all-burning-rare", pace: eachRound, action: func(s *system) {
		s.burnings.RemoveAll(s.rares) // so that the rare entity survives
		s.stage.DespawnAll(s.burningRares)
	}},
	{name: "loop-rare", pace: eachRound, action: func(s *system) { visit(s.rares) }},
	{name: "count-rare", pace: eachRound, action: func(s *system) { s.rares.Count() }},
	{name: "sort-rare", pace: eachRound, action: func(s *system) { s.rares.SortBy(byX) }},
	{name: "values", pace: eachRound, action: func(s *system) {
		for i := range s.healths.Values(s.pickSome()) {
			s.children.Target(s.some[i])
		}
	}},
	{name: "get-many", pace: eachRound, action: func(s *system) {
		for _, p := range s.positions.GetMany(s.pickSome()) {
			p.X = s.random.Float32()
		}
	}},
	{name: "observe", pace: eachRound, action: func(s *system) {
		stop := archetype.OnAdd(s.stage, func(archetype.Entity, burning) {})
		stop()
	}},
	{name: "new-query", pace: eachRound, action: func(s *system) {
		// A hash covers what each reader has read of each tracked row. Tracking the crowd would make that work quadratic.
		visit(archetype.NewQuery1[position](s.stage, archetype.Changed[rare]()))
	}},

	// Calls on all entities.
	{name: "set-all", pace: eachFrame, action: func(s *system) { s.burnings.SetAll(s.all, burning{}) }},
	{name: "replace-all", pace: eachFrame, action: func(s *system) { s.healths.SetAll(s.all, health{2}) }},
	{name: "freeze-all", pace: eachFrame, action: func(s *system) { s.frozens.SetAll(s.ablaze, frozen{}) }},
	{name: "remove-all", pace: eachFrame, action: func(s *system) { s.burnings.RemoveAll(s.all) }},
	{name: "aim-all", pace: eachFrame, action: func(s *system) { s.targets.SetAll(s.all, target{s.pick()}) }},
	{name: "despawn-all", pace: eachFrame, action: func(s *system) { s.stage.DespawnAll(s.ablaze) }},
	{name: "clone-root", pace: eachFrame, action: func(s *system) { s.cloner.Clone(s.crowd[0]) }},
	{name: "sort", pace: eachFrame, action: func(s *system) { s.all.SortBy(byX) }},
	{name: "loop", pace: eachFrame, action: func(s *system) { visit(s.all) }},
	{name: "parallel", pace: eachFrame, action: func(s *system) { s.all.Parallel(func(archetype.Chunk1[position]) {}) }},
	{name: "add-in-loop", pace: eachFrame, action: func(s *system) {
		for row := range s.all.Rows() {
			s.names.Set(row.Entity(), name{"looped"})
		}
	}},
	{name: "sources", pace: eachFrame, action: func(s *system) {
		for _, e := range s.crowd {
			drain(s.children.Sources(e))
		}
	}},
}

func byX(p *position) float64 { return float64(p.X) }
