// This program writes a snapshot, and its test reads it. The two are compiled with different paths for package main.
package main

import (
	"os"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

type (
	Screen int
	Score  struct{ Best any }
	Hit    struct{ Points int }
)

func judge(s *engine.System) func() {
	spawner := archetype.NewSpawner3[Score, engine.Scene[Screen], archetype.Buffer[Hit]](s)
	hits, table, random := engine.NewWriter[Hit](s), engine.Resource[map[Screen][]*Hit](s), s.Rand()
	engine.NewReader[Hit](s)
	archetype.NewRemovals[Score](s)
	return func() {
		hit := Hit{random.Int()}
		hits.Send(hit)
		*table = map[Screen][]*Hit{1: {&hit}}
		s.Despawn(spawner.Spawn(Score{}, engine.Scene[Screen]{}, archetype.Buffer[Hit]{}))
		spawner.Spawn(Score{[]Score{{}}}, engine.Scene[Screen]{State: 1}, archetype.NewBuffer(hit))
	}
}

func build() *engine.App {
	app := engine.New(engine.Options{Seed: 1})
	engine.AddState(app.Sim(), Screen(1))
	app.Add(engine.Update, judge)
	return app
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	app := build()
	var snapshot engine.Snapshot
	check(app.Tick())
	check(snapshot.Take(app))
	data, err := snapshot.Encode()
	check(err)
	check(os.WriteFile(os.Getenv("SNAPSHOT"), data, 0o600))
}
